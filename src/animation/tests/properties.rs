//! What holds for every preset.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::*;
use crate::curve::Curve;
use crate::preset::{TrackType, ValueKind};

fn config() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn seconds() -> impl Strategy<Value = f64> {
    prop_oneof![8 => 0.0..2.0, 1 => select(&[0.0, 1e-300, 1e-6, 1e6][..])]
}

fn easing() -> impl Strategy<Value = &'static str> {
    select(&["linear", "hold", "cubic", "ease_out_elastic", "spring(0.9)", "cubic-bezier(1, -9, 0, 9)", "steps(3)"][..])
}

fn value(kind: ValueKind) -> impl Strategy<Value = Value> {
    let number = || prop_oneof![8 => -3.0..3.0, 1 => select(&[0.0, 1e-40, 1e6, -1e6][..])];
    let fixed = || match kind {
        ValueKind::Number => number().prop_map(|number| json!(number)).boxed(),
        ValueKind::Vector => [number(), number()].prop_map(|pair| json!(pair)).boxed(),
        ValueKind::Color => prop::array::uniform4(-0.2..1.2).prop_map(|color| json!(color)).boxed(),
    };
    let varied = (select(&["random", "spread", "wiggle"][..]), fixed(), fixed());
    prop_oneof![3 => fixed(), 1 => varied.prop_map(|(how, a, b)| json!({ how: [a, b] }))]
}

fn options() -> impl Strategy<Value = Value> {
    let choices: [(&str, &[&str]); 8] = [
        ("unit", &["character", "letter", "word", "line", "all"]),
        ("order", &["forward", "reverse", "center_out", "edges_in", "random"]),
        ("blend_mode", &["override", "cross_fade", "additive", "multiply"]),
        ("application_mode", &["per_character", "interval", "random"]),
        ("timing_mode", &["per_character_duration", "total_duration"]),
        ("loop", &["none", "none", "repeat", "ping_pong"]),
        ("fill", &["auto", "both", "forwards", "backwards", "none"]),
        ("color_space", &["linear", "srgb", "oklab", "oklch"]),
    ];
    let named = choices.map(|(field, names)| select(names).prop_map(move |name| (field, json!(name))));
    let times = ["start_time", "character_delay", "total_text_duration"]
        .map(|field| seconds().prop_map(move |time| (field, json!(time))));
    let range = prop::option::of(select(&["square", "ramp_up", "round", "smooth"][..]));
    (named, times, 0.01..2.0, select(&[0.0, 0.3, 1.0][..]), range).prop_map(
        |(named, times, duration, weight, shape)| {
            let range = shape.map(|shape| json!({ "shape": shape, "end": { "from": -1, "to": 2 }, "ease_low": 0.5 }));
            let rest = [("duration", json!(duration)), ("weight", json!(weight)), ("range", json!(range))];
            named.into_iter().chain(times).chain(rest).collect()
        },
    )
}

fn any_preset() -> impl Strategy<Value = Preset> {
    let types = prop_oneof![select(TrackType::ALL), Just(TrackType::Scale)];
    let track = types.prop_flat_map(|track_type| {
        let key = (seconds(), value(track_type.kind()), easing())
            .prop_map(|(time, value, interp)| json!({ "time": time, "value": value, "interp": interp }));
        (options(), prop::collection::vec(key, 0..5)).prop_map(move |(mut track, keys)| {
            (track["type"], track["keyframes"]) = (json!(track_type), json!(keys));
            track
        })
    });
    (prop::collection::vec(track, 0..6), any::<bool>(), any::<u64>()).prop_map(|(tracks, reverse, seed)| {
        preset(&json!({ "reference_size": 80, "reverse": reverse, "seed": seed, "tracks": tracks }))
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn frame_data_is_finite_and_within_its_bounds(preset in any_preset(), text in "[ab \n]{0,90}", time in -1.0..6.0) {
        let clip = Clip::new(&preset, &lay_out(&text, 100.0), &Binding::default());
        for frame in [time, clip.length(), f64::NAN, f64::INFINITY].into_iter().flat_map(|time| frames(&clip, time)) {
            for &field in TrackType::ALL {
                let (value, (min, max)) = (frame.get(field), field.bounds());
                prop_assert!(value.cmpge(min).all() && value.cmple(max).all(), "{field:?} is {value}");
            }
        }
    }

    #[test]
    fn saving_loses_nothing(preset in any_preset()) {
        let loaded = Preset::parse("test", &preset.to_json()).unwrap();
        prop_assert_eq!(&loaded, &preset);
        let mut rebuilt = Preset::default();
        rebuilt.edit_settings(|settings| *settings = preset.settings().clone()).unwrap();
        preset.tracks().iter().for_each(|track| rebuilt.push_track(track.clone()).unwrap());
        prop_assert_eq!((rebuilt.settings(), rebuilt.tracks()), (preset.settings(), preset.tracks()));
    }

    /// The text is longer than a chunk, and its units are in any order.
    #[test]
    fn many_characters_at_once_are_as_the_curve_says(
        keys in prop::collection::vec((0.0..2.0, -9.0f32..9.0, easing()), 1..6),
        time in 0.0..4.0,
        order in select(&["forward", "random"][..]),
    ) {
        let keys: Value = keys.iter().map(|(time, value, interp)| json!({ "time": time, "value": value, "interp": interp })).collect();
        let curve: Curve<f32> = serde_json::from_value(keys.clone()).unwrap();
        let track = json!({ "type": "rotation", "keyframes": keys, "character_delay": 0.02, "order": order });
        let clip = bind(&json!({ "tracks": [track] }), &"x".repeat(150));
        for (character, found) in rotations(&clip, time).into_iter().enumerate() {
            let local = time - clip.reveal_time(character).unwrap();
            let expected = if local < 0.0 { 0.0 } else { curve.sample(local) };
            prop_assert!((found - expected).abs() < 1e-3, "{character}: {found}, not {expected}");
        }
    }

    #[test]
    fn random_selection_is_exact_and_only_grows(count in 1usize..80, percent in 0usize..100, seed: u64) {
        let chosen = |percent: usize| {
            let share = percent as f64 / 100.0;
            let track = json!({ "type": "rotation", "value": 1, "application_mode": "random", "random_probability": share });
            rotations(&bind(&json!({ "seed": seed, "tracks": [track] }), &"x".repeat(count)), 0.0)
        };
        let (fewer, more) = (chosen(percent), chosen(percent + 1));
        prop_assert_eq!(fewer.iter().sum::<f32>() as usize, (percent * count + 50) / 100);
        prop_assert!(fewer.iter().zip(more).all(|(fewer, more)| *fewer <= more));
    }
}
