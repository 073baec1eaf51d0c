//! The inside of an outline, and the questions that tracing asks of it.

use glam::Vec2;

use crate::Rect;
use crate::display::contour::{self, distance_to, encloses};

/// The outline turns by more than this at a notch, in radians.
const NOTCH_TURN: f32 = 0.6;

/// Closed polygons that do not overlap. The area of a hole is negative.
pub(super) struct Region {
    contours: Vec<Vec<Vec2>>,
    sides: Vec<[Vec2; 2]>,
    /// The sharp corners that point inwards, as they do where two strokes meet.
    notches: Vec<Vec2>,
    pub(super) bounds: Rect,
    pub(super) perimeter: f32,
    /// About half the width of its strokes, in px. It is the scale of all tolerances.
    pub(super) radius: f32,
}

impl Region {
    pub(super) fn new<'a>(contours: impl Iterator<Item = &'a [Vec2]>) -> Self {
        let contours: Vec<Vec<Vec2>> = contours.map(<[Vec2]>::to_vec).collect();
        let sides: Vec<[Vec2; 2]> = contours.iter().flat_map(|contour| contour::sides(contour)).collect();
        let bounds = Rect::around(sides.iter().map(|[from, _]| *from));
        let perimeter: f32 = sides.iter().map(|[from, to]| from.distance(*to)).sum();
        let area = sides.iter().map(|[from, to]| (from - bounds.min).perp_dot(to - from)).sum::<f32>().abs() / 2.0;
        let turns = contours.iter().flat_map(|contour| {
            contour::sides(contour).zip(contour::sides(contour).chain(contour::sides(contour)).skip(1))
        });
        let is_notch = |([a, b], [_, c]): &([Vec2; 2], [Vec2; 2])| (b - a).angle_to(c - b) < -NOTCH_TURN;
        let notches = turns.filter(is_notch).map(|([_, corner], _)| corner).collect();
        Self { contours, sides, notches, bounds, perimeter, radius: area / perimeter.max(f32::MIN_POSITIVE) }
    }

    pub(super) fn contours(&self) -> &[Vec<Vec2>] {
        &self.contours
    }

    pub(super) fn side_count(&self) -> usize {
        self.sides.len()
    }

    pub(super) fn contains(&self, point: Vec2) -> bool {
        encloses(self.sides.iter().copied(), point)
    }

    /// How far it is from `point` to the outline in a `direction` of length 1. It is infinite for a miss.
    pub(super) fn ray(&self, point: Vec2, direction: Vec2) -> f32 {
        let hit = |&[from, to]: &[Vec2; 2]| {
            let (a, b) = (direction.perp_dot(from - point), direction.perp_dot(to - point));
            ((a > 0.0) != (b > 0.0)).then(|| (from.lerp(to, a / (a - b)) - point).dot(direction))
        };
        self.sides.iter().filter_map(hit).filter(|distance| *distance >= 0.0).fold(f32::INFINITY, f32::min)
    }

    pub(super) fn has_notch(&self, point: Vec2, distance: f32) -> bool {
        self.notches.iter().any(|notch| notch.distance(point) <= distance)
    }

    /// The sides that come within `distance` of `point`.
    pub(super) fn sides_near(&self, point: Vec2, distance: f32) -> impl Iterator<Item = [Vec2; 2]> {
        self.sides.iter().copied().filter(move |side| distance_to(*side, point) <= distance)
    }

    /// Whether `point` is inside, or no further out than `distance`.
    pub(super) fn is_near(&self, point: Vec2, distance: f32) -> bool {
        !self.bounds.inflated(Vec2::splat(distance)).intersection(Rect::around([point])).is_empty()
            && (self.contains(point) || self.sides_near(point, distance).next().is_some())
    }
}
