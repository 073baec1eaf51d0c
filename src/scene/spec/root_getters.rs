//! Reading and editing a scene in code.

use std::path::Path;

use super::{Background, CanvasSize, Layer, PresetSource, SceneSpec, Variable, View};
use crate::{Color, FrameRate};

impl SceneSpec {
    /// Its layers, the last on top.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Its layers, to add, replace, move or remove some.
    pub fn layers_mut(&mut self) -> &mut Vec<Layer> {
        &mut self.layers
    }

    /// The variables that its layers use, in the order in which they first appear, each with its value if it has one.
    pub fn variables(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.used_variables().into_iter().map(|name| (name, self.variables.value(name)))
    }

    /// Its declared variables, in their order.
    pub fn declarations(&self) -> &[Variable] {
        &self.variables.declared
    }

    /// The declaration of the variable `name`, which matches in any letter case, and with `-` for `_`.
    pub fn declaration(&self, name: &str) -> Option<&Variable> {
        self.variables.declaration(name)
    }

    /// Its own tags, with their presets.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &PresetSource)> {
        self.tags.iter().map(|(name, preset)| (name.as_str(), preset))
    }

    /// The canvas's size in px, unless it is [automatic](Self::auto_size).
    pub fn get_size(&self) -> Option<(u32, u32)> {
        match self.size {
            CanvasSize::Fixed(width, height) => Some((width, height)),
            CanvasSize::Auto => None,
        }
    }

    /// What [`description`](Self::description) sets.
    pub fn get_description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// What [`view`](Self::view) sets.
    pub fn get_view(&self) -> View {
        self.view
    }

    /// What [`frame_rate`](Self::frame_rate) sets.
    pub fn get_frame_rate(&self) -> FrameRate {
        self.fps
    }

    /// What [`duration`](Self::duration) sets.
    pub fn get_duration(&self) -> Option<f64> {
        self.duration
    }

    /// What [`audio`](Self::audio) sets.
    pub fn get_audio(&self) -> Option<&Path> {
        self.audio.as_deref().filter(|path| !path.as_os_str().is_empty())
    }

    /// What [`audio_start`](Self::audio_start) sets.
    pub fn get_audio_start(&self) -> f64 {
        self.audio_start
    }

    /// What [`seed`](Self::seed) sets.
    pub fn get_seed(&self) -> u64 {
        self.seed
    }

    /// What [`motion_blur`](Self::motion_blur) sets.
    pub fn get_motion_blur(&self) -> Option<(f32, u32)> {
        self.motion_blur.map(|blur| (blur.shutter, blur.samples))
    }

    /// What [`folder`](Self::folder) sets.
    pub fn get_folder(&self) -> &Path {
        &self.origin.folder
    }

    /// What [`background`](Self::background) sets.
    pub fn get_background(&self) -> Color {
        match self.background {
            Background::Color(color) => color,
            Background::Picture(_) => Color::TRANSPARENT,
        }
    }

    /// What [`background_image`](Self::background_image) sets.
    pub fn get_background_image(&self) -> Option<&Path> {
        match &self.background {
            Background::Picture(path) => Some(path),
            Background::Color(_) => None,
        }
    }
}
