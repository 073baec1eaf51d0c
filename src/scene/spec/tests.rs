//! Loading and saving any scene.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::SceneSpec;

// No value here is a default or a shorthand, which saving would leave out or spell out.

type Values = BoxedStrategy<Value>;

fn one_of(options: Value) -> Values {
    select(options.as_array().unwrap().clone()).boxed()
}

/// With few enough digits for an `f32`.
fn length() -> Values {
    (0..9_000).prop_map(|tenths| json!(f64::from(tenths * 10 + 1) / 100.0)).boxed()
}

fn seconds() -> Values {
    (1e-9..1e6).prop_map(|seconds: f64| json!(seconds)).boxed()
}

fn text() -> Values {
    "[\"\\\\/*{}<\n\t\0\u{feff}é😀 a]{1,9}|\\PC{130}".prop_map(Value::from).boxed()
}

fn color() -> Values {
    let hex = (any::<u32>(), 1..255u32).prop_map(|(rgb, alpha)| json!(format!("#{:08x}", rgb << 8 | alpha)));
    prop_oneof![hex, Just(json!([0.25, 2.0, 0.0, 0.3]))].boxed()
}

fn list(item: Values, lengths: std::ops::Range<usize>) -> Values {
    vec(item, lengths).prop_map(Value::from).boxed()
}

/// Each of the `needed` fields, and about half of the `optional` ones. Names that share values are listed together.
fn object(needed: Vec<(&'static str, Values)>, optional: Vec<(&'static str, Values)>) -> Values {
    let needed = needed.into_iter().map(|(names, values)| (names, values.prop_map(Some).boxed()));
    let optional = optional.into_iter().map(|(names, values)| (names, prop::option::of(values).boxed()));
    let fields = needed.chain(optional).flat_map(|(names, values)| {
        names.split(' ').map(move |name| values.clone().prop_map(move |value| Some((name, value?))))
    });
    fields.collect::<Vec<_>>().prop_map(|fields| fields.into_iter().flatten().collect()).boxed()
}

fn preset() -> Values {
    let track = object(vec![("type", one_of(json!(["rotation", "blur"]))), ("to duration", length())], vec![]);
    prop_oneof![text(), object(vec![("tracks", list(track, 0..3))], vec![("description", text())])].boxed()
}

fn style() -> Values {
    let lengths = "font_size font_weight line_height letter_spacing word_spacing tab_size max_width arc path_offset \
                   perspective stroke_width box_radius";
    let optional = vec![
        (lengths, length()),
        ("color stroke_color box_color", color()),
        ("italic uppercase balance underline", one_of(json!([true]))),
        ("lang path", text()),
        ("font", one_of(json!([["a, b.ttf"], ["Inter", "serif"]]))),
        ("font_variation font_feature", one_of(json!([["wdth=80"], ["liga=0", "ss01=1"]]))),
        ("direction", one_of(json!(["ltr", "rtl"]))),
        ("align", one_of(json!(["left", "right", "start", "end", "justify"]))),
        ("margin box_padding", one_of(json!(["4", "4px 9px"]))),
        ("fit", one_of(json!(["300x80"]))),
        ("max_lines", one_of(json!([1, 3]))),
        ("fill", one_of(json!(["linear-gradient(90deg, gold, #ff4080 80%)", "url(a.png)"]))),
        ("fill_scope box_scope", one_of(json!(["line", "word"]))),
        ("stroke glow", one_of(json!([["4px white, 3px black"], ["2px red", "1px blue"]]))),
        ("shadow", one_of(json!([["4px 6px 12px #0008"]]))),
    ];
    object(vec![("font_size", length())], optional)
}

fn layer() -> Values {
    let (pair, around) = (|| list(length(), 2..3), list(text(), 1..3));
    let rect = object(
        vec![("size", pair())],
        vec![("around", around), ("padding", one_of(json!(["4 9"]))), ("radius", length())],
    );
    let image =
        object(vec![("path", text())], vec![("size", one_of(json!([[8, null], [3, 4]]))), ("radius", length())]);
    let clip = object(
        vec![("preset", preset())],
        vec![
            ("weight start stop fade_in fade_out speed repeat_count", seconds()),
            ("wrap_mode", one_of(json!(["loop", "ping_pong"]))),
        ],
    );
    object(
        vec![],
        vec![
            ("id text", text()),
            ("markup", one_of(json!([true]))),
            ("rect", rect),
            ("image", image),
            ("style", style()),
            ("position", pair()),
            ("anchor", one_of(json!(["top_left", "bottom", "right"]))),
            ("start duration hold in_duration out_duration cps punctuation_pause word_beats", seconds()),
            ("presets in loop out", prop_oneof![preset(), list(preset(), 2..4)].boxed()),
            ("word_times", list(seconds(), 0..4)),
            ("clips", list(clip, 1..3)),
        ],
    )
}

fn scene() -> Values {
    object(
        vec![("layers", list(layer(), 0..3))],
        vec![
            ("description", text()),
            ("audio", one_of(json!(["a b/song.mp3"]))),
            ("size", one_of(json!([[1, 16_384], [640, 360], "auto"]))),
            ("fps", one_of(json!([24, "30000/1001", "25/2"]))),
            ("duration audio_start", seconds()),
            ("background", prop_oneof![color(), one_of(json!(["url(a b/sky.png)"]))].boxed()),
            ("seed", (1..=u64::MAX).prop_map(Value::from).boxed()),
            ("motion_blur", object(vec![], vec![("shutter", length()), ("samples", one_of(json!([2, 256])))])),
            ("variables", object(vec![("name é", text())], vec![])),
            ("tags", object(vec![("own", preset())], vec![])),
        ],
    )
}

/// Whether `saved` has all that was `written`. It may have more fields, and 4.0 for 4.
fn holds(saved: &Value, written: &Value) -> bool {
    match (saved, written) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(name, field)| holds(&saved[name], field)),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b)),
        (Value::Number(number), _) if number.is_f64() => number.as_f64() == written.as_f64(),
        _ => saved == written,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn loading_and_saving_lose_nothing(written in scene()) {
        let spec = SceneSpec::parse("written.json", &written.to_string()).unwrap();
        let saved = spec.to_json();
        prop_assert!(holds(&saved.parse().unwrap(), &written), "{} was saved as {}", written, saved);
        prop_assert_eq!(SceneSpec::parse("saved.json", &saved).unwrap(), spec);
    }
}
