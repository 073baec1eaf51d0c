//! Laying the frames over a video.

use super::encode::{TO_BT709, encode};
use crate::export::job::Job;
use crate::export::{Report, Video};
use crate::{AlphaMode, Error, Result};

/// Filters that undo those of the overlay, and tag the picture as all our PNGs are.
const TO_SRGB: &str = "scale=in_color_matrix=bt709:in_range=tv:flags=accurate_rnd+full_chroma_int,format=rgb24,setsar=1,\
                       setparams=color_primaries=bt709:color_trc=iec61966-2-1";

/// Writes the one frame of `job`, over that moment of `video`, as a PNG.
pub(super) fn write_picture(job: &Job<'_>, video: &Video, report: &mut Report) -> Result<()> {
    check_video(job, video, report)?;
    let options = format!("-filter_complex {},{TO_SRGB} -frames:v 1 -an -c:v png -f image2pipe", overlay(job, video));
    encode(job, &options, report, |ffmpeg, _| {
        job.in_order(|(), _| Ok(()), |(), rendered, _| ffmpeg.put(rendered.surface))
    })
}

/// The filters that lay our frames over `video`, which is first brought to our size, rate and colours.
pub(super) fn overlay(job: &Job<'_>, video: &Video) -> String {
    let ((width, height), rate) = (job.size(), job.rate);
    // Players take high definition with no tag as BT.709, where ffmpeg would take it as BT.601.
    let matrix = if !video.names_its_matrix && width.min(height) > 576 { "bt709" } else { "auto" };
    let stream = video.stream;
    format!(
        "[1:{stream}]fps={rate}:start_time=0,scale={width}:{height}:in_color_matrix={matrix}:{TO_BT709},format=yuv444p[video];\
         [0:v]scale={TO_BT709},format=yuva444p[text];[video][text]overlay=format=yuv444"
    )
}

pub(super) fn check_video(job: &Job<'_>, video: &Video, report: &mut Report) -> Result<()> {
    if job.alpha != AlphaMode::Straight {
        return Err(Error::input("text that is burnt into a video has no alpha").with_help("leave the alpha mode out"));
    }
    let ((width, height), (own_width, own_height)) = (video.size(), job.size());
    if (width, height) != (own_width, own_height) {
        let path = video.path.display();
        return Err(Error::input(format!("{path} is {width}x{height}, and the canvas is {own_width}x{own_height}"))
            .with_help("give the canvas the video's size"));
    }
    if job.origin >= video.duration() {
        let (path, length) = (video.path.display(), video.duration());
        return Err(Error::input(format!("{path} ends at {length:.2} s, so it has no picture at {:.2} s", job.origin))
            .with_help("choose an earlier time"));
    }
    if video.is_hdr {
        report.warn("the video is HDR and the movie is not, so it will look flat; convert the video to BT.709 first");
    }
    Ok(())
}
