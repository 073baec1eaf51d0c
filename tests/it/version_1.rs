//! Files of format version 1 keep their meaning. The READMEs in `tests/version-1*/` describe them.

use std::collections::BTreeSet;

use image::RgbaImage;
use kinetype::SceneSpec;
use kinetype::jobs::Look;
use kinetype::preset::{Preset, Track};
use serde_json::{Value, json};

use crate::command::{Folder, project_file};

const KINDS: [&str; 3] = ["preset", "scene", "look"];

fn path(name: &str) -> String {
    project_file(&format!("tests/version-1/{name}"))
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(path(name)).unwrap()).unwrap()
}

/// What `data` gives for the times of `kind`'s recording.
fn data_like_recording(kind: &str, args: &[&str]) -> (Value, Value) {
    let recording = read(&format!("{kind}.recorded.json"));
    let frames = recording["frames"].as_array().unwrap();
    let times: Vec<String> = frames.iter().map(|frame| format!("--time={}", frame["time"])).collect();
    let args: Vec<&str> = args.iter().copied().chain(times.iter().map(String::as_str)).collect();
    (Folder::new().data(&args), recording)
}

fn preset_data(preset: &str) -> (Value, Value) {
    let hebrew = project_file("tests/fonts/hebrew.ttf");
    let text = ["Ah, we go\nשלום", "--font=Inter", "--font", &hebrew, "--font-size=40", "--size=320x180"];
    data_like_recording("preset", &[&text[..], &["--seed=5", "-p", preset]].concat())
}

fn scene_data(scene: &str) -> (Value, Value) {
    data_like_recording("scene", &["--scene", scene])
}

/// Requires all that `expected` has, to within the rounding of a recording. A later release may give more.
#[track_caller]
fn assert_has(actual: &Value, expected: &Value, place: &str) {
    match (actual, expected) {
        (Value::Number(a), Value::Number(b)) => {
            assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 2e-3, "{place} is {a}, not {b}");
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).enumerate().for_each(|(index, (a, b))| assert_has(a, b, &format!("{place}[{index}]")));
        }
        (Value::Object(_), Value::Object(b)) => {
            b.iter().for_each(|(name, b)| assert_has(&actual[name], b, &format!("{place}.{name}")));
        }
        _ => assert_eq!(actual, expected, "{place}"),
    }
}

/// Both sides leave out fields that are at rest, so those are put back first.
#[track_caller]
fn assert_as_recorded((mut actual, mut recording): (Value, Value)) {
    let rest = read("rest.json");
    for frame in [&mut actual, &mut recording].into_iter().flat_map(|data| data["frames"].as_array_mut().unwrap()) {
        for character in frame["characters"].as_array_mut().unwrap() {
            for (field, value) in rest.as_object().unwrap() {
                character.as_object_mut().unwrap().entry(field).or_insert_with(|| value.clone());
            }
        }
    }
    assert_has(&actual, &recording, "data");
}

/// Antialiasing may change between releases, so blocks of 3 × 3 px are compared, and loosely.
#[track_caller]
fn assert_draws(reference: &str, args: &[&str]) {
    let folder = Folder::new();
    folder.run(&[args, &["--no-system-fonts", "-o", "a.png"]].concat());
    let (actual, expected) = (folder.image("a.png"), image::open(path(reference)).unwrap().into_rgba8());
    assert_eq!(actual.dimensions(), expected.dimensions());
    let blocks = |picture: &RgbaImage| image::imageops::thumbnail(picture, picture.width() / 3, picture.height() / 3);
    let worst = blocks(&actual).iter().zip(&*blocks(&expected)).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(worst <= 16, "{reference} is off by {worst} of 255");
}

#[test]
fn the_preset_gives_the_recorded_frame_data() {
    assert_as_recorded(preset_data(&path("preset.json")));
}

#[test]
fn the_scene_gives_the_recorded_frame_data_and_picture() {
    assert_as_recorded(scene_data(&path("scene.json")));
    assert_draws("scene.png", &["render", "--scene", &path("scene.json"), "--time=1.2"]);
}

#[test]
fn the_look_gives_the_recorded_pictures() {
    let captions = ["captions", &path("talk.vtt"), "--look", &path("look.json"), "--background=gray"];
    assert_draws("look-wide.png", &[&captions[..], &["--size=240x135", "--time=0.7"]].concat());
    assert_draws("look-upright.png", &[&captions[..], &["--size=135x240", "--time=3.85"]].concat());
}

