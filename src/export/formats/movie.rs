//! Movies, which ffmpeg encodes from the frames that we pipe to it.

use glam::UVec2;

use super::Writer;
use super::burn_in::{check_video, inked_region, overlay, overlay_region};
use super::encode::encode;
use super::movie_sound::{self, SoundFormat};
use super::soundtrack::Soundtrack;
use crate::export::Report;
use crate::export::bleed::Bleeder;
use crate::export::ffmpeg::{Ffmpeg, VideoColor};
use crate::export::job::Job;
use crate::export::options::Options;
use crate::export::region::Region;
use crate::export::yuv::{YuvLayout, YuvPlanes};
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
    alpha_pixels: Some("yuva420p"),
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

        let yuv = self.yuv_layout(&job)?;
        let sound = Soundtrack::of(&job, report)?;
        let options = self.options(&job, yuv, sound.as_ref(), report);
        encode(&job, yuv, sound.as_ref(), &options, report, |ffmpeg, report| self.feed(&job, yuv, ffmpeg, report))
    }
}

impl Movie {
    /// The planes to give ffmpeg, where that spares it converting every pixel of every frame.
    fn yuv_layout(&self, job: &Job<'_>) -> Result<Option<YuvLayout>> {
        let (size, is_straight) = (UVec2::from(job.size()), job.alpha == AlphaMode::Straight);
        let (region, has_alpha) = match &job.options.over {
            _ if self.opaque_pixels != "yuv420p" => return Ok(None),
            Some(video) if video.picture.color.is_hdr() || size % 2 != UVec2::ZERO => return Ok(None),
            Some(_) => (inked_region(job)?, true),
            None => {
                let size = if self.needs_even_size { size + size % 2 } else { size };
                (Region::of_size(size.into()), self.alpha_pixels.is_some() && job.alpha != AlphaMode::Matte)
            }
        };
        Ok(Some(YuvLayout { region, has_alpha, is_weighted: has_alpha && is_straight }))
    }

    fn feed(&self, job: &Job<'_>, yuv: Option<YuvLayout>, ffmpeg: &mut Ffmpeg, report: &mut Report) -> Result<()> {
        let is_alone = job.options.over.is_none();
        job.in_order(
            |(bleeder, planes): &mut (Bleeder, YuvPlanes), rendered| {
                if let Some(layout) = yuv {
                    let bleeds = is_alone && layout.is_weighted;
                    planes.update(if bleeds { bleeder.bleed(rendered.surface) } else { rendered.surface }, layout);
                }
                Ok(())
            },
            |(_, planes), rendered, frame| {
                if frame == job.frames.start
                    && is_alone
                    && self.alpha_pixels.is_none()
                    && has_transparency(rendered.surface)
                {
                    report.warn("MP4 has no alpha, so the text is on black; write .mov or .webm, or set a background");
                }
                if yuv.is_some() { ffmpeg.put_bytes(planes.bytes()) } else { ffmpeg.put(rendered.surface) }
            },
        )
    }

    fn options(
        &self,
        job: &Job<'_>,
        yuv: Option<YuvLayout>,
        sound: Option<&Soundtrack>,
        report: &mut Report,
    ) -> String {
        let video = job.options.over.as_ref();
        // Over HDR the text is converted, and over anything else the video.
        let color = video.map(|video| video.picture.color).filter(|color| color.is_hdr()).unwrap_or(VideoColor::BT709);
        let sound = match sound {
            Some(sound) => self.sound.soundtrack_options(job, sound),
            None => video.map_or(String::new(), |video| self.sound.options(job, video, report)),
        };
        let encoder = if color.is_hdr() { self.hdr_encoder } else { self.encoder };
        let graph = match (yuv, video) {
            (Some(layout), Some(video)) => overlay_region(job, video, layout.region) + ",setsar=1",
            (Some(_), None) => "[0:v]setsar=1".to_owned(),
            (None, _) => self.filter_graph(job, color),
        };
        let ((tag_filter, tags), rate) = (color.tags(), job.rate);
        // Without `bitexact`, a WebM gets random ids, and no two runs give the same file.
        let container = format!("-fflags +bitexact -f {}", self.name());
        format!("-filter_complex {graph},{tag_filter}[out] -map [out] {sound} {encoder} {tags} -r {rate} {container}")
    }

    /// For frames that ffmpeg gets as RGBA.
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
