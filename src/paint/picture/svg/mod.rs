//! SVG files: `guard` reads one within its limits, and `convert` turns it into shapes that can each be animated.

mod convert;
mod guard;
mod shape;

pub(crate) use convert::{Svg, SvgGroup};
pub(crate) use shape::{SvgShape, Writing};
