//! Reads assets within their limits, and keeps a list of those that were used.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, Weak};

use super::{Assets, FolderAssets, Pack};
use crate::checksum::checksum;
use crate::input::json::Document;
use crate::input::{absolute, read_opened};
use crate::lock::lock;
use crate::{Result, limits};

/// One build's access to its assets. Clones share the list.
#[derive(Clone)]
pub(crate) struct Loader {
    assets: Arc<dyn Assets>,
    /// The assets, if they are a pack.
    pack: Option<Arc<Pack>>,
    used: Arc<Mutex<Used>>,
}

#[derive(Default)]
struct Used {
    /// The CRC of each asset whose bytes were read.
    checksums: BTreeMap<PathBuf, u32>,
    /// As the scene names them.
    paths: BTreeSet<PathBuf>,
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
        Self::new(DISK.clone(), None)
    }
}

impl Loader {
    pub(super) fn new(assets: Arc<dyn Assets>, pack: Option<Arc<Pack>>) -> Self {
        Self { assets, pack, used: Arc::default() }
    }

    pub(crate) fn pack(&self) -> Option<&Arc<Pack>> {
        self.pack.as_ref()
    }

    /// What its pack holds in place of the SVG or the sound at `path`.
    pub(crate) fn resolved(&self, path: &Path) -> Option<(&Pack, &[u8])> {
        let pack = self.pack.as_deref()?;
        let bytes = pack.resolved(path)?;
        self.count_read(path, bytes);
        Some((pack, bytes))
    }

    pub(crate) fn has_file(&self, path: &Path) -> bool {
        self.assets.version(path).is_some()
    }

    /// Counts the file as used, for a caller that may have its contents already.
    pub(crate) fn version(&self, path: &Path) -> FileVersion {
        self.count_asset(path);
        FileVersion(Arc::downgrade(&self.assets), self.assets.version(path))
    }

    /// A font's or a sound's bytes. They are no part of the [`fingerprint`](Self::fingerprint), since a cache may spare
    /// the read.
    pub(crate) fn unlisted_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        self.read(path, limits::BINARY_FILE_BYTES)
    }

    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        match (self.assets.open(path), &self.pack) {
            (Err(_), Some(pack)) => Err(pack.lacks(path)),
            (opened, _) => read_opened(path, opened, limit),
        }
    }

    /// The asset as a file to seek in, if it is a regular one on disk that the assets give.
    pub(crate) fn seekable(&self, path: &Path) -> Option<File> {
        let file = self.file(path).filter(|file| file.is_file() && self.assets.open(path).is_ok())?;
        File::open(file).ok()
    }

    /// A file of at most `limit` bytes.
    pub(crate) fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        self.read(path, limit).inspect(|bytes| self.count_read(path, bytes))
    }

    fn count_read(&self, path: &Path, bytes: &[u8]) {
        self.count_asset(path);
        lock(&self.used).checksums.insert(path.to_owned(), crc32fast::hash(bytes));
    }

    fn count_asset(&self, path: &Path) {
        self.count_file(self.file(path));
        lock(&self.used).paths.insert(path.to_owned());
    }

    /// The assets that have been used, as the scene names them.
    pub(crate) fn paths(&self) -> BTreeSet<PathBuf> {
        lock(&self.used).paths.clone()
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
