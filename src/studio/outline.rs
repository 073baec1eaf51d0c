//! A built scene, as the page draws it around the picture: boxes on the canvas and bars on the timeline.
//!
//! All times are in seconds of the scene, and all lengths in canvas px.

use serde::Serialize;
use serde_json::{Value, json};

use super::address::Address;
use super::file::digest;
use super::layer_outline::{Bar, Cell, LayerOutline, own_stack};
use super::track_outline::TrackOutline;
use super::waveform::Waveform;
use super::{media, strip};
use crate::input::json::to_value;
use crate::input::names;
use crate::playback::PlacedClip;
use crate::preset::{Parameter, Preset, split_arguments, split_reference};
use crate::scene::spec::PresetSource;
use crate::scene::{BoundLayer, FrameSource};
use crate::{Result, Scene};

#[derive(Serialize)]
pub(super) struct Outline {
    id: u64,
    size: (u32, u32),
    fps: f64,
    frames: u64,
    duration: f64,
    still_time: f64,
    /// Whether it has loops and nothing else.
    is_loop: bool,
    warnings: Vec<String>,
    layers: Vec<LayerOutline>,
    /// The size of the canvas that the layers are laid out on, whatever the view.
    canvas: (u32, u32),
    /// The scene's own fields, with variables filled in.
    settings: Value,
    /// The index of each key that the camera stops at, and the time.
    camera: Vec<(usize, f64)>,
    sound: Option<Waveform>,
    /// Changes when a file that it names does.
    inputs: String,
    /// The selected one, which the rest is about.
    layer: Address,
    /// Changes when the gallery's pictures do.
    look: String,
    presets: Vec<PresetOutline>,
    cells: Option<Vec<Cell>>,
}

#[derive(Serialize)]
struct PresetOutline {
    /// The way to it from its layer, in the file.
    path: Value,
    #[serde(flatten)]
    bar: Bar,
    /// Its `name` and `arguments`, unless the file holds the preset itself.
    reference: Option<Value>,
    /// JSON that means the same in its place.
    source: Preset,
    parameters: Vec<Parameter>,
    tracks: Vec<TrackOutline>,
}

impl Outline {
    pub(super) fn of(id: u64, scene: &Scene, layer: Address) -> Result<Self> {
        let extents = || scene.bound_layers().iter().map(|layer| layer.timeline.extent());
        let selected = layer.find(scene);
        Ok(Self {
            id,
            size: scene.size(),
            fps: scene.frame_rate().as_f64(),
            frames: scene.frame_count(),
            duration: scene.duration(),
            still_time: scene.still_time(),
            is_loop: extents().all(|extent| extent.is_loop || extent.length == 0.0),
            warnings: super::words::warnings(scene.warnings()),
            layers: LayerOutline::all(scene, None),
            canvas: scene.canvas_size(),
            settings: to_value(scene.settings()),
            camera: scene.camera_arrivals().to_vec(),
            sound: Waveform::of(scene),
            inputs: media::stamp(scene),
            layer,
            look: digest(format!("{:?}", strip::sample(scene, selected))),
            presets: selected.map_or(Ok(Vec::new()), |selected| presets_of(scene, selected))?,
            cells: selected.and_then(Cell::all),
        })
    }
}

/// Those of the layer's slots in the order of its stack, and then its clips.
fn presets_of(scene: &Scene, layer: &BoundLayer) -> Result<Vec<PresetOutline>> {
    let (spec, written) = (scene.settings(), &layer.spec);
    let mut stacked = Vec::new();
    for (field, list, slot) in written.preset_lists() {
        for (place, source) in list.0.iter().enumerate() {
            let path = if is_list(scene, layer, field) { json!([field, place]) } else { json!([field]) };
            let preset = source.load(&spec.origin.folder, &spec.origin.loader())?;
            stacked.push((slot.unwrap_or(preset.phase()), (path, source, preset)));
        }
    }
    stacked.sort_by_key(|&(slot, _)| slot as u8);
    let mut all: Vec<_> = stacked.into_iter().map(|(_, entry)| entry).collect();
    // A typed layer with no entrance has one of the engine's own at the bottom.
    let mut stack = own_stack(layer);
    let placed = stack.split_off(stack.len().saturating_sub(all.len())).into_iter().chain(layer.timeline.mixed_clips());
    for (place, clip) in written.clips.iter().enumerate() {
        all.push((
            json!(["clips", place, "preset"]),
            clip.preset(),
            clip.preset().load(&spec.origin.folder, &spec.origin.loader())?,
        ));
    }
    let outline = |((path, source, preset), placed): ((Value, &PresetSource, Preset), PlacedClip)| {
        Ok(PresetOutline {
            path,
            bar: Bar::of(scene, layer, &placed),
            reference: reference_of(source)?,
            parameters: preset.parameters(),
            tracks: TrackOutline::all(&preset, layer, &placed, spec.seed),
            source: preset,
        })
    };
    all.into_iter().zip(placed).map(outline).collect()
}

