//! The memory behind pixels and masks, which drawing mostly waits for.

use std::ops::{Deref, DerefMut};

use fearless_simd::Simd;
use memmap2::MmapMut;

/// A huge page on x86-64, and on ARM with 4 kB pages.
const HUGE_PAGE: usize = 2 << 20;
/// How far ahead a loop that goes down a picture [prefetches](prefetch).
pub(super) const ROWS_AHEAD: usize = 4;

/// Bytes that start as zeros. Many are asked for in huge pages: in small ones, each row of a glyph on a wide canvas
/// lies in a page of its own, which costs a fault at first and an address translation ever after.
pub(super) enum Memory {
    Heap(Vec<u8>),
    Mapped(MmapMut),
}

impl Memory {
    /// At least `length` bytes.
    pub(super) fn zeroed(length: usize) -> Self {
        let mapped = (length >= HUGE_PAGE / 2).then(|| map_huge_pages(length.next_multiple_of(HUGE_PAGE)));
        mapped.flatten().map_or_else(|| Self::Heap(vec![0; length]), Self::Mapped)
    }

    /// Makes it at least `length` bytes long, and keeps the first `kept`.
    #[inline]
    pub(super) fn grow(&mut self, length: usize, kept: usize) {
        if self.len() < length {
            self.move_to_larger(length, kept);
        }
    }

    #[cold]
    fn move_to_larger(&mut self, length: usize, kept: usize) {
        // Large blocks cost nothing until they are touched, and each move touches as much again.
        let least = if self.len() < HUGE_PAGE / 4 { 2 * self.len() } else { (2 * self.len()).max(8 * HUGE_PAGE) };
        let (mut larger, kept) = (Self::zeroed(length.max(least)), kept.min(self.len()));
        larger[..kept].copy_from_slice(&self[..kept]);
        *self = larger;
    }
}

#[cfg(target_os = "linux")]
fn map_huge_pages(length: usize) -> Option<MmapMut> {
    MmapMut::map_anon(length).ok().filter(|map| map.advise(memmap2::Advice::HugePage).is_ok())
}

#[cfg(not(target_os = "linux"))]
fn map_huge_pages(_: usize) -> Option<MmapMut> {
    None
}

impl Default for Memory {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::Heap(self.to_vec())
    }
}

impl Deref for Memory {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

impl DerefMut for Memory {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

/// Asks the processor to fetch what lies `ahead` places after `item`. It is only a hint, so anything may lie there.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<S: Simd, T>(simd: S, item: &T, ahead: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse2, std::ptr::from_ref(item).wrapping_add(ahead).cast());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_from_the_heap_into_huge_pages_keeps_the_start_and_adds_zeros() {
        let mut memory = Memory::zeroed(3);
        memory.copy_from_slice(&[1, 2, 3]);
        for length in [100, HUGE_PAGE / 2, HUGE_PAGE + 1] {
            memory.grow(length, 3);
            assert_eq!((&memory[..4], memory[length - 1]), (&[1, 2, 3, 0][..], 0));
        }
    }
}
