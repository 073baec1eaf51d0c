//! Frame data becomes each cluster's transform.

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3};

use super::state::Pose;
use crate::AnimationFrameData;
use crate::display::{project, translated};
use crate::paint::geometry::direction;
use crate::paint::prepare::cluster::GlyphCluster;
use crate::paint::prepare::layer::PreparedLayer;

/// A steeper shear is held at this slope, since the tangent of 90° has no value.
const STEEPEST: f32 = 1e4;
/// Pivots this close, in px, are one.
const SAME_PIVOT: f32 = 0.05;

/// Fills `poses` with one for each cluster.
pub(crate) fn pose_all(layer: &PreparedLayer, frame: &[AnimationFrameData], poses: &mut Vec<Pose>) {
    poses.clear();
    poses.resize(layer.clusters.len(), Pose::REST);
    super::spacing::spread(layer, frame, poses);
    // The clusters before this index have the camera at this distance.
    let mut camera = (0, 0.0);
    for (index, cluster) in layer.clusters.iter().enumerate() {
        let data = &frame[cluster.character];
        let motion = if data.rotation_x == 0.0 && data.rotation_y == 0.0 {
            flat_motion(data, || pivot(cluster, data))
        } else {
            if index >= camera.0 {
                camera = place_camera(layer, frame, index);
            }
            motion_in_perspective(data, pivot(cluster, data), camera.1)
        };
        let pose = &mut poses[index];
        pose.motion = motion;
        pose.transform = translated(motion, pose.shift);
        if let Some(bend) = &layer.bend {
            let center = project(pose.transform, baseline_center(cluster, pose));
            let place = bend.place(cluster, Vec2::new(center.x, cluster.baseline + pose.shift.y), data.path_offset);
            pose.transform = Mat3::from(place) * pose.transform;
        }
    }
}

/// From rest to where the cluster would be if only spacing and the path moved it.
pub(crate) fn rest_transform(
    layer: &PreparedLayer,
    cluster: &GlyphCluster,
    data: &AnimationFrameData,
    pose: &Pose,
) -> Affine2 {
    let shift = Affine2::from_translation(pose.shift);
    layer.bend.as_ref().map_or(shift, |bend| {
        bend.place(cluster, baseline_center(cluster, pose) + pose.shift, data.path_offset) * shift
    })
}

/// The middle of the cluster's baseline, at rest.
fn baseline_center(cluster: &GlyphCluster, pose: &Pose) -> Vec2 {
    Vec2::new((cluster.cell.min.x + cluster.cell.max.x + pose.growth) / 2.0, cluster.baseline)
}

fn pivot(cluster: &GlyphCluster, data: &AnimationFrameData) -> Vec2 {
    cluster.cell.point(data.pivot)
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

/// Where the x and y axes go under `rotation_x` and then `rotation_y`, with z towards the camera.
fn rotated_axes(data: &AnimationFrameData) -> [Vec3; 2] {
    let (tip, swing) = (direction(data.rotation_x), direction(data.rotation_y));
    [Vec3::new(swing.x, 0.0, -swing.y), Vec3::new(tip.y * swing.y, tip.x, tip.y * swing.x)]
}

fn motion_in_perspective(data: &AnimationFrameData, pivot: Vec2, camera_distance: f32) -> Mat3 {
    let [x_axis, y_axis] = rotated_axes(data).map(|axis| axis.with_z(-axis.z / camera_distance));
    let projection = Mat3::from_cols(x_axis, y_axis, Vec3::Z);
    let about_pivot = Mat3::from_mat2(rotation(data.rotation)) * projection * Mat3::from_mat2(distortion(data));
    translated(about_pivot * Mat3::from_translation(-pivot), pivot + data.position_offset)
}

/// The end of the run of clusters from `first` that turn about one pivot, and the camera's distance for them all.
///
/// The camera steps back to three times the depth of their furthest corner, so that a long line never swings through it.
fn place_camera(layer: &PreparedLayer, frame: &[AnimationFrameData], first: usize) -> (usize, f32) {
    let center = pivot(&layer.clusters[first], &frame[layer.clusters[first].character]);
    let (mut end, mut distance) = (first, layer.camera_distance);
    for cluster in &layer.clusters[first..] {
        let data = &frame[cluster.character];
        if end > first && pivot(cluster, data).distance(center) > SAME_PIVOT {
            break;
        }
        let [x_axis, y_axis] = rotated_axes(data);
        let slope = distortion(data).transpose() * Vec2::new(x_axis.z, y_axis.z);
        for corner in cluster.cell.corners() {
            distance = distance.max(3.0 * slope.dot(corner - center).abs());
        }
        end += 1;
    }
    (end, distance)
}
