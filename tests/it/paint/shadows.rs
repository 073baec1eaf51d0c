//! Shadows and glows.

use super::*;

#[test]
fn a_shadow_has_the_stroke_and_an_offset_that_does_not_turn() {
    let image = posed(&bar(json!({ "stroke_width": 5 })), |_, data| {
        (data.rotation, data.opacity) = (90.0, 0.8);
        (data.shadow_offset, data.shadow_color) = (Vec2::new(100.0, 0.0), Color::linear(0.0, 0.0, 1.0, 0.5));
    });
    for (x, y) in [(265, 150), (334, 150), (300, 95), (300, 204)] {
        assert_pixel(&image, x, y, [0, 0, 255, 102]);
    }
    assert_pixel(&image, 335, 150, CLEAR);
}

#[test]
fn a_blur_radius_is_two_sigmas_in_a_style_and_in_a_track() {
    let styled = at_rest(&bar(json!({ "shadow": "0 90px 9px blue" })));
    assert_pixel(&styled, 145, 240, [0, 0, 255, 40]);
    let tracked = posed(&bar(json!({})), |_, data| {
        (data.shadow_offset.y, data.shadow_blur, data.shadow_color) = (90.0, 9.0, color("blue"));
    });
    assert_eq!(tracked, styled);
}

#[test]
fn the_first_shadow_is_on_top_and_one_with_no_colour_has_the_texts() {
    let image = at_rest(&bar(json!({ "color": "red", "shadow": "10px 0, 20px 0 blue" })));
    assert_pixel(&image, 255, 150, RED);
    assert_pixel(&image, 265, 150, BLUE);
}

#[test]
fn a_blurred_character_casts_a_softer_shadow() {
    // Sigmas of 3.6 and 2.7 make one of 4.5.
    let image = posed(&bar(json!({ "shadow": "0 90px 7.2px blue" })), |_, data| data.blur = Vec2::splat(2.7));
    assert_pixel(&image, 145, 240, [0, 0, 255, 40]);
}

#[test]
fn a_glow_is_far_brighter_than_a_shadow_of_its_colour() {
    let lit = |style: Value| area(&at_rest(&text("glow", style))) - area(&at_rest(&text("glow", json!({}))));
    assert!(lit(json!({ "glow": "20px red" })) > 1.6 * lit(json!({ "shadow": "0 0 20px red" })));
}

#[test]
fn a_glow_with_no_colour_follows_the_tint() {
    let glow = posed(&text("glow", json!({ "glow": "20px" })), |_, data| data.color = color("red"));
    assert!(area(&glow) > 1.2 * area(&at_rest(&text("glow", json!({})))));
    assert!(glow.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255, 0, 0]));
}

#[test]
fn a_glow_in_their_own_colour_does_not_drown_heavy_letters() {
    let style = |glow: &str| json!({ "font_weight": 900, "glow": glow });
    let (plain, lit) = (at_rest(&text("game", style("none"))), at_rest(&text("game", style("24px"))));
    // The two layers together stay under 70%.
    let around = plain.pixels().zip(lit.pixels()).filter(|(plain, _)| plain[3] == 0);
    let densest = around.map(|(_, lit)| lit[3]).max().unwrap();
    assert!((64..=179).contains(&densest), "{densest}");
}

#[test]
fn outlined_letters_glow_from_their_stroke() {
    let image =
        at_rest(&bar(json!({ "color": "transparent", "stroke_width": 3, "stroke_color": "blue", "glow": "8px" })));
    assert_pixel(&image, 200, 150, CLEAR);
    assert!([144, 152].iter().all(|&x| image[(x, 150)][2] == 255 && image[(x, 150)][3] > 60));
}

#[test]
fn an_automatic_size_holds_shadows_glows_boxes_and_turns_and_little_more() {
    let styles = [
        json!({ "shadow": "-30px 20px 10px blue" }),
        json!({ "glow": "15px" }),
        json!({ "box_color": "red" }),
        json!({ "arc": 120 }),
    ];
    for style in styles {
        let mut layer = text_layer("Ojo", style.clone());
        layer["in"] = json!({ "defaults": { "duration": 0.1, "character_delay": 0 }, "tracks": [
            { "type": "rotation", "from": 40, "to": 40 }, { "type": "blur", "from": 1, "to": 1 }] });
        let tight = try_build(json!({ "size": "auto", "layers": [layer] })).unwrap().image(0.0).unwrap();
        let roomy = scene(layer).image(0.0).unwrap();
        assert_near([area(&tight) / area(&roomy)], [1.0], 3e-3);
        let inked = || ink(&roomy).map(|(point, _)| point.as_vec2());
        let size = inked().reduce(Vec2::max).unwrap() - inked().reduce(Vec2::min).unwrap();
        assert!(tight.width() as f32 <= size.x + 22.0 && tight.height() as f32 <= size.y + 22.0, "{style}");
    }
}
