//! Sizes a picture to a box.

use glam::{Mat3, Vec2};

use crate::Rect;

/// How a picture is sized to a box, about the box's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureFit {
    /// It fills the box, and the rest is cut off.
    Cover,
    /// It takes the box's shape.
    Stretch,
}

impl PictureFit {
    /// From the px of a picture of `size` to `area`.
    pub(crate) fn place(self, size: Vec2, area: Rect) -> Mat3 {
        let stretch = area.size() / size;
        let scale = match self {
            Self::Cover => Vec2::splat(stretch.max_element()),
            Self::Stretch => stretch,
        };
        Mat3::from_translation(area.min + (area.size() - size * scale) / 2.0) * Mat3::from_scale(scale)
    }
}
