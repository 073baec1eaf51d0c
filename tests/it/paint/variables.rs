//! Typed variables, percentages, lists and variants.

use super::*;

fn template() -> Value {
    json!({
        "size": [400, 300],
        "background": "{ground}",
        "duration": "{seconds}",
        "variables": {
            "ground": "white",
            "seconds": 2,
            "brand": { "type": "color", "default": "rgb(255, 0, 0)", "label": "Brand colour" },
            "width": { "type": "integer", "default": 100, "min": 1, "max": 400 },
            "shown": { "type": "boolean", "default": true }
        },
        "variants": {
            "tall": { "size": [300, 400], "variables": { "width": 50 }, "layers": { "bar": { "style": { "stroke_width": 2 } } } }
        },
        "layers": [{
            "id": "bar", "rect": ["{width}", "10%"], "position": ["25%", "50%"], "visible": "{shown}",
            "style": { "fill": "linear-gradient({brand}, {brand})", "stroke_color": "contrast-color({ground})" },
            "in": "rise:distance={width}"
        }]
    })
}

fn with(values: Value) -> kinetype::Result<Scene> {
    SceneSpec::from_value(template())?.with_variables(&values)?.build()
}

#[test]
fn variables_and_percentages_fill_fields_of_every_type() {
    let scene = with(json!({})).unwrap();
    assert_eq!((box_of(&scene, "bar"), scene.duration()), ([50.0, 135.0, 150.0, 165.0], 2.0));
    assert_near([scene.frame_data(0.0).unwrap()[0].position_offset.y], [120.0], 1e-3);
    assert_pixel(&scene.image(1.0).unwrap(), 100, 150, RED);
    let scene = with(json!({ "Brand": "blue", "width": "20", "ground": "red", "seconds": 1 })).unwrap();
    assert_eq!((box_of(&scene, "bar")[0], scene.duration(), scene.background()), (90.0, 1.0, color("red")));
    assert_pixel(&scene.image(1.0).unwrap(), 100, 150, BLUE);
    assert_pixel(&with(json!({ "shown": "no" })).unwrap().image(1.0).unwrap(), 100, 150, WHITE);
}

#[test]
fn a_variant_merges_its_changes_and_keeps_what_has_been_set() {
    let spec = SceneSpec::from_value(template()).unwrap();
    let scene = spec.clone().variant("tall").unwrap().build().unwrap();
    assert_eq!(
        (scene.size(), box_of(&scene, "bar"), scene.warnings().len()),
        ((300, 400), [50.0, 180.0, 100.0, 220.0], 0)
    );
    assert_pixel(&scene.image(1.0).unwrap(), 49, 200, [0, 0, 0, 255]);
    assert_pixel(&scene.image(1.0).unwrap(), 60, 200, RED);
    assert_eq!(box_of(&spec.clone().variable("width", "10").variant("tall").unwrap().build().unwrap(), "bar")[0], 70.0);
    assert_eq!(spec.variant("tal").unwrap_err().help(), Some("did you mean `tall`?"));
    for (change, field) in [
        (json!({ "layers": { "baz": {} } }), "variants.tall.layers.baz"),
        (json!({ "layers": { "bar": { "ancor": "top" } } }), "variants.tall.layers.bar.ancor"),
        (json!({ "sise": [1, 1] }), "variants.tall.sise"),
    ] {
        let mut scene = template();
        scene["variants"]["tall"] = change;
        assert_eq!(SceneSpec::from_value(scene).unwrap().variant("tall").unwrap_err().field().unwrap(), field);
    }
}

#[test]
fn a_template_is_saved_with_its_variables_and_a_setter_replaces_one() {
    let spec = SceneSpec::from_value(template()).unwrap().variable("width", "30");
    let saved: SceneSpec = serde_json::from_str(&spec.to_json()).unwrap();
    assert_eq!(saved, spec);
    assert_eq!(json!(saved)["layers"][0]["rect"], json!(["{width}", "10%"]));
    let mut moved = saved.duration(1.0);
    moved.layers_mut()[0] = moved.layers()[0].clone().position(15.0, 15.0);
    let scene = moved.build().unwrap();
    assert_eq!((box_of(&scene, "bar"), scene.duration()), ([0.0, 0.0, 30.0, 30.0], 1.0));
}

