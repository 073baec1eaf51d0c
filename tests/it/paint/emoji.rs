//! Colour glyphs and picture layers.

use super::*;

/// The pixel at `x` and `y` ems from the origin of the scene's first character.
fn at(scene: &Scene, image: &RgbaImage, x: f32, y: f32) -> [f32; 4] {
    let point = scene.characters()[0].origin() + Vec2::new(x, y) * 100.0;
    image[(point.x as u32, point.y as u32)].0.map(f32::from)
}

#[test]
fn colour_glyphs_have_their_fonts_colours() {
    let (red, blue, clear, purple) = (RED, BLUE, CLEAR, [128, 0, 128, 255]);
    let cases = [
        ("boxes-colr0.ttf", "A", [(0.3, -0.4, red), (0.7, -0.4, blue)]),
        ("boxes-colr0.ttf", "B", [(0.3, -0.4, red), (0.7, -0.4, [0, 255, 0, 255])]),
        ("boxes-colr1.ttf", "A", [(0.3, -0.4, [191, 0, 64, 255]), (0.5, -0.1, purple)]),
        ("boxes-colr1.ttf", "B", [(0.7, -0.4, purple), (0.15, -0.05, blue)]),
        ("boxes-colr1.ttf", "C", [(0.5, -0.7, [191, 0, 64, 255]), (0.5, -0.1, [64, 0, 191, 255])]),
        ("boxes-colr1.ttf", "D", [(0.3, -0.4, clear), (0.7, -0.4, red)]),
        ("boxes-colr1.ttf", "E", [(0.7, -0.05, clear), (0.7, -0.85, blue)]),
        ("boxes-sbix.ttf", "A", [(0.5, -0.7, red), (0.5, -0.1, blue)]),
    ];
    for (font, letter, points) in cases {
        let scene = text(letter, json!({ "font": font, "color": "lime" }));
        let image = at_rest(&scene);
        for (x, y, expected) in points {
            assert_near(at(&scene, &image, x, y), expected.map(f32::from), 5.0);
        }
    }
}

#[test]
fn colour_glyphs_turn_with_their_character() {
    for (font, x, y) in [("boxes-colr0.ttf", 0.7, -0.4), ("boxes-sbix.ttf", 0.5, -0.1)] {
        let scene = text("A", json!({ "font": font }));
        let character = &scene.characters()[0];
        let middle = (character.origin() + Vec2::new(50.0, -40.0) - character.cell().min) / character.cell().size();
        let turned = posed(&scene, |_, data| (data.rotation, data.pivot) = (180.0, middle));
        assert_near(at(&scene, &turned, x, y), RED.map(f32::from), 0.0);
    }
}

#[test]
fn emoji_fade_as_one_picture_and_cast_their_own_shape() {
    for font in ["emoji-colr1.ttf", "emoji-cbdt.ttf"] {
        let scene = text("👩🏽‍🚀🇧🇷", json!({ "font": font }));
        let whole = at_rest(&scene);
        assert!(whole.pixels().any(|pixel| pixel[3] == 255 && pixel[1] > 120 && pixel[0] < 60), "no green flag");
        let half = posed(&scene, |_, data| data.opacity = 0.5);
        assert!(alpha_error(&half, &whole, 0.5) <= 1.0);
        assert!(half.pixels().zip(whole.pixels()).all(|(a, b)| b[3] < 255 || (0..3).all(|i| a[i].abs_diff(b[i]) <= 1)));
        let shadow = posed(&scene, |_, data| (data.color, data.shadow_color) = (Color::TRANSPARENT, color("blue")));
        assert!(alpha_error(&shadow, &whole, 1.0) <= 1.0);
        assert!(shadow.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [0, 0, 255]));
    }
}

#[test]
fn flags_and_sequences_stay_whole_under_letter_spacing() {
    for words in ["🇧🇷🇯🇵🇰🇪", "👩🏽‍🚀👨‍👩‍👧7️⃣"] {
        let scene = text(words, json!({ "font": "emoji-colr1.ttf", "font_size": 60 }));
        let spaced = posed(&scene, |_, data| data.letter_spacing = 30.0);
        assert_eq!(spaced, posed(&scene, |index, data| data.position_offset.x = 30.0 * (index as f32 - 1.0)));
    }
}

#[test]
fn a_picture_layer_is_tinted_rounded_and_blurred_in_its_own_colours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("logo.png");
    RgbaImage::from_fn(100, 60, |x, _| if x < 50 { WHITE } else { BLUE }.into()).save(&path).unwrap();
    let scene = scene(json!({ "image": { "path": path, "radius": 20 }, "style": { "color": "red" } }));
    let image = at_rest(&scene);
    assert_pixel(&image, 170, 150, WHITE);
    assert_pixel(&image, 230, 150, BLUE);
    assert_near([area(&image)], [6000.0 - (4.0 - std::f32::consts::PI) * 400.0], 4.0);
    assert_pixel(&posed(&scene, |_, data| data.color = color("red")), 170, 150, RED);
    // The pixel's centre is a tenth of a sigma into the blue: 46% of it is white.
    assert_pixel(&posed(&scene, |_, data| data.blur = Vec2::splat(5.0)), 200, 150, [117, 117, 255, 255]);
}
