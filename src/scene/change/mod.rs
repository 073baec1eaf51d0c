//! A layer that goes through several texts.
//!
//! Each text is laid out and bound as a layer of its own, so it rests as its still picture does. `pairing` finds what
//! two texts share, a `transition` says what each cluster does between them, and the `sequence` says when.

mod actions;
mod board;
mod pairing;
mod plan;
mod sequence;
mod style;
mod transition;

pub(super) use plan::Plan;
pub(super) use sequence::SequencePart;
