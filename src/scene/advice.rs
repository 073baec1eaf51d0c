//! Warnings about layers that are valid, but probably not what was meant.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;

use super::spec::{FlatLayer, Layer, SceneSpec, lineage};
use super::timing::Timing;
use super::tree::Tree;
use super::{BoundLayer, LayerContent};
use crate::curve::INSTANT;
use crate::display::transformed;
use crate::message::{Message, Term, message};
use crate::preset::TrackType;
use crate::{Rect, Style, Warning, WarningKind};

/// Adds each layer's warnings, with those `of_presets`, and drops those that are said twice.
pub(super) fn collect(
    layers: &[Arc<BoundLayer>],
    written: &[FlatLayer],
    of_presets: Vec<Vec<Warning>>,
    timing: Timing,
    warnings: &mut Vec<Warning>,
) {
    for ((layer, flat), of_presets) in layers.iter().zip(written).zip(of_presets) {
        let of_layout = layer.content.layout().into_iter().flat_map(|layout| layout.warnings.iter().cloned());
        let of_svg = if let LayerContent::Svg { svg, .. } = &layer.content { svg.warning.clone() } else { None };
        let is_absent = flat.parent.is_some() && (layer.content.block().is_empty() || !layer.spec.get_visible());
        let messages = [
            cut_off(layer, timing).filter(|_| !is_absent).map(Message::from),
            unseen_stroke(layer),
            unseen_box(&layer.style),
            nothing_to_count(layer).map(Message::from),
            nothing_to_change(layer),
        ];
        let mistakes = messages.into_iter().flatten().map(|message| Warning::new(WarningKind::LikelyMistake, message));
        let context = flat.context(written.len());
        warnings.extend(
            of_presets.into_iter().chain(of_layout).chain(of_svg).chain(mistakes).map(|it| it.prefixed(&context)),
        );
    }
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert(warning.to_string()));
}

fn cut_off(layer: &BoundLayer, timing: Timing) -> Option<String> {
    let (start, end) = (layer.start, layer.end.min(timing.duration));
    if timing.is_over_before(start) {
        return Some(format!(
            "the start at {start:.2} s comes after the last frame, so it is never shown; lengthen the duration, or \
             start earlier"
        ));
    }
    let arrival = start + layer.timeline.entrance_end();
    let what = if layer.later.is_empty() { "the entrance lasts" } else { "the text goes on changing" };
    (arrival > end + INSTANT).then(|| {
        format!("{what} until {arrival:.2} s, but is cut off at {end:.2} s; lengthen the duration, or speed it up")
    })
}

/// The warning for a text at rest that its groups have carried off the `canvas`.
pub(super) fn off_canvas(layer: &BoundLayer, tree: &Tree, canvas: Vec2) -> Option<Warning> {
    let (index, is_bent) = (layer.index?, layer.style.path.is_some() || layer.style.arc.is_some());
    let layout = layer.content.layout().filter(|_| !layer.scrolls && !is_bent && tree.is_seen(index))?;
    // Keys may bring it in from anywhere.
    let has_keys = tree.outwards(index).any(|it| tree.nodes[it].motion.moves());
    let canvas_rect = Rect { min: Vec2::ZERO, max: canvas }.inflated(Vec2::splat(0.5));
    let is_outside = |rect: Rect| canvas_rect.union(transformed(rect, tree.to_canvas(index))) != canvas_rect;
    (!has_keys && is_outside(layout.block) && is_outside(layout.ink())).then(|| {
        let message = message![
            format!("the text is cut off by the canvas ({}x{}); move its group, or give that a ", canvas.x, canvas.y),
            Term::Field("fit")
        ];
        Warning::new(WarningKind::CutOff, message)
    })
}

fn unseen_stroke(layer: &BoundLayer) -> Option<Message> {
    let is_widened = layer.timeline.clips().any(|clip| clip.fields().contains(TrackType::StrokeWidth));
    let has_color = layer.style.stroke_color != Style::default().stroke_color;
    (has_color && layer.style.stroke_width == 0.0 && !is_widened)
        .then(|| message!["the stroke has a colour but no width, so it is unseen; add ", Term::Field("stroke_width")])
}

