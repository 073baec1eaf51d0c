//! Characters and their frame data become commands in a display list.
//!
//! `prepare` builds a [`PreparedLayer`], the layer at rest, once for all threads. For each frame, a [`Painter`] has
//! `pose` work out where everything is, and then has `record` write the passes: boxes, shadows, strokes and fills.

mod geometry;
mod painter;
mod picture;
mod pose;
mod prepare;
mod record;

pub(crate) use painter::Painter;
pub(crate) use picture::load_picture;
pub(crate) use prepare::layer::PreparedLayer;
