//! The guard that keeps an output from replacing an input.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use super::output_path::{is_standard_output, resolve};
use crate::{Error, Result};

/// The files that some work reads, each known by what it is and not by how its path is spelt.
#[derive(Default)]
pub(crate) struct InputFiles {
    paths: HashMap<FileId, PathBuf>,
    /// Whether one is not on disk, as a picture that a batch's row names may not be.
    has_missing: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum FileId {
    /// Device and inode, which hard links share.
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl FileId {
    /// That of the regular file at `path`. Writing to a pipe or a device destroys nothing.
    #[cfg(unix)]
    fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        path.metadata().ok().filter(|file| file.is_file()).map(|file| Self::Inode(file.dev(), file.ino()))
    }

    /// Hard links cannot be told here, but renaming an output into place leaves a file's other names as they are.
    #[cfg(not(unix))]
    fn of(path: &Path) -> Option<Self> {
        path.canonicalize().ok().filter(|path| path.is_file()).map(Self::Path)
    }

    /// That of the file which `path` will name once its folders are created.
    fn planned(path: &Path) -> Self {
        let resolved = resolve(path);
        Self::of(&resolved).unwrap_or(Self::Path(resolved))
    }
}

impl InputFiles {
    pub(crate) fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            let id = match FileId::of(&path) {
                Some(id) => id,
                None if path.exists() => continue,
                None => {
                    inputs.has_missing = true;
                    FileId::planned(&path)
                }
            };
            inputs.paths.entry(id).or_insert(path);
        }
        inputs
    }

    /// Refuses if any of `outputs` is one of these files.
    pub(crate) fn check(&self, outputs: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        if self.paths.is_empty() {
            return Ok(());
        }
        outputs
            .into_iter()
            .try_for_each(|output| self.find(&output).map_or(Ok(()), |input| Err(refusal(&output, input))))
    }

    fn find(&self, output: &Path) -> Option<&PathBuf> {
        let output = if is_standard_output(output) { Path::new("/dev/stdout") } else { output };
        // Resolving costs a system call for each step, and most of a sequence's new files cannot need it.
        let may_match = || self.has_missing || output.components().any(|step| step == Component::ParentDir);
        self.paths.get(&FileId::of(output).or_else(|| may_match().then(|| FileId::planned(output)))?)
    }
}

fn refusal(output: &Path, input: &Path) -> Error {
    let here = std::env::current_dir().unwrap_or_default();
    let input = input.strip_prefix(here).unwrap_or(input);
    Error::input(format!("writing {} would destroy the input {}", output.display(), input.display()))
        .with_help("give the output another name")
}
