//! Files that appear under their names only when they are whole.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

const PREFIX: &str = ".kinetype-";
const SUFFIX: &str = ".part";

/// Writes `bytes` to `path`, or leaves it as it was. Missing folders are created.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = AtomicFile::create(path)?;
        file.write_all(bytes).map_err(|cause| Error::io("write", path, &cause)).map(|()| file)
    };
    // A render that resumes beside this one takes the temporary file for one that a kill left, and deletes it.
    write()?.commit().or_else(|_| write()?.commit())
}

/// A hidden file beside its destination, which takes the destination's name on [`commit`](Self::commit), and is
/// deleted if it is dropped before that.
pub(crate) struct AtomicFile {
    // Closed before the temporary file is deleted, which some systems require.
    file: File,
    temp: TempFile,
    destination: PathBuf,
}

struct TempFile {
    path: PathBuf,
    is_committed: bool,
}

impl AtomicFile {
    /// Missing folders are created.
    pub(crate) fn create(destination: &Path) -> Result<Self> {
        // Random, since processes on different machines may share a folder and an id.
        let unique = RandomState::new().hash_one(std::process::id());
        let path = destination.with_file_name(format!("{}{unique:016x}{SUFFIX}", temp_prefix(destination)));
        let file = match File::create_new(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                create_folder(path.parent().unwrap_or(&path))?;
                File::create_new(&path)
            }
            created => created,
        };
        let file = file.map_err(|cause| Error::io("write", destination, &cause))?;
        Ok(Self { file, temp: TempFile { path, is_committed: false }, destination: destination.to_owned() })
    }

    /// Where the file is until it is committed, for another program to write to.
    pub(super) fn temp_path(&self) -> &Path {
        &self.temp.path
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Gives the file its name, in place of any file that has it.
    pub(crate) fn commit(self) -> Result<()> {
        let Self { file, mut temp, destination } = self;
        drop(file);
        fs::rename(&temp.path, &destination).map_err(|cause| Error::io("write", &destination, &cause))?;
        temp.is_committed = true;
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        if !self.is_committed {
            // There is already an error to report, and nothing more to try.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Deletes what a kill left of these files. Those of other files may be another chunk's, and stay.
///
/// It looks at no more than `most_listed` names in each folder.
pub(crate) fn delete_temp_files(destinations: impl Iterator<Item = PathBuf>, most_listed: usize) {
    let mut by_folder: HashMap<PathBuf, HashSet<String>> = HashMap::new();
    for destination in destinations {
        by_folder.entry(destination.with_file_name(".")).or_default().insert(temp_prefix(&destination));
    }
    for (folder, prefixes) in by_folder {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(most_listed) {
            if entry.file_name().to_str().and_then(prefix_of_temp).is_some_and(|prefix| prefixes.contains(prefix)) {
                // If it stays it is hidden, and harms nothing.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// How the names of the temporary files of `destination` begin. A checksum keeps them short however long its name is.
fn temp_prefix(destination: &Path) -> String {
    format!("{PREFIX}{:08x}-", crc32fast::hash(destination.file_name().unwrap_or_default().as_encoded_bytes()))
}

/// The [`temp_prefix`] of the file called `name`, if it is a temporary file.
fn prefix_of_temp(name: &str) -> Option<&str> {
    let (prefix, _unique) = name.strip_suffix(SUFFIX)?.split_at_checked(PREFIX.len() + 9)?;
    prefix.starts_with(PREFIX).then_some(prefix)
}

pub(super) fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_temporary_files_of_one_file_do_not_mix_and_a_dropped_one_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.txt");
        let (mut kept, mut dropped) = (AtomicFile::create(&path).unwrap(), AtomicFile::create(&path).unwrap());
        kept.write_all(b"kept").unwrap();
        dropped.write_all(b"dropped").unwrap();
        let name = kept.temp_path().file_name().unwrap().to_str().unwrap();
        assert_eq!(prefix_of_temp(name), Some(temp_prefix(&path).as_str()));
        assert!(!path.exists());
        kept.commit().unwrap();
        drop(dropped);
        assert_eq!(fs::read(&path).unwrap(), b"kept");
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }
}
