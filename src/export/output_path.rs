//! What an output's path names.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows in one path.
const MOST_LINKS: u32 = 40;

/// Whether `path` stands for standard output.
pub(super) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is a folder, or is written as one.
pub(super) fn names_folder(path: &Path) -> bool {
    path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
}

/// Whether `path` is a pipe or a device.
pub(super) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// `path` from the root, with no link and no `..`, as `realpath -m` gives it.
///
/// An export creates missing folders, so `new/../a.png` will be `a.png`, though the system cannot follow it yet.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    fn walk(resolved: &mut PathBuf, path: &Path, links: &mut u32) {
        for step in path.components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir => _ = resolved.pop(),
                _ => resolved.push(step),
            }
            if *links < MOST_LINKS
                && let Ok(target) = fs::read_link(&*resolved)
            {
                *links += 1;
                resolved.pop();
                walk(resolved, &target, links);
            }
        }
    }
    let mut resolved = PathBuf::new();
    walk(&mut resolved, &crate::input::absolute(path), &mut 0);
    resolved
}
