//! The command that draws.

use glam::{Mat3, Vec2};

use super::effects::{ClipRect, Effects, Wipe, blur_reach};
use super::figure::{Figure, NO_INDEX, PlacedShape};
use super::paint::Paint;
use super::relief::Relief;
use super::transform::transformed_bounds;
use crate::{Color, Rect};

/// What a fill is to its layer. A layer's fills come roughly in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A box behind the text.
    Plate,
    /// A mark that lies under the letters.
    Highlighter,
    /// A part of a long shadow. Its group holds only such fills, and where they overlap the strongest counts.
    LongShadow,
    /// A shadow with a sharp edge.
    Shadow,
    /// A blurred shadow, or a glow.
    SoftShadow,
    /// The silhouette of extruded glyphs, with their face as its cutout.
    Side,
    /// The glyphs, grown by a stroke's width.
    Stroke,
    /// The glyphs and underlines themselves, or a rectangle.
    Body,
    /// The line that writes an outline on, or a mark that lies over the letters.
    Pen,
    /// A part of an image or of a colour glyph, or of its shadow.
    Picture,
}

/// With its layer and its character, it tells a shape from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tag {
    pub(crate) role: Role,
    /// Which of the layer's boxes, shadows or strokes it is, from the bottom up.
    pub(crate) level: u16,
}

impl From<Role> for Tag {
    fn from(role: Role) -> Self {
        Self { role, level: 0 }
    }
}

/// Which of a layer's copies a fill belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CopyTag {
    /// From the bottom up. The layer itself is 0.
    pub(crate) order: i16,
    /// Whether it is one colour channel, which means nothing without the other two.
    pub(crate) is_channel: bool,
}

/// How a fill meets the shapes that will be drawn over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cutouts {
    /// The alpha that they will be drawn with.
    pub(crate) alpha: f32,
    /// Whether they lie beside the fill's shapes, and not within them.
    pub(crate) are_beside: bool,
}

impl Cutouts {
    pub(crate) const NONE: Self = Self { alpha: 0.0, are_beside: false };
}

/// A fill as it is stored. What few fills have is in tables beside it, since a frame may have thousands.
#[derive(Clone, Copy, Debug)]
pub(super) struct FillRecord {
    pub(super) transform: Mat3,
    pub(super) tint: Color,
    /// Where its shapes start, where its cutouts start, and where those end.
    pub(super) shapes: [u32; 3],
    /// These four are indices, or [`NO_INDEX`].
    pub(super) paint: u32,
    pub(super) effects: u32,
    pub(super) relief: u32,
    pub(super) layer: u32,
    pub(super) copy: CopyTag,
    pub(super) cutouts: Cutouts,
    pub(super) tag: Tag,
}

/// What fills refer to.
#[derive(Debug, Default)]
pub(super) struct Tables<'a> {
    pub(super) shapes: Vec<PlacedShape<'a>>,
    pub(super) paints: Vec<Paint<'a>>,
    pub(super) effects: Vec<Effects>,
    pub(super) reliefs: Vec<Relief<'a>>,
}

/// Fills the union of some shapes, less its cutouts. That coverage is blurred, wiped and clipped, in this order.
#[derive(Clone, Copy)]
pub struct Fill<'a> {
    pub(super) record: &'a FillRecord,
    pub(super) tables: &'a Tables<'a>,
}

impl<'a> Fill<'a> {
    /// What it is to its layer.
    pub fn role(self) -> Role {
        self.record.tag.role
    }

    /// The index of its [layer](crate::Scene::layers). The background and the pages of captions have none.
    pub fn layer(self) -> Option<usize> {
        (self.record.layer != NO_INDEX).then_some(self.record.layer as usize)
    }

    /// What it fills.
    pub fn shapes(self) -> &'a [PlacedShape<'a>] {
        self.between(0, 1)
    }

    /// Shapes that a later fill draws, and that this one must not show through: the letters inside a stroke.
    #[inline]
    pub fn cutouts(self) -> &'a [PlacedShape<'a>] {
        self.between(1, 2)
    }

    /// From the space of the shapes and the paint to the picture's px. Its bottom row gives perspective.
    pub fn transform(self) -> Mat3 {
        self.record.transform
    }

    /// What it fills with.
    #[inline]
    pub fn paint(self) -> Paint<'a> {
        self.tables.paints.get(self.record.paint as usize).map_or(Paint::solid(self.record.tint), |paint| *paint)
    }

    /// The sigma of its Gaussian blur along the picture's x and y, in px.
    pub fn blur(self) -> Vec2 {
        self.effects().blur
    }

    /// Its wipe, while one passes.
    pub fn wipe(self) -> Option<Wipe> {
        self.effects().wipe
    }

    /// Its clip, if its preset has a mask.
    pub fn clip(self) -> Option<ClipRect> {
        self.effects().clip
    }

    /// Whether light makes its paint lighter and darker, as on a bevel or on the sides of an extrusion. Without that,
    /// it is drawn flat.
    pub fn is_lit(self) -> bool {
        self.record.relief != NO_INDEX
    }

    /// Whether it belongs to one of a preset's copies, and not to the letters themselves.
    pub fn is_copy(self) -> bool {
        self.record.copy.order != 0
    }

    /// A box in the picture's px that holds all that it draws.
    pub fn bounds(self) -> Rect {
        let placed = self.figure().parts.iter().map(|part| part.shape.bounds().translated(part.offset));
        let sharp = transformed_bounds(placed.fold(Rect::EMPTY, Rect::union), self.transform());
        let blurred = sharp.inflated(blur_reach(self.blur()));
        let clipped =
            self.clip().map(|clip| blurred.intersection(transformed_bounds(clip.rect, clip.transform.into())));
        Some(clipped.unwrap_or(blurred)).filter(|bounds| !bounds.is_empty()).unwrap_or(Rect::EMPTY)
    }

    pub(crate) fn copy(self) -> CopyTag {
        self.record.copy
    }

    pub(crate) fn relief(self) -> Option<Relief<'a>> {
        self.tables.reliefs.get(self.record.relief as usize).copied()
    }

    pub(crate) fn tag(self) -> Tag {
        self.record.tag
    }

    #[inline]
    pub(crate) fn effects(self) -> &'a Effects {
        self.tables.effects.get(self.record.effects as usize).unwrap_or(&Effects::NONE)
    }

    /// A figure that holds its shapes and its cutouts. Filling all of it, under the cutouts, leaves no seam.
    #[inline]
    pub(crate) fn figure(self) -> Figure<'a> {
        Figure { parts: self.between(0, 1 + usize::from(self.record.cutouts.are_beside)), transform: self.transform() }
    }

    /// Its colour, if it has only one, and neither cutouts nor effects, as most have.
    #[inline]
    pub(crate) fn plain_color(self) -> Option<Color> {
        let FillRecord { paint, effects, relief, shapes: [_, middle, end], tint, tag, .. } = *self.record;
        (paint & effects & relief == NO_INDEX && middle == end && tag.role != Role::LongShadow).then_some(tint)
    }

    pub(crate) fn cutout_alpha(self) -> f32 {
        self.record.cutouts.alpha
    }

    #[inline]
    fn between(self, start: usize, end: usize) -> &'a [PlacedShape<'a>] {
        &self.tables.shapes[self.record.shapes[start] as usize..self.record.shapes[end] as usize]
    }
}

impl std::fmt::Debug for Fill<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fill").field("role", &self.role()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
