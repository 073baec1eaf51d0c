//! An ffmpeg that is fed frames, and that can neither hang us nor outlive us.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::export::sink::write_pixels;
use crate::raster::Surface;
use crate::{Error, Result};

/// How often to look whether the job was cancelled.
const POLL: Duration = Duration::from_millis(10);
/// How much of the end of ffmpeg's complaints is kept, in bytes.
const LOG_BYTES: usize = 4096;

/// `path` as an argument that stays a path, though it begin with `-` or hold a `:`.
pub(in crate::export) fn file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

/// The error for a `program` that could not be started.
pub(super) fn start_error(program: &str, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::failure(format!("movies need {program}, and it is not on the PATH"))
            .with_help("install ffmpeg (ffmpeg.org), or write PNG frames, .apng, .webp or .gif, which need nothing"),
        _ => Error::io("run", Path::new(program), cause),
    }
}

/// The last few lines of a program's complaints, as one.
pub(super) fn log_tail(log: &[u8]) -> String {
    let log = String::from_utf8_lossy(log);
    let lines: Vec<&str> = log.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(3)..].join("; ")
}

/// What a run of ffmpeg is for.
pub(in crate::export) struct Run<'a> {
    /// The file that messages name.
    pub(in crate::export) output: &'a Path,
    /// Over a video, ffmpeg may stop reading once its output is whole.
    pub(in crate::export) may_stop_reading: bool,
    pub(in crate::export) check_cancelled: &'a (dyn Fn() -> Result<()> + Sync),
}

/// The input of a running ffmpeg.
pub(in crate::export) struct Ffmpeg {
    input: ChildStdin,
    is_closed: bool,
}

impl Ffmpeg {
    /// Runs ffmpeg with `arguments` while `feed` gives it frames, and waits for it to finish.
    pub(in crate::export) fn run(
        run: &Run<'_>,
        arguments: &[OsString],
        feed: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut command = ffmpeg_command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|cause| start_error("ffmpeg", &cause))?;
        let log = collect_log(child.stderr.take().expect("it is piped"));
        let mut ffmpeg = Self { input: child.stdin.take().expect("it is piped"), is_closed: false };
        #[cfg(target_os = "linux")]
        crate::export::sink::widen_pipe(&ffmpeg.input);

        let (fed, is_closed, status) = thread::scope(|scope| {
            let (keep_alive, wanted) = mpsc::channel::<()>();
            let watcher = scope.spawn(move || watch(child, run, &wanted));
            let fed = feed(&mut ffmpeg);
            let Self { input, is_closed } = ffmpeg;
            // Unless all is well, or ffmpeg has failed by itself, dropping the sender gets it killed.
            let _keep_alive = (fed.is_ok() || is_closed).then_some(keep_alive);
            drop(input);
            (fed, is_closed, watcher.join().expect("watching does not panic"))
        });
        (run.check_cancelled)()?;
        if !is_closed {
            fed?;
        }

        let status = status.map_err(|cause| Error::io("wait for", Path::new("ffmpeg"), &cause))?;
        // A process that ffmpeg started could hold the pipe open for ever.
        let log = log_tail(&log.recv_timeout(Duration::from_secs(1)).unwrap_or_default());
        // Some versions exit with 0 when the disk fills up at the very end.
        let lost_output = ["Error writing", "Error closing"].iter().any(|words| log.contains(words));
        let quit_early = is_closed && !run.may_stop_reading;
        if status.success() && !lost_output && !quit_early {
            return Ok(());
        }
        let reason = if log.is_empty() { "it stopped without a word" } else { &log };
        Err(Error::failure(format!("ffmpeg could not write {} ({status}): {reason}", run.output.display())))
    }

    /// What ffmpeg prints with `arguments`, which read from `input` and write little.
    pub(in crate::export) fn read(input: &Path, arguments: &[OsString]) -> Result<Vec<u8>> {
        let output = ffmpeg_command(arguments).output().map_err(|cause| start_error("ffmpeg", &cause))?;
        match output.status.success() {
            true => Ok(output.stdout),
            false => {
                Err(Error::failure(format!("ffmpeg could not read {}: {}", input.display(), log_tail(&output.stderr))))
            }
        }
    }

    pub(in crate::export) fn put(&mut self, surface: &Surface) -> Result<()> {
        let written = write_pixels(&mut self.input, surface);
        self.check(written)
    }

    pub(in crate::export) fn put_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.input.write_all(bytes);
        self.check(written)
    }

    fn check(&mut self, written: io::Result<()>) -> Result<()> {
        self.is_closed = written.is_err();
        written.map_err(|cause| Error::io("write to", Path::new("ffmpeg"), &cause))
    }
}

fn ffmpeg_command(arguments: &[OsString]) -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-nostdin", "-nostats", "-loglevel", "error", "-y"]).args(arguments);
    command
}

/// Waits for `child`, but kills it if the job is cancelled or the other end of `wanted` is dropped.
fn watch(mut child: Child, run: &Run<'_>, wanted: &mpsc::Receiver<()>) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if wanted.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Disconnected) || (run.check_cancelled)().is_err() {
            child.kill()?;
            return child.wait();
        }
    }
}

/// Keeps reading, since ffmpeg would stall on a full pipe, and sends the end of what it read.
pub(super) fn collect_log(mut pipe: ChildStderr) -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut log = Vec::new();
        while (&mut pipe).take(LOG_BYTES as u64).read_to_end(&mut log).is_ok_and(|read| read > 0) {
            log.drain(..log.len().saturating_sub(LOG_BYTES));
        }
        sender.send(log)
    });
    receiver
}
