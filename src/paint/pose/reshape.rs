//! Glyphs that a frame changes: by a substitute, a variation, a wider stroke, writing on, or a larger scale.

use glam::Vec2;

use super::state::{Pose, is_shown};
use crate::display::{GlyphOutline, ShapeBuilder};
use crate::paint::handwriting::Timetable;
use crate::paint::prepare::cluster::{Glyph, GlyphCluster};
use crate::paint::prepare::layer::{LayerKind, PreparedLayer};
use crate::paint::prepare::shapes::{GlyphKey, GlyphShapes, Outline};
use crate::paint::prepare::spelling::Spelling;
use crate::{AnimationFrameData, limits};

/// Outlines flattened for rest serve up to this scale.
const SHARP_UP_TO: f32 = 2.0;
/// Each finer flattening serves this many times the scale.
const DETAIL_STEP: f32 = 4.0;
const FINEST_DETAIL: f32 = 1024.0;

/// Replacements for a layer's glyphs. Each is kept until its key changes.
#[derive(Default)]
pub(crate) struct Reshaped {
    glyphs: Vec<Glyph>,
    /// For each cluster.
    is_reshaped: Vec<bool>,
    widening: f32,
    spelling: Spelling,
    timetable: Timetable,
}

impl Reshaped {
    /// What takes the place of the layer's glyphs for `cluster`, if anything does.
    #[inline]
    pub(crate) fn glyphs(&self, cluster: u32) -> Option<&[Glyph]> {
        self.is_reshaped[cluster as usize].then_some(&self.glyphs)
    }

    pub(crate) fn widening(&self) -> f32 {
        self.widening
    }

    pub(crate) fn update(
        &mut self,
        layer: &PreparedLayer,
        frame: &[AnimationFrameData],
        poses: &[Pose],
        is_rigid: bool,
        scale: f32,
        builder: &mut ShapeBuilder,
    ) {
        self.is_reshaped.clear();
        self.spelling.clear();
        self.timetable.clear();
        self.widening = 0.0;
        for (index, (cluster, pose)) in layer.clusters.iter().zip(poses).enumerate() {
            let data = &frame[cluster.character];
            let detail = detail(cluster, pose, scale);
            let is_changed = || {
                data.draw < 1.0
                    || layer.counters.is_running(index, frame)
                    || layer.counterparts.outline(index, data).is_some()
                    || data.scramble > 0.0
                    || data.stroke_width != 0.0
                    || data.write < 1.0
                    || data.font_variation != Vec2::ZERO
                    || data.size != Vec2::ONE && layer.kind != LayerKind::Text
                    || pose.gap != 0.0 && layer.glyphs[cluster.glyphs.clone()].last().is_some_and(is_underline)
            };
            if *self.is_reshaped.push_mut((detail > 1.0 || !is_rigid && is_changed()) && is_shown(data)) {
                if data.scramble > 0.0 {
                    let leader = |character: usize| layer.clusters[layer.cluster_of[character] as usize].character;
                    self.spelling.begin(layer.scrambler.text(frame, leader));
                }
                self.reshape(layer, index, frame, pose, detail, builder);
            }
        }
    }

    fn reshape(
        &mut self,
        layer: &PreparedLayer,
        index: usize,
        frame: &[AnimationFrameData],
        pose: &Pose,
        detail: f32,
        builder: &mut ShapeBuilder,
    ) {
        self.glyphs.extend_from_slice(layer.glyphs.get(self.glyphs.len()..).unwrap_or_default());
        let (cluster, data) = (&layer.clusters[index], &frame[layer.clusters[index].character]);
        let originals = &layer.glyphs[cluster.glyphs.clone()];
        let widening = data.stroke_width.clamp(-limits::STROKE_WIDTH, limits::STROKE_WIDTH);
        self.widening = self.widening.max(widening);
        let writing = (data.draw < 1.0).then_some((data.draw, cluster.font_size));
        let tween = || Some((layer.counterparts.outline(index, data)?, cluster.cell.point(Vec2::splat(0.5))));
        let substitute = layer.scrambler.substitute(cluster, originals, data, &mut self.spelling).or_else(tween);
        let substitutes =
            substitute.map(|it| [Some(it), None]).or_else(|| layer.counters.substitutes(layer.parts(), index, frame));
        let (is_substituted, mut substitutes) = (substitutes.is_some(), substitutes.into_iter().flatten().flatten());
        for (place, (original, glyph)) in originals.iter().zip(&mut self.glyphs[cluster.glyphs.clone()]).enumerate() {
            let (mut outline, origin) = match &original.shapes.key.outline {
                Outline::Glyph { .. } | Outline::Nothing if is_substituted => {
                    substitutes.next().unwrap_or((Outline::Nothing, Vec2::ZERO))
                }
                outline => {
                    (outline.clone(), original.origin + Vec2::X * push(originals, original, data.font_variation))
                }
            };
            match &mut outline {
                Outline::Glyph { glyph: GlyphOutline { typeface, variation, .. }, .. } if typeface.varies() => {
                    *variation = data.font_variation
                }
                Outline::Underline { size } => {
                    let next = layer.clusters.get(cluster.right_neighbor);
                    let goes_on =
                        next.and_then(|next| layer.glyphs[next.glyphs.clone()].last()).is_some_and(is_underline);
                    size[cluster.axis] =
                        (size[cluster.axis] + pose.growth + if goes_on { pose.gap } else { 0.0 }).max(0.0);
                }
                _ => {}
            }
            let is_resized = data.size != Vec2::ONE && layer.kind != LayerKind::Text;
            let resizing = is_resized.then(|| [data.size, cluster.cell.point(data.pivot) - origin]);
            let mut key = GlyphKey { widening, detail, writing, resizing, ..GlyphKey::new(outline, &layer.strokes) };
            if data.write < 1.0 {
                self.timetable.apply(
                    layer,
                    (layer.cluster_of[cluster.character] as usize, place),
                    data,
                    &mut key,
                    builder,
                );
            }
            GlyphShapes::update(&mut glyph.shapes, key, builder);
            glyph.origin = origin;
        }
    }
}

fn is_underline(glyph: &Glyph) -> bool {
    matches!(glyph.shapes.key.outline, Outline::Underline { .. })
}

/// The px by which the other `glyphs` of its cluster push `glyph` to the right, when `variation` widens them.
fn push(glyphs: &[Glyph], glyph: &Glyph, variation: Vec2) -> f32 {
    let is_to_the_left =
        |other: &&Glyph| !is_underline(glyph) && other.ink().max.x <= glyph.ink().point(Vec2::splat(0.5)).x;
    glyphs.iter().filter(is_to_the_left).map(|other| other.shapes.key.outline.added_advance(variation)).sum()
}

/// How many times finer than at rest the cluster's curves have to be flattened.
#[inline]
fn detail(cluster: &GlyphCluster, pose: &Pose, layer_scale: f32) -> f32 {
    let scale = pose.stretch(cluster.cell.min).1 * layer_scale;
    let mut detail = 1.0;
    while scale > detail * SHARP_UP_TO && detail < FINEST_DETAIL {
        detail *= DETAIL_STEP;
    }
    detail
}
