//! What colour each point of a figure gets.

use fearless_simd::{Level, Simd, dispatch};
use glam::{IVec2, Mat3, Vec2, Vec3, Vec4};
use palette::{LinSrgb, Srgb};

use super::image::Sampler;
use crate::Color;
use crate::raster::pixel::straight;
use crate::raster::surface::{BLOCK, Block, bits};
use crate::raster::{ColorRamp, Extend, Gradient, Image, Pixel, lanes};

/// What a figure is filled with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint<'a> {
    pub(crate) source: Source<'a>,
    /// Multiplies the source in linear light. Its alpha is the opacity.
    pub(crate) tint: Color,
    /// Replaces the colour by as much as its own alpha, and leaves the alpha as it is. Its own glaze comes next.
    pub(crate) glaze: Option<&'a Paint<'a>>,
}

/// Where a paint's colours come from. Each `transform` leads from the source's own space to the canvas.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    /// White, so the tint is the colour.
    Solid,
    Gradient {
        ramp: &'a ColorRamp,
        geometry: Gradient,
        extend: Extend,
        transform: Mat3,
    },
    Image {
        image: &'a Image,
        extend: Extend,
        transform: Mat3,
    },
    /// White, with the image's alpha.
    ImageAlpha {
        image: &'a Image,
        extend: Extend,
        transform: Mat3,
    },
}

impl<'a> Paint<'a> {
    pub(crate) const fn new(source: Source<'a>) -> Self {
        Self { source, tint: Color::WHITE, glaze: None }
    }

    pub(crate) const fn solid(color: Color) -> Self {
        Self { source: Source::Solid, tint: color, glaze: None }
    }

    /// Whether every point gets the tint.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.source, Source::Solid) && self.glaze.is_none()
    }
}

/// A paint made ready for one draw. Its colours leave out the paint's opacity.
pub(crate) struct Shader<'a> {
    base: Coat<'a>,
    glazes: [Option<(Coat<'a>, f32)>; 2],
}

impl<'a> Shader<'a> {
    /// For a figure about the canvas point `center`.
    pub(crate) fn new(paint: &Paint<'a>, center: Vec2) -> Self {
        let glazes = [paint.glaze, paint.glaze.and_then(|glaze| glaze.glaze)];
        let glazes = glazes.map(|glaze| glaze.map(|glaze| (Coat::new(glaze, center), glaze.tint.a.clamp(0.0, 1.0))));
        Self { base: Coat::new(paint, center), glazes }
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
        for (glaze, opacity) in self.glazes.iter().flatten() {
            for (pixel, over) in block.iter_mut().zip(glaze.block(simd, start)).filter(|(_, over)| over[3] > 0) {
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
struct Coat<'a> {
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

impl<'a> Coat<'a> {
    fn new(paint: &Paint<'a>, center: Vec2) -> Self {
        let solid = Color { a: 1.0, ..paint.tint }.to_srgb8();
        let Color { r, g, b, .. } = paint.tint;
        let tint = ([r, g, b] != [1.0; 3]).then(|| LinSrgb::new(r, g, b));
        let sampler =
            |image: &'a Image, extend, transform| image.sampler(shrink_at(center, inverse(transform)), extend);
        let (colors, transform, tint) = match paint.source {
            Source::Solid => (Colors::Solid(solid), Mat3::IDENTITY, None),
            Source::Gradient { ramp, geometry, extend, transform } => {
                (Colors::Gradient(ramp, geometry, extend), transform, tint)
            }
            Source::Image { image, extend, transform } => {
                (Colors::Image(sampler(image, extend, transform)), transform, tint)
            }
            Source::ImageAlpha { image, extend, transform } => {
                (Colors::ImageAlpha(sampler(image, extend, transform), solid), transform, None)
            }
        };
        Self { colors, from_canvas: inverse(transform), tint }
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
            Colors::Gradient(ramp, geometry, extend) => ramp.at(geometry.places(x, y), *extend),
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

fn flattened(point: Vec3) -> Vec2 {
    point.truncate() / point.z
}

/// The most source px that one canvas px spans at `point`.
fn shrink_at(point: Vec2, from_canvas: Mat3) -> f32 {
    let source = |point: Vec2| flattened(from_canvas * point.extend(1.0));
    source(point).distance(source(point + Vec2::X)).max(source(point).distance(source(point + Vec2::Y)))
}

fn tinted([r, g, b, a]: Pixel, tint: LinSrgb) -> Pixel {
    let Srgb { red, green, blue, .. } = Srgb::<u8>::from_linear(Srgb::new(r, g, b).into_linear::<f32>() * tint);
    [red, green, blue, a]
}
