//! What the passes share: gathering a batch's shapes into one fill.

use glam::{Mat3, Vec2};

use crate::display::{Cutouts, DisplayList, Effects, PlacedShape, Role, Shape, Tag};
use crate::paint::pose::effects::effects_of;
use crate::paint::pose::fill_paint::FillPaint;
use crate::paint::pose::posed::PosedLayer;
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::layer::LayerKind;
use crate::paint::prepare::shapes::{GlyphShapes, fill_share};

/// Records the batches of one posed layer.
pub(crate) struct Recorder<'a, 'b> {
    pub(super) posed: PosedLayer<'a>,
    pub(super) list: &'b mut DisplayList<'a>,
    /// That of the next fill.
    pub(super) tag: Tag,
}

/// What the clusters of a batch that have one opacity share.
#[derive(Clone, Copy)]
pub(super) struct DrawState {
    /// The cluster that it is taken from.
    pub(super) lead: u32,
    pub(super) transform: Mat3,
    pub(super) effects: Effects,
    pub(super) opacity: f32,
    /// How much of the fill shows, while the outline is being written.
    pub(super) fill_share: Option<f32>,
}

impl DrawState {
    #[inline]
    pub(super) fn of(posed: PosedLayer<'_>, cluster: u32) -> Self {
        let data = posed.data(cluster);
        Self {
            lead: cluster,
            transform: posed.pose(cluster).transform,
            effects: effects_of(posed, cluster),
            opacity: data.opacity,
            fill_share: (data.draw < 1.0 && !matches!(posed.layer.kind, LayerKind::Line | LayerKind::Svg))
                .then(|| fill_share(data.draw)),
        }
    }

    #[inline]
    pub(super) fn fill_opacity(&self) -> f32 {
        self.opacity * self.fill_share.unwrap_or(1.0)
    }
}

/// A glyph's fill, unless a picture takes its place.
#[inline]
pub(super) fn plain_fill(shapes: &GlyphShapes) -> Option<&Shape> {
    shapes.picture.is_none().then_some(&shapes.fill)
}

impl<'a, 'b> Recorder<'a, 'b> {
    pub(crate) fn new(posed: PosedLayer<'a>, list: &'b mut DisplayList<'a>) -> Self {
        Self { posed, list, tag: Role::Body.into() }
    }

    /// Adds to the next fill the shape that `pick` takes from each glyph of `clusters`.
    #[inline]
    pub(super) fn add_shapes(
        &mut self,
        clusters: &[u32],
        state: &DrawState,
        pick: impl Fn(&'a GlyphShapes) -> Option<&'a Shape>,
    ) {
        self.add(clusters, state, pick, DisplayList::add_shape);
    }

    /// As [`add_shapes`](Self::add_shapes), for what will be drawn over them.
    pub(super) fn add_cutouts(
        &mut self,
        clusters: &[u32],
        state: &DrawState,
        pick: impl Fn(&'a GlyphShapes) -> Option<&'a Shape>,
    ) {
        self.add(clusters, state, pick, DisplayList::add_cutout);
    }

    #[inline]
    pub(super) fn fill(&mut self, paint: &FillPaint, opacity: f32, cutouts: Cutouts, state: &DrawState) {
        self.list.fill(self.tag, state.transform, &paint.resolve(self.posed.layer, opacity), &state.effects, cutouts);
    }

    /// `shape` at the place of `glyph`, moved by `shift`.
    #[inline]
    pub(super) fn place(&self, shape: &'a Shape, glyph: &Glyph, cluster: u32, shift: Vec2) -> PlacedShape<'a> {
        let (data, cluster) = (self.posed.data(cluster), self.posed.cluster(cluster));
        let pivot = cluster.cell.point(data.pivot) + shift;
        PlacedShape { shape, offset: glyph.origin + shift, pivot, character: cluster.character as u32 }
    }

    #[inline]
    fn add(
        &mut self,
        clusters: &[u32],
        state: &DrawState,
        pick: impl Fn(&'a GlyphShapes) -> Option<&'a Shape>,
        add: impl Fn(&mut DisplayList<'a>, PlacedShape<'a>),
    ) {
        for &cluster in clusters {
            let shift = self.posed.shift_from(state.lead, cluster);
            for glyph in self.posed.glyphs(cluster) {
                if let Some(shape) = pick(&glyph.shapes).filter(|shape| !shape.is_empty()) {
                    let placed = self.place(shape, glyph, cluster, shift);
                    add(self.list, placed);
                }
            }
        }
    }
}
