//! Poses and records one layer: the order of the passes, and motion blur.

use glam::{Mat3, Vec2};

use super::pose::batches::Batches;
use super::pose::bounds::{ink_bounds, rough_bounds};
use super::pose::buffers::PoseBuffers;
use super::pose::caret::{CaretState, PosedCaret};
use super::pose::effects::effects_of;
use super::pose::highlight::HighlightPlates;
use super::pose::marks::Marks;
use super::pose::overrides::Piece;
use super::pose::state::is_shown;
use super::pose::transforms::pose_all;
use super::prepare::layer::{LayerKind, PreparedLayer};
use super::record::fills::record_fills;
use super::record::plates::{record_caret, record_highlight, record_marks, record_plate_mask, record_plates};
use super::record::recorder::Recorder;
use super::record::shadows::{record_mean_shadows, record_shadows};
use super::record::solids::{record_long_shadow, record_solids};
use super::record::strokes::record_strokes;
use crate::animation::Focus;
use crate::display::project;
use crate::display::{Composite, CompositeMode, DisplayList, Effects, GroupId, ShapeBuilder};
use crate::{AnimationFrameData, Character, Rect};

/// The working storage for one layer of one frame, which the display list borrows. It serves any layer.
#[derive(Default)]
pub(crate) struct Painter {
    /// Those after `sample_count` are kept only for their storage.
    samples: Vec<Sample>,
    sample_count: usize,
    still: Batches,
    /// For each cluster, whether it differs between the samples.
    is_moving: Vec<bool>,
    /// Around those that do, in all samples.
    moving_bounds: Option<Rect>,
    highlight: HighlightPlates,
    marks: Marks,
    caret: Option<CaretState>,
}

/// What decides a layer's picture, beside its frame data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    /// Where the box of the spoken word is.
    pub(crate) focus: Option<Focus>,
    /// Seconds from the layer's start, until its marks are drawn.
    pub(crate) mark_time: f32,
    /// There is none while it is dark.
    pub(crate) caret: Option<CaretState>,
    /// Whether its characters are known to be only moved, coloured and blurred, which spares some passes over them.
    pub(crate) is_rigid: bool,
}

impl Moment {
    pub(crate) const AT_REST: Self =
        Self { focus: None, mark_time: f32::INFINITY, caret: Some(CaretState::AT_END), is_rigid: false };
}

#[derive(Default)]
struct Sample {
    buffers: PoseBuffers,
    moving: Batches,
}

impl Painter {
    /// Poses `frames`: one frame data for each character, or several such frames whose mean is the motion blur.
    /// The picture has `scale` px for each of the layer's.
    pub(crate) fn pose(
        &mut self,
        layer: &PreparedLayer,
        frames: &[AnimationFrameData],
        moment: Moment,
        scale: f32,
        builder: &mut ShapeBuilder,
    ) {
        let frames = frames.chunks_exact(layer.character_count().max(1));
        let is_still = frames.clone().zip(frames.clone().skip(1)).all(|(frame, next)| frame == next);
        self.sample_count = if is_still { frames.len().min(1) } else { frames.len() };
        self.samples.resize_with(self.samples.len().max(self.sample_count), Sample::default);
        let frames = frames.take(self.sample_count);
        for (sample, frame) in self.samples.iter_mut().zip(frames.clone()) {
            sample.buffers.set_knowing(layer, frame, moment.is_rigid, scale, builder);
        }
        let mut all = self.samples.iter().zip(frames.clone()).map(|(sample, frame)| sample.buffers.posed(layer, frame));
        let Some(middle) = all.clone().nth(self.sample_count / 2) else { return };
        self.highlight.update(middle, moment.focus, builder);
        self.marks.update(middle, moment.mark_time, builder);
        (self.moving_bounds, self.caret) = (None, moment.caret);
        let Some(first) = all.next().filter(|_| !is_still) else { return self.still.gather(middle, |_| true) };

        self.is_moving.clear();
        self.is_moving.extend((0..layer.clusters.len() as u32).map(|cluster| {
            all.clone()
                .any(|other| other.pose(cluster) != first.pose(cluster) || other.data(cluster) != first.data(cluster))
        }));
        if layer.kind == LayerKind::Svg || all.chain([first]).any(|posed| !posed.solids.placed.is_empty()) {
            self.is_moving.fill(true);
        }
        self.still.gather(first, |cluster| !self.is_moving[cluster]);
        for (Sample { buffers, moving }, frame) in self.samples.iter_mut().zip(frames) {
            let posed = buffers.posed(layer, frame);
            moving.gather(posed, |cluster| self.is_moving[cluster]);
            let bounds = moving.iter().flatten().map(|&cluster| rough_bounds(posed, cluster));
            self.moving_bounds = bounds.chain(self.moving_bounds).filter(|it| !it.is_empty()).reduce(Rect::union);
        }
    }

