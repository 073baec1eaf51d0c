//! The native half of the Python package. Structured values cross as JSON, and the Python half gives them types.

mod errors;
mod export;
mod live;
mod player;
mod scene;
mod state;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use kinetype::preset::Preset;
    use kinetype::{Fonts, Import};
    use pyo3::prelude::*;

    use crate::errors::{OrRaise, warning_text};
    #[pymodule_export]
    use crate::{live::Live, player::Player, scene::Scene, state::AnimationState};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| kinetype::cli::run(args))
    }

    /// Gives the files that it has written, and the warnings.
    #[pyfunction]
    fn import_lottie(file: PathBuf, folder: PathBuf) -> PyResult<(Vec<PathBuf>, Vec<String>)> {
        let import = Import::load(file, &Fonts::new()).or_raise()?;
        Ok((import.save(folder).or_raise()?, import.warnings().iter().map(warning_text).collect()))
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
