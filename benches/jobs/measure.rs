//! What a run of a program costs.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

/// Where standard output goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Sink {
    /// `/dev/null`, which takes the bytes without reading them.
    Discard,
    /// A pipe, from which this process reads them all.
    Pipe,
}

pub struct Cost {
    pub seconds: f64,
    /// Summed over all threads.
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} s ({:.2} s of CPU)", self.seconds, self.cpu_seconds)
    }
}

pub fn kinetype(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(std::env::var_os("KINETYPE").unwrap_or(env!("CARGO_BIN_EXE_kinetype").into()));
    command.current_dir(folder).args(line.split_whitespace()).args(["--quiet", "--no-system-fonts"]);
    command
}

pub fn run(mut command: Command, sink: Sink) -> Cost {
    let (started, cpu_before) = (Instant::now(), children_cpu_seconds());
    let stdout = if sink == Sink::Pipe { Stdio::piped() } else { Stdio::null() };
    let complaints = tempfile::NamedTempFile::new().expect("a temporary file");
    command.stderr(complaints.reopen().expect("the temporary file"));
    let mut child = command.stdin(Stdio::null()).stdout(stdout).spawn().expect("starting the program");
    let (id, has_ended) = (child.id(), AtomicBool::new(false));
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut peak = 0.0;
            while !has_ended.load(Ordering::Relaxed) {
                peak = peak_megabytes(id).unwrap_or(peak);
                thread::sleep(Duration::from_millis(10));
            }
            peak
        });
        if let Some(mut pipe) = child.stdout.take() {
            let mut buffer = vec![0; 1 << 20];
            while pipe.read(&mut buffer).is_ok_and(|length| length > 0) {}
        }
        let (status, seconds) = (child.wait(), started.elapsed().as_secs_f64());
        has_ended.store(true, Ordering::Relaxed);
        let complaints = || fs::read_to_string(&complaints).unwrap_or_default();
        assert!(status.is_ok_and(|status| status.success()), "{command:?} failed: {}", complaints());
        let peak_megabytes = watcher.join().expect("the watcher");
        Cost { seconds, cpu_seconds: children_cpu_seconds() - cpu_before, peak_megabytes }
    })
}

/// The kernel's high-water mark of a running process's resident memory.
fn peak_megabytes(id: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

pub fn own_cpu_seconds() -> f64 {
    cpu_seconds_at(11)
}

/// That of the children that have ended.
fn children_cpu_seconds() -> f64 {
    cpu_seconds_at(13)
}

/// A user time and the system time after it in the process's status. Linux counts them in hundredths of a second.
fn cpu_seconds_at(field: usize) -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").expect("Linux's /proc");
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(field).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

/// Prints a ratio beside its target.
pub fn verdict(what: &str, ratio: f64, is_met: bool, target: &str) -> bool {
    println!("  {what}: {ratio:.2}× (target: {target}, {})", if is_met { "met" } else { "MISSED" });
    is_met
}
