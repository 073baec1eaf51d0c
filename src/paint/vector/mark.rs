//! One filled shape, and what shapes cannot show.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use kurbo::BezPath;

use crate::raster::ColorRamp;
use crate::{Color, Rect};

/// The same for a mark in every frame, and ordered from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MarkId {
    pub(super) pass: Pass,
    pub(super) piece: u32,
    /// Which of the piece's outlines it is. One that changes its shape has several, shown by turns.
    pub(super) outline: usize,
    pub(super) is_gradient: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    Plate,
    Shadow(usize),
    /// Counted from the outside.
    Stroke(usize),
    Fill,
}

/// One shape in one frame. Lengths are px before `transform`, unless they are said to be on the canvas.
pub(crate) struct Mark {
    pub(crate) geometry: Geometry,
    /// How far it is grown on all sides, with round joins.
    pub(crate) spread: f32,
    pub(crate) ink: Ink,
    pub(crate) opacity: f32,
    /// The point that it turns about.
    pub(crate) pivot: Vec2,
    pub(crate) transform: Affine2,
    /// The corners on the canvas of its mask and of its wipe. It shows only inside both.
    pub(crate) windows: [Option<[Vec2; 4]>; 2],
}

pub(crate) enum Geometry {
    /// For the non-zero rule.
    Outline(Arc<BezPath>),
    Rectangle {
        rect: Rect,
        radius: f32,
    },
}

pub(crate) enum Ink {
    /// Its alpha is in the mark's `opacity`.
    Solid(Color),
    /// A radial gradient has its centre at `start`, and `end` on its rim.
    Gradient { ramp: Arc<ColorRamp>, is_radial: bool, start: Vec2, end: Vec2 },
}

/// Something in a frame that its marks leave out, or only come near to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Loss {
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
}

impl Loss {
    /// What is lost, and what takes its place.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Blur => "blur (left sharp)",
            Self::SoftShadow => "glows and blurred shadows (left out)",
            Self::SoftWipe => "a wipe's soft edge (made hard)",
            Self::Perspective => "perspective (made flat)",
            Self::FontVariation => "a moving weight or width (held at rest)",
            Self::WriteOn => "writing on (made a fade)",
            Self::Shine => "shine (left out)",
            Self::Picture => "pictures and colour emoji (left out)",
            Self::PictureFill => "a picture as the fill (made the text's colour)",
            Self::GradientEffect => "a gradient that is oval, tinted or sliding (made plain)",
            Self::JoinedOutline => "one outline around see-through letters that touch (each gets its own)",
            Self::JoinedShadow => "one see-through shadow under letters that touch (darker where they do)",
            Self::BentBox => "a box on a path (left out)",
            Self::MotionBlur => "motion blur (left sharp)",
        }
    }
}
