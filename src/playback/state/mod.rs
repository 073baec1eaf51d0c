//! The player of one clip.

mod event_log;
mod run;
mod settings;
mod transport;

pub use settings::AnimationState;
pub use transport::Status;
