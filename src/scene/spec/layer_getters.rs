//! Reading a layer in code. A field that has keys, a variable or a percentage reads as its default.

use glam::Vec2;

use super::{Layer, LayerBlend, LayerClip, MatteMode, PresetSource, Scroll, Sequence, Stack};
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
        self.offset.at(None, Vec2::ZERO)
    }

    /// What [`scale`](Self::scale) sets.
    pub fn get_scale(&self) -> Vec2 {
        self.scale.at(None, Vec2::ONE)
    }

    /// What [`rotation`](Self::rotation) sets.
    pub fn get_rotation(&self) -> f32 {
        self.rotation.at(None, 0.0)
    }

    /// What [`opacity`](Self::opacity) sets.
    pub fn get_opacity(&self) -> f32 {
        self.opacity.at(None, 1.0)
    }

    /// What [`rotation_x`](Self::rotation_x) sets.
    pub fn get_rotation_x(&self) -> f32 {
        self.rotation_x.at(None, 0.0)
    }

    /// What [`rotation_y`](Self::rotation_y) sets.
    pub fn get_rotation_y(&self) -> f32 {
        self.rotation_y.at(None, 0.0)
    }

    /// What [`blur`](Self::blur) sets.
    pub fn get_blur(&self) -> Vec2 {
        self.blur.at(None, Vec2::ZERO)
    }

    /// What [`stack`](Self::stack) sets.
    pub fn get_stack(&self) -> Option<Stack> {
        self.stack
    }

    /// What [`sequence`](Self::sequence) sets.
    pub fn get_sequence(&self) -> Option<Sequence> {
        self.sequence
    }

    /// What [`scroll`](Self::scroll) sets.
    pub fn get_scroll(&self) -> Option<Scroll> {
        self.scroll
    }

    /// What [`fixed`](Self::fixed) sets.
    pub fn get_fixed(&self) -> bool {
        self.fixed
    }

    /// What [`blend`](Self::blend) sets.
    pub fn get_blend(&self) -> LayerBlend {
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

    /// What [`then`](Self::then) sets, as it is written.
    pub fn get_then(&self) -> &[String] {
        &self.then
    }

    /// What [`change`](Self::change) sets.
    pub fn get_change(&self) -> &[PresetSource] {
        &self.change.0
    }

    /// What [`change_duration`](Self::change_duration) sets.
    pub fn get_change_duration(&self) -> Option<f64> {
        self.change_duration
    }

    /// What [`stay`](Self::stay) sets.
    pub fn get_stay(&self) -> Option<f64> {
        self.stay
    }

    /// What [`cycle`](Self::cycle) sets.
    pub fn get_cycle(&self) -> bool {
        self.cycle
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

    /// What [`word_beats`](Self::word_beats) sets.
    pub fn get_word_beats(&self) -> Option<f64> {
        self.word_beats
    }

    /// What [`clip`](Self::clip) sets.
    pub fn get_clips(&self) -> &[LayerClip] {
        &self.clips
    }
}
