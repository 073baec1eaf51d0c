//! Numbered PNG files: their names, writing them, and resuming.

mod journal;
mod pattern;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use pattern::Pattern;
pub(super) use writer::{files, write};
