//! The opened file, which other programs may change at any time.

use std::fs;
use std::hash::Hash;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::checksum::checksum;
use crate::export::AtomicFile;
use crate::input::{decode_text, read_bytes};
use crate::lock::lock;
use crate::{Error, Result, limits};

/// A scene or a preset, which need not exist yet.
pub(super) struct OpenedFile {
    /// As the user gave it.
    path: PathBuf,
    /// Held from a save's check to its end.
    saving: Mutex<()>,
}

/// What the file holds. Both are none while it does not exist.
#[derive(Debug, Serialize)]
pub(super) struct Contents {
    text: Option<String>,
    version: Option<String>,
}

/// A new text for the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Revision {
    text: String,
    /// That of the contents which it may replace.
    version: Option<String>,
}

impl OpenedFile {
    /// Without a path, it is a new file in the current folder.
    pub(super) fn open(path: Option<PathBuf>) -> Result<Self> {
        let file = Self { path: path.unwrap_or_else(unused_name), saving: Mutex::default() };
        file.read()?;
        Ok(file)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// It is empty for the current folder.
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub(super) fn read(&self) -> Result<Contents> {
        Ok(Contents::of(self.bytes()?.as_deref()))
    }

    fn bytes(&self) -> Result<Option<Vec<u8>>> {
        let exists = self.path.try_exists().map_err(|cause| Error::io("read", &self.path, &cause))?;
        exists.then(|| read_bytes(&self.path, limits::STUDIO_FILE_BYTES)).transpose()
    }

    /// Replaces the file at once, unless it has changed since the revision's version. Its line ends stay.
    pub(super) fn save(&self, revision: &Revision) -> Result<Contents, Problem> {
        let _saving = lock(&self.saving);
        let old = self.bytes()?;
        let has_crlf = old.as_ref().is_some_and(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n"));
        let text = if has_crlf { revision.text.replace('\n', "\r\n") } else { revision.text.clone() };
        if text.len() as u64 > limits::STUDIO_FILE_BYTES {
            return Err(Problem::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                "the text is too long for the studio to open again",
            ));
        }
        let draft = self.draft(text.as_bytes())?;
        // Checked last, so that an outside change has only the moment of the rename in which to go unseen.
        if self.read()?.version != revision.version {
            return Err(Problem::new(StatusCode::CONFLICT, "another program has changed the file"));
        }
        draft.commit()?;
        Ok(Contents::of(Some(text.as_bytes())))
    }

    /// A link stays a link, and the file keeps its permissions.
    fn draft(&self, bytes: &[u8]) -> Result<AtomicFile> {
        let real_path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let permissions = fs::metadata(&real_path).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(Error::io("write", &self.path, &std::io::ErrorKind::PermissionDenied.into()));
        }
        let mut draft = AtomicFile::create(&real_path)?;
        permissions
            .map_or(Ok(()), |permissions| draft.file().set_permissions(permissions))
            .and_then(|()| draft.write_all(bytes))
            .and_then(|()| draft.file().sync_all())
            .map_err(|cause| Error::io("write", &self.path, &cause))?;
        Ok(draft)
    }
}

impl Contents {
    fn of(bytes: Option<&[u8]>) -> Self {
        Self { text: bytes.map(decode_text), version: bytes.map(digest) }
    }
}

/// A short text that differs when `value` does.
pub(super) fn digest(value: impl Hash) -> String {
    format!("{:016x}", checksum(value))
}

fn unused_name() -> PathBuf {
    let mut path = PathBuf::from("title.json");
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = format!("title-{number}.json").into();
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save_over(file: &OpenedFile, seen: Contents, text: &str) -> Result<Contents, StatusCode> {
        file.save(&Revision { text: text.into(), version: seen.version }).map_err(|problem| problem.status)
    }

    #[test]
    fn a_save_replaces_only_the_version_that_was_seen() {
        let folder = tempfile::tempdir().unwrap();
        let file = OpenedFile::open(Some(folder.path().join("a.json"))).unwrap();
        let (absent, still_absent) = (file.read().unwrap(), file.read().unwrap());
        let first = save_over(&file, absent, "1").unwrap();
        assert_eq!(save_over(&file, still_absent, "2").unwrap_err(), StatusCode::CONFLICT);

        fs::write(file.path(), "3").unwrap();
        assert_eq!(save_over(&file, first, "4").unwrap_err(), StatusCode::CONFLICT);
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "3");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_save_keeps_the_link_the_permissions_and_the_line_ends() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real.json"), folder.path().join("link.json"));
        fs::write(&real, "\u{feff}{\r\n}").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();

        let file = OpenedFile::open(Some(link.clone())).unwrap();
        let seen = file.read().unwrap();
        assert_eq!(seen.text.as_deref(), Some("{\n}"));
        save_over(&file, seen, "[\n]").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "[\r\n]");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_folder_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        assert!(OpenedFile::open(Some(folder.path().into())).is_err());
    }
}
