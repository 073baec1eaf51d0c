//! What colour each point of a figure gets.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
use glam::{IVec2, Mat3, Vec2};
use palette::SrgbLuma;

use super::Colors;
use super::blend::mixed;
use super::gradient::{colors_at, places};
use super::image::{Columns, Sampler};
use crate::Color;
use crate::display::pixel::Pixel;
use crate::display::{ColorRamp, Extend, Gradient, Image, Paint, PaintSource, is_upright, project};
use crate::raster::lanes;
use crate::raster::rgba::{channel, load, store};
use crate::raster::surface::{BLOCK, Block, STRIP, bits};

/// A paint made ready for one draw. Its colours leave out the paint's opacity.
pub(crate) struct Shader<'a> {
    base: Stage<'a>,
    overlays: [Option<(Stage<'a>, f32)>; 2],
}

impl<'a> Shader<'a> {
    /// For a figure that `to_canvas` puts about the canvas point `center`, in a group that `is_blurred` or not.
    pub(crate) fn new(paint: &Paint<'a>, to_canvas: Mat3, center: Vec2, is_blurred: bool) -> Self {
        let stage = |source, tint| Stage::new(source, tint, to_canvas, center, is_blurred);
        let overlays =
            paint.overlays.map(|overlay| overlay.map(|it| (stage(it.source, it.tint), it.tint.a.clamp(0.0, 1.0))));
        Self { base: stage(paint.source, paint.tint), overlays }
    }

    pub(in crate::raster) fn colors(&self) -> Colors {
        match (&self.base.source, &self.overlays) {
            (Source::Image(_, Some(color)), [None, None]) => Colors::One(*color),
            _ => Colors::Many,
        }
    }

    /// A [`Shade`](super::blend::Shade).
    pub(crate) fn row(&self, level: Level, start: IVec2, wanted: u64, row: &mut [Block]) -> u64 {
        dispatch!(level, simd => {
            self.base.row(simd, start, wanted, row);
            for (overlay, opacity) in self.overlays.iter().flatten() {
                let mut over = [Block::default(); STRIP];
                overlay.row(simd, start, wanted, &mut over);
                for index in bits(wanted) {
                    row[index] = store(overlaid(load(simd, &row[index]), load(simd, &over[index]), *opacity));
                }
            }
        });
        wanted
    }
}

/// The colours of `under`, replaced by those of `over` as far as its alphas times `opacity` say.
#[inline(always)]
fn overlaid<S: Simd>(under: u32x8<S>, over: u32x8<S>, opacity: f32) -> u32x8<S> {
    let share = lanes::round(channel(over, 3) * opacity * (256.0 / 255.0)).cast_unsigned();
    mixed(under, over, share) | (under & 0xff00_0000)
}

/// A source and its tint.
struct Stage<'a> {
    source: Source<'a>,
    from_canvas: Mat3,
    /// For red, green and blue.
    tint: Option<[[u8; 256]; 3]>,
    /// For an upright image: the left of the strip that is being drawn, and its columns.
    strip: RefCell<Option<(i32, Columns)>>,
}

