//! When each layer starts, and how long it lasts: by its own fields, by its sequence, or by its scrolling.

use super::layout::Placed;
use super::spec::FlatLayer;
use crate::playback::{Extent, Timeline};

/// Seconds for which a layer in a sequence is shown, if it has neither presets nor a hold.
const STILL: f64 = 1.0;

/// A layer's place in time, in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// From the scene's start.
    pub(super) start: f64,
    /// Its own, or what is left of its group's. Without one, it lasts to the scene's end.
    pub(super) duration: Option<f64>,
    /// How long it needs.
    pub(super) extent: Extent,
    /// How long it has the stage: its duration, or its entrance and its hold.
    pub(super) turn: f64,
}

/// `crossings` are the seconds that scrolling takes. A timeline is told what else has to arrive before its hold.
pub(super) fn schedule(
    layers: &[FlatLayer],
    placed: &[Placed],
    timelines: &mut [Timeline],
    crossings: &[Option<f64>],
) -> Vec<Span> {
    let (count, rest) = (layers.len(), Extent { length: 0.0, is_loop: false, is_seamless: false });
    let mut spans = vec![Span { start: 0.0, duration: None, extent: rest, turn: 0.0 }; count];
    // For each: when all in it has entered, how long all in it needs, and whether anything in it leaves.
    let mut inner = vec![(0.0, 0.0, false); count];
    let mut is_skipped = vec![false; count];
    for (index, layer) in layers.iter().enumerate().rev() {
        let (mut arrival, last_key) = layer.spec.key_times().unzip();
        let (mut length, mut leaves, mut next) = (0.0f64, false, 0.0f64);
        for &child in &layer.children {
            let (span, (entered, needed, exits)) = (&mut spans[child], inner[child]);
            let is_absent = placed[child].content.block().is_empty() || !layers[child].spec.get_visible();
            let mut needed = needed;
            if let Some(sequence) = layer.spec.sequence {
                span.start += next;
                is_skipped[child] = placed[child].content.block().is_empty();

                if !is_absent {
                    let own = if sequence.keep { span.turn } else { needed };
                    span.turn = if own > 0.0 || span.duration.is_some() { own } else { STILL };
                    (next, needed) =
                        ((span.start + span.turn - sequence.overlap).max(span.start), needed.max(span.turn));
                    span.duration = (!sequence.keep).then_some(span.turn);
                    span.extent = Extent { length: needed, ..rest };
                }
            }
            if !is_absent {
                let has_entrance = entered > 0.0 || span.start > 0.0 || layer.spec.sequence.is_some();
                let entered = if layer.spec.sequence.is_some() { span.turn } else { entered };
                arrival = arrival.into_iter().chain(has_entrance.then_some(span.start + entered)).reduce(f64::max);
                (length, leaves) = (length.max(span.start + needed), leaves || exits);
            }
        }
        let timeline = &mut timelines[index];
        let is_staged = layer.spec.hold.is_some() || timeline.exit_length().is_some();
        arrival.filter(|_| is_staged || last_key.is_some()).into_iter().for_each(|time| timeline.arrive_at(time));
        let (mut extent, duration) = (timeline.extent(), layer.spec.duration.or(crossings[index]));
        extent.length = extent.length.max(last_key.unwrap_or(0.0));
        let (entered, needed) =
            (timeline.entrance_end().max(arrival.unwrap_or(0.0)), duration.unwrap_or(extent.length.max(length)));
        let turn = duration.unwrap_or(if leaves && !is_staged {
            entered
        } else {
            needed - timeline.exit_length().unwrap_or(0.0)
        });
        spans[index] = Span { start: layer.spec.start, duration, extent, turn };
        inner[index] = (entered.min(needed), needed, leaves || timeline.exit_length().is_some());
    }
    for (index, layer) in layers.iter().enumerate() {
        if let Some(parent) = layer.parent {
            is_skipped[index] |= is_skipped[parent];
            let (group, span) = (spans[parent], &mut spans[index]);
            if is_skipped[index] {
                *span = Span { start: 0.0, duration: None, extent: rest, turn: 0.0 };
            }

            let left = group.duration.map(|duration| (duration - span.start).max(0.0));
            (span.start, span.duration) =
                (group.start + span.start, span.duration.into_iter().chain(left).reduce(f64::min));
        }
    }
    spans
}
