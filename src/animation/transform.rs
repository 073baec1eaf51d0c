//! The fields of frame data that move a character, and their matrix.

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3};

/// A steeper shear is clamped to this slope, since the tangent of 90° has no value.
const MAX_SLOPE: f32 = 1e4;

/// The fields are those of [`AnimationFrameData`](crate::AnimationFrameData).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub(crate) position_offset: Vec2,
    pub(crate) scale: Vec2,
    pub(crate) shear: Vec2,
    pub(crate) pivot: Vec2,
    pub(crate) rotation: f32,
    pub(crate) rotation_x: f32,
    pub(crate) rotation_y: f32,
}

/// The cosine and the sine. Whole turns give exactly 1 and 0, so that a spin ends exactly at rest.
#[inline]
pub(crate) fn direction(degrees: f32) -> Vec2 {
    if degrees == 0.0 { Vec2::X } else { Vec2::from_angle((degrees % 360.0).to_radians()) }
}

impl Transform {
    pub(crate) const IDENTITY: Self = Self {
        position_offset: Vec2::ZERO,
        scale: Vec2::ONE,
        shear: Vec2::ZERO,
        pivot: Vec2::splat(0.5),
        rotation: 0.0,
        rotation_x: 0.0,
        rotation_y: 0.0,
    };

    /// Whether it stays in the plane, and so has no perspective.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.rotation_x == 0.0 && self.rotation_y == 0.0
    }

    #[inline]
    pub(crate) fn is_translation(&self) -> bool {
        self.is_flat() && self.rotation == 0.0 && self.scale == Vec2::ONE && self.shear == Vec2::ZERO
    }

    /// Shear · Scale.
    #[inline]
    fn distortion(&self) -> Mat2 {
        let slope = if self.shear == Vec2::ZERO {
            Vec2::ZERO
        } else {
            self.shear.map(|degrees| (degrees % 180.0).to_radians().tan().clamp(-MAX_SLOPE, MAX_SLOPE))
        };
        Mat2::from_cols(Vec2::new(1.0, slope.y) * self.scale.x, Vec2::new(slope.x, 1.0) * self.scale.y)
    }

    #[inline]
    fn rotation(&self) -> Mat2 {
        let direction = direction(self.rotation);
        Mat2::from_cols(direction, direction.perp())
    }

    /// Where the x and y axes go under `rotation_x` and then `rotation_y`, with z towards the camera.
    pub(crate) fn rotated_axes(&self) -> [Vec3; 2] {
        let (pitch, yaw) = (direction(self.rotation_x), direction(self.rotation_y));
        [Vec3::new(yaw.x, 0.0, -yaw.y), Vec3::new(pitch.y * yaw.y, pitch.x, pitch.y * yaw.x)]
    }

    /// The depth that a point gains for each px that it lies from the pivot, along x and y.
    pub(crate) fn depth_gradient(&self) -> Vec2 {
        let [x_axis, y_axis] = self.rotated_axes();
        self.distortion().transpose() * Vec2::new(x_axis.z, y_axis.z)
    }

    /// Rotate · Shear · Scale, with each axis foreshortened by its rotation in depth.
    pub(crate) fn linear_part(&self) -> Mat2 {
        let foreshortening = Vec2::new(self.rotation_y, self.rotation_x).map(|degrees| direction(degrees).x);
        self.rotation() * Mat2::from_diagonal(foreshortening) * self.distortion()
    }

    /// The whole matrix, with the pivot at the point `pivot`, seen from `camera_distance` px in front of that.
    #[inline]
    pub(crate) fn matrix(&self, pivot: Vec2, camera_distance: f32) -> Mat3 {
        if self.is_translation() {
            Mat3::from_translation(self.position_offset)
        } else if self.is_flat() {
            let linear = self.rotation() * self.distortion();
            Affine2::from_mat2_translation(linear, self.position_offset + (pivot - linear * pivot)).into()
        } else {
            self.matrix_in_perspective(pivot, camera_distance)
        }
    }

    fn matrix_in_perspective(&self, pivot: Vec2, camera_distance: f32) -> Mat3 {
        let [x_axis, y_axis] = self.rotated_axes().map(|axis| axis.with_z(-axis.z / camera_distance));
        let projection = Mat3::from_cols(x_axis, y_axis, Vec3::Z);
        let about_pivot = Mat3::from_mat2(self.rotation()) * projection * Mat3::from_mat2(self.distortion());
        Mat3::from_translation(pivot + self.position_offset) * (about_pivot * Mat3::from_translation(-pivot))
    }
}
