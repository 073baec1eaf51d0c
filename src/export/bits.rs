//! Packing codes into bytes, the lowest bit first.

/// Up to [`Bits::MOST`] bits, of which the lowest is sent first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bits {
    pub(super) value: u64,
    pub(super) length: u32,
}

impl Bits {
    /// What fits in a word beside the 7 bits that may be waiting.
    pub(super) const MOST: u32 = 56;

    pub(super) const fn new(value: u64, length: u32) -> Self {
        Self { value, length }
    }

    /// The first `length` of these bits.
    #[inline(always)]
    pub(super) fn first(self, length: u32) -> Self {
        Self { value: self.value & ((1 << length) - 1), length }
    }

    /// These bits, and then `next`. Past [`MOST`](Self::MOST), only the length is right.
    #[inline(always)]
    pub(super) fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value.wrapping_shl(self.length), length: self.length + next.length }
    }
}

/// Bits at the top of a word, with their number in its lowest six. One load fetches both, and a shift by the word
/// itself makes room for them, since shifts ignore all but those six.
#[derive(Clone, Copy)]
pub(super) struct Packed(u64);

impl Packed {
    /// What fits above the number, beside the 7 bits that may be waiting.
    const MOST: u32 = 51;
    pub(super) const EMPTY: Self = Self(0);
    /// Stands for any bits that do not fit.
    pub(super) const TOO_LONG: Self = Self(Self::MOST as u64 + 1);
}

impl From<Bits> for Packed {
    #[inline(always)]
    fn from(Bits { value, length }: Bits) -> Self {
        if length <= Self::MOST { Self(value.rotate_right(length) | u64::from(length)) } else { Self::TOO_LONG }
    }
}

/// A growing string of bits, whose memory is kept from one use to the next.
#[derive(Default)]
pub(super) struct BitBuffer {
    bytes: Vec<u8>,
    end: End,
}

#[derive(Clone, Copy, Default)]
struct End {
    whole_bytes: usize,
    waiting: Bits,
}

impl BitBuffer {
    pub(super) fn clear(&mut self) {
        self.end = End::default();
    }

    /// Puts the lowest `length` bits, which are all that `value` has.
    pub(super) fn put(&mut self, value: u64, length: u32) {
        self.append(8, |out| out.put(Bits::new(value, length)));
    }

    /// Lets `write` add up to `room` bytes. The writer is a local copy, so that it lives in registers.
    #[inline(always)]
    pub(super) fn append(&mut self, room: usize, write: impl FnOnce(&mut BitWriter<'_>)) {
        let needed = self.end.whole_bytes + room + 2 * size_of::<u64>();
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        let mut writer = BitWriter { bytes: &mut self.bytes, end: self.end };
        write(&mut writer);
        self.end = writer.end;
    }

    /// Everything written, with the last byte filled up with zeros.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.end.whole_bytes + usize::from(self.end.waiting.length > 0)]
    }
}

pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    end: End,
}

impl BitWriter<'_> {
    /// Always stores a whole word, which is quicker than asking whether a byte is full.
    #[inline(always)]
    pub(super) fn put(&mut self, bits: Bits) {
        debug_assert!(bits.length <= Bits::MOST);
        let End { whole_bytes, waiting } = self.end;
        let Bits { value, length } = waiting.then(bits);
        self.bytes[whole_bytes..whole_bytes + 8].copy_from_slice(&value.to_le_bytes());
        let waiting = Bits::new(value.wrapping_shr(length & !7), length & 7);
        self.end = End { whole_bytes: whole_bytes + length as usize / 8, waiting };
    }

    /// Puts up to `count` groups of codes, none empty, and returns how many. It stops at one that overfills a word.
    ///
    /// The lengths in a group add up to less than 256.
    #[inline(always)]
    pub(super) fn put_packed<const N: usize>(&mut self, count: usize, group: impl Fn(usize) -> [Packed; N]) -> usize {
        let End { mut whole_bytes, waiting: Bits { value, mut length } } = self.end;
        let (bytes, mut latest, mut done) = (&mut *self.bytes, value.rotate_right(length), 0);
        let last_word = bytes.len().checked_sub(8).expect("a buffer has room for a word");
        while done < count && whole_bytes <= last_word {
            let [mut joined, mut added] = [0u64; 2];
            for Packed(code) in group(done) {
                (joined, added) = (joined.wrapping_shr(code as u32) | code, added.wrapping_add(code));
            }
            if added as u8 > Packed::MOST as u8 {
                break;
            }
            (latest, length) = (latest.wrapping_shr(added as u32) | joined, length + u32::from(added as u8));
            bytes[whole_bytes..][..8].copy_from_slice(&latest.wrapping_shr(length.wrapping_neg()).to_le_bytes());
            (whole_bytes, length, done) = (whole_bytes + length as usize / 8, length % 8, done + 1);
        }
        self.end = End { whole_bytes, waiting: Bits::new(latest.rotate_left(length), length).first(length) };
        done
    }
}

/// Splits `value` into a symbol and plain bits, as deflate and WebP do: each doubling is shared among `1 << precision` symbols.
#[inline(always)]
pub(super) fn split(value: usize, precision: u32) -> (usize, Bits) {
    let plain = (value | 1 << precision).ilog2() - precision;
    (((plain as usize) << precision) + (value >> plain), Bits::new(value as u64 & ((1 << plain) - 1), plain))
}
