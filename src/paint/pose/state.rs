//! Where a cluster is in one frame, and whether it shows.

use glam::{Mat3, Vec2, Vec3};

use crate::AnimationFrameData;
use crate::display::jacobian;

/// Where a cluster is in one frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    /// From rest to the layer's space.
    pub(crate) transform: Mat3,
    /// The part of `transform` that comes before `shift` and any path.
    pub(crate) motion: Mat3,
    /// From letter and line spacing, in px.
    pub(crate) shift: Vec2,
    /// The px that its advance gains from `font_variation`.
    pub(crate) growth: f32,
    /// The px of letter spacing on its right.
    pub(crate) gap: f32,
    /// In px, for its perspective.
    pub(crate) camera_distance: f32,
}

impl Pose {
    pub(crate) const REST: Self = Self {
        transform: Mat3::IDENTITY,
        motion: Mat3::IDENTITY,
        shift: Vec2::ZERO,
        growth: 0.0,
        gap: 0.0,
        camera_distance: 1.0,
    };

    /// About the least and the most that it stretches what is near `point`.
    #[inline]
    pub(crate) fn stretch(&self, point: Vec2) -> (f32, f32) {
        let Mat3 { x_axis, y_axis, .. } = self.transform;
        if x_axis == Vec3::X && y_axis == Vec3::Y {
            return (1.0, 1.0);
        }
        let [across, down] = jacobian(self.transform, point).to_cols_array_2d().map(Vec2::from);
        let most = across.length_squared().max(down.length_squared()).sqrt();
        (across.perp_dot(down).abs() / most, most)
    }
}

/// Whether frame data leaves anything to see.
#[inline]
pub(crate) fn is_shown(data: &AnimationFrameData) -> bool {
    is_present(data) && data.write > 0.0
}

/// As [`is_shown`], but true of text that a pen has yet to write. Its box is there first, as the paper is.
#[inline]
pub(crate) fn is_present(data: &AnimationFrameData) -> bool {
    data.opacity > 0.0 && data.draw > 0.0 && data.wipe > 0.0
}
