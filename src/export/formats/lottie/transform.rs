//! An affine transform as Lottie's position, rotation, skew and scale.

use std::f32::consts::PI;

use glam::{Affine2, Mat2, Vec2};

/// `position` + Rotate · Skew · Scale · (p − the anchor).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Parts {
    /// In px.
    pub(super) position: Vec2,
    /// In radians, clockwise.
    pub(super) rotation: f32,
    /// In radians. It takes x to x − y · tan(skew).
    pub(super) skew: f32,
    pub(super) scale: Vec2,
}

impl Parts {
    /// The step before `next` and `after`, at their pace.
    pub(super) fn leading_to(next: Self, after: Self) -> Self {
        Self {
            position: 2.0 * next.position - after.position,
            rotation: 2.0 * next.rotation - after.rotation,
            skew: 2.0 * next.skew - after.skew,
            scale: 2.0 * next.scale - after.scale,
        }
    }

    /// Of the ways to split `transform`, the one that turns least from `before`. So a spin keeps counting its
    /// turns, and a flip goes through a scale of 0 instead of jumping half a turn.
    pub(super) fn of(transform: Affine2, anchor: Vec2, before: &Self) -> Self {
        const COLLAPSED: f32 = 1e-5;
        let (x_axis, y_axis) = (transform.matrix2.col(0), transform.matrix2.col(1));
        let heading = [x_axis, -y_axis.perp()].into_iter().find(|axis| axis.length() > COLLAPSED);
        let angle = heading.map_or(before.rotation, Vec2::to_angle);
        let rotation = angle + ((before.rotation - angle) / PI).round() * PI;
        let upright = Mat2::from_angle(-rotation) * transform.matrix2;
        let scale = Vec2::new(upright.x_axis.x, upright.y_axis.y);
        let skew = if scale.y.abs() > COLLAPSED { -(upright.y_axis.x / scale.y).atan() } else { before.skew };
        Self { position: transform.transform_point2(anchor), rotation, skew, scale }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(matrices: impl Iterator<Item = Mat2>) -> Parts {
        matrices.fold(Parts::default(), |before, matrix| Parts::of(Affine2::from_mat2(matrix), Vec2::ZERO, &before))
    }

    #[test]
    fn the_parts_multiply_back_to_the_whole() {
        for entries in [[1.0, 0.5, -0.3, 2.0], [-1.0, 0.2, 0.7, 1.0], [0.0, 0.0, 1.0, 1.0], [0.0; 4]] {
            let matrix = Mat2::from_cols_array(&entries);
            let Parts { rotation, skew, scale, .. } = follow([matrix].into_iter());
            let skewed = Mat2::from_cols(Vec2::X, Vec2::new(-skew.tan(), 1.0));
            assert!((Mat2::from_angle(rotation) * skewed * Mat2::from_diagonal(scale)).abs_diff_eq(matrix, 1e-5));
        }
    }

    #[test]
    fn a_spin_counts_its_turns_and_a_flip_does_not_turn() {
        assert!((follow((0..=20).map(|step| Mat2::from_angle(step as f32 * 0.5))).rotation - 10.0).abs() < 1e-4);
        let flipped = follow([1.0, 0.0, -1.0].into_iter().map(|x| Mat2::from_diagonal(Vec2::new(x, 1.0))));
        assert!(flipped.rotation.abs() < 1e-6 && flipped.scale.abs_diff_eq(Vec2::new(-1.0, 1.0), 1e-6));
    }
}
