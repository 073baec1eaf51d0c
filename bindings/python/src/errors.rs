//! Our errors as Python's exceptions, and all messages in Python's words.

use kinetype::{Error, ErrorKind, Term, Warning};
use pyo3::prelude::*;

pyo3::import_exception!(kinetype._errors, InputError);
pyo3::import_exception!(kinetype._errors, OutputError);

/// A title's arguments have the names of a scene's keys, so one name serves both.
fn as_arguments(term: &Term) -> Option<String> {
    Some(match term {
        Term::Field(name) => format!("`{name}`"),
        Term::AutoSize => "`size=\"auto\"`".into(),
        Term::Variable(name) => format!("`variables={{\"{name}\": …}}`"),
        Term::PresetList => "`kinetype.preset_names()`".into(),
        Term::FontList => "the command `kinetype fonts`".into(),
        Term::AsScene => "to `kinetype.Scene`".into(),
        Term::AsPreset => "to `kinetype.Title` after a text".into(),
        Term::Packing => "`Scene.pack`".into(),
        Term::PackOption(name) => format!("the command `kinetype pack --{name}`"),
        _ => return None,
    })
}

pub fn warning_text(warning: &Warning) -> String {
    warning.reworded(as_arguments).to_string()
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| error.reworded(as_arguments)).map_err(|error| match error.kind() {
            ErrorKind::Input => InputError::new_err(error.to_string()),
            _ => OutputError::new_err(error.to_string()),
        })
    }
}

impl<T> OrRaise<T> for serde_json::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| InputError::new_err(error.to_string()))
    }
}
