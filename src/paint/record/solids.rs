//! The passes that record long shadows and extruded letters.

use glam::Vec2;

use super::fills::record_fills;
use super::recorder::{DrawState, Recorder};
use super::strokes::{record_strokes, stroke_color};
use crate::Color;
use crate::display::{Composite, Cutouts, DisplayList, Effects, Paint, PlacedShape, Relief, Role, Shape};
use crate::paint::pose::fill_paint::{FillPaint, faded, replaced};
use crate::paint::pose::posed::PosedLayer;
use crate::paint::pose::solid::Solid;

/// That of a long shadow which names none.
const SHADOW_COLOR: Color = Color::linear(0.0, 0.0, 0.0, 0.4);

/// One of the shapes of the solid that starts with `lead`.
pub(super) fn placed<'a>(posed: PosedLayer<'a>, shape: &'a Shape, lead: u32) -> PlacedShape<'a> {
    let cluster = posed.cluster(lead);
    let pivot = cluster.cell.point(Vec2::splat(0.5));
    PlacedShape { pivot, character: cluster.character as u32, ..PlacedShape::new(shape, Vec2::ZERO) }
}

/// Records all the long shadows as one shape in one colour: that of the longest.
pub(crate) fn record_long_shadow<'a>(posed: PosedLayer<'a>, list: &mut DisplayList<'a>) {
    let (solids, depth) = (posed.solids, &posed.layer.depth);
    let casting = solids.placed.iter().filter(|it| solids.solid(it).has_long_shadow);
    let length = |lead: u32| depth.long_shadow(posed.data(lead)).0;
    let Some(longest) = casting.clone().map(|it| it.lead).max_by(|&a, &b| length(a).total_cmp(&length(b))) else {
        return;
    };
    let color = replaced(depth.long_shadow.color.unwrap_or(SHADOW_COLOR), posed.data(longest).depth_color);
    // A very short one would be only a fringe around its letter.
    let opacity = |lead: u32| DrawState::of(posed, lead).fill_opacity() * length(lead).min(1.0);
    let strongest = casting.clone().map(|it| opacity(it.lead)).fold(f32::MIN_POSITIVE, f32::max);
    list.push_fitted_group();
    for it in casting {
        let (solid, paint) = (solids.solid(it), Paint::solid(Color { a: opacity(it.lead) / strongest, ..color }));
        list.add_shape(placed(posed, &solid.long_shadow, it.lead));
        let effects = Effects { blur: posed.data(it.lead).blur, ..Effects::NONE };
        list.fill(Role::LongShadow.into(), solid.transform, &paint, &effects, Cutouts::NONE);
    }
    list.pop_fitted_group(
        Vec2::ZERO,
        Composite { opacity: color.a * strongest, id: list.long_shadow_id(), ..Composite::OVER },
    );
}

/// Records the sides, strokes and fills, from the back to the front. Solids in one plane that have one opacity fade as
/// one picture, and none of their sides covers a face.
pub(crate) fn record_solids<'a>(posed: PosedLayer<'a>, list: &mut DisplayList<'a>) {
    let solids = posed.solids;
    // Pieces are too many for a group each.
    let opacity = |lead: u32| if posed.owner(lead) == lead { posed.data(lead).opacity } else { 1.0 };
    for pass in solids.placed.chunk_by(|a, b| a.plane == b.plane && opacity(a.lead) == opacity(b.lead)) {
        let opacity = opacity(pass[0].lead);
        if opacity < 1.0 {
            list.push_fitted_group();
        }
        for it in pass.iter().filter(|it| solids.solid(it).has_sides) {
            record_sides(posed, solids.solid(it), it.lead, list);
        }
        let (recorder, batches) = (&mut Recorder::new(posed.faces(), list), pass.iter().map(|it| solids.clusters(it)));
        record_strokes(recorder, batches.clone());
        record_fills(recorder, batches);
        if opacity < 1.0 {
            list.pop_fitted_group(Vec2::ZERO, Composite { opacity, ..Composite::OVER });
        }
    }
}

fn record_sides<'a>(posed: PosedLayer<'a>, solid: &'a Solid, lead: u32, list: &mut DisplayList<'a>) {
    let (state, data) = (DrawState::of(posed, lead), posed.data(lead));
    let strokes = posed.glyphs(lead).first().map_or(&[][..], |glyph| &glyph.shapes.strokes);
    let rim = strokes.iter().rposition(|stroke| !stroke.is_empty()).map(|level| stroke_color(posed, lead, level));
    let face = rim.map_or_else(|| FillPaint::of(posed, lead), FillPaint::solid);
    let paint = posed.layer.depth.extrude.color.map_or(face, FillPaint::solid).covered(data.depth_color);
    let share = state.fill_share.unwrap_or(1.0) * posed.faces().data(lead).opacity;
    list.add_shape(placed(posed, &solid.silhouette, lead));
    list.add_cutout(placed(posed, &solid.face, lead));
    let cutouts = Cutouts { alpha: faded(face.tint, share).a, are_beside: false };
    list.lit(Relief::Sides(&solid.facets), |list| {
        list.fill(Role::Side.into(), solid.transform, &paint.resolve(posed.layer, share), &state.effects, cutouts)
    });
}
