//! Colour glyphs that are pictures: the CBDT and sbix tables.

use glam::Vec2;
use image::{RgbaImage, imageops};
use skrifa::bitmap::{BitmapData, BitmapFormat, BitmapStrikes};
use skrifa::instance::Size;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::sbix::Strike;
use skrifa::{FontRef, GlyphId};

use super::{ColorGlyph, Face};
use crate::Rect;
use crate::assets::decode_glyph;

/// How many times one sbix glyph may refer to another, which ends a circle of them.
const REFERENCES: usize = 8;

/// The glyph's largest picture, since animation may enlarge it.
pub(super) fn picture(face: &Face, glyph: u32) -> Option<ColorGlyph> {
    let glyph = GlyphId::new(glyph);
    let (image, min, px_per_pixel) = from_sbix(face, glyph).or_else(|| from_cbdt(face, glyph))?;
    let max = min + size_of(&image) * px_per_pixel;
    let image = if face.is_sideways() { image::imageops::rotate90(&image) } else { image };
    max.is_finite().then(|| ColorGlyph::Picture { image, rect: Rect::around([min, max].map(|it| face.matrix * it)) })
}

/// Whether the font has a bitmap for the glyph, in whatever format.
pub(super) fn exists(tables: &FontRef<'_>, glyph: GlyphId) -> bool {
    let in_sbix = sbix_strikes(tables).any(|strike| !matches!(strike.glyph_data(glyph), Ok(None)));
    in_sbix || BitmapStrikes::new(tables).glyph_for_size(Size::unscaled(), glyph).is_some()
}

/// A picture, its top left corner in px, and the px that one of its pixels covers.
type Placed = (RgbaImage, Vec2, Vec2);

fn from_cbdt(face: &Face, glyph: GlyphId) -> Option<Placed> {
    let strikes = BitmapStrikes::with_format(&face.font.tables(), BitmapFormat::Cbdt)?;
    let bitmap = strikes.glyph_for_size(Size::unscaled(), glyph)?;
    let BitmapData::Png(png) = bitmap.data else { return None };
    let px_per_pixel = face.size / Vec2::new(bitmap.ppem_x, bitmap.ppem_y);
    Some((decode_glyph(png)?, Vec2::new(bitmap.inner_bearing_x, -bitmap.inner_bearing_y) * px_per_pixel, px_per_pixel))
}

fn from_sbix(face: &Face, glyph: GlyphId) -> Option<Placed> {
    let tables = face.font.tables();
    let mut strikes: Vec<_> = sbix_strikes(&tables).collect();
    strikes.sort_by_key(|strike| std::cmp::Reverse(strike.ppem()));
    strikes.iter().find_map(|strike| {
        let (image, offset) = in_strike(strike, glyph, REFERENCES)?;
        let px_per_pixel = face.size / f32::from(strike.ppem());
        let corner = outline_corner(&tables, glyph).unwrap_or_default() * face.px_per_unit() + offset * px_per_pixel;
        let top = -corner.y - size_of(&image).y * px_per_pixel;
        Some((image, Vec2::new(corner.x, top), Vec2::splat(px_per_pixel)))
    })
}

fn sbix_strikes<'a>(tables: &FontRef<'a>) -> impl Iterator<Item = Strike<'a>> + use<'a> {
    tables.sbix().into_iter().flat_map(|sbix| sbix.strikes().iter().flatten())
}

/// The glyph's picture, and the offset of its bottom left corner in pixels, y up.
fn in_strike(strike: &Strike<'_>, glyph: GlyphId, references: usize) -> Option<(RgbaImage, Vec2)> {
    let record = strike.glyph_data(glyph).ok()??;
    let offset = Vec2::new(record.origin_offset_x().into(), record.origin_offset_y().into());
    let other = || {
        let other = u16::from_be_bytes(*record.data().first_chunk()?);
        in_strike(strike, other.into(), references.checked_sub(1)?)
    };
    match &record.graphic_type().to_be_bytes() {
        b"dupe" => other(),
        // Apple's emoji that face the other way.
        b"flip" => other().map(|(image, offset)| (imageops::flip_horizontal(&image), offset)),
        _ => Some((decode_glyph(record.data())?, offset)),
    }
}

/// Where a glyph also has an outline, its picture counts from that outline's bottom left corner, in font units.
fn outline_corner(tables: &FontRef<'_>, glyph: GlyphId) -> Option<Vec2> {
    let entry = tables.loca(None).ok()?.get(glyph, &tables.glyf().ok()?)?;
    let bottom = entry.glyph().filter(|outline| outline.number_of_contours() != 0)?.y_min();
    Some(Vec2::new(tables.hmtx().ok()?.side_bearing(glyph).unwrap_or_default().into(), bottom.into()))
}

fn size_of(image: &RgbaImage) -> Vec2 {
    Vec2::new(image.width() as f32, image.height() as f32)
}
