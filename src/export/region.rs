//! A part of a surface: finding it, and copying it.

use std::ops::Range;

use glam::UVec2;

use crate::raster::{Area, Pixel, Revision, Surface};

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

    /// Holds all of `surface` that may have changed since it was last `seen`, which is now.
    pub(crate) fn changed(surface: &Surface, seen: &mut Revision) -> Self {
        let area = surface.changed_since(std::mem::replace(seen, surface.revision()));
        if area.is_empty() { Self::EMPTY } else { Self { min: area.min.as_uvec2(), max: area.max.as_uvec2() } }
    }

    /// The smallest region that holds every pixel of this one in which two surfaces differ.
    pub(crate) fn differences(self, first: &Surface, second: &Surface) -> Self {
        let of_row = |(y, (first, second)): (u32, (&[Pixel], &[Pixel]))| {
            let mut differs = (first != second).then(|| first.iter().zip(second).map(|(a, b)| a != b))?;
            let (left, right) = (differs.clone().position(|it| it)? as u32, differs.rposition(|it| it)? as u32);
            Some(Self { min: UVec2::new(self.min.x + left, y), max: UVec2::new(self.min.x + right, y) + 1 })
        };
        (self.min.y..self.max.y)
            .zip(self.rows(first).zip(self.rows(second)))
            .filter_map(of_row)
            .fold(Self::EMPTY, Self::union)
    }

    pub(crate) fn meets(self, columns: Range<usize>, rows: Range<usize>) -> bool {
        let overlaps =
            |range: Range<usize>, min: u32, max: u32| range.start < max as usize && (min as usize) < range.end;
        overlaps(columns, self.min.x, self.max.x) && overlaps(rows, self.min.y, self.max.y)
    }

    pub(crate) fn to_area(self) -> Area {
        if self == Self::EMPTY { Area::default() } else { Area { min: self.min.as_ivec2(), max: self.max.as_ivec2() } }
    }

    /// Widened to whole blocks, as far as a surface of that `width` has them.
    pub(crate) fn in_whole_blocks(self, width: usize) -> Self {
        let (area, Self { min, max }) = (self.to_area().in_whole_blocks(), self);
        if self == Self::EMPTY {
            self
        } else {
            Self { min: min.with_x(area.min.x as u32), max: max.with_x((area.max.x as u32).min(width as u32)) }
        }
    }

    /// Makes this part of `target`, and the rest of its blocks, that of `source`, which has its size and background.
    pub(crate) fn copy_all(self, source: &Surface, target: &mut Surface) {
        let region = self.in_whole_blocks(source.width());
        target.clear_area(region.to_area());
        region.copy(source, target, region.min);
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

    /// A surface of its size with these `pixels`.
    pub(crate) fn surface_of(self, pixels: &[Pixel]) -> Surface {
        let mut surface = Surface::new(self.size().x, self.size().y, [0; 4]);
        for (y, row) in pixels.chunks(self.size().x as usize).enumerate() {
            surface.ink(y, 0..row.len()).copy_from_slice(row);
        }
        surface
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
