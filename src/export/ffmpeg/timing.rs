//! Where a video starts and ends, and how to reach a moment of it.

use std::path::Path;

use serde_json::Value;

use super::packets::{Keyframe, Packets};
use super::probe::{number, positive};
use super::{SoundTrack, rate};
use crate::{FrameRate, Result};

/// Sound that outlasts the picture by less, in seconds, is an encoder's padding.
const SOUND_PADDING: f64 = 0.2;
/// How much of the end of a long file is read to confirm its header, in seconds.
const TAIL: f64 = 10.0;
/// How far sound may be stored ahead of the picture that it goes with, in seconds.
const INTERLEAVING: f64 = 1.0;

/// A video's timeline. Times are seconds of the file's own clock.
#[derive(Clone, Debug)]
pub(in crate::export) struct Timing {
    pub(super) rate: FrameRate,
    /// Where a player starts.
    pub(super) start: f64,
    pub(super) duration: f64,
    /// Whether the file ends before it should. Then this has the length that it states, if it does.
    pub(super) cut_short: Option<Option<f64>>,
    seeking: Seeking,
}

#[derive(Clone, Debug)]
enum Seeking {
    /// The container finds the keyframe before a time.
    ByIndex,
    ByKeyframes(Vec<Keyframe>),
    /// The clock jumps or is missing. ffmpeg mends it, and counts from this time, if it reads from the start.
    FromStart(f64),
}

/// ffprobe's description of a file and of its picture.
pub(super) struct Header<'a> {
    pub(super) file: &'a Value,
    pub(super) picture: &'a Value,
}

impl Header<'_> {
    fn is(&self, formats: &[&str]) -> bool {
        let name = self.file["format_name"].as_str().unwrap_or_default();
        formats.contains(&name.split(',').next().unwrap_or_default())
    }

    fn stream(&self) -> u64 {
        self.picture["index"].as_u64().unwrap_or(0)
    }

    fn stated_rate(&self) -> Option<FrameRate> {
        self.picture["r_frame_rate"].as_str()?.parse().ok()
    }

    /// The packets of the file's end, if they bear out a steady rate. That spares reading all of a long file.
    fn confirmed_tail(&self, path: &Path, sound: &[SoundTrack]) -> Result<Option<Packets>> {
        let (rate, mean) = (self.stated_rate(), positive(&self.picture["avg_frame_rate"]));
        let is_steady = rate.zip(mean).is_some_and(|(rate, mean)| (rate.as_f64() / mean - 1.0).abs() < 0.01);
        let length = positive(&self.file["duration"]).filter(|&length| length > 2.0 * TAIL);
        let Some(length) = length.filter(|_| is_steady && self.is(&["mov", "matroska", "mxf"])) else {
            return Ok(None);
        };
        let tail = Packets::read(path, self.stream(), Some(length - TAIL), false)?;
        let has_all = tail.frames.len() > 2 && sound.iter().all(|track| tail.streams.contains_key(&track.stream));
        Ok((tail.log.is_empty() && has_all && Some(rate::measure(&tail.frames, rate)) == rate).then_some(tail))
    }

    /// See [`Timing::cut_short`]. The packets reach to `end`, and the file starts at `start`.
    fn cut_short(&self, packets: &Packets, start: f64, end: f64) -> Option<Option<f64>> {
        let stated = match self.is(&["avi"]) {
            // ffprobe scales an AVI's duration to the bytes that are there.
            true => {
                positive(&self.picture["nb_frames"]).zip(self.stated_rate()).map(|(count, rate)| count / rate.as_f64())
            }
            false => positive(&self.file["duration"]),
        };
        let is_reported = ["partial file", "File ended prematurely"].iter().any(|words| packets.log.contains(words));
        let falls_short = self.is(&["avi", "flv", "asf", "mxf"]) && stated.is_some_and(|length| length > end + 0.5);
        (is_reported || falls_short).then_some(stated.filter(|&length| length > end - start))
    }
}

