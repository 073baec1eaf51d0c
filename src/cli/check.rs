//! `kinetype check`.

use std::path::{Path, PathBuf};

use clap::Args;
use schemars::{Schema, schema_for};
use serde_json::Value;

use super::{console, words};
use crate::assets::Pack;
use crate::input::json::Document;
use crate::input::{names, read_bytes};
use crate::jobs::{Captions, Look, Transcript, has_caption_extension};
use crate::preset::Preset;
use crate::{Encoding, Error, Fonts, Layer, Result, SceneSpec, Warning, limits};

/// A preset is tried on a title of a usual length, since some mistakes show only in the time that it takes.
const SAMPLE_TEXT: &str = "The quick brown fox jumps over";

/// Fields that a speech recogniser's JSON has and our own files have not.
const SPEECH_FIELDS: [&str; 7] = ["segments", "words", "transcription", "chunks", "results", "utterances", "captions"];

#[derive(Args, Clone, Debug)]
pub(super) struct CheckArgs {
    /// Preset, scene, pack, look and caption files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Use no installed font
    #[arg(long)]
    no_system_fonts: bool,
    /// The encoding of caption files, such as windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

pub(super) fn run(args: &CheckArgs) -> Result<()> {
    let fonts = Fonts::new().system_fonts(!args.no_system_fonts);
    let mut failures = 0;
    for path in &args.files {
        match check(path, args.encoding, &fonts).map_err(|error| error.reworded(words::as_fields)) {
            Ok((summary, warnings)) => {
                let named = |warning: &Warning| {
                    let name = path.display().to_string();
                    let context = if warning.to_string().starts_with(&name) { String::new() } else { name + ": " };
                    warning.reworded(words::as_fields).prefixed(&context)
                };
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

/// Whether `document` has a field that a look has and a preset has not.
fn has_look_field(document: &Document) -> bool {
    let [look, preset] = [schema_for!(Look), schema_for!(Preset)];
    let has = |schema: &Schema, field: &str| {
        let known = schema.get("properties").and_then(Value::as_object);
        known.is_some_and(|known| known.keys().any(|known| names::same(known, field)))
    };
    let mut fields = document.value().as_object().into_iter().flat_map(|object| object.keys());
    fields.any(|field| has(&look, field) && !has(&preset, field))
}

fn has_own_fields(document: &Document) -> bool {
    ["layers", "tracks"].iter().any(|field| document.value().get(field).is_some()) || has_look_field(document)
}

/// What the file is, and what is doubtful in it.
fn check(path: &Path, encoding: Option<Encoding>, fonts: &Fonts) -> Result<(String, Vec<Warning>)> {
    if Pack::is_named(path) {
        return check_scene(path, fonts);
    }
    let bytes = read_bytes(path, limits::TEXT_FILE_BYTES)?;
    let document = Document::decode(path, &bytes);
    let transcript = Transcript::from_bytes(&path.display().to_string(), &bytes, encoding);
    let is_captions = match &document {
        Ok(document) if document.value().is_array() => {
            transcript.as_ref().err().is_none_or(|error| error.place().is_some())
        }
        Ok(document) => {
            SPEECH_FIELDS.iter().any(|field| document.value().get(field).is_some()) && !has_own_fields(document)
        }
        Err(_) => has_caption_extension(path),
    };
    if is_captions || transcript.is_ok() {
        let (transcript, look) = (transcript?, Look::load(Look::builtin_names().next().unwrap_or_default())?);
        let captions = Captions::new(&transcript, &look, &SceneSpec::new(), fonts)?;
        return Ok((format!("captions with {transcript}"), captions.warnings().to_vec()));
    }
    let document = document?;
    let mut fields = document.value().as_object().into_iter().flat_map(|object| object.keys());
    if fields.any(|field| names::near(field, ["layers"]).len() == 1) {
        return check_scene(path, fonts);
    }
    if document.value().get("tracks").is_none() && has_look_field(&document) {
        let cue = Transcript::parse("a sample", &format!("00:00.000 --> 00:03.000\n{SAMPLE_TEXT}"))?;
        let captions = Captions::new(&cue, &Look::load(path)?, &SceneSpec::new(), fonts)?;
        return Ok(("a look for captions".to_owned(), captions.warnings().to_vec()));
    }
    let preset: Preset = document.deserialize()?;
    let text = if preset.counts() { "1,250 of 98.6%" } else { SAMPLE_TEXT };
    let scene = SceneSpec::new().layer(Layer::text(text).preset(preset)).build_with(fonts)?;
    let summary = format!("a preset that takes {:.2} s on {} characters", scene.duration(), text.len());
    Ok((summary, scene.warnings().to_vec()))
}

fn check_scene(path: &Path, fonts: &Fonts) -> Result<(String, Vec<Warning>)> {
    let spec = SceneSpec::load(path)?;
    let scene = spec.build_with(fonts)?;
    let mut warnings = scene.warnings().to_vec();
    for name in spec.variants() {
        let context = format!("in the variant `{name}`, ");
        let variant = spec.clone().variant(name)?.build_with(fonts).map_err(|error| error.prefixed(&context))?;
        warnings.extend(
            variant.warnings().iter().filter(|it| !scene.warnings().contains(it)).map(|it| it.prefixed(&context)),
        );
    }
    let count = scene.layers().len();
    let summary =
        format!("a scene of {:.2} s with {count} layer{}", scene.duration(), if count == 1 { "" } else { "s" });
    Ok((summary, warnings))
}
