//! A text document: its words, and its font, paragraph and paint as one of our styles.

use std::path::Path;

use glam::{Vec2, Vec4};
use serde_json::{Value, json};

use super::field::Field;
use super::keys::{Kind, short};
use super::losses::Losses;
use crate::input::{absolute, names};
use crate::{Fonts, Result, limits};

/// By the number of the justification.
const ALIGNMENTS: [(&str, &str, f32); 4] = [
    ("left", "baseline_left", 0.0),
    ("right", "baseline_right", 1.0),
    ("center", "baseline", 0.5),
    ("justify", "baseline_left", 0.0),
];

/// What a style's name may hold. One comes before any that is a part of it.
const WEIGHTS: [(&str, u16); 11] = [
    ("thin", 100),
    ("extralight", 200),
    ("ultralight", 200),
    ("light", 300),
    ("medium", 500),
    ("semibold", 600),
    ("demibold", 600),
    ("extrabold", 800),
    ("bold", 700),
    ("black", 900),
    ("heavy", 900),
];

/// A file's list of fonts, and where to look for them.
pub(super) struct FontList<'a> {
    pub(super) entries: Vec<Field<'a>>,
    pub(super) fonts: &'a Fonts,
    /// That of the file, if it is on disk.
    pub(super) folder: Option<&'a Path>,
}

pub(super) struct Text {
    pub(super) words: String,
    pub(super) style: Value,
    pub(super) anchor: &'static str,
    /// The anchor's point in the layer's own space.
    pub(super) origin: Vec2,
    pub(super) size: f32,
    /// In sRGB.
    pub(super) fill: Option<Vec4>,
    pub(super) stroke: Option<Vec4>,
}

impl Text {
    /// `keys` are those of the source text.
    pub(super) fn read(keys: &Field<'_>, fonts: &FontList<'_>, losses: &mut Losses) -> Result<Self> {
        let documents = keys.get("k").items()?;
        let document = documents.first().map_or(keys.clone(), |key| key.get("s"));
        if !document.get("t").value.is_string() {
            return Err(document.get("t").expected("the text"));
        }
        losses.add_if(documents.len() > 1, "the text has keyframes, and only the first is kept");
        losses.add_if(!keys.get("x").text().is_empty(), "the text comes from an expression, which is not run");
        let size = (document.get("s").number()? as f32).clamp(0.1, limits::FONT_SIZE);
        let (align, anchor, across) = ALIGNMENTS[document.get("j").choice().min(3)];
        let (mut style, ascent) = fonts.style(document.get("f").text(), losses)?;
        (style["font_size"], style["align"]) = (short(size), align.into());
        let line_height = document.get("lh").number_or(0.0)? / f64::from(size);
        style["line_height"] = short(if line_height > 0.0 { line_height.min(20.0) } else { 1.2 });
        let tracking = document.get("tr").number_or(0.0)? as f32 * size / 1000.0;
        if tracking != 0.0 {
            style["letter_spacing"] = short(tracking.clamp(-limits::LENGTH, limits::LENGTH));
        }
        match document.get("ca").choice() {
            1 => style["uppercase"] = true.into(),
            2 => losses.add("small capitals are left out; try \"font_feature\": \"smcp\" in its style"),
            _ => {}
        }

        // Only a box wraps its text.
        let (mut origin, room) = (Vec2::ZERO, document.get("sz").vector_or(Vec4::ZERO)?.x);
        style["max_width"] = short(if room >= 1.0 { room.min(limits::LENGTH) } else { limits::LENGTH });
        if room >= 1.0 {
            let corner = document.get("ps").vector_or(Vec4::ZERO)?;
            origin = Vec2::new(corner.x + room * across, corner.y + ascent * size);
        }
        origin.y -= document.get("ls").number_or(0.0)? as f32;

        let color = |name| document.get(name).is_given().then(|| document.get(name).vector_or(Vec4::ONE)).transpose();
        let (fill, stroke, width) = (color("fc")?, color("sc")?, document.get("sw").number_or(0.0)? as f32);
        style["color"] = fill.map_or("transparent".into(), |fill| Kind::Color.write(fill));
        if let Some(stroke) = stroke {
            // A stroke is centred on the outline there, and lies outside it here.
            style["stroke_width"] = short((width / 2.0).clamp(0.0, limits::STROKE_WIDTH));
            style["stroke_color"] = Kind::Color.write(stroke);
            let shows_inside = fill.is_none() || document.get("of").is_on();
            losses.add_if(shows_inside && width > 0.0, "only the outer half of its stroke is drawn");
        }
        let words = document.get("t").text().replace("\r\n", "\n").replace(['\r', '\u{3}'], "\n");
        Ok(Self { words, style, anchor, origin, size, fill, stroke })
    }
}

impl FontList<'_> {
    /// The fields of a style that choose the font called `name`, and its ascent in ems.
    fn style(&self, name: &str, losses: &mut Losses) -> Result<(Value, f32)> {
        let entry = self.entries.iter().find(|entry| entry.value["fName"] == name);
        let text = |field| entry.map_or("", |entry| entry.get(field).text());
        let ascent = entry.map_or(Ok(75.0), |entry| entry.get("ascent").number_or(75.0))? as f32 / 100.0;
        let (family, variant) = (text("fFamily"), text("fStyle"));
        let file = self.folder.map(|folder| absolute(&folder.join(text("fPath")))).filter(|path| path.is_file());
        let file = file.and_then(|path| path.to_str().map(str::to_owned)).filter(|path| self.fonts.check(path).is_ok());
        let exact = [format!("{family} {variant}"), name.to_owned()];
        let mut style = json!({});
        if let Some(font) = file.or_else(|| exact.into_iter().find(|font| self.fonts.has_family(font))) {
            style["font"] = font.into();
        } else {
            if self.fonts.has_family(family) {
                style["font"] = family.into();
            } else {
                let wanted = if family.is_empty() { name } else { family };
                losses.add(&format!(
                    "the font `{wanted:.60}` is not installed, so Inter stands in; name its file as the style's `font`"
                ));
            }
            let described = names::folded(if variant.is_empty() { name } else { variant });
            if let Some((_, weight)) = WEIGHTS.iter().find(|(word, _)| described.contains(word)) {
                style["font_weight"] = (*weight).into();
            }
            if described.contains("italic") || described.contains("oblique") {
                style["italic"] = true.into();
            }
        }
        // Ours follows the font size to a narrower design, which other programs call Inter Display.
        if names::same(family, "Inter") {
            style["font_variation"] = "opsz=14".into();
        }
        Ok((style, ascent))
    }
}
