//! Offscreen pictures, which fade, blur and composite as one.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{IVec2, Vec2};

use super::area::Area;
use super::blur::Blur;
use super::color::{Colors, Shade, Target, blend_shaded, blend_solid, combine};
use super::mask::{Arena, Mask};
use super::memory::ROWS_AHEAD;
use super::rgba::{Rgba, load, store};
use super::samples::SampleSums;
use super::surface::{BLOCK, Block, bits};
use super::{Surface, lanes, prefetch};
use crate::display::pixel::premultiplied;
use crate::display::{Composite, CompositeMode, blur_reach};

use crate::display::pixel::Pixel;
use crate::{Color, Rect};

/// Ink further than this outside what is seen, in px, is left out of a group's blur.
const WIDEST_MARGIN: f32 = 512.0;

/// A surface that stands for part of the canvas: the whole of it, or a group.
pub(super) struct Plane {
    pub(super) surface: Surface,
    /// Its left edge is a whole number of blocks from the canvas's.
    pub(super) area: Area,
    /// Only this part is drawn on. Masks and blurs are made without regard to it, so it changes no pixel within it.
    pub(super) clip: Area,
    /// Holds all that has been drawn.
    pub(super) inked: Area,
    sigma: Vec2,
    colors: Colors,
    samples: SampleSums,
}

impl Plane {
    pub(super) fn new(surface: Surface) -> Self {
        let area = Area::of_size(surface.width(), surface.height());
        Self {
            surface,
            area,
            clip: area,
            inked: Area::default(),
            sigma: Vec2::ZERO,
            colors: Colors::None,
            samples: SampleSums::default(),
        }
    }

    /// Makes this an empty group for what is drawn within `bounds`, blurred by `sigma` and seen through `window`.
    pub(super) fn begin_group(&mut self, bounds: Rect, sigma: Vec2, window: Area) {
        let reach = blur_reach(sigma);
        let margin = reach.min(Vec2::splat(WIDEST_MARGIN)).ceil().as_ivec2();
        let mut area = Area::around(bounds.inflated(reach)).intersection(window.inflated(margin));
        area.min.x -= area.min.x.rem_euclid(BLOCK as i32);
        self.area = if area.is_empty() || window.is_empty() { Area::default() } else { area };
        self.surface.reshape(self.area.width(), self.area.height());
        self.samples.reset();
        (self.clip, self.inked, self.sigma, self.colors) = (self.area, Area::default(), sigma, Colors::None);
    }

    /// Whether it will be blurred so far that no detail of a px or two is left.
    pub(super) fn is_blurred(&self) -> bool {
        self.sigma.min_element() >= 4.0
    }

