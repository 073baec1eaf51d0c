//! Takes a sound's samples as they are decoded, and keeps only what it measures.

use super::beats::{self, ATTACK_RATE};
use super::spectrum::Spectrum;
use crate::audio::levels::{Analysis, BANDS, ROW_RATE, Row};

/// What is left of a value after one row, where the sound has stopped: it halves in 70 ms. Rises are not smoothed.
const RELEASE: f32 = 0.905;
/// No peak counts as less than this, 66 dB below full scale, so that dither does not become a full level.
const LEAST_PEAK: f32 = 0.0005;
/// Rows after the sound's end, in which its values die away.
const TAIL: usize = ROW_RATE / 2;

pub(in crate::audio) struct Analyzer {
    rate: usize,
    /// So many samples are averaged into one, which brings a studio's rate down to a usual one.
    decimation: usize,
    /// The sum and the number of those that wait for that.
    partial: (f32, usize),
    spectrum: Spectrum,
    /// Samples that are still needed, and how many came before them. Half a window of silence leads the sound.
    recent: Vec<f32>,
    dropped: u64,
    count: u64,
    rows: Vec<Row>,
    attacks: Vec<f32>,
    checksum: crc32fast::Hasher,
}

impl Analyzer {
    /// For one channel of so many samples a second.
    pub(in crate::audio) fn new(rate: u32) -> Self {
        let decimation = (rate as usize / 44_100).max(1);
        let spectrum = Spectrum::new(f64::from(rate) / decimation as f64);
        Self {
            rate: rate as usize,
            decimation,
            partial: (0.0, 0),
            recent: vec![0.0; spectrum.length() / 2],
            spectrum,
            dropped: 0,
            count: 0,
            rows: Vec::new(),
            attacks: Vec::new(),
            checksum: crc32fast::Hasher::new(),
        }
    }

    /// How much it has been given.
    pub(in crate::audio) fn seconds(&self) -> f64 {
        self.count as f64 / self.rate as f64
    }

    pub(in crate::audio) fn push(&mut self, samples: &[f32]) {
        self.count += samples.len() as u64;
        self.checksum.update(bytemuck::cast_slice(samples));
        if self.decimation == 1 {
            self.recent.extend_from_slice(samples);
        } else {
            for sample in samples {
                self.partial = (self.partial.0 + sample, self.partial.1 + 1);
                if self.partial.1 == self.decimation {
                    self.recent.push(std::mem::take(&mut self.partial).0 / self.decimation as f32);
                }
            }
        }
        self.measure();
    }

    pub(in crate::audio) fn push_silence(&mut self, mut samples: u64) {
        while samples > 0 {
            let silence = &[0.0; 4096][..samples.min(4096) as usize];
            self.push(silence);
            samples -= silence.len() as u64;
        }
    }

    /// The index in `recent` of the window around the moment `step` / `steps_a_second`.
    fn window_at(&self, step: usize, steps_a_second: usize) -> usize {
        (step as u64 * self.rate as u64 / (steps_a_second * self.decimation) as u64 - self.dropped) as usize
    }

    fn measure(&mut self) {
        let length = self.spectrum.length();
        while let Some(window) = self.recent[self.window_at(self.rows.len(), ROW_RATE)..].get(..length) {
            self.rows.push(self.spectrum.measure(window));
            for _ in 0..ATTACK_RATE / ROW_RATE {
                let [from, to] = [0, 1].map(|next| self.window_at(self.attacks.len() + next, ATTACK_RATE) + length / 2);
                // Differences leave out the bass, whose waves are longer than a step.
                let steps = self.recent[from - 1..to].array_windows().map(|[before, after]| (after - before).abs());
                self.attacks.push(steps.sum());
            }
        }
        let used = self.window_at(self.rows.len(), ROW_RATE);
        self.recent.drain(..used);
        self.dropped += used as u64;
    }

    pub(in crate::audio) fn finish(mut self) -> Analysis {
        let duration = self.seconds();
        self.push_silence((self.rate * TAIL / ROW_RATE) as u64);
        let mut rows = self.rows;
        scale_to_peaks(&mut rows);
        let mut beats = beats::find(&rows, &self.attacks);
        beats.retain(|&beat| beat < duration);
        smooth(&mut rows);
        rows.shrink_to_fit();
        Analysis { rows, beats, duration, checksum: self.checksum.finalize() }
    }
}

fn scale_to_peaks(rows: &mut [Row]) {
    let peak = |of: fn(&Row) -> &[f32]| rows.iter().flat_map(of).copied().fold(LEAST_PEAK, f32::max);
    let (level, range, band) =
        (peak(|row| std::slice::from_ref(&row.level)), peak(|row| &row.ranges), peak(|row| &row.bands));
    for row in rows {
        *row = Row {
            level: row.level / level,
            ranges: row.ranges.map(|value| value / range),
            bands: row.bands.map(|value| value / band),
        };
    }
}

fn smooth(rows: &mut [Row]) {
    // The step takes it to 0, where it would linger in the slow subnormal numbers.
    let held = |value: f32, before: f32| value.max(before * RELEASE - 1e-4);
    let mut before = Row::default();
    for row in rows {
        before = Row {
            level: held(row.level, before.level),
            ranges: std::array::from_fn(|index| held(row.ranges[index], before.ranges[index])),
            bands: std::array::from_fn::<_, BANDS, _>(|index| held(row.bands[index], before.bands[index])),
        };
        *row = before;
    }
}
