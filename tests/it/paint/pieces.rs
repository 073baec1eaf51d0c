//! Shards, slices, grids and dust. Most cut the bar, which has 6,000 px².

use super::*;

const SHAPES: [&str; 4] = ["shards", "slices", "grid", "dust"];

/// `layer`, cut into `pieces` that `tracks` move for a second.
fn cut_layer(mut layer: Value, pieces: Value, tracks: Value) -> Value {
    let defaults = json!({ "duration": 1, "character_delay": 0, "unit": "all" });
    layer["in"] = json!({ "reveal": false, "pieces": pieces, "defaults": defaults, "tracks": tracks });
    layer
}

fn cut_bar(pieces: Value, tracks: Value) -> Scene {
    scene(cut_layer(bar_layer(json!({})), pieces, tracks))
}

fn styled_text() -> Value {
    let style = json!({ "font_size": 70, "stroke": "3px red", "shadow": "4px 4px 3px blue", "fill": "linear-gradient(gold, teal)" });
    text_layer("Bag o", style)
}

fn pieces_at(scene: &Scene, time: f64) -> Vec<Value> {
    let mut json = Vec::new();
    scene.write_data([time], &mut json).unwrap();
    let data: Value = serde_json::from_slice(&json).unwrap();
    data["frames"][0]["pieces"].as_array().cloned().unwrap_or_default()
}

#[test]
fn pieces_that_do_not_move_are_the_uncut_picture() {
    let still = scene(styled_text()).image(0.0).unwrap();
    for shape in SHAPES {
        let track = json!([{ "type": "translation", "keyframes": [{ "time": 0.6, "value": 0 }, { "time": 0.8, "value": 9 }, { "time": 1, "value": 0 }] }]);
        let scene = scene(cut_layer(styled_text(), json!({ "shape": shape }), track));
        assert!(scene.frame_data(0.5).unwrap()[0].piece_weight == 1.0);
        assert!([0.5, 1.0].iter().all(|&time| scene.image(time).unwrap() == still), "{shape}");
        assert!(scene.image(0.8).unwrap() != still, "{shape}");
    }
}

#[test]
fn pieces_at_rest_have_no_seams_while_others_have_gone() {
    for shape in SHAPES {
        let pieces = json!({ "shape": shape, "size": 0.033, "angle": 70, "direction": 0, "stagger": 1 });
        let image = cut_bar(pieces, json!([{ "type": "opacity", "to": 0, "duration": 0.01 }])).image(0.3).unwrap();
        assert_eq!(image[(153, 150)].0[3], 0, "{shape}");
        assert!((205..250).all(|x| (120..180).all(|y| image[(x, y)].0[3] >= 253)), "{shape}");
    }
}

#[test]
fn pieces_that_part_keep_their_area_and_their_place() {
    for shape in SHAPES {
        let tracks = json!([{ "type": "scale", "value": 0.5 }, { "type": "translation", "value": [30, -20] }]);
        let image = cut_bar(json!({ "shape": shape, "size": 0.1 }), tracks).image(0.5).unwrap();
        assert_near([area(&image)], [1500.0], 15.0);
        assert_near(center(&image).into(), [230.0, 130.0], 0.7);
    }
}

#[test]
fn a_cut_letter_keeps_its_holes_and_its_stroke() {
    let layer = || text_layer("B8g", json!({ "font_size": 150, "stroke": "4px red" }));
    let whole = scene(layer()).image(0.0).unwrap();
    let white = |image: &RgbaImage| image.pixels().map(|it| f32::from(it[1]) * f32::from(it[3])).sum::<f32>();
    for shape in SHAPES {
        let track = json!([{ "type": "scale", "value": 0.8 }]);
        let image = scene(cut_layer(layer(), json!({ "shape": shape, "size": 0.2 }), track)).image(0.5).unwrap();
        assert_near([area(&image) / area(&whole), white(&image) / white(&whole)], [0.64; 2], 0.04);
    }
}

