//! The passes that record outlined copies and glints.

use std::sync::LazyLock;

use glam::{Mat3, Vec2};
use kurbo::{BezPath, Circle, Point, Shape as _};

use super::recorder::DrawState;
use crate::Color;
use crate::animation::direction;
use crate::display::{
    ColorRamp, Cutouts, DisplayList, Effects, Extend, Gradient, Paint, PaintSource, PlacedShape, Role, Shape,
    TOLERANCE, Tag,
};
use crate::paint::pose::copies::{GLINT_RADIUS, Glint, Rings};
use crate::paint::pose::fill_paint::FillPaint;
use crate::paint::pose::posed::PosedLayer;

/// A glint's halo and its rays: each a shape, how it fades outwards, and the radius at which it has gone.
static GLINT: LazyLock<[(Shape, ColorRamp, f32); 2]> = LazyLock::new(|| {
    let fading = |alpha: fn(f32) -> f32| ColorRamp::from_fn(|place| Color { a: alpha(1.0 - place), ..Color::WHITE });
    let halo = 0.6 * GLINT_RADIUS;
    let disc = Circle::new(Point::ZERO, halo.into()).to_path(TOLERANCE.into());
    // Four long rays and four short ones, with hollow sides.
    let point = |degrees: f32, radius: f32| <(f64, f64)>::from((direction(degrees) * radius * GLINT_RADIUS).as_dvec2());
    let mut star = BezPath::new();
    for (first, length) in [(0.0, 1.0), (45.0, 0.45)] {
        star.move_to(point(first, length));
        for ray in [90.0, 180.0, 270.0, 360.0].map(|degrees| first + degrees) {
            star.curve_to(point(ray - 75.0, 0.035), point(ray - 15.0, 0.035), point(ray, length));
        }
        star.close_path();
    }
    [
        (Shape::from_path(&disc, TOLERANCE), fading(|left| left * left * left * left), halo),
        (Shape::from_path(&star, TOLERANCE), fading(|left| (1.4 * left).min(1.0)), GLINT_RADIUS),
    ]
});

pub(crate) fn record_rings<'a>(posed: PosedLayer<'a>, rings: &'a Rings, list: &mut DisplayList<'a>) {
    for (lead, ring, origin) in rings.shown() {
        let (state, cluster) = (DrawState::of(posed, lead), posed.cluster(lead));
        let pivot = cluster.cell.point(posed.data(lead).pivot);
        list.add_shape(PlacedShape { pivot, character: cluster.character as u32, ..PlacedShape::new(ring, origin) });
        let paint = FillPaint::of(posed, lead).resolve(posed.layer, state.fill_opacity());
        list.fill(Role::Pen.into(), state.transform, &paint, &state.effects, Cutouts::NONE);
    }
}

pub(crate) fn record_glints(glints: &[Glint], list: &mut DisplayList<'_>) {
    for glint in glints {
        for (level, (shape, ramp, radius)) in (0..).zip(&*GLINT) {
            let geometry =
                Gradient::Radial { start: Vec2::ZERO, start_radius: 0.0, end: Vec2::ZERO, end_radius: *radius };
            let source = PaintSource::Gradient { ramp, geometry, extend: Extend::Pad, transform: Mat3::IDENTITY };
            // The rays are white hot, and the colour is in the halo.
            let tint = if level == 0 { glint.color } else { Color { a: glint.color.a, ..Color::WHITE } };
            list.add_shape(PlacedShape { character: glint.character, ..PlacedShape::new(shape, Vec2::ZERO) });
            list.fill(
                Tag { role: Role::Pen, level },
                glint.transform,
                &Paint { tint, ..Paint::new(source) },
                &Effects::NONE,
                Cutouts::NONE,
            );
        }
    }
}
