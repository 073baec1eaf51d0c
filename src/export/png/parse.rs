//! Choosing the cheapest literals and matches for a row.
//!
//! This is a shortest path through the row's bytes. A match is only ever taken whole, and inside a run nothing
//! but the run is tried, so the path visits little more than the edges of the ink.

use super::deflate::{Codes, MAX_MATCH, MIN_MATCH, WINDOW};

/// A literal, where `distance` is 0, or a match of any length.
#[derive(Clone, Copy, Default)]
pub(super) struct Token {
    /// The byte, or the match's length in bytes.
    pub(super) value: u32,
    pub(super) distance: u32,
}

/// What each token is expected to cost, in bits.
pub(super) struct Prices {
    codes: Codes,
    lengths: [u8; MAX_MATCH + 1],
}

impl Prices {
    /// `codes` has a code for everything.
    pub(super) fn new(codes: Codes) -> Self {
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

/// The cheapest known way to a place in the row: its price in bits, and the start and the distance of its last step.
/// Packed with the price on top, so that the lesser of two is the cheaper.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival(u64);

impl Arrival {
    const NEVER: Self = Self(u64::MAX);

    fn new(bits: u32, from: usize, distance: usize) -> Self {
        Self(u64::from(bits) << 40 | (from as u64) << 16 | distance as u64)
    }

    fn bits(self) -> u32 {
        (self.0 >> 40) as u32
    }

    fn from(self) -> usize {
        (self.0 >> 16) as usize & 0xff_ffff
    }

    fn distance(self) -> u32 {
        self.0 as u32 & 0xffff
    }
}

const HASH_BITS: u32 = 12;

/// Parses row after row, remembering where it saw each colour.
#[derive(Default)]
pub(super) struct Parser {
    arrivals: Vec<Arrival>,
    reached: Vec<u64>,
    /// Where a colour and a pair of pixels were last seen, as places in the stream.
    seen: Vec<[u32; 2]>,
}

/// The end of the stream so far, whose last row is to be parsed.
pub(super) struct Window<'a> {
    pub(super) bytes: &'a [u8],
    /// The place in the stream of the first of `bytes`.
    pub(super) offset: usize,
    /// The length of a row, with its filter's byte.
    pub(super) row_length: usize,
}

impl Parser {
    /// Starts a new stream.
    pub(super) fn reset(&mut self) {
        self.seen.clear();
        self.seen.resize(1 << HASH_BITS, [0; 2]);
    }

    /// Appends the row's tokens, and returns their price in bits.
    #[inline(always)]
    pub(super) fn parse(&mut self, window: Window<'_>, prices: &Prices, tokens: &mut Vec<Token>) -> u32 {
        let Window { bytes, offset, row_length } = window;
        self.arrivals.resize(row_length + 1, Arrival::default());
        self.reached.clear();
        self.reached.resize(row_length / 64 + 1, 0);
        let Self { arrivals, reached, seen } = self;
        let row_start = bytes.len() - row_length;
        let mut search = Search { bytes, offset, row_start, prices, arrivals, reached, furthest: 0, seen };
        let mut place = 0;
        while place < row_length {
            place = search.follow_edge(place);
            place = search.leave(place);
        }

        let first = tokens.len();
        while place > 0 {
            let (from, distance) = (arrivals[place].from(), arrivals[place].distance());
            let value = if distance == 0 { bytes[row_start + from].into() } else { (place - from) as u32 };
            tokens.push(Token { value, distance });
            place = from;
        }
        tokens[first..].reverse();
        arrivals[row_length].bits()
    }
}

/// The search through one row. A *place* counts from the row's start.
struct Search<'a> {
    bytes: &'a [u8],
    offset: usize,
    row_start: usize,
    prices: &'a Prices,
    arrivals: &'a mut [Arrival],
    /// A bit for each place whose arrival is of this row.
    reached: &'a mut [u64],
    /// The last of those places.
    furthest: usize,
    seen: &'a mut [[u32; 2]],
}

