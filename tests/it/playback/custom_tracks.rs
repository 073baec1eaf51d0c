//! Tracks of the host's own, and the two examples of them.

use kinetype::playback::{CharacterTarget, CustomTrack, Graph, TrackRegistry};
use kinetype::preset::TrackOptions;
use kinetype::{Error, Result};
use serde::Deserialize;

use super::*;

#[path = "../../../examples/light/track.rs"]
mod light;
#[path = "../../../examples/uv_scroll/track.rs"]
mod uv_scroll;

/// Turns by `rate` degrees a second, for 2 s.
#[derive(Deserialize)]
struct Spin {
    rate: f64,
}

impl CustomTrack for Spin {
    type Target = CharacterTarget;
    type State = f32;

    fn blend_id(&self) -> &str {
        "spin"
    }

    fn duration(&self) -> f64 {
        2.0
    }

    fn calculate_state(&self, _: &CharacterTarget, time: f64) -> f32 {
        (self.rate * time) as f32
    }

    fn mix_state(&self, a: f32, b: f32, t: f32) -> f32 {
        a + (b - a) * t
    }

    fn rest_state(&self, _: &CharacterTarget) -> f32 {
        0.0
    }

    fn apply_state(&self, character: &mut CharacterTarget, degrees: f32) {
        character.frame.rotation += degrees;
    }
}

/// Writes down how it was mixed.
struct Trace(&'static str, &'static str);

impl CustomTrack for Trace {
    type Target = String;
    type State = String;

    fn blend_id(&self) -> &str {
        self.0
    }

    fn duration(&self) -> f64 {
        1.0
    }

    fn calculate_state(&self, _: &String, _: f64) -> String {
        self.1.into()
    }

    fn mix_state(&self, a: String, b: String, t: f32) -> String {
        format!("mix({a}, {b}, {t})")
    }

    fn rest_state(&self, _: &String) -> String {
        "rest".into()
    }

    fn apply_state(&self, target: &mut String, state: String) {
        *target = state;
    }
}

fn registered(json: &str) -> Result<Preset> {
    let mut registry = TrackRegistry::new();
    registry.register::<Spin>("spin")?;
    registry.parse("spin.json", json)
}

fn of_track(track: impl CustomTrack) -> Preset {
    let mut preset = Preset::default();
    preset.push_custom_track(track, TrackOptions::default()).unwrap();
    preset
}

#[test]
fn a_custom_track_is_timed_selected_revealed_and_mixed_as_a_built_in_one_is() {
    for timing in [
        json!({}),
        json!({ "character_delay": 0.3, "order": "reverse", "start_time": 0.2, "weight": 0.5 }),
        json!({ "character_delay": 0.4, "loop": "ping_pong", "application_mode": "interval" }),
        json!({ "timing_mode": "total_duration", "total_text_duration": 1, "unit": "word", "fill": "none" }),
    ] {
        let player = |track: fn(f64) -> Value| {
            let preset = |rate, defaults: &Value| {
                registered(&json!({ "defaults": defaults, "tracks": [track(rate)] }).to_string())
            };
            let mut player = playing("ab c", &[(&preset(-7.0, &json!({ "unit": "all" })).unwrap(), 1.0)]);
            player.add("timed", &preset(10.0, &timing).unwrap()).unwrap();
            player.state_mut("timed").unwrap().set_weight(3.0).unwrap();
            player.cross_fade("0", "timed", 2.0).unwrap();
            player
        };
        let mut custom = player(|rate| json!({ "type": "spin", "rate": rate }));
        let mut built_in = player(|rate| json!({ "type": "rotation", "to": 2.0 * rate, "duration": 2 }));
        for _ in 0..30 {
            custom.update(0.15).and(built_in.update(0.15)).unwrap();
            for (custom, built_in) in custom.evaluate().iter().zip(built_in.evaluate()) {
                assert_near([custom.rotation, custom.opacity], [built_in.rotation.into(), built_in.opacity.into()]);
            }
        }
    }
}

#[test]
fn the_average_is_folded_in_the_order_in_which_the_clips_were_made() -> Result<()> {
    let presets = ["a", "b", "c"].map(|name| of_track(Trace("trace", name)));
    let mut traced = String::new();
    playing("x", &[(&presets[0], 1.0), (&presets[1], 3.0), (&presets[2], 4.0)]).apply(&mut traced);
    assert_eq!(traced, "mix(mix(a, b, 0.75), c, 0.5)");

    let mut graph = Graph::new(&[]);
    let (outer, inner) = (graph.add_mixer(), graph.add_mixer());
    let [a, b, c] = presets.map(|preset| graph.add_clip(&preset).unwrap());
    for (parent, input, weight) in [(outer, c, 1.0), (outer, inner, 3.0), (inner, b, 1.0), (inner, a, 1.0)] {
        graph.connect(parent, input, weight)?;
    }
    graph.set_output(outer)?;
    graph.apply(&mut traced);
    assert_eq!(traced, "mix(mix(a, b, 0.5), c, 0.25)");
    Ok(())
}

