//! COLR glyphs: flattened once into a list of steps, and replayed under any transform.

use glam::{Affine2, Mat3, Vec2};
use kurbo::{BezPath, Point};

use crate::display::{
    ColorRamp, Composite, CompositeMode, Cutouts, DisplayList, Effects, Extend, Gradient, Paint, PaintSource,
    PlacedShape, Role, Shape, ShapeBuilder, transformed_bounds,
};
use crate::text::{self, ColorBrush, ColorNode};
use crate::{Color, Rect};

pub(crate) struct Layers {
    pub(crate) steps: Vec<Step>,
    pub(crate) bounds: Rect,
}

pub(crate) enum Step {
    Fill(Shape, LayerPaint),
    Push,
    /// Lays down what was drawn since its `Push`, within the shape if there is one.
    Pop(Option<Shape>, CompositeMode),
}

pub(crate) enum LayerPaint {
    Solid(Color),
    Gradient { ramp: ColorRamp, geometry: Gradient, extend: Extend, transform: Mat3 },
}

impl Layers {
    pub(crate) fn new(nodes: &[ColorNode], bounds: Rect, tolerance: f32, builder: &mut ShapeBuilder) -> Self {
        let mut steps = Vec::new();
        add_steps(nodes, &mut steps, &mut |path| {
            let mut shape = Shape::default();
            builder.fill(path, tolerance, &mut shape);
            shape
        });
        Self { steps, bounds }
    }

    /// Records into an open group.
    pub(crate) fn record<'a>(&'a self, list: &mut DisplayList<'a>, character: u32, transform: Mat3) {
        let placed = |shape| PlacedShape { character, ..PlacedShape::new(shape, Vec2::ZERO) };
        for step in &self.steps {
            match step {
                Step::Fill(shape, paint) => {
                    list.add_shape(placed(shape));
                    list.fill(Role::Picture.into(), transform, &paint.borrowed(), &Effects::NONE, Cutouts::NONE);
                }
                Step::Push => list.push_group(transformed_bounds(self.bounds, transform), Vec2::ZERO),
                Step::Pop(shape, mode) => list.pop_group(
                    Composite { mode: *mode, ..Composite::OVER },
                    shape.as_ref().map(|shape| (placed(shape), transform)),
                ),
            }
        }
    }
}

fn add_steps(nodes: &[ColorNode], steps: &mut Vec<Step>, flatten: &mut dyn FnMut(&BezPath) -> Shape) {
    for node in nodes {
        match node {
            ColorNode::Fill { shape, clips, brush } => {
                steps.extend(clips.iter().map(|_| Step::Push));
                steps.push(Step::Fill(flatten(shape), LayerPaint::new(brush)));
                steps.extend(clips.iter().map(|clip| Step::Pop(Some(flatten(clip)), CompositeMode::SrcOver)));
            }
            ColorNode::Group { mode, children } => {
                steps.push(Step::Push);
                add_steps(children, steps, flatten);
                steps.push(Step::Pop(None, CompositeMode::from_colr(*mode as u8)));
            }
        }
    }
}

impl LayerPaint {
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
        let extend = match extend {
            skrifa::color::Extend::Repeat => Extend::Repeat,
            skrifa::color::Extend::Reflect => Extend::Reflect,
            _ => Extend::Pad,
        };
        Self::Gradient { ramp, geometry, extend, transform }
    }

    fn borrowed(&self) -> Paint<'_> {
        match *self {
            Self::Solid(color) => Paint::solid(color),
            Self::Gradient { ref ramp, geometry, extend, transform } => {
                Paint::new(PaintSource::Gradient { ramp, geometry, extend, transform })
            }
        }
    }
}
