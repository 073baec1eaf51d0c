//! Draws a scene, with the scratch space that makes each frame after the first free of allocations.

use std::fmt;

use super::built::Scene;
use super::frame::Frame;
use super::recorder::SceneRecorder;
use crate::display::DisplayList;
use crate::playback::Dialogue;
use crate::raster::{Canvas, Surface};
use crate::{AnimationFrameData, Error, Result};

/// Draws a [`Scene`]. Make one for each thread, and keep it.
pub struct Renderer {
    recorder: SceneRecorder,
    canvas: Canvas,
}

impl Scene {
    /// The picture at `time` seconds. For many pictures, keep a [`renderer`](Self::renderer).
    ///
    /// # Errors
    /// If `time` is infinite, is not a number, or is beyond 10¹² s either way.
    pub fn image(&self, time: f64) -> Result<image::RgbaImage> {
        Ok(self.renderer().render(time)?.to_image())
    }

    /// A means of drawing, for one thread.
    pub fn renderer(&self) -> Renderer {
        let (width, height) = self.size();
        Renderer {
            recorder: SceneRecorder::new(self.clone()),
            canvas: Canvas::new(width, height, self.background().to_srgb8()),
        }
    }
}

impl Renderer {
    /// Goes on with another scene, or another [view](Scene::with_view) of one, and keeps its caches and its storage.
    pub fn set_scene(&mut self, scene: &Scene) {
        let (width, height) = scene.size();
        self.canvas.reshape(width, height, scene.background().to_srgb8());
        self.recorder.set_scene(scene.clone());
    }

    /// Draws the picture at `time` seconds.
    ///
    /// # Errors
    /// If `time` is infinite, is not a number, or is beyond 10¹² s either way.
    pub fn render(&mut self, time: f64) -> Result<Frame<'_>> {
        self.surface(time).map(Frame::new)
    }

    /// Draws the picture at a `dialogue`'s time, with its loops and its caret running on at each `<wait>`.
    ///
    /// # Errors
    /// As [`render`](Self::render).
    pub fn render_dialogue(&mut self, dialogue: &Dialogue) -> Result<Frame<'_>> {
        Ok(Frame::new(self.canvas.draw(&self.recorder.record_after(dialogue.time(), dialogue.waited())?)))
    }

    /// Draws the scene's [`characters`](Scene::characters) with frame data from elsewhere, such as a player.
    ///
    /// # Errors
    /// If `frame` does not have one element for each character.
    pub fn render_data(&mut self, frame: &[AnimationFrameData]) -> Result<Frame<'_>> {
        self.check_length(frame)?;
        Ok(Frame::new(self.canvas.draw(&self.recorder.record_data(frame)?)))
    }

    /// What [`render`](Self::render) would draw, for [another renderer](crate::display) to draw.
    ///
    /// # Errors
    /// As [`render`](Self::render).
    pub fn display_list(&mut self, time: f64) -> Result<DisplayList<'_>> {
        self.recorder.record(time)
    }

    /// What [`render_dialogue`](Self::render_dialogue) would draw.
    ///
    /// # Errors
    /// As [`render`](Self::render).
    pub fn display_list_of_dialogue(&mut self, dialogue: &Dialogue) -> Result<DisplayList<'_>> {
        self.recorder.record_after(dialogue.time(), dialogue.waited())
    }

    /// What [`render_data`](Self::render_data) would draw.
    ///
    /// # Errors
    /// As [`render_data`](Self::render_data).
    pub fn display_list_of_data(&mut self, frame: &[AnimationFrameData]) -> Result<DisplayList<'_>> {
        self.check_length(frame)?;
        self.recorder.record_data(frame)
    }

    pub(super) fn surface(&mut self, time: f64) -> Result<&Surface> {
        Ok(self.canvas.draw(&self.recorder.record(time)?))
    }

    pub(super) fn recorder(&mut self) -> &mut SceneRecorder {
        &mut self.recorder
    }

    fn check_length(&self, frame: &[AnimationFrameData]) -> Result<()> {
        let characters = self.recorder.scene().characters().len();
        if frame.len() == characters {
            return Ok(());
        }
        Err(Error::input(format!("the scene has {characters} characters, not {}", frame.len()))
            .with_help("give one frame data for each of `scene.characters()`"))
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("scene", self.recorder.scene()).finish_non_exhaustive()
    }
}
