//! Lays out what each layer shows, in its own space: `text` its texts, `leaf` a shape or a picture, and `group` those that hold others.

mod group;
mod layouter;
mod leaf;
mod stack;
mod text;

pub(super) use layouter::{Placed, lay_out};
