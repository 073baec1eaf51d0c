//! The command line, as a user meets it.

use serde_json::{Value, json};

use crate::command::{Folder, stderr};

const FADE: &str = r#"{"tracks": [{"type": "opacity", "from": 0, "to": 1, "duration": 0.2, "character_delay": 0}]}"#;
const SMALL: [&str; 4] = ["--size", "200x80", "--font-size", "40"];

fn render(folder: &Folder, args: &[&str]) -> String {
    stderr(&folder.run(&[&["render"], args, &SMALL].concat()))
}

#[test]
fn a_render_writes_numbered_frames_and_says_so_in_one_line() {
    let folder = Folder::new();
    folder.write("fade.json", FADE);
    let message = render(&folder, &["Hi", "-p", "fade.json", "-o", "out/"]);
    // 0.2 s at 30 fps, and one more for the final state.
    assert_eq!(folder.list("out"), (0..7).map(|k| format!("frame_{k:04}.png")).collect::<Vec<_>>());
    assert!(message.starts_with("wrote 7 frames to out") && message.lines().count() == 1, "{message}");
    let most_alpha = |k| folder.image(&format!("out/frame_000{k}.png")).pixels().map(|pixel| pixel[3]).max().unwrap();
    assert_eq!([0, 2, 6].map(most_alpha), [0, 85, 255]);
    assert_eq!(render(&folder, &["Hi", "-o", "still.png", "--quiet"]), "");
}

#[test]
fn threads_and_frame_ranges_change_no_byte() {
    let folder = Folder::new();
    let title =
        ["Wavy text", "-p", "pop", "-p", "wave", "--stroke-width", "2", "--shadow", "2 2 4 red", "--duration", "0.5"];
    render(&folder, &[&title[..], &["-o", "one/", "--threads", "1"]].concat());
    render(&folder, &[&title[..], &["-o", "five/", "--threads", "5"]].concat());
    for frames in ["9-", "4", "0-3", "5-8"] {
        render(&folder, &[&title[..], &["-o", "parts/", "--frames", frames]].concat());
    }
    assert_eq!(folder.list("one").len(), 15);
    for other in ["five", "parts"] {
        assert_eq!(folder.list(other), folder.list("one"));
        for name in folder.list("one") {
            assert!(folder.read(&format!("one/{name}")) == folder.read(&format!("{other}/{name}")), "{other}/{name}");
        }
    }
}

#[test]
fn frames_of_an_earlier_longer_render_are_named_and_kept() {
    let folder = Folder::new();
    render(&folder, &["Hi", "--duration", "0.2", "-o", "out/"]);
    assert!(render(&folder, &["Hi", "--duration", "0.1", "-o", "out/"]).contains("earlier"));
    assert_eq!(folder.list("out").len(), 6);
}

#[test]
fn empty_text_renders_one_empty_frame() {
    let folder = Folder::new();
    render(&folder, &["", "-p", "rise", "-o", "out/"]);
    assert_eq!(folder.list("out"), ["frame_0000.png"]);
    assert!(folder.image("out/frame_0000.png").pixels().all(|pixel| pixel.0 == [0; 4]));
}

#[test]
fn text_is_literal_from_every_source() {
    let folder = Folder::new();
    let text = r"<b>50%</b> {x} \n $HOME";
    let typed = folder.data(&[text]);
    let characters: String =
        typed["characters"].as_array().unwrap().iter().map(|c| c["text"].as_str().unwrap()).collect();
    assert_eq!(characters, text);
    assert_eq!(folder.write("t.txt", format!("\u{feff}{text}\r\n")).data(&["--text-file", "t.txt"]), typed);
    let piped = folder.command(&["data", "-"]).write_stdin(format!("{text}\n")).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&piped.stdout).unwrap(), typed);
}

#[test]
fn data_gives_the_transform_of_the_formula() {
    let folder = Folder::new();
    folder.write(
        "turn.json",
        r#"{"defaults": {"duration": 1}, "tracks": [{"type": "rotation", "to": 90}, {"type": "scale", "to": 2},
            {"type": "translation", "to": [10, 20]}]}"#,
    );
    let data = folder.data(&["H", "-p", "turn.json", "--time", "0", "--time", "1", "--fps", "25"]);
    assert_eq!(
        [&data["version"], &data["width"], &data["fps"], &data["duration"]],
        [&json!(1), &json!(1920), &json!(25.0), &json!(1.0)]
    );
    assert_eq!((&data["fonts"][0]["family"], &data["fonts"][0]["path"]), (&json!("Inter"), &Value::Null));
    // A lone character is centred, so it turns about (960, 540).
    let expected = [0.0, 2.0, -2.0, 0.0, 960.0 + 10.0 + 2.0 * 540.0, 540.0 + 20.0 - 2.0 * 960.0];
    let transform = data["frames"][1]["characters"][0]["transform"].as_array().unwrap();
    for (entry, expected) in transform.iter().zip(expected) {
        assert!((entry.as_f64().unwrap() - expected).abs() < 0.01, "{transform:?}");
    }
    assert_eq!(data["frames"][0]["characters"][0]["transform"], json!([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]));
}

