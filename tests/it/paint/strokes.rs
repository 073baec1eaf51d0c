//! Strokes, and the order of the passes.

use std::f32::consts::PI;

use super::*;

/// The area of the bar with a stroke of `width` px.
fn stroked_area(width: f32) -> f32 {
    6000.0 + 320.0 * width + PI * width * width
}

#[test]
fn strokes_lie_outside_one_another() {
    let image =
        at_rest(&bar(json!({ "stroke_width": 5, "stroke_color": "red", "stroke": ["4px transparent", "3px blue"] })));
    for (x, expected) in
        [(150, WHITE), (149, RED), (145, RED), (144, CLEAR), (141, CLEAR), (140, BLUE), (138, BLUE), (137, CLEAR)]
    {
        assert_pixel(&image, x, 150, expected);
    }
}

#[test]
fn a_stroke_does_not_show_through_a_half_transparent_fill() {
    let scene = bar(json!({ "stroke_width": 5, "stroke_color": "red" }));
    let faded = posed(&scene, |_, data| (data.opacity, data.position_offset.x) = (0.5, 0.5));
    assert_pixel(&faded, 200, 150, [255, 255, 255, 128]);
    assert_pixel(&faded, 147, 150, [255, 0, 0, 128]);
    assert_pixel(&faded, 150, 150, [255, 128, 128, 128]);
    // The tint's alpha fades only the fill.
    let hollow = posed(&scene, |_, data| data.color = Color::TRANSPARENT);
    assert_pixel(&hollow, 200, 150, CLEAR);
    assert_pixel(&hollow, 147, 150, RED);
}

#[test]
fn tracks_widen_and_recolour_the_first_stroke() {
    let scene = bar(json!({ "stroke_width": 4, "stroke": "2px blue" }));
    for (added, width) in [(6.5, 12.5), (-1.0, 5.0), (-50.0, 2.0)] {
        assert_near([area(&posed(&scene, |_, data| data.stroke_width = added))], [stroked_area(width)], 4.0);
    }
    let image = posed(&scene, |_, data| data.stroke_color = color("red"));
    assert_pixel(&image, 147, 150, RED);
    assert_pixel(&image, 144, 150, BLUE);
}

#[test]
fn a_stroke_grows_from_nothing_and_merges_with_its_neighbours() {
    let scene = text("Hill", json!({}));
    assert!(difference(&posed(&scene, |_, data| data.stroke_width = 0.005), &at_rest(&scene)) <= 4);
    let wide = posed(&scene, |_, data| (data.stroke_width, data.opacity) = (14.0, 0.5));
    assert!(difference(&wide, &posed(&text("Hill", json!({ "stroke_width": 14 })), |_, data| data.opacity = 0.5)) <= 1);
    assert!(matches!(wide.pixels().map(|pixel| pixel[3]).max(), Some(127..=129)));
}

#[test]
fn strokes_merge_across_lines() {
    let scene = text("Hill\nTop", json!({ "stroke_width": 20, "line_height": 0.9 }));
    assert!(alpha_error(&posed(&scene, |_, data| data.opacity = 0.5), &at_rest(&scene), 0.5) <= 2.0);
}

#[test]
fn a_stroke_transforms_with_its_character() {
    let image = posed(&bar(json!({ "stroke_width": 10 })), |_, data| data.scale = Vec2::new(2.0, 0.5));
    assert_near(extent(&image), [80.0, 130.0, 320.0, 170.0], 0.0);
}

#[test]
fn all_shadows_come_before_all_strokes_and_all_strokes_before_all_fills() {
    let scene = text("II", json!({ "stroke_width": 30, "stroke_color": "red" }));
    let image = posed(&scene, |index, data| {
        (data.position_offset.y, data.shadow_color, data.shadow_offset) =
            (index as f32, color("blue"), Vec2::new(-20.0, 0.0));
    });
    let first = scene.characters()[0].cell().min.midpoint(scene.characters()[0].cell().max).x as u32;
    assert_pixel(&image, first, 150, WHITE);
    assert_pixel(&image, first - 15, 150, RED);
    assert_pixel(&image, first - 45, 150, BLUE);
}
