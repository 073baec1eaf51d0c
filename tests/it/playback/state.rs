//! One clip's time, status and events.

use kinetype::playback::{AnimationState, Event, Status, WrapMode};

use super::*;

/// Playing, with a duration of 2 s and its `Play` event reported.
fn started(wrap_mode: WrapMode) -> AnimationState {
    let mut state = AnimationState::new(2.0).unwrap();
    state.set_wrap_mode(wrap_mode);
    state.play();
    state.update(0.0).unwrap();
    state
}

fn step(state: &mut AnimationState, seconds: f64) -> Vec<Event> {
    state.update(seconds).unwrap();
    state.events().to_vec()
}

#[test]
fn each_wrap_mode_gives_its_positions_whether_stepped_or_set() {
    for (wrap_mode, expected) in [
        (WrapMode::Normal, [0.5, 2.0, 2.0]),
        (WrapMode::Reverse, [1.5, 0.0, 0.0]),
        (WrapMode::Loop, [0.5, 0.5, 0.5]),
        (WrapMode::LoopReverse, [1.5, 1.5, 1.5]),
        (WrapMode::PingPong, [0.5, 1.5, 0.5]),
        (WrapMode::PingPongReverse, [1.5, 0.5, 1.5]),
    ] {
        let (mut stepped, mut set) = (started(wrap_mode), started(wrap_mode));
        assert_eq!([0.5, 2.0, 2.0].map(|step| stepped.update(step).map(|()| stepped.current()).unwrap()), expected);
        assert_eq!([0.5, 2.5, 4.5].map(|time| set.set_time(time).map(|()| set.current()).unwrap()), expected);
    }
}

#[test]
fn a_repeat_count_may_end_within_a_pass() {
    for (count, time, current, passes) in [(2.5, 5.0, 1.0, 2), (2.0, 4.0, 2.0, 2)] {
        let mut state = started(WrapMode::Loop);
        state.set_repeat_count(count).unwrap();
        assert_eq!(json!(step(&mut state, 9.0)), json!(ending(passes)));
        assert_eq!((state.time(), state.current(), state.status()), (time, current, Status::Stopped));
        assert_eq!(step(&mut state, 1.0), []);
    }
}

#[test]
fn setting_the_wrap_mode_resets_the_time_and_the_count() {
    let mut state = started(WrapMode::Loop);
    step(&mut state, 3.0);
    assert_eq!((state.time(), state.repeat_count()), (3.0, f64::INFINITY));
    state.set_wrap_mode(WrapMode::Reverse);
    assert_eq!((state.time(), state.repeat_count(), state.status()), (0.0, 1.0, Status::Playing));
}

#[test]
fn the_wrap_mode_comes_from_the_preset() {
    let mut player = Player::new(&characters("a"));
    for (name, json, expected) in [
        ("plain", json!({}), WrapMode::Normal),
        ("loop", json!({ "phase": "loop" }), WrapMode::Loop),
        ("named", json!({ "wrap_mode": "ping_pong" }), WrapMode::PingPong),
    ] {
        player.add(name, &preset(json)).unwrap();
        assert_eq!(player.state(name).unwrap().wrap_mode(), expected);
    }
}

#[test]
fn a_negative_speed_starts_at_the_end_and_finishes_at_0() {
    let mut state = AnimationState::new(2.0).unwrap();
    state.set_repeat_count(3.0).unwrap();
    state.set_speed(-2.0).unwrap();
    state.play();
    assert_eq!(step(&mut state, 0.25), [Event::Play]);
    assert_eq!((state.time(), state.current()), (5.5, 1.5));
    assert_eq!(json!(step(&mut state, 9.0)), json!(ending(3)));
    assert_eq!(state.time(), 0.0);

    let mut endless = started(WrapMode::Loop);
    endless.set_speed(-1.0).unwrap();
    assert_eq!(step(&mut endless, 0.5), []);
    assert_eq!((endless.time(), endless.current()), (-0.5, 1.5));
}

