//! Laying the frames over a video.

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::encode::{encode, first_moment, video_input, words};
use crate::export::ffmpeg::{Ffmpeg, VideoColor};
use crate::export::job::Job;
use crate::export::region::Region;
use crate::export::yuv::STEP;
use crate::export::{Report, Video};
use crate::{AlphaMode, Error, Rect, Result};

/// Filters that undo those of the overlay, and tag the picture as all our PNGs are.
const TO_SRGB: &str = "scale=in_color_matrix=bt709:in_range=tv:flags=accurate_rnd+full_chroma_int,format=rgb24,setsar=1,\
                       setparams=color_primaries=bt709:color_trc=iec61966-2-1";

/// Writes the one frame of `job`, over that moment of `video`, as a PNG.
pub(super) fn write_picture(job: &Job<'_>, video: &Video, report: &mut Report) -> Result<()> {
    check_video(job, video, report)?;
    let graph = overlay(job, video, VideoColor::BT709, false);
    let options = format!("-filter_complex {graph},{TO_SRGB} -frames:v 1 -an -c:v png -f image2pipe");
    encode(job, None, None, &options, report, |ffmpeg, _| {
        job.in_order(|(), _| Ok(()), |(), rendered, _| ffmpeg.put(rendered.surface))
    })
}

/// The picture of `video` that lies under `frame`, in sRGB.
pub(super) fn still(job: &Job<'_>, video: &Video, frame: u64) -> Result<RgbaImage> {
    let (job, (width, height)) = (job.narrowed_to(frame), job.size());
    let graph = format!(
        "[0:{}]{},format=yuv444p,{TO_SRGB}",
        video.picture.stream,
        video_filters(&job, video, VideoColor::BT709)
    );
    let output = words(&format!("-filter_complex {graph} -frames:v 1 -an -pix_fmt rgba -f rawvideo pipe:1"));
    let pixels = Ffmpeg::read(&video.path, &[video_input(&job, video), output].concat())?;
    RgbaImage::from_raw(width, height, pixels).ok_or_else(|| {
        Error::failure(format!("ffmpeg found no picture at {:.2} s of {}", job.time_of(frame), video.path.display()))
    })
}

/// The filters that lay our frames over `video`, in YUV of the space `color`, with 10 bits if it `is_deep`.
pub(super) fn overlay(job: &Job<'_>, video: &Video, color: VideoColor, is_deep: bool) -> String {
    // Before version 6.1, `overlay` has 10 bits only with halved chroma.
    let (layout, bits) = if is_deep { ("422", "10") } else { ("444", "") };
    let blending = if is_deep { "yuv422p10" } else { "yuv444" };
    let to_yuv = format!("scale={}", color.yuv_options());
    let text = match VideoColor::BT709.conversion(color) {
        Some(conversion) => format!("format=gbrap16,{conversion},{to_yuv}"),
        None => to_yuv.clone(),
    };
    format!(
        "[1:{}]{},format=yuv{layout}p{bits}[video];\
         [0:v]{text},format=yuva{layout}p{bits}[text];[video][text]overlay=format={blending}:shortest=1",
        video.picture.stream,
        video_filters(job, video, color),
    )
}

/// The part of the canvas that any frame draws on, as YUV planes can have it.
pub(super) fn inked_region(job: &Job<'_>) -> Result<Region> {
    let bounds = job.for_each_run(|bounds: &mut Option<Rect>, frames, worker| {
        *bounds = Some(worker.bounds(frames.start)?.union(bounds.unwrap_or(Rect::EMPTY)));
        Ok(())
    })?;
    let (canvas, step) = (UVec2::from(job.size()), UVec2::new(STEP, 2));
    let bounds = bounds.into_iter().flatten().fold(Rect::EMPTY, Rect::union).inflated(Vec2::ONE);
    // It keeps a few px even if nothing is drawn.
    let min = bounds.min.as_uvec2().min(canvas - 1) / step * step;
    let max = bounds.max.ceil().as_uvec2().min(canvas).max(min + 1);
    Ok(Region { min, max: ((max + step - 1) / step * step).min(canvas) })
}

