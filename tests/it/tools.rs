//! Programs that some tests need, and that a machine may lack.

use std::io::Write;
use std::process::{Command, Stdio};

/// Whether `program` is on the `PATH`. If not, see [`left_out`].
pub fn available(program: &str) -> bool {
    let status = Command::new(program).arg("--version").stdin(Stdio::null()).output();
    status.is_ok() || left_out(program)
}

/// Says that the current test is left out for want of `what`, and returns false. With `CI=true` it fails instead.
pub fn left_out(what: &str) -> bool {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "CI leaves nothing out, and {what} is missing");
    let thread = std::thread::current();
    // Not `eprintln!`, which the test harness hides when a test passes.
    let line = format!("left out {}: {what} is missing\n", thread.name().unwrap_or("a test"));
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    false
}