/// Whether a layer's `field` is written in `[ ]`, as even one preset may be.
fn is_list(scene: &Scene, layer: &BoundLayer, field: &str) -> bool {
    fn child<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
        object.as_object()?.iter().find(|(key, _)| names::same(key, name)).map(|(_, value)| value)
    }
    let root = scene.spec().origin.document.as_ref().map(|document| document.value());
    let mut steps = layer.path.indices().iter().zip(std::iter::once("layers").chain(std::iter::repeat("group")));
    let written = root.and_then(|root| steps.try_fold(root, |outer, (&index, list)| child(outer, list)?.get(index)));
    written.and_then(|written| child(written, field)).is_some_and(Value::is_array)
}

fn reference_of(source: &PresetSource) -> Result<Option<Value>> {
    let PresetSource::Reference(reference) = source else { return Ok(None) };
    let (name, arguments) = split_reference(reference);
    Ok(Some(json!({ "name": name, "arguments": split_arguments(arguments)? })))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SceneSpec;

    /// Two characters that each fade for 0.5 s, the second 0.25 s after the first.
    fn fade() -> Value {
        json!({ "tracks": [{ "type": "opacity", "from": 0, "duration": 0.5, "character_delay": 0.25 }] })
    }

    fn presets(layer: &Value) -> Value {
        let scene = SceneSpec::from_value(json!({ "duration": 10, "layers": [layer] })).unwrap().build().unwrap();
        json!(Outline::of(1, &scene, Address::Top(0)).unwrap().presets)
    }

    fn runs(preset: &Value) -> Value {
        preset["tracks"][0]["motion"]["runs"].as_array().unwrap().iter().map(|run| run["times"].clone()).collect()
    }

    #[test]
    fn runs_are_in_the_scene_s_time_whatever_stretches_or_reverses_them() {
        let mut backwards = fade();
        backwards["reverse"] = json!(true);
        let all = presets(&json!({
            "text": "ab", "start": 1, "duration": 5, "in": fade(), "in_duration": 1.5, "out": [backwards],
            "clips": [{ "preset": fade(), "start": 2, "speed": 2 }],
        }));
        assert_eq!((&all[0]["path"], runs(&all[0])), (&json!(["in"]), json!([[1.0, 2.0], [1.5, 2.5]])));
        assert_eq!((&all[1]["path"], runs(&all[1])), (&json!(["out", 0]), json!([[6.0, 5.5], [5.75, 5.25]])));
        assert_eq!(all[1]["tracks"][0]["motion"]["rate"], -1.0);
        assert_eq!(
            (&all[2]["path"], runs(&all[2])),
            (&json!(["clips", 0, "preset"]), json!([[3.0, 3.25], [3.125, 3.375]]))
        );
    }

    #[test]
    fn every_layer_of_every_template_has_an_outline() {
        for name in SceneSpec::builtin_names() {
            let scene = SceneSpec::load(name).unwrap().build().unwrap();
            let count = scene.spec().layers().len();
            for layer in scene.bound_layers() {
                let outline = Outline::of(1, &scene, Address::Nested(layer.path.indices().to_vec())).unwrap();
                assert_eq!(outline.layers.len(), count, "{name}");
            }
        }
    }

    #[test]
    fn typing_and_markup_do_not_shift_which_clip_is_whose() {
        let all = presets(&json!({ "text": "a<wave>b</wave>", "markup": true, "cps": 10, "out": "fade-out:speed=2" }));
        assert_eq!((all.as_array().unwrap().len(), &all[0]["slot"]), (1, &json!("out")));
        assert_eq!(all[0]["reference"], json!({ "name": "fade-out", "arguments": [["speed", "2"]] }));
    }
}
