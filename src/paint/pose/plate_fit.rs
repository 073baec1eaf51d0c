//! Where a plate is in one frame.
//!
//! It covers those of its clusters that are present. It follows their motion as far as they move as one, and stands
//! still while each goes its own way. Every step is continuous in the frame data, so a plate never jumps.

use std::ops::Range;

use glam::{Mat3, Vec2};

use super::effects::{group_ink, local_wipe};
use super::posed::PosedLayer;
use super::state::is_present;
use super::transforms::mask_motion;
use crate::display::{project, transformed_bounds, translated};
use crate::{AnimationFrameData, Rect};

/// A plate is all there once a cluster is this present, so that it runs ahead of the letters.
const LEAD: f32 = 0.4;
/// A plate stands still once its clusters' motions differ by this many ems.
const DISAGREEMENT: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PlateFit {
    /// Around the cells, at rest.
    pub(crate) cells: Rect,
    pub(crate) transform: Mat3,
    pub(crate) opacity: f32,
    pub(crate) blur: Vec2,
    pub(crate) path_offset: f32,
    /// The factor on its sides, and the point that stays, in fractions of them.
    size: Vec2,
    pivot: Vec2,
}

pub(crate) struct Member {
    cluster: u32,
    /// With its shift.
    cell: Rect,
    /// From 0 to 1.
    presence: f32,
    /// The share of it that its mask shows.
    unmasked: f32,
}

impl PlateFit {
    /// `members` is working storage.
    pub(crate) fn new(posed: PosedLayer<'_>, clusters: Range<u32>, members: &mut Vec<Member>) -> Option<Self> {
        members.clear();
        members.extend(
            clusters
                .filter(|&cluster| posed.cluster(cluster).letter.is_some())
                .map(|cluster| Member::new(posed, cluster)),
        );
        let fullest = members.iter().map(|member| member.presence).reduce(f32::max).filter(|&most| most > 0.0)?;
        let transform = common_motion(posed, members, fullest);
        members.retain(|member| member.presence > 0.0);
        let data = || members.iter().map(|member| (posed.data(member.cluster), member.presence));
        let own_opacity = |data: &AnimationFrameData| if data.settings.change.is_untyped { 1.0 } else { data.opacity };
        let opacity = data().map(|(data, presence)| own_opacity(data).min(presence / LEAD)).fold(0.0, f32::max);
        let blur = data().map(|(data, _)| data.blur).fold(Vec2::INFINITY, Vec2::min);
        let path_offset = data().map(|(data, share)| data.path_offset * share).sum::<f32>()
            / data().map(|(_, share)| share).sum::<f32>();
        let mut edge = |side: fn(Rect) -> f32| furthest(members, fullest, side);
        let cells = Rect::new(-edge(|it| -it.min.x), -edge(|it| -it.min.y), edge(|it| it.max.x), edge(|it| it.max.y));
        let (size, pivot) = sizing(posed, members, cells);
        Some(Self { cells, transform, opacity, blur, path_offset, size, pivot })
    }

    /// The plate, with so many px of `padding` at its full size.
    pub(crate) fn rect(&self, padding: Vec2) -> Rect {
        let full = self.cells.inflated(padding);
        let pivot = full.point(self.pivot);
        if self.size == Vec2::ONE {
            full
        } else {
            Rect { min: pivot + (full.min - pivot) * self.size, max: pivot + (full.max - pivot) * self.size }
        }
    }

    /// Whether it is smaller than its letters need.
    pub(crate) fn is_short(&self) -> bool {
        self.size.min_element() < 1.0
    }
}

impl Member {
    fn new(posed: PosedLayer<'_>, cluster: u32) -> Self {
        let (data, pose) = (posed.data(cluster), posed.pose(cluster));
        let (mut cell, axis) = (
            posed.layer.counterparts.cell(cluster as usize, data, posed.cluster(cluster).cell),
            posed.cluster(cluster).axis,
        );
        cell.max[axis] += pose.growth;
        let unmasked = data.settings.mask.map_or(1.0, |group| {
            let in_mask = mask_motion(posed.cluster(cluster), data, pose).inverse() * pose.motion;
            let moved = transformed_bounds(cell, in_mask);
            share(
                moved.intersection(group_ink(posed, cluster, group)).size().max(Vec2::ZERO)[1 - axis]
                    / moved.size()[1 - axis],
            )
        });
        let unwiped = if data.wipe < 1.0 { unwiped(posed, cluster) } else { 1.0 };
        let size = share(data.scale.abs().min_element());
        let presence = if is_present(data) { data.opacity * data.draw * size * unmasked * unwiped } else { 0.0 };
        // The place where a text is being retyped has no width, and keeps the plate there.
        let is_untyped = |cluster: u32| posed.data(cluster).settings.change.is_untyped;
        let presence =
            if is_untyped(cluster) && !cluster.checked_sub(1).is_some_and(is_untyped) { 1.0 } else { presence };
        Self { cluster, cell: cell.translated(pose.shift), presence, unmasked }
    }
}

