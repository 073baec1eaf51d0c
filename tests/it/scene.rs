//! Scenes: their files, their layout and their timing.

use kinetype::glam::Vec2;
use kinetype::{AlphaMode, Export, Fonts, Rect, Renderer, Scene, SceneSpec};
use serde_json::{Value, json};

use crate::command::{Folder, project_file, stderr};

fn try_build(scene: Value) -> kinetype::Result<Scene> {
    SceneSpec::from_value(scene)?.build_with(&Fonts::new().system_fonts(false))
}

fn build(scene: Value) -> Scene {
    try_build(scene).unwrap()
}

/// Opacity from `from` to `to` in `seconds`, for all characters at once.
fn fade(from: f32, to: f32, seconds: f32) -> Value {
    json!({ "tracks": [{ "type": "opacity", "from": from, "to": to, "duration": seconds, "character_delay": 0 }] })
}

fn slide(to: [f32; 2]) -> Value {
    json!({ "tracks": [{ "type": "translation", "to": to, "duration": 1, "character_delay": 0 }] })
}

#[track_caller]
fn assert_opacities(scene: &Scene, expected: &[(f64, f32)]) {
    for &(time, expected) in expected {
        let opacity = scene.frame_data(time).unwrap()[0].opacity;
        assert!((opacity - expected).abs() < 1e-4, "at {time} s: {opacity}, not {expected}");
    }
}

