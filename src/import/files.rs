//! A whole import: the file that is read, and those that are written.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::composition::Contents;
use super::field::Field;
use super::keys::{KeyWriter, seconds, short};
use super::layer::{self, Stage};
use super::losses::Losses;
use super::text::FontList;
use crate::input::json::{Document, pretty};
use crate::input::read_bytes;
use crate::preset::Preset;
use crate::{Error, Fonts, Result, SceneSpec, Warning, WarningKind, limits};

const SCENE_FILE: &str = "scene.json";
/// Of a layer's name, in a file's name.
const MOST_CHARACTERS: usize = 40;

/// The text layers of a Lottie file, as presets that suit any text and a scene that uses them.
///
/// ```no_run
/// use kinetype::{Fonts, Import};
///
/// let import = Import::load("titles.json", &Fonts::new())?;
/// import.warnings().iter().for_each(|warning| eprintln!("{warning}"));
/// import.save("titles")?;
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Import {
    /// Each with the name of its file.
    presets: Vec<(String, Preset)>,
    scene: Value,
    warnings: Vec<Warning>,
    source: Option<PathBuf>,
}

impl Import {
    /// Reads a Lottie file. A font is taken from the file that its `fPath` names, or else by its name from `fonts`.
    ///
    /// # Errors
    /// If it is not a Lottie file, is damaged, or has no text layer.
    pub fn load(path: impl AsRef<Path>, fonts: &Fonts) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_bytes(path, limits::TEXT_FILE_BYTES)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") {
            let error = Error::input(format!("{} is an archive, as a .lottie or a .tgs file is", path.display()));
            return Err(error.with_help("unpack it, and import the animation's JSON"));
        }
        Self::from_document(&Document::decode(path, &bytes)?, fonts)
    }

    /// Reads a Lottie file's JSON, which errors call `name`.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn parse(name: &str, json: &str, fonts: &Fonts) -> Result<Self> {
        Self::from_document(&Document::parse(name, json)?, fonts)
    }

    fn from_document(document: &Document, fonts: &Fonts) -> Result<Self> {
        Self::convert(&Field::root(document.value()), document.path(), fonts).map_err(|error| document.locate(error))
    }

    fn convert(root: &Field<'_>, path: Option<&Path>, fonts: &Fonts) -> Result<Self> {
        if !["layers", "fr", "op"].into_iter().all(|name| root.get(name).is_given()) {
            return Err(
                Error::input("this is not a Lottie file").with_help("export one from After Effects with Bodymovin")
            );
        }
        let positive = |name: &str, most: f64| {
            let number = Some(root.get(name).number()?).filter(|number| (0.01..=most).contains(number));
            number.ok_or_else(|| root.get(name).expected(&format!("above 0 and at most {most}")))
        };
        let side = |name| positive(name, limits::CANVAS_SIDE.into()).map(f64::ceil);
        let (frame_rate, width, height) = (positive("fr", 1000.0)?, side("w")?, side("h")?);
        let frames = root.get("ip").number_or(0.0)?..root.get("op").number()?;
        if frames.is_empty() || frames.end - frames.start > (limits::SECONDS * frame_rate).min(limits::FRAMES as f64) {
            return Err(root.get("op").expected("the frame at which the animation ends"));
        }
        let contents = Contents::of(root, frames.clone())?;
        if !(1..=limits::LAYERS).contains(&contents.texts.len()) {
            let error = Error::input(format!("this file shows {} text layers", contents.texts.len()));
            let help = format!("export from 1 to {}, and do not convert them to shapes", limits::LAYERS);
            return Err(root.get("layers").locate(error.with_help(help)));
        }

        let duration = (frames.end - frames.start) / frame_rate;
        let (entries, samples) = (root.get("fonts").get("list").items()?, &Cell::new(0));
        let fonts = FontList { entries, fonts, folder: path.and_then(Path::parent) };
        let stage = Stage { fonts, width, keys: KeyWriter { frames, frame_rate, samples } };
        let (mut presets, mut layers, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for source in &contents.texts {
            let (own, mut losses) = (&source.chain[0].layer, Losses::default());
            let (name, count) = (own.get("nm").text(), presets.len());
            let file = file_name(count + 1, name);
            let (layer, preset) = layer::convert(source, &file, &stage, &mut losses)?;
            layers.push(layer);
            presets.extend(preset.map(|preset| (file, preset)));
            warnings.extend(losses.into_warnings(name));
        }
        if contents.others > 0 {
            let (count, verb) = (contents.others, if contents.others == 1 { "layer is" } else { "layers are" });
            warnings.push(Warning::new(
                WarningKind::Output,
                format!("only text is imported, so {count} other {verb} left out"),
            ));
        }
        let size = [width, height].map(short);
        let scene = json!({ "version": 1, "size": size, "fps": short(frame_rate), "duration": seconds(duration), "layers": layers });
        Ok(Self { presets, scene, warnings, source: path.map(Path::to_owned) })
    }

    /// The preset of each layer that has animators, with the name of its file.
    pub fn presets(&self) -> impl Iterator<Item = (&str, &Preset)> {
        self.presets.iter().map(|(file, preset)| (file.as_str(), preset))
    }

    /// The scene, with its presets written out, so that it needs no files.
    ///
    /// # Errors
    /// If it is past a limit on scenes.
    pub fn scene(&self) -> Result<SceneSpec> {
        let mut scene = self.scene.clone();
        for layer in scene["layers"].as_array_mut().into_iter().flatten() {
            let pointer = if layer["in"].is_string() { "/in" } else { "/clips/0/preset" };
            let Some(slot) = layer.pointer_mut(pointer) else { continue };
            *slot = json!(self.presets().find(|(file, _)| *slot == *file).map(|(_, preset)| preset));
        }
        SceneSpec::from_value(scene)
    }

    /// What could not be carried over.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Writes the presets and then `scene.json` into `folder`, which is created if it is missing. Gives their paths.
    ///
    /// # Errors
    /// If one of them cannot be written, or would replace the Lottie file.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        use crate::export::{resolve_output, write_atomically};
        let texts =
            self.presets().map(|(file, preset)| (file, preset.to_json())).chain([(SCENE_FILE, pretty(&self.scene))]);
        let files: Vec<_> = texts.map(|(file, text)| (folder.as_ref().join(file), text)).collect();
        let source = self.source.as_deref().map(resolve_output);
        if let Some((path, _)) = files.iter().find(|(path, _)| Some(resolve_output(path)) == source) {
            let error = Error::input(format!("{} is the file that is being imported", path.display()));
            return Err(error.with_help("write to another folder"));
        }
        files.into_iter().map(|(path, text)| write_atomically(&path, text.as_bytes()).map(|()| path)).collect()
    }
}

/// The number keeps it apart from other layers' files, from the scene's, and from the names of Windows' devices.
fn file_name(number: usize, layer: &str) -> String {
    let name: String = layer.chars().take(MOST_CHARACTERS).collect::<String>().to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(number.to_string(), |file, word| file + "-" + word) + ".json"
}
