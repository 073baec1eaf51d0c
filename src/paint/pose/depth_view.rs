//! How a cluster's depth is seen.
//!
//! A cluster's transform takes its face to the layer. Adding one vector to that transform's translation, before the
//! division by w, takes the back there too, so all of a solid's sides run in one direction. Seen from the front, that
//! is the style's oblique direction. As the cluster turns, its true normal takes over.

use glam::{Mat2, Mat3, Vec2, Vec3};

use super::state::Pose;
use crate::AnimationFrameData;
use crate::animation::direction;
use crate::display::{is_affine, project};
use crate::paint::prepare::cluster::GlyphCluster;
use crate::paint::prepare::layer::PreparedLayer;

/// The oblique direction counts by this power of the cosine of the turn: a quarter at 30°, and nothing at 60°.
const OBLIQUE_FALLOFF: i32 = 9;
/// An end with less than this share of its width is edge-on. It is widened again, so that its edges keep their order.
const THINNEST: f32 = 0.004;
/// The cosine and the sine of the light's height over the layer.
const LIGHT: Vec2 = Vec2::new(0.8, 0.6);
/// The share of its light that a face keeps when it is turned away.
const AMBIENT: f32 = 0.5;

/// Which of a solid's ends is seen.
#[derive(Clone, Copy, PartialEq)]
enum NearEnd {
    Face,
    Back,
    /// The camera is between their planes, this share of the way to the back's.
    Neither(f32),
}

pub(super) struct DepthView {
    /// Where the cluster's x and y axes and its normal point, with z towards the camera.
    axes: Mat3,
    /// The factor on its depth.
    pub(super) scale: f32,
    /// From its face to its back, in px before perspective.
    back: Vec2,
    end: NearEnd,
    /// A unit vector towards the light.
    light: Vec3,
}

impl DepthView {
    pub(super) fn new(layer: &PreparedLayer, cluster: &GlyphCluster, data: &AnimationFrameData, pose: &Pose) -> Self {
        let ([x_axis, y_axis], size) = (data.transform().rotated_axes(), data.scale.abs());
        let mut turn = direction(data.rotation);
        if let Some(bend) = &layer.bend {
            let center = cluster.cell.point(Vec2::splat(0.5)).with_y(cluster.baseline);
            turn = bend.place(cluster, center, data.path_offset).matrix2.x_axis.normalize_or(Vec2::X).rotate(turn);
        }
        let axes =
            Mat3::from_mat2(Mat2::from_cols(turn, turn.perp())) * Mat3::from_cols(x_axis, y_axis, x_axis.cross(y_axis));
        let scale = if size.x == size.y { size.x } else { size.element_product().sqrt() };
        let (depth, oblique) = layer.depth.extrusion(data);
        let back = (oblique * axes.z_axis.z.powi(OBLIQUE_FALLOFF) - axes.z_axis.truncate()) * depth;
        // How squarely each end's plane is seen, which is below 0 from behind.
        let at_face = axes.z_axis.z;
        let at_back = at_face - axes.z_axis.truncate().dot(back) * scale / pose.camera_distance;
        let end = match (at_face >= THINNEST, at_back <= -THINNEST) {
            (true, _) => NearEnd::Face,
            (_, true) => NearEnd::Back,
            _ => NearEnd::Neither((-at_face / (at_back - at_face).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)),
        };
        Self { axes, scale, back, end, light: (layer.depth.light(data) * LIGHT.x).extend(LIGHT.y) }
    }

    fn facing(&self) -> f32 {
        if self.end == NearEnd::Back { -1.0 } else { 1.0 }
    }

    /// A solid that is turned away shows its back, which is painted as its face is.
    pub(super) fn show_near_end(&self, pose: &mut Pose) {
        let share = if self.end == NearEnd::Back { 1.0 } else { self.edge_on().unwrap_or(0.0) };
        pose.transform.z_axis += (self.back * (self.scale * share)).extend(0.0);
    }

    /// If neither end is seen, the share of the depth at which its cross-section is a line.
    pub(super) fn edge_on(&self) -> Option<f32> {
        if let NearEnd::Neither(share) = self.end { Some(share) } else { None }
    }

    /// From the near end to the far one, in the space of its shapes.
    pub(super) fn offset(&self) -> Vec2 {
        self.back * self.facing()
    }

    /// The share of its colour that the near end keeps.
    pub(super) fn face_light(&self) -> f32 {
        AMBIENT + (1.0 - AMBIENT) * (self.axes.z_axis.dot(self.light) * self.facing() / LIGHT.y).clamp(0.0, 1.0)
    }

    /// The dot product of this and a side's normal at rest is the cosine between that side and the light.
    pub(super) fn side_light(&self, data: &AnimationFrameData) -> Vec2 {
        Vec2::new(self.axes.x_axis.dot(self.light), self.axes.y_axis.dot(self.light)) * data.scale.signum()
    }

    /// A cosine of the light that is typical of the sides which are seen. From the front, most face away from it.
    pub(super) fn neutral_light(&self) -> f32 {
        0.5 - 0.7 * self.axes.z_axis.z.powi(4)
    }

    /// Splits a cluster's `transform` into one that gives its shapes, about a `center` that stays, and one that only
    /// moves and scales those.
    pub(super) fn split(&self, transform: Mat3, center: Vec2, data: &AnimationFrameData) -> [Mat3; 2] {
        let about = |to: Vec2, linear: Mat2| {
            Mat3::from_cols(linear.x_axis.extend(0.0), linear.y_axis.extend(0.0), (to - linear * center).extend(1.0))
        };
        let outer = about(project(transform, center), Mat2::IDENTITY * self.scale);
        if is_affine(&transform) && self.edge_on().is_none() {
            return [about(center, Mat2::from_mat3(transform) / self.scale), outer];
        }
        let mut inner = outer.inverse() * transform;
        if self.edge_on().is_some() {
            let (nearer, way) = (data.transform().depth_gradient() / self.scale, self.offset().normalize_or_zero());
            let widened = |by: f32| (way * by * 2.0 * THINNEST).extend(0.0);
            inner += Mat3::from_cols(widened(nearer.x), widened(nearer.y), widened(-nearer.dot(center)));
        }
        [inner, outer]
    }
}
