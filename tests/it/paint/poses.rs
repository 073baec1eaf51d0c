//! Transforms, spacing, paths, blur and motion blur.

use std::f32::consts::PI;

use super::*;

/// The centre of each character's ink, when it is drawn alone.
fn centers(scene: &Scene, pose: impl Fn(&mut AnimationFrameData)) -> Vec<Vec2> {
    let alone = |shown| {
        posed(scene, |index, data| {
            pose(data);
            data.opacity = f32::from(index == shown);
        })
    };
    (0..scene.characters().len()).map(|shown| center(&alone(shown))).collect()
}

/// How far `pose` moves each character.
fn shifts<const N: usize>(scene: &Scene, axis: usize, pose: impl Fn(&mut AnimationFrameData)) -> [f32; N] {
    let (before, after) = (centers(scene, |_| {}), centers(scene, pose));
    std::array::from_fn(|index| after[index][axis] - before[index][axis])
}

#[test]
fn scale_then_shear_then_rotation_act_about_the_pivot() {
    // The centre is (50, 30) from the pivot. Scaled it is (25, 60), sheared (85, 60), and turned (−60, 85).
    let image = posed(&bar(json!({})), |_, data| {
        (data.pivot, data.scale, data.shear) = (Vec2::ZERO, Vec2::new(0.5, 2.0), Vec2::new(45.0, 0.0));
        (data.rotation, data.position_offset) = (90.0, Vec2::new(10.0, -5.0));
    });
    assert_near(center(&image).to_array(), [100.0, 200.0], 0.02);
    assert_near([area(&image)], [6000.0], 3.0);
}

#[test]
fn letter_spacing_keeps_the_alignment() {
    for (align, expected) in
        [("left", [0.0, 10.0, 20.0]), ("center", [-10.0, 0.0, 10.0]), ("right", [-20.0, -10.0, 0.0])]
    {
        let scene = text("HHH ", json!({ "align": align, "font_size": 40 }));
        assert_near(shifts(&scene, 0, |data| data.letter_spacing = 10.0), expected, 0.01);
    }
}

#[test]
fn a_gap_follows_its_character_in_reading_order() {
    let scene = text("חדר", json!({ "font": "hebrew.ttf" }));
    let spaced = posed(&scene, |index, data| data.letter_spacing = [20.0, 0.0, 0.0][index]);
    assert_eq!(spaced, posed(&scene, |index, data| data.position_offset.x = [10.0, -10.0, -10.0][index]));
}

#[test]
fn line_spacing_opens_the_block_about_its_middle() {
    let scene = text("H\nH\nH", json!({ "font_size": 40 }));
    assert_near(shifts(&scene, 1, |data| data.line_spacing = 12.0), [-12.0, 0.0, 12.0], 0.01);
}

#[test]
fn perspective_is_that_of_css() {
    // With the eye at 400 px, a side 50 px from the axis comes 43.3 px nearer or goes as much further.
    let (near, far) = (400.0 / (400.0 - 43.3), 400.0 / (400.0 + 43.3));
    let swung = posed(&bar(json!({})), |_, data| data.rotation_y = 60.0);
    assert_near(
        extent(&swung),
        [200.0 - 25.0 * near, 150.0 - 30.0 * near, 200.0 + 25.0 * far, 150.0 + 30.0 * near],
        0.6,
    );
    assert_near([area(&swung)], [25.0 * (near + far) * 30.0 * (near + far)], 3.0);
    // The bottom edge comes 26 px nearer.
    let (near, far) = (400.0 / (400.0 - 25.98), 400.0 / (400.0 + 25.98));
    let tipped = posed(&bar(json!({})), |_, data| data.rotation_x = 60.0);
    assert_near(
        extent(&tipped),
        [200.0 - 50.0 * near, 150.0 - 15.0 * far, 200.0 + 50.0 * near, 150.0 + 15.0 * near],
        0.6,
    );
}

#[test]
fn the_eye_steps_back_from_what_would_swing_through_it() {
    // At three times the depth of the nearest corner, the near side grows by half and the far one loses a quarter.
    let swung = posed(&bar(json!({ "perspective": 0.1 })), |_, data| data.rotation_y = 60.0);
    assert_near(extent(&swung), [162.5, 105.0, 218.75, 195.0], 0.6);
}

#[test]
fn text_stands_on_its_path_and_slides_along_it() {
    let flat = text("H", json!({}));
    let [left, top, right, _] = extent(&at_rest(&flat));
    let (half_width, height) = ((right - left) / 2.0, flat.characters()[0].origin().y - top);
    // Downwards, so the letter's top points to the right.
    let scene = text("H", json!({ "path": "M 100 0 V 200", "path_offset": 30 }));
    assert_near(extent(&at_rest(&scene)), [100.0, 130.0 - half_width, 100.0 + height, 130.0 + half_width], 1.0);
    assert_near(shifts(&scene, 1, |data| data.path_offset = 25.0), [25.0], 0.02);
    assert_near(shifts(&scene, 0, |data| data.position_offset.y = -10.0), [10.0], 0.02);
}

