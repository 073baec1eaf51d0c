//! What the pen has covered of one glyph at one moment.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::Vec2;

use super::plan::{GlyphPlan, TimedPatch, TimedStroke};
use super::stroke::{CAP_STEPS, Rib, write_outline};
use crate::curve::smoothstep;
use crate::display::contour;

/// Ink that spreads starts at this share of its width.
const HAIRLINE: f32 = 0.12;
/// The sides of the disc that grows over a patch.
const DISC_SIDES: u8 = 16;

/// A glyph that is partly written.
#[derive(Clone)]
pub(crate) struct Ink {
    plan: Arc<GlyphPlan>,
    /// One for each pass. They stand still while the pen is elsewhere, so the glyph's shapes are kept.
    clocks: [f32; 2],
    /// How long the ink takes to spread to its full width.
    spreading: f32,
}

impl PartialEq for Ink {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.plan, &other.plan) && (self.clocks, self.spreading) == (other.clocks, other.spreading)
    }
}

impl Ink {
    /// `None` once the glyph is whole.
    pub(super) fn new(plan: &Arc<GlyphPlan>, clocks: [f32; 2], spreading: f32) -> Option<Self> {
        let spans = plan.spans.map(|span| span.map(|[start, end]| [start, end + spreading]));
        let clocks = [0, 1].map(|pass| spans[pass].map_or(0.0, |[start, end]| clocks[pass].max(start).min(end)));
        let is_whole = spans.iter().zip(clocks).all(|(span, clock)| span.is_none_or(|[_, end]| clock >= end));
        (!is_whole).then(|| Self { plan: plan.clone(), clocks, spreading })
    }

    /// How much of its writing time has passed, from 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        let spans = self.plan.spans.iter().zip(self.clocks).filter_map(|(span, clock)| Some(((*span)?, clock)));
        let times: Vec2 = spans.map(|([start, end], clock)| Vec2::new(clock, end + self.spreading) - start).sum();
        times.x / times.y.max(f32::MIN_POSITIVE)
    }

    /// Gives `add` polygons that cover the ink by the non-zero rule. They reach beyond the glyph's outline.
    pub(crate) fn cover(&self, mut add: impl FnMut(&[Vec2])) {
        let (mut ribs, mut polygon, mut spare) = (Vec::new(), Vec::new(), Vec::new());
        for stroke in self.plan.strokes.iter().filter(|stroke| self.clocks[stroke.pass] > stroke.times[0]) {
            self.write_ribs(stroke, &mut ribs);
            write_outline(&ribs, &mut polygon);
            polygon.reverse();
            add(&polygon);
        }
        for TimedPatch { contours, center, radii, times, pass } in &self.plan.patches {
            let grown = (self.clocks[*pass] - self.spreading - times[0]) / (times[1] - times[0]);
            for contour in contours.iter().filter(|_| grown > 0.0) {
                polygon.clone_from(contour);
                if grown < 1.0 {
                    clip_to_disc(&mut polygon, *center, radii[0] + (radii[1] - radii[0]) * grown, &mut spare);
                }
                add(&polygon);
            }
        }
    }

    /// The ribs behind the pen, narrowed to its round front and to how far the ink has spread.
    fn write_ribs(&self, stroke: &TimedStroke, ribs: &mut Vec<Rib>) {
        let TimedStroke { ribs: all, distances, times, pass } = stroke;
        let (clock, last) = (self.clocks[*pass], all.len() - 1);
        let (at, share) = locate(times, clock);
        let front = distances[at] + (distances[at + 1] - distances[at]) * share;
        let radius = all[at].lerp(&all[(at + 1).min(last)], share).radius;
        let rib_at = |distance: f32, width: f32| {
            let (at, share) = locate(&distances[..=last], distance);
            let age = (clock - (times[at] + (times[at + 1] - times[at]) * share)).max(0.0);
            let spread = if age < self.spreading { age / self.spreading } else { 1.0 };
            let width = width * (1.0 - (1.0 - HAIRLINE) * (1.0 - smoothstep(spread)));
            let rib = all[at].lerp(&all[at + 1], share);
            Rib { sides: rib.sides.map(|side| side * width), ..rib }
        };
        let round = |distance: f32| (1.0 - ((distance - front) / radius + 1.0).max(0.0).powi(2)).max(0.0).sqrt();
        let of_front = (0..=CAP_STEPS).map(|step| (FRAC_PI_2 * f32::from(step) / f32::from(CAP_STEPS)).sin());
        let of_front =
            of_front.map(|sine| front + (sine - 1.0) * radius).filter(|it| (0.0..distances[last]).contains(it));
        let mut own = distances[..=last].iter().copied().take_while(|distance| *distance <= front).peekable();
        ribs.clear();
        for extra in of_front.chain([f32::INFINITY]) {
            let before = std::iter::from_fn(|| own.next_if(|distance| *distance < extra));
            let places = before.chain(Some(extra).filter(|extra| extra.is_finite()));
            ribs.extend(places.map(|distance| rib_at(distance, round(distance))));
        }
    }
}

/// The step of a rising `table` in which `value` lies, and how far through it.
fn locate(table: &[f32], value: f32) -> (usize, f32) {
    let at = table.partition_point(|entry| *entry <= value).clamp(1, table.len() - 1) - 1;
    (at, ((value - table[at]) / (table[at + 1] - table[at]).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0))
}

/// Cuts off what lies beyond each side of the disc in turn. `spare` is working storage.
fn clip_to_disc(polygon: &mut Vec<Vec2>, center: Vec2, radius: f32, spare: &mut Vec<Vec2>) {
    for side in 0..DISC_SIDES {
        let outwards = Vec2::from_angle(TAU * f32::from(side) / f32::from(DISC_SIDES));
        contour::clip(polygon, |corner| radius - (corner - center).dot(outwards), spare);
        std::mem::swap(polygon, spare);
    }
}
