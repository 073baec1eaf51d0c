//! A quick 64-bit hash.

use bytemuck::NoUninit;

/// One multiplication for each 16 bytes, since a frame may have thousands of commands.
#[derive(Clone, Copy)]
pub(crate) struct Digest(u64);

impl Digest {
    /// Digits of π.
    pub(crate) const NEW: Self = Self(0x243f_6a88_85a3_08d3);

    pub(crate) fn finish(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) fn words(self, [first, second]: [u64; 2]) -> Self {
        let product = u128::from(first ^ 0x1319_8a2e_0370_7344) * u128::from(second ^ self.0);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// Adds the bytes of `values`, and their number.
    pub(crate) fn slice<T: NoUninit>(self, values: &[T]) -> Self {
        let (chunks, rest) = bytemuck::cast_slice::<T, u8>(values).as_chunks::<16>();
        let mut last = [0; 16];
        last[..rest.len()].copy_from_slice(rest);
        let all = chunks.iter().chain([&last]).fold(self, |digest, chunk| digest.words(bytemuck::cast(*chunk)));
        all.words([values.len() as u64, 0])
    }
}
