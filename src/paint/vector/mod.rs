//! A frame as plain filled shapes, for a format that holds shapes and not pixels.

mod mark;
mod outlines;
mod tracer;

pub(crate) use mark::{Geometry, Ink, Loss, Mark, MarkId};
pub(crate) use tracer::Tracer;
