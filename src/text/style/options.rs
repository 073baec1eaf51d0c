//! The options of a style. Each field's doc is also its help text and its entry in the schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Bevel, CaretOption, Css, CssList, Dash, Extension, Fill, FontName, FontSetting, Glow, Padding, Shadow, Size,
    Stroke, TabStop,
};
use crate::{Color, WordBreak, WritingMode};

/// How text looks and is laid out.
///
/// Each option has a method. [`with`](Self::with) sets one by its name, as a scene file does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// A font file or an installed family. Further ones are fallbacks, in order.
    pub(crate) font: CssList<FontName>,
    /// The em size in px.
    pub(crate) font_size: f32,
    /// From 100 (thin) to 900 (black). Without it, the font's regular weight.
    pub(crate) font_weight: Option<f32>,
    /// Use the italic.
    pub(crate) italic: bool,
    /// A variable font's axis, such as wdth=80.
    pub(crate) font_variation: CssList<FontSetting>,
    /// An OpenType feature, such as liga=1 or tnum.
    pub(crate) font_feature: CssList<FontSetting>,
    /// The text's language, such as ja or fa. Without it, a guess from the script.
    pub(crate) lang: Option<String>,
    /// The direction of each paragraph.
    pub(crate) direction: Direction,
    /// Which way lines run.
    pub(crate) writing_mode: WritingMode,
    /// Where a line may break in Chinese and Japanese.
    pub(crate) word_break: WordBreak,
    /// Set the text in capitals.
    pub(crate) uppercase: bool,

    /// How lines align with each other.
    pub(crate) align: Align,
    /// The distance between baselines, as a multiple of the font size. Without it, the font's.
    pub(crate) line_height: Option<f32>,
    /// Px added between letters.
    pub(crate) letter_spacing: f32,
    /// Px added to each space.
    pub(crate) word_spacing: f32,
    /// Centre each character in a cell so many px wide, as on a board.
    pub(crate) character_width: Option<f32>,
    /// The distance between tab stops, in spaces.
    pub(crate) tab_size: f32,
    /// Where a tab leads, from the start of the line, and how the text after it lines up: "600px right". Also center or decimal.
    pub(crate) tab_stops: CssList<TabStop>,
    /// Where lines wrap, in px. Without it, at the margins.
    pub(crate) max_width: Option<f32>,
    /// Px kept free at the canvas's edges: one number, or "vertical horizontal". Without it, 5%.
    pub(crate) margin: Option<Css<Padding>>,
    /// Make wrapped lines about equally long.
    pub(crate) balance: bool,
    /// Wrap and then shrink the text until it fits a box of WxH px.
    pub(crate) fit: Option<Css<Size>>,
    /// Wrap and then shrink the text until it has at most this many lines.
    pub(crate) max_lines: Option<u32>,
    /// Enlarge each line until it fills the width, as on a poster.
    pub(crate) fit_lines: bool,
    /// Set the text along SVG path data, in canvas px.
    pub(crate) path: Option<String>,
    /// Bend the text into an arc of so many degrees: positive arches, negative smiles.
    pub(crate) arc: Option<f32>,
    /// Px by which the text is moved along its path or arc.
    pub(crate) path_offset: f32,
    /// The camera's distance for rotation_x and rotation_y, as a multiple of the font size.
    pub(crate) perspective: f32,

    /// The text's colour, as in CSS.
    pub(crate) color: Color,
    /// In place of the colour: linear-gradient(…), radial-gradient(…) or url(picture.png), as in CSS.
    pub(crate) fill: Option<Css<Fill>>,
    /// What one gradient or picture spans.
    pub(crate) fill_scope: FillScope,
    /// The width in px of a stroke outside the letters.
    pub(crate) stroke_width: f32,
    /// The stroke's colour.
    pub(crate) stroke_color: Color,
    /// Px of stroke and of gap by turns, such as "24 12".
    pub(crate) stroke_dash: Option<Css<Dash>>,
    /// The ends of dashes, and of a shape that is a line.
    pub(crate) stroke_cap: StrokeCap,
    /// One more stroke, outside those before it, such as "4px white".
    pub(crate) stroke: CssList<Stroke>,
    /// A shadow as in CSS, such as "4px 6px 12px #0008".
    pub(crate) shadow: CssList<Shadow>,
    /// A glow: its radius, and a colour if not the text's, such as "24px #0ff".
    pub(crate) glow: CssList<Glow>,
    /// Make the letters solid: a depth, a direction and the sides' colour, such as "40px 45deg #654".
    pub(crate) extrude: Option<Css<Extension>>,
    /// A lit edge: its width, the light's direction, round or chisel, and gloss or metal, such as "6px 65deg metal".
    pub(crate) bevel: Option<Css<Bevel>>,
    /// A shadow that is drawn out from the letters: a length, a direction and a colour, such as "300px 45deg #0006".
    pub(crate) long_shadow: Option<Css<Extension>>,
    /// Underline the text.
    pub(crate) underline: bool,
    /// A cursor that follows typing: bar, block or underscore, with any width and colour, such as "bar 4px #0f0".
    pub(crate) caret: Option<CaretOption>,
    /// The colour of a box behind the text.
    pub(crate) box_color: Option<Color>,
    /// What gets a box of its own.
    pub(crate) box_scope: BoxScope,
    /// Px between the text and its box: one number, or "vertical horizontal". Without it, by the font size.
    pub(crate) box_padding: Option<Css<Padding>>,
    /// The radius in px of the box's corners. Without it, by the font size.
    pub(crate) box_radius: Option<f32>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            font: CssList::default(),
            font_size: 120.0,
            font_weight: None,
            italic: false,
            font_variation: CssList::default(),
            font_feature: CssList::default(),
            lang: None,
            direction: Direction::Auto,
            writing_mode: WritingMode::Horizontal,
            word_break: WordBreak::Auto,
            uppercase: false,
            align: Align::Center,
            line_height: None,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            character_width: None,
            tab_size: 8.0,
            tab_stops: CssList::default(),
            max_width: None,
            margin: None,
            balance: false,
            fit: None,
            max_lines: None,
            fit_lines: false,
            path: None,
            arc: None,
            path_offset: 0.0,
            perspective: 4.0,
            color: Color::WHITE,
            fill: None,
            fill_scope: FillScope::Block,
            stroke_width: 0.0,
            stroke_color: Color::BLACK,
            stroke_dash: None,
            stroke_cap: StrokeCap::Round,
            stroke: CssList::default(),
            shadow: CssList::default(),
            glow: CssList::default(),
            extrude: None,
            bevel: None,
            long_shadow: None,
            underline: false,
            caret: None,
            box_color: None,
            box_scope: BoxScope::Block,
            box_padding: None,
            box_radius: None,
        }
    }
}

