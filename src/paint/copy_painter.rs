//! Poses and records one of a layer's copies. It has no boxes, marks, shadows or depth of its own.

use super::pose::batches::Batches;
use super::pose::buffers::PoseBuffers;
use super::pose::copies::{Glint, Rings};
use super::prepare::layer::PreparedLayer;
use super::record::copies::{record_glints, record_rings};
use super::record::fills::record_fills;
use super::record::recorder::Recorder;
use super::record::strokes::record_strokes;
use crate::display::{Composite, CopyTag, DisplayList, ShapeBuilder, blur_reach};
use crate::{AnimationFrameData, Rect};

/// What a copy draws for each cluster. Lengths are ems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CopyShape {
    Letter,
    Outline {
        width: f32,
    },
    /// Its frames are the letters', and then the glints' own.
    Glint {
        width: f32,
        seed: u32,
    },
}

/// The working storage for one copy in one frame, which the display list borrows.
#[derive(Default)]
pub(crate) struct CopyPainter {
    /// Those after `sample_count` are kept only for their storage.
    samples: Vec<Sample>,
    sample_count: usize,
    glints: Vec<Glint>,
}

#[derive(Default)]
struct Sample {
    buffers: PoseBuffers,
    batches: Batches,
    rings: Rings,
}

impl CopyPainter {
    /// As [`Painter::pose`](super::Painter::pose).
    pub(crate) fn pose(
        &mut self,
        layer: &PreparedLayer,
        frames: &[AnimationFrameData],
        shape: CopyShape,
        scale: f32,
        builder: &mut ShapeBuilder,
    ) {
        let all = frames.chunks_exact(layer.character_count().max(1));
        let is_one =
            matches!(shape, CopyShape::Glint { .. }) || all.clone().zip(all.clone().skip(1)).all(|(a, b)| a == b);
        self.sample_count = if is_one { all.len().min(1) } else { all.len() };
        self.samples.resize_with(self.samples.len().max(self.sample_count), Sample::default);
        self.glints.clear();
        for (Sample { buffers, batches, rings }, frame) in self.samples[..self.sample_count].iter_mut().zip(all) {
            buffers.set(layer, frame, scale, builder);
            let posed = buffers.posed(layer, frame);
            match shape {
                CopyShape::Letter => batches.gather(posed, |_| true),
                CopyShape::Outline { width } => rings.update(posed, width, builder),
                CopyShape::Glint { width, seed } => {
                    self.glints.extend(posed.visible().filter(|&it| posed.owner(it) == it).filter_map(|cluster| {
                        Glint::new(posed, cluster, &frames[frame.len() + posed.cluster(cluster).character], width, seed)
                    }))
                }
            }
        }
    }

    /// Records what was last [posed](Self::pose).
    pub(crate) fn record<'a>(
        &'a self,
        layer: &'a PreparedLayer,
        frames: &'a [AnimationFrameData],
        (shape, tag): (CopyShape, CopyTag),
        list: &mut DisplayList<'a>,
    ) {
        let is_blurred = self.sample_count > 1;
        list.set_copy(tag);
        if is_blurred {
            list.push_fitted_group();
        }
        for (sample, frame) in
            self.samples[..self.sample_count].iter().zip(frames.chunks_exact(layer.character_count().max(1)))
        {
            let posed = sample.buffers.posed(layer, frame);
            match shape {
                CopyShape::Letter => {
                    record_strokes(&mut Recorder::new(posed, list), sample.batches.iter());
                    record_fills(&mut Recorder::new(posed, list), sample.batches.iter());
                }
                CopyShape::Outline { .. } => record_rings(posed, &sample.rings, list),
                CopyShape::Glint { .. } => record_glints(&self.glints, list),
            }
            if is_blurred {
                list.end_sample();
            }
        }
        if is_blurred {
            list.pop_fitted_group(glam::Vec2::ZERO, Composite::OVER);
        }
        list.set_copy(CopyTag::default());
    }

    /// Around all that a copy with no motion blur inks, in the layer's px.
    pub(crate) fn bounds(
        &mut self,
        layer: &PreparedLayer,
        frames: &[AnimationFrameData],
        shape: CopyShape,
        builder: &mut ShapeBuilder,
    ) -> Rect {
        self.pose(layer, frames, shape, 1.0, builder);
        let Some(sample) = self.samples[..self.sample_count].first() else { return Rect::EMPTY };
        let posed = sample.buffers.posed(layer, frames);
        let ink = |cluster: u32| posed.placed_ink(&[cluster]).inflated(blur_reach(posed.data(cluster).blur));
        match shape {
            CopyShape::Letter => posed.visible().map(ink).fold(Rect::EMPTY, Rect::union),
            CopyShape::Outline { .. } => sample.rings.bounds(posed),
            CopyShape::Glint { .. } => self.glints.iter().map(Glint::bounds).fold(Rect::EMPTY, Rect::union),
        }
    }
}
