//! The options that make a scene: from a text and its options, or from a file.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::{CanvasArgs, LayerArgs, StyleArgs};
use crate::assets::Pack;
use crate::cli::{console, words};
use crate::input::json::Document;
use crate::input::{absolute, decode_as, decode_file, read_bytes};
use crate::scene::spec::PresetSource;
use crate::text::trim_text_file;
use crate::{Encoding, Error, Layer, Result, Scene, SceneSpec, Term, Warning, WarningKind, limits};

const STDIN: &str = "-";
/// Leads to the file that standard input is redirected from, if it is, so that no output replaces that.
const STDIN_FILE: &str = "/dev/stdin";

#[derive(Args, Clone, Debug)]
#[command(group = ArgGroup::new("source").args(["text", "text_file", "scene"]))]
pub(in crate::cli) struct SceneArgs {
    /// The text, or - for standard input. It is literal unless --markup is given
    pub(in crate::cli) text: Option<String>,
    /// Read the text from a file
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) text_file: Option<PathBuf>,
    /// The encoding of a text file, a text on standard input or a table, such as windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub(in crate::cli) encoding: Option<Encoding>,
    /// Read layers from a scene file, a pack or a built-in template (see `kinetype templates`), in place of a text
    #[arg(long, value_name = "FILE|NAME")]
    pub(in crate::cli) scene: Option<PathBuf>,
    /// Give one of the scene's {variables} a value
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub(in crate::cli) set: Vec<(String, String)>,
    /// Give many variables their values, from a JSON object. --set counts before it
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) vars: Option<PathBuf>,
    /// Use the scene's changes for another format, such as tall
    #[arg(long, value_name = "NAME", requires = "scene")]
    variant: Option<String>,
    #[arg(long, help = "Read tags in the text: <b>, <color=gold>, <wave>, <pause=0.5> …", conflicts_with = "scene")]
    markup: bool,
    /// Make a preset of one's own a tag of the markup
    #[arg(long, value_name = "NAME=PRESET", value_parser = assignment, requires = "markup")]
    tag: Vec<(String, String)>,
    #[command(flatten)]
    pub(in crate::cli) layer: LayerArgs,
    #[command(flatten)]
    pub(in crate::cli) canvas: CanvasArgs,
    #[command(flatten)]
    style: StyleArgs,
}

