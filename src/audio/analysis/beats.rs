//! Beat tracking: onsets by spectral flux, and the steadiest path through them by dynamic programming.

use super::tempo::{self, Pulse};
use crate::audio::levels::{BANDS, ROW_RATE, Row};

/// Measures of the waveform's steepness in each second, by which a beat is timed more finely than by rows.
pub(super) const ATTACK_RATE: usize = 4 * ROW_RATE;
/// Flux below this is the wavering of a held note.
const LEAST_FLUX: f32 = 0.12;
/// What it costs to stray from the tempo, for each squared share of the period.
const TIGHTNESS: f32 = 12.0;
/// A beat needs an onset of this strength, so that a pause has none.
const AUDIBLE: f32 = 0.04;
/// An onset of this strength is a beat even off the pulse, if none is near.
const STRONG: f32 = 0.5;
/// One of this strength need only be so many rows from the next, as where the tempo has just changed.
const STRONGEST: f32 = 0.75;
const CLOSEST: usize = 26;

/// The beats in seconds. `rows` are scaled to their peaks, and not yet smoothed.
pub(super) fn find(rows: &[Row], attacks: &[f32]) -> Vec<f64> {
    let onsets = onsets(rows);
    let pulses = tempo::pulses(&onsets);
    let pulse_at = |row: usize| pulses[row / tempo::STEP];
    let mut is_beat = vec![false; onsets.len()];
    for row in track(&onsets, |row| pulse_at(row).period) {
        let peak = around(row, 3, onsets.len()).max_by(|&a, &b| onsets[a].total_cmp(&onsets[b])).unwrap_or(row);
        is_beat[peak] = onsets[peak] > AUDIBLE;
    }
    for row in (0..onsets.len()).filter(|&row| onsets[row] > STRONG) {
        let is_peak = around(row, 5, onsets.len()).all(|other| onsets[other] <= onsets[row]);
        let Pulse { period, is_steady } = pulse_at(row);
        let room = if is_steady && onsets[row] < STRONGEST { period * 4 / 5 } else { CLOSEST };
        is_beat[row] |= is_peak && !is_beat[around(row, room, onsets.len())].contains(&true);
    }
    (0..onsets.len()).filter(|&row| is_beat[row]).map(|row| attack_near(row, attacks)).collect()
}

fn around(index: usize, reach: usize, length: usize) -> std::ops::Range<usize> {
    index.saturating_sub(reach)..(index + reach + 1).min(length)
}

/// How much that is new begins in each row: from 0 to 1, the strongest within a few seconds.
fn onsets(rows: &[Row]) -> Vec<f32> {
    let silence = Row::default();
    let at = |index: usize| rows.get(index).unwrap_or(&silence);
    let flux = |index: usize| {
        let [now, before, earlier] = [0, 2, 3].map(|back| at(index.wrapping_sub(back)));
        // A sound that is cut off spills into other bands too.
        if at(index + 3).level < 0.5 * earlier.level {
            return 0.0;
        }
        let bands = now.bands.iter().zip(before.bands.iter().zip(earlier.bands));
        // Between amplitude, which would hear only the loudest drum, and decibels, in which a hi-hat is as strong.
        let loudness = |amplitude: f32| (amplitude * amplitude.sqrt()).sqrt();
        let rises = bands.map(|(&now, (before, earlier))| (loudness(now) - loudness(before.max(earlier))).max(0.0));
        // The low bands are so narrow that one note fills several.
        rises.enumerate().map(|(band, rise)| rise * (0.5 + band as f32 / BANDS as f32)).sum::<f32>()
    };
    let flux: Vec<f32> = (0..rows.len()).map(flux).collect();
    let above_usual = |row: usize| {
        let near = &flux[around(row, 15, flux.len())];
        (flux[row] - 2.0 * near.iter().sum::<f32>() / near.len() as f32 - LEAST_FLUX).max(0.0)
    };
    let mut onsets: Vec<f32> = (0..flux.len()).map(above_usual).collect();
    let greatest = |values: &[f32]| values.iter().copied().fold(0.0, f32::max);
    let peaks: Vec<f32> = onsets.chunks(ROW_RATE).map(greatest).collect();
    let floor = (0.2 * greatest(&peaks)).max(LEAST_FLUX);
    for (second, onsets) in onsets.chunks_mut(ROW_RATE).enumerate() {
        let peak = greatest(&peaks[around(second, 3, peaks.len())]).max(floor);
        onsets.iter_mut().for_each(|onset| *onset /= peak);
    }
    onsets
}

/// The rows, from the last, whose onsets are strongest together while they stay about a period apart.
fn track(onsets: &[f32], period_at: impl Fn(usize) -> usize) -> Vec<usize> {
    // For each row, the best score of a path that ends there, and the beat before.
    let mut paths: Vec<(f64, Option<usize>)> = Vec::with_capacity(onsets.len());
    for (row, &onset) in onsets.iter().enumerate() {
        let period = period_at(row);
        let mut best = (if row < period { 0.0 } else { f64::NEG_INFINITY }, None);
        for gap in period / 2..=(period * 3 / 2).min(row) {
            let stray = gap as f32 / period as f32 - 1.0;
            let score = paths[row - gap].0 - f64::from(TIGHTNESS * stray * stray);
            if score > best.0 {
                best = (score, Some(row - gap));
            }
        }
        paths.push((best.0 + f64::from(onset), best.1));
    }
    let ends = onsets.len().saturating_sub(ROW_RATE)..onsets.len();
    let last = ends.max_by(|&a, &b| paths[a].0.total_cmp(&paths[b].0));
    std::iter::successors(last, |&row| paths[row].1).collect()
}

/// The second at which the waveform grows steeper most suddenly, within the window of `row`.
fn attack_near(row: usize, attacks: &[f32]) -> f64 {
    let middle = row * ATTACK_RATE / ROW_RATE;
    let steps = middle.saturating_sub(8)..(middle + 10).min(attacks.len());
    let rise = |step: usize| attacks[step] - attacks[step.saturating_sub(4)..step].iter().copied().fold(0.0, f32::max);
    let steepest = steps.clone().map(rise).fold(0.0, f32::max);
    // An attack that begins late in one step is greater in the next.
    let step = steps.into_iter().find(|&step| rise(step) > 0.4 * steepest).unwrap_or(middle);
    step as f64 / ATTACK_RATE as f64
}
