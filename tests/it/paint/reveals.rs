//! Wipes, masks, writing on and scrambling.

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
