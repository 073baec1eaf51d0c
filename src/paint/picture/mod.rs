//! What has colours of its own: emoji, logos and photos.

mod draw;
mod fit;
mod layers;
mod load;
mod svg;

pub(crate) use draw::{Coloring, Picture};
pub(crate) use fit::PictureFit;
pub(crate) use load::load_picture;
pub(crate) use svg::{Svg, SvgGroup, SvgShape, Writing};
