//! What colour each point of a figure gets.

use fearless_simd::{Level, Simd, dispatch};
use glam::{IVec2, Mat3, Vec2, Vec4};
use palette::{LinSrgb, Srgb};

use super::gradient::{colors_at, places};
use super::image::Sampler;
use crate::Color;
use crate::display::pixel::{Pixel, straight};
use crate::display::{ColorRamp, Extend, Gradient, Image, Paint, PaintSource, project};
use crate::raster::lanes;

use crate::raster::surface::{BLOCK, Block, bits};

/// A paint made ready for one draw. Its colours leave out the paint's opacity.
pub(crate) struct Shader<'a> {
    base: Stage<'a>,
    overlays: [Option<(Stage<'a>, f32)>; 2],
}

impl<'a> Shader<'a> {
    /// For a figure that `to_canvas` puts about the canvas point `center`.
    pub(crate) fn new(paint: &Paint<'a>, to_canvas: Mat3, center: Vec2) -> Self {
        let stage = |source, tint| Stage::new(source, tint, to_canvas, center);
        let overlays =
            paint.overlays.map(|overlay| overlay.map(|it| (stage(it.source, it.tint), it.tint.a.clamp(0.0, 1.0))));
        Self { base: stage(paint.source, paint.tint), overlays }
    }

    /// A [`Shade`](super::blend::Shade).
    pub(crate) fn row(&self, level: Level, start: IVec2, wanted: u64, row: &mut [Block]) -> u64 {
        dispatch!(level, simd => for index in bits(wanted) {
            row[index] = self.block(simd, start + IVec2::X * (index * BLOCK) as i32);
        });
        wanted
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, start: IVec2) -> Block {
        let mut block = self.base.block(simd, start);
        for (overlay, opacity) in self.overlays.iter().flatten() {
            for (pixel, over) in block.iter_mut().zip(overlay.block(simd, start)).filter(|(_, over)| over[3] > 0) {
                let share = (f32::from(over[3]) * opacity * (256.0 / 255.0) + 0.5) as u16;
                for (under, over) in pixel.iter_mut().zip(over).take(3) {
                    *under = ((u16::from(*under) * (256 - share) + u16::from(over) * share + 128) >> 8) as u8;
                }
            }
        }
        block
    }
}

/// A source and its tint.
struct Stage<'a> {
    colors: Colors<'a>,
    from_canvas: Mat3,
    tint: Option<LinSrgb>,
}

enum Colors<'a> {
    Solid(Pixel),
    Gradient(&'a ColorRamp, Gradient, Extend),
    Image(Sampler<'a>),
    ImageAlpha(Sampler<'a>, Pixel),
}

impl<'a> Stage<'a> {
    fn new(source: PaintSource<'a>, color: Color, to_canvas: Mat3, center: Vec2) -> Self {
        let solid = Color { a: 1.0, ..color }.to_srgb8();
        let Color { r, g, b, .. } = color;
        let tint = ([r, g, b] != [1.0; 3]).then(|| LinSrgb::new(r, g, b));
        let sampler = |image: &'a Image, extend, transform| {
            Sampler::new(image, shrink_at(center, inverse(to_canvas * transform)), extend)
        };
        let (colors, transform, tint) = match source {
            PaintSource::Solid => (Colors::Solid(solid), Mat3::IDENTITY, None),
            PaintSource::Gradient { ramp, geometry, extend, transform } => {
                (Colors::Gradient(ramp, geometry, extend), transform, tint)
            }
            PaintSource::Image { image, extend, transform } => {
                (Colors::Image(sampler(image, extend, transform)), transform, tint)
            }
            PaintSource::ImageAlpha { image, extend, transform } => {
                (Colors::ImageAlpha(sampler(image, extend, transform), solid), transform, None)
            }
        };
        Self { colors, from_canvas: inverse(to_canvas * transform), tint }
    }

    /// The pixels from `start` rightwards.
    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, start: IVec2) -> Block {
        let (first, step) = (self.from_canvas * (start.as_vec2() + 0.5).extend(1.0), self.from_canvas.x_axis);
        let offsets = lanes::offsets(simd);
        let w = offsets * step.z + first.z;
        let (x, y) = ((offsets * step.x + first.x) / w, (offsets * step.y + first.y) / w);
        let point = |lane: usize| Vec2::new(x[lane], y[lane]);
        let block: Block = match &self.colors {
            Colors::Solid(pixel) => [*pixel; _],
            Colors::Gradient(ramp, geometry, extend) => colors_at(ramp, places(geometry, x, y), *extend),
            Colors::Image(sampler) => std::array::from_fn(|lane| straight(sampler.at(point(lane)))),
            Colors::ImageAlpha(sampler, [r, g, b, _]) => {
                std::array::from_fn(|lane| [*r, *g, *b, straight(Vec4::W * sampler.at(point(lane)).w)[3]])
            }
        };
        self.tint.map_or(block, |tint| block.map(|pixel| tinted(pixel, tint)))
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

fn tinted([r, g, b, a]: Pixel, tint: LinSrgb) -> Pixel {
    let Srgb { red, green, blue, .. } = Srgb::<u8>::from_linear(Srgb::new(r, g, b).into_linear::<f32>() * tint);
    [red, green, blue, a]
}
