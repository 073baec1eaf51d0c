//! Packs: the same pixels with nothing else at hand, and clear refusals.

use std::io::{Read, Write};

use kinetype::{Fonts, SceneSpec};
use serde_json::{Value, json};

use crate::command::{Folder, project_file, stderr};
use crate::sound::clicks;
use crate::tools::{available, left_out};

const MARK: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">
  <linearGradient id="g"><stop stop-color="currentColor"/><stop offset="1" stop-color="#fff" stop-opacity=".5"/></linearGradient>
  <path d="M0 0h10v10H0z" fill="currentColor"/><path d="M10 0h10v10H10z"/><path d="M20 0h10v10H20z" fill="url(#g)"/></svg>"##;

/// A scene in `show/` that uses each kind of file, some of them outside its folder.
fn project() -> Folder {
    let folder = Folder::new();
    let copy = |from: &str, to: &str| _ = folder.write(to, std::fs::read(project_file(from)).unwrap());
    copy("tests/fonts/arabic.ttf", "fonts/عربي.ttf");
    copy("tests/pictures/badge.svg", "show/badge.svg");
    copy("tests/pictures/noise.jpg", "show/art/a.jpg");
    copy("tests/pictures/wide.jpg", "show/art/b.jpg");
    copy("tests/pictures/gray.png", "show/extra.png");
    copy("presets/rise.json", "show/mine.json");
    let scene = json!({
        "size": [320, 180], "duration": 1, "audio": "beat.wav", "background": "#123",
        "variables": {
            "name": "مرحبا Hi",
            "tint": { "type": "color", "default": "#ff5a3680" },
            "art": { "type": "choice", "options": ["a", "b"], "default": "a" },
            "logo": { "type": "image", "default": "" },
        },
        "variants": { "other": { "layers": { "words": { "text_file": "other.txt" } } } },
        "layers": [
            { "image": "art/{art}.jpg", "position": [40, 40] },
            { "image": "{logo}", "position": [280, 40] },
            { "image": "badge.svg", "in": "write-on", "position": [160, 130] },
            { "image": { "path": "mark.svg", "size": [90, 30] }, "style": { "color": "{tint}" }, "position": [200, 20] },
            { "text": "{name}", "in": "mine.json", "style": { "font": "../fonts/عربي.ttf", "font_size": 40 } },
            { "id": "words", "text_file": "words.txt", "style": { "font_size": 20 }, "rotation": { "expression": "90 * level + 40 * band(0.5) + 20 * beat" } },
        ],
    });
    folder.write("show/scene.json", scene.to_string()).write("show/mark.svg", MARK);
    folder.write("show/words.txt", "words").write("show/other.txt", "other");
    folder.write("show/beat.wav", clicks(8000, 2.0, &[0.0, 0.5, 1.0, 1.5]));
    folder
}

fn render(folder: &Folder, scene: &str, options: &[&str]) -> image::RgbaImage {
    folder.run(&[&["render", "--scene", scene, "--time", "0.52", "-o", "out.png"], options].concat());
    folder.image("out.png")
}

fn entries(pack: &[u8]) -> Vec<(String, Vec<u8>)> {
    let archive = rawzip::ZipArchive::from_slice(pack).unwrap();
    let entry = |header: Result<rawzip::ZipFileHeaderRecord<'_>, _>| {
        let (header, mut bytes) = (header.unwrap(), Vec::new());
        let data = archive.get_entry(header.wayfinder()).unwrap().data();
        flate2::bufread::DeflateDecoder::new(data).read_to_end(&mut bytes).unwrap();
        (String::from_utf8(header.file_path().as_bytes().to_vec()).unwrap(), bytes)
    };
    archive.entries().map(entry).collect()
}

