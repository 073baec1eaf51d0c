//! A scene under live control.

use std::sync::{Mutex, PoisonError};

use kinetype::LivePhase;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::scene::{Picture, Scene, to_array};

#[pyclass(frozen)]
pub struct Live(Mutex<kinetype::Live>);

#[pymethods]
impl Live {
    #[new]
    fn new(py: Python<'_>, scene: &Scene, transition: Option<f64>) -> PyResult<Self> {
        let mut live = py.detach(|| kinetype::Live::new(scene.spec.clone(), &scene.fonts)).or_raise()?;
        transition.into_iter().try_for_each(|seconds| live.set_transition(seconds)).or_raise()?;
        Ok(Self(Mutex::new(live)))
    }

    fn play(&self, py: Python<'_>, time: f64) -> PyResult<()> {
        self.with(py, |live| live.play(time)).or_raise()
    }

    fn stop(&self, py: Python<'_>, time: f64) -> PyResult<()> {
        self.with(py, |live| live.stop(time)).or_raise()
    }

    fn skip(&self, py: Python<'_>, time: f64) -> PyResult<()> {
        self.with(py, |live| live.skip(time)).or_raise()
    }

    fn update(&self, py: Python<'_>, time: f64, values: Vec<(String, String)>) -> PyResult<()> {
        self.with(py, |live| live.update(time, &values.into_iter().collect())).or_raise()
    }

    fn phase(&self, py: Python<'_>, time: f64) -> &'static str {
        match self.with(py, |live| live.phase(time)) {
            LivePhase::Entering => "entering",
            LivePhase::Holding => "holding",
            LivePhase::Exiting => "exiting",
            _ => "off",
        }
    }

    fn settles_at(&self, py: Python<'_>) -> f64 {
        self.with(py, |live| live.settles_at())
    }

    fn is_still(&self, py: Python<'_>, time: f64) -> bool {
        self.with(py, |live| live.is_still(time))
    }

    fn frame<'py>(&self, py: Python<'py>, time: f64) -> PyResult<Picture<'py>> {
        to_array(py, self.with(py, |live| live.render(time).map(|frame| frame.to_image())).or_raise()?)
    }
}

impl Live {
    /// Runs `work` with the GIL released.
    fn with<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut kinetype::Live) -> T + Send) -> T {
        py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
