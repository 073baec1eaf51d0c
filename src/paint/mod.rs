//! Characters and their frame data become commands in a display list.
//!
//! `prepare` builds a [`PreparedLayer`], the layer at rest, once for all threads. For each frame, a [`Painter`] has
//! `pose` work out where everything is, and then has `record` write the passes: boxes, shadows, strokes and fills.

mod geometry;
mod line;
mod painter;
mod picture;
mod pose;
mod prepare;
mod record;

pub(crate) use painter::{Moment, Painter};
pub(crate) use picture::{Svg, load_picture};
pub(crate) use prepare::build::line_width;
pub(crate) use prepare::excerpt::Chunks;
pub(crate) use prepare::layer::PreparedLayer;
pub(crate) use prepare::marks::{MARK_TAGS, Mark};
pub(crate) use prepare::plates::plate_padding;
