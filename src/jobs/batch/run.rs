//! Renders a batch's rows.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use super::ledger::Ledger;
use super::plan::Task;
use super::row_source::RowSource;
use super::{Batch, BatchReport};
use crate::checksum::checksum;
use crate::export::delete_temp_files;
use crate::lock::lock;
use crate::scene::FrameSource;
use crate::{Error, ErrorKind, Export, Fonts, Renderer, Result, Scene, Warning, WarningKind};

/// Different warnings that are kept. Some name a row's own file.
const MOST_WARNINGS: usize = 20;

enum Outcome {
    Written(Vec<Warning>),
    Bad(Error),
}

impl Batch {
    /// Renders every row. A bad row is in the report, and does not stop the others; the error is for what would
    /// spoil them all, such as a fault in the scene or a full disk. If one row's output is any row's input,
    /// nothing is written.
    ///
    /// The export's options hold for each row, but its progress counts rows, and resuming keeps finished rows.
    pub fn run(&self, fonts: &Fonts) -> Result<BatchReport> {
        let run = Run { batch: self, fonts, ledger: Ledger::open(&self.root) };
        let mut report =
            BatchReport { folder: self.writes_files().then(|| self.root.clone()), ..BatchReport::default() };
        // While it lives, the pictures that all rows share are not decoded again.
        let sample = run.first_scene();
        run.check_spares_inputs(sample.as_ref().map(|(scene, _)| scene))?;
        let tasks = run.unfinished()?;
        report.warnings = self.table.warning.iter().cloned().chain(self.empty_cells()).collect();
        report.skipped = (self.tasks.len() - tasks.len()) as u64;
        let outputs = tasks.iter().filter_map(|task| task.work.as_ref().ok()).map(|(_, path)| path.as_path());
        if self.writes_files() {
            run.ledger.forget(outputs.clone());
        }
        if self.export.options.resume {
            delete_temp_files(outputs.map(Path::to_owned), usize::MAX);
        }
        let outcomes = run.render_all(&tasks, run.thread_count(sample.as_ref()).min(tasks.len()));
        run.ledger.close();
        for (task, outcome) in outcomes? {
            match outcome {
                Outcome::Bad(error) => report.failures.push(self.row_error(task, &error)),
                Outcome::Written(warnings) => {
                    report.written += 1;
                    for warning in warnings {
                        if report.warnings.len() < MOST_WARNINGS && !report.warnings.contains(&warning) {
                            report.warnings.push(warning);
                        }
                    }
                }
            }
        }
        Ok(report)
    }

    fn row_error(&self, task: &Task, cause: &Error) -> Error {
        let mut error = cause.clone().without_steps().prefixed(&format!("row {}: ", task.number));
        error.take_place();
        error.at(self.table.place(task.span.clone()))
    }
}

struct Run<'a> {
    batch: &'a Batch,
    fonts: &'a Fonts,
    ledger: Ledger,
}

impl<'a> Run<'a> {
    fn inputs(&self, scene: &Scene) -> u64 {
        checksum((scene.fingerprint(), self.batch.export.fingerprint()))
    }

    /// Refuses if an output is any row's input. The `sample` has read the files that all rows share.
    fn check_spares_inputs(&self, sample: Option<&Scene>) -> Result<()> {
        let Batch { export, table, named_files, tasks, .. } = self.batch;
        if !self.batch.writes_files() {
            return Ok(());
        }
        let shared = sample.map(Scene::input_files).unwrap_or_default().into_iter().chain(table.file.clone());
        let inputs = export.input_files(shared.chain(named_files.iter().cloned()));
        inputs.check([self.ledger.path()])?;
        for task in tasks {
            export.options.check_cancelled()?;
            let Ok((values, path)) = &task.work else { continue };
            let export = export.with_output(path);
            // Only a sequence's names depend on its length, and building a row costs little beside drawing that.
            let scene = export.is_sequence().then(|| self.batch.scene_of(values).build_with(self.fonts).ok()).flatten();
            let frame_count = scene.as_ref().map_or(0, Scene::frame_count);
            export.check_spares(&inputs, frame_count).map_err(|error| self.batch.row_error(task, &error))?;
        }
        Ok(())
    }

