//! Wipes, masks, writing on and scrambling.

use kinetype::playback::Player;
use kinetype::preset::Preset;

use super::*;

#[test]
fn a_wipe_shows_its_share_of_the_box_from_the_side_it_starts() {
    let wipe = |angle: f32| holding(bar_layer(json!({})), json!({ "type": "wipe", "angle": angle }), json!(0.5));
    assert_near(extent(&wipe(0.0)), [150.0, 120.0, 200.0, 180.0], 0.0);
    assert_near(extent(&wipe(-90.0)), [150.0, 150.0, 250.0, 180.0], 0.0);
    assert_near([area(&wipe(30.0))], [3000.0], 2.0);
}

#[test]
fn a_soft_wipe_falls_evenly_and_shows_no_stroke_through_the_fill() {
    let layer = bar_layer(json!({ "stroke_width": 4, "stroke_color": "red" }));
    // The box is 110 px wide, with the stroke and a pixel on each side, so the edge runs from 172.5 to 227.5.
    let image = holding(layer, json!({ "type": "wipe", "softness": 0.5 }), json!(0.5));
    assert_pixel(&image, 183, 150, [255, 255, 255, 204]);
    assert_pixel(&image, 216, 150, [255, 255, 255, 51]);
}

#[test]
fn a_wipe_turns_with_its_character_and_cuts_its_shadow() {
    let mut layer = bar_layer(json!({ "shadow": "100px 0 blue" }));
    layer["in"] = json!({ "defaults": { "duration": 1 }, "tracks": [
        { "type": "wipe", "from": 0.5, "to": 0.5 }, { "type": "rotation", "from": 90, "to": 90 }] });
    assert_near(extent(&scene(layer).image(0.5).unwrap()), [170.0, 100.0, 330.0, 150.0], 0.0);
}

fn masked(mut layer: Value, offset: f32) -> RgbaImage {
    layer["in"] = json!({ "mask": "line", "defaults": { "duration": 1, "character_delay": 0 },
        "tracks": [{ "type": "translation", "from": [0, offset], "to": [0, offset] }] });
    scene(layer).image(0.5).unwrap()
}

#[test]
fn a_mask_clips_to_the_box_at_rest() {
    assert_near(extent(&masked(bar_layer(json!({})), 40.0)), [150.0, 160.0, 250.0, 181.0], 0.0);
    assert_eq!(area(&masked(bar_layer(json!({ "glow": "10px" })), 70.0)), 0.0);
}

#[test]
fn nothing_pops_when_a_mask_or_a_wipe_ends() {
    let style = json!({ "stroke_width": 12, "shadow": "10px 40px 8px blue", "glow": "10px", "line_height": 0.8, "box_color": "red" });
    let layer = text_layer("Ẳjƒ", style);
    let rest = at_rest(&scene(layer.clone()));
    assert!(difference(&masked(layer.clone(), 0.001), &rest) <= 3);
    assert!(
        difference(&holding(layer, json!({ "type": "wipe", "softness": 0.3, "group": "line" }), json!(0.9999)), &rest)
            <= 3
    );
}

#[test]
fn draw_takes_the_stroke_round_the_outline_before_the_fill_comes() {
    let scene = bar(json!({ "stroke_width": 4, "stroke_color": "red" }));
    let written = posed(&scene, |_, data| data.draw = 0.4);
    assert_pixel(&written, 200, 150, CLEAR);
    // Half of the way round, two of the four sides are there.
    let sides = [(200, 117), (252, 150), (200, 182), (147, 150)].map(|point| written[point].0);
    assert_eq!(sides.iter().filter(|&&pixel| pixel == RED).count(), 2);
    assert_eq!(sides.iter().filter(|&&pixel| pixel == CLEAR).count(), 2);
    assert_pixel(&posed(&scene, |_, data| data.draw = 0.75), 200, 150, [255, 255, 255, 128]);
}

#[test]
fn draw_starts_from_nothing_and_ends_on_the_picture_at_rest() {
    for style in [json!({}), json!({ "stroke_width": 4, "stroke": "3px red", "shadow": "5px 5px #00f8" })] {
        let scene = text("Og", style);
        assert!(area(&posed(&scene, |_, data| data.draw = 0.0005)) < 1.0);
        assert!(difference(&posed(&scene, |_, data| data.draw = 0.999), &at_rest(&scene)) <= 4);
    }
}

#[test]
fn substitutes_change_by_whole_steps_and_keep_to_their_cell() {
    for (words, font) in
        [("i", "Inter"), ("W", "Inter"), ("7", "Inter"), ("ж", "Inter"), ("ש", "hebrew.ttf"), ("ที่", "thai.ttf")]
    {
        let scene = text(words, json!({ "font": font }));
        let at = |remaining: f32| posed(&scene, |_, data| data.scramble = remaining);
        assert_eq!(at(2.1), at(3.0));
        let (cell, rest, pictures) = (scene.characters()[0].cell(), at_rest(&scene), [1.0, 2.0, 3.0, 4.0].map(at));
        assert!(pictures.iter().any(|picture| *picture != pictures[0]), "{words}");
        for picture in &pictures {
            let [left, _, right, _] = extent(picture);
            assert!(*picture != rest && left > cell.min.x - 4.0 && right < cell.max.x + 4.0, "{words}");
        }
    }
}

