//! When a file's packets play. Headers often lack a length or a rate, or state wrong ones.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use super::probe::probe;
use crate::Result;

/// The steps of a transport stream's clock, in seconds, that ffmpeg does not take for a splice.
const CONTINUOUS: Range<f64> = -0.1..10.0;
/// The least time between two keyframes that are noted, in seconds.
const KEYFRAME_SPACING: f64 = 1.0;

/// What reading the packets showed, in seconds of the file's clock.
#[derive(Default)]
pub(super) struct Packets {
    pub(super) streams: BTreeMap<u64, Stream>,
    /// When each of the picture's frames shows, in rising order.
    pub(super) frames: Vec<f64>,
    pub(super) keyframes: Vec<Keyframe>,
    /// Whether times are missing or jump, so that ffmpeg makes up its own.
    pub(super) has_broken_clock: bool,
    /// ffprobe's last errors.
    pub(super) log: String,
}

pub(super) struct Stream {
    pub(super) span: Range<f64>,
    /// When its next packet should be decoded.
    next: f64,
    /// What is added to its times to close the splices so far.
    shift: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Keyframe {
    pub(super) shown: f64,
    pub(super) decoded: f64,
}

impl Packets {
    /// Reads the file at `path` without decoding it, `from` a time or all of it. The clock of some formats `may_jump`.
    pub(super) fn read(path: &Path, picture: u64, from: Option<f64>, may_jump: bool) -> Result<Self> {
        let interval = from.map_or(String::new(), |time| format!("-read_intervals {time:.3}%"));
        let entries = "packet=stream_index,pts_time,dts_time,duration_time,flags";
        let mut packets = Self::default();
        let options = format!("-of compact=p=0 -show_entries {entries} {interval}");
        packets.log = probe(path, &options, |line| packets.add(line, picture, may_jump))?.log;
        packets.frames.sort_by(f64::total_cmp);
        Ok(packets)
    }

    fn add(&mut self, line: &str, picture: u64, may_jump: bool) {
        let field = |name: &str| line.split('|').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        let seconds = |name| field(name)?.parse::<f64>().ok().filter(|time| time.is_finite());
        let Some(index) = field("stream_index").and_then(|index| index.parse().ok()) else { return };
        let (pts, dts, flags) = (seconds("pts_time"), seconds("dts_time"), field("flags").unwrap_or_default());
        let empty = Stream { span: f64::INFINITY..f64::NEG_INFINITY, next: dts.or(pts).unwrap_or(0.0), shift: 0.0 };
        let stream = self.streams.entry(index).or_insert(empty);

        let step = dts.map_or(0.0, |time| time + stream.shift - stream.next);
        let jumps = may_jump && !CONTINUOUS.contains(&step);
        if jumps {
            stream.shift -= step;
        }
        let decoded = dts.or(pts).map_or(stream.next, |time| time + stream.shift);
        let shown = pts.map_or(decoded, |time| time + stream.shift);
        let length = seconds("duration_time").unwrap_or(0.0).max(0.0);
        stream.next = decoded + length;
        // An edit list hides the packets that are marked for discarding.
        let is_shown = !flags.contains('D');
        if is_shown {
            stream.span = stream.span.start.min(shown)..stream.span.end.max(shown + length);
        }
        if index == picture {
            self.has_broken_clock |= jumps || (self.frames.is_empty() && dts.or(pts).is_none());
            self.frames.extend(is_shown.then_some(shown));
            if flags.contains('K') && self.keyframes.last().is_none_or(|last| shown >= last.shown + KEYFRAME_SPACING) {
                self.keyframes.push(Keyframe { shown, decoded });
            }
        }
    }
}
