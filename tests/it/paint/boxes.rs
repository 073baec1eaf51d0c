//! The boxes behind a text.

use super::*;

/// Letters with no colour, so that only the boxes show.
fn boxed(words: &str, scope: &str, box_color: &str) -> Scene {
    let style = json!({ "font_size": 50, "color": "transparent", "box_color": box_color, "box_scope": scope,
        "box_padding": "6px 4px", "box_radius": 0 });
    text(words, style)
}

/// The area of the box around the characters from `first` to `last`.
fn box_area(scene: &Scene, first: usize, last: usize) -> f32 {
    (scene.characters()[last].cell().max - scene.characters()[first].cell().min + Vec2::new(8.0, 12.0))
        .element_product()
}

#[test]
fn a_box_lies_around_the_cells_of_its_scope() {
    let words = boxed("one two ", "word", "red");
    assert_near([area(&at_rest(&words))], [box_area(&words, 0, 2) + box_area(&words, 4, 6)], 2.0);
    let line = boxed("one two ", "line", "red");
    assert_near([area(&at_rest(&line))], [box_area(&line, 0, 6)], 2.0);
    let block = boxed("one\none", "block", "red");
    assert_near([area(&at_rest(&block))], [box_area(&block, 0, 5)], 2.0);
}

#[test]
fn line_boxes_that_overlap_have_one_alpha() {
    let scene = boxed("a long line\nshort\nlonger", "line", "#0008");
    for second in [1.0, 0.4] {
        let image = posed(&scene, |index, data| data.opacity = if (11..16).contains(&index) { second } else { 1.0 });
        let between = scene.characters()[0].cell().max.y as u32;
        (between - 20..between + 5).for_each(|y| assert_pixel(&image, 200, y, [0, 0, 0, 136]));
        assert!(image.pixels().all(|pixel| pixel[3] <= 137));
    }
}

#[test]
fn a_box_grows_and_fades_with_its_characters_without_a_jump() {
    let scene = boxed("grow", "line", "red");
    let at = |time: f32| {
        area(&posed(&scene, |index, data| {
            let progress = (time - index as f32).clamp(0.0, 1.0);
            (data.opacity, data.position_offset.y, data.rotation) =
                (progress, 30.0 * (1.0 - progress), 40.0 * (1.0 - progress));
        }))
    };
    let areas: Vec<f32> = (0..=40).map(|step| at(step as f32 / 10.0)).collect();
    assert_near([areas[0], areas[20], areas[40]], [0.0, box_area(&scene, 0, 1), box_area(&scene, 0, 3)], 2.0);
    assert!(areas.windows(2).all(|pair| (pair[1] - pair[0]).abs() < areas[40] / 10.0), "{areas:?}");
}

#[test]
fn a_box_follows_characters_that_move_as_one_and_stands_still_under_the_others() {
    let scene = boxed("wave", "line", "red");
    let rest = at_rest(&scene);
    let together = posed(&scene, |_, data| data.position_offset = Vec2::new(20.0, -30.0));
    assert_near((center(&together) - center(&rest)).to_array(), [20.0, -30.0], 0.02);
    assert_eq!(posed(&scene, |index, data| data.position_offset.y = [0.0, 30.0][index % 2]), rest);
    let spaced = posed(&scene, |_, data| data.letter_spacing = 10.0);
    assert_near([extent(&spaced)[0], extent(&spaced)[2]], [extent(&rest)[0] - 15.0, extent(&rest)[2] + 15.0], 0.0);
}

#[test]
fn a_box_holds_the_hyphen_that_shows_at_a_break() {
    let style = json!({ "font_size": 50, "max_width": 1, "color": "transparent", "box_color": "red",
        "box_scope": "line", "box_padding": "6px 4px", "box_radius": 0, "line_height": 2 });
    let scene = text("co\u{ad}op", style);
    assert_near([area(&at_rest(&scene))], [box_area(&scene, 0, 2) + box_area(&scene, 3, 4)], 2.0);
}
