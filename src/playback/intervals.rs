//! Overlapping spans of a text, cut into the intervals within which the same spans cover every character.

use std::ops::Range;

/// The working storage for one sweep along a text.
#[derive(Debug, Default)]
pub(super) struct Intervals {
    /// Each span with its number, the next to start last.
    waiting: Vec<(usize, Range<usize>)>,
    /// The number and the end of each span that covers the present interval.
    open: Vec<(usize, usize)>,
}

impl Intervals {
    /// Reserves space for `count` spans, so that no sweep over them allocates.
    pub(super) fn reserve(&mut self, count: usize) {
        self.waiting.clear();
        self.waiting.reserve(count);
        self.open.reserve(count);
    }

    /// Visits each interval that some of the numbered `spans` cover, in order. An interval costs only as much as the
    /// spans that cover it.
    pub(super) fn for_each(
        &mut self,
        spans: impl Iterator<Item = (usize, Range<usize>)>,
        mut visit: impl FnMut(Range<usize>, Covering<'_>),
    ) {
        self.waiting.clear();
        self.waiting.extend(spans.filter(|(_, span)| !span.is_empty()));
        self.waiting.sort_unstable_by_key(|(_, span)| std::cmp::Reverse(span.start));
        let mut start = 0;
        loop {
            self.open.retain(|&(_, end)| end > start);
            while let Some((number, span)) = self.waiting.pop_if(|(_, span)| span.start == start) {
                self.open.push((number, span.end));
            }
            let next_start = self.waiting.last().map(|(_, span)| span.start);
            let Some(end) = self.open.iter().map(|&(_, end)| end).chain(next_start).min() else { return };
            if !self.open.is_empty() {
                self.open.sort_unstable();
                visit(start..end, Covering(&self.open));
            }
            start = end;
        }
    }
}

/// The spans that cover an interval.
#[derive(Clone, Copy)]
pub(super) struct Covering<'a>(&'a [(usize, usize)]);

impl Covering<'_> {
    /// From the lowest.
    pub(super) fn numbers(self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().map(|&(number, _)| number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stretch_has_the_spans_that_cover_it_and_gaps_are_skipped() {
        let mut seen = Vec::new();
        Intervals::default().for_each([4..6, 1..5, 3..3, 9..10, 1..2].into_iter().enumerate(), |interval, covering| {
            seen.push((interval, covering.numbers().collect::<Vec<_>>()));
        });
        assert_eq!(seen, [(1..2, vec![1, 4]), (2..4, vec![1]), (4..5, vec![0, 1]), (5..6, vec![0]), (9..10, vec![3])]);
    }
}
