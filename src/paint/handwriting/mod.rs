//! Uncovers glyphs as a pen would write them, for the `write` track.
//!
//! A glyph's medial axis is joined into strokes ([`tracing`]). A character's strokes get an order and times
//! ([`plan`]). In a frame, one pen goes through the plans of a group ([`Timetable`]), and each glyph is clipped to what
//! it has covered ([`Ink`]).

mod ink;
mod junctions;
mod medial_axis;
mod order;
mod plan;
mod plans;
mod region;
mod stroke;
mod timetable;
mod tracing;

pub(crate) use ink::Ink;
pub(crate) use plans::Plans;
pub(crate) use timetable::Timetable;
