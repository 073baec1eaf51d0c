//! The outline at a distance from a contour, with round joins.
//!
//! Where the contour turns inwards the outline crosses itself. Filled by the non-zero rule, it has the right edge, but
//! may have false holes. General strokers prevent those with a spoke to each inner corner, whose crossings grow with
//! the square of the corners and make a thick stroke a hundred times as slow. Here they are found afterwards.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::Vec2;

use super::contour::{distance_to, sides};
use super::united::Contours;
use crate::Rect;

/// The smallest angle between the corners of a round join, in radians. It bounds their number.
const FINEST_STEP: f32 = 0.01;
/// The longest side that may cut across inward corners, as a fraction of the radius. The outline then strays by
/// under 3 px in 100,000 of the radius.
const LONGEST_BRIDGE: f32 = 0.015;

pub(super) struct Offset {
    /// In px.
    radius: f32,
    /// The angle in radians of a chord that stays within the tolerance of its circle.
    step: f32,
}

impl Offset {
    pub(super) fn new(radius: f32, tolerance: f32) -> Self {
        Self { radius, step: (8.0 * tolerance.max(0.0) / radius).sqrt().clamp(FINEST_STEP, FRAC_PI_4) }
    }

    /// Drops the inward corners that lie too close together to matter. Round a tight bend the outline crosses itself
    /// once for each pair of them.
    pub(super) fn bridge(&self, corners: &mut Vec<Vec2>) {
        let can_drop = |before: Vec2, corner: Vec2, after: Vec2| {
            let (arriving, leaving) = (corner - before, after - corner);
            arriving.perp_dot(leaving) < 0.0
                && arriving.dot(leaving) > 0.0
                && before.distance(after) <= LONGEST_BRIDGE * self.radius
        };
        let mut kept = 0;
        for index in 0..corners.len() {
            while kept >= 2 && can_drop(corners[kept - 2], corners[kept - 1], corners[index]) {
                kept -= 1;
            }
            corners[kept] = corners[index];
            kept += 1;
        }
        corners.truncate(kept);
    }

    /// Whether `contour` is a hole that is too narrow to stay open.
    pub(super) fn closes(&self, contour: &[Vec2]) -> bool {
        let area = || contour.windows(2).map(|side| (side[0] - contour[0]).perp_dot(side[1] - contour[0])).sum::<f32>();
        Rect::around(contour.iter().copied()).size().min_element() <= 2.0 * self.radius && area() < 0.0
    }

    /// Adds the outline round `contour` to `out`. A contour of negative area is a hole, and shrinks.
    /// No two neighbouring corners are the same.
    pub(super) fn add(&self, contour: &[Vec2], out: &mut Contours) {
        let start = out.points.len();
        for (index, &corner) in contour.iter().enumerate() {
            let before = contour[index.checked_sub(1).unwrap_or(contour.len() - 1)];
            let after = *contour.get(index + 1).unwrap_or(&contour[0]);
            self.join(corner - before, after - corner, |offset| out.points.push((corner + offset).into()));
        }
        out.ranges.push(start..out.points.len());
    }

    /// Removes the contours of a filled outline that run inside it, nearer to `source` than its true edge does.
    pub(super) fn remove_false_holes(&self, outline: &mut Contours, source: &Contours) {
        const WITNESSES: usize = 5;
        let nearest = self.radius * (1.0 - self.step * self.step / 4.0 - 1e-3);
        let mut kept = 0;
        let Contours { points, ranges } = outline;
        ranges.retain_mut(|range| {
            let witnesses = (0..WITNESSES).map(|index| points[range.start + index * range.len() / WITNESSES]);
            let is_true = witnesses.filter(|&point| is_within(point.into(), nearest, source)).count() <= WITNESSES / 2;
            if is_true {
                points.copy_within(range.clone(), kept);
                *range = kept..kept + range.len();
                kept = range.end;
            }
            is_true
        });
        points.truncate(kept);
    }

    /// Gives `add` the outline's corners, relative to the one where side `arriving` meets side `leaving`.
    fn join(&self, arriving: Vec2, leaving: Vec2, mut add: impl FnMut(Vec2)) {
        let [from, to] = [arriving, leaving].map(|side| -side.normalize_or_zero().perp());
        let (sine, cosine) = (from.perp_dot(to), from.dot(to));
        let turn = if sine == 0.0 && cosine < 0.0 { PI } else { sine.atan2(cosine) };
        // How far along each side the two bands' edges cross, which must leave room for the neighbouring corners.
        let overlap = self.radius * sine.abs() / (1.0 + cosine);
        let has_room = || 4.0 * overlap * overlap <= arriving.length_squared().min(leaving.length_squared());
        if (0.0..=self.step).contains(&turn) || (turn < 0.0 && has_room()) {
            add((from + to) * (self.radius / (1.0 + cosine)));
        } else if turn < 0.0 {
            [from * self.radius, to * self.radius].into_iter().for_each(add);
        } else {
            let chords = (turn / self.step).ceil();
            let (rotation, mut spoke) = (Vec2::from_angle(turn / chords), from * self.radius);
            for _ in 0..chords as usize {
                add(spoke);
                spoke = rotation.rotate(spoke);
            }
            add(to * self.radius);
        }
    }
}

/// Whether `point` is nearer than `distance` to a side of `contours`.
fn is_within(point: Vec2, distance: f32, contours: &Contours) -> bool {
    contours.ranges.iter().any(|range| {
        let corners: &[Vec2] = bytemuck::cast_slice(&contours.points[range.clone()]);
        sides(corners).any(|side| distance_to(side, point) < distance)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A hole of 10,000 corners round a circle of 100 px.
    fn round_hole() -> Vec<Vec2> {
        (0..10_000).map(|index| Vec2::from_angle(index as f32 * -2e-4 * PI) * 100.0).collect()
    }

    #[test]
    fn a_tight_bend_keeps_a_corner_for_each_bridge_and_an_outward_one_keeps_all() {
        let (offset, mut hole) = (Offset::new(100.0, 0.0), round_hole());
        let mut disc: Vec<Vec2> = hole.iter().rev().copied().collect();
        offset.bridge(&mut hole);
        offset.bridge(&mut disc);
        // 628 px round, in bridges of up to 1.5 px.
        assert!((419..450).contains(&hole.len()) && disc.len() == 10_000, "{} and {}", hole.len(), disc.len());
    }

    #[test]
    fn only_a_hole_narrower_than_the_pen_closes() {
        let disc: Vec<Vec2> = round_hole().into_iter().rev().collect();
        assert_eq!([99.0, 101.0].map(|radius| Offset::new(radius, 0.0).closes(&round_hole())), [false, true]);
        assert!(!Offset::new(101.0, 0.0).closes(&disc));
    }
}
