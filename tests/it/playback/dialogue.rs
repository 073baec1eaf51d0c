//! Timed reveal and its events.

use kinetype::playback::{ClipOptions, Dialogue, Event, Pace};
use proptest::prelude::*;

use super::*;

const LINE: &str = "No, wait. Go!";

/// Plays `LINE` at 10 characters a second.
fn typing() -> Player {
    let mut player = Player::new(&characters(LINE));
    let options = ClipOptions::new().pace(Pace::new().cps(10.0));
    let clip = player.add_with("line", &Preset::default(), &options).unwrap();
    player.state_mut(clip).unwrap().play();
    player
}

fn reveals() -> impl Iterator<Item = Value> {
    (0..LINE.len()).map(|character| json!({ "type": "character_revealed", "character": character }))
}

/// All the events of a playing of so many passes.
fn playing(passes: u64) -> Value {
    [json!({ "type": "play" })].into_iter().chain(reveals()).chain(ending(passes)).collect()
}

fn step(player: &mut Player, seconds: f64) -> Vec<Event> {
    player.update(seconds).unwrap();
    player.events().map(|(_, event)| event).collect()
}

#[test]
fn a_scene_lists_its_reveals_with_the_pauses_of_punctuation_and_markup() {
    let scene = SceneSpec::new().layer(Layer::markup("a, <pause=2>b<speed=2>cd</speed>e").cps(10.0)).build().unwrap();
    let times: Vec<_> = scene.events().iter().map(|timed| timed.time).collect();
    assert_near::<f64, 8>(times.try_into().unwrap(), [0.0, 0.1, 0.6, 2.7, 2.8, 2.85, 2.9, 2.9]);
}

#[test]
fn a_character_shows_in_the_update_that_reports_it() {
    let (mut player, mut reported) = (typing(), 0);
    for _ in 0..100 {
        let events = step(&mut player, 1.0 / 30.0);
        reported += events.iter().filter(|event| matches!(event, Event::CharacterRevealed { .. })).count();
        assert_eq!(player.evaluate().iter().filter(|frame| frame.opacity == 1.0).count(), reported);
    }
    assert_eq!(reported, LINE.len());
}

#[test]
fn playing_again_reveals_again_but_looping_does_not() {
    let mut player = typing();
    player.state_mut("line").unwrap().set_repeat_count(3.0).unwrap();
    for _ in 0..2 {
        assert_eq!(json!(step(&mut player, 99.0)), playing(3));
        player.state_mut("line").unwrap().play();
    }
}

proptest! {
    #![proptest_config(properties::seeded())]

    #[test]
    fn a_player_reports_each_event_once_and_in_order(steps in prop::collection::vec(0.0..0.7, 0..12), skips: bool) {
        let mut player = typing();
        let mut events: Vec<_> = steps.iter().flat_map(|&seconds| step(&mut player, seconds)).collect();
        if skips {
            player.state_mut("line").unwrap().skip_to_end();
            prop_assert!(player.evaluate().iter().all(|frame| frame.opacity == 1.0));
        }
        events.extend([if skips { 0.0 } else { 1e9 }, 0.0].iter().flat_map(|&seconds| step(&mut player, seconds)));
        prop_assert_eq!(json!(events), playing(1));
    }

    #[test]
    fn a_dialogue_reports_each_event_once_and_in_order(steps in prop::collection::vec(0.0..0.7, 0..12)) {
        let scene = SceneSpec::new().layer(Layer::text(LINE).cps(10.0)).build().unwrap();
        let (mut dialogue, mut events) = (Dialogue::new(scene.events()), Vec::new());
        for &seconds in &steps {
            let before = dialogue.time();
            let due = dialogue.update(seconds).unwrap();
            prop_assert!(due.iter().all(|timed| (before..before + seconds + 2e-6).contains(&timed.time)));
            events.extend(due.iter().map(|timed| timed.event));
        }
        events.extend(dialogue.skip_to_end().iter().map(|timed| timed.event));
        prop_assert_eq!(json!(events), reveals().chain([json!({ "type": "finished" })]).collect::<Value>());
        prop_assert!(scene.frame_data(dialogue.time()).unwrap().iter().all(|frame| frame.opacity == 1.0));
        prop_assert!(dialogue.is_finished() && dialogue.update(1e9).unwrap().is_empty());
    }
}
