//! A scene that is ready to be drawn.

use std::fmt;
use std::sync::Arc;

use super::camera::Camera;
use super::layer::BoundLayer;
use super::poser::Stage;
use super::spec::{SceneSpec, View, Viewport};
use super::timing::Timing;
use super::tree::{NodeContent, Pages, Tree};
use crate::assets::Loader;
use crate::curve::round_time;
use crate::playback::{Event, Scratch, TimedEvent, check_time};
use crate::{AnimationFrameData, Character, Color, FrameRate, Levels, Result, Warning};

/// Laid-out layers with their animation. Any frame can be had from it, in any order and on any thread.
///
/// It never changes, and clones share it. [`SceneSpec::build`] makes one.
#[derive(Clone)]
pub struct Scene {
    pub(super) contents: Arc<Contents>,
    pub(super) viewport: Viewport,
}

#[derive(Clone)]
pub(super) struct Contents {
    pub(super) canvas_size: (u32, u32),
    pub(super) timing: Timing,
    /// In the order of drawing, each group before its children.
    pub(super) layers: Vec<Arc<BoundLayer>>,
    pub(super) tree: Tree,
    /// Those of all layers, in order.
    pub(super) characters: Vec<Character>,
    pub(super) warnings: Vec<Warning>,
    pub(super) spec: SceneSpec,
    /// That with its variables filled in, and without its layers.
    pub(super) settings: SceneSpec,
    pub(super) camera: Option<Camera>,
    pub(super) loader: Loader,
    pub(super) levels: Levels,
}

impl Scene {
    pub(super) fn new(contents: Contents) -> Result<Self> {
        let viewport = contents.settings.view.viewport(contents.canvas_size).map_err(|error| error.within("view"))?;
        Ok(Self { contents: Arc::new(contents), viewport })
    }

    /// The same scene through another view, in place of its own. Nothing is laid out again.
    ///
    /// # Errors
    /// If the view's numbers are out of range, or its pictures would be too large.
    pub fn with_view(&self, view: View) -> Result<Self> {
        Ok(Self { contents: self.contents.clone(), viewport: view.viewport(self.contents.canvas_size)? })
    }

    /// The same scene in pictures of exactly `width` × `height` px: what its own view shows, as large as fits, in the middle.
    ///
    /// # Errors
    /// If a side is 0, or too large.
    pub fn fitted(&self, width: u32, height: u32) -> Result<Self> {
        let own = self.settings().view.viewport(self.contents.canvas_size)?;
        Ok(Self { contents: self.contents.clone(), viewport: own.fitted((width, height))? })
    }

    /// The width and the height of its pictures in px: the canvas's, unless it has a [`View`].
    pub fn size(&self) -> (u32, u32) {
        self.viewport.size
    }

    /// The canvas's width and height in px, which the layers are laid out in.
    pub fn canvas_size(&self) -> (u32, u32) {
        self.contents.canvas_size
    }

    /// The colour behind all layers. A picture as the background is drawn over it, as a layer is.
    pub fn background(&self) -> Color {
        self.settings().get_background()
    }

    /// The frames a second.
    pub fn frame_rate(&self) -> FrameRate {
        self.contents.timing.frame_rate
    }

    /// In seconds: the one that was given, or until the last layer ends.
    pub fn duration(&self) -> f64 {
        self.contents.timing.duration
    }

    /// How many frames an export has: at least 1.
    pub fn frame_count(&self) -> u64 {
        self.contents.timing.frame_count
    }

    /// The time of the last frame.
    pub(super) fn last_frame(&self) -> f64 {
        self.contents.timing.last_frame()
    }

    /// The characters of all layers, in order. A rectangle, a shape or a picture is one, and so is each shape of an SVG.
    /// A layer that changes has those of all its texts in turn.
    pub fn characters(&self) -> &[Character] {
        &self.contents.characters
    }

    /// What its sound does at each time. Without one, all is 0.
    pub fn levels(&self) -> &Levels {
        &self.contents.levels
    }

    /// What the user should be told: missing glyphs, text that is cut off, likely mistakes.
    pub fn warnings(&self) -> &[Warning] {
        &self.contents.warnings
    }

    /// The frame data of each of the [`characters`](Self::characters) at `time` seconds.
    ///
    /// # Errors
    /// If `time` is infinite, is not a number, or is beyond 10¹² s either way.
    pub fn frame_data(&self, time: f64) -> Result<Vec<AnimationFrameData>> {
        check_time(time)?;
        let (mut frame, mut scratch) =
            (vec![AnimationFrameData::HIDDEN; self.contents.characters.len()], Scratch::default());
        for layer in self.bound_texts().filter(|layer| !layer.characters.is_empty()) {
            layer.evaluate(time, &mut scratch, &mut frame[layer.characters.clone()]);
        }
        Ok(frame)
    }

    /// When each character is revealed and each `<wait>` is reached, and then when the last entrance has finished, in order of time.
    pub fn events(&self) -> Vec<TimedEvent> {
        let mut events = Vec::new();
        let mut finished = 0.0f64;
        for layer in self.bound_texts() {
            for TimedEvent { time, event } in layer.events() {
                let time = round_time(layer.start + time);
                match event {
                    Event::CharacterRevealed { .. } if layer.characters.is_empty() => {}
                    Event::CharacterRevealed { character } => {
                        let character = layer.characters.start + character;
                        events.push(TimedEvent { time, event: Event::CharacterRevealed { character } });
                    }
                    Event::Wait => events.push(TimedEvent { time, event }),
                    _ => finished = finished.max(time),
                }
            }
        }
        events.push(TimedEvent { time: finished, event: Event::Finished });
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        events
    }

    /// With `pages` over all its layers, the last on top.
    pub(crate) fn with_pages(mut self, pages: impl Iterator<Item = Arc<dyn Pages>>) -> Self {
        let tree = &mut Arc::make_mut(&mut self.contents).tree;
        pages.for_each(|pages| tree.add_top(NodeContent::Pages(pages)));
        self
    }

    pub(crate) fn bound_layers(&self) -> &[Arc<BoundLayer>] {
        &self.contents.layers
    }

    /// Its layers, each followed by the texts that it changes to.
    pub(super) fn bound_texts(&self) -> impl Iterator<Item = &BoundLayer> + Clone {
        self.bound_layers().iter().flat_map(|layer| layer.texts())
    }

    pub(super) fn tree(&self) -> &Tree {
        &self.contents.tree
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.contents.loader
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub(super) fn stage(&self) -> Stage<'_> {
        Stage { tree: self.tree(), layers: self.bound_layers(), camera: self.contents.camera.as_ref() }
    }

    /// Its [`spec`](Self::spec) with the variables filled in, and without its layers.
    pub(crate) fn settings(&self) -> &SceneSpec {
        &self.contents.settings
    }

    /// What it was built from.
    pub fn spec(&self) -> &SceneSpec {
        &self.contents.spec
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene")
            .field("size", &self.viewport.size)
            .field("timing", &self.contents.timing)
            .finish_non_exhaustive()
    }
}
