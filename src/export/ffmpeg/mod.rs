//! Running ffmpeg and ffprobe, as found on the `PATH`.

mod color;
mod packets;
mod probe;
mod process;
mod rate;
mod sound;
mod timing;
mod video;

pub(super) use color::VideoColor;
pub(super) use process::{Ffmpeg, Run, file_url};
pub(super) use sound::SoundTrack;
pub use video::Video;
