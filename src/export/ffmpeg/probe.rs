//! Asking ffprobe, and reading its answers.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use super::process::{collect_log, file_url, log_tail, start_error};
use crate::{Error, Result};

/// How a run of ffprobe ended.
pub(super) struct Outcome {
    pub(super) succeeded: bool,
    /// The last of its errors.
    pub(super) log: String,
}

/// Runs ffprobe with `options` on the file at `path`, and passes on each line that it prints.
pub(super) fn probe(path: &Path, options: &str, mut on_line: impl FnMut(&str)) -> Result<Outcome> {
    let mut command = Command::new("ffprobe");
    command.args(["-loglevel", "error"]).args(options.split_whitespace()).arg("-i").arg(file_url(path));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|cause| start_error("ffprobe", &cause))?;
    let log = collect_log(child.stderr.take().expect("it is piped"));
    for line in BufReader::new(child.stdout.take().expect("it is piped")).split(b'\n').map_while(Result::ok) {
        on_line(String::from_utf8_lossy(&line).trim_end());
    }
    let status = child.wait().map_err(|cause| Error::io("wait for", Path::new("ffprobe"), &cause))?;
    let log = log_tail(&log.recv_timeout(Duration::from_secs(10)).unwrap_or_default());
    Ok(Outcome { succeeded: status.success(), log })
}

/// A number, or a fraction such as "30000/1001" or "4:3". ffprobe writes most as strings.
pub(super) fn number(value: &Value) -> Option<f64> {
    let Some(text) = value.as_str() else { return value.as_f64() };
    let (numerator, denominator) = text.split_once(['/', ':']).unwrap_or((text, "1"));
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?).filter(|number| number.is_finite())
}

pub(super) fn positive(value: &Value) -> Option<f64> {
    number(value).filter(|&number| number > 0.0)
}

/// A name, unless it says that nothing is known.
pub(super) fn known(value: &Value) -> Option<&str> {
    value.as_str().filter(|name| !matches!(*name, "unknown" | "reserved" | "unspecified"))
}
