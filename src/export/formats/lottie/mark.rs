//! One filled shape, and what shapes cannot show.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use kurbo::BezPath;

use crate::display::{ColorRamp, GroupId, Role, Tag};
use crate::{Color, Rect};

/// The same for a mark in every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MarkId {
    /// The number of the group that it is in, where 0 is the whole picture.
    pub(super) group: usize,
    pub(super) place: Place,
    /// Which of the character's outlines it is. One that changes its shape has several, shown by turns.
    pub(super) outline: usize,
    pub(super) is_gradient: bool,
}

/// Orders the marks and the groups in one group, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// The background has none.
    pub(super) layer: Option<usize>,
    /// Which of the layer's copies it is. Boxes and shadows lie under them all.
    copy: i16,
    role: Role,
    numbers: [u32; 2],
}

impl Place {
    /// A pass goes over all characters before the next starts, but each picture is whole before the next.
    pub(super) fn new(layer: Option<usize>, Tag { role, level }: Tag, character: u32) -> Self {
        Self {
            layer,
            copy: if role < Role::Side { i16::MIN } else { 0 },
            role,
            numbers: if role == Role::Picture { [character, level.into()] } else { [level.into(), character] },
        }
    }

    pub(super) fn in_copy(self, order: i16) -> Self {
        if order == 0 { self } else { Self { copy: order, ..self } }
    }

    /// Whether it is an extrusion's or a long shadow's.
    pub(super) fn is_swept(self) -> bool {
        matches!(self.role, Role::Side | Role::LongShadow)
    }

    /// A matte has none.
    pub(super) fn of_group(id: GroupId) -> Option<Self> {
        let (layer, role, level, character) = match id {
            GroupId::Layer(layer) => (layer, Role::Plate, 0, 0),
            GroupId::Masked(layer) => (layer, Role::Highlighter, 0, 0),
            GroupId::Picture(layer, character, step) => (layer, Role::Picture, step, character),
            GroupId::Shapes(layer, character, _) => (layer, Role::Picture, 0, character),
            GroupId::LongShadow(layer) => (layer, Role::LongShadow, 0, 0),
            GroupId::Matte => return None,
        };
        Some(Self::new(Some(layer as usize), Tag { role, level }, character))
    }
}

/// One shape in one frame. Lengths are px before `transform`, unless they are said to be on the canvas.
#[derive(Clone)]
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

#[derive(Clone)]
pub(super) enum Geometry {
    /// For the non-zero rule.
    Outline(Arc<BezPath>),
    Rectangle {
        rect: Rect,
        radius: f32,
    },
}

#[derive(Clone)]
pub(super) enum MarkPaint {
    /// Its alpha is in the mark's `opacity`.
    Solid(Color),
    /// A radial gradient has its centre at `start`, and `end` on its rim.
    Gradient { ramp: Arc<ColorRamp>, is_radial: bool, start: Vec2, end: Vec2 },
    /// The number of a picture, its size, and the transform from its px.
    Image { number: usize, size: Vec2, transform: Affine2 },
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
    PictureShadow,
    PictureFill,
    GradientEffect,
    JoinedOutline,
    JoinedShadow,
    BentBox,
    MotionBlur,
    Blend,
    Matte,
    Deformer,
    Dust,
    CutPicture,
    Light,
    ChangingDepth,
    Channels,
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
            Self::PictureShadow => "the shadows of pictures and colour emoji (left out)",
            Self::PictureFill => "a picture as the fill (made its mean colour)",
            Self::GradientEffect => "a gradient that is oval, conic, repeating, tinted or sliding (made plain)",
            Self::JoinedOutline => "one outline around see-through letters that touch (each gets its own)",
            Self::JoinedShadow => "one see-through shadow under letters that touch (darker where they do)",
            Self::BentBox => "a box on a path (left out)",
            Self::Blend => "a blend mode within a colour emoji (made normal)",
            Self::Matte => "a clip within a colour emoji (left out)",
            Self::Deformer => "deformed outlines and a wipe's ragged edge (left as they are at rest)",
            Self::Dust => "dust (the letters stay whole)",
            Self::CutPicture => "the pieces of pictures and colour emoji (they fade together)",
            Self::Light => "the light on a bevel or on extruded sides (made flat)",
            Self::ChangingDepth => "an extrusion or a long shadow that changes its shape (left out)",
            Self::Channels => "a split into red, green and blue (left out)",
            Self::MotionBlur => "motion blur (left sharp)",
        }
    }
}

impl Mark {
    /// An opaque white rectangle.
    pub(super) fn of_rect(rect: Rect) -> Self {
        Self {
            geometry: Geometry::Rectangle { rect, radius: 0.0 },
            spread: 0.0,
            trim: None,
            paint: MarkPaint::Solid(Color::WHITE),
            opacity: 1.0,
            pivot: Vec2::ZERO,
            transform: Affine2::IDENTITY,
            clips: [None; 2],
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
