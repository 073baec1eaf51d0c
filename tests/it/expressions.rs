//! Expressions and range selectors, from files to frame data and pixels.

use kinetype::glam::Vec2;
use kinetype::preset::{Expression, KeyValue, Preset, RangeMode, RangeSelector, RangeValue, Track};
use kinetype::serde_json::{Value, json};
use kinetype::{AnimationFrameData, Layer, Scene, SceneSpec};

fn scene(spec: &Value) -> Scene {
    SceneSpec::parse("scene.json", &spec.to_string()).unwrap().build().unwrap()
}

/// Units that run together, and are never hidden.
fn preset(tracks: &Value) -> Value {
    json!({ "reveal": false, "defaults": { "character_delay": 0 }, "tracks": tracks })
}

fn frames(text: &str, preset: &Value, time: f64) -> Vec<AnimationFrameData> {
    scene(&json!({ "duration": 10, "layers": [{ "text": text, "presets": preset }] })).frame_data(time).unwrap()
}

fn rotations(text: &str, mut track: Value, time: f64) -> Vec<f32> {
    track["type"] = "rotation".into();
    frames(text, &preset(&json!([track])), time).iter().map(|frame| frame.rotation).collect()
}

/// The weight that a `range` gives to each character of `text`.
fn weights(text: &str, range: Value, time: f64) -> Vec<f32> {
    rotations(text, json!({ "value": 1, "duration": 2, "range": range }), time)
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3);
    assert!(is_near, "found {found:?}, expected {expected:?}");
}

#[test]
fn every_character_of_a_long_text_gets_its_own_value() {
    let wave = json!({ "type": "translation", "value": { "expression": ["count", "20 * sin(time * 4 + index / 2)"] } });
    for (index, frame) in frames(&"o".repeat(150), &preset(&json!([wave])), 1.25).iter().enumerate() {
        assert_near(&frame.position_offset.to_array(), &[150.0, 20.0 * (5.0 + index as f32 / 2.0).sin()]);
    }
}

#[test]
fn time_is_the_layers_in_every_slot_and_t_is_the_units() {
    let turn = |name: &str| {
        let track =
            json!({ "type": "rotation", "value": { "expression": name }, "duration": 1, "character_delay": 0.5 });
        json!({ "reveal": false, "speed": 2, "tracks": [track] })
    };
    let at = |slot: &str, name: &str, time: f64| -> Vec<f32> {
        let presets = if slot == "clips" { json!([{ "preset": turn(name), "speed": 3 }]) } else { turn(name) };
        let layer = json!({ "text": "ab", "start": 1, "duration": 4, slot: presets });
        scene(&json!({ "duration": 9, "layers": [layer] }))
            .frame_data(time)
            .unwrap()
            .iter()
            .map(|it| it.rotation)
            .collect()
    };
    for slot in ["in", "loop", "out", "clips"] {
        assert_near(&at(slot, "time", 4.75), &[3.75; 2]);
    }
    assert_near(&at("in", "t", 1.375), &[0.75, 0.25]);
}

#[test]
fn units_are_counted_and_placed() {
    let of = |name: &str, unit: &str| {
        rotations("oo oo\noo oo", json!({ "value": { "expression": name }, "unit": unit }), 0.0)
    };
    assert_near(&of("index * 10 + count", "word"), &[4.0, 4.0, 4.0, 14.0, 14.0, 24.0, 24.0, 24.0, 34.0, 34.0]);
    assert_near(&of("x", "line"), &[0.5; 10]);
    assert_near(&of("y", "word"), &[[0.25; 5], [0.75; 5]].concat());
    assert_near(&rotations("0000", json!({ "value": { "expression": "x" } }), 0.0), &[0.125, 0.375, 0.625, 0.875]);
}

