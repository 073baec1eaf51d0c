//! A PNG encoder that is told where the ink is, so that its work follows the ink and not the canvas.
//!
//! [`fast`] and [`small`] are two ways to turn a surface into a zlib stream. They share the parts of
//! deflate: [`deflate`] and [`adler`].

mod adler;
mod bands;
mod chunk;
mod deflate;
mod encoder;
mod fast;
mod filter;
mod parse;
mod photo;
mod small;
mod sparse_row;

pub(super) use bands::is_dense;
pub(crate) use chunk::write_chunk;
pub use encoder::Compression;
pub(crate) use encoder::{PngEncoder, write_head};
pub(super) use photo::compress_photo;
