//! Options that say what is written, and where.

use std::path::PathBuf;

use clap::Args;

use super::{NumberRange, seconds};
use crate::{AlphaMode, Compression, Encoder, Error, Export, Format, Result, Video};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub(in crate::cli) struct OutputArgs {
    /// A folder, a pattern (shot_%04d.png, shot_####.png), a file whose extension picks the format, or - for raw RGBA
    #[arg(short, long, value_name = "PATH")]
    pub(in crate::cli) output: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = format_help())]
    format: Option<Format>,
    /// Only these frames, counted from 0: A-B (inclusive), A- or A
    #[arg(long, value_name = "A-B")]
    pub(in crate::cli) frames: Option<NumberRange>,
    /// One picture, of this moment
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "frames", allow_negative_numbers = true)]
    pub(in crate::cli) time: Option<f64>,
    /// The number in the name of frame 0's file [default: 0]
    #[arg(long, value_name = "N")]
    start_number: Option<u64>,
    /// straight, premultiplied, or matte for a luma matte beside the fill [default: straight]
    #[arg(long, value_name = "MODE")]
    alpha: Option<AlphaMode>,
    /// fast, or small for smaller PNGs [default: fast]
    #[arg(long, value_name = "LEVEL")]
    compression: Option<Compression>,
    /// builtin, or ffmpeg to have it encode a .mov file [default: builtin]
    #[arg(long, value_name = "NAME")]
    encoder: Option<Encoder>,
    /// Burn the text into this video, at its size and (without --fps) its rate, and keep its sound
    #[arg(long, value_name = "VIDEO", conflicts_with_all = ["size", "background"])]
    over: Option<PathBuf>,
    /// Skip what an interrupted run of the same command has finished
    #[arg(long)]
    pub(in crate::cli) resume: bool,
    /// Draw on so many threads. The output is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=crate::limits::THREADS as i64))]
    pub(in crate::cli) threads: Option<u16>,
    /// Print only warnings and errors
    #[arg(short, long)]
    pub(in crate::cli) quiet: bool,
}

fn format_help() -> String {
    let names: Vec<&str> = Format::ALL.iter().map(|format| format.name()).collect();
    format!("One of {} [default: by the extension]", names.join(", "))
}

impl OutputArgs {
    /// The video of `--over`, whose size and rate the animation has to take.
    pub(in crate::cli) fn video(&self) -> Result<Option<Video>> {
        self.over.as_deref().map(Video::probe).transpose()
    }

    /// The export that the options describe, for an animation of `frame_count` frames.
    pub(in crate::cli) fn export(&self, frame_count: u64, video: Option<Video>) -> Result<Export> {
        let mut export = match &self.output {
            Some(path) => Export::new(path),
            None if self.format == Some(Format::NULL) => Export::new(""),
            None => {
                return Err(Error::input("there is nowhere to write to")
                    .with_help("add -o out/ for PNG frames, or -o title.mov for a movie"));
            }
        };
        if let Some(format) = self.format {
            export = export.format(format);
        }
        if let Some(frames) = self.frames {
            export = export.frames(frames.within(frame_count));
        }
        if let Some(time) = self.time {
            export = export.time(time);
        }
        if let Some(number) = self.start_number {
            export = export.start_number(number);
        }
        if let Some(video) = video {
            export = export.over(video);
        }
        Ok(export
            .alpha(self.alpha.unwrap_or_default())
            .compression(self.compression.unwrap_or_default())
            .encoder(self.encoder.unwrap_or_default())
            .resume(self.resume)
            .threads(self.threads.map_or(0, usize::from)))
    }
}
