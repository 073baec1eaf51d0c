//! Extrusions, bevels and long shadows. The bar is 100 × 60 px, from (150, 120).

use kinetype::View;

use super::*;

fn brightness(image: &RgbaImage, x: u32, y: u32) -> u32 {
    image[(x, y)].0[..3].iter().map(|&level| u32::from(level)).sum()
}

fn has_only(image: &RgbaImage, channel: usize, x: u32, y: u32) -> bool {
    let [r, g, b, a] = image[(x, y)].0;
    a == 255 && (0..3).all(|other| other == channel || [r, g, b][other] + 40 < [r, g, b][channel])
}

#[test]
fn a_rectangle_sweeps_its_own_area_and_a_band_as_wide_as_its_shadow() {
    for degrees in [0.0f32, 17.0, 45.0, 90.0, 133.0, 180.0, 250.0, -30.0] {
        let offset = Vec2::from_angle(degrees.to_radians()) * 40.0;
        let expected = 6000.0 + offset.abs().dot(Vec2::new(60.0, 100.0));
        for option in ["extrude", "long_shadow"] {
            let image = at_rest(&bar(json!({ option: format!("40px {degrees}deg red") })));
            assert_near([area(&image)], [expected], 4.0);
            assert_pixel(&image, 200, 150, WHITE);
        }
    }
    assert_near(extent(&at_rest(&bar(json!({ "extrude": 42.43 })))), [150.0, 120.0, 280.0, 210.0], 0.0);
}

/// Whatever its outline, a letter sweeps what copies of it at small steps cover.
#[test]
fn letters_sweep_what_many_shadows_would_cover_with_no_seam() {
    for (words, font, degrees) in [("Sg&8", "Inter", 45.0f32), ("Wave", "Inter", 180.0), ("سلام", "arabic.ttf", 290.0)]
    {
        let way = Vec2::from_angle(degrees.to_radians());
        let steps: Vec<String> =
            (1..=60).map(|step| way * step as f32 / 4.0).map(|it| format!("{}px {}px red", it.x, it.y)).collect();
        let stepped = at_rest(&text(words, json!({ "font": font, "shadow": steps })));
        for option in ["extrude", "long_shadow"] {
            let swept = at_rest(&text(words, json!({ "font": font, option: format!("15px {degrees}deg red") })));
            let mut inside = 0;
            for (x, y) in (4..396).flat_map(|x| (4..296).map(move |y| (x, y))) {
                // The shadows' faint edges add up, which fills the last few px of a narrow notch.
                if (0..81).all(|index| stepped[(x + index % 9 - 4, y + index / 9 - 4)][3] == 255) {
                    inside += 1;
                    assert!(swept[(x, y)][3] >= 250, "{option} of {words} has a gap at {x}, {y}");
                }
                assert!(stepped[(x, y)][3] > 0 || swept[(x, y)][3] < 30, "{option} of {words} spills at {x}, {y}");
            }
            assert!(inside > 800, "{inside}");
        }
    }
}

#[test]
fn the_side_that_faces_the_light_is_the_lighter() {
    let sides = |light: f32| {
        let image = posed(&bar(json!({ "extrude": "40px #806040" })), |_, data| data.light_angle = light - 65.0);
        (brightness(&image, 264, 160), brightness(&image, 215, 194))
    };
    let ((right, bottom), (right_after, bottom_after)) = (sides(180.0), sides(270.0));
    assert!(right > bottom + 30 && bottom_after > right_after + 30);
    assert_eq!((right, bottom), (bottom_after, right_after));
}

#[test]
fn a_quarter_turn_shows_the_whole_depth_and_a_half_turn_the_back() {
    let scene = bar(json!({ "extrude": "40px red", "perspective": 1000 }));
    let turned = |x: f32, y: f32| posed(&scene, |_, data| (data.rotation_x, data.rotation_y) = (x, y));
    // As in CSS, the right edge goes away, so the face looks to the right and the depth lies to its left.
    assert_near(extent(&turned(0.0, 90.0)), [160.0, 120.0, 200.0, 180.0], 0.0);
    assert_near(extent(&turned(0.0, -90.0)), [200.0, 120.0, 240.0, 180.0], 0.0);
    assert_near(extent(&turned(90.0, 0.0)), [150.0, 150.0, 250.0, 190.0], 0.0);
    assert_near([area(&turned(0.0, 90.0))], [2400.0], 40.0);
    // At 60° the face is 50 px wide, and the depth 40 · sin 60°.
    let image = turned(0.0, 60.0);
    assert_near(extent(&image), [175.0 - 34.6, 120.0, 225.0, 180.0], 0.6);
    assert!(has_only(&image, 0, 160, 150) && image[(200, 150)][2] > 100);
    // At 120° the back is what is seen, on the left, and the side is on its right.
    let image = turned(0.0, 120.0);
    assert_near(extent(&image), [175.0 - 34.6, 120.0, 225.0, 180.0], 0.6);
    assert!(has_only(&image, 0, 210, 150) && image[(160, 150)][2] > 100);
    assert!(difference(&turned(0.0, 360.0), &at_rest(&scene)) <= 1);
}

