//! Lottie: each outline is a shape, whose transform, colour and opacity are keyed.
//!
//! The scene's display list is `convert`ed into marks at every half frame. `layers` follows each mark through time, `shapes` and
//! `transform` put it in Lottie's terms, and `keys` fits the fewest keyframes to each of its properties. `groups` nests them.

mod convert;
mod groups;
mod images;
mod keys;
mod layers;
mod mark;
mod outlines;
mod shapes;
mod transform;
mod writer;

pub(super) use writer::Lottie;
