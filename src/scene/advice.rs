//! Warnings about layers that are valid, but probably not what was meant.

use std::collections::HashSet;

use glam::Vec2;

use super::BoundLayer;
use super::spec::{FlatLayer, Layer, SceneSpec};
use super::timing::Timing;
use super::tree::Tree;
use crate::curve::INSTANT;
use crate::display::transformed;
use crate::message::{Message, Term, message};
use crate::preset::TrackType;
use crate::{Rect, Style, Warning, WarningKind};

/// Adds each layer's warnings, with those `of_presets`, and drops those that are said twice.
pub(super) fn collect(
    layers: &[BoundLayer],
    written: &[FlatLayer<'_>],
    of_presets: Vec<Vec<Warning>>,
    timing: Timing,
    warnings: &mut Vec<Warning>,
) {
    for ((layer, flat), of_presets) in layers.iter().zip(written).zip(of_presets) {
        let of_layout = layer.content.layout().into_iter().flat_map(|layout| layout.warnings.iter().cloned());
        let messages = [cut_off(layer, timing).map(Message::from), unseen_stroke(layer), unseen_box(&layer.style)];
        let mistakes = messages.into_iter().flatten().map(|message| Warning::new(WarningKind::LikelyMistake, message));
        let context = flat.context(written.len());
        warnings.extend(of_presets.into_iter().chain(of_layout).chain(mistakes).map(|it| it.prefixed(&context)));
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
    (arrival > end + INSTANT).then(|| {
        format!(
            "the entrance lasts until {arrival:.2} s, but is cut off at {end:.2} s; lengthen the duration, or speed it up"
        )
    })
}

fn unseen_stroke(layer: &BoundLayer) -> Option<Message> {
    let is_widened = layer.timeline.clips().any(|clip| clip.fields().contains(TrackType::StrokeWidth));
    let has_color = layer.style.stroke_color != Style::default().stroke_color;
    (has_color && layer.style.stroke_width == 0.0 && !is_widened)
        .then(|| message!["the stroke has a colour but no width, so it is unseen; add ", Term::Field("stroke_width")])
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
    written: &[FlatLayer<'_>],
    layers: &[BoundLayer],
    tree: &Tree,
) -> Option<Warning> {
    let ((old_width, old_height), (width, height)) =
        spec.origin.canvas_size.zip(spec.get_size()).filter(|(old, new)| old != new)?;
    // A layer with no position follows its anchor's point of the canvas. One around others follows those.
    let placed = written.iter().map(|layer| layer.spec);
    let placed = placed.filter(|layer| layer.position.is_some() || layer.group.is_none());
    let mut placed = placed.filter(|layer| layer.rect.as_ref().is_none_or(|rect| rect.around.is_empty())).peekable();
    let growth = Vec2::new(width as f32 - old_width as f32, height as f32 - old_height as f32);
    let shift = |layer: &Layer| {
        (layer.position.is_none() && layer.style.path.is_none()).then(|| layer.anchor.fraction() * growth)
    };
    let first = shift(placed.peek()?);
    let canvas = Rect::new(0.0, 0.0, width as f32, height as f32);
    let leaves = |(index, layer): (usize, &BoundLayer)| {
        canvas.union(transformed(layer.content.block(), tree.to_canvas(index))) != canvas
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
