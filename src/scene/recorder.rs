//! Turns a scene and a time into a display list, in storage that is used again.

use glam::{Mat3, Vec2};

use super::built::Scene;
use super::evaluator::Evaluator;
use super::frame_state::{Animation, CopyState, FrameState, LayerState, Step};
use super::spec::MotionBlur;
use crate::display::{Composite, DisplayList, ListStorage, ShapeBuilder, greatest_scale, is_affine, linearized};
use crate::paint::{CopyPainter, Painter};
use crate::playback::{Waited, check_time};
use crate::preset::TrackType;
use crate::{AnimationFrameData, Rect, Result, limits};

/// One thread's means of recording a scene's frames, for any back end.
pub(crate) struct SceneRecorder {
    scene: Scene,
    shutter: MotionBlur,
    evaluator: Evaluator,
    /// The last two that were evaluated, the latest first: an export compares each frame with the one before.
    states: [(Option<f64>, FrameState); 2],
    /// One for each layer of a frame.
    painters: Vec<Painter>,
    /// One for each of their copies.
    copy_painters: Vec<CopyPainter>,
    builder: ShapeBuilder,
    storage: ListStorage<'static>,
}

impl SceneRecorder {
    pub(crate) fn new(scene: Scene) -> Self {
        Self {
            shutter: scene.settings().shutter(),
            scene,
            evaluator: Evaluator::default(),
            states: Default::default(),
            painters: Vec::new(),
            copy_painters: Vec::new(),
            builder: ShapeBuilder::default(),
            storage: ListStorage::default(),
        }
    }

    /// For a back end that follows shapes and groups from frame to frame, and has no motion blur.
    pub(crate) fn for_keyframes(mut self) -> Self {
        self.evaluator.keeps_groups = true;
        Self { shutter: MotionBlur::NONE, ..self }
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(super) fn set_scene(&mut self, scene: Scene) {
        (self.shutter, self.scene) = (scene.settings().shutter(), scene);
        self.evaluator.forget_scene();
        for (time, state) in &mut self.states {
            *time = None;
            state.steps.clear();
        }
    }

    /// The frame at `time` seconds.
    pub(crate) fn record(&mut self, time: f64) -> Result<DisplayList<'_>> {
        self.record_after(time, Waited::default())
    }

