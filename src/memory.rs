//! Asking for memory beforehand, since an allocation that fails ends the process.

use crate::{Error, Result};

/// Less than this is taken for granted.
const MODEST: u64 = 256 << 20;

/// Whether the system would give this process so many more bytes. They are never touched, so asking costs nothing.
pub(crate) fn has_room(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_given = bytes < MODEST || usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing uses may be optimized away.
    std::hint::black_box(trial);
    is_given
}

/// Refuses a `task` ("drawing a frame") that can take more `bytes` than there are.
pub(crate) fn check_room(bytes: u64, task: impl FnOnce() -> String) -> Result<()> {
    if has_room(bytes) {
        return Ok(());
    }
    Err(Error::failure(format!("{} can take {} MB of memory, which is more than is available", task(), bytes >> 20)))
}
