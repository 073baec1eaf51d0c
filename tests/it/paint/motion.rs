//! Keys, presets on groups, sequences, growing plates and the camera.

use super::*;

fn keys(from: Value, to: Value) -> Value {
    json!([{ "time": 0, "value": from }, { "time": 2, "value": to }])
}

/// An entrance of one second, in which each unit starts half a second after the last.
fn entrance(track: Value) -> Value {
    json!({ "defaults": { "duration": 1, "character_delay": 0.5 }, "tracks": [track] })
}

#[test]
fn keys_count_from_the_layers_start_and_set_the_scenes_length() {
    let fields = json!({ "rect": [100, 60], "start": 1, "offset": keys(json!([0, 0]), json!(["20%", 0])), "scale": keys(json!(1), json!([2, 1])), "opacity": keys(json!(1), json!(0)) });
    let scene = scene(fields);
    assert_eq!(scene.duration(), 3.0);
    let image = scene.image(2.0).unwrap();
    assert_near([center(&image).x, center(&image).y, area(&image) / 100.0], [240.0, 150.0, 45.0], 0.3);
    let corner = scene.transforms(2.0).unwrap()[0].transform_point2(Vec2::new(150.0, 120.0));
    assert_near(corner.into(), [165.0, 120.0], 1e-3);
    assert_eq!(scene.character_at(Vec2::new(310.0, 150.0), 2.0).unwrap(), Some(0));
    assert_near([scene.layers().next().unwrap().bounds(2.0).unwrap().unwrap().max.x], [315.0], 0.01);
}

#[test]
fn a_layer_tips_in_perspective_and_blurs_as_one_picture() {
    // At 60° the top edge is 15 px up and 26 px back, and the camera is 400 px away.
    let tipped = scene(json!({ "rect": [100, 60], "style": { "font_size": 100 }, "rotation_x": 60 }));
    let (far, near) = (400.0 / (400.0 + 25.98), 400.0 / (400.0 - 25.98));
    assert_near([area(&tipped.image(0.0).unwrap())], [50.0 * (far + near) * 15.0 * (far + near)], 5.0);

    // Two halves that meet would show a seam if each were blurred alone.
    let halves = json!([{ "rect": [100, 200], "anchor": "right", "position": [200, 150] }, { "rect": [100, 200], "anchor": "left", "position": [200, 150] }]);
    let image = shot(json!([{ "group": halves, "blur": 5 }])).image(0.0).unwrap();
    assert_pixel(&image, 200, 150, WHITE);
    // Φ(−0.9), at 4.5 px outside the edge.
    assert_near([f32::from(image[(304, 150)][3])], [0.184 * 255.0], 4.0);
}

#[test]
fn a_preset_on_a_group_takes_each_layer_as_one_character() {
    let rows = json!([{ "id": "a", "rect": [40, 10] }, { "text": "" }, { "id": "b", "group": [{ "rect": [40, 10] }] }]);
    let list = |track| shot(json!([{ "stack": { "gap": 50 }, "group": rows, "in": entrance(track) }]));
    let scene = list(json!({ "type": "translation", "from": [100, 0] }));
    assert_eq!(scene.duration(), 1.5);
    let shift = |id| scene.layer(id).unwrap().transform_at(0.75).unwrap().z_axis.x;
    assert_near([shift("a"), shift("b")], [25.0, 75.0], 1e-3);
    assert_eq!(extent(&scene.image(0.75).unwrap()), [205.0, 115.0, 295.0, 185.0]);
    assert_eq!(extent(&scene.image(0.25).unwrap())[3], 125.0, "the second is not yet revealed");
    assert_pixel(&list(json!({ "type": "fill_color", "from": "red", "to": "red" })).image(1.0).unwrap(), 200, 180, RED);
}