/// A variable may rightly hold no number.
fn nothing_to_count(layer: &BoundLayer) -> Option<String> {
    let is_bare =
        |text: &BoundLayer| text.content.layout().is_some_and(|it| it.numbers.is_empty() && !it.characters.is_empty());
    let is_written = layer.spec.text.as_ref().is_none_or(|text| !text.contains('{'));
    (layer.timeline.fields().contains(TrackType::Count) && is_written && layer.texts().all(is_bare)).then(|| {
        format!(
            "the text has no number to count; write one of up to {} digits, such as 1,250, in a font that has all ten",
            crate::limits::NUMBER_DIGITS
        )
    })
}

fn nothing_to_change(layer: &BoundLayer) -> Option<Message> {
    let Layer { change, stay, cycle, .. } = &*layer.spec;
    (layer.later.is_empty() && (!change.0.is_empty() || stay.is_some() || *cycle))
        .then(|| message!["there is only one text, so nothing changes; add another with ", Term::Field("then")])
}

fn unseen_box(style: &Style) -> Option<Message> {
    let is_shaped =
        style.box_scope != Style::default().box_scope || style.box_padding.is_some() || style.box_radius.is_some();
    (is_shaped && style.box_color.is_none())
        .then(|| message!["the box has no colour, so it is unseen; add ", Term::Field("box_color")])
}

/// The warning for a canvas of another size than the one that the layers were placed on, if that spoils their places.
pub(super) fn resized(
    spec: &SceneSpec,
    written: &[FlatLayer],
    layers: &[Arc<BoundLayer>],
    tree: &Tree,
) -> Option<Warning> {
    let ((old_width, old_height), (width, height)) =
        spec.origin.canvas_size.zip(spec.get_size()).filter(|(old, new)| old != new)?;
    // A layer with no position follows its anchor's point of the canvas. One around others follows those.
    let is_stacked = |index: usize| lineage(written, index).skip(1).any(|it| written[it].spec.stack.is_some());
    let placed =
        written.iter().enumerate().filter(|&(index, layer)| !layer.has_relative_position && !is_stacked(index));
    let placed = placed.map(|(_, layer)| &*layer.spec).filter(|_| spec.camera.is_empty());
    let placed = placed.filter(|layer| layer.position.is_some() || layer.stack.is_some() || layer.group.is_none());
    let mut placed = placed.filter(|layer| layer.rect.as_ref().is_none_or(|rect| rect.around.is_empty())).peekable();
    let growth = Vec2::new(width as f32 - old_width as f32, height as f32 - old_height as f32);
    let shift = |layer: &Layer| {
        (layer.position.is_none() && layer.style.path.is_none()).then(|| layer.anchor.fraction() * growth)
    };
    let first = shift(placed.peek()?);
    let canvas = Rect::new(0.0, 0.0, width as f32, height as f32);
    let leaves = |(index, layer): (usize, &Arc<BoundLayer>)| {
        !layer.scrolls && canvas.union(transformed(layer.content.block(), tree.to_canvas(index))) != canvas
    };
    let fault = match () {
        () if growth.min_element() < 0.0 && layers.iter().enumerate().any(leaves) => "some are now off it",
        () if first.is_none() || placed.any(|layer| shift(layer) != first) => {
            "they keep their size and do not stay in their places"
        }
        () => return None,
    };
    let scale = (width as f32 / old_width as f32).min(height as f32 / old_height as f32);
    let message = message![
        format!("the layers were placed on a canvas of {old_width}x{old_height}, and on {width}x{height} {fault}; "),
        "for the same picture at that size, keep the canvas and set ",
        Term::Field("scale"),
        format!(" to {}", (scale * 1e4).round() / 1e4)
    ];
    Some(Warning::new(WarningKind::LikelyMistake, message))
}
