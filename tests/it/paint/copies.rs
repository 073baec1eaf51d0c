//! A preset's copies. The square is 20 px wide, and rests from (190, 140).

use kinetype::Export;
use kinetype::preset::{CopySet, Preset, Track};

use super::*;

fn square(style: Value, slot: &str, preset: Value) -> Value {
    json!({ "rect": [20, 20], "style": style, slot: preset })
}

/// It crosses 200 px in a second.
fn slide() -> Value {
    json!([{ "type": "translation", "from": [-200, 0], "duration": 1 }])
}

fn shifted(offset: [f32; 2]) -> Value {
    json!([{ "type": "translation", "value": offset, "duration": 1 }])
}

fn trail() -> Value {
    json!({ "tracks": slide(), "copies": [{ "count": 3, "delay": 0.15, "colors": ["red", "lime", "blue"], "opacity": [1, 0.5] }] })
}

#[test]
fn each_copy_shows_an_earlier_time_in_its_own_colour() {
    let image = scene(square(json!({}), "in", trail())).image(0.5).unwrap();
    for (x, pixel) in [(100, WHITE), (70, RED), (40, [0, 255, 0, 191]), (10, [0, 0, 255, 128]), (85, CLEAR)] {
        assert_pixel(&image, x, 150, pixel);
    }
    assert_near([area(&image)], [400.0 * 3.25], 3.0);
}

#[test]
fn a_trail_keeps_its_shape_at_any_speed() {
    let expected = scene(square(json!({}), "in", trail())).image(0.5).unwrap();
    let (mut fast, mut stretched) = (square(json!({}), "in", trail()), square(json!({}), "in", trail()));
    (fast["in"]["speed"], stretched["in_duration"]) = (json!(2), json!(4));
    let clip = square(json!({}), "clips", json!([{ "preset": trail(), "speed": 0.5 }]));
    for (layer, time) in [(fast, 0.25), (stretched, 2.0), (clip, 1.0)] {
        assert!(difference(&scene(layer).image(time).unwrap(), &expected) <= 2, "{time}");
    }
}

#[test]
fn an_entrance_ends_on_the_still_even_under_a_loop() {
    let mut layer = text_layer("Go", json!({}));
    layer["loop"] = json!("wave");
    let without = scene(layer.clone());
    layer["in"] = trail();
    layer["in"]["defaults"] = json!({ "character_delay": 0 });
    let scene = scene(layer);
    assert!(scene.image(1.0).unwrap() == without.image(1.0).unwrap());
    assert!(scene.image(0.9).unwrap().pixels().any(|pixel| pixel.0 == RED));
}

#[test]
fn copies_alone_trail_another_preset() {
    let mut layer = square(json!({}), "in", json!({ "tracks": slide() }));
    layer["loop"] = json!({ "copies": [{ "delay": 0.25, "colors": ["red"] }] });
    assert_pixel(&scene(layer).image(0.5).unwrap(), 50, 150, RED);
}

#[test]
fn a_trail_follows_pieces_deformers_and_changes_of_text() {
    let ghost = json!({ "phase": "loop", "copies": [{ "delay": 0.2, "colors": ["red"] }] });
    let none = json!([]);
    for (presets, then, time) in [
        (json!(["shatter"]), none.clone(), 2.2),
        (json!(["flag"]), none.clone(), 1.0),
        (none.clone(), json!(["Of"]), 1.85),
    ] {
        let mut layer = text_layer("Go", json!({ "font_size": 40 }));
        (layer["presets"], layer["duration"]) = (presets, json!(3));

        if then != none {
            (layer["then"], layer["change"]) = (then, json!("rearrange"));
        }
        let [before, now] = [time - 0.2, time].map(|time| scene(layer.clone()).image(time).unwrap());
        layer["presets"].as_array_mut().unwrap().push(ghost.clone());
        let trailed = scene(layer.clone()).image(time).unwrap();
        let left = before.enumerate_pixels().filter(|&(x, y, pixel)| pixel[3] == 255 && now[(x, y)][3] == 0);
        assert!(
            left.clone().count() > 5 && left.clone().all(|(x, y, _)| trailed[(x, y)].0[1..] == RED[1..]),
            "{layer}"
        );
    }
}

#[test]
fn motion_adds_up_from_copy_to_copy_and_the_nearest_lies_on_top() {
    let set = json!({ "count": 2, "colors": ["red", "blue"], "tracks": shifted([15.0, 0.0]) });
    let image = scene(square(json!({}), "in", json!({ "copies": [set] }))).image(0.5).unwrap();
    for (x, pixel) in [(208, WHITE), (222, RED), (238, BLUE), (241, CLEAR)] {
        assert_pixel(&image, x, 150, pixel);
    }
    let set = json!({ "count": 2, "above": true, "colors": ["red", "blue"], "tracks": [{ "type": "scale", "value": 0.5, "duration": 1 }] });
    let image = scene(square(json!({}), "in", json!({ "copies": [set] }))).image(0.5).unwrap();
    for (x, pixel) in [(192, WHITE), (196, RED), (199, BLUE)] {
        assert_pixel(&image, x, 150, pixel);
    }
}

