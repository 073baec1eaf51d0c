//! The `version` at the top of a file.

use serde_json::Value;

use super::from_value;
use crate::input::names;
use crate::{Error, Result};

/// Refuses a `kind` of file ("scene") from a later release on its version, and not on the first thing that is new in it.
pub(crate) fn refuse_later_version(root: &Value, kind: &str, newest: u64) -> Result<()> {
    let mut fields = root.as_object().into_iter().flatten();
    let version = fields.find(|(name, _)| names::same(name, "version")).and_then(|(_, value)| from_value(value).ok());
    let Some(later) = version.filter(|&version: &u64| version > newest) else { return Ok(()) };
    Err(Error::input(format!("this {kind} has format version {later}, but this release reads up to {newest}"))
        .with_help("update Kinetype to a newer release")
        .within("version"))
}
