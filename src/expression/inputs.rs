//! All that an expression can read.

use glam::Vec2;

use crate::audio::Levels;

/// What an expression is evaluated on: a run of neighbouring units, at one time.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    /// The layer's seconds.
    pub(crate) time: f64,
    /// On the layer's clock.
    pub(crate) sound: &'a Levels,
    /// The index of the run's first unit, among `count`.
    pub(crate) first: usize,
    pub(crate) count: usize,
    /// How far each unit of the run is through `duration`, in seconds.
    pub(crate) elapsed: &'a [f64],
    pub(crate) duration: f64,
    /// Each unit's middle, from the run's first on. Like `size`, it is as in [`Places`], or unset if nothing reads it.
    pub(crate) middles: &'a [Vec2],
    pub(crate) size: Vec2,
    /// That of `noise` and `random(key)`, on which all of a preset's expressions agree.
    pub(crate) seed: u64,
    /// That of each unit's own draws.
    pub(crate) stream: u64,
}

impl Inputs<'_> {
    /// The part of the run that starts `offset` units in.
    pub(crate) fn skip(&self, offset: usize) -> Self {
        let middles = self.middles.get(offset..).unwrap_or_default();
        Self { first: self.first + offset, elapsed: &self.elapsed[offset..], middles, ..*self }
    }
}

/// Where the units of a block are at rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    /// In fractions of the block, from its top left.
    pub(crate) middles: Vec<Vec2>,
    /// The block's, in ems.
    pub(crate) size: Vec2,
}
