//! Characters and their frame data become commands in a display list.
//!
//! `prepare` builds a [`PreparedLayer`], the layer at rest, once for all threads. For each frame, a [`Painter`] has
//! `pose` work out where everything is, and then has `record` write the passes: boxes, shadows, sides, strokes and fills.

mod copy_painter;
mod geometry;
mod handwriting;
mod line;
mod painter;
mod picture;
mod pose;
mod prepare;
mod record;

pub(crate) use copy_painter::{CopyPainter, CopyShape};
pub(crate) use painter::{Moment, Painter};
pub(crate) use picture::{Svg, load_picture};
pub(crate) use pose::caret::CaretState;
pub(crate) use pose::overrides::Piece;
pub(crate) use prepare::build::line_width;
pub(crate) use prepare::counterpart::Neighbor;
pub(crate) use prepare::excerpt::Chunks;
pub(crate) use prepare::layer::PreparedLayer;
pub(crate) use prepare::link::Link;
pub(crate) use prepare::marks::{MARK_TAGS, Mark};
pub(crate) use prepare::plates::plate_padding;
