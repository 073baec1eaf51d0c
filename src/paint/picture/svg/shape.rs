//! The shapes of an SVG, and the picture of one at any size and at any stage of being written on.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use kurbo::{Affine, BezPath, Stroke};

use super::paint::SvgPaint;
use crate::display::{CompositeMode, Geometry, Shape, ShapeBuilder};
use crate::paint::line;
use crate::paint::picture::layers::{LayerPaint, Layers, Step, matrix};
use crate::{Rect, Warning};

/// Lengths are the file's own px.
pub(crate) struct Svg {
    pub(crate) size: Vec2,
    /// From the bottom up.
    pub(crate) shapes: Vec<Arc<SvgShape>>,
    /// Each before those within it.
    pub(crate) groups: Vec<SvgGroup>,
    pub(crate) warning: Option<Warning>,
}

/// Shapes that fade or blend as one.
#[derive(Clone)]
pub(crate) struct SvgGroup {
    pub(crate) shapes: Range<u32>,
    pub(crate) opacity: f32,
    pub(crate) mode: CompositeMode,
}

/// A path with its fill and its stroke, and the clips and masks of its groups. Lengths are the SVG's px.
pub(crate) struct SvgShape {
    pub(crate) bounds: Rect,
    pub(super) parts: Vec<Part>,
}

#[derive(Clone)]
pub(super) enum Part {
    /// Only what `is_own`, and so belongs to no clip or mask, is written on.
    Draw {
        drawing: Arc<Drawing>,
        is_own: bool,
    },
    Push,
    Pop(CompositeMode, f32),
}

pub(super) struct Drawing {
    pub(super) path: BezPath,
    /// From the space of the path and its paint.
    pub(super) transform: Affine,
    pub(super) method: Method,
    pub(super) source: SvgPaint,
    paint: LayerPaint,
}

impl Drawing {
    pub(super) fn new(path: BezPath, transform: Affine, method: Method, source: SvgPaint) -> Self {
        Self { path, transform, method, paint: source.prepared(), source }
    }
}

pub(super) enum Method {
    NonZero,
    EvenOdd,
    Stroke(Stroke),
}

/// How far a shape is written on.
#[derive(Clone, Copy)]
pub(crate) struct Writing {
    /// The share of each line that is drawn.
    pub(crate) fraction: f32,
    /// The share of the fill that shows.
    pub(crate) fill: f32,
    /// The px of a pen that goes round a fill with no stroke.
    pub(crate) pen: f32,
}

impl PartialEq for SvgShape {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl SvgShape {
    /// Its picture under `transform`, true to `tolerance` px.
    pub(in crate::paint) fn layers(
        &self,
        transform: Affine,
        writing: Option<Writing>,
        tolerance: f32,
        builder: &mut ShapeBuilder,
    ) -> Layers {
        let is_stroke = |part: &Part| matches!(part, Part::Draw { drawing, is_own: true } if matches!(drawing.method, Method::Stroke(_)));
        let has_stroke = self.parts.iter().any(is_stroke);
        let (mut steps, mut bounds) = (Vec::new(), Rect::EMPTY);
        for part in &self.parts {
            let (drawing, is_own) = match part {
                Part::Draw { drawing, is_own } => (drawing, *is_own),
                Part::Push => {
                    steps.push(Step::Push);
                    continue;
                }
                Part::Pop(mode, opacity) => {
                    steps.push(Step::Pop(None, *mode, *opacity));
                    continue;
                }
            };
            let (writing, placed) = (writing.filter(|_| is_own), transform * drawing.transform);
            let mut add = |path: BezPath, is_even_odd: bool, opacity: f32| {
                let mut shape = Shape::default();
                if is_even_odd {
                    builder.fill_even_odd(&path, tolerance, &mut shape);
                } else {
                    builder.fill(&path, tolerance, &mut shape);
                    shape.geometry = Geometry::Path(Arc::new(path));
                }
                bounds = if is_own { bounds.union(shape.bounds()) } else { bounds };
                steps.push(Step::Fill(shape, drawing.paint.adapted(matrix(placed), opacity)));
            };
            if let Method::Stroke(stroke) = &drawing.method {
                let scale = placed.as_coeffs()[..4].iter().fold(1e-9, |most, it| it.abs().max(most));
                let fraction = writing.map_or(1.0, |it| it.fraction);
                add(placed * line::outline(&drawing.path, stroke, fraction, f64::from(tolerance) / scale), false, 1.0);
                continue;
            }
            let path = placed * &drawing.path;
            let pen = writing
                .filter(|_| !has_stroke)
                .map(|it| line::outline(&path, &Stroke::new(it.pen.into()), it.fraction, tolerance.into()));
            add(path, matches!(drawing.method, Method::EvenOdd), writing.map_or(1.0, |it| it.fill));
            pen.into_iter().for_each(|pen| add(pen, false, 1.0));
        }
        Layers { steps, bounds }
    }
}
