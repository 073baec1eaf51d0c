//! What has colours of its own: emoji, logos and photos.

mod draw;
mod file;
mod fit;
mod layers;

pub(super) use draw::{Coloring, Picture};
pub(crate) use file::load_picture;
pub(crate) use fit::PictureFit;
