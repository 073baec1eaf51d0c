//! Frame data that no preset would give, and a renderer's freedom from its own past.

use super::*;

type Setter = fn(&mut AnimationFrameData, f32);

const FIELDS: [Setter; 30] = [
    |data, value| data.opacity = value,
    |data, value| data.letter_spacing = value,
    |data, value| data.rotation = value,
    |data, value| data.position_offset = Vec2::splat(value),
    |data, value| data.scale = Vec2::splat(value),
    |data, value| data.shear.x = value,
    |data, value| (data.pivot, data.rotation) = (Vec2::splat(value), 10.0),
    |data, value| (data.shadow_offset, data.shadow_color) = (Vec2::splat(value), Color::BLACK),
    |data, value| data.color = Color::linear(value, value, value, value),
    |data, value| data.shadow_color = Color::linear(value, value, value, value),
    |data, value| data.blur = Vec2::splat(value),
    |data, value| data.fill_color = Color::linear(value, value, value, value),
    |data, value| data.stroke_width = value,
    |data, value| data.stroke_color = Color::linear(value, value, value, value),
    |data, value| (data.shadow_blur, data.shadow_color) = (value, Color::BLACK),
    |data, value| data.line_spacing = value,
    |data, value| data.rotation_x = value,
    |data, value| data.rotation_y = value,
    |data, value| data.font_variation = Vec2::splat(value),
    |data, value| data.draw = value,
    |data, value| data.wipe = value,
    |data, value| data.write = value,
    |data, value| data.scramble = value,
    |data, value| data.shine = value,
    |data, value| data.path_offset = value,
    |data, value| data.image_offset = Vec2::splat(value),
    |data, value| (data.extrude, data.rotation_y) = (value, 60.0),
    |data, value| (data.long_shadow, data.depth_color) = (value, Color::linear(value, value, value, value)),
    |data, value| (data.bevel, data.metallic) = (value, value),
    |data, value| (data.extrude, data.bevel, data.depth_angle, data.light_angle) = (4.0, 2.0, value, value),
];

fn ornate(arc: f32) -> Scene {
    let style = json!({ "font": ["Inter", "emoji-cbdt.ttf"], "font_size": 16, "stroke_width": 1, "shadow": "1px 1px 2px red",
        "underline": true, "box_color": "#0008", "box_scope": "line", "fill": "radial-gradient(red, blue)", "arc": arc });
    try_build(json!({ "size": [48, 48], "layers": [text_layer("Ag\n😀", style)] })).unwrap()
}

fn assert_absurd_values_leave_no_trace(scene: &Scene) {
    let (rest, mut renderer) = (at_rest(scene), scene.renderer());
    let identity = [AnimationFrameData::IDENTITY; 3];
    for (field, set) in FIELDS.iter().enumerate() {
        for value in [0.0, 90.0, 1e6, -1e30, 1e30, f32::INFINITY, f32::NAN] {
            let mut frame = identity;
            frame.iter_mut().for_each(|data| set(data, value));
            renderer.render_data(&frame).unwrap();
            assert!(renderer.render_data(&identity).unwrap().to_image() == rest, "field {field} at {value}");
        }
    }
}

#[test]
fn absurd_values_are_drawn_and_leave_no_trace_on_the_next_frame() {
    assert_absurd_values_leave_no_trace(&ornate(0.0));
}

#[test]
fn absurd_values_on_an_arc_are_drawn_and_leave_no_trace() {
    assert_absurd_values_leave_no_trace(&ornate(90.0));
}

#[test]
fn absurd_values_with_depth_are_drawn_and_leave_no_trace() {
    let style = json!({ "font_size": 12, "extrude": 4, "bevel": 1, "long_shadow": 6 });
    assert_absurd_values_leave_no_trace(
        &try_build(json!({ "size": [24, 24], "layers": [text_layer("ATI", style)] })).unwrap(),
    );
}

#[test]
fn a_frame_does_not_depend_on_those_before_it() {
    let scene = ornate(0.0);
    let mut renderer = scene.renderer();
    for (field, set) in FIELDS.iter().enumerate() {
        for value in [0.3, 0.6, 3.0] {
            let mut frame = [AnimationFrameData::IDENTITY; 3];
            frame.iter_mut().for_each(|data| set(data, value));
            let fresh = posed(&scene, |_, data| set(data, value));
            assert!(renderer.render_data(&frame).unwrap().to_image() == fresh, "field {field} at {value}");
        }
    }
}

#[test]
fn a_vast_scale_fills_the_canvas_and_none_or_a_far_offset_leaves_it_empty() {
    let scene = bar(json!({ "stroke_width": 2 }));
    assert!(posed(&scene, |_, data| data.scale = Vec2::splat(1e6)).pixels().all(|pixel| pixel.0 == WHITE));
    assert_eq!(area(&posed(&scene, |_, data| data.scale = Vec2::ZERO)), 0.0);
    assert_eq!(area(&posed(&scene, |_, data| data.position_offset.x = 1e30)), 0.0);
}
