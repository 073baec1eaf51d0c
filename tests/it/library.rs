//! The rules that every built-in preset keeps.

use std::collections::BTreeSet;

use image::RgbaImage;
use kinetype::glam::Vec2;
use kinetype::preset::{Phase, Preset};
use kinetype::{AnimationFrameData, Color, Fonts, Scene, SceneSpec};
use serde_json::{Value, json};

use crate::command::project_file;

const REST: AnimationFrameData = AnimationFrameData::IDENTITY;
const TITLE: &str = "Two words";
const ARABIC: &str = "سلام على العالم";
const SENTENCE: &str = "Waves wear the cliff away, and nobody minds a bit. ";
const ARGUMENTS: [&str; 6] = ["", ":unit=word", ":unit=line", ":order=random", ":order=center_out", ":reverse"];

/// These jump on purpose.
const STEPPED: [&str; 13] = [
    "aberration",
    "backspace",
    "buzz",
    "cipher",
    "decode",
    "encode",
    "glitch",
    "glitch-out",
    "interference",
    "neon-flicker",
    "slam",
    "stop-motion",
    "typewriter",
];

/// These need a number, hide nothing, and have their rules in `paint/counters.rs`.
const COUNTERS: [&str; 3] = ["count", "countdown", "odometer"];

/// The presets that work on any text.
fn names() -> impl Iterator<Item = &'static str> {
    Preset::builtin_names().filter(|name| !COUNTERS.contains(name))
}

fn phase_of(reference: &str) -> Phase {
    Preset::load(reference).unwrap().phase()
}

fn names_in(phase: Phase) -> impl Iterator<Item = &'static str> {
    let mut names = Preset::builtin_names().filter(move |name| phase_of(name) == phase).peekable();
    assert!(names.peek().is_some(), "no preset is for {phase:?}");
    names
}

/// A scene file that wraps `text` at 18 ems, on a canvas that holds a title and a little more.
fn file(text: &str, presets: &[&str], font_size: u32) -> Value {
    let font = if text == ARABIC { project_file("tests/fonts/arabic.ttf") } else { "Inter".to_owned() };
    let style = json!({ "font": font, "font_size": font_size, "max_width": 18 * font_size });
    let layer = json!({ "text": text, "style": style, "presets": presets });
    json!({ "size": [10 * font_size, 4 * font_size], "layers": [layer] })
}

fn build(file: Value) -> Scene {
    thread_local!(static FONTS: Fonts = Fonts::new().system_fonts(false));
    FONTS.with(|fonts| SceneSpec::from_value(file).unwrap().build_with(fonts).unwrap())
}

fn scene(text: &str, reference: &str) -> Scene {
    build(file(text, &[reference], 16))
}

/// Calls `check` with each text, and each preset and arguments that make one of `phase`.
fn for_each_use(phase: Phase, check: impl Fn(&str, &str)) {
    let paragraph = SENTENCE.repeat(4);
    let references = names().flat_map(|name| ARGUMENTS.map(|arguments| format!("{name}{arguments}")));
    for reference in references.filter(|reference| phase_of(reference) == phase) {
        for text in ["I", "Word", &paragraph, ARABIC] {
            check(text, &reference);
        }
    }
}

/// A pivot does nothing by itself, and one on a word or a baseline is never in the middle of the cell.
fn without_pivot(mut data: AnimationFrameData) -> AnimationFrameData {
    data.pivot = REST.pivot;
    data
}

fn is_at_rest(scene: &Scene, time: f64) -> bool {
    scene.frame_data(time).unwrap().into_iter().all(|data| without_pivot(data) == REST)
}

fn is_blank(image: &RgbaImage) -> bool {
    image.pixels().all(|pixel| pixel[3] == 0)
}

/// The lengths, in px.
fn lengths(data: &AnimationFrameData) -> Vec<f32> {
    let pairs = [data.position_offset, data.shadow_offset, data.blur].map(<[f32; 2]>::from).concat();
    [&pairs[..], &[data.letter_spacing, data.line_spacing, data.stroke_width, data.shadow_blur, data.path_offset]]
        .concat()
}

/// All that shows of a character but its lengths and its substitutes, in numbers for which 1 is a great change.
fn look(data: &AnimationFrameData) -> Vec<f32> {
    let premultiplied = |color: Color| [color.r * color.a, color.g * color.a, color.b * color.a, color.a];
    let colors = [data.color, data.fill_color, data.stroke_color, data.shadow_color].map(premultiplied).concat();
    let angles = [data.rotation, data.rotation_x, data.rotation_y, data.shear.x, data.shear.y];
    let directions = angles.map(|degrees| Vec2::from_angle(degrees.to_radians()).to_array()).concat();
    let pairs = [data.scale, data.font_variation / 1000.0].map(<[f32; 2]>::from).concat();
    [&colors[..], &directions, &pairs, &[data.draw, data.write, data.wipe, data.shine.min(1.0 - data.shine)]].concat()
}

