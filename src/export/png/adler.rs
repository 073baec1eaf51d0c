//! Adler-32, advanced over a whole stretch of bytes from two sums.

const MODULUS: u64 = 65_521;

/// The checksum that ends a zlib stream.
pub(super) struct Adler {
    low: u64,
    high: u64,
}

impl Adler {
    /// What a part of a stream starts from, if it is to be [appended](Self::append).
    pub(super) const ZERO: Self = Self { low: 0, high: 0 };

    pub(super) fn new() -> Self {
        Self { low: 1, high: 0 }
    }

    /// Advances over `length` bytes, given their `sum` and their `moment`: the sum of each byte times its index.
    /// Zeros add to neither, so they need not be read.
    pub(super) fn advance(&mut self, length: usize, sum: u64, moment: u64) {
        self.high = (self.high + length as u64 * (self.low + sum) - moment) % MODULUS;
        self.low = (self.low + sum) % MODULUS;
    }

    /// Advances over a part of `length` bytes.
    pub(super) fn append(&mut self, length: usize, part: &Self) {
        self.high = (self.high + length as u64 * self.low + part.high) % MODULUS;
        self.low = (self.low + part.low) % MODULUS;
    }

    /// Advances over `bytes`.
    #[inline(always)]
    pub(super) fn read(&mut self, bytes: &[u8]) {
        // Short enough for a moment to fit in 32 bits.
        for stretch in bytes.chunks(4096) {
            let (sum, moment) = stretch.iter().enumerate().fold((0u32, 0u32), |(sum, moment), (index, &byte)| {
                (sum.wrapping_add(byte.into()), moment.wrapping_add(u32::from(byte).wrapping_mul(index as u32)))
            });
            self.advance(stretch.len(), sum.into(), moment.into());
        }
    }

    pub(super) fn to_bytes(&self) -> [u8; 4] {
        ((self.high << 16 | self.low) as u32).to_be_bytes()
    }
}
