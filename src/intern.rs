//! Interning, which lets a `Copy` type stand for data of any length.

use std::collections::BTreeSet;
use std::sync::Mutex;

use crate::lock::lock;

/// Keeps one copy of each distinct value until the process ends.
pub(crate) struct Interner<T: 'static>(Mutex<BTreeSet<&'static T>>);

impl<T: Ord> Interner<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(BTreeSet::new()))
    }

    pub(crate) fn intern(&self, value: T) -> &'static T {
        let mut values = lock(&self.0);
        values.get(&value).copied().unwrap_or_else(|| {
            let value: &'static T = Box::leak(Box::new(value));
            values.insert(value);
            value
        })
    }
}
