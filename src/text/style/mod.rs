//! How text looks and is laid out: the one set of options behind the command line, scenes and the API.

mod adapt;
mod caret;
mod check;
mod color_stops;
mod css;
mod depth;
mod dimension;
mod fill;
mod getters;
mod gradient;
mod named;
mod options;
mod setters;
mod tab_stop;
mod values;
mod writing;

pub(crate) use caret::{CaretOption, CaretShape};
pub(crate) use css::{Css, CssList, CssValue};
pub(crate) use depth::{Bevel, Extension};
pub(crate) use dimension::Dimension;
pub(crate) use fill::Fill;
pub(crate) use gradient::{GradientShape, GradientSpec, Radii};
pub use options::{Align, Style};
pub use options::{BoxScope, Direction, FillScope, StrokeCap};
pub(crate) use tab_stop::{TabAlign, TabStop};
pub(crate) use values::{Dash, FontName, FontSetting, Glow, Padding, Shadow, Size, Stroke};

pub use writing::{WordBreak, WritingMode};
