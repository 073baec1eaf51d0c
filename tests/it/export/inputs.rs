//! No output replaces an input.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use kinetype::image::{Rgba, RgbaImage};
use kinetype::jobs::{Captions, Look, Transcript};
use kinetype::preset::Preset;
use kinetype::{ErrorKind, Export, Fonts, Format, Scene, SceneSpec, Style};

use crate::command::{Folder, project_file, stderr};
use crate::tools::available;

fn inputs() -> Folder {
    let folder = Folder::new();
    let files = [
        ("t.srt", "1\n00:00:00,000 --> 00:00:00,200\nGood morning\n"),
        ("t.txt", "Hi"),
        ("p.json", r#"{ "tracks": [{ "type": "opacity", "from": 0, "to": 1, "duration": 0.1 }] }"#),
        ("look.json", r#"{ "in": "p.json", "style": { "font": "f.ttf", "font_size": 9, "fill": "url(bg.png)" } }"#),
        (
            "card.json",
            r#"{ "size": [32, 32], "duration": 0.1, "layers": [{ "image": "{photo}.png", "in": "p.json" }] }"#,
        ),
        ("n.csv", "name,photo\nnew,ada\nada,alan\n"),
    ];
    for (name, text) in files {
        folder.write(name, text);
    }
    folder.write("f.ttf", fs::read(project_file("tests/fonts/serif.ttf")).unwrap());
    for name in ["bg.png", "ada.png", "alan.png", "s_0002.png"] {
        RgbaImage::from_pixel(4, 4, Rgba([9, 99, 199, 255])).save(folder.path(name)).unwrap();
    }
    folder
}

/// Everything under `path`, with each file's bytes.
fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::from([(path.to_owned(), fs::read(path).unwrap_or_default())]);
    if path.is_dir() && !path.is_symlink() {
        all.extend(fs::read_dir(path).unwrap().flat_map(|entry| contents(&entry.unwrap().path())));
    }
    all
}

#[track_caller]
fn assert_refused(folder: &Folder, command: &str, input: &str) {
    let before = contents(&folder.path(""));
    let message = folder.fail(2, &command.split(' ').collect::<Vec<_>>());
    assert!(message.contains(&format!("would destroy the input {input}\n")), "{command}: {message}");
    assert!(contents(&folder.path("")) == before, "{command}");
}

#[test]
fn every_kind_of_input_is_spared() {
    let folder = inputs();
    let commands: [(&str, &[&str]); 8] = [
        ("render Hi --background bg.png --font f.ttf -p p.json:speed=2", &["bg.png", "f.ttf", "p.json"]),
        ("render --text-file t.txt --fill url(bg.png)", &["t.txt", "bg.png"]),
        ("render <font=f.ttf><own>Hi</own></font> --markup --tag own=p.json", &["f.ttf", "p.json"]),
        ("render --scene card.json --set photo=ada", &["card.json", "ada.png", "p.json"]),
        ("captions t.srt --look look.json", &["t.srt", "look.json", "p.json", "f.ttf", "bg.png"]),
        ("captions t.srt --background bg.png -p p.json --font f.ttf", &["bg.png", "p.json", "f.ttf"]),
        ("batch one.csv --scene card.json", &["one.csv", "card.json", "p.json", "ada.png"]),
        ("batch one.csv {photo} --background bg.png", &["bg.png"]),
    ];
    folder.write("one.csv", "photo\nada\n");
    for (command, files) in commands {
        for file in files {
            assert_refused(&folder, &format!("{command} --no-system-fonts --format png -o {file}"), file);
        }
    }
}

#[test]
fn an_input_is_known_by_any_spelling_and_through_links() {
    let folder = inputs();
    folder.write("deep/er/other.txt", "");
    symlink("bg.png", folder.path("soft.png")).unwrap();
    symlink("deep/er", folder.path("jump")).unwrap();
    symlink("nodir/..", folder.path("dangling")).unwrap();
    fs::hard_link(folder.path("bg.png"), folder.path("hard.png")).unwrap();
    let spellings = [
        "./bg.png",
        "deep/..//bg.png",
        "nodir/../bg.png",
        "a/b/../../soft.png",
        "hard.png",
        "jump/../../bg.png",
        "nodir/../jump/new/../../../bg.png",
        "nodir/../dangling/bg.png",
    ];
    for output in spellings {
        assert_refused(&folder, &format!("render Hi --background bg.png -o {output}"), "bg.png");
    }
    assert_refused(&folder, "render Hi --background soft.png -o bg.png", "soft.png");
    // Read as text this is bg.png too, but the link leads elsewhere.
    folder.run(&["render", "Hi", "--size=99x99", "--background=bg.png", "-o", "jump/../bg.png"]);
    assert_eq!((folder.image("deep/bg.png").width(), folder.image("bg.png").width()), (99, 4));
}

#[test]
fn frames_and_sidecar_files_count_as_outputs() {
    let folder = inputs();
    let render = "render Hi --size 32x32 --duration 0.1 --background s_0002.png";
    for output in ["s_####.png", "new/../s_%04d.png --resume", "s_#### --frames 0 --start-number 2"] {
        assert_refused(&folder, &format!("{render} -o {output}"), "s_0002.png");
    }
    assert_refused(&folder, &format!("{render} --format sprites -o s_0002.json"), "s_0002.png");
    assert_refused(&folder, "render Hi -p p.json --format sprites -o p.png", "p.json");
    assert!(folder.fail(2, &["render", "Hi", "-o", "nodir/../look.json"]).contains("destroy"));
    for spared in ["-o s_####.png --frames 0-1", "-o s_0002.png --format null"] {
        folder.run(&format!("{render} {spared}").split(' ').collect::<Vec<_>>());
    }
    assert_eq!((folder.image("s_0001.png").width(), folder.image("s_0002.png").width()), (32, 4));
}

#[test]
fn no_row_of_a_batch_replaces_any_row_s_input() {
    let folder = inputs();
    let batch = "batch n.csv --scene card.json";
    for output in
        ["{photo}.png", "{name}.png", "{name}.png --rows 2", "{name}.png --resume", "{name}.json --format sprites"]
    {
        assert_refused(&folder, &format!("{batch} -o {output}"), "ada.png");
    }
    folder.write("n.csv", "name,photo\ns,ada\nother,s_0002\n");
    assert_refused(&folder, &format!("{batch} -o {{name}}_####.png"), "s_0002.png");
    // Whether the second row found a picture would depend on which thread came first.
    folder.write("n.csv", "name,photo\nfirst,ada\nsecond,first\n");
    assert_refused(&folder, &format!("{batch} -o {{name}}.png"), "first.png");
    folder.write("n.csv", "name,font\nf,Inter\ng,f.ttf\n");
    assert_refused(&folder, "batch n.csv <font={font}>Hi</font> --markup --format png -o {name}.ttf", "f.ttf");
}

#[test]
fn redirected_standard_streams_are_files_too() {
    let folder = inputs();
    let run = |args: &[&str], redirect: &dyn Fn(&mut Command) -> &mut Command| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kinetype"));
        let output = redirect(command.current_dir(folder.path("")).args(args)).output().unwrap();
        assert!(stderr(&output).contains("would destroy"), "{args:?}: {}", stderr(&output));
    };
    let file = || fs::File::options().read(true).append(true).open(folder.path("t.txt")).unwrap();
    run(&["render", "-", "--format=png", "-o", "t.txt"], &|command| command.stdin(file()));
    run(&["render", "--text-file=t.txt", "-o", "-"], &|command| command.stdout(file()));
    assert_eq!(folder.read("t.txt"), b"Hi");
}