/// The greatest difference between two frames of a text of 100 px, with lengths in ems.
fn difference(a: &[AnimationFrameData], b: &[AnimationFrameData]) -> f32 {
    let greatest = |a: Vec<f32>, b: Vec<f32>| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    let of_character = |(a, b): (&AnimationFrameData, &AnimationFrameData)| {
        let pose = greatest(look(a), look(b)).max(greatest(lengths(a), lengths(b)) / 100.0);
        (pose * a.opacity.min(b.opacity)).max((a.opacity - b.opacity).abs())
    };
    a.iter().zip(b).map(of_character).fold(0.0, f32::max)
}

/// Some moments within the scene.
fn moments(scene: &Scene) -> impl Iterator<Item = f64> {
    [0.07, 0.23, 0.41, 0.73].map(|share| share * scene.duration()).into_iter()
}

#[test]
fn each_phase_has_many_presets_and_each_has_its_own_description() {
    for (phase, least) in [(Phase::In, 26), (Phase::Loop, 13), (Phase::Out, 13)] {
        assert!(names_in(phase).count() >= least, "{phase:?}");
    }
    let mut descriptions = BTreeSet::new();
    for name in Preset::builtin_names() {
        let description = Preset::load(name).unwrap().description().unwrap().to_owned();
        assert!(description.len() <= 100 && descriptions.insert(description), "{name}");
    }
}

#[test]
fn every_name_is_a_markup_tag_that_moves_its_span() {
    for name in Preset::builtin_names() {
        let mut file = file(&format!("a <{name}>word</{name}>"), &[], 16);
        file["layers"][0]["markup"] = json!(true);
        let scene = build(file);
        assert!(moments(&scene).any(|time| !is_at_rest(&scene, time)), "{name}");
    }
}

#[test]
fn entrances_end_exactly_at_rest() {
    for_each_use(Phase::In, |text, reference| {
        let scene = scene(text, reference);
        assert!(is_at_rest(&scene, scene.duration()), "{reference} on {text}");
    });
}

#[test]
fn exits_start_at_rest_and_end_invisible() {
    for_each_use(Phase::Out, |text, reference| {
        let scene = scene(text, reference);
        assert!(scene.duration() == 0.0 || is_at_rest(&scene, 0.0), "{reference} on {text}");
        let end = scene.frame_data(scene.duration()).unwrap();
        assert!(!end.is_empty() && end.iter().all(|data| data.opacity == 0.0), "{reference} on {text}");
    });
}

#[test]
fn loops_repeat_after_whole_seconds() {
    for_each_use(Phase::Loop, |text, reference| {
        let mut file = file(text, &[reference], 100);
        let period = build(file.clone()).duration();
        assert!(period >= 1.0 && period.fract() == 0.0, "{reference} takes {period} s");
        file["duration"] = json!(3.0 * period);
        let scene = build(file);
        for time in [0.0, 0.437 * period] {
            let [first, second] = [time, time + period].map(|time| scene.frame_data(time).unwrap());
            assert!(difference(&first, &second) < 1e-4, "{reference} on {text}, at {time} s");
        }
    });
}

/// A loop that does not close would jump once in each period, so this is what shows that it has no seam.
#[test]
fn nothing_jumps_unless_it_is_meant_to() {
    const STEP: f64 = 0.001;
    for name in Preset::builtin_names().filter(|name| !STEPPED.contains(name)) {
        let mut file = file("a b", &[name], 100);
        if phase_of(name) == Phase::Loop {
            file["duration"] = json!(build(file.clone()).duration() + 0.1);
        }
        let scene = build(file);
        let mut before = scene.frame_data(0.0).unwrap();
        for time in (1..).map(|step| f64::from(step) * STEP).take_while(|time| *time <= scene.duration()) {
            let frame = scene.frame_data(time).unwrap();
            assert!(difference(&before, &frame) < 0.05, "{name} at {time} s");
            before = frame;
        }
    }
}

#[test]
fn the_rules_hold_in_pixels() {
    for text in [TITLE, ARABIC] {
        for name in names() {
            let [still, scene] = [&[][..], &[name]].map(|presets| {
                let mut file = file(text, presets, 16);
                if ["grow", "shrink"].contains(&name) {
                    file["layers"][0]["style"]["box_color"] = json!("blue");
                }
                build(file)
            });
            let still = still.image(0.0).unwrap();
            assert!(!is_blank(&still));

            let [first, last] = [0.0, scene.duration()].map(|time| scene.image(time).unwrap());
            let is_kept = match phase_of(name) {
                Phase::In => last == still && (is_blank(&first) || name == "typewriter"),
                Phase::Out => first == still && is_blank(&last),
                _ => first == last,
            };
            assert!(is_kept, "{name} on {text}");
            let mut between = moments(&scene).map(|time| scene.image(time).unwrap());
            assert!(between.any(|image| image != first && image != last), "{name} does nothing to {text}");
        }
    }
}