#[test]
fn mirroring_measures_x_from_the_right() {
    let font = crate::command::project_file("tests/fonts/arabic.ttf");
    let first = |mirror: bool| {
        let track = json!({ "type": "opacity", "value": { "expression": "x" } });
        let layer =
            json!({ "text": "ددد", "style": { "font": font }, "presets": { "mirror_rtl": mirror, "tracks": [track] } });
        scene(&json!({ "layers": [layer] })).frame_data(0.0).unwrap()[0].opacity
    };
    assert!(first(false) > 0.75);
    assert_near(&[first(true)], &[1.0 - first(false)]);
}

#[test]
fn keys_mix_expressions_as_they_mix_numbers() {
    for interp in ["linear", "cubic", "ease_out_back"] {
        let keys = |values: [Value; 4]| -> Vec<Value> {
            (0..).zip(values).map(|(time, value)| json!({ "time": time, "value": value })).collect()
        };
        let computed = keys([
            json!({ "expression": "index" }),
            json!(5),
            json!({ "expression": "9 * index" }),
            json!({ "expression": "30" }),
        ]);
        for time in [0.0, 0.4, 1.3, 2.8, 5.0] {
            let found = rotations("abc", json!({ "keyframes": computed, "interp": interp }), time)[2];
            let fixed = json!({ "keyframes": keys([2, 5, 18, 30].map(Value::from)), "interp": interp });
            assert_near(&[found], &rotations("a", fixed, time));
        }
    }
}

#[test]
fn colours_and_inverted_opacities_take_expressions() {
    let tracks = json!([
        { "type": "color", "value": { "expression": ["index", "0.5", "-1"] } },
        { "type": "scale", "value": { "expression": "2 + index" } },
        { "type": "opacity", "value": { "expression": "index / 4" }, "invert_opacity": true },
    ]);
    let frame = frames("ab", &preset(&tracks), 0.0)[1];
    assert_eq!((frame.color.to_array(), frame.scale, frame.opacity), ([1.0, 0.5, 0.0, 1.0], Vec2::splat(3.0), 0.75));
}

#[test]
fn a_result_that_is_not_finite_changes_nothing() {
    let (base, pole) = (json!({ "type": "scale", "value": 3 }), json!({ "expression": "2 / index" }));
    for (blend_mode, expected) in [("override", [1.0, 2.0]), ("additive", [3.0, 5.0]), ("multiply", [3.0, 6.0])] {
        let tracks = json!([base, { "type": "scale", "value": pole, "blend_mode": blend_mode }]);
        assert_near(&frames("ab", &preset(&tracks), 0.0).iter().map(|it| it.scale.y).collect::<Vec<_>>(), &expected);
    }
    assert_near(&weights("ab", json!({ "amount": pole }), 0.0), &[0.0, 1.0]);
    assert_near(&weights("ab", json!({ "end": pole }), 0.0), &[0.0, 1.0]);
}

#[test]
fn parameters_and_variables_are_numbers_in_an_expression() {
    let parameters = json!({ "a": { "type": "number", "default": -3 }, "on": { "type": "boolean", "default": true } });
    let track = json!({ "type": "rotation", "value": { "expression": "$on ? 1 -$a * index * {k} : 0" } });
    let layers = json!([{ "text": "ab", "presets": { "parameters": parameters, "tracks": [track] } }]);
    assert_eq!(
        scene(&json!({ "variables": { "k": "-2" }, "layers": layers })).frame_data(0.0).unwrap()[1].rotation,
        -5.0
    );
    let formula = json!({ "variables": { "k": "1+time" }, "layers": layers }).to_string();
    assert!(SceneSpec::parse("scene.json", &formula).unwrap().build().unwrap_err().message().contains("a number"));
}

#[test]
fn an_error_points_into_the_file() {
    let preset = "{ \"parameters\": { \"size\": { \"type\": \"number\", \"default\": 1234 } },\n\"tracks\": [{ \"type\": \"scale\", \"value\": { \"expression\": [\"1\", \"$size * e\"] } }] }";
    let layer = "{ \"layers\": [{ \"text\": \"a\",\n\"offset\": { \"expression\": \"20 * e\" } }] }";
    let errors = [Preset::parse("file", preset).unwrap_err(), SceneSpec::parse("file", layer).unwrap_err()];
    for (error, text) in errors.iter().zip([preset, layer]) {
        let start = text.find("* e").unwrap() + 2;
        assert_eq!(error.place().unwrap().span(), start..start + 1, "{error}");
    }
}

