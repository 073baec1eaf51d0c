//! COLR glyphs: flattened once into a list of steps, and replayed under any transform.

use glam::{Affine2, Mat3, Vec2};
use kurbo::{BezPath, Point};

use crate::raster::{
    Canvas, ColorRamp, Composite, CompositeMode, Effects, Extend, Figure, Gradient, Paint, Placed, Shape, ShapeBuilder,
    Source, transformed_bounds,
};
use crate::text::{self, ColorBrush, ColorNode};
use crate::{Color, Rect};

pub(super) struct Layers {
    pub(super) steps: Vec<Step>,
    pub(super) bounds: Rect,
}

pub(super) enum Step {
    Fill(Shape, Ink),
    Push,
    /// Lays down what was drawn since its `Push`, within the shape if there is one.
    Pop(Option<Shape>, CompositeMode),
}

pub(super) enum Ink {
    Solid(Color),
    Gradient { ramp: ColorRamp, geometry: Gradient, extend: Extend, transform: Mat3 },
}

impl Layers {
    pub(super) fn new(nodes: &[ColorNode], bounds: Rect, tolerance: f32, builder: &mut ShapeBuilder) -> Self {
        let mut steps = Vec::new();
        record(nodes, &mut steps, &mut |path| {
            let mut shape = Shape::default();
            builder.fill(path, tolerance, &mut shape);
            shape
        });
        Self { steps, bounds }
    }

    /// Draws into an open group.
    pub(super) fn replay(&self, canvas: &mut Canvas, transform: Mat3) {
        for step in &self.steps {
            match step {
                Step::Fill(shape, ink) => {
                    let parts = &[Placed { shape, offset: Vec2::ZERO }];
                    canvas.fill(Figure { parts, transform }, &ink.paint(transform), &Effects::NONE);
                }
                Step::Push => canvas.push_group(transformed_bounds(self.bounds, transform), Vec2::ZERO),
                Step::Pop(shape, mode) => {
                    let parts = shape.as_ref().map(|shape| [Placed { shape, offset: Vec2::ZERO }]);
                    let shape = parts.as_ref().map(|parts| Figure { parts, transform });
                    canvas.pop_group(&Composite { mode: *mode, shape, ..Composite::OVER });
                }
            }
        }
    }
}

fn record(nodes: &[ColorNode], steps: &mut Vec<Step>, flatten: &mut dyn FnMut(&BezPath) -> Shape) {
    for node in nodes {
        match node {
            ColorNode::Fill { shape, clips, brush } => {
                steps.extend(clips.iter().map(|_| Step::Push));
                steps.push(Step::Fill(flatten(shape), Ink::new(brush)));
                steps.extend(clips.iter().map(|clip| Step::Pop(Some(flatten(clip)), CompositeMode::SrcOver)));
            }
            ColorNode::Group { mode, children } => {
                steps.push(Step::Push);
                record(children, steps, flatten);
                steps.push(Step::Pop(None, *mode));
            }
        }
    }
}

impl Ink {
    fn new(brush: &ColorBrush) -> Self {
        let (gradient, stops, extend, transform) = match brush {
            ColorBrush::Solid(color) => return Self::Solid(*color),
            ColorBrush::Gradient { gradient, stops, extend, transform } => (gradient, stops, *extend, transform),
        };
        let mut transform = Mat3::from(Affine2::from_cols_array(&transform.as_coeffs().map(|value| value as f32)));
        let vector = |point: Point| Vec2::new(point.x as f32, point.y as f32);
        let geometry = match *gradient {
            text::Gradient::Linear { start, end } => Gradient::Linear { start: vector(start), end: vector(end) },
            text::Gradient::Radial { start, start_radius, end, end_radius } => {
                Gradient::Radial { start: vector(start), start_radius, end: vector(end), end_radius }
            }
            text::Gradient::Sweep { center, start_degrees, end_degrees } => {
                // A font's angles run towards −y, and the canvas's towards +y.
                transform *= Mat3::from_translation(vector(center)) * Mat3::from_scale(Vec2::new(1.0, -1.0));
                Gradient::Sweep { center: Vec2::ZERO, start_angle: start_degrees, end_angle: end_degrees }
            }
        };
        let ramp = ColorRamp::new(&stops.iter().map(|stop| (stop.offset, stop.color)).collect::<Vec<_>>());
        Self::Gradient { ramp, geometry, extend, transform }
    }

    fn paint(&self, to_canvas: Mat3) -> Paint<'_> {
        match *self {
            Self::Solid(color) => Paint::solid(color),
            Self::Gradient { ref ramp, geometry, extend, transform } => {
                Paint::new(Source::Gradient { ramp, geometry, extend, transform: to_canvas * transform })
            }
        }
    }
}
