//! A rectangle of whole pixels.

use std::ops::Range;

use glam::{IVec2, Vec2};

use crate::Rect;

/// The width in px of the blocks in which ink is tracked.
pub(crate) const BLOCK: usize = 8;

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
}

impl Area {
    /// No coordinate is further from 0, in px. That is far beyond any canvas, and leaves room for sums.
    pub(super) const REACH: f32 = (1 << 24) as f32;

    pub(super) fn of_size(width: usize, height: usize) -> Self {
        Self { min: IVec2::ZERO, max: IVec2::new(width as i32, height as i32) }
    }

    /// The pixels that `rect` touches.
    #[inline]
    pub(super) fn around(rect: Rect) -> Self {
        if rect.is_empty() {
            return Self::default();
        }
        let held = |point: Vec2| point.clamp(Vec2::splat(-Self::REACH), Vec2::splat(Self::REACH));
        Self { min: floor(held(rect.min)), max: -floor(-held(rect.max)) }
    }

    pub(super) fn width(self) -> usize {
        (self.max.x - self.min.x).max(0) as usize
    }

    pub(super) fn height(self) -> usize {
        (self.max.y - self.min.y).max(0) as usize
    }

    pub(super) fn pixel_count(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    pub(super) fn rows(self) -> Range<i32> {
        self.min.y..self.max.y
    }

    pub(crate) fn is_empty(self) -> bool {
        self.max.x <= self.min.x || self.max.y <= self.min.y
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// Widened to the blocks that it touches.
    pub(crate) fn in_whole_blocks(self) -> Self {
        let mask = !(BLOCK as i32 - 1);
        let widened =
            Self { min: self.min.with_x(self.min.x & mask), max: self.max.with_x((self.max.x + !mask) & mask) };
        if self.is_empty() { Self::default() } else { widened }
    }

    pub(super) fn translated(self, offset: IVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub(super) fn inflated(self, margin: IVec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(super) fn to_rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }
}

/// Rounds down. Baseline x86-64 has no instruction for `f32::floor`, which is a slow call there.
#[inline]
fn floor(point: Vec2) -> IVec2 {
    let truncated = point.as_ivec2();
    truncated - IVec2::from(truncated.as_vec2().cmpgt(point))
}
