//! Turns a scene and a time into a display list, in storage that is used again.

use super::built::Scene;
use super::frame_state::{Animation, Evaluator, FrameState, Step};
use super::spec::MotionBlur;
use crate::display::{Composite, DisplayList, ListStorage, ShapeBuilder, greatest_scale};
use crate::paint::Painter;
use crate::playback::check_time;
use crate::{AnimationFrameData, Result};

/// One thread's means of recording a scene's frames, for any back end.
pub(crate) struct SceneRecorder {
    scene: Scene,
    shutter: MotionBlur,
    evaluator: Evaluator,
    /// The last two that were evaluated, the latest first: an export compares each frame with the one before.
    states: [(Option<f64>, FrameState); 2],
    /// One for each layer of a frame.
    painters: Vec<Painter>,
    builder: ShapeBuilder,
    storage: ListStorage<'static>,
}

impl SceneRecorder {
    pub(crate) fn new(scene: Scene) -> Self {
        Self {
            shutter: scene.spec().shutter(),
            scene,
            evaluator: Evaluator::default(),
            states: Default::default(),
            painters: Vec::new(),
            builder: ShapeBuilder::default(),
            storage: ListStorage::default(),
        }
    }

    /// For a back end that has no motion blur.
    pub(crate) fn without_motion_blur(self) -> Self {
        Self { shutter: MotionBlur::NONE, ..self }
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(super) fn set_scene(&mut self, scene: Scene) {
        (self.shutter, self.scene) = (scene.spec().shutter(), scene);
        self.evaluator.forget_scene();
        for (time, state) in &mut self.states {
            *time = None;
            state.steps.clear();
        }
    }

    /// The frame at `time` seconds.
    pub(crate) fn record(&mut self, time: f64) -> Result<DisplayList<'_>> {
        self.evaluate(time)?;
        Ok(self.record_latest())
    }

    /// The frame in which the scene's characters have the frame data of `frame`, which has one for each.
    pub(super) fn record_data(&mut self, frame: &[AnimationFrameData]) -> Result<DisplayList<'_>> {
        self.states[0].0 = None;
        self.evaluator.evaluate(&self.scene, Animation::Given(frame), &mut self.states[0].1)?;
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
        let FrameState { steps, frames } = &self.states[0].1;
        let layers = steps.iter().filter_map(|step| if let Step::Draw(layer) = step { Some(layer) } else { None });
        self.painters.resize_with(self.painters.len().max(layers.clone().count()), Painter::default);
        let (mut list, mut painters) =
            (DisplayList::new(&mut self.storage, self.scene.viewport().rect()), self.painters.iter_mut());
        for step in steps {
            match *step {
                Step::Draw(ref state) => {
                    let Some(painter) = painters.next() else { break };
                    let (layer, frames) = (&*state.layer, &frames[state.frames.clone()]);
                    painter.pose(
                        &layer.prepared,
                        frames,
                        state.focus,
                        greatest_scale(state.transform),
                        &mut self.builder,
                    );
                    list.begin_layer(layer.index.map(|index| (index, layer.characters.start)), state.transform);
                    painter.record(&layer.prepared, frames, &mut list);
                }
                Step::BeginGroup => list.push_fitted_group(),
                Step::EndGroup { opacity, mode } => {
                    list.pop_fitted_group(Composite { opacity, mode, ..Composite::OVER })
                }
            }
        }
        list
    }
}
