//! `kinetype batch`.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::args::{NumberRange, OutputArgs, SceneArgs};
use super::{console, progress, render};
use crate::jobs::{Batch, Table};
use crate::{Error, Export, Layer, Result, limits};

/// Bad rows that are shown in full. Each further one gets a line.
const QUOTED_FAILURES: usize = 10;

#[derive(Args, Clone, Debug)]
#[command(mut_arg("text", |arg| arg.help("A text with {variables}, in place of --scene")))]
#[command(mut_arg("output", |arg| arg.help("Each row's output, such as 'out/{name}.mov'. {#} is the row's number")))]
pub(super) struct BatchArgs {
    /// A CSV, TSV or JSON Lines file, with a column for each {variable}
    table: PathBuf,
    /// Only these rows, counted from 1 below the header: A-B (inclusive), A- or A
    #[arg(long, value_name = "A-B")]
    rows: Option<NumberRange>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten, next_help_heading = "Text")]
    pub(super) scene: SceneArgs,
}

pub(super) fn run(args: &BatchArgs) -> Result<()> {
    let started = Instant::now();
    let bar = progress::bar("rows", args.output.quiet);
    let batch = args.prepare(|export| progress::watched(export, &bar))?;
    let result = batch.run(&args.scene.canvas.fonts());
    bar.finish_and_clear();
    let report = result.map_err(|error| error.reworded(args.scene.words()))?;
    args.scene.warn(report.warnings());
    for (index, failure) in report.failures().iter().enumerate() {
        let failure = &failure.reworded(args.scene.words());
        match index < QUOTED_FAILURES {
            true => console::error(failure),
            false => console::note(format_args!("error: {}", failure.message())),
        }
    }
    if !args.output.quiet {
        console::note(format_args!("{report} in {:.2} s", started.elapsed().as_secs_f64()));
    }
    match report.failures().len() {
        0 => Ok(()),
        bad => Err(Error::input(format!("{bad} of {} rows had a fault", batch.rows().count()))
            .with_help("mend them, and add --resume to render only those")),
    }
}

impl BatchArgs {
    /// Everything but the work. `watched` adds to the export what the work needs.
    pub(super) fn prepare(&self, watched: impl FnOnce(Export) -> Export) -> Result<Batch> {
        let table = Table::load_as(&self.table, self.scene.encoding)?;
        // The scene would warn that it has no use for a value that is set for the output's name.
        let (mut scene, output) = (self.scene.clone(), self.output.output.clone().unwrap_or_default());
        (scene.set, scene.vars) = (self.scene.values()?, None);
        scene.set.retain(|(name, _)| !output.to_string_lossy().contains(&format!("{{{name}}}")));
        let mut spec = scene.spec_with(Layer::template)?;
        spec.origin.value_files.extend(self.scene.vars.as_deref().map(crate::input::absolute));
        let video = self.output.video()?;
        if let Some(video) = &video {
            render::fit_to_video(&mut spec, video, &self.scene);
        }
        let values = self.scene.values()?;
        let fixed: Vec<(&str, &str)> = values.iter().map(|(name, value)| (&**name, &**value)).collect();
        let batch = Batch::new(&table, spec, &fixed, watched(self.output.export(limits::FRAMES, video)?))?;
        match self.rows.map(|rows| rows.within(batch.rows().end() + 1)) {
            Some(rows) => batch.only_rows(rows),
            None => Ok(batch),
        }
    }
}
