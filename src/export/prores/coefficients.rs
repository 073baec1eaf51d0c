//! The entropy code for one colour component of a slice.

use super::bits::BitWriter;

/// The most blocks in a slice.
pub(super) const BLOCKS: usize = 32;
/// No run is longer and no level larger.
const SYMBOLS: usize = 64 * BLOCKS;

/// Quantized, by their place in the scan and then by block, which is the order in which they are coded.
pub(super) struct Coefficients {
    pub(super) values: [[i32; BLOCKS]; 64],
    /// For each place, a bit for each block whose value is not zero. The other values may be stale, but for DC.
    pub(super) nonzero: [u32; 64],
}

/// A Golomb-Rice code that goes on as an exponential Golomb code: the last quotient of the first, and their orders.
#[derive(Clone, Copy)]
struct Codebook(u32, u32, u32);

const fn exponential(order: u32) -> Codebook {
    Codebook(0, order, order + 1)
}

const FIRST_DC: Codebook = exponential(5);
/// By the magnitude of the difference before.
const DC_DIFFERENCES: [Codebook; 4] = [exponential(0), exponential(1), Codebook(1, 2, 3), exponential(3)];

static TABLES: [[u32; SYMBOLS]; 6] = [
    Codebook(2, 0, 1).table(),
    Codebook(1, 0, 1).table(),
    exponential(0).table(),
    Codebook(1, 1, 2).table(),
    exponential(1).table(),
    exponential(2).table(),
];
static SECOND_LEVEL_TABLE: [u32; SYMBOLS] = Codebook(2, 0, 2).table();

/// By the run before, and by the level before less one. The last stands for all larger ones.
static RUN_TABLES: [&[u32; SYMBOLS]; 16] = {
    let [a, b, c, d, e, f] = TABLES.each_ref();
    [a, a, b, b, c, d, d, d, d, e, e, e, e, e, e, f]
};
static LEVEL_TABLES: [&[u32; SYMBOLS]; 9] = {
    let [a, b, c, _, e, f] = TABLES.each_ref();
    [&SECOND_LEVEL_TABLE, b, a, c, e, e, e, e, f]
};

impl Codebook {
    /// The code of `symbol`, and its length.
    const fn code(self, symbol: u32) -> (u32, u32) {
        let Self(last_quotient, rice_order, order) = self;
        let first_exponential = (last_quotient + 1) << rice_order;
        if symbol < first_exponential {
            return (1 << rice_order | symbol & ((1 << rice_order) - 1), (symbol >> rice_order) + 1 + rice_order);
        }
        let code = symbol - first_exponential + (1 << order);
        (code, last_quotient + 2 + 2 * code.ilog2() - order)
    }

    /// Each symbol's code, above its length in the lowest byte.
    const fn table(self) -> [u32; SYMBOLS] {
        let (mut table, mut symbol) = ([0; SYMBOLS], 0);
        while symbol < SYMBOLS {
            let (code, length) = self.code(symbol as u32);
            table[symbol] = code << 8 | length;
            symbol += 1;
        }
        table
    }

    #[inline(always)]
    fn put_signed(self, value: i32, writer: &mut BitWriter<'_>) {
        let (code, length) = self.code(((value << 1) ^ (value >> 31)) as u32);
        writer.put(code.into(), length);
    }
}

impl Coefficients {
    pub(super) const ZERO: Self = Self { values: [[0; BLOCKS]; 64], nonzero: [0; 64] };

    /// Codes so many `blocks`, and returns the number of bytes.
    #[inline(always)]
    pub(super) fn encode(&self, blocks: usize, out: &mut [u8]) -> usize {
        let mut writer = BitWriter::new(out);
        FIRST_DC.put_signed(self.values[0][0], &mut writer);
        let mut before: i32 = 3;
        for [last, next] in self.values[0][..blocks].array_windows() {
            let (difference, codebook) = (next - last, DC_DIFFERENCES[before.unsigned_abs().min(3) as usize]);
            codebook.put_signed(if before < 0 { -difference } else { difference }, &mut writer);
            before = difference;
        }

        let (mut next, mut last_run, mut last_level) = (blocks, 4, 1);
        for place in 1..64 {
            let mut nonzero = self.nonzero[place] & (u32::MAX >> (BLOCKS - blocks));
            while nonzero != 0 {
                let block = nonzero.trailing_zeros() as usize;
                let (value, position) = (self.values[place][block], place * blocks + block);
                let (run, level) = (position - next, value.unsigned_abs() as usize - 1);
                let run_code = RUN_TABLES[last_run.min(15)][run % SYMBOLS];
                let level_code = LEVEL_TABLES[last_level.min(8)][level % SYMBOLS];
                let (signed, bits) = ((level_code >> 8) << 1 | u32::from(value < 0), (level_code & 0xff) + 1);
                writer.put(u64::from(run_code >> 8) << bits | u64::from(signed), (run_code & 0xff) + bits);
                (nonzero, next, last_run, last_level) = (nonzero & (nonzero - 1), position + 1, run, level);
            }
        }
        writer.finish()
    }
}
