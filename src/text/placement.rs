//! Where a block of text stands on the canvas, and how much room that leaves it.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Rect, Style};

/// The margin on each side, as a fraction of the canvas, unless the style has its own.
const DEFAULT_MARGIN: f32 = 0.05;

/// The point of a block of text that is put at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Anchor {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    #[serde(alias = "top_center")]
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    #[serde(alias = "center_left")]
    Left,
    /// The middle.
    #[default]
    #[serde(alias = "centre")]
    Center,
    /// The middle of the right edge.
    #[serde(alias = "center_right")]
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    #[serde(alias = "bottom_center")]
    Bottom,
    /// The bottom right corner.
    BottomRight,
    /// The left edge, on the first line's baseline.
    BaselineLeft,
    /// The middle, on the first line's baseline.
    #[serde(alias = "baseline_center")]
    Baseline,
    /// The right edge, on the first line's baseline.
    BaselineRight,
}

impl Anchor {
    /// The anchor at these fractions of a box, each 0, ½ or 1.
    pub(crate) fn at(point: Vec2) -> Self {
        use Anchor::*;
        let [column, row] = point.to_array().map(|fraction| ((fraction * 2.0).round() as usize).min(2));
        [[TopLeft, Top, TopRight], [Left, Center, Right], [BottomLeft, Bottom, BottomRight]][row][column]
    }

    /// Its point in a box, in fractions from the top left. In a box without text, the baseline is the middle.
    pub(crate) fn fraction(self) -> Vec2 {
        let (x, y) = match self {
            Self::TopLeft => (0.0, 0.0),
            Self::Top => (0.5, 0.0),
            Self::TopRight => (1.0, 0.0),
            Self::Left | Self::BaselineLeft => (0.0, 0.5),
            Self::Center | Self::Baseline => (0.5, 0.5),
            Self::Right | Self::BaselineRight => (1.0, 0.5),
            Self::BottomLeft => (0.0, 1.0),
            Self::Bottom => (0.5, 1.0),
            Self::BottomRight => (1.0, 1.0),
        };
        Vec2::new(x, y)
    }

    /// The width in px of the widest block that stays inside `area`, with this point of it at `x`.
    pub(crate) fn room(self, area: Rect, x: f32) -> f32 {
        self.room_along(0, area, x)
    }

    /// As [`room`](Self::room), where `axis` 1 gives a height.
    fn room_along(self, axis: usize, area: Rect, at: f32) -> f32 {
        let before = self.fraction()[axis];
        let reach = |space: f32, share: f32| if share > 0.0 { space / share } else { f32::INFINITY };
        let room = reach(at - area.min[axis], before).min(reach(area.max[axis] - at, 1.0 - before));
        // No width keeps text inside when it is placed in a margin, or off the canvas to slide in.
        if room > 0.0 { room } else { area.size()[axis] }
    }

    pub(crate) fn is_on_baseline(self) -> bool {
        matches!(self, Self::BaselineLeft | Self::Baseline | Self::BaselineRight)
    }
}

/// Where a block goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    /// The canvas's size in px, or none if it will be fitted to the text.
    pub(crate) canvas: Option<Vec2>,
    /// Where the anchor goes, in canvas px. Without it, the same point of the canvas inside the margins.
    pub(crate) position: Option<Vec2>,
    pub(crate) anchor: Anchor,
}

impl Placement {
    /// The canvas less the style's margins, which never take more than it has.
    pub(crate) fn inside_margins(&self, style: &Style) -> Option<Rect> {
        let canvas = self.canvas?;
        let margin = style.margin.as_ref().map_or(canvas * DEFAULT_MARGIN, |margin| margin.0).min(canvas / 2.0);
        Some(Rect { min: margin, max: canvas - margin })
    }

    /// Where the anchor goes, in canvas px: the origin, with neither a position nor a canvas.
    pub(crate) fn point(&self, style: &Style) -> Vec2 {
        let on_canvas = || Some(self.inside_margins(style)?.point(self.anchor.fraction()));
        self.position.or_else(on_canvas).unwrap_or_default()
    }

    /// The length in px of the longest line or column that stays between the margins.
    pub(crate) fn room(&self, style: &Style) -> Option<f32> {
        let axis = usize::from(style.is_vertical());
        Some(self.anchor.room_along(axis, self.inside_margins(style)?, self.point(style)[axis]))
    }
}