#[test]
fn data_lists_typing_events() {
    let data = Folder::new().data(&["abc", "--cps", "10", "--time", "0"]);
    let events = data["events"].as_array().unwrap();
    for (index, event) in events[..3].iter().enumerate() {
        assert_eq!((&event["type"], &event["character"]), (&json!("character_revealed"), &json!(index)));
        assert!((event["time"].as_f64().unwrap() - 0.1 * index as f64).abs() < 1e-9);
    }
    assert_eq!((events.len(), &events[3]["type"]), (4, &json!("finished")));
}

#[test]
fn bad_options_are_refused_with_their_fix() {
    let folder = Folder::new();
    folder.write("note.ttf", "no font");
    for (args, expected) in [
        (&["--fps", "0"][..], "29.97"),
        (&["--size", "0x0"], "1 to 16384"),
        (&["--size", "100000x100000"], "1 to 16384"),
        (&["--duration", "-1"], "--duration"),
        (&["--duration", "1e999"], "--duration"),
        (&["--font-size", "0"], "--font-size"),
        (&["--font-size", "1e999"], "finite"),
        (&["--color", "blu"], "#ff8000"),
        (&["--shadow", "4px"], "4px 6px 12px"),
        (&["--font", "note.ttf"], "note.ttf"),
        (&["--font", "Intr"], "Inter"),
        (&["-p", "rize"], "`rise`"),
        (&["-p", "gone.json"], "gone.json"),
        (&["--frames", "5"], "0 to 0"),
        (&["--time", "nan"], "--time"),
        (&["--cps", "0"], "--cps"),
        (&["--anchor", "botom"], "`bottom`"),
        (&["--motion-blur", "9000"], "--motion-blur"),
        (&["--out", "fade-out", "--duration", "0.01"], "exit"),
    ] {
        let message = folder.fail(2, &[&["render", "Hi", "-o", "out/", "--no-system-fonts"], args].concat());
        assert!(message.contains(expected), "{args:?}: {message}");
    }
    assert_eq!(folder.list(""), ["note.ttf"]);
}

