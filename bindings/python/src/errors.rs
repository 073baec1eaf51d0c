//! Our errors as Python's exceptions, with the same messages.

use kinetype::{Error, ErrorKind};
use pyo3::prelude::*;

pyo3::import_exception!(kinetype._errors, InputError);
pyo3::import_exception!(kinetype._errors, OutputError);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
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