#[test]
fn a_video_is_spared() {
    if !available("ffmpeg") {
        return;
    }
    let folder = inputs();
    folder.run(&["render", "Hi", "--size=64x64", "--duration=0.2", "-o", "s.mp4"]);
    for command in ["render Hi", "captions t.srt"] {
        assert_refused(&folder, &format!("{command} --over s.mp4 -o nodir/../s.mp4"), "s.mp4");
    }
    folder.write("n.csv", "name\nfirst\ns\n");
    assert_refused(&folder, "batch n.csv {name} --over s.mp4 -o {name}.mp4", "s.mp4");
}

#[test]
fn values_that_rust_loaded_remember_their_files() {
    let folder = inputs();
    let before = contents(&folder.path(""));
    let export = |name: &str| Export::new(folder.path(name)).format(Format::PNG);
    let mut preset = Preset::load(folder.path("p.json")).unwrap();
    preset.edit_settings(|settings| settings.speed = Some(2.0)).unwrap();
    let scene = Scene::title("Hi", Style::new(), preset).unwrap();
    assert_eq!(export("p.json").run(&scene).unwrap_err().kind(), ErrorKind::Input);

    let transcript = Transcript::load(folder.path("t.srt")).unwrap().delayed(1.0).unwrap();
    let look = Look::load(folder.path("look.json")).unwrap();
    let canvas = SceneSpec::load(folder.path("card.json")).unwrap().variable("photo", "ada");
    let captions = Captions::new(&transcript, &look, &canvas, &Fonts::new()).unwrap();
    for name in ["t.srt", "look.json", "f.ttf", "card.json", "ada.png"] {
        assert_eq!(export(name).run(&captions).unwrap_err().kind(), ErrorKind::Input, "{name}");
    }
    assert!(contents(&folder.path("")) == before);
}

#[test]
fn a_layer_that_is_edited_by_name_remembers_its_presets_file() {
    let folder = inputs();
    let layer = kinetype::Layer::text("Hi").preset(Preset::load(folder.path("p.json")).unwrap());
    let scene = SceneSpec::new().size(32, 32).layer(layer.with("hold", 1).unwrap()).build().unwrap();
    let before = fs::read(folder.path("p.json")).unwrap();
    let error = Export::new(folder.path("p.json")).run(&scene).unwrap_err();
    assert_eq!((error.kind(), fs::read(folder.path("p.json")).unwrap()), (ErrorKind::Input, before));
}
