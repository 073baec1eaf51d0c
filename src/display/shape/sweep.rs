//! The region that a shape sweeps along a straight line, and which of its edges is seen at each point of that.
//!
//! The plane is cut into slabs along the line, at every corner. Within a slab the edges keep their order, and each by
//! which the line leaves the shape is seen from there until the sweep ends or the shape starts again. That gives
//! trapezoids that do not overlap, with no union of polygons.

use std::ops::Range;

use glam::{Mat2, Vec2};

use super::united::Shape;
use crate::display::digest::Digest;
use crate::display::relief::Facets;

/// Places this close, in px, are one.
const SAME: f32 = 1e-3;
/// A corner further from the first than this, in px, leaves nothing to sweep.
const FURTHEST: f32 = 1e6;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) point: Vec2,
    /// How far it is swept, in px.
    pub(crate) length: f32,
    /// That of the side which the edge to the next corner sweeps.
    pub(crate) tone: f32,
}

/// In the sweep's own space, x runs across the line and y along it. Pairs are at the lesser x, and then at the greater.
#[derive(Clone, Copy)]
struct Edge {
    /// Its first corner.
    index: u32,
    x: Vec2,
    y: Vec2,
    length: Vec2,
    /// Whether the line leaves the shape by it.
    is_exit: bool,
    /// How far along it the current slab is, from 0 to 1.
    shares: Vec2,
    /// Its y in the middle of that slab.
    order: f32,
    /// Its latest trapezoid.
    last: u32,
}

#[derive(Clone, Copy)]
struct Trapezoid {
    /// The edges that sweep it, and that cut it short if any does.
    edges: [u32; 2],
    x: Vec2,
    near: Vec2,
    far: Vec2,
}

/// The working storage for sweeping. Add contours that do not cross, [`sweep`](Self::sweep), and take the results.
#[derive(Default)]
pub(crate) struct Sweeper {
    corners: Vec<Corner>,
    contours: Vec<Range<usize>>,
    edges: Vec<Edge>,
    active: Vec<Edge>,
    trapezoids: Vec<Trapezoid>,
    /// From its own space to that of the corners.
    axes: Mat2,
    origin: Vec2,
    edge_on: Option<f32>,
}

/// It is exactly the pair's own at 0 and at 1, so that neighbours meet.
fn mix(pair: Vec2, shares: Vec2) -> Vec2 {
    pair[0] * (1.0 - shares) + pair[1] * shares
}

impl Trapezoid {
    /// Whether `next` goes on from its lesser x.
    fn meets(&self, next: &Self) -> bool {
        self.x[0] == next.x[1] && (self.near[0] - next.near[1]).abs() <= SAME
    }
}

impl Sweeper {
    pub(crate) fn clear(&mut self) {
        self.corners.clear();
        self.contours.clear();
    }

    pub(crate) fn add_contour(&mut self, corners: impl Iterator<Item = Corner>) {
        let start = self.corners.len();
        self.corners.extend(corners);
        self.contours.extend(Some(start..self.corners.len()).filter(|range| range.len() > 2));
    }

    /// Sweeps the contours along a unit `direction`. They may all wind the other way, as in a mirror.
    ///
    /// Contours that are `edge_on` have no area that counts, and are swept back by that share of their length.
    pub(crate) fn sweep(&mut self, direction: Vec2, edge_on: Option<f32>) {
        self.edge_on = edge_on;
        self.trapezoids.clear();
        self.origin = self.corners.first().map_or(Vec2::ZERO, |corner| corner.point);
        let is_usable = |it: &Corner| it.point.abs_diff_eq(self.origin, FURTHEST) && it.length < FURTHEST;
        if !direction.is_finite() || !self.corners.iter().all(is_usable) {
            return self.clear();
        }
        self.find_edges(direction);
        self.active.clear();
        let (mut waiting, mut x) = (0, f32::MIN);
        while waiting < self.edges.len() || !self.active.is_empty() {
            if self.active.is_empty() {
                x = self.edges[waiting].x[0];
            }
            while let Some(edge) = self.edges.get(waiting).filter(|edge| edge.x[0] <= x) {
                // Most go on from one that has ended, and take its place in the order.
                match self.active.iter_mut().find(|old| (old.x[1], old.y[1]) == (edge.x[0], edge.y[0])) {
                    Some(ended) => *ended = *edge,
                    None => self.active.push(*edge),
                }
                waiting += 1;
            }
            self.active.retain(|edge| edge.x[1] > x);
            if self.active.is_empty() {
                continue;
            }
            let next_start = self.edges.get(waiting).map_or(f32::MAX, |edge| edge.x[0]);
            let end = self.active.iter().map(|edge| edge.x[1]).fold(next_start, f32::min);
            self.add_slab(Vec2::new(x, end));
            x = end;
        }
        // Exits run towards lesser x, so this is the order of the contours.
        self.trapezoids.sort_unstable_by(|a, b| a.edges[0].cmp(&b.edges[0]).then(b.x[0].total_cmp(&a.x[0])));
    }

