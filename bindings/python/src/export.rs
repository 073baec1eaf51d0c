//! An export that Python can watch and interrupt.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use kinetype::{Export, Progress, Scene, Video};
use pyo3::prelude::*;

use crate::errors::{OrRaise, warning_text};

/// How soon Ctrl-C is noticed.
const POLL: Duration = Duration::from_millis(50);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ExportOptions {
    output: PathBuf,
    format: Option<String>,
    frames: Option<(u64, u64)>,
    time: Option<f64>,
    alpha: String,
    compression: String,
    encoder: String,
    over: Option<PathBuf>,
    start_number: u64,
    resume: bool,
    threads: usize,
}

/// The files, the frames, the bytes and the warnings.
pub type Written = (Vec<PathBuf>, u64, u64, Vec<String>);

impl ExportOptions {
    fn into_export(self) -> kinetype::Result<Export> {
        let mut export = Export::new(self.output).alpha(self.alpha.parse()?).compression(self.compression.parse()?);
        if let Some(format) = self.format {
            export = export.format(format.parse()?);
        }
        if let Some((first, last)) = self.frames {
            export = export.frames(first..=last);
        }
        if let Some(time) = self.time {
            export = export.time(time);
        }
        if let Some(video) = self.over {
            export = export.over(Video::probe(&video)?);
        }
        Ok(export
            .encoder(self.encoder.parse()?)
            .start_number(self.start_number)
            .resume(self.resume)
            .threads(self.threads))
    }
}

/// The work is done on another thread, since Python runs signal handlers only on the one that called.
pub fn run(
    py: Python<'_>,
    scene: &Scene,
    options: ExportOptions,
    on_progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Written> {
    let (cancel, latest) = (Arc::<AtomicBool>::default(), Arc::<Mutex<Option<Progress>>>::default());
    let noted = latest.clone();
    let export = py.detach(|| options.into_export()).or_raise()?.cancel_flag(cancel.clone());
    let export =
        export.on_progress(move |progress| *noted.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress));
    let attend = || {
        py.check_signals()?;
        let progress = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
        on_progress
            .zip(progress)
            .map_or(Ok(()), |(call, progress)| call.call1((progress.done, progress.total)).map(drop))
    };

    let (caller, is_done) = (std::thread::current(), AtomicBool::new(false));
    let report = std::thread::scope(|scope| {
        let worker = scope.spawn(|| {
            let report = export.run(scene);
            is_done.store(true, Ordering::Release);
            caller.unpark();
            report
        });
        let mut attended = Ok(());
        while attended.is_ok() && !is_done.load(Ordering::Acquire) && !worker.is_finished() {
            py.detach(|| std::thread::park_timeout(POLL));
            attended = attend();
        }
        cancel.store(attended.is_err(), Ordering::Relaxed);
        let report = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        attended.and_then(|()| attend()).and_then(|()| report.or_raise())
    })?;
    let warnings = report.warnings().iter().map(warning_text).collect();
    Ok((report.paths().to_vec(), report.frames(), report.bytes(), warnings))
}
