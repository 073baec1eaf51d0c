//! Any shapes, with any transforms, paints and effects.

use fearless_simd::Level;
use glam::{Affine2, Mat3, Vec2, Vec3};
use image::{Rgba, RgbaImage};
use kurbo::{BezPath, Point};

use super::choices::Choices;
use crate::display::Overlay;
use crate::display::{
    ClipRect, ColorRamp, Composite, CompositeMode, Effects, Extend, Figure, Gradient, Image, Paint, PaintSource,
    PlacedShape, Shape, ShapeBuilder, TOLERANCE, Wipe,
};
use crate::raster::{Canvas, Surface, Transfer};
use crate::{Color, Rect};

/// Steps in one drawing, so that a slow one points to a fault.
const STEPS: usize = 12;

/// The drawing that `bytes` describe has the same pixels at the best SIMD level and at the baseline, and with warm
/// caches and cold ones.
pub fn check_raster(bytes: &[u8]) {
    let mut choices = Choices(bytes);
    let (width, height) = choices.one_of(&[(67, 61), (67, 61), (1, 1), (9, 80), (530, 20)]);
    let surface = Surface::new(width, height, choices.rarely(Choices::bytes).unwrap_or_default());
    let kit = Kit::new(&mut choices);
    let mut canvas = Canvas::with_level(Level::new(), surface.clone());
    let pixels = kit.draw(choices, &mut canvas);
    assert!(kit.draw(choices, &mut Canvas::with_level(Level::baseline(), surface)) == pixels, "at the baseline");
    assert!(kit.draw(choices, &mut canvas) == pixels, "with warm caches");
}

/// What a drawing is made of.
struct Kit {
    shapes: [Shape; 3],
    ramp: ColorRamp,
    image: Image,
}

impl Kit {
    fn new(choices: &mut Choices<'_>) -> Self {
        let (outline, mut derived) = (Shape::from_path(&path(choices), TOLERANCE), Shape::default());
        let (mut builder, width) = (ShapeBuilder::default(), choices.number(0.0..9.0));
        match choices.rarely(|choices| choices.number(0.0..1.0)) {
            Some(fraction) => builder.trace(&outline, fraction, width, TOLERANCE, &mut derived),
            None => builder.dilate(&outline, width, TOLERANCE, &mut derived),
        }
        let shapes = [outline, derived, Shape::rect(rect(choices))];
        let ramp = ColorRamp::new(&[0.0, 0.4, 1.0].map(|place| (place, color(choices))));
        let (width, height, colors) = (1 + choices.below(9), 1 + choices.below(9), [choices.bytes(), choices.bytes()]);
        let picture = RgbaImage::from_fn(width as u32, height as u32, |x, y| Rgba(colors[(x + y) as usize % 2]));
        Self { shapes, ramp, image: Image::new(picture) }
    }

    fn draw(&self, mut choices: Choices<'_>, canvas: &mut Canvas) -> Vec<u8> {
        canvas.clear();
        let choices = &mut choices;
        for _ in 0..STEPS {
            match choices.below(8) {
                _ if choices.is_spent() => break,
                4 | 5 => canvas.push_group(rect(choices), blur(choices)),
                6 => self.pop_group(choices, canvas),
                7 => canvas.end_sample(),
                _ => self.fill(choices, canvas),
            }
        }
        (0..STEPS).for_each(|_| self.pop_group(choices, canvas));
        let surface = canvas.finish();
        let mut pixels = vec![0; surface.width() * surface.height() * 4];
        surface.copy_to(&mut pixels, surface.width() * 4, Transfer::Straight);
        pixels
    }

    fn fill(&self, choices: &mut Choices<'_>, canvas: &mut Canvas) {
        let (parts, inner) = (self.parts(choices), choices.rarely(|choices| self.parts(choices)).unwrap_or_default());
        let figure = Figure { parts: &parts, transform: transform(choices) };
        let overlay =
            choices.rarely(|choices| self.paint(choices)).map(|it| Overlay { source: it.source, tint: it.tint });
        let paint = Paint { overlays: [overlay, None], ..self.paint(choices) };
        let effects = Effects { blur: blur(choices), wipe: choices.rarely(wipe), clip: choices.rarely(clip) };
        canvas.fill_under(figure, &inner, choices.number(0.0..1.0), &paint, &effects);
    }