    /// Records the `layer` and the `frames` that were last [posed](Self::pose). Plates mask their text while they grow,
    /// or if it `always_masks`. `behind` records what lies between the shadows and the text.
    pub(crate) fn record<'a>(
        &'a self,
        layer: &'a PreparedLayer,
        frames: &'a [AnimationFrameData],
        always_masks: bool,
        list: &mut DisplayList<'a>,
        behind: impl FnOnce(&mut DisplayList<'a>),
    ) {
        let samples = self.samples[..self.sample_count].iter().zip(frames.chunks_exact(layer.character_count().max(1)));
        let samples = samples.map(|(sample, frame)| (sample, sample.buffers.posed(layer, frame)));
        let Some((_, first)) = samples.clone().next() else { return };
        if layer.plates.is_some() {
            let bounds =
                samples.clone().map(|(sample, _)| sample.buffers.plates.bounds()).fold(Rect::EMPTY, Rect::union);
            average(list, bounds, samples.clone(), |list, (sample, _)| {
                record_plates(sample.buffers.plates.all(), list)
            });
        }
        let is_masked = !layer.glyphs.is_empty() && layer.plates.is_some() && (always_masks || self.masks());
        if is_masked {
            list.push_fitted_group();
        }
        record_highlight(&self.highlight.plates, list);
        record_marks(&self.marks, false, list);

        if samples.clone().any(|(_, posed)| !posed.solids.placed.is_empty()) {
            let bounds = self.moving_bounds.unwrap_or(Rect::EMPTY);
            average(list, bounds, samples.clone(), |list, (_, posed)| record_long_shadow(posed, list));
        }
        // Moving strokes and fills are averaged together, since neither may show through the other. They lie over
        // the still strokes and under the still fills, which keeps the order of the passes.
        record_shadows(&mut Recorder::new(first, list), self.still.iter());
        if self.moving_bounds.is_some() {
            let moving = samples.clone().map(|(sample, posed)| (posed, sample.moving.iter()));
            record_mean_shadows(list, layer.shadows.level_count(), moving);
        }
        behind(list);
        let flat = self.still.iter().take(if first.solids.has_sides { 0 } else { usize::MAX });
        record_strokes(&mut Recorder::new(first, list), flat.clone());
        if let Some(bounds) = self.moving_bounds {
            average(list, bounds, samples, |list, (sample, posed)| {
                if posed.solids.has_sides {
                    return record_solids(posed, list);
                }
                let recorder = &mut Recorder::new(posed, list);
                record_strokes(recorder, sample.moving.iter());
                record_fills(recorder, sample.moving.iter());
            });
        } else if first.solids.has_sides {
            record_solids(first, list);
        }
        record_fills(&mut Recorder::new(first, list), flat);
        record_marks(&self.marks, true, list);
        PosedCaret::new(first, self.caret).into_iter().for_each(|caret| record_caret(caret, list));
        if is_masked {
            self.end_masked(list);
        }
    }

    /// Whether the plates that were last posed are growing, and so mask what lies on them.
    fn masks(&self) -> bool {
        self.samples[..self.sample_count].iter().any(|sample| sample.buffers.plates.are_masks)
    }

