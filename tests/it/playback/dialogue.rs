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

#[test]
fn a_wait_holds_the_reveal_while_loops_run_on() {
    let line = |text: &str| {
        let layer = Layer::markup(text).cps(10.0).looping("wave").style(kinetype::Style::new().font_size(20.0));
        SceneSpec::new().size(100, 50).layer(layer).build().unwrap()
    };
    let scene = line("ab<wait>cd<wait>");
    let (mut dialogue, mut renderer) = (Dialogue::new(scene.events()), scene.renderer());
    let count = |events: &[kinetype::playback::TimedEvent]| (events.len(), events.last().map(|last| last.event));
    assert_eq!(count(dialogue.update(5.0).unwrap()), (3, Some(Event::Wait)));
    assert_eq!((count(dialogue.update(0.3).unwrap()), dialogue.is_waiting()), ((0, None), true));

    let mut frame = scene.frame_data(5.3).unwrap();
    frame[2..].iter_mut().for_each(|data| data.opacity = 0.0);
    let expected = renderer.render_data(&frame).unwrap().to_image();
    let held = renderer.render_dialogue(&dialogue).unwrap().to_image();
    assert!(
        held.iter().zip(&*expected).all(|(a, b)| a.abs_diff(*b) <= 1) && held != scene.image(dialogue.time()).unwrap()
    );

    assert_eq!((count(dialogue.advance()), dialogue.is_waiting()), ((0, None), false));
    assert_eq!((count(dialogue.advance()), dialogue.is_finished()), ((3, Some(Event::Wait)), false));
    dialogue.advance();
    assert_eq!((count(dialogue.update(0.0).unwrap()), dialogue.is_finished()), ((1, Some(Event::Finished)), true));
}

#[test]
fn the_letters_before_a_wait_land_first() {
    let scene = SceneSpec::new().layer(Layer::markup("ab<wait>c").entrance("rise")).build().unwrap();
    let mut dialogue = Dialogue::new(scene.events());
    dialogue.update(9.0).unwrap();
    let frame = scene.frame_data(dialogue.time()).unwrap();
    assert_eq!((&frame[..2], frame[2].opacity), (&[kinetype::AnimationFrameData::IDENTITY; 2][..], 0.0));
    assert_eq!(dialogue.skip_to_end().len(), 2);
}
