//! Tests of the whole way from a text to a layout. None uses an installed font.

mod bad_input;
mod cases;
mod fonts;
mod glyphs;
mod lines;
mod markup;
mod scripts;

use glam::Vec2;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{Face, Layout, Placement};
use crate::{Character, Fonts, Result, RichText, Style};

/// Inter's ascent and descent, in ems.
const ASCENT: f32 = 1984.0 / 2048.0;
const DESCENT: f32 = 494.0 / 2048.0;

const SCRIPT_FONTS: [&str; 10] = [
    "arabic.ttf",
    "bengali.ttf",
    "cjk.otf",
    "devanagari.ttf",
    "emoji-colr1.ttf",
    "hebrew.ttf",
    "kannada.ttf",
    "khmer.ttf",
    "tamil.ttf",
    "thai.ttf",
];

/// The path of a test font. A family's name stays as it is.
fn font(name: &str) -> String {
    if name.contains('.') { format!("{}/tests/fonts/{name}", env!("CARGO_MANIFEST_DIR")) } else { name.to_owned() }
}

fn fonts() -> Fonts {
    Fonts::new().system_fonts(false)
}

/// A style of 100 px with these `options`, written as in a scene.
fn style(mut options: Value) -> Style {
    if options.get("font_size").is_none() {
        options["font_size"] = json!(100);
    }
    serde_json::from_value(options).unwrap()
}

/// Inter, and then a font for each script.
fn every_script() -> Vec<String> {
    ["Inter"].into_iter().chain(SCRIPT_FONTS).map(font).collect()
}

/// Lays text out about the origin, with no canvas.
fn try_set(text: impl Into<RichText>, options: Value) -> Result<Layout> {
    Layout::new(&text.into(), &style(options), &fonts(), Placement::default())
}

fn set(text: impl Into<RichText>, options: Value) -> Layout {
    try_set(text, options).unwrap()
}

fn set_any_script(text: impl Into<RichText>) -> Layout {
    set(text, json!({ "font": every_script() }))
}

/// Lays text out on a canvas of 1000 × 500 px.
fn place(text: &str, options: Value, placement: Placement) -> Layout {
    let placement = Placement { canvas: Some(Vec2::new(1000.0, 500.0)), ..placement };
    Layout::new(&text.into(), &style(options), &fonts(), placement).unwrap()
}

fn markup(markup: &str) -> Result<RichText> {
    RichText::from_markup(markup, "text", &["wave", "shake", "fade-out"])
}

/// The text of each run of characters with the same `key`.
fn grouped(layout: &Layout, key: impl Fn(&Character) -> u32) -> Vec<String> {
    let groups = layout.characters.chunk_by(|a, b| key(a) == key(b));
    groups.map(|group| group.iter().map(Character::text).collect()).collect()
}

fn lines(layout: &Layout) -> Vec<String> {
    grouped(layout, |character| character.line)
}

fn ids(layout: &Layout) -> Vec<u32> {
    layout.glyphs.iter().map(|glyph| glyph.id).collect()
}

fn face_of(layout: &Layout, character: usize) -> &Face {
    &layout.faces[layout.glyphs_of(&layout.characters[character])[0].face as usize]
}

fn width(layout: &Layout) -> f32 {
    layout.block.size().x
}

fn warnings(layout: &Layout) -> Vec<String> {
    layout.warnings.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 0.01, "{actual} is not {expected}");
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
