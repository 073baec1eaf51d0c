//! Remembers masks, so that a shadow, a stroke and a fill share one, and so do frames in which a shape is still.

use glam::{Mat3, Vec2};

use super::key_map::KeyMap;
use crate::display::{Digest, Shape};
use crate::raster::area::Area;
use crate::raster::mask::{Arena, Mask, Slot};

/// The cache is emptied when it holds this many bytes, or this many masks.
const CAPACITY: usize = 12 << 20;
const MOST_MASKS: usize = 1 << 15;
/// While everything moves, one frame in this many is still kept, to find out whether it has stopped.
const TRIAL_PERIOD: u64 = 4;

/// All that a mask depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MaskKey(u64, u64, u64, u64, u64);

impl MaskKey {
    /// `transform` is affine.
    pub(super) fn new(shape: &Shape, transform: &Mat3, blur: Vec2) -> Self {
        let bits = bytemuck::cast::<Vec2, u64>;
        let [x, y, z] = [transform.x_axis, transform.y_axis, transform.z_axis].map(|axis| bits(axis.truncate()));
        Self(shape.id(), x, y, z, bits(blur))
    }

    /// The key of something else than coverage, which `words` tell from all others of this shape.
    pub(super) fn of(self, words: [u64; 2]) -> Self {
        Self(Digest::NEW.words([self.0, 1]).words(words).finish(), self.1, self.2, self.3, self.4)
    }
}

struct Entry {
    slot: Slot,
    last_frame: u64,
}

#[derive(Default)]
pub(super) struct MaskCache {
    entries: KeyMap<MaskKey, Entry>,
    arena: Arena,
    frame: u64,
    /// The bytes that earlier frames left, and how many of them this frame has used.
    inherited: usize,
    reused: usize,
}

impl MaskCache {
    /// Starts afresh if most of the cache is of no more use, which keeps it small enough for the processor's own.
    pub(super) fn begin_frame(&mut self) {
        let is_trial = self.inherited == 0 && self.frame.is_multiple_of(TRIAL_PERIOD);
        if !is_trial && self.reused * 3 <= self.inherited {
            self.clear();
        }
        self.frame += 1;
        (self.inherited, self.reused) = (self.arena.used(), 0);
    }

    /// Keeps the cache within its bounds. Slots from before are no longer valid.
    #[inline]
    pub(super) fn make_room(&mut self) {
        if self.arena.used() > CAPACITY || self.entries.len() > MOST_MASKS {
            self.clear();
        }
    }

    /// The mask for `key`, which `render` writes if it is new.
    pub(super) fn slot(&mut self, key: MaskKey, area: Area, render: impl FnOnce(&mut [u8])) -> Slot {
        let entry = self.entries.entry(key).or_insert_with(|| {
            let (slot, bytes) = self.arena.allocate(area);
            render(bytes);
            Entry { slot, last_frame: self.frame }
        });
        if std::mem::replace(&mut entry.last_frame, self.frame) != self.frame {
            self.reused += area.pixel_count();
        }
        entry.slot
    }

    pub(super) fn mask(&self, slot: Slot) -> Mask<'_> {
        self.arena.mask(slot)
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.arena.clear();
        self.inherited = 0;
    }
}