#[test]
fn the_frame_data_agrees_with_arithmetic() {
    let ((preset, _), (scene, _)) = (preset_data(&path("preset.json")), scene_data(&path("scene.json")));
    let at = |data: &Value, time: f64, character: usize| {
        let frame = data["frames"].as_array().unwrap().iter().find(|frame| frame["time"] == time);
        frame.unwrap()["characters"][character].clone()
    };
    // At a speed of 1.25, 0.8 s is 1 s of the preset. Letter i starts at i × 2/25 s, and px are halved: 40 of 80.
    // The comma is letter 2, so it is 0.84 s along: 0.2 + 0.8 × 0.84, and back at 0.04 s of a 0.4 s ping-pong to 3 px.
    assert_has(&at(&preset, 0.8, 2), &json!({ "opacity": 0.872, "stroke_width": 0.15, "shine": 0.4 }), "comma");
    // Letter 7 is the third of 1, 4, 7 …, 0.44 s along from [15, 5], and mirrored in its Hebrew line.
    assert_has(&at(&preset, 0.8, 9), &json!({ "shear": [-8.4, -2.8] }), "shin");
    // The plate leaves for 1 s, up to the last of 180 frames.
    assert_has(&at(&scene, 5.6, 0), &json!({ "opacity": 179.0 * 1.001 / 30.0 - 5.6 }), "plate");
    // One clip is 4.2 s into a ping-pong to 40°, at weight 3. The other has gone back from 3 s to 1.7 s of -20° to 0°.
    assert_has(&at(&scene, 2.3, 2), &json!({ "rotation": (3.0 * 8.0 - 3.0) / 4.0, "scale": [0.83, 0.83] }), "logo");
}

/// Adds the places in `schema`, from `place` down, of the fields that `value` uses, or of all fields if it is `None`.
fn collect_fields(schema: &Value, place: &str, value: Option<&Value>, found: &mut BTreeSet<String>) {
    let node = schema.pointer(place).unwrap();
    let mut enter = |step: &str, value| collect_fields(schema, &format!("{place}/{step}"), value, found);
    for index in 0..node["anyOf"].as_array().map_or(0, Vec::len) {
        enter(&format!("anyOf/{index}"), value);
    }
    let items = value.and_then(Value::as_array).into_iter().flatten();
    let entries = value.and_then(Value::as_object).into_iter().flat_map(|fields| fields.values());
    for (step, members) in [("items", items.collect::<Vec<_>>()), ("additionalProperties", entries.collect())] {
        match value {
            _ if !node[step].is_object() => {}
            None => enter(step, None),
            Some(_) => members.into_iter().for_each(|member| enter(step, Some(member))),
        }
    }
    if let Some(target) = node["$ref"].as_str() {
        collect_fields(schema, &target[1..], value, found);
    }
    for name in node["properties"].as_object().into_iter().flat_map(|fields| fields.keys()) {
        if value.is_none_or(|value| value.get(name).is_some()) {
            found.insert(format!("{place}/properties/{name}"));
            collect_fields(schema, &format!("{place}/properties/{name}"), value.map(|value| &value[name]), found);
        }
    }
}

#[test]
fn every_field_of_version_1_is_read_and_saved() {
    let saved = |kind: &str| -> Value {
        let file = path(&format!("{kind}.json"));
        match kind {
            "preset" => serde_json::from_str(&Preset::load(file).unwrap().to_json()).unwrap(),
            "scene" => {
                // A default is not saved, and the file has this one.
                let text = std::fs::read_to_string(file).unwrap().replace(r#""black""#, r#""navy""#);
                serde_json::from_str(&SceneSpec::parse("scene", &text).unwrap().to_json()).unwrap()
            }
            // A look is never saved.
            _ => Look::load(file).map(|_| read("look.json")).unwrap(),
        }
    };
    // A scene and a look borrow fields from the kinds before them, and `defaults` repeats those of a track.
    for (kind, borrowed) in [("preset", &["TrackOptions"][..]), ("scene", &["Preset"]), ("look", &["Preset", "Style"])]
    {
        let mut schema = read(&format!("{kind}.schema.json"));
        borrowed.iter().for_each(|name| schema["$defs"][name] = json!({}));
        let (mut all, mut used) = Default::default();
        collect_fields(&schema, "", None, &mut all);
        collect_fields(&schema, "", Some(&saved(kind)), &mut used);
        assert!(all.len() > 20 && all == used, "the {kind} lacks {:?}", all.difference(&used).collect::<Vec<_>>());
    }
    let preset = Preset::load(path("preset.json")).unwrap();
    let types = preset.tracks().iter().map(|track| track.track_type().unwrap().name().to_owned()).collect();
    assert_eq!(names_in(&read("preset.schema.json")["$defs"]["TrackType"]), types);
}

/// The names of all fields and choices in a schema.
fn names_in(schema: &Value) -> BTreeSet<String> {
    let fields = schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str));
    let choices = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]).filter_map(Value::as_str);
    let parts =
        schema.as_object().into_iter().flat_map(|it| it.values()).chain(schema.as_array().into_iter().flatten());
    fields.chain(choices).map(str::to_owned).chain(parts.flat_map(names_in)).collect()
}

fn addition(name: &str) -> String {
    path(&format!("../version-1-additions/{name}"))
}

