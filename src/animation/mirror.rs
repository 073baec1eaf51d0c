//! A preset's motion in mirror image, for text that reads from right to left.

use glam::Vec4;

use super::PaintSettings;
use crate::preset::{Mirroring, TrackType};

/// The `value` of `field` with left and right swapped. A pivot is in fractions of its group's box.
pub(super) fn mirrored(field: TrackType, value: Vec4) -> Vec4 {
    match field.mirroring() {
        Mirroring::Same => value,
        Mirroring::NegateX => value.with_x(-value.x),
        Mirroring::Negate => -value,
        Mirroring::Reflect => value.with_x(1.0 - value.x),
    }
}

impl PaintSettings {
    /// These settings with left and right swapped.
    pub(super) fn mirrored(mut self) -> Self {
        self.wipe.angle = 180.0 - self.wipe.angle;
        self.shine.angle = 180.0 - self.shine.angle;
        self
    }
}
