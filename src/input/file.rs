//! The one way in which a user's file becomes bytes.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::decode_file;
use crate::{Error, Result, limits};

#[cfg(any(test, fuzzing))]
static IS_CONFINED: std::sync::Once = std::sync::Once::new();

/// From now on, only files within the current folder are read: a fuzzer's input may name any path.
#[cfg(any(test, fuzzing))]
pub fn confine_reading() {
    IS_CONFINED.call_once(|| {});
}

/// WebAssembly has no files.
pub(crate) fn open_file(path: &Path) -> io::Result<File> {
    #[cfg(any(test, fuzzing))]
    if IS_CONFINED.is_completed() && !path.components().all(|step| matches!(step, std::path::Component::Normal(_))) {
        return Err(ErrorKind::NotFound.into());
    }
    if cfg!(target_family = "wasm") { Err(ErrorKind::NotFound.into()) } else { File::open(path) }
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_opened(path, open_file(path), limit)
}

/// Reads at most `limit` bytes from what was `opened` at `path`. A missing file is the user's mistake, not a failure.
pub(crate) fn read_opened(path: &Path, opened: io::Result<impl Read>, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    opened.and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => {
            Error::input(format!("there is no file {}", path.display())).with_help("check the spelling and the folder")
        }
        ErrorKind::IsADirectory => {
            Error::input(format!("{} is a folder", path.display())).with_help("name a file in it")
        }
        _ => Error::io("read", path, &cause),
    })?;
    if bytes.len() as u64 > limit {
        return Err(Error::input(format!("{} is larger than {} MB", path.display(), limit >> 20))
            .with_help("check that it is the right file"));
    }
    Ok(bytes)
}

/// Reads a text file, however it was saved.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_bytes(path, limits::TEXT_FILE_BYTES).and_then(|bytes| decode_file(&path.display().to_string(), &bytes))
}

/// `path` from the root, so that it names the same file after the current folder has changed.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
