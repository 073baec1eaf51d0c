//! Adds one layer's frame data to a frame's state.

use std::ops::Range;
use std::sync::Arc;

use super::{Context, Walk};
use crate::AnimationFrameData;
use crate::curve::INSTANT;
use crate::paint::Moment;
use crate::preset::{CountMode, TrackType, TrackTypes};
use crate::scene::culling::Window;
use crate::scene::frame_state::{Animation, Excerpt, LayerState, Step};
use crate::scene::layer::BoundLayer;
use crate::scene::poser::Instant;

/// What a group's preset does to a layer as one picture, or not at all. Any other track reaches each character in it.
const NOT_INHERITED: &[TrackType] = {
    use TrackType::*;
    &[
        Opacity,
        Rotation,
        RotationX,
        RotationY,
        Translation,
        Scale,
        Shear,
        Pivot,
        Radial,
        Blur,
        Wipe,
        LetterSpacing,
        LineSpacing,
        PathOffset,
        Advance,
        Write,
    ]
};

impl Walk<'_> {
    /// Adds what the layer of a `node` shows at `time`: its text, or the plates and the texts of a change.
    pub(super) fn parts(&mut self, node: usize, time: f64, context: Context) {
        let (scene, first, mut is_masked) = (self.scene, self.state.steps.len(), false);
        for part in scene.bound_layers()[node].parts_at(time) {
            self.layer(node, part, context);
            if part.sequence_part.as_ref().is_some_and(|it| it.masks_texts()) && self.state.steps.len() > first {
                self.state.steps.push(Step::BeginGroup);
                is_masked = true;
            }
        }
        self.state.steps.extend(is_masked.then_some(Step::EndMasked(first)));
    }

    pub(super) fn layer(&mut self, node: usize, layer: &Arc<BoundLayer>, context: Context) {
        let is_group = layer.characters.is_empty();
        if is_group && !layer.prepared.has_plates() {
            return;
        }
        let excerpt = match &layer.chunks {
            None => None,
            Some(chunks) => {
                let window = Window::new(context.outer, self.scene.viewport().rect());
                let margin = layer.margin(glam::UVec2::from(self.scene.canvas_size()).as_vec2());
                let Some(seen) = window.span(&chunks.bounds, margin) else { return };
                Some(self.excerpt(node, layer, chunks.clusters(seen)))
            }
        };
        let (start, transform) = (self.length, context.outer);
        let mut state = LayerState {
            layer: layer.clone(),
            excerpt,
            transform,
            frames: 0..0,
            copies: 0..0,
            moment: Moment::AT_REST,
        };
        let (count, first) = (state.prepared().0.character_count(), state.prepared().1);
        match (self.animation, context.at.time) {
            (Animation::At(time, _), Some(_)) => {
                // A layer starts and a scene ends at rest, but a loop is blurred at its seam as it is elsewhere.
                let last_frame = self.scene.last_frame();
                let is_at_end = [layer.start, last_frame].iter().any(|end| (time - end).abs() <= INSTANT);
                let is_sharp =
                    is_at_end && !layer.timeline.extent().is_loop || !layer.is_animated() && layer.index.is_some();
                let mut samples = self.samples(context).filter(|_| !is_sharp).peekable();
                for at in samples.peek().is_none().then_some(context.at).into_iter().chain(samples) {
                    let sample = self.reserve(count);
                    layer.pose(
                        layer.sample_time(time, at.time.unwrap_or(time)),
                        first,
                        &mut self.evaluator.poser.scratch,
                        &mut self.state.frames[sample],
                    );
                }
                if self.length - start > count
                    && layer.content.layout().is_some_and(|layout| !layout.numbers.is_empty())
                {
                    self.hold_counts(layer, time, first, start..self.length, count);
                }
                average_fades(&mut self.state.frames[start..self.length], count);
                self.inherit_paint(node, context.at, start..self.length);
                state.moment = layer.moment(time, self.evaluator.poser.scratch.waited);
                state.moment.is_rigid &= !self.scene.tree().inherits(node);
            }
            (animation, _) => {
                let sample = self.reserve(count);
                match animation {
                    Animation::Given(frame) if !is_group && layer.index.is_some() => {
                        self.state.frames[sample].copy_from_slice(&frame[layer.characters.start + first..][..count])
                    }
                    _ => self.state.frames[sample].fill(AnimationFrameData::IDENTITY),
                }
            }
        }
        state.frames = start..self.length;
        state.copies = self.copies(node, &state, context);
        self.state.steps.push(Step::Draw(state));
    }

    /// Gives the `samples` of `count` characters the counts at `time`. Only an odometer's digits move between two values.
    fn hold_counts(&mut self, layer: &BoundLayer, time: f64, first: usize, samples: Range<usize>, count: usize) {
        let exact = self.reserve(count);
        let (samples, exact) = self.state.frames[samples.start..exact.end].split_at_mut(samples.len());
        layer.pose(time, first, &mut self.evaluator.poser.scratch, exact);
        for (data, exact) in samples.iter_mut().zip(exact.iter().cycle()) {
            if data.settings.count.mode != CountMode::Roll {
                (data.count, data.settings.count) = (exact.count, exact.settings.count);
            }
        }
        self.length -= count;
    }

    fn excerpt(&mut self, node: usize, layer: &BoundLayer, clusters: Range<usize>) -> Arc<Excerpt> {
        let (known, key) = (&mut self.evaluator.excerpts, (node, clusters.clone()));
        if let Some((_, excerpt)) = known.iter().find(|(own, _)| *own == key) {
            return excerpt.clone();
        }
        let (prepared, first) = layer.prepared.excerpt(clusters);
        known.push_mut((key, Arc::new(Excerpt { prepared, first }))).1.clone()
    }

    /// Stacks what the presets of a node's groups paint on these `frames`. `size` goes to the first plate that it meets.
    pub(super) fn inherit_paint(&mut self, node: usize, at: Instant, frames: Range<usize>) {
        let (stage, mut takes_size) = (self.scene.stage(), true);
        for inner in stage.tree.outwards(node) {
            let has_plate = |index: usize| stage.layers[index].prepared.has_plates();
            takes_size &=
                !stage.tree.nodes[inner].parent.is_some_and(has_plate) && (inner == node || !has_plate(inner));
            let Some((&top, _)) = self.evaluator.poser.unit(stage, inner, at) else { continue };
            let is_inherited = |field| !NOT_INHERITED.contains(&field) && (takes_size || field != TrackType::Size);
            let all = TrackType::ALL.iter().copied();
            let fields: TrackTypes = all.filter(|&field| is_inherited(field) && !top.is_identity(field)).collect();
            for data in self.state.frames[frames.clone()].iter_mut().filter(|_| fields != TrackTypes::NONE) {
                let mask = data.settings.mask;
                data.stack(&top, fields);
                data.settings.mask = mask;
                if fields.contains(TrackType::Size) && data.transform().is_translation() {
                    data.pivot = top.pivot;
                }
            }
        }
    }
}

/// Gives a character that only fades its mean opacity in all `samples`, which spares drawing it once for each.
fn average_fades(samples: &mut [AnimationFrameData], characters: usize) {
    let count = samples.len() / characters;
    for index in (0..characters).filter(|_| count > 1) {
        let (first, all) = (samples[index], samples[index..].iter().step_by(characters));
        let fades = all.clone().any(|data| data.opacity != first.opacity);
        if fades && all.clone().all(|data| AnimationFrameData { opacity: first.opacity, ..*data } == first) {
            let mean = all.map(|data| data.opacity).sum::<f32>() / count as f32;
            samples[index..].iter_mut().step_by(characters).for_each(|data| data.opacity = mean);
        }
    }
}
