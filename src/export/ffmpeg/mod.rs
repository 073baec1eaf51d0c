//! Running ffmpeg and ffprobe, as found on the `PATH`.

mod process;
mod video;

pub(super) use process::{Ffmpeg, Run, file_url};
pub use video::Video;