#[test]
fn a_sequence_starts_each_layer_as_the_last_ends() {
    let (fade_in, fade_out) =
        (entrance(json!({ "type": "opacity", "from": 0 })), entrance(json!({ "type": "opacity", "to": 0 })));
    let group = json!([
        { "id": "a", "rect": [9, 9], "duration": 2 },
        { "text": "" , "hold": 5 },
        { "id": "b", "rect": [9, 9], "in": fade_in, "hold": 0.5, "out": fade_out },
        { "id": "c", "group": [{ "rect": [9, 9], "start": 1, "duration": 1 }] },
    ]);
    let scene = shot(json!([{ "start": 1, "sequence": { "overlap": 0.25 }, "group": group }]));
    let time = |id| scene.layer(id).unwrap().time();
    assert_eq!((time("a"), time("b"), time("c").start, scene.duration()), (1.0..3.0, 2.75..5.25, 5.0, 7.0));

    let kept = json!([{ "id": "a", "rect": [9, 9], "in": fade_in, "hold": 0.5 }, { "id": "b", "rect": [9, 9], "in": fade_in }]);
    let scene = shot(json!([{ "sequence": { "keep": true }, "group": kept, "hold": 2, "out": fade_out }]));
    let time = |id| scene.layer(id).unwrap().time();
    assert_eq!((time("a"), time("b").start, scene.duration()), (0.0..f64::INFINITY, 1.5, 2.5 + 2.0 + 1.5));
}

#[test]
fn size_keeps_corners_round_and_a_plate_masks_what_lies_on_it() {
    let half = json!({ "pivot_group": "block", "defaults": { "unit": "all" }, "tracks": [{ "type": "size", "value": [0.5, 1] }, { "type": "pivot", "value": [0, 0.5] }] });
    let expected =
        scene(json!({ "rect": { "size": [100, 60], "radius": 20 }, "position": [150, 150] })).image(0.0).unwrap();
    let rect = scene(json!({ "rect": { "size": [200, 60], "radius": 20 }, "in": half }));
    assert!(difference(&rect.image(0.0).unwrap(), &expected) <= 1);

    let style = json!({ "box_color": "white", "box_padding": [10, 5], "box_radius": 20 });
    let group = scene(json!({ "group": [{ "rect": [180, 50] }], "style": style, "in": half }));
    assert_eq!(extent(&group.image(0.0).unwrap()), [100.0, 120.0, 200.0, 180.0]);
    assert_eq!(group.image(0.0).unwrap()[(198, 126)], kinetype::image::Rgba(CLEAR), "the corner cuts the layer");

    let word = json!({ "text": "HHHH", "style": { "font_size": 60, "box_color": "blue" } });
    let ([left, _, right, _], mut growing) = (extent(&scene(word.clone()).image(0.0).unwrap()), word);
    growing["in"] = half;
    assert_near([extent(&scene(growing).image(0.0).unwrap())[2]], [(left + right) / 2.0], 1.0);
}

#[test]
fn the_camera_has_each_layer_fill_the_canvas() {
    let layers = json!([
        { "id": "a", "rect": [40, 10], "position": [1000, 1000] },
        { "id": "b", "rect": [80, 60], "position": [-500, 0], "rotation": 90, "start": 1 },
        { "rect": [4, 4], "position": [2, 2], "fixed": true, "style": { "color": "red" } },
        { "text": "Far away", "position": [5000, 5000] },
    ]);
    let camera =
        json!([{ "time": 0, "frame": "a", "padding": 20 }, { "time": 2, "frame": "b", "padding": 30, "rotation": 90 }]);
    let scene = try_build(json!({ "size": [400, 300], "camera": camera, "layers": layers })).unwrap();
    assert_eq!((scene.duration(), scene.warnings().len()), (2.0, 0));
    let seen = |id, time| {
        let bounds = scene.layer(id).unwrap().bounds(time).unwrap().unwrap();
        [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]
    };
    assert_near(seen("a", 0.0), [20.0, 105.0, 380.0, 195.0], 0.01);
    assert_near(seen("b", 2.0), [40.0, 30.0, 360.0, 270.0], 0.01);
    assert_near([scene.layer("a").unwrap().transform_at(1.0).unwrap().x_axis.length()], [6.0], 1e-3);
    assert_pixel(&scene.image(2.0).unwrap(), 41, 31, WHITE);
    assert_pixel(&scene.image(1.0).unwrap(), 1, 1, RED);

    // With no times, it sets out when each starts.
    let camera = json!([{ "frame": "a" }, { "frame": "b", "travel": 0.5 }]);
    let scene = try_build(json!({ "size": [400, 300], "camera": camera, "layers": layers })).unwrap();
    let zoom = |time| scene.layer("a").unwrap().transform_at(time).unwrap().x_axis.length();
    assert_near([zoom(0.0), zoom(1.0), zoom(1.5), scene.duration() as f32], [10.0, 10.0, 3.75, 1.5], 1e-3);
}

