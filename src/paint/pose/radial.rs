//! Motion away from a point, and round it.

use glam::Vec2;

use crate::AnimationFrameData;
use crate::animation::direction;
use crate::paint::prepare::layer::PreparedLayer;
use crate::preset::TrackType;

/// The px by which the `radial` of `data` moves what lies at `place` in `cluster`. It never passes the origin.
#[inline]
pub(super) fn radial_offset(layer: &PreparedLayer, cluster: usize, data: &AnimationFrameData, place: Vec2) -> Vec2 {
    if data.radial == Vec2::ZERO {
        return Vec2::ZERO;
    }
    let settings = data.settings.fields.of(TrackType::Radial);
    let spoke = place - layer.group_box(settings.group, cluster).cells.point(settings.origin);
    let distance = spoke.length();
    // What lies on the origin goes up.
    let outwards = if distance > 1e-2 { spoke / distance } else { Vec2::NEG_Y };
    let reach = (distance + data.radial.x * layer.clusters[cluster].font_size).max(0.0);
    direction(data.radial.y).rotate(outwards * reach) - spoke
}