#[test]
fn copies_lie_over_the_box_and_cast_no_shadow() {
    let set = json!({ "colors": ["red"], "tracks": shifted([0.0, 40.0]) });
    let mut layer = text_layer(
        "I",
        json!({ "box_color": "blue", "box_padding": 80, "shadow": "50px 0 lime", "extrude": "9px 180deg" }),
    );
    layer["in"] = json!({ "copies": [set] });
    let image = scene(layer).image(0.5).unwrap();
    for (x, pixel) in [(200, RED), (250, BLUE), (190, BLUE)] {
        assert_pixel(&image, x, 215, pixel);
    }
}

#[test]
fn an_outline_is_a_ring_of_its_width() {
    let set = json!({ "look": "outline", "width": 0.04, "tracks": shifted([100.0, 0.0]) });
    let image = scene(square(json!({ "font_size": 100, "color": "red" }), "in", json!({ "copies": [set] })))
        .image(0.5)
        .unwrap();
    assert_near([area(&image)], [400.0 + 80.0 * 4.0 + std::f32::consts::PI * 16.0], 2.0);
    assert_pixel(&image, 287, 150, RED);
    assert_pixel(&image, 300, 150, CLEAR);
}

#[test]
fn channels_part_and_add_up_to_the_colour() {
    let preset = json!({ "copies": [{ "look": "channels", "tracks": shifted([6.0, 0.0]) }] });
    let row = |color: &str| {
        let image = scene(square(json!({ "color": color }), "in", preset.clone())).image(0.5).unwrap();
        [186, 192, 200, 207, 213].map(|x| image[(x, 150)].0)
    };
    let opaque = |colors: [[u8; 3]; 5]| colors.map(|[r, g, b]| [r, g, b, 255]);
    assert_eq!(row("rgb(250 160 90)"), opaque([[0, 0, 90], [0, 160, 90], [250, 160, 90], [250, 160, 0], [250, 0, 0]]));
    // On white, each channel of black text takes away its own colour.
    assert_eq!(row("black"), opaque([[255, 255, 0], [255, 0, 0], [0, 0, 0], [0, 0, 255], [0, 255, 255]]));
}

#[test]
fn channels_fade_with_no_change_of_colour() {
    for color in ["white", "black"] {
        let preset =
            json!({ "copies": [{ "look": "channels", "opacity": [0.5, 0.5], "tracks": shifted([6.0, 0.0]) }] });
        let scene = scene(square(json!({ "color": color }), "in", preset));
        let image = scene.image(0.5).unwrap();
        assert_pixel(&image, 200, 150, at_rest(&scene)[(200, 150)].0);
        assert_eq!(image[(213, 150)][3], 128);
    }
}

#[test]
fn a_group_warns_that_it_has_no_copies() {
    let scene = scene(json!({ "group": [{ "rect": [20, 20] }], "in": trail() }));
    assert!(scene.warnings().iter().any(|warning| warning.to_string().contains("group's layers")));
}

#[test]
fn a_glint_sits_on_a_corner_and_moves_with_it() {
    let set = json!({ "look": "glint", "width": 0.5, "tracks": [{ "type": "scale", "value": 2, "duration": 1 }] });
    let scene = scene(square(
        json!({ "font_size": 100, "color": "transparent" }),
        "in",
        json!({ "tracks": slide(), "copies": [set] }),
    ));
    for time in [0.5, 0.75] {
        let image = scene.image(time).unwrap();
        let middle = Vec2::new(200.0 * time as f32, 150.0);
        assert_near((center(&image) - middle).abs().to_array(), [10.0; 2], 0.1);
        let star = center(&image);
        let reach = ink(&image).map(|(point, _)| point.as_vec2().distance(star)).fold(0.0, f32::max);
        assert!((40.0..=50.0).contains(&reach), "{reach}");
    }
}

#[test]
fn a_tag_copies_only_its_span() {
    let preset = json!({ "copies": [{ "colors": ["red"], "tracks": shifted([0.0, 100.0]) }] });
    let mut layer = text_layer("I<twin>I</twin>I", json!({}));
    layer["markup"] = json!(true);
    let scene = try_build(json!({ "size": [400, 300], "tags": { "twin": preset }, "layers": [layer] })).unwrap();
    assert_near([area(&scene.image(0.5).unwrap()) / area(&at_rest(&scene))], [4.0 / 3.0], 0.01);
}

