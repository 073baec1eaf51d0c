//! The handle, and its variables.

use std::ffi::c_char;
use std::sync::{Mutex, TryLockError};

use kinetype::serde_json::Value;
use kinetype::{Error, Live, Result, SceneSpec};

use crate::arguments;
use crate::describe::Strings;
use crate::status::{guarded, KinetypeStatus};

/// An open scene, with its variables, its size and its cues.
pub struct KinetypeTitle(Mutex<Title>);

pub(crate) struct Title {
    pub(crate) live: Live,
    pub(crate) strings: Strings,
}

/// A value for a variable. It is always literal: never markup, and never another variable. It will not grow.
#[repr(C)]
pub struct KinetypeValue {
    /// The variable's.
    pub name: *const c_char,
    /// Such as "Ada", "2.5", "true" or "#ff5a36". A list is JSON, or has an item on each line.
    pub value: *const c_char,
}

impl KinetypeTitle {
    pub(crate) fn new(live: Live) -> Self {
        Self(Mutex::new(Title { strings: Strings::of(&live), live }))
    }
}

impl Title {
    /// Makes a change to the variables, which the strings then follow.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Live) -> Result<()>) -> Result<()> {
        change(&mut self.live).map(|()| self.strings = Strings::of(&self.live))
    }
}

/// Runs the body of a function on a title. The lock turns a second use at the same time into an error.
///
/// # Safety
/// `title` is null or open.
pub(crate) unsafe fn with_title(
    title: *const KinetypeTitle,
    body: impl FnOnce(&mut Title) -> Result<()>,
) -> KinetypeStatus {
    // SAFETY: the caller's promise.
    guarded(|| match unsafe { title.as_ref() }.ok_or_else(|| arguments::null("title"))?.0.try_lock() {
        Ok(mut title) => body(&mut title),
        Err(TryLockError::WouldBlock) => {
            Err(Error::input("the title is in use").with_help("use it on one thread at a time, and not from a visitor"))
        }
        Err(TryLockError::Poisoned(_)) => Err(Error::input("the title met a bug earlier").with_help("close it")),
    })
}

/// A JSON object of `values`, which must all be variables of `spec`.
///
/// # Safety
/// `values` is null or has `count` items, whose pointers are null or C strings.
pub(crate) unsafe fn read_values(spec: &SceneSpec, values: *const KinetypeValue, count: usize) -> Result<Value> {
    let read = |value: &KinetypeValue| {
        // SAFETY: the caller's promise.
        let (name, value) = unsafe { (arguments::text("name", value.name)?, arguments::text("value", value.value)?) };
        spec.check_name(name).map(|()| (name, value))
    };
    // SAFETY: the caller's promise.
    unsafe { arguments::array("values", values, count) }?.iter().map(read).collect()
}

/// Sets some variables at once, with no transition. If one is wrong, none is set.
#[no_mangle]
pub unsafe extern "C" fn kinetype_set_variables(
    title: *mut KinetypeTitle,
    values: *const KinetypeValue,
    count: usize,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.change(|live| live.set_variables(&read_values(live.spec(), values, count)?))) }
}

/// Frees a title, which must not be in use. Null is allowed.
#[no_mangle]
pub unsafe extern "C" fn kinetype_close(title: *mut KinetypeTitle) {
    guarded(|| {
        // SAFETY: it is the box that opening made, and the caller gives it up.
        drop((!title.is_null()).then(|| unsafe { Box::from_raw(title) }));
        Ok(())
    });
}
