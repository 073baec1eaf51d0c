//! Gathers clusters that touch and move alike, so that they are drawn with no seam and no doubled alpha.

use std::ops::Range;

use glam::Vec3;

use super::effects::effects_of;
use super::fill_paint::FillPaint;
use super::posed::PosedLayer;
use crate::display::project;
use crate::paint::prepare::layer::LayerKind;

/// The most clusters in a batch. It bounds the union that is made anew whenever one more joins.
const LARGEST: u32 = 512;
/// Transforms that agree this closely, in px, are one. Those about a word's pivot differ by rounding.
const SAME_PLACE: f32 = 0.01;
const END: u32 = u32::MAX;

/// A cluster's place in its batch's list, which starts at the batch's first cluster.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    next: u32,
    /// These two are kept only by the first cluster.
    last: u32,
    size: u32,
}

#[derive(Default)]
pub(crate) struct Batches {
    links: Vec<Link>,
    members: Vec<u32>,
    ranges: Vec<Range<u32>>,
}

impl Batches {
    /// Sorts the visible clusters that are `included` into batches. Each batch is in the order of opacity.
    /// Each of their pieces is a batch of its own.
    pub(crate) fn gather(&mut self, posed: PosedLayer<'_>, included: impl Fn(usize) -> bool) {
        let (count, pairs) = (posed.layer.clusters.len(), posed.layer.contacts.pairs(posed.widening()));
        let is_whole = |cluster: usize| included(cluster) && posed.is_visible(cluster as u32);
        let alike = |a, b| are_alike(posed, a as u32, b as u32);
        self.partition(count, pairs, is_whole, alike, |cluster| posed.data(cluster).opacity);
        if posed.pieces().is_empty() {
            return;
        }
        for (piece, _) in (count as u32..).zip(posed.pieces()).filter(|(_, piece)| included(piece.owner as usize)) {
            self.ranges.push(self.members.len() as u32..self.members.len() as u32 + 1);
            self.members.push(piece);
        }
        // Pieces fly over the other letters, but the shapes of an SVG keep their order.
        if posed.layer.kind == LayerKind::Svg {
            let first = |range: &Range<u32>| self.members[range.start as usize];
            self.ranges.sort_unstable_by_key(|range| (posed.owner(first(range)), first(range)));
        }
    }

    /// Each of `pairs` joins two batches, if both are `included` and their first clusters are `alike`.
    fn partition(
        &mut self,
        count: usize,
        pairs: impl Iterator<Item = [u32; 2]>,
        included: impl Fn(usize) -> bool,
        alike: impl Fn(usize, usize) -> bool,
        opacity: impl Fn(u32) -> f32,
    ) {
        self.links.clear();
        self.links.extend((0..count as u32).map(|index| Link { parent: index, next: END, last: index, size: 1 }));
        for pair in pairs.filter(|pair| pair.iter().all(|&cluster| included(cluster as usize))) {
            let [a, b] = pair.map(|cluster| self.first_of(cluster));
            if a != b && self.links[a].size + self.links[b].size <= LARGEST && alike(a, b) {
                self.join(a.min(b), a.max(b));
            }
        }
        self.members.clear();
        self.ranges.clear();
        for first in (0..count).filter(|&cluster| self.links[cluster].parent == cluster as u32 && included(cluster)) {
            let start = self.members.len();
            let mut member = first as u32;
            while member != END {
                self.members.push(member);
                member = self.links[member as usize].next;
            }
            if self.links[first].size > 1 {
                self.members[start..].sort_unstable_by(|&a, &b| opacity(a).total_cmp(&opacity(b)).then(a.cmp(&b)));
            }
            self.ranges.push(start as u32..self.members.len() as u32);
        }
    }

    /// Each batch's clusters. The batches, and the clusters of one opacity, are in logical order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        self.ranges.iter().map(|range| &self.members[range.start as usize..range.end as usize])
    }

    fn first_of(&self, mut cluster: u32) -> usize {
        while self.links[cluster as usize].parent != cluster {
            cluster = self.links[cluster as usize].parent;
        }
        cluster as usize
    }

    fn join(&mut self, first: usize, second: usize) {
        let (head, tail) = (self.links[first], self.links[second]);
        self.links[head.last as usize].next = second as u32;
        self.links[second].parent = first as u32;
        self.links[first].last = tail.last;
        self.links[first].size += tail.size;
    }
}

/// Whether `b` can be drawn with the transform and the effects of `a`.
fn are_alike(posed: PosedLayer<'_>, a: u32, b: u32) -> bool {
    let (first, second) = (posed.pose(a).transform, posed.pose(b).transform);
    let agree = |point| project(first, point).abs_diff_eq(project(second, point), SAME_PLACE);
    (first == second || posed.cluster(b).ink.corners().into_iter().all(agree) || still_meet(posed, a, b))
        && posed.data(a).draw == posed.data(b).draw
        && effects_of(posed, a) == effects_of(posed, b)
}

/// Whether only their shifts differ, while an underline or a join stretches to keep them together.
fn still_meet(posed: PosedLayer<'_>, a: u32, b: u32) -> bool {
    let (layer, motion) = (posed.layer, posed.pose(a).motion);
    layer.has_links
        && posed.reshaped.glyphs(a).or(posed.reshaped.glyphs(b)).is_some()
        && (motion.x_axis, motion.y_axis) == (Vec3::X, Vec3::Y)
        && motion == posed.pose(b).motion
        && layer.bend.is_none()
        && !layer.has_pictures
        && FillPaint::of(posed, a).is_flat()
        && FillPaint::of(posed, b).is_flat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_included_clusters_that_are_alike_are_joined() {
        let mut batches = Batches::default();
        let pairs = [[4, 0], [1, 2], [2, 0], [4, 5], [3, 4], [5, 6]];
        batches.partition(
            7,
            pairs.into_iter(),
            |cluster| cluster != 3,
            |a, b| (a < 5) == (b < 5),
            |cluster| f32::from(cluster != 2),
        );
        assert_eq!(batches.iter().collect::<Vec<_>>(), [&[2, 0, 1, 4][..], &[5, 6]]);
    }
}