#[test]
fn selection_takes_every_other_slice() {
    let track = json!([{ "type": "translation", "value": [40, 0], "application_mode": "interval" }]);
    let image = cut_bar(json!({ "shape": "slices", "size": 0.15 }), track).image(0.5).unwrap();
    for (row, y) in [127, 142, 157, 172].into_iter().enumerate() {
        let (left, right) = if row % 2 == 0 { (CLEAR, WHITE) } else { (WHITE, CLEAR) };
        assert_eq!([image[(170, y)].0, image[(270, y)].0], [left, right], "{y}");
    }
}

#[test]
fn pieces_start_in_their_order_by_place() {
    let gone = |order: &str| {
        let pieces = json!({ "shape": "grid", "size": 0.2, "stagger": 1, "order": order });
        let scene = cut_bar(pieces, json!([{ "type": "opacity", "to": 0, "duration": 0.01 }]));
        assert_near([scene.duration() as f32], [1.01], 0.04);
        let image = scene.image(0.4).unwrap();
        [160, 180, 200, 220, 240].map(|x| image[(x, 150)].0[3] == 0)
    };
    assert_eq!(gone("forward"), [true, true, false, false, false]);
    assert_eq!(gone("reverse"), [false, false, false, true, true]);
    assert_eq!(gone("center_out"), [false, false, true, false, false]);
    assert_eq!(gone("edges_in"), [true, false, false, false, true]);
}

#[test]
fn gravity_moves_pieces_by_half_its_square() {
    for shape in SHAPES {
        let pieces = json!({ "shape": shape, "size": 0.1, "gravity": [-80, 400] });
        let image = cut_bar(pieces, json!([{ "type": "opacity", "value": 1 }])).image(0.5).unwrap();
        assert_near(center(&image).into(), [190.0, 200.0], 0.3);
    }
}

#[test]
fn radial_motion_goes_away_from_its_origin_and_round_it() {
    let halves = json!({ "shape": "slices", "size": 100, "angle": 90 });
    let at = |value: Value| {
        extent(&cut_bar(halves.clone(), json!([{ "type": "radial", "value": value }])).image(0.5).unwrap())
    };
    assert_near(at(json!([0.3, 0])), [120.0, 120.0, 280.0, 180.0], 0.0);
    assert_near(at(json!([0.3, 90])), [175.0, 65.0, 225.0, 235.0], 0.0);
    assert_near(at(json!([-5, 0])), [175.0, 120.0, 225.0, 180.0], 0.0);

    let whole = holding(bar_layer(json!({})), json!({ "type": "radial", "origin": [0, 0.5] }), json!([0.2, 90]));
    assert_near(center(&whole).into(), [150.0, 220.0], 0.1);
}

#[test]
fn each_piece_draws_its_own_random_value() {
    let track = json!([{ "type": "translation", "value": { "random": [[-50, 0], [50, 0]] } }]);
    let pieces = pieces_at(&cut_bar(json!({ "shape": "grid", "size": 0.2 }), track), 0.5);
    let mut shifts: Vec<f64> = pieces.iter().map(|piece| piece["transform"][4].as_f64().unwrap()).collect();
    shifts.sort_by(f64::total_cmp);
    shifts.dedup();
    assert!(shifts.len() == 15 && shifts.iter().all(|shift| shift.abs() <= 50.0), "{shifts:?}");
    let corners = pieces[0]["outline"][0].as_array().unwrap();
    assert!(
        [json!([150.0, 120.0]), json!([170.0, 140.0])].iter().all(|corner| corners.contains(corner)),
        "{corners:?}"
    );
}

#[test]
fn the_data_lists_dust_and_nothing_at_rest() {
    let scene = cut_bar(json!({ "shape": "dust", "size": 0.05 }), json!([{ "type": "translation", "from": [0, 20] }]));
    let dust = pieces_at(&scene, 0.5)[0]["dust"].as_array().unwrap().clone();
    assert!(dust.len() == 240 && dust.contains(&json!([152.5, 132.5, 5.0])));
    assert!(pieces_at(&scene, 1.0).is_empty());
}

