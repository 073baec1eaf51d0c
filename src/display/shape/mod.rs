//! Outlines: flattened, united and stroked.

mod builder;
mod geometry;
mod offset;
mod polygons;

pub(crate) use builder::ShapeBuilder;
pub(crate) use geometry::{Geometry, GlyphOutline, Stroking, rounded_rectangle};
pub(crate) use polygons::{Shape, TOLERANCE};
