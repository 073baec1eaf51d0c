//! The outline at a distance from a contour, with round joins.
//!
//! Where the contour turns inwards the outline crosses itself. Filled by the non-zero rule, it has the right edge, but
//! may have false holes. General strokers prevent those with a spoke to each inner corner, whose crossings grow with
//! the square of the corners and make a thick stroke a hundred times as slow. Here they are found afterwards.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::Vec2;

use super::polygons::Contours;

/// The smallest angle between the corners of a round join, in radians. It bounds their number.
const FINEST_STEP: f32 = 0.01;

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
        corners.iter().zip(corners.iter().cycle().skip(1)).any(|(&from, &to)| {
            let (side, reach) = (to - from, point - from);
            reach.distance_squared(side * (reach.dot(side) / side.length_squared()).clamp(0.0, 1.0))
                < distance * distance
        })
    })
}
