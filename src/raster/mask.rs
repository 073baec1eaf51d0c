//! Coverage, one byte for each pixel, and the storage for it.

use glam::IVec2;

use super::area::Area;
use super::lanes;
use super::memory::Memory;

/// The bytes before and after a mask that a kernel may read. It may also write those after one that it is making.
pub(super) const SLACK: usize = 64;

/// The coverage of an area, where 255 is full.
#[derive(Clone, Copy)]
pub(crate) struct Mask<'a> {
    bytes: &'a [u8],
    /// Where the top left pixel is in `bytes`.
    start: usize,
    stride: usize,
    area: Area,
}

impl<'a> Mask<'a> {
    pub(super) fn area(&self) -> Area {
        self.area
    }

    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    /// The bytes from pixel (`x`, `y`) on. Those of pixels outside the area mean nothing.
    #[inline(always)]
    pub(super) fn bytes_from(&self, x: i32, y: i32) -> &'a [u8] {
        let row = self.start + (y - self.area.min.y) as usize * self.stride;
        &self.bytes[row.wrapping_add_signed((x - self.area.min.x) as isize)..]
    }

    #[inline(always)]
    pub(super) fn row(&self, y: i32) -> &'a [u8] {
        &self.bytes_from(self.area.min.x, y)[..self.area.width()]
    }

    /// The coverage of eight pixels from `start` rightwards, the first in the lowest byte. It is 0 outside the area.
    #[inline(always)]
    pub(super) fn block(&self, start: IVec2) -> u64 {
        let (before, until) = (self.area.min.x - start.x, self.area.max.x - start.x);
        if before >= 8 || until <= 0 || !self.area.rows().contains(&start.y) {
            return 0;
        }
        let within = lanes::first_bytes(until as usize) & !lanes::first_bytes(before.max(0) as usize);
        lanes::read_eight(self.bytes_from(start.x, start.y)) & within
    }

    /// Its upper and its lower half, both in the place of the upper.
    pub(super) fn halves(self) -> [Self; 2] {
        let height = self.area.height() / 2;
        let area = Area { max: self.area.max.with_y(self.area.min.y + height as i32), ..self.area };
        [0, height].map(|skipped| Self { start: self.start + skipped * self.stride, area, ..self })
    }

    /// The part within `window`, if there is one.
    #[inline]
    pub(super) fn cropped(self, window: Area) -> Option<Self> {
        let area = self.area.intersection(window);
        let skipped = area.min - self.area.min;
        let start = || self.start + skipped.y as usize * self.stride + skipped.x as usize;
        (!area.is_empty()).then(|| Self { start: start(), area, ..self })
    }
}

/// Where a mask is in an [`Arena`].
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) start: usize,
    pub(super) area: Area,
}

impl Slot {
    pub(super) fn translated(self, offset: IVec2) -> Self {
        Self { area: self.area.translated(offset), ..self }
    }
}

/// Masks, one after another, that are all dropped at once.
#[derive(Default)]
pub(super) struct Arena {
    bytes: Memory,
    used: usize,
}

impl Arena {
    /// Room for a mask of `area`, row after row and then slack. It holds anything.
    #[inline]
    pub(super) fn allocate(&mut self, area: Area) -> (Slot, &mut [u8]) {
        let start = self.used + SLACK;
        self.used += area.pixel_count();
        let end = self.used + 2 * SLACK;
        self.bytes.grow(end, start);
        (Slot { start, area }, &mut self.bytes[start..end])
    }

    #[inline]
    pub(super) fn mask(&self, slot: Slot) -> Mask<'_> {
        Mask { bytes: &self.bytes, start: slot.start, stride: slot.area.width(), area: slot.area }
    }

    /// Room for a [full mask](Self::full_mask) of `area`, which is one row.
    pub(super) fn allocate_full(&mut self, area: Area) -> Slot {
        let (slot, bytes) = self.allocate(Area::of_size(area.width(), 1));
        bytes.fill(u8::MAX);
        Slot { area, ..slot }
    }

    /// Full coverage, whose rows are all the same bytes.
    pub(super) fn full_mask(&self, slot: Slot) -> Mask<'_> {
        Mask { stride: 0, ..self.mask(slot) }
    }

    pub(super) fn bytes_mut(&mut self, slot: Slot) -> &mut [u8] {
        &mut self.bytes[slot.start..][..slot.area.pixel_count()]
    }

    /// In bytes.
    pub(super) fn used(&self) -> usize {
        self.used
    }

    pub(super) fn clear(&mut self) {
        self.used = 0;
    }
}
