//! The time between beats, as it changes through a piece.

use std::ops::{Range, RangeInclusive};

use crate::audio::levels::ROW_RATE;

/// In rows: from 222 beats a minute to 55.
const PERIODS: Range<usize> = 27..110;
/// Rows from one estimate to the next, and to either side of each that it looks at.
pub(super) const STEP: usize = 2 * ROW_RATE;
const REACH: usize = 4 * ROW_RATE;
/// The period at which people most readily tap.
const USUAL: f32 = 50.0;
/// What a change of tempo costs, where a perfect pulse gains 1 for each estimate.
const CHANGE: f32 = 0.8;
/// Where a half or a third of the period fits at least this well beside the whole, all its beats are alike, and so all count.
const EVEN: f32 = 0.94;
/// A fit below this may be chance.
const STEADY: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Pulse {
    /// In rows.
    pub(super) period: usize,
    /// Whether the onsets keep to it.
    pub(super) is_steady: bool,
}

/// One for each [`STEP`] of `onsets`.
pub(super) fn pulses(onsets: &[f32]) -> Vec<Pulse> {
    // Widened, so that a period between two whole numbers of rows matches as well as a whole one.
    let at = |index: usize| onsets.get(index).copied().unwrap_or(0.0);
    let widened =
        |row: usize| (0..5).zip([1.0, 3.0, 4.0, 3.0, 1.0]).map(|(i, it)| at((row + i).wrapping_sub(2)) * it).sum();
    let onsets: Vec<f32> = (0..onsets.len()).map(widened).collect();
    let around = |middle: usize| &onsets[middle.saturating_sub(REACH)..(middle + REACH).min(onsets.len())];
    let fits: Vec<Vec<f32>> = (0..onsets.len()).step_by(STEP).map(|row| fits(around(row + STEP / 2))).collect();
    let pulse =
        |(index, fits): (usize, &Vec<f32>)| Pulse { period: PERIODS.start + index, is_steady: fits[index] > STEADY };
    best_path(&fits).into_iter().zip(&fits).map(pulse).collect()
}

/// How well each of the [`PERIODS`] suits some onsets.
fn fits(onsets: &[f32]) -> Vec<f32> {
    let mean = onsets.iter().sum::<f32>() / onsets.len() as f32;
    let centred: Vec<f32> = onsets.iter().map(|onset| onset - mean).collect();
    let correlate = |lag: usize| {
        let (early, late) = (&centred[..centred.len().saturating_sub(lag)], &centred[lag.min(centred.len())..]);
        dot(early, late) / (dot(early, early) * dot(late, late)).sqrt().max(1e-6)
    };
    let correlations: Vec<f32> = (0..4 * PERIODS.end).map(correlate).collect();
    let best = |lags: RangeInclusive<usize>| correlations[lags].iter().copied().fold(0.0, f32::max);
    let fit = |period: usize| {
        let own = correlations[period].max(0.0);
        let is_even = [2, 3]
            .into_iter()
            .any(|parts| period / parts >= PERIODS.start && best(period / parts..=period.div_ceil(parts)) > EVEN * own);
        let octaves = (period as f32 / USUAL).log2();
        // Music repeats after two and four beats, but not after so many dotted ones.
        let repeats = [2, 4].map(|beats| best(beats * period - beats / 2..=beats * period + beats / 2).min(2.0 * own));
        // And most of it divides a beat in two.
        let halves = best(period / 2..=period.div_ceil(2)).min(own);
        (own + repeats[0] + repeats[1] + halves / 2.0) / 3.0
            * (-0.5 * octaves * octaves).exp()
            * if is_even { 0.3 } else { 1.0 }
    };
    PERIODS.map(fit).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Eight sums can be vectorized, and one cannot.
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum()
}

/// One index into each of `fits`, for the greatest sum less the cost of the changes (Viterbi).
fn best_path(fits: &[Vec<f32>]) -> Vec<usize> {
    let best =
        |scores: &mut dyn Iterator<Item = (usize, f32)>| scores.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    let (mut totals, mut origins) = (vec![0.0; PERIODS.len()], Vec::<Vec<usize>>::new());
    for fits in fits {
        let (leader, lead) = best(&mut totals.iter().copied().enumerate());
        let origin = |to: usize| {
            let drifts = (to.saturating_sub(1)..(to + 2).min(totals.len()))
                .map(|from| (from, totals[from] - if from == to { 0.0 } else { 0.02 }));
            best(&mut drifts.chain([(leader, lead - CHANGE)]))
        };
        let (from, scores): (Vec<usize>, Vec<f32>) = (0..totals.len()).map(origin).unzip();
        totals = scores.iter().zip(fits).map(|(score, fit)| score + fit - lead).collect();
        origins.push(from);
    }
    let last = best(&mut totals.into_iter().enumerate()).0;
    let mut path: Vec<usize> =
        origins.iter().rev().scan(last, |index, from| Some(std::mem::replace(index, from[*index]))).collect();
    path.reverse();
    path
}
