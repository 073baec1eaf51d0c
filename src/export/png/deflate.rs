//! Deflate's alphabets and blocks (RFC 1951).

use crate::export::bits::{BitBuffer, Bits, split};
use crate::export::huffman::Huffman;

/// The shortest match, in bytes.
pub(super) const MIN_MATCH: usize = 3;
/// The longest match, in bytes.
pub(super) const MAX_MATCH: usize = 258;
/// How far back a match can reach, in bytes.
pub(super) const WINDOW: usize = 32_768;

const END_OF_BLOCK: usize = 256;
/// Bytes, the end of a block, and lengths.
const SYMBOLS: usize = 286;
const DISTANCES: usize = 30;

/// A symbol, and the plain bits that follow its code.
type Split = (usize, Bits);

#[inline(always)]
fn split_length(length: usize) -> Split {
    let (symbol, plain) = if length == MAX_MATCH { (28, Bits::default()) } else { split(length - MIN_MATCH, 2) };
    (END_OF_BLOCK + 1 + symbol, plain)
}

#[inline(always)]
fn split_distance(distance: usize) -> Split {
    split(distance - 1, 1)
}

/// The lengths of the matches that make up one of `length` bytes: how many of the longest, and up to two more.
#[inline(always)]
pub(super) fn pieces(length: usize) -> (usize, impl Iterator<Item = usize>) {
    let (longest, rest) = match (length / MAX_MATCH, length % MAX_MATCH) {
        (longest, rest @ 1..MIN_MATCH) => (longest - 1, [MAX_MATCH + rest - MIN_MATCH, MIN_MATCH]),
        (longest, rest) => (longest, [rest, 0]),
    };
    (longest, rest.into_iter().filter(|&length| length > 0))
}

/// How often each symbol occurs in a block.
#[derive(Clone)]
pub(super) struct Histogram {
    symbols: [u32; SYMBOLS],
    distances: [u32; DISTANCES],
}

impl Histogram {
    pub(super) fn new() -> Self {
        let mut symbols = [0; SYMBOLS];
        symbols[END_OF_BLOCK] = 1;
        Self { symbols, distances: [0; DISTANCES] }
    }

    #[inline(always)]
    pub(super) fn count_literal(&mut self, byte: u8, times: u32) {
        self.symbols[usize::from(byte)] += times;
    }

    /// Counts a match of [`MIN_MATCH`] bytes or any more.
    #[inline(always)]
    pub(super) fn count_match(&mut self, length: usize, distance: usize, times: u32) {
        if length <= MAX_MATCH {
            self.symbols[split_length(length).0] += times;
            self.distances[split_distance(distance).0] += times;
            return;
        }
        let (longest, rest) = pieces(length);
        let mut matches = longest as u32;
        self.symbols[SYMBOLS - 1] += matches * times;
        for length in rest {
            self.symbols[split_length(length).0] += times;
            matches += 1;
        }
        self.distances[split_distance(distance).0] += matches * times;
    }

    /// Makes sure of a code for every byte and length, since a sample may have missed some.
    pub(super) fn allow_every_symbol(&mut self) {
        self.symbols.iter_mut().for_each(|count| *count += 1);
    }

    /// Makes sure of a code for every distance.
    pub(super) fn allow_every_distance(&mut self) {
        self.distances.iter_mut().for_each(|count| *count += 1);
    }
}

/// The codes of one block.
pub(super) struct Codes {
    symbols: Huffman<SYMBOLS>,
    distances: Huffman<DISTANCES>,
}

impl Codes {
    pub(super) fn fit(histogram: &Histogram) -> Self {
        Self { symbols: Huffman::fit(histogram.symbols, 15), distances: Huffman::fit(histogram.distances, 15) }
    }

    #[inline(always)]
    pub(super) fn literal(&self, byte: u8) -> Bits {
        self.symbols.code(byte.into())
    }

