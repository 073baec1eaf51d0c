//! One stroke of a glyph: a centre line, and how far the ink reaches on each side of it.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::junctions::{CenterLine, End};
use super::medial_axis::Disc;
use super::region::Region;
use crate::Rect;

/// A side reaches for the outline if that is within so many radii. Beyond, it is the ink of another stroke.
const REACH: f32 = 1.45;
const REACH_IN_JUNCTION: f32 = 1.08;
/// How far a side goes past the outline, in radii.
const MARGIN: f32 = 0.12;
/// The ribs of a round end.
pub(super) const CAP_STEPS: u8 = 7;

/// A cross-section of a stroke.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    pub(super) center: Vec2,
    /// From the centre to each edge.
    pub(super) sides: [Vec2; 2],
    pub(super) radius: f32,
}

impl Rib {
    pub(super) fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            center: self.center.lerp(other.center, share),
            sides: [0, 1].map(|side| self.sides[side].lerp(other.sides[side], share)),
            radius: self.radius + (other.radius - self.radius) * share,
        }
    }
}

/// Makes `polygon` the outline of some ribs.
pub(super) fn write_outline(ribs: &[Rib], polygon: &mut Vec<Vec2>) {
    polygon.clear();
    polygon.extend(ribs.iter().map(|rib| rib.center + rib.sides[0]));
    polygon.extend(ribs.iter().rev().map(|rib| rib.center + rib.sides[1]));
}

#[derive(Clone)]
pub(super) struct Stroke {
    /// There are at least two.
    pub(super) ribs: Vec<Rib>,
    /// The junction that each end lies in.
    pub(super) junctions: [Option<usize>; 2],
    pub(super) is_ring: bool,
    /// Names the connected part of the glyph that it lies in.
    pub(super) part: usize,
    pub(super) length: f32,
    /// Around its centre line.
    pub(super) bounds: Rect,
}

/// A place on the centre line, before the sides are measured.
#[derive(Clone, Copy)]
struct Station {
    disc: Disc,
    /// In radii.
    reach: f32,
    /// Below 1 in a round end.
    width: f32,
}

impl Stroke {
    /// `step` is the px between ribs.
    pub(super) fn new(line: &CenterLine, region: &Region, step: f32) -> Self {
        let station = |&(disc, is_bridge): &(Disc, bool)| Station {
            disc,
            reach: if is_bridge { REACH_IN_JUNCTION } else { REACH },
            width: 1.0,
        };
        let mut stations: Vec<Station> = line.discs.iter().map(station).collect();
        let ends = line.ends.unwrap_or_else(|| open_ring(&mut stations));
        for end in ends {
            stations.reverse();
            extend(&mut stations, end, region, step);
        }
        let junctions = ends.map(|end| end.junction);
        Self::of_ribs(measure(&stations, region), junctions, line.ends.is_none(), line.part)
    }

    /// A stroke that crosses all of `area` from the left, for what has no centre line.
    pub(super) fn across(area: Rect) -> Self {
        let half = Vec2::Y * area.size().y * 0.6;
        let rib = |x| Rib { center: area.point(Vec2::new(x, 0.5)), sides: [half, -half], radius: 0.05 * area.size().x };
        Self::of_ribs(vec![rib(-0.01), rib(1.01)], [None; 2], false, 0)
    }

    fn of_ribs(ribs: Vec<Rib>, junctions: [Option<usize>; 2], is_ring: bool, part: usize) -> Self {
        let length = ribs.windows(2).map(|pair| pair[0].center.distance(pair[1].center)).sum();
        Self { bounds: Rect::around(ribs.iter().map(|rib| rib.center)), ribs, junctions, is_ring, part, length }
    }

    /// The first rib and the last.
    pub(super) fn tips(&self) -> [&Rib; 2] {
        [&self.ribs[0], &self.ribs[self.ribs.len() - 1]]
    }

    /// From its start to its end.
    pub(super) fn chord(&self) -> Vec2 {
        self.tips()[1].center - self.tips()[0].center
    }
}

/// Starts a ring a little right of its top, and gives it two round ends that overlap.
fn open_ring(stations: &mut Vec<Station>) -> [End; 2] {
    let height = |at: &usize| stations[*at].disc.center.dot(Vec2::new(0.3, -1.0));
    let top = (0..stations.len()).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
    stations.rotate_left(top);
    stations.push(stations[0]);
    let forwards = (stations[1].disc.center - stations[stations.len() - 2].disc.center).normalize_or(Vec2::X);
    [-forwards, forwards].map(|direction| End { junction: None, run: Some(0.0), direction })
}

/// Carries the line on from its last station: past the outline, or to a round end within other ink.
fn extend(stations: &mut Vec<Station>, end: End, region: &Region, step: f32) {
    let Disc { center, radius } = stations[stations.len() - 1].disc;
    let reach = if end.junction.is_some() { REACH_IN_JUNCTION } else { REACH };
    let at =
        |ahead: f32, width| Station { disc: Disc { center: center + end.direction * ahead, radius }, reach, width };
    let ahead = region.ray(center, end.direction);
    let (run, is_round) = match end.run {
        // It goes most of the way through the other stroke, so as to meet whatever lies beyond.
        Some(run) if end.junction.is_some() => ((ahead - 1.2 * radius).clamp(run, run + radius).min(ahead), true),
        Some(run) => (run, true),
        None if ahead > 10.0 * radius.max(step) => (radius, true),
        None => {
            // A slanted end is longer on one side.
            let beside = |side: f32| region.ray(center + end.direction.perp() * side * radius, end.direction);
            let longest = beside(0.7).max(beside(-0.7)).clamp(ahead, ahead + radius);
            (longest + 0.45 * (longest - ahead) + MARGIN * radius, false)
        }
    };
    let steps = (run / step).ceil();
    stations.extend((1..=steps as u32).map(|index| at(run * index as f32 / steps, 1.0)));
    if is_round {
        let angles = (1..=CAP_STEPS).map(|index| Vec2::from_angle(FRAC_PI_2 * f32::from(index) / f32::from(CAP_STEPS)));
        stations.extend(angles.map(|angle| at(run + angle.y * radius, angle.x)));
    }
}

/// A side that meets the outline goes past it. One that opens into another stroke keeps the pen's own width.
fn measure(stations: &[Station], region: &Region) -> Vec<Rib> {
    let around = |at: usize| at.saturating_sub(1)..=(at + 1).min(stations.len() - 1);
    let normals = (0..stations.len()).map(|at| {
        let (before, after) = around(at).into_inner();
        (stations[after].disc.center - stations[before].disc.center).normalize_or(Vec2::X).perp()
    });
    let measured = stations.iter().zip(normals).map(|(Station { disc, reach, .. }, normal)| {
        let distance = |direction| Some(region.ray(disc.center, direction)).filter(|it| *it <= reach * disc.radius);
        [normal, -normal].map(|direction| (direction, distance(direction)))
    });
    let measured: Vec<_> = measured.collect();
    let rib = |(at, &Station { disc: Disc { center, radius }, width, .. }): (usize, &Station)| {
        let sides = [0, 1].map(|side| {
            let (direction, distance) = measured[at][side];
            let is_closed = measured[around(at)].iter().all(|rib| rib[side].1.is_some());
            direction * width * (distance.unwrap_or(radius).max(radius) + if is_closed { MARGIN * radius } else { 0.0 })
        });
        Rib { center, sides, radius }
    };
    stations.iter().enumerate().map(rib).collect()
}
