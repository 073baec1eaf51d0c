//! Live control: a scene that holds until it is told to leave, and whose variables change while it is shown.
//!
//! `retime` moves a built scene's exits to a cue, a `take` is one such scene on air, and `control` keeps the takes.

mod control;
mod retime;
mod take;

pub use control::{Live, LivePhase};