impl Timing {
    /// Reads the times of the picture, and those of `sound`, from which it takes empty tracks. Nothing if no frame shows.
    pub(super) fn read(path: &Path, header: &Header<'_>, sound: &mut Vec<SoundTrack>) -> Result<Option<Self>> {
        let (packets, is_whole) = match header.confirmed_tail(path, sound)? {
            Some(tail) => (tail, false),
            None => (Packets::read(path, header.stream(), None, header.is(&["mpegts", "mpeg"]))?, true),
        };
        let (Some(&first), Some(&last)) = (packets.frames.first(), packets.frames.last()) else { return Ok(None) };
        let rate = rate::measure(&packets.frames, header.stated_rate());
        let period = rate.time_of(1);

        // The picture's first frame is put on a frame of ours, so that none is doubled for a lead of the sound.
        let first = number(&header.picture["start_time"]).unwrap_or(if is_whole { first } else { 0.0 });
        let file_start = number(&header.file["start_time"]).unwrap_or(first).min(first);
        let start = first - ((first - file_start) / period + 0.01).floor() * period;

        sound.retain_mut(|track| {
            packets.streams.get(&track.stream).is_some_and(|stream| {
                track.span =
                    if is_whole { stream.span.start } else { track.span.start } - start..stream.span.end - start;
                !track.span.is_empty()
            })
        });
        let read_end = packets.streams[&header.stream()].span.end.max(last + period);
        let sound_end = sound.iter().map(|track| start + track.span.end).fold(read_end, f64::max);
        let cut_short = header.cut_short(&packets, start, sound_end);
        // Only the header knows where an edit list ends, and how long the last frame is held.
        let stated_end = positive(&header.picture["duration"]).map(|length| first + length);
        let end =
            stated_end.filter(|&end| header.is(&["mov"]) && cut_short.is_none() && end > last).unwrap_or(read_end);
        let has_longer_sound = sound_end > read_end && sound_end > end + SOUND_PADDING.max(period);
        let duration =
            if has_longer_sound { ((sound_end - start) / period + 0.1).floor() * period } else { end - start };
        // Matroska rounds times to milliseconds, which must not add a frame.
        let in_frames = rate.time_of((duration / period).round() as u64);
        let duration = if (duration - in_frames).abs() < 0.002 { in_frames } else { duration };

        let seeking = match (packets.has_broken_clock, is_whole) {
            (true, _) => Seeking::FromStart(file_start),
            (false, true) => Seeking::ByKeyframes(packets.keyframes),
            (false, false) => Seeking::ByIndex,
        };
        Ok((duration > 0.0).then_some(Self { rate, start, duration, cut_short, seeking }))
    }

    /// ffmpeg's input options that put the moment `time` of the video at 0. What comes before has negative times.
    ///
    /// Filters must still take off the [`unsought`](Self::unsought) time. ffmpeg's own `-ss` would drop a frame that is still showing, and in a transport stream skip to the next keyframe.
    pub(in crate::export) fn input_options(&self, time: f64) -> String {
        let moment = self.start + time;
        let from = match &self.seeking {
            Seeking::FromStart(zero) => return format!("-itsoffset {:.6}", zero - self.start),
            Seeking::ByIndex => Some(moment),
            Seeking::ByKeyframes(keyframes) => keyframes.iter().rfind(|key| key.shown <= moment).map(|key| key.decoded),
        };
        let from = from.map(|time| time - INTERLEAVING).filter(|&time| time > self.start.max(0.0));
        let seek = from.map_or(String::new(), |time| format!("-noaccurate_seek -seek_timestamp 1 -ss {time:.6}"));
        format!("-copyts -itsoffset {:.6} {seek}", -moment)
    }

    /// How much of `time` the input options cannot take off, since there are no times to shift until ffmpeg makes them.
    pub(in crate::export) fn unsought(&self, time: f64) -> f64 {
        if matches!(self.seeking, Seeking::FromStart(_)) { time } else { 0.0 }
    }
}
