//! Groups of options that several subcommands share.

mod canvas;
mod layer;
mod output;
mod range;
mod seconds;
mod source;
mod style;

pub(super) use canvas::CanvasArgs;
pub(super) use layer::LayerArgs;
pub(super) use output::OutputArgs;
pub(super) use range::NumberRange;
pub(super) use seconds::seconds;
pub(super) use source::{SceneArgs, assignment};
pub(super) use style::StyleArgs;
