//! Weights, fades and spans in a player.

use kinetype::AnimationFrameData;
use kinetype::playback::{ClipOptions, Pace, Status};

use super::*;

fn first_after(player: &mut Player, step: f64) -> AnimationFrameData {
    player.update(step).unwrap();
    player.evaluate()[0]
}

#[test]
fn weights_are_relative_and_may_change() {
    let [a, b, c] = [30, 60, 90].map(|degrees| pose(json!({ "rotation": degrees })));
    let mut player = playing("a", &[(&a, 3.0), (&b, 7.0), (&c, 5.0)]);
    assert_near([first_after(&mut player, 0.1).rotation], [64.0]);
    player.state_mut("1").unwrap().set_weight(0.0).unwrap();
    assert_near([first_after(&mut player, 0.1).rotation], [67.5]);
    assert_eq!(playing("a", &[(&a, 0.0)]).evaluate(), [AnimationFrameData::IDENTITY]);
}

#[test]
fn one_clip_fades_out_as_another_fades_in() {
    let mut player = playing("a", &[(&pose(json!({ "translation": [100, 0] })), 1.0)]);
    let b = player.add("b", &pose(json!({ "translation": [-100, 0], "rotation": 40 }))).unwrap();
    assert_eq!(first_after(&mut player, 5.0).position_offset.x, 100.0, "a finished clip keeps its pose");
    let state = player.state_mut("0").unwrap();
    state.set_fade_out(0.3).unwrap();
    state.stop();
    let state = player.state_mut(b).unwrap();
    state.set_fade_in(0.3).unwrap();
    state.play();
    for (step, expected) in [(0.075, [50.0, 10.0]), (0.225, [-100.0, 40.0])] {
        let frame = first_after(&mut player, step);
        assert_near([frame.position_offset.x, frame.rotation], expected);
    }
}

#[test]
fn a_stopped_clip_runs_on_while_it_fades() {
    let mut player = playing("a", &[(&turn(0.0, 100.0, 10.0), 1.0)]);
    player.update(1.0).unwrap();
    player.state_mut("0").unwrap().set_fade_out(2.0).unwrap();
    player.state_mut("0").unwrap().stop();
    assert_near([1.0, 1.0].map(|step| first_after(&mut player, step).rotation), [10.0, 0.0]);
}

#[test]
fn a_cross_fade_can_turn_back_half_way() {
    let mut player = playing("a", &[(&turn(0.0, 100.0, 10.0), 1.0)]);
    player.add("b", &pose(json!({ "rotation": -40 }))).unwrap();
    player.cross_fade("0", "b", 4.0).unwrap();
    assert_near([first_after(&mut player, 2.0).rotation], [-10.0]);
    player.cross_fade("b", "0", 1.0).unwrap();
    assert_near([0.0, 0.5, 0.5].map(|step| first_after(&mut player, step).rotation), [-10.0, 8.75, 30.0]);
    assert_eq!(player.state("0").unwrap().status(), Status::Playing);
}

#[test]
fn clips_on_other_fields_or_spans_do_not_dilute_each_other() {
    let mut player = playing("abcd", &[(&pose(json!({ "scale": 2 })), 100.0)]);
    for (name, degrees, span) in [("left", 10, 0..2), ("middle", 30, 1..3)] {
        player.add_with(name, &pose(json!({ "rotation": degrees })), &ClipOptions::new().span(span)).unwrap();
        player.state_mut(name).unwrap().play();
    }
    let frames = player.evaluate();
    assert_near([0, 1, 2, 3].map(|index| frames[index].rotation), [10.0, 20.0, 30.0, 0.0]);
    assert!(frames.iter().all(|frame| frame.scale.x == 2.0));
}

#[test]
fn colours_are_averaged_with_premultiplied_alpha() {
    let (red, blue) = (pose(json!({ "color": [1, 0, 0, 1] })), pose(json!({ "color": [0, 0, 1, 0.25] })));
    assert_near(playing("a", &[(&red, 1.0), (&blue, 1.0)]).evaluate()[0].color.to_array(), [0.8, 0.0, 0.2, 0.625]);
}

