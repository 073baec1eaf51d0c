use serde_json::{Value, json};

use super::*;
use crate::AnimationFrameData;
use crate::playback::fixtures::characters;
use crate::playback::{Event, Pace};
use crate::preset::{Phase, Preset, WrapMode};

fn preset(json: Value) -> Preset {
    Preset::parse("test", &json.to_string()).unwrap()
}

/// All characters together, over `duration`.
fn ramp(kind: &str, from: Value, to: Value, duration: f64) -> Preset {
    preset(json!({ "tracks": [{ "type": kind, "from": from, "to": to, "duration": duration, "character_delay": 0 }] }))
}

/// Turns each character by 10° in 1 s, 0.5 s after the one before.
fn staggered() -> Preset {
    preset(json!({ "tracks": [{ "type": "rotation", "to": 10, "duration": 1, "character_delay": 0.5 }] }))
}

fn slot(preset: &Preset, slot: Phase) -> StackedPreset<'_> {
    StackedPreset { preset, slot, span: None }
}

fn mixed(preset: &Preset) -> ClipSpec<&Preset> {
    serde_json::from_value::<ClipSpec<()>>(json!({ "preset": null })).unwrap().with_preset(preset)
}

fn stacked(stack: Vec<StackedPreset>) -> TimelineSpec {
    TimelineSpec { stack, ..TimelineSpec::default() }
}

fn timeline(text: &str, spec: &TimelineSpec) -> Timeline {
    Timeline::new(&characters(text), spec).unwrap()
}

fn frame(timeline: &Timeline, time: f64) -> Vec<AnimationFrameData> {
    let mut out = vec![AnimationFrameData::HIDDEN; timeline.events().len() - 1];
    timeline.evaluate(time, &mut Scratch::default(), &mut out);
    out
}

fn event_times(timeline: &Timeline) -> Vec<f64> {
    timeline.events().iter().map(|event| event.time).collect()
}

#[track_caller]
fn assert_near<const N: usize>(actual: [f32; N], expected: [f32; N]) {
    assert!(actual.iter().zip(expected).all(|(a, e)| (a - e).abs() < 1e-4), "{actual:?} is not {expected:?}");
}

#[test]
fn still_text_is_at_rest_and_takes_no_time() {
    let still = timeline("ab", &TimelineSpec::default());
    assert_eq!(frame(&still, 3.0), [AnimationFrameData::IDENTITY; 2]);
    assert_eq!(still.extent(), Extent { length: 0.0, is_loop: false, is_seamless: false });
}

#[test]
fn an_entrance_holds_a_loop_restarts_and_an_exit_ends_with_the_layer() {
    let [entrance, looped, exit] =
        [(10, 1.0), (100, 2.0), (1000, 0.5)].map(|(to, d)| ramp("rotation", json!(0), json!(to), d));
    let spec = stacked(vec![slot(&entrance, Phase::In), slot(&looped, Phase::Loop), slot(&exit, Phase::Out)]);
    let layer = timeline("a", &spec);
    assert_eq!(layer.extent(), Extent { length: 2.5, is_loop: false, is_seamless: false });
    let layer = layer.ending(6.0, 5.0).unwrap();
    assert_near(
        [0.5, 1.5, 2.5, 4.75, 5.0].map(|time| frame(&layer, time)[0].rotation),
        [30.0, 85.0, 35.0, 547.5, 1060.0],
    );
}

#[test]
fn an_exit_takes_no_part_until_it_starts() {
    let exit = ramp("opacity", json!(0.5), json!(0), 1.0);
    let layer = timeline("a", &stacked(vec![slot(&exit, Phase::Out)])).ending(3.0, 3.0).unwrap();
    assert_near([1.99, 2.0, 3.0].map(|time| frame(&layer, time)[0].opacity), [1.0, 0.5, 0.0]);
}

#[test]
fn an_exit_longer_than_its_layer_is_an_error() {
    let exit = ramp("opacity", json!(1), json!(0), 1.1);
    let spec = stacked(vec![slot(&exit, Phase::Out)]);
    let error = timeline("a", &spec).ending(1.0, 1.0).unwrap_err();
    assert_eq!(error.message(), "the exit takes 1.1 s, but its layer lasts only 1 s");
    assert!(timeline("a", &spec).ending(1.1, 1.0).is_ok());
}

