//! Reading a layer in code.

use glam::Vec2;

use super::{Blend, Clip, Layer, MatteMode, PresetSource};
use crate::{Anchor, Style};

impl Layer {
    /// What [`id`](Self::id) sets.
    pub fn get_id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// What [`read_markup`](Self::read_markup) sets.
    pub fn get_markup(&self) -> bool {
        self.markup
    }

    /// What [`style`](Self::style) sets.
    pub fn get_style(&self) -> &Style {
        &self.style
    }

    /// What [`position`](Self::position) sets.
    pub fn get_position(&self) -> Option<Vec2> {
        self.point()
    }

    /// What [`anchor`](Self::anchor) sets.
    pub fn get_anchor(&self) -> Anchor {
        self.anchor
    }

    /// What [`offset`](Self::offset) sets.
    pub fn get_offset(&self) -> Vec2 {
        self.offset.into()
    }

    /// What [`scale`](Self::scale) sets.
    pub fn get_scale(&self) -> Vec2 {
        self.scale.map_or(Vec2::ONE, Vec2::from)
    }

    /// What [`rotation`](Self::rotation) sets.
    pub fn get_rotation(&self) -> f32 {
        self.rotation
    }

    /// What [`opacity`](Self::opacity) sets.
    pub fn get_opacity(&self) -> f32 {
        self.opacity.unwrap_or(1.0)
    }

    /// What [`blend`](Self::blend) sets.
    pub fn get_blend(&self) -> Blend {
        self.blend
    }

    /// What [`matte`](Self::matte) sets.
    pub fn get_matte(&self) -> Option<(&str, MatteMode)> {
        self.matte.as_deref().map(|id| (id, self.matte_mode))
    }

    /// What [`visible`](Self::visible) sets.
    pub fn get_visible(&self) -> bool {
        self.visible.unwrap_or(true)
    }

    /// What [`start`](Self::start) sets.
    pub fn get_start(&self) -> f64 {
        self.start
    }

    /// What [`duration`](Self::duration) sets.
    pub fn get_duration(&self) -> Option<f64> {
        self.duration
    }

    /// What [`hold`](Self::hold) sets.
    pub fn get_hold(&self) -> Option<f64> {
        self.hold
    }

    /// What [`in_duration`](Self::in_duration) sets.
    pub fn get_in_duration(&self) -> Option<f64> {
        self.in_duration
    }

    /// What [`out_duration`](Self::out_duration) sets.
    pub fn get_out_duration(&self) -> Option<f64> {
        self.out_duration
    }

    /// What [`cps`](Self::cps) sets.
    pub fn get_cps(&self) -> Option<f64> {
        self.cps
    }

    /// What [`punctuation_pause`](Self::punctuation_pause) sets.
    pub fn get_punctuation_pause(&self) -> Option<f64> {
        self.punctuation_pause
    }

    /// What [`preset`](Self::preset) sets.
    pub fn get_presets(&self) -> &[PresetSource] {
        &self.presets.0
    }

    /// What [`entrance`](Self::entrance) sets.
    pub fn get_entrance(&self) -> &[PresetSource] {
        &self.entrance.0
    }

    /// What [`looping`](Self::looping) sets.
    pub fn get_looping(&self) -> &[PresetSource] {
        &self.looping.0
    }

    /// What [`exit`](Self::exit) sets.
    pub fn get_exit(&self) -> &[PresetSource] {
        &self.exit.0
    }

    /// What [`word_times`](Self::word_times) sets.
    pub fn get_word_times(&self) -> Option<&[f64]> {
        self.word_times.as_deref()
    }

    /// What [`clip`](Self::clip) sets.
    pub fn get_clips(&self) -> &[Clip] {
        &self.clips
    }
}
