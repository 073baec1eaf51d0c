//! `kinetype job`, and the `kinetype task` that its templates run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::args::{OutputArgs, SceneArgs};
use super::batch::BatchArgs;
use super::captions::CaptionsArgs;
use super::console;
use super::farm::{Chunks, FarmCommand};
use super::recorded::Recorded;
use super::render::RenderArgs;
use crate::input::check_range;
use crate::{Error, Export, Result};

const PROGRAM: &str = "kinetype";

#[derive(Args, Clone, Debug)]
#[command(subcommand_value_name = "KIND", subcommand_help_heading = "Kinds", disable_help_subcommand = true)]
pub(super) struct JobArgs {
    #[command(subcommand)]
    kind: Option<Kind>,
    /// The frames or rows of each task [default: 100 frames, or 20 rows]
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u64).range(1..))]
    chunk_size: Option<u64>,
    #[command(flatten)]
    render: Recorded<RenderArgs>,
}

#[derive(Clone, Debug, Subcommand)]
enum Kind {
    /// A text or a scene, in chunks of frames. This is the default
    Render(Recorded<RenderArgs>),
    /// Captions, in chunks of frames
    Captions(Recorded<CaptionsArgs>),
    /// A batch, in chunks of rows
    Batch(Recorded<BatchArgs>),
}

pub(super) fn run(args: &JobArgs) -> Result<()> {
    let (arguments, chunks) = match &args.kind {
        Some(_) if !args.render.is_empty() => {
            return Err(Error::input("options stand before the kind of job")
                .with_help("put render, captions or batch straight after `job`"));
        }
        None => share_render(&args.render)?,
        Some(Kind::Render(render)) => share_render(render)?,
        Some(Kind::Captions(given)) => {
            let (captions, export) = given.args.prepare()?;
            share(given, "captions", frame_chunks(&given.args.output, &export, captions.frame_count())?)?
        }
        Some(Kind::Batch(given)) => {
            refuse_standard_input(&given.args.scene)?;
            share(given, "batch", Chunks::Rows(given.args.prepare(|export| export)?.rows()))?
        }
    };
    let folder = std::env::current_dir().map_err(|cause| Error::io("find", Path::new("."), &cause))?;
    console::print(&FarmCommand::new(folder, arguments).template(&program(), &chunks, args.chunk_size)?)
}

/// The arguments that all tasks have in common, and what they share out.
fn share<T>(given: &Recorded<T>, subcommand: &str, chunks: Chunks) -> Result<(Vec<String>, Chunks)> {
    Ok((given.command_line(subcommand, chunks.option())?, chunks))
}

fn share_render(given: &Recorded<RenderArgs>) -> Result<(Vec<String>, Chunks)> {
    refuse_standard_input(&given.args.scene)?;
    let (scene, export) = given.args.prepare()?;
    share(given, "render", frame_chunks(&given.args.output, &export, scene.frame_count())?)
}

fn frame_chunks(output: &OutputArgs, export: &Export, frame_count: u64) -> Result<Chunks> {
    export.resolved_format()?;
    if export.output() == Path::new("-") {
        return Err(Error::input("a farm has no standard output to write to").with_help("name a folder with -o"));
    }
    if !export.is_sequence() || output.time.is_some() {
        if !output.quiet {
            console::note("only PNG frames can be shared out, so this job has one task");
        }
        return Ok(Chunks::Whole);
    }
    let (first, last) = output.frames.map_or((0, u64::MAX), |frames| frames.within(frame_count).into_inner());
    check_range("frames", first, 0..=frame_count - 1)?;
    Ok(Chunks::Frames(first..=last.min(frame_count - 1)))
}

fn refuse_standard_input(scene: &SceneArgs) -> Result<()> {
    let sources = [
        scene.text.as_deref().map(Path::new),
        scene.text_file.as_deref(),
        scene.scene.as_deref(),
        scene.vars.as_deref(),
    ];
    if sources.contains(&Some(Path::new("-"))) {
        return Err(Error::input("a farm's tasks cannot read this standard input").with_help("save it in a file"));
    }
    Ok(())
}

/// The program's bare name if the `PATH` leads to it, as it will on a worker, and otherwise its path.
fn program() -> String {
    let Ok(own) = std::env::current_exe().and_then(|path| path.canonicalize()) else { return PROGRAM.to_owned() };
    let name = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).find_map(|folder| folder.join(&name).canonicalize().ok());
    // Under another name, the process is a host such as Python.
    let is_stray = own.ends_with(&name) && found.as_ref() != Some(&own);
    own.to_str().filter(|_| is_stray).unwrap_or(PROGRAM).to_owned()
}

#[derive(Args, Clone, Debug)]
pub(super) struct TaskArgs {
    /// The command that the template embeds
    file: PathBuf,
    /// What its relative paths count from. If empty, the folder in which the template was made
    #[arg(long, default_value = "")]
    folder: OsString,
    /// This task's frames
    #[arg(long, value_name = "A-B")]
    frames: Option<String>,
    /// This task's rows
    #[arg(long, value_name = "A-B")]
    rows: Option<String>,
}

/// Enters the task's folder, and gives its command line.
pub(super) fn enter_task(args: &TaskArgs) -> Result<Vec<String>> {
    let command = FarmCommand::load(&args.file)?;
    let Some((kind, rest)) = command.arguments().split_first().filter(|(kind, _)| Kind::has_subcommand(kind)) else {
        return Err(Error::input(format!("{} is not a task's command", args.file.display()))
            .with_help("make the template again with `kinetype job`"));
    };
    let folder = if args.folder.is_empty() { command.folder() } else { Path::new(&args.folder) };
    std::env::set_current_dir(folder).map_err(|cause| {
        Error::io("enter", folder, &cause).with_help("set the job's Folder parameter to where this machine has it")
    })?;
    let share = [("frames", &args.frames), ("rows", &args.rows)];
    let share = share.into_iter().filter_map(|(name, range)| Some(format!("--{name}={}", range.as_ref()?)));
    Ok([PROGRAM.to_owned(), kind.clone()].into_iter().chain(share).chain(rest.iter().cloned()).collect())
}
