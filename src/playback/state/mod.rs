//! The player of one clip.

mod event_log;
mod settings;
mod transport;

pub use settings::AnimationState;
pub use transport::Status;
