//! The frame data of a layer's copies, and where they are.

use glam::Vec4;

use super::layer::BoundLayer;
use crate::animation::separation;
use crate::display::{CompositeMode, ShapeBuilder};
use crate::paint::{CopyPainter, CopyShape};
use crate::playback::{LayerCopy, Scratch};
use crate::preset::CopyLook;
use crate::{AnimationFrameData, Color, Rect};

/// Taken from a copy's depth, so that none is left.
const FLAT: f32 = -1e9;

/// One thread's working storage.
#[derive(Default)]
pub(super) struct CopyPoser {
    pub(super) scratch: Scratch,
    /// What the last [`pose`](Self::pose) gave.
    pub(super) frames: Vec<AnimationFrameData>,
    other: Vec<AnimationFrameData>,
    shares: Vec<f32>,
    painter: CopyPainter,
}

pub(super) fn shape_of(LayerCopy { copy, .. }: &LayerCopy<'_>) -> CopyShape {
    match copy.look {
        CopyLook::Fill | CopyLook::Channels => CopyShape::Letter,
        CopyLook::Outline => CopyShape::Outline { width: copy.width },
        CopyLook::Glint => CopyShape::Glint { width: copy.width, seed: copy.seed },
    }
}

/// How a layer's channels add up to its colours. Light text is taken to lie on black, and dark text on white.
pub(super) fn channel_mode(layer: &BoundLayer) -> CompositeMode {
    let color = if layer.style.color.a > 0.0 { layer.style.color } else { layer.style.stroke_color };
    let is_dark = layer.style.fill.is_none() && color.r.max(color.g).max(color.b) < 0.2;
    if is_dark { CompositeMode::Darken } else { CompositeMode::Lighten }
}

impl CopyPoser {
    /// Works out the frames of `copy` at the scene's `time`, when the characters from `first` on have `base`. Returns
    /// whether they come from the layer's presets alone, and not from `base`.
    pub(super) fn pose(
        &mut self,
        layer: &BoundLayer,
        copy: &LayerCopy<'_>,
        time: f64,
        first: usize,
        base: &[AnimationFrameData],
    ) -> bool {
        let (timeline, at, own) = (&layer.timeline, ((time - layer.start).max(0.0), first), copy.copy);
        let (opacity, span) = (timeline.copy_opacity(copy, at.0), copy.span());
        let opacity = |index: usize| if span.contains(&index) && own.selects(index) { opacity } else { 0.0 };
        self.frames.clear();
        self.frames.extend_from_slice(base);
        if own.look == CopyLook::Glint {
            self.frames.extend_from_slice(base);
            let (letters, glints) = self.frames.split_at_mut(base.len());
            timeline.evaluate_copy_tracks(copy, at, self.scratch.waited, glints);
            for (index, (letter, glint)) in (first..).zip(letters.iter_mut().zip(glints)) {
                (letter.extrude, letter.long_shadow) = (FLAT, FLAT);
                glint.fill_color = Vec4::ONE.lerp(Vec4::from(own.color).with_w(1.0), own.color.a).into();
                glint.opacity *= opacity(index);
            }
            return false;
        }

        let evaluate = |lagged, scratch: &mut Scratch, frame: &mut [AnimationFrameData]| {
            timeline.evaluate_part(lagged, first, scratch, frame);
            layer
                .sequence_part
                .iter()
                .for_each(|place| place.apply(place.nearest_in_segment(at.0, lagged), scratch, frame));
        };
        let is_evaluated = timeline.move_copy(copy, at, &mut self.scratch, &mut self.frames, evaluate);
        let units = &layer.content.units()[first..];
        let margin = if own.look == CopyLook::Outline { own.width } else { 0.0 };
        self.shares.clear();
        self.shares.resize(base.len(), 0.0);
        // The three channels show together, as soon as red or blue has left.
        let steps = if own.look == CopyLook::Channels { &[1, -1] } else { std::slice::from_ref(&own.step) };
        for &step in steps {
            if step != own.step {
                self.other.clear();
                self.other.extend_from_slice(base);
                timeline.move_copy(&copy.at_step(step), at, &mut self.scratch, &mut self.other, evaluate);
            }
            let moved = if step == own.step { &self.frames } else { &self.other };
            for (index, share) in self.shares.iter_mut().enumerate().filter(|(index, _)| moved[*index].opacity > 0.0) {
                *share = share.max(separation(&moved[index], &base[index], units[index].font_size, margin));
            }
        }
        for (index, (data, share)) in (first..).zip(self.frames.iter_mut().zip(&self.shares)) {
            data.opacity *= share * opacity(index);
            (data.extrude, data.long_shadow) = (FLAT, FLAT);
            if own.look == CopyLook::Channels {
                keep_channel(layer, index, (1 - own.step) as usize, data);
            } else if own.color.a > 0.0 {
                (data.fill_color, data.stroke_color, data.bevel, data.shine) = (own.color, own.color, FLAT, 0.0);
            }
        }
        is_evaluated
    }

    /// Around all that the copies of `layer` draw at the scene's `time`, when its characters have `frame`.
    pub(super) fn bounds(
        &mut self,
        layer: &BoundLayer,
        time: f64,
        frame: &[AnimationFrameData],
        builder: &mut ShapeBuilder,
    ) -> Rect {
        let mut bounds = Rect::EMPTY;
        for copy in layer.timeline.copies().filter(|_| layer.is_shown(time) && !layer.characters.is_empty()) {
            self.pose(layer, &copy, time, 0, frame);
            bounds = bounds.union(self.painter.bounds(&layer.prepared, &self.frames, shape_of(&copy), builder));
        }
        bounds
    }
}

/// Leaves the character at `index` only one `channel` of its colours. The others become those of the background.
fn keep_channel(layer: &BoundLayer, index: usize, channel: usize, data: &mut AnimationFrameData) {
    let (kept, is_dark) = (Vec4::AXES[channel] + Vec4::W, channel_mode(layer) == CompositeMode::Darken);
    let filtered = |own: Color, replacement: Color| {
        let color = Vec4::from(own).lerp(replacement.into(), replacement.a).with_w(own.a.max(replacement.a).ceil());
        Color::from(color * kept + (Vec4::ONE - kept) * f32::from(is_dark))
    };
    data.stroke_color = filtered(layer.style.stroke_color, data.stroke_color);
    if is_dark {
        let own = layer.prepared.clusters[layer.prepared.cluster_of[index] as usize].color;
        data.fill_color = filtered(own, data.fill_color);
    } else {
        data.color = (Vec4::from(data.color) * kept).into();
    }
}
