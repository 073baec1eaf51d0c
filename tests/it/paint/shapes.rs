//! Paths, ellipses, lines and dashes.

use std::f32::consts::PI;

use super::*;

fn picture(shape: Value, style: Value) -> RgbaImage {
    scene(json!({ "shape": shape, "style": style })).image(0.0).unwrap()
}

#[test]
fn a_shape_is_placed_by_its_box_and_painted_as_a_rect_is() {
    let triangle = picture(json!("M500 500 h100 v60 Z"), json!({}));
    assert_near([area(&triangle), extent(&triangle)[2], extent(&triangle)[1]], [3000.0, 250.0, 120.0], 1.0);
    assert_near([area(&picture(json!({ "path": "M0 0 h10 v6 Z", "size": [200, 60] }), json!({})))], [3000.0], 1.0);
    assert_near([area(&picture(json!({ "ellipse": [200, 100] }), json!({})))], [PI * 5000.0], 15.0);
    let ring = picture(json!({ "ellipse": [100, 100] }), json!({ "color": "transparent", "stroke_width": 10 }));
    assert_near([area(&ring)], [PI * (3600.0 - 2500.0)], 10.0);
    let style = json!({ "fill": "linear-gradient(red, blue)", "shadow": "5px 5px #000" });
    assert!(
        difference(
            &picture(json!("M0 0 h100 v60 h-100 Z"), style.clone()),
            &scene(json!({ "rect": [100, 60], "style": style })).image(0.0).unwrap()
        ) <= 1
    );
}

#[test]
fn an_open_path_is_a_line_that_is_drawn_from_its_start() {
    let style = json!({ "stroke_width": 10, "stroke_color": "red", "stroke_cap": "butt" });
    let line = scene(json!({ "shape": "M200 0 L0 0", "style": style }));
    assert_eq!(extent(&at_rest(&line)), [100.0, 145.0, 300.0, 155.0]);
    let quarter = posed(&line, |_, data| data.draw = 0.25);
    assert_eq!(extent(&quarter), [250.0, 145.0, 300.0, 155.0]);
    assert_pixel(&quarter, 270, 150, RED);
    assert_near([area(&picture(json!("M0 0 L200 0"), json!({ "stroke_width": 10 })))], [2000.0 + PI * 25.0], 2.0);
    assert!(area(&picture(json!("M0 0 L200 0"), json!({}))) > 200.0, "a line with no stroke is still seen");
}

#[test]
fn dashes_take_their_share_of_a_line_and_of_an_outline() {
    let style = json!({ "color": "transparent", "stroke_width": 10, "stroke_cap": "butt", "stroke_dash": "15 5" });
    assert_near([area(&picture(json!("M0 0 L200 0"), style.clone()))], [1500.0], 1.0);
    assert_near(
        [area(&picture(json!({ "ellipse": [200, 200] }), style))],
        [0.75 * PI * (110.0 * 110.0 - 10_000.0)],
        60.0,
    );
}

#[test]
fn a_bad_shape_is_refused() {
    for shape in [json!("M0 0 X"), json!(""), json!("M0 0 L1e30 0"), json!({}), json!({ "ellipse": [-1, 1] })] {
        assert!(refusal(json!({ "layers": [{ "shape": shape }] })).0.starts_with("layers[0].shape"));
    }
}
