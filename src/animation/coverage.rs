//! How much of a track's weight its range selectors give to each unit.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use super::{CHUNK, random};
use crate::curve::{Bezier, smoothstep};
use crate::expression::{Inputs, Reads};
use crate::preset::{RangeMode, RangeSelector, RangeShape, RangeUnits};

/// Writes the weight, from −1 to 1, that the list of `ranges` gives to each unit of a run, which has these `ranks`.
pub(super) fn cover(ranges: &RangeSelector, inputs: &Inputs<'_>, ranks: &[u32], rank_count: u32, weights: &mut [f32]) {
    for (index, range) in ranges.all().enumerate() {
        let inputs = &Inputs { stream: random::hash(inputs.stream, index as u64), ..*inputs };
        if index == 0 && range.mode != RangeMode::Subtract {
            cover_one(range, inputs, ranks, rank_count, weights);
            continue;
        }
        if index == 0 {
            weights.fill(1.0);
        }
        let own = &mut [0.0; CHUNK][..weights.len()];
        cover_one(range, inputs, ranks, rank_count, own);
        for (weight, &own) in weights.iter_mut().zip(&*own) {
            *weight = combine(range.mode, *weight, own).clamp(-1.0, 1.0);
        }
    }
}

fn combine(mode: RangeMode, before: f32, own: f32) -> f32 {
    match mode {
        RangeMode::Add => before + own,
        RangeMode::Subtract => before * (1.0 - own),
        RangeMode::Intersect => before * own,
        RangeMode::Min => before.min(own),
        RangeMode::Max => before.max(own),
        RangeMode::Difference => (before - own).abs(),
    }
}

fn cover_one(range: &RangeSelector, inputs: &Inputs<'_>, ranks: &[u32], rank_count: u32, weights: &mut [f32]) {
    let differs = range.edge_expressions().any(|expression| expression.reads().any(Reads::IDENTITY));
    let mut done = 0;
    // Units that are at the same time mostly see the same range.
    for run in inputs.elapsed.chunk_by(|a, b| a == b && !differs) {
        let (inputs, units) = (inputs.skip(done), done..done + run.len());
        done = units.end;
        let (ranks, weights) = (&ranks[units.clone()], &mut weights[units]);
        let amount = if range.amount.expression().is_some() { Some(1.0) } else { range.amount.at(&inputs) };
        let Some(amount) = amount.filter(|_| shape(range, &inputs, ranks, rank_count, weights).is_some()) else {
            weights.fill(0.0);
            continue;
        };
        let (low, high) = (range.ease_low, range.ease_high);
        if low != 0.0 || high != 0.0 {
            let ease = Bezier([low.max(0.0), -low.min(0.0), 1.0 - high.max(0.0), 1.0 + high.min(0.0)]);
            weights.iter_mut().filter(|weight| **weight > 0.0 && **weight < 1.0).for_each(|it| *it = ease.at(*it));
        }
        let amount = amount.clamp(-1.0, 1.0);
        weights.iter_mut().for_each(|weight| *weight = amount * if range.invert { 1.0 - *weight } else { *weight });
    }
    if let Some(expression) = range.amount.expression() {
        let amounts = &mut [Vec4::ZERO; CHUNK][..weights.len()];
        expression.evaluate(inputs, amounts);
        for (weight, amount) in weights.iter_mut().zip(&*amounts) {
            *weight *= if amount.x.is_nan() { 0.0 } else { amount.x.clamp(-1.0, 1.0) };
        }
    }
}

/// Writes the weights, from 0 to 1, of units that see the range alike, unless it has no place.
fn shape(
    range: &RangeSelector,
    inputs: &Inputs<'_>,
    ranks: &[u32],
    rank_count: u32,
    weights: &mut [f32],
) -> Option<()> {
    let is_fraction = range.units == RangeUnits::Fraction;
    if range.shape == RangeShape::Circle {
        let radius = range.radius.at(inputs)? * if is_fraction { inputs.size.max_element() } else { 1.0 };
        circle(range.center.at(inputs)?, radius, range.smoothness, inputs, weights);
        return Some(());
    }
    let (offset, scale) = (range.offset.at(inputs)?, if is_fraction { rank_count as f32 } else { 1.0 });
    let [a, b] = [range.start.at(inputs)?, range.end.at(inputs)?].map(|place| (place + offset) * scale);
    let (start, end) = (a.min(b), a.max(b));
    for (weight, &rank) in weights.iter_mut().zip(ranks) {
        // The unit reaches from its rank to the next.
        let left = rank as f32;
        let along = ((left + 0.5 - start) / (end - start).max(1e-6)).clamp(0.0, 1.0);
        let from_middle = (2.0 * along - 1.0).abs();
        *weight = match range.shape {
            RangeShape::Square | RangeShape::Circle => {
                sharpen((end.min(left + 1.0) - start.max(left)).max(0.0), range.smoothness)
            }
            RangeShape::RampUp => along,
            RangeShape::RampDown => 1.0 - along,
            RangeShape::Triangle => 1.0 - from_middle,
            RangeShape::Round => (1.0 - from_middle * from_middle).sqrt(),
            RangeShape::Smooth => 0.5 - 0.5 * (along * TAU).cos(),
        };
    }
    Some(())
}

/// The weight of a unit of which a square covers that `share`.
fn sharpen(share: f32, smoothness: f32) -> f32 {
    match smoothness {
        1.0 => share,
        // An edge that is meant to be at a unit's middle may be a rounding short of it.
        ..1e-4 => f32::from(share > 0.5 - 1e-4),
        _ => ((share - 0.5) / smoothness + 0.5).clamp(0.0, 1.0),
    }
}

/// `radius` is in ems.
fn circle(center: Vec2, radius: f32, smoothness: f32, inputs: &Inputs<'_>, weights: &mut [f32]) {
    let edge = (radius * smoothness).max(1e-6);
    for (weight, middle) in weights.iter_mut().zip(inputs.middles) {
        let inside = ((radius - ((*middle - center) * inputs.size).length()) / edge).clamp(0.0, 1.0);
        *weight = smoothstep(inside);
    }
}
