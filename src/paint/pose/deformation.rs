//! What the deformers do to the points of one cluster.

use glam::Vec2;

use super::posed::PosedLayer;
use super::state::is_shown;
use crate::animation::{DEFORMERS, Field, Group, Rebuild, Warp, direction};
use crate::curve::smoothstep;

/// How far a warped outline may stray, in the picture's px. The curvatures are upper bounds, so most stray less.
const TOLERANCE: f32 = 0.1;
/// A blurred one may stray further, by this share of the blur's sigma.
const HIDDEN_BY_BLUR: f32 = 0.3;

/// The field of each of the [`DEFORMERS`] that one character has.
#[derive(Clone, Copy, PartialEq)]
struct Fields([Option<Field>; DEFORMERS.len()]);

/// Where a cluster is joined to one that is deformed in another way. Both go over to the mean of the two there.
#[derive(Clone, Copy, PartialEq)]
struct Join {
    other: Fields,
    /// Its place along the line, which runs along this axis.
    place: f32,
    axis: usize,
    /// How far to either side that reaches. It is below 0 if the other is on the left.
    reach: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Deformation {
    own: Fields,
    joins: [Option<Join>; 2],
    /// The longest part of a side that may stay straight, in px. It is infinite if nothing warps.
    pub(super) step: f32,
}

impl Fields {
    fn of(posed: PosedLayer<'_>, index: u32) -> Self {
        let (data, cluster) = (posed.data(index), posed.cluster(index));
        Self(std::array::from_fn(|slot| {
            let track_type = DEFORMERS[slot].track_type;
            (!data.is_identity(track_type)).then(|| {
                let (settings, em) = (data.settings.fields.of(track_type), cluster.font_size);
                let (area, value) = (posed.group_box(settings.group, index).cells, data.get(track_type));
                Field {
                    value: Vec2::new(value.x, value.y),
                    em,
                    area,
                    origin: area.point(settings.origin),
                    anchor: Vec2::new(posed.group_box(Group::Block, index).cells.min.x, cluster.baseline),
                    axis: direction(settings.angle),
                    size: settings.size.map_or(area.size().length() / 2.0, |ems| ems * em).max(1e-2),
                    seed: settings.seed,
                }
            })
        }))
    }

    fn warps(&self) -> impl Iterator<Item = (&Warp, &Field)> {
        DEFORMERS.iter().zip(&self.0).filter_map(|(deformer, field)| deformer.warp.as_ref().zip(field.as_ref()))
    }

    #[inline]
    fn map(&self, point: Vec2) -> Vec2 {
        self.warps().fold(point, |point, (warp, field)| (warp.map)(field, point))
    }

    fn curvature(&self) -> f32 {
        self.warps().map(|(warp, field)| (warp.curvature)(field).abs()).sum()
    }
}

impl Deformation {
    /// That of the cluster at `index`, if it changes anything.
    pub(super) fn of(posed: PosedLayer<'_>, index: u32) -> Option<Self> {
        let (clusters, cluster, own) = (&posed.layer.clusters, posed.cluster(index), Fields::of(posed, index));
        let is_on_left = |&other: &usize| {
            clusters.get(other).is_some_and(|other| other.joins_right && other.right_neighbor == index as usize)
        };
        let left = [index as usize + 1, (index as usize).wrapping_sub(1)].into_iter().find(is_on_left);
        let right = Some(cluster.right_neighbor).filter(|&other| cluster.joins_right && other < clusters.len());
        let (cell, axis) = (cluster.cell, cluster.axis);
        let joins = [(left, cell.min[axis], -1.0), (right, cell.max[axis], 1.0)].map(|(other, place, side)| {
            let other = other.map(|other| other as u32).filter(|&other| is_shown(posed.data(other)))?;
            let reach = (cell.size()[axis].min(posed.cluster(other).cell.size()[axis]) / 2.0).max(1e-2) * side;
            Some(Join { other: Fields::of(posed, other), place, axis, reach }).filter(|join| join.other != own)
        });

        let scale = posed.pose(index).stretch(cluster.cell.min).1 * posed.scale;
        let tolerance = TOLERANCE + HIDDEN_BY_BLUR * posed.data(index).blur.min_element() * posed.scale;
        // The sum of no curvatures is −0.
        let step_for = |curvature: f32| (8.0 * tolerance / (curvature * scale)).abs().sqrt();
        let at_joins = joins.iter().flatten().map(|join| {
            let mut middle = cell.point(Vec2::new(0.5, 0.75));
            middle[axis] = join.place;
            let apart = own.map(middle).distance(join.other.map(middle));
            step_for(join.other.curvature() + 1.5 * apart / (join.reach * join.reach))
        });
        let step = at_joins.fold(step_for(own.curvature()), f32::min).max(0.25 / scale);
        let deformation = Self { own, joins, step };
        (step.is_finite() || deformation.rebuilds().next().is_some()).then_some(deformation)
    }

    pub(super) fn rebuilds(&self) -> impl Iterator<Item = (Rebuild, &Field)> {
        DEFORMERS.iter().zip(&self.own.0).filter_map(|(deformer, field)| deformer.rebuild.zip(field.as_ref()))
    }

    /// Where the warps take `point`.
    #[inline]
    pub(super) fn map(&self, point: Vec2) -> Vec2 {
        self.joins.iter().flatten().fold(self.own.map(point), |own, join| {
            let across = (0.5 + 0.5 * (point[join.axis] - join.place) / join.reach).min(1.0);
            if across > 0.0 { own.lerp(join.other.map(point), smoothstep(across)) } else { own }
        })
    }
}
