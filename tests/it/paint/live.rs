//! Live control. Expected values come from linear presets, and from the scene as it is written.

use kinetype::{Live, LivePhase, View};

use super::*;

fn live(mut scene: Value) -> Live {
    scene.as_object_mut().unwrap().entry("size").or_insert(json!([200, 100]));
    Live::new(SceneSpec::from_value(scene).unwrap(), &Fonts::new().system_fonts(false)).unwrap()
}

fn at(live: &mut Live, time: f64) -> RgbaImage {
    live.render(time).unwrap().to_image()
}

/// At the middle of the picture, from 0 to 1.
fn alpha(live: &mut Live, time: f64) -> f32 {
    f32::from(at(live, time).get_pixel(100, 50)[3]) / 255.0
}

fn fade(from: f32, to: f32, seconds: f32) -> Value {
    json!({ "tracks": [{ "type": "opacity", "from": from, "to": to, "duration": seconds, "interp": "linear" }] })
}

/// A square that fades in for 1 s and out for 2 s.
fn square() -> Value {
    json!({ "rect": { "size": [40, 40] }, "in": fade(0.0, 1.0, 1.0), "out": fade(1.0, 0.0, 2.0) })
}

#[test]
fn an_entrance_that_repeats_is_never_still() {
    // It dips for a tenth of each period, far from the period's start.
    for period in [2.0, 10.0] {
        let keys = [[0.0, 1.0], [0.8, 1.0], [0.85, 0.0], [0.9, 1.0], [1.0, 1.0]]
            .map(|[at, value]| json!({ "time": at * period, "value": value }));
        let dip = json!({ "type": "opacity", "loop": "repeat", "keyframes": keys });
        let mut live = live(json!({ "layers": [{ "rect": { "size": [40, 40] }, "in": { "tracks": [dip] } }] }));
        live.play(0.0).unwrap();
        assert!(alpha(&mut live, 3.85 * period) < 0.1 && !live.is_still(3.0 * period), "{period} s");
    }
}

#[test]
fn it_holds_past_its_written_end_and_leaves_on_cue() {
    let mut live = live(json!({ "layers": [square()] }));
    assert_eq!((live.phase(0.0), alpha(&mut live, 0.0), live.is_still(0.0)), (LivePhase::Off, 0.0, true));
    live.play(100.0).unwrap();
    assert_eq!((live.phase(100.5), live.settles_at(), live.is_still(100.5)), (LivePhase::Entering, 101.0, false));
    assert_near([100.25, 101.0, 103.5, 9000.0].map(|time| alpha(&mut live, time)), [0.25, 1.0, 1.0, 1.0], 0.005);
    assert_eq!((live.phase(101.0), live.is_still(101.0)), (LivePhase::Holding, true));
    live.play(8000.0).unwrap();
    assert_eq!(alpha(&mut live, 8000.0), 1.0);

    live.stop(9000.0).unwrap();
    live.stop(9001.0).unwrap();
    assert_eq!((live.phase(9001.0), live.settles_at(), live.is_still(9001.0)), (LivePhase::Exiting, 9002.0, false));
    assert_near([9001.0, 9001.5, 9002.0].map(|time| alpha(&mut live, time)), [0.5, 0.25, 0.0], 0.005);
    assert_eq!((live.phase(9002.0), live.is_still(9002.0)), (LivePhase::Off, true));
}

#[test]
fn an_exit_is_stacked_on_an_entrance_that_still_runs_and_no_later_layer_starts() {
    let late = json!({ "rect": { "size": [200, 100] }, "start": 0.6 });
    let mut live = live(json!({ "layers": [square(), late] }));
    live.play(0.0).unwrap();
    live.stop(0.5).unwrap();
    let expected = [0.5, 0.75 * 0.875, 0.75, 0.5, 0.0];
    assert_near([0.5, 0.75, 1.0, 1.5, 2.5].map(|time| alpha(&mut live, time)), expected, 0.005);
}

