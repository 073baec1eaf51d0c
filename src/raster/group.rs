//! Offscreen pictures, which fade, blur and composite as one.

use fearless_simd::Level;
use glam::{IVec2, Vec2, Vec4};

use super::Surface;
use super::area::Area;
use super::blur::Blur;
use super::color::{Shade, Target, blend_shaded, blend_solid, combine};
use super::mask::{Arena, Mask};
use super::surface::{BLOCK, Block, bits};
use crate::display::pixel::{premultiplied, straight};
use crate::display::{Composite, CompositeMode, blur_reach};

use crate::display::pixel::Pixel;
use crate::{Color, Rect};

/// Ink further than this outside what is seen, in px, is left out of a group's blur.
const WIDEST_MARGIN: f32 = 512.0;

/// The colours that have been drawn in a group, whatever their alphas.
#[derive(Clone, Copy, PartialEq)]
enum Colors {
    None,
    One([u8; 3]),
    Many,
}

/// A surface that stands for part of the canvas: the whole of it, or a group.
pub(super) struct Plane {
    pub(super) surface: Surface,
    /// Its left edge is a whole number of blocks from the canvas's.
    pub(super) area: Area,
    sigma: Vec2,
    colors: Colors,
    /// The premultiplied sum of the samples so far. All zeros outside a group.
    sums: Vec<Vec4>,
    samples: u32,
}

impl Plane {
    pub(super) fn new(surface: Surface) -> Self {
        let area = Area::of_size(surface.width(), surface.height());
        Self { surface, area, sigma: Vec2::ZERO, colors: Colors::None, sums: Vec::new(), samples: 0 }
    }

    /// Makes this an empty group for what is drawn within `bounds`, blurred by `sigma` and seen through `window`.
    pub(super) fn begin_group(&mut self, bounds: Rect, sigma: Vec2, window: Area) {
        let reach = blur_reach(sigma);
        let margin = reach.min(Vec2::splat(WIDEST_MARGIN)).ceil().as_ivec2();
        let mut area = Area::around(bounds.inflated(reach)).intersection(window.inflated(margin));
        area.min.x -= area.min.x.rem_euclid(BLOCK as i32);
        self.area = if area.is_empty() || window.is_empty() { Area::default() } else { area };
        self.surface.reshape(self.area.width(), self.area.height());
        if std::mem::take(&mut self.samples) > 0 {
            self.sums.clear();
        }
        (self.sigma, self.colors) = (sigma, Colors::None);
    }

    /// Blends one colour, whose own alpha is ignored. `mask` lies within this plane.
    #[inline]
    pub(super) fn blend_solid(&mut self, level: Level, mask: Mask<'_>, [r, g, b, _]: Pixel, opacity: f32) {
        let color = Colors::One([r, g, b]);
        self.colors = if self.colors == Colors::None || self.colors == color { color } else { Colors::Many };
        blend_solid(level, Target { surface: &mut self.surface, origin: self.area.min }, mask, [r, g, b], opacity);
    }

    /// Blends the pixels that `shade` gives. `mask` lies within this plane.
    pub(super) fn blend_shaded(&mut self, level: Level, mask: Mask<'_>, shade: Shade<'_>, opacity: f32) {
        self.colors = Colors::Many;
        blend_shaded(level, Target { surface: &mut self.surface, origin: self.area.min }, mask, shade, opacity);
    }

    /// Adds what has been drawn to the sum of the samples, and clears it.
    pub(super) fn end_sample(&mut self) {
        let width = self.area.width();
        self.sums.resize(self.sums.len().max(self.area.pixel_count()), Vec4::ZERO);
        for y in 0..self.area.height() {
            for span in self.surface.spans(y) {
                for (sum, &pixel) in self.sums[y * width..][span.clone()].iter_mut().zip(&self.surface.row(y)[span]) {
                    *sum += premultiplied(pixel);
                }
            }
        }
        self.surface.forget();
        self.samples += 1;
    }

    /// Makes the picture the mean of the samples, if there are any.
    pub(super) fn average(&mut self) {
        if self.samples == 0 || self.area.is_empty() {
            return;
        }
        self.surface.forget();
        let share = 1.0 / std::mem::take(&mut self.samples) as f32;
        for (y, sums) in self.sums.chunks_exact_mut(self.area.width()).take(self.area.height()).enumerate() {
            write_row(&mut self.surface, y, bytemuck::cast_slice(sums), share);
            sums.fill(Vec4::ZERO);
        }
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
        blur.finish(level, |y, colors| write_row(&mut self.surface, y, colors, 1.0));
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
            let blocks =
                bits(wanted).filter_map(|index| Some((index, block_at(start + IVec2::X * (index * BLOCK) as i32)?)));
            blocks.fold(0, |found, (index, block)| {
                row[index] = block;
                found | 1 << index
            })
        };
        match (how.mode, mask) {
            (CompositeMode::SrcOver, None) => {}
            (CompositeMode::SrcOver, Some(mask)) => under.blend_shaded(level, mask, &shade, opacity),
            (mode, _) => under.combine(mode, mask, |start| block_at(start).unwrap_or_default(), opacity),
        }
    }

    /// Combines each pixel that `mode` can change with its source.
    fn combine(&mut self, mode: CompositeMode, mask: Option<Mask<'_>>, shade: impl Fn(IVec2) -> Block, opacity: f32) {
        self.colors = Colors::Many;
        let changed = if mode.is_unbounded() { self.area } else { mask.map(|mask| mask.area()).unwrap_or_default() };
        let changed = changed.intersection(self.area).translated(-self.area.min);
        if changed.is_empty() {
            return;
        }
        for row in changed.min.y as usize..changed.max.y as usize {
            let y = self.area.min.y + row as i32;
            for column in changed.min.x as usize / BLOCK..(changed.max.x as usize).div_ceil(BLOCK) {
                let start = IVec2::new(self.area.min.x + (column * BLOCK) as i32, y);
                let mut sources = [Vec4::ZERO; BLOCK];
                let block_area = Area { min: start, max: start + IVec2::new(BLOCK as i32, 1) };
                if let Some(mask) = mask.and_then(|mask| mask.cropped(block_area)) {
                    let pixels = shade(start);
                    for (index, &coverage) in ((mask.area().min.x - start.x) as usize..).zip(mask.row(y)) {
                        sources[index] = premultiplied(pixels[index]) * (f32::from(coverage) * opacity / 255.0);
                    }
                }
                let old = self.surface.block(column, row);
                let new = std::array::from_fn(|i| straight(combine(mode, sources[i], premultiplied(old[i]))));
                if new != old {
                    self.surface.set_block(column, row, new);
                }
            }
        }
    }
}

/// Inks row `y` of an empty surface with premultiplied `colors`, four numbers for each pixel, times `share`.
fn write_row(surface: &mut Surface, y: usize, colors: &[f32], share: f32) {
    for (column, colors) in colors.as_chunks::<4>().0.chunks(BLOCK).enumerate() {
        if colors.iter().any(|color| color[3] * share >= 0.5 / 255.0) {
            let mut block = Block::default();
            for (pixel, &color) in block.iter_mut().zip(colors) {
                *pixel = straight(Vec4::from_array(color) * share);
            }
            surface.set_block(column, y, block);
        }
    }
}
