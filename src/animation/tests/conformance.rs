//! The worked cases of `tests/conformance/tracks.json`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::*;
use crate::preset::TrackType;

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(|| vec![value.as_f64().unwrap()], |items| items.iter().flat_map(numbers).collect())
}

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../../../tests/conformance/tracks.json")).unwrap()
}

/// The name of the field that `track_type` drives.
fn field_name(track_type: TrackType) -> &'static str {
    if track_type == TrackType::Translation { "position_offset" } else { track_type.name() }
}

#[test]
fn every_track_type_has_a_worked_case() {
    let cases = cases();
    let frames = cases.iter().flat_map(|case| case["frames"].as_array().unwrap());
    let characters = frames.flat_map(|frame| frame["characters"].as_array().unwrap());
    let expected: BTreeSet<&str> = characters.flat_map(|it| it.as_object().unwrap().keys()).map(|key| &**key).collect();
    assert_eq!(expected, TrackType::ALL.iter().copied().map(field_name).collect());
}

#[test]
fn every_worked_case_holds() {
    let cases = cases();
    for case in &cases {
        let name = &case["name"];
        let characters = lay_out(case["text"].as_str().unwrap(), case["font_size"].as_f64().unwrap() as f32);
        let clip = Clip::new(&preset(&case["preset"]), &characters, &Binding::default());
        assert!((clip.length() - case["length"].as_f64().unwrap()).abs() < 1e-4, "{name}: {}", clip.length());
        for frame in case["frames"].as_array().unwrap() {
            let (time, expected) = (frame["time"].as_f64().unwrap(), frame["characters"].as_array().unwrap());
            assert_eq!(characters.len(), expected.len(), "{name}");
            for (index, (found, expected)) in frames(&clip, time).iter().zip(expected).enumerate() {
                for &track_type in TrackType::ALL {
                    let field = field_name(track_type);
                    // A field that either side leaves out is at its identity.
                    let identity = json!(track_type.identity());
                    let [found, expected] =
                        [&json!(found), expected].map(|side| numbers(side.get(field).unwrap_or(&identity)));
                    let is_near = found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-4);
                    assert!(is_near, "{name} at {time}: {field} of {index} is {found:?}, not {expected:?}");
                }
            }
        }
    }
}