#[test]
fn motion_blur_follows_keys_groups_mattes_and_the_camera() {
    // 600 px a second at 30 frames, with the shutter open throughout, smear each edge over 20 px.
    let moving = json!([{ "time": 0, "value": [-600, 0] }, { "time": 2, "value": [600, 0] }]);
    let preset = json!({ "defaults": { "duration": 2 }, "tracks": [{ "type": "translation", "keyframes": moving }] });
    let guides = [800, -400]
        .map(|x| json!({ "id": format!("at {x}"), "rect": [400, 300], "position": [x, 150], "visible": false }));
    for (layers, camera) in [
        (json!([{ "rect": [100, 60], "offset": moving }]), json!([])),
        (json!([{ "group": [{ "rect": [100, 60] }], "in": preset }]), json!([])),
        (json!([{ "group": [{ "rect": [100, 60], "blend": "screen" }], "offset": moving }]), json!([])),
        (
            json!([{ "rect": [400, 300], "matte": "m" }, { "offset": moving, "visible": false, "group": [{ "id": "m", "rect": [100, 60] }] }]),
            json!([]),
        ),
        (
            json!([{ "rect": [100, 60] }, guides[0], guides[1]]),
            json!([{ "time": 0, "frame": "at 800" }, { "time": 2, "frame": "at -400" }]),
        ),
    ] {
        let blur = json!({ "shutter": 360, "samples": 20 });
        let scene =
            try_build(json!({ "size": [400, 300], "motion_blur": blur, "camera": camera, "layers": layers })).unwrap();
        let image = scene.image(1.0).unwrap();
        let alphas = [139, 145, 150, 161].map(|x| f32::from(image[(x, 150)][3]));
        assert_near(alphas, [0.0, 70.0, 134.0, 255.0], 3.0);
    }
}

#[test]
fn a_group_that_only_moves_needs_no_picture_and_a_matte_only_its_bounds() {
    use kinetype::display::Command;
    let groups = |scene: Scene| {
        let mut renderer = scene.renderer();
        let list = renderer.display_list(1.0).unwrap();
        list.commands()
            .filter_map(|it| if let Command::PushGroup { bounds, .. } = it { Some(bounds.size().x) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        groups(scene(json!({ "group": [{ "rect": [9, 9] }], "rotation": keys(json!(0), json!(90)) }))),
        [0.0; 0]
    );
    for (own, matte) in [(20, 400), (400, 20)] {
        let widths = groups(shot(
            json!([{ "rect": [own, 300], "matte": "m" }, { "id": "m", "rect": [matte, 300], "visible": false }]),
        ));
        assert!(widths.len() == 2 && widths.iter().all(|&width| width < 25.0), "{widths:?}");
    }
}

#[test]
fn faults_are_refused_with_their_place() {
    let rect = json!({ "id": "a", "rect": [9, 9] });
    for (scene, field, words) in [
        (json!({ "camera": [{ "time": 0, "frame": "b" }], "layers": [rect] }), "camera[0].frame", "unknown layer `b`"),
        (json!({ "camera": [{ "frame": "a", "padding": 600 }], "layers": [rect] }), "camera[0].padding", "no room"),
        (json!({ "size": "auto", "camera": [{ "frame": "a" }], "layers": [rect] }), "camera", "given size"),
        (
            json!({ "layers": [{ "rect": [9, 9], "opacity": keys(json!(0), json!(2)) }] }),
            "layers[0].opacity",
            "from 0 to 1",
        ),
        (json!({ "layers": [{ "rect": [9, 9], "stack": {} }] }), "layers[0].stack", "only a group"),
        (json!({ "layers": [{ "rect": [9, null] }] }), "layers[0].rect", "no size"),
        (
            json!({ "layers": [{ "group": [], "style": { "color": "red" } }] }),
            "layers[0].style.color",
            "layers in the group",
        ),
        (json!({ "layers": [{ "rect": [9, 9], "scroll": { "speed": 0 } }] }), "layers[0].scroll.speed", "0.01"),
    ] {
        let (found, message) = refusal(scene);
        assert!(found == field && message.contains(words), "{found}: {message}");
    }
}