#[test]
fn a_long_name_and_a_short_one_take_the_same_time() {
    let turn = staggered();
    for name in ["Al", "Wolfeschlegelstein"] {
        let stack = vec![slot(&turn, Phase::In), slot(&turn, Phase::Out)];
        let layer = timeline(name, &TimelineSpec { in_duration: Some(2.0), out_duration: Some(0.5), ..stacked(stack) });
        assert!((layer.extent().length - 3.5).abs() < 1e-9);
        let layer = layer.ending(3.5, 3.5).unwrap();
        let last = |time| frame(&layer, time)[name.len() - 1].rotation;
        assert!(last(1.99) < 9.99 && last(3.49) < 19.99);
        assert_near([last(2.0), last(3.0), last(3.5)], [10.0, 10.0, 20.0]);
    }
    let cut = timeline("ab", &TimelineSpec { in_duration: Some(0.0), ..stacked(vec![slot(&turn, Phase::In)]) });
    assert_eq!(frame(&cut, 0.0)[1].rotation, 10.0);
}

#[test]
fn an_unrevealed_character_stays_hidden_under_and_over_a_loop() {
    let (turn, half) = (staggered(), ramp("opacity", json!(0.5), json!(0.5), 1.0));
    for stack in
        [[slot(&turn, Phase::In), slot(&half, Phase::Loop)], [slot(&half, Phase::Loop), slot(&turn, Phase::In)]]
    {
        let frame = frame(&timeline("ab", &stacked(stack.into())), 0.25);
        assert_eq!([frame[0].opacity, frame[1].opacity], [0.5, 0.0]);
    }
}

#[test]
fn loops_are_seamless_when_each_fits_the_longest() {
    let [one, two, three] = [1.0, 2.0, 3.0].map(|duration| ramp("rotation", json!(0), json!(360), duration));
    let extent = |a, b| timeline("a", &stacked(vec![slot(a, Phase::Loop), slot(b, Phase::Loop)])).extent();
    assert_eq!(extent(&one, &three), Extent { length: 3.0, is_loop: true, is_seamless: true });
    assert_eq!(extent(&two, &three), Extent { length: 3.0, is_loop: true, is_seamless: false });
}

#[test]
fn a_span_is_animated_alone_once_the_entrance_gets_there() {
    let (turn, lift) = (staggered(), ramp("translation", json!([0, 8]), json!([0, 0]), 2.0));
    let tag = StackedPreset { span: Some(2..3), ..slot(&lift, Phase::In) };
    let layer = timeline("abcd", &stacked(vec![slot(&turn, Phase::In), tag]));
    assert_near([1, 2, 3].map(|index| frame(&layer, 2.0)[index].position_offset.y), [0.0, 4.0, 0.0]);
    assert_eq!(event_times(&layer), [0.0, 0.5, 1.0, 1.5, 3.0]);
}

#[test]
fn typing_replaces_an_entrances_stagger() {
    let turn = staggered();
    let layer =
        timeline("a, b", &TimelineSpec { pace: Pace::default().cps(4.0), ..stacked(vec![slot(&turn, Phase::In)]) });
    assert_eq!(event_times(&layer), [0.0, 0.25, 1.5, 1.75, 2.75]);
    assert_near([frame(&layer, 0.75)[1].rotation, frame(&layer, 1.49)[2].opacity], [5.0, 0.0]);
    let events = layer.events();
    assert_eq!([events[3].event, events[4].event], [Event::CharacterRevealed { character: 3 }, Event::Finished]);
}

#[test]
fn without_an_entrance_the_characters_simply_appear() {
    let layer =
        timeline("abc", &TimelineSpec { pace: Pace::default().cps(2.0).pause(3, 0.25), ..TimelineSpec::default() });
    assert_eq!(
        frame(&layer, 0.5),
        [AnimationFrameData::IDENTITY, AnimationFrameData::IDENTITY, AnimationFrameData::HIDDEN]
    );
    assert_eq!(layer.extent().length, 1.25);
}

