//! Choosing the cheapest literals and matches for a row.
//!
//! This is a shortest path through the row's bytes. A match is only ever taken whole, and inside a run nothing
//! but the run is tried, so the path visits little more than the edges of the ink.

use super::deflate::{Codes, MAX_MATCH, MIN_MATCH, WINDOW};

/// A literal, where `distance` is 0, or a match of any length.
#[derive(Clone, Copy, Default)]
pub(super) struct Token {
    /// The byte, or the match's length in bytes.
    pub value: u32,
    pub distance: u32,
}

/// What each token is expected to cost, in bits.
pub(super) struct Prices {
    codes: Codes,
    lengths: [u8; MAX_MATCH + 1],
}

impl Prices {
    /// `codes` has a code for everything.
    pub fn new(codes: Codes) -> Self {
        let lengths =
            std::array::from_fn(|length| if length < MIN_MATCH { 0 } else { codes.length(length).length as u8 });
        Self { codes, lengths }
    }

    #[inline(always)]
    fn of_match(&self, length: usize, distance: usize) -> u32 {
        let distance = self.codes.distance(distance).length;
        if length <= MAX_MATCH {
            return u32::from(self.lengths[length]) + distance;
        }
        (length / MAX_MATCH) as u32 * (u32::from(self.lengths[MAX_MATCH]) + distance)
            + u32::from(self.lengths[(length % MAX_MATCH).max(MIN_MATCH)])
            + distance
    }
}

/// The cheapest known way to a place in the row.
#[derive(Clone, Copy, Default)]
struct Arrival {
    bits: u32,
    from: u32,
    distance: u32,
}

const HASH_BITS: u32 = 12;
/// A run at least this many bytes long is taken without a look at anything else.
const SURE_RUN: usize = 8;

/// Parses row after row, remembering where it saw each pixel.
#[derive(Default)]
pub(super) struct Parser {
    arrivals: Vec<Arrival>,
    /// A bit for each place that has an arrival and is yet to be left.
    reached: Vec<u64>,
    /// Where a colour, a pixel and a pair of pixels were last seen, as places in the stream.
    seen: Vec<[u32; 3]>,
}

/// The end of the stream so far, whose last row is to be parsed.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub bytes: &'a [u8],
    /// The place in the stream of the first of `bytes`.
    pub offset: usize,
    /// The length of a row, with its filter's byte.
    pub row_length: usize,
}

impl Parser {
    /// Starts a new stream.
    pub fn reset(&mut self) {
        self.seen.clear();
        self.seen.resize(1 << HASH_BITS, [0; 3]);
    }

    /// Appends the row's tokens, and returns their price in bits.
    #[inline(always)]
    pub fn parse(&mut self, window: Window<'_>, prices: &Prices, tokens: &mut Vec<Token>) -> u32 {
        let length = window.row_length;
        self.arrivals.resize(length + 1, Arrival::default());
        self.reached.clear();
        self.reached.resize(length / 64 + 1, 0);
        self.arrivals[0].bits = 0;
        let mut place = 0;
        while place < length {
            self.leave(place, window, prices);
            place = self.next_reached(place + 1);
        }

        let (row, first) = (&window.bytes[window.bytes.len() - length..], tokens.len());
        while place > 0 {
            let Arrival { from, distance, .. } = self.arrivals[place];
            let value = if distance == 0 { row[from as usize].into() } else { place as u32 - from };
            tokens.push(Token { value, distance });
            place = from as usize;
        }
        tokens[first..].reverse();
        self.arrivals[length].bits
    }

    #[inline(always)]
    fn next_reached(&self, from: usize) -> usize {
        let mut index = from / 64;
        let mut word = self.reached[index] & (u64::MAX << (from % 64));
        while word == 0 {
            index += 1;
            word = self.reached[index];
        }
        index * 64 + word.trailing_zeros() as usize
    }

    /// Tries each step from `place`.
    #[inline(always)]
    fn leave(&mut self, place: usize, window: Window<'_>, prices: &Prices) {
        let Window { bytes, offset, row_length } = window;
        let at = bytes.len() - row_length + place;
        let run = self.try_match(place, 4, window, prices);
        if run >= 4 {
            self.try_match(place, 1, window, prices);
        }
        if run >= SURE_RUN {
            return;
        }
        if self.try_match(place, 1, window, prices) < SURE_RUN {
            self.arrive(place, 1, 0, prices.codes.literal(bytes[at]).length);
        }
        let starts_pixel = place % 4 == 1;
        let Some(ahead) = bytes[at..].first_chunk().filter(|_| starts_pixel) else { return };
        let ahead = u64::from_le_bytes(*ahead);
        let mut tried = 4;
        for (table, key) in [ahead << 40, ahead << 32, ahead].into_iter().enumerate() {
            let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
            let last = std::mem::replace(&mut self.seen[hash as usize][table], (offset + at) as u32);
            let distance = (offset + at).wrapping_sub(last as usize);
            if distance != tried {
                self.try_match(place, distance, window, prices);
                tried = distance;
            }
        }
    }

    /// Steps over the match at `distance`, if there is one, and returns its length.
    #[inline(always)]
    fn try_match(&mut self, place: usize, distance: usize, window: Window<'_>, prices: &Prices) -> usize {
        let at = window.bytes.len() - window.row_length + place;
        if distance == 0 || distance > at.min(WINDOW) {
            return 0;
        }
        // Beyond one match, a far distance is paid for again, where a run would be cheaper.
        let ahead = &window.bytes[at..];
        let ahead = if distance > 4 { &ahead[..ahead.len().min(MAX_MATCH)] } else { ahead };
        let length = common_prefix(ahead, &window.bytes[at - distance..]);
        if length >= MIN_MATCH {
            self.arrive(place, length, distance, prices.of_match(length, distance));
        }
        length
    }

    #[inline(always)]
    fn arrive(&mut self, from: usize, length: usize, distance: usize, price: u32) {
        let (to, bits) = (from + length, self.arrivals[from].bits + price);
        let (word, bit) = (&mut self.reached[to / 64], 1 << (to % 64));
        if *word & bit == 0 || bits < self.arrivals[to].bits {
            self.arrivals[to] = Arrival { bits, from: from as u32, distance: distance as u32 };
        }
        *word |= bit;
    }
}

/// How many bytes at the start of `a` are also at the start of `b`, which is no shorter.
#[inline(always)]
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let difference = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(a, b)| a == b).count()
}
