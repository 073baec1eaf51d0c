//! One file, which ffmpeg makes of a job's frames.

use std::ffi::OsString;
use std::fs;

use super::soundtrack::Soundtrack;
use crate::curve::INSTANT;

use crate::export::ffmpeg::{Ffmpeg, Run, file_url};
use crate::export::job::Job;
use crate::export::sink::create_file;
use crate::export::yuv::YuvLayout;
use crate::export::{Report, Video};
use crate::{Error, Result};

/// Writes the job's output with ffmpeg's `options`. Input 0 is what `feed` gives it, as `yuv` or else
/// as RGBA, then come the video and the `sound`, if any.
pub(super) fn encode(
    job: &Job<'_>,
    yuv: Option<YuvLayout>,
    sound: Option<&Soundtrack>,
    options: &str,
    report: &mut Report,
    feed: impl FnOnce(&mut Ffmpeg, &mut Report) -> Result<()>,
) -> Result<()> {
    let sound = sound.map(|sound| sound.input()).unwrap_or_default();
    write_file(job, [inputs(job, yuv), sound, words(options)].concat(), report, feed)
}

/// Has ffmpeg write the job's output, with these inputs and options.
pub(super) fn write_file(
    job: &Job<'_>,
    mut arguments: Vec<OsString>,
    report: &mut Report,
    feed: impl FnOnce(&mut Ffmpeg, &mut Report) -> Result<()>,
) -> Result<()> {
    let file = create_file(job.output())?;
    arguments.push(file_url(file.temp_path()));
    let run = Run {
        output: job.output(),
        may_stop_reading: job.options.over.is_some(),
        check_cancelled: &|| job.check_cancelled(),
    };
    Ffmpeg::run(&run, &arguments, |ffmpeg| feed(ffmpeg, report))?;
    let bytes = fs::metadata(file.temp_path()).map_or(0, |metadata| metadata.len());
    if bytes == 0 {
        return Err(Error::failure(format!("ffmpeg wrote nothing for {}", job.output().display())));
    }
    file.commit()?;
    report.frames = job.frame_count();
    report.add_file(job.output(), bytes);
    Ok(())
}

fn inputs(job: &Job<'_>, yuv: Option<YuvLayout>) -> Vec<OsString> {
    let (pixels, (width, height)) = yuv.map_or(("rgba", job.size()), |it| (it.pixel_format(), it.region.size().into()));
    let rate = job.rate;
    let mut all =
        words(&format!("-f rawvideo -pix_fmt {pixels} -video_size {width}x{height} -framerate {rate} -i pipe:0"));
    all.extend(job.options.over.iter().flat_map(|video| video_input(job, video)));
    all
}

pub(super) fn video_input(job: &Job<'_>, video: &Video) -> Vec<OsString> {
    let mut all = words(&video.timing.input_options(first_moment(job)));
    // New filters for a new size of picture would start their count again, and lose our frames.
    all.extend(words("-reinit_filter 0 -abort_on empty_output_stream"));
    all.extend(["-i".into(), file_url(&video.path)]);
    all
}

/// The time of the video's frame that lies under the job's first. A moment between two frames lies on the earlier one.
pub(super) fn first_moment(job: &Job<'_>) -> f64 {
    job.rate.time_of(job.frames.start + ((job.origin + INSTANT) * job.rate.as_f64()) as u64)
}

pub(super) fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}
