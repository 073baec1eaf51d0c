//! A fuzzer's bytes as a series of choices.

use std::ops::Range;

use glam::Vec2;

/// The bytes that are left. Past their end, all are 0.
#[derive(Clone, Copy)]
pub(super) struct Choices<'a>(pub(super) &'a [u8]);

impl Choices<'_> {
    pub(super) fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.0.split_off_first().copied().unwrap_or_default())
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        (if count <= 256 { self.bytes::<1>()[0].into() } else { usize::from(u16::from_le_bytes(self.bytes())) }) % count
    }

    pub(super) fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(super) fn rarely<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.below(4) == 3).then(|| make(self))
    }

    /// Mostly within `range`, often whole, and now and then absurd.
    pub(super) fn number(&mut self, range: Range<f32>) -> f32 {
        let [kind, share] = self.bytes();
        let within = range.start + (range.end - range.start) * f32::from(share) / 255.0;
        match kind {
            255 => f32::from_le_bytes(self.bytes()),
            254 => self.one_of(&[0.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 1e-30, 1e6, -4e4]),
            200.. => within.round(),
            _ => within,
        }
    }

    pub(super) fn point(&mut self, range: Range<f32>) -> Vec2 {
        Vec2::new(self.number(range.clone()), self.number(range))
    }
}
