//! Packing codes into bytes, the highest bit first.

/// Writes into memory that has room for all of it, and a word more.
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    whole_bytes: usize,
    /// Its lowest `waiting` bits are not yet a whole byte.
    latest: u64,
    waiting: u32,
}

impl<'a> BitWriter<'a> {
    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, whole_bytes: 0, latest: 0, waiting: 0 }
    }

    /// Puts from 1 to 56 bits. It always stores a whole word, which is quicker than asking whether a byte is full.
    #[inline(always)]
    pub(super) fn put(&mut self, value: u64, length: u32) {
        (self.latest, self.waiting) = (self.latest << length | value, self.waiting + length);
        self.bytes[self.whole_bytes..][..8].copy_from_slice(&(self.latest << (64 - self.waiting)).to_be_bytes());
        (self.whole_bytes, self.waiting) = (self.whole_bytes + self.waiting as usize / 8, self.waiting % 8);
    }

    /// The number of bytes, of which the last is filled up with zeros.
    pub(super) fn finish(self) -> usize {
        self.whole_bytes + usize::from(self.waiting > 0)
    }
}