#[test]
fn what_code_builds_is_saved_and_read_back() {
    let (mut first, mut second) = (RangeSelector::default(), RangeSelector::default());
    first.amount = RangeValue::Expression("x".parse().unwrap());
    (second.mode, second.end) = (RangeMode::Subtract, RangeValue::Fixed(0.5));
    let value = KeyValue::expression(Expression::list(["1", "index"]).unwrap());
    let mut preset = Preset::default();
    preset.push_track(Track::translation().key(0.0, value.clone()).range(first.followed_by(second))).unwrap();
    assert_eq!(Preset::parse("saved", &preset.to_json()).unwrap().tracks(), preset.tracks());
    assert_eq!(preset.tracks()[0].options().range.as_ref().unwrap().all().count(), 2);
    assert!(
        preset
            .push_track(Track::rotation().key(0.0, KeyValue::expression(Expression::list(["1", "2"]).unwrap())))
            .is_err()
    );

    let spec = SceneSpec::new().layer(Layer::text("a").rotation_expression("90 * t".parse().unwrap()));
    assert_eq!(json!(spec)["layers"][0]["rotation"], json!({ "expression": "90 * t" }));
}

#[test]
fn a_layer_is_drawn_where_its_expressions_put_it() {
    let picture = |fields: &dyn Fn(usize) -> Value| {
        let square = |index| {
            let mut layer = json!({ "rect": [10, 10], "position": [20, 20], "start": 1, "duration": 2 });
            layer.as_object_mut().unwrap().extend(fields(index).as_object().unwrap().clone());
            layer
        };
        let group = json!({ "group": [square(0), square(1)] });
        scene(&json!({ "size": [100, 60], "duration": 4, "layers": [group] })).image(1.5).unwrap()
    };
    let computed = picture(&|_| {
        json!({
            "offset": { "expression": ["index * 20 * count", "time * 20"] },
            "rotation": { "expression": "t * 120" },
            "opacity": { "expression": "0.5 + bass" },
            "scale": { "expression": "1 / 0" },
        })
    });
    assert!(computed == picture(&|index| json!({ "offset": [index * 40, 10], "rotation": 30, "opacity": 0.5 })));
    assert_eq!(computed.get_pixel(60, 30)[3], 128);
}

#[test]
fn an_automatic_size_holds_all_that_expressions_reach() {
    let slide = json!({ "expression": ["100 * sin(time * pi)", "0"] });
    let track = json!({ "tracks": [{ "type": "translation", "value": slide }] });
    for layer in [json!({ "rect": [10, 10], "offset": slide }), json!({ "rect": [10, 10], "presets": track })] {
        let (width, _) = scene(&json!({ "size": "auto", "duration": 2, "layers": [layer] })).canvas_size();
        assert!((210..=214).contains(&width), "{width}");
    }
}

#[test]
fn likely_mistakes_are_named() {
    let warnings = |layer: Value| -> String {
        scene(&json!({ "layers": [layer] })).warnings().iter().map(ToString::to_string).collect()
    };
    let turning = |track: Value| json!({ "text": "ab", "loop": preset(&json!([track])) });
    let looped = |formula: &str| {
        turning(json!({ "type": "rotation", "value": { "expression": formula }, "duration": 2, "loop": "repeat" }))
    };
    assert_eq!(warnings(looped("9 * sin(time * pi)")), "");
    assert!(warnings(looped("9 * sin(time * 4)")).contains("will jump"));
    assert!(warnings(json!({ "text": "a", "rotation": { "expression": "time" } })).contains("one frame"));
    assert!(warnings(turning(json!({ "type": "rotation", "value": { "expression": "t" } }))).contains("always 1"));
    assert!(
        warnings(turning(json!({ "type": "rotation", "value": 1, "range": { "radius": 0.1 } }))).contains("circle")
    );
}