#[test]
fn what_has_no_exit_fades_with_the_background() {
    let mut live = live(
        json!({ "background": "blue", "layers": [{ "rect": { "size": [40, 40] }, "style": { "color": "red" } }] }),
    );
    assert_eq!(area(&at(&mut live, 0.0)), 0.0);
    live.play(0.0).unwrap();
    assert_eq!(at(&mut live, 5.0), live.scene().image(0.0).unwrap());
    live.set_transition(2.0).unwrap();
    live.stop(5.0).unwrap();
    let half = at(&mut live, 6.0);
    assert_pixel(&half, 100, 50, [255, 0, 0, 128]);
    assert_pixel(&half, 0, 0, [0, 0, 255, 128]);
    assert_eq!((live.settles_at(), area(&at(&mut live, 7.0))), (7.0, 0.0));
}

#[test]
fn keys_that_leave_wait_for_the_cue() {
    let keys = [(0, 0), (1, 1), (3, 1), (5, 0)]
        .map(|(time, value)| json!({ "time": time, "value": value, "interp": "linear" }));
    let mut live = live(json!({ "layers": [{ "rect": { "size": [40, 40] }, "opacity": keys }] }));
    for stop in [2.0, 60.0] {
        live.reset();
        live.play(0.0).unwrap();
        assert_eq!(alpha(&mut live, 60.0), 1.0);
        live.stop(stop).unwrap();
        assert_near([0.0, 0.5, 2.0].map(|time| alpha(&mut live, stop + time)), [1.0, 0.75, 0.0], 0.005);
        assert_eq!(live.settles_at(), stop + 2.0);
    }
    live.reset();
    live.play(0.0).unwrap();
    live.stop(0.5).unwrap();
    assert_near([0.5, 0.65, 0.8].map(|time| alpha(&mut live, time)), [0.5, 0.65 / 2.0, 0.0], 0.005);
}

#[test]
fn loops_and_cycles_run_on_as_in_a_long_scene() {
    let layer = json!({ "text": "one", "then": ["two", "three"], "cycle": true, "in": "rise", "loop": "wave", "out": "fade-out" });
    let long = try_build(json!({ "size": [200, 100], "duration": 100, "layers": [layer] })).unwrap();
    let mut live = live(json!({ "layers": [layer] }));
    live.play(0.0).unwrap();
    for step in 0..20 {
        let time = 50.0 + 0.31 * f64::from(step);
        assert_eq!(at(&mut live, time), long.image(time).unwrap(), "{time}");
        assert!(!live.is_still(time));
    }
}

#[test]
fn a_ticker_goes_round_and_credits_roll_once() {
    let scrolling = |direction| {
        let scroll = json!({ "direction": direction, "speed": 70 });
        let mut live = live(json!({ "layers": [{ "rect": [45, 45], "scroll": scroll }] }));
        live.play(0.0).unwrap();
        live
    };
    // It crosses 200 + 45 px in 3.5 s, or a little more for the margin of its ink.
    let (mut ticker, mut credits) = (scrolling("left"), scrolling("up"));
    assert_near([1.75, 5.25, 8.75].map(|time| center(&at(&mut ticker, time)).x), [100.0; 3], 12.0);
    assert!(!ticker.is_still(100.0) && credits.is_still(100.0) && area(&at(&mut credits, 101.0)) == 0.0);
}

