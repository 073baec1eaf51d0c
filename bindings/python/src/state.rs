//! A handle to one clip of a player.

use kinetype::playback::{self, ClipId, Status};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::player::SharedPlayer;

/// The state of one of a player's clips. Times are in seconds.
#[pyclass(frozen, module = "kinetype")]
pub struct AnimationState {
    pub player: SharedPlayer,
    pub clip: ClipId,
}

impl AnimationState {
    fn with<T>(&self, act: impl FnOnce(&mut playback::AnimationState) -> T) -> PyResult<T> {
        self.player.lock().state_mut(self.clip).map(act).or_raise()
    }
}

/// Passes methods and properties through to the engine's state.
macro_rules! state_methods {
    (actions: $($action:ident),*; read: $($read:ident),*; settable: $($get:ident / $set:ident),*) => {
        #[pymethods]
        impl AnimationState {
            $(fn $action(&self) -> PyResult<()> {
                self.with(playback::AnimationState::$action)
            })*

            $(#[getter]
            fn $read(&self) -> PyResult<f64> {
                self.with(|state| state.$read())
            })*

            $(#[getter]
            fn $get(&self) -> PyResult<f64> {
                self.with(|state| state.$get())
            }

            #[setter]
            fn $set(&self, value: f64) -> PyResult<()> {
                self.with(|state| state.$set(value))?.or_raise()
            })*

            #[getter]
            fn status(&self) -> PyResult<&'static str> {
                self.with(|state| match state.status() {
                    Status::Playing => "playing",
                    Status::Paused => "paused",
                    _ => "stopped",
                })
            }

            #[getter]
            fn wrap_mode(&self) -> PyResult<String> {
                let name = serde_json::to_value(self.with(|state| state.wrap_mode())?).or_raise()?;
                Ok(name.as_str().unwrap_or_default().to_owned())
            }

            #[setter]
            fn set_wrap_mode(&self, name: &str) -> PyResult<()> {
                let mode = serde_json::from_value(name.into()).or_raise()?;
                self.with(|state| state.set_wrap_mode(mode))
            }
        }
    };
}

state_methods! {
    actions: play, pause, resume, stop, skip_to_end;
    read: duration, current, fade;
    settable: time / set_time, speed / set_speed, weight / set_weight, delay / set_delay,
        repeat_count / set_repeat_count, fade_in / set_fade_in, fade_out / set_fade_out
}
