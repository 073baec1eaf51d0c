//! The pixel side of `tests/text-cases.json`. The cases of emoji are in `emoji.rs`.

use super::*;

const MORNING: &str = "صباح الخير";

fn arabic(words: &str, mut style: Value) -> Scene {
    style["font"] = json!("arabic.ttf");
    text(words, style)
}

/// How many separate patches of pixels `is_inside` picks.
fn patches(image: &RgbaImage, is_inside: impl Fn([u8; 4]) -> bool) -> usize {
    let width = image.width() as usize;
    let mut left: Vec<bool> = image.pixels().map(|pixel| is_inside(pixel.0)).collect();
    let mut count = 0;
    while let Some(start) = left.iter().position(|&is_left| is_left) {
        let mut stack = vec![start];
        while let Some(at) = stack.pop() {
            if left.get_mut(at).is_some_and(std::mem::take) {
                stack.extend([at + 1, at.wrapping_sub(1), at + width, at.wrapping_sub(width)]);
            }
        }
        count += 1;
    }
    count
}

#[test]
fn arabic_joins_are_no_darker_or_lighter_at_half_opacity() {
    for style in [json!({}), json!({ "stroke_width": 3 }), json!({ "fill": "linear-gradient(90deg, red, blue)" })] {
        let scene = arabic(MORNING, style.clone());
        let half = posed(&scene, |_, data| data.opacity = 0.5);
        assert!(alpha_error(&half, &at_rest(&scene), 0.5) <= 2.0, "{style}");
    }
}

#[test]
fn a_join_is_solid_wherever_it_falls_in_a_pixel() {
    // Seen, lam and meem are one patch of ink, which a seam would cut.
    let scene = arabic("سلم", json!({}));
    for step in 0..8 {
        let image = posed(&scene, |_, data| (data.opacity, data.position_offset.x) = (0.5, step as f32 / 8.0));
        let row = scene.characters()[1].origin().y as u32 - 3;
        for join in [0, 1].map(|index| scene.characters()[index].cell().min.x as u32) {
            (join - 2..=join + 2).for_each(|x| assert_pixel(&image, x, row, [255, 255, 255, 128]));
        }
    }
}

#[test]
fn joins_hold_between_two_colours_and_in_a_shadow() {
    let scene = arabic(MORNING, json!({}));
    let whole = at_rest(&scene);
    for opacity in [0.5, 1.0] {
        let striped =
            posed(&scene, |index, data| (data.opacity, data.color) = (opacity, color(["red", "blue"][index % 2])));
        let mut solid = striped.pixels().zip(whole.pixels()).filter(|(_, whole)| whole[3] == 255);
        assert!(solid.all(|(pixel, _)| (f32::from(pixel[3]) - 255.0 * opacity).abs() <= 2.0));
        // A small glyph that is drawn alone is mixed from cached masks, which moves its edge pixels by up to 3%.
        assert_near([alpha_error(&striped, &whole, opacity)], [0.0], 0.03 * 255.0 * opacity);
    }
    let shadow = posed(&scene, |_, data| (data.color, data.shadow_color) = (Color::TRANSPARENT, color("#0008")));
    assert!(alpha_error(&shadow, &whole, 136.0 / 255.0) <= 1.0);
}

#[test]
fn a_join_between_two_opacities_is_no_stronger_or_fainter_than_they_are() {
    let scene = arabic("سلم", json!({}));
    let image = posed(&scene, |index, data| data.opacity = [0.8, 0.7, 0.6][index]);
    let solid: Vec<u8> = image
        .pixels()
        .zip(at_rest(&scene).pixels())
        .filter(|(_, whole)| whole[3] == 255)
        .map(|(pixel, _)| pixel[3])
        .collect();
    assert_near([solid.iter().min(), solid.iter().max()].map(|alpha| f32::from(*alpha.unwrap())), [153.0, 204.0], 2.0);
}

#[test]
fn joins_hold_while_a_word_turns_as_one() {
    let turned = |opacity: f32| {
        let mut layer = text_layer(MORNING, json!({ "font": "arabic.ttf" }));
        layer["in"] = json!({ "pivot_group": "word", "defaults": { "duration": 1, "character_delay": 0 }, "tracks": [
            { "type": "rotation", "from": 21, "to": 21 }, { "type": "opacity", "from": opacity, "to": opacity }] });
        scene(layer).image(0.5).unwrap()
    };
    assert!(alpha_error(&turned(0.5), &turned(1.0), 0.5) <= 1.0);
}

