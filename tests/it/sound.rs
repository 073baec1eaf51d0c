//! Sound: what is measured, from which files, and what a scene does with it.

use std::f64::consts::TAU;
use std::process::Command;

use kinetype::jobs::{Captions, Cue, Look, Transcript};
use kinetype::playback::Event;
use kinetype::preset::Preset;
use kinetype::{ErrorKind, Export, Levels, MemoryAssets, Scene, SceneSpec};
use serde_json::{Value, json};

use crate::command::{Folder, stderr};
use crate::tools::available;

/// A mono WAV file of 16 bits, with the sample at each time.
fn wav(rate: u32, seconds: f64, sample: impl Fn(f64) -> f64) -> Vec<u8> {
    let times = (0..(seconds * f64::from(rate)) as u32).map(|index| f64::from(index) / f64::from(rate));
    let data: Vec<u8> = times.flat_map(|time| ((sample(time) * 32_000.0) as i16).to_le_bytes()).collect();
    let format = [16, 0x1_0001, rate, 2 * rate, 0x10_0002].map(u32::to_le_bytes).concat();
    let length = data.len() as u32;
    [b"RIFF", &(length + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &data].concat()
}

pub fn clicks(rate: u32, seconds: f64, times: &[f64]) -> Vec<u8> {
    wav(rate, seconds, |time| {
        let since = times.iter().rev().map(|click| time - click).find(|&since| since >= 0.0);
        since.map_or(0.0, |since| 0.8 * (TAU * 1000.0 * since).sin() * (-150.0 * since).exp())
    })
}

fn every(period: f64, from: f64, to: f64) -> Vec<f64> {
    (0..).map(|index| from + f64::from(index) * period).take_while(|&time| time < to).collect()
}

fn with_sound(sound: Vec<u8>, mut scene: Value) -> kinetype::Result<Scene> {
    scene["audio"] = "song.wav".into();
    SceneSpec::from_value(scene)?.assets(MemoryAssets::new().with_file("song.wav", sound)).build()
}

fn levels(sound: Vec<u8>) -> Levels {
    with_sound(sound, json!({ "layers": [] })).unwrap().levels().clone()
}

fn levels_of(folder: &Folder, name: &str) -> kinetype::Result<Levels> {
    Ok(SceneSpec::new().audio(folder.path(name)).build()?.levels().clone())
}

fn ffmpeg(folder: &Folder, arguments: &str) {
    let mut command = Command::new("ffmpeg");
    command.current_dir(folder.path("")).args(["-loglevel", "error", "-y"]).args(arguments.split_whitespace());
    assert!(command.status().unwrap().success(), "{arguments}");
}

#[track_caller]
fn assert_times(name: &str, found: impl IntoIterator<Item = f64>, expected: &[f64], tolerance: f64) {
    let found: Vec<f64> = found.into_iter().collect();
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{name}: {found:?}, and not {expected:?}");
}

const PICTURE: &str = "-f lavfi -i color=s=32x32:r=10:d=2";

#[test]
fn beats_are_within_5_ms_of_the_clicks() {
    let steady = [90.0, 120.0, 174.0].map(|tempo| every(60.0 / tempo, 0.0, 5.9));
    let faster = [every(60.0 / 90.0, 0.3, 8.0), every(60.0 / 174.0, 8.3, 16.0)].concat();
    let paused = [every(0.5, 1.0, 3.0), every(0.5, 6.2, 8.0)].concat();
    for times in steady.into_iter().chain([faster, paused, vec![0.3, 1.0, 1.45, 2.7, 3.1, 4.4], vec![0.7]]) {
        let levels = levels(clicks(8_000, times[times.len() - 1] + 0.3, &times));
        assert_times("clicks", levels.beats(), &times, 0.005);
        assert!(times.iter().all(|time| levels.beat(time + 0.005) > 0.9 && levels.beat(time - 0.02) < 0.02));
    }
}

#[test]
fn a_tone_shows_in_its_own_range_and_band_over_a_shared_peak() {
    for rate in [44_100, 96_000] {
        let tones = [(100.0, 0.8), (1_000.0, 0.4), (6_000.0, 0.2)];
        let levels = levels(wav(rate, 2.1, |time| {
            let (hertz, amplitude) = tones[(time / 0.7) as usize];
            amplitude * (TAU * hertz * time).sin()
        }));
        for (index, (hertz, amplitude)) in tones.into_iter().enumerate() {
            let (time, share) = (0.7 * index as f64 + 0.6, amplitude / 0.8);
            let mut expected = [0.0, 0.0, 0.0, share];
            expected[index] = share;
            let found = [levels.bass(time), levels.mid(time), levels.treble(time), levels.level(time)];
            assert_times("amplitudes", found.map(f64::from), &expected, 0.02);
            let band = |step: &u8| levels.band(time, f32::from(*step) / 100.0);
            let loudest = (0..=100).max_by(|a, b| band(a).total_cmp(&band(b))).unwrap();
            assert_times("band", [f64::from(loudest) / 100.0], &[(hertz / 40.0).log(400.0)], 0.03);
        }
        assert_times("release", [f64::from(levels.bass(0.85) / levels.bass(0.78))], &[0.5], 0.02);
    }
}

#[test]
fn silence_an_offset_and_times_outside_the_sound_are_0() {
    let tone = levels(wav(8_000, 0.5, |time| (TAU * 200.0 * time).sin()));
    let (silent, offset) = (levels(wav(8_000, 1.0, |_| 0.0)), levels(wav(8_000, 3.0, |_| 0.3)));
    let outside = [-0.1, 1.5, f64::NAN, f64::INFINITY].map(|time| (&tone, time));
    for (levels, time) in outside.into_iter().chain([(&silent, 0.5), (&offset, 2.0), (&Levels::default(), 0.0)]) {
        let all = [levels.level(time), levels.bass(time), levels.beat(time), levels.band(time, f32::NAN)];
        assert!(all.iter().all(|value| value.abs() < 1e-4), "{all:?} at {time}");
    }
}

#[test]
fn each_kind_of_file_is_timed_as_a_player_would() {
    if !available("ffmpeg") {
        return;
    }
    let (folder, times) = (Folder::new(), every(0.5, 0.25, 2.0));
    folder.write("a.wav", clicks(22_050, 2.0, &times));
    let sounds =
        "-ac 2 a.mp3 a.flac a.ogg a.m4a a.aiff a.opus -c:a alac alac.m4a -ac 6 surround.m4a -seekable 0 piped.wav";
    ffmpeg(&folder, &format!("-i a.wav {sounds}"));
    ffmpeg(&folder, &format!("{PICTURE} -i a.wav v.mp4 v.mkv -c:a pcm_s24le v.mov"));
    ffmpeg(&folder, &format!("{PICTURE} -itsoffset 1.2 -i a.wav late.mp4 late.mkv"));
    ffmpeg(&folder, "-ss 0.6 -i v.mp4 -c copy cut.mp4");
    for name in folder.list("") {
        let shift = [("late", 1.2), ("cut", -0.6)].iter().find(|it| name.starts_with(it.0)).map_or(0.0, |it| it.1);
        let expected: Vec<f64> = times.iter().map(|time| time + shift).filter(|&time| time > 0.0).collect();
        assert_times(&name, levels_of(&folder, &name).unwrap().beats(), &expected, 0.008);
    }
}

#[test]
fn a_damaged_file_is_an_error_that_names_it() {
    let folder = Folder::new();
    folder.write("a.wav", wav(22_050, 3.0, |time| (3_000.0 * time * time).sin() / 2.0));
    if available("ffmpeg") {
        ffmpeg(&folder, "-i a.wav a.mp3 a.flac a.ogg a.opus a.m4a a.mka -movflags +faststart a.mp4");
    }
    let refuses = |name: &str, bytes: &[u8]| {
        let error = levels_of(folder.write(name, bytes), name).expect_err(name);
        assert!(
            error.kind() == ErrorKind::Input && error.message().contains(name) && error.help().is_some(),
            "{error}"
        );
    };
    for name in folder.list("") {
        let mut bytes = folder.read(&name);
        let length = bytes.len();
        refuses(&format!("cut-{name}"), &bytes[..length * 3 / 4]);
        if name != "a.wav" {
            bytes[length * 5 / 8..length * 6 / 8].fill(0x55);
            refuses(&format!("spoilt-{name}"), &bytes);
        }
    }
    refuses("empty.wav", b"");
    refuses("no-samples.wav", &wav(8_000, 0.0, |_| 0.0));
    refuses("playlist.mp3", b"ffconcat version 1.0\nfile a.wav\n");
    assert!(levels_of(&folder, "none.wav").unwrap_err().message().starts_with("there is no file"));
}

#[test]
fn words_enter_on_beats_from_the_start_of_their_layer() {
    let sound = clicks(8_000, 6.0, &every(0.5, 0.25, 6.0));
    let reveals = |scene: Value| {
        let scene = with_sound(sound.clone(), scene).unwrap();
        let events = scene.events().into_iter().filter(|it| matches!(it.event, Event::CharacterRevealed { .. }));
        let mut times: Vec<f64> = events.map(|it| it.time).collect();
        // A space comes with the word before it.
        times.dedup();
        (times, scene.warnings().len())
    };
    let line = |step: f64, start: f64| json!({ "text": "a b c", "word_beats": step, "start": start });
    let held = json!({ "text": "a b", "word_beats": 1, "hold": 0.7 });
    let cases = [
        (json!({ "layers": [line(1.0, 0.0)] }), vec![0.25, 0.75, 1.25], 0),
        (json!({ "layers": [line(2.0, 1.0)] }), vec![1.25, 2.25, 3.25], 0),
        (json!({ "audio_start": 1.25, "layers": [line(0.5, 0.0)] }), vec![0.0, 0.25, 0.5], 0),
        (json!({ "layers": [line(1.0, 5.0)] }), vec![5.25, 5.75, 6.25], 1),
        (
            json!({ "layers": [{ "sequence": {}, "group": [held, held, held] }] }),
            vec![0.25, 0.75, 1.75, 2.25, 3.25, 3.75],
            0,
        ),
    ];
    for (scene, expected, warnings) in cases {
        let found = reveals(scene.clone());
        assert_times(&scene.to_string(), found.0, &expected, 0.005);
        assert_eq!(found.1, warnings, "{scene}");
    }
    for wrong in [line(0.0, 0.0), json!({ "text": "a", "word_beats": 1, "word_times": [0] })] {
        let error = with_sound(sound.clone(), json!({ "layers": [wrong] })).unwrap_err();
        assert_eq!(error.field().as_deref(), Some("layers[0].word_beats"));
    }
}

#[test]
fn a_scene_lasts_as_long_as_its_sound_unless_it_has_an_end_of_its_own() {
    let frames = |scene: Value| with_sound(wav(8_000, 4.0, |_| 0.0), scene).map(|scene| scene.frame_count());
    assert_eq!(frames(json!({ "layers": [{ "text": "a", "in": "rise", "loop": "wave" }] })).unwrap(), 120);
    assert_eq!(frames(json!({ "audio_start": 3, "layers": [{ "text": "a" }] })).unwrap(), 30);
    assert_eq!(frames(json!({ "duration": 5, "layers": [{ "text": "a" }] })).unwrap(), 150);
    assert_eq!(frames(json!({ "layers": [{ "text": "a", "duration": 1 }] })).unwrap(), 31);
    assert_eq!(frames(json!({ "audio_start": 4, "layers": [] })).unwrap_err().field().as_deref(), Some("audio_start"));
}

#[test]
fn movies_carry_the_part_of_the_sound_that_plays_with_their_frames() {
    if !available("ffmpeg") {
        return;
    }
    let (folder, sound) = (Folder::new(), clicks(22_050, 2.5, &[0.25, 1.0, 1.6, 2.3]));
    folder.write("song.wav", &sound);
    let render = |options: &str| {
        let all = format!("render a --font-size 9 --fps 10 --no-system-fonts {options}");
        stderr(&folder.run(&all.split(' ').collect::<Vec<_>>()))
    };
    let beats = |name: &str| levels_of(&folder, name).unwrap().beats().collect::<Vec<_>>();
    for name in ["a.mov", "a.mp4", "a.webm"] {
        render(&format!("--size 32x32 --audio song.wav --audio-start 0.5 --duration 4 --frames 2-31 -o {name}"));
        assert_times(name, beats(name), &[0.3, 0.9, 1.6], 0.012);
        assert_times(name, [levels_of(&folder, name).unwrap().duration()], &[3.0], 0.03);
    }
    assert!(!render("--over a.mp4 --audio a.mp4 -o own.mp4").contains("takes the place"));
    assert_times("own", beats("own.mp4"), &[0.3, 0.9, 1.6], 0.012);
    assert!(render("--over a.mp4 --audio song.wav -o other.mp4").contains("takes the place"));
    assert_times("other", beats("other.mp4"), &[0.25, 1.0, 1.6, 2.3], 0.012);

    let in_memory = with_sound(sound, json!({ "size": [16, 16], "fps": 2, "layers": [] })).unwrap();
    Export::new(folder.path("memory.mov")).run(&in_memory).unwrap();
    assert_times("memory", beats("memory.mov"), &[0.25, 1.0, 1.6, 2.3], 0.005);
    assert!(folder.list("").iter().all(|name| !name.starts_with('.')));
}

#[test]
fn the_sound_is_an_input_that_no_output_replaces_and_that_a_resumed_render_notices() {
    let (folder, sound) = (Folder::new(), clicks(8_000, 1.0, &[0.1]));
    folder.write("song.mov", &sound);
    let render = ["render", "a b", "--size", "64x32", "--font-size", "20", "--fps", "2", "--audio", "song.mov"];
    assert!(folder.fail(2, &[&render[..], &["-o", "song.mov"]].concat()).contains("would destroy the input"));
    assert_eq!(folder.read("song.mov"), sound);

    let resumed = [&render[..], &["--word-beats", "1", "--duration", "1", "--resume", "-o", "frames/"]].concat();
    folder.run(&resumed);
    folder.run(&resumed);
    folder.write("song.mov", clicks(8_000, 1.0, &[0.8]));
    assert!(folder.fail(2, &resumed).contains("have changed"));
}

#[test]
fn expressions_hear_the_sound_at_the_scenes_time() {
    let hum = || wav(16_000, 3.0, |time| if time < 2.0 { 0.0 } else { 0.8 * (TAU * 100.0 * time).sin() });
    let track = json!({ "type": "translation", "value": { "expression": ["bass", "treble"] } });
    let text = json!({ "text": "a", "start": 1, "loop": { "tracks": [track] } });
    let scene = with_sound(hum(), json!({ "layers": [text] })).unwrap();
    let [silent, loud] = [1.5, 2.5].map(|time| scene.frame_data(time).unwrap()[0].position_offset);
    assert!(silent.x == 0.0 && loud.x > 0.9 && loud.y < 0.05, "{silent} {loud}");

    let lit = json!({ "expression": "level > 0.5 && time > 1.25" });
    let pieces = json!({ "pieces": { "shape": "slices" }, "tracks": [{ "type": "opacity", "value": lit }] });
    for (field, value) in [("opacity", lit), ("in", pieces)] {
        let square = json!({ "rect": [8, 8], "start": 1, field: value });
        let scene = with_sound(hum(), json!({ "size": [8, 8], "layers": [square] })).unwrap();
        assert_eq!([1.5, 2.2, 2.5].map(|time| scene.image(time).unwrap().get_pixel(2, 2)[3]), [0, 0, 255], "{field}");
    }

    let track = json!({ "type": "opacity", "value": { "expression": "level > 0.5" } });
    let look = Look::parse("look", &json!({ "loop": { "tracks": [track] } }).to_string()).unwrap();
    let canvas =
        SceneSpec::new().size(160, 90).audio("song.wav").assets(MemoryAssets::new().with_file("song.wav", hum()));
    let transcript = Transcript::new([Cue::new(1.0..3.0, "Hum")]).unwrap();
    let captions = Captions::new(&transcript, &look, &canvas, &kinetype::Fonts::new()).unwrap();
    assert_eq!([1.5, 2.5].map(|time| captions.image(time).unwrap().pixels().any(|pixel| pixel[3] > 0)), [false, true]);
}

#[test]
fn expressions_hear_the_sound_at_the_scenes_time_wherever_their_layer_starts() {
    let lifted =
        json!({ "tracks": [{ "type": "translation", "value": { "expression": ["beat", "mid"] }, "duration": 9 }] });
    let layers = json!([{ "start": 0.3, "group": [{ "text": "a", "start": 0.2, "loop": lifted }] }]);
    let scene = with_sound(clicks(8_000, 3.0, &[1.5]), json!({ "audio_start": 0.5, "layers": layers })).unwrap();
    for (time, expected) in [(0.9, 0.0), (1.0, 1.0), (2.0, 0.0)] {
        let offset = scene.frame_data(time).unwrap()[0].position_offset;
        assert_times("beat and mid", offset.to_array().map(f64::from), &[expected; 2], 0.1);
    }
}

#[test]
fn each_preset_for_sound_moves_with_it() {
    let drum = wav(8_000, 1.0, |time| if time < 0.5 { 0.0 } else { (TAU * 120.0 * time).sin() });
    let is_for_sound = |name: &&str| Preset::load(name).unwrap().tags()[0] == "audio";
    let names: Vec<&str> = Preset::builtin_names().filter(is_for_sound).collect();
    assert!(names.len() >= 3);
    for name in names {
        let scene = json!({ "duration": 1, "layers": [{ "text": "Loud", "presets": name }] });
        let silent = SceneSpec::from_value(scene.clone()).unwrap().build().unwrap();
        let heard = with_sound(drum.clone(), scene).unwrap();
        let is_same = |time| heard.frame_data(time).unwrap() == silent.frame_data(time).unwrap();
        assert!(is_same(0.3) && !is_same(0.55), "{name}");
    }
}
