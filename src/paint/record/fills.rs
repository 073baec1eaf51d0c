//! The pass that records fills and pictures.

use glam::Vec2;

use super::recorder::{DrawState, Recorder, plain_fill};
use crate::display::{Composite, Cutouts, Effects, Paint, Relief, Role};
use crate::paint::geometry::gap;
use crate::paint::handwriting::Ink;
use crate::paint::picture::{Coloring, SvgGroup};
use crate::paint::pose::fill_paint::{FillPaint, faded, own_color};
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::contacts::TOUCH;
use crate::paint::prepare::layer::LayerKind;
use crate::paint::prepare::shapes::Outline;
use crate::{AnimationFrameData, Color, Rect};

/// Whether `data` does no more to a fill than move and colour it.
#[inline]
fn is_plain(data: &AnimationFrameData) -> bool {
    data.blur == Vec2::ZERO && data.draw >= 1.0 && data.wipe >= 1.0 && data.shine == 0.0 && data.settings.mask.is_none()
}

pub(crate) fn record_fills<'c>(recorder: &mut Recorder<'_, '_>, batches: impl Iterator<Item = &'c [u32]>) {
    let posed = recorder.posed;
    if !posed.layer.svg_groups.is_empty() {
        return record_in_groups(recorder, batches);
    }
    let is_solid = posed.layer.pattern.is_none() && !posed.layer.has_pictures && posed.layer.kind != LayerKind::Line;
    for batch in batches {
        // Most of most texts: one glyph in one colour, which needs nothing gathered.
        if is_solid
            && let &[cluster] = batch
            && let ([glyph], data) = (posed.glyphs(cluster), posed.data(cluster))
            && is_plain(data)
            && !posed.layer.depth.is_beveled(data)
        {
            let paint = Paint::solid(faded(own_color(posed.cluster(cluster), data), data.opacity));
            let placed = recorder.place(&glyph.shapes.fill, glyph, cluster, Vec2::ZERO);
            recorder.list.add_shape(placed);
            recorder.list.fill(Role::Body.into(), posed.pose(cluster).transform, &paint, &Effects::NONE, Cutouts::NONE);
        } else {
            record_batch(recorder, batch);
        }
    }
}

/// Records the shapes of an SVG, which are in order, within the groups that fade or blend some of them as one.
fn record_in_groups<'c>(recorder: &mut Recorder<'_, '_>, batches: impl Iterator<Item = &'c [u32]>) {
    let (mut groups, mut open) = (recorder.posed.layer.svg_groups.iter().peekable(), Vec::new());
    for batch in batches.chain([&[u32::MAX][..]]) {
        let first = recorder.posed.owner(batch[0]);
        while let Some(SvgGroup { shapes, opacity, mode }) =
            open.pop_if(|group: &mut SvgGroup| group.shapes.end <= first)
        {
            let id = recorder.list.shapes_id(shapes.start, open.len() as u16);
            recorder.list.pop_fitted_group(Vec2::ZERO, Composite { opacity, mode, id, ..Composite::OVER });
        }
        while let Some(group) = groups.next_if(|group| group.shapes.start <= first) {
            if group.shapes.contains(&first) {
                recorder.list.push_fitted_group();
                open.push(group.clone());
            }
        }
        if batch[0] != u32::MAX {
            record_batch(recorder, batch);
        }
    }
}

