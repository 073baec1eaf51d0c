//! What a shape was made from, for back ends that keep curves.

use std::sync::Arc;

use glam::{Mat3, Vec2};
use kurbo::{Affine, BezPath, PathEl, RoundedRect, Shape as _};

use crate::Rect;
use crate::display::typeface::Typeface;

/// The outline that a shape was flattened from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Geometry {
    /// There is none but its polygons.
    #[default]
    Polygons,
    Glyph(GlyphOutline),
    /// For the non-zero rule.
    Path(Arc<BezPath>),
    Rectangle {
        rect: Rect,
        radius: f32,
        transform: Mat3,
    },
}

/// What was done to that outline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stroking {
    #[default]
    None,
    /// It was grown by so many px on all sides.
    Dilated(f32),
    /// A round pen, `width` px wide, went `fraction` of the way round each contour.
    Traced { fraction: f32, width: f32 },
}

/// How a shape's contours depart from that outline and its stroking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Alteration {
    #[default]
    None,
    /// They are a piece of another shape.
    Cut,
    Deformed,
    /// So many at their end are upright squares, which may overlap.
    Dust(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GlyphOutline {
    pub(crate) typeface: Typeface,
    pub(crate) id: u32,
    /// Multiplies its width.
    pub(crate) squeeze: f32,
    /// Added to the weight and width axes.
    pub(crate) variation: Vec2,
}

impl GlyphOutline {
    pub(crate) fn path(&self) -> BezPath {
        let Self { typeface, id, squeeze, variation } = self;
        let path =
            if *variation == Vec2::ZERO { typeface.outline(*id) } else { typeface.varied(*variation).outline(*id) };
        Affine::scale_non_uniform((*squeeze).into(), 1.0) * path
    }

    /// The px by which `variation` widens its advance.
    pub(crate) fn added_advance(&self, variation: Vec2) -> f32 {
        if variation == Vec2::ZERO || !self.typeface.varies() {
            return 0.0;
        }
        self.typeface.varied(variation).advance(self.id) - self.typeface.advance(self.id)
    }
}

/// A rectangle of `size` from the origin, whose corners are true to within `tolerance` px.
pub(crate) fn rounded_rectangle(size: Vec2, radius: f32, tolerance: f32) -> impl Iterator<Item = PathEl> {
    RoundedRect::new(0.0, 0.0, size.x.into(), size.y.into(), f64::from(radius))
        .path_elements(f64::from(tolerance) / 4.0)
}