/// Without compression.
fn zipped(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in entries {
        let (mut entry, config) = archive.new_file(&*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(&bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn packed(folder: &Folder) -> Vec<u8> {
    SceneSpec::load(folder.path("show/scene.json")).unwrap().to_pack(&Fonts::new().system_fonts(false)).unwrap()
}

#[test]
fn a_pack_alone_gives_the_same_pixels_for_its_variants_and_variables() {
    let (folder, elsewhere) = (project(), Folder::new());
    folder.run(&["pack", "show/scene.json", "--include", "extra.png"]);
    elsewhere.write("title.kinetype", folder.read("scene.kinetype"));
    elsewhere.run(&["pack", "title.kinetype", "-o", "again.kinetype"]);
    assert!(elsewhere.read("again.kinetype") == elsewhere.read("title.kinetype"));

    let changed = ["--set", "name=سلام", "--set", "tint=teal", "--set", "art=b", "--set", "logo=extra.png"];
    let mut seen = Vec::new();
    for options in [&[][..], &["--variant", "other"], &changed] {
        let expected = render(&folder, "show/scene.json", options);
        assert!(render(&elsewhere, "title.kinetype", options) == expected, "{options:?}");
        assert!(!seen.contains(&expected), "{options:?}");
        seen.push(expected);
    }
    assert_eq!(elsewhere.list(""), ["again.kinetype", "out.png", "title.kinetype"]);
    assert!(String::from_utf8_lossy(&elsewhere.run(&["check", "title.kinetype"]).stdout).contains("6 layers"));
    // Another program reads it as a zip file.
    if available("python3") {
        let test = std::process::Command::new("python3")
            .args(["-m", "zipfile", "-t"])
            .arg(elsewhere.path("title.kinetype"))
            .output();
        assert_eq!(String::from_utf8_lossy(&test.unwrap().stdout).trim(), "Done testing");
    }
}

#[test]
fn a_pack_opens_nothing_outside_it_and_replaces_no_input() {
    let folder = project();
    folder.run(&["pack", "show/scene.json", "-o", "show/title.kinetype"]);
    let outside = folder.path("show/extra.png").display().to_string();
    for path in ["extra.png", "show/extra.png", "../show/extra.png", &outside] {
        let set = format!("logo={path}");
        let error = folder.fail(2, &["render", "--scene", "show/title.kinetype", "--set", &set, "-o", "out/"]);
        assert!(error.contains("has no file") && error.contains("--include"), "{error}");
    }
    assert!(folder.fail(2, &["pack", "show/title.kinetype", "-o", "show/title.kinetype"]).contains("being packed"));
    assert!(folder.fail(2, &["pack", "show/scene.json", "-o", "show/scene.json"]).contains(".kinetype"));
    assert!(folder.fail(2, &["pack", "show/scene.json", "--include", "none.png"]).contains("none.png"));
}

#[test]
fn installed_fonts_go_with_a_pack_and_the_machines_own_stay_out() {
    if !cfg!(target_os = "linux") || !available("fc-list") && !left_out("fontconfig") {
        return;
    }
    let folder = Folder::new();
    let configure = |name: &str, fonts: &str| {
        let cache = folder.path("cache").display().to_string();
        folder.write(name, format!("<fontconfig><dir>{fonts}</dir><cachedir>{cache}</cachedir></fontconfig>"));
    };
    for font in ["serif.ttf", "serif-bold.ttf", "hebrew.ttf", "thai.ttf", "arabic.ttf", "emoji-colr1.ttf"] {
        folder.write(&format!("fonts/{font}"), std::fs::read(project_file(&format!("tests/fonts/{font}"))).unwrap());
    }
    configure("some.conf", &folder.path("fonts").display().to_string());
    configure("none.conf", &folder.path("cache").display().to_string());
    let run = |fonts: &str, args: &[&str]| {
        let output = folder.command(args).env("FONTCONFIG_FILE", folder.path(fonts)).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        stderr(&output)
    };
    let draw = |fonts: &str, scene: &str, name: &str| {
        let messages = run(fonts, &["render", "--scene", scene, "--set", &format!("name={name}"), "-o", "out.png"]);
        (folder.image("out.png"), messages.contains("no font has"))
    };
    let family = Fonts::new().add(folder.read("fonts/serif.ttf")).unwrap();
    let layer = json!({ "text": "{name}", "style": { "font": family, "font_weight": 700, "font_size": 40 } });
    let scene = json!({ "size": [320, 80], "variables": { "name": "Hello שלום" }, "layers": [layer] });
    folder.write("scene.json", scene.to_string());
    run("some.conf", &["pack", "scene.json", "--cover", "مرحبا"]);

    let pack = entries(&folder.read("scene.kinetype"));
    let mut fonts: Vec<&str> =
        pack.iter().filter_map(|(name, _)| Some(name.strip_prefix("fonts/")?.split_once('-')?.1)).collect();
    fonts.sort_unstable();
    assert_eq!(fonts, ["arabic.ttf", "hebrew.ttf", "serif-bold.ttf"]);
    for name in ["Hello שלום", "مرحبا"] {
        let expected = draw("some.conf", "scene.json", name);
        assert!(!expected.1 && draw("none.conf", "scene.kinetype", name) == expected, "{name}");
    }
    assert!(!draw("some.conf", "scene.json", "สวัสดี").1 && draw("some.conf", "scene.kinetype", "สวัสดี").1);
}

#[test]
fn movies_carry_a_packs_sound_unless_it_was_left_out() {
    if !available("ffmpeg") {
        return;
    }
    let folder = project();
    for (options, has_sound) in [(&[][..], true), (&["--no-sound"], false)] {
        folder.run(&[&["pack", "show/scene.json"], options].concat());
        let messages =
            stderr(&folder.run(&["render", "--scene", "scene.kinetype", "--frames", "0-2", "-o", "out.mp4"]));
        assert_eq!(folder.read("out.mp4").windows(4).any(|bytes| bytes == b"mp4a"), has_sound);
        assert_eq!(messages.contains("only its levels"), !has_sound, "{messages}");
    }
}

#[test]
fn a_pack_that_was_zipped_again_in_a_folder_reads_the_same() {
    let bytes = packed(&project());
    let mut again: Vec<_> = entries(&bytes).into_iter().map(|(name, bytes)| (format!("title/{name}"), bytes)).collect();
    again.push(("__MACOSX/title/._pack.json".into(), vec![0, 5, 22, 7]));
    let image = |bytes: &[u8]| SceneSpec::from_pack("title", bytes).unwrap().build().unwrap().image(0.5).unwrap();
    assert!(image(&zipped(again)) == image(&bytes));
}

#[test]
fn a_damaged_or_oversized_pack_is_refused_by_its_name() {
    let bytes = packed(&project());
    let refusal = |bytes: &[u8]| {
        let error = SceneSpec::from_pack("title.kinetype", bytes).and_then(|spec| spec.build()).unwrap_err();
        assert!(error.help().is_some() && error.to_string().contains("title.kinetype"), "{error}");
        error.to_string()
    };
    let edited = |ending: &str, edit: &dyn Fn(&mut Vec<u8>)| {
        let mut entries = entries(&bytes);
        edit(&mut entries.iter_mut().find(|(name, _)| name.ends_with(ending)).unwrap().1);
        refusal(&zipped(entries))
    };
    let with = |ending: &str, pointer: &str, value: Value| {
        edited(ending, &|bytes| {
            let mut root: Value = serde_json::from_slice(bytes).unwrap();
            *root.pointer_mut(pointer).unwrap() = value.clone();
            *bytes = root.to_string().into_bytes();
        })
    };
    assert!(
        refusal(b"{}").contains("is not a pack") && refusal(&zipped([("a".into(), vec![])])).contains("is not a pack")
    );
    assert!(refusal(&bytes[..bytes.len() / 2]).contains("cut short"));
    let mut flipped = bytes.clone();
    flipped[200] ^= 1;
    assert!(refusal(&flipped).contains("checksum"));
    let mut swollen = bytes.clone();
    let header = bytes.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    swollen[header + 24..][..4].copy_from_slice(&(600u32 << 20).to_le_bytes());
    assert!(refusal(&swollen).contains("more than 512 MB"));
    assert!(refusal(&zipped((0..10_001).map(|it| (it.to_string(), vec![])))).contains("more than 10000 files"));

    assert!(with("pack.json", "/version", json!(2)).contains("version"));
    assert!(with("pack.json", "/files/mine.json", json!("../mine.json")).contains("it has no ../mine.json"));
    assert!(with("fonts.json", "/added", json!([["scene.json", 0]])).contains("is no font"));
    assert!(edited(".levels", &|bytes| _ = bytes.pop()).contains("levels of beat.wav"));
    for (pointer, value) in [
        ("/shapes/0/1", json!([{ "pop": [0, 1.0] }])),
        ("/shapes/0/1/0/draw/verbs", json!("LLZ")),
        ("/shapes/0/1/0/draw/points", json!([])),
        ("/groups", json!([[0, 2, 0.5, 0], [1, 3, 0.5, 0]])),
        ("/groups", json!([[0, 4, 0.5, 0]])),
        ("/groups", json!([[0, 1, 0.5, 99]])),
        ("/size", json!([0, 10])),
    ] {
        assert!(with("mark.json", pointer, value).contains("paths of mark.svg"), "{pointer}");
    }
}