#[test]
fn the_additions_give_the_recorded_pictures_as_written_saved_and_packed() {
    let (folder, picture) = (Folder::new(), |name: &str| format!("../version-1-additions/{name}.png"));
    folder.write("preset.json", Preset::load(addition("preset.json")).unwrap().to_json());
    for preset in [addition("preset.json"), folder.path("preset.json").display().to_string()] {
        let style = "--font-size=40 --font-weight=800 --letter-spacing=6 --color=#e96 --background=#445 --size=630x120";
        let args = ["render", "ABCDEFGHIJKLMN 250", "-p", &preset, "--time=0.9"].into_iter().chain(style.split(' '));
        assert_draws(&picture("preset"), &Vec::from_iter(args));
    }
    // A new pack holds the scene as it is saved.
    folder.run(&["pack", &addition("scene.json")]);
    for scene in
        [addition("scene.json"), addition("scene.kinetype"), folder.path("scene.kinetype").display().to_string()]
    {
        assert_draws(&picture("scene"), &["render", "--scene", &scene, "--time=1.1"]);
    }
    let (talk, look) = (addition("talk.vtt"), addition("look.json"));
    assert_draws(
        &picture("look"),
        &["captions", &talk, "--look", &look, "--background=gray", "--size=240x135", "--time=0.9"],
    );
}

#[test]
fn the_built_in_presets_keep_their_look() {
    assert_draws(
        "../version-1-additions/built-in.png",
        &["render", "--scene", &addition("built-in.json"), "--time=0.52"],
    );
}

#[test]
fn every_added_name_and_every_preset_is_in_a_file() {
    let (folder, files) = (Folder::new(), std::fs::read_dir(addition("")).unwrap().map(|entry| entry.unwrap().path()));
    let texts: String = files.filter_map(|file| std::fs::read_to_string(file).ok()).collect();
    let released: BTreeSet<String> =
        KINDS.iter().flat_map(|kind| names_in(&read(&format!("{kind}.schema.json")))).collect();
    let schemas = KINDS.map(|kind| serde_json::from_slice::<Value>(&folder.run(&["schema", kind]).stdout).unwrap());
    let added = schemas.iter().flat_map(names_in).filter(|name| !released.contains(name));
    let names = added.chain(Preset::builtin_names().map(str::to_owned));
    assert_eq!(Vec::from_iter(names.filter(|name| !texts.contains(&format!("\"{name}\"")))), [""; 0]);
}

#[test]
fn no_name_is_ever_dropped() {
    let folder = Folder::new();
    for kind in KINDS {
        let schema: Value = serde_json::from_slice(&folder.run(&["schema", kind]).stdout).unwrap();
        let (then, now) = (names_in(&read(&format!("{kind}.schema.json"))), names_in(&schema));
        assert!(now.is_superset(&then), "the {kind} has lost {:?}", then.difference(&now));
    }
}

#[test]
fn a_later_version_is_refused_for_that_and_not_for_what_is_new_in_it() {
    let folder = Folder::new();
    for version in [r#""version": 99"#, r#""Version": 99.0"#] {
        let later = |rest: &str| format!("{{\n{version}, \"sparkle\": [1], {rest} }}");
        folder.write("preset.json", later(r#""tracks": [{ "type": "melt", "id": "a", "TrackId": "b" }]"#));
        folder.write("scene.json", later(r#""layers": [{ "video": "a.mov" }]"#));
        folder.write("look.json", later(r#""highlight": "neon""#));
        folder.write("inline.json", format!(r#"{{ "layers": [{{ "text": "a", "in": {} }}] }}"#, later("")));
        for (file, kind) in [("preset", "preset"), ("scene", "scene"), ("look", "look"), ("inline", "preset")] {
            let message = folder.fail(2, &["check", &format!("{file}.json")]);
            let expected = format!("{file}.json:2:1: this {kind} has format version 99");
            assert!(message.contains(&expected) && message.contains("update Kinetype"), "{message}");
        }
    }
}

#[test]
fn saved_files_carry_their_version_and_their_meaning() {
    let mut made = Preset::default();
    made.push_track(Track::rotation().key(0.0, 1.0)).unwrap();
    let unversioned = SceneSpec::parse("", r#"{ "layers": [] }"#).unwrap();
    for saved in [made.to_json(), Preset::default().to_json(), SceneSpec::new().to_json(), unversioned.to_json()] {
        assert!(serde_json::from_str::<Value>(&saved).unwrap()["version"].is_u64(), "{saved}");
    }
    assert_eq!(Preset::parse("", &made.to_json()).unwrap(), made);

    let folder = Folder::new();
    folder.write("saved/preset.json", Preset::load(path("preset.json")).unwrap().to_json());
    folder.write("saved/scene.json", SceneSpec::load(path("scene.json")).unwrap().to_json());
    for (copy, original) in [("saved/tile.png", "tile.png"), ("fonts/hebrew.ttf", "../fonts/hebrew.ttf")] {
        folder.write(copy, std::fs::read(path(original)).unwrap());
    }
    assert_as_recorded(scene_data(folder.path("saved/scene.json").to_str().unwrap()));
}