    fn find_edges(&mut self, direction: Vec2) {
        let ends = |range: &Range<usize>| range.clone().zip((range.start + 1..range.end).chain([range.start]));
        let (sides, point) = (self.contours.iter().flat_map(ends), |at: usize| self.corners[at].point - self.origin);
        let area: f32 = sides.clone().map(|(from, to)| point(from).perp_dot(point(to))).sum();
        self.axes = Mat2::from_cols(-direction.perp() * area.signum(), direction);
        let to_own = self.axes.transpose();
        self.edges.clear();
        for (from, to) in sides {
            let (start, end) = (to_own * point(from), to_own * point(to));
            let is_exit = end.x < start.x;
            let pair =
                |first: f32, second: f32| if is_exit { Vec2::new(second, first) } else { Vec2::new(first, second) };
            let length = pair(self.corners[from].length, self.corners[to].length);
            if start.x != end.x {
                let (x, y) = (pair(start.x, end.x), pair(start.y, end.y));
                self.edges.push(Edge {
                    index: from as u32,
                    x,
                    y,
                    length,
                    is_exit,
                    shares: Vec2::ZERO,
                    order: 0.0,
                    last: NONE,
                });
            }
        }
        self.edges.sort_unstable_by(|a, b| a.x[0].total_cmp(&b.x[0]));
    }

    fn add_slab(&mut self, x: Vec2) {
        // Of two edges in one place the exit comes first, so that what has no thickness sweeps nothing.
        for edge in &mut self.active {
            edge.shares = (x - edge.x[0]) / (edge.x[1] - edge.x[0]);
            edge.order = mix(edge.y, edge.shares).element_sum() / 2.0 - if edge.is_exit { SAME } else { 0.0 };
        }
        if !self.active.is_sorted_by(|a, b| a.order <= b.order) {
            self.active.sort_unstable_by(|a, b| a.order.total_cmp(&b.order));
        }
        let (mut winding, mut exit) = (0, None);
        for place in 0..self.active.len() {
            let edge = self.active[place];
            winding += if edge.is_exit { -1 } else { 1 };
            match (edge.is_exit, winding) {
                (true, 0) => exit = Some(place),
                (false, 1) if self.edge_on.is_none() => {
                    exit.take().into_iter().for_each(|exit| self.add_side(exit, Some(edge), x))
                }
                _ => {}
            }
        }
        exit.into_iter().for_each(|exit| self.add_side(exit, None, x));
    }

    /// Adds what the active edge at `exit` sweeps in a slab, as far as the next `entry`.
    fn add_side(&mut self, exit: usize, entry: Option<Edge>, x: Vec2) {
        let edge = self.active[exit];
        let length = mix(edge.length, edge.shares);
        let near = mix(edge.y, edge.shares) - length * self.edge_on.unwrap_or(0.0);
        let end = near + length;
        let (limit, limiter) = entry.map_or((end, NONE), |it| (mix(it.y, it.shares).max(near), it.index));
        let (room, far) = (limit - end, limit.min(end));
        let edges = |room: f32| [edge.index, if room < 0.0 { limiter } else { NONE }];
        if room[0] * room[1] >= 0.0 {
            return self.add(exit, Trapezoid { edges: edges(room.element_sum()), x, near, far });
        }
        let share = Vec2::splat(room[0] / (room[0] - room[1]));
        let [at, near_at, far_at] = [x, near, end].map(|pair| mix(pair, share).x);
        self.add(
            exit,
            Trapezoid { edges: edges(room[0]), x: x.with_y(at), near: near.with_y(near_at), far: far.with_y(far_at) },
        );
        self.add(
            exit,
            Trapezoid { edges: edges(room[1]), x: x.with_x(at), near: near.with_x(near_at), far: far.with_x(far_at) },
        );
    }

