//! The numbers behind handles.

use std::sync::atomic::{AtomicU64, Ordering};

/// A unique number, so that a stale handle, or one from another player, finds nothing.
/// Ids sort in the order in which they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u64);

impl Id {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
