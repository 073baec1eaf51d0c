//! A drawn picture, and the ways to take its pixels.

use std::fmt;

use image::RgbaImage;

use crate::raster::{Surface, Transfer};
use crate::{AlphaMode, Error, Result};

/// A picture that a [`Renderer`](crate::Renderer) has just drawn. Pixels are 8-bit sRGB, in the order RGBA.
#[derive(Clone, Copy)]
pub struct Frame<'a>(&'a Surface);

impl<'a> Frame<'a> {
    pub(crate) fn new(surface: &'a Surface) -> Self {
        Self(surface)
    }

    /// The width and the height in px.
    pub fn size(self) -> (u32, u32) {
        (self.0.width() as u32, self.0.height() as u32)
    }

    /// A copy, with straight alpha.
    pub fn to_image(self) -> RgbaImage {
        let (width, height) = self.size();
        let mut image = RgbaImage::new(width, height);
        // The image starts out transparent, so only the ink needs copying.
        self.0.copy_to(&mut image, self.0.width() * 4, Transfer::OverStraight);
        image
    }

    /// Replaces the pixels of `buffer`, whose rows start `stride` bytes apart. Bytes between rows are left alone.
    ///
    /// # Errors
    /// If `stride` or `buffer` is too small, or `alpha` is [`Matte`](AlphaMode::Matte).
    pub fn copy_to(self, buffer: &mut [u8], stride: usize, alpha: AlphaMode) -> Result<()> {
        let transfer = if is_premultiplied(alpha)? { Transfer::Premultiplied } else { Transfer::Straight };
        self.transfer(buffer, stride, transfer)
    }

    /// Lays the frame over the picture in `buffer`, whose rows start `stride` bytes apart and whose mode is `alpha`.
    ///
    /// # Errors
    /// As [`copy_to`](Self::copy_to).
    pub fn composite_over(self, buffer: &mut [u8], stride: usize, alpha: AlphaMode) -> Result<()> {
        let transfer = if is_premultiplied(alpha)? { Transfer::OverPremultiplied } else { Transfer::OverStraight };
        self.transfer(buffer, stride, transfer)
    }

    fn transfer(self, buffer: &mut [u8], stride: usize, transfer: Transfer) -> Result<()> {
        let (row, height) = (self.0.width() * 4, self.0.height());
        if stride < row {
            return Err(Error::input(format!("a stride of {stride} bytes is shorter than a row"))
                .with_help(format!("make it at least {row}")));
        }
        let needed = stride.saturating_mul(height - 1).saturating_add(row);
        if buffer.len() < needed {
            return Err(Error::input(format!("a buffer of {} bytes is too small", buffer.len()))
                .with_help(format!("give one of at least {needed}")));
        }
        self.0.copy_to(buffer, stride, transfer);
        Ok(())
    }
}

/// For a host that reads the module's memory, and so needs no copy.
#[cfg(target_family = "wasm")]
impl<'a> Frame<'a> {
    /// The renderer's own pixels, with straight alpha, and how many bytes apart its rows start.
    pub fn rows(self) -> (&'a [u8], usize) {
        self.0.rows()
    }

    /// The left, top, right and bottom in px of what may differ from the frame that `seen` names. It then names this one.
    /// Zero names none.
    pub fn changed_since(self, seen: &mut u64) -> [i32; 4] {
        let area = self.0.changed_since(crate::raster::Revision::from_number(*seen));
        *seen = self.0.revision().number();
        [area.min.x, area.min.y, area.max.x, area.max.y]
    }
}

fn is_premultiplied(alpha: AlphaMode) -> Result<bool> {
    match alpha {
        AlphaMode::Straight => Ok(false),
        AlphaMode::Premultiplied => Ok(true),
        AlphaMode::Matte => {
            Err(Error::input("a buffer cannot hold a matte").with_help("use straight or premultiplied"))
        }
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Frame").field(&self.size()).finish()
    }
}
