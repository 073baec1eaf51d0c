//! A look's style, moved to another size or another folder.

use std::path::Path;

use serde_json::{Value, json};

use crate::text::style::{Css, Fill, Padding};
use crate::{Color, Result, Style, limits};

/// `style` with everything that belongs to the letters `factor` times as large.
pub(super) fn letters_scaled(style: &Style, factor: f32) -> Result<Style> {
    let px = |length: f32| length * factor;
    let hex = |color: Option<Color>| color.map(Color::to_hex).unwrap_or_default();
    let strokes = style.stroke.iter().map(|it| format!("{} {}", px(it.width), it.color.to_hex()));
    let shadows = style
        .shadow
        .iter()
        .map(|it| format!("{} {} {} {}", px(it.offset.x), px(it.offset.y), px(it.blur), hex(it.color)));
    let glows = style.glow.iter().map(|it| format!("{} {}", px(it.radius), hex(it.color)));
    let options = json!({
        "font_size": px(style.font_size).clamp(1.0, limits::FONT_SIZE),
        "letter_spacing": px(style.letter_spacing),
        "word_spacing": px(style.word_spacing),
        "stroke_width": px(style.stroke_width),
        "stroke": strokes.collect::<Value>(),
        "shadow": shadows.collect::<Value>(),
        "glow": glows.collect::<Value>(),
        "box_padding": padding_scaled(style.box_padding.as_ref(), factor),
        "box_radius": style.box_radius.map(px),
    });
    with(style, options)
}

/// `style` with the room that it gives the text `factor` times as large.
pub(super) fn room_scaled(style: &Style, factor: f32) -> Result<Style> {
    let options = json!({
        "max_width": style.max_width.map(|width| width * factor),
        "margin": padding_scaled(style.margin.as_ref(), factor),
        "fit": style.fit.as_ref().map(|fit| format!("{} {}", fit.0.x * factor, fit.0.y * factor)),
    });
    with(style, options)
}

/// `style` with its paths, which count from `folder`, written out in full.
pub(super) fn in_folder(style: &Style, folder: &Path) -> Result<Style> {
    let resolved = crate::scene::resolve_paths(style, folder);
    let mut options = json!({ "font": resolved.font.iter().map(|font| font.0.as_str()).collect::<Value>() });
    if let Some(Fill::Image(path)) = resolved.fill.as_deref() {
        options["fill"] = format!("url({})", path.display()).into();
    }
    with(style, options)
}

fn padding_scaled(padding: Option<&Css<Padding>>, factor: f32) -> Option<String> {
    padding.map(|padding| format!("{} {}", padding.0.y * factor, padding.0.x * factor))
}

fn with(style: &Style, options: Value) -> Result<Style> {
    options.as_object().map_or_else(|| Ok(style.clone()), |options| style.overridden(options))
}
