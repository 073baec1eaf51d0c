//! Gradients and pictures that fill the letters, with CSS's geometry.

use std::f32::consts::SQRT_2;
use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::cluster::GroupBox;
use crate::animation::Group;
use crate::assets::Loader;
use crate::display::{ColorRamp, Extend, Gradient, Image, PaintSource};
use crate::paint::geometry::{GradientLine, direction};
use crate::paint::picture::{PictureFit, load_picture};
use crate::text::style::{Fill, FillScope, GradientStop};
use crate::{Rect, Result};

pub(crate) struct Pattern {
    /// What one copy spans.
    pub(crate) scope: Group,
    kind: Kind,
}

enum Kind {
    /// `span` is the stretch of the gradient's line that the ramp covers, since stops may lie outside 0 … 1.
    Gradient {
        geometry: Geometry,
        ramp: ColorRamp,
        span: Range<f32>,
    },
    Image(Arc<Image>),
}

#[derive(Clone, Copy)]
enum Geometry {
    /// A unit direction.
    Along(Vec2),
    ToCorner(Vec2),
    Radial {
        center: Vec2,
        is_circle: bool,
    },
}

impl Pattern {
    pub(crate) fn new(fill: &Fill, scope: FillScope, loader: &Loader) -> Result<Self> {
        let kind = match *fill {
            Fill::Linear { degrees, ref stops } => Kind::gradient(Geometry::Along(-direction(degrees).perp()), stops),
            Fill::ToCorner { corner, ref stops } => Kind::gradient(Geometry::ToCorner(corner), stops),
            Fill::Radial { center, is_circle, ref stops } => {
                Kind::gradient(Geometry::Radial { center, is_circle }, stops)
            }
            Fill::Image(ref path) => Kind::Image(load_picture(loader, path)?),
        };
        let scope = match scope {
            FillScope::Block => Group::Block,
            FillScope::Line => Group::Line,
            FillScope::Word => Group::Word,
            FillScope::Character => Group::Character,
        };
        Ok(Self { scope, kind })
    }

    /// The box that one copy spans. A gradient's end colours go on beyond it, but a picture has to cover all the ink.
    pub(crate) fn area(&self, group: GroupBox) -> Rect {
        match self.kind {
            Kind::Gradient { .. } => group.cells,
            Kind::Image(_) => group.ink,
        }
    }

    /// The pattern over `area`, moved by `offset` times its own size.
    pub(crate) fn source(&self, area: Rect, offset: Vec2) -> PaintSource<'_> {
        let offset = offset.map(|offset| offset.rem_euclid(1.0));
        let extend = if offset == Vec2::ZERO { Extend::Pad } else { Extend::Repeat };
        match &self.kind {
            Kind::Image(image) => {
                let placement =
                    PictureFit::Cover.place(image.size(), area) * Mat3::from_translation(offset * image.size());
                PaintSource::Image { image, extend, transform: placement }
            }
            Kind::Gradient { geometry, ramp, span } => {
                // A gradient moves along its own line, whichever way that runs, so that an offset of 1 is a whole cycle.
                let slide = offset.element_sum() * (span.end - span.start);
                let (geometry, placement) = geometry.over(area, span.start + slide..span.end + slide);
                PaintSource::Gradient { ramp, geometry, extend, transform: placement }
            }
        }
    }
}

impl Kind {
    fn gradient(geometry: Geometry, stops: &[GradientStop]) -> Self {
        let span = stops.iter().fold(0.0..1.0f32, |span, stop| stop.offset.min(span.start)..stop.offset.max(span.end));
        let places = stops.iter().map(|stop| ((stop.offset - span.start) / (span.end - span.start), stop.color));
        Self::Gradient { geometry, ramp: ColorRamp::new(&places.collect::<Vec<_>>()), span }
    }
}

impl Geometry {
    /// The stretch `span` of the gradient over `area`, and the transform from its own space.
    fn over(self, area: Rect, span: Range<f32>) -> (Gradient, Mat3) {
        let size = area.size().max(Vec2::splat(1e-3));
        let linear = |direction: Vec2| {
            let line = GradientLine::new(area, direction);
            let [start, end] = [span.start, span.end].map(|place| line.point(place * line.length));
            (Gradient::Linear { start, end }, Mat3::IDENTITY)
        };
        match self {
            Self::Along(direction) => linear(direction),
            // The middle colour runs through the other two corners.
            Self::ToCorner(corner) => linear((corner / size).normalize()),
            Self::Radial { center, is_circle } => {
                let to_farthest_corner = center.max(1.0 - center) * size;
                let radii =
                    if is_circle { Vec2::splat(to_farthest_corner.length()) } else { to_farthest_corner * SQRT_2 };
                let circles = Gradient::Radial {
                    start: Vec2::ZERO,
                    start_radius: span.start,
                    end: Vec2::ZERO,
                    end_radius: span.end,
                };
                (circles, Mat3::from_translation(area.point(center)) * Mat3::from_scale(radii))
            }
        }
    }
}
