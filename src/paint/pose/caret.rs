//! Where the caret is in one frame: after the last character that is shown.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat3, Vec2};

use super::fill_paint::faded;
use super::posed::PosedLayer;
use super::state::is_shown;
use crate::display::{Shape, transformed_bounds};
use crate::{Color, Rect};

/// From the baseline to the middle of a line, in ems.
const MIDDLE: f32 = 0.35;

/// What the time says of a caret that is lit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CaretState {
    /// It stands before this character at the latest.
    pub(crate) limit: usize,
    /// Whether it goes as the text does, as in an exit.
    pub(crate) fades: bool,
}

impl CaretState {
    pub(crate) const AT_END: Self = Self { limit: usize::MAX, fades: false };
}

pub(crate) struct PosedCaret<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) transform: Mat3,
    pub(crate) color: Color,
}

impl<'a> PosedCaret<'a> {
    pub(crate) fn new(posed: PosedLayer<'a>, state: Option<CaretState>) -> Option<Self> {
        let (caret, state) = posed.layer.caret.as_ref().zip(state).filter(|_| !posed.layer.clusters.is_empty())?;
        let count = posed.layer.clusters.partition_point(|cluster| cluster.character < state.limit) as u32;
        // An edge or a pen that is within a letter, and flying pieces, give it no place to stand.
        if posed
            .frame
            .iter()
            .any(|data| is_shown(data) && (data.wipe < 1.0 || data.write < 1.0 || data.piece_weight > 0.0))
        {
            return None;
        }
        let last = (0..count).rfind(|&cluster| is_shown(posed.data(cluster)));
        let index = last.unwrap_or(0);
        let (cluster, pose, is_rtl) = (posed.cluster(index), posed.pose(index), caret.is_rtl[index as usize]);
        let along = if last.is_some() == is_rtl { cluster.cell.min } else { cluster.cell.max + pose.growth };
        let (angle, point) = match cluster.axis {
            0 => (0.0, along.with_y(cluster.baseline)),
            _ => (FRAC_PI_2, along.with_x(cluster.cell.point(Vec2::splat(0.5)).x - MIDDLE * cluster.font_size)),
        };
        // It stays upright on its line, whatever the letter before it does.
        let place = match posed.layer.bend {
            Some(_) => pose.transform,
            None if posed.data(index).settings.change.amount != 0.0 => {
                Mat3::from_translation(pose.shift + posed.data(index).position_offset)
            }
            None => Mat3::from_translation(pose.shift),
        };
        let scale = Vec2::new(if is_rtl { -1.0 } else { 1.0 }, 1.0) * cluster.font_size / caret.font_size;
        let shown = posed.frame.iter().filter(|data| is_shown(data));
        let opacity = if state.fades { shown.map(|data| data.opacity).fold(0.0, f32::max) } else { 1.0 };
        let transform = place * Mat3::from_scale_angle_translation(scale, angle, point);
        (opacity > 0.0).then(|| Self { shape: &caret.shape, transform, color: faded(caret.color, opacity) })
    }

    pub(crate) fn bounds(&self) -> Rect {
        transformed_bounds(self.shape.bounds(), self.transform)
    }
}
