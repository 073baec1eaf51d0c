//! Movies, which ffmpeg encodes from the frames that we pipe to it.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::Writer;
use crate::export::bleed::bleed;
use crate::export::ffmpeg::{Ffmpeg, file_url};
use crate::export::job::Job;
use crate::export::sink::create_file;
use crate::export::{AlphaMode, Report, Video};
use crate::raster::Surface;
use crate::{Error, Result};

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
    sound_encoder: "-c:a libopus -b:a 160k",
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
/// Options of ffmpeg's `scale`. Left alone, it would use BT.601 and round loosely.
const TO_BT709: &str = "out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int+full_chroma_inp";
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

    fn burns_in(&self) -> bool {
        true
    }

    fn write(&self, mut job: Job<'_>, report: &mut Report) -> Result<()> {
        match &job.export.over {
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

        let file = create_file(job.output())?;
        Ffmpeg::run(&job, &self.arguments(&job, file.draft_path()), |ffmpeg| self.feed(&job, ffmpeg, report))?;
        let bytes = fs::metadata(file.draft_path()).map_or(0, |metadata| metadata.len());
        if bytes == 0 {
            return Err(Error::failure(format!("ffmpeg wrote nothing for {}", job.output().display())));
        }
        file.commit()?;
        report.frames = job.frame_count();
        report.add_file(job.output(), bytes);
        Ok(())
    }
}

impl Movie {
    fn feed(&self, job: &Job<'_>, ffmpeg: &mut Ffmpeg, report: &mut Report) -> Result<()> {
        let is_alone = job.export.over.is_none();
        let bleeds = is_alone && job.alpha == AlphaMode::Straight && self.alpha_pixels == Some(SHARED_COLOR_WITH_ALPHA);
        job.in_order(
            |bled: &mut Option<Surface>, shot| {
                if bleeds {
                    bleed(shot.surface, bled.get_or_insert_with(|| shot.surface.clone()));
                }
                Ok(())
            },
            |bled, shot, frame| {
                if frame == job.frames.start
                    && is_alone
                    && self.alpha_pixels.is_none()
                    && has_transparency(shot.surface)
                {
                    report.warn("MP4 has no alpha, so the text is on black; write .mov or .webm, or set a background");
                }
                ffmpeg.put(bled.as_ref().unwrap_or(shot.surface))
            },
        )
    }

    fn arguments(&self, job: &Job<'_>, output: &Path) -> Vec<OsString> {
        let words = |text: &str| text.split_whitespace().map(OsString::from).collect::<Vec<_>>();
        let ((width, height), rate) = (job.size(), job.rate);
        let mut all =
            words(&format!("-f rawvideo -pix_fmt rgba -video_size {width}x{height} -framerate {rate} -i pipe:0"));
        if let Some(video) = &job.export.over {
            if job.export.frames.is_some() || job.export.time.is_some() {
                let (start, length) = (job.time_of(job.frames.start), rate.time_of(job.frame_count()));
                all.extend(words(&format!("-ss {start:.6} -t {length:.6}")));
            }
            all.extend(["-i".into(), file_url(&video.path)]);
        }
        all.extend(words(&format!("-filter_complex {} -map [out]", self.filter_graph(job))));
        if let Some(video) = &job.export.over {
            let is_held = video.sound.iter().all(|codec| self.holds_sound.contains(&codec.as_str()));
            all.extend(words(&format!("-map 1:a? {}", if is_held { "-c:a copy" } else { self.sound_encoder })));
        }
        all.extend(words(&format!("{} {TAG_OPTIONS} -r {rate} -f {}", self.encoder, self.name())));
        all.push(file_url(output));
        all
    }

    fn filter_graph(&self, job: &Job<'_>) -> String {
        let (width, height) = job.size();
        let (picture, keeps_alpha) = match &job.export.over {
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

/// The filters that lay our frames over `video`, which is first brought to our size, rate and colours.
fn overlay(job: &Job<'_>, video: &Video) -> String {
    let ((width, height), rate) = (job.size(), job.rate);
    // Players take high definition with no tag as BT.709, where ffmpeg would take it as BT.601.
    let matrix = if !video.names_its_matrix && width.min(height) > 576 { "bt709" } else { "auto" };
    let stream = video.stream;
    format!(
        "[1:{stream}]fps={rate}:start_time=0,scale={width}:{height}:in_color_matrix={matrix}:{TO_BT709},format=yuv444p[video];\
         [0:v]scale={TO_BT709},format=yuva444p[text];[video][text]overlay=format=yuv444"
    )
}

fn check_video(job: &Job<'_>, video: &Video, report: &mut Report) -> Result<()> {
    if job.alpha != AlphaMode::Straight {
        return Err(Error::input("text that is burnt into a video has no alpha").with_help("leave the alpha mode out"));
    }
    let ((width, height), (own_width, own_height)) = (video.size(), job.size());
    if (width, height) != (own_width, own_height) {
        let path = video.path.display();
        return Err(Error::input(format!("{path} is {width}x{height}, and the canvas is {own_width}x{own_height}"))
            .with_help("give the canvas the video's size"));
    }
    if fs::canonicalize(job.output())
        .is_ok_and(|output| fs::canonicalize(&video.path).is_ok_and(|input| input == output))
    {
        return Err(Error::input(format!("writing {} would destroy the video", job.output().display()))
            .with_help("give the output another name"));
    }
    if video.is_hdr {
        report.warn("the video is HDR and the movie is not, so it will look flat; convert the video to BT.709 first");
    }
    Ok(())
}

fn has_transparency(surface: &Surface) -> bool {
    (0..surface.height()).flat_map(|y| surface.row(y)).any(|pixel| pixel[3] < 255)
}
