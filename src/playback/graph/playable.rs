//! The nodes that a host writes.

use std::any::Any;
use std::fmt;

use super::nodes::{NodeId, Nodes, PlayState};
use crate::{Error, Result};

/// The behaviour of a custom node. Such a node mixes its inputs as a mixer does, and steers them from these callbacks.
///
/// An error from a callback is returned by the graph's method that caused the call.
#[allow(unused_variables, reason = "the names document the callbacks")]
pub trait Playable: Any + Send {
    /// Called on each step while the node plays, parents before inputs. All times have already moved: this node's by
    /// `delta` seconds.
    fn prepare_frame(&mut self, node: &mut NodeContext, delta: f64) -> Result<()> {
        Ok(())
    }

    /// Called after its time, or that of a node above it, was set.
    fn on_set_time(&mut self, node: &mut NodeContext, time: f64) -> Result<()> {
        Ok(())
    }

    /// Called after its play state was set.
    fn on_set_play_state(&mut self, node: &mut NodeContext, state: PlayState) -> Result<()> {
        Ok(())
    }

    /// How long the node lasts, given how long each input does, in its seconds. By default, as long as the longest.
    fn duration(&self, inputs: &[f64]) -> f64 {
        longest(inputs)
    }
}

pub(super) fn longest(durations: &[f64]) -> f64 {
    durations.iter().copied().fold(0.0, f64::max)
}

impl fmt::Debug for dyn Playable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Playable")
    }
}

/// What a [`Playable`] may read and set: its own node, and its inputs by the order in which they were connected.
///
/// Times are in seconds. An index with no input, or a number that is out of range, is an error.
#[derive(Debug)]
pub struct NodeContext<'a> {
    pub(super) nodes: &'a mut Nodes,
    pub(super) id: NodeId,
    /// False within `on_set_…`, where notifying the node of its own changes would never end.
    pub(super) notifies_itself: bool,
}

impl NodeContext<'_> {
    /// The node's time.
    pub fn time(&self) -> f64 {
        self.nodes[self.id].time
    }

    /// Sets the node's time, and moves all that plays under it by as much.
    pub fn set_time(&mut self, time: f64) -> Result<()> {
        self.nodes.set_time(self.id, time, self.notifies_itself)
    }

    /// Sets the node's speed, from the next step on.
    pub fn set_speed(&mut self, speed: f64) -> Result<()> {
        self.nodes.set_speed(self.id, speed)
    }

    /// Pauses the node, or lets it play.
    pub fn set_play_state(&mut self, state: PlayState) -> Result<()> {
        self.nodes.set_play_state(self.id, state, self.notifies_itself)
    }

    /// How many inputs it has.
    pub fn input_count(&self) -> usize {
        self.nodes[self.id].inputs.len()
    }

    /// How long an input lasts, in this node's seconds. For a clip that is one pass, at the input's speed.
    pub fn input_duration(&self, index: usize) -> Result<f64> {
        Ok(self.nodes[self.input(index)?].duration_in_parent())
    }

    /// An input's seconds for each of this node's.
    pub fn input_speed(&self, index: usize) -> Result<f64> {
        Ok(self.nodes[self.input(index)?].speed)
    }

    /// An input's own time.
    pub fn input_time(&self, index: usize) -> Result<f64> {
        Ok(self.nodes[self.input(index)?].time)
    }

    /// Sets an input's own time, and moves all that plays under it by as much.
    pub fn set_input_time(&mut self, index: usize, time: f64) -> Result<()> {
        self.nodes.set_time(self.input(index)?, time, true)
    }

    /// Sets an input's weight, which is 0 or more.
    pub fn set_input_weight(&mut self, index: usize, weight: f64) -> Result<()> {
        self.nodes.set_weight(self.input(index)?, weight)
    }

    fn input(&self, index: usize) -> Result<NodeId> {
        self.nodes[self.id].inputs.get(index).copied().ok_or_else(|| {
            Error::input(format!("the node has no input {index}"))
                .with_help(format!("use an index below {}", self.input_count()))
        })
    }
}