/// The filters that lay that `region` of our frames over `video`, both in 8-bit BT.709 with halved chroma.
pub(super) fn overlay_region(job: &Job<'_>, video: &Video, region: Region) -> String {
    let (picture, (width, height), tags) = (&video.picture, job.size(), VideoColor::BT709.tags().0);
    // Most videos are stored so, and these filters then pass their frames on untouched.
    let is_ready =
        picture.is_plain && picture.stored_size == job.size() && picture.color.conversion(VideoColor::BT709).is_none();
    let filters = if is_ready {
        let range = picture.range.as_deref().unwrap_or("tv");
        let fit = format!(
            "setparams=colorspace=bt709:range={range},scale={width}:{height}:force_original_aspect_ratio=decrease:\
             force_divisible_by=2:eval=frame:in_range={range}:out_range=tv"
        );
        // This filter goes from one matrix to the other in a single step. `scale` goes through RGB, at ten times the cost.
        let matrix = match picture.matrix.as_str() {
            "bt709" => String::new(),
            own => format!(",colorspace=all=bt709:range=tv:iall=bt709:ispace={own}:irange=tv"),
        };
        format!("{fit},format=yuv420p,{tags},pad={width}:{height}:-1:-1:eval=frame{matrix},{}", steady_rate(job, video))
    } else {
        format!("{},format=yuv420p", video_filters(job, video, VideoColor::BT709))
    };
    let UVec2 { x, y } = region.min;
    format!(
        "[1:{}]{filters}[video];[0:v]{tags}[text];[video][text]overlay={x}:{y}:format=yuv420:shortest=1",
        picture.stream
    )
}

/// The filters that give `video` the size and the rate of `job`, in YUV of the space `color`.
fn video_filters(job: &Job<'_>, video: &Video, color: VideoColor) -> String {
    let (width, height) = job.size();
    let mut picture = format!("{},{}", steady_size(video, color), steady_rate(job, video));
    if let Some(conversion) = video.picture.color.conversion(color) {
        let to_rgb = format!("scale=in_color_matrix={}:in_range=tv:flags=accurate_rnd+full_chroma_int", color.matrix());
        picture += &format!(",{to_rgb},format=gbrp16,{conversion}");
    }
    format!("{picture},scale={}:w={width}:h={height}:in_color_matrix={}", color.yuv_options(), color.matrix())
}

/// Filters that give whole frames of one size, with the matrix of `color`. A recorded call or window may change its
/// size, and is then fitted in.
fn steady_size(video: &Video, color: VideoColor) -> String {
    let picture = &video.picture;
    let (width, height) = picture.stored_size;
    // A decoder may not pass on what the container says.
    let range = picture.range.as_deref().unwrap_or("auto");
    let tags = format!("setparams=colorspace={}:range={range}", picture.matrix);
    let by_field = if picture.is_interlaced { -1 } else { 0 };
    let fit = format!("scale={width}:{height}:force_original_aspect_ratio=decrease:eval=frame:interl={by_field}");
    let pixels = if picture.is_deep { "yuv444p10" } else { "yuv444p" };
    let fields = if picture.is_interlaced { ",bwdif=mode=send_field:deint=interlaced" } else { "" };
    format!("{tags},{fit}:{},format={pixels},pad={width}:{height}:-1:-1:eval=frame{fields}", color.yuv_options())
}

/// Filters that give, for each of our frames from time 0, the frame that shows then. The last is held.
fn steady_rate(job: &Job<'_>, video: &Video) -> String {
    // A frame that is up to half a frame late still counts, since times are rounded and uneven.
    let slack = video.frame_rate().time_of(1).min(job.rate.time_of(1)) / 2.0;
    let shift = slack + video.timing.unsought(first_moment(job));
    format!("tpad=stop=-1:stop_mode=clone,settb=AVTB,setpts=PTS-{shift:.6}/TB,fps={}:start_time=0:round=up", job.rate)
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
        let ends = video.cut_short().unwrap_or(format!("{} ends at {:.2} s", video.path.display(), video.duration()));
        return Err(Error::input(format!("{ends}, so it has no picture at {:.2} s", job.origin))
            .with_help("choose an earlier time"));
    }
    if let Some(message) = video.cut_short() {
        report.warn(format!("{message}; copy it again for the rest"));
    }
    Ok(())
}
