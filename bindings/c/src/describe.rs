//! What a title says about itself: its size and length, its variables and its warnings.

use std::ffi::{c_char, CString};

use kinetype::serde_json::json;
use kinetype::{Live, Variable, VariableType};

use crate::arguments::{self, item, write_struct};
use crate::status::{c_string, KinetypeStatus};
use crate::title::{with_title, KinetypeTitle};

/// A title as its variables and its size now are.
#[repr(C)]
pub struct KinetypeInfo {
    /// `sizeof(KinetypeInfo)`.
    pub size: usize,
    /// Of the pictures.
    pub width: u32,
    /// Of the pictures.
    pub height: u32,
    /// Of the canvas, which is that of the pictures at a scale of 1.
    pub canvas_width: u32,
    /// Of the canvas.
    pub canvas_height: u32,
    /// Of the timeline as it is written.
    pub duration: f64,
    /// How many frames an export has.
    pub frame_count: u64,
    /// The frames a second are this over the denominator.
    pub fps_numerator: u32,
    /// 1001 for 29.97 frames a second.
    pub fps_denominator: u32,
    /// For `kinetype_get_variable`.
    pub variable_count: usize,
    /// For `kinetype_get_warning`.
    pub warning_count: usize,
}

/// A variable, with what a form needs to show it. Its strings last until variables are set or the title is closed.
#[repr(C)]
pub struct KinetypeVariable {
    /// `sizeof(KinetypeVariable)`.
    pub size: usize,
    /// What it is set by.
    pub name: *const c_char,
    /// "text", "number", "integer", "boolean", "color", "easing", "choice", "font", "image" or "list". Later releases
    /// may add more, and any takes a text.
    pub kind: *const c_char,
    /// Its present value.
    pub value: *const c_char,
    /// Its label, or else its name.
    pub label: *const c_char,
    /// For people. It may be empty.
    pub description: *const c_char,
    /// A number's least value, or minus infinity.
    pub min: f64,
    /// A number's greatest value, or infinity.
    pub max: f64,
    /// A choice's values.
    pub options: *const *const c_char,
    /// How many.
    pub option_count: usize,
}

/// The strings that C is given pointers to.
pub(crate) struct Strings {
    variables: Vec<VariableStrings>,
    warnings: Vec<CString>,
}

struct VariableStrings {
    name: CString,
    kind: CString,
    value: CString,
    label: CString,
    description: CString,
    bounds: (f64, f64),
    _options: Vec<CString>,
    option_pointers: Vec<*const c_char>,
}

impl Strings {
    /// The declared variables come first, in their order.
    pub(crate) fn of(live: &Live) -> Self {
        let declarations = live.spec().declarations();
        let place = |name: &str| declarations.element_offset(live.spec().declaration(name)?);
        let mut used: Vec<_> = live.spec().variables().map(|(name, value)| (place(name), name, value)).collect();
        used.sort_by_key(|(place, ..)| place.unwrap_or(usize::MAX));
        let strings = |(place, name, value): (Option<usize>, &str, Option<&str>)| {
            let plain = Variable::new(name, VariableType::Text, "");
            VariableStrings::of(place.map_or(&plain, |place| &declarations[place]), value.unwrap_or_default())
        };
        Self {
            variables: used.into_iter().map(strings).collect(),
            warnings: live.scene().warnings().iter().map(|warning| c_string(&warning.to_string())).collect(),
        }
    }
}

impl VariableStrings {
    fn of(variable: &Variable, value: &str) -> Self {
        let options: Vec<CString> = variable.options.iter().map(|option| c_string(option)).collect();
        Self {
            name: c_string(&variable.name),
            kind: c_string(json!(variable.variable_type).as_str().unwrap_or_default()),
            value: c_string(value),
            label: c_string(variable.label.as_ref().unwrap_or(&variable.name)),
            description: c_string(variable.description.as_deref().unwrap_or_default()),
            bounds: (variable.min.unwrap_or(f64::NEG_INFINITY), variable.max.unwrap_or(f64::INFINITY)),
            option_pointers: options.iter().map(|option| option.as_ptr()).collect(),
            _options: options,
        }
    }

    fn to_c(&self) -> KinetypeVariable {
        KinetypeVariable {
            size: size_of::<KinetypeVariable>(),
            name: self.name.as_ptr(),
            kind: self.kind.as_ptr(),
            value: self.value.as_ptr(),
            label: self.label.as_ptr(),
            description: self.description.as_ptr(),
            min: self.bounds.0,
            max: self.bounds.1,
            options: arguments::pointer_to(&self.option_pointers),
            option_count: self.option_pointers.len(),
        }
    }
}

fn info_of(live: &Live, strings: &Strings) -> KinetypeInfo {
    let scene = live.scene();
    KinetypeInfo {
        size: size_of::<KinetypeInfo>(),
        width: scene.size().0,
        height: scene.size().1,
        canvas_width: scene.canvas_size().0,
        canvas_height: scene.canvas_size().1,
        duration: scene.duration(),
        frame_count: scene.frame_count(),
        fps_numerator: scene.frame_rate().numerator(),
        fps_denominator: scene.frame_rate().denominator(),
        variable_count: strings.variables.len(),
        warning_count: strings.warnings.len(),
    }
}

/// Fills `info`.
#[no_mangle]
pub unsafe extern "C" fn kinetype_get_info(title: *const KinetypeTitle, info: *mut KinetypeInfo) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| write_struct("info", info, info_of(&it.live, &it.strings))) }
}

/// Fills `variable` with one of those that the scene uses. The declared ones come first, in their order.
#[no_mangle]
pub unsafe extern "C" fn kinetype_get_variable(
    title: *const KinetypeTitle,
    index: usize,
    variable: *mut KinetypeVariable,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe {
        with_title(title, |it| {
            write_struct("variable", variable, item("variable", &it.strings.variables, index)?.to_c())
        })
    }
}

/// Gives something that the user should be told, such as that no font has a character. It lasts until variables are
/// set or the title is closed.
#[no_mangle]
pub unsafe extern "C" fn kinetype_get_warning(
    title: *const KinetypeTitle,
    index: usize,
    warning: *mut *const c_char,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe {
        with_title(title, |it| {
            arguments::write("warning", warning, item("warning", &it.strings.warnings, index)?.as_ptr())
        })
    }
}
