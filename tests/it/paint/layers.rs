//! Layers' transforms, opacities, blend modes, mattes and groups.

use super::*;

fn layers(layers: Value) -> Scene {
    try_build(json!({ "size": [400, 300], "layers": layers })).unwrap()
}

/// From (150, 120) to (250, 180), with these further fields.
fn bar_with(color: &str, fields: Value) -> Value {
    let mut layer = bar_layer(json!({ "color": color }));
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn picture(list: Value) -> RgbaImage {
    layers(list).image(0.0).unwrap()
}

#[test]
fn a_layer_is_scaled_then_turned_about_its_anchor_and_then_moved() {
    let fields =
        json!({ "anchor": "top_left", "position": [150, 120], "scale": [0.5, 2], "rotation": 90, "offset": [7, 9] });
    assert_eq!(extent(&picture(json!([bar_with("red", fields)]))), [37.0, 129.0, 157.0, 179.0]);
}

#[test]
fn a_group_fades_as_one_picture() {
    let image = picture(
        json!([{ "group": [bar_with("red", json!({})), bar_with("blue", json!({ "offset": [50, 0] }))], "opacity": 0.5 }]),
    );
    assert_pixel(&image, 160, 150, [255, 0, 0, 128]);
    assert_pixel(&image, 220, 150, [0, 0, 255, 128]);
}

#[test]
fn a_groups_box_holds_its_childrens_transforms_and_goes_to_its_position() {
    let children = json!([bar_with("red", json!({})), bar_with("red", json!({ "offset": [50, 40] }))]);
    let image = picture(
        json!([{ "group": [{ "group": children, "anchor": "top_left", "position": [10, 20], "scale": 2 }], "offset": [1, 1] }]),
    );
    assert_eq!(extent(&image), [11.0, 21.0, 311.0, 221.0]);
}

#[test]
fn a_rect_lies_around_a_layer_where_its_groups_put_it() {
    let group = json!({ "group": [bar_with("#0000", json!({ "id": "bar", "scale": 0.5 }))], "offset": [20, 0] });
    assert_eq!(extent(&picture(json!([{ "rect": { "around": "bar" } }, group]))), [195.0, 135.0, 245.0, 165.0]);
}

#[test]
fn childrens_times_count_from_their_groups_start_and_end_with_it() {
    let scene = layers(
        json!([{ "group": [bar_with("red", json!({ "start": 0.5 }))], "start": 1, "duration": 2 }, { "rect": [0, 0], "duration": 4 }]),
    );
    assert_eq!([1.4, 1.5, 2.9, 3.0].map(|time| area(&scene.image(time).unwrap())), [0.0, 6000.0, 6000.0, 0.0]);
}

#[test]
fn blend_modes_follow_the_css_formulas() {
    // 0x66 is 0.4 and 0xcc is 0.8.
    for (blend, grey) in [
        ("multiply", 0.32),
        ("screen", 0.88),
        ("overlay", 0.64),
        ("difference", 0.4),
        ("darken", 0.4),
        ("plus-lighter", 1.0),
    ] {
        let image = picture(json!([
            bar_with("#666", json!({})),
            bar_with("#ccc", json!({ "blend": blend, "offset": [50, 0] }))
        ]));
        let grey = (grey * 255.0f32).round() as u8;
        assert_pixel(&image, 220, 150, [grey, grey, grey, 255]);
        assert_pixel(&image, 160, 150, [0x66, 0x66, 0x66, 255]);
        assert_pixel(&image, 280, 150, [0xcc, 0xcc, 0xcc, 255]);
    }
}

#[test]
fn a_matte_shows_its_layer_by_alpha_by_its_absence_or_by_brightness() {
    // Green's share of luminance is 0.7154.
    for (mode, inside, outside) in [("alpha", 204, 0), ("inverted", 51, 255), ("luma", 146, 0)] {
        let matte = bar_with("#00ff00cc", json!({ "id": "matte", "visible": false, "offset": [50, 0] }));
        let under = json!({ "rect": [10, 10], "position": [20, 20], "style": { "color": "blue" } });
        let image = picture(json!([under, bar_with("red", json!({ "matte": "matte", "matte_mode": mode })), matte]));
        assert_near(
            [220, 160, 280].map(|x| image[(x, 150)][3].into()),
            [inside, outside, 0].map(|it: u8| it.into()),
            1.0,
        );
        assert_pixel(&image, 20, 20, BLUE);
    }
}

#[test]
fn a_layers_transform_carries_its_shadow_its_blur_and_its_wipe() {
    let mut layer = bar_layer(json!({ "shadow": "20 0 8 red" }));
    let wipe = json!({ "type": "wipe", "softness": 0.2 });
    let upright = holding(layer.clone(), wipe.clone(), json!(0.6));
    layer["rotation"] = json!(180);
    let turned = kinetype::image::imageops::rotate180(&holding(layer, wipe, json!(0.6)));
    assert!(difference(&upright, &turned) <= 3);
}

#[test]
fn an_automatic_size_holds_what_transforms_make() {
    let layer = json!({ "rect": [100, 60], "rotation": 90, "scale": 2, "offset": [500, 0] });
    let scene =
        try_build(json!({ "size": "auto", "layers": [layer, { "rect": [900, 900], "visible": false }] })).unwrap();
    assert_near([scene.size().0 as f32, scene.size().1 as f32], [120.0, 200.0], 2.0);
    assert_near([area(&scene.image(0.0).unwrap())], [24_000.0], 2.0);
}

#[test]
fn a_bad_tree_is_refused_with_its_place() {
    let deep = (0..20).fold(json!({ "text": "a" }), |inner, _| json!({ "group": [inner] }));
    let doubling = (0..7).map(|level| {
        let child =
            if level < 6 { json!({ "text": "a", "matte": format!("m{}", level + 1) }) } else { json!({ "text": "a" }) };
        json!({ "id": format!("m{level}"), "group": vec![child; 5] })
    });
    for (layers, field, words) in [
        (json!([{ "text": "a", "matte": "nope" }]), "layers[0].matte", "nope"),
        (
            json!([{ "text": "a", "id": "a", "matte": "b" }, { "text": "b", "id": "b", "matte": "a" }]),
            "layers[1].matte",
            "own matte",
        ),
        (json!([{ "id": "g", "group": [{ "text": "a", "matte": "g" }] }]), "layers[0].group[0].matte", "own matte"),
        (json!([{ "id": "g", "group": [{ "rect": { "around": "g" } }] }]), "layers[0].group[0].rect.around", "itself"),
        (
            json!([{ "group": [{ "text": "a" }, { "text": "b", "opacity": 2 }] }]),
            "layers[0].group[1].opacity",
            "cannot be 2",
        ),
        (json!([{ "group": [], "style": { "color": "red" } }]), "layers[0].style.color", "group"),
        (json!([deep]), "layers[0].group[0]", "16 groups"),
        (doubling.collect(), "layers[", "too often"),
    ] {
        let error = try_build(json!({ "layers": layers })).unwrap_err();
        assert!(error.field().unwrap().starts_with(field) && error.message().contains(words), "{error}");
    }
}
