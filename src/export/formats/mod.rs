//! The formats. Each is a file with a [`Writer`], and a line in the list below.

mod apng;
mod burn_in;
mod format;
mod gif;
mod lottie;
mod movie;
mod null;
mod png;
mod raw;
mod sheet;
mod sprites;
mod webp;

pub use format::Format;
pub(super) use format::Writer;

format::list! {
    /// Numbered PNG files, or one PNG.
    PNG = png::Png;
    /// An animated PNG.
    APNG = apng::Apng;
    /// An animated, lossless WebP.
    WEBP = webp::Webp;
    /// An animated GIF, whose pixels are either opaque or transparent.
    GIF = gif::Gif;
    /// A ProRes 4444 movie with alpha, through ffmpeg.
    MOV = movie::PRORES;
    /// A VP9 movie with alpha, through ffmpeg.
    WEBM = movie::VP9;
    /// An H.264 movie with no alpha, through ffmpeg.
    MP4 = movie::H264;
    /// A Lottie animation: outlines and keyframes, which need no font.
    LOTTIE = lottie::Lottie;
    /// All frames in one PNG, with a JSON atlas.
    SPRITES = sprites::Sprites;
    /// A contact sheet: one PNG of up to 24 moments, each with its time.
    SHEET = sheet::Sheet;
    /// Bare 8-bit RGBA pixels, frame after frame.
    RAW = raw::Raw;
    /// Draws every frame and writes nothing, for timing.
    NULL = null::Null;
}
