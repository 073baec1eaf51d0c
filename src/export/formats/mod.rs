//! The formats. Each is a file with a [`Writer`], and a line in the list in `format.rs`.

mod apng;
mod burn_in;
mod encode;
mod format;
mod gif;
mod lottie;
mod mov;
mod movie;
mod movie_sound;
mod null;
mod png;
mod raw;
mod sheet;
mod soundtrack;
mod sprites;
mod webp;
mod writer;

pub use format::Format;
use writer::Writer;
