//! Kinetype's C interface. `include/kinetype.h` is generated from it, and `docs/c.md` is the manual.
//!
//! # Safety
//! Each function asks what the top of the header says: a pointer is null or valid, a string ends with a zero, and a
//! struct has as many bytes as its `size` says.

#![deny(missing_docs, unsafe_op_in_unsafe_fn, clippy::undocumented_unsafe_blocks)]
#![allow(clippy::missing_safety_doc, reason = "all share the contract above, which the header gives once")]

pub mod describe;
pub mod draw;
pub mod glyphs;
pub mod live;
pub mod open;
pub mod status;
pub mod title;

mod arguments;
