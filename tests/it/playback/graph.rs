//! Playables.

use std::sync::mpsc::{Sender, channel};

use kinetype::playback::{ClipOptions, Graph, NodeContext, NodeId, PlayState, Playable};
use kinetype::{AnimationFrameData, Result};

use self::play_queue::PlayQueue;
use super::*;

/// Compiled here, it can use nothing but the public API.
#[path = "../../../src/playback/play_queue.rs"]
mod play_queue;

fn graph() -> Graph {
    Graph::new(&characters("ab"))
}

/// Connects clips of `presets` to `parent`, with their weights.
fn feed<const N: usize>(graph: &mut Graph, parent: NodeId, presets: [(Preset, f64); N]) -> [NodeId; N] {
    presets.map(|(preset, weight)| {
        let clip = graph.add_clip(&preset).unwrap();
        graph.connect(parent, clip, weight).unwrap();
        clip
    })
}

fn rotation_after(graph: &mut Graph, step: f64) -> f32 {
    graph.update(step).unwrap();
    graph.evaluate()[0].rotation
}

/// Reports each of its callbacks.
struct Spy(&'static str, Sender<String>);

impl Playable for Spy {
    fn prepare_frame(&mut self, _: &mut NodeContext, delta: f64) -> Result<()> {
        self.1.send(format!("{} prepares {delta}", self.0)).unwrap();
        Ok(())
    }

    fn on_set_time(&mut self, node: &mut NodeContext, time: f64) -> Result<()> {
        self.1.send(format!("{} is at {time}", self.0)).unwrap();
        node.set_time(time)
    }

    fn on_set_play_state(&mut self, _: &mut NodeContext, state: PlayState) -> Result<()> {
        self.1.send(format!("{} is {state:?}", self.0)).unwrap();
        Ok(())
    }
}

#[test]
fn mixers_nest_field_by_field_and_character_by_character() -> Result<()> {
    let mut graph = graph();
    let (outer, inner) = (graph.add_mixer(), graph.add_mixer());
    feed(&mut graph, outer, [(pose(json!({ "rotation": 100 })), 1.0)]);
    feed(&mut graph, inner, [(pose(json!({ "rotation": 10, "scale": 3 })), 100.0)]);
    let second = graph.add_clip_with(&pose(json!({ "rotation": 50 })), &ClipOptions::new().span(1..2))?;
    graph.connect(inner, second, 300.0)?;
    graph.connect(outer, inner, 2.0)?;
    graph.set_output(outer)?;
    let frames = graph.evaluate();
    assert_near([frames[0].rotation, frames[1].rotation, frames[1].scale.x], [40.0, 60.0, 3.0]);
    graph.set_weight(inner, 0.0)?;
    assert_near([graph.evaluate()[1].rotation, graph.evaluate()[1].scale.x], [100.0, 1.0]);
    Ok(())
}

#[test]
fn speeds_multiply_and_a_pause_holds_all_under_it() -> Result<()> {
    let mut graph = graph();
    let mixer = graph.add_mixer();
    let [clip] = feed(&mut graph, mixer, [(turn(0.0, 100.0, 100.0), 1.0)]);
    graph.set_output(mixer)?;
    graph.set_speed(mixer, 2.0)?;
    graph.set_speed(clip, 3.0)?;
    assert_near([rotation_after(&mut graph, 1.0)], [6.0]);
    graph.set_play_state(mixer, PlayState::Paused)?;
    assert_near([rotation_after(&mut graph, 1.0)], [6.0]);
    graph.set_time(mixer, 10.0)?;
    assert_near([rotation_after(&mut graph, 1.0)], [30.0]);
    Ok(())
}

#[test]
fn callbacks_reach_parents_before_inputs() -> Result<()> {
    let (mut graph, (sender, calls)) = (graph(), channel());
    let [low, high] = ["low", "high"].map(|name| graph.add_custom(Spy(name, sender.clone())));
    graph.connect(high, low, 1.0)?;
    graph.set_output(high)?;
    graph.set_speed(low, 2.0)?;
    graph.update(1.0)?;
    graph.set_time(high, 5.0)?;
    graph.custom_mut::<Spy>(low).unwrap().0 = "input";
    graph.set_play_state(low, PlayState::Paused)?;
    graph.update(0.5)?;
    assert_eq!(
        calls.try_iter().collect::<Vec<_>>(),
        ["high prepares 1", "low prepares 2", "high is at 5", "low is at 10", "input is Paused", "high prepares 0.5"]
    );
    Ok(())
}

#[test]
fn a_queue_loses_no_time_and_pauses_on_the_last_pose() -> Result<()> {
    let mut graph = graph();
    let queue = graph.add_custom(PlayQueue::new());
    let mut looping = turn(100.0, 120.0, 2.0);
    looping.edit_settings(|settings| settings.phase = Some(kinetype::preset::Phase::Loop))?;
    let [first, second] = feed(&mut graph, queue, [(turn(0.0, 10.0, 1.0), 1.0), (looping, 1.0)]);
    graph.set_output(queue)?;
    assert_near([rotation_after(&mut graph, 1.25)], [102.5]);
    assert_eq!([graph.weight(first)?, graph.weight(second)?, graph.time(second)?], [0.0, 1.0, 0.25]);
    assert_near([1e9, 1.0].map(|step| rotation_after(&mut graph, step)), [120.0, 120.0]);
    assert_eq!((graph.play_state(queue)?, graph.time(queue)?), (PlayState::Paused, 3.0));
    graph.set_time(queue, 0.5)?;
    assert_near([graph.evaluate()[0].rotation], [5.0]);
    Ok(())
}

#[test]
fn a_queue_takes_mixers_queues_and_other_speeds() -> Result<()> {
    let mut graph = graph();
    let (outer, inner, mixer) =
        (graph.add_custom(PlayQueue::new()), graph.add_custom(PlayQueue::new()), graph.add_mixer());
    let [backwards] = feed(&mut graph, outer, [(turn(0.0, 80.0, 8.0), 1.0)]);
    graph.set_speed(backwards, -2.0)?;
    feed(&mut graph, inner, [(turn(100.0, 110.0, 1.0), 1.0), (turn(200.0, 210.0, 1.0), 1.0)]);
    feed(&mut graph, mixer, [(turn(300.0, 310.0, 1.0), 1.0), (turn(400.0, 420.0, 2.0), 1.0)]);
    graph.connect(outer, inner, 1.0)?;
    graph.connect(outer, mixer, 1.0)?;
    graph.set_output(outer)?;
    let rotations = [1.0, 2.5, 1.0, 1.0, 1.0, 9.0].map(|step| rotation_after(&mut graph, step));
    assert_near(rotations, [60.0, 10.0, 105.0, 205.0, 355.0, 365.0]);
    Ok(())
}

#[test]
fn a_cycle_or_a_second_parent_is_an_error() -> Result<()> {
    let mut graph = graph();
    let [top, middle, bottom, other] = [(); 4].map(|()| graph.add_mixer());
    graph.connect(top, middle, 1.0)?;
    graph.connect(middle, bottom, 1.0)?;
    for (parent, input) in [(other, other), (bottom, top), (bottom, middle)] {
        assert_eq!(graph.connect(parent, input, 1.0).unwrap_err().message(), "the connection would make a cycle");
    }
    let clip = graph.add_clip(&Preset::default())?;
    assert!(graph.connect(other, bottom, 1.0).is_err() && graph.connect(clip, other, 1.0).is_err());
    assert!(graph.connect(other, clip, f64::NAN).is_err() && graph.set_weight(middle, f64::NAN).is_err());
    assert!(graph.set_time(top, f64::NAN).is_err() && graph.update(f64::NAN).is_err());
    graph.disconnect(bottom)?;
    graph.connect(bottom, top, 1.0)
}

#[test]
fn a_destroyed_node_is_freed_and_its_handle_stays_an_error() -> Result<()> {
    let (mut graph, (sender, calls)) = (graph(), channel());
    let (top, doomed) = (graph.add_mixer(), graph.add_custom(Spy("doomed", sender)));
    graph.connect(top, doomed, 1.0)?;
    let [clip] = feed(&mut graph, doomed, [(pose(json!({ "rotation": 9 })), 1.0)]);
    graph.set_output(top)?;
    graph.destroy(doomed)?;
    assert_eq!(calls.try_recv(), Err(std::sync::mpsc::TryRecvError::Disconnected));
    graph.add_mixer();
    assert!(graph.time(doomed).is_err() && graph.destroy(doomed).is_err() && graph.set_output(doomed).is_err());
    assert!(graph.connect(top, doomed, 1.0).is_err() && graph.connect(doomed, clip, 1.0).is_err());
    assert_eq!((graph.inputs(top)?.len(), rotation_after(&mut graph, 1.0)), (0, 0.0));
    graph.connect(top, clip, 1.0)?;
    assert_eq!(rotation_after(&mut graph, 1.0), 9.0);
    graph.destroy(top)?;
    graph.update(1.0)?;
    assert_eq!(graph.evaluate(), [AnimationFrameData::IDENTITY; 2]);
    Ok(())
}

#[test]
fn an_error_in_a_callback_comes_back_from_the_update() -> Result<()> {
    struct Careless;
    impl Playable for Careless {
        fn prepare_frame(&mut self, node: &mut NodeContext, _: f64) -> Result<()> {
            node.set_input_weight(0, 1.0)
        }
    }
    let mut graph = graph();
    let node = graph.add_custom(Careless);
    graph.set_output(node)?;
    assert_eq!(graph.update(1.0).unwrap_err().message(), "the node has no input 0");
    Ok(())
}

#[test]
fn a_deep_graph_does_not_overflow_the_stack() -> Result<()> {
    let mut graph = graph();
    let top = graph.add_mixer();
    let bottom = (0..20_000).try_fold(top, |parent, depth| {
        let node = if depth % 2 == 0 { graph.add_custom(PlayQueue::new()) } else { graph.add_mixer() };
        graph.connect(parent, node, 0.001).map(|()| node)
    })?;
    feed(&mut graph, bottom, [(turn(0.0, 10.0, 1.0), 1.0)]);
    graph.set_output(top)?;
    graph.set_time(top, 0.25)?;
    assert_near([0.25, 5.0].map(|step| rotation_after(&mut graph, step)), [5.0, 10.0]);
    Ok(())
}

#[test]
fn inputs_keep_their_order_whichever_is_taken_out() -> Result<()> {
    for taken in 0..5 {
        let mut graph = graph();
        let mixer = graph.add_mixer();
        let mut inputs = feed(&mut graph, mixer, [(); 5].map(|()| (Preset::default(), 1.0))).to_vec();
        graph.destroy(inputs.remove(taken))?;
        inputs.extend(feed(&mut graph, mixer, [(Preset::default(), 1.0)]));
        assert_eq!(graph.inputs(mixer)?, inputs);
    }
    Ok(())
}
