//! Importing Lottie files. `tests/browser/import.test.js` compares the pictures with other players'.

use std::fs;

use kinetype::preset::{Phase, Preset};
use kinetype::{Fonts, Import, Layer, Result, SceneSpec, Style};
use serde_json::{Value, json};

use crate::command::{Folder, project_file};

const ANIMATOR: &str = "/layers/0/t/a/0";

fn titles() -> Value {
    fs::read_to_string(project_file("tests/lottie/titles.json")).unwrap().parse().unwrap()
}

/// The sample, with `value` at the JSON `pointer`.
fn changed(pointer: &str, value: Value) -> Value {
    let (mut file, (parent, field)) = (titles(), pointer.rsplit_once('/').unwrap());
    file.pointer_mut(parent).unwrap()[field] = value;
    file
}

fn import(file: &Value) -> Result<Import> {
    Import::parse("lottie.json", &file.to_string(), &Fonts::new().system_fonts(false))
}

/// How far down the headline's preset has each character of `text`, at a font size of 80.
fn drops(file: &Value, text: &str, time: f64) -> Vec<f32> {
    let preset = import(file).unwrap().presets().last().unwrap().1.clone();
    let scene = SceneSpec::new().layer(Layer::text(text).style(Style::new().font_size(80.0)).preset(preset));
    let frame = scene.build().unwrap().frame_data(time).unwrap();
    frame.iter().map(|data| (data.position_offset.y * 100.0).round() / 100.0).collect()
}

#[test]
fn the_command_writes_presets_and_a_scene_that_pass_the_check() {
    let folder = Folder::new();
    fs::write(folder.path("in.json"), titles().to_string()).unwrap();
    folder.run(&["import", "in.json", "-o", "new/out"]);
    let load = |file: &str| Preset::load(folder.path(&format!("new/out/{file}"))).unwrap();
    let (exit, entrance) = (load("1-sub-title.json"), load("2-headline.json"));
    assert_eq!((exit.phase(), entrance.phase()), (Phase::Out, Phase::In));
    assert_eq!([exit.warnings(), entrance.warnings()], [[], []]);
    // Easy Ease stays one easing between two keys.
    assert!(entrance.to_json().contains("cubic-bezier(0.333, 0, 0.667, 1)"));

    let scene = SceneSpec::load(folder.path("new/out/scene.json")).unwrap().build().unwrap();
    assert_eq!((scene.size(), scene.frame_count(), scene.warnings()), ((640, 360), 100, &[][..]));
    let texts: String = scene.characters().iter().map(|it| it.text()).collect();
    assert_eq!(texts, "{a}bcOpen");
    assert!(scene.characters()[0].origin().abs_diff_eq([120.0, 260.0].into(), 0.01));
    // The precomposition starts at 1 s, and its three words leave from 1 s to 2 s after that.
    let opacities = |time| [0, 3, 4].map(|index| (scene.frame_data(time).unwrap()[index].opacity * 100.0).round());
    assert_eq!([0.5, 1.5, 2.5, 3.5].map(opacities), [[0.0; 3], [100.0; 3], [0.0, 50.0, 100.0], [0.0; 3]]);
    let unsaved = import(&titles()).unwrap().scene().unwrap().build().unwrap();
    assert_eq!(unsaved.frame_data(2.5).unwrap(), scene.frame_data(2.5).unwrap());
}

#[test]
fn a_preset_suits_a_text_of_another_length() {
    assert_eq!(drops(&titles(), "abcdefg", 1.0), [0.0, 0.0, 0.0, 20.0, 40.0, 40.0, 40.0]);
}

#[test]
fn selectors_keep_their_modes() {
    for (mode, expected) in (1..).zip([[40, 40, 20], [40, 20, 0], [0, 20, 0], [0, 20, 0], [40, 40, 20], [40, 20, 20]]) {
        let range = |start: u8, amount: u8, mode: u8| json!({ "r": 2, "s": { "k": start }, "e": { "k": start + 2 }, "a": { "k": amount }, "m": mode });
        let file = changed(&format!("{ANIMATOR}/s"), json!([range(0, 100, 1), range(1, 50, mode)]));
        assert_eq!(drops(&file, "abc", 0.0), expected.map(|px: u8| f32::from(px)), "mode {mode}");
    }
    // This is what Bodymovin writes for an animator with no selector.
    let none =
        json!({ "t": 0, "a": { "k": 100 }, "b": 0, "sh": 0, "s": { "k": 0 }, "e": { "k": 100 }, "o": { "k": 0 } });
    assert_eq!(drops(&changed(&format!("{ANIMATOR}/s"), none), "ab", 0.0), [40.0; 2]);
    let shuffled = drops(&changed(&format!("{ANIMATOR}/s/rn"), json!(1)), "abcdefgh", 1.0);
    assert!(shuffled.iter().sum::<f32>() == 160.0 && !shuffled.is_sorted(), "{shuffled:?}");
}