    fn add(&mut self, exit: usize, new: Trapezoid) {
        let edge = &mut self.active[exit];
        match self.trapezoids.get_mut(edge.last as usize) {
            Some(last) if last.edges == new.edges && last.x[1] == new.x[0] => {
                (last.x[1], last.near[1], last.far[1]) = (new.x[1], new.near[1], new.far[1]);
            }
            _ if (new.far - new.near).max_element() <= SAME / 4.0 => {}
            _ => {
                edge.last = self.trapezoids.len() as u32;
                self.trapezoids.push(new);
            }
        }
    }

    fn point(&self, x: f32, y: f32) -> Vec2 {
        self.origin + self.axes * Vec2::new(x, y)
    }

    /// Makes `out` the contours as they were added.
    pub(crate) fn write_face(&self, out: &mut Shape) {
        out.rebuild(|contours| self.faces().for_each(|face| contours.add_contour_iter(face)));
    }

    fn faces(&self) -> impl Iterator<Item = impl Iterator<Item = [f32; 2]>> {
        let contours = if self.edge_on.is_some() { &[] } else { &self.contours[..] };
        contours.iter().map(|range| self.corners[range.clone()].iter().map(|corner| corner.point.into()))
    }

    /// Makes `out` the contours and all that they sweep.
    pub(crate) fn write_silhouette(&self, out: &mut Shape) {
        out.rebuild(|contours| {
            self.faces().for_each(|face| contours.add_contour_iter(face));
            for strip in self.trapezoids.chunk_by(Trapezoid::meets) {
                let far = strip.iter().flat_map(|it| [1, 0].map(|end| self.point(it.x[end], it.far[end])));
                let near = strip.iter().rev().flat_map(|it| [0, 1].map(|end| self.point(it.x[end], it.near[end])));
                let mut last = Vec2::NAN;
                let corners = far.chain(near).filter(|&point| std::mem::replace(&mut last, point) != point);
                contours.add_contour_iter(corners.map(Into::into));
            }
        });
    }

    /// Makes `out` what is seen of the sides.
    pub(crate) fn write_facets(&self, out: &mut Facets) {
        out.edges.clear();
        let (mut before, mut digest) = (None::<&Trapezoid>, Digest::NEW);
        for it in &self.trapezoids {
            let weight = (self.corners[it.edges[0] as usize].tone.clamp(-1.0, 1.0) + 1.0) / 2.0;
            let [near, far] = [it.near, it.far].map(|y| [0, 1].map(|end| self.point(it.x[end], y[end])));
            // Neighbours share a long edge, which is most of the work of drawing them.
            let is_shared = before.is_some_and(|before| before.meets(it) && (before.far[0] - it.far[1]).abs() <= SAME);
            match out.edges.last_mut().filter(|_| is_shared) {
                Some(shared) => shared.2 -= weight,
                None => out.edges.push((near[1], far[1], weight)),
            }
            out.edges.pop_if(|edge| edge.2 == 0.0);
            out.edges.extend([(near[0], near[1], weight), (far[1], far[0], weight), (far[0], near[0], weight)]);
            digest = digest.slice(&[near, far]).words([weight.to_bits().into(), 0]);
            before = Some(it);
        }
        out.id = digest.finish();
    }
}

impl Shape {
    /// This shape less `hole`, which lies within it.
    pub(crate) fn without(&self, hole: &Self) -> Self {
        let mut ring = Self::default();
        ring.rebuild(|contours| {
            self.contours().for_each(|contour| contours.add_contour(bytemuck::cast_slice(contour)));
            hole.contours().for_each(|contour| contours.add_contour_iter(contour.iter().rev().map(|&it| it.into())));
        });
        ring
    }
}
