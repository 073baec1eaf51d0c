//! The small grammars. An input is the name of one, or of a style option, then a space and a value.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use kinetype::curve::Easing;
use kinetype::preset::Preset;
use kinetype::{Color, FrameRate, Layer, SceneSpec, Style};
use kinetype_fuzz::{check_frame_data, enter_scratch, fonts};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |input: &str| {
    _ = input.split_once(' ').and_then(|(grammar, text)| match grammar {
        "easing" => easing(text),
        "color" => color(text),
        "fps" => reread::<FrameRate>(text).map(|rate| assert!((0.001..=1000.0).contains(&rate.as_f64()))),
        "preset" => reference(text),
        "expression" => expression(text),
        "formula" => formula(text),
        option => style(option, text),
    });
});

/// The value of `text`, which is read back from the way in which it is shown.
fn reread<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(text: &str) -> Option<T> {
    let value: T = text.parse().ok()?;
    assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    Some(value)
}

fn easing(text: &str) -> Option<()> {
    let easing: Easing = reread(text)?;
    // A Bézier stays among its control points, which are the furthest that any easing may go.
    assert!([1e-30, 0.01, 0.3, 0.5, 0.9, 1.0 - f32::EPSILON].into_iter().all(|u| easing.apply(u).abs() <= 100.0));
    Some(())
}

fn color(text: &str) -> Option<()> {
    let color: Color = text.parse().ok()?;
    assert!(color.to_array().iter().all(|component| (0.0..=1.0).contains(component)), "{color:?}");
    assert_eq!(serde_json::from_value::<Color>(json!(color)).unwrap(), color);
    Some(())
}

fn reference(text: &str) -> Option<()> {
    let preset = Preset::load(text).ok()?;
    assert_eq!(Preset::parse("saved", &preset.to_json()).unwrap().tracks(), preset.tracks());
    check_frame_data(&SceneSpec::new().layer(Layer::text("A b").preset(preset)).build_with(&fonts()).ok()?);
    Some(())
}

/// Arithmetic that changes nothing can be put around any sum.
fn expression(text: &str) -> Option<()> {
    let tracks = |value: &str| {
        let parameters = json!({ "a": { "type": "number", "default": -3 }, "b": { "type": "number", "default": 0.5 } });
        let preset = json!({ "parameters": parameters, "tracks": [{ "type": "rotation", "value": value }] });
        Preset::parse("sum", &preset.to_string()).ok().map(|preset| preset.tracks().to_vec())
    };
    assert_eq!(tracks(text)?, tracks(&format!("$b * 0 - -({text}) / 1"))?);
    Some(())
}

/// An expression gives finite frame data wherever it stands, and is saved as it was written.
fn formula(text: &str) -> Option<()> {
    let value = json!({ "expression": text });
    let range = json!([{ "end": value, "amount": value }, { "shape": "circle", "center": value, "radius": value }]);
    let tracks = json!([
        { "type": "scale", "from": value, "duration": 1, "interp": "cubic" },
        { "type": "color", "to": value, "duration": 1, "color_space": "oklch", "range": range },
    ]);
    let layer = json!({ "text": "A b\nc", "rotation": value, "presets": { "tracks": tracks } });
    let spec = SceneSpec::from_value(json!({ "size": [48, 32], "layers": [layer] })).ok()?;
    assert_eq!(json!(spec)["layers"][0]["rotation"], value);
    check_frame_data(&spec.build_with(&fonts()).ok()?);
    Some(())
}

fn style(option: &str, text: &str) -> Option<()> {
    let value = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
    let style = Style::new().font_size(16.0).with(option, value).ok()?;
    assert_eq!(serde_json::from_value::<Style>(json!(style)).unwrap(), style);
    let scene = SceneSpec::new().size(48, 32).layer(Layer::text("A g").style(style)).build_with(&fonts()).ok()?;
    scene.image(0.0).unwrap();
    Some(())
}

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
