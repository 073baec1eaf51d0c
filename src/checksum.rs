//! Telling whether something has changed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A number that differs when `value` does. It is the same in every run of one build.
pub(crate) fn checksum(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
