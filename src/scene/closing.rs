//! Makes a layer ready to be drawn, once its time in the scene is known.

use super::binding::LayerPresets;
use super::change::Plan;
use super::content::LayerContent;
use super::layer::{BoundLayer, unshared};
use super::layout::Placed;
use super::schedule::Span;
use super::spec::{FlatLayer, lineage};
use super::timing::Timing;
use crate::assets::Loader;
use crate::audio::Levels;
use crate::curve::INSTANT;
use crate::playback::Timeline;
use crate::{Error, Result, Style};

/// All that is settled about the layer at `index`.
pub(super) struct Closing<'a> {
    pub(super) layers: &'a [FlatLayer],
    pub(super) index: usize,
    /// Its first character among the scene's.
    pub(super) first: usize,
    pub(super) span: Span,
    pub(super) timing: Timing,
    pub(super) style: Style,
    pub(super) loader: &'a Loader,
    pub(super) levels: &'a Levels,
}

impl Closing<'_> {
    pub(super) fn close(
        &self,
        placed: Placed,
        timeline: Timeline,
        presets: &LayerPresets,
        plan: Option<Plan>,
    ) -> Result<BoundLayer> {
        let (layer, span, timing) = (&self.layers[self.index], self.span, self.timing);
        // A layer is gone at its end, so that the next can start then. The last frame still shows the final state.
        let end = span.duration.map_or(f64::INFINITY, |duration| span.start + duration);
        let ends_scene = (end - timing.duration).abs() <= INSTANT;
        let end = if ends_scene { end.max(timing.last_frame()) + 2.0 * INSTANT } else { end };
        // An exit may also come from `presets` or from a tag.
        let blame = |error: Error| if layer.spec.exit.0.is_empty() { error } else { error.within("out") };
        let is_absent = layer.parent.is_some() && (placed.content.block().is_empty() || !layer.spec.get_visible());
        let with_exit = |timeline| place_exit(timeline, span, timing, is_absent).map_err(blame);

        let (shift, changes) = (placed.shift, plan.is_some());
        let bind = |content: LayerContent, timeline, presets: Option<&LayerPresets>| {
            let mut bound = BoundLayer::new(content, self.style.clone(), timeline, span.start..end, self.loader)?;
            (bound.index, bound.path) = (Some(self.index), layer.path.clone());
            bound.characters = self.first..self.first + bound.characters.len();
            (bound.spec, bound.scope) = (layer.spec.clone(), layer.scope.clone());
            unshared(&mut bound.prepared).move_path(shift);
            if let Some(presets) = presets {
                bound.tag_clips = presets.tag_count();
                bound.set_marks(&presets.marks);
            }
            if let Some(scroll) = lineage(self.layers, self.index).find_map(|it| self.layers[it].spec.scroll) {
                bound.set_scrolling(scroll.axis() == 0, changes);
            }
            Ok(bound)
        };
        let Some(plan) = plan else { return bind(placed.content, with_exit(timeline)?, Some(presets)) };
        let texts = [placed.content].into_iter().chain(placed.later.into_iter().map(|text| text.content)).collect();
        plan.build(texts, (presets, timeline), &self.levels.starting_at(span.start), with_exit, bind)
    }
}

/// The exit of a layer that `is_absent` need not fit, since its group has left it no time.
fn place_exit(timeline: Timeline, span: Span, timing: Timing, is_absent: bool) -> Result<Timeline> {
    let (duration, exit_end) = if timing.is_over_before(span.start) {
        // It is never shown, which gets a warning of its own.
        let duration = span.duration.unwrap_or(timeline.extent().length);
        (duration, duration)
    } else {
        let duration = span.duration.unwrap_or((timing.duration - span.start).max(0.0));
        (duration, duration.min(timing.last_frame() - span.start))
    };
    timeline.ending(if is_absent { f64::INFINITY } else { duration }, exit_end)
}
