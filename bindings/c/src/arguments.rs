//! Checks what C passes in, and writes what it gets back.

use std::ffi::{c_char, CStr};
use std::slice;

use kinetype::{Error, Result};

pub(crate) fn null(name: &str) -> Error {
    Error::input(format!("`{name}` is null")).with_help("pass a valid pointer")
}

/// # Safety
/// `text` is null, or a C string that outlives the result.
pub(crate) unsafe fn optional_text<'a>(name: &str, text: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: the caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| Error::input(format!("`{name}` is not UTF-8")).with_help("convert it first"))
}

/// # Safety
/// As [`optional_text`].
pub(crate) unsafe fn text<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    // SAFETY: the caller's promise.
    unsafe { optional_text(name, text) }?.ok_or_else(|| null(name))
}

/// Refuses what cannot be an array of `count` items.
pub(crate) fn check_array<T>(name: &str, items: *const T, count: usize) -> Result<()> {
    if items.is_null() {
        return Err(null(name));
    }
    match count > isize::MAX as usize / size_of::<T>() {
        true => Err(Error::input(format!("`{name}` cannot have {count} items")).with_help("pass its true length")),
        false => Ok(()),
    }
}

/// # Safety
/// `items` is null, or has `count` items that outlive the result.
pub(crate) unsafe fn array<'a, T>(name: &str, items: *const T, count: usize) -> Result<&'a [T]> {
    // SAFETY: the caller's promise, and it is not null.
    let whole = |()| unsafe { slice::from_raw_parts(items, count) };
    if count == 0 {
        Ok(&[])
    } else {
        check_array(name, items, count).map(whole)
    }
}

pub(crate) fn item<'a, T>(what: &str, items: &'a [T], index: usize) -> Result<&'a T> {
    let help = || format!("keep the index below {}", items.len());
    items.get(index).ok_or_else(|| Error::input(format!("there is no {what} {index}")).with_help(help()))
}

/// # Safety
/// `out` is null or can be written.
pub(crate) unsafe fn write<T>(name: &str, out: *mut T, value: T) -> Result<()> {
    // SAFETY: the caller's promise, and it is not null.
    check_array(name, out, 1).map(|()| unsafe { out.write(value) })
}

/// The `size` that a struct starts with. Each struct is still in its first version, so none may be shorter than ours.
///
/// # Safety
/// `pointer` is null, or its first field can be read as a `usize`.
unsafe fn size_of_struct<T>(name: &str, pointer: *const T) -> Result<usize> {
    /// No struct will grow to this, so a larger size was never set.
    const LARGEST: usize = 4096;
    // SAFETY: the caller's promise.
    match *unsafe { pointer.cast::<usize>().as_ref() }.ok_or_else(|| null(name))? {
        size if (size_of::<T>()..=LARGEST).contains(&size) => Ok(size),
        size => Err(Error::input(format!("`{name}->size` is {size}")).with_help("set it to the struct's sizeof")),
    }
}

/// Fills a struct. If the caller's is of a later version, the fields that we lack stay as they are.
///
/// # Safety
/// `out` is null, or has as many bytes as its `size` says.
pub(crate) unsafe fn write_struct<T>(name: &str, out: *mut T, value: T) -> Result<()> {
    // SAFETY: the caller's promise, and it is as large as a `T`.
    unsafe { size_of_struct(name, out).map(|_| out.write(value)) }
}

/// Reads a struct. If the caller's is of a later version, it may not use the fields that we lack.
///
/// # Safety
/// As [`write_struct`].
pub(crate) unsafe fn read_struct<T: Copy>(name: &str, pointer: *const T) -> Result<T> {
    // SAFETY: the caller's promise.
    let size = unsafe { size_of_struct(name, pointer) }?;
    // SAFETY: it has `size` bytes, which are at least those of a `T`.
    let (value, rest) =
        unsafe { (*pointer, slice::from_raw_parts(pointer.add(1).cast::<u8>(), size - size_of::<T>())) };
    match rest.iter().all(|&byte| byte == 0) {
        true => Ok(value),
        false => Err(Error::input(format!("`{name}` sets a field of a later release")).with_help("update the library")),
    }
}

/// Refuses any of `flags` but the `allowed` ones.
pub(crate) fn check_flags(flags: u32, allowed: u32) -> Result<()> {
    match flags & !allowed {
        0 => Ok(()),
        other => Err(Error::input(format!("the flags {other:#x} mean nothing here")).with_help("leave them out")),
    }
}

/// An empty array is null, and not the dangling pointer that Rust has for it.
pub(crate) fn pointer_to<T>(items: &[T]) -> *const T {
    if items.is_empty() {
        std::ptr::null()
    } else {
        items.as_ptr()
    }
}
