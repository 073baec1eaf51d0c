//! What a cluster is in the text before its own, and in the next, so that it can be drawn on the way there.

use std::sync::Arc;

use glam::Vec2;

use super::shapes::Outline;
use super::tween::Tween;
use crate::{AnimationFrameData, Rect};

/// The text before a layer's own, or the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbor {
    Before,
    After,
}

/// For each [`Neighbor`], one for each cluster, or none at all.
#[derive(Default)]
pub(crate) struct Counterparts(pub(super) [Vec<Counterpart>; 2]);

#[derive(Clone, Default)]
pub(super) struct Counterpart {
    pub(super) tween: Option<Arc<Tween>>,
    /// The px by which the corners of its pattern's area move.
    pub(super) area: [Vec2; 2],
    /// Likewise, of the cell that its plate covers.
    pub(super) cell: [Vec2; 2],
}

fn moved(rect: Rect, [min, max]: [Vec2; 2], amount: f32) -> Rect {
    Rect { min: rect.min + min * amount, max: rect.max + max * amount }
}

impl Counterparts {
    #[inline]
    fn of(&self, cluster: usize, data: &AnimationFrameData) -> Option<(&Counterpart, f32)> {
        let amount = Some(data.settings.change.amount).filter(|&amount| amount != 0.0)?;
        Some((self.0[usize::from(amount > 0.0)].get(cluster)?, amount.abs()))
    }

    /// What `cluster` shows in place of its glyphs, from the middle of its cell.
    #[inline]
    pub(crate) fn outline(&self, cluster: usize, data: &AnimationFrameData) -> Option<Outline> {
        let (counterpart, amount) = self.of(cluster, data)?;
        Some(Outline::Tween(counterpart.tween.clone()?, amount))
    }

    /// What the pattern of `cluster` spans, if that is `area` at rest.
    #[inline]
    pub(crate) fn area(&self, cluster: usize, data: &AnimationFrameData, area: Rect) -> Rect {
        self.of(cluster, data).map_or(area, |(counterpart, amount)| moved(area, counterpart.area, amount))
    }

    /// What a plate covers for `cluster`, if that is `cell` at rest.
    #[inline]
    pub(crate) fn cell(&self, cluster: usize, data: &AnimationFrameData, cell: Rect) -> Rect {
        self.of(cluster, data).map_or(cell, |(counterpart, amount)| moved(cell, counterpart.cell, amount))
    }
}
