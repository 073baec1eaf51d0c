//! The last step of posing: each cluster is deformed, and then cut into pieces.

use super::deform::{DeformScratch, Deformed, Recipe};
use super::deformation::Deformation;
use super::dust::DustPoser;
use super::fragments::{FragmentPoser, Fragments, Subject};
use super::overrides::{Overrides, Piece};
use super::posed::PosedLayer;
use super::ragged::RaggedEdge;
use crate::AnimationFrameData;
use crate::animation::DEFORMED;
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::cut::{CutKind, Uncut};

/// The working storage for one posed layer.
#[derive(Default)]
pub(super) struct Alterer {
    /// For each cluster, once it has been altered.
    stores: Vec<Option<Box<Store>>>,
    deformer: DeformScratch,
    fragments: FragmentPoser,
    dust: DustPoser,
}

#[derive(Default)]
struct Store {
    deformed: Deformed,
    fragments: Fragments,
    dust: Vec<Glyph>,
}

#[inline]
fn is_altered(data: &AnimationFrameData) -> bool {
    data.piece_weight > 0.0
        || data.changes_any(DEFORMED)
        || data.wipe < 1.0 && data.settings.fields.wipe_edge().is_some()
}

impl Alterer {
    /// Makes `out` what takes the place of the clusters of `posed`, which has no overrides yet.
    pub(super) fn update(&mut self, posed: PosedLayer<'_>, out: &mut Overrides) {
        out.clear();
        if posed.frame.iter().any(is_altered) {
            self.stores.resize_with(self.stores.len().max(posed.layer.clusters.len()), || None);
            posed.visible().for_each(|cluster| self.alter(posed, cluster, out));
        }
    }

    fn alter(&mut self, posed: PosedLayer<'_>, cluster: u32, out: &mut Overrides) {
        let (layer, data) = (posed.layer, posed.data(cluster));
        if !is_altered(data) && !layer.has_links {
            return;
        }
        let store = self.stores[cluster as usize].get_or_insert_default();
        let recipe = recipe_of(posed, cluster);
        let (glyphs, bands) = match &recipe {
            Some(recipe) => {
                self.deformer.update(recipe, posed.glyphs(cluster), &mut store.deformed);
                (&store.deformed.glyphs[..], &store.deformed.bands[..])
            }
            None => (posed.glyphs(cluster), &[][..]),
        };

        let uncut = Uncut { clusters: &layer.clusters, glyphs: &layer.glyphs, group_boxes: &layer.group_boxes };
        let cut = (data.piece_weight > 0.0).then(|| layer.cuts.of(uncut, cluster as usize, data.settings.pieces));
        let is_cut = cut.flatten().is_some_and(|cut| {
            let subject = Subject { posed, cluster, glyphs, cut: &cut };
            match &cut.kind {
                CutKind::Cells(cells, piece_of) => {
                    self.fragments.pose(subject, cells, piece_of, &mut store.fragments, &mut out.pieces)
                }
                CutKind::Dust(all) => {
                    let dust = &all[cluster as usize - cut.clusters.start];
                    self.dust.pose(subject, dust, recipe.as_ref(), &mut store.dust, &mut out.pieces)
                }
            }
        });
        if is_cut || recipe.is_some() {
            out.replace(cluster, if is_cut { &[] } else { glyphs });
        }
        if let Some(edge) = recipe.as_ref().and_then(|recipe| recipe.edge) {
            let data = AnimationFrameData { fill_color: edge.color, stroke_color: edge.color, ..*data };
            let band = |glyph: &Glyph| Piece {
                owner: cluster,
                index: None,
                data,
                pose: *posed.pose(cluster),
                glyph: glyph.clone(),
            };
            out.pieces.extend(bands.iter().filter(|glyph| !glyph.ink().is_empty()).map(band));
        }
    }
}

fn recipe_of(posed: PosedLayer<'_>, cluster: u32) -> Option<Recipe> {
    let deformation = Deformation::of(posed, cluster);
    let edge = RaggedEdge::of(posed, cluster).filter(|edge| deformation.is_some() || edge.reaches(posed.ink(cluster)));
    let pixel = (posed.pose(cluster).stretch(posed.cluster(cluster).cell.min).1 * posed.scale).max(1.0).recip();
    (deformation.is_some() || edge.is_some()).then_some(Recipe { deformation, edge, pixel })
}
