//! Runs one export at a time, on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use serde::Serialize;

use super::problem::Problem;
use crate::lock::lock;
use crate::{Error, ErrorKind, Export, Report, Result, Scene};

/// How the last export stands.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub(super) enum ExportStatus {
    #[default]
    Idle,
    /// In frames.
    Running {
        done: u64,
        total: u64,
    },
    Done {
        message: String,
        warnings: Vec<String>,
    },
    Cancelled,
    Failed(Problem),
}

#[derive(Default)]
pub(super) struct Exporter {
    status: Arc<Mutex<ExportStatus>>,
    is_cancelled: Arc<AtomicBool>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Exporter {
    pub(super) fn start(&self, export: Export, scene: Scene) -> Result<ExportStatus> {
        let mut thread = lock(&self.thread);
        if matches!(self.status(), ExportStatus::Running { .. }) {
            return Err(Error::input("another export is running").with_help("wait for it, or cancel it"));
        }
        let started = ExportStatus::Running { done: 0, total: scene.frame_count() };
        *lock(&self.status) = started.clone();
        self.is_cancelled.store(false, Ordering::Relaxed);

        let (progress, outcome) = (self.status.clone(), self.status.clone());
        let export = export
            .cancel_flag(self.is_cancelled.clone())
            .on_progress(move |now| *lock(&progress) = ExportStatus::Running { done: now.done, total: now.total });
        *thread = Some(std::thread::spawn(move || {
            let result = export.run(&scene);
            *lock(&outcome) = ExportStatus::after(result);
        }));
        Ok(started)
    }

    pub(super) fn status(&self) -> ExportStatus {
        lock(&self.status).clone()
    }

    /// Returns once the export has stopped, and has taken away its unfinished files.
    pub(super) fn cancel(&self) {
        let mut thread = lock(&self.thread);
        self.is_cancelled.store(true, Ordering::Relaxed);
        if thread.take().is_some_and(|thread| thread.join().is_err()) {
            *lock(&self.status) = ExportStatus::Cancelled;
        }
    }
}

impl ExportStatus {
    fn after(result: Result<Report>) -> Self {
        match result {
            Ok(report) => {
                Self::Done { message: report.to_string(), warnings: super::words::warnings(report.warnings()) }
            }
            Err(error) if error.kind() == ErrorKind::Cancelled => Self::Cancelled,
            Err(error) => Self::Failed(error.into()),
        }
    }
}
