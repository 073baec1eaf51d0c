//! The storage for one posed layer.

use super::alter::Alterer;
use super::extruder::{Extruder, show_near_ends};
use super::overrides::Overrides;
use super::plates::Plates;
use super::posed::PosedLayer;
use super::reshape::Reshaped;
use super::solid::Solids;
use super::state::Pose;
use super::transforms::pose_each;
use crate::AnimationFrameData;
use crate::display::ShapeBuilder;
use crate::paint::prepare::layer::PreparedLayer;

#[derive(Default)]
pub(crate) struct PoseBuffers {
    poses: Vec<Pose>,
    reshaped: Reshaped,
    alterer: Alterer,
    overrides: Overrides,
    pub(crate) plates: Plates,
    solids: Solids,
    extruder: Extruder,
    scale: f32,
}

impl PoseBuffers {
    /// Poses `layer` for a picture that has `scale` px for each of its own.
    pub(crate) fn set(
        &mut self,
        layer: &PreparedLayer,
        frame: &[AnimationFrameData],
        scale: f32,
        builder: &mut ShapeBuilder,
    ) {
        self.set_knowing(layer, frame, false, scale, builder);
    }

    /// As [`set`](Self::set). A frame that `is_rigid` is not searched for anything that changes an outline.
    pub(crate) fn set_knowing(
        &mut self,
        layer: &PreparedLayer,
        frame: &[AnimationFrameData],
        is_rigid: bool,
        scale: f32,
        builder: &mut ShapeBuilder,
    ) {
        self.scale = scale;
        pose_each(layer, frame, is_rigid, &mut self.poses);
        self.reshaped.update(layer, frame, &self.poses, is_rigid, scale, builder);
        let (poses, reshaped) = (&self.poses, &self.reshaped);
        let whole =
            PosedLayer { layer, frame, poses, reshaped, overrides: Overrides::NONE, solids: Solids::NONE, scale };
        self.plates.update(whole, builder);
        if is_rigid {
            self.overrides.clear();
        } else {
            self.alterer.update(whole, &mut self.overrides);
        }
        self.solids.clear();
        let pieces = self.overrides.pieces.iter().map(|piece| &piece.data);
        if frame.iter().take(if is_rigid { 1 } else { usize::MAX }).chain(pieces).any(|data| layer.depth.extends(data))
        {
            show_near_ends(layer, frame, &mut self.poses, &mut self.overrides.pieces);
            let (poses, overrides) = (&self.poses, &self.overrides);
            let flat = PosedLayer { layer, frame, poses, reshaped, overrides, solids: Solids::NONE, scale };
            self.extruder.update(flat, &mut self.solids, builder);
        }
    }

    /// The result, given the `layer` and the `frame` that it was last [`set`](Self::set) for.
    pub(crate) fn posed<'a>(&'a self, layer: &'a PreparedLayer, frame: &'a [AnimationFrameData]) -> PosedLayer<'a> {
        PosedLayer {
            layer,
            frame,
            poses: &self.poses,
            reshaped: &self.reshaped,
            overrides: &self.overrides,
            solids: &self.solids,
            scale: self.scale,
        }
    }
}
