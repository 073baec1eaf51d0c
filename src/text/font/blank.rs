//! Glyphs that draw nothing, and why.

use kurbo::Shape;
use skrifa::instance::Size;
use skrifa::outline::DrawSettings;
use skrifa::raw::TableProvider;
use skrifa::{GlyphId, MetadataProvider};

use super::{Face, bitmap};
use crate::Color;
use crate::lock::lock;
use crate::path_pen::PathPen;

/// Why a glyph draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) enum Blank {
    /// The font has nothing for it, which is right for a space or for a part of a ligature.
    Empty,
    Svg,
    Bitmap,
    Damaged,
}

impl Blank {
    pub(in crate::text) fn reason(self) -> &'static str {
        match self {
            Self::Empty => "the glyph is empty",
            Self::Svg => "the glyph is only in an SVG table, which is not read",
            Self::Bitmap => "the glyph is a bitmap that is not a whole PNG or JPEG",
            Self::Damaged => "the glyph is damaged",
        }
    }
}

impl Face {
    /// Why the glyph draws nothing, if so. The font remembers the answer.
    pub(in crate::text) fn blank(&self, glyph: u32) -> Option<Blank> {
        if let Some(&known) = lock(&self.font.blanks).get(&glyph) {
            return known;
        }
        // At the font's default, so that the answer does not depend on which text asked first.
        let blank = examine(&self.at_default(), glyph);
        lock(&self.font.blanks).insert(glyph, blank);
        blank
    }
}

fn examine(face: &Face, glyph: u32) -> Option<Blank> {
    let outline = face.outline_in_units(glyph);
    // Bitmap fonts mark a glyph's box with a point or a line in two corners.
    let has_ink = outline.area() != 0.0 || outline.segments().count() > 4;
    if has_ink || face.color_glyph(glyph, Color::WHITE).is_some_and(|picture| !picture.bounds().is_empty()) {
        return None;
    }
    let (tables, id) = (face.font.tables(), GlyphId::new(glyph));
    let is_empty = |source: skrifa::OutlineGlyph<'_>| {
        let mut pen = PathPen::default();
        source.draw(DrawSettings::unhinted(Size::unscaled(), face.location()), &mut pen).is_ok() && pen.0.area() == 0.0
    };
    let outlines = tables.outline_glyphs();
    Some(if tables.svg().is_ok_and(|svg| svg.glyph_data(id).is_some()) {
        Blank::Svg
    } else if bitmap::exists(&tables, id) {
        Blank::Bitmap
    } else if outlines.format().is_none() || outlines.get(id).is_some_and(is_empty) {
        Blank::Empty
    } else {
        Blank::Damaged
    })
}
