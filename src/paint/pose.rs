//! Frame data becomes each piece's transform.

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3};

use super::artwork::{Artwork, Piece};
use super::spacing;
use crate::AnimationFrameData;

/// A steeper shear is held at this slope, since the tangent of 90° has no value.
const STEEPEST: f32 = 1e4;
/// Pivots this close, in px, are one.
const SAME_PIVOT: f32 = 0.05;

/// Where a piece is in one frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    /// From rest to the canvas.
    pub(super) transform: Mat3,
    /// The part of `transform` that comes before `shift` and any path.
    pub(super) motion: Mat3,
    /// From letter and line spacing, in px.
    pub(super) shift: Vec2,
    /// The px that its advance gains from `font_variation`.
    pub(super) growth: f32,
    /// The px of letter spacing on its right.
    pub(super) gap: f32,
}

impl Pose {
    const REST: Self =
        Self { transform: Mat3::IDENTITY, motion: Mat3::IDENTITY, shift: Vec2::ZERO, growth: 0.0, gap: 0.0 };

    /// About the least and the most that it stretches what is near `point`.
    pub(super) fn stretch(&self, point: Vec2) -> (f32, f32) {
        let Mat3 { x_axis, y_axis, .. } = self.transform;
        if x_axis == Vec3::X && y_axis == Vec3::Y {
            return (1.0, 1.0);
        }
        let mapped = self.transform * point.extend(1.0);
        let [across, down] = [x_axis, y_axis].map(|axis| (axis - mapped * (axis.z / mapped.z)).truncate() / mapped.z);
        let most = across.length_squared().max(down.length_squared()).sqrt();
        (across.perp_dot(down).abs() / most, most)
    }
}

/// Where `transform`, which may have perspective, takes `point`.
pub(super) fn project(transform: Mat3, point: Vec2) -> Vec2 {
    let mapped = transform * point.extend(1.0);
    mapped.truncate() / mapped.z
}

/// `transform`, and then a move by `offset`.
#[inline]
pub(super) fn moved(transform: Mat3, offset: Vec2) -> Mat3 {
    let column = |column: Vec3| column + (offset * column.z).extend(0.0);
    Mat3::from_cols(column(transform.x_axis), column(transform.y_axis), column(transform.z_axis))
}

/// Fills `poses` with one for each piece.
pub(super) fn pose_all(artwork: &Artwork, frame: &[AnimationFrameData], poses: &mut Vec<Pose>) {
    poses.clear();
    poses.resize(artwork.pieces.len(), Pose::REST);
    spacing::spread(artwork, frame, poses);
    // The pieces before this index have the eye at this distance.
    let mut eye = (0, 0.0);
    for (index, piece) in artwork.pieces.iter().enumerate() {
        let data = &frame[piece.character];
        let motion = if data.rotation_x == 0.0 && data.rotation_y == 0.0 {
            flat_motion(data, || pivot(piece, data))
        } else {
            if index >= eye.0 {
                eye = place_eye(artwork, frame, index);
            }
            motion_in_perspective(data, pivot(piece, data), eye.1)
        };
        let pose = &mut poses[index];
        pose.motion = motion;
        pose.transform = moved(motion, pose.shift);
        if let Some(bend) = &artwork.bend {
            let center = project(pose.transform, foot(piece, pose));
            let place = bend.place(piece, Vec2::new(center.x, piece.baseline + pose.shift.y), data.path_offset);
            pose.transform = Mat3::from(place) * pose.transform;
        }
    }
}

/// From rest to where the piece would be if only spacing and the path moved it.
pub(super) fn seat(artwork: &Artwork, piece: &Piece, data: &AnimationFrameData, pose: &Pose) -> Affine2 {
    let shift = Affine2::from_translation(pose.shift);
    artwork
        .bend
        .as_ref()
        .map_or(shift, |bend| bend.place(piece, foot(piece, pose) + pose.shift, data.path_offset) * shift)
}

/// The middle of the piece's baseline, at rest.
fn foot(piece: &Piece, pose: &Pose) -> Vec2 {
    Vec2::new((piece.cell.min.x + piece.cell.max.x + pose.growth) / 2.0, piece.baseline)
}

fn pivot(piece: &Piece, data: &AnimationFrameData) -> Vec2 {
    piece.cell.point(data.pivot)
}

/// Shear · Scale.
#[inline]
fn distortion(data: &AnimationFrameData) -> Mat2 {
    let slope = if data.shear == Vec2::ZERO {
        Vec2::ZERO
    } else {
        data.shear.map(|degrees| (degrees % 180.0).to_radians().tan().clamp(-STEEPEST, STEEPEST))
    };
    Mat2::from_cols(Vec2::new(1.0, slope.y) * data.scale.x, Vec2::new(slope.x, 1.0) * data.scale.y)
}

/// The cosine and the sine. Whole turns give exactly 1 and 0, so that a spin ends exactly at rest.
#[inline]
pub(super) fn direction(degrees: f32) -> Vec2 {
    if degrees == 0.0 { Vec2::X } else { Vec2::from_angle((degrees % 360.0).to_radians()) }
}

#[inline]
fn rotation(degrees: f32) -> Mat2 {
    let direction = direction(degrees);
    Mat2::from_cols(direction, direction.perp())
}

#[inline]
fn flat_motion(data: &AnimationFrameData, pivot: impl FnOnce() -> Vec2) -> Mat3 {
    if data.rotation == 0.0 && data.scale == Vec2::ONE && data.shear == Vec2::ZERO {
        return Mat3::from_translation(data.position_offset);
    }
    let (linear, pivot) = (rotation(data.rotation) * distortion(data), pivot());
    Affine2::from_mat2_translation(linear, data.position_offset + (pivot - linear * pivot)).into()
}

/// Where the x and y axes go under `rotation_x` and then `rotation_y`, with z towards the eye.
fn tipped_axes(data: &AnimationFrameData) -> [Vec3; 2] {
    let (tip, swing) = (direction(data.rotation_x), direction(data.rotation_y));
    [Vec3::new(swing.x, 0.0, -swing.y), Vec3::new(tip.y * swing.y, tip.x, tip.y * swing.x)]
}

fn motion_in_perspective(data: &AnimationFrameData, pivot: Vec2, eye_distance: f32) -> Mat3 {
    let [x_axis, y_axis] = tipped_axes(data).map(|axis| axis.with_z(-axis.z / eye_distance));
    let projection = Mat3::from_cols(x_axis, y_axis, Vec3::Z);
    let about_pivot = Mat3::from_mat2(rotation(data.rotation)) * projection * Mat3::from_mat2(distortion(data));
    moved(about_pivot * Mat3::from_translation(-pivot), pivot + data.position_offset)
}

/// The end of the run of pieces from `first` that turn about one pivot, and the eye's distance for them all.
///
/// The eye steps back to three times the depth of their furthest corner, so that a long line never swings through it.
fn place_eye(artwork: &Artwork, frame: &[AnimationFrameData], first: usize) -> (usize, f32) {
    let center = pivot(&artwork.pieces[first], &frame[artwork.pieces[first].character]);
    let (mut end, mut distance) = (first, artwork.eye_distance);
    for piece in &artwork.pieces[first..] {
        let data = &frame[piece.character];
        if end > first && pivot(piece, data).distance(center) > SAME_PIVOT {
            break;
        }
        let [x_axis, y_axis] = tipped_axes(data);
        let slope = distortion(data).transpose() * Vec2::new(x_axis.z, y_axis.z);
        for corner in piece.cell.corners() {
            distance = distance.max(3.0 * slope.dot(corner - center).abs());
        }
        end += 1;
    }
    (end, distance)
}
