//! Expressions: formulas of time, place and sound that give each unit its own value.
//!
//! A text is parsed once into a tree, in which all that is constant has been worked out. The tree is then evaluated
//! for many units at a time. It has no loops and no state, and reads nothing but its [`Inputs`].

mod definition;
mod evaluate;
mod functions;
mod inputs;
mod math;
mod parser;
#[cfg(test)]
mod tests;
mod tree;

pub use definition::Expression;
pub(crate) use definition::expression_schema;
pub(crate) use evaluate::BATCH;
pub(crate) use inputs::{Inputs, Places};
pub(crate) use parser::{constant, name_length, with_parameters};
pub(crate) use tree::Reads;
