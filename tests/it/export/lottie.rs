//! The structure of Lottie files. How they play is tested in a browser.

use std::fs;

use kinetype::{Export, Format, SceneSpec};
use serde_json::{Value, json};
use tempfile::tempdir;

use super::spec;

#[test]
fn each_letter_is_a_group_with_only_the_keys_that_it_needs() {
    let folder = tempdir().unwrap();
    let report = Export::new(folder.path().join("a.json")).run(&spec().build().unwrap()).unwrap();
    assert_eq!(report.warnings(), []);
    let file: Value = serde_json::from_slice(&fs::read(&report.paths()[0]).unwrap()).unwrap();
    assert_eq!(["w", "h", "fr", "op"].map(|field| file[field].as_f64().unwrap()), [151.0, 91.0, 30.0, 30.0]);

    let groups = file["layers"][0]["shapes"].as_array().unwrap();
    assert_eq!(groups.len(), 2);
    for items in groups.iter().map(|group| group["it"].as_array().unwrap()) {
        assert!(items.iter().all(|item| item.as_object().unwrap().keys().next().unwrap() == "ty"));
        let [.., fill, transform] = &items[..] else { panic!("{items:?}") };
        assert_eq!(fill["c"]["k"], json!([1, 0.376, 0.063, 1]));
        let times =
            |name: &str| transform[name]["k"].as_array().unwrap().iter().map(|key| &key["t"]).collect::<Vec<_>>();
        // The fade and the slide start at 0.1 s, and end at 0.3 s and 0.5 s. The jump is at 0.8 s.
        assert_eq!((json!(times("o")), json!(times("p"))), (json!([3, 9]), json!([3, 15, 24])));
    }
}

#[test]
fn a_scene_is_not_replaced_by_its_own_export() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("intro.json");
    fs::write(&path, spec().to_json()).unwrap();
    let scene = SceneSpec::load(&path).unwrap().build().unwrap();
    for format in [Format::LOTTIE, Format::SPRITES] {
        assert!(Export::new(&path).format(format).run(&scene).unwrap_err().message().contains("destroy"));
        // An earlier export is fair game.
        let other = Export::new(folder.path().join("other.json")).format(format);
        other.run(&scene).and_then(|_| other.run(&scene)).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), spec().to_json());
}

#[test]
fn no_other_json_is_replaced_by_an_export() {
    let (folder, scene) = (tempdir().unwrap(), spec().build().unwrap());
    let path = folder.path().join("talk.json");
    for json in [r#"{ "segments": [] }"#, "// A look\n{ max_words: 3 }", r#"[{ "name": "Ada" }]"#] {
        fs::write(&path, json).unwrap();
        for export in [Export::new(&path), Export::new(path.with_extension("png")).format(Format::SPRITES)] {
            assert!(export.run(&scene).unwrap_err().message().contains("destroy"));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), json);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn see_through_shadows_of_letters_that_touch_get_a_warning() {
    let folder = tempdir().unwrap();
    for (spacing, color, warnings) in [(-20, "#0008", 1), (-20, "#000", 0), (20, "#0008", 0)] {
        let style = json!({ "font_size": 60, "letter_spacing": spacing, "shadow": format!("3px 3px 0 {color}") });
        let spec = SceneSpec::from_value(json!({ "layers": [{ "text": "HH", "style": style }] })).unwrap();
        let report = Export::new(folder.path().join("a.json")).run(&spec.build().unwrap()).unwrap();
        assert_eq!(report.warnings().len(), warnings, "{spacing} {color}");
        assert!(report.warnings().iter().all(|warning| warning.to_string().contains("see-through shadow")));
    }
}

#[test]
fn pieces_are_carried_and_dust_and_deformers_get_a_warning() {
    let folder = tempdir().unwrap();
    let export = |preset: Value| {
        let layer = json!({ "rect": [60, 40], "style": { "font_size": 100 }, "presets": [preset] });
        let spec = SceneSpec::from_value(json!({ "fps": 5, "layers": [layer] })).unwrap();
        let report = Export::new(folder.path().join("a.json")).run(&spec.build().unwrap()).unwrap();
        let file: Value = serde_json::from_slice(&fs::read(&report.paths()[0]).unwrap()).unwrap();
        (
            report.warnings().iter().map(ToString::to_string).collect::<String>(),
            file["layers"][0]["shapes"].as_array().unwrap().len(),
        )
    };
    let tracks = json!([{ "type": "rotation", "from": 90, "duration": 1 }]);
    // Six cells, and the whole that takes their place.
    assert_eq!(export(json!({ "pieces": { "shape": "grid", "size": 0.2 }, "tracks": tracks })), (String::new(), 7));
    for (preset, words) in [("dissolve:size=0.1", "dust"), ("flag", "deformed"), ("paint-on", "ragged")] {
        let (warnings, shapes) = export(json!(preset));
        assert!(warnings.contains(words) && shapes == 1, "{preset}: {shapes}, {warnings}");
    }
}
