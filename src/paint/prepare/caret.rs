//! A text's caret at rest.

use glam::Vec2;
use kurbo::BezPath;

use super::cluster::GlyphCluster;
use crate::display::{Geometry, Shape, TOLERANCE, rounded_rectangle};
use crate::text::Layout;
use crate::text::style::CaretShape;
use crate::{Color, Rect, Style};

/// These are ems. A bar's and an underscore's thickness, a block's and an underscore's width, and the room before it.
const THICKNESS: f32 = 0.06;
const WIDTH: f32 = 0.55;
const GAP: f32 = 0.04;
/// How far it reaches above and below the baseline.
const ASCENT: f32 = 0.86;
const DESCENT: f32 = 0.16;

pub(crate) struct Caret {
    /// From the point of the baseline that it stands on, for text that runs rightwards.
    pub(crate) shape: Shape,
    /// The em size that the shape is for, in px.
    pub(crate) font_size: f32,
    pub(crate) color: Color,
    /// For each cluster, whether it is read from right to left.
    pub(crate) is_rtl: Vec<bool>,
}

impl Caret {
    pub(super) fn new(style: &Style, layout: &Layout, clusters: &[GlyphCluster]) -> Option<Self> {
        let (caret, em) = (*style.caret.as_ref()?.0, layout.font_size);
        let width = |usual: f32| caret.width.unwrap_or(usual * em);
        let (top, size) = match caret.shape {
            CaretShape::None => return None,
            CaretShape::Bar => (-ASCENT * em, Vec2::new(width(THICKNESS), (ASCENT + DESCENT) * em)),
            CaretShape::Block => (-ASCENT * em, Vec2::new(width(WIDTH), (ASCENT + DESCENT) * em)),
            CaretShape::Underscore => (GAP * em, Vec2::new(WIDTH * em, width(THICKNESS))),
        };
        let corner = Vec2::new(GAP * em, top);
        let path = BezPath::from_iter(rounded_rectangle(size, 0.0, TOLERANCE));
        let mut shape =
            Shape::from_path(&(kurbo::Affine::translate((corner.x.into(), f64::from(top))) * path), TOLERANCE);
        shape.geometry = Geometry::Rectangle {
            rect: Rect { min: corner, max: corner + size },
            radius: 0.0,
            transform: glam::Mat3::IDENTITY,
        };
        let is_left_of = |left: usize, right: usize| {
            clusters.get(left).is_some_and(|it| it.right_neighbor == right && right < clusters.len())
        };
        let is_rtl = |(own, cluster): (usize, &GlyphCluster)| {
            let pairs = [[own.wrapping_sub(1), own], [own, own + 1]];
            let by_order =
                pairs.into_iter().find_map(|[a, b]| (is_left_of(a, b) || is_left_of(b, a)).then(|| is_left_of(b, a)));
            by_order.unwrap_or(layout.characters[cluster.character].is_in_rtl_paragraph)
        };
        let color = caret.color.unwrap_or(if style.color.a > 0.0 { style.color } else { style.stroke_color });
        Some(Self { shape, font_size: em, color, is_rtl: clusters.iter().enumerate().map(is_rtl).collect() })
    }
}