#[test]
fn an_arc_spaces_its_letters_evenly_on_a_circle() {
    let style = |arc: f32| json!({ "font_size": 40, "arc": arc });
    let flat = text("IIIIIIIIIIII", style(0.0));
    let width = flat.characters()[11].cell().max.x - flat.characters()[0].cell().min.x;
    // The spacing is kept 0.3 em above the baseline, and the middle of an I is a little higher.
    let above = flat.characters()[0].origin().y - 12.0 - center(&at_rest(&flat)).y;
    for sign in [1.0, -1.0] {
        let centers = centers(&text("IIIIIIIIIIII", style(180.0 * sign)), |_| {});
        let chord = 2.0 * (width / PI + sign * above) * (PI / 24.0).sin();
        centers.windows(2).for_each(|pair| assert_near([pair[0].distance(pair[1])], [chord], 0.05));
        assert!((centers[0].y - centers[5].y) * sign > width / 4.0);
    }
}

#[test]
fn a_wrong_path_is_refused_by_name() {
    let error = try_build(json!({ "layers": [text_layer("a", json!({ "path": "circle" }))] })).unwrap_err();
    assert!(error.field().unwrap().ends_with("style.path") && error.help().unwrap().contains("SVG"), "{error}");
}

#[test]
fn blur_is_a_gaussian_along_each_axis() {
    let image = posed(&bar(json!({})), |_, data| data.blur = Vec2::new(4.5, 0.0));
    // One sigma outside the left edge, 15.9% is left. The top edge stays sharp.
    assert_pixel(&image, 145, 150, [255, 255, 255, 40]);
    assert_pixel(&image, 200, 119, CLEAR);
    assert_pixel(&image, 200, 120, WHITE);
}

#[test]
fn a_weight_track_gives_the_text_set_in_that_weight() {
    let style =
        |weight: u32| json!({ "font_weight": weight, "font_feature": "kern=0", "underline": true, "font_size": 70 });
    let varied = posed(&text("Hamburg", style(300)), |_, data| data.font_variation.x = 500.0);
    let bold = at_rest(&text("Hamburg", style(800)));
    // The underline keeps the thickness of the lighter weight, so only its ends are compared.
    assert_near(extent(&varied)[..3].try_into().unwrap(), [0, 1, 2].map(|side| extent(&bold)[side]), 0.0);
    let letters = |image: &RgbaImage| kinetype::image::imageops::crop_imm(image, 0, 0, 400, 175).to_image();
    assert!(difference(&letters(&varied), &letters(&bold)) <= 16);
    let fixed = text("Hamburg", json!({ "font": "serif.ttf" }));
    assert_eq!(posed(&fixed, |_, data| data.font_variation.x = 500.0), at_rest(&fixed));
}

#[test]
fn curves_stay_smooth_far_beyond_their_size() {
    let small = scene(json!({ "rect": { "size": [2, 2], "radius": 1 } }));
    let disc = posed(&small, |_, data| data.scale = Vec2::splat(100.0));
    assert_near([area(&disc)], [PI * 10_000.0], 2.0 * PI * 100.0 * 0.06);
}

#[test]
fn motion_blur_smears_only_what_moves() {
    let mut layer = text_layer("I I", json!({ "stroke_width": 3, "shadow": "-100px 0 red" }));
    layer["in"] = json!({ "reveal": false, "tracks": [{ "type": "translation", "from": [0, -300], "to": [0, 300],
        "duration": 1, "character_delay": 0, "application_mode": "interval", "application_interval": 3 }] });
    let picture = |blur: Value| {
        try_build(json!({ "size": [400, 300], "motion_blur": blur, "layers": [layer] })).unwrap().image(0.5).unwrap()
    };
    let (sharp, blurred) = (picture(Value::Null), picture(json!({ "shutter": 360, "samples": 10 })));
    let half = |image: &RgbaImage, left| kinetype::image::imageops::crop_imm(image, left, 0, 200, 300).to_image();
    assert_eq!(half(&blurred, 200), half(&sharp, 200));
    let (sharp, blurred) = (half(&sharp, 0), half(&blurred, 0));
    assert_near([area(&blurred) / area(&sharp)], [1.0], 0.01);
    // Ten samples over the 20 px of one frame lie 18 px from first to last.
    let rows = |image: &RgbaImage| image.rows().filter(|row| row.clone().any(|pixel| pixel[3] > 0)).count() as f32;
    assert_near([rows(&blurred) - rows(&sharp)], [18.0], 2.0);
}
