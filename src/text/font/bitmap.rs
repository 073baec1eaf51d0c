//! Colour glyphs that are pictures: the CBDT and sbix tables.

use std::io::Cursor;

use glam::Vec2;
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::Size;
use skrifa::{GlyphId, MetadataProvider};

use super::{ColorGlyph, Face};
use crate::{Rect, limits};

/// The glyph's largest picture, since animation may enlarge it.
pub(super) fn picture(face: &Face, glyph: u32) -> Option<ColorGlyph> {
    let bitmap = face.font.tables().bitmap_strikes().glyph_for_size(Size::unscaled(), GlyphId::new(glyph))?;
    let BitmapData::Png(png) = bitmap.data else { return None };
    let image = decode(png)?;
    let px_per_pixel = face.size / Vec2::new(bitmap.ppem_x, bitmap.ppem_y);
    let size = Vec2::new(image.width() as f32, image.height() as f32) * px_per_pixel;
    let bearing = Vec2::new(bitmap.bearing_x, bitmap.bearing_y) * face.px_per_unit()
        + Vec2::new(bitmap.inner_bearing_x, bitmap.inner_bearing_y) * px_per_pixel;
    let top = match bitmap.placement_origin {
        Origin::TopLeft => -bearing.y,
        Origin::BottomLeft => -bearing.y - size.y,
    };
    let min = Vec2::new(bearing.x, top);
    (min + size).is_finite().then_some(ColorGlyph::Picture { image, rect: Rect { min, max: min + size } })
}

fn decode(png: &[u8]) -> Option<RgbaImage> {
    let mut most = Limits::default();
    most.max_image_width = Some(limits::BITMAP_GLYPH_SIDE);
    most.max_image_height = Some(limits::BITMAP_GLYPH_SIDE);
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    reader.limits(most);
    Some(reader.decode().ok()?.into_rgba8())
}