#[test]
fn a_bad_preset_is_shown_at_its_place() {
    let folder = Folder::new();
    for (track, expected) in [
        (r#""type": "opacity", "weight": 3"#, "0 to 1"),
        (r#""type": "opacty""#, "`opacity`"),
        (r#""type": "opacity", "duration": -1"#, "duration"),
        (r#""type": "opacity", "duration": 1e999"#, "finite"),
        (r#""type": "rotation", "to": "red", "duration": 1"#, "number"),
        (r#""type": "color", "to": [255, 0, 0], "duration": 1"#, "linear light"),
        (r#""type": "opacity" "to": 0"#, "comma"),
    ] {
        folder.write("bad.json", format!("{{\"tracks\": [\n{{ {track} }}\n]}}"));
        for args in [&["check", "bad.json"][..], &["render", "Hi", "-p", "bad.json", "-o", "out/"]] {
            let message = folder.fail(2, args);
            assert!(
                message.contains("bad.json:2:") && message.contains(track) && message.contains(expected),
                "{message}"
            );
        }
    }
}

#[test]
fn a_wrong_tag_is_shown_at_its_column() {
    let message = Folder::new().fail(2, &["data", "--markup", "It is <wav>so</wav>"]);
    assert!(message.contains("text:1:7") && message.contains("wave"), "{message}");
}

#[test]
fn a_failure_to_write_has_status_1() {
    let folder = Folder::new();
    let message = folder.write("file", "").fail(1, &["render", "Hi", "-o", "file/out/"]);
    assert!(message.contains("file/out"), "{message}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_has_status_1() {
    for args in [&["render", "Hi", "-o", "-"][..], &["data", "Hi"], &["presets"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output =
            std::process::Command::new(env!("CARGO_BIN_EXE_kinetype")).args(args).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{args:?}");
        assert!(stderr(&output).contains("space"), "{}", stderr(&output));
    }
}

#[test]
fn likely_mistakes_get_a_warning() {
    let folder = Folder::new();
    folder.write("slow.json", r#"{"tracks": [{"type": "opacity", "from": 0, "duration": 1}]}"#);
    folder.write("gone.json", FADE.replace(r#""from": 0, "to": 1"#, r#""to": 0"#));
    for (args, expected) in [
        (&["A rather long title", "-p", "slow.json"][..], "character_delay"),
        (&["Hi", "-p", "gone.json"], "invisible"),
        (&["Hi", "-p", "rise", "--duration", "0.1"], "cut off"),
        (&["Hi", "--position", "0,0"], "cut off"),
        (&["Hi", "--set", "name=Ada"], "no effect"),
    ] {
        let message = stderr(&folder.run(&[&["data", "--time", "0"], args].concat()));
        assert!(message.starts_with("warning: ") && message.contains(expected), "{args:?}: {message}");
    }
}

#[test]
fn every_listed_preset_prints_as_a_file_that_passes_the_check() {
    let folder = Folder::new();
    let listed: Vec<Value> = serde_json::from_slice(&folder.run(&["presets", "--json"]).stdout).unwrap();
    let listing = String::from_utf8(folder.run(&["presets"]).stdout).unwrap();
    let mut files = Vec::new();
    for name in listed.iter().map(|preset| preset["name"].as_str().unwrap()) {
        assert!(listing.contains(&format!("  {name} ")), "{name}");
        files.push(format!("{name}.json"));
        folder.write(&files[files.len() - 1], folder.run(&["presets", name]).stdout);
    }
    assert!(files.contains(&"rise.json".to_owned()));
    let output = folder.run(&["check"].into_iter().chain(files.iter().map(String::as_str)).collect::<Vec<_>>());
    assert_eq!(stderr(&output), "");
}

#[test]
fn presets_are_found_by_all_the_words_of_a_search() {
    let folder = Folder::new();
    let finds = |query: &str, name: &str| {
        let output = folder.run(&["presets", "--json", "--search", query]);
        serde_json::from_slice::<Vec<Value>>(&output.stdout).unwrap().iter().any(|preset| preset["name"] == name)
    };
    for query in ["writer", "RETRO", "typed", "termin", "retro, entrance"] {
        assert!(finds(query, "typewriter"), "{query}");
    }
    for query in ["retro exit", "etro", "retro fire"] {
        assert!(!finds(query, "typewriter"), "{query}");
    }
    let listing = String::from_utf8(folder.run(&["presets", "--search", "neon", "loop"]).stdout).unwrap();
    assert!(listing.contains("  buzz ") && !listing.contains("Entrances"), "{listing}");
    assert!(folder.fail(2, &["presets", "--search", "xyzzy"]).contains("no preset matches `xyzzy`"));
    assert!(folder.fail(2, &["presets", "playful"]).contains("--search playful"));
}

#[test]
fn check_goes_on_after_a_bad_file() {
    let folder = Folder::new();
    folder.write("a.json", r#"{"layers": [{"txt": "Hi"}]}"#).write("b.json", FADE);
    let output = folder.command(&["check", "a.json", "b.json"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr(&output).contains("a.json:1:14") && output.stdout.starts_with(b"b.json: ok"));
}

#[test]
fn a_look_is_known_by_any_of_its_own_fields() {
    let folder = Folder::new();
    for look in [r#"{"anchor": "top"}"#, r#"{"description": "Short", "max_words": 2}"#] {
        let output = folder.write("a.json", look).run(&["check", "a.json"]);
        assert_eq!(String::from_utf8_lossy(&output.stdout), "a.json: ok, a look for captions\n");
    }
}

#[test]
fn schemas_completions_and_fonts_are_printed() {
    let folder = Folder::new();
    for (kind, field) in [("preset", "tracks"), ("scene", "layers")] {
        let schema: Value = serde_json::from_slice(&folder.run(&["schema", kind]).stdout).unwrap();
        assert!(schema["properties"][field].is_object(), "{kind}");
    }
    assert!(String::from_utf8(folder.run(&["completions", "bash"]).stdout).unwrap().contains("--font-size"));
    assert!(folder.run(&["fonts", "--no-system-fonts"]).stdout.starts_with(b"Inter "));
}

#[test]
fn a_pause_at_the_end_puts_off_the_finish_and_the_exit() {
    let folder = Folder::new();
    let line = ["--markup", "ab<pause=0.7>", "--cps", "10", "--time", "0"];
    assert_eq!(folder.data(&line)["events"][2], json!({ "time": 0.8, "type": "finished" }));
    let exit = ["--out", "fade-out", "--out-duration", "0.3"];
    assert_eq!(folder.data(&[&line[..], &exit].concat())["duration"], 2.1);
}

#[test]
fn data_ends_quietly_when_its_reader_has_gone() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_kinetype"));
    let output = command.args(["data", "Hello", "--duration", "100"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*stderr(&output)), (Some(0), ""));
}

#[test]
fn another_size_for_a_scene_warns_of_scale() {
    let scene = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/opening-title.json");
    let run = Folder::new().run(&["render", "--scene", scene, "--size", "960x540", "--time", "0", "--format", "null"]);
    assert!(String::from_utf8(run.stderr).unwrap().contains("set --scale to 0.5"));
}
