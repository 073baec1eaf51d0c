//! The cues, and what they have put on air.

use std::fmt;

use serde_json::Value;

use super::take::{self, Fade, Take};
use crate::display::DisplayList;
use crate::input::check_range;
use crate::input::json::is_annotation;
use crate::playback::check_time;
use crate::raster::Canvas;
use crate::scene::{Frame, Renderer, Scene, SceneRecorder, SceneSpec, View};
use crate::{Fonts, Result, limits};

/// Seconds that a dissolve takes, unless it is set.
const TRANSITION: f64 = 0.3;

/// Where a [`Live`] scene is between its cues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LivePhase {
    /// Its pictures are transparent.
    Off,
    /// It is playing in.
    Entering,
    /// It has entered, and its loops run on.
    Holding,
    /// It is playing out.
    Exiting,
}

/// A scene that plays in, holds, changes its variables and plays out on cue.
///
/// Times are seconds on any clock of the host's. Cues come in the order of their times, and a time before the last
/// cue's counts as that one. A picture depends only on the cues and on its time.
pub struct Live {
    spec: SceneSpec,
    fonts: Fonts,
    /// As written, through the `framing`.
    scene: Scene,
    framing: Framing,
    transition: f64,
    last_cue: f64,
    /// The newest last. The others show only while it dissolves in.
    takes: Vec<Take>,
    /// Each is made when it is first needed.
    on_air: Option<(SceneRecorder, Canvas)>,
    timeline: Option<Renderer>,
}

#[derive(Clone, Copy)]
enum Framing {
    Own,
    View(View),
    Size(u32, u32),
}

impl Framing {
    fn apply(self, scene: &Scene) -> Result<Scene> {
        match self {
            Self::Own => Ok(scene.clone()),
            Self::View(view) => scene.with_view(view),
            Self::Size(width, height) => scene.fitted(width, height),
        }
    }
}

impl Live {
    /// Builds `spec`, which starts off air.
    ///
    /// # Errors
    /// As [`SceneSpec::build`].
    pub fn new(spec: SceneSpec, fonts: &Fonts) -> Result<Self> {
        Ok(Self {
            scene: spec.build_with(fonts)?,
            spec,
            fonts: fonts.clone(),
            framing: Framing::Own,
            transition: TRANSITION,
            last_cue: f64::NEG_INFINITY,
            takes: Vec::new(),
            on_air: None,
            timeline: None,
        })
    }

    /// Plays in, and then holds. It does nothing while the scene is entering or holding.
    ///
    /// # Errors
    /// If `time` is not a number or is beyond 10¹² s either way, as for every cue.
    pub fn play(&mut self, time: f64) -> Result<()> {
        let time = self.cue(time)?;
        if self.held().is_none() {
            let length = if self.takes.is_empty() { 0.0 } else { self.transition };
            self.add(Take::new(&self.scene, time, Fade { start: time, length })?);
        }
        Ok(())
    }

    /// Plays out, from wherever it is. It does nothing while the scene is exiting or off.
    ///
    /// # Errors
    /// As [`play`](Self::play).
    pub fn stop(&mut self, time: f64) -> Result<()> {
        let (time, seconds) = (self.cue(time)?, self.transition);
        self.takes.iter_mut().filter(|take| take.exit.is_none()).try_for_each(|take| take.stop(time, seconds))
    }

    /// Sets a variable for each field of a JSON object. A scene that is entering or holding dissolves to its new look;
    /// any other has that when it next plays.
    ///
    /// # Errors
    /// If the scene has no such variable, or cannot be built with the values. Nothing changes then.
    pub fn update(&mut self, time: f64, values: &Value) -> Result<()> {
        check_time(time)?;
        let changed = self.changed(values)?;
        let time = self.cue(time)?;
        self.change(changed, Fade { start: time, length: self.transition })
    }

    /// As [`update`](Self::update), at once.
    ///
    /// # Errors
    /// As [`update`](Self::update).
    pub fn set_variables(&mut self, values: &Value) -> Result<()> {
        self.change(self.changed(values)?, Fade { start: self.last_cue, length: 0.0 })
    }

    /// Finishes the running entrance, dissolve or exit at once.
    ///
    /// # Errors
    /// As [`play`](Self::play).
    pub fn skip(&mut self, time: f64) -> Result<()> {
        let time = self.cue(time)?;
        let held = self.takes.pop().filter(|take| take.exit.is_none());
        self.takes.clear();
        if let Some(mut take) = held {
            (take.start, take.dissolve.length) = (take.start.min(time - take.entrance), 0.0);
            self.takes.push(take);
        }
        Ok(())
    }

    /// Forgets all cues, so that the clock may start again. The variables and the view stay.
    pub fn reset(&mut self) {
        self.takes.clear();
        self.last_cue = f64::NEG_INFINITY;
    }

    /// Sets the seconds of a dissolve, and of the fade of whatever has no exit. They are 0.3 at first.
    ///
    /// # Errors
    /// If they are not from 0 to 10⁶.
    pub fn set_transition(&mut self, seconds: f64) -> Result<()> {
        check_range("transition", seconds, 0.0..=limits::SECONDS).map(|()| self.transition = seconds)
    }

    /// Shows the scene through `view`, in place of its own view or of a [size](Self::set_size).
    ///
    /// # Errors
    /// As [`Scene::with_view`].
    pub fn set_view(&mut self, view: View) -> Result<()> {
        self.frame(Framing::View(view))
    }

    /// Gives pictures of exactly this size, as [`Scene::fitted`] does.
    ///
    /// # Errors
    /// As that.
    pub fn set_size(&mut self, width: u32, height: u32) -> Result<()> {
        self.frame(Framing::Size(width, height))
    }

