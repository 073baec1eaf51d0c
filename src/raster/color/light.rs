//! Makes a paint's colours lighter and darker, by the tones of a relief.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
use glam::{IVec2, Vec2};

use super::paint::Shader;
use crate::display::pixel::Pixel;
use crate::display::{LitBevel, SLOPES, finishes};
use crate::raster::area::Area;
use crate::raster::coverage::{FLAT, FULL_SLOPE};
use crate::raster::lanes;
use crate::raster::mask::{Arena, Mask};
use crate::raster::rgba::{channel, load, nearest_bytes, store};
use crate::raster::surface::{BLOCK, Block, bits};

/// How much darker a slope across the light is, which keeps a letter's edge distinct on all sides.
const CROSS_SHADE: f32 = 0.22;

/// The byte of a tone of 0, and how many more make a tone of 1.
const NEUTRAL: f32 = 128.0;
const FULL_TONE: f32 = 127.0;

/// A relief made ready for one draw. Its tones are worked out for the whole area first, since a row at a time would
/// wait for each long chain of arithmetic.
pub(in crate::raster) struct Light<'a> {
    tones: Mask<'a>,
    /// For a paint of one colour, the pixel of each tone.
    pixels: Option<[Pixel; 256]>,
}

/// Gives each eight pixels of `area` the tones that `tones` finds from the same eight of both `masks`, which hold it.
#[inline(always)]
fn write_tones<S: Simd>(
    simd: S,
    masks: [Mask<'_>; 2],
    area: Area,
    out: &mut [u8],
    tones: impl Fn(f32x8<S>, f32x8<S>) -> f32x8<S>,
) {
    let count = area.width().div_ceil(8);
    for (index, y) in area.rows().enumerate() {
        let (first, second) = (masks[0].bytes_from(area.min.x, y), masks[1].bytes_from(area.min.x, y));
        let pairs = first.as_chunks::<8>().0[..count].iter().zip(second.as_chunks::<8>().0);
        for ((&first, &second), out) in pairs.zip(out[index * area.width()..].as_chunks_mut::<8>().0) {
            let (first, second) = (u64::from_le_bytes(first), u64::from_le_bytes(second));
            *out = lanes::to_bytes(
                tones(lanes::to_floats(simd, first), lanes::to_floats(simd, second)) * FULL_TONE + NEUTRAL,
            );
        }
    }
}

impl<'a> Light<'a> {
    /// From the weighted area of some `facets`, and their `coverage`.
    pub(in crate::raster) fn of_sides(
        level: Level,
        facets: Mask<'_>,
        coverage: Mask<'_>,
        arena: &'a mut Arena,
    ) -> Self {
        let area = facets.area().intersection(coverage.area());
        arena.clear();
        let (slot, out) = arena.allocate(area);
        dispatch!(level, simd => write_tones(simd, [facets, coverage], area, out, #[inline(always)] |weighted, covered| {
            weighted / covered.max(1.0) * 2.0 - 1.0
        }));
        Self { tones: arena.mask(slot), pixels: None }
    }

    /// From its `slopes`. A blur of `sigma` px flattens it.
    pub(in crate::raster) fn of_bevel(
        level: Level,
        bevel: LitBevel,
        slopes: Mask<'_>,
        sigma: Vec2,
        arena: &'a mut Arena,
    ) -> Self {
        let ([gloss, metal], slopes) = (finishes(), slopes.halves());
        // Its length is a power of two, so that a mask keeps any index within it.
        let mut finish = [0.0; 2 * (SLOPES - 1)];
        for (tone, (gloss, metal)) in finish.iter_mut().zip(gloss.iter().zip(metal)) {
            *tone = gloss + (metal - gloss) * bevel.metallic;
        }
        let light = bevel.light / ((1.0 + sigma.length_squared() / 2.0) * FULL_SLOPE);
        arena.clear();
        let (slot, out) = arena.allocate(slopes[0].area());
        dispatch!(level, simd => write_tones(simd, slopes, slot.area, out, #[inline(always)] |x, y| {
            let (x, y) = (x - f32::from(FLAT), y - f32::from(FLAT));
            let (towards, aside) = (x * light.x + y * light.y, x * light.y - y * light.x);
            let places = lanes::round((towards.max(-1.0).min(1.0) + 1.0) * (SLOPES / 2) as f32).to_array();
            let mut found = [0.0; 8];
            for (tone, place) in found.iter_mut().zip(places) {
                *tone = finish[place as usize % finish.len()];
            }
            f32x8::load_array(simd, found) - aside * aside * CROSS_SHADE
        }));
        Self { tones: arena.mask(slot), pixels: None }
    }

    /// Says that the paint is `color` all over.
    pub(in crate::raster) fn set_color(&mut self, level: Level, color: Pixel) {
        let blocks = self.pixels.insert([color; 256]).as_chunks_mut::<BLOCK>().0;
        dispatch!(level, simd => for (index, block) in blocks.iter_mut().enumerate() {
            *block = store(toned(load(simd, block), lanes::offsets(simd) + (index * BLOCK) as f32));
        });
    }

    /// A [`Shade`](super::blend::Shade): the row that `shader` gives, lit.
    pub(in crate::raster) fn row(
        &self,
        level: Level,
        shader: &Shader<'_>,
        start: IVec2,
        wanted: u64,
        row: &mut [Block],
    ) -> u64 {
        // Blocks reach past the area only where nothing is covered.
        let tones = self.tones.bytes_from(start.x, start.y).as_chunks::<BLOCK>().0;
        if let Some(pixels) = &self.pixels {
            bits(wanted).for_each(|index| row[index] = tones[index].map(|tone| pixels[usize::from(tone)]));
            return wanted;
        }
        let found = shader.row(level, start, wanted, row);
        dispatch!(level, simd => for index in bits(found) {
            row[index] = store(toned(load(simd, &row[index]), lanes::to_floats(simd, u64::from_le_bytes(tones[index]))));
        });
        found
    }

    /// The part of `mask` that it has tones for.
    pub(in crate::raster) fn cropped<'m>(&self, mask: Mask<'m>) -> Option<Mask<'m>> {
        mask.cropped(self.tones.area())
    }
}

/// `tones` are bytes.
#[inline(always)]
fn toned<S: Simd>(pixels: u32x8<S>, tones: f32x8<S>) -> u32x8<S> {
    let tones = ((tones - NEUTRAL) * (1.0 / FULL_TONE)).max(-1.0);
    let (dark, light) = ((-tones).max(0.0), tones.max(0.0));
    let mut toned = pixels & 0xff00_0000;
    for index in 0..3 {
        // Weak channels darken first and strong ones lighten first, so gold turns brown and pale yellow, and not grey.
        let color = channel(pixels, index) * (1.0 / 255.0);
        let color = color * (dark * -0.88 + 1.0) * (dark * (color - 1.0) * 0.7 + 1.0);
        let lack = (-color + 1.0) * (-light + 1.0) * (-(light * color) * 0.6 + 1.0);
        toned |= nearest_bytes((-lack + 1.0) * 255.0) << (8 * index);
    }
    toned
}
