//! One filled shape, and what shapes cannot show.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use kurbo::BezPath;

use crate::display::{ColorRamp, Tag};
use crate::{Color, Rect};

/// The same for a mark in every frame, and ordered from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MarkId {
    pub(super) layer: usize,
    pub(super) tag: Tag,
    pub(super) character: u32,
    /// Which of the character's outlines it is. One that changes its shape has several, shown by turns.
    pub(super) outline: usize,
    pub(super) is_gradient: bool,
}

/// One shape in one frame. Lengths are px before `transform`, unless they are said to be on the canvas.
pub(super) struct Mark {
    pub(super) geometry: Geometry,
    /// How far it is grown on all sides, with round joins.
    pub(super) spread: f32,
    /// If set, it is not filled: a line of twice the `spread` goes this share of the way round each contour.
    pub(super) trim: Option<f32>,
    pub(super) paint: MarkPaint,
    pub(super) opacity: f32,
    /// The point that it turns about.
    pub(super) pivot: Vec2,
    pub(super) transform: Affine2,
    /// The corners on the canvas of its mask and of its wipe. It shows only inside both.
    pub(super) clips: [Option<[Vec2; 4]>; 2],
}

pub(super) enum Geometry {
    /// For the non-zero rule.
    Outline(Arc<BezPath>),
    Rectangle {
        rect: Rect,
        radius: f32,
    },
}

pub(super) enum MarkPaint {
    /// Its alpha is in the mark's `opacity`.
    Solid(Color),
    /// A radial gradient has its centre at `start`, and `end` on its rim.
    Gradient { ramp: Arc<ColorRamp>, is_radial: bool, start: Vec2, end: Vec2 },
}

/// Something in a frame that its marks leave out, or only come near to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    Blur,
    SoftShadow,
    SoftWipe,
    Perspective,
    FontVariation,
    WriteOn,
    Shine,
    Picture,
    PictureFill,
    GradientEffect,
    JoinedOutline,
    JoinedShadow,
    BentBox,
    MotionBlur,
    Blend,
    Matte,
}

impl Loss {
    /// What is lost, and what takes its place.
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Blur => "blur (left sharp)",
            Self::SoftShadow => "glows and blurred shadows (left out)",
            Self::SoftWipe => "a wipe's soft edge (made hard)",
            Self::Perspective => "perspective (made flat)",
            Self::FontVariation => "a moving weight or width (held at rest)",
            Self::WriteOn => "a stroke that is written on (it shows inside the letters too)",
            Self::Shine => "shine (left out)",
            Self::Picture => "pictures and colour emoji (left out)",
            Self::PictureFill => "a picture as the fill (made its mean colour)",
            Self::GradientEffect => "a gradient that is oval, conic, repeating, tinted or sliding (made plain)",
            Self::JoinedOutline => "one outline around see-through letters that touch (each gets its own)",
            Self::JoinedShadow => "one see-through shadow under letters that touch (darker where they do)",
            Self::BentBox => "a box on a path (left out)",
            Self::Blend => "a layer's blend mode (made normal)",
            Self::Matte => "a matte (left out)",
            Self::MotionBlur => "motion blur (left sharp)",
        }
    }
}

impl Geometry {
    pub(super) fn bounds(&self) -> Rect {
        match self {
            Self::Outline(outline) => Rect::of_path(outline),
            Self::Rectangle { rect, .. } => *rect,
        }
    }
}