#[test]
fn pauses_and_speeds_work_on_an_entrances_own_stagger() {
    let turn = staggered();
    let pace = Pace::default().pause(1, 2.0).speed(1..3, 2.0);
    let layer = timeline("abcde", &TimelineSpec { pace, ..stacked(vec![slot(&turn, Phase::In)]) });
    assert_eq!(event_times(&layer), [0.0, 2.5, 2.75, 3.0, 3.5, 4.5]);
}

#[test]
fn an_entrance_that_hides_nothing_can_follow_speech() {
    let karaoke =
        preset(json!({ "reveal": false, "tracks": [{ "type": "rotation", "to": 10, "duration": 1, "unit": "word" }] }));
    let spec =
        TimelineSpec { pace: Pace::default().word_times([1.0, 3.0]), ..stacked(vec![slot(&karaoke, Phase::In)]) };
    let frame = frame(&timeline("a b", &spec), 1.5);
    assert_near([frame[0].rotation, frame[2].rotation, frame[2].opacity], [5.0, 0.0, 1.0]);
}

#[test]
fn mixed_clips_cross_fade() {
    let a = ramp("translation", json!([100, 0]), json!([100, 0]), 1.0);
    let b = preset(json!({ "defaults": { "duration": 1 }, "tracks": [
        { "type": "translation", "from": [-100, 0], "to": [-100, 0] }, { "type": "rotation", "from": 40, "to": 40 }] }));
    let clips = vec![
        ClipSpec { stop: Some(2.0), fade_out: 0.3, ..mixed(&a) },
        ClipSpec { start: 2.0, fade_in: 0.3, ..mixed(&b) },
    ];
    let layer = timeline("a", &TimelineSpec { clips, ..TimelineSpec::default() });
    let pose =
        |time| frame(&layer, time).into_iter().map(|pose| [pose.position_offset.x, pose.rotation]).next().unwrap();
    assert_near(pose(1.9), [100.0, 0.0]);
    assert_near(pose(2.075), [50.0, 10.0]);
    assert_near(pose(2.3), [-100.0, 40.0]);
    assert_eq!(layer.extent().length, 3.0);
}

#[test]
fn a_mixed_clip_wraps_repeats_and_runs_backwards() {
    let turn = ramp("rotation", json!(0), json!(20), 2.0);
    let layer = |clip| timeline("a", &TimelineSpec { clips: vec![clip], ..TimelineSpec::default() });
    let bounce = ClipSpec { speed: 2.0, wrap_mode: Some(WrapMode::PingPong), ..mixed(&turn) };

    let thrice = layer(ClipSpec { start: 2.0, repeat_count: Some(3.0), ..bounce.clone() });
    assert_near([1.0, 2.25, 3.25, 9.0].map(|time| frame(&thrice, time)[0].rotation), [0.0, 5.0, 15.0, 20.0]);
    assert_eq!(thrice.extent().length, 5.0);

    let endless = layer(ClipSpec { repeat_count: Some(0.0), ..bounce });
    assert_eq!(endless.extent(), Extent { length: 2.0, is_loop: true, is_seamless: true });

    let backwards = layer(ClipSpec { speed: -1.0, ..mixed(&turn) });
    assert_near([0.5, 3.0].map(|time| frame(&backwards, time)[0].rotation), [15.0, 0.0]);
}

#[test]
fn a_wrong_mixed_clip_is_refused_by_its_field() {
    let turn = staggered();
    for (clip, field) in [
        (ClipSpec { weight: f64::NAN, ..mixed(&turn) }, "weight"),
        (ClipSpec { start: -1.0, ..mixed(&turn) }, "start"),
        (ClipSpec { start: 2.0, stop: Some(1.0), ..mixed(&turn) }, "stop"),
        (ClipSpec { fade_in: 1e30, ..mixed(&turn) }, "fade_in"),
        (ClipSpec { speed: f64::INFINITY, ..mixed(&turn) }, "speed"),
        (ClipSpec { repeat_count: Some(-1.0), ..mixed(&turn) }, "repeat_count"),
    ] {
        let spec = TimelineSpec { clips: vec![mixed(&turn), clip], ..TimelineSpec::default() };
        assert_eq!(Timeline::new(&characters("a"), &spec).unwrap_err().field(), Some(format!("clips[1].{field}")));
    }
}
