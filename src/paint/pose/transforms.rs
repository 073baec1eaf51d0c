//! Frame data becomes each cluster's transform.

use glam::{Affine2, Mat3, Vec2};

use super::radial::radial_offset;
use super::state::Pose;
use crate::AnimationFrameData;
use crate::display::{linearized, project, translated};
use crate::paint::prepare::cluster::GlyphCluster;
use crate::paint::prepare::layer::PreparedLayer;

/// Pivots this close, in px, are one.
const SAME_PIVOT: f32 = 0.05;

/// Fills `poses` with one for each cluster.
pub(crate) fn pose_all(layer: &PreparedLayer, frame: &[AnimationFrameData], poses: &mut Vec<Pose>) {
    pose_each(layer, frame, false, poses);
}

/// As [`pose_all`]. A frame that `is_rigid` has no spacing and no radial motion.
pub(super) fn pose_each(layer: &PreparedLayer, frame: &[AnimationFrameData], is_rigid: bool, poses: &mut Vec<Pose>) {
    poses.clear();
    poses.resize(layer.clusters.len(), Pose::REST);
    if !is_rigid {
        super::spacing::spread(layer, frame, poses);
    }
    // The clusters before this index have the camera at this distance.
    let mut camera = (0, 0.0);
    for (index, cluster) in layer.clusters.iter().enumerate() {
        let data = &frame[cluster.character];
        let mut transform = data.transform();
        if !is_rigid {
            transform.position_offset += radial_offset(layer, index, data, cluster.cell.point(Vec2::splat(0.5)));
        }
        if transform.is_translation() && layer.bend.is_none() {
            let pose = &mut poses[index];
            (pose.motion.z_axis, pose.camera_distance) = (transform.position_offset.extend(1.0), layer.camera_distance);
            pose.transform.z_axis = (transform.position_offset + pose.shift).extend(1.0);
            continue;
        }
        if !transform.is_flat() && index >= camera.0 {
            camera = place_camera(layer, frame, index);
        }
        let pose = &mut poses[index];
        pose.camera_distance = if transform.is_flat() { layer.camera_distance } else { camera.1 };
        pose.motion = transform.matrix(pivot(cluster, data), pose.camera_distance);
        pose.transform = placed(layer, cluster, data, pose, pose.motion);
    }
}

/// `motion`, and then the cluster's spacing and its place on any path.
#[inline]
fn placed(layer: &PreparedLayer, cluster: &GlyphCluster, data: &AnimationFrameData, pose: &Pose, motion: Mat3) -> Mat3 {
    let flat = translated(motion, pose.shift);
    let Some(bend) = &layer.bend else { return flat };
    let center = project(flat, baseline_center(cluster, pose));
    Mat3::from(bend.place(cluster, Vec2::new(center.x, cluster.baseline + pose.shift.y), data.path_offset)) * flat
}

/// As [`Pose::motion`], for the cluster's mask.
pub(crate) fn mask_motion(cluster: &GlyphCluster, data: &AnimationFrameData, pose: &Pose) -> Mat3 {
    let transform = data.settings.mask_transform;
    transform.matrix(cluster.cell.point(transform.pivot), pose.camera_distance)
}

/// As [`Pose::transform`], for the cluster's mask. A clip has no perspective, so that is linearized at the cluster.
pub(crate) fn mask_transform(
    layer: &PreparedLayer,
    cluster: &GlyphCluster,
    data: &AnimationFrameData,
    pose: &Pose,
) -> Affine2 {
    linearized(
        placed(layer, cluster, data, pose, mask_motion(cluster, data, pose)),
        cluster.cell.point(Vec2::splat(0.5)),
    )
}

/// The middle of the cluster's baseline, at rest.
fn baseline_center(cluster: &GlyphCluster, pose: &Pose) -> Vec2 {
    Vec2::new((cluster.cell.min.x + cluster.cell.max.x + pose.growth) / 2.0, cluster.baseline)
}

fn pivot(cluster: &GlyphCluster, data: &AnimationFrameData) -> Vec2 {
    cluster.cell.point(data.pivot)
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
        let slope = data.transform().depth_gradient();
        for corner in cluster.cell.corners() {
            distance = distance.max(3.0 * slope.dot(corner - center).abs());
        }
        end += 1;
    }
    (end, distance)
}
