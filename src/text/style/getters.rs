//! Reading a style in code.

use glam::Vec2;

use super::{Align, BoxScope, Css, Direction, FillScope, Style};
use crate::Color;

impl Style {
    /// What [`fit_lines`](Self::fit_lines) sets.
    pub fn get_fit_lines(&self) -> bool {
        self.fit_lines
    }

    /// What [`tab_stops`](Self::tab_stops) sets.
    pub fn get_tab_stops(&self) -> String {
        self.tab_stops.texts().join(", ")
    }

    /// What [`stroke_dash`](Self::stroke_dash) sets.
    pub fn get_stroke_dash(&self) -> Option<&str> {
        self.stroke_dash.as_ref().map(super::Css::text)
    }

    /// What [`extrude`](Self::extrude) sets.
    pub fn get_extrude(&self) -> Option<&str> {
        self.extrude.as_ref().map(Css::text)
    }

    /// What [`bevel`](Self::bevel) sets.
    pub fn get_bevel(&self) -> Option<&str> {
        self.bevel.as_ref().map(Css::text)
    }

    /// What [`long_shadow`](Self::long_shadow) sets.
    pub fn get_long_shadow(&self) -> Option<&str> {
        self.long_shadow.as_ref().map(Css::text)
    }

    /// What [`stroke_cap`](Self::stroke_cap) sets.
    pub fn get_stroke_cap(&self) -> super::StrokeCap {
        self.stroke_cap
    }

    /// What [`font`](Self::font) sets.
    pub fn get_fonts(&self) -> impl Iterator<Item = &str> {
        self.font.iter().map(|font| font.0.as_str())
    }

    /// What [`font_size`](Self::font_size) sets.
    pub fn get_font_size(&self) -> f32 {
        self.font_size
    }

    /// What [`font_weight`](Self::font_weight) sets.
    pub fn get_font_weight(&self) -> Option<f32> {
        self.font_weight
    }

    /// What [`color`](Self::color) sets.
    pub fn get_color(&self) -> Color {
        self.color
    }

    /// What [`stroke`](Self::stroke) sets.
    pub fn get_stroke(&self) -> (f32, Color) {
        (self.stroke_width, self.stroke_color)
    }

    /// What [`align`](Self::align) sets.
    pub fn get_align(&self) -> Align {
        self.align
    }

    /// What [`max_width`](Self::max_width) sets.
    pub fn get_max_width(&self) -> Option<f32> {
        self.max_width
    }

    /// What [`italic`](Self::italic) sets.
    pub fn get_italic(&self) -> bool {
        self.italic
    }

    /// What [`direction`](Self::direction) sets.
    pub fn get_direction(&self) -> Direction {
        self.direction
    }

    /// What [`writing_mode`](Self::writing_mode) sets.
    pub fn get_writing_mode(&self) -> super::WritingMode {
        self.writing_mode
    }

    /// What [`word_break`](Self::word_break) sets.
    pub fn get_word_break(&self) -> super::WordBreak {
        self.word_break
    }

    /// What [`uppercase`](Self::uppercase) sets.
    pub fn get_uppercase(&self) -> bool {
        self.uppercase
    }

    /// What [`line_height`](Self::line_height) sets.
    pub fn get_line_height(&self) -> Option<f32> {
        self.line_height
    }

    /// What [`letter_spacing`](Self::letter_spacing) sets.
    pub fn get_letter_spacing(&self) -> f32 {
        self.letter_spacing
    }

    /// What [`word_spacing`](Self::word_spacing) sets.
    pub fn get_word_spacing(&self) -> f32 {
        self.word_spacing
    }

    /// What [`tab_size`](Self::tab_size) sets.
    pub fn get_tab_size(&self) -> f32 {
        self.tab_size
    }

    /// What [`balance`](Self::balance) sets.
    pub fn get_balance(&self) -> bool {
        self.balance
    }

    /// What [`max_lines`](Self::max_lines) sets.
    pub fn get_max_lines(&self) -> Option<u32> {
        self.max_lines
    }

    /// What [`arc`](Self::arc) sets.
    pub fn get_arc(&self) -> Option<f32> {
        self.arc
    }

    /// What [`path_offset`](Self::path_offset) sets.
    pub fn get_path_offset(&self) -> f32 {
        self.path_offset
    }

    /// What [`perspective`](Self::perspective) sets.
    pub fn get_perspective(&self) -> f32 {
        self.perspective
    }

    /// What [`fill_scope`](Self::fill_scope) sets.
    pub fn get_fill_scope(&self) -> FillScope {
        self.fill_scope
    }

    /// What [`underline`](Self::underline) sets.
    pub fn get_underline(&self) -> bool {
        self.underline
    }

    /// What [`box_color`](Self::box_color) sets.
    pub fn get_box_color(&self) -> Option<Color> {
        self.box_color
    }

    /// What [`box_scope`](Self::box_scope) sets.
    pub fn get_box_scope(&self) -> BoxScope {
        self.box_scope
    }

    /// What [`box_radius`](Self::box_radius) sets.
    pub fn get_box_radius(&self) -> Option<f32> {
        self.box_radius
    }

    /// What [`lang`](Self::lang) sets.
    pub fn get_lang(&self) -> Option<&str> {
        self.lang.as_deref()
    }

    /// What [`path`](Self::path) sets.
    pub fn get_path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// What [`margin`](Self::margin) sets.
    pub fn get_margin(&self) -> Option<Vec2> {
        self.margin.as_ref().map(|it| it.0)
    }

    /// What [`box_padding`](Self::box_padding) sets.
    pub fn get_box_padding(&self) -> Option<Vec2> {
        self.box_padding.as_ref().map(|it| it.0)
    }

    /// What [`fit`](Self::fit) sets.
    pub fn get_fit(&self) -> Option<Vec2> {
        self.fit.as_ref().map(|it| it.0)
    }

    /// What [`font_variation`](Self::font_variation) sets.
    pub fn get_font_variations(&self) -> impl Iterator<Item = ([u8; 4], f32)> {
        self.font_variation.iter().map(|it| (it.tag, it.value))
    }

    /// What [`font_feature`](Self::font_feature) sets.
    pub fn get_font_features(&self) -> impl Iterator<Item = ([u8; 4], f32)> {
        self.font_feature.iter().map(|it| (it.tag, it.value))
    }

    /// What [`fill`](Self::fill) sets.
    pub fn get_fill(&self) -> Option<&str> {
        self.fill.as_ref().map(Css::text)
    }

    /// What [`character_width`](Self::character_width) sets.
    pub fn get_character_width(&self) -> Option<f32> {
        self.character_width
    }

    /// What [`caret`](Self::caret) sets.
    pub fn get_caret(&self) -> Option<&str> {
        self.caret.as_ref().map(|caret| caret.0.text())
    }

    /// What [`outer_stroke`](Self::outer_stroke) sets.
    pub fn get_outer_strokes(&self) -> impl Iterator<Item = (f32, Color)> {
        self.stroke.iter().map(|it| (it.width, it.color))
    }

    /// What [`shadow`](Self::shadow) sets.
    pub fn get_shadows(&self) -> impl Iterator<Item = (Vec2, f32, Option<Color>)> {
        self.shadow.iter().map(|it| (it.offset, it.blur, it.color))
    }

    /// What [`glow`](Self::glow) sets.
    pub fn get_glows(&self) -> impl Iterator<Item = (f32, Option<Color>)> {
        self.glow.iter().map(|it| (it.radius, it.color))
    }
}
