//! Gathers pieces that touch and move alike, so that they are drawn with no seam and no doubled alpha.

use std::ops::Range;

/// The most pieces in a cluster. It bounds the union that is made anew whenever one more joins.
const LARGEST: u32 = 512;
const END: u32 = u32::MAX;

/// A piece's place in its cluster's list, which starts at the cluster's first piece.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    next: u32,
    /// These two are kept only by the first piece.
    last: u32,
    size: u32,
}

#[derive(Default)]
pub(super) struct Clusters {
    links: Vec<Link>,
    members: Vec<u32>,
    ranges: Vec<Range<u32>>,
}

impl Clusters {
    /// Sorts those of `count` pieces that are `included` into clusters: each of `pairs` joins two, if their first
    /// pieces are `alike`. Each cluster is in the order of `opacity`.
    pub(super) fn gather(
        &mut self,
        count: usize,
        pairs: impl Iterator<Item = [u32; 2]>,
        included: impl Fn(usize) -> bool,
        alike: impl Fn(usize, usize) -> bool,
        opacity: impl Fn(u32) -> f32,
    ) {
        self.links.clear();
        self.links.extend((0..count as u32).map(|index| Link { parent: index, next: END, last: index, size: 1 }));
        for pair in pairs.filter(|pair| pair.iter().all(|&piece| included(piece as usize))) {
            let [a, b] = pair.map(|piece| self.first_of(piece));
            if a != b && self.links[a].size + self.links[b].size <= LARGEST && alike(a, b) {
                self.join(a.min(b), a.max(b));
            }
        }
        self.members.clear();
        self.ranges.clear();
        for first in (0..count).filter(|&piece| self.links[piece].parent == piece as u32 && included(piece)) {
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

    /// Each cluster's pieces. The clusters, and the pieces of one opacity, are in logical order.
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        self.ranges.iter().map(|range| &self.members[range.start as usize..range.end as usize])
    }

    fn first_of(&self, mut piece: u32) -> usize {
        while self.links[piece as usize].parent != piece {
            piece = self.links[piece as usize].parent;
        }
        piece as usize
    }

    fn join(&mut self, first: usize, second: usize) {
        let (head, tail) = (self.links[first], self.links[second]);
        self.links[head.last as usize].next = second as u32;
        self.links[second].parent = first as u32;
        self.links[first].last = tail.last;
        self.links[first].size += tail.size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_included_pieces_that_are_alike_are_joined() {
        let mut clusters = Clusters::default();
        let pairs = [[4, 0], [1, 2], [2, 0], [4, 5], [3, 4], [5, 6]];
        clusters.gather(
            7,
            pairs.into_iter(),
            |piece| piece != 3,
            |a, b| (a < 5) == (b < 5),
            |piece| f32::from(piece != 2),
        );
        assert_eq!(clusters.iter().collect::<Vec<_>>(), [&[2, 0, 1, 4][..], &[5, 6]]);
    }
}
