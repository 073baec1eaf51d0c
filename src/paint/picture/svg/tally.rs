//! Counts an SVG's segments, and refuses a path that would take too long to draw.

use glam::Vec2;
use kurbo::{Affine, BezPath, Point, Shape as _, Stroke};

use crate::text::is_tangled;
use crate::{Error, Result, limits};

/// A path that reaches this many times the picture's size would take long to flatten.
const FURTHEST: f64 = 1e4;

pub(super) struct Tally<'a> {
    name: &'a str,
    size: Vec2,
    segments: usize,
}

impl<'a> Tally<'a> {
    /// For the SVG of this `name` and `size`.
    pub(super) fn new(name: &'a str, size: Vec2) -> Self {
        Self { name, size, segments: 0 }
    }

    pub(super) fn add(&mut self, segments: usize) -> Result<()> {
        self.segments += segments;
        match self.segments > limits::SVG_SEGMENTS {
            true => Err(too_complex(format!("{} has more than {} segments", self.name, limits::SVG_SEGMENTS))),
            false => Ok(()),
        }
    }

    /// Gives whether all its dashes will be drawn.
    pub(super) fn add_path(&mut self, path: &BezPath, transform: Affine, stroke: Option<&Stroke>) -> Result<bool> {
        self.add(path.elements().len())?;
        let reach = stroke.map_or(0.0, |stroke| stroke.width);
        let frame = transform.transform_rect_bbox(path.control_box().inflate(reach, reach)).union_pt(Point::ZERO);
        if is_tangled(path)
            || !frame.is_finite()
            || frame.size().max_side() > FURTHEST * f64::from(self.size.max_element())
        {
            return Err(too_complex(format!("a path in {} crosses itself too often, or reaches too far", self.name)));
        }
        let Some(dashes) = stroke.map(|stroke| &stroke.dash_pattern).filter(|it| !it.is_empty()) else {
            return Ok(true);
        };
        let count = path.perimeter(1.0) / dashes.iter().sum::<f64>() * dashes.len() as f64 / 2.0;
        self.add(4 * count.min(limits::DASHES) as usize).map(|()| count <= limits::DASHES)
    }
}

pub(super) fn too_complex(what: String) -> Error {
    Error::input(what).with_help("simplify it in a drawing program, or save it as a PNG")
}
