//! The thorough way to deflate a surface.
//!
//! Crisp text is smallest with no filter, and soft pictures with one, so both are tried on a sample of the
//! rows. The sample also prices the tokens for the [`Parser`]. Bands of empty rows are blocks of their own,
//! whose codes are as short as codes can be.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::adler::Adler;
use super::deflate::{Codes, Histogram, WINDOW};
use super::filter::Filter;
use super::parse::{Parser, Prices, Token, Window};
use crate::export::bits::BitBuffer;
use crate::raster::Surface;

/// The sample is about this many pairs of rows, spread evenly over the ink.
const SAMPLE_PAIRS: usize = 7;
/// Empty rows pay for a block of their own from this many pixels on.
const EMPTY_BLOCK_PIXELS: usize = 64_000;
/// A block ends after about this many tokens, which bounds the memory.
const BLOCK_TOKENS: usize = 1 << 18;

/// Memory that is kept from one picture to the next.
#[derive(Default)]
pub(super) struct SmallCompressor {
    parser: Parser,
    tokens: Vec<Token>,
    /// The latest filtered rows.
    stream: Vec<u8>,
    /// How many bytes came before `stream`.
    offset: usize,
}

impl SmallCompressor {
    /// Appends the deflate stream of `surface`'s filtered rows to `out`, and returns their checksum.
    pub(super) fn compress(&mut self, level: Level, surface: &Surface, out: &mut BitBuffer) -> Adler {
        dispatch!(level, _simd => self.compress_rows(surface, out))
    }

    #[inline(always)]
    fn compress_rows(&mut self, surface: &Surface, out: &mut BitBuffer) -> Adler {
        let (filter, prices) = self.choose_filter(surface);
        let mut adler = Adler::new();
        self.restart();
        let mut y = 0;
        while y < surface.height() {
            let empty = (y..surface.height()).take_while(|&y| repeats_above(surface, y)).count();
            let is_band = empty * surface.width() >= EMPTY_BLOCK_PIXELS;
            if !self.tokens.is_empty() && (is_band || self.tokens.len() >= BLOCK_TOKENS) {
                self.write_block(false, out);
            }
            if empty > 0 {
                self.add_repeats(surface, y..y + empty, &mut adler);
            } else {
                self.add_row(surface, y, filter, &prices);
                let row = &self.stream[self.stream.len() - row_length(surface)..];
                adler.read(row);
            }
            y += empty.max(1);
            if is_band && y < surface.height() {
                self.write_block(false, out);
            }
        }
        self.write_block(true, out);
        adler
    }

    fn restart(&mut self) {
        self.parser.reset();
        self.tokens.clear();
        self.stream.clear();
        self.offset = 0;
    }

    fn choose_filter(&mut self, surface: &Surface) -> (Filter, Prices) {
        let [unfiltered, filtered] = [Filter::None, Filter::Up].map(|filter| {
            let mut guess = Histogram::new();
            guess.count_literal(0, 100);
            guess.count_match(3, 4, 100);
            let (_, prices) = self.sample(surface, filter, &prices_of(guess));
            let (bits, prices) = self.sample(surface, filter, &prices);
            (bits, (filter, prices))
        });
        if unfiltered.0 <= filtered.0 { unfiltered.1 } else { filtered.1 }
    }

    /// What a sample of the rows costs in bits at `prices`, and the prices that it suggests.
    fn sample(&mut self, surface: &Surface, filter: Filter, prices: &Prices) -> (u64, Prices) {
        self.restart();
        let inked = (1..surface.height()).filter(|&y| !repeats_above(surface, y));
        let step = (inked.clone().count() / SAMPLE_PAIRS).max(4);
        let rows = inked.enumerate().filter(|(index, _)| (index + step / 2) % step < 2);
        let bits = rows.map(|(_, y)| u64::from(self.add_row(surface, y, filter, prices))).sum();
        (bits, prices_of(self.histogram()))
    }

    /// Filters and parses row `y`, and returns its price in bits.
    #[inline(always)]
    fn add_row(&mut self, surface: &Surface, y: usize, filter: Filter, prices: &Prices) -> u32 {
        if self.stream.len() > 4 * WINDOW {
            let dropped = self.stream.len() - WINDOW;
            self.stream.drain(..dropped);
            self.offset += dropped;
        }
        let row = surface.row(y).as_flattened();
        if filter == Filter::Up && y > 0 {
            self.stream.push(Filter::Up as u8);
            self.stream.extend(row.iter().zip(surface.row(y - 1).as_flattened()).map(|(a, b)| a.wrapping_sub(*b)));
        } else {
            self.stream.push(Filter::None as u8);
            self.stream.extend_from_slice(row);
        }
        let window = Window { bytes: &self.stream, offset: self.offset, row_length: row_length(surface) };
        self.parser.parse(window, prices, &mut self.tokens)
    }

    /// Adds rows of nothing but background, without reading them.
    fn add_repeats(&mut self, surface: &Surface, rows: Range<usize>, adler: &mut Adler) {
        let length = row_length(surface);
        let literal = |byte: u8| Token { value: byte.into(), distance: 0 };
        let zeros = |count: usize| [literal(0), Token { value: count as u32 - 1, distance: 1 }];
        if surface.background() == [0; 4] {
            // With no filter, the filters' bytes are zeros too, and the rows are one run.
            self.tokens.extend(zeros(length * rows.len()));
            adler.advance(length * rows.len(), 0, 0);
        } else {
            for _ in rows.clone() {
                self.tokens.push(literal(Filter::Up as u8));
                self.tokens.extend(zeros(length - 1));
                adler.advance(length, Filter::Up as u64, 0);
            }
        }
        self.offset += self.stream.len() + length * rows.len();
        self.stream.clear();
    }

    fn histogram(&self) -> Histogram {
        let mut histogram = Histogram::new();
        for &Token { value, distance } in &self.tokens {
            match distance {
                0 => histogram.count_literal(value as u8, 1),
                _ => histogram.count_match(value as usize, distance as usize, 1),
            }
        }
        histogram
    }

    fn write_block(&mut self, is_last: bool, out: &mut BitBuffer) {
        let codes = Codes::fit(&self.histogram());
        codes.open_block(is_last, out);
        // A match takes at most 6 bytes, and stands for 258 unless it is one of a token's last two.
        let room = self.tokens.iter().map(|token| 12 + token.value as usize / 32).sum();
        out.append(room, |out| {
            for &Token { value, distance } in &self.tokens {
                match distance {
                    0 => out.put(codes.literal(value as u8)),
                    _ => codes.long_match(value as usize, distance as usize, |code| out.put(code)),
                }
            }
        });
        codes.close_block(out);
        self.tokens.clear();
    }
}

fn row_length(surface: &Surface) -> usize {
    1 + 4 * surface.width()
}

/// Whether row `y` and the one above are both all background. The pixels decide, and not the spans, which
/// may be wider than the ink: so equal pictures give equal bytes.
fn repeats_above(surface: &Surface, y: usize) -> bool {
    let is_empty =
        |y| surface.spans(y).all(|span| surface.row(y)[span].iter().all(|&pixel| pixel == surface.background()));
    y > 0 && is_empty(y) && is_empty(y - 1)
}

fn prices_of(mut histogram: Histogram) -> Prices {
    histogram.allow_every_symbol();
    histogram.allow_every_distance();
    Prices::new(Codes::fit(&histogram))
}
