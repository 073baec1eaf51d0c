//! Lays out what each layer shows, in its own space: `leaf` one text, shape or picture, and `group` those that hold others.

mod group;
mod layouter;
mod leaf;
mod stack;

pub(super) use layouter::{Placed, lay_out};
