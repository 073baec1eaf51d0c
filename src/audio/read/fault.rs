//! Why a file gave no analysis.

use std::io;
use std::path::Path;

use symphonia::core::errors::Error as Decoding;

use crate::audio::analysis::Analyzer;
use crate::{Error, limits};

pub(super) enum Fault {
    /// Our decoders do not read this kind, but ffmpeg may.
    Unsupported,
    NoSound,
    CutShort,
    Damaged(String),
    TooLong,
    Io(io::Error),
}

impl Fault {
    /// Refuses a sound that would pass the limit with so many more `seconds`.
    pub(super) fn check_length(analyzer: &Analyzer, seconds: f64) -> Result<(), Self> {
        if analyzer.seconds() + seconds > limits::SOUND_SECONDS { Err(Self::TooLong) } else { Ok(()) }
    }

    pub(super) fn check_samples(samples: &[f32]) -> Result<(), Self> {
        // Some programs write floats at the scale of integers.
        match samples.iter().fold(true, |is_sound, sample| is_sound & (sample.abs() < 1e10)) {
            true => Ok(()),
            false => Err(Self::Damaged("it has samples that are not numbers".into())),
        }
    }

    pub(super) fn to_error(&self, path: &Path) -> Error {
        let name = path.display();
        match self {
            Self::Unsupported => Error::input(format!("{name} is damaged, or is no kind of sound that can be read"))
                .with_help(
                    "use WAV, AIFF, FLAC, MP3, Ogg Vorbis or AAC, or a file on disk that an installed ffmpeg reads",
                ),
            Self::NoSound => {
                Error::input(format!("{name} has no sound")).with_help("name a sound file, or a video that has sound")
            }
            Self::CutShort => Error::input(format!("{name} is cut short")).with_help("copy it or export it again"),
            Self::Damaged(sign) => {
                Error::input(format!("{name} is damaged: {sign}")).with_help("copy it or export it again")
            }
            Self::TooLong => Error::input(format!("{name} is longer than {} hours", limits::SOUND_SECONDS / 3600.0))
                .with_help("cut out the part that you need"),
            Self::Io(cause) => Error::io("read", path, cause),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        match cause.raw_os_error() {
            Some(_) if cause.kind() != io::ErrorKind::InvalidInput => Self::Io(cause),
            _ => Self::CutShort,
        }
    }
}

impl From<Decoding> for Fault {
    fn from(error: Decoding) -> Self {
        match error {
            Decoding::IoError(cause) => cause.into(),
            Decoding::Unsupported(_) | Decoding::ResetRequired => Self::Unsupported,
            Decoding::DecodeError(sign) => Self::Damaged(format!("its structure is broken ({sign})")),
            other => Self::Damaged(other.to_string()),
        }
    }
}