impl Search<'_> {
    /// Passes pixels that differ from the one before in alpha alone, while there is no other way to weigh: each is a
    /// match and a literal. They are most of the edges of crisp text.
    #[inline(always)]
    fn follow_edge(&mut self, mut place: usize) -> usize {
        if place % 4 != 1 || place < self.furthest {
            return place;
        }
        let (color_price, mut bits) = (self.prices.of_match(3, 4), self.arrivals[place].bits());
        while let Some(pair) = self.word_at((self.row_start + place).wrapping_sub(4))
            && let (before, pixel) = (pair as u32, (pair >> 32) as u32)
            && (before ^ pixel).trailing_zeros() / 8 == 3
            // A grey, or a zero, may start a run of bytes.
            && (pixel ^ pixel >> 8) as u16 != 0
            && place + 8 < self.arrivals.len()
        {
            self.arrivals[place + 3] = Arrival::new(0, place, 4);
            bits += color_price + self.prices.codes.literal((pixel >> 24) as u8).length;
            self.arrivals[place + 4] = Arrival::new(bits, place + 3, 0);
            place += 4;
        }
        place
    }

    /// Tries each step from `place`, and returns the next place to leave.
    #[inline(always)]
    fn leave(&mut self, place: usize) -> usize {
        let at = self.row_start + place;
        let literal = |byte: u8| self.prices.codes.literal(byte).length;
        let Some(ahead) = self.word_at(at) else {
            self.arrive(place, 1, 0, literal(self.bytes[at]));
            return place + 1;
        };
        let [first, second, third, ..] = ahead.to_le_bytes();
        let (one_literal, three_literals) = (literal(first), literal(first) + literal(second) + literal(third));
        let (byte_run, pixel_run) = (self.try_match(place, ahead, 1), self.try_match(place, ahead, 4));
        let is_in_run = byte_run.length.max(pixel_run.length) >= size_of::<u64>();
        // Looking further back pays only where a pixel starts with a new colour.
        if place % 4 == 1 && !is_in_run && pixel_run.length == 0 {
            for (table, key) in [ahead << 40, ahead].into_iter().enumerate() {
                let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
                let last = std::mem::replace(&mut self.seen[hash as usize][table], (self.offset + at) as u32);
                if let distance @ 5..=WINDOW = (self.offset + at).wrapping_sub(last as usize) {
                    self.try_match(place, ahead, distance);
                }
            }
        }
        if is_in_run || byte_run.price.min(pixel_run.price) <= three_literals {
            return self.next_reached(place + 1);
        }
        self.arrive(place, 1, 0, one_literal);
        place + 1
    }

    #[inline(always)]
    fn word_at(&self, at: usize) -> Option<u64> {
        self.bytes.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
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

    /// Steps over the match at `distance`, if there is one. The 8 bytes from `place` on are `ahead`.
    #[inline(always)]
    fn try_match(&mut self, place: usize, ahead: u64, distance: usize) -> Step {
        let at = self.row_start + place;
        let Some(behind) = self.word_at(at.wrapping_sub(distance)) else { return Step::NONE };
        let mut length = (ahead ^ behind).trailing_zeros() as usize / 8;
        if length < MIN_MATCH {
            return Step::NONE;
        }
        if ahead == behind {
            // Beyond one match, a far distance is paid for again, where a run would be cheaper.
            let end = if distance > 4 { self.bytes.len().min(at + MAX_MATCH) } else { self.bytes.len() };
            length = common_prefix(&self.bytes[at..end], &self.bytes[at - distance..]);
        }
        let price = self.prices.of_match(length, distance);
        self.arrive(place, length, distance, price);
        Step { length, price }
    }

    #[inline(always)]
    fn arrive(&mut self, from: usize, length: usize, distance: usize, price: u32) {
        let (to, arrival) = (from + length, Arrival::new(self.arrivals[from].bits() + price, from, distance));
        let (word, bit) = (&mut self.reached[to / 64], 1 << (to % 64));
        let known = std::hint::select_unpredictable(*word & bit == 0, Arrival::NEVER, self.arrivals[to]);
        self.arrivals[to] = arrival.min(known);
        *word |= bit;
        self.furthest = self.furthest.max(to);
    }
}

/// A match's length in bytes, and its price in bits.
struct Step {
    length: usize,
    price: u32,
}

impl Step {
    const NONE: Self = Self { length: 0, price: u32::MAX };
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
