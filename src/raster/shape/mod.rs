//! Outlines: flattened, united, thickened and placed.

mod builder;
mod figure;
mod offset;
mod polygons;

pub(crate) use builder::ShapeBuilder;
pub(crate) use figure::{Figure, Placed};
pub(crate) use polygons::{Shape, TOLERANCE};