    /// Where it is at `time`.
    pub fn phase(&self, time: f64) -> LivePhase {
        let time = time.max(self.last_cue);
        match self.held() {
            Some(take) if time < take.start + take.entrance - crate::curve::INSTANT => LivePhase::Entering,
            Some(_) => LivePhase::Holding,
            None if self.takes.iter().all(|take| take.is_gone(time)) => LivePhase::Off,
            None => LivePhase::Exiting,
        }
    }

    /// When the running entrance, dissolve or exit ends. With none, it is no later than the last cue, or 0 before the first.
    pub fn settles_at(&self) -> f64 {
        match self.held() {
            Some(take) => take.dissolve.end().max(take.start + take.entrance),
            None => {
                let first = if self.last_cue.is_finite() { self.last_cue } else { 0.0 };
                self.takes.iter().filter_map(|take| Some(take.exit?.end())).fold(first, f64::max)
            }
        }
    }

    /// Whether all pictures from `time` on are the same, until the next cue. A host can then stop drawing.
    pub fn is_still(&self, time: f64) -> bool {
        match self.held() {
            Some(take) => time.max(self.last_cue) >= take.dissolve.end().max(take.start + take.rest),
            None => self.phase(time) == LivePhase::Off,
        }
    }

    /// The scene as it is written, with the present variables.
    pub fn spec(&self) -> &SceneSpec {
        &self.spec
    }

    /// The scene that this builds, through the present view. The cues have no part in it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A renderer of [`scene`](Self::scene), for a host that has a timeline and no cues.
    pub fn renderer(&mut self) -> &mut Renderer {
        self.timeline.get_or_insert_with(|| self.scene.renderer())
    }

    /// Draws what is on air at `time`.
    ///
    /// # Errors
    /// As [`play`](Self::play).
    pub fn render(&mut self, time: f64) -> Result<Frame<'_>> {
        self.record(time).map(|(list, canvas)| Frame::new(canvas.draw(&list)))
    }

    /// What [`render`](Self::render) would draw, the background too.
    ///
    /// # Errors
    /// As [`play`](Self::play).
    pub fn display_list(&mut self, time: f64) -> Result<DisplayList<'_>> {
        self.record(time).map(|(list, _)| list)
    }

    fn record(&mut self, time: f64) -> Result<(DisplayList<'_>, &mut Canvas)> {
        check_time(time)?;
        let (time, (width, height)) = (time.max(self.last_cue), self.scene.size());
        let new = || (SceneRecorder::new(self.scene.clone()), Canvas::new(width, height, [0; 4]));
        let (recorder, canvas) = self.on_air.get_or_insert_with(new);
        Ok((recorder.record_with(|state| take::evaluate(&mut self.takes, time, state))?, canvas))
    }

    /// The take that has not been cued to leave.
    fn held(&self) -> Option<&Take> {
        self.takes.last().filter(|take| take.exit.is_none())
    }

    /// Drops the takes that cannot be seen from `time` on, and gives the time that counts.
    fn cue(&mut self, time: f64) -> Result<f64> {
        check_time(time)?;
        let time = time.max(self.last_cue);
        self.last_cue = time;
        let covering = self.takes.iter().rposition(|take| take.dissolve.end() <= time).unwrap_or(0);
        self.takes.drain(..if self.phase(time) == LivePhase::Off { self.takes.len() } else { covering });
        Ok(time)
    }

    fn add(&mut self, take: Take) {
        self.takes.push(take);
        if self.takes.len() > limits::DISSOLVES {
            // The next takes the share of the oldest, so that no old value lingers.
            self.takes.remove(0);
            self.takes[0].dissolve.length = 0.0;
        }
    }

    /// The spec with `values`, and its scene if they are new.
    fn changed(&self, values: &Value) -> Result<(SceneSpec, Option<Scene>)> {
        let names = values.as_object().into_iter().flat_map(|values| values.keys());
        names.filter(|name| !is_annotation(name)).try_for_each(|name| self.spec.check_name(name))?;
        let spec = self.spec.clone().with_variables(values)?;
        let is_new = !spec.variables().eq(self.spec.variables());
        let scene = is_new.then(|| self.framing.apply(&spec.build_with(&self.fonts)?)).transpose()?;
        Ok((spec, scene))
    }

    fn change(&mut self, (spec, scene): (SceneSpec, Option<Scene>), dissolve: Fade) -> Result<()> {
        if let Some(scene) = scene {
            if let Some(start) = self.held().map(|take| take.start) {
                self.add(Take::new(&scene, start, dissolve)?);
            }
            self.show(scene);
        }
        self.spec = spec;
        Ok(())
    }

    fn frame(&mut self, framing: Framing) -> Result<()> {
        let scene = framing.apply(&self.scene)?;
        if scene.viewport() != self.scene.viewport() {
            let framed = self.takes.iter().map(|take| framing.apply(&take.scene)).collect::<Result<Vec<_>>>()?;
            self.takes.iter_mut().zip(framed).for_each(|(take, scene)| take.scene = scene);
            self.show(scene);
        }
        self.framing = framing;
        Ok(())
    }

    /// Gives all that draws the size of `scene`, which variables may change.
    fn show(&mut self, scene: Scene) {
        let (width, height) = scene.size();
        self.takes.iter_mut().for_each(|take| take.scene.viewport = take.scene.viewport.centered((width, height)));
        if let Some((recorder, canvas)) = &mut self.on_air {
            recorder.set_scene(scene.clone());
            canvas.reshape(width, height, [0; 4]);
        }
        self.timeline.iter_mut().for_each(|renderer| renderer.set_scene(&scene));
        self.scene = scene;
    }
}

impl fmt::Debug for Live {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Live")
            .field("scene", &self.scene)
            .field("phase", &self.phase(self.last_cue))
            .finish_non_exhaustive()
    }
}
