//! The outline at a distance from a contour, with round joins.
//!
//! It may cross itself. It winds once for each side's band and each corner's wedge that holds a point, so the
//! non-zero rule gives their union. General strokers add a loop at every inner corner, which makes that union ten times
//! as slow on flattened curves; here a corner gets one only if it needs it.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::Vec2;

use super::shape::Contours;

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
            [from * self.radius, Vec2::ZERO, to * self.radius].into_iter().for_each(add);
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
