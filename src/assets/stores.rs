//! The trait that gives files, and its two implementations.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::checksum::checksum;
use crate::input::open_file;

/// Gives a scene or a look the fonts, pictures and presets that it names.
///
/// ```
/// use kinetype::{MemoryAssets, SceneSpec};
///
/// let preset = r#"{ "tracks": [{ "type": "opacity", "from": 0, "to": 1, "duration": 2, "unit": "all" }] }"#;
/// let assets = MemoryAssets::new().with_file("presets/slow.json", preset);
/// let spec = SceneSpec::parse("scene", r#"{ "layers": [{ "text": "Hi", "in": "presets/slow.json" }] }"#)?;
/// assert_eq!(spec.assets(assets).build()?.frame_data(1.0)?[0].opacity, 0.5);
/// # Ok::<(), kinetype::Error>(())
/// ```
pub trait Assets: Send + Sync + 'static {
    /// Opens the file at `path`, which is as the scene names it.
    ///
    /// # Errors
    /// Of the kind [`NotFound`](io::ErrorKind::NotFound), if there is no such file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// A number that changes when the file does, or `None` if there is no such file. A font is read again only then.
    fn version(&self, path: &Path) -> Option<u64> {
        self.open(path).is_ok().then_some(0)
    }

    /// Where the file is on disk, if it is. An export refuses to write over it.
    fn file(&self, _path: &Path) -> Option<PathBuf> {
        None
    }
}

impl<T: Assets + ?Sized> Assets for Arc<T> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        T::open(self, path)
    }

    fn version(&self, path: &Path) -> Option<u64> {
        T::version(self, path)
    }

    fn file(&self, path: &Path) -> Option<PathBuf> {
        T::file(self, path)
    }
}

/// Files on disk. A relative path counts from a folder, which by default is the current one.
#[derive(Clone, Debug, Default)]
pub struct FolderAssets(PathBuf);

impl FolderAssets {
    /// Relative paths count from `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }
}

impl Assets for FolderAssets {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(open_file(&self.0.join(path))?))
    }

    fn version(&self, path: &Path) -> Option<u64> {
        let file = self.0.join(path).metadata().ok().filter(|file| !file.is_dir())?;
        Some(checksum((file.len(), file.modified().ok())))
    }

    fn file(&self, path: &Path) -> Option<PathBuf> {
        Some(self.0.join(path))
    }
}

/// Files in memory. With these, a scene opens nothing on disk but installed fonts. Clones share the bytes.
#[derive(Clone, Default)]
pub struct MemoryAssets(BTreeMap<PathBuf, Arc<[u8]>>);

impl MemoryAssets {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any that has its path.
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(normalized(path.as_ref()), bytes.into().into());
        self
    }
}

impl Assets for MemoryAssets {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self.0.get(&normalized(path)).ok_or(io::ErrorKind::NotFound)?[..]))
    }
}

impl fmt::Debug for MemoryAssets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// `path` without `.`, and without the folders that `..` leaves again.
fn normalized(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(step),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_in_memory_is_found_by_any_spelling_of_its_path() {
        let assets = MemoryAssets::new().with_file("./art/logo.png", "x");
        for path in ["art/logo.png", "art/./logo.png", "fonts/../art/logo.png"] {
            assert!(assets.version(path.as_ref()).is_some(), "{path}");
        }
        for path in ["logo.png", "../art/logo.png", "/art/logo.png", "art"] {
            assert!(assets.version(path.as_ref()).is_none(), "{path}");
        }
    }
}