#[test]
fn a_change_of_speed_counts_from_then_on() {
    let mut state = started(WrapMode::Loop);
    step(&mut state, 1.0);
    state.set_speed(3.0).unwrap();
    step(&mut state, 1.0);
    assert_eq!(state.time(), 4.0);
}

#[test]
fn a_delay_passes_first_and_waits_during_a_pause() {
    let mut state = AnimationState::new(2.0).unwrap();
    state.set_delay(1.0).unwrap();
    state.set_speed(2.0).unwrap();
    state.play();
    step(&mut state, 0.5);
    state.pause();
    step(&mut state, 5.0);
    assert_eq!((state.time(), state.fade()), (0.0, 0.0));
    state.resume();
    step(&mut state, 0.75);
    assert_eq!((state.time(), state.fade()), (0.5, 1.0));
}

#[test]
fn a_command_with_no_meaning_does_nothing() {
    let mut state = AnimationState::new(2.0).unwrap();
    let all = [AnimationState::resume, AnimationState::pause, AnimationState::stop, AnimationState::skip_to_end];
    all.iter().for_each(|command| command(&mut state));
    assert_eq!((step(&mut state, 1.0), state.status()), (vec![], Status::Stopped));

    let mut twice = |command: fn(&mut AnimationState)| {
        command(&mut state);
        command(&mut state);
        (step(&mut state, 0.5), state.status(), state.time())
    };
    assert_eq!(twice(AnimationState::play), (vec![Event::Play], Status::Playing, 0.5));
    assert_eq!(twice(AnimationState::pause), (vec![Event::Pause], Status::Paused, 0.5));
    assert_eq!(twice(AnimationState::play), (vec![Event::Resume], Status::Playing, 1.0));
    assert_eq!(twice(AnimationState::stop), (vec![Event::Stop], Status::Stopped, 1.0));
    assert_eq!(twice(AnimationState::play), (vec![Event::Play], Status::Playing, 0.5));
}

#[test]
fn steps_that_round_short_of_the_end_still_finish() {
    let mut state = AnimationState::new(1.0).unwrap();
    state.play();
    let last = (0..10).map(|_| step(&mut state, 0.1)).last().unwrap();
    assert_eq!((json!(last), state.current()), (json!(ending(1)), 1.0));
}

#[test]
fn a_clip_of_no_length_finishes_on_its_first_step() {
    let mut state = AnimationState::new(0.0).unwrap();
    state.set_wrap_mode(WrapMode::Loop);
    state.play();
    assert_eq!((step(&mut state, 0.1), state.current()), (vec![Event::Play, Event::Finished], 0.0));
}

#[test]
fn a_step_of_a_billion_seconds_counts_its_passes() {
    let mut state = started(WrapMode::PingPong);
    assert!(matches!(step(&mut state, 1e9 + 2.5)[..], [Event::PassEnded { count: 500_000_001, .. }]));
    assert_eq!(state.current(), 1.5);
}

#[test]
fn a_wrong_number_is_an_error_and_changes_nothing() {
    let mut state = started(WrapMode::Normal);
    step(&mut state, 0.5);
    let unsigned = [
        AnimationState::update,
        AnimationState::set_weight,
        AnimationState::set_delay,
        AnimationState::set_fade_in,
        AnimationState::set_fade_out,
        AnimationState::set_repeat_count,
    ];
    for setter in unsigned.iter().chain(&[AnimationState::set_time, AnimationState::set_speed]) {
        for wrong in [f64::NAN, f64::NEG_INFINITY, 1e30] {
            assert!(setter(&mut state, wrong).is_err());
        }
    }
    assert!(unsigned.iter().all(|setter| setter(&mut state, -1.0).is_err()));
    assert!(state.set_repeat_count(0.0).is_err() && AnimationState::new(f64::NAN).is_err());
    step(&mut state, 0.5);
    assert_eq!((state.time(), state.weight(), state.repeat_count()), (1.0, 1.0, 1.0));
}
