//! The built-in templates, and variables on the command line.

use kinetype::{AlphaMode, Fonts, SceneSpec, VariableType, View};
use serde_json::{Value, json};

use crate::command::{Folder, project_file, stderr};

const LONG: &str = "An exceptionally long line of words that a client sent in at the very last minute";

#[test]
fn every_file_is_built_in_and_declares_what_it_uses() {
    let files = std::fs::read_dir(project_file("templates")).unwrap().count();
    assert!(files >= 24 && files == SceneSpec::builtin_names().count());
    let gallery = std::fs::read_to_string(project_file("docs/templates.md")).unwrap();
    for name in SceneSpec::builtin_names() {
        let spec = SceneSpec::load(name).unwrap();
        let mut used: Vec<&str> = spec.variables().map(|(name, _)| name).collect();
        let mut declared: Vec<&str> = spec.declarations().iter().map(|variable| &*variable.name).collect();
        used.sort_unstable();
        declared.sort_unstable();
        assert_eq!(used, declared, "{name}");
        assert!(spec.variants().any(|variant| variant == "tall"), "{name}");
        let listed = Vec::from_iter(spec.declarations().iter().map(|it| format!("`{}`", it.name))).join(" ");
        let row = format!("**`{name}`**<br>{}<br>{listed} |", spec.get_description().unwrap());
        assert!(gallery.contains(&row), "run scripts/gallery.py for {name}");
    }
}

#[test]
fn each_holds_any_words_in_any_format() {
    let fonts = Fonts::new().system_fonts(false);
    for name in SceneSpec::builtin_names() {
        let spec = SceneSpec::load(name).unwrap();
        for (variant, words) in [
            (None, None),
            (Some("square"), None),
            (None, Some(LONG)),
            (Some("tall"), Some(LONG)),
            (Some("tall"), Some("سلام على العالم")),
            (None, Some("")),
        ] {
            let mut own = variant.map_or(spec.clone(), |variant| spec.clone().variant(variant).unwrap());
            let texts =
                spec.declarations().iter().filter(|it| it.variable_type == VariableType::Text && it.name.len() > 1);
            for (variable, words) in texts.filter_map(|it| Some((it, words?))) {
                own = own.variable(&variable.name, words).variable("font", project_file("tests/fonts/arabic.ttf"));
            }
            let scene = own.view(View::new().scale(0.1)).build_with(&fonts).unwrap();
            assert!(scene.warnings().is_empty(), "{name} {variant:?} {words:?}: {:?}", scene.warnings());
            let (start, middle) = (scene.image(0.0).unwrap(), scene.image(scene.duration() / 2.0).unwrap());
            assert!(words == Some("") || start != middle, "{name} {variant:?} shows nothing");
        }
    }
}

#[test]
fn a_frame_does_not_depend_on_those_before_it() {
    for name in SceneSpec::builtin_names() {
        let scene = SceneSpec::load(name).unwrap().view(View::new().scale(0.1)).build().unwrap();
        let (mut renderer, mut pixels) = (scene.renderer(), vec![0; 4 * 192 * 108]);
        let steps = if name == "opener-window" { 75 } else { 12 };
        for time in (0..steps).map(|step| scene.duration() * f64::from(step) / f64::from(steps)) {
            renderer.render(time).unwrap().copy_to(&mut pixels, 4 * 192, AlphaMode::Straight).unwrap();
            assert!(pixels == *scene.image(time).unwrap(), "{name} at {time} s");
        }
    }
}

