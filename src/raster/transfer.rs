//! Copies a surface into someone else's pixels.

use super::{Pixel, Surface};
use crate::display::pixel::{premultiplied, straight};

/// What a buffer holds, and whether it is to be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transfer {
    /// Replaces the buffer, with straight alpha.
    Straight,
    /// Replaces the buffer, with premultiplied alpha.
    Premultiplied,
    /// Goes over a picture with straight alpha.
    OverStraight,
    /// Goes over a picture with premultiplied alpha.
    OverPremultiplied,
}

impl Surface {
    /// Copies to `buffer`, whose rows start `stride` bytes apart and are at least as wide as this surface's.
    pub(crate) fn copy_to(&self, buffer: &mut [u8], stride: usize, transfer: Transfer) {
        match transfer {
            Transfer::Straight => self.merge_into(buffer, stride, true, |pixel, _| pixel),
            Transfer::Premultiplied => self.merge_into(buffer, stride, true, |pixel, _| premultiply(pixel)),
            Transfer::OverStraight => self.merge_into(buffer, stride, self.background()[3] > 0, over_straight),
            Transfer::OverPremultiplied => {
                self.merge_into(buffer, stride, self.background()[3] > 0, over_premultiplied)
            }
        }
    }

    /// Makes each of the buffer's pixels `merge` of ours and itself. Those outside the spans only if `everywhere`.
    fn merge_into(&self, buffer: &mut [u8], stride: usize, everywhere: bool, merge: impl Fn(Pixel, Pixel) -> Pixel) {
        let (width, background) = (self.width(), self.background());
        for y in 0..self.height() {
            let (out, _) = buffer[y * stride..][..width * 4].as_chunks_mut::<4>();
            let mut done = 0;
            for span in self.spans(y).chain(std::iter::once(width..width)) {
                if everywhere {
                    out[done..span.start].iter_mut().for_each(|out| *out = merge(background, *out));
                }
                done = span.end;
                out[span.clone()]
                    .iter_mut()
                    .zip(&self.row(y)[span])
                    .for_each(|(out, &pixel)| *out = merge(pixel, *out));
            }
        }
    }
}

/// `value` × `alpha` / 255, rounded.
fn scale(value: u8, alpha: u8) -> u8 {
    let product = u16::from(value) * u16::from(alpha) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

pub(crate) fn premultiply([r, g, b, a]: Pixel) -> Pixel {
    [scale(r, a), scale(g, a), scale(b, a), a]
}

fn over_premultiplied(pixel: Pixel, under: Pixel) -> Pixel {
    let above = premultiply(pixel);
    std::array::from_fn(|channel| above[channel].saturating_add(scale(under[channel], !pixel[3])))
}

fn over_straight(pixel: Pixel, under: Pixel) -> Pixel {
    match pixel[3] {
        0 => under,
        u8::MAX => pixel,
        _ => {
            let above = premultiplied(pixel);
            straight(above + premultiplied(under) * (1.0 - above.w))
        }
    }
}
