//! The list of formats, and how one is chosen.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{Writer, apng, gif, lottie, mov, movie, null, png, raw, sheet, sprites, webp};
use crate::export::output_path::{is_standard_output, is_stream, names_folder};
use crate::export::sequence::Pattern;
use crate::input::names;
use crate::{Error, Result};

/// A kind of output. It parses from its [`name`](Self::name).
#[derive(Clone, Copy)]
pub struct Format {
    writer: &'static dyn Writer,
    description: &'static str,
}

/// Gives [`Format`] a constant for each writer, and the list of them all.
macro_rules! list {
    ($(#[doc = $description:literal] $constant:ident = $writer:expr;)*) => {
        impl Format {
            $(
                #[doc = $description]
                pub const $constant: Self = Self { writer: &$writer, description: $description };
            )*

            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

list! {
    /// Numbered PNG files, or one PNG.
    PNG = png::Png;
    /// An animated PNG.
    APNG = apng::Apng;
    /// An animated, lossless WebP.
    WEBP = webp::Webp;
    /// An animated GIF, whose pixels are either opaque or transparent.
    GIF = gif::Gif;
    /// A ProRes 4444 movie with alpha.
    MOV = mov::Mov;
    /// A VP9 movie with alpha, through ffmpeg.
    WEBM = movie::VP9;
    /// An H.264 movie with no alpha, through ffmpeg.
    MP4 = movie::H264;
    /// A Lottie animation: outlines and keyframes, which need no font.
    LOTTIE = lottie::Lottie;
    /// All frames in one PNG, with a JSON atlas.
    SPRITES = sprites::Sprites;
    /// A contact sheet: one PNG of up to 24 frames, each with its time.
    SHEET = sheet::Sheet;
    /// Bare 8-bit RGBA pixels, frame after frame.
    RAW = raw::Raw;
    /// Draws every frame and writes nothing, for timing.
    NULL = null::Null;
}

impl Format {
    /// Its name, such as `png`.
    pub fn name(self) -> &'static str {
        self.writer.name()
    }

    /// What it is, in one line.
    pub fn description(self) -> &'static str {
        self.description.trim()
    }

    /// The extension that chooses it, if any does.
    #[cfg(feature = "studio")]
    pub(crate) fn extension(self) -> Option<&'static str> {
        self.writer.extensions().first().copied()
    }

    pub(in crate::export) fn writer(self) -> &'static dyn Writer {
        self.writer
    }

    /// The format that the name of `output` calls for.
    pub(in crate::export) fn for_output(output: &Path) -> Result<Self> {
        let Some(extension) = output.extension().filter(|_| !names_folder(output)) else {
            return Ok(if is_standard_output(output) || is_stream(output) { Self::RAW } else { Self::PNG });
        };
        let extension = extension.to_string_lossy().to_lowercase();
        let format = Self::ALL.iter().find(|format| format.writer.extensions().contains(&extension.as_str()));
        let Some(&format) = format else {
            let known: Vec<&str> = Self::ALL.iter().flat_map(|format| format.writer.extensions()).copied().collect();
            return Err(Error::input(format!("no format has the extension `.{extension}`"))
                .with_help(format!("use .{}, or end a folder's name with /", known.join(", ."))));
        };
        if format != Self::PNG && Pattern::of(output)?.is_some() {
            return Err(Error::input(format!("`{}` is numbered, and {format} is one file", output.display()))
                .with_help("take the number out of the name, or use .png"));
        }
        Ok(format)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Format {}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        names::choose("format", name, Self::ALL.iter().map(|&format| (format.name(), format)))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_output_s_name_picks_the_format() {
        let outputs = ["out", "out.gif/", "a_%04d.png", "A.MOV", "-", "take #2.webp"];
        let formats = [Format::PNG, Format::PNG, Format::PNG, Format::MOV, Format::RAW, Format::WEBP];
        assert_eq!(outputs.map(|output| Format::for_output(Path::new(output)).unwrap()), formats);
    }

    #[test]
    fn names_and_extensions_each_belong_to_one_format() {
        for &format in Format::ALL {
            assert_eq!(format.name().parse::<Format>().unwrap().description(), format.description());
            for extension in format.writer.extensions() {
                assert_eq!(Format::for_output(&Path::new("x").with_extension(extension)).unwrap(), format);
            }
        }
    }
}
