//! `kinetype data`.

use std::io::{BufWriter, ErrorKind, Write};

use clap::Args;

use super::args::{NumberRange, SceneArgs, seconds};
use super::console::stdout_error;
use crate::Result;
use crate::scene::existing_frames;

#[derive(Args, Clone, Debug)]
pub(super) struct DataArgs {
    /// A moment to report, in place of the frames. It may be repeated
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "frames", allow_negative_numbers = true)]
    time: Vec<f64>,
    /// Only these frames, counted from 0: A-B (inclusive), A- or A
    #[arg(long, value_name = "A-B")]
    frames: Option<NumberRange>,
    /// Taken so that the options of `render` can be reused; it changes nothing here
    #[arg(long, value_name = "N", hide = true)]
    threads: Option<u16>,
    /// As --threads
    #[arg(short, long, hide = true)]
    quiet: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub(super) fn run(args: &DataArgs) -> Result<()> {
    let scene = args.scene.build(&args.scene.spec()?)?;
    let (count, rate) = (scene.frame_count(), scene.frame_rate());
    let mut stdout = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let written = if args.time.is_empty() {
        let frames = args.frames.map_or(Ok(0..count), |frames| existing_frames(&frames.within(count), count))?;
        scene.write_data(frames.map(|frame| rate.time_of(frame)), &mut stdout)
    } else {
        scene.write_data(args.time.iter().copied(), &mut stdout)
    };
    // What could not be written is still in the buffer, so the flush meets the same fault.
    let line_end = if written.is_ok() { "\n" } else { "" };
    match write!(stdout, "{line_end}").and_then(|()| stdout.flush()) {
        Ok(()) => written,
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(cause) => Err(stdout_error(&cause)),
    }
}