#[test]
fn a_host_track_takes_its_own_time_whatever_the_text_and_comes_to_rest() -> Result<()> {
    for characters in [Vec::new(), characters("a long text")] {
        let (mut player, mut traced) = (Player::new(&characters), String::new());
        let clip = player.add("a", &of_track(Trace("trace", "a")))?;
        let state = player.state_mut(clip)?;
        assert_eq!(state.duration(), 1.0);
        state.set_fade_out(1.0)?;
        state.play();
        state.stop();
        for (step, expected) in [(0.75, "mix(rest, a, 0.25)"), (9.0, "rest")] {
            player.update(step)?;
            player.apply(&mut traced);
            assert_eq!(traced, expected);
        }
    }
    Ok(())
}

#[test]
fn a_blend_id_is_refused_twice_in_a_clip_or_for_two_types() {
    let error =
        registered("{ \"tracks\": [{ \"type\": \"spin\", \"rate\": 1 },\n{ \"type\": \"spin\", \"rate\": 2 }] }");
    let error = error.unwrap_err();
    assert_eq!((error.message(), error.place().unwrap().line()), ("two custom tracks have the blend id `spin`", 2));

    let mut spin = of_track(Spin { rate: 1.0 });
    assert!(spin.push_custom_track(Trace("spin", ""), TrackOptions::default()).is_err());
    assert_eq!(spin.tracks().len(), 1);
    assert!(playing("a", &[(&spin, 1.0)]).add("other", &of_track(Trace("spin", ""))).is_err());
}

#[test]
fn a_slip_in_a_custom_track_is_found_in_its_file() {
    let help =
        |json| registered(json).map_err(|error: Error| (error.place().is_some(), error.help().map(String::from)));
    assert_eq!(help(r#"{ "tracks": [{ "type": "spinn" }] }"#), Err((true, Some("did you mean `spin`?".into()))));
    assert_eq!(
        help(r#"{ "tracks": [{ "type": "spin", "rat": 1 }] }"#),
        Err((true, Some("did you mean `rate`?".into())))
    );
    assert!(TrackRegistry::new().register::<Spin>("Rotation").is_err());
}

#[test]
fn a_preset_keeps_its_custom_tracks_through_edits_and_saving() -> Result<()> {
    let mut spin = registered(r#"{ "tracks": [{ "id": "it", "type": "spin", "rate": 10 }] }"#)?;
    spin.set_weight("it", 0.5)?;
    for preset in [registered(&spin.to_json())?, spin] {
        let mut player = playing("a", &[(&preset, 1.0)]);
        player.update(1.0)?;
        assert_eq!(player.evaluate()[0].rotation, 5.0);
    }
    Ok(())
}

#[test]
fn a_registry_loads_a_file_with_its_parameters() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let json = r#"{ "parameters": { "rate": { "type": "number", "default": 1 } },
        "tracks": [{ "type": "spin", "rate": "$rate" }] }"#;
    std::fs::write(folder.path().join("spin.json"), json).unwrap();
    let mut registry = TrackRegistry::new();
    registry.register::<Spin>("spin")?;
    let mut player = playing("a", &[(&registry.load(folder.path().join("spin.json:rate=10"))?, 1.0)]);
    player.update(1.0)?;
    assert_eq!(player.evaluate()[0].rotation, 10.0);
    Ok(())
}

#[test]
fn the_uv_scroll_goes_from_0_to_1_in_2_s_for_ever() -> Result<()> {
    let layer = Layer::text("ab").preset(pose(json!({ "rotation": 5 }))).preset(uv_scroll::preset()?);
    let scene = SceneSpec::new().duration(200.0).layer(layer).build()?;
    let frames = [0.0, 0.5, 1.9, 101.0].map(|time| scene.frame_data(time).unwrap()[1]);
    assert_near(frames.map(|frame| frame.image_offset.x), [0.0, 0.25, 0.95, 0.5]);
    assert_near(frames.map(|frame| frame.rotation), [5.0; 4]);
    Ok(())
}

#[test]
fn the_light_cross_fades_with_the_title() -> Result<()> {
    let (mut player, mut light) = (light::player(&characters("Red alert"))?, light::Light::default());
    let mut intensity_after = |player: &mut Player, step| {
        player.update(step).unwrap();
        player.apply(&mut light);
        light.intensity
    };
    player.state_mut("calm")?.play();
    assert_near([0.5, 5.0].map(|step| intensity_after(&mut player, step)), [1.0, 2.0]);
    player.cross_fade("calm", "alarm", 0.5)?;
    assert_near([0.25, 0.25].map(|step| intensity_after(&mut player, step)), [5.0, 10.0]);
    Ok(())
}
