//! Running ffmpeg and ffprobe, as found on the `PATH`.

mod encode;
mod process;
mod video;

pub(super) use encode::{TO_BT709, encode};
pub(super) use process::Ffmpeg;
pub use video::Video;
