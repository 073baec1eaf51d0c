//! Poses the shards, the slices or the cells of a cluster.

use std::sync::Arc;

use glam::Vec2;

use super::overrides::Piece;
use super::posed::PosedLayer;
use super::radial::radial_offset;
use super::state::{Pose, is_shown};
use crate::AnimationFrameData;
use crate::animation::PieceTime;
use crate::display::{Clipper, Polygons, Shape};
use crate::paint::prepare::cells::Cells;
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::cut::Cut;
use crate::paint::prepare::derived::make_room;
use crate::preset::{TrackType, TrackTypes};

/// One cluster's glyphs, cut. They are kept until those or the cut change.
#[derive(Default)]
pub(super) struct Fragments {
    cut: Option<Arc<Cut>>,
    sources: Vec<Glyph>,
    /// Each with the index of its source and of its piece.
    parts: Vec<(usize, usize, Glyph)>,
    /// For each source, its parts that are at rest.
    remainders: Vec<Glyph>,
}

/// The working storage for posing them.
#[derive(Default)]
pub(super) struct FragmentPoser {
    /// What `frame` is of. The clusters of a unit share it.
    evaluated: Option<(Arc<Cut>, PieceTime, f32)>,
    frame: Vec<AnimationFrameData>,
    /// For each piece, the fields that are not at rest.
    changed: Vec<TrackTypes>,
    polygons: Polygons,
    clipper: Clipper,
}

/// A cluster that is being cut.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) posed: PosedLayer<'a>,
    pub(super) cluster: u32,
    /// As the deformers have left them.
    pub(super) glyphs: &'a [Glyph],
    pub(super) cut: &'a Arc<Cut>,
}

impl Subject<'_> {
    /// `glyph`, in the pose of the cluster.
    pub(super) fn in_place(&self, glyph: &Glyph) -> Piece {
        let (data, pose) = (*self.posed.data(self.cluster), *self.posed.pose(self.cluster));
        Piece { owner: self.cluster, index: None, data, pose, glyph: glyph.clone() }
    }
}

/// Gives the `fields` of `data` only `weight` of their effect.
pub(super) fn weigh(data: &mut AnimationFrameData, fields: TrackTypes, weight: f32) {
    for field in fields.iter().filter(|&field| field != TrackType::Pivot) {
        if !data.is_identity(field) {
            data.set(field, field.mix(field.identity(), data.get(field), weight));
        }
    }
}

impl FragmentPoser {
    /// Adds the cluster's pieces to `out`, unless all are at rest. Says whether it did.
    pub(super) fn pose(
        &mut self,
        subject: Subject<'_>,
        cells: &Cells,
        piece_of: &[usize],
        store: &mut Fragments,
        out: &mut Vec<Piece>,
    ) -> bool {
        self.evaluate(subject);
        if self.changed.iter().all(|fields| *fields == TrackTypes::NONE) {
            return false;
        }
        self.cut(subject, cells, piece_of, store);
        let rests = |piece: usize| self.changed[piece] == TrackTypes::NONE;
        if store.parts.iter().all(|&(_, piece, _)| rests(piece)) {
            return false;
        }
        // Pieces that have all moved alike still fit, and have no seams either.
        let (first, radial) = (store.parts[0].1, self.frame[store.parts[0].1].radial);
        let is_shifted = self.frame[first].transform().is_translation() && radial == Vec2::ZERO;
        if is_shifted && store.parts.iter().all(|&(_, piece, _)| self.frame[piece] == self.frame[first]) {
            let shown = subject.glyphs.iter().filter(|_| is_shown(&self.frame[first]));
            out.extend(shown.map(|glyph| Piece { index: None, ..self.moved(subject, first, glyph) }));
            return true;
        }
        // Those at rest are one shape, whose coverage adds up where they meet.
        make_room(&mut store.remainders, subject.glyphs);
        for (source, (remainder, glyph)) in store.remainders.iter_mut().zip(subject.glyphs).enumerate() {
            let resting = store.parts.iter().filter(|&&(own, piece, _)| own == source && rests(piece));
            if resting.clone().next().is_some() {
                remainder.derive(glyph, |index, _, out| {
                    self.polygons.clear();
                    let parts = resting.clone().filter_map(|(.., part)| part.parts().nth(index));
                    self.polygons.add(parts.flat_map(Shape::contours), Vec2::ZERO);
                    out.set_cut(&self.polygons, Vec2::ZERO);
                });
                out.push(subject.in_place(remainder));
            }
        }
        let moving = store.parts.iter().filter(|&&(_, piece, _)| !rests(piece) && is_shown(&self.frame[piece]));
        out.extend(moving.map(|(_, piece, glyph)| self.moved(subject, *piece, glyph)));
        true
    }

