//! Finds the clusters of one text that become clusters of the next.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec2;

use crate::text::Layout;

/// The index of a cluster of the old text, and of one of the new.
pub(super) type Pair = [usize; 2];

/// What moves as one: a character, or the characters of a ligature.
pub(super) struct Cluster {
    pub(super) characters: Range<usize>,
    pub(super) text: String,
    pub(super) is_blank: bool,
    /// The em size in px of an emoji, whose outline cannot flow.
    pub(super) picture_size: Option<f32>,
    pub(super) line: u32,
    pub(super) word: u32,
    pub(super) center: Vec2,
}

/// Two texts that follow one another.
pub(super) struct Texts<'a> {
    pub(super) layouts: [&'a Layout; 2],
    pub(super) clusters: [Vec<Cluster>; 2],
    /// The clusters of each that change. They are all of them, unless only a `<swap>` differs.
    pub(super) regions: Vec<[Range<usize>; 2]>,
    /// Found once for all regions, since [`Layout::is_rtl`] may search the whole text.
    are_rtl: [Option<bool>; 2],
}

impl<'a> Texts<'a> {
    /// If they are `one_markup`, only its swaps differ.
    pub(super) fn new(layouts: [&'a Layout; 2], one_markup: bool) -> Self {
        let clusters = layouts.map(clusters);
        let covering = |side: usize, characters: &Range<usize>| {
            let start = clusters[side].partition_point(|it| it.characters.end <= characters.start);
            start..clusters[side].partition_point(|it| it.characters.start < characters.end).max(start)
        };
        let mut regions: Vec<[Range<usize>; 2]> = Vec::new();
        for ((old, _), (new, _)) in layouts[0].swaps.iter().zip(&layouts[1].swaps) {
            let region = [covering(0, old), covering(1, new)];
            let text = |side: usize| clusters[side][region[side].clone()].iter().map(|it| &it.text);
            match regions.last_mut().filter(|last| last[0].end > region[0].start || last[1].end > region[1].start) {
                Some(last) => (last[0].end, last[1].end) = (region[0].end, region[1].end),
                None if text(0).eq(text(1)) => {}
                None => regions.push(region),
            }
        }
        if !one_markup {
            regions = vec![clusters.each_ref().map(|it| 0..it.len())];
        }
        Self { layouts, clusters, regions, are_rtl: layouts.map(Layout::is_rtl) }
    }

    fn cluster(&self, side: usize, pair: Pair) -> &Cluster {
        &self.clusters[side][pair[side]]
    }

    pub(super) fn is_same(&self, pair: Pair) -> bool {
        self.cluster(0, pair).text == self.cluster(1, pair).text && self.can_flow(pair)
    }

    /// Whether the one can be drawn on its way to the other.
    pub(super) fn can_flow(&self, pair: Pair) -> bool {
        let (old, new) = (self.cluster(0, pair), self.cluster(1, pair));
        old.picture_size == new.picture_size && (old.picture_size.is_none() || old.text == new.text)
    }

    /// From the old cluster's place to the new one's, in px.
    pub(super) fn displacement(&self, pair: Pair) -> Vec2 {
        let [old, new] = [0, 1].map(|side| {
            let layout = self.layouts[side];
            layout.glyphs_of(&layout.characters[self.cluster(side, pair).characters.start]).first()
        });
        match old.zip(new).filter(|(old, new)| old.id == new.id) {
            // Kerning changes a cell, and leaves its glyph as it is.
            Some((old, new)) => new.position - old.position,
            None => self.cluster(1, pair).center - self.cluster(0, pair).center,
        }
    }

    /// From the old text's first line across to the new one's, in px, if they have different numbers of lines.
    pub(super) fn first_line_shift(&self) -> Option<Vec2> {
        let [old, new] = self.layouts.map(|layout| &layout.lines);
        let across = if self.layouts[0].is_vertical() { Vec2::X } else { Vec2::Y };
        (old.len() != new.len()).then_some(across * (new.first()?.baseline - old.first()?.baseline))
    }

    /// How many clusters of a `region` are the same at its start, and then how many of the rest are at its end.
    pub(super) fn common_ends(&self, [old, new]: &[Range<usize>; 2]) -> (usize, usize) {
        let start = old.clone().zip(new.clone()).take_while(|&pair| self.is_same(pair.into())).count();
        let rest = old.clone().skip(start).rev().zip(new.clone().skip(start).rev());
        (start, rest.take_while(|&pair| self.is_same(pair.into())).count())
    }

    /// The pairs outside the regions.
    pub(super) fn context(&self) -> Vec<Pair> {
        let (mut pairs, mut done) = (Vec::new(), [0, 0]);
        let end = self.clusters.each_ref().map(|it| it.len()..it.len());
        for region in self.regions.iter().chain([&end]) {
            pairs.extend(self.in_order(&[0, 1].map(|side| done[side]..region[side].start.max(done[side]))).0);
            done = [region[0].end, region[1].end];
        }
        pairs
    }

    /// The pairs at the two ends of a `region` that are the same, and what lies between.
    fn in_order(&self, region: &[Range<usize>; 2]) -> (Vec<Pair>, [Range<usize>; 2]) {
        let ((start, end), [old, new]) = (self.common_ends(region), region);
        let first = old.clone().zip(new.clone()).take(start);
        let last = (old.end - end..old.end).zip(new.end - end..new.end);
        (first.chain(last).map(Pair::from).collect(), region.clone().map(|it| it.start + start..it.end - end))
    }

    fn letters(&self, side: usize, clusters: Range<usize>) -> Vec<usize> {
        clusters.filter(|&it| !self.clusters[side][it].is_blank).collect()
    }

    /// Sorts `clusters` of one `side` as they are seen: line by line, in the direction of the new text.
    pub(super) fn in_visual_order(&self, side: usize, mut clusters: Vec<usize>) -> Vec<usize> {
        let is_rtl = self.are_rtl[1].or(self.are_rtl[0]) == Some(true);
        let direction = if self.layouts[side].is_vertical() {
            Vec2::Y
        } else if is_rtl {
            Vec2::NEG_X
        } else {
            Vec2::X
        };
        clusters.sort_by(|&a, &b| {
            let (a, b) = (&self.clusters[side][a], &self.clusters[side][b]);
            a.line.cmp(&b.line).then(a.center.dot(direction).total_cmp(&b.center.dot(direction)))
        });
        clusters
    }

    /// Pairs as many letters of a `region` as the shorter text has, so that no two cross.
    pub(super) fn by_place(&self, region: &[Range<usize>; 2]) -> Vec<Pair> {
        let is_one_direction = self.are_rtl[0] == self.are_rtl[1];
        let (mut pairs, rest) = if is_one_direction { self.in_order(region) } else { (Vec::new(), region.clone()) };
        let letters = [0, 1].map(|side| self.in_visual_order(side, self.letters(side, rest[side].clone())));
        let count = letters[0].len().min(letters[1].len());
        let spread = (0..count).map(|at| letters.each_ref().map(|all| all[(2 * at + 1) * all.len() / (2 * count)]));
        pairs.extend(spread.filter(|&pair| self.can_flow(pair)));
        pairs
    }

    /// Pairs the same words of a `region`, then the same letters, and then those that differ only in case.
    pub(super) fn by_letter(&self, region: &[Range<usize>; 2]) -> Vec<Pair> {
        let mut free = [0, 1].map(|side| self.letters(side, region[side].clone()));
        let mut pairs = Vec::new();
        for (are_words, ignores_case) in [(true, false), (false, false), (false, true)] {
            let mut by_text: BTreeMap<String, [Vec<&[usize]>; 2]> = BTreeMap::new();
            for (side, clusters) in self.clusters.iter().enumerate() {
                for unit in free[side].chunk_by(|&a, &b| are_words && clusters[a].word == clusters[b].word) {
                    let text: String = unit.iter().map(|&it| &*clusters[it].text).collect();
                    by_text.entry(if ignores_case { text.to_lowercase() } else { text }).or_default()[side].push(unit);
                }
            }
            let found =
                by_text.values().flat_map(|units| self.nearest(units)).filter(|[old, new]| old.len() == new.len());
            let found = found.flat_map(|[old, new]| old.iter().zip(new).map(|(&old, &new)| [old, new]));
            pairs.extend(found.filter(|&pair| self.can_flow(pair)));
            for (side, free) in free.iter_mut().enumerate() {
                let mut taken: Vec<usize> = pairs.iter().map(|pair: &Pair| pair[side]).collect();
                taken.sort_unstable();
                free.retain(|cluster| taken.binary_search(cluster).is_err());
            }
        }
        pairs
    }

    /// Pairs each of the fewer `units` with a near one of the others, so that no two cross.
    fn nearest<'u>(&self, units: &[Vec<&'u [usize]>; 2]) -> Vec<[&'u [usize]; 2]> {
        let fewer = usize::from(units[1].len() < units[0].len());
        let (own, others, mut next) = (&units[fewer], &units[1 - fewer], 0);
        let pair = |(done, &unit): (usize, &&'u [usize])| {
            let center = self.clusters[fewer][unit[0]].center;
            let distance = |at: usize| self.clusters[1 - fewer][others[at][0]].center.distance(center);
            while others.len() - next > own.len() - done && distance(next + 1) < distance(next) {
                next += 1;
            }
            next += 1;
            if fewer == 0 { [unit, others[next - 1]] } else { [others[next - 1], unit] }
        };
        own.iter().enumerate().map(pair).collect()
    }
}

fn clusters(layout: &Layout) -> Vec<Cluster> {
    let mut end = 0;
    let cluster = |members: &[crate::Character]| {
        let (leader, glyphs) = (&members[0], layout.glyphs_of(&members[0]));
        let is_picture = glyphs.iter().any(|glyph| layout.faces[glyph.face as usize].is_color());
        end += members.len();
        Cluster {
            characters: end - members.len()..end,
            text: members.iter().map(|member| &*member.text).collect(),
            is_blank: leader.is_white_space,
            picture_size: (is_picture && !leader.is_white_space).then_some(leader.font_size),
            line: leader.line,
            word: leader.word,
            center: leader.joint_cell.point(Vec2::splat(0.5)),
        }
    };
    layout.characters.chunk_by(|a, b| a.leader == b.leader).map(cluster).collect()
}