/// The members' mean `size`, and its pivot in fractions of their `cells`.
fn sizing(posed: PosedLayer<'_>, members: &[Member], cells: Rect) -> (Vec2, Vec2) {
    let data = || members.iter().map(|member| posed.data(member.cluster));
    if data().all(|data| data.size == Vec2::ONE) {
        return (Vec2::ONE, Vec2::ZERO);
    }
    let count = members.len() as f32;
    let points = Rect::around(
        members.iter().map(|member| posed.cluster(member.cluster).cell.point(posed.data(member.cluster).pivot)),
    );
    // A pivot that all share is a point of the line or the block. Any other is the same fraction of the plate.
    let pivot = match points.size().max_element() < 0.5 && cells.size().min_element() > 0.0 {
        true => (points.min - cells.min) / cells.size(),
        false => data().map(|data| data.pivot).sum::<Vec2>() / count,
    };
    (data().map(|data| data.size).sum::<Vec2>() / count, pivot.clamp(Vec2::ZERO, Vec2::ONE))
}

/// `value` within 0 … 1, and 0 if it is no number.
fn share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// The share of the cluster's cell that the front of its wipe has passed.
fn unwiped(posed: PosedLayer<'_>, cluster: u32) -> f32 {
    let (wipe, cell) = (local_wipe(posed, cluster), posed.cluster(cluster).cell);
    let way = (wipe.clear - wipe.opaque).normalize_or(Vec2::X);
    share(0.5 + (wipe.clear - cell.point(Vec2::splat(0.5))).dot(way) / cell.size().dot(way.abs()))
}

/// The greatest `side` of the members' cells, where a member that is half there takes it half of the way.
fn furthest(members: &mut [Member], fullest: f32, side: fn(Rect) -> f32) -> f32 {
    members.sort_unstable_by(|a, b| side(b.cell).total_cmp(&side(a.cell)));
    let (mut edge, mut counted) = (0.0, 0.0);
    for member in members {
        let weight = (member.presence / fullest.min(LEAD)).clamp(counted, 1.0);
        edge += (weight - counted) * side(member.cell);
        counted = weight;
    }
    edge
}

/// The members' mean motion, or less of it the more that they disagree. One that is absent counts as at rest.
fn common_motion(posed: PosedLayer<'_>, members: &[Member], fullest: f32) -> Mat3 {
    let count = members.len() as f32;
    // How each differs from rest. What slides out from behind a mask leaves its plate in place.
    let departures = members.iter().filter(|member| member.presence > 0.0).map(|member| {
        (posed.pose(member.cluster).motion - Mat3::IDENTITY) * (member.presence / fullest * member.unmasked.powi(4))
    });
    let mean = departures.clone().sum::<Mat3>() / count;
    if mean == Mat3::ZERO {
        return Mat3::IDENTITY;
    }
    let frame = members.iter().map(|member| posed.cluster(member.cluster).cell).fold(Rect::EMPTY, Rect::union);
    let distance_from_mean = |departure: Mat3| {
        let apart = |point| project(Mat3::IDENTITY + departure, point).distance(project(Mat3::IDENTITY + mean, point));
        apart(frame.min).max(apart(frame.max))
    };
    let absent = count - departures.clone().count() as f32;
    let spread = (departures.map(distance_from_mean).sum::<f32>() + absent * distance_from_mean(Mat3::ZERO)) / count;
    let agreement = share(1.0 - spread / (DISAGREEMENT * posed.cluster(members[0].cluster).font_size));
    // The cells already hold their shift, so the motion is moved along with them.
    let shift = members.iter().map(|member| posed.pose(member.cluster).shift).sum::<Vec2>() / count;
    translated((Mat3::IDENTITY + mean * agreement) * Mat3::from_translation(-shift), shift)
}
