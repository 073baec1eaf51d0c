//! The native half of the Python package. Structured values cross as JSON, and the Python half gives them types.

mod errors;
mod export;
mod player;
mod scene;
mod state;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use kinetype::preset::Preset;
    use pyo3::prelude::*;

    use crate::errors::OrRaise;
    #[pymodule_export]
    use crate::{player::Player, scene::Scene, state::AnimationState};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| kinetype::cli::run(args))
    }

    #[pyfunction]
    fn preset_names() -> Vec<&'static str> {
        Preset::builtin_names().collect()
    }

    #[pyfunction]
    fn preset_json(reference: &str) -> PyResult<String> {
        Ok(Preset::load(reference).or_raise()?.to_json())
    }
}
