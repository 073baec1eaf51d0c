//! Where a scene, a look or a transcript came from.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Assets, Loader, Pack};
use crate::input::absolute;
use crate::input::json::Document;

/// A document's own file, and where the files that it names are. It is no part of the document's value.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// What relative paths count from.
    pub(crate) folder: PathBuf,
    /// Without them, the disk.
    pub(crate) assets: Option<Arc<dyn Assets>>,
    /// The assets, if they are a pack.
    pub(crate) pack: Option<Arc<Pack>>,
    pub(crate) document: Option<Arc<Document>>,
    /// The file on disk that the document or its text was read from.
    pub(crate) file: Option<PathBuf>,
    /// Files on disk that gave its variables their values.
    pub(crate) value_files: Vec<PathBuf>,
    /// The size of the canvas that the document's layers were placed on.
    pub(crate) canvas_size: Option<(u32, u32)>,
    /// What an error in markup calls the text, if it has a file of its own.
    pub(crate) text_name: Option<String>,
}

impl Origin {
    /// Says that the document is the file at `path`.
    pub(crate) fn set_file(&mut self, path: &Path) {
        self.folder = path.parent().unwrap_or(path).to_owned();
        self.file = Some(absolute(path));
    }

    /// The files on disk that the document and its values were read from.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.file.iter().chain(&self.value_files).cloned()
    }

    pub(crate) fn text_name(&self) -> &str {
        self.text_name.as_deref().unwrap_or("text")
    }

    /// A loader that has read nothing yet.
    pub(crate) fn loader(&self) -> Loader {
        self.assets.clone().map_or_else(Loader::default, |assets| Loader::new(assets, self.pack.clone()))
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Origin").field("folder", &self.folder).finish_non_exhaustive()
    }
}
