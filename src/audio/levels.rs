//! What a sound does at each moment.

use std::fmt;
use std::sync::Arc;

/// Rows of an analysis in each second.
pub(super) const ROW_RATE: usize = 100;
/// Bands of the spectrum, of equal musical width.
pub(super) const BANDS: usize = 24;
/// Seconds in which `beat` falls to 0, unless the next one comes sooner.
const BEAT_DECAY: f64 = 0.4;

/// The amplitudes at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) level: f32,
    /// Bass, mid and treble.
    pub(super) ranges: [f32; 3],
    pub(super) bands: [f32; BANDS],
}

/// A whole sound, smoothed and scaled to its peaks.
pub(super) struct Analysis {
    pub(super) rows: Vec<Row>,
    /// In seconds, ascending.
    pub(super) beats: Vec<f64>,
    pub(super) duration: f64,
    /// Changes with the samples.
    pub(super) checksum: u32,
}

/// A scene's sound. Each value is from 0 to 1, at a time in seconds of the scene, and is 0 where there is no sound.
///
/// Clones share the analysis, and reading it allocates nothing. The default is silence.
#[derive(Clone, Default)]
pub struct Levels {
    analysis: Option<Arc<Analysis>>,
    /// The second of the sound at which time is 0.
    start: f64,
}

impl Levels {
    pub(super) fn new(analysis: Arc<Analysis>) -> Self {
        Self { analysis: Some(analysis), start: 0.0 }
    }

    /// The same sound, with times that count from `seconds`.
    #[must_use]
    pub(crate) fn starting_at(&self, seconds: f64) -> Self {
        Self { analysis: self.analysis.clone(), start: self.start + seconds }
    }

    /// The time at which the sound ends, or 0 without one.
    pub fn duration(&self) -> f64 {
        self.analysis.as_ref().map_or(0.0, |analysis| (analysis.duration - self.start).max(0.0))
    }

    /// The amplitude of the whole sound, over its own peak.
    pub fn level(&self, time: f64) -> f32 {
        self.read(time, |row| row.level)
    }

    /// The amplitude below 250 Hz, over a peak that it shares with [`mid`](Self::mid) and [`treble`](Self::treble).
    pub fn bass(&self, time: f64) -> f32 {
        self.read(time, |row| row.ranges[0])
    }

    /// The amplitude from 250 Hz to 4 kHz.
    pub fn mid(&self, time: f64) -> f32 {
        self.read(time, |row| row.ranges[1])
    }

    /// The amplitude above 4 kHz.
    pub fn treble(&self, time: f64) -> f32 {
        self.read(time, |row| row.ranges[2])
    }

    /// The amplitude at a `position` in the spectrum, from 0 (40 Hz) to 1 (16 kHz) in equal musical steps, over a peak
    /// that all positions share.
    pub fn band(&self, time: f64, position: f32) -> f32 {
        let place = if position > 0.0 { position.min(1.0) * (BANDS - 1) as f32 } else { 0.0 };
        let low = (place as usize).min(BANDS - 2);
        self.read(time, |row| mix(row.bands[low], row.bands[low + 1], place - low as f32))
    }

    /// 1 on each beat, from which it falls to 0 within 0.4 s, or by the next beat.
    pub fn beat(&self, time: f64) -> f32 {
        let (beats, time) = (self.all_beats(), time + self.start);
        let next = beats.partition_point(|&beat| beat <= time + 1e-6);
        let Some(&last) = beats[..next].last() else { return 0.0 };
        let decay = beats.get(next).map_or(BEAT_DECAY, |next| (next - last).min(BEAT_DECAY));
        let left = (1.0 - (time - last) / decay).clamp(0.0, 1.0);
        (left * left) as f32
    }

    /// The times of the beats from 0 on, in order.
    pub fn beats(&self) -> impl Iterator<Item = f64> + '_ {
        // A beat that is found a few ms before the start is the one that was aimed at.
        let first = self.all_beats().partition_point(|&beat| beat < self.start - 0.02);
        self.all_beats()[first..].iter().map(|beat| (beat - self.start).max(0.0))
    }

    /// Whether there is a sound at all, be it a silent one.
    pub(crate) fn has_sound(&self) -> bool {
        self.analysis.is_some()
    }

    pub(crate) fn fingerprint(&self) -> Option<u32> {
        self.analysis.as_ref().map(|analysis| analysis.checksum)
    }

    pub(super) fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_deref()
    }

    fn all_beats(&self) -> &[f64] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.beats)
    }

    fn read(&self, time: f64, value: impl Fn(&Row) -> f32) -> f32 {
        let place = (time + self.start) * ROW_RATE as f64;
        let Some(analysis) = self.analysis.as_ref().filter(|it| (0.0..it.rows.len() as f64).contains(&place)) else {
            return 0.0;
        };
        let at = |index: usize| analysis.rows.get(index).map_or(0.0, &value);
        mix(at(place as usize), at(place as usize + 1), place.fract() as f32).min(1.0)
    }
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

impl fmt::Debug for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").field("duration", &self.duration()).finish_non_exhaustive()
    }
}
