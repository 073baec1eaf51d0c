//! Kinetype as a frei0r plug-in: the functions of `frei0r.h`, version 1.2. `docs/frei0r.md` is the manual.

#![deny(missing_docs, clippy::undocumented_unsafe_blocks)]

mod clock;
mod host;
mod instance;
mod parameters;
mod rows;
mod syntax;
mod title;

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{ptr, slice};

use host::Call;
use instance::Instance;
use parameters::Parameter;

const FILTER: c_int = 0;
const SOURCE: c_int = 1;
const RGBA8888: c_int = 1;
const STRING: c_int = 4;

/// Whether this is the build of `source/Cargo.toml`.
fn is_source() -> bool {
    env!("CARGO_CRATE_NAME").ends_with("_source")
}

/// A panic leaves nothing half done that is used again, so a poisoned lock is as good as any.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn log(level: &str, message: &impl std::fmt::Display) {
    // A host may have closed it, and `eprintln` would panic.
    let _ = writeln!(std::io::stderr(), "kinetype: {level}: {message}");
}

/// `f0r_plugin_info_t`.
#[repr(C)]
#[allow(missing_docs, reason = "frei0r.h has them")]
pub struct PluginInfo {
    pub name: *const c_char,
    pub author: *const c_char,
    pub plugin_type: c_int,
    pub color_model: c_int,
    pub frei0r_version: c_int,
    pub major_version: c_int,
    pub minor_version: c_int,
    pub num_params: c_int,
    pub explanation: *const c_char,
}

/// `f0r_param_info_t`.
#[repr(C)]
#[allow(missing_docs, reason = "frei0r.h has them")]
pub struct ParamInfo {
    pub name: *const c_char,
    pub param_type: c_int,
    pub explanation: *const c_char,
}

/// Does nothing, since MLT calls it for each filter that it makes.
#[unsafe(no_mangle)]
pub extern "C" fn f0r_init() -> c_int {
    1
}

/// Does nothing, since MLT calls it while instances are alive.
#[unsafe(no_mangle)]
pub extern "C" fn f0r_deinit() {}

/// Describes the plug-in.
///
/// # Safety
/// `info` is null or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn f0r_get_plugin_info(info: *mut PluginInfo) {
    host::record(Call::Other);
    let (name, plugin_type, explanation) = match is_source() {
        true => (c"kinetype_source", SOURCE, c"Draws an animated title on a transparent picture"),
        false => (c"kinetype", FILTER, c"Draws an animated title over the picture"),
    };
    let description = PluginInfo {
        name: name.as_ptr(),
        author: c"Kinetype".as_ptr(),
        plugin_type,
        color_model: RGBA8888,
        frei0r_version: 1,
        major_version: env!("CARGO_PKG_VERSION_MAJOR").parse().unwrap_or(0),
        minor_version: env!("CARGO_PKG_VERSION_MINOR").parse().unwrap_or(0),
        num_params: Parameter::ALL.len() as c_int,
        explanation: explanation.as_ptr(),
    };
    if !info.is_null() {
        // SAFETY: the host promises that it can be written.
        unsafe { info.write(description) };
    }
}

/// Describes a parameter.
///
/// # Safety
/// `info` is null or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn f0r_get_param_info(info: *mut ParamInfo, index: c_int) {
    host::record(Call::ParamInfo);
    if let Some((name, explanation)) = Parameter::at(index).filter(|_| !info.is_null()).map(Parameter::description) {
        // SAFETY: the host promises that it can be written.
        unsafe { info.write(ParamInfo { name: name.as_ptr(), param_type: STRING, explanation: explanation.as_ptr() }) };
    }
}

/// Makes an instance for pictures of one size. It is null if there can be no such picture.
#[unsafe(no_mangle)]
pub extern "C" fn f0r_construct(width: c_uint, height: c_uint) -> *mut c_void {
    host::record(Call::Construct);
    if !(1..=i32::MAX as u64 / 4).contains(&(u64::from(width) * u64::from(height))) {
        return ptr::null_mut();
    }
    // MLT's slices enter one instance on several threads at once, against the header.
    Box::into_raw(Box::new(Mutex::new(Instance::new(width, height)))).cast()
}

/// Frees an instance.
///
/// # Safety
/// `instance` is null or from [`f0r_construct`], and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn f0r_destruct(instance: *mut c_void) {
    if !instance.is_null() {
        // SAFETY: it is the box of `f0r_construct`, which the host gives up.
        drop(unsafe { Box::from_raw(instance.cast::<Mutex<Instance>>()) });
    }
}

/// # Safety
/// `instance` is null or from [`f0r_construct`], and outlives the guard.
unsafe fn enter<'a>(instance: *mut c_void) -> Option<MutexGuard<'a, Instance>> {
    // SAFETY: the caller's promise.
    unsafe { instance.cast::<Mutex<Instance>>().as_ref() }.map(lock)
}

/// Copies a parameter's value. It is read when the next frame is drawn.
///
/// # Safety
/// `instance` is null or alive. `value` is null, or points to a pointer that is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn f0r_set_param_value(instance: *mut c_void, value: *mut c_void, index: c_int) {
    let host = host::record(Call::Other);
    // SAFETY: the host's promise for both.
    let (instance, value) = unsafe { (enter(instance), value.cast::<*const c_char>().as_ref()) };
    if let (Some(mut instance), Some(parameter), Some(&value)) = (instance, Parameter::at(index), value) {
        // SAFETY: it is a C string for the length of this call.
        instance.set(parameter, if value.is_null() { c"" } else { unsafe { CStr::from_ptr(value) } }, host);
    }
}

/// Gives a parameter's value, which lasts until that is changed.
///
/// # Safety
/// `instance` is null or alive. `value` is null, or a pointer can be written there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn f0r_get_param_value(instance: *mut c_void, value: *mut c_void, index: c_int) {
    host::record(Call::Other);
    // SAFETY: the host's promise.
    let instance = unsafe { enter(instance) }.filter(|_| !value.is_null());
    if let (Some(instance), Some(parameter)) = (instance, Parameter::at(index)) {
        // SAFETY: the host promises that it can be written.
        unsafe { value.cast::<*const c_char>().write(instance.get(parameter).as_ptr()) };
    }
}

/// Draws the title at `time` over `input`, or over nothing if that is null.
///
/// # Safety
/// `instance` is null or alive. Each picture is null or has the instance's size. They are the same or do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn f0r_update(instance: *mut c_void, time: f64, input: *const u32, output: *mut u32) {
    // SAFETY: the host's promise.
    let Some(mut instance) = unsafe { enter(instance) }.filter(|_| !output.is_null()) else { return };
    let (width, height) = instance.size();
    // SAFETY: `output` is the picture that this host gave.
    let stride = unsafe { rows::stride(instance.host(), width, height, output) };
    let length = stride * (height as usize - 1) + width as usize * 4;
    let under = match input.is_null() || is_source() {
        true => instance::Under::Nothing,
        false if input == output => instance::Under::Output,
        // SAFETY: the host gives both pictures the same layout, and this one is apart from the output.
        false => instance::Under::Picture(unsafe { slice::from_raw_parts(input.cast(), length) }),
    };
    // SAFETY: it has so many bytes, which are ours until we return. Bytes need no alignment.
    instance.update(time, under, unsafe { slice::from_raw_parts_mut(output.cast(), length) }, stride);
}