    fn evaluate(&mut self, Subject { posed, cluster, cut, .. }: Subject<'_>) {
        let (time, weight) = (posed.data(cluster).settings.pieces, posed.data(cluster).piece_weight);
        if self
            .evaluated
            .as_ref()
            .is_some_and(|known| Arc::ptr_eq(&known.0, cut) && (known.1, known.2) == (time, weight))
        {
            return;
        }
        self.evaluated = Some((cut.clone(), time, weight));
        self.frame.resize(cut.boxes.len(), AnimationFrameData::IDENTITY);
        cut.clip.evaluate(time, 0, &mut self.frame);
        // Gravity is in the translation.
        let fields = cut.clip.fields().with(TrackType::Translation);
        self.changed.clear();
        for data in &mut self.frame {
            if weight < 1.0 {
                weigh(data, fields, weight);
            }
            self.changed
                .push(fields.iter().filter(|&field| field != TrackType::Pivot && !data.is_identity(field)).collect());
        }
    }

    fn cut(
        &mut self,
        Subject { glyphs, cut, .. }: Subject<'_>,
        cells: &Cells,
        piece_of: &[usize],
        store: &mut Fragments,
    ) {
        let is_same = store.sources.len() == glyphs.len() && store.sources.iter().zip(glyphs).all(|(a, b)| a.is(b));
        if is_same && store.cut.as_ref().is_some_and(|known| Arc::ptr_eq(known, cut)) {
            return;
        }
        store.cut = Some(cut.clone());
        glyphs.clone_into(&mut store.sources);
        store.parts.clear();
        let mut shapes = Vec::new();
        for (source, glyph) in glyphs.iter().enumerate() {
            shapes.clear();
            for (index, part) in glyph.parts().enumerate() {
                self.polygons.clear();
                self.polygons.add(part.contours(), glyph.origin);
                cells.cut(&self.polygons, &mut self.clipper, &mut |cell, polygons| {
                    let mut shape = Shape::default();
                    shape.set_cut(polygons, -glyph.origin);
                    shapes.push((cell, index, shape));
                });
            }
            shapes.sort_by_key(|&(cell, ..)| cell);
            for of_cell in shapes.chunk_by_mut(|a, b| a.0 == b.0) {
                let mut part = glyph.blank();
                part.derive(glyph, |index, _, out| {
                    of_cell.iter_mut().filter(|it| it.1 == index).for_each(|it| std::mem::swap(&mut it.2, out))
                });
                store.parts.push((source, piece_of[of_cell[0].0], part));
            }
        }
    }

    /// A piece moves within its character, and takes its own colours over the character's.
    fn moved(&self, subject: Subject<'_>, piece: usize, glyph: &Glyph) -> Piece {
        let (own, area, mut moved) = (&self.frame[piece], subject.cut.boxes[piece], subject.in_place(glyph));
        let (mut transform, layer) = (own.transform(), subject.posed.layer);
        transform.position_offset += radial_offset(layer, subject.cluster as usize, own, area.point(Vec2::splat(0.5)));
        let pivot = area.point(own.pivot);
        // A long slice is never turned through the camera.
        let matrix = transform.matrix(pivot, layer.camera_distance.max(1.5 * area.size().max_element()));
        moved.pose =
            Pose { transform: moved.pose.transform * matrix, motion: moved.pose.motion * matrix, ..moved.pose };
        moved.data.stack(own, self.changed[piece]);
        let cell = subject.posed.cluster(subject.cluster).cell;
        moved.data.pivot = (pivot - cell.min) / cell.size().max(Vec2::splat(1e-3));
        Piece { index: Some(piece), ..moved }
    }
}
