//! What a layer's `change` names.

use std::path::Path;

use crate::assets::Loader;
use crate::input::{check_range, names};
use crate::preset::{CHANGES, Phase, Preset, split_arguments, split_reference};
use crate::scene::{Layer, PresetSource};
use crate::{Error, Result, limits};

/// The old text's exit and the new one's entrance, which move as one strip.
const SCROLL: [&str; 2] = [
    r#"{ "phase": "out", "reference_size": 100, "mask": "line", "defaults": { "unit": "all", "duration": 0.6 }, "tracks": [
        { "type": "translation", "to": [0, -115], "interp": "ease_in_out_cubic" },
        { "type": "opacity", "keyframes": [{ "time": 0.15, "value": 1 }, { "time": 0.42, "value": 0 }] }] }"#,
    r#"{ "phase": "in", "reference_size": 100, "mask": "line", "defaults": { "unit": "all", "duration": 0.6 }, "tracks": [
        { "type": "translation", "from": [0, 115], "interp": "ease_in_out_cubic" },
        { "type": "opacity", "keyframes": [{ "time": 0.18, "value": 0 }, { "time": 0.45, "value": 1 }] }] }"#,
];

pub(super) enum ChangeKind {
    Rearrange,
    Morph,
    Retype,
    SplitFlap,
    /// The exits and the entrances, and whether they play at once.
    Presets([Vec<Preset>; 2], bool),
}

pub(super) struct ChangeStyle {
    pub(super) kind: ChangeKind,
    /// In seconds. Without it, each change takes its own time.
    pub(super) duration: Option<f64>,
}

impl ChangeStyle {
    pub(super) fn load(layer: &Layer, folder: &Path, loader: &Loader) -> Result<Self> {
        let named = match &layer.change.0[..] {
            [] => Self::named("scroll")?,
            [PresetSource::Reference(reference)] => Self::named(reference)?,
            _ => None,
        };
        let style = match named {
            Some(style) => style,
            None => Self { kind: ChangeKind::Presets(presets(layer, folder, loader)?, false), duration: None },
        };
        Ok(Self { duration: layer.change_duration.or(style.duration), ..style })
    }

    /// The built-in change that `reference` names, with any `duration`.
    fn named(reference: &str) -> Result<Option<Self>> {
        let (name, arguments) = split_reference(reference);
        let kind = match CHANGES.into_iter().find(|known| names::same(known, name)) {
            Some("rearrange") => ChangeKind::Rearrange,
            Some("morph") => ChangeKind::Morph,
            Some("retype") => ChangeKind::Retype,
            Some("split-flap") => ChangeKind::SplitFlap,
            Some("scroll") => {
                let [exit, entrance] = SCROLL.map(|json| Preset::parse("scroll", json));
                ChangeKind::Presets([vec![exit?], vec![entrance?]], true)
            }
            _ => return Ok(None),
        };
        let mut duration = None;
        for (name, value) in split_arguments(arguments)? {
            if !names::same(name, "duration") {
                return Err(names::unknown("parameter", name, ["duration"]));
            }
            let unread =
                |_| Error::input(format!("`duration` cannot be `{value}`")).with_help("give a number of seconds");
            let seconds = value.parse().map_err(unread)?;
            check_range("duration", seconds, 0.0..=limits::SECONDS).map_err(Error::without_steps)?;
            duration = Some(seconds);
        }
        Ok(Some(Self { kind, duration }))
    }
}

/// The exits and the entrances. Where only one kind is named, the other is that played backwards.
fn presets(layer: &Layer, folder: &Path, loader: &Loader) -> Result<[Vec<Preset>; 2]> {
    let mut sides = [Vec::new(), Vec::new()];
    for (index, source) in layer.change.0.iter().enumerate() {
        let preset = load(source, folder, loader).map_err(|error| layer.change.locate(error, index))?;
        sides[usize::from(preset.phase() == Phase::In)].push(preset);
    }
    if let Some(missing) = sides.iter().position(Vec::is_empty) {
        let reversed = |preset: &Preset| preset.clone().with_arguments(&format!("reverse={}", !preset.is_reversed()));
        sides[missing] = sides[1 - missing].iter().map(reversed).collect::<Result<_>>()?;
    }
    Ok(sides)
}

fn load(source: &PresetSource, folder: &Path, loader: &Loader) -> Result<Preset> {
    let name = if let PresetSource::Reference(reference) = source { split_reference(reference).0 } else { "." };
    if CHANGES.iter().any(|known| names::same(known, name)) {
        return Err(
            Error::input(format!("`{name}` is a whole change")).with_help("name it alone, or name only presets")
        );
    }
    let preset = source.load(folder, loader).map_err(|error| {
        match name.contains(['.', '/', '\\'])
            || Preset::builtin_source(name).is_ok()
            || loader.has_file(&folder.join(name))
        {
            true => error,
            false if names::near(name, Preset::builtin_names()).is_empty() => names::unknown("change", name, CHANGES),
            false => names::unknown("change", name, CHANGES.into_iter().chain(Preset::builtin_names())),
        }
    })?;
    if preset.phase() == Phase::Loop {
        return Err(Error::input("a loop cannot change a text")
            .with_help(format!("name an exit and an entrance, or one of {}", CHANGES.join(", "))));
    }
    Ok(preset)
}