#[test]
fn ranges_combine_by_their_modes() {
    for (mode, expected) in [
        ("add", [0.8, 1.0, 0.5, 0.0]),
        ("subtract", [0.8, 0.4, 0.0, 0.0]),
        ("intersect", [0.0, 0.4, 0.0, 0.0]),
        ("min", [0.0, 0.5, 0.0, 0.0]),
        ("max", [0.8, 0.8, 0.5, 0.0]),
        ("difference", [0.8, 0.3, 0.5, 0.0]),
    ] {
        let ranges =
            json!([{ "end": 0.5, "amount": 0.8 }, { "start": 0.25, "end": 0.75, "amount": 0.5, "mode": mode }]);
        assert_near(&weights("abcd", ranges, 0.0), &expected);
    }
    assert_near(&weights("abcd", json!({ "end": 0.25, "mode": "subtract" }), 0.0), &[0.0, 1.0, 1.0, 1.0]);
    assert_near(&weights("ab", json!({ "end": 0.5, "amount": { "from": 1, "to": -1 } }), 1.5), &[-0.5, 0.0]);
}

#[test]
fn a_range_counts_in_units_and_has_a_smoothness() {
    assert_near(
        &weights("abcde", json!({ "units": "index", "start": 1, "end": 2.5 }), 0.0),
        &[0.0, 1.0, 0.5, 0.0, 0.0],
    );
    assert_near(&weights("abcde", json!({ "units": "index", "start": 3 }), 0.0), &[0.0, 0.0, 0.0, 1.0, 1.0]);
    for (smoothness, expected) in [(1.0, [0.4, 1.0, 0.7]), (0.5, [0.3, 1.0, 0.9]), (0.0, [0.0, 1.0, 1.0])] {
        let range = json!({ "units": "index", "start": 0.6, "end": 2.7, "smoothness": smoothness });
        assert_near(&weights("abc", range, 0.0), &expected);
    }
}

#[test]
fn a_circle_selects_by_place() {
    // The middles are at 0.1, 0.3 … 0.9, and half way to the radius the weight is a half.
    let lens = json!({ "shape": "circle", "center": { "from": [0.1, 0.5], "to": [0.9, 0.5] }, "radius": 0.4 });
    assert_near(&weights("00000", lens.clone(), 0.0), &[1.0, 0.5, 0.0, 0.0, 0.0]);
    assert_near(&weights("00000", lens, 1.0), &[0.0, 0.5, 1.0, 0.5, 0.0]);
    // Lines are more than an em apart, and figures less.
    let radius = json!([{ "time": 0, "value": 0 }, { "time": 2, "value": 1.8 }]);
    let disc = json!({ "shape": "circle", "units": "em", "radius": radius, "smoothness": 0 });
    assert_near(&weights("000\n000\n000", disc, 1.0), &[0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn faulty_ranges_are_refused_at_their_field() {
    for (range, field) in [
        (json!([]), "range"),
        (json!(vec![json!({}); 17]), "range"),
        (json!([{}, { "smoothness": 100 }]), "range[1].smoothness"),
        (json!([{}, { "mode": "xor" }]), "range[1].mode"),
        (json!({ "amount": 100 }), "range.amount"),
        (json!({ "units": "em" }), "range.units"),
        (json!({ "shape": "circle", "center": [960, 540] }), "range.center"),
        (json!({ "end": { "expression": ["1", "2"] } }), "range.end.expression"),
    ] {
        let text = json!({ "tracks": [{ "type": "opacity", "value": 0, "range": range }] }).to_string();
        let error = Preset::parse("preset", &text).unwrap_err();
        assert_eq!(error.field().unwrap(), format!("tracks[0].{field}"));
        assert!(error.help().is_some(), "{error}");
    }
}
