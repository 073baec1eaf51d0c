//! Building a style in code.

use glam::Vec2;

use super::{
    Align, BoxScope, Css, Direction, FillScope, FontName, Glow, Padding, Shadow, Size, Stroke, StrokeCap, Style,
};
use crate::{Color, Result};

impl Style {
    /// Adds a font file or an installed family. Each further one is a fallback.
    #[must_use]
    pub fn font(mut self, file_or_family: impl Into<String>) -> Self {
        self.font.push(FontName(file_or_family.into()));
        self
    }

    /// Sets the em size in px.
    #[must_use]
    pub fn font_size(self, font_size: f32) -> Self {
        Self { font_size, ..self }
    }

    /// Sets the weight: 400 is regular and 700 bold.
    #[must_use]
    pub fn font_weight(self, weight: f32) -> Self {
        Self { font_weight: Some(weight), ..self }
    }

    /// Sets whether each line is enlarged until it fills the width.
    #[must_use]
    pub fn fit_lines(self, fit_lines: bool) -> Self {
        Self { fit_lines, ..self }
    }

    /// Centres each character in a cell so many px wide.
    #[must_use]
    pub fn character_width(self, width: f32) -> Self {
        Self { character_width: Some(width), ..self }
    }

    /// Adds a cursor that follows typing: `"bar"`, `"block"` or `"underscore"`, with any width and colour.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn caret(self, caret: &str) -> Result<Self> {
        Ok(Self { caret: Some(super::CaretOption(Css::parse(caret)?)), ..self })
    }

    /// Sets the tab stops, such as `"400px, 900px decimal"`.
    ///
    /// # Errors
    /// If they cannot be read.
    pub fn tab_stops(self, stops: &str) -> Result<Self> {
        Ok(Self { tab_stops: super::CssList::parse(vec![stops.to_owned()])?, ..self })
    }

    /// Sets the px of stroke and of gap by turns, such as `"24 12"`.
    ///
    /// # Errors
    /// If they cannot be read.
    pub fn stroke_dash(self, dashes: &str) -> Result<Self> {
        Ok(Self { stroke_dash: Some(Css::parse(dashes)?), ..self })
    }

    /// Sets the ends of dashes and lines.
    #[must_use]
    pub fn stroke_cap(self, stroke_cap: StrokeCap) -> Self {
        Self { stroke_cap, ..self }
    }

    /// Sets the text's colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets a stroke that reaches `width` px outside the letters.
    #[must_use]
    pub fn stroke(self, width: f32, color: Color) -> Self {
        Self { stroke_width: width, stroke_color: color, ..self }
    }

    /// Sets how lines align with each other.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets where lines wrap, in px.
    #[must_use]
    pub fn max_width(self, width: f32) -> Self {
        Self { max_width: Some(width), ..self }
    }

    /// Sets whether it uses the italic.
    #[must_use]
    pub fn italic(self, italic: bool) -> Self {
        Self { italic, ..self }
    }

    /// Sets the direction of each paragraph.
    #[must_use]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Sets which way lines run.
    #[must_use]
    pub fn writing_mode(self, writing_mode: super::WritingMode) -> Self {
        Self { writing_mode, ..self }
    }

    /// Sets where a line may break in Chinese and Japanese.
    #[must_use]
    pub fn word_break(self, word_break: super::WordBreak) -> Self {
        Self { word_break, ..self }
    }

    /// Sets whether the text is put in capitals.
    #[must_use]
    pub fn uppercase(self, uppercase: bool) -> Self {
        Self { uppercase, ..self }
    }

    /// Sets the distance between baselines, as a multiple of the font size.
    #[must_use]
    pub fn line_height(self, line_height: f32) -> Self {
        Self { line_height: Some(line_height), ..self }
    }

    /// Sets the px added between letters.
    #[must_use]
    pub fn letter_spacing(self, letter_spacing: f32) -> Self {
        Self { letter_spacing, ..self }
    }

    /// Sets the px added to each space.
    #[must_use]
    pub fn word_spacing(self, word_spacing: f32) -> Self {
        Self { word_spacing, ..self }
    }

    /// Sets the distance between tab stops, in spaces.
    #[must_use]
    pub fn tab_size(self, tab_size: f32) -> Self {
        Self { tab_size, ..self }
    }

    /// Sets whether wrapped lines are made about equally long.
    #[must_use]
    pub fn balance(self, balance: bool) -> Self {
        Self { balance, ..self }
    }

    /// Sets the number of lines that the text wraps and then shrinks to.
    #[must_use]
    pub fn max_lines(self, max_lines: u32) -> Self {
        Self { max_lines: Some(max_lines), ..self }
    }

    /// Sets the degrees of an arc that the text bends into: positive arches, negative smiles.
    #[must_use]
    pub fn arc(self, arc: f32) -> Self {
        Self { arc: Some(arc), ..self }
    }

    /// Sets the px by which the text is moved along its path or arc.
    #[must_use]
    pub fn path_offset(self, path_offset: f32) -> Self {
        Self { path_offset, ..self }
    }

    /// Sets the camera's distance for turns in depth, as a multiple of the font size.
    #[must_use]
    pub fn perspective(self, perspective: f32) -> Self {
        Self { perspective, ..self }
    }

    /// Sets what one gradient or picture spans.
    #[must_use]
    pub fn fill_scope(self, fill_scope: FillScope) -> Self {
        Self { fill_scope, ..self }
    }

    /// Sets whether the text is underlined.
    #[must_use]
    pub fn underline(self, underline: bool) -> Self {
        Self { underline, ..self }
    }

    /// Sets the colour of a box behind the text.
    #[must_use]
    pub fn box_color(self, box_color: Color) -> Self {
        Self { box_color: Some(box_color), ..self }
    }

    /// Sets what gets a box of its own.
    #[must_use]
    pub fn box_scope(self, box_scope: BoxScope) -> Self {
        Self { box_scope, ..self }
    }

    /// Sets the radius of the box's corners in px.
    #[must_use]
    pub fn box_radius(self, box_radius: f32) -> Self {
        Self { box_radius: Some(box_radius), ..self }
    }

    /// Sets the text's language, such as `ja` or `fa`.
    #[must_use]
    pub fn lang(self, lang: &str) -> Self {
        Self { lang: Some(lang.to_owned()), ..self }
    }

    /// Sets SVG path data in canvas px, along which the text is set.
    #[must_use]
    pub fn path(self, path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// Sets the px kept free at the canvas's sides, and at its top and bottom.
    #[must_use]
    pub fn margin(self, x: f32, y: f32) -> Self {
        Self { margin: Some(Padding(Vec2::new(x, y)).into()), ..self }
    }

    /// Sets the px between the text and its box.
    #[must_use]
    pub fn box_padding(self, x: f32, y: f32) -> Self {
        Self { box_padding: Some(Padding(Vec2::new(x, y)).into()), ..self }
    }

    /// Sets the width and the height of a box that the text wraps and then shrinks to.
    #[must_use]
    pub fn fit(self, x: f32, y: f32) -> Self {
        Self { fit: Some(Size(Vec2::new(x, y)).into()), ..self }
    }

    /// Adds one more stroke, `width` px wide, outside those before it.
    #[must_use]
    pub fn outer_stroke(mut self, width: f32, color: Color) -> Self {
        self.stroke.push(Stroke { width, color });
        self
    }

    /// Adds a shadow as CSS's, under those before it. Without a colour, it has the text's.
    #[must_use]
    pub fn shadow(mut self, offset: Vec2, blur: f32, color: Option<Color>) -> Self {
        self.shadow.push(Shadow { offset, blur, color });
        self
    }

    /// Adds a glow of `radius` px. Without a colour, it has the text's.
    #[must_use]
    pub fn glow(mut self, radius: f32, color: Option<Color>) -> Self {
        self.glow.push(Glow { radius, color });
        self
    }

    /// Sets the letters' depth, its direction and the sides' colour, such as `"40px 45deg #654"`.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn extrude(self, extrude: &str) -> Result<Self> {
        Ok(Self { extrude: Some(Css::parse(extrude)?), ..self })
    }

    /// Sets a lit edge's width, the light's direction, its shape and its finish, such as `"6px 65deg round metal"`.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn bevel(self, bevel: &str) -> Result<Self> {
        Ok(Self { bevel: Some(Css::parse(bevel)?), ..self })
    }

    /// Sets a long shadow's length, direction and colour, such as `"300px 45deg #0006"`.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn long_shadow(self, long_shadow: &str) -> Result<Self> {
        Ok(Self { long_shadow: Some(Css::parse(long_shadow)?), ..self })
    }

    /// Sets a variable font's axis, such as `wdth`.
    ///
    /// # Errors
    /// If `tag` is not a tag, or `value` is not finite.
    pub fn font_variation(mut self, tag: &str, value: f32) -> Result<Self> {
        self.font_variation.push_text(format!("{tag}={value}"))?;
        Ok(self)
    }

    /// Sets an OpenType feature, such as `tnum`.
    ///
    /// # Errors
    /// If `tag` is not a tag, or `value` is not finite.
    pub fn font_feature(mut self, tag: &str, value: f32) -> Result<Self> {
        self.font_feature.push_text(format!("{tag}={value}"))?;
        Ok(self)
    }

    /// Fills the letters with a gradient or a picture, in CSS's notation: `linear-gradient(gold, red)` or `url(a.png)`.
    ///
    /// # Errors
    /// If `css` is neither.
    pub fn fill(self, css: &str) -> Result<Self> {
        Ok(Self { fill: Some(Css::parse(css)?), ..self })
    }
}