#[test]
fn an_automatic_size_crops_a_template() {
    for name in ["lower-third", "lower-third-pill", "callout"] {
        let spec = SceneSpec::load(name).unwrap().frame_rate("5".parse().unwrap());
        let [whole, cropped] = [spec.clone(), spec.auto_size()].map(|it| it.build().unwrap().image(2.0).unwrap());
        assert!(cropped.width() < 1200 && cropped.height() < 500, "{name}: {:?}", cropped.dimensions());
        let [whole, cropped] = [whole, cropped].map(|it| it.pixels().map(|it| f64::from(it[3])).sum::<f64>());
        assert!((cropped / whole - 1.0).abs() < 1e-4, "{name} has {cropped} of {whole}");
    }
    let off_canvas = SceneSpec::load("callout").unwrap().variable("x", "90%").auto_size().build().unwrap();
    assert!(off_canvas.warnings()[0].to_string().contains("cut off by the canvas"));
    for name in ["credits", "promo"] {
        let error = SceneSpec::load(name).unwrap().auto_size().build().unwrap_err();
        assert!(error.message().contains("canvas of a given size"), "{error}");
    }
}

#[test]
fn a_number_variable_with_no_bounds_holds_a_large_figure() {
    let scene = json!({ "variables": { "n": { "type": "integer", "default": 1 } }, "layers": [{ "text": "{n}" }] });
    let with = |value| SceneSpec::from_value(scene.clone()).unwrap().variable("n", value).build();
    assert_eq!(with("8100000001").unwrap().texts(0.0).unwrap(), ["8100000001"]);
    assert!(with("1e16").unwrap_err().to_string().contains("`n` cannot be"));
}

fn text_of(data: &Value) -> String {
    data["characters"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect()
}

#[test]
fn the_command_lists_prints_and_fills_them() {
    let folder = Folder::new();
    let listed: Value = serde_json::from_slice(&folder.run(&["templates", "--json"]).stdout).unwrap();
    assert_eq!(
        (&listed[0]["name"], &listed[0]["variables"]["brand"]["type"]),
        (&json!("lower-third"), &json!("color"))
    );
    folder.write("mine.json", folder.run(&["templates", "list"]).stdout);
    folder.write("values.json", r#"{ "title": "T", "items": ["a", "b"], "pace": 0.1 }"#);
    for scene in ["list", "mine.json"] {
        let data = folder.data(&[
            "--scene",
            scene,
            "--vars",
            "values.json",
            "--set",
            "title=U",
            "--variant",
            "tall",
            "--time",
            "0",
        ]);
        assert_eq!((text_of(&data), &data["height"]), ("U1a2b".to_owned(), &json!(1920)));
    }
    assert!(folder.fail(2, &["data", "--scene", "lower-thrid"]).contains("`lower-third`"));
    assert!(folder.fail(2, &["data", "--scene", "list", "--set", "brand=nope"]).contains("brand"));
    assert!(
        folder
            .fail(
                2,
                &[
                    "render",
                    "--scene",
                    "list",
                    "--vars",
                    "values.json",
                    "--format",
                    "png",
                    "--time",
                    "0",
                    "-o",
                    "values.json"
                ]
            )
            .contains("values.json")
    );
    folder.write("list", r#"{ "layers": [{ "text_file": "words.txt" }] }"#).write("words.txt", "\u{feff}{mine}\r\n");
    assert_eq!(text_of(&folder.data(&["--scene", "list"])), "{mine}", "a file wins");
}

#[test]
fn a_batch_uses_declared_defaults_and_a_bad_value_spoils_only_its_row() {
    let folder = Folder::new();
    let scene = json!({ "size": [2, 2], "background": "{brand}", "layers": [{ "text": "{note}" }],
        "variables": { "brand": { "type": "color", "default": "red" }, "note": { "type": "text", "default": "" } } });
    folder.write("scene.json", scene.to_string()).write("rows.csv", "name,brand\na,blue\nb,\nc,nope\n");
    let output =
        folder.command(&["batch", "rows.csv", "--scene", "scene.json", "-o", "out/{name}.png"]).output().unwrap();
    assert!(!output.status.success() && stderr(&output).contains("row 3"), "{}", stderr(&output));
    assert_eq!(
        ["out/a.png", "out/b.png"].map(|file| folder.image(file)[(0, 0)].0),
        [[0, 0, 255, 255], [255, 0, 0, 255]]
    );
}
