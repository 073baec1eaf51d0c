//! Pictures, and their size.

use std::slice;

use kinetype::AlphaMode;

use crate::arguments::{check_array, check_flags};
use crate::status::KinetypeStatus;
use crate::title::{with_title, KinetypeTitle, Title};

/// The time is on the clock of the cues. Without it, the time is on the timeline as it is written.
pub const KINETYPE_LIVE: u32 = 1;
/// The buffer's colours are multiplied by their alpha. Without it, alpha is straight.
pub const KINETYPE_PREMULTIPLIED: u32 = 2;
/// The title goes over the picture that is in the buffer. Without it, that is replaced.
pub const KINETYPE_OVER: u32 = 4;

/// Gives the pictures `scale` times the px of the canvas, drawn from the outlines.
#[no_mangle]
pub unsafe extern "C" fn kinetype_set_scale(title: *mut KinetypeTitle, scale: f32) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.live.set_view(it.live.spec().get_view().scale(scale))) }
}

/// Gives the pictures exactly this size, in place of a scale. The canvas is as large as fits, and is centred.
#[no_mangle]
pub unsafe extern "C" fn kinetype_set_size(title: *mut KinetypeTitle, width: u32, height: u32) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.live.set_size(width, height)) }
}

/// Draws the picture at `time` into the `length` bytes of `pixels`, as 8-bit sRGB in the order red, green, blue, alpha.
///
/// Rows start `stride` bytes apart, and the bytes between them are left alone. `flags` are any of `KINETYPE_LIVE`,
/// `KINETYPE_PREMULTIPLIED` and `KINETYPE_OVER`.
#[no_mangle]
pub unsafe extern "C" fn kinetype_render(
    title: *mut KinetypeTitle,
    time: f64,
    flags: u32,
    pixels: *mut u8,
    length: usize,
    stride: usize,
) -> KinetypeStatus {
    let render = |Title { live, .. }: &mut Title| {
        check_flags(flags, KINETYPE_LIVE | KINETYPE_PREMULTIPLIED | KINETYPE_OVER)?;
        check_array("pixels", pixels, length)?;
        // SAFETY: it is not null, and the caller lends us so many bytes.
        let pixels = unsafe { slice::from_raw_parts_mut(pixels, length) };
        let frame = if flags & KINETYPE_LIVE != 0 { live.render(time) } else { live.renderer().render(time) }?;
        let alpha = if flags & KINETYPE_PREMULTIPLIED != 0 { AlphaMode::Premultiplied } else { AlphaMode::Straight };
        match flags & KINETYPE_OVER {
            0 => frame.copy_to(pixels, stride, alpha),
            _ => frame.composite_over(pixels, stride, alpha),
        }
    };
    // SAFETY: the header's contract.
    unsafe { with_title(title, render) }
}
