//! Clips one after another. It uses the public API alone: the integration tests compile this file outside the crate.

use super::{NodeContext, PlayState, Playable, Result};

/// Times this close, in seconds, count as equal, so that steps that round short of a change still make it.
const TOLERANCE: f64 = 1e-6;

/// A custom node that plays its inputs one after another, each from its own start.
///
/// No time is lost at a change. After the last input it pauses, on the last pose.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayQueue;

impl PlayQueue {
    /// A queue, to give to `Graph::add_custom`.
    pub fn new() -> Self {
        Self
    }
}

impl Playable for PlayQueue {
    fn prepare_frame(&mut self, node: &mut NodeContext, _delta: f64) -> Result<()> {
        let end = (0..node.input_count()).map(|index| node.input_duration(index)).sum::<Result<f64>>()?;
        if node.time() > end + TOLERANCE {
            node.set_time(end)?;
        }
        if node.input_count() > 0 && node.time() + TOLERANCE >= end {
            node.set_play_state(PlayState::Paused)?;
        }
        activate_input(node)
    }

    fn on_set_time(&mut self, node: &mut NodeContext, _time: f64) -> Result<()> {
        activate_input(node)
    }

    fn duration(&self, inputs: &[f64]) -> f64 {
        inputs.iter().sum()
    }
}

/// Shows the input whose turn it is at the node's time.
fn activate_input(node: &mut NodeContext) -> Result<()> {
    let (time, count) = (node.time().max(0.0), node.input_count());
    let mut start = 0.0;
    for index in 0..count {
        let duration = node.input_duration(index)?;
        let is_active = time + TOLERANCE >= start && (time + TOLERANCE < start + duration || index + 1 == count);
        node.set_input_weight(index, if is_active { 1.0 } else { 0.0 })?;
        if is_active {
            let (along, speed) = ((time - start).clamp(0.0, duration), node.input_speed(index)?);
            let own_time = if speed < 0.0 { along - duration } else { along } * speed;
            // Setting a time visits every node under it, which nested queues would do once for each level.
            if (node.input_time(index)? - own_time).abs() > TOLERANCE {
                node.set_input_time(index, own_time)?;
            }
        }
        start += duration;
    }
    Ok(())
}