#[test]
fn pieces_go_with_their_character() {
    let tracks = json!([
        { "type": "scale", "value": 0.5 },
        { "type": "rotation", "value": 90, "target": "character" },
        { "type": "piece_weight", "value": 0.4 },
    ]);
    for shape in ["grid", "dust"] {
        let image = cut_bar(json!({ "shape": shape, "size": 0.2 }), tracks.clone()).image(0.5).unwrap();
        assert_near(extent(&image), [172.0, 102.0, 228.0, 198.0], 0.0);
        assert_near([area(&image)], [6000.0 * 0.64], 10.0);
    }
}

#[test]
fn a_gradient_and_a_shadow_go_with_each_piece() {
    let style = json!({ "fill": "linear-gradient(to right, red 50%, blue 50%)", "shadow": "0 70px 0 white" });
    let track = json!([{ "type": "radial", "value": [0, 180] }]);
    let image = scene(cut_layer(bar_layer(style), json!({ "shape": "grid", "size": 0.1 }), track)).image(0.5).unwrap();
    assert_eq!([(165, 145), (235, 145), (235, 215)].map(|point| image[point].0), [BLUE, RED, WHITE]);
}

#[test]
fn a_picture_is_cut_too() {
    let folder = tempfile::tempdir().unwrap();
    let [png, svg] = ["a.png", "a.svg"].map(|name| folder.path().join(name));
    RgbaImage::from_pixel(100, 60, RED.into()).save(&png).unwrap();
    let markup = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="60"><path d="M0 0H100V60H0Z" fill="red"/></svg>"#;
    std::fs::write(&svg, markup).unwrap();
    for (path, shape) in [&png, &svg].into_iter().flat_map(|path| SHAPES.map(|shape| (path, shape))) {
        let layer = json!({ "image": path, "style": { "font_size": 100 } });
        let layer =
            cut_layer(layer, json!({ "shape": shape, "size": 0.1 }), json!([{ "type": "scale", "value": 0.5 }]));
        let image = scene(layer).image(0.5).unwrap();
        assert_near([area(&image)], [1500.0], 20.0);
        assert!(image.pixels().all(|pixel| pixel[3] < 64 || pixel[0] > 250 && pixel[1] < 5), "{path:?} in {shape}");
    }
}

#[test]
fn motion_blur_streaks_pieces() {
    for shape in ["grid", "dust"] {
        let track = json!([{ "type": "translation", "from": [-300, 0], "to": [300, 0] }]);
        let layer = cut_layer(bar_layer(json!({})), json!({ "shape": shape, "size": 0.2 }), track);
        let blur = json!({ "shutter": 360, "samples": 16 });
        let image = try_build(json!({ "size": [400, 300], "motion_blur": blur, "layers": [layer] }))
            .unwrap()
            .image(0.5)
            .unwrap();
        // It goes 20 px while the shutter is open.
        assert_near([area(&image)], [6000.0], 120.0);
        let faint = ink(&image).filter(|(point, alpha)| point.y == 150.5 && *alpha < 0.7);
        assert_near([faint.count() as f32], [2.0 * 0.7 * 20.0], 2.0);
    }
}

#[test]
fn an_automatic_size_holds_every_piece() {
    for shape in SHAPES {
        let pieces = json!({ "shape": shape, "size": 0.1, "gravity": [0, 100] });
        let layer = cut_layer(bar_layer(json!({})), pieces, json!([{ "type": "translation", "from": [-40, 0] }]));
        let scene = try_build(json!({ "size": "auto", "layers": [layer] })).unwrap();
        assert_near([scene.size().0 as f32, scene.size().1 as f32], [140.0, 110.0], 2.0);
        assert_near([0.0, 1.0].map(|time| area(&scene.image(time).unwrap())), [6000.0; 2], 150.0);
    }
}

#[test]
fn a_frame_does_not_depend_on_those_before() {
    for shape in SHAPES {
        let tracks = json!([
            { "type": "translation", "from": { "random": [-30, 30] } },
            { "type": "wave", "keyframes": [{ "time": 0, "value": [0.1, 0] }, { "time": 0.5, "value": 0 }] },
        ]);
        let layer = cut_layer(styled_text(), json!({ "shape": shape, "size": 0.1, "stagger": 0.5 }), tracks);
        let used = scene(layer.clone());
        let mut renderer = used.renderer();
        for time in [0.9, 0.2, 1.2, 0.3] {
            assert!(
                renderer.render(time).unwrap().to_image() == scene(layer.clone()).image(time).unwrap(),
                "{shape} at {time}"
            );
        }
    }
}

