//! Lays colour through a mask on a surface, source-over.
//!
//! The result is that of premultiplied sRGB, but it is worked out and kept with straight alpha: the new colour lies
//! between the old and the source's, by the source's share of the new alpha. So a faint pixel keeps its exact colour.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u16x16, u32x8, u64x4};
use glam::IVec2;

use crate::raster::mask::Mask;
use crate::raster::memory::ROWS_AHEAD;
use crate::raster::quick::{Bounds, equal_bits};
use crate::raster::rgba::load;
use crate::raster::surface::{BLOCK, Bits, Block, STRIP};
use crate::raster::{Surface, lanes, prefetch};

/// A surface, and the canvas pixel of its top left corner, whose x is a whole number of blocks.
pub(crate) struct Target<'a> {
    pub(crate) surface: &'a mut Surface,
    pub(crate) origin: IVec2,
}

/// Given the canvas pixel at which a row of blocks starts, and a bit for each that is wanted, writes those blocks and
/// returns their bits. It may leave out transparent ones.
pub(crate) type Shade<'a> = &'a dyn Fn(IVec2, u64, &mut [Block]) -> u64;

/// Blends one colour. `mask` lies within the target.
#[inline]
pub(crate) fn blend_solid(level: Level, target: Target<'_>, mask: Mask<'_>, [r, g, b]: [u8; 3], opacity: f32) {
    let solid = Solid { color: u32::from_le_bytes([r, g, b, 0]), opacity: opacity.min(1.0) };
    if mask.area().width() > NARROW {
        dispatch!(level, simd => blend(simd, target, mask, solid));
    } else if target.surface.background() == [0; 4] {
        dispatch!(level, simd => blend_narrow::<_, true>(simd, target, mask, solid));
    } else {
        dispatch!(level, simd => blend_narrow::<_, false>(simd, target, mask, solid));
    }
}

/// Blends the pixels that `shade` gives. `mask` lies within the target.
pub(crate) fn blend_shaded(level: Level, target: Target<'_>, mask: Mask<'_>, shade: Shade<'_>, opacity: f32) {
    let shaded = Shaded { shade, opacity: opacity.min(1.0), row: &mut [Block::default(); STRIP] };
    dispatch!(level, simd => blend(simd, target, mask, shaded));
}

/// The widest mask, in px, whose rows are not worth sorting.
const NARROW: usize = 28;
/// Beside a narrow mask, the next glyph's place is prefetched instead of the rows to come.
const BLOCKS_AHEAD: usize = 4;
/// The bits of a pixel that are not alpha.
const COLOR: u32 = 0x00ff_ffff;

/// Eight pixels about to be blended.
struct Ink<S: Simd> {
    color: u32x8<S>,
    /// Within 0 … 255.
    alpha: i32x8<S>,
}

trait Brush {
    /// The one pixel that full coverage gives on nothing, if there is one.
    fn uniform(&self) -> Option<u32>;

    /// Goes to a row of blocks, as a [`Shade`] does.
    fn begin_row(&mut self, start: IVec2, wanted: u64) -> u64;

    /// The ink of one of the row's blocks.
    fn ink<S: Simd>(&self, simd: S, index: usize, coverage: u64) -> Ink<S>;
}

struct Solid {
    color: u32,
    opacity: f32,
}

impl Brush for Solid {
    #[inline(always)]
    fn uniform(&self) -> Option<u32> {
        let alpha = (255.0 * self.opacity + 0.5) as u32;
        (alpha > 0).then_some(self.color | (alpha << 24))
    }

    #[inline(always)]
    fn begin_row(&mut self, _: IVec2, wanted: u64) -> u64 {
        wanted
    }

    #[inline(always)]
    fn ink<S: Simd>(&self, simd: S, _: usize, coverage: u64) -> Ink<S> {
        let alpha = lanes::round(lanes::to_floats(simd, coverage) * self.opacity);
        Ink { color: u32x8::splat(simd, self.color), alpha }
    }
}

struct Shaded<'a> {
    shade: Shade<'a>,
    opacity: f32,
    row: &'a mut [Block; STRIP],
}

impl Brush for Shaded<'_> {
    #[inline(always)]
    fn uniform(&self) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn begin_row(&mut self, start: IVec2, wanted: u64) -> u64 {
        (self.shade)(start, wanted, self.row)
    }

    #[inline(always)]
    fn ink<S: Simd>(&self, simd: S, index: usize, coverage: u64) -> Ink<S> {
        let pixels = load(simd, &self.row[index]);
        let coverage = if coverage == u64::MAX { f32x8::splat(simd, 255.0) } else { lanes::to_floats(simd, coverage) };
        let alpha = lanes::round(alpha_of(pixels) * (self.opacity / 255.0) * coverage);
        Ink { color: pixels & COLOR, alpha }
    }
}

