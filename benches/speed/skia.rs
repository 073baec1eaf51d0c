//! The second peer: Skia, through `skia_peer.py`, which keeps running so that it can take turns with the others.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use tempfile::NamedTempFile;

use crate::{Result, workload};

pub struct Skia {
    process: Child,
    answers: BufReader<ChildStdout>,
    _data: NamedTempFile,
}

impl Skia {
    /// Starts the peer on the JSON of `kinetype data`, or says why it cannot run.
    pub fn start(json: &[u8], stroke_width: f32, options: &[&OsStr]) -> Result<Option<Self>> {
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
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("no pipe from Skia")?);
        let mut skia = Self { process, answers, _data: data };
        // It says when it has recorded its frames, which must not run beside anything that is timed.
        skia.answer()?;
        Ok(Some(skia))
    }

    /// The milliseconds that all frames take in the better of Skia's two modes.
    pub fn time(&mut self) -> Result<f64> {
        writeln!(self.process.stdin.as_mut().ok_or("no pipe to Skia")?)?;
        Ok(self.answer()?.trim().parse::<f64>()? * 1e3)
    }

    fn answer(&mut self) -> Result<String> {
        let mut line = String::new();
        if self.answers.read_line(&mut line)? == 0 { Err("skia_peer.py failed".into()) } else { Ok(line) }
    }
}

impl Drop for Skia {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.process.wait().ok();
    }
}
