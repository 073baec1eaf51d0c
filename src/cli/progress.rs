//! Long work: a progress bar on a terminal, and a clean stop on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::console;
use crate::{Export, Report, Result};

/// Raised by Ctrl-C or a request to terminate, so that work stops with only whole files left.
/// A second one ends the process at once.
pub(super) fn cancel_flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        // Without a handler the signal ends the process, which leaves temporary files but no broken ones.
        let _ = ctrlc::set_handler(|| {
            if FLAG.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        Arc::default()
    });
    FLAG.clone()
}

/// A bar that counts `unit`s ("frames"). It shows only on a terminal, and clears itself when dropped.
pub(super) fn bar(unit: &str, is_quiet: bool) -> ProgressBar {
    let target = if is_quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
    let template = format!("{{bar:32}} {{pos}}/{{len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(None, target).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// `export`, with its progress shown on `bar` and a clean stop on Ctrl-C.
pub(super) fn watched(export: Export, bar: &ProgressBar) -> Export {
    let shown = bar.clone();
    export.cancel_flag(cancel_flag()).on_progress(move |progress| {
        if shown.length().is_none() {
            shown.set_length(progress.total);
        }
        shown.set_position(progress.done);
    })
}

/// Has `run` do an export under a progress bar, and then says what was written where.
pub(super) fn export(export: Export, is_quiet: bool, run: impl FnOnce(&Export) -> Result<Report>) -> Result<()> {
    let started = Instant::now();
    let bar = bar("frames", is_quiet);
    let result = run(&watched(export, &bar));
    bar.finish_and_clear();
    let report = result?;
    console::warnings(report.warnings());
    if !is_quiet {
        console::note(format_args!("{report} in {:.2} s", started.elapsed().as_secs_f64()));
    }
    Ok(())
}