/// Goes down strips of blocks, each by a loop that is compiled for its width.
#[inline(always)]
fn blend<S: Simd>(simd: S, mut target: Target<'_>, mask: Mask<'_>, mut brush: impl Brush) {
    let area = mask.area().translated(-target.origin);
    for columns in Surface::strips(area.min.x as usize / BLOCK..(area.max.x as usize).div_ceil(BLOCK)) {
        match columns.len().div_ceil(4) {
            ..=2 => blend_strip::<S, 2>(simd, &mut target, mask, columns, &mut brush),
            3 => blend_strip::<S, 3>(simd, &mut target, mask, columns, &mut brush),
            _ => blend_strip::<S, 4>(simd, &mut target, mask, columns, &mut brush),
        }
    }
}

/// Sorts each row's blocks by the work that they need, and does each kind in a loop of its own. Choosing block by
/// block would cost more in mispredicted branches than the blending does.
#[inline(always)]
fn blend_strip<S: Simd, const QUADS: usize>(
    simd: S,
    target: &mut Target<'_>,
    mask: Mask<'_>,
    columns: Range<usize>,
    brush: &mut impl Brush,
) {
    let area = mask.area().translated(-target.origin);
    let (left, right) = (area.min.x as usize, area.max.x as usize);
    let (background, ahead) = (target.surface.background(), ROWS_AHEAD * target.surface.stride());
    let uniform = brush.uniform();
    let solid: Block = [uniform.unwrap_or(0).to_le_bytes(); BLOCK];
    let all_if = |condition: bool| if condition { u64::MAX } else { 0 };
    let (is_uniform, is_opaque) = (all_if(uniform.is_some()), all_if(uniform >= Some(!COLOR)));

    let mut within = [0; STRIP];
    for (within, column) in within.iter_mut().zip(columns.clone()) {
        *within = bytes_within(column, left..right);
    }
    let mut start = IVec2::new((columns.start * BLOCK) as i32, area.min.y) + target.origin;
    let (bytes, shift, mut at) = (mask.bytes_from(start.x, start.y), columns.start % 64, 0);
    let mut coverages = [0; STRIP];
    target.surface.visit_strip(
        columns.start,
        area.min.y as usize..area.max.y as usize,
        #[inline(always)]
        |blocks: &mut [Block; STRIP], inked| {
            let (touched, full) =
                classify::<S, QUADS>(simd, &bytes[at..at + QUADS * 4 * BLOCK], &within, &mut coverages);
            let touched = brush.begin_row(start, touched);
            (at, start.y) = (at + mask.stride(), start.y + 1);
            let places = Bits::<STRIP>;
            for line in 0..2 * QUADS {
                prefetch(simd, &blocks[2 * line], ahead);
            }
            let mut occupied = *inked >> shift;
            *inked |= touched << shift;
            if background[3] > 0 {
                for index in places(touched & !occupied) {
                    blocks[index] = [background; BLOCK];
                }
                occupied = u64::MAX;
            }
            let replaced = full & is_uniform & (is_opaque | !occupied);
            for index in places(replaced) {
                blocks[index] = solid;
            }
            for index in places(touched & !replaced & !occupied) {
                blocks[index] = bytemuck::cast(over_nothing(simd, brush.ink(simd, index, coverages[index])).to_array());
            }
            for index in places(touched & !replaced & occupied) {
                let ink = brush.ink(simd, index, coverages[index]);
                let under = load(simd, &blocks[index]);
                // A solid colour mostly lies over the edges of other ink, where this test would be mispredicted.
                let is_opaque = (background[3] > 0 || uniform.is_none()) && under.simd_ge(!COLOR).all_true();
                blocks[index] =
                    bytemuck::cast(if is_opaque { over_opaque(ink, under) } else { over(ink, under) }.to_array());
            }
        },
    );
}