#[test]
fn letter_spacing_opens_no_join() {
    let joined = arabic("سلم", json!({}));
    assert_eq!(posed(&joined, |_, data| data.letter_spacing = 20.0), at_rest(&joined));
    // Of the nine gaps, those after the two alefs and on both sides of the space are not joins.
    let scene = arabic(MORNING, json!({ "font_size": 50 }));
    let width = |[left, _, right, _]: [f32; 4]| right - left;
    let gained = width(extent(&posed(&scene, |_, data| data.letter_spacing = 10.0))) - width(extent(&at_rest(&scene)));
    assert_near([gained], [40.0], 0.0);
}

#[test]
fn lam_alef_is_drawn_once_with_the_lam() {
    let scene = arabic("سلام", json!({}));
    let only = |shown: &[usize]| posed(&scene, |index, data| data.opacity = f32::from(shown.contains(&index)));
    assert_eq!(area(&only(&[2])), 0.0);
    assert_eq!(only(&[1]), only(&[1, 2]));
    assert_eq!(only(&[0, 1, 3]), at_rest(&scene));
}

#[test]
fn marks_and_vowel_signs_move_with_their_character() {
    for (words, font) in [("क्षत्रिय", "devanagari.ttf"), ("ที่นี่มีน้ำ", "thai.ttf")]
    {
        let scene = text(words, json!({ "font": font }));
        let alone = |offset: Vec2| {
            posed(&scene, |index, data| (data.opacity, data.position_offset) = (f32::from(index == 1), offset))
        };
        let moved = center(&alone(Vec2::new(30.0, 40.0))) - center(&alone(Vec2::ZERO));
        assert_near(moved.to_array(), [30.0, 40.0], 0.01);
    }
}

#[test]
fn every_letter_of_a_would_be_ligature_has_ink() {
    let scene = text("office", json!({ "font": "serif.ttf" }));
    for shown in 0..6 {
        assert!(area(&posed(&scene, |index, data| data.opacity = f32::from(index == shown))) > 300.0);
    }
}

#[test]
fn decomposed_accents_give_the_same_pixels() {
    assert_eq!(at_rest(&text("Vie\u{323}\u{302}t Nam", json!({}))), at_rest(&text("Vi\u{1ec7}t Nam", json!({}))));
}

#[test]
fn ink_outside_the_cell_is_not_cut_by_an_automatic_size() {
    let layer = text_layer("Ẳ Ǻ ʃ jÿ", json!({ "font_size": 60, "stroke_width": 8 }));
    let tight = try_build(json!({ "size": "auto", "layers": [layer] })).unwrap().image(0.0).unwrap();
    let roomy = at_rest(&scene(layer));
    assert_near([area(&tight) / area(&roomy)], [1.0], 1e-3);
    let [left, top, right, bottom] = extent(&roomy);
    assert_near([tight.width() as f32, tight.height() as f32], [right - left + 1.0, bottom - top + 1.0], 2.0);
}

#[test]
fn overlapping_contours_leave_no_line_and_no_patch() {
    let style = |stroke: f32| json!({ "font_size": 90, "font_weight": 650, "stroke_width": stroke });
    let fill = at_rest(&text("4 A & Ø", style(0.0)));
    let half = posed(&text("4 A & Ø", style(4.0)), |_, data| data.opacity = 0.5);
    let inside = fill.pixels().zip(half.pixels()).filter(|(fill, _)| fill[3] == 255);
    assert!(inside.clone().count() > 4000);
    assert!(inside.into_iter().all(|(_, pixel)| pixel.0 == [255, 255, 255, 128]));
    assert!(half.pixels().all(|pixel| pixel[3] <= 129));
}