impl Style {
    /// White, centred Inter at 120 px.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn is_vertical(&self) -> bool {
        self.writing_mode != WritingMode::Horizontal
    }

    /// The width in px at which `max_width` or `fit` has lines wrap, if either is set.
    pub(crate) fn asked_width(&self) -> Option<f32> {
        self.max_width.into_iter().chain(self.fit.as_ref().map(|fit| fit.0.x)).reduce(f32::min)
    }
}

/// How lines align with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Align {
    /// On the left.
    Left,
    /// In the middle.
    #[serde(alias = "centre")]
    Center,
    /// On the right.
    Right,
    /// On the side where the paragraph's script starts.
    Start,
    /// On the side where the paragraph's script ends.
    End,
    /// On both sides, but for a paragraph's last line.
    Justify,
}

/// The direction of a paragraph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Direction {
    /// That of its first letter.
    Auto,
    /// From left to right.
    Ltr,
    /// From right to left.
    Rtl,
}

/// What one gradient or picture spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FillScope {
    /// The whole text.
    #[serde(alias = "text")]
    Block,
    /// Each line.
    Line,
    /// Each word.
    Word,
    /// Each character.
    Character,
}

/// What gets a box of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BoxScope {
    /// The whole text.
    #[serde(alias = "text")]
    Block,
    /// Each line.
    Line,
    /// Each word.
    Word,
}

/// The ends of a line or a dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StrokeCap {
    /// A half circle.
    Round,
    /// Cut off at the end.
    Butt,
    /// Cut off half the width beyond the end.
    Square,
}
