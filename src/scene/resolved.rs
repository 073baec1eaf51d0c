//! A scene that is ready to be drawn.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use image::RgbaImage;

use super::timing::Timing;
use super::{BoundLayer, FrameRenderer, FrameSource, Layer, Renderer, SceneSpec};
use crate::assets::Loader;
use crate::curve::round_time;
use crate::paint::Artwork;
use crate::playback::{Event, Scratch, TimedEvent, check_time};
use crate::preset::Preset;
use crate::text::Face;
use crate::{AnimationFrameData, Character, Color, FrameRate, Result, Style, Warning};

/// Laid-out layers with their animation. Any frame can be had from it, in any order and on any thread.
///
/// It never changes, and clones share it. [`SceneSpec::build`] makes one.
#[derive(Clone)]
pub struct Scene(pub(super) Arc<Contents>);

pub(super) struct Contents {
    pub(super) size: (u32, u32),
    pub(super) timing: Timing,
    pub(super) backdrop: Backdrop,
    pub(super) layers: Vec<BoundLayer>,
    /// Those of all layers, in order.
    pub(super) characters: Vec<Character>,
    pub(super) warnings: Vec<Warning>,
    pub(super) spec: SceneSpec,
    pub(super) loader: Loader,
}

pub(crate) enum Backdrop {
    Color(Color),
    Picture { artwork: Box<Artwork> },
}

impl Scene {
    /// One text in the middle of a transparent 1920 × 1080 canvas, at 30 frames a second.
    ///
    /// # Errors
    /// As [`SceneSpec::build`].
    pub fn title(text: &str, style: Style, preset: Preset) -> Result<Self> {
        SceneSpec::new().layer(Layer::text(text).style(style).preset(preset)).build()
    }

    /// The canvas's width and height in px.
    pub fn size(&self) -> (u32, u32) {
        self.0.size
    }

    /// The frames a second.
    pub fn frame_rate(&self) -> FrameRate {
        self.0.timing.frame_rate
    }

    /// In seconds: the one that was given, or until the last layer ends.
    pub fn duration(&self) -> f64 {
        self.0.timing.duration
    }

    /// How many frames an export has: at least 1.
    pub fn frame_count(&self) -> u64 {
        self.0.timing.frame_count
    }

    /// The characters of all layers, in order. A rectangle or a picture is one character.
    pub fn characters(&self) -> &[Character] {
        &self.0.characters
    }

    /// What the user should be told: missing glyphs, text that is cut off, likely mistakes.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.warnings
    }

    /// The frame data of each of the [`characters`](Self::characters) at `time` seconds.
    ///
    /// # Errors
    /// If `time` is infinite, is not a number, or is beyond 10¹² s either way.
    pub fn frame_data(&self, time: f64) -> Result<Vec<AnimationFrameData>> {
        check_time(time)?;
        let (mut frame, mut scratch) = (vec![AnimationFrameData::HIDDEN; self.0.characters.len()], Scratch::default());
        for layer in self.layers() {
            layer.evaluate(time, &mut scratch, &mut frame[layer.characters.clone()]);
        }
        Ok(frame)
    }

    /// The picture at `time` seconds. For many pictures, keep a [`renderer`](Self::renderer).
    ///
    /// # Errors
    /// If `time` is infinite, is not a number, or is beyond 10¹² s either way.
    pub fn image(&self, time: f64) -> Result<RgbaImage> {
        Ok(self.renderer().render(time)?.to_image())
    }

    /// A means of drawing, for one thread.
    pub fn renderer(&self) -> Renderer {
        Renderer::new(self.clone())
    }

    /// When each character is revealed, and then when the last entrance has finished, in order of time.
    pub fn events(&self) -> Vec<TimedEvent> {
        let mut events = Vec::new();
        let mut finished = 0.0f64;
        for layer in self.layers() {
            for TimedEvent { time, event } in layer.timeline.events() {
                let time = round_time(layer.start + time);
                match event {
                    Event::CharacterRevealed { character } => {
                        let character = layer.characters.start + character;
                        events.push(TimedEvent { time, event: Event::CharacterRevealed { character } });
                    }
                    _ => finished = finished.max(time),
                }
            }
        }
        events.push(TimedEvent { time: finished, event: Event::Finished });
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        events
    }

    pub(crate) fn layers(&self) -> &[BoundLayer] {
        &self.0.layers
    }

    pub(crate) fn backdrop(&self) -> &Backdrop {
        &self.0.backdrop
    }

    /// What it was built from.
    pub(crate) fn spec(&self) -> &SceneSpec {
        &self.0.spec
    }
}

impl FrameSource for Scene {
    fn size(&self) -> (u32, u32) {
        self.size()
    }

    fn frame_rate(&self) -> FrameRate {
        self.frame_rate()
    }

    fn frame_count(&self) -> u64 {
        self.frame_count()
    }

    fn still_time(&self) -> f64 {
        let arrivals = self.layers().iter().map(|layer| layer.start + layer.timeline.entrance_end());
        arrivals.fold(0.0, f64::max).min(self.duration())
    }

    fn fingerprint(&self) -> u64 {
        super::fingerprint::of(self)
    }

    fn input_files(&self) -> Vec<PathBuf> {
        let faces = self.layers().iter().filter_map(|layer| layer.subject.layout()).flat_map(|layout| &layout.faces);
        let installed = faces.filter_map(Face::installed_file);
        self.0.loader.files().into_iter().chain(self.spec().origin.file.clone()).chain(installed).collect()
    }

    fn scene(&self) -> Option<&Scene> {
        Some(self)
    }

    fn renderer_bytes(&self) -> u64 {
        Renderer::most_bytes(self, self.spec().shutter().offsets().count())
    }

    fn frame_renderer(&self) -> Box<dyn FrameRenderer + '_> {
        Box::new(self.renderer())
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("size", &self.0.size).field("timing", &self.0.timing).finish_non_exhaustive()
    }
}
