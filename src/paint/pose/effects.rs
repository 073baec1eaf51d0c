//! A cluster's blur, wipe and mask.

use glam::Vec2;

use super::posed::PosedLayer;
use super::transforms::mask_transform;
use crate::Rect;
use crate::animation::{Group, direction};
use crate::display::{ClipRect, Effects, Wipe, blur_reach, linearized};
use crate::paint::geometry::GradientLine;

/// Px around the ink, so that an edge at rest leaves antialiased pixels whole.
const CLEARANCE: f32 = 1.0;

#[inline]
pub(crate) fn effects_of(posed: PosedLayer<'_>, cluster: u32) -> Effects {
    let data = posed.data(cluster);
    let wipe = if data.wipe < 1.0 { Some(placed_wipe(posed, cluster)) } else { None };
    Effects {
        blur: data.blur,
        wipe,
        clip: data.settings.mask.map(|group| mask(posed, cluster, group)).or_else(|| window(posed, cluster)),
    }
}

/// The window of an odometer, which moves with its digit.
#[inline]
fn window(posed: PosedLayer<'_>, cluster: u32) -> Option<ClipRect> {
    let rect = posed.layer.counters.window(posed.layer.parts(), cluster as usize, posed.frame)?;
    Some(ClipRect {
        rect,
        transform: linearized(posed.pose(cluster).transform, posed.cluster(cluster).cell.point(Vec2::splat(0.5))),
    })
}

/// All that the cluster's group inks while it is at rest.
pub(crate) fn group_ink(posed: PosedLayer<'_>, cluster: u32, group: Group) -> Rect {
    let mut ink = posed.group_box(group, cluster).ink;
    ink.max[posed.cluster(cluster).axis] += posed.pose(cluster).growth.max(0.0);
    ink.inflated(Vec2::splat(CLEARANCE + posed.data(cluster).stroke_width.max(0.0)))
}

fn mask(posed: PosedLayer<'_>, cluster: u32, group: Group) -> ClipRect {
    let transform = mask_transform(posed.layer, posed.cluster(cluster), posed.data(cluster), posed.pose(cluster));
    ClipRect { rect: group_ink(posed, cluster, group), transform }
}

/// The wipe before the cluster is transformed. Its soft edge is wholly outside the box at 0 and at 1.
pub(crate) fn local_wipe(posed: PosedLayer<'_>, cluster: u32) -> Wipe {
    let data = posed.data(cluster);
    let settings = data.settings.wipe;
    let area = group_ink(posed, cluster, settings.group).inflated(blur_reach(data.blur));
    let line = GradientLine::new(area, direction(settings.angle));
    let edge = (settings.softness * line.length).max(narrowest_edge(posed));
    // A ragged edge and its band lie behind the front, and have to leave the box too.
    let ragged = data.settings.fields.wipe_edge().map_or(0.0, |edge| edge.roughness + edge.band_width);
    let front = data.wipe * (line.length + edge + ragged * posed.cluster(cluster).font_size);
    Wipe { opaque: line.point(front - edge), clear: line.point(front) }
}

fn placed_wipe(posed: PosedLayer<'_>, cluster: u32) -> Wipe {
    // The long arm keeps the edge's direction precise.
    let arm = direction(posed.data(cluster).settings.wipe.angle).perp() * posed.cluster(cluster).font_size;
    local_wipe(posed, cluster).transformed(posed.pose(cluster).transform, arm, narrowest_edge(posed))
}

/// A hard edge stays one px wide in an enlarged picture.
pub(super) fn narrowest_edge(posed: PosedLayer<'_>) -> f32 {
    posed.scale.recip().min(1.0)
}
