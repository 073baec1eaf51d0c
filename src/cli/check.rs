//! `kinetype check`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{console, words};
use crate::input::json::Document;
use crate::input::names;
use crate::jobs::{Captions, Look, Transcript};
use crate::preset::Preset;
use crate::{Error, Fonts, Layer, Result, SceneSpec, Warning};

/// A preset is tried on a title of a usual length, since some mistakes show only in the time that it takes.
const SAMPLE_TEXT: &str = "The quick brown fox jumps over";

/// Fields that a look has and a preset has not.
const LOOK_FIELDS: [&str; 6] = ["style", "highlight", "in", "out", "max_words", "max_lines"];

#[derive(Args, Clone, Debug)]
pub(super) struct CheckArgs {
    /// Preset, scene and look files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Use no installed font
    #[arg(long)]
    no_system_fonts: bool,
}

pub(super) fn run(args: &CheckArgs) -> Result<()> {
    let fonts = Fonts::new().system_fonts(!args.no_system_fonts);
    let mut failures = 0;
    for path in &args.files {
        match check(path, &fonts).map_err(|error| error.reworded(words::as_fields)) {
            Ok((summary, warnings)) => {
                let named =
                    |warning: &Warning| warning.reworded(words::as_fields).prefixed(&format!("{}: ", path.display()));
                console::warnings(&warnings.iter().map(named).collect::<Vec<_>>());
                console::print(&format!("{}: ok, {summary}\n", path.display()))?;
            }
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => {
                console::error(&error);
                failures += 1;
            }
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(Error::input(format!("{failures} of {} files did not pass", args.files.len()))),
    }
}

/// What the file is, and what is doubtful in it.
fn check(path: &Path, fonts: &Fonts) -> Result<(String, Vec<Warning>)> {
    let document = Document::read(path)?;
    let fields = document.value().as_object().into_iter().flat_map(|object| object.keys());
    if fields.clone().any(|field| names::near(field, ["layers"]).len() == 1) {
        let scene = SceneSpec::load(path)?.build_with(fonts)?;
        let count = scene.layers().len();
        let summary =
            format!("a scene of {:.2} s with {count} layer{}", scene.duration(), if count == 1 { "" } else { "s" });
        return Ok((summary, scene.warnings().to_vec()));
    }
    if fields.clone().any(|field| LOOK_FIELDS.iter().any(|known| names::same(field, known))) {
        let cue = Transcript::parse("a sample", &format!("00:00.000 --> 00:03.000\n{SAMPLE_TEXT}"))?;
        let captions = Captions::new(&cue, &Look::load(path)?, &SceneSpec::new(), fonts)?;
        return Ok(("a look for captions".to_owned(), captions.warnings().to_vec()));
    }
    let preset: Preset = document.deserialize()?;
    let scene = SceneSpec::new().layer(Layer::text(SAMPLE_TEXT).preset(preset)).build_with(fonts)?;
    let summary = format!("a preset that takes {:.2} s on {} characters", scene.duration(), SAMPLE_TEXT.len());
    Ok((summary, scene.warnings().to_vec()))
}
