//! The greatest of several coverages, which makes one shape of parts that overlap and differ in opacity.

use fearless_simd::{Level, dispatch};

use super::Pixel;
use super::area::Area;
use super::mask::{Arena, Mask, Slot};

#[derive(Default)]
pub(super) struct MaskUnion {
    arena: Arena,
    /// With its colour, once anything has been added.
    open: Option<(Slot, Pixel)>,
}

impl MaskUnion {
    /// Adds `mask` at `opacity`. It lies within `area`, which is the same for all.
    pub(super) fn add(&mut self, level: Level, area: Area, mask: Mask<'_>, color: Pixel, opacity: f32) {
        let (slot, _) = *self.open.get_or_insert_with(|| {
            self.arena.clear();
            let (slot, bytes) = self.arena.allocate(area);
            bytes.fill(0);
            (slot, color)
        });
        add_coverage(level, self.arena.bytes_mut(slot), area, mask, opacity);
    }

    /// What has been added since the last time, and its colour.
    pub(super) fn take(&mut self) -> Option<(Mask<'_>, Pixel)> {
        self.open.take().map(|(slot, color)| (self.arena.mask(slot), color))
    }
}

/// Raises `bytes`, the coverage of `area`, to that of `mask` at `opacity`. The mask lies within `area`.
pub(super) fn add_coverage(level: Level, bytes: &mut [u8], area: Area, mask: Mask<'_>, opacity: f32) {
    let factor = (opacity.min(1.0) * 256.0 + 0.5) as u16;
    dispatch!(level, _simd => for y in mask.area().rows() {
        let start = (y - area.min.y) as usize * area.width() + (mask.area().min.x - area.min.x) as usize;
        let pairs = bytes[start..].iter_mut().zip(mask.row(y));
        match factor {
            256 => pairs.for_each(|(old, &new)| *old = new.max(*old)),
            _ => pairs.for_each(|(old, &new)| *old = (((u16::from(new) * factor + 128) >> 8) as u8).max(*old)),
        }
    });
}
