//! One scene on air, from the cue that shows it until another has replaced it or it has left.

use super::retime::{rest_time, retime};
use crate::curve::smoothstep;
use crate::display::{CompositeMode, Effects};
use crate::scene::FrameSource;
use crate::scene::built::Scene;
use crate::scene::evaluator::Evaluator;
use crate::scene::frame_state::{Animation, FrameState, Step};
use crate::{Result, View};

/// The longer side in px of the picture that shows whether the exits leave anything.
const PROBE_SIDE: f32 = 480.0;

/// A change from 0 to 1, in the host's seconds.
#[derive(Clone, Copy)]
pub(super) struct Fade {
    pub(super) start: f64,
    pub(super) length: f64,
}

impl Fade {
    pub(super) fn end(self) -> f64 {
        self.start + self.length
    }

    fn share(self, time: f64) -> f32 {
        if time >= self.end() {
            return 1.0;
        }
        let linear = ((time - self.start) / self.length).max(0.0) as f32;
        smoothstep(linear)
    }
}

pub(super) struct Take {
    written: Scene,
    /// What is drawn: that, retimed.
    pub(super) scene: Scene,
    evaluator: Evaluator,
    /// The host's time at the scene's 0.
    pub(super) start: f64,
    /// In the scene's seconds: when it has entered, and when nothing moves any more.
    pub(super) entrance: f64,
    pub(super) rest: f64,
    /// How it dissolves in over the takes before it.
    pub(super) dissolve: Fade,
    /// Once it is cued to leave: how what its exits leave fades out.
    pub(super) exit: Option<Fade>,
}

impl Take {
    pub(super) fn new(written: &Scene, start: f64, dissolve: Fade) -> Result<Self> {
        let (scene, _) = retime(written, f64::INFINITY)?;
        let (entrance, rest) = (written.still_time(), rest_time(&scene));
        Ok(Self {
            written: written.clone(),
            scene,
            evaluator: Evaluator::default(),
            start,
            entrance,
            rest,
            dissolve,
            exit: None,
        })
    }

    /// Has it leave from `time` on. What its exits leave then fades for so many `seconds`.
    pub(super) fn stop(&mut self, time: f64, seconds: f64) -> Result<()> {
        let (scene, end) = retime(&self.written, time - self.start)?;
        let (width, height) = scene.canvas_size();
        let probe = scene.with_view(View::new().scale((PROBE_SIDE / width.max(height) as f32).min(1.0)))?;
        // Motion blur would still show the exits' last moment.
        let leaves_ink = probe.image(end + scene.frame_rate().time_of(1))?.pixels().any(|pixel| pixel[3] > 0);
        self.exit = Some(Fade { start: self.start + end, length: if leaves_ink { seconds } else { 0.0 } });
        self.scene = Scene { viewport: self.scene.viewport, ..scene };
        self.evaluator.forget_scene();
        Ok(())
    }

    pub(super) fn is_gone(&self, time: f64) -> bool {
        self.exit.is_some_and(|exit| time >= exit.end())
    }
}

/// Adds the `takes` at `time` to an empty `state`. Gives how much of its frame data they use.
///
/// Their shares are added, so what they have in common stays as it is.
pub(super) fn evaluate(takes: &mut [Take], time: f64, state: &mut FrameState) -> Result<usize> {
    let (mut length, mut left) = (0, 1.0);
    for take in takes.iter_mut().rev() {
        let share = left * take.dissolve.share(time);
        let opacity = share * (1.0 - take.exit.map_or(0.0, |exit| exit.share(time)));
        left -= share;
        if opacity <= 0.0 {
            continue;
        }
        let mode = if state.steps.is_empty() { CompositeMode::SrcOver } else { CompositeMode::Plus };
        state.steps.extend((opacity < 1.0).then_some(Step::BeginGroup));
        let animation = Animation::At((time - take.start).max(0.0), take.scene.settings().shutter());
        length = take.evaluator.append(&take.scene, animation, state, length)?;
        state.steps.extend((opacity < 1.0).then_some(Step::EndGroup {
            opacity,
            mode,
            effects: Effects::NONE,
            id: None,
        }));
    }
    Ok(length)
}
