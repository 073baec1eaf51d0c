//! Loading, changing and saving presets.

use kinetype::curve::Easing;
use kinetype::glam::Vec2;
use kinetype::preset::{
    AnyTrack, KeyValue, Order, ParameterValue, Phase, Preset, RangeSelector, RangeValue, Track, TrackType, Unit,
};
use kinetype::{Color, ErrorKind};
use serde_json::json;

const KNOBS: &str = r##"{
  "$schema": "preset.schema.json",
  "version": 1,
  "parameters": {
    "distance": { "type": "number", "default": 60, "min": 0, "max": 100 },
    "tint": { "type": "color", "default": "#f80" }
  },
  "defaults": { "duration": 1, "unit": "letter" },
  "tracks": [
    { "type": "translation", "id": "lift", "from": [0, "-$distance"], "$comment": "costs $nothing" },
    { "type": "color", "name": "Tint", "keyframes": [{ "time": 0, "value": "$tint" }], "unit": "all" }
  ]
}
"##;

fn lift(preset: &Preset) -> KeyValue<Vec2> {
    let Some(AnyTrack::Vector(track)) = preset.track("lift") else { panic!("no lift") };
    track.keys.from.clone().unwrap()
}

#[test]
fn each_fault_is_shown_where_it_was_written() {
    let track = |fields: &str| format!(r#"{{"tracks": [{{"type": "scale", "duration": 1, {fields}}}]}}"#);
    for (json, marked, help) in [
        (track(r#""Weight": 3"#), r#""Weight": 3"#, "from 0 to 1"),
        (track(r#""TrackWeight": -1"#), r#""TrackWeight": -1"#, "from 0 to 1"),
        (track(r#""wieght": 1"#), r#""wieght": 1"#, "`weight`"),
        (track(r#""easing": "ease""#), r#""easing": "ease""#, "`interp`"),
        (track(r#""interp": "ease_out_bak""#), r#""interp": "ease_out_bak""#, "`ease_out_back`"),
        (track(r#""phase": "out""#), r#""phase": "out""#, "top of the preset"),
        (track(r#""to": "red""#), r#""to": "red""#, "[x, y]"),
        (track(r#""to": [1, 1e30]"#), r#""to": [1, 1e30]"#, "1000000"),
        (track(r#""to": {"random": [1, true]}"#), "true", "[x, y]"),
        (track(r#""to": "$size""#), r#""to": "$size""#, "declare it"),
        (track(r#""keyframes": [{"time": 1, "value": 1}, {"time": -1, "value": 1}]"#), r#""time": -1"#, "from 0"),
        (track(r#""to": 1, "keyframes": [{"time": 1, "value": 1}]"#), r#""keyframes""#, "only one"),
        (track(r#""character_delay": 1, "character_delay_frames": 1"#), r#""character_delay": 1"#, "keep one"),
        (track(r#""timing_mode": "total_duration""#), r#""timing_mode""#, "total_text_duration"),
        (track(r#""range": {"end": 100}"#), r#""end": 100"#, "0.5 for 50%"),
        (track(r#""id": "a"}, {"type": "shear", "Id": "a""#), r#""Id": "a""#, "its own id"),
        (r#"{"tracks": [{"type": "position"}]}"#.into(), r#""type""#, "`translation`"),
        (r#"{"tracks": [{"type": "opacity", "from": 0}]}"#.into(), r#"{"type""#, "\"duration\""),
        (r#"{"tracks": [{"type": "color", "value": [255, 0, 0]}]}"#.into(), r#""value""#, "rgb(255, 0, 0)"),
        (r#"[{"type": "color", "duration": -1}]"#.into(), r#""duration": -1"#, "from 0"),
        (r#"{"holograms": 1, "version": 2}"#.into(), r#""version": 2"#, "update"),
        (r#"{"duration": 1}"#.into(), r#""duration": 1"#, "`defaults`"),
        (r#"{"defaults": {"weight": 3}}"#.into(), r#""weight": 3"#, "from 0 to 1"),
        (r#"{"frame_rate": 0}"#.into(), r#""frame_rate": 0"#, "from 0.01"),
        (r#"{"parameters": {"a": {"type": "number", "default": 3, "max": 2}}}"#.into(), r#""default": 3"#, "to 2"),
        (
            r#"{"defaults": {"application_interval": 0}, "tracks": [{"type": "scale", "application_mode": "interval"}]}"#.into(),
            r#""application_interval": 0"#,
            "from 1",
        ),
    ] {
        let error = Preset::parse("a.json", &json).unwrap_err();
        let place = error.place().unwrap();
        assert!(place.text()[place.span()].starts_with(marked), "{json}: {error}");
        assert!(error.help().unwrap().contains(help) && error.kind() == ErrorKind::Input, "{json}: {error}");
    }
}

#[test]
fn too_many_tracks_or_keys_are_refused() {
    let keys = vec![json!({ "time": 0, "value": 0 }); 10_001];
    for json in [json!(vec![json!({ "type": "scale" }); 257]), json!({ "type": "scale", "keyframes": keys })] {
        assert!(Preset::parse("test", &json.to_string()).unwrap_err().message().contains("cannot have"));
    }
}

#[test]
fn an_unreal_dump_loads_as_it_is() {
    let key = |time: f64, x: f64| {
        json!({
            "KeyId": "00000000-0000-0000-0000-000000000000", "Time": time, "InterpType": "EKeyInterpType::CubicInOut",
            "FloatValue": 1e30, "Vector2DValue": { "X": x, "Y": 2 }, "ColorValue": { "R": 255, "G": 0, "B": 0, "A": 1 }
        })
    };
    let track = json!({
        "TrackId": "00000000000000000000000000000000", "TrackName": "Slide", "TrackType": "ETrackType::ShadowOffset",
        "StartTime": 0.0, "Duration": 1.0, "TrackWeight": 0.5, "bEnabled": true, "bInvertOpacity": false,
        "BlendMode": "EBlendMode::CrossFade", "ApplicationMode": "PerCharacter", "ApplicationInterval": -1,
        "bApplyToFirstChar": true, "RandomProbability": 7.0, "TimingMode": "PerCharacterDuration",
        "TotalTextDuration": -1.0, "CharacterDelayFrames": 2, "Keyframes": [key(0.0, 1.0), key(1.0, 5.0)]
    });
    for dump in [json!({ "Tracks": [track, track] }), json!([track]), track] {
        let preset = Preset::parse("test", &dump.to_string()).unwrap();
        let Some(AnyTrack::Vector(track)) = preset.track("Slide") else { panic!("{preset:?}") };
        assert_eq!(
            (track.track_type(), track.options.weight, &track.options.id),
            (TrackType::ShadowOffset, Some(0.5), &None)
        );
        assert_eq!(track.keys.keyframes[1].value, KeyValue::Fixed(Vec2::new(5.0, 2.0)));
    }
}

#[test]
fn a_preset_is_saved_as_it_was_written_with_its_changes() {
    let mut preset = Preset::parse("knobs", KNOBS).unwrap();
    assert_eq!(preset.to_json(), KNOBS);
    preset.set_weight("lift", 0.1).unwrap();
    preset.set_enabled("Tint", false).unwrap();
    preset.set_parameter("distance", 80).unwrap();
    preset
        .edit_track("Tint", |track| {
            if let AnyTrack::Color(track) = track {
                track.keys.keyframes[0].time = 0.5;
            }
        })
        .unwrap();

    let mut expected: serde_json::Value = serde_json::from_str(KNOBS).unwrap();
    expected["tracks"][0]["weight"] = json!(0.1);
    expected["tracks"][1]["enabled"] = json!(false);
    expected["tracks"][1]["keyframes"][0]["time"] = json!(0.5);
    expected["parameters"]["distance"]["value"] = json!(80.0);
    assert_eq!(json!(preset), expected);
    assert_eq!(lift(&Preset::parse("test", &preset.to_json()).unwrap()), Vec2::new(0.0, -80.0).into());
}

#[test]
fn varied_values_and_sweeps_from_code_are_saved_as_a_file_writes_them() {
    let mut range = RangeSelector::default();
    range.end = RangeValue::sweep(0.0, 0.5, Easing::CUBIC);
    let (random, wiggle) = (KeyValue::random([1.0, 2.0], Some(7)), KeyValue::wiggle([3.0, 4.0], 5.0, None));
    let mut preset = Preset::default();
    preset.push_track(Track::rotation().key(0.0, random).key(1.0, wiggle).range(range)).unwrap();
    let track = &json!(preset)["tracks"][0];
    assert_eq!(track["keyframes"][0]["value"], json!({ "random": [1.0, 2.0], "seed": 7 }));
    assert_eq!(track["keyframes"][1]["value"], json!({ "wiggle": [3.0, 4.0], "frequency": 5.0 }));
    assert_eq!(track["range"]["end"], json!({ "from": 0.0, "to": 0.5, "interp": "cubic" }));
}

#[test]
fn a_refused_change_leaves_the_preset_as_it_was() {
    let mut preset = Preset::parse("knobs", KNOBS).unwrap();
    assert!(preset.set_weight("lift", 3.0).is_err() && preset.set_weight("lift", f32::NAN).is_err());
    assert!(preset.push_track(Track::opacity().key(0.0, f32::INFINITY)).is_err());
    assert_eq!(preset.remove_track("lfit").unwrap_err().help(), Some("did you mean `lift`?"));
    for (name, value) in [("distance", "101"), ("distance", "NaN"), ("tint", "nope"), ("speed", "0"), ("unit", "x")] {
        assert!(preset.set_parameter(name, value).unwrap_err().help().is_some());
    }
    assert_eq!(preset.to_json(), KNOBS);
}

#[test]
fn a_preset_is_built_in_code() {
    let mut preset = Preset::default();
    preset.edit_settings(|settings| settings.phase = Some(Phase::Out)).unwrap();
    preset.push_track(Track::scale().id("gone").key(0.0, Vec2::ONE)).unwrap();
    preset.push_track(Track::color().key(0.5, Color::BLACK).unit(Unit::Word)).unwrap();
    preset.remove_track("gone").unwrap();
    let track = json!({ "type": "color", "keyframes": [{ "time": 0.5, "value": "#000000" }], "unit": "word" });
    assert_eq!(json!(preset), json!({ "phase": "out", "tracks": [track] }));
}

#[test]
fn parameters_follow_a_files_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my knobs.json");
    let utf16 = format!("\u{feff}// Mine\r\n{KNOBS}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    std::fs::write(&path, utf16).unwrap();
    let arguments = "Distance=5,tint=rgb(0, 0, 255),speed=1.5,unit=word,order=center-out,reverse";
    let preset = Preset::load(format!("{}:{arguments}", path.display())).unwrap();

    let listed: Vec<_> = preset.parameters().iter().map(|knob| format!("{}={}", knob.name, knob.current())).collect();
    assert_eq!(listed.join(","), "distance=5,tint=rgb(0, 0, 255),speed=1.5,unit=word,order=center_out,reverse=true");
    assert_eq!(preset.parameters()[0].default, ParameterValue::Number(60.0));
    assert_eq!((lift(&preset), preset.phase()), (Vec2::new(0.0, -5.0).into(), Phase::Out));
    assert_eq!(preset.settings().defaults.as_ref().unwrap().order, Some(Order::CenterOut));
    assert_eq!(preset.tracks()[1].options().unit, Some(Unit::All), "a track that departs from the defaults stays");
}

#[test]
fn a_wrong_reference_gets_a_suggestion() {
    for (reference, help) in [
        ("rsie", "`rise`"),
        ("rise:distanse=1", "`distance`"),
        ("qqq", "Preset::builtin_names"),
        ("no.json", "spelling"),
    ] {
        assert!(Preset::load(reference).unwrap_err().help().unwrap().contains(help), "{reference}");
    }
}

#[test]
fn every_built_in_preset_loads_at_the_ends_of_each_parameters_range() {
    for name in Preset::builtin_names() {
        for parameter in Preset::load(name).unwrap().parameters() {
            let ends = [parameter.min, parameter.max].into_iter().flatten().map(|end| end.to_string());
            for value in ends.chain(parameter.options) {
                let reference = format!("{name}:{}={value}", parameter.name);
                assert!(Preset::load(&reference).is_ok(), "{reference}");
            }
        }
    }
}
