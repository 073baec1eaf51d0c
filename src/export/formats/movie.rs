//! Movies, which ffmpeg encodes from the frames that we pipe to it.

use super::Writer;
use super::burn_in::{check_video, overlay};
use super::encode::{TO_BT709, encode};
use crate::export::Report;
use crate::export::bleed::bleed;
use crate::export::ffmpeg::Ffmpeg;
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
    /// The sound codecs that are copied as they are, and the encoder for any other.
    holds_sound: &'static [&'static str],
    sound_encoder: &'static str,
}

pub(super) const PRORES: Movie = Movie {
    extensions: &["mov"],
    encoder: "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0",
    alpha_pixels: Some("yuva444p10le"),
    opaque_pixels: "yuv444p10le",
    needs_even_size: false,
    holds_sound: &["aac", "alac", "pcm_s16le", "pcm_s24le"],
    sound_encoder: "-c:a pcm_s16le",
};

pub(super) const VP9: Movie = Movie {
    extensions: &["webm"],
    encoder: "-c:v libvpx-vp9 -crf 18 -b:v 0 -row-mt 1 -cpu-used 4 -auto-alt-ref 0",
    alpha_pixels: Some(SHARED_COLOR_WITH_ALPHA),
    opaque_pixels: "yuv420p",
    needs_even_size: false,
    holds_sound: &["opus", "vorbis"],
    // Opus knows only these layouts, and so not the 5.1 of AC-3.
    sound_encoder: "-af aformat=channel_layouts=mono|stereo|3.0|quad|5.0|5.1|6.1|7.1 -c:a libopus -b:a 160k",
};

pub(super) const H264: Movie = Movie {
    extensions: &["mp4"],
    encoder: "-c:v libx264 -crf 17 -preset fast -movflags +faststart",
    alpha_pixels: None,
    opaque_pixels: "yuv420p",
    needs_even_size: true,
    holds_sound: &["aac", "mp3", "ac3", "eac3"],
    sound_encoder: "-c:a aac -b:a 192k",
};

/// The pixel format in which four pixels have one colour, and each its own alpha.
const SHARED_COLOR_WITH_ALPHA: &str = "yuva420p";
/// Older versions of ffmpeg take the tags from the options, and newer ones from the frames.
const TAG_OPTIONS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";
const TAG_FILTER: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";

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
            report.warn(format!("H.264 needs even sides, so the movie is {width}x{height}, with its edge repeated"));
        }

        encode(&job, &self.options(&job), report, |ffmpeg, report| self.feed(&job, ffmpeg, report))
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

    fn options(&self, job: &Job<'_>) -> String {
        let sound = match &job.options.over {
            Some(video) if video.sound.iter().all(|codec| self.holds_sound.contains(&codec.as_str())) => {
                "-map 1:a? -c:a copy".to_owned()
            }
            Some(_) => format!("-map 1:a? {}", self.sound_encoder),
            None => String::new(),
        };
        let (graph, encoder, rate) = (self.filter_graph(job), self.encoder, job.rate);
        // Without `bitexact`, a WebM gets random ids, and no two runs give the same file.
        let container = format!("-fflags +bitexact -f {}", self.name());
        format!("-filter_complex {graph} -map [out] {sound} {encoder} {TAG_OPTIONS} -r {rate} {container}")
    }

    fn filter_graph(&self, job: &Job<'_>) -> String {
        let (width, height) = job.size();
        let (picture, keeps_alpha) = match &job.options.over {
            Some(video) => (overlay(job, video), false),
            None => ("[0:v]null".to_owned(), job.alpha != AlphaMode::Matte),
        };
        let pad = match (width % 2, height % 2) {
            (right, bottom) if self.needs_even_size && right + bottom > 0 => {
                let (width, height) = (width + right, height + bottom);
                format!(",pad={width}:{height},fillborders=right={right}:bottom={bottom}:mode=smear")
            }
            _ => String::new(),
        };
        let pixels = self.alpha_pixels.filter(|_| keeps_alpha).unwrap_or(self.opaque_pixels);
        format!("{picture}{pad},scale=in_color_matrix=bt709:{TO_BT709},format={pixels},setsar=1,{TAG_FILTER}[out]")
    }
}

fn has_transparency(surface: &Surface) -> bool {
    (0..surface.height()).flat_map(|y| surface.row(y)).any(|pixel| pixel[3] < 255)
}
