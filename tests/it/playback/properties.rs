//! What holds of any mix.

use std::sync::LazyLock;

use kinetype::playback::{ClipOptions, WrapMode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

pub(super) fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

static TEXT: LazyLock<Vec<Character>> = LazyLock::new(|| characters("ab cd"));

/// Smooth in time, with fields that partly overlap.
static PRESETS: LazyLock<[Preset; 3]> = LazyLock::new(|| {
    let defaults = json!({ "duration": 0.7, "character_delay": 0.1 });
    [
        json!([{ "type": "rotation", "from": -3, "to": 4 }, { "type": "color", "from": "#f00", "to": "#00f4" }]),
        json!([{ "type": "rotation", "to": -2 }, { "type": "opacity", "from": 0 }, { "type": "scale", "to": 3 }]),
        json!([{ "type": "translation", "from": [5, -5] }, { "type": "color", "to": "#0f08", "order": "reverse" }]),
    ]
    .map(|tracks| preset(json!({ "reveal": false, "defaults": defaults, "tracks": tracks })))
});

#[derive(Clone, Debug)]
struct Setup {
    preset: usize,
    span: std::ops::Range<usize>,
    weight: f64,
    speed: f64,
    delay: f64,
    fade_in: f64,
    wrap_mode: WrapMode,
    repeat_count: f64,
}

fn setup() -> impl Strategy<Value = Setup> {
    use WrapMode::*;
    let wrap_mode = prop::sample::select(vec![Normal, Reverse, Loop, LoopReverse, PingPong, PingPongReverse]);
    let repeat_count = prop_oneof![0.1..4.0, Just(f64::INFINITY)];
    let weight = prop_oneof![1 => Just(0.0), 5 => 0.1..9.0];
    (0..3usize, (0..3usize, 3..6usize), weight, -3.0..3.0, 0.0..1.0, 0.0..2.0, wrap_mode, repeat_count).prop_map(
        |(preset, (start, end), weight, speed, delay, fade_in, wrap_mode, repeat_count)| Setup {
            preset,
            span: start..end,
            weight,
            speed,
            delay,
            fade_in,
            wrap_mode,
            repeat_count,
        },
    )
}

fn setups() -> impl Strategy<Value = Vec<Setup>> {
    prop::collection::vec(setup(), 1..6)
}

/// Each clip is named for its index, and is stopped.
fn stopped(setups: &[Setup]) -> kinetype::Result<Player> {
    let mut player = Player::new(&TEXT);
    for (index, setup) in setups.iter().enumerate() {
        let options = ClipOptions::new().span(setup.span.clone());
        let clip = player.add_with(&index.to_string(), &PRESETS[setup.preset], &options)?;
        let state = player.state_mut(clip)?;
        state.set_wrap_mode(setup.wrap_mode);
        state.set_repeat_count(setup.repeat_count)?;
        state.set_weight(setup.weight)?;
        state.set_speed(setup.speed)?;
        state.set_delay(setup.delay)?;
        state.set_fade_in(setup.fade_in)?;
    }
    Ok(player)
}

fn started(setups: &[Setup]) -> Player {
    let mut player = stopped(setups).unwrap();
    (0..setups.len()).for_each(|index| player.state_mut(&*index.to_string()).unwrap().play());
    player
}

/// Every number that the presets animate, after a step.
fn numbers(player: &mut Player, step: f64) -> Vec<f32> {
    player.update(step).unwrap();
    let numbers = player.evaluate().iter().flat_map(|frame| {
        let motion = [frame.rotation, frame.opacity, frame.scale.x, frame.position_offset.x, frame.position_offset.y];
        motion.into_iter().chain(frame.color.to_array())
    });
    numbers.collect()
}

fn are_within(tolerance: f32, a: &[f32], b: &[f32]) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= tolerance)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn stepping_and_seeking_agree(setups in setups(), steps in prop::collection::vec(0.0..0.6, 0..20), far in 0.0..30.0) {
        let (mut stepped, mut forwards, mut backwards) = (started(&setups), started(&setups), started(&setups));
        steps.iter().for_each(|&step| stepped.update(step).unwrap());
        forwards.seek(steps.iter().sum()).unwrap();
        backwards.update(far).unwrap();
        backwards.seek(steps.iter().sum()).unwrap();
        let expected = numbers(&mut stepped, 0.0);
        prop_assert!(are_within(1e-5, &numbers(&mut forwards, 0.0), &expected));
        prop_assert!(are_within(1e-5, &numbers(&mut backwards, 0.0), &expected));
    }

    #[test]
    fn the_order_of_the_clips_does_not_matter(
        (setups, shuffled) in setups().prop_flat_map(|setups| (Just(setups.clone()), Just(setups).prop_shuffle())),
        time in 0.0..4.0,
    ) {
        prop_assert!(are_within(1e-5, &numbers(&mut started(&setups), time), &numbers(&mut started(&shuffled), time)));
    }

    #[test]
    fn scaling_all_weights_changes_nothing(setups in setups(), power in -200..8, time in 0.0..4.0) {
        let scale = |setup: &Setup| Setup { weight: setup.weight * 10f64.powi(power), ..setup.clone() };
        let scaled: Vec<_> = setups.iter().map(scale).collect();
        prop_assert!(are_within(1e-5, &numbers(&mut started(&setups), time), &numbers(&mut started(&scaled), time)));
    }

    #[test]
    fn a_cross_fade_has_no_jump_at_either_end(pair in [setup(), setup()], before in 0.0..4.0, fade in 0.5..2.0) {
        const MOMENT: f64 = 1e-5;
        // A loop jumps by itself at the end of each pass.
        let mut player = stopped(&pair.map(|setup| Setup { wrap_mode: WrapMode::PingPong, delay: 0.0, fade_in: 0.0, ..setup })).unwrap();
        player.state_mut("0").unwrap().play();
        let first = numbers(&mut player, before);
        player.cross_fade("0", "1", fade).unwrap();
        prop_assert!(are_within(0.02, &first, &numbers(&mut player, MOMENT)));
        let last = numbers(&mut player, fade - 2.0 * MOMENT);
        prop_assert!(player.state("0").unwrap().fade() > 0.0);
        prop_assert!(are_within(0.02, &last, &numbers(&mut player, 2.0 * MOMENT)));
        prop_assert_eq!(player.state("0").unwrap().fade(), 0.0);
    }
}