#[test]
fn nothing_jumps_as_a_letter_turns() {
    let scene = text("R", json!({ "extrude": "30px red" }));
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        let [before, at, after] =
            [-0.02, 0.0, 0.02].map(|step| posed(&scene, |_, data| data.rotation_y = degrees + step));
        for other in [before, after] {
            assert!((area(&other) - area(&at)).abs() < 15.0 && center(&other).distance(center(&at)) < 0.2, "{degrees}");
        }
    }
}

#[test]
fn the_nearer_letter_hides_the_sides_of_the_further() {
    let colored = |angle: u32| {
        let mut layer = text_layer(
            "<color=red>I</color><color=blue>I</color>",
            json!({ "extrude": format!("80px {angle}deg"), "perspective": 1000 }),
        );
        layer["markup"] = json!(true);
        scene(layer)
    };
    // Each stem is about 9 px wide, and their middles are 27 px apart.
    let (rightwards, leftwards) = (at_rest(&colored(0)), at_rest(&colored(180)));
    assert!(has_only(&rightwards, 0, 200, 150) && has_only(&rightwards, 2, 240, 150));
    assert!(has_only(&leftwards, 2, 200, 150) && has_only(&leftwards, 0, 160, 150));
    assert_pixel(&rightwards, 213, 150, BLUE);
    assert_pixel(&leftwards, 186, 150, RED);

    // When the word turns its right end away, the first letter is the nearer.
    let scene = colored(0);
    for (degrees, channel, x) in [(80.0, 0, 160), (-80.0, 2, 240)] {
        let image = posed(&scene, |index, data| (data.rotation_y, data.pivot.x) = (degrees, 1.0 - index as f32));
        assert!(has_only(&image, channel, x, 150), "{degrees}");
    }
}

#[test]
fn a_long_shadow_has_one_alpha_and_takes_its_strongest_letter() {
    let scene = text("HHH\nHHH", json!({ "color": "transparent", "long_shadow": "90px 20deg #00f6" }));
    let strongest = |image: &RgbaImage| image.pixels().map(|pixel| pixel[3]).max().unwrap();
    let whole = at_rest(&scene);
    assert_eq!(strongest(&whole), 0x66);
    assert!(whole.pixels().filter(|pixel| pixel[3] == 0x66).count() as f32 > 0.95 * area(&whole) / 0.4);
    assert!(alpha_error(&posed(&scene, |_, data| data.opacity = 0.5), &whole, 0.5) <= 1.0);

    let alone = |own: usize| {
        posed(&scene, |index, data| data.opacity = [1.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0][index] * f32::from(index == own))
    };
    let (first, second) = (alone(0), alone(1));
    let both = posed(&scene, |index, data| data.opacity = [1.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0][index]);
    assert!(first.pixels().zip(second.pixels()).any(|(a, b)| (a[3], b[3]) == (0x66, 0x33)));
    assert!(both.enumerate_pixels().all(|(x, y, it)| it[3].abs_diff(first[(x, y)][3].max(second[(x, y)][3])) <= 1));
}

#[test]
fn a_long_shadow_comes_from_what_a_wipe_leaves() {
    let layer = bar_layer(json!({ "long_shadow": "80px 90deg red" }));
    let image = holding(layer, json!({ "type": "wipe" }), json!(0.5));
    assert_near(extent(&image), [150.0, 120.0, 200.0, 260.0], 1.0);
}

#[test]
fn extruded_letters_fade_as_one_picture() {
    let scene = text("Hill", json!({ "extrude": "60px 10deg red", "stroke_width": 3 }));
    assert!(alpha_error(&posed(&scene, |_, data| data.opacity = 0.5), &at_rest(&scene), 0.5) <= 2.0);
}

#[test]
fn strokes_are_extruded_and_shadows_come_from_the_whole_solid() {
    let stroked = at_rest(&bar(json!({ "extrude": "40px 0deg", "stroke_width": 5, "stroke_color": "blue" })));
    assert_near(extent(&stroked), [145.0, 115.0, 295.0, 185.0], 0.0);
    assert!(has_only(&stroked, 2, 280, 150));
    let shadowed = at_rest(&bar(json!({ "extrude": "40px 0deg red", "shadow": "0 80px blue" })));
    assert_near([area(&shadowed)], [2.0 * 140.0 * 60.0], 4.0);
}

#[test]
fn a_bevel_lights_only_its_width_and_follows_its_light() {
    let (scene, plain) =
        (bar(json!({ "color": "gray", "bevel": "10px 90deg chisel" })), at_rest(&bar(json!({ "color": "gray" }))));
    let image = at_rest(&scene);
    assert_eq!(alpha_error(&image, &plain, 1.0), 0.0);
    assert!((160..240).all(|x| (130..170).all(|y| image[(x, y)] == plain[(x, y)])));
    let (top, bottom, gray) = (brightness(&image, 200, 120), brightness(&image, 200, 179), 3 * 128);
    assert!(top > gray + 150 && bottom < gray - 150, "{top} {bottom}");
    assert_eq!((brightness(&image, 200, 129), brightness(&image, 200, 170)), (top, bottom));
    assert_eq!(image[(154, 150)], image[(245, 150)]);

    let from_the_left = posed(&scene, |_, data| data.light_angle = -90.0);
    assert_eq!((brightness(&from_the_left, 154, 150), brightness(&from_the_left, 245, 150)), (top, bottom));
    // The light stays where it is when the letter turns over, or is mirrored.
    assert!(difference(&posed(&scene, |_, data| data.rotation = 180.0), &image) <= 3);
    assert!(difference(&posed(&scene, |_, data| data.scale.y = -1.0), &image) <= 3);
    assert_eq!(posed(&scene, |_, data| data.bevel = -10.0), plain);
}

