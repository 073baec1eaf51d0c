//! A frame depends on its draws alone.

use fearless_simd::Level;
use glam::{Affine2, Vec3};
use proptest::prelude::*;

use super::*;

#[derive(Clone, Debug)]
struct Draw {
    shape: usize,
    transform: Mat3,
    color: Color,
    effects: Effects,
    gradient: bool,
    under: bool,
    grouped: bool,
}

/// Mostly within `range`, and now and then absurd.
fn number(range: std::ops::Range<f32>) -> impl Strategy<Value = f32> {
    let absurd = [0.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 1e-30, 1e6, -4e4];
    prop_oneof![60 => range, 1 => proptest::sample::select(absurd.to_vec())]
}

fn point(range: std::ops::Range<f32>) -> impl Strategy<Value = Vec2> {
    (number(range.clone()), number(range)).prop_map(Vec2::from)
}

fn transform() -> impl Strategy<Value = Mat3> {
    (point(-10.0..70.0), point(-2.0..2.0), point(-2.0..2.0), point(-0.05..0.05), 0..3).prop_map(
        |(to, x, y, tilt, kind)| {
            let linear = match kind {
                0 => Mat3::IDENTITY,
                1 => Mat3::from_cols(x.extend(0.0), y.extend(0.0), Vec3::Z),
                _ => Mat3::from_cols(x.extend(tilt.x), y.extend(tilt.y), Vec3::Z),
            };
            Mat3::from_translation(to) * linear
        },
    )
}

fn effects() -> impl Strategy<Value = Effects> {
    let rarely = |range: std::ops::Range<f32>| proptest::option::weighted(0.25, (point(range.clone()), point(range)));
    (rarely(0.0..9.0), rarely(0.0..70.0), rarely(0.0..35.0)).prop_map(|(blur, wipe, clip)| Effects {
        blur: blur.map_or(Vec2::ZERO, |(blur, _)| blur),
        wipe: wipe.map(|(opaque, clear)| Wipe { opaque, clear }),
        clip: clip.map(|(min, max)| ClipRect { rect: Rect { min, max: max + 35.0 }, transform: Affine2::IDENTITY }),
    })
}

fn frame() -> impl Strategy<Value = Vec<Draw>> {
    let color = ([number(0.0..1.0), number(0.0..1.0), number(0.0..1.0)], number(0.0..1.5));
    let draw = (0..2usize, transform(), color, effects(), any::<[bool; 3]>()).prop_map(
        |(shape, transform, ([r, g, b], a), effects, [gradient, under, grouped])| Draw {
            shape,
            transform,
            color: Color::linear(r, g, b, a),
            effects,
            gradient,
            under,
            grouped,
        },
    );
    proptest::collection::vec(draw, 1..6)
}

struct Kit {
    /// Each glyph and its dilation.
    shapes: [(Shape, Shape); 2],
    ramp: ColorRamp,
}

impl Kit {
    fn new() -> Self {
        let shapes =
            [glyph_shape('&', 20.0), glyph_shape('g', 70.0)].map(|shape| (shape.dilated(2.0, TOLERANCE), shape));
        Self { shapes, ramp: ColorRamp::new(&[(0.0, css("gold")), (1.0, css("#00f8"))]) }
    }

    fn render(&self, canvas: &mut Canvas, draws: &[Draw]) -> Picture {
        canvas.clear();
        for &Draw { shape, transform, color, effects, gradient, under, grouped } in draws {
            let (outer, inner) = &self.shapes[shape];
            let geometry = Gradient::Linear { start: Vec2::ZERO, end: Vec2::splat(9.0) };
            let shaded = PaintSource::Gradient {
                ramp: &self.ramp,
                geometry,
                extend: Extend::Reflect,
                transform: Mat3::IDENTITY,
            };
            let paint = Paint { tint: color, ..Paint::new(if gradient { shaded } else { PaintSource::Solid }) };
            if grouped {
                canvas.push_group(transformed_bounds(outer.bounds(), transform), effects.blur.min(Vec2::splat(9.0)));
            }
            let figure = Figure { parts: &whole(outer), transform };
            canvas.fill_under(figure, &whole(inner)[..usize::from(under)], color.r, &paint, &effects);
            if grouped {
                canvas.pop_group(&Composite { opacity: color.g, wipe: effects.wipe, ..Composite::OVER });
            }
        }
        Picture::of(canvas)
    }
}

/// Every level that this processor can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    [best, Level::baseline()].into_iter().chain(lesser.into_iter().flatten()).collect()
}

static KIT: std::sync::LazyLock<Kit> = std::sync::LazyLock::new(Kit::new);

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_simd_level_gives_the_same_pixels(draws in frame(), background: Pixel, transparent: bool) {
        let surface = Surface::new(67, 61, if transparent { [0; 4] } else { background });
        let render = |level| KIT.render(&mut Canvas::with_level(level, surface.clone()), &draws);
        let pictures: Vec<_> = levels().into_iter().map(render).collect();
        prop_assert!(pictures.iter().all(|picture| *picture == pictures[0]));
    }

    #[test]
    fn earlier_frames_leave_no_trace(earlier in frame(), draws in frame()) {
        let mut canvas = Canvas::new(67, 61, [0; 4]);
        let fresh = KIT.render(&mut canvas, &draws);
        prop_assert!(KIT.render(&mut canvas, &draws) == fresh);
        KIT.render(&mut canvas, &earlier);
        prop_assert!(KIT.render(&mut canvas, &draws) == fresh);
        let surface = canvas.finish();
        for y in 0..61 {
            let inked = |x: usize| surface.spans(y).any(|span| span.contains(&x));
            prop_assert!(surface.row(y).iter().enumerate().all(|(x, &pixel)| pixel == [0; 4] || inked(x) && pixel[3] > 0));
        }
    }
}

#[test]
fn a_shape_looks_the_same_wherever_it_is() {
    let shape = glyph_shape('g', 90.0);
    let strip = |x: usize| {
        let picture =
            Picture::drawn(600, 100, |canvas| fill(canvas, &shape, at(x as f32 + 0.25, 70.0), &WHITE, &Effects::NONE));
        picture.pixels.chunks(600).flat_map(|row| row[x..x + 70].to_vec()).collect::<Vec<_>>()
    };
    assert!(strip(0).contains(&[255; 4]));
    // Ink is tracked in words of 512 px.
    assert!([3, 461, 490, 511].into_iter().all(|x| strip(x) == strip(0)));
}
