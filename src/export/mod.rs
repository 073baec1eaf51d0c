//! File formats, and the parallel frame loop that feeds them.
//!
//! An [`Export`] holds what was asked for. Running it resolves that into a `Job`, which the format's `Writer`
//! turns into files, drawing on all cores through `frame_loop`.

mod alpha;
mod atomic;
mod bits;
mod bleed;
mod budget;
mod builder;
mod ffmpeg;
mod formats;
mod frame_loop;
mod huffman;
mod input_files;
mod job;
mod options;
mod output_path;
mod palette;
pub(crate) mod png;
mod prepass;
mod prores;
mod quicktime;
mod region;
mod report;
mod sequence;
mod sink;
#[cfg(test)]
mod test_source;
mod vp8l;
mod worker;
mod yuv;

#[cfg(any(test, feature = "studio"))]
pub(crate) use atomic::AtomicFile;
pub(crate) use atomic::{delete_temp_files, write_atomically};
pub use builder::{Export, Exportable};
pub use ffmpeg::Video;
pub use formats::Format;

pub use options::{Encoder, Progress};
pub(crate) use output_path::resolve as resolve_output;
pub use png::Compression;
#[cfg(feature = "studio")]
pub(crate) use region::Region;
pub use report::Report;
#[cfg(any(test, fuzzing))]
pub(crate) use sequence::Pattern;
