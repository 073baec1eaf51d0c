//! How a call ends: a status, and a message for the thread.

use std::cell::RefCell;
use std::ffi::{c_char, CStr, CString};
use std::panic::{catch_unwind, AssertUnwindSafe};

use kinetype::{ErrorKind, Result};

/// How a call ended. Later releases may add failures.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KinetypeStatus {
    /// It did what was asked.
    KinetypeOk = 0,
    /// An argument or a file is wrong. The title is as it was.
    KinetypeBadInput = 1,
    /// The system failed, as when a file cannot be read.
    KinetypeIoError = 2,
    /// Kinetype has a bug. The title can now only be closed.
    KinetypeBug = 3,
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// What was wrong in this thread's last call that failed: the place, the fault and the fix. It is never null, and
/// lasts until the thread's next failure.
#[no_mangle]
pub extern "C" fn kinetype_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(<&CStr>::default().as_ptr())
}

/// The library's version, such as "0.1.0".
#[no_mangle]
pub extern "C" fn kinetype_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a function. A panic stops here, since in C it would end the program.
pub(crate) fn guarded(body: impl FnOnce() -> Result<()>) -> KinetypeStatus {
    let (status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return KinetypeStatus::KinetypeOk,
        Ok(Err(error)) if error.kind() == ErrorKind::Input => (KinetypeStatus::KinetypeBadInput, error.to_string()),
        Ok(Err(error)) => (KinetypeStatus::KinetypeIoError, error.to_string()),
        Err(panic) => {
            let cause = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
            (KinetypeStatus::KinetypeBug, format!("Kinetype met a bug: {}; report it", cause.unwrap_or("a panic")))
        }
    };
    // The storage is gone while the thread ends.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// `text` for C, which would end it at a zero.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}
