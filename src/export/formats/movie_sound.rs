//! Carrying a video's or a scene's sound over into a movie.

use super::encode::first_moment;
use super::soundtrack::Soundtrack;
use crate::export::ffmpeg::SoundTrack;
use crate::export::job::Job;
use crate::export::{Report, Video};

/// The sound that a container holds.
pub(super) struct SoundFormat {
    /// The codecs that are copied as they are.
    copied: &'static [&'static str],
    /// The encoder for any other, and for one of more than 16 bits.
    encoder: &'static str,
    deep_encoder: &'static str,
    /// For each pair of channels, in kbit/s, unless the encoder is lossless.
    bit_rate: Option<u32>,
    /// The encoder's channel layouts, if it does not know all.
    layouts: Option<&'static str>,
}

pub(super) const MOV: SoundFormat = SoundFormat {
    copied: &[
        "aac",
        "alac",
        "pcm_s16le",
        "pcm_s16be",
        "pcm_s24le",
        "pcm_s24be",
        "pcm_s32le",
        "pcm_s32be",
        "pcm_f32le",
        "pcm_f32be",
    ],
    encoder: "pcm_s16le",
    deep_encoder: "pcm_s24le",
    bit_rate: None,
    layouts: None,
};

pub(super) const WEBM: SoundFormat = SoundFormat {
    copied: &["opus", "vorbis"],
    encoder: "libopus",
    deep_encoder: "libopus",
    bit_rate: Some(160),
    // Not the 5.1 of AC-3.
    layouts: Some("mono|stereo|3.0|quad|5.0|5.1|6.1|7.1"),
};

pub(super) const MP4: SoundFormat = SoundFormat {
    copied: &["aac", "mp3", "ac3", "eac3"],
    encoder: "aac",
    deep_encoder: "aac",
    bit_rate: Some(192),
    layouts: None,
};

impl SoundFormat {
    /// ffmpeg's output options for the sound that plays during the job's frames.
    pub(super) fn options(&self, job: &Job<'_>, video: &Video, report: &mut Report) -> String {
        for codec in &video.unknown_sound {
            let path = video.path.display();
            report.warn(format!("ffmpeg cannot decode the `{codec}` sound track of {path}, so it is left out"));
        }
        let (start, length) = (first_moment(job), job.rate.time_of(job.frame_count()));
        let is_whole = start == 0.0 && job.frame_count() >= job.rate.frames_before(video.duration());
        // Silence fills a late start and any gap, which keeps the sound with the picture.
        let shift = video.timing.unsought(start);
        let mut timing = format!("asetpts=PTS-{shift:.6}/TB,atrim=start=0,aresample=async=1:first_pts=0");
        timing.extend((!is_whole).then(|| format!(",apad,atrim=end={length:.6}")));
        let tracks = video.sound.iter().filter(|track| track.span.start < start + length && track.span.end > start);
        let options = tracks.enumerate().map(|(index, track)| {
            // A copy can be cut only between its packets, so a part is converted.
            let codec = match is_whole && self.holds(track) {
                true => format!("-c:a:{index} copy"),
                false => self.conversion(index, track, &timing),
            };
            format!("-map 1:{} {codec} ", track.stream)
        });
        options.collect()
    }

    /// ffmpeg's output options for a scene's own sound, which is the last input.
    pub(super) fn soundtrack_options(&self, job: &Job<'_>, sound: &Soundtrack) -> String {
        let (start, length) = (sound.start, job.rate.time_of(job.frame_count()));
        // It is decoded from its beginning, since seeking in an MP3 is not exact.
        let timing = format!(
            "aresample=async=1:first_pts=0,apad,atrim=start={start:.6}:duration={length:.6},asetpts=PTS-STARTPTS"
        );
        let input = 1 + usize::from(job.options.over.is_some());
        format!("-map {input}:a:0 -map_metadata -1 -map_chapters -1 {} ", self.conversion(0, &sound.track, &timing))
    }

    fn holds(&self, track: &SoundTrack) -> bool {
        // MP4 has no place for MPEG 2.5, the MP3 of low rates.
        self.copied.contains(&track.codec.as_str()) && !(track.codec == "mp3" && track.sample_rate < 16_000.0)
    }

    fn conversion(&self, index: usize, track: &SoundTrack, timing: &str) -> String {
        let layouts = self.layouts.map_or(String::new(), |layouts| format!(",aformat=channel_layouts={layouts}"));
        let encoder = if track.is_deep { self.deep_encoder } else { self.encoder };
        let bit_rate = self
            .bit_rate
            .map_or(String::new(), |rate| format!("-b:a:{index} {}k", rate * track.channels.div_ceil(2).max(1)));
        format!("-filter:a:{index} {timing}{layouts} -c:a:{index} {encoder} {bit_rate}")
    }
}
