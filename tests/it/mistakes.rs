//! The slips that newcomers make, and what they are told.

use serde_json::json;

use crate::command::{Folder, stderr};

fn folder() -> Folder {
    let preset = |track: &str| format!(r#"{{"tracks": [{{ {track}, "duration": 1, "character_delay": 0 }}]}}"#);
    let folder = Folder::new();
    folder
        .write("scene.json", r#"{"duration": 1, "layers": [{"text": "Hi"}]}"#)
        .write("words.txt", "Hi")
        .write("opacity.json", preset(r#""type": "opacity", "from": 0, "to": 100"#))
        .write("scale.json", preset(r#""type": "scale", "from": 0, "to": 100"#))
        .write("outline.json", preset(r#""type": "stroke_width", "to": 4"#));
    folder
}

fn warnings(folder: &Folder, args: &[&str]) -> String {
    stderr(&folder.run(&[&["data", "--no-system-fonts", "--time", "0"], args].concat()))
}

#[test]
fn what_would_silently_go_wrong_gets_one_warning_with_its_fix() {
    let folder = folder();
    for (args, expected) in [
        (&["scene.json"][..], "--scene"),
        (&["words.txt"], "--text-file"),
        (&["Hi", "--out", "rise"], ":reverse"),
        (&["Hi", "--out", "typewriter"], ":reverse"),
        (&["Hi", "--in", "fade-out"], ":reverse"),
        (&["Hi", "-p", "opacity.json"], "1 is full"),
        (&["Hi", "-p", "scale.json"], "1 is full"),
        (&["Hi", "--stroke-color", "red"], "--stroke-width"),
        (&["Hi", "--box-scope", "word"], "--box-color"),
        (&["Hi", "--start", "3", "--duration", "2"], "never shown"),
        (&["Hi", "--start", "2", "--duration", "2", "-p", "fade-out"], "never shown"),
    ] {
        let message = warnings(&folder, args);
        assert!(message.lines().count() == 1 && message.contains(expected), "{args:?}: {message}");
    }
}

#[test]
fn what_only_looks_like_a_slip_gets_none() {
    let folder = folder();
    let undelayed = json!({ "tracks": [{ "type": "scale", "from": [0, 1], "duration": 0.5 }] });
    folder.write("bar.json", json!({ "layers": [{ "rect": [90, 9], "in": undelayed }] }).to_string());
    for args in [
        &["package.json"][..],
        &["Hi", "--out", "rise:reverse", "--in", "fade-out:reverse"],
        &["Hi", "--stroke-color", "red", "-p", "outline.json"],
        &["Hi", "--start", "3"],
        &["--scene", "bar.json"],
    ] {
        assert_eq!(warnings(&folder, args), "", "{args:?}");
    }
}

#[test]
fn an_error_says_where_a_thing_belongs_or_how_it_is_written() {
    let folder = folder();
    folder
        .write("flat.json", r#"{"layers": [{"text": "Hi", "fontSize": 20}]}"#)
        .write("deep.json", r#"{"layers": [{"text": "Hi", "style": {"anchor": "left"}}]}"#);
    for (args, expected) in [
        (&["Hi", "-p", "scene.json"][..], "give it with --scene"),
        (&["--scene", "scale.json"], "give it with -p"),
        (&["--scene", "flat.json"], "belongs in the layer's \"style\""),
        (&["--scene", "deep.json"], "belongs on the layer"),
        (&["Hi", "-p", "fade-out", "--duration", "0.1"], "error: the exit takes"),
        (&["Hi", "-p", "fade-out", "--duration", "0.1"], "--out-duration"),
        (&["Hi", "--duration", "5s"], "a number of seconds"),
        (&["Hi", "--hold", "1e30"], "cannot be 1e30"),
    ] {
        let message = folder.fail(2, &[&["data"], args].concat());
        assert!(message.contains(expected), "{args:?}: {message}");
    }
}
