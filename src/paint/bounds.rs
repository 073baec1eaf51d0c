//! Where a frame's ink is.

use glam::{Mat3, Vec2, Vec3};

use super::artwork::Glyph;
use super::pose::project;
use super::stage::Tableau;
use crate::Rect;
use crate::raster::{blur_reach, transformed_bounds};

impl Tableau<'_> {
    /// Around every piece on the canvas, with its strokes, blur and shadows.
    pub(super) fn bounds(&self) -> Rect {
        self.visible().map(|piece| self.with_effects(piece, self.exact_ink(piece))).fold(Rect::EMPTY, Rect::union)
    }

    /// As [`bounds`](Self::bounds) for one piece, but quicker, and loose where the piece is turned.
    pub(super) fn rough_bounds(&self, piece: u32) -> Rect {
        self.with_effects(piece, self.placed_ink(&[piece]))
    }

    fn exact_ink(&self, piece: u32) -> Rect {
        let (rough, transform) = (self.placed_ink(&[piece]), self.pose(piece).transform);
        let is_upright = transform.x_axis.with_x(0.0) == Vec3::ZERO && transform.y_axis.with_y(0.0) == Vec3::ZERO;
        if is_upright || !rough.size().is_finite() {
            return rough;
        }
        self.glyphs(piece).iter().map(|glyph| turned_ink(glyph, transform)).fold(Rect::EMPTY, Rect::union)
    }

    /// What becomes of the piece's `ink` on the canvas.
    fn with_effects(&self, piece: u32, ink: Rect) -> Rect {
        let (data, effects) = (self.data(piece), self.effects(piece));
        if data.scale.x == 0.0 || data.scale.y == 0.0 {
            return Rect::EMPTY;
        }
        let mut ink = ink.inflated(blur_reach(effects.blur));
        if let Some(clip) = effects.clip {
            ink = ink.intersection(transformed_bounds(clip.rect, clip.transform.into()));
        }
        if ink.is_empty() {
            return Rect::EMPTY;
        }
        let casts = self.artwork.shadows.casts(data);
        casts
            .map(|cast| ink.translated(cast.offset).inflated(blur_reach(Vec2::splat(cast.sigma))))
            .fold(ink, Rect::union)
    }
}

fn turned_ink(glyph: &Glyph, transform: Mat3) -> Rect {
    let corners = glyph.form.shapes().flat_map(|shape| shape.contours()).flatten().copied();
    let picture = glyph.form.picture.iter().flat_map(|picture| picture.bounds().corners());
    Rect::around(corners.chain(picture).map(|corner| project(transform, corner + glyph.origin)))
}
