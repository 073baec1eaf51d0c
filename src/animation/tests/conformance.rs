//! The worked cases of `tests/conformance/tracks.json`.

use serde_json::{Value, json};

use super::*;

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(|| vec![value.as_f64().unwrap()], |items| items.iter().flat_map(numbers).collect())
}

#[test]
fn every_worked_case_holds() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../../tests/conformance/tracks.json")).unwrap();
    assert!(!cases.is_empty());
    let identity = json!(AnimationFrameData::IDENTITY);
    for case in &cases {
        let name = &case["name"];
        let characters = lay_out(case["text"].as_str().unwrap(), case["font_size"].as_f64().unwrap() as f32);
        let clip = Clip::new(&preset(&case["preset"]), &characters, &Binding::default());
        assert!((clip.length() - case["length"].as_f64().unwrap()).abs() < 1e-4, "{name}: {}", clip.length());
        for frame in case["frames"].as_array().unwrap() {
            let (time, expected) = (frame["time"].as_f64().unwrap(), frame["characters"].as_array().unwrap());
            assert_eq!(characters.len(), expected.len(), "{name}");
            for (index, (found, expected)) in frames(&clip, time).iter().zip(expected).enumerate() {
                for (field, found) in json!(found).as_object().unwrap() {
                    let expected = expected.get(field).unwrap_or(&identity[field]);
                    let is_near = numbers(found).iter().zip(numbers(expected)).all(|(a, b)| (a - b).abs() < 1e-4);
                    assert!(is_near, "{name} at {time}: {field} of {index} is {found}, not {expected}");
                }
            }
        }
    }
}
