//! Shapes and paints become spans of pixels. Nothing here knows of text or time.

mod surface;

pub(crate) use surface::{BLOCK, Pixel, Surface};
