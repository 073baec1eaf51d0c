//! A CSS gradient, laid over a layer's boxes.

use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;
use std::ops::Range;

use glam::{Mat3, Vec2};

use crate::Rect;
use crate::animation::direction;
use crate::display::{ColorRamp, Extend, Gradient, PaintSource};
use crate::paint::geometry::GradientLine;
use crate::text::style::{Dimension, GradientShape, GradientSpec, Radii};

/// Sizes are at least this many px, so that they can be divided by.
const MIN_SIZE: f32 = 1e-3;
/// Gradient lines whose lengths round to the same number of these steps share a ramp.
const STEPS_PER_PX: f32 = 4.0;

pub(super) struct GradientFill {
    shape: GradientShape,
    repeats: bool,
    font_size: f32,
    /// By the length of the gradient line, in steps. One serves all, unless stops are placed by lengths.
    ramps: BTreeMap<u32, Ramp>,
}

struct Ramp {
    colors: ColorRamp,
    /// The part of the gradient line that it covers, since stops may lie outside 0 … 1.
    span: Range<f32>,
}

impl GradientFill {
    /// `areas` are all that it will be laid over.
    pub(super) fn new(spec: &GradientSpec, font_size: f32, areas: impl Iterator<Item = Rect>) -> Self {
        let mut fill = Self { shape: spec.shape, repeats: spec.repeats, font_size, ramps: BTreeMap::new() };
        for area in areas.take(if spec.stops.depends_on_length() { usize::MAX } else { 1 }) {
            let (.., length) = fill.place(area, 0.0..1.0);
            fill.ramps.entry(steps(length)).or_insert_with(|| Ramp::new(spec, length.max(MIN_SIZE), font_size));
        }
        fill
    }

    /// The gradient over `area`, moved along its own line by `cycles` times its whole ramp.
    pub(super) fn source(&self, area: Rect, cycles: Option<f32>) -> PaintSource<'_> {
        // A layer that was moved may round to the step beside its own.
        let wanted = if self.ramps.len() > 1 { steps(self.place(area, 0.0..1.0).2) } else { 0 };
        let near = self.ramps.range(..wanted).next_back().into_iter().chain(self.ramps.range(wanted..).next());
        let Some((_, Ramp { colors, span })) = near.min_by_key(|(steps, _)| steps.abs_diff(wanted)) else {
            return PaintSource::Solid;
        };
        let slide = cycles.unwrap_or(0.0) * (span.end - span.start);
        let (geometry, transform, _) = self.place(area, span.start + slide..span.end + slide);
        let extend = if self.repeats || cycles.is_some() { Extend::Repeat } else { Extend::Pad };
        PaintSource::Gradient { ramp: colors, geometry, extend, transform }
    }

    /// The part `span` of the gradient over `area`, the transform from its own space, and its line's length in px.
    fn place(&self, area: Rect, span: Range<f32>) -> (Gradient, Mat3, f32) {
        let size = area.size().max(Vec2::splat(MIN_SIZE));
        let fractions = |[x, y]: [Dimension; 2]| {
            Vec2::new(x.fraction_of(size.x, self.font_size), y.fraction_of(size.y, self.font_size))
        };
        let linear = |direction: Vec2| {
            let line = GradientLine::new(area, direction);
            let [start, end] = [span.start, span.end].map(|place| line.point(place * line.length));
            (Gradient::Linear { start, end }, Mat3::IDENTITY, line.length)
        };
        match self.shape {
            GradientShape::Linear { degrees } => linear(-direction(degrees).perp()),
            // The middle colour runs through the other two corners.
            GradientShape::ToCorner { corner } => linear((corner / size).normalize()),
            GradientShape::Radial { center, is_circle, radii } => {
                let center = fractions(center);
                let radii = match radii {
                    Radii::Given(radii) => fractions(radii) * size,
                    Radii::Extent { is_farthest, is_corner } => {
                        let (near, far) = (center.abs(), (1.0 - center).abs());
                        let sides = if is_farthest { near.max(far) } else { near.min(far) } * size;
                        match (is_circle, is_corner) {
                            (true, true) => Vec2::splat(sides.length()),
                            (true, false) if is_farthest => Vec2::splat(sides.max_element()),
                            (true, false) => Vec2::splat(sides.min_element()),
                            (false, true) => sides * SQRT_2,
                            (false, false) => sides,
                        }
                    }
                };
                let radii = radii.max(Vec2::splat(MIN_SIZE));
                let circles = Gradient::Radial {
                    start: Vec2::ZERO,
                    start_radius: span.start,
                    end: Vec2::ZERO,
                    end_radius: span.end,
                };
                (circles, Mat3::from_translation(area.point(center)) * Mat3::from_scale(radii), radii.x)
            }
            GradientShape::Conic { center, from_degrees } => {
                let sweep = Gradient::Sweep {
                    center: Vec2::ZERO,
                    start_angle: span.start * 360.0,
                    end_angle: span.end * 360.0,
                };
                let turn = Mat3::from_angle((from_degrees - 90.0).to_radians());
                (sweep, Mat3::from_translation(area.point(fractions(center))) * turn, 1.0)
            }
        }
    }
}

fn steps(length: f32) -> u32 {
    (length * STEPS_PER_PX).round() as u32
}

impl Ramp {
    fn new(spec: &GradientSpec, length: f32, font_size: f32) -> Self {
        let offsets = spec.stops.offsets(length, font_size);
        let (first, last) = (offsets[0], offsets[offsets.len() - 1]);
        let span = match spec.repeats {
            true if last - first > 1e-6 => first..last,
            // With nothing to repeat, all is in the last colour.
            true => last + 1.0..last + 2.0,
            false => first.min(0.0)..last.max(1.0),
        };
        let color_at = |place: f32| spec.stops.color_at(&offsets, span.start + place * (span.end - span.start));
        Self { colors: ColorRamp::from_srgb(color_at), span }
    }
}
