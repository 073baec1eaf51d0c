//! Warnings about layers that are valid, but probably not what was meant.

use std::collections::HashSet;

use super::BoundLayer;
use super::timing::Timing;
use crate::curve::INSTANT;
use crate::message::{Message, Term, message};
use crate::preset::TrackType;
use crate::{Style, Warning, WarningKind};

/// Adds each layer's warnings, and drops those that are said twice.
pub(super) fn collect(layers: &[BoundLayer], timing: Timing, warnings: &mut Vec<Warning>) {
    for (index, layer) in layers.iter().enumerate() {
        warnings.extend(layer.subject.layout().into_iter().flat_map(|layout| layout.warnings.iter().cloned()));
        let prefix = if layers.len() == 1 { String::new() } else { format!("in layers[{index}], ") };
        let messages = [cut_off(layer, timing).map(Message::from), unseen_stroke(layer), unseen_box(&layer.style)]
            .into_iter()
            .flatten();
        warnings.extend(messages.map(|message| Warning::new(WarningKind::LikelyMistake, message).prefixed(&prefix)));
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
