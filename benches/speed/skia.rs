//! The second peer: Skia, through `skia_peer.py`.

use std::ffi::OsStr;
use std::io::Write;
use std::process::Command;

use tempfile::NamedTempFile;

use crate::process::PeerProcess;
use crate::{Result, workload};

/// Starts the peer on the JSON of `kinetype data`, or says why it cannot run.
pub fn start(json: &[u8], stroke_width: f32, options: &[&OsStr]) -> Result<Option<PeerProcess>> {
    let probe = Command::new("python3").args(["-c", "import skia"]).output();
    if !probe.is_ok_and(|probe| probe.status.success()) {
        println!("  Skia is left out: it needs `pip install skia-python`");
        return Ok(None);
    }
    let mut data = NamedTempFile::new()?;
    data.write_all(json)?;
    let mut command = Command::new("python3");
    command.arg(workload::file("benches/skia_peer.py")).arg(data.path()).arg("--font").arg(workload::font_file());
    command.args(["--stroke-width", &stroke_width.to_string(), "--on-demand"]).args(options);
    PeerProcess::start(&mut command).map(Some)
}
