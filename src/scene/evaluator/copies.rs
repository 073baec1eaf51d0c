//! Adds a layer's copies to a frame's state.

use std::ops::Range;

use super::{Context, Walk};
use crate::display::CopyTag;
use crate::preset::CopyLook;
use crate::scene::copies::{channel_mode, shape_of};
use crate::scene::frame_state::{CopyState, LayerState};

impl Walk<'_> {
    /// Adds those that show, of the layer of `node`, whose `state` has its own frames. Returns their places.
    pub(super) fn copies(&mut self, node: usize, state: &LayerState, context: Context) -> Range<usize> {
        let (layer, start) = (&*state.layer, self.state.copies.len());
        let (count, first) = (state.prepared().0.character_count(), state.prepared().1);
        let Some(time) = context.at.time.filter(|_| !layer.characters.is_empty() && count > 0) else {
            return start..start;
        };
        let samples = state.frames.len() / count;
        self.evaluator.copies.scratch.waited = self.evaluator.poser.scratch.waited;
        let all = layer.timeline.copies();
        let total = all.clone().count().min(i16::MAX as usize) as i16;
        for (copy, number) in all.zip(0..total) {
            if layer.timeline.copy_opacity(&copy, (time - layer.start).max(0.0)) <= 0.0 {
                continue;
            }
            let (from, is_glint) = (self.length, copy.copy.look == CopyLook::Glint);
            // A glint is a flash, which has no motion blur.
            for sample in if is_glint { samples / 2..samples / 2 + 1 } else { 0..samples } {
                let at = self.samples(context).nth(sample).filter(|_| samples > 1).unwrap_or(context.at);
                let base = &self.state.frames[state.frames.start + sample * count..][..count];
                let is_evaluated = self.evaluator.copies.pose(
                    layer,
                    &copy,
                    layer.sample_time(time, at.time.unwrap_or(time)),
                    first,
                    base,
                );
                let frames = self.reserve(self.evaluator.copies.frames.len());
                self.state.frames[frames.clone()].copy_from_slice(&self.evaluator.copies.frames);
                if is_evaluated && copy.copy.color.a <= 0.0 {
                    self.inherit_paint(node, context.at, frames);
                }
            }
            let own = &self.state.frames[from + if is_glint { count } else { 0 }..self.length];
            let is_channel = copy.copy.look == CopyLook::Channels;
            if own.iter().all(|data| data.opacity <= 0.0 || data.scale.x == 0.0) {
                self.length = from;
                continue;
            }
            self.state.copies.push(CopyState {
                frames: from..self.length,
                shape: shape_of(&copy),
                tag: CopyTag { order: if copy.copy.is_above { number + 1 } else { number - total }, is_channel },
                channel: is_channel.then(|| (copy.copy.seed, channel_mode(layer))),
            });
        }
        start..self.state.copies.len()
    }
}
