//! Turns a host's times into seconds.

use kinetype::{Error, FrameRate, Result};

use crate::host::Host;
use crate::log;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimeUnit {
    Seconds,
    Milliseconds,
}

/// No video has shorter frames. So a smaller step is in seconds, and a smaller time base is not a frame.
const SHORTEST_FRAME_IN_MILLISECONDS: f64 = 4.0;
/// FFmpeg's `AV_NOPTS_VALUE`, which reaches us multiplied by the time base.
const NO_TIMESTAMP: f64 = i64::MIN as f64;
/// Only that gives an earlier time, even with a time base of a nanosecond.
const EARLIEST_MILLISECONDS: f64 = -1e12;

/// The header says seconds. FFmpeg's source gives milliseconds. So does its filter in most releases, but the newest
/// give seconds. It runs its frames in order, so the steps between them tell which.
#[derive(Default)]
pub(crate) struct Clock {
    last: Option<f64>,
    /// How many more steps were short than long.
    short_steps: i64,
    /// How many frames came without a time.
    untimed: u64,
}

impl Clock {
    /// The seconds of the next frame, for which `host` gave `time`. The user may have said its `unit` and its `rate`.
    pub(crate) fn seconds(
        &mut self,
        time: f64,
        host: Host,
        unit: Option<TimeUnit>,
        rate: Option<FrameRate>,
    ) -> Result<f64> {
        if host == Host::Ffmpeg && time < EARLIEST_MILLISECONDS {
            return self.count(time / NO_TIMESTAMP, rate);
        }
        let detected = self.unit_of(time, host);
        let seconds = if unit.unwrap_or(detected) == TimeUnit::Seconds { time } else { time / 1000.0 };
        // FFmpeg's source and Matroska files round times to milliseconds.
        let nearest_frame = rate.map(|rate| rate.time_of((seconds * rate.as_f64()).round() as u64));
        Ok(nearest_frame.filter(|frame| (frame - seconds).abs() < 0.001).unwrap_or(seconds))
    }

    fn unit_of(&mut self, time: f64, host: Host) -> TimeUnit {
        if let Some(step) = self.last.replace(time).map(|last| time - last).filter(|&step| step > 0.0) {
            self.short_steps += if step < SHORTEST_FRAME_IN_MILLISECONDS { 1 } else { -1 };
        }
        if host == Host::Ffmpeg && self.short_steps <= 0 { TimeUnit::Milliseconds } else { TimeUnit::Seconds }
    }

    /// From 5.1, FFmpeg's filter copies a frame whose rows are padded otherwise than its own, and many releases leave
    /// the timestamp behind. All that can be done then is to count the frames. `time_base` is in milliseconds.
    fn count(&mut self, time_base: f64, rate: Option<FrameRate>) -> Result<f64> {
        const FAULT: &str = "ffmpeg has lost the frames' times, as it does at some widths";
        let frame = self.untimed;
        self.untimed += 1;
        if let Some(rate) = rate {
            return Ok(rate.time_of(frame));
        }
        if time_base < SHORTEST_FRAME_IN_MILLISECONDS {
            let help = "put ffmpeg's filter `fps` before this one, as in fps=30,frei0r=…, or set the parameter `fps`";
            return Err(Error::input(FAULT).with_help(help));
        }
        if frame == 0 {
            let rate = 1000.0 / time_base;
            log("warning", &format!("{FAULT}, so they count as {rate:.2} a second; if that is wrong, set `fps`"));
        }
        Ok(frame as f64 * time_base / 1000.0)
    }
}
