//! Colours, gradients, picture fills, the shine and the underline.

use super::*;

/// The sRGB grey of a pixel.
fn grey(image: &RgbaImage, x: u32, y: u32) -> f32 {
    f32::from(image[(x, y)][0]) / 255.0
}

#[test]
fn a_tint_multiplies_in_linear_light_and_fill_color_replaces() {
    let scene = bar(json!({ "color": "#ff8000" }));
    // Half of the light of 255 is 188, and half of that of 128 is 92.
    assert_pixel(&posed(&scene, |_, data| data.color = Color::linear(0.5, 0.5, 0.5, 0.5)), 200, 150, [188, 92, 0, 128]);
    assert_pixel(&posed(&scene, |_, data| data.fill_color = color("blue")), 200, 150, BLUE);
    assert_pixel(
        &posed(&scene, |_, data| data.fill_color = Color::linear(0.0, 0.0, 1.0, 0.5)),
        200,
        150,
        [188, 92, 188, 255],
    );
    let gradient = bar(json!({ "fill": "linear-gradient(red, lime)" }));
    assert_pixel(&posed(&gradient, |_, data| data.fill_color = color("blue")), 200, 150, BLUE);
}

#[test]
fn gradients_have_the_geometry_of_css() {
    // The pixel's centre is (25.5, −14.5) from the middle of a box of 100 × 60.
    let cases = [
        ("linear-gradient(black, white)", 15.5 / 60.0),
        ("linear-gradient(90deg, black, white)", 0.755),
        ("linear-gradient(45deg, black, white)", 0.5 + 40.0 / 160.0),
        ("linear-gradient(to top right, black, white)", (0.755 + 44.5 / 60.0) / 2.0),
        ("linear-gradient(90deg, black -100%, white 200%)", 1.755 / 3.0),
        ("radial-gradient(circle, black, white)", 25.5f32.hypot(14.5) / 50f32.hypot(30.0)),
        ("radial-gradient(black, white)", (0.51f32.hypot(14.5 / 30.0)) / 2f32.sqrt()),
        ("radial-gradient(circle at left top, black, white)", 75.5f32.hypot(15.5) / 100f32.hypot(60.0)),
    ];
    for (fill, expected) in cases {
        assert_near([grey(&at_rest(&bar(json!({ "fill": fill }))), 225, 135)], [expected], 0.005);
    }
    let fading = at_rest(&bar(json!({ "fill": "linear-gradient(90deg, red, transparent)" })));
    assert_pixel(&fading, 225, 150, [255, 0, 0, 62]);
}

#[test]
fn a_gradient_spans_its_scope_and_moves_with_each_character() {
    for (scope, first, last) in [("text", 3, 6), ("line", 0, 2), ("word", 2, 2), ("character", 2, 2)] {
        let scene = text(
            "I I\nWWWW",
            json!({ "fill": "linear-gradient(90deg, black, white)", "fill_scope": scope, "font_size": 90 }),
        );
        let cell = |index: usize| scene.characters()[index].cell();
        let (x, y) = (cell(2).min.midpoint(cell(2).max).x as u32, cell(2).min.midpoint(cell(2).max).y as u32);
        let expected = (x as f32 + 0.5 - cell(first).min.x) / (cell(last).max.x - cell(first).min.x);
        let moved = posed(&scene, |index, data| data.position_offset.x = if index == 2 { 90.0 } else { 0.0 });
        assert_near([grey(&at_rest(&scene), x, y), grey(&moved, x + 90, y)], [expected; 2], 0.005);
    }
}

#[test]
fn image_offset_slides_a_fill_and_wraps() {
    let scene = bar(json!({ "fill": "linear-gradient(90deg, black, white)" }));
    let slid = |offset: f32| posed(&scene, |_, data| data.image_offset.x = offset);
    assert_near([grey(&slid(0.25), 225, 150), grey(&slid(0.25), 155, 150)], [0.505, 0.805], 0.005);
    assert_eq!(slid(1.0), at_rest(&scene));
}

#[test]
fn a_picture_covers_the_box() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fill.png");
    // At 60 px high it is 200 px wide, so 50 px are cut from each side.
    RgbaImage::from_fn(100, 30, |x, _| if x < 40 { RED } else { BLUE }.into()).save(&path).unwrap();
    let scene = bar(json!({ "fill": format!("url({})", path.display()) }));
    assert_pixel(&at_rest(&scene), 177, 150, RED);
    assert_pixel(&at_rest(&scene), 183, 150, BLUE);
    assert_pixel(&posed(&scene, |_, data| data.image_offset.x = 0.1), 197, 150, RED);

    std::fs::write(&path, "no picture").unwrap();
    let error = try_build(json!({ "layers": [bar_layer(json!({ "fill": format!("url({})", path.display()) }))] }));
    assert!(error.unwrap_err().message().contains("fill.png is not a PNG, JPEG or WebP"));
}

