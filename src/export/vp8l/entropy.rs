//! Pixels as literals, entries of the colour cache and copies of the pixels to their left or above, in prefix codes.

use crate::export::bits::{BitBuffer, Bits, split};
use crate::export::huffman::Huffman;

const LONGEST_COPY: usize = 4096;
const FIRST_LENGTH: usize = 256;
const FIRST_CACHED: usize = FIRST_LENGTH + 24;
const DISTANCES: usize = 40;
/// The sizes of the colour cache that are tried, in bits.
const CACHES: [u32; 3] = [0, 4, 9];
const MOST_SYMBOLS: usize = FIRST_CACHED + (1 << 9);

/// One of the five alphabets (green and the rest, red, blue, alpha and distance), a symbol of it, and plain bits.
type Symbol = (usize, usize, Bits);

/// A pixel, or so many copies of those above or to the left.
#[derive(Clone, Copy)]
enum Token {
    Literal(u32),
    Above(u16),
    Left(u16),
}

/// Writes the main picture, or the tiles of a transform.
pub(super) fn write_image(pixels: &[u32], width: usize, is_main: bool, out: &mut BitBuffer) {
    let tokens = parse(pixels, width);
    let count = |cache_bits: u32| {
        let mut counts = [[0u32; MOST_SYMBOLS]; 5];
        visit_symbols(pixels, &tokens, cache_bits, |(alphabet, symbol, _)| counts[alphabet][symbol] += 1);
        let codes = counts.map(Code::new);
        let bits: u64 = codes.iter().zip(&counts).map(|(code, counts)| code.cost(counts)).sum();
        (bits, cache_bits, codes)
    };
    let caches = if is_main && tokens.len() > 64 { &CACHES[..] } else { &CACHES[..1] };
    let Some((bits, cache_bits, codes)) = caches.iter().copied().map(count).min_by_key(|it| it.0) else { return };

    if cache_bits > 0 {
        out.put(1 | u64::from(cache_bits) << 1, 5)
    } else {
        out.put(0, 1)
    }
    // The main picture says that it has only one set of codes.
    out.put(0, is_main.into());
    let first_size = FIRST_CACHED + if cache_bits > 0 { 1 << cache_bits } else { 0 };
    codes.iter().zip([first_size, 256, 256, 256, DISTANCES]).for_each(|(code, size)| code.write(size, out));
    out.append(bits as usize / 8 + 2 * tokens.len(), |out| {
        visit_symbols(pixels, &tokens, cache_bits, |(alphabet, symbol, plain)| {
            out.put(codes[alphabet].code(symbol).then(plain))
        });
    });
}

fn parse(pixels: &[u32], width: usize) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < pixels.len() {
        let length = |distance: usize| match at.checked_sub(distance) {
            Some(from) => {
                pixels[at..].iter().zip(&pixels[from..]).take(LONGEST_COPY).take_while(|(a, b)| a == b).count()
            }
            None => 0,
        };
        let (left, above) = (length(1), length(width));
        // In a photograph a short copy is chance, and costs more than its literals.
        let is_worthwhile = left.max(above) >= if pixels[at] == 0 { 2 } else { 3 };
        tokens.push(match () {
            () if !is_worthwhile => Token::Literal(pixels[at]),
            () if above > left => Token::Above(above as u16),
            () => Token::Left(left as u16),
        });
        at += if is_worthwhile { left.max(above) } else { 1 };
    }
    tokens
}

#[inline(always)]
fn visit_symbols(pixels: &[u32], tokens: &[Token], cache_bits: u32, mut visit: impl FnMut(Symbol)) {
    let slot = |pixel: u32| {
        let argb = (pixel & 0xff00_ff00) | (pixel & 0x00ff_00ff).rotate_left(16);
        (u64::from(argb.wrapping_mul(0x1e35_a7bd)) >> (32 - cache_bits)) as usize
    };
    let (mut cache, mut at) = (vec![None; 1 << cache_bits], 0);
    for &token in tokens {
        match token {
            Token::Literal(pixel) if cache_bits > 0 && cache[slot(pixel)].replace(pixel) == Some(pixel) => {
                visit((0, FIRST_CACHED + slot(pixel), Bits::default()));
            }
            Token::Literal(pixel) => {
                let [red, green, blue, alpha] = pixel.to_le_bytes();
                (0..)
                    .zip([green, red, blue, alpha])
                    .for_each(|(alphabet, byte)| visit((alphabet, byte.into(), Bits::default())));
            }
            Token::Above(length) | Token::Left(length) => {
                let (symbol, plain) = split(usize::from(length) - 1, 1);
                visit((0, FIRST_LENGTH + symbol, plain));
                // The first two distances are the pixel above and the one to the left.
                let is_left = matches!(token, Token::Left(_));
                visit((4, is_left.into(), Bits::default()));
                let copied = &pixels[at..at + if is_left { 1 } else { usize::from(length) }];
                copied.iter().filter(|_| cache_bits > 0).for_each(|&pixel| cache[slot(pixel)] = Some(pixel));
                at += usize::from(length) - 1;
            }
        }
        at += 1;
    }
}

/// A prefix code. One of a single literal takes no bits.
#[expect(clippy::large_enum_variant, reason = "there are five, on the stack")]
enum Code {
    Single(u8),
    Fitted(Huffman<MOST_SYMBOLS>),
}

impl Code {
    fn new(counts: [u32; MOST_SYMBOLS]) -> Self {
        let mut used = (0..MOST_SYMBOLS).filter(|&symbol| counts[symbol] > 0);
        match (u8::try_from(used.next().unwrap_or(0)), used.next()) {
            (Ok(symbol), None) => Self::Single(symbol),
            _ => Self::Fitted(Huffman::fit(counts, 15)),
        }
    }

    #[inline(always)]
    fn code(&self, symbol: usize) -> Bits {
        match self {
            Self::Single(_) => Bits::default(),
            Self::Fitted(code) => code.code(symbol),
        }
    }

    /// The bits that symbols with these `counts` take, and about those that describing it does.
    fn cost(&self, counts: &[u32]) -> u64 {
        let used = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        used.map(|(symbol, &count)| u64::from(count) * u64::from(self.code(symbol).length) + 4).sum()
    }

    /// Describes it, for an alphabet of this `size`.
    fn write(&self, size: usize, out: &mut BitBuffer) {
        const ORDER: [usize; 19] = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let code = match self {
            // A simple code, of one symbol, which has 8 bits.
            Self::Single(symbol) => return out.put(0b101 | u64::from(*symbol) << 3, 11),
            Self::Fitted(code) => code,
        };
        let mut counts = [0; ORDER.len()];
        code.describe(size, |symbol, _| counts[symbol] += 1);
        let of_lengths = Huffman::fit(counts, 7);
        out.put((ORDER.len() as u64 - 4) << 1, 5);
        ORDER.iter().for_each(|&symbol| out.put(of_lengths.lengths()[symbol].into(), 3));
        // The lengths go on to the end of the alphabet.
        out.put(0, 1);
        out.append(2 * size, |out| code.describe(size, |symbol, plain| out.put(of_lengths.code(symbol).then(plain))));
    }
}
