//! A pack's list of its assets.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// The format that this release writes, and the newest that it reads.
pub(super) const VERSION: u32 = 1;

pub(super) const MANIFEST_ENTRY: &str = "pack.json";
pub(crate) const SCENE_ENTRY: &str = "scene.json";
pub(crate) const FONTS_ENTRY: &str = "fonts.json";

/// Each map leads from the [`key`] of a path in the scene to an entry. A path may be absolute or lead upwards, which
/// an entry's name must not.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Manifest {
    pub(super) version: u32,
    /// Files as they were.
    pub(super) files: BTreeMap<String, String>,
    /// The paths of an SVG and the levels of a sound, which need no decoder.
    pub(super) resolved: BTreeMap<String, String>,
}

/// One spelling for a path, on every system.
pub(super) fn key(path: &Path) -> String {
    let path = path.to_string_lossy();
    let mut steps: Vec<&str> = path.starts_with(['/', '\\']).then_some("").into_iter().collect();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| !matches!(*last, "" | "..")) => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
