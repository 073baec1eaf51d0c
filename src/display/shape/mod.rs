//! Outlines: flattened, united and stroked.

mod builder;
mod clipper;
pub(crate) mod contour;
mod geometry;
mod offset;
mod polygons;
mod sweep;
mod united;

pub(crate) use builder::ShapeBuilder;
pub(crate) use clipper::Clipper;
pub(crate) use geometry::{Alteration, Geometry, GlyphOutline, Stroking, rounded_rectangle};
pub(crate) use polygons::{Lattice, Polygons};
pub(crate) use sweep::{Corner, Sweeper};
pub(crate) use united::{Shape, TOLERANCE};
