//! Sound files: symphonia decodes the usual kinds, and ffmpeg the rest.

mod decode;
mod edit_list;
mod fault;
mod ffmpeg;
mod load;

pub(crate) use load::load;
