//! The rounded boxes behind the block, its lines or its words.

mod fit;
mod pass;
mod style;

pub(super) use pass::Plates;
pub(super) use style::PlateStyle;
