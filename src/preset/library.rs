//! The built-in presets, and finding a preset by its name or its path.

use std::path::Path;

use super::{Preset, arguments};
use crate::Result;
use crate::assets::Loader;
use crate::input::json::Document;
use crate::input::names;
use crate::message::{Term, message};

macro_rules! built_in {
    ($($name:literal,)*) => {
        /// Each one's name and JSON.
        const BUILT_IN: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../presets/", $name, ".json")))),*];
    };
}

// One line for each file in `presets/`.
built_in! {
    "aberration",
    "arch",
    "assemble",
    "backspace",
    "bad-signal",
    "blinds",
    "blur-in",
    "blur-out",
    "boil",
    "bounce",
    "breathe",
    "brush",
    "burn",
    "buzz",
    "chrome",
    "cipher",
    "comet",
    "confetti",
    "corrupt",
    "count",
    "countdown",
    "crumble",
    "decode",
    "disperse",
    "dissolve",
    "domino",
    "drip",
    "echo",
    "elastic-drop",
    "embers",
    "encode",
    "equalizer",
    "evaporate",
    "fade",
    "fade-out",
    "fall",
    "flag",
    "flip-3d",
    "float",
    "fly-past",
    "gather",
    "glint",
    "glitch",
    "glitch-out",
    "glow",
    "gold",
    "grow",
    "gust",
    "handwrite",
    "haze",
    "heartbeat",
    "helix",
    "hinge",
    "hop",
    "hyperspace",
    "ignite",
    "inflate",
    "interference",
    "jelly",
    "lens",
    "levitate",
    "light-pen",
    "line-reveal",
    "magnify",
    "mask-out",
    "mask-rise",
    "materialize",
    "melt",
    "mirage",
    "neon-flicker",
    "odometer",
    "ooze",
    "overprint",
    "paint-on",
    "party-popper",
    "pistons",
    "pixelate",
    "pop",
    "pop-out",
    "pop-up",
    "rainbow",
    "read-along",
    "retro",
    "rgb-split",
    "ripple",
    "rise",
    "roll",
    "rumble",
    "sand",
    "scatter",
    "scorch",
    "shadow-drop",
    "shake",
    "shatter",
    "shine",
    "shockwave",
    "shred",
    "shrink",
    "shutter",
    "slam",
    "slash",
    "slice",
    "slinky",
    "smoke",
    "spin",
    "spotlight",
    "squeeze-in",
    "stack",
    "stop-motion",
    "stretch",
    "sundial",
    "swarm",
    "swell",
    "swing",
    "swirl",
    "switch-off",
    "teletype",
    "thump",
    "tiles",
    "topple",
    "tracking",
    "trail",
    "tumble",
    "turntable",
    "twinkle",
    "twirl",
    "typewriter",
    "unfold",
    "vortex",
    "vu-meter",
    "wave",
    "weight-wave",
    "whip",
    "whip-out",
    "wipe",
    "wipe-out",
    "word-pop",
    "write-off",
    "write-on",
    "zipper",
}

/// The built-in changes between two texts, which are named where a preset may be.
pub(crate) const CHANGES: [&str; 5] = ["rearrange", "morph", "retype", "split-flap", "scroll"];

impl Preset {
    /// Loads a built-in preset or a file, with any parameters: `rise`, `my.json`, `rise:distance=80,unit=word`.
    ///
    /// # Errors
    /// If there is no such preset, it is not valid, or it cannot take the parameters.
    pub fn load(reference: impl AsRef<Path>) -> Result<Self> {
        Self::load_in(reference.as_ref(), Path::new(""), &Loader::default())
    }

    /// As [`load`](Self::load), with a path relative to `folder`.
    pub(crate) fn load_in(reference: &Path, folder: &Path, loader: &Loader) -> Result<Self> {
        let (document, arguments) = look_up(reference, folder, loader)?;
        let file = document.path().and_then(|path| loader.file(path));
        Self { file, ..Self::from_document(&document, &[])? }.with_arguments(arguments)
    }

    /// Sets the parameters in `distance=80,unit=word`.
    pub(crate) fn with_arguments(mut self, arguments: &str) -> Result<Self> {
        if !arguments.is_empty() {
            self.set_parameters(arguments::split_arguments(arguments)?)?;
        }
        Ok(self)
    }

    /// The names of the built-in presets.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The JSON of a built-in preset, to start one's own from.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin_source(name: &str) -> Result<&'static str> {
        match BUILT_IN.iter().find(|(known, _)| names::same(known, name)) {
            Some((_, source)) => Ok(source),
            None if names::is_any(name, &CHANGES) => {
                Err(crate::Error::input(format!("`{name}` is a change between two texts, and no preset"))
                    .with_help_message(message![
                        "give it to ",
                        Term::Field("change"),
                        ", and the next text to ",
                        Term::Field("then")
                    ]))
            }
            None if names::near(name, Self::builtin_names()).is_empty() => Err(names::unknown("preset", name, [])
                .with_help_message(message![
                    "give a .json file, or one of the names that ",
                    Term::PresetList,
                    " lists"
                ])),
            None => Err(names::unknown("preset", name, Self::builtin_names())),
        }
    }
}

/// The JSON that `reference` names, and the arguments after the name.
pub(crate) fn look_up<'a>(reference: &'a Path, folder: &Path, loader: &Loader) -> Result<(Document, &'a str)> {
    let path = folder.join(reference);
    match reference.to_str().map(arguments::split_reference) {
        Some((name, arguments)) if name == reference.as_os_str() || !loader.has_file(&path) => {
            Ok((find(name, folder, loader)?, arguments))
        }
        _ => Ok((loader.document(&path)?, "")),
    }
}

/// A built-in name wins over a file, so that a command means the same in every folder.
fn find(name: &str, folder: &Path, loader: &Loader) -> Result<Document> {
    let path = folder.join(name);
    if name.contains(['/', '\\', '.']) {
        return loader.document(&path);
    }
    match Preset::builtin_source(name) {
        Ok(source) => Document::parse(name, source),
        Err(_) if loader.has_file(&path) => loader.document(&path),
        Err(error) if loader.has_file(&path.with_extension("json")) => {
            Err(error.with_help(format!("did you mean `{name}.json`?")))
        }
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_the_folder_is_built_in_under_its_own_name() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/presets")).unwrap();
        let paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        assert_eq!(paths.len(), BUILT_IN.len());
        for path in paths {
            let name = path.file_stem().unwrap().to_str().unwrap();
            assert_eq!(Preset::load(name).unwrap().name(), Some(name));
        }
    }
}