/// Records each run of one paint and one opacity, the faintest first.
fn record_batch(recorder: &mut Recorder<'_, '_>, batch: &[u32]) {
    let posed = recorder.posed;
    let mut later = batch;
    while let [first, rest @ ..] = later {
        let (paint, state) = (FillPaint::of(posed, *first), DrawState::of(posed, *first));
        let is_same = |&&next: &&u32| posed.data(next).opacity == state.opacity && FillPaint::of(posed, next) == paint;
        let run;
        (run, later) = later.split_at(1 + rest.iter().take_while(is_same).count());
        recorder.tag = Role::Body.into();
        recorder.add_shapes(run, &state, plain_fill);
        let alpha = cut_out_neighbors(recorder, run, later, &state);
        let fill = |list: &mut _| {
            Recorder::new(posed, list).fill(&paint, state.fill_opacity(), Cutouts { alpha, are_beside: true }, &state)
        };
        match posed.layer.depth.bevel(posed.data(*first)) {
            Some(bevel) => recorder.list.lit(Relief::Bevel(bevel), fill),
            None => fill(recorder.list),
        }
        if state.fill_share.is_some() {
            recorder.tag = Role::Pen.into();
            recorder.add_shapes(run, &state, |shapes| plain_fill(shapes).and(Some(&shapes.pen)));
            recorder.fill(&paint, state.opacity, Cutouts::NONE, &state);
        }
        if posed.layer.has_pictures {
            run.iter().for_each(|&cluster| record_pictures(recorder, cluster, &paint, &state, None));
        }
    }
}

/// Adds the clusters of `later` that touch `run` as cutouts, and returns the alpha of their fill.
///
/// That is what joins two colours or two opacities with no seam.
fn cut_out_neighbors(recorder: &mut Recorder<'_, '_>, run: &[u32], later: &[u32], state: &DrawState) -> f32 {
    let posed = recorder.posed;
    let fill_bounds = |&cluster: &u32| {
        let of_glyph = |glyph: &Glyph| glyph.shapes.fill.bounds().translated(glyph.origin);
        let bounds = posed.glyphs(cluster).iter().map(of_glyph).fold(Rect::EMPTY, Rect::union);
        bounds.translated(posed.shift_from(state.lead, cluster))
    };
    let bounds = run.iter().map(fill_bounds).fold(Rect::EMPTY, Rect::union);
    let mut alpha = 1.0f32;
    for &cluster in later.iter().filter(|cluster| gap(bounds, fill_bounds(cluster)) <= TOUCH) {
        recorder.add_cutouts(&[cluster], state, plain_fill);
        alpha = alpha.min(FillPaint::of(posed, cluster).tint.a * posed.data(cluster).opacity);
    }
    alpha * state.fill_share.unwrap_or(1.0)
}

/// Records the pictures of `cluster`, or their silhouettes in the colour `shadow`.
pub(super) fn record_pictures(
    recorder: &mut Recorder<'_, '_>,
    cluster: u32,
    paint: &FillPaint,
    state: &DrawState,
    shadow: Option<Color>,
) {
    let (posed, data) = (recorder.posed, recorder.posed.data(cluster));
    // A photo or an emoji has no outline to write, so it fades in.
    let opacity = state.opacity * if posed.layer.kind == LayerKind::Svg { 1.0 } else { data.draw };
    for glyph in posed.glyphs(cluster) {
        let Some(picture) = &glyph.shapes.picture else { continue };
        let opacity = opacity * glyph.shapes.key.ink.as_ref().map_or(1.0, Ink::share);
        let placed = recorder.place(&glyph.shapes.fill, glyph, cluster, Vec2::ZERO);
        let coloring = match (shadow, &glyph.shapes.key.outline) {
            (Some(color), _) => Coloring::Silhouette(faded(color, opacity)),
            // Emoji keep their colours under a tint that is meant for the letters.
            (None, Outline::Glyph { .. }) => {
                let paint = Paint::solid(faded(Color::WHITE, opacity * data.color.a));
                if recorder.tag.role >= Role::Body {
                    // This shape is empty. It tells a program that draws glyphs itself which one this is.
                    recorder.list.add_shape(placed);
                    recorder.list.fill(Role::Picture.into(), state.transform, &paint, &state.effects, Cutouts::NONE);
                }
                Coloring::Tinted(paint)
            }
            (None, _) => Coloring::Tinted(paint.resolve(posed.layer, opacity)),
        };
        picture.record(recorder.list, placed, state.transform, coloring, &state.effects);
    }
}