enum Source<'a> {
    Solid(Pixel),
    Gradient(&'a ColorRamp, Gradient, Extend),
    /// With the colour of its silhouette, if only its alpha counts.
    Image(Sampler<'a>, Option<[u8; 3]>),
}

impl<'a> Stage<'a> {
    fn new(source: PaintSource<'a>, color: Color, to_canvas: Mat3, center: Vec2, is_blurred: bool) -> Self {
        let solid = Color { a: 1.0, ..color }.to_srgb8();
        let Color { r, g, b, .. } = color;
        let tint = || ([r, g, b] != [1.0; 3]).then(|| [r, g, b].map(tint_table));
        let sampler = |image: &'a Image, extend, transform| {
            Sampler::new(image, shrink_at(center, inverse(to_canvas * transform)), extend, is_blurred)
        };
        let (source, transform, tint) = match source {
            PaintSource::Solid => (Source::Solid(solid), Mat3::IDENTITY, None),
            PaintSource::Gradient { ramp, geometry, extend, transform } => {
                (Source::Gradient(ramp, geometry, extend), transform, tint())
            }
            PaintSource::Image { image, extend, transform } => {
                (Source::Image(sampler(image, extend, transform), None), transform, tint())
            }
            PaintSource::ImageAlpha { image, extend, transform } => {
                (Source::Image(sampler(image, extend, transform), solid.first_chunk().copied()), transform, None)
            }
        };
        Self { source, from_canvas: inverse(to_canvas * transform), tint, strip: RefCell::new(None) }
    }

    /// Writes the `wanted` blocks of the row from `start`. Each kind of source has a loop of its own.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, start: IVec2, wanted: u64, row: &mut [Block]) {
        match &self.source {
            Source::Solid(pixel) => bits(wanted).for_each(|index| row[index] = [*pixel; _]),
            Source::Gradient(ramp, geometry, extend) => {
                // Apart, the square roots of one block need not wait for the table reads of the last.
                let mut all = [f32x8::splat(simd, 0.0); STRIP];
                for index in bits(wanted) {
                    let (x, y) = self.points(simd, start, index);
                    all[index % STRIP] = places(geometry, x, y);
                }
                for index in bits(wanted) {
                    row[index] = colors_at(ramp, all[index % STRIP], *extend);
                }
            }
            Source::Image(sampler, silhouette) => {
                let silhouette = silhouette.map(|[r, g, b]| u32::from_le_bytes([r, g, b, 0]));
                if is_upright(&self.from_canvas) && sampler.is_separable() {
                    let Mat3 { y_axis, z_axis, .. } = self.from_canvas;
                    let mut strip = self.strip.borrow_mut();
                    let (left, columns) = strip.get_or_insert_with(|| (i32::MIN, Columns::default()));
                    if std::mem::replace(left, start.x) != start.x {
                        for index in 0..STRIP {
                            sampler.set_column(columns, index, self.points(simd, start, index).0);
                        }
                    }
                    let rows = sampler.rows(y_axis.y * (start.y as f32 + 0.5) + z_axis.y);
                    for index in bits(wanted) {
                        row[index] = store(rows.footprint(simd, columns, index % STRIP).pixels(silhouette));
                    }
                } else {
                    for index in bits(wanted) {
                        let (x, y) = self.points(simd, start, index);
                        row[index] = store(sampler.footprint(x, y).pixels(silhouette));
                    }
                }
            }
        }
        if let Some([red, green, blue]) = &self.tint {
            for index in bits(wanted) {
                row[index] = row[index]
                    .map(|[r, g, b, a]| [red[usize::from(r)], green[usize::from(g)], blue[usize::from(b)], a]);
            }
        }
    }

    /// The centres of the pixels of one block of the row from `start`, in the source's space.
    #[inline(always)]
    fn points<S: Simd>(&self, simd: S, start: IVec2, index: usize) -> (f32x8<S>, f32x8<S>) {
        let Mat3 { x_axis: step, y_axis, z_axis } = self.from_canvas;
        let first = y_axis * (start.y as f32 + 0.5) + z_axis;
        let columns = lanes::offsets(simd) + ((start.x + (index * BLOCK) as i32) as f32 + 0.5);
        let (x, y) = (columns * step.x + first.x, columns * step.y + first.y);
        if (step.z, first.z) == (0.0, 1.0) {
            return (x, y);
        }
        let w = columns * step.z + first.z;
        (x / w, y / w)
    }
}

/// The inverse of `transform`, which is NaN if there is none.
fn inverse(transform: Mat3) -> Mat3 {
    transform.as_dmat3().inverse().as_mat3()
}

/// The most source px that one canvas px spans at `point`.
fn shrink_at(point: Vec2, from_canvas: Mat3) -> f32 {
    let source = |point: Vec2| project(from_canvas, point);
    source(point).distance(source(point + Vec2::X)).max(source(point).distance(source(point + Vec2::Y)))
}

/// What each 8-bit level becomes when it is multiplied by `factor` in linear light.
fn tint_table(factor: f32) -> [u8; 256] {
    std::array::from_fn(|level| {
        SrgbLuma::<u8>::from_linear(SrgbLuma::new(level as u8).into_linear::<f32>() * factor).luma
    })
}