#[test]
fn thick_strokes_have_no_spikes_or_holes_and_cover_no_fill() {
    let style = |stroke: f32| json!({ "font_size": 80, "stroke_width": stroke });
    let (fill, stroked) = (at_rest(&text("WAVY", style(0.0))), at_rest(&text("WAVY", style(20.0))));
    let solid: Vec<DVec2> = ink(&fill).filter(|(_, alpha)| *alpha >= 0.5).map(|(point, _)| point).collect();
    for (x, y, pixel) in stroked.enumerate_pixels().step_by(23) {
        let point = DVec2::new(x.into(), y.into()) + 0.5;
        let distance = solid.iter().map(|other| other.distance(point)).fold(f64::MAX, f64::min);
        assert!(distance > 19.0 || pixel[3] == 255, "a hole at {point}");
        assert!(distance < 22.5 || pixel[3] == 0, "a spike at {point}");
    }
    assert!(fill.pixels().zip(stroked.pixels()).all(|(fill, pixel)| fill[3] < 255 || pixel.0 == WHITE));
    assert_eq!(patches(&stroked, |pixel| pixel[3] > 0), 1);
}

#[test]
fn slow_motion_keeps_to_its_path_and_its_area() {
    for size in [26, 200] {
        let scene = try_build(json!({ "size": [size * 5 / 2, size * 3 / 2], "layers": [text_layer("Slow", json!({ "font_size": size }))] })).unwrap();
        let rest = at_rest(&scene);
        let (rest_center, rest_area) = (center(&rest), area(&rest));
        let pivot = Vec2::new(10.0, 20.0);
        for frame in (1..60).step_by(if size == 26 { 1 } else { 13 }) {
            let (offset, scale) = (Vec2::new(2.0, 1.0) * frame as f32 / 60.0, 1.0 + 0.02 * frame as f32 / 60.0);
            let moved = posed(&scene, |_, data| data.position_offset = offset);
            assert_near(center(&moved).to_array(), (rest_center + offset).to_array(), 0.05);
            let grown = posed(&scene, |index, data| {
                let cell = scene.characters()[index].cell();
                (data.scale, data.pivot) = (Vec2::splat(scale), (pivot - cell.min) / cell.size());
            });
            assert_near(center(&grown).to_array(), (pivot + (rest_center - pivot) * scale).to_array(), 0.05);
            assert_near([area(&moved) / rest_area, area(&grown) / rest_area], [1.0, scale * scale], 0.01);
        }
    }
}

#[test]
fn a_typewriter_does_not_shift_what_has_appeared() {
    let scene = text("Centred text\non two lines", json!({ "font_size": 50 }));
    let whole = at_rest(&scene);
    for count in [3, 12, 17] {
        let typed = posed(&scene, |index, data| data.opacity = f32::from(index < count));
        let inked = || typed.pixels().zip(whole.pixels()).filter(|(typed, _)| typed[3] > 0);
        assert!(inked().count() > 500 && inked().all(|(typed, whole)| typed[3].abs_diff(whole[3]) <= 8));
    }
}

#[test]
fn white_has_no_dark_fringe() {
    for style in [json!({}), json!({ "glow": "12px" }), json!({ "shadow": "3px 3px 6px #fff8" })] {
        let scene = text("White", style);
        let image = posed(&scene, |index, data| {
            (data.rotation, data.opacity, data.blur) = (9.0 * index as f32, 0.6, Vec2::splat(index as f32));
        });
        assert!(area(&image) > 1000.0 && image.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255; 3]));
    }
}

#[test]
fn odd_white_space_draws_nothing() {
    assert_eq!(area(&at_rest(&text("\u{a0}\t\u{ad}\u{200b}\r\n\r\n ", json!({ "stroke_width": 5 })))), 0.0);
}

#[test]
fn an_entrance_ends_on_the_unanimated_picture() {
    let mut layer = text_layer(
        "AVfj سلام",
        json!({ "font": ["Inter", "arabic.ttf"], "font_size": 70, "stroke_width": 4, "glow": "8px" }),
    );
    let still = scene(layer.clone()).image(0.0).unwrap();
    layer["in"] = json!({ "defaults": { "duration": 1, "character_delay": 0.1 }, "tracks": [
        { "type": "scale", "from": 9 }, { "type": "rotation", "from": 0, "to": 720 }, { "type": "draw", "from": 0 }] });
    assert_eq!(difference(&scene(layer).image(5.0).unwrap(), &still), 0);
}