    /// Closes a fitted group, which then shows only on the plates that were last posed.
    pub(crate) fn end_masked<'a>(&'a self, list: &mut DisplayList<'a>) {
        let plates = self.samples[..self.sample_count].iter().map(|sample| &sample.buffers.plates);
        list.push_fitted_group();
        let bounds = plates.clone().map(|plates| plates.bounds()).fold(Rect::EMPTY, Rect::union);
        average(list, bounds, plates, |list, plates| record_plate_mask(plates.all(), list));
        list.pop_fitted_group(
            Vec2::ZERO,
            Composite { mode: CompositeMode::DestIn, id: Some(GroupId::Matte), ..Composite::OVER },
        );
        list.pop_fitted_group(Vec2::ZERO, Composite { id: list.masked_id(), ..Composite::OVER });
    }

    /// Writes the transform and the effects of each of a group's layers in `frame` to `poses`.
    pub(crate) fn pose_units(
        &mut self,
        group: &PreparedLayer,
        frame: &[AnimationFrameData],
        builder: &mut ShapeBuilder,
        poses: &mut Vec<(Mat3, Effects)>,
    ) {
        let posed = self.pose_one(group, frame, builder).posed(group, frame);
        poses.clear();
        poses.extend((0..frame.len() as u32).map(|unit| (posed.pose(unit).transform, effects_of(posed, unit))));
    }

    fn pose_one(
        &mut self,
        layer: &PreparedLayer,
        frame: &[AnimationFrameData],
        builder: &mut ShapeBuilder,
    ) -> &PoseBuffers {
        self.samples.resize_with(self.samples.len().max(1), Sample::default);
        self.samples[0].buffers.set(layer, frame, 1.0, builder);
        &self.samples[0].buffers
    }

    /// Around all that one `frame` inks, in the layer's px.
    pub(crate) fn bounds(
        &mut self,
        layer: &PreparedLayer,
        frame: &[AnimationFrameData],
        builder: &mut ShapeBuilder,
    ) -> Rect {
        self.pose_one(layer, frame, builder);
        let buffers = &self.samples[0].buffers;
        self.marks.update(buffers.posed(layer, frame), f32::INFINITY, builder);
        let caret = PosedCaret::new(buffers.posed(layer, frame), Some(CaretState::AT_END))
            .map_or(Rect::EMPTY, |it| it.bounds());
        ink_bounds(buffers.posed(layer, frame)).union(caret).union(buffers.plates.bounds()).union(self.marks.bounds())
    }

    /// The last of the layer's `characters` that is seen in `frame`, and whose posed cell holds `point`.
    pub(crate) fn hit_test(
        layer: &PreparedLayer,
        characters: &[Character],
        frame: &[AnimationFrameData],
        point: Vec2,
    ) -> Option<usize> {
        let mut buffers = PoseBuffers::default();
        buffers.set(layer, frame, 1.0, &mut ShapeBuilder::default());
        let posed = buffers.posed(layer, frame);
        let holds = |rect: Rect, point: Vec2| rect.min.cmple(point).all() && point.cmplt(rect.max).all();
        characters.iter().zip(&layer.cluster_of).rposition(|(character, &cluster)| {
            let effects = effects_of(posed, cluster);
            is_shown(posed.data(cluster))
                && holds(character.cell, project(posed.pose(cluster).transform.inverse(), point))
                && effects.clip.is_none_or(|clip| holds(clip.rect, clip.transform.inverse().transform_point2(point)))
                && effects.wipe.is_none_or(|wipe| (point - wipe.clear).dot(wipe.opaque - wipe.clear) > 0.0)
        })
    }

    /// Gives `visit` each piece of the characters that are cut in `frame`, with its character.
    pub(crate) fn visit_pieces(
        layer: &PreparedLayer,
        frame: &[AnimationFrameData],
        mut visit: impl FnMut(usize, &Piece),
    ) {
        let mut buffers = PoseBuffers::default();
        buffers.set(layer, frame, 1.0, &mut ShapeBuilder::default());
        let posed = buffers.posed(layer, frame);
        let cut = posed.pieces().iter().filter(|piece| !posed.is_visible(piece.owner));
        cut.for_each(|piece| visit(posed.cluster(piece.owner).character, piece));
    }

    /// The px by which spacing moves each character in `frame`.
    pub(crate) fn shifts(layer: &PreparedLayer, frame: &[AnimationFrameData]) -> Vec<Vec2> {
        let mut poses = Vec::new();
        pose_all(layer, frame, &mut poses);
        layer.cluster_of.iter().map(|&cluster| poses[cluster as usize].shift).collect()
    }

    /// Each character's transform from rest to its pose. It is affine unless `rotation_x` or `rotation_y` turns it.
    pub(crate) fn transforms(layer: &PreparedLayer, frame: &[AnimationFrameData]) -> Vec<Mat3> {
        let mut poses = Vec::new();
        pose_all(layer, frame, &mut poses);
        layer.cluster_of.iter().map(|&cluster| poses[cluster as usize].transform).collect()
    }
}

/// Records the mean of what `record` makes of each of `samples`, all within `bounds`.
fn average<'a, T>(
    list: &mut DisplayList<'a>,
    bounds: Rect,
    samples: impl ExactSizeIterator<Item = T>,
    mut record: impl FnMut(&mut DisplayList<'a>, T),
) {
    if samples.len() == 1 {
        return samples.for_each(|sample| record(list, sample));
    }
    list.push_group(bounds, Vec2::ZERO);
    for sample in samples {
        record(list, sample);
        list.end_sample();
    }
    list.pop_group(Composite::OVER, None);
}
