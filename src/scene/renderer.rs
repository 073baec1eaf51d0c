//! Draws a scene, with the scratch space that makes each frame after the first free of allocations.

use std::fmt;

use super::resolved::Backdrop;
use super::{BoundLayer, Frame, FrameRenderer, Scene};
use crate::paint::Painter;
use crate::playback::{Scratch, check_time};
use crate::preset::TrackType;
use crate::raster::{Canvas, Surface};
use crate::{AnimationFrameData, Color, Error, Result};

/// Draws a [`Scene`]. Make one for each thread, and keep it.
pub struct Renderer {
    scene: Scene,
    canvas: Canvas,
    painter: Painter,
    scratch: Scratch,
    /// The last two moments that were evaluated, the latest first: an export compares each frame with the one before.
    moments: [Moment; 2],
}

/// The frame data at one time: for each layer that is shown, its characters in each sample of the shutter.
#[derive(Default)]
struct Moment {
    time: Option<f64>,
    shown: Vec<usize>,
    frames: Vec<AnimationFrameData>,
}

impl Renderer {
    pub(super) fn new(scene: Scene) -> Self {
        let (width, height) = scene.size();
        let canvas = Canvas::new(width, height, background(&scene));
        Self { scene, canvas, painter: Painter::default(), scratch: Scratch::default(), moments: Default::default() }
    }

    /// About the most memory that drawing `scene` with so many `samples` of motion blur takes: with ink everywhere.
    pub(crate) fn most_bytes(scene: &Scene, samples: usize) -> u64 {
        // For each pixel: the surface and a mask; a group and its sums; a group and three passes of four floats.
        const PLAIN: u64 = 7;
        const SMEARED: u64 = 21;
        const BLURRED: u64 = 53;
        // For each pose: frame data for two moments and a stacked clip; outlines of its own.
        const POSED: u64 = 850;
        const RESHAPED: u64 = 5_000;
        let animates = |layer: &BoundLayer, fields: &[TrackType]| {
            layer.timeline.clips().any(|clip| fields.iter().any(|&field| clip.fields().contains(field)))
        };
        let blurs = |layer: &BoundLayer| {
            layer.style.shadow.iter().any(|shadow| shadow.blur > 0.0)
                || !layer.style.glow.is_empty()
                || animates(layer, &[TrackType::Blur, TrackType::ShadowBlur])
        };
        let for_poses = |layer: &BoundLayer| {
            let reshapes = animates(layer, &[TrackType::StrokeWidth, TrackType::Draw, TrackType::FontVariation]);
            (layer.characters.len() * samples) as u64 * (POSED + u64::from(reshapes) * RESHAPED)
        };
        let (layers, (width, height)) = (scene.layers(), scene.size());
        let for_each_pixel = PLAIN + u64::from(samples > 1) * SMEARED + u64::from(layers.iter().any(blurs)) * BLURRED;
        u64::from(width) * u64::from(height) * for_each_pixel + layers.iter().map(for_poses).sum::<u64>()
    }

    /// Goes on to draw another scene. Its pixels and caches are kept, if the canvas is the same.
    #[cfg(feature = "studio")]
    pub(crate) fn show(&mut self, scene: Scene) {
        if (scene.size(), background(&scene)) == (self.scene.size(), background(&self.scene)) {
            self.moments.iter_mut().for_each(|moment| moment.time = None);
            self.scene = scene;
        } else {
            *self = Self::new(scene);
        }
    }

    /// Draws the picture at `time` seconds.
    ///
    /// # Errors
    /// If `time` is infinite, is not a number, or is beyond 10¹² s either way.
    pub fn render(&mut self, time: f64) -> Result<Frame<'_>> {
        self.render_surface(time).map(Frame::new)
    }

    /// Draws the scene's [`characters`](Scene::characters) with frame data from elsewhere, such as a player.
    ///
    /// # Errors
    /// If `frame` does not have one element for each character.
    pub fn render_data(&mut self, frame: &[AnimationFrameData]) -> Result<Frame<'_>> {
        let characters = self.scene.characters().len();
        if frame.len() != characters {
            return Err(Error::input(format!("the scene has {characters} characters, not {}", frame.len()))
                .with_help("give one frame data for each of `scene.characters()`"));
        }
        self.start_frame();
        for layer in self.scene.layers() {
            self.painter.draw(&layer.artwork, &frame[layer.characters.clone()], &mut self.canvas);
        }
        Ok(Frame::new(self.canvas.finish()))
    }

    /// Draws the picture at `time` seconds, and leaves it open for more to be drawn on top.
    pub(crate) fn draw(&mut self, time: f64) -> Result<(&mut Painter, &mut Canvas)> {
        check_time(time)?;
        self.evaluate(time);
        self.start_frame();
        let (moment, samples) = (&self.moments[0], self.scene.spec().shutter().offsets().count());
        let mut rest = &moment.frames[..];
        for layer in moment.shown.iter().map(|&index| &self.scene.layers()[index]) {
            let frames;
            (frames, rest) = rest.split_at(samples * layer.characters.len());
            self.painter.draw(&layer.artwork, frames, &mut self.canvas);
        }
        Ok((&mut self.painter, &mut self.canvas))
    }

    fn start_frame(&mut self) {
        self.canvas.clear();
        if let Backdrop::Picture { artwork, .. } = self.scene.backdrop() {
            self.painter.draw(artwork, &[AnimationFrameData::IDENTITY], &mut self.canvas);
        }
    }

    /// Makes the first of the moments the one at `time`.
    fn evaluate(&mut self, time: f64) {
        if self.moments[0].time != Some(time) {
            self.moments.swap(0, 1);
        }
        let moment = &mut self.moments[0];
        if moment.time.replace(time) == Some(time) {
            return;
        }
        let (shutter, frame_rate) = (self.scene.spec().shutter(), self.scene.frame_rate().as_f64());
        moment.shown.clear();
        let mut length = 0;
        for (index, layer) in self.scene.layers().iter().enumerate().filter(|(_, layer)| layer.is_shown(time)) {
            moment.shown.push(index);
            for offset in shutter.offsets() {
                let sample = length..length + layer.characters.len();
                length = sample.end;
                if moment.frames.len() < length {
                    moment.frames.resize(length, AnimationFrameData::HIDDEN);
                }
                layer.pose(time + offset / frame_rate, &mut self.scratch, &mut moment.frames[sample]);
            }
        }
        moment.frames.truncate(length);
    }
}

fn background(scene: &Scene) -> [u8; 4] {
    match scene.backdrop() {
        Backdrop::Color(color) => color.to_srgb8(),
        Backdrop::Picture { .. } => Color::TRANSPARENT.to_srgb8(),
    }
}

impl FrameRenderer for Renderer {
    fn render_surface(&mut self, time: f64) -> Result<&Surface> {
        self.draw(time).map(|(_, canvas)| canvas.finish())
    }

    fn looks_same(&mut self, time: f64, other: f64) -> bool {
        // The earlier first, since it is usually the one just drawn.
        self.evaluate(time.min(other));
        self.evaluate(time.max(other));
        let [a, b] = &self.moments;
        time == other || (a.shown == b.shown && a.frames == b.frames)
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("scene", &self.scene).finish_non_exhaustive()
    }
}