    /// The part of `mask` that is to be drawn, which counts as inked from now on.
    #[inline]
    fn clipped<'a>(&mut self, mask: Mask<'a>) -> Option<Mask<'a>> {
        self.inked = self.inked.union(mask.area().intersection(self.area));
        mask.cropped(self.clip)
    }

    /// Blends one colour, whose own alpha is ignored.
    #[inline(always)]
    pub(super) fn blend_solid(&mut self, level: Level, mask: Mask<'_>, [r, g, b, _]: Pixel, opacity: f32) {
        let Some(mask) = self.clipped(mask) else { return };
        self.colors = self.colors.with(Colors::One([r, g, b]));
        blend_solid(level, Target { surface: &mut self.surface, origin: self.area.min }, mask, [r, g, b], opacity);
    }

    /// Blends the pixels that `shade` gives, which have only these `colors`.
    pub(super) fn blend_shaded(
        &mut self,
        level: Level,
        mask: Mask<'_>,
        shade: Shade<'_>,
        colors: Colors,
        opacity: f32,
    ) {
        let Some(mask) = self.clipped(mask) else { return };
        self.colors = self.colors.with(colors);
        blend_shaded(level, Target { surface: &mut self.surface, origin: self.area.min }, mask, shade, opacity);
    }

    /// Adds what has been drawn to the sum of the samples, and clears it.
    pub(super) fn end_sample(&mut self, level: Level) {
        self.samples.add(level, &self.surface, self.colors);
        self.surface.forget();
    }

    /// Makes the picture the mean of the samples, if there are any.
    pub(super) fn average(&mut self, level: Level) {
        self.samples.take_mean(level, &mut self.surface);
    }

    /// The colour of a blurred group that is composited in only one, as most shadows and glows are.
    pub(super) fn blurred_color(&self, how: &Composite<'_>) -> Option<Pixel> {
        if self.sigma == Vec2::ZERO || self.area.is_empty() || how.mode != CompositeMode::SrcOver || how.shape.is_some()
        {
            return None;
        }
        match (how.silhouette, self.colors) {
            (Some(color), _) => Some(color.to_srgb8()),
            (None, Colors::One([r, g, b])) => Some([r, g, b, u8::MAX]),
            _ => None,
        }
    }

    /// The alpha alone, blurred and multiplied by `gain`.
    pub(super) fn blurred_alpha<'a>(&self, level: Level, blur: &mut Blur, gain: f32, arena: &'a mut Arena) -> Mask<'a> {
        blur.begin(self.sigma, self.area, 1);
        blur.set_pixels(level, &self.surface, gain, |pixel| [(u32::from_le_bytes(pixel) >> 24) as f32]);
        arena.clear();
        let (slot, out) = arena.allocate(self.area);
        blur.finish_as_coverage(level, out);
        arena.mask(slot)
    }

    /// Blurs the picture, if it is to be, and multiplies its alpha by `gain`.
    pub(super) fn blur(&mut self, level: Level, blur: &mut Blur, gain: f32) {
        if self.sigma == Vec2::ZERO || self.area.is_empty() {
            return;
        }
        blur.begin(self.sigma, self.area, 4);
        blur.set_pixels(level, &self.surface, gain, |pixel| premultiplied(pixel).to_array());
        self.surface.forget();
        (self.inked, self.colors) = (self.area, Colors::Many);
        blur.finish(level, |y, colors| dispatch!(level, simd => write_row(simd, &mut self.surface, y, colors)));
    }

    /// Lays this group on `under` through `mask`, which lies within both. With no mask, all of it is transparent.
    pub(super) fn composite(&self, level: Level, under: &mut Self, mask: Option<Mask<'_>>, how: &Composite<'_>) {
        let opacity = how.alpha();
        let mask = mask.filter(|_| opacity > 0.0);
        let silhouette = how.silhouette.map(Color::to_srgb8);
        let block_at = |start: IVec2| {
            let local = start - self.area.min;
            let block = self.surface.inked_block(local.x as usize / BLOCK, local.y as usize)?;
            Some(silhouette.map_or(*block, |[r, g, b, _]| block.map(|pixel| [r, g, b, pixel[3]])))
        };
        let shade = |start: IVec2, wanted: u64, row: &mut [Block]| {
            let [column, y] = ((start - self.area.min) / IVec2::new(BLOCK as i32, 1)).to_array().map(|it| it as usize);
            let (found, blocks) = (wanted & self.surface.inked_from(column, y), &self.surface.blocks(y)[column..]);
            dispatch!(level, simd => for index in bits(found) {
                prefetch(simd, &blocks[index], ROWS_AHEAD * self.surface.stride());
                row[index] = blocks[index];
            });
            if let Some([r, g, b, _]) = silhouette {
                bits(found).for_each(|index| row[index] = row[index].map(|pixel| [r, g, b, pixel[3]]));
            }
            found
        };
        match (how.mode, mask) {
            (CompositeMode::SrcOver, None) => {}
            (CompositeMode::SrcOver, Some(mask)) => under.blend_shaded(
                level,
                mask,
                &shade,
                silhouette.map_or(self.colors, |[r, g, b, _]| Colors::One([r, g, b])),
                opacity,
            ),
            (mode, _) => dispatch!(level, simd => under.combine(simd, mode, mask, block_at, opacity)),
        }
    }

    /// Combines each pixel that `mode` can change with its source.
    #[inline(always)]
    fn combine<S: Simd>(
        &mut self,
        simd: S,
        mode: CompositeMode,
        mask: Option<Mask<'_>>,
        shade: impl Fn(IVec2) -> Option<Block>,
        opacity: f32,
    ) {
        let covered = mask.map(|mask| mask.area()).unwrap_or_default();
        (self.colors, self.inked) = (Colors::Many, self.inked.union(covered));
        let changed = if mode.is_unbounded() { self.inked.union(self.opaque_area()) } else { covered };
        let changed = changed.intersection(self.clip).translated(-self.area.min).in_whole_blocks();
        self.inked = self.inked.union(changed.translated(self.area.min).intersection(self.area));
        let is_alpha_matte = matches!(mode, CompositeMode::DestIn | CompositeMode::DestOut);
        let only_inked = is_alpha_matte && self.opaque_area().is_empty();
        for row in changed.min.y as usize..changed.max.y as usize {
            for column in changed.min.x as usize / BLOCK..changed.max.x as usize / BLOCK {
                if only_inked && self.surface.inked_block(column, row).is_none() {
                    continue;
                }
                let start = self.area.min + IVec2::new((column * BLOCK) as i32, row as i32);
                let coverage = mask.map_or(0, |mask| mask.block(start));
                let pixels = if coverage == 0 { None } else { shade(start) };
                if pixels.is_none() && !mode.is_unbounded() {
                    continue;
                }
                // Most of a matte is clear or opaque, where it keeps a block or removes it.
                let is_opaque = |block: &Block| load(simd, block).simd_ge(0xff00_0000).all_true();
                if is_alpha_matte
                    && pixels.is_none_or(|block| coverage == u64::MAX && opacity >= 1.0 && is_opaque(&block))
                {
                    if pixels.is_some() == (mode == CompositeMode::DestOut) {
                        self.surface.set_block(column, row, Block::default());
                    }
                    continue;
                }
                let share = lanes::to_floats(simd, coverage) * (opacity / 255.0).max(0.0);
                let source = Rgba::new(load(simd, &pixels.unwrap_or_default())).scaled(share);
                let old = load(simd, &self.surface.block(column, row));
                let new = combine(mode, source, Rgba::new(old)).to_pixels();
                if new.simd_ne(old).any_true() {
                    self.surface.set_block(column, row, store(new));
                }
            }
        }
    }

    /// Keeps the greater of its own premultiplied colours and alpha and those of `channel`. If it `is_dark`, that is done
    /// to the inverted colours.
    #[inline(always)]
    pub(super) fn add_channel<S: Simd>(&mut self, simd: S, channel: &Self, is_dark: bool) {
        let (area, flip) = (channel.inked.intersection(self.clip), if is_dark { 0x00ff_ffff } else { 0 });
        (self.colors, self.inked) = (Colors::Many, self.inked.union(area));
        let columns = |plane: &Self, x: i32| (x - plane.area.min.x) as usize / BLOCK;
        for y in area.rows().filter(|_| !area.is_empty()) {
            let (from, to) = ((y - channel.area.min.y) as usize, (y - self.area.min.y) as usize);
            for x in (area.in_whole_blocks().min.x..area.max.x).step_by(64 * BLOCK) {
                let count = ((area.max.x - x) as usize).div_ceil(BLOCK);
                for index in bits(channel.surface.inked_from(columns(channel, x), from)).take_while(|&it| it < count) {
                    let (mut block, column) =
                        (channel.surface.blocks(from)[columns(channel, x) + index], columns(self, x) + index);
                    if let Some(old) = self.surface.inked_block(column, to) {
                        let (a, b) = (Rgba::new(load(simd, old) ^ flip), Rgba::new(load(simd, &block) ^ flip));
                        let color =
                            [a.color[0].max(b.color[0]), a.color[1].max(b.color[1]), a.color[2].max(b.color[2])];
                        let pixels = Rgba { color, alpha: a.alpha.max(b.alpha) }.to_pixels();
                        block = store(pixels.simd_eq(0).select(pixels, pixels ^ flip));
                    }
                    self.surface.set_block(column, to, block);
                }
            }
        }
    }

    /// Where its background is not transparent.
    fn opaque_area(&self) -> Area {
        if self.surface.background()[3] > 0 { self.area } else { Area::default() }
    }
}

/// Inks row `y` of an empty surface with premultiplied `colors`, four numbers for each pixel.
#[inline(always)]
fn write_row<S: Simd>(simd: S, surface: &mut Surface, y: usize, colors: &[f32]) {
    let (blocks, rest) = colors.as_chunks::<{ 4 * BLOCK }>();
    let mut last = [0.0; 4 * BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    for (column, colors) in blocks.iter().chain([&last]).enumerate() {
        let pixels = Rgba::from_interleaved(simd, colors).to_pixels();
        if pixels.simd_ne(0).any_true() {
            surface.set_block(column, y, store(pixels));
        }
    }
}
