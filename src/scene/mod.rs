//! Layers on a canvas over time: the front door of the library.

mod footage;
mod frame_rate;

pub(crate) use footage::{Camera, Footage};
pub use frame_rate::FrameRate;