#[test]
fn a_scramble_takes_its_own_set_from_any_of_the_fonts() {
    let style = json!({ "font": ["Inter", "hebrew.ttf"] });
    for letter in ["o", "ש"] {
        let scrambled =
            holding(text_layer("W", style.clone()), json!({ "type": "scramble", "characters": letter }), json!(3));
        let plain = at_rest(&text(letter, style.clone()));
        assert_near([area(&scrambled), center(&scrambled).x], [area(&plain), center(&plain).x], 1.0);
    }
}

/// A preset that holds each field of `values`, and turns about the block.
fn steady(phase: &str, values: Value) -> Value {
    let track = |(kind, value)| json!({ "type": kind, "value": value, "duration": 1, "unit": "all" });
    json!({ "phase": phase, "pivot_group": "block", "tracks": values.as_object().unwrap().iter().map(track).collect::<Value>() })
}

fn behind_a_mask(phase: &str, offset: f32) -> Value {
    json!({ "phase": phase, "mask": "line", "tracks": [{ "type": "translation", "value": [0, offset], "duration": 1, "unit": "all" }] })
}

/// The picture of `scene` when a player has played all of `presets` for half a second.
fn played(scene: &Scene, presets: &[Preset]) -> RgbaImage {
    let mut player = Player::new(scene.characters());
    for (index, preset) in presets.iter().enumerate() {
        let clip = player.add(&index.to_string(), preset).unwrap();
        player.state_mut(clip).unwrap().play();
    }
    player.update(0.5).unwrap();
    let frame = player.evaluate().to_vec();
    drop(player);
    scene.renderer().render_data(&frame).unwrap().to_image()
}

#[test]
fn a_mask_moves_with_the_other_presets_of_its_stack() {
    let stacked = |mut layer: Value, presets: &[&Value]| {
        (layer["presets"], layer["hold"]) = (json!(presets), json!(0));
        try_build(json!({ "size": [400, 300], "duration": 1, "layers": [layer] })).unwrap().image(0.5).unwrap()
    };
    let poses = [
        json!({ "rotation": -20 }),
        json!({ "translation": [30, -70] }),
        json!({ "scale": [1.2, 2], "shear": [0, 15], "pivot": [0, 1] }),
        json!({ "rotation_y": 50, "rotation": 30 }),
    ];
    for phase in ["in", "out"] {
        // Text that has all but landed is whole, wherever it is taken.
        for (pose, arc) in poses.iter().flat_map(|pose| [(pose, 0), (pose, 40)]) {
            let (layer, pose) =
                (text_layer("Hill top", json!({ "font_size": 60, "arc": arc })), steady("loop", pose.clone()));
            let (whole, masked) =
                (stacked(layer.clone(), &[&pose]), stacked(layer, &[&pose, &behind_a_mask(phase, 0.001)]));
            assert!(area(&whole) > 1000.0 && difference(&masked, &whole) <= 3, "{phase} {pose} {arc}");
        }
        // The bar is 30 px down, and so 15 px across its mask's edge. That lies 1 px outside it.
        let turned = steady("loop", json!({ "rotation": 60, "translation": [20, -50] }));
        let cut = stacked(bar_layer(json!({})), &[&turned, &behind_a_mask(phase, 30.0)]);
        assert_near([area(&cut)], [(101.0 - 30.0 * 60f32.to_radians().sin()) * 46.0], 10.0);
    }
}

#[test]
fn a_mask_turns_with_the_other_clips_of_a_mix() {
    let presets = [behind_a_mask("in", 30.0), steady("loop", json!({ "rotation": 90 }))];
    let image = played(&bar(json!({})), &presets.map(|preset| Preset::parse("", &preset.to_string()).unwrap()));
    assert_eq!(extent(&image), [170.0, 130.0, 230.0, 201.0]);
}

#[test]
fn a_players_scramble_brings_its_own_set() {
    let decode = "decode:characters=01";
    let mut layer = text_layer("WWW", json!({}));
    let plain = scene(layer.clone());
    layer["in"] = json!(decode);
    let image = played(&plain, &[Preset::load(decode).unwrap()]);
    assert_eq!(image, scene(layer).image(0.5).unwrap());
    assert_ne!(image, played(&plain, &[Preset::load("decode").unwrap()]));
}

#[test]
fn what_lies_just_beyond_a_mask_leaves_no_ink_in_the_pixel_at_its_edge() {
    // The mask reaches 1 px past the rect, to y = 181.3, and the rect is moved to 181.5.
    let track = json!({ "type": "translation", "value": [0, 61.2] });
    let layer = json!({ "rect": [100, 60], "position": [200, 150.3], "in": { "mask": "line", "tracks": [track] } });
    assert_eq!(area(&scene(layer).image(0.0).unwrap()), 0.0);
}
