//! A preset's motion turned a quarter clockwise, for text that reads downwards.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::PaintSettings;
use crate::preset::{Lanes, TrackType};

/// The field that does in a column what `field` does on a line.
pub(super) fn turned_field(field: TrackType) -> TrackType {
    match field {
        TrackType::RotationX => TrackType::RotationY,
        TrackType::RotationY => TrackType::RotationX,
        other => other,
    }
}

/// A `value` that was written for a line, as one of the [turned](turned_field) `field`.
pub(super) fn turned(field: TrackType, value: Vec4) -> Vec4 {
    match field {
        TrackType::Translation => Vec2::from_lanes(value).perp().to_lanes(),
        TrackType::Pivot => Vec2::new(1.0 - value.y, value.x).to_lanes(),
        TrackType::Scale | TrackType::Size | TrackType::Blur => value.yxzw(),
        TrackType::Shear => -value.yxzw(),
        TrackType::RotationX => -value,
        _ => value,
    }
}

impl PaintSettings {
    pub(super) fn turned(mut self) -> Self {
        self.wipe.angle += 90.0;
        self.shine.angle += 90.0;
        self
    }
}