#[test]
fn a_value_of_the_wrong_type_is_refused_by_its_name() {
    for (name, value) in [("brand", "nope"), ("width", "1.5"), ("width", "401"), ("shown", "perhaps")] {
        let error = with(json!({ name: value })).unwrap_err();
        assert!(error.field().unwrap() == format!("variables.{name}") && error.message().contains(value), "{error}");
    }
    let declared = json!({ "variables": { "a": { "type": "number", "default": "x" } }, "layers": [] });
    assert_eq!(refusal(declared).0, "variables.a.default");
    assert_eq!(refusal(json!({ "layers": [{ "text": "a", "style": { "color": "{b}" } }] })).0, "layers[0].style.color");
    assert_eq!(
        refusal(json!({ "size": "auto", "layers": [{ "text": "a", "position": ["5%", 0] }] })).0,
        "layers[0].position[0]"
    );
}

#[test]
fn a_value_never_adds_tokens_and_is_never_read_again() {
    for (field, value) in [
        (json!({ "style": { "fill": "linear-gradient({a}, blue)" } }), "red, green"),
        (json!({ "style": { "fill": "linear-gradient({a}, blue)" } }), "red) ("),
        (json!({ "style": { "shadow": "0 {a} red" } }), "4px 9px"),
        (json!({ "in": "rise:distance={a}" }), "1,unit=word"),
        (json!({ "style": { "color": "{a}" } }), "{b}"),
        (json!({ "position": "{a}" }), "[1, 2]"),
    ] {
        let mut layer = field;
        layer["text"] = json!("x");
        assert!(try_build(json!({ "variables": { "a": value, "b": "red" }, "layers": [layer] })).is_err(), "{value}");
    }
}

#[test]
fn braces_that_were_literal_stay_so_unless_the_variable_is_declared() {
    let scramble = |characters: &str, variables: Value| {
        let track = json!({ "type": "scramble", "value": 1, "characters": characters });
        let layer = json!({ "text": "MMMMMMMM", "in": { "tracks": [track] } });
        try_build(json!({ "variables": variables, "layers": [layer] })).unwrap().image(0.0).unwrap()
    };
    assert_eq!(scramble("{x}", json!({ "x": "7" })), scramble("{x}", json!({})));
    assert_eq!(scramble("{x}", json!({ "x": { "type": "text", "default": "7" } })), scramble("7", json!({})));
}

#[test]
fn a_list_repeats_a_group_with_its_items_fields_and_its_own_ids() {
    let copy = json!({ "group": [
        { "rect": { "around": "name", "padding": 5 }, "style": { "color": "{tint}" } },
        { "id": "name", "text": "{item_number}{name}{note}", "style": { "font_size": 20 } },
    ] });
    let build = |people: Value| {
        let list = json!({ "type": "list", "default": [{ "name": "", "tint": "", "note": "" }] });
        let scene = json!({ "size": [400, 300], "variables": { "people": list }, "layers": [{ "repeat": "{people}", "stack": { "gap": 50 }, "group": [copy] }] });
        let spec = SceneSpec::from_value(scene).unwrap().with_variables(&json!({ "people": people })).unwrap();
        assert_eq!(spec.variables().map(|(name, _)| name).collect::<Vec<_>>(), ["people"]);
        spec.build().unwrap()
    };
    let scene = build(json!([{ "name": "<b>", "tint": "red", "note": "!" }, { "Name": "{note}", "tint": "blue" }]));
    assert_eq!(scene.characters().iter().map(|it| it.text()).collect::<String>(), "1<b>!2{note}");
    let image = scene.image(0.0).unwrap();
    let [left, top, _, bottom] = extent(&image).map(|it| it as u32);
    assert_eq!([top + 2, 150, bottom - 2].map(|y| image[(left + 2, y)].0), [RED, CLEAR, BLUE]);
    assert_eq!(build(json!("<b> | red | !\n\n{note}\tblue")).image(0.0).unwrap(), image);
    assert_eq!(area(&build(json!([])).image(0.0).unwrap()), 0.0);
}

#[test]
fn lists_within_lists_are_bounded() {
    for innermost in [json!({ "rect": [1, 1] }), json!({ "repeat": "{many}", "group": [] })] {
        let nested = (0..6).fold(innermost, |inner, _| json!({ "repeat": "{many}", "group": [inner] }));
        assert!(
            refusal(json!({ "variables": { "many": vec![0; 100] }, "layers": [nested] }))
                .1
                .contains("more than 20000 layers")
        );
    }
}
