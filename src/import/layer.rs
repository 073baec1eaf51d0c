//! One text layer becomes a preset, and a layer of the scene.

use serde_json::{Value, json};

use super::animator::Converter;
use super::composition::{Link, TextLayer};
use super::keys::{KeyWriter, seconds, short};
use super::losses::Losses;
use super::text::{FontList, Text};
use super::transform;
use crate::preset::{Phase, Preset};
use crate::scene::template;
use crate::{Result, SceneSpec};

/// By their numbers, from 1.
const BLENDS: [&str; 16] = [
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
    "plus-lighter",
];

/// What a layer may have that is not imported: the field, and the loss.
const UNREAD: [(&str, &str); 6] = [
    ("masksProperties", "masks are left out; for text that slides out from behind an edge, give its preset a `mask`"),
    ("tt", "a track matte is left out; a layer's `matte` does the same"),
    ("td", "it is a track matte, and is shown as plain text"),
    ("ef", "effects are left out"),
    ("sy", "layer styles are left out"),
    ("tm", "time remapping is left out"),
];

/// The distance of After Effects' default camera, in widths of the composition: a 50 mm lens on 36 mm film.
const CAMERA_DISTANCE: f64 = 50.0 / 36.0;

/// What all layers of a file share.
pub(super) struct Stage<'a> {
    pub(super) fonts: FontList<'a>,
    pub(super) width: f64,
    /// Its frames are the file's.
    pub(super) keys: KeyWriter<'a>,
}

/// The layer, and its preset if it has one, which the layer expects in `file`.
pub(super) fn convert(
    source: &TextLayer<'_>,
    file: &str,
    stage: &Stage<'_>,
    losses: &mut Losses,
) -> Result<(Value, Option<Preset>)> {
    let Link { layer: own, clock, .. } = &source.chain[0];
    let (data, keys) = (own.get("t"), KeyWriter { frames: source.frames.clone(), ..stage.keys.clone() });
    // A precomposition may have one large layer read many times.
    let transforms = source.chain.iter().map(|link| &link.layer.value["ks"]);
    keys.spend(transforms.chain([data.value]).map(reading_cost).sum())?;
    note_unread(source, losses);
    let mut text = Text::read(&data.get("d"), &stage.fonts, losses)?;
    let words = template::escape(&text.words);
    let at_rest = SceneSpec::from_value(json!({ "layers": [{ "text": words, "style": text.style }] }));
    let at_rest = at_rest.and_then(|spec| spec.build_with(stage.fonts.fonts)).map_err(|error| data.locate(error))?;

    let mut converter = Converter { text: &text, characters: at_rest.characters(), clock: *clock, keys: &keys, losses };
    let written = converter.preset(own.get("nm").text(), &data)?;
    let tracks = written.iter().filter_map(|preset| preset["tracks"].as_array()).flatten();
    if tracks.into_iter().any(|track| track["type"] == "rotation_x" || track["type"] == "rotation_y") {
        // A flat layer has no camera.
        let distance =
            if own.get("ddd").is_on() { CAMERA_DISTANCE * stage.width / f64::from(text.size) } else { f64::MAX };
        text.style["perspective"] = short(distance.clamp(0.1, 1000.0));
    }

    let mut layer = json!({ "text": words, "style": text.style, "anchor": text.anchor });
    transform::place(&source.chain, text.origin, &keys, &mut layer, losses)?;
    let (shown, whole) = (&source.frames, &stage.keys.frames);
    if shown.start > whole.start {
        layer["start"] = seconds((shown.start - whole.start) / keys.frame_rate);
    }
    if shown.end < whole.end {
        layer["duration"] = seconds((shown.end - shown.start) / keys.frame_rate);
    }
    if let Some(blend) = own.get("bm").choice().checked_sub(1).and_then(|index| BLENDS.get(index)) {
        layer["blend"] = (*blend).into();
    }
    let Some(mut written) = written else { return Ok((layer, None)) };
    let read = |written: &Value| Preset::from_value(written, &[]).map_err(|error| data.get("a").locate(error));
    let preset = read(&written)?;
    if !preset.ends_invisible() {
        layer["in"] = file.into();
        return Ok((layer, Some(preset)));
    }
    // An exit that waited for its turn would wait on any other text too.
    let wait = if preset.starts_at_rest() { remove_wait(&mut written) } else { 0.0 };
    if let Some(fields) = written.as_object_mut() {
        fields.shift_insert(2, "phase".into(), json!(Phase::Out));
    }
    layer["clips"] = json!([{ "preset": file, "start": seconds(wait) }]);
    Ok((layer, Some(read(&written)?)))
}

/// About as many samples as reading `value` takes the time of.
fn reading_cost(value: &Value) -> usize {
    4 + match value {
        Value::Array(items) => items.iter().map(reading_cost).sum(),
        Value::Object(fields) => fields.values().map(reading_cost).sum(),
        Value::String(text) => 16 * text.len(),
        _ => 0,
    }
}

fn note_unread(source: &TextLayer<'_>, losses: &mut Losses) {
    for Link { layer, .. } in source.chain.iter().filter(|link| !link.is_parent) {
        for (name, loss) in UNREAD {
            let field = layer.get(name);
            losses.add_if(field.is_on() || field.value.is_object() || field.value.get(0).is_some(), loss);
        }
        losses.add_if(
            layer.value["refId"].is_string() && layer.value["sr"].as_f64() < Some(0.0) && layer.get("sr").is_given(),
            "a reversed precomposition plays forwards",
        );
    }
    let path = source.chain[0].layer.get("t").get("p");
    losses.add_if(path.get("m").is_given(), "the text's path is left out; give its style a `path`");
}

/// Moves all keys of `preset` so that the first is at 0, and gives by how many seconds.
fn remove_wait(preset: &mut Value) -> f64 {
    fn times<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| times(item, found)),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(name, it)| if name == "time" { found.push(it) } else { times(it, found) });
            }
            _ => {}
        }
    }
    let mut all = Vec::new();
    times(preset, &mut all);
    let wait = all.iter().filter_map(|time| time.as_f64()).reduce(f64::min).unwrap_or(0.0);
    all.into_iter().for_each(|time| *time = seconds(time.as_f64().unwrap_or(wait) - wait));
    wait
}
