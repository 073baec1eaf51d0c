//! Movies, which ffmpeg encodes from the frames that we pipe to it.

use super::Writer;
use super::burn_in::{check_video, overlay};
use super::encode::encode;
use super::movie_sound::{self, SoundFormat};
use crate::export::Report;
use crate::export::bleed::bleed;
use crate::export::ffmpeg::{Ffmpeg, VideoColor};
use crate::export::job::Job;
use crate::export::options::Options;
use crate::raster::Surface;
use crate::{AlphaMode, Result};

/// A container, and how pictures and sound are put in it.
pub(super) struct Movie {
    /// The first is also ffmpeg's name for the container.
    extensions: &'static [&'static str],
    encoder: &'static str,
    /// ffmpeg's pixel format where there is transparency to keep, if the codec can, and where there is none.
    alpha_pixels: Option<&'static str>,
    opaque_pixels: &'static str,
    needs_even_size: bool,
    /// The encoder and the pixel format over an HDR video.
    hdr_encoder: &'static str,
    hdr_pixels: &'static str,
    sound: SoundFormat,
}

const PRORES_ENCODER: &str = "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0";
const VP9_ENCODER: &str = "-c:v libvpx-vp9 -crf 18 -b:v 0 -row-mt 1 -cpu-used 4 -auto-alt-ref 0";

pub(super) const PRORES: Movie = Movie {
    extensions: &["mov"],
    encoder: PRORES_ENCODER,
    alpha_pixels: Some("yuva444p10le"),
    opaque_pixels: "yuv444p10le",
    needs_even_size: false,
    hdr_encoder: PRORES_ENCODER,
    hdr_pixels: "yuv444p10le",
    sound: movie_sound::MOV,
};

pub(super) const VP9: Movie = Movie {
    extensions: &["webm"],
    encoder: VP9_ENCODER,
    alpha_pixels: Some(SHARED_COLOR_WITH_ALPHA),
    opaque_pixels: "yuv420p",
    needs_even_size: false,
    hdr_encoder: VP9_ENCODER,
    hdr_pixels: "yuv420p10le",
    sound: movie_sound::WEBM,
};

pub(super) const H264: Movie = Movie {
    extensions: &["mp4"],
    encoder: "-c:v libx264 -crf 17 -preset fast -movflags +faststart",
    alpha_pixels: None,
    opaque_pixels: "yuv420p",
    needs_even_size: true,
    // Phones and televisions do not play H.264 of 10 bits, and Apple's play HEVC only with this tag.
    hdr_encoder: "-c:v libx265 -crf 18 -preset fast -x265-params log-level=error -tag:v hvc1 -movflags +faststart",
    hdr_pixels: "yuv420p10le",
    sound: movie_sound::MP4,
};

/// The pixel format in which four pixels have one colour, and each its own alpha.
const SHARED_COLOR_WITH_ALPHA: &str = "yuva420p";

impl Writer for Movie {
    fn name(&self) -> &'static str {
        self.extensions[0]
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn burns_in(&self, _: &Options) -> bool {
        true
    }

    fn write(&self, mut job: Job<'_>, report: &mut Report) -> Result<()> {
        match &job.options.over {
            Some(video) => check_video(&job, video, report)?,
            // Dropping the alpha of premultiplied colours lays them over black.
            None if self.alpha_pixels.is_none() && job.alpha == AlphaMode::Straight => {
                job.alpha = AlphaMode::Premultiplied
            }
            None => {}
        }
        let (width, height) = job.size();
        if self.needs_even_size && (width % 2, height % 2) != (0, 0) {
            let (width, height) = (width.next_multiple_of(2), height.next_multiple_of(2));
            report.warn(format!("MP4 needs even sides, so the movie is {width}x{height}, with its edge repeated"));
        }

        let options = self.options(&job, report);
        encode(&job, &options, report, |ffmpeg, report| self.feed(&job, ffmpeg, report))
    }
}

impl Movie {
    fn feed(&self, job: &Job<'_>, ffmpeg: &mut Ffmpeg, report: &mut Report) -> Result<()> {
        let is_alone = job.options.over.is_none();
        let bleeds = is_alone && job.alpha == AlphaMode::Straight && self.alpha_pixels == Some(SHARED_COLOR_WITH_ALPHA);
        job.in_order(
            |bled: &mut Option<Surface>, rendered| {
                if bleeds {
                    bleed(rendered.surface, bled.get_or_insert_with(|| rendered.surface.clone()));
                }
                Ok(())
            },
            |bled, rendered, frame| {
                if frame == job.frames.start
                    && is_alone
                    && self.alpha_pixels.is_none()
                    && has_transparency(rendered.surface)
                {
                    report.warn("MP4 has no alpha, so the text is on black; write .mov or .webm, or set a background");
                }
                ffmpeg.put(bled.as_ref().unwrap_or(rendered.surface))
            },
        )
    }

    fn options(&self, job: &Job<'_>, report: &mut Report) -> String {
        let video = job.options.over.as_ref();
        // Over HDR the text is converted, and over anything else the video.
        let color = video.map(|video| video.picture.color).filter(|color| color.is_hdr()).unwrap_or(VideoColor::BT709);
        let sound = video.map_or(String::new(), |video| self.sound.options(job, video, report));
        let encoder = if color.is_hdr() { self.hdr_encoder } else { self.encoder };
        let (graph, (tag_filter, tags), rate) = (self.filter_graph(job, color), color.tags(), job.rate);
        // Without `bitexact`, a WebM gets random ids, and no two runs give the same file.
        let container = format!("-fflags +bitexact -f {}", self.name());
        format!("-filter_complex {graph},{tag_filter}[out] -map [out] {sound} {encoder} {tags} -r {rate} {container}")
    }

    fn filter_graph(&self, job: &Job<'_>, color: VideoColor) -> String {
        let (width, height) = job.size();
        let opaque_pixels = if color.is_hdr() { self.hdr_pixels } else { self.opaque_pixels };
        let (picture, keeps_alpha) = match &job.options.over {
            Some(video) => {
                let is_deep = color.is_hdr() || (video.picture.is_deep && opaque_pixels.contains("p10"));
                (overlay(job, video, color, is_deep), false)
            }
            None => ("[0:v]null".to_owned(), job.alpha != AlphaMode::Matte),
        };
        let pad = match (width % 2, height % 2) {
            (right, bottom) if self.needs_even_size && right + bottom > 0 => {
                let (width, height) = (width + right, height + bottom);
                format!(",pad={width}:{height},fillborders=right={right}:bottom={bottom}:mode=smear")
            }
            _ => String::new(),
        };
        let pixels = self.alpha_pixels.filter(|_| keeps_alpha).unwrap_or(opaque_pixels);
        format!(
            "{picture}{pad},scale=in_color_matrix={}:{},format={pixels},setsar=1",
            color.matrix(),
            color.yuv_options()
        )
    }
}

fn has_transparency(surface: &Surface) -> bool {
    (0..surface.height()).flat_map(|y| surface.row(y)).any(|pixel| pixel[3] < 255)
}