#[test]
fn an_automatic_size_and_motion_blur_take_in_the_copies() {
    let preset = json!({ "copies": [{ "count": 2, "tracks": shifted([30.0, -10.0]) }] });
    let fitted = try_build(json!({ "size": "auto", "layers": [square(json!({}), "in", preset)] })).unwrap();
    assert_eq!(fitted.size(), (80, 40));
    let bounds = fitted.layers().next().unwrap().bounds(0.5).unwrap().unwrap();
    assert_near(bounds.size().to_array(), [80.0, 40.0], 0.01);

    let blurred = try_build(
        json!({ "size": [400, 300], "motion_blur": { "samples": 8 }, "layers": [square(json!({}), "in", trail())] }),
    );
    let image = blurred.unwrap().image(0.5).unwrap();
    assert_near([area(&image)], [400.0 * 3.25], 6.0);
    assert!((60..200).contains(&image[(60, 150)][3]) && image[(70, 150)].0 == RED);
}

#[test]
fn a_frame_does_not_depend_on_those_before_it() {
    for name in ["trail", "stack", "rgb-split", "gold"] {
        let scene = try_build(
            json!({ "size": [160, 90], "layers": [{ "text": "To be", "style": { "font_size": 30 }, "presets": [name] }] }),
        );
        let scene = scene.unwrap();
        let mut renderer = scene.renderer();
        for time in [0.9, 0.2, 0.25, 0.6, 0.2] {
            assert!(renderer.render(time).unwrap().to_image() == scene.image(time).unwrap(), "{name} at {time} s");
        }
    }
}

#[test]
fn copies_are_added_from_code() {
    let (mut preset, mut set) = (Preset::default(), CopySet::default());
    (set.count, set.colors) = (Some(2), Some(vec![color("red")]));
    preset.push_copies(&set, &[Track::translation().key(1.0, Vec2::new(0.0, 30.0)).into()]).unwrap();
    assert_eq!(preset.copies().map(|(own, tracks)| (own.clone(), tracks.len())).collect::<Vec<_>>(), [(set, 1)]);
    let image = scene(square(json!({}), "in", json!(preset))).image(0.5).unwrap();
    assert_pixel(&image, 200, 210, RED);
}

#[test]
fn wrong_copies_are_refused_where_they_are_written() {
    for (copies, field, words) in [
        (json!({ "count": 3 }), "copies", "list"),
        (json!([{ "count": 65 }]), "copies[0].count", "64"),
        (json!([{ "count": 40 }, { "count": 40 }]), "copies[1]", "64"),
        (json!([{ "cuont": 2 }]), "copies[0].cuont", "`count`"),
        (json!([{ "look": "channels", "count": 2 }]), "copies[0].count", "three"),
        (json!([{ "opacity": [1, 50] }]), "copies[0].opacity", "0 to 1"),
        (json!([{ "tracks": [{ "type": "scale", "to": 2 }] }]), "copies[0].tracks[0]", "duration"),
    ] {
        let error = Preset::parse("a.json", &json!({ "copies": copies }).to_string()).unwrap_err();
        assert_eq!(error.field().unwrap(), field);
        assert!(format!("{error} {}", error.help().unwrap()).contains(words), "{error}");
    }
    let layer = json!({ "text": "word ".repeat(100), "in": { "copies": [{ "count": 64, "delay": 0.1 }] } });
    assert!(refusal(json!({ "motion_blur": { "samples": 64 }, "layers": [layer] })).1.contains("too many copies"));
}

#[test]
fn lottie_carries_copies_and_depth_or_warns() {
    let folder = tempfile::tempdir().unwrap();
    let export = |layer: Value| {
        let scene = try_build(json!({ "size": [400, 300], "fps": 10, "layers": [layer] })).unwrap();
        let report = Export::new(folder.path().join("a.json")).run(&scene).unwrap();
        let warnings: String = report.warnings().iter().map(ToString::to_string).collect();
        (std::fs::read_to_string(&report.paths()[0]).unwrap(), warnings)
    };
    let (file, warnings) = export(square(json!({ "long_shadow": "50px #ff0" }), "in", trail()));
    // Lottie lists its shapes from the top down.
    let places =
        ["[1,1,1,1]", "[1,0,0,1]", "[0,1,0,1]", "[0,0,1,1]", "[1,1,0,1]"].map(|color| file.find(color).unwrap());
    assert!(places.is_sorted() && warnings.is_empty(), "{places:?} {warnings}");
    for (style, preset, words) in [
        (json!({ "bevel": 4 }), "rise", "light"),
        (json!({ "extrude": 20 }), "spin", "changes its shape"),
        (json!({}), "rgb-split", "red, green and blue"),
    ] {
        let (_, warnings) = export(square(style, "in", json!(preset)));
        assert!(warnings.contains(words), "{warnings}");
    }
}
