//! A glyph as it is finally drawn, for a program that draws text itself.

use std::fmt;

use glam::{Mat3, Vec2};
use kurbo::{PathEl, Point};

use super::effects::{ClipRect, Wipe};
use super::figure::PlacedShape;
use super::fill::{Fill, Role};
use super::paint::Paint;
use super::shape::{Geometry, GlyphOutline};
use crate::text::Face;

/// One glyph of one frame, after its layout, its presets, its layer's transform and the view.
#[derive(Clone, Copy, Debug)]
pub struct Glyph<'a> {
    fill: Fill<'a>,
    placed: &'a PlacedShape<'a>,
    outline: &'a GlyphOutline,
}

impl<'a> Glyph<'a> {
    pub(super) fn all_of(fill: Fill<'a>) -> impl Iterator<Item = Self> {
        let shapes = if matches!(fill.role(), Role::Body | Role::Picture) { fill.shapes() } else { &[] };
        shapes.iter().filter_map(move |placed| match &placed.shape.geometry {
            Geometry::Glyph(outline) => Some(Self { fill, placed, outline }),
            _ => None,
        })
    }

    /// Its font, with the axes where `font_variation` has put them.
    pub fn font(self) -> Font<'a> {
        Font { face: &self.outline.typeface, variation: self.outline.variation }
    }

    /// Its number in the font. While it is scrambled, that is the substitute's.
    pub fn id(self) -> u32 {
        self.outline.id
    }

    /// Its outline at the font's size, in px from its origin, for the non-zero rule. Synthetic bold and slant are in it.
    pub fn outline(self) -> Vec<PathElement> {
        let unturned = self.outline.typeface.matrix.inverse();
        let vector = |point: Point| unturned * Vec2::new(point.x as f32, point.y as f32);
        let outline = GlyphOutline { squeeze: 1.0, ..self.outline.clone() }.path();
        let element = |element| match element {
            PathEl::MoveTo(to) => PathElement::MoveTo(vector(to)),
            PathEl::LineTo(to) => PathElement::LineTo(vector(to)),
            PathEl::QuadTo(control, to) => PathElement::QuadTo(vector(control), vector(to)),
            PathEl::CurveTo(first, second, to) => PathElement::CubicTo(vector(first), vector(second), vector(to)),
            PathEl::ClosePath => PathElement::Close,
        };
        outline.into_iter().map(element).collect()
    }

    /// From the space of its outline to the picture's px. Its bottom row gives perspective.
    pub fn transform(self) -> Mat3 {
        let squeeze = Mat3::from_scale(Vec2::new(self.outline.squeeze, 1.0));
        self.fill.transform()
            * Mat3::from_translation(self.placed.offset)
            * squeeze
            * Mat3::from_mat2(self.outline.typeface.matrix)
    }

    /// What it is filled with. A gradient's or an image's transform leads to the space of its [`fill`](Self::fill).
    pub fn paint(self) -> Paint<'a> {
        self.fill.paint()
    }

    /// Its clip, if its preset has a mask.
    pub fn clip(self) -> Option<ClipRect> {
        self.fill.clip()
    }

    /// Its wipe, while one passes.
    pub fn wipe(self) -> Option<Wipe> {
        self.fill.wipe()
    }

    /// Whether it has colours of its own, as an emoji has. Its paint then gives only its opacity.
    pub fn is_color(self) -> bool {
        self.fill.role() == Role::Picture
    }

    /// Its character's index among the scene's [`characters`](crate::Scene::characters). Captions have none.
    pub fn character(self) -> Option<usize> {
        self.placed.character()
    }

    /// The command that draws it, with the glyphs that it touches.
    pub fn fill(self) -> Fill<'a> {
        self.fill
    }
}

/// One step of an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathElement {
    /// Starts a contour.
    MoveTo(Vec2),
    /// A straight line.
    LineTo(Vec2),
    /// A quadratic Bézier curve: its control point and its end.
    QuadTo(Vec2, Vec2),
    /// A cubic Bézier curve: its two control points and its end.
    CubicTo(Vec2, Vec2, Vec2),
    /// A line back to the contour's start.
    Close,
}

/// A font at one size and one setting of its axes.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    face: &'a Face,
    variation: Vec2,
}

impl<'a> Font<'a> {
    /// Its family's name.
    pub fn family(self) -> &'a str {
        self.face.family()
    }

    /// The bytes of its file, unpacked if that was a WOFF. Their address stays the same while the scene lives.
    pub fn data(self) -> &'a [u8] {
        self.face.data()
    }

    /// Its place in a collection, or 0.
    pub fn index(self) -> u32 {
        self.face.index()
    }

    /// The em size in px, before the glyph's transform.
    pub fn size(self) -> f32 {
        self.face.size
    }

    /// The value of each of its axes, normalized, in 2.14 fixed point.
    pub fn normalized_coords(self) -> Vec<i16> {
        self.face.varied(self.variation).normalized_coords()
    }

    /// The px by which its outlines grow on each side, if it has no bold of its own.
    pub fn synthetic_bold(self) -> f32 {
        self.face.synthetic_bold
    }

    /// The degrees by which its outlines lean to the right, if it has no italic of its own.
    pub fn synthetic_slant(self) -> f32 {
        self.face.synthetic_slant
    }
}

impl fmt::Debug for Font<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("family", &self.family()).field("size", &self.size()).finish_non_exhaustive()
    }
}
