//! The pass that records shadows and glows.

use glam::Vec2;

use super::fills::record_pictures;
use super::recorder::{DrawState, Recorder, plain_fill};
use super::strokes::stroke_color;
use crate::Rect;
use crate::display::{Composite, Cutouts, Role, Tag, blur_reach, translated};
use crate::paint::geometry::gap;
use crate::paint::pose::fill_paint::FillPaint;
use crate::paint::pose::posed::PosedLayer;
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::shadows::{Shadow, Shadows};

pub(crate) fn record_shadows<'c>(recorder: &mut Recorder<'_, '_>, batches: impl Iterator<Item = &'c [u32]> + Clone) {
    let posed = recorder.posed;
    let (Shadows { shadows, glows }, runs) = (&posed.layer.shadows, posed.runs_of_one_opacity(batches));
    let of_track = move |cluster: u32| Shadow::of_track(posed.data(cluster));
    for (level, &shadow) in shadows.iter().enumerate() {
        record_level(recorder, level, runs.clone().map(|run| (run, shadow)));
    }
    if posed.frame.iter().any(|data| Shadow::of_track(data).is_some()) {
        let runs = runs.clone().flat_map(|run| run.chunk_by(move |&a, &b| of_track(a) == of_track(b)));
        record_level(recorder, shadows.len(), runs.filter_map(|run| Some((run, of_track(run[0])?))));
    }
    for (level, &glow) in (shadows.len() + 1..).zip(glows) {
        record_level(recorder, level, runs.clone().map(|run| (run, glow)));
    }
}

/// Neighbours with one blur are drawn sharp and blurred together. That costs less, and their light adds up.
fn record_level<'c>(
    recorder: &mut Recorder<'_, '_>,
    level: usize,
    mut runs: impl Iterator<Item = (&'c [u32], Shadow)> + Clone,
) {
    let posed = recorder.posed;
    while let Some((clusters, shadow)) = runs.next() {
        recorder.tag =
            Tag { role: if shadow.sigma > 0.0 { Role::SoftShadow } else { Role::Shadow }, level: level as u16 };
        if shadow.sigma <= 0.0 {
            record_shadow(recorder, clusters, &shadow, 0.0);
            continue;
        }
        let sigma = Vec2::splat(shadow.sigma);
        let mut bounds = sharp_bounds(posed, clusters, &shadow);
        let joins = |(clusters, next): &(&[u32], Shadow)| {
            let ink = sharp_bounds(posed, clusters, next);
            let is_near = next.sigma == shadow.sigma && gap(bounds, ink) <= 2.0 * blur_reach(sigma).x;
            bounds = if is_near { bounds.union(ink) } else { bounds };
            is_near
        };
        let neighbors = runs.clone().take_while(joins).count();
        if neighbors == 0 && is_one_mask(posed, clusters[0], &shadow) {
            record_shadow(recorder, clusters, &shadow, shadow.sigma);
            continue;
        }
        recorder.list.push_group(bounds, sigma);
        record_shadow(recorder, clusters, &shadow, 0.0);
        runs.by_ref().take(neighbors).for_each(|(clusters, shadow)| record_shadow(recorder, clusters, &shadow, 0.0));
        recorder.list.pop_group(Composite { gain: shadow.gain, ..Composite::OVER }, None);
    }
}

/// Whether the cluster's shadow is one shape's coverage, which can take both blurs at once and needs no group.
fn is_one_mask(posed: PosedLayer<'_>, cluster: u32, shadow: &Shadow) -> bool {
    let data = posed.data(cluster);
    shadow.gain == 1.0 && shadow.color.is_some() && data.wipe >= 1.0 && data.settings.mask.is_none()
}

/// Around the shadow of `clusters`, before its own blur.
fn sharp_bounds(posed: PosedLayer<'_>, clusters: &[u32], shadow: &Shadow) -> Rect {
    posed.placed_ink(clusters).inflated(blur_reach(posed.data(clusters[0]).blur)).translated(shadow.offset)
}

/// Records the shadow of `clusters` with a blur of `sigma` px in place of its own. What a wipe or a mask hides casts none.
fn record_shadow(recorder: &mut Recorder<'_, '_>, clusters: &[u32], shadow: &Shadow, sigma: f32) {
    let posed = recorder.posed;
    let mut state = DrawState::of(posed, clusters[0]);
    state.transform = translated(state.transform, shadow.offset);
    state.effects = state.effects.translated(shadow.offset);
    if sigma > 0.0 {
        state.effects.blur = state.effects.blur.map(|own| own.hypot(sigma));
    }
    let paint_of = |cluster: u32| match shadow.color {
        Some(color) => FillPaint::solid(color),
        None if shadow.is_hollow => FillPaint::solid(stroke_color(posed, cluster, posed.layer.strokes.len() - 1)),
        None => FillPaint::of(posed, cluster),
    };
    for run in clusters.chunk_by(|&a, &b| shadow.color.is_some() || paint_of(a) == paint_of(b)) {
        let paint = paint_of(run[0]);
        if shadow.is_hollow || state.fill_share.is_some() {
            record_in_parts(recorder, run, &paint, &state, shadow.is_hollow);
        } else {
            recorder.add_shapes(run, &state, |shapes| shapes.outermost().or(plain_fill(shapes)));
            recorder.fill(&paint, state.opacity, Cutouts::NONE, &state);
        }
        if posed.layer.has_pictures {
            // A picture with a stroke round its frame has cast the whole frame already.
            let is_framed = |glyph: &Glyph| glyph.shapes.picture.is_some() && glyph.shapes.outermost().is_some();
            for &cluster in run.iter().filter(|&&cluster| !posed.glyphs(cluster).iter().any(is_framed)) {
                record_pictures(recorder, cluster, &paint, &state, shadow.color);
            }
        }
    }
}

/// Records the strokes' part of a shadow apart from the fill's, which is fainter or missing.
fn record_in_parts(
    recorder: &mut Recorder<'_, '_>,
    clusters: &[u32],
    paint: &FillPaint,
    state: &DrawState,
    is_hollow: bool,
) {
    let fill_opacity = if is_hollow { 0.0 } else { state.fill_opacity() };
    recorder.add_shapes(clusters, state, |shapes| shapes.outermost().or(Some(&shapes.pen)));
    recorder.add_cutouts(clusters, state, |shapes| shapes.outermost().map(|_| &shapes.fill));
    recorder.fill(paint, state.opacity, Cutouts { alpha: paint.tint.a * fill_opacity, are_beside: false }, state);
    recorder.add_shapes(clusters, state, plain_fill);
    recorder.fill(paint, fill_opacity, Cutouts::NONE, state);
}