fn total_alpha(image: &image::RgbaImage) -> f64 {
    image.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

#[test]
fn the_library_can_be_shared_between_threads() {
    use kinetype::{jobs, playback, preset};
    fn shared<T: Send + Sync + std::fmt::Debug>() {}
    fn copied<T: Clone + Send + Sync + std::fmt::Debug>() {}
    fn sent<T: Send + std::fmt::Debug>() {}
    copied::<(Scene, SceneSpec, Export, Fonts, kinetype::Error, kinetype::Report, kinetype::RichText)>();
    copied::<(preset::Preset, playback::TrackRegistry, playback::Dialogue, jobs::Look, jobs::Transcript, jobs::Table)>(
    );
    shared::<(Renderer, playback::Player, playback::AnimationState, jobs::Captions, jobs::Batch)>();
    sent::<playback::Graph>();
}

#[test]
fn frames_are_counted_by_the_rules() {
    let spin = |seconds: f64| json!({ "phase": "loop", "tracks": [{ "type": "rotation", "to": 360, "duration": seconds, "loop": "repeat" }] });
    for (scene, frames, warns) in [
        (json!({ "layers": [{ "text": "a" }] }), 1, false),
        (json!({ "fps": 25, "duration": 2.2, "layers": [{ "text": "a" }] }), 55, false),
        (json!({ "duration": 0, "layers": [] }), 1, false),
        (json!({ "layers": [{ "text": "a", "in": fade(0.0, 1.0, 1.0) }] }), 31, false),
        (json!({ "layers": [{ "text": "a", "loop": spin(2.0) }] }), 60, false),
        (json!({ "layers": [{ "text": "a", "loop": spin(1.01) }] }), 30, true),
        (json!({ "layers": [{ "text": "a", "loop": spin(2.0) }, { "text": "b", "loop": spin(1.5) }] }), 60, true),
        (json!({ "fps": 29.97, "duration": 10, "layers": [] }), 300, false),
    ] {
        let built = build(scene.clone());
        assert_eq!((built.frame_count(), !built.warnings().is_empty()), (frames, warns), "{scene}");
    }
}

#[test]
fn a_layer_enters_holds_for_a_second_and_leaves() {
    let scene = build(
        json!({ "layers": [{ "text": "a", "start": 1, "in": fade(0.0, 1.0, 2.0), "out": fade(1.0, 0.0, 1.0) }] }),
    );
    assert_eq!(scene.duration(), 5.0);
    assert_opacities(&scene, &[(0.9, 0.0), (2.0, 0.5), (3.5, 1.0), (4.25, 0.75), (5.0, 0.0)]);
}

#[test]
fn the_exit_ends_with_the_last_frame() {
    let scene = build(json!({ "fps": 10, "duration": 3, "layers": [{ "text": "a", "out": fade(1.0, 0.0, 1.0) }] }));
    assert_opacities(&scene, &[(1.9, 1.0), (2.4, 0.5), (2.9, 0.0)]);
}

#[test]
fn a_layer_is_gone_when_the_next_starts() {
    let scene =
        build(json!({ "layers": [{ "text": "a", "duration": 1 }, { "text": "b", "start": 1, "duration": 1 }] }));
    let opacities = |time| scene.frame_data(time).unwrap().iter().map(|data| data.opacity).collect::<Vec<_>>();
    assert_eq!([0.9, 1.0, 2.0, 2.1].map(opacities), [[1.0, 0.0], [0.0, 1.0], [0.0, 1.0], [0.0, 0.0]]);
}

#[test]
fn clips_are_averaged_by_weight() {
    let clips = json!([{ "preset": slide([100.0, 0.0]), "weight": 3 }, { "preset": slide([-100.0, 0.0]) }]);
    let scene = build(json!({ "layers": [{ "text": "a", "clips": clips }] }));
    assert!(scene.frame_data(1.0).unwrap()[0].position_offset.abs_diff_eq(Vec2::new(50.0, 0.0), 1e-4));
}

#[test]
fn a_tag_animates_its_span_alone() {
    let layer = json!({ "text": "a<go>b</go>c", "markup": true });
    let scene = build(json!({ "tags": { "go": slide([0.0, 40.0]) }, "layers": [layer] }));
    let drops: Vec<f32> = scene.frame_data(0.5).unwrap().iter().map(|data| data.position_offset.y).collect();
    assert_eq!(drops, [0.0, 20.0, 0.0]);
}

#[test]
fn a_variable_is_literal_even_in_markup() {
    let spec = SceneSpec::from_value(
        json!({ "variables": { "n": 7 }, "layers": [{ "text": "<b>{name}</b> {{{n}}}", "markup": true }] }),
    );
    let scene = spec.unwrap().variable("name", "<i>&amp;{n}").build().unwrap();
    assert_eq!(scene.characters().iter().map(|character| character.text()).collect::<String>(), "<i>&amp;{n} {7}");
}

#[test]
fn a_plate_fits_any_name_and_a_bar_lies_along_it() {
    for name in ["Al", "Wolfeschlegelsteinhausen"] {
        let scene = build(json!({ "variables": { "name": name }, "layers": [
            { "rect": { "around": "plate", "size": [8, null] }, "anchor": "left" },
            { "id": "plate", "rect": { "around": ["name", "none"], "padding": [30, 10] } },
            { "id": "name", "text": "{name}", "position": [200, 900], "anchor": "bottom_left", "style": { "font_size": 60 } },
            { "id": "none", "text": "" },
        ] }));
        let cells: Vec<Rect> = scene.characters().iter().map(|character| character.cell()).collect();
        let (bar, plate, first, last) = (cells[0], cells[1], cells[2], cells[cells.len() - 1]);
        assert!(plate.min.abs_diff_eq(Vec2::new(170.0, first.min.y - 10.0), 0.01), "{plate:?}");
        assert!(plate.max.abs_diff_eq(Vec2::new(last.max.x + 30.0, 910.0), 0.01), "{plate:?}");
        assert!(bar.min.abs_diff_eq(plate.min, 0.01) && bar.size().abs_diff_eq(Vec2::new(8.0, plate.size().y), 0.01));
    }
}

#[test]
fn auto_size_is_the_smallest_canvas_that_holds_every_frame() {
    let layer =
        json!({ "rect": [20, 10], "style": { "stroke_width": 3, "shadow": "7 0 red" }, "in": slide([40.0, -30.0]) });
    let scene = build(json!({ "size": "auto", "layers": [layer] }));
    assert_eq!(scene.size(), (20 + 6 + 7 + 40, 10 + 6 + 30));
    let on_a_large_canvas = build(json!({ "size": [300, 300], "layers": [layer] }));
    for time in [0.0, 1.0] {
        assert_eq!(total_alpha(&scene.image(time).unwrap()), total_alpha(&on_a_large_canvas.image(time).unwrap()));
    }
}

#[test]
fn motion_blur_smears_what_moves_and_nothing_else() {
    let layers = json!([{ "rect": [10, 10], "position": [20, 10], "in": slide([80.0, 0.0]) }, { "rect": [10, 10], "position": [20, 30] }]);
    let blur = json!({ "shutter": 360, "samples": 8 });
    let image =
        build(json!({ "size": [120, 40], "fps": 10, "motion_blur": blur, "layers": layers })).image(0.5).unwrap();
    // It moves 8 px in a frame, so its edge at x = 55 becomes a ramp from 51 to 59.
    for (x, expected) in [(50, 0.0), (52, 1.5 / 8.0), (55, 4.5 / 8.0), (59, 1.0)] {
        assert!((f64::from(image[(x, 10)][3]) - 255.0 * expected).abs() <= 2.0, "{x}: {:?}", image[(x, 10)]);
    }
    assert_eq!([14, 15].map(|x| image[(x, 30)][3]), [0, 255]);
}

#[test]
fn a_frame_goes_into_a_buffer_of_any_stride() {
    let red = json!({ "rect": [1, 2], "position": [0, 0], "anchor": "top_left", "style": { "color": "#ff000080" } });
    let mut renderer = build(json!({ "size": [2, 2], "layers": [red] })).renderer();
    let frame = renderer.render(0.0).unwrap();
    let mut buffer = [9; 19];
    frame.copy_to(&mut buffer, 11, AlphaMode::Premultiplied).unwrap();
    assert_eq!(buffer, [128, 0, 0, 128, 0, 0, 0, 0, 9, 9, 9, 128, 0, 0, 128, 0, 0, 0, 0]);
    let mut blue = [0, 0, 255, 255].repeat(4);
    frame.composite_over(&mut blue, 8, AlphaMode::Straight).unwrap();
    assert_eq!(blue[..8], [128, 0, 127, 255, 0, 0, 255, 255]);
    assert_eq!(frame.to_image().as_raw()[..8], [255, 0, 0, 128, 0, 0, 0, 0]);
    assert!(
        frame.copy_to(&mut buffer, 7, AlphaMode::Straight).is_err()
            && frame.copy_to(&mut buffer, 12, AlphaMode::Straight).is_err()
    );
    assert!(frame.copy_to(&mut buffer, usize::MAX, AlphaMode::Straight).is_err());
    assert!(frame.copy_to(&mut buffer, 8, AlphaMode::Matte).is_err());
    assert!(renderer.render(f64::NAN).is_err() && renderer.render_data(&[]).is_err());
}

#[test]
fn the_order_of_rendering_changes_no_pixel() {
    let spec = SceneSpec::load(project_file("examples/lower-third.json")).unwrap();
    let scene = spec.build().unwrap();
    let mut renderer = scene.renderer();
    for time in [0.7, 0.3, 5.6, 0.7, 2.0, 0.3] {
        assert!(renderer.render(time).unwrap().to_image() == scene.image(time).unwrap(), "{time}");
    }
}

#[test]
fn the_example_scenes_have_no_warning_and_save_whole() {
    for name in ["lower-third", "opening-title", "dialogue"] {
        let spec = SceneSpec::load(project_file(&format!("examples/{name}.json"))).unwrap();
        assert_eq!(spec.build_with(&Fonts::new().system_fonts(false)).unwrap().warnings(), [], "{name}");
        assert_eq!(SceneSpec::parse(name, &spec.to_json()).unwrap(), spec, "{name}");
    }
}

#[test]
fn paths_count_from_the_scenes_folder() {
    let folder = Folder::new();
    let layers = json!([
        { "image": { "path": "{logo}.png", "size": [8, null] }, "anchor": "top_left", "position": [0, 0], "in": "fade.json" },
        { "text": "a", "style": { "font": "own.ttf", "font_size": 8 }, "start": 5 },
    ]);
    folder.write("show/scene.json", json!({ "size": [16, 16], "background": "sky.png", "layers": layers }).to_string());
    folder.write("show/fade.json", fade(0.0, 1.0, 1.0).to_string());
    folder.write("show/own.ttf", std::fs::read(project_file("fonts/InterVariable.ttf")).unwrap());
    for (name, color) in [("logo", [255, 0, 0, 255]), ("sky", [0, 0, 255, 255])] {
        image::RgbaImage::from_pixel(4, 2, image::Rgba(color)).save(folder.path(&format!("show/{name}.png"))).unwrap();
    }
    let output =
        folder.run(&["render", "--scene", "show/scene.json", "--set", "logo=logo", "--time", "1", "-o", "a.png"]);
    assert!(!stderr(&output).contains("warning"), "{}", stderr(&output));
    let image = folder.image("a.png");
    assert_eq!([(7, 3), (8, 3), (7, 4)].map(|at| image[at].0), [[255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_bad_scene_is_refused_at_its_place() {
    for (layer, expected) in [
        (r#"{}"#, "exactly one"),
        (r#"{"text": "a", "rect": [1, 1]}"#, "exactly one"),
        (r#"{"text": "{who}"}"#, r#"with "variables": { "who": … }"#),
        (r#"{"text": "a", "in": "rize"}"#, "`rise`"),
        (r#"{"text": "a", "in": {"tracks": [{"type": "opacity", "weight": 3}]}}"#, "weight"),
        (r#"{"text": "a", "out": "fade-out", "duration": 0.01}"#, "exit"),
        (r#"{"text": "a", "start": -1}"#, "`start`"),
        (r#"{"text": "a", "style": {"font_size": 0}}"#, "`font_size`"),
        (r#"{"text": "a", "style": {"shadow": "4px"}}"#, "4px 6px"),
        (r#"{"text": "a", "style": {"font": "gone.ttf"}}"#, "gone.ttf"),
        (r#"{"text": "a", "clips": [{"preset": "wave", "weight": -1}]}"#, "weight"),
        (r#"{"text": "<b>a</b> <b>b", "markup": true}"#, "2:20: <b> is never closed"),
        (r#"{"text": "a", "id": "first"}"#, "two layers"),
        (r#"{"rect": {"around": "frist"}}"#, "`first`"),
        (r#"{"id": "me", "rect": {"around": "me"}}"#, "itself"),
        (r#"{"rect": {}}"#, "no size"),
        (r#"{"image": "gone.png"}"#, "gone.png"),
    ] {
        let text = format!("{{\"layers\": [{{\"id\": \"first\", \"text\": \"a\"}},\n{layer}\n]}}");
        let message = SceneSpec::parse("s.json", &text).and_then(|spec| spec.build()).unwrap_err().to_string();
        assert!(message.starts_with("s.json:2:") && message.contains(expected), "{layer}: {message}");
    }
    let newer = try_build(json!({ "version": 2, "shots": [] })).unwrap_err();
    assert!(newer.to_string().contains("newer"), "{newer}");
}

#[test]
fn with_motion_blur_the_first_and_last_frames_are_at_rest_unless_they_loop() {
    for (preset, is_at_rest) in [("typewriter", true), ("backspace", true), ("rise", true), ("wave", false)] {
        let spec = |blur: &str| {
            format!(r#"{{ "size": [240, 90], {blur} "layers": [{{ "text": "Hey", "presets": "{preset}" }}] }}"#)
        };
        let [sharp, blurred] =
            ["", r#""motion_blur": {},"#].map(|blur| SceneSpec::parse("a", &spec(blur)).unwrap().build().unwrap());
        for time in [0.0, sharp.frame_rate().time_of(sharp.frame_count() - 1)] {
            assert_eq!(sharp.image(time).unwrap() == blurred.image(time).unwrap(), is_at_rest, "{preset} at {time}");
        }
    }
}

#[test]
fn every_warning_names_its_layer() {
    let layers = r#"[{ "text": "a" }, { "id": "name", "text": "你" }, { "text": "too low", "position": [0, 1090] },
        { "text": "b", "in": "fade-out" }]"#;
    let spec = SceneSpec::parse("a", &format!(r#"{{ "layers": {layers} }}"#)).unwrap();
    let scene = spec.build_with(&kinetype::Fonts::new().system_fonts(false)).unwrap();
    let contexts: Vec<String> =
        scene.warnings().iter().map(|it| it.to_string().split(',').next().unwrap().to_owned()).collect();
    assert_eq!(contexts, ["in layers[1] (`name`)", "in layers[2]", "in layers[3]"]);
}