#[test]
fn keys_from_before_the_layers_start_are_cut_there() {
    let keys = json!({ "k": [{ "t": -25, "s": [-100] }, { "t": 25, "s": [100] }] });
    let file = changed(&format!("{ANIMATOR}/s/s"), keys);
    assert_eq!([0.0, 0.4].map(|time| drops(&file, "a", time)[0]), [40.0, 24.0]);
}

#[test]
fn each_loss_is_named_with_its_layer() {
    assert_eq!(import(&titles()).unwrap().warnings(), []);
    let (fixed, keyed) = (json!({ "k": [9, 9, 9] }), json!({ "k": [{ "t": 0, "s": [0] }, { "t": 9, "s": [50] }] }));
    for (pointer, value, loss) in [
        ("/layers/0/t/a/0/s/t", json!(1), "expression selector"),
        ("/layers/0/t/a/0/s/xe", keyed, "Ease"),
        ("/layers/0/t/a/0/a/p", fixed.clone(), "the Z"),
        ("/layers/0/t/a/0/a/a", fixed.clone(), "Anchor Point"),
        ("/layers/0/t/a/0/a/ls", fixed.clone(), "Line Spacing"),
        ("/layers/0/t/a/0/a/rx", fixed.clone(), "several axes"),
        ("/layers/0/t/a/0/a/zz", fixed.clone(), "`zz`"),
        ("/layers/0/t/a/0/a/r/x", json!("wiggle(2, 9)"), "expressions"),
        ("/layers/0/t/p/m", json!(0), "path"),
        ("/layers/0/t/d/k/0/s/f", json!("/etc/Nowhere-Bold"), "not installed"),
        ("/layers/0/ks/sk", fixed, "skew"),
        ("/layers/0/masksProperties", json!([{}]), "masks"),
        ("/layers/0/tt", json!(1), "matte"),
        ("/layers/0/ef", json!([{}]), "effects"),
    ] {
        let import = import(&changed(pointer, value)).unwrap();
        let warnings: Vec<String> = import.warnings().iter().map(ToString::to_string).collect();
        assert!(
            matches!(&warnings[..], [only] if only.contains(loss) && only.contains("`Headline`")),
            "{pointer}: {warnings:?}"
        );
        import.scene().unwrap().build().unwrap();
    }
    assert!(import(&changed("/layers/1/ty", json!(4))).unwrap().warnings()[0].to_string().contains("1 other layer"));
}

#[test]
fn a_faulty_file_is_refused_at_its_fault() {
    let endless = json!([{ "ty": 0, "refId": "comp_0" }]);
    for (pointer, value, field) in [
        ("/fr", json!(0), "fr"),
        ("/op", json!(-1), "op"),
        ("/w", json!("wide"), "w"),
        ("/layers", json!([{ "ty": 4 }]), "layers"),
        ("/layers/0/parent", json!(1), "layers[0]"),
        ("/layers/1/refId", json!("other"), "layers[1].refId"),
        ("/assets/0/layers", endless, "assets[0].layers[0]"),
        ("/layers/0/t/d", json!({}), "layers[0].t.d.t"),
        ("/layers/0/t/a/0/a/p/k", json!([0, "far"]), "layers[0].t.a[0].a.p.k"),
    ] {
        let error = import(&changed(pointer, value)).unwrap_err();
        assert_eq!(error.field().as_deref(), Some(field), "{error}");
        assert!(error.place().is_some() && error.help().is_some(), "{error}");
    }
    assert!(import(&json!({ "layers": [] })).unwrap_err().message().contains("not a Lottie file"));
}

#[test]
fn the_lottie_file_is_never_replaced() {
    let (folder, text) = (Folder::new(), titles().to_string());
    fs::write(folder.path("scene.json"), &text).unwrap();
    assert!(folder.fail(2, &["import", "scene.json", "-o", "new/.."]).contains("another folder"));
    assert_eq!(fs::read_to_string(folder.path("scene.json")).unwrap(), text);
    assert!(!folder.path("2-headline.json").exists());
}

/// Every number of the sample in turn takes an extreme.
#[test]
fn no_number_gives_a_scene_that_is_invalid() {
    fn numbers(value: &Value, pointer: &str) -> Vec<String> {
        match value {
            Value::Number(_) => vec![pointer.to_owned()],
            Value::Array(items) => {
                (0..).zip(items).flat_map(|(at, it)| numbers(it, &format!("{pointer}/{at}"))).collect()
            }
            Value::Object(fields) => {
                fields.iter().flat_map(|(at, it)| numbers(it, &format!("{pointer}/{at}"))).collect()
            }
            _ => Vec::new(),
        }
    }
    for (pointer, extreme) in numbers(&titles(), "").into_iter().zip([-1e9, 1e9, 1e-9].into_iter().cycle()) {
        let mut file = titles();
        *file.pointer_mut(&pointer).unwrap() = extreme.into();
        let built = import(&file).map(|import| import.scene().and_then(|scene| scene.build()).err());
        assert!(!matches!(built, Ok(Some(_))), "{pointer} = {extreme}: {built:?}");
    }
}