    fn pop_group(&self, choices: &mut Choices<'_>, canvas: &mut Canvas) {
        let parts = choices.rarely(|choices| self.parts(choices));
        canvas.pop_group(&Composite {
            id: None,
            is_channel: false,
            opacity: 1.0 - choices.number(0.0..1.0),
            gain: choices.number(1.0..3.0),
            mode: choices.rarely(|it| CompositeMode::from_colr(it.below(29) as u8)).unwrap_or(CompositeMode::SrcOver),
            silhouette: choices.rarely(color),
            shape: parts.as_deref().map(|parts| Figure { parts, transform: transform(choices) }),
            wipe: choices.rarely(wipe),
            clip: choices.rarely(clip),
        });
    }

    fn parts(&self, choices: &mut Choices<'_>) -> Vec<PlacedShape<'_>> {
        let count = choices.one_of(&[1, 1, 2, 3]);
        (0..count).map(|_| PlacedShape::new(&self.shapes[choices.below(3)], choices.point(-9.0..9.0))).collect()
    }

    fn paint(&self, choices: &mut Choices<'_>) -> Paint<'_> {
        let source = choices.rarely(|choices| {
            let (extend, transform) =
                (choices.one_of(&[Extend::Pad, Extend::Repeat, Extend::Reflect]), transform(choices));
            match choices.below(4) {
                0 => PaintSource::Image { image: &self.image, extend, transform },
                1 => PaintSource::ImageAlpha { image: &self.image, extend, transform },
                _ => PaintSource::Gradient { ramp: &self.ramp, geometry: gradient(choices), extend, transform },
            }
        });
        Paint { tint: color(choices), ..Paint::new(source.unwrap_or(PaintSource::Solid)) }
    }
}

fn path(choices: &mut Choices<'_>) -> BezPath {
    let point = |choices: &mut Choices<'_>| Point::from(<(f32, f32)>::from(choices.point(-20.0..60.0)));
    let mut path = BezPath::new();
    path.move_to(point(choices));
    for _ in 0..2 + choices.below(10) {
        match choices.below(8) {
            0 => path.move_to(point(choices)),
            1 => path.quad_to(point(choices), point(choices)),
            2 => path.curve_to(point(choices), point(choices), point(choices)),
            _ => path.line_to(point(choices)),
        }
    }
    path
}

fn transform(choices: &mut Choices<'_>) -> Mat3 {
    let tilt = choices.rarely(|choices| choices.point(-0.05..0.05)).unwrap_or_default();
    let [x, y] = if choices.below(2) == 0 { Vec2::AXES } else { [(); 2].map(|()| choices.point(-2.0..2.0)) };
    Mat3::from_translation(choices.point(-10.0..70.0)) * Mat3::from_cols(x.extend(tilt.x), y.extend(tilt.y), Vec3::Z)
}

fn gradient(choices: &mut Choices<'_>) -> Gradient {
    let [start, end, Vec2 { x: first, y: last }] = [(); 3].map(|()| choices.point(0.0..40.0));
    choices.one_of(&[
        Gradient::Linear { start, end },
        Gradient::Radial { start, start_radius: first, end, end_radius: last },
        Gradient::Sweep { center: start, start_angle: first * 9.0, end_angle: last * 9.0 },
    ])
}

fn color(choices: &mut Choices<'_>) -> Color {
    let [r, g, b, a] = [(); 4].map(|()| 1.0 - choices.number(-0.2..1.0));
    Color::linear(r, g, b, a)
}

fn rect(choices: &mut Choices<'_>) -> Rect {
    Rect { min: choices.point(-10.0..40.0), max: choices.point(20.0..80.0) }
}

fn blur(choices: &mut Choices<'_>) -> Vec2 {
    choices.rarely(|choices| choices.point(0.0..12.0)).unwrap_or_default()
}

fn wipe(choices: &mut Choices<'_>) -> Wipe {
    Wipe { opaque: choices.point(0.0..70.0), clear: choices.point(0.0..70.0) }
}

fn clip(choices: &mut Choices<'_>) -> ClipRect {
    ClipRect { rect: rect(choices), transform: Affine2::from_mat3(choices.rarely(transform).unwrap_or_default()) }
}
