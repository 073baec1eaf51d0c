//! The trait of custom tracks, and a character as their target.

use crate::{AnimationFrameData, Rect};

/// A track of the host's own. It is timed, weighted, faded and mixed as a built-in one is.
///
/// Its methods must be pure, because frames are evaluated in any order.
pub trait CustomTrack: Send + Sync + 'static {
    /// What it animates: [`CharacterTarget`] for each character, or a type of the host's.
    type Target: 'static;
    /// Its value at one time.
    type State: 'static;

    /// Tracks with one id are mixed across clips, and must have the same types. A clip takes only one of them.
    fn blend_id(&self) -> &str;

    /// How long it runs for one target, in seconds, unless the preset gives a `duration`.
    fn duration(&self) -> f64;

    /// The state at `time` seconds. For a character that is its local time, after stagger and looping.
    fn calculate_state(&self, target: &Self::Target, time: f64) -> Self::State;

    /// The state `t` of the way from `a` to `b`, where `t` is within 0 … 1.
    fn mix_state(&self, a: Self::State, b: Self::State, t: f32) -> Self::State;

    /// The state that fades start from and end at.
    fn rest_state(&self, target: &Self::Target) -> Self::State;

    /// Writes the mixed state to the target.
    fn apply_state(&self, target: &mut Self::Target, state: Self::State);
}

/// A character, as a custom track sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CharacterTarget {
    /// Its pose and paint, as the built-in tracks left them. This is what the track changes.
    pub frame: AnimationFrameData,
    /// Its index in the whole text.
    pub index: usize,
    /// Its cell at rest, in canvas px.
    pub cell: Rect,
    /// Its em size in px.
    pub font_size: f32,
}
