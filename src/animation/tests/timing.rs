//! Selection, timing, slots and likely mistakes, with values worked by hand.

use serde_json::json;

use super::*;
use crate::animation::ClipTime;
use crate::animation::{CustomTiming, WeightedTime};
use crate::preset::{Phase, TrackType, WrapMode};

/// A preset whose rotation is its local time, with `more` fields on the track.
fn clockwork(more: Value) -> Value {
    let mut track = json!({ "type": "rotation", "from": 0, "to": 1, "duration": 1 });
    track.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({ "tracks": [track] })
}

/// The expected values are from a Python version of the shuffle in `docs/preset-format.md`.
#[test]
fn the_shuffles_are_pinned() {
    let chosen = json!({ "seed": 7, "application_mode": "random", "random_probability": 0.4 });
    assert_eq!(rotations(&bind(&clockwork(chosen), "abcdefgh"), 99.0), [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0]);
    let clip = bind(&clockwork(json!({ "seed": 7, "order": "random" })), "abcdefgh");
    let starts: Vec<f64> = (0..8).filter_map(|character| clip.reveal_time(character)).collect();
    assert_eq!(starts, [4.0, 5.0, 3.0, 2.0, 0.0, 6.0, 1.0, 7.0]);
}

#[test]
fn a_delay_caps_the_step_of_a_total_duration() {
    let timed =
        |delay: f64| json!({ "timing_mode": "total_duration", "total_text_duration": 2, "character_delay": delay });
    assert_eq!(bind(&clockwork(timed(0.25)), "abc").length(), 1.5);
    assert_eq!(bind(&clockwork(timed(3.0)), "abc").length(), 2.0);
}

/// The words are 2, 0.5 and 1 em wide.
#[test]
fn a_duration_for_each_em_gives_wide_units_more_time() {
    let mut json = clockwork(json!({ "timing_mode": "per_em_duration", "unit": "word" }));
    let words = |json: &Value, time| {
        let all = rotations(&bind(json, "abcd e fg"), time);
        [all[0], all[5], all[7]]
    };
    assert_eq!(bind(&json, "abcd e fg").length(), 3.5);
    assert_near(&words(&json, 0.5), &[0.25, 0.0, 0.0]);
    assert_near(&words(&json, 2.25), &[1.0, 0.5, 0.0]);
    json["tracks"][0]["total_text_duration"] = json!(0.35);
    assert_near(&words(&json, 0.3), &[1.0, 1.0, 0.5]);
    json["tracks"][0]["order"] = json!("reverse");
    assert_near(&words(&json, 0.125), &[0.0, 0.5, 1.0]);
    json["tracks"][0]["loop"] = json!("repeat");
    assert!(Preset::from_value(&json, &[]).unwrap_err().to_string().contains("cannot have `per_em_duration`"));
}

#[test]
fn a_tracks_delay_replaces_either_kind_in_the_defaults() {
    let mut json = clockwork(json!({ "character_delay_frames": 15 }));
    json["defaults"] = json!({ "character_delay": 9 });
    assert_eq!(bind(&json, "ab").length(), 1.5);
}

#[test]
fn a_repeat_starts_again_on_the_boundary_and_runs_before_its_start() {
    let clip = bind(&clockwork(json!({ "loop": "repeat", "duration": 0.1, "character_delay": 0.025 })), "ab");
    assert_near(&rotations(&clip, 0.3), &[0.0, 0.75]);
    assert_near(&rotations(&clip, -0.05), &[0.5, 0.25]);
    assert_near(&rotations(&clip, 1e6 + 0.05), &[0.5, 0.25]);
}

#[test]
fn auto_fill_yields_only_where_an_earlier_track_selects() {
    let clip = bind(
        &json!({ "reveal": false, "defaults": { "duration": 1, "character_delay": 0 }, "tracks": [
            { "type": "rotation", "value": 5, "application_mode": "interval" },
            { "type": "rotation", "from": 20, "to": 30, "start_time": 2, "fill": "auto" },
            { "type": "rotation", "from": 100, "start_time": 2, "blend_mode": "additive", "fill": "backwards" },
        ]}),
        "ab",
    );
    assert_near(&rotations(&clip, 1.0), &[105.0, 120.0]);
    assert_near(&rotations(&clip, 4.0), &[30.0, 30.0]);
}

#[test]
fn an_empty_text_has_no_length_and_white_space_is_one_word() {
    let by_word = clockwork(json!({ "unit": "word", "start_time": 1 }));
    assert_eq!((bind(&by_word, "").length(), bind(&by_word, "   ").length()), (0.0, 2.0));
}

