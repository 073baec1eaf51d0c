//! The pass that records shadows and glows.

use glam::Vec2;

use super::fills::record_pictures;
use super::recorder::{DrawState, Recorder, plain_fill};
use super::solids::placed;
use super::strokes::stroke_color;
use crate::Rect;
use crate::display::{Composite, Cutouts, DisplayList, Role, Tag, blur_reach, translated};
use crate::paint::geometry::gap;
use crate::paint::pose::fill_paint::FillPaint;
use crate::paint::pose::posed::PosedLayer;
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::shadows::Shadow;

/// Records every level of the shadows of `batches`, from the bottom up.
pub(crate) fn record_shadows<'c>(recorder: &mut Recorder<'_, '_>, batches: impl Iterator<Item = &'c [u32]> + Clone) {
    for level in 0..recorder.posed.layer.shadows.level_count() {
        record_level(recorder, level, runs_at(recorder.posed, level, batches.clone()));
    }
}

/// Records the mean of the shadows of `samples`, each a posed layer and its moving batches.
///
/// The mean of blurred pictures is the blur of their mean, so a level with one blur in all samples is blurred once.
pub(crate) fn record_mean_shadows<'a, 'c, B: Iterator<Item = &'c [u32]> + Clone>(
    list: &mut DisplayList<'a>,
    levels: usize,
    samples: impl Iterator<Item = (PosedLayer<'a>, B)> + Clone,
) {
    for level in 0..levels {
        let all =
            samples.clone().flat_map(|(posed, batches)| runs_at(posed, level, batches).map(move |run| (posed, run)));
        let Some((_, (_, first))) = all.clone().next() else { continue };
        let is_shared = all.clone().all(|(_, (_, shadow))| shadow.sigma == first.sigma);
        let bounds_of = |(posed, (clusters, shadow)): (PosedLayer<'a>, (&[u32], Shadow))| {
            let reach = if is_shared { Vec2::ZERO } else { blur_reach(Vec2::splat(shadow.sigma)) };
            sharp_bounds(posed, clusters, &shadow).inflated(reach)
        };
        let sigma = if is_shared { first.sigma } else { 0.0 };
        list.push_group(all.map(bounds_of).fold(Rect::EMPTY, Rect::union), Vec2::splat(sigma));
        for (posed, batches) in samples.clone() {
            let (recorder, runs) = (&mut Recorder::new(posed, list), runs_at(posed, level, batches));
            if is_shared {
                recorder.tag = tag_of(level, &first);
                runs.for_each(|(clusters, shadow)| record_shadow(recorder, clusters, &shadow, 0.0));
            } else {
                record_level(recorder, level, runs);
            }
            list.end_sample();
        }
        list.pop_group(Composite { gain: if is_shared { first.gain } else { 1.0 }, ..Composite::OVER }, None);
    }
}

/// The runs of `batches` that cast one shadow at `level`, each with it.
fn runs_at<'c>(
    posed: PosedLayer<'_>,
    level: usize,
    batches: impl Iterator<Item = &'c [u32]> + Clone,
) -> impl Iterator<Item = (&'c [u32], Shadow)> + Clone {
    let shadow_of = move |cluster: u32| posed.layer.shadows.at(level, posed.data(cluster));
    // Most texts have no shadow track, and need not be gone through for it.
    let is_cast = posed.all_data().any(|data| posed.layer.shadows.at(level, data).is_some());
    let runs = posed.runs_of_one_opacity(batches.take(if is_cast { usize::MAX } else { 0 }));
    let solid_of =
        move |cluster: u32| posed.solids.of(cluster).filter(|(solid, _)| solid.has_sides).map(|(_, lead)| lead);
    let runs = runs
        .flat_map(move |run| run.chunk_by(move |&a, &b| shadow_of(a) == shadow_of(b) && solid_of(a) == solid_of(b)));
    runs.filter_map(move |run| Some((run, shadow_of(run[0])?)))
}

fn tag_of(level: usize, shadow: &Shadow) -> Tag {
    Tag { role: if shadow.sigma > 0.0 { Role::SoftShadow } else { Role::Shadow }, level: level as u16 }
}

/// Neighbours with one blur are drawn sharp and blurred together. That costs less, and their light adds up.
fn record_level<'c>(
    recorder: &mut Recorder<'_, '_>,
    level: usize,
    mut runs: impl Iterator<Item = (&'c [u32], Shadow)> + Clone,
) {
    let posed = recorder.posed;
    while let Some((clusters, shadow)) = runs.next() {
        recorder.tag = tag_of(level, &shadow);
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
        } else if let Some((solid, lead)) = posed.solids.of(run[0]).filter(|(solid, _)| solid.has_sides) {
            // The first cluster of a solid casts all of its shadow.
            if run.contains(&lead) {
                recorder.list.add_shape(placed(posed, &solid.silhouette, lead));
                let state = DrawState { transform: translated(solid.transform, shadow.offset), ..state };
                recorder.fill(&paint, state.opacity, Cutouts::NONE, &state);
            }
        } else {
            recorder.add_shapes(run, &state, |shapes| shapes.outermost().or(plain_fill(shapes)));
            if posed.layer.strokes.dashed.is_some() {
                recorder.add_shapes(run, &state, plain_fill);
            }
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