#[test]
fn an_update_dissolves_only_what_changes_and_a_refused_one_nothing() {
    let fixed = json!({ "rect": { "size": [20, 20] }, "position": [20, 20], "style": { "color": "#fff" } });
    let changing = json!({ "rect": { "size": [40, 40] }, "style": { "color": "{tint}" } });
    let variables = json!({ "tint": { "type": "color", "default": "red" } });
    let mut live = live(json!({ "variables": variables, "layers": [fixed, changing] }));
    live.play(0.0).unwrap();
    live.set_transition(1.0).unwrap();
    live.update(4.0, &json!({ "tint": "blue" })).unwrap();
    assert_pixel(&at(&mut live, 4.0), 100, 50, RED);
    let half = at(&mut live, 4.5);
    assert_pixel(&half, 100, 50, [128, 0, 128, 255]);
    assert_pixel(&half, 20, 20, WHITE);
    assert_eq!((live.settles_at(), live.is_still(4.9), live.is_still(5.0)), (5.0, false, true));

    // One that interrupts another starts from the mix.
    live.update(4.5, &json!({ "tint": "lime" })).unwrap();
    assert!(difference(&at(&mut live, 4.5), &half) <= 1);
    for (values, expected) in [(json!({ "tint": "redd" }), "redd"), (json!({ "tnit": "red" }), "tint")] {
        let error = live.update(6.0, &values).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(!live.is_still(5.0), "a refused update is no cue");
    assert_pixel(&at(&mut live, 7.0), 100, 50, [0, 255, 0, 255]);
    assert_pixel(&live.renderer().render(0.0).unwrap().to_image(), 100, 50, [0, 255, 0, 255]);

    for step in 0..100 {
        live.update(8.0 + 0.01 * f64::from(step), &json!({ "tint": format!("rgb({step} 0 0)") })).unwrap();
    }
    assert!(alpha(&mut live, 9.0) > 0.98 && at(&mut live, 9.0)[(100, 50)][1] == 0, "no green is left");
    assert_pixel(&at(&mut live, 10.0), 100, 50, [99, 0, 0, 255]);
}

#[test]
fn skipping_finishes_each_phase_and_playing_during_an_exit_does_not_jump() {
    let mut live = live(json!({ "layers": [square()] }));
    live.play(1.0).and_then(|()| live.skip(1.0)).unwrap();
    assert_eq!((live.phase(1.0), alpha(&mut live, 1.0)), (LivePhase::Holding, 1.0));
    live.stop(2.0).and_then(|()| live.play(3.0)).unwrap();
    assert_eq!(live.phase(3.0), LivePhase::Entering);
    assert_near([3.0, 3.5].map(|time| alpha(&mut live, time)), [0.5, 0.5], 0.005);
    live.stop(5.0).and_then(|()| live.skip(5.0)).unwrap();
    assert_eq!((live.phase(5.0), alpha(&mut live, 5.0)), (LivePhase::Off, 0.0));
    assert!(live.play(f64::NAN).is_err() && live.render(f64::INFINITY).is_err() && live.set_transition(-1.0).is_err());
}

#[test]
fn a_size_fits_the_canvas_in_its_middle_and_lasts_through_updates() {
    let mut live = live(json!({ "variables": { "side": 40 }, "layers": [{ "rect": { "size": ["{side}", 40] } }] }));
    live.play(0.0).unwrap();
    live.set_size(400, 401).unwrap();
    assert_eq!(extent(&at(&mut live, 0.0)), [160.0, 160.0, 240.0, 240.0]);
    live.set_variables(&json!({ "side": 100 })).unwrap();
    assert_eq!(extent(&at(&mut live, 0.0)), [100.0, 160.0, 300.0, 240.0]);
    live.set_view(View::new().scale(0.5)).unwrap();
    assert_eq!(at(&mut live, 0.0), live.scene().fitted(100, 50).unwrap().image(0.0).unwrap());
    assert!(live.set_size(0, 10).is_err() && live.set_size(10, 100_000).is_err());
}

#[test]
fn every_template_enters_as_written_stays_and_leaves_from_any_moment_without_a_jump() {
    let fonts = Fonts::new().system_fonts(false);
    for name in SceneSpec::builtin_names() {
        let mut live = Live::new(SceneSpec::load(name).unwrap(), &fonts).unwrap();
        live.set_size(128, 72).unwrap();
        for stop in [0.43, 500.0] {
            live.reset();
            live.play(0.0).unwrap();
            let before = at(&mut live, stop);
            if stop < 1.0 {
                assert!(difference(&before, &live.scene().image(stop).unwrap()) <= 1, "{name}");
            } else if !["credits", "crawl"].contains(&name) {
                assert!(area(&before) > 5.0, "{name}");
            }
            live.stop(stop).unwrap();
            // Under motion blur, the shutter is still open when the exit starts.
            let tolerance = if name == "promo" { 4 } else { 1 };
            assert!(difference(&at(&mut live, stop), &before) <= tolerance, "{name} at {stop}");
            let end = live.settles_at();
            assert!(end < stop + 4.0, "{name} at {stop}: {end}");
            assert!(area(&at(&mut live, end - 1e-3)) <= 0.02 * area(&before) + 0.5, "{name} at {stop}");
        }
    }
}
