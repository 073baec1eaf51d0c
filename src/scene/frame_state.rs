//! A scene at one time, as plain values: which layers are shown, where, and with what frame data.

use std::ops::Range;
use std::sync::Arc;

use glam::Mat3;

use super::layer::BoundLayer;
use super::spec::MotionBlur;
use crate::AnimationFrameData;
use crate::display::{CompositeMode, CopyTag, Effects, GroupId};
use crate::paint::{CopyShape, Moment, PreparedLayer};

/// All that decides a picture. Equal states give equal pictures.
#[derive(Default, PartialEq)]
pub(super) struct FrameState {
    /// From the bottom up.
    pub(super) steps: Vec<Step>,
    pub(super) frames: Vec<AnimationFrameData>,
    pub(super) copies: Vec<CopyState>,
}

/// One of a layer's copies.
#[derive(PartialEq)]
pub(super) struct CopyState {
    pub(super) frames: Range<usize>,
    pub(super) shape: CopyShape,
    pub(super) tag: CopyTag,
    /// For a colour channel: what tells its set from others, and how the set's channels combine.
    pub(super) channel: Option<(u32, CompositeMode)>,
}

#[derive(PartialEq)]
pub(super) enum Step {
    Draw(LayerState),
    BeginGroup,
    EndSample,
    /// The effects are in the picture's px.
    EndGroup {
        opacity: f32,
        mode: CompositeMode,
        effects: Effects,
        id: Option<GroupId>,
    },
    /// Ends a group that shows only on the plates which the step with this index has drawn.
    EndMasked(usize),
}

impl Step {
    pub(super) fn end_group(mode: CompositeMode, effects: Effects, id: Option<GroupId>) -> Self {
        Self::EndGroup { opacity: 1.0, mode, effects, id }
    }
}

pub(super) struct LayerState {
    pub(super) layer: Arc<BoundLayer>,
    /// The part that can be seen, of a text that scrolls.
    pub(super) excerpt: Option<Arc<Excerpt>>,
    /// To the picture.
    pub(super) transform: Mat3,
    /// Its units' frame data, in each sample of the shutter.
    pub(super) frames: Range<usize>,
    /// Among the frame's.
    pub(super) copies: Range<usize>,
    pub(super) moment: Moment,
}

pub(super) struct Excerpt {
    pub(super) prepared: PreparedLayer,
    /// Its first character among the layer's.
    pub(super) first: usize,
}

impl LayerState {
    /// What is drawn, and its first character among the layer's.
    pub(super) fn prepared(&self) -> (&PreparedLayer, usize) {
        self.excerpt.as_ref().map_or((&self.layer.prepared, 0), |excerpt| (&excerpt.prepared, excerpt.first))
    }
}

impl PartialEq for LayerState {
    fn eq(&self, other: &Self) -> bool {
        let values = |it: &Self| (it.prepared().1, it.transform, it.frames.clone(), it.copies.clone(), it.moment);
        Arc::ptr_eq(&self.layer, &other.layer) && values(self) == values(other)
    }
}

/// Where frame data comes from.
#[derive(Clone, Copy)]
pub(super) enum Animation<'a> {
    /// The layers' presets, at a time in seconds.
    At(f64, MotionBlur),
    /// One for each of the scene's characters. Every layer is shown, at rest.
    Given(&'a [AnimationFrameData]),
}