    /// The first half of a match of up to [`MAX_MATCH`] bytes.
    #[inline(always)]
    pub(super) fn length(&self, length: usize) -> Bits {
        let (symbol, plain) = split_length(length);
        self.symbols.code(symbol).then(plain)
    }

    /// The second half of a match.
    #[inline(always)]
    pub(super) fn distance(&self, distance: usize) -> Bits {
        let (symbol, plain) = split_distance(distance);
        self.distances.code(symbol).then(plain)
    }

    /// Gives `put` the codes of a match of [`MIN_MATCH`] bytes or any more.
    #[inline(always)]
    pub(super) fn long_match(&self, length: usize, distance: usize, mut put: impl FnMut(Bits)) {
        let distance = self.distance(distance);
        if length <= MAX_MATCH {
            return put(self.length(length).then(distance));
        }
        let (longest, rest) = pieces(length);
        // Empty rows are little but these, so several go in each word.
        let code = self.length(MAX_MATCH).then(distance);
        let (mut bundle, mut doublings) = (code, 0);
        while 2 * bundle.length <= Bits::MOST {
            (bundle, doublings) = (bundle.then(bundle), doublings + 1);
        }
        for _ in 0..longest >> doublings {
            put(bundle);
        }
        put(bundle.first((longest as u32 % (1 << doublings)) * code.length));
        for length in rest {
            put(self.length(length).then(distance));
        }
    }

    /// Starts a block by describing these codes.
    pub(super) fn open_block(&self, is_last: bool, out: &mut BitBuffer) {
        const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
        const FITTED_CODES: Bits = Bits::new(2, 2);
        let mut counts = [0; ORDER.len()];
        self.describe(|(symbol, _)| counts[symbol] += 1);
        let code = Huffman::fit(counts, 7);
        out.append(2 * (SYMBOLS + DISTANCES), |out| {
            out.put(Bits::new(is_last.into(), 1).then(FITTED_CODES));
            out.put(Bits::new(SYMBOLS as u64 - 257, 5));
            out.put(Bits::new(DISTANCES as u64 - 1, 5));
            out.put(Bits::new(ORDER.len() as u64 - 4, 4));
            ORDER.iter().for_each(|&symbol| out.put(Bits::new(code.lengths()[symbol].into(), 3)));
            self.describe(|(symbol, plain)| out.put(code.code(symbol).then(plain)));
        });
    }

    pub(super) fn close_block(&self, out: &mut BitBuffer) {
        out.append(2, |out| out.put(self.symbols.code(END_OF_BLOCK)));
    }

    /// Visits the lengths of the codes, with runs of zeros shortened.
    fn describe(&self, mut visit: impl FnMut(Split)) {
        self.symbols.describe(SYMBOLS, |symbol, plain| visit((symbol, plain)));
        self.distances.describe(DISTANCES, |symbol, plain| visit((symbol, plain)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_and_distances_split_as_the_rfc_tabulates() {
        let parts = |(symbol, plain): Split| (symbol, plain.value, plain.length);
        let lengths = [(257, 0, 0), (264, 0, 0), (265, 1, 1), (284, 30, 5), (285, 0, 0)];
        assert_eq!([3, 10, 12, 257, 258].map(split_length).map(parts), lengths);
        let distances = [(0, 0, 0), (3, 0, 0), (4, 1, 1), (29, 8191, 13)];
        assert_eq!([1, 4, 6, 32_768].map(split_distance).map(parts), distances);
    }

    #[test]
    fn the_pieces_of_a_match_add_up_and_none_is_too_short() {
        for length in MIN_MATCH..800 {
            let (longest, rest) = pieces(length);
            let rest: Vec<usize> = rest.collect();
            assert_eq!(longest * MAX_MATCH + rest.iter().sum::<usize>(), length);
            assert!(rest.iter().all(|piece| (MIN_MATCH..MAX_MATCH).contains(piece)));
        }
    }
}