    /// The frame at `time` seconds of a dialogue that has `waited`.
    pub(super) fn record_after(&mut self, time: f64, waited: Waited) -> Result<DisplayList<'_>> {
        if self.evaluator.set_waited(waited) {
            self.states.iter_mut().for_each(|(time, _)| *time = None);
        }
        self.evaluate(time)?;
        Ok(self.record_latest())
    }

    /// The frame in which the scene's characters have the frame data of `frame`, which has one for each.
    pub(super) fn record_data(&mut self, frame: &[AnimationFrameData]) -> Result<DisplayList<'_>> {
        self.states[0].0 = None;
        self.evaluator.evaluate(&self.scene, Animation::Given(frame), &mut self.states[0].1)?;
        Ok(self.record_latest())
    }

    /// The frame that `evaluate` adds to an empty state. It gives how much of the frame data it has used.
    pub(super) fn record_with(
        &mut self,
        evaluate: impl FnOnce(&mut FrameState) -> Result<usize>,
    ) -> Result<DisplayList<'_>> {
        let (time, state) = &mut self.states[0];
        *time = None;
        state.steps.clear();
        state.copies.clear();
        let length = evaluate(state)?;
        state.frames.truncate(length);
        Ok(self.record_latest())
    }

    /// Whether the pictures at two times are surely the same. A time that fails will say so when it is recorded.
    pub(super) fn looks_same(&mut self, time: f64, other: f64) -> bool {
        // The earlier first, since it is usually the one just drawn.
        self.evaluate(time.min(other)).and_then(|()| self.evaluate(time.max(other))).is_ok()
            && (time == other || self.states[0].1 == self.states[1].1)
    }

    /// Makes the first of the states the one at `time`.
    fn evaluate(&mut self, time: f64) -> Result<()> {
        check_time(time)?;
        if self.states[0].0 != Some(time) {
            self.states.swap(0, 1);
        }
        let (evaluated, state) = &mut self.states[0];
        if evaluated.take() != Some(time) {
            self.evaluator.evaluate(&self.scene, Animation::At(time, self.shutter), state)?;
        }
        *evaluated = Some(time);
        Ok(())
    }

    fn record_latest(&mut self) -> DisplayList<'_> {
        let FrameState { steps, frames, copies } = &self.states[0].1;
        let layers = steps.iter().filter_map(|step| if let Step::Draw(layer) = step { Some(layer) } else { None });
        self.painters.resize_with(self.painters.len().max(layers.clone().count()), Painter::default);
        self.copy_painters.resize_with(self.copy_painters.len().max(copies.len()), CopyPainter::default);
        let picture = self.scene.viewport().rect();
        for (state, painter) in layers.clone().zip(&mut self.painters) {
            let scale = scale_of(state.transform, picture);
            painter.pose(state.prepared().0, &frames[state.frames.clone()], state.moment, scale, &mut self.builder);
            for (copy, painter) in
                copies[state.copies.clone()].iter().zip(&mut self.copy_painters[state.copies.clone()])
            {
                painter.pose(state.prepared().0, &frames[copy.frames.clone()], copy.shape, scale, &mut self.builder);
            }
        }
        let (mut list, mut painters) =
            (DisplayList::new(&mut self.storage, picture, self.evaluator.keeps_groups), self.painters.iter());
        let begin = |list: &mut DisplayList<'_>, state: &LayerState| {
            let first = state.layer.characters.start + state.prepared().1;
            list.begin_layer(
                state.layer.index,
                (!state.layer.characters.is_empty() && state.layer.index.is_some()).then_some(first),
                state.transform,
            );
        };
        for step in steps {
            match *step {
                Step::Draw(ref state) => {
                    let Some(painter) = painters.next() else { break };
                    begin(&mut list, state);
                    let may_mask = list.keeps_groups() && state.layer.timeline.fields().contains(TrackType::Size);
                    let copies = (&copies[state.copies.clone()], &self.copy_painters[state.copies.clone()]);
                    painter.record(state.prepared().0, &frames[state.frames.clone()], may_mask, &mut list, |list| {
                        record_copies(state, frames, copies, false, list)
                    });
                    record_copies(state, frames, copies, true, &mut list);
                }
                Step::BeginGroup => list.push_fitted_group(),
                Step::EndSample => list.end_sample(),
                Step::EndGroup { opacity, mode, effects, id } => list.pop_fitted_group(
                    effects.blur,
                    Composite { opacity, mode, wipe: effects.wipe, clip: effects.clip, id, ..Composite::OVER },
                ),
                Step::EndMasked(plate) => {
                    let Step::Draw(state) = &steps[plate] else { break };
                    begin(&mut list, state);
                    self.painters[steps[..plate].iter().filter(|step| matches!(step, Step::Draw(_))).count()]
                        .end_masked(&mut list);
                }
            }
        }
        list
    }
}

/// Records those of a layer's `copies` that lie over it, or those behind it. A set of channels is a group.
fn record_copies<'a>(
    state: &'a LayerState,
    frames: &'a [AnimationFrameData],
    (copies, painters): (&[CopyState], &'a [CopyPainter]),
    are_above: bool,
    list: &mut DisplayList<'a>,
) {
    for (index, (copy, painter)) in copies.iter().zip(painters).enumerate() {
        if (copy.tag.order > 0) != are_above {
            continue;
        }
        let is_in_set = |index: usize| copies.get(index).is_some_and(|other| other.channel == copy.channel);
        if copy.channel.is_some() {
            list.push_fitted_group();
        }
        painter.record(state.prepared().0, &frames[copy.frames.clone()], (copy.shape, copy.tag), list);
        let Some((_, mode)) = copy.channel else { continue };
        // The first channel lies on nothing, so its group serves the whole set.
        if is_in_set(index.wrapping_sub(1)) {
            list.pop_fitted_group(Vec2::ZERO, Composite { mode, is_channel: true, ..Composite::OVER });
        }
        if !is_in_set(index + 1) {
            list.pop_fitted_group(Vec2::ZERO, Composite::OVER);
        }
    }
}

/// About the most of the `picture`'s px that one of a layer's takes.
fn scale_of(transform: Mat3, picture: Rect) -> f32 {
    if is_affine(&transform) {
        return greatest_scale(linearized(transform, Vec2::ZERO));
    }
    let seen = picture
        .corners()
        .map(|corner| transform.inverse() * corner.extend(1.0))
        .into_iter()
        .filter(|point| point.z > 0.0);
    seen.map(|point| greatest_scale(linearized(transform, point.truncate() / point.z)))
        .filter(|it| it.is_finite())
        .fold(1.0, f32::max)
        .min(limits::SCALE)
}
