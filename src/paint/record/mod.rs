//! The passes, each of which writes one part of a posed layer into a display list.

pub(super) mod copies;
pub(super) mod fills;
pub(super) mod plates;
pub(super) mod recorder;
pub(super) mod shadows;
pub(super) mod solids;
pub(super) mod strokes;