#[test]
fn a_span_counts_its_own_units_and_each_character_has_its_own_size() {
    let mut characters = lay_out("a b c", 100.0);
    characters[4].font_size = 50.0;
    let json = json!({ "reference_size": 100, "tracks": [{ "type": "blur", "to": 8, "duration": 1, "unit": "word" }] });
    let clip = Clip::new(&preset(&json), &characters[2..], &Binding::default());
    let blurs: Vec<f32> = frames(&clip, 1.5).iter().map(|frame| frame.blur.x).collect();
    assert_eq!((clip.length(), blurs), (2.0, vec![8.0, 8.0, 2.0]));
}

#[test]
fn a_preset_with_no_phase_takes_its_slots() {
    let in_slot =
        |json: &Value, slot| Clip::new(&preset(json), &lay_out("ab", 100.0), &Binding { slot, ..Binding::default() });
    let mut json = clockwork(json!({}));
    let looped = in_slot(&json, Some(Phase::Loop));
    assert_eq!((looped.wrap_mode(), opacities(&looped, 0.0)[1]), (WrapMode::Loop, 1.0));
    json["phase"] = json!("in");
    assert_eq!(opacities(&in_slot(&json, Some(Phase::Out)), 0.0)[1], 0.0);
}

#[test]
fn in_the_loop_slot_only_the_tracks_that_do_not_loop_start_again() {
    let clip = bind(
        &json!({ "phase": "loop", "tracks": [
            { "type": "rotation", "to": 10, "duration": 1 },
            { "type": "letter_spacing", "to": 8, "duration": 0.8, "loop": "repeat" },
        ]}),
        "a",
    );
    let mut frames = [AnimationFrameData::IDENTITY];
    clip.evaluate_part(ClipTime { restarts: true, ..ClipTime::at(1.25) }, 0, &mut frames);
    assert_near(&[frames[0].rotation, frames[0].letter_spacing], &[2.5, 4.5]);
    assert!(!clip.is_seamless());
}

#[test]
fn start_times_replace_the_stagger_and_the_cap() {
    let json = clockwork(json!({ "unit": "word", "timing_mode": "total_duration", "total_text_duration": 0.5 }));
    let binding = Binding { start_times: Some(&[0.0, 1.0, 3.0, 4.0]), ..Binding::default() };
    let mut preset = preset(&json);
    preset.set_parameter("speed", 2).unwrap();
    let clip = Clip::new(&preset, &lay_out("a bc", 100.0), &binding);
    assert_eq!((clip.length(), clip.reveal_time(3)), (3.5, Some(3.0)));
    assert_near(&rotations(&clip, 3.25), &[1.0, 1.0, 0.5, 0.5]);
}

#[test]
fn a_reversed_entrance_is_an_exit_that_ends_unseen() {
    let clip =
        bind(&json!({ "reverse": true, "tracks": [{ "type": "opacity", "value": 1, "character_delay": 1 }] }), "abc");
    assert_eq!((clip.phase(), clip.length()), (Phase::Out, 2.0));
    assert_eq!([0.0, 0.5, 2.0].map(|time| opacities(&clip, time)), [[1.0; 3], [1.0, 1.0, 0.0], [0.0; 3]]);
}

#[test]
fn a_custom_track_is_selected_and_timed_like_any_other() {
    let json = json!({ "tracks": [
        { "type": "Glow", "watts": 3, "weight": 0.5, "character_delay": 0.5, "application_mode": "interval" },
    ]});
    let preset = preset(&json);
    let (index, track) = preset.custom_tracks().next().unwrap();
    assert_eq!((index, track.type_name(), track.data()), (0, "glow", &json!({ "watts": 3 })));
    let custom = &[CustomTiming { duration: 2.0, is_per_character: true }];
    let clip = Clip::new(&preset, &lay_out("abc", 100.0), &Binding { custom, ..Binding::default() });
    let moments = [1, 2].map(|character| clip.custom_time(0, character, ClipTime::at(1.25)));
    assert_eq!((clip.length(), moments), (3.0, [None, Some(WeightedTime { time: 0.25, weight: 0.5 })]));
    assert!(!clip.fields().contains(TrackType::Opacity));
}

#[test]
fn likely_mistakes_get_one_warning_each() {
    for (track, expected) in [
        (json!({ "type": "opacity", "from": 0, "duration": 1 }), "no character delay"),
        (json!({ "type": "opacity", "to": 0, "duration": 1, "unit": "all" }), "ends with the text invisible"),
        (json!({ "type": "opacity" }), "has no keys"),
        (json!({ "type": "shadow_offset", "value": 4 }), "shadow has no colour"),
        (json!({ "type": "rotation", "value": 4, "total_text_duration": 2 }), "ignores its `total_text_duration`"),
    ] {
        let warnings = preset(&json!({ "tracks": [track] })).warnings();
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(expected), "{warnings:?}");
    }
    for name in Preset::builtin_names() {
        assert_eq!(Preset::load(name).unwrap().warnings(), []);
    }
}
