//! The ways to open a title.

use std::ffi::c_char;
use std::ptr;

use kinetype::serde_json::{self, json, Value};
use kinetype::{Error, Fonts, Live, Result, SceneSpec};

use crate::arguments::{self, optional_text, text};
use crate::status::{guarded, KinetypeStatus};
use crate::title::{read_values, KinetypeTitle, KinetypeValue};

/// For `KinetypeOptions`: uses no installed font, so that every machine draws the same.
pub const KINETYPE_NO_SYSTEM_FONTS: u32 = 16;

/// How to open a title. Any field but `size` may be zero, and a null pointer stands for all of them so.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct KinetypeOptions {
    /// `sizeof(KinetypeOptions)`.
    pub size: usize,
    /// Values for variables. One that has no default must be here.
    pub values: *const KinetypeValue,
    /// How many.
    pub value_count: usize,
    /// One of the scene's variants, such as "tall".
    pub variant: *const c_char,
    /// Where relative paths count from, in place of the scene's folder or the current one. A pack has no use for it.
    pub folder: *const c_char,
    /// `KINETYPE_NO_SYSTEM_FONTS`, or 0.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Opens a scene file, a pack, or the built-in template of that name. On a failure, `*title` is null.
#[no_mangle]
pub unsafe extern "C" fn kinetype_open(
    path: *const c_char,
    options: *const KinetypeOptions,
    title: *mut *mut KinetypeTitle,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { open(options, title, || SceneSpec::load(text("path", path)?)) }
}

/// Opens a scene from its JSON.
#[no_mangle]
pub unsafe extern "C" fn kinetype_open_json(
    json: *const c_char,
    options: *const KinetypeOptions,
    title: *mut *mut KinetypeTitle,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { open(options, title, || SceneSpec::parse("json", text("json", json)?)) }
}

/// Opens a pack from the bytes of its file.
#[no_mangle]
pub unsafe extern "C" fn kinetype_open_pack(
    bytes: *const u8,
    length: usize,
    options: *const KinetypeOptions,
    title: *mut *mut KinetypeTitle,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { open(options, title, || SceneSpec::from_pack("bytes", arguments::array("bytes", bytes, length)?)) }
}

/// Opens a text, drawn as it is typed, in the middle of a canvas of 1920 by 1080. It is the variable "text".
///
/// Each preset is a name or a path, with any parameters: "rise:distance=80". `style` is null, or a JSON object as a
/// layer's "style" is.
#[no_mangle]
pub unsafe extern "C" fn kinetype_open_text(
    text: *const c_char,
    presets: *const *const c_char,
    preset_count: usize,
    style: *const c_char,
    options: *const KinetypeOptions,
    title: *mut *mut KinetypeTitle,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe {
        open(options, title, || {
            let presets = arguments::array("presets", presets, preset_count)?.iter();
            let presets = presets.map(|&preset| arguments::text("preset", preset)).collect::<Result<Vec<_>>>()?;
            lone_text(arguments::text("text", text)?, &presets, optional_text("style", style)?.unwrap_or("{}"))
        })
    }
}

fn lone_text(text: &str, presets: &[&str], style: &str) -> Result<SceneSpec> {
    let style: Value = serde_json::from_str(style).map_err(|cause| {
        Error::input(format!("`style` is not JSON: {cause}")).with_help(r#"write it as in { "font_size": 80 }"#)
    })?;
    let layer = json!({ "text": "{text}", "presets": presets, "style": style });
    Ok(SceneSpec::from_value(json!({ "layers": [layer] }))?.variable("text", text))
}

/// # Safety
/// The header's contract, for `options` and `title`.
unsafe fn open(
    options: *const KinetypeOptions,
    title: *mut *mut KinetypeTitle,
    read: impl FnOnce() -> Result<SceneSpec>,
) -> KinetypeStatus {
    // SAFETY: the caller's promise.
    guarded(|| unsafe {
        arguments::write("title", title, ptr::null_mut())?;
        let (mut spec, mut fonts) = (read()?, Fonts::new());
        if !options.is_null() {
            let options = arguments::read_struct("options", options)?;
            arguments::check_flags(options.flags, KINETYPE_NO_SYSTEM_FONTS)?;
            arguments::check_flags(options.reserved, 0)?;
            fonts = fonts.system_fonts(options.flags & KINETYPE_NO_SYSTEM_FONTS == 0);
            spec = optional_text("variant", options.variant)?.into_iter().try_fold(spec, SceneSpec::variant)?;
            spec = optional_text("folder", options.folder)?.into_iter().fold(spec, SceneSpec::folder);
            let values = read_values(&spec, options.values, options.value_count)?;
            spec = spec.with_variables(&values)?;
        }
        arguments::write("title", title, Box::into_raw(Box::new(KinetypeTitle::new(Live::new(spec, &fonts)?))))
    })
}
