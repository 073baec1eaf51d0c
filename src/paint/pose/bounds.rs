//! Where a frame's ink is.

use glam::{Mat3, Vec2, Vec3};

use super::effects::effects_of;
use super::posed::PosedLayer;
use crate::Rect;
use crate::display::{blur_reach, project, transformed_bounds};
use crate::paint::prepare::cluster::Glyph;

/// Around every cluster, with its strokes, blur and shadows.
pub(crate) fn ink_bounds(posed: PosedLayer<'_>) -> Rect {
    posed
        .visible()
        .map(|cluster| with_effects(posed, cluster, exact_ink(posed, cluster)))
        .fold(Rect::EMPTY, Rect::union)
}

/// As [`ink_bounds`] for one cluster, but quicker, and loose where the cluster is turned.
pub(crate) fn rough_bounds(posed: PosedLayer<'_>, cluster: u32) -> Rect {
    with_effects(posed, cluster, posed.placed_ink(&[cluster]))
}

fn exact_ink(posed: PosedLayer<'_>, cluster: u32) -> Rect {
    let (rough, transform) = (posed.placed_ink(&[cluster]), posed.pose(cluster).transform);
    let is_upright = transform.x_axis.with_x(0.0) == Vec3::ZERO && transform.y_axis.with_y(0.0) == Vec3::ZERO;
    if is_upright || !rough.size().is_finite() {
        return rough;
    }
    posed
        .glyphs(cluster)
        .iter()
        .map(|glyph| turned_ink(glyph, transform))
        .fold(posed.solids.side_bounds(cluster), Rect::union)
}

/// What becomes of the cluster's `ink`.
fn with_effects(posed: PosedLayer<'_>, cluster: u32, ink: Rect) -> Rect {
    let (data, effects) = (posed.data(cluster), effects_of(posed, cluster));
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
    let shadows = posed.layer.shadows.of(data);
    shadows
        .map(|shadow| ink.translated(shadow.offset).inflated(blur_reach(Vec2::splat(shadow.sigma))))
        .fold(ink.union(posed.solids.shadow_bounds(cluster).inflated(blur_reach(effects.blur))), Rect::union)
}

fn turned_ink(glyph: &Glyph, transform: Mat3) -> Rect {
    let corners = glyph.shapes.all().flat_map(|shape| shape.contours()).flatten().copied();
    let picture = glyph.shapes.picture.iter().flat_map(|picture| picture.bounds().corners());
    Rect::around(corners.chain(picture).map(|corner| project(transform, corner + glyph.origin)))
}
