//! Credits and tickers.

use super::*;

fn lines(count: usize, separator: &str) -> String {
    (0..count).map(|line| format!("Name {}", line % 10)).collect::<Vec<_>>().join(separator)
}

#[test]
fn a_layer_crosses_the_canvas_at_its_speed_which_sets_its_length() {
    for (direction, duration, seen) in [
        ("up", 3.6, [150.0, 200.0, 250.0, 260.0]),
        ("down", 3.6, [150.0, 40.0, 250.0, 100.0]),
        ("left", 5.0, [300.0, 120.0, 400.0, 180.0]),
        ("right", 5.0, [0.0, 120.0, 100.0, 180.0]),
    ] {
        let scene = scene(json!({ "rect": [100, 60], "scroll": { "direction": direction, "speed": 100 } }));
        assert!((scene.duration() - duration).abs() < 1e-6, "{direction}: {}", scene.duration());
        assert_eq!(extent(&scene.image(1.0).unwrap()), seen);
        assert_eq!([0.0, duration].map(|time| area(&scene.image(time).unwrap())), [0.0; 2]);
    }
}

#[test]
fn only_what_is_seen_is_drawn_and_it_is_what_moving_all_would_show() {
    let style = json!({ "font_size": 30, "shadow": "0 40px 0 red", "box_color": "navy", "box_scope": "word", "max_width": 99_000 });
    let row = json!({ "text": "{item}", "style": { "font_size": 30 }, "loop": "wave" });
    for (direction, separator) in [("up", "\n"), ("left", " ")] {
        let text = json!({ "text": lines(400, separator), "style": style, "loop": "wave" });
        let list = json!({ "stack": { "direction": if direction == "up" { "column" } else { "row" } }, "max_width": 99_000, "repeat": "{names}", "group": [row] });
        for mut layer in [text, list] {
            let build = |layer: &Value| {
                try_build(json!({ "size": [400, 300], "variables": { "names": lines(400, "\n") }, "layers": [layer] }))
                    .unwrap()
            };
            layer["scroll"] = json!({ "direction": direction, "speed": 100 });
            let scrolling = build(&layer);
            assert!(scrolling.warnings().is_empty());
            let shift = scrolling.layers().next().unwrap().transform_at(70.0).unwrap().z_axis;
            (layer["scroll"], layer["offset"]) = (Value::Null, json!([shift.x, shift.y]));
            let (mut renderer, expected) = (scrolling.renderer(), build(&layer).image(70.0).unwrap());
            assert!(
                area(&expected) > 500.0 && difference(&renderer.render(70.0).unwrap().to_image(), &expected) <= 1,
                "{direction}"
            );
            let list = renderer.display_list(70.0).unwrap();
            assert!(list.glyphs().count() < 150, "{}", list.glyphs().count());
            assert!(
                list.glyphs().all(|glyph| !scrolling.characters()[glyph.character().unwrap()].text().trim().is_empty())
            );
        }
    }
}

#[test]
fn a_ticker_does_not_wrap_and_runs_the_way_that_its_text_is_read() {
    for (text, sign) in [("a long line that is wider than the canvas", -1.0), ("مرحبا", 1.0)] {
        let style = json!({ "font": "arabic.ttf", "font_size": 60 });
        let scene = scene(json!({ "text": text, "style": style, "scroll": { "direction": "start", "speed": 50 } }));
        let place = |time| scene.transforms(time).unwrap()[0].z_axis.x;
        assert_near(
            [place(2.0) - place(1.0), scene.characters().last().unwrap().line() as f32],
            [50.0 * sign, 0.0],
            1e-3,
        );
    }
}

#[test]
fn a_crawl_comes_in_at_the_edge_and_ends() {
    let layer = json!({ "text": lines(20, "\n"), "style": { "font_size": 40 }, "anchor": "bottom", "rotation_x": 60, "scroll": { "speed": 200 } });
    let scene = scene(layer);
    let width = |time| ink_width(&scene, time);
    assert_eq!(area(&scene.image(0.0).unwrap()), 0.0);
    assert!(scene.duration() < 12.0 && width(1.0) > 2.0 * width(6.0));
}
