//! The medial axis of a region: the centres of its largest inscribed discs, without the twigs that go to its corners.
//!
//! It is the part of the Voronoi diagram of points along the outline that lies inside.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use delaunator::{EMPTY, Point, next_halfedge, triangulate};
use glam::{DVec2, Vec2};

use super::region::Region;
use crate::display::contour::sides;

/// A twig stays if it reaches this many radii beyond the disc that it leaves. One into a right angle reaches 0.41.
const LEAST_REACH: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Disc {
    pub(super) center: Vec2,
    pub(super) radius: f32,
}

impl Disc {
    pub(super) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            center: self.center.lerp(other.center, share),
            radius: self.radius + (other.radius - self.radius) * share,
        }
    }
}

/// A piece of the axis that does not fork.
pub(super) struct Branch {
    pub(super) discs: Vec<Disc>,
    /// The junction at each end, unless that is a tip. A ring has one junction, at both ends.
    pub(super) ends: [Option<usize>; 2],
    /// Names the connected part of the region that it lies in.
    pub(super) part: usize,
}

struct Vertex {
    disc: Disc,
    neighbors: Vec<usize>,
    is_kept: bool,
}

/// The branches of the axis, from points `spacing` px apart, and a number above that of every junction.
pub(super) fn medial_axis(region: &Region, spacing: f32) -> (Vec<Branch>, usize) {
    let mut vertices = voronoi(region, spacing);
    prune(&mut vertices, spacing);
    (branches(&vertices), vertices.len())
}

fn voronoi(region: &Region, spacing: f32) -> Vec<Vertex> {
    // With each point, the one after it on its contour.
    let (mut points, mut following) = (Vec::new(), Vec::new());
    for contour in region.contours() {
        let first = points.len();
        for [from, to] in sides(contour) {
            let steps = (from.distance(to) / spacing).ceil() as u32;
            let places = (0..steps).map(|step| from.as_dvec2().lerp(to.as_dvec2(), f64::from(step) / f64::from(steps)));
            points.extend(places.map(|DVec2 { x, y }| Point { x, y }));
        }
        following.extend((first + 1..=points.len()).map(|next| if next == points.len() { first } else { next }));
    }
    let delaunay = triangulate(&points);
    let vertex = |corners: &[usize]| {
        let disc = circumcircle([0, 1, 2].map(|at| DVec2::new(points[corners[at]].x, points[corners[at]].y)));
        Vertex { disc, neighbors: Vec::new(), is_kept: disc.center.is_finite() && region.contains(disc.center) }
    };
    let mut vertices: Vec<Vertex> = delaunay.triangles.chunks_exact(3).map(vertex).collect();
    for (edge, &twin) in delaunay.halfedges.iter().enumerate().filter(|(_, twin)| **twin != EMPTY) {
        let (from, to) = (delaunay.triangles[edge], delaunay.triangles[next_halfedge(edge)]);
        let is_outline = following[from] == to || following[to] == from;
        if !is_outline && vertices[edge / 3].is_kept && vertices[twin / 3].is_kept {
            vertices[edge / 3].neighbors.push(twin / 3);
        }
    }
    vertices
}

fn circumcircle([a, b, c]: [DVec2; 3]) -> Disc {
    let (b, c) = (b - a, c - a);
    let offset = (c * b.length_squared() - b * c.length_squared()).perp() / (2.0 * b.perp_dot(c));
    Disc { center: (a - offset).as_vec2(), radius: offset.length() as f32 }
}

/// Burns the axis back from its tips, for as long as what is lost barely leaves the disc that remains. Each tip that
/// is left then gets its longest twig back.
fn prune(vertices: &mut [Vertex], spacing: f32) {
    // How far the burnt part reaches from each vertex. Its bits sort as it does.
    let mut reach: Vec<f32> = vertices.iter().map(|vertex| vertex.disc.radius).collect();
    let mut longest_twig = vec![None; vertices.len()];
    let tips = (0..vertices.len()).filter(|&at| vertices[at].neighbors.len() == 1);
    let mut tips: BinaryHeap<_> = tips.map(|at| Reverse((reach[at].to_bits(), at))).collect();
    while let Some(Reverse((_, tip))) = tips.pop() {
        let (disc, &[next]) = (vertices[tip].disc, &vertices[tip].neighbors[..]) else { continue };
        if reach[tip] > (1.0 + LEAST_REACH) * disc.radius.max(spacing) {
            continue;
        }
        let through_tip = reach[tip] + disc.center.distance(vertices[next].disc.center);
        if through_tip >= reach[next] || longest_twig[next].is_none() {
            (reach[next], longest_twig[next]) = (through_tip.max(reach[next]), Some(tip));
        }
        vertices[tip].is_kept = false;
        vertices[tip].neighbors.clear();
        vertices[next].neighbors.retain(|&other| other != tip);
        if vertices[next].neighbors.len() == 1 {
            tips.push(Reverse((reach[next].to_bits(), next)));
        }
    }
    let tips: Vec<usize> = (0..vertices.len()).filter(|&at| vertices[at].neighbors.len() == 1).collect();
    for mut tip in tips {
        while let Some(next) = longest_twig[tip] {
            vertices[tip].neighbors.push(next);
            (vertices[next].neighbors, vertices[next].is_kept) = (vec![tip], true);
            tip = next;
        }
    }
}

fn branches(vertices: &[Vertex]) -> Vec<Branch> {
    let (mut branches, mut is_seen) = (Vec::new(), vec![false; vertices.len()]);
    for part in (0..vertices.len()).filter(|&at| vertices[at].is_kept) {
        if std::mem::replace(&mut is_seen[part], true) {
            continue;
        }
        let (mut members, mut visited) = (vec![part], 0);
        while let Some(&member) = members.get(visited) {
            members.extend(vertices[member].neighbors.iter().filter(|&&it| !std::mem::replace(&mut is_seen[it], true)));
            visited += 1;
        }
        let mut nodes: Vec<usize> = members.iter().copied().filter(|&at| vertices[at].neighbors.len() != 2).collect();
        if nodes.is_empty() {
            // A ring is cut where it is thickest, which is at a corner if it has any.
            nodes.extend(members.iter().max_by_key(|&&at| vertices[at].disc.radius.to_bits()));
        }
        let junction = |at: usize| (vertices[at].neighbors.len() > 1).then_some(at);
        for &start in &nodes {
            if vertices[start].neighbors.is_empty() {
                branches.push(Branch { discs: vec![vertices[start].disc], ends: [None; 2], part });
            }
            for &second in &vertices[start].neighbors {
                let mut path = vec![start, second];
                while let [.., before, last] = path[..]
                    && let [a, b] = vertices[last].neighbors[..]
                    && last != start
                {
                    path.push(if a == before { b } else { a });
                }
                // Each is walked from both of its ends, and kept once.
                let end = path[path.len() - 1];
                if (start, second) < (end, path[path.len() - 2]) {
                    let discs = path.iter().map(|&at| vertices[at].disc).collect();
                    branches.push(Branch { discs, ends: [junction(start), junction(end)], part });
                }
            }
        }
    }
    branches
}
