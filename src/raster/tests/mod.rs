//! The rasterizer against arithmetic, supersampling and vello_cpu.

mod blur;
mod color;
mod coverage;
mod groups;
mod purity;

use glam::{DVec2, Mat3, Vec2};
use kurbo::BezPath;
use skrifa::outline::DrawSettings;
use skrifa::prelude::*;

use super::*;
use crate::display::*;
use crate::path_pen::PathPen;
use crate::{Color, Rect};

const WHITE: Paint<'static> = Paint::solid(Color::WHITE);

/// The outline of `character` in Inter Bold, whose contours overlap, with its origin on the baseline.
fn glyph(character: char, size: f32) -> BezPath {
    let font = FontRef::new(include_bytes!("../../../fonts/InterVariable.ttf")).unwrap();
    let outline = font.outline_glyphs().get(font.charmap().map(character).unwrap()).unwrap();
    let mut pen = PathPen::default();
    outline.draw(DrawSettings::unhinted(Size::new(size), &font.axes().location([("wght", 700.0)])), &mut pen).unwrap();
    kurbo::Affine::FLIP_Y * pen.0
}

fn glyph_shape(character: char, size: f32) -> Shape {
    Shape::from_path(&glyph(character, size), TOLERANCE)
}

fn rect(left: f32, top: f32, right: f32, bottom: f32) -> Shape {
    Shape::rect(Rect::new(left, top, right, bottom))
}

fn at(x: f32, y: f32) -> Mat3 {
    Mat3::from_translation(Vec2::new(x, y))
}

fn whole(shape: &Shape) -> [PlacedShape<'_>; 1] {
    [PlacedShape::new(shape, Vec2::ZERO)]
}

fn css(color: &str) -> Color {
    color.parse().unwrap()
}

fn fill(canvas: &mut Canvas, shape: &Shape, transform: Mat3, paint: &Paint<'_>, effects: &Effects) {
    canvas.fill(Figure { parts: &whole(shape), transform }, paint, effects);
}

/// A finished frame.
#[derive(Debug, PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<Pixel>,
}

impl Picture {
    fn of(canvas: &mut Canvas) -> Self {
        let surface = canvas.finish();
        Self { width: surface.width(), pixels: (0..surface.height()).flat_map(|y| surface.row(y)).copied().collect() }
    }

    fn drawn(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Self {
        let mut canvas = Canvas::new(width, height, [0; 4]);
        draw(&mut canvas);
        Self::of(&mut canvas)
    }

    /// `shape` in white on a square canvas.
    fn of_shape(side: u32, shape: &Shape, transform: Mat3) -> Self {
        Self::drawn(side, side, |canvas| fill(canvas, shape, transform, &WHITE, &Effects::NONE))
    }

    fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    fn alphas(&self) -> Vec<f64> {
        self.pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0).collect()
    }

    /// In px².
    fn ink(&self) -> f64 {
        self.alphas().iter().sum()
    }

    fn centroid(&self) -> DVec2 {
        let center = |index: usize| DVec2::new((index % self.width) as f64, (index / self.width) as f64) + 0.5;
        self.alphas().iter().enumerate().map(|(index, &alpha)| center(index) * alpha).sum::<DVec2>() / self.ink()
    }
}

fn largest_difference(ours: &[f64], expected: &[f64]) -> f64 {
    assert_eq!(ours.len(), expected.len());
    ours.iter().zip(expected).map(|(ours, expected)| (ours - expected).abs()).fold(0.0, f64::max)
}

#[track_caller]
fn assert_near(pixel: Pixel, expected: Pixel, tolerance: u8) {
    assert!(pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance), "{pixel:?} is not {expected:?}");
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
