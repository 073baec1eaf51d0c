//! The pass that records strokes.

use super::recorder::{DrawState, Recorder};
use crate::Color;
use crate::display::{Cutouts, Effects, Role, Tag};
use crate::paint::pose::fill_paint::{FillPaint, replaced};
use crate::paint::pose::posed::PosedLayer;

/// A stroke at least this wide in the picture, in px, covers every pixel that the edge inside it crosses.
const SOLID_WIDTH: f32 = 2.0;

/// Records every stroke of `batches`, the outermost of them all first.
pub(crate) fn record_strokes<'c>(recorder: &mut Recorder<'_, '_>, batches: impl Iterator<Item = &'c [u32]> + Clone) {
    let posed = recorder.posed;
    for (from_outside, (level, stroke)) in posed.layer.strokes.iter().enumerate().rev().enumerate() {
        if stroke.width > 0.0 || posed.widening() > 0.0 {
            recorder.tag = Tag { role: Role::Stroke, level: from_outside as u16 };
            posed.runs_of_one_opacity(batches.clone()).for_each(|run| record_stroke(recorder, run, level));
        }
    }
}

fn record_stroke(recorder: &mut Recorder<'_, '_>, clusters: &[u32], level: usize) {
    let posed = recorder.posed;
    let state = DrawState::of(posed, clusters[0]);
    let is_hidden = clusters.iter().all(|&cluster| hides_stroke(posed, cluster, level, &state));
    // Dashes lie outside their own fill, so cutting that out would only thin their edge.
    let is_outside = level == 0 && posed.layer.strokes.dashed.is_some() && clusters.len() == 1;

    for run in clusters.chunk_by(|&a, &b| stroke_color(posed, a, level) == stroke_color(posed, b, level)) {
        recorder.add_shapes(run, &state, |shapes| Some(&shapes.strokes[level]));
        if !is_hidden && !is_outside {
            recorder.add_cutouts(clusters, &state, |shapes| shapes.outermost_of(level).or(Some(&shapes.fill)));
        }
        if (state.fill_share.is_some() || posed.layer.strokes.dashed.is_some()) && level > 0 {
            // Neither dashes nor a stroke that is being written hold the fill.
            recorder.add_cutouts(clusters, &state, |shapes| Some(&shapes.fill));
        }
        let cutouts = Cutouts { alpha: alpha_inside(posed, run[0], level, &state), are_beside: false };
        recorder.fill(&FillPaint::solid(stroke_color(posed, run[0], level)), state.opacity, cutouts, &state);
    }
}

/// The colour of the stroke at `level`, counted from the inside.
pub(super) fn stroke_color(posed: PosedLayer<'_>, cluster: u32, level: usize) -> Color {
    let color = posed.layer.strokes[level].color;
    if level == 0 { replaced(color, posed.data(cluster).stroke_color) } else { color }
}

fn stroke_width(posed: PosedLayer<'_>, cluster: u32, level: usize) -> f32 {
    posed.layer.strokes[level].width + if level == 0 { posed.data(cluster).stroke_width } else { 0.0 }
}

/// Whether what is drawn over the stroke at `level` hides all of it that lies underneath.
fn hides_stroke(posed: PosedLayer<'_>, cluster: u32, level: usize, state: &DrawState) -> bool {
    let (least_scale, _) = posed.pose(cluster).stretch(posed.cluster(cluster).cell.min);
    state.fill_opacity() >= 1.0
        && state.effects.wipe.is_none()
        && state.effects.blur == Effects::NONE.blur
        && !posed.layer.has_pictures
        && stroke_width(posed, cluster, level) * least_scale * posed.scale >= SOLID_WIDTH
        && FillPaint::of(posed, cluster).is_opaque()
        && (0..level).all(|inner| stroke_color(posed, cluster, inner).a >= 1.0)
}

/// The alpha of what lies just inside the stroke at `level`.
fn alpha_inside(posed: PosedLayer<'_>, cluster: u32, level: usize, state: &DrawState) -> f32 {
    match (0..level).rfind(|&inner| stroke_width(posed, cluster, inner) > 0.0) {
        Some(inner) => stroke_color(posed, cluster, inner).a * state.opacity,
        None => FillPaint::of(posed, cluster).tint.a * state.fill_opacity(),
    }
}
