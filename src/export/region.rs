//! A part of a surface: finding it, and copying it.

use glam::UVec2;

use crate::raster::{Pixel, Surface};

/// The pixels from `min` up to but not including `max`. Unlike a draw's area, it never leaves its surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) min: UVec2,
    pub(crate) max: UVec2,
}

impl Region {
    /// The identity of [`union`](Self::union).
    pub(crate) const EMPTY: Self = Self { min: UVec2::MAX, max: UVec2::ZERO };
    /// The top left pixel: the least that a frame of an animated picture can hold.
    pub(crate) const CORNER: Self = Self { min: UVec2::ZERO, max: UVec2::ONE };

    pub(crate) fn of_size((width, height): (u32, u32)) -> Self {
        Self { min: UVec2::ZERO, max: UVec2::new(width, height) }
    }

    /// The smallest region that holds every pixel that differs from the background.
    pub(crate) fn bounding(surface: &Surface) -> Self {
        let is_ink = |pixel: &Pixel| *pixel != surface.background();
        let of_row = |y: usize| {
            let start = surface.spans(y).next()?.start;
            let row = &surface.row(y)[start..surface.spans(y).last()?.end];
            let (left, right) = (start + row.iter().position(is_ink)?, start + row.iter().rposition(is_ink)?);
            Some(Self { min: UVec2::new(left as u32, y as u32), max: UVec2::new(right as u32, y as u32) + 1 })
        };
        (0..surface.height()).filter_map(of_row).fold(Self::EMPTY, Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This region, or `other` if it holds nothing.
    pub(crate) fn or(self, other: Self) -> Self {
        if self == Self::EMPTY { other } else { self }
    }

    /// With `margin` px more on each side, as far as a `canvas` of that size has them.
    pub(crate) fn with_margin(self, margin: u32, canvas: UVec2) -> Self {
        Self { min: self.min.saturating_sub(UVec2::splat(margin)), max: (self.max + margin).min(canvas) }
    }

    pub(crate) fn size(self) -> UVec2 {
        self.max - self.min
    }

    /// This part of each of its rows of `surface`, from the top.
    pub(crate) fn rows(self, surface: &Surface) -> impl Iterator<Item = &[Pixel]> {
        (self.min.y..self.max.y).map(move |y| &surface.row(y as usize)[self.min.x as usize..self.max.x as usize])
    }

    /// This part of `surface`.
    pub(crate) fn crop(self, surface: &Surface) -> Surface {
        let mut part = Surface::new(self.size().x, self.size().y, surface.background());
        self.copy(surface, &mut part, UVec2::ZERO);
        part
    }

    /// Copies the ink in this part of `source` to `corner` of `target`, which has the same background.
    pub(crate) fn copy(self, source: &Surface, target: &mut Surface, corner: UVec2) {
        let (left, right) = (self.min.x as usize, self.max.x as usize);
        for y in self.min.y..self.max.y {
            let spans = source.spans(y as usize).map(|span| span.start.max(left)..span.end.min(right));
            for span in spans.filter(|span| !span.is_empty()) {
                let start = corner.x as usize + span.start - left;
                let copy = target.ink((corner.y + y - self.min.y) as usize, start..start + span.len());
                copy.copy_from_slice(&source.row(y as usize)[span]);
            }
        }
    }
}
