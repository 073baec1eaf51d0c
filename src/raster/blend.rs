//! Lays colour through a mask on a surface, source-over.
//!
//! The result is that of premultiplied sRGB, but it is worked out and kept with straight alpha: the new colour lies
//! between the old and the source's, by the source's share of the new alpha. So a faint pixel keeps its exact colour.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u16x16, u32x8};
use glam::IVec2;

use super::mask::Mask;
use super::surface::{BLOCK, Block};
use super::{Pixel, Surface, lanes};

/// A surface, and the canvas pixel of its top left corner, whose x is a whole number of blocks.
pub(super) struct Target<'a> {
    pub(super) surface: &'a mut Surface,
    pub(super) origin: IVec2,
}

/// Blends one colour, whose own alpha is ignored. `mask` lies within the target.
#[inline]
pub(super) fn blend_solid(level: Level, target: Target<'_>, mask: Mask<'_>, color: Pixel, opacity: f32) {
    let solid = Solid { color: u32::from_le_bytes(color) & COLOR, opacity: opacity.min(1.0) };
    dispatch!(level, simd => blend(simd, target, mask, solid));
}

/// Blends the pixels that `shade` gives for the block at each canvas pixel. `mask` lies within the target.
pub(super) fn blend_shaded(
    level: Level,
    target: Target<'_>,
    mask: Mask<'_>,
    shade: &dyn Fn(IVec2) -> Block,
    opacity: f32,
) {
    dispatch!(level, simd => blend(simd, target, mask, Shaded { shade, opacity: opacity.min(1.0) }));
}

/// The bits of a pixel that are not alpha.
const COLOR: u32 = 0x00ff_ffff;

/// Eight pixels about to be blended.
struct Ink<S: Simd> {
    color: u32x8<S>,
    /// Within 0 … 255.
    alpha: i32x8<S>,
}

trait Brush: Copy {
    /// The pixel that full coverage gives, if it is opaque and the same everywhere.
    fn opaque(self) -> Option<u32>;

    /// The ink of the block at `start`, unless there is none.
    fn ink<S: Simd>(self, simd: S, start: IVec2, coverage: u64) -> Option<Ink<S>>;
}

#[derive(Clone, Copy)]
struct Solid {
    color: u32,
    opacity: f32,
}

impl Brush for Solid {
    #[inline(always)]
    fn opaque(self) -> Option<u32> {
        (self.opacity == 1.0).then_some(self.color | !COLOR)
    }

    #[inline(always)]
    fn ink<S: Simd>(self, simd: S, _: IVec2, coverage: u64) -> Option<Ink<S>> {
        let alpha = lanes::round(lanes::to_floats(simd, coverage) * self.opacity);
        Some(Ink { color: u32x8::splat(simd, self.color), alpha })
    }
}

#[derive(Clone, Copy)]
struct Shaded<'a> {
    shade: &'a dyn Fn(IVec2) -> Block,
    opacity: f32,
}

impl Brush for Shaded<'_> {
    #[inline(always)]
    fn opaque(self) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn ink<S: Simd>(self, simd: S, start: IVec2, coverage: u64) -> Option<Ink<S>> {
        let pixels = load(simd, &(self.shade)(start));
        let alpha = lanes::round(alpha_of(pixels) * (self.opacity / 255.0) * lanes::to_floats(simd, coverage));
        alpha.simd_gt(0).any_true().then_some(Ink { color: pixels & COLOR, alpha })
    }
}

#[inline(always)]
fn blend<S: Simd>(simd: S, target: Target<'_>, mask: Mask<'_>, brush: impl Brush) {
    let Target { surface, origin } = target;
    let area = mask.area().translated(-origin);
    let (left, right) = (area.min.x as usize, area.max.x as usize);
    let background = u32::from_le_bytes(surface.background());
    let opaque = brush.opaque();
    for columns in Surface::words(left / BLOCK..right.div_ceil(BLOCK)) {
        let start = IVec2::new((columns.start * BLOCK) as i32, area.min.y) + origin;
        let head = !lanes::first_bytes(left.saturating_sub(columns.start * BLOCK));
        let tail = lanes::first_bytes(right - (columns.end - 1) * BLOCK);
        let bytes = mask.bytes_from(start.x, start.y);
        for row in 0..area.height() {
            let (blocks, inked) = surface.blocks_mut(area.min.y as usize + row, columns.clone());
            let (coverages, _) = bytes[row * mask.stride()..][..blocks.len() * BLOCK].as_chunks::<BLOCK>();
            let (was_inked, last) = (*inked >> (columns.start % 64), blocks.len() - 1);
            let mut drawn = 0;
            for (index, (block, coverage)) in blocks.iter_mut().zip(coverages).enumerate() {
                let within = if index == 0 { head } else { !0 } & if index == last { tail } else { !0 };
                let coverage = u64::from_le_bytes(*coverage) & within;
                if coverage == 0 {
                    continue;
                }
                let pixels = if let (Some(pixel), u64::MAX) = (opaque, coverage) {
                    u32x8::splat(simd, pixel)
                } else {
                    let at = start + IVec2::new((index * BLOCK) as i32, row as i32);
                    let Some(ink) = brush.ink(simd, at, coverage) else { continue };
                    match (was_inked >> index & 1, background) {
                        (0, 0) => over_nothing(simd, ink),
                        (0, _) => over(ink, u32x8::splat(simd, background)),
                        _ => over(ink, load(simd, block)),
                    }
                };
                *block = bytemuck::cast(pixels.to_array());
                drawn |= 1 << index;
            }
            *inked |= drawn << (columns.start % 64);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> u32x8<S> {
    u32x8::load_array(simd, bytemuck::cast(*block))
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
    let share = lanes::round(above * 256.0 / alpha.max(1.0)).cast_unsigned();
    let share: u16x16<S> = (share | (share << 16)).bitcast();
    let (new, old): (u16x16<S>, u16x16<S>) = (ink.color.bitcast(), under.bitcast());
    // The differences wrap, but the sums do not.
    let red_blue = (old << 8) + ((new & 0xff) - (old & 0xff)) * share + 128;
    let green = (old & 0xff00) + ((new >> 8) - (old >> 8)) * share + 128;
    let color = (red_blue >> 8).bitcast::<u32x8<S>>() | (green.bitcast::<u32x8<S>>() & 0xff00);
    color | (lanes::round(alpha).cast_unsigned() << 24)
}