#[test]
fn lengths_scale_with_the_font_size() {
    for name in Preset::builtin_names() {
        let [small, large] = [25, 100].map(|font_size| {
            // One optical size gives both the same widths in ems, by which a track may be timed.
            let mut file = file(TITLE, &[name], font_size);
            file["layers"][0]["style"]["font_variation"] = json!("opsz=32");
            build(file)
        });
        for time in moments(&small) {
            for (small, large) in small.frame_data(time).unwrap().iter().zip(&large.frame_data(time).unwrap()) {
                let mut pairs = lengths(small).into_iter().zip(lengths(large));
                assert!(pairs.all(|(small, large)| (4.0 * small - large).abs() < 1e-3), "{name} at {time} s");
                assert_eq!(look(small), look(large), "{name} at {time} s");
            }
        }
    }
}

#[test]
fn a_long_text_takes_a_few_seconds() {
    let text = SENTENCE.repeat(40);
    assert!(text.len() > 2000);
    for name in Preset::builtin_names() {
        let seconds = scene(&text, name).duration();
        assert!(seconds <= 4.0, "{name} takes {seconds} s");
    }
}

#[test]
fn a_word_moves_as_one_piece() {
    for name in Preset::builtin_names() {
        let scene = scene(TITLE, &format!("{name}:unit=word"));
        for time in moments(&scene) {
            let frame = scene.frame_data(time).unwrap();
            let pivot = |index: usize| {
                let cell = scene.characters()[index].cell();
                cell.min + frame[index].pivot * cell.size()
            };
            for (a, b) in [(0, 2), (4, 8)] {
                let data = frame[a];
                assert_eq!(without_pivot(data), without_pivot(frame[b]), "{name} at {time} s");
                let is_turned = [data.rotation, data.rotation_x, data.rotation_y] != [0.0; 3];
                // Letters that shrink with their room stay one piece about their own pivots.
                if is_turned
                    || data.scale != Vec2::splat(data.advance) && data.scale != Vec2::ONE
                    || data.shear != Vec2::ZERO
                {
                    assert!(pivot(a).abs_diff_eq(pivot(b), 0.01), "{name} at {time} s");
                }
            }
        }
    }
}

#[test]
fn long_words_that_move_in_place_keep_clear_of_each_other() {
    for name in ["float", "hinge", "jelly", "word-pop"] {
        let mut file = file("<color=red>Wonderful</color> <color=blue>moments</color>", &[name], 40);
        file["layers"][0]["markup"] = json!(true);
        let (scene, mut rows_with_both) = (build(file), 0);
        for time in (0..20).map(|step| f64::from(step) * 0.05) {
            for row in scene.image(time).unwrap().rows() {
                let ink: Vec<_> = row.enumerate().filter(|(_, pixel)| pixel[3] > 128).collect();
                let last_red = ink.iter().rfind(|(_, pixel)| pixel[0] > 0);
                let first_blue = ink.iter().find(|(_, pixel)| pixel[2] > 0);
                let Some((red, blue)) = last_red.zip(first_blue) else { continue };
                assert!(red.0 + 1 < blue.0, "{name} at {time} s");
                rows_with_both += 1;
            }
        }
        assert!(rows_with_both > 100, "{name} shows both words in only {rows_with_both} rows");
    }
}

#[test]
fn entrances_land_without_a_tick() {
    for name in names_in(Phase::In).filter(|name| !STEPPED.contains(name)) {
        let scene = build(file("a", &[name], 100));
        let offset = scene.frame_data(scene.duration() - 1e-4).unwrap()[0].position_offset;
        assert!(offset.length() < 0.02, "{name} is {offset} px away just before its end");
    }
}

#[test]
fn sideways_motion_follows_the_reading() {
    let start = |text| scene(text, "whip").frame_data(0.0).unwrap()[0].position_offset.x;
    assert!(start(TITLE) > 0.0 && start(ARABIC) == -start(TITLE));
}

#[test]
fn the_gallery_shows_every_preset() {
    let page = std::fs::read_to_string(project_file("docs/presets.md")).unwrap();
    for name in Preset::builtin_names() {
        let preset = Preset::load(name).unwrap();
        assert!(preset.tags().len() >= 2, "{name} needs `tags`: its group, and other words to find it by");
        let picture = format!("images/presets/{name}.webp");
        let rows: Vec<&str> = page.lines().filter(|row| row.contains(&picture)).collect();
        let is_current =
            |row: &str| row.contains(preset.description().unwrap()) && row.contains(&preset.tags().join(", "));
        let is_shown = matches!(rows[..], [row] if is_current(row));
        assert!(is_shown, "{name} is missing or out of date; run `python scripts/gallery.py {name}`");
    }
}

#[test]
fn the_tutorials_presets_load_with_no_warning() {
    let page = std::fs::read_to_string(project_file("docs/tutorial.md")).unwrap();
    let blocks = page.split("```json").skip(1).filter_map(|rest| rest.split_once('\n')?.1.split("```").next());
    let presets: Vec<Preset> = blocks.map(|block| Preset::parse("the tutorial", block).unwrap()).collect();
    assert!(presets.len() >= 5);
    for preset in presets {
        assert_eq!(preset.warnings(), []);
    }
}
