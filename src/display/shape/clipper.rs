//! Keeps the part of polygons that lies on one side of an edge.

use std::ops::Range;

use glam::Vec2;

use super::contour::sides;
use super::polygons::Polygons;

/// The working storage for clipping.
///
/// It joins what is left of the contours along the edge, in their order there. Clipping each contour alone would leave
/// sides of no width across the gaps, which an extrusion or a stroke would show.
#[derive(Default)]
pub(crate) struct Clipper {
    points: Vec<Vec2>,
    /// The runs of `points` that are kept, each from the edge to the edge.
    chains: Vec<Range<usize>>,
    entries: Vec<usize>,
    exits: Vec<usize>,
    /// The chain that follows each, until it has been written.
    next: Vec<Option<usize>>,
}

impl Clipper {
    /// Adds to `out` the part of `source` whose distance along `normal` is less than `limit`.
    pub(crate) fn keep_before(&mut self, source: &Polygons, normal: Vec2, limit: f32, out: &mut Polygons) {
        self.keep(source, |point| point.dot(normal) - limit, normal.perp(), |_, _, _| {}, out);
    }

    /// Adds to `out` the part of `source` where `height` is below 0. That is linear on each side of the source, and
    /// its zeros make an edge that runs `along` a direction. `follow` adds the edge's corners between two of its points.
    pub(crate) fn keep(
        &mut self,
        source: &Polygons,
        height: impl Fn(Vec2) -> f32,
        along: Vec2,
        follow: impl Fn(Vec2, Vec2, &mut Polygons),
        out: &mut Polygons,
    ) {
        let Self { points, chains, entries, exits, next } = self;
        points.clear();
        chains.clear();
        for contour in source.contours() {
            let Some(outside) = contour.iter().position(|&point| height(point) >= 0.0) else {
                out.add_contour(contour.iter().copied());
                continue;
            };
            let (mut before, mut start) = (height(contour[outside]), 0);
            for [from, to] in sides(contour).skip(outside).chain(sides(contour).take(outside)) {
                let after = height(to);
                let crossing = || from.lerp(to, before / (before - after));
                match (before < 0.0, after < 0.0) {
                    (false, false) => {}
                    (false, true) => {
                        start = points.len();
                        points.extend([crossing(), to]);
                    }
                    (true, true) => points.push(to),
                    (true, false) => {
                        points.push(crossing());
                        chains.push(start..points.len());
                    }
                }
                before = after;
            }
        }

        let ends = |chain: usize| [points[chains[chain].start], points[chains[chain].end - 1]];
        for (end, order) in [&mut *entries, &mut *exits].into_iter().enumerate() {
            order.clear();
            order.extend(0..chains.len());
            order.sort_unstable_by(|&a, &b| ends(a)[end].dot(along).total_cmp(&ends(b)[end].dot(along)));
        }
        next.resize(chains.len(), None);
        exits.iter().zip(&*entries).for_each(|(&exit, &entry)| next[exit] = Some(entry));
        for mut chain in 0..chains.len() {
            while let Some(following) = next[chain].take() {
                points[chains[chain].clone()].iter().for_each(|&point| out.push(point));
                follow(ends(chain)[1], ends(following)[0], out);
                chain = following;
            }
            out.close();
        }
    }
}
