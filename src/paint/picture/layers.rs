//! COLR glyphs and the shapes of an SVG: flattened once into a list of steps, and replayed under any transform.

use std::sync::Arc;

use glam::{Affine2, Mat3, Vec2};
use kurbo::{Affine, BezPath, Point};

use crate::display::{
    ColorRamp, Composite, CompositeMode, Cutouts, DisplayList, Effects, Extend, Geometry, Gradient, GroupId, Paint,
    PaintSource, PlacedShape, Role, Shape, ShapeBuilder, Tag, transformed_bounds,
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
    /// Lays down what was drawn since its `Push`, within the shape if there is one, and with an opacity.
    Pop(Option<Shape>, CompositeMode, f32),
}

pub(crate) enum LayerPaint {
    Solid(Color),
    Gradient { ramp: Arc<ColorRamp>, geometry: Gradient, extend: Extend, transform: Mat3, opacity: f32 },
}

impl Layers {
    pub(crate) fn new(nodes: &[ColorNode], bounds: Rect, tolerance: f32, builder: &mut ShapeBuilder) -> Self {
        let mut steps = Vec::new();
        add_steps(nodes, &mut steps, &mut |path| {
            let mut shape = Shape::default();
            builder.fill(path, tolerance, &mut shape);
            shape.geometry = Geometry::Path(Arc::new(path.clone()));
            shape
        });
        Self { steps, bounds }
    }

    /// Whether it needs no group to be drawn at full opacity.
    pub(crate) fn is_flat(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, Step::Fill(..)))
    }

    /// Records into an open group, unless it [is flat](Self::is_flat).
    pub(crate) fn record<'a>(&'a self, list: &mut DisplayList<'a>, character: u32, transform: Mat3) {
        let placed = |shape| PlacedShape { character, ..PlacedShape::new(shape, Vec2::ZERO) };
        let mut open = Vec::new();
        // Level 0 is the whole picture's.
        for (level, step) in (1..=u16::MAX).chain(std::iter::repeat(u16::MAX)).zip(&self.steps) {
            match step {
                Step::Fill(shape, _) if shape.is_empty() => {}
                Step::Fill(shape, paint) => {
                    list.add_shape(placed(shape));
                    list.fill(
                        Tag { role: Role::Picture, level },
                        transform,
                        &paint.borrowed(),
                        &Effects::NONE,
                        Cutouts::NONE,
                    );
                }
                Step::Push => {
                    list.push_group(transformed_bounds(self.bounds, transform), Vec2::ZERO);
                    open.push(level);
                }
                &Step::Pop(ref shape, mode, opacity) => {
                    let own = open.pop().and_then(|level| list.picture_id(character, level));
                    let id = if mode.is_matte() { Some(GroupId::Matte) } else { own };
                    let shape = shape.as_ref().map(|shape| (placed(shape), transform));
                    list.pop_group(Composite { mode, opacity, id, ..Composite::OVER }, shape);
                }
            }
        }
    }
}

pub(super) fn matrix(transform: Affine) -> Mat3 {
    Affine2::from_cols_array(&transform.as_coeffs().map(|value| value as f32)).into()
}

fn add_steps(nodes: &[ColorNode], steps: &mut Vec<Step>, flatten: &mut dyn FnMut(&BezPath) -> Shape) {
    for node in nodes {
        match node {
            ColorNode::Fill { shape, clips, brush } => {
                steps.extend(clips.iter().map(|_| Step::Push));
                steps.push(Step::Fill(flatten(shape), LayerPaint::new(brush)));
                steps.extend(clips.iter().map(|clip| Step::Pop(Some(flatten(clip)), CompositeMode::SrcOver, 1.0)));
            }
            ColorNode::Group { mode, children } => {
                steps.push(Step::Push);
                add_steps(children, steps, flatten);
                steps.push(Step::Pop(None, CompositeMode::from_colr(*mode as u8), 1.0));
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
        let mut transform = matrix(*transform);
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
        Self::Gradient { ramp: Arc::new(ramp), geometry, extend, transform, opacity: 1.0 }
    }

    /// Under `outer`, and with its alpha multiplied by `share`.
    pub(super) fn adapted(&self, outer: Mat3, share: f32) -> Self {
        match *self {
            Self::Solid(color) => Self::Solid(Color { a: color.a * share, ..color }),
            Self::Gradient { ref ramp, geometry, extend, transform, opacity } => Self::Gradient {
                ramp: ramp.clone(),
                geometry,
                extend,
                transform: outer * transform,
                opacity: opacity * share,
            },
        }
    }

    fn borrowed(&self) -> Paint<'_> {
        match *self {
            Self::Solid(color) => Paint::solid(color),
            Self::Gradient { ref ramp, geometry, extend, transform, opacity: a } => Paint {
                tint: Color { a, ..Color::WHITE },
                ..Paint::new(PaintSource::Gradient { ramp, geometry, extend, transform })
            },
        }
    }
}