    /// The rows to render. In resuming, it is an error if a finished one would now come out otherwise.
    fn unfinished(&self) -> Result<Vec<&'a Task>> {
        let mut tasks = Vec::new();
        for task in &self.batch.tasks {
            let finished = task.work.as_ref().ok().filter(|(_, path)| self.batch.export.options.resume && exists(path));
            let Some(((values, path), inputs)) =
                finished.and_then(|work| Some((work, self.ledger.inputs_of(&work.1)?)))
            else {
                tasks.push(task);
                continue;
            };
            self.batch.export.options.check_cancelled()?;
            let scene = self.batch.scene_of(values).build_with(self.fonts)?;
            if self.inputs(&scene) != inputs {
                let message =
                    format!("cannot resume: the inputs or options have changed since {} was written", path.display());
                return Err(
                    Error::input(message).with_help("delete that output, or run without resuming to replace them all")
                );
            }
            // A sequence knows which of its own frames are still there.
            if self.batch.export.with_output(path).is_sequence() {
                self.export(path).resume(true).run(&scene)?;
            }
        }
        Ok(tasks)
    }

    fn export(&self, path: &Path) -> Export {
        self.batch.export.with_output(path).on_progress(|_| {}).resume(false)
    }

    /// In the order of the rows.
    fn render_all(&self, tasks: &[&'a Task], threads: usize) -> Result<Vec<(&'a Task, Outcome)>> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(0));
        let work = || -> Result<Vec<(&'a Task, Outcome)>> {
            let (mut outcomes, mut export, spares) = (Vec::new(), self.export("".as_ref()), Mutex::default());
            export.options.still_encoder = Some(Arc::default());
            while let Some(&task) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                let outcome =
                    self.render(task, &export, &spares).inspect_err(|_| next.store(tasks.len(), Ordering::Relaxed))?;
                outcomes.push((task, outcome));
                let mut done = lock(&done);
                *done += 1;
                self.batch.export.options.report_progress(*done, tasks.len() as u64);
            }
            Ok(outcomes)
        };
        let mut outcomes = thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let own = work();
            let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
            joined.chain([own]).collect::<Result<Vec<_>>>()
        })?
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
        outcomes.sort_by_key(|(task, _)| task.number);
        Ok(outcomes)
    }

    /// The first row that can be built, and its output.
    fn first_scene(&self) -> Option<(Scene, &'a Path)> {
        let mut good = self.batch.tasks.iter().filter_map(|task| task.work.as_ref().ok());
        good.find_map(|(values, path)| Some((self.batch.scene_of(values).build_with(self.fonts).ok()?, path.as_path())))
    }

    /// Stills are drawn a row to a thread. An animation takes all threads itself.
    fn thread_count(&self, sample: Option<&(Scene, &Path)>) -> usize {
        let still = sample.filter(|(scene, path)| self.export(path).is_still(scene));
        still.map_or(1, |(scene, _)| self.batch.export.affordable_threads(scene))
    }

    /// Whether another row could succeed: a fault in the scene itself is the same whatever the values.
    fn is_about_values(&self, error: &Error) -> bool {
        let other = self.batch.scene_of(&self.batch.other_values()).build_with(self.fonts);
        error.kind() == ErrorKind::Input && !other.is_err_and(|other| other.message() == error.message())
    }

    fn render(&self, task: &Task, export: &Export, spares: &Mutex<Vec<Renderer>>) -> Result<Outcome> {
        self.batch.export.options.check_cancelled()?;
        let (values, path) = match &task.work {
            Ok(work) => work,
            Err(error) => return Ok(Outcome::Bad(error.clone())),
        };
        let scene = match self.batch.scene_of(values).build_with(self.fonts) {
            Ok(scene) => scene,
            Err(error) if self.is_about_values(&error) => return Ok(Outcome::Bad(error)),
            Err(error) => return Err(error),
        };
        let report = match export.with_output(path).run_source(&RowSource { scene: &scene, spares }) {
            Ok(report) => report,
            Err(error) if error.kind() == ErrorKind::Input => return Ok(Outcome::Bad(error)),
            Err(error) => return Err(error),
        };
        let spoils = |warning: &&Warning| matches!(warning.kind(), WarningKind::MissingGlyph | WarningKind::CutOff);
        if let Some(fault) = scene.warnings().iter().find(spoils) {
            return Ok(Outcome::Bad(fault.to_error()));
        }
        if self.batch.writes_files() {
            self.ledger.record(path, self.inputs(&scene));
        }
        Ok(Outcome::Written([scene.warnings(), report.warnings()].concat()))
    }
}

/// A pattern of frames names no file of its own, so its folder stands for it.
fn exists(output: &Path) -> bool {
    output.exists()
        || Export::new(output).is_sequence() && output.parent().is_some_and(|folder| folder.join(".").exists())
}
