//! Reads assets within their limits, and keeps a list of those that were used.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, Weak};

use super::{Assets, FolderAssets};
use crate::checksum::checksum;
use crate::input::json::Document;
use crate::input::{absolute, read_opened};
use crate::lock::lock;
use crate::{Result, limits};

/// One build's access to its assets. Clones share the list.
#[derive(Clone)]
pub(crate) struct Loader {
    assets: Arc<dyn Assets>,
    used: Arc<Mutex<Used>>,
}

#[derive(Default)]
struct Used {
    /// The CRC of each asset whose bytes were read.
    checksums: BTreeMap<PathBuf, u32>,
    /// Absolute paths.
    files: BTreeSet<PathBuf>,
}

/// Equal for one unchanged file of one [`Assets`].
#[derive(Clone)]
pub(crate) struct FileVersion(Weak<dyn Assets>, Option<u64>);

impl PartialEq for FileVersion {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0) && self.1 == other.1
    }
}

impl Default for Loader {
    /// Reads from disk.
    fn default() -> Self {
        static DISK: LazyLock<Arc<dyn Assets>> = LazyLock::new(|| Arc::new(FolderAssets::default()));
        Self::new(DISK.clone())
    }
}

impl Loader {
    pub(super) fn new(assets: Arc<dyn Assets>) -> Self {
        Self { assets, used: Arc::default() }
    }

    pub(crate) fn has_file(&self, path: &Path) -> bool {
        self.assets.version(path).is_some()
    }

    /// Counts the file as used, for a caller that may have its contents already.
    pub(crate) fn version(&self, path: &Path) -> FileVersion {
        self.count_file(self.file(path));
        FileVersion(Arc::downgrade(&self.assets), self.assets.version(path))
    }

    /// A font's bytes. They are no part of the [`fingerprint`](Self::fingerprint), since a cache may spare the read.
    pub(crate) fn font_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        read_opened(path, self.assets.open(path), limits::BINARY_FILE_BYTES)
    }

    /// A file of at most `limit` bytes.
    pub(crate) fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let bytes = read_opened(path, self.assets.open(path), limit)?;
        self.count_file(self.file(path));
        lock(&self.used).checksums.insert(path.to_owned(), crc32fast::hash(&bytes));
        Ok(bytes)
    }

    /// A JSON file, however it was saved.
    pub(crate) fn document(&self, path: &Path) -> Result<Document> {
        Document::decode(path, &self.bytes(path, limits::TEXT_FILE_BYTES)?)
    }

    /// Where on disk the asset at `path` is, from the root.
    pub(crate) fn file(&self, path: &Path) -> Option<PathBuf> {
        self.assets.file(path).map(|file| absolute(&file))
    }

    /// Counts a file on disk as used, whoever read it.
    pub(crate) fn count_file(&self, file: Option<PathBuf>) {
        lock(&self.used).files.extend(file);
    }

    /// The files on disk that have been used.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        lock(&self.used).files.iter().cloned().collect()
    }

    /// Changes with the contents of the pictures and presets that have been read.
    pub(crate) fn fingerprint(&self) -> u64 {
        checksum(lock(&self.used).checksums.values().collect::<Vec<_>>())
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}
