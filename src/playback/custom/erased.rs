//! Type-erased custom tracks.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

use super::CustomTrack;
use crate::animation::WeightedTime;

/// A type-erased [`CustomTrack`]. States stay on the stack, so mixing allocates nothing.
#[derive(Clone)]
pub(in crate::playback) struct ErasedTrack {
    track: Arc<dyn DynTrack>,
    target_type: TypeId,
    state_type: TypeId,
}

/// One track's part in a mix.
pub(in crate::playback) struct Input<'a> {
    pub(in crate::playback) track: &'a ErasedTrack,
    /// `None` where the track does not apply, and so is at rest.
    pub(in crate::playback) time: Option<WeightedTime>,
    /// How far the average so far moves towards its state.
    pub(in crate::playback) fraction: f32,
}

impl ErasedTrack {
    pub(super) fn new<T: CustomTrack>(track: T) -> Self {
        Self { track: Arc::new(track), target_type: TypeId::of::<T::Target>(), state_type: TypeId::of::<T::State>() }
    }

    pub(in crate::playback) fn blend_id(&self) -> &str {
        self.track.id()
    }

    pub(in crate::playback) fn duration(&self) -> f64 {
        self.track.seconds()
    }

    pub(in crate::playback) fn is_for(&self, target_type: TypeId) -> bool {
        self.target_type == target_type
    }

    pub(super) fn has_types_of(&self, other: &Self) -> bool {
        (self.target_type, self.state_type) == (other.target_type, other.state_type)
    }

    /// Applies to `target` the state that is `influence` of the way from rest to the average of `inputs`.
    pub(in crate::playback) fn blend(
        &self,
        inputs: &mut dyn Iterator<Item = Input>,
        influence: f32,
        target: &mut dyn Any,
    ) {
        self.track.blend(inputs, influence, target);
    }
}

impl fmt::Debug for ErasedTrack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CustomTrack").field(&self.blend_id()).finish()
    }
}

trait DynTrack: Send + Sync {
    fn id(&self) -> &str;
    fn seconds(&self) -> f64;
    /// Fills `state`, which is an `Option` of the track's state.
    fn sample(&self, target: &dyn Any, time: Option<WeightedTime>, state: &mut dyn Any);
    fn blend(&self, inputs: &mut dyn Iterator<Item = Input>, influence: f32, target: &mut dyn Any);
}

impl<T: CustomTrack> DynTrack for T {
    fn id(&self) -> &str {
        self.blend_id()
    }

    fn seconds(&self) -> f64 {
        self.duration()
    }

    fn sample(&self, target: &dyn Any, time: Option<WeightedTime>, state: &mut dyn Any) {
        if let (Some(target), Some(state)) = (target.downcast_ref(), state.downcast_mut::<Option<T::State>>()) {
            *state = Some(match time {
                Some(WeightedTime { time, weight }) => {
                    from_rest(self, target, self.calculate_state(target, time), weight)
                }
                None => self.rest_state(target),
            });
        }
    }

    fn blend(&self, inputs: &mut dyn Iterator<Item = Input>, influence: f32, target: &mut dyn Any) {
        let Some(target) = target.downcast_mut::<T::Target>() else { return };
        let states = inputs.filter_map(|input| {
            let mut state: Option<T::State> = None;
            input.track.track.sample(&*target, input.time, &mut state);
            Some((state?, input.fraction))
        });
        let state = match states.reduce(|(a, _), (b, t)| (self.mix_state(a, b, t), t)) {
            Some((average, _)) => from_rest(self, target, average, influence),
            None => self.rest_state(target),
        };
        self.apply_state(target, state);
    }
}

fn from_rest<T: CustomTrack>(track: &T, target: &T::Target, state: T::State, t: f32) -> T::State {
    if t < 1.0 { track.mix_state(track.rest_state(target), state, t) } else { state }
}