#[test]
fn an_unrevealed_character_is_hidden_by_as_much_as_its_clip_has_faded_in() {
    let mut player = playing("ab", &[(&pose(json!({ "opacity": 0.8 })), 1.0)]);
    player.add("late", &preset(json!({ "tracks": [{ "type": "rotation", "to": 9, "duration": 5 }] }))).unwrap();
    player.state_mut("late").unwrap().set_fade_in(1.0).unwrap();
    player.state_mut("late").unwrap().play();
    player.update(0.25).unwrap();
    assert_near([0, 1].map(|index| player.evaluate()[index].opacity), [0.8, 0.6]);
}

#[test]
fn seeking_back_undoes_a_finish_and_a_cross_fade() {
    let mut player = playing("a", &[(&turn(0.0, 10.0, 1.0), 1.0)]);
    player.add("b", &pose(json!({ "rotation": 50 }))).unwrap();
    player.update(3.0).unwrap();
    player.cross_fade("0", "b", 1.0).unwrap();
    player.update(3.0).unwrap();
    let rotation_at = |time| player.seek(time).map(|()| player.evaluate()[0].rotation).unwrap();
    assert_near([3.5, 0.25, 2.0, 9.0, -1.0].map(rotation_at), [30.0, 2.5, 10.0, 50.0, 0.0]);
}

#[test]
fn misuse_is_an_error() {
    let wave = Preset::load("wave").unwrap();
    let (mut player, mut other) = (Player::new(&characters("ab")), Player::new(&characters("ab")));
    let (clip, foreign) = (player.add("wave", &wave).unwrap(), other.add("wave", &wave).unwrap());
    assert_eq!(player.state("wav").unwrap_err().to_string(), "unknown clip `wav`; did you mean `wave`?");
    assert!(player.state(foreign).is_err() && player.add("wave", &wave).is_err());
    assert!(player.add_with("long", &wave, &ClipOptions::new().span(1..3)).is_err());
    assert!(player.update(f64::NAN).is_err() && player.seek(f64::NAN).is_err());
    assert!(player.cross_fade(clip, clip, f64::NAN).is_err() && player.cross_fade(clip, "none", 1.0).is_err());
    player.remove(clip).unwrap();
    player.add("wave", &wave).unwrap();
    assert!(player.state_mut(clip).is_err());
}

#[test]
fn a_players_frame_is_the_same_picture_as_a_scenes() {
    let rise = Preset::load("rise").unwrap();
    let spec = |layer| SceneSpec::new().size(400, 200).layer(layer).build().unwrap();
    let (animated, still) = (spec(Layer::text("Hi").preset(rise.clone())), spec(Layer::text("Hi")));
    let mut player = Player::new(still.characters());
    player.add("rise", &rise).unwrap();
    player.state_mut("rise").unwrap().play();
    player.update(0.125).unwrap();
    let picture = still.renderer().render_data(player.evaluate()).unwrap().to_image();
    assert!(picture == animated.image(0.125).unwrap() && picture != still.image(0.125).unwrap());
}

#[test]
fn words_and_lines_end_with_their_layer() -> kinetype::Result<()> {
    let scene = SceneSpec::new().layer(Layer::text("HOME")).layer(Layer::text(" AWAY TEAM")).build()?;
    let frames = |preset: &Preset, options: &ClipOptions| {
        let mut player = Player::new(scene.characters());
        player.add_with("clip", preset, options)?;
        player.state_mut("clip")?.play();
        player.update(4.0)?;
        kinetype::Result::Ok([0, 4, 5, 10].map(|index| player.evaluate()[index]))
    };
    // Each unit starts 1 s after the one before, and turns by 1° a second.
    let staggered = |unit: &str| {
        let track = json!({ "type": "rotation", "to": 9, "duration": 9, "character_delay": 1, "unit": unit });
        preset(json!({ "pivot_group": "unit", "tracks": [track] }))
    };
    for (unit, expected) in [("word", [4.0, 3.0, 3.0, 2.0]), ("line", [4.0, 3.0, 3.0, 3.0]), ("all", [4.0; 4])] {
        assert_near(frames(&staggered(unit), &ClipOptions::new())?.map(|frame| frame.rotation), expected);
    }
    let spoken = ClipOptions::new().pace(Pace::new().word_times([0.0, 0.5, 3.0]));
    let frames = frames(&staggered("word"), &spoken)?;
    assert_near(frames.map(|frame| frame.rotation), [4.0, 3.5, 3.5, 1.0]);
    let cell = |index: usize| scene.characters()[index].cell();
    assert_near([(cell(0).min.x + cell(0).size().x * frames[0].pivot.x) / (cell(0).min.x + cell(3).max.x)], [0.5]);
    Ok(())
}