/// Goes down each column of blocks, empty ones included, which is the faster way when rows are short.
#[inline(always)]
fn blend_narrow<S: Simd, const IS_OVER_NOTHING: bool>(simd: S, target: Target<'_>, mask: Mask<'_>, brush: Solid) {
    let Target { surface, origin } = target;
    let area = mask.area().translated(-origin);
    let (left, right) = (area.min.x as usize, area.max.x as usize);
    let background: Block = [surface.background(); BLOCK];
    for column in left / BLOCK..right.div_ceil(BLOCK) {
        let within = bytes_within(column, left..right);
        let start = IVec2::new((column * BLOCK) as i32, area.min.y) + origin;
        let (bytes, bit, mut at) = (mask.bytes_from(start.x, start.y), 1 << (column % 64), 0);
        surface.visit_strip(
            column,
            area.min.y as usize..area.max.y as usize,
            #[inline(always)]
            |[block], inked| {
                prefetch(simd, block, BLOCKS_AHEAD);
                let coverage = lanes::read_eight(&bytes[at..at + BLOCK]) & within;
                let ink = brush.ink(simd, 0, coverage);
                let under = load(simd, select_unpredictable(*inked & bit == 0, &background, block));
                // Neighbours often share a block, but seldom a pixel.
                let pixels = if IS_OVER_NOTHING && !(ink.alpha.simd_gt(0) & under.simd_ne(0)).any_true() {
                    under | over_nothing(simd, ink)
                } else {
                    over(ink, under)
                };
                *block = bytemuck::cast(pixels.to_array());
                *inked |= select_unpredictable(coverage == 0, 0, bit);
                at += mask.stride();
            },
        );
    }
}

/// Keeps those of a `column`'s eight coverages that lie within `pixels`.
#[inline(always)]
fn bytes_within(column: usize, pixels: Range<usize>) -> u64 {
    !lanes::first_bytes(pixels.start.saturating_sub(column * BLOCK)) & lanes::first_bytes(pixels.end - column * BLOCK)
}

/// Writes the `coverages` that `bytes` have `within` the mask. Returns a bit for each block that has some, and one
/// for each that is fully covered.
#[inline(always)]
fn classify<S: Simd, const QUADS: usize>(
    simd: S,
    bytes: &[u8],
    within: &[u64; STRIP],
    coverages: &mut [u64; STRIP],
) -> (u64, u64) {
    // Arrays of quads, since a build for size makes a call for each slice that it cuts.
    let within: &[[u64; 4]; STRIP / 4] = bytemuck::cast_ref(within);
    let coverages: &mut [[u64; 4]; STRIP / 4] = bytemuck::cast_mut(coverages);
    let (quads, mut empty, mut full) = (bytes.as_chunks::<{ 4 * BLOCK }>().0, 0, 0);
    for quad in 0..QUADS {
        let four = u64x4::load_array(simd, bytemuck::cast(quads[quad])) & u64x4::load_array(simd, within[quad]);
        coverages[quad] = four.to_array();
        empty |= equal_bits(four, 0) << (4 * quad);
        full |= equal_bits(four, u64::MAX) << (4 * quad);
    }
    (empty ^ ((1 << (4 * QUADS)) - 1), full)
}

#[inline(always)]
fn alpha_of<S: Simd>(pixels: u32x8<S>) -> f32x8<S> {
    (pixels >> 24).cast_signed().to_float()
}

#[inline(always)]
fn over_nothing<S: Simd>(simd: S, ink: Ink<S>) -> u32x8<S> {
    ink.alpha.simd_gt(0).select(ink.color, u32x8::splat(simd, 0)) | (ink.alpha.cast_unsigned() << 24)
}

#[inline(always)]
fn over<S: Simd>(ink: Ink<S>, under: u32x8<S>) -> u32x8<S> {
    let (above, below): (f32x8<S>, _) = (ink.alpha.to_float(), alpha_of(under));
    let alpha = above + below - above * below * (1.0 / 255.0);
    mixed(under, ink.color, lanes::round(above * 256.0 / alpha.at_least(1.0)).cast_unsigned())
        | (lanes::round(alpha).cast_unsigned() << 24)
}

/// As [`over`], with no division, for pixels that are all opaque.
#[inline(always)]
fn over_opaque<S: Simd>(ink: Ink<S>, under: u32x8<S>) -> u32x8<S> {
    let share = (ink.alpha + (ink.alpha >> 7)).cast_unsigned();
    mixed(under, ink.color, share) | !COLOR
}

/// The colours `share` 256ths of the way from `under` to `over`, with no alpha.
#[inline(always)]
pub(super) fn mixed<S: Simd>(under: u32x8<S>, over: u32x8<S>, share: u32x8<S>) -> u32x8<S> {
    let share: u16x16<S> = (share | (share << 16)).bitcast();
    let (new, old): (u16x16<S>, u16x16<S>) = (over.bitcast(), under.bitcast());
    // The differences wrap, but the sums do not.
    let red_blue = (old << 8) + ((new & 0xff) - (old & 0xff)) * share + 128;
    let green = (old & 0xff00) + ((new >> 8) - (old >> 8)) * share + 128;
    (red_blue >> 8).bitcast::<u32x8<S>>() | (green.bitcast::<u32x8<S>>() & 0xff00)
}
