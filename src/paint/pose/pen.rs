//! The outline of a mark, as a hand would draw it: never quite straight, and thinner where the pen lands and lifts.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::animation::random;
use crate::paint::prepare::marks::{MarkKind, MarkPiece};

/// Points along a line for each em of its length, and the most in all.
const STEPS_AN_EM: f32 = 12.0;
const MOST_STEPS: f32 = 1500.0;
/// The corners of a round end.
const CAP_STEPS: u8 = 8;

/// Makes `outline` the polygon of the first `progress` of a mark, for the non-zero rule.
pub(super) fn write_outline(mark: &MarkPiece, progress: f32, outline: &mut Vec<Vec2>) {
    let hand = Hand {
        mark,
        length: mark.cells.size()[usize::from(mark.middle.is_some())] / mark.font_size,
        noise: random::fractions(random::hash(mark.seed, 0)).to_array(),
    };
    let rounds = if matches!(mark.kind, MarkKind::Circle | MarkKind::Underline) {
        2.0 * hand.length + 6.0
    } else {
        hand.length + 1.0
    };
    let steps = (rounds * STEPS_AN_EM).min(MOST_STEPS);
    // The steps stay where they are as the line grows, so what is drawn does not crawl.
    let places = (0..(steps * progress).ceil() as u32).map(|step| step as f32 / steps).chain([progress]);
    let side = |place: f32| {
        let (point, radius) = hand.at(place);
        let radius = radius * mark.width;
        let across = match mark.kind {
            // A chisel tip keeps its slant.
            MarkKind::Highlighter => Vec2::new(-0.14, 1.0),
            _ => (hand.at(place + 1e-3).0 - hand.at(place - 1e-3).0).normalize_or(Vec2::X).perp(),
        };
        (point, across * radius)
    };
    let cap = |(point, across): (Vec2, Vec2)| {
        let depth = if mark.kind == MarkKind::Highlighter { 0.07 } else { 1.0 };
        let angles = (1..CAP_STEPS).map(|step| Vec2::from_angle(PI * f32::from(step) / f32::from(CAP_STEPS)));
        angles.map(move |angle| point + across * angle.x - across.perp() * angle.y * depth)
    };
    let flipped = |(point, across): (Vec2, Vec2)| (point, -across);
    outline.clear();
    outline.extend(places.clone().map(side).map(|(point, across)| point + across));
    outline.extend(cap(side(progress)));
    outline.extend(places.rev().map(side).map(|(point, across)| point - across));
    outline.extend(cap(flipped(side(0.0))));
    if let Some(middle) = mark.middle {
        // Mirrored, so that an underline runs on the right. The middle of a line is a third of an em above its baseline.
        let placed = |point: Vec2| Vec2::new(1.15 * (point.y + 0.33), point.x) * mark.font_size;
        return outline.iter_mut().for_each(|point| *point = Vec2::new(middle, mark.cells.min.y) + placed(*point));
    }
    for point in outline {
        let x = if mark.is_rtl {
            mark.cells.max.x - point.x * mark.font_size
        } else {
            mark.cells.min.x + point.x * mark.font_size
        };
        *point = Vec2::new(x, mark.baseline + point.y * mark.font_size);
    }
}

/// Lengths are ems, from the baseline where the words start.
struct Hand<'a> {
    mark: &'a MarkPiece,
    length: f32,
    /// From 0 to 1, and another for each mark.
    noise: [f32; 4],
}

impl Hand<'_> {
    /// A smooth drift between −1 and 1, `x` ems along.
    fn wobble(&self, x: f32, which: usize) -> f32 {
        0.7 * (x * 1.1 + TAU * self.noise[which]).sin() + 0.3 * (x * 2.9 + TAU * self.noise[3 - which]).sin()
    }

    /// The pen lands quickly, and lifts slowly.
    fn pressure(&self, place: f32) -> f32 {
        let (landing, lifting) = ((place / 0.08).clamp(0.0, 1.0), ((1.0 - place) / 0.35).clamp(0.0, 1.0));
        (0.5 + 0.5 * (landing * PI / 2.0).sin())
            * (0.3 + 0.7 * (lifting * PI / 2.0).sin())
            * (1.0 + 0.1 * self.wobble(place * 9.0, 1))
    }

    /// The pen's middle and half its width, `place` of the way along.
    fn at(&self, place: f32) -> (Vec2, f32) {
        let (length, tilt) = (self.length, 0.03 + 0.05 * self.noise[2]);
        let along = |overshoot: f32, place: f32| place * (length + 2.0 * overshoot) - overshoot;
        match self.mark.kind {
            MarkKind::Highlighter => {
                let x = along(0.1, place);
                let y = -0.33 + 0.012 * self.wobble(x, 0) - 0.5 * tilt * (place - 0.5);
                (Vec2::new(x, y), 0.53 + 0.012 * self.wobble(x * 1.7, 1) - 0.03 * place)
            }
            MarkKind::Strike => {
                let x = along(0.14, place);
                let y = -0.3 + 0.015 * self.wobble(x, 0) - (0.08 + tilt) * (place - 0.5) - 0.025 * (place * PI).sin();
                (Vec2::new(x, y), 0.05 * self.pressure(place))
            }
            MarkKind::Underline => {
                // Along the words, and most of the way back under the first line.
                const TURN: f32 = 0.58;
                let (out, back) = ((place / TURN).min(1.0), ((place - TURN) / (1.0 - TURN)).max(0.0));
                let share = (out * PI / 2.0).sin() - 0.8 * (1.0 - (back * PI / 2.0).cos());
                let turned = 0.5 + 0.5 * ((place - TURN) * 14.0).tanh();
                let y = 0.2 - tilt * share - 0.035 * (share * PI).sin() + turned * (0.045 + 0.11 * back * back);
                (Vec2::new(along(0.06, share), y + 0.01 * self.wobble(share * length, 0)), 0.04 * self.pressure(place))
            }
            MarkKind::Circle => {
                // From the top right, anticlockwise, and on past its start. It is squarer than an ellipse, to clear the corners.
                let angle = -0.9 - 0.3 * self.noise[0] - place * TAU * 1.13;
                let unit = Vec2::from_angle(angle);
                let round = unit / (unit.x.abs().powf(2.5) + unit.y.abs().powf(2.5)).powf(0.4);
                let swell = 0.16 * (place - 0.4) + 0.025 * self.wobble(place * 8.0, 0);
                let point = round * (Vec2::new(length * 0.52 + 0.24, 0.66 + 0.012 * length.min(12.0)) + swell);
                let lean = tilt * 1.6 * point.x / (length / 2.0 + 0.3);
                (Vec2::new(length / 2.0 + point.x, point.y - 0.33 - lean), 0.036 * self.pressure(place))
            }
        }
    }
}