#[test]
fn a_markup_colour_replaces_the_fill() {
    let mut layer = text_layer("I<color=blue>I</color>", json!({ "fill": "linear-gradient(red, red)" }));
    layer["markup"] = json!(true);
    let scene = scene(layer);
    for (character, expected) in scene.characters().iter().zip([RED, BLUE]) {
        assert_pixel(&at_rest(&scene), character.cell().min.midpoint(character.cell().max).x as u32, 150, expected);
    }
}

#[test]
fn a_shine_crosses_the_fill_and_is_unseen_at_both_ends() {
    let track = json!({ "type": "shine", "angle": 0, "band_width": 0.4 });
    let shine = |place: f32| holding(bar_layer(json!({ "color": "black" })), track.clone(), json!(place));
    // Half way, the band of 40 px is in the middle, and falls as a squared sine.
    assert_near([199, 189, 179].map(|x| grey(&shine(0.5), x, 150)), [1.0, 0.461, 0.0], 0.01);
    assert_near([area(&shine(0.5))], [6000.0], 0.0);
    assert!(difference(&shine(0.001), &shine(0.0)) == 0 && difference(&shine(0.999), &shine(0.0)) == 0);
}

#[test]
fn an_underline_is_unbroken_under_letter_spacing_and_at_half_opacity() {
    let scene = text("ag b", json!({ "underline": true, "font_size": 90 }));
    let image = posed(&scene, |_, data| (data.letter_spacing, data.opacity) = (10.3, 0.5));
    let (left, right) = (scene.characters()[0].cell().min.x as u32, scene.characters()[3].cell().max.x as u32);
    let rows = (scene.characters()[0].origin().y as u32..300).filter(|&y| image[(left, y)][3] == 128);
    assert!(rows.clone().count() >= 3);
    rows.for_each(|y| (left - 14..right + 15).for_each(|x| assert_pixel(&image, x, y, [255, 255, 255, 128])));
}

#[test]
fn gradients_are_as_chromium_draws_them() {
    let reference = image::load_from_memory(include_bytes!("../../conformance/gradients.png")).unwrap().into_rgba8();
    let fills: Vec<&str> = include_str!("../../conformance/gradients.txt").lines().collect();
    assert_eq!(reference.height() as usize, 10 * fills.len());
    let mut wrong = Vec::new();
    for (index, fill) in (0..).zip(fills) {
        let layer = json!({ "rect": [200, 100], "style": { "fill": fill, "font_size": 20 } });
        let ours = try_build(json!({ "size": [200, 100], "layers": [layer] })).unwrap().image(0.0).unwrap();
        let ours = RgbaImage::from_fn(20, 10, |x, y| ours[(10 * x + 5, 10 * y + 5)]);
        let error = difference(&ours, &RgbaImage::from_fn(20, 10, |x, y| reference[(x, 10 * index + y)]));
        // Chromium puts nine stops for a hint's curve, and gives white a hue. The next test has these from the spec.
        let is_approximated = fill.split(", ").any(|stop| stop.ends_with(['%', 'x']) && !stop.contains([' ', '(']))
            || fill.contains("oklch, white");
        if error > if is_approximated { 24 } else { 2 } {
            wrong.push((fill, error));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn hints_and_powerless_hues_follow_the_spec() {
    let row = |fill: &str| {
        let layer = json!({ "rect": [200, 10], "style": { "fill": fill } });
        try_build(json!({ "size": [200, 10], "layers": [layer] })).unwrap().image(0.0).unwrap()
    };
    let hinted = row("linear-gradient(to right, black, 20%, white)");
    for x in [5, 40, 100, 180] {
        let weight = ((x as f32 + 0.5) / 200.0).powf(0.5f32.ln() / 0.2f32.ln());
        assert_near([f32::from(hinted[(x, 5)][0])], [255.0 * weight], 1.5);
    }
    let middle = row("linear-gradient(90deg in oklch, white, oklch(60% 0.16 260))")[(100, 5)].0;
    let wanted = "oklch(80% 0.08 260)".parse::<Color>().unwrap().to_srgb8();
    assert_near(middle.map(f32::from), wanted.map(f32::from), 1.5);
}

#[test]
fn stops_in_px_keep_their_length_in_boxes_of_any_size() {
    let style = json!({ "fill": "linear-gradient(90deg, red 20px, blue 20px 50%, white 50%)", "fill_scope": "word", "underline": true });
    let scene = text("MMM M", style);
    let (image, cell) = (at_rest(&scene), |index: usize| scene.characters()[index].cell());
    let underline = extent(&image)[3] as u32 - 2;
    for (left, right) in [(cell(0).min.x, cell(2).max.x), (cell(4).min.x, cell(4).max.x)] {
        let middle = left.midpoint(right);
        for (x, expected) in [(left + 18.0, RED), (left + 22.0, BLUE), (middle - 2.0, BLUE), (middle + 2.0, WHITE)] {
            assert_pixel(&image, x as u32, underline, expected);
        }
    }
}