pub(in crate::cli) fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name, = and a value")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl SceneArgs {
    /// The scene that the options describe. A lone text is literal: it has no variables.
    pub(in crate::cli) fn spec(&self) -> Result<SceneSpec> {
        self.spec_with(Layer::text)
    }

    /// As [`spec`](Self::spec), where `layer_of` makes the layer of a lone text.
    pub(in crate::cli) fn spec_with(&self, layer_of: fn(&str) -> Layer) -> Result<SceneSpec> {
        let mut spec = match &self.scene {
            Some(path) => self.scene_file(path)?,
            None => self.lone_text(layer_of)?,
        };
        self.canvas.apply(&mut spec)?;
        spec.origin.value_files.extend(self.vars.as_deref().map(absolute));
        let values = self.values()?;
        for (index, (name, _)) in values.iter().enumerate() {
            let option = if index + self.set.len() < values.len() { "a value of --vars" } else { "--set" };
            let unused = spec.check_variable(name).err().map(|unused| format!("{option} has no effect: {unused}"));
            console::warnings(unused.map(|message| Warning::new(WarningKind::LikelyMistake, message)).as_slice());
        }
        Ok(values.iter().fold(spec, |spec, (name, value)| spec.variable(name, value)))
    }

    /// The values of --vars, and then those of --set.
    pub(in crate::cli) fn values(&self) -> Result<Vec<(String, String)>> {
        let Some(path) = &self.vars else { return Ok(self.set.clone()) };
        let document = Document::read(path)?;
        let holder = SceneSpec::new().with_variables(document.value()).map_err(|error| document.locate(error))?;
        Ok(holder.variables.values.into_iter().chain(self.set.iter().cloned()).collect())
    }

    /// Builds `spec` with the fonts that the options allow, and prints its warnings.
    pub(in crate::cli) fn build(&self, spec: &SceneSpec) -> Result<Scene> {
        let scene = spec.build_with(&self.canvas.fonts()).map_err(|error| error.reworded(self.words()))?;
        self.warn(scene.warnings());
        Ok(scene)
    }

    /// What the scene's fields are called where they were given.
    pub(in crate::cli) fn words(&self) -> fn(&Term) -> Option<String> {
        if self.scene.is_some() { words::as_fields } else { words::as_options }
    }

    pub(in crate::cli) fn warn(&self, warnings: &[Warning]) {
        console::warnings(&warnings.iter().map(|warning| warning.reworded(self.words())).collect::<Vec<_>>());
    }

    fn scene_file(&self, path: &Path) -> Result<SceneSpec> {
        if self.layer != LayerArgs::default() {
            return Err(Error::input("a scene's layers have their own presets, times and positions")
                .with_help("set those in the scene's file, or give a text in place of --scene"));
        }
        let mut spec = if path == Path::new(STDIN) {
            match read_stdin()? {
                bytes if Pack::is_start_of(&bytes) => SceneSpec::from_pack("standard input", &bytes),
                bytes => SceneSpec::parse("standard input", &decode_file("standard input", &bytes)?),
            }
        } else {
            SceneSpec::load(path)
        }?;
        spec.origin.file.get_or_insert_with(|| STDIN_FILE.into());
        spec = self.variant.iter().try_fold(spec, |spec, name| spec.variant(name))?;
        spec.check().map_err(|error| spec.locate(error))?;
        let mut restyle = |layer: &mut Layer| {
            // A style that is faulty already is left for the build to point at.
            if (layer.text.is_some() || layer.text_file.is_some()) && layer.style.check().is_ok() {
                self.style.apply_from_here(layer)?;
            }
            Ok(())
        };
        spec.layers.iter_mut().try_for_each(|layer| layer.try_for_each_mut(&mut restyle))?;
        Ok(spec)
    }

    fn decode(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let decoded = decode_as(name, bytes, self.encoding)?;
        console::warnings(decoded.warning.as_slice());
        Ok(trim_text_file(&decoded.text))
    }

    fn lone_text(&self, layer_of: fn(&str) -> Layer) -> Result<SceneSpec> {
        let mut spec = SceneSpec::new();
        let text = match (self.text.as_deref(), self.text_file.as_deref()) {
            (Some(text), _) if text != STDIN => {
                console::warnings(names_a_file(text).as_slice());
                text.to_owned()
            }
            (_, Some(path)) if path != Path::new(STDIN) => {
                spec.origin.text_name = Some(path.display().to_string());
                spec.origin.file = Some(absolute(path));
                self.decode(&path.display().to_string(), &read_bytes(path, limits::TEXT_FILE_BYTES)?)?
            }
            (None, None) => {
                return Err(
                    Error::input("there is nothing to animate").with_help("give a text, --text-file or --scene")
                );
            }
            _ => {
                spec.origin.file = Some(STDIN_FILE.into());
                self.decode("standard input", &read_stdin()?)?
            }
        };
        let mut layer = layer_of(&text);
        layer.markup = self.markup;
        layer.then = self.layer.then.iter().filter_map(|text| layer_of(text).text).collect();
        layer.style = self.style.apply(&layer.style)?;
        self.layer.apply(&mut layer);
        spec.tags.extend(self.tag.iter().map(|(name, preset)| (name.clone(), PresetSource::Reference(preset.clone()))));
        Ok(spec.layer(layer))
    }
}

/// The warning for a text that is the name of a scene or of a text file.
fn names_a_file(text: &str) -> Option<Warning> {
    let path = Path::new(text);
    let option = match path.extension()?.to_ascii_lowercase().to_str()? {
        "json" | "kinetype" => "--scene",
        "txt" => "--text-file",
        _ => return None,
    };
    let message = format!("the name {text} is drawn as it is typed; to read that file, put {option} before it");
    path.is_file().then(|| Warning::new(WarningKind::LikelyMistake, message))
}

fn read_stdin() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(limits::TEXT_FILE_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|cause| Error::io("read", "standard input".as_ref(), &cause))? as u64 > limits::TEXT_FILE_BYTES {
        return Err(Error::input(format!("standard input is longer than {} MB", limits::TEXT_FILE_BYTES >> 20))
            .with_help("check what is piped in"));
    }
    Ok(bytes)
}
