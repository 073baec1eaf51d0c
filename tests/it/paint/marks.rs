//! Marks on words.

use super::*;

/// The mark alone, since the letters are clear.
fn marked(markup: &str, fields: Value) -> Scene {
    let mut layer = json!({ "text": markup, "markup": true, "style": { "font_size": 40, "color": "#0000" } });
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    scene(layer)
}

#[test]
fn each_kind_lies_where_its_word_is_and_draws_itself_on() {
    for tag in ["mark", "scribble", "circle", "strike"] {
        let scene = marked(&format!("aaaa <{tag}=red>bbbb</{tag}> cc"), json!({}));
        let (first, last) = (&scene.characters()[5], &scene.characters()[8]);
        let (whole, baseline) = (scene.image(scene.duration()).unwrap(), first.origin().y);
        let [left, top, right, bottom] = extent(&whole);
        assert_near([left, right], [first.cell().min.x - 8.0, last.cell().max.x + 8.0], 12.0);
        let (middle, height) = (whole[((left + right) as u32 / 2, baseline as u32 - 13)].0, bottom - top);
        match tag {
            "mark" => assert!(middle == RED && top < baseline - 30.0 && bottom > baseline + 5.0),
            "scribble" => assert!(top > baseline && height < 15.0),
            "circle" => assert!(middle == CLEAR && top < baseline - 35.0 && bottom > baseline + 8.0),
            _ => assert!(middle == RED && height < 12.0),
        }
        let areas = [0.0, 0.3, 0.6, 1.0].map(|share| area(&scene.image(share * scene.duration()).unwrap()));
        assert!(areas[0] == 0.0 && areas.is_sorted_by(|a, b| a < b), "{tag}: {areas:?}");
    }
}

#[test]
fn a_pen_thins_out_where_it_lifts() {
    let scene = marked("<strike>mmmmmmmm</strike>", json!({}));
    let image = scene.image(9.0).unwrap();
    let [left, _, right, _] = extent(&image).map(|it| it as u32);
    let width = |x: u32| (0..300).map(|y| f32::from(image[(x, y)][3]) / 255.0).sum::<f32>();
    assert!(width(right - 6) < 0.6 * width((left + right) / 2));
}

#[test]
fn a_mark_follows_line_breaks_and_motion_and_waits_for_its_words() {
    let scene = marked("a <mark>bb\ncc</mark> d", json!({}));
    let [_, top, _, bottom] = extent(&scene.image(9.0).unwrap());
    assert!(bottom - top > 80.0);
    let shift =
        center(&posed(&scene, |_, data| data.position_offset = Vec2::new(30.0, -20.0))) - center(&at_rest(&scene));
    assert_near(shift.into(), [30.0, -20.0], 0.1);

    let typed = marked("aaaaaaaa<mark>b</mark>", json!({ "cps": 4 }));
    assert!(
        area(&typed.image(1.99).unwrap()) == 0.0
            && typed.duration() > 2.2
            && area(&typed.image(typed.duration()).unwrap()) > 500.0
    );
}

#[test]
fn a_scenes_own_tag_wins_and_a_bad_value_has_its_place() {
    let layer = json!({ "text": "<mark>a</mark>", "markup": true, "style": { "color": "#0000" } });
    let own = try_build(json!({ "tags": { "mark": "wave" }, "layers": [layer] })).unwrap();
    assert_eq!(area(&own.image(1.0).unwrap()), 0.0);
    for text in ["<mark=rde>a</mark>", "<circle:widht=2>a</circle>", "<strike:delay=-1>a</strike>"] {
        assert_eq!(refusal(json!({ "layers": [{ "text": text, "markup": true }] })).0, "layers[0].text");
    }
}
