//! The files that JavaScript has given a title, and those that its scene looked for in vain.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use kinetype::{Assets, MemoryAssets};

#[derive(Default)]
pub struct Files(Mutex<State>);

#[derive(Default)]
struct State {
    given: MemoryAssets,
    /// Counts the files that were replaced, since a font is read again only when its version changes.
    version: u64,
    missing: Vec<String>,
}

impl Files {
    pub fn add(&self, path: &str, bytes: &[u8]) {
        let mut state = self.state();
        state.version += u64::from(state.given.version(path.as_ref()).is_some());
        state.given = std::mem::take(&mut state.given).with_file(path, bytes);
    }

    pub fn take_missing(&self) -> Vec<String> {
        std::mem::take(&mut self.state().missing)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Assets for Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        self.version(path).ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = Vec::new();
        self.state().given.open(path)?.read_to_end(&mut bytes)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn version(&self, path: &Path) -> Option<u64> {
        let mut state = self.state();
        let is_given = state.given.version(path).is_some();
        if !is_given {
            state.missing.push(path.to_string_lossy().into_owned());
        }
        is_given.then_some(state.version)
    }
}