#[test]
fn mistakes_and_too_many_pieces_are_refused() {
    let refused = |pieces: Value, track: Value| {
        let layer = json!({ "rect": [4000, 4000], "style": { "font_size": 100 } });
        refusal(json!({ "layers": [cut_layer(layer, pieces, json!([track]))] }))
    };
    let fade = || json!({ "type": "opacity", "from": 0 });
    for (pieces, track, field, words) in [
        (json!({ "shape": "grid", "size": 0.05 }), fade(), "layers[0]", "640000 pieces"),
        (json!({ "shape": "dust", "size": 0.01 }), fade(), "layers[0]", "16000000 pieces"),
        (json!({ "size": 0 }), fade(), "pieces.size", "from 0.005"),
        (json!({ "shape": "shard" }), fade(), "pieces.shape", "`shards`"),
        (json!({ "sise": 1 }), fade(), "pieces.sise", "`size`"),
        (json!({ "gravity": 9 }), fade(), "pieces.gravity", ""),
        (
            json!({ "shape": "dust" }),
            json!({ "type": "rotation", "to": 9, "target": "piece" }),
            "target",
            "whole characters",
        ),
        (json!(null), json!({ "type": "rotation", "to": 9, "target": "piece" }), "target", "no pieces"),
    ] {
        let (found, message) = refused(pieces, track);
        assert!(found.contains(field) && message.contains(words), "{found}: {message}");
    }
}

#[test]
fn pieces_that_all_move_alike_have_no_seams() {
    let tracks = json!([{ "type": "translation", "value": [7, 3] }, { "type": "opacity", "value": 0.5 }]);
    let image = cut_bar(json!({}), tracks).image(0.5).unwrap();
    assert!((157..257).all(|x| (123..183).all(|y| image[(x, y)][3].abs_diff(128) <= 1)));
}

#[test]
fn expressions_know_each_piece_by_its_index_and_its_place() {
    let track =
        json!([{ "type": "translation", "value": { "expression": ["index + 100 * count", "100 * x + time"] } }]);
    let pieces = pieces_at(&cut_bar(json!({ "shape": "slices", "size": 0.25, "angle": -90 }), track), 0.5);
    let shifts = pieces.iter().flat_map(|piece| [4, 5].map(|entry| piece["transform"][entry].as_f64().unwrap() as f32));
    assert_near(
        shifts.collect::<Vec<_>>().try_into().unwrap(),
        [400.0, 13.0, 401.0, 38.0, 402.0, 63.0, 403.0, 88.0],
        0.01,
    );
}

#[test]
fn a_group_has_its_layers_cut_and_deformed() {
    let group = || json!({ "group": [bar_layer(json!({}))] });
    let cut = cut_layer(group(), json!({ "shape": "grid", "size": 0.2 }), json!([{ "type": "scale", "value": 0.5 }]));
    let image = scene(cut).image(0.5).unwrap();
    assert_near(extent(&image), [155.0, 125.0, 245.0, 175.0], 0.0);
    let arched = holding(group(), json!({ "type": "envelope" }), json!([0.3, 0]));
    assert_near(extent(&arched), [150.0, 90.0, 250.0, 180.0], 0.0);
}

#[test]
fn frame_data_moves_the_pieces_of_a_scene_that_has_no_preset() {
    let preset = kinetype::preset::Preset::load("shatter").unwrap();
    let plain = text("Glass", json!({ "font_size": 40 }));
    let mut layer = text_layer("Glass", json!({ "font_size": 40 }));
    layer["presets"] = json!([preset]);
    let animated = scene(layer);
    let image = plain.renderer().render_data(&animated.frame_data(0.6).unwrap()).unwrap().to_image();
    assert!(image == animated.image(0.6).unwrap() && image != at_rest(&plain));
}