#[test]
fn tracks_add_to_the_style() {
    let styled = at_rest(&text(
        "Go",
        json!({ "extrude": "30px 100deg", "bevel": "5px 10deg metal", "long_shadow": "70px 100deg" }),
    ));
    let tracked = posed(&text("Go", json!({ "extrude": 10 })), |_, data| {
        (data.extrude, data.bevel, data.long_shadow) = (20.0, 5.0, 70.0);
        (data.depth_angle, data.light_angle, data.metallic) = (55.0, -55.0, 1.0);
    });
    assert_eq!(styled, tracked);
}

fn ornate() -> Value {
    let style = json!({ "font_size": 60, "extrude": "20px #a50", "bevel": "4px metal", "long_shadow": "60px 130deg", "fill": "linear-gradient(gold, red)" });
    let turn = json!({ "defaults": { "duration": 1, "character_delay": 0.2 }, "tracks": [{ "type": "rotation_y", "from": 200 }, { "type": "light_angle", "from": 90 }] });
    json!({ "size": [240, 200], "layers": [{ "text": "TAg", "style": style, "in": turn }] })
}

#[test]
fn a_frame_does_not_depend_on_those_before_it_and_ends_on_the_still() {
    let scene = try_build(ornate()).unwrap();
    let mut renderer = scene.renderer();
    for time in [1.3, 0.2, 0.5, 1.1, 1.15, 0.5] {
        assert!(renderer.render(time).unwrap().to_image() == scene.image(time).unwrap(), "{time}");
    }
    assert!(scene.image(scene.duration()).unwrap() == at_rest(&scene));
}

#[test]
fn depth_scales_with_the_view_and_fits_an_automatic_size() {
    let scene = try_build(ornate()).unwrap();
    let (small, large) =
        (scene.image(0.7).unwrap(), scene.with_view(View::new().scale(2.0)).unwrap().image(0.7).unwrap());
    assert_near([area(&large) / area(&small)], [4.0], 0.02);
    let light = |image: &RgbaImage| {
        image.pixels().map(|it| f32::from(it[1]) * f32::from(it[3]) / 255.0).sum::<f32>() / area(image)
    };
    assert_near([light(&large)], [light(&small)], 3.0);

    let mut file = ornate();
    file["size"] = json!("auto");
    let fitted = try_build(file).unwrap();
    for time in [0.3, 0.7, 1.4] {
        assert_near([area(&fitted.image(time).unwrap()) / area(&scene.image(time).unwrap())], [1.0], 0.003);
    }
    let still = try_build(
        json!({ "size": "auto", "layers": [bar_layer(json!({ "extrude": "40px 0deg", "long_shadow": "30px 90deg" }))] }),
    );
    assert_near(<[u32; 2]>::from(still.unwrap().size()).map(|side| side as f32), [140.0, 90.0], 1.0);
}

#[test]
fn motion_blur_spreads_the_sides_and_the_long_shadow() {
    let mut layer = bar_layer(json!({ "extrude": "20px 90deg red", "long_shadow": "40px 90deg blue" }));
    layer["in"] = json!({ "tracks": [{ "type": "translation", "from": [-600, 0], "to": [600, 0], "duration": 1 }] });
    let scene = try_build(json!({ "size": [400, 300], "motion_blur": { "samples": 8 }, "layers": [layer] })).unwrap();
    let image = scene.image(0.5).unwrap();
    // As with any shadow, the 80 px of letter over it are denser along two edges, each a ramp of 20 px.
    assert_near([area(&image)], [100.0 * 120.0 + 80.0 * 2.0 * 20.0 / 6.0], 30.0);
    assert!([190, 230].iter().all(|&y| (60..220).contains(&image[(150, y)][3]) && image[(200, y)][3] == 255));
}

#[test]
fn wrong_values_name_their_field() {
    for (option, value) in [
        ("extrude", "-4px"),
        ("extrude", "red"),
        ("extrude", "4px 5px"),
        ("extrude", "4px red blue"),
        ("long_shadow", "1e9px"),
        ("bevel", "201px"),
        ("bevel", "4px gold"),
    ] {
        let (field, _) = refusal(json!({ "layers": [{ "text": "a", "style": { option: value } }] }));
        assert_eq!(field, format!("layers[0].style.{option}"), "{value}");
    }
    let [plain, turned] =
        ["40px 90deg red", "red 0.25turn 40px"].map(|value| at_rest(&bar(json!({ "extrude": value }))));
    assert_eq!(plain, turned);
}
