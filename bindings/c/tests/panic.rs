//! No input is known to cause a panic, so C cannot test that one becomes a status.

#[allow(dead_code, clippy::enum_variant_names, reason = "it is written for C")]
#[path = "../src/status.rs"]
mod status;

use std::ffi::CStr;

#[test]
fn a_panic_becomes_a_status_with_its_message() {
    let count = 3;
    assert_eq!(status::guarded(|| panic!("{count} \0 left")), status::KinetypeStatus::KinetypeBug);
    // SAFETY: it is a C string until this thread's next failure.
    let message = unsafe { CStr::from_ptr(status::kinetype_error()) };
    assert_eq!(message.to_str().unwrap(), "Kinetype met a bug: 3 \u{fffd} left; report it");
}
