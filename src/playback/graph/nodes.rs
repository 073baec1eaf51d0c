//! The nodes of a graph, their links and their clocks. Nothing here recurses, so a graph may be of any depth.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::playback::bound_clip::BoundClip;
use crate::playback::checks::{check_speed, check_time, check_weight};
use crate::playback::id::Id;
use crate::{Error, Result, limits};

/// A handle to a node of a [`Graph`](crate::playback::Graph). Once the node is destroyed, it is an error for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    id: Id,
    /// Its index in the arena, which a later node may reuse.
    slot: usize,
}

/// Whether a node's time runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayState {
    /// It does, unless a node above is paused.
    Playing,
    /// It is held, and so is that of everything under it.
    Paused,
}

#[derive(Debug)]
pub(super) struct Node {
    id: Id,
    /// `None` for a node that mixes its inputs.
    pub(super) clip: Option<Arc<BoundClip>>,
    /// Whether it has a `Playable`. No other node is notified.
    pub(super) is_custom: bool,
    pub(super) parent: Option<NodeId>,
    pub(super) inputs: Vec<NodeId>,
    /// Among its parent's inputs.
    pub(super) weight: f64,
    pub(super) time: f64,
    pub(super) speed: f64,
    pub(super) play_state: PlayState,
    /// In its own seconds. It is brought up to date before any callback.
    pub(super) duration: f64,
    /// Whether an `on_set_time` is queued. There is one, however often the time was set.
    has_time_notification: bool,
}

/// A callback that is queued for a node.
#[derive(Clone, Copy, Debug)]
pub(super) enum Notification {
    Time,
    PlayState(PlayState),
}

#[derive(Debug, Default)]
pub(super) struct Nodes {
    /// An arena, so that following a link takes constant time.
    slots: Vec<Option<Node>>,
    free_slots: Vec<usize>,
    notifications: VecDeque<(NodeId, Notification)>,
    /// The nodes that a shift of time has yet to reach, with their parents' shifts.
    shifts: Vec<(NodeId, f64)>,
    pub(super) are_durations_stale: bool,
}

impl Nodes {
    pub(super) fn add(&mut self, clip: Option<Arc<BoundClip>>) -> NodeId {
        let id = NodeId { id: Id::new(), slot: self.free_slots.pop().unwrap_or(self.slots.len()) };
        let node = Node {
            id: id.id,
            is_custom: false,
            duration: clip.as_ref().map_or(0.0, |clip| clip.duration),
            clip,
            parent: None,
            inputs: Vec::new(),
            weight: 1.0,
            time: 0.0,
            speed: 1.0,
            play_state: PlayState::Playing,
            has_time_notification: false,
        };
        self.slots.resize_with(self.slots.len().max(id.slot + 1), || None);
        self.slots[id.slot] = Some(node);
        self.notifications.reserve(2 * self.len());
        self.shifts.reserve(self.len());
        self.are_durations_stale = true;
        id
    }

    pub(super) fn get(&self, id: NodeId) -> Result<&Node> {
        self.slots.get(id.slot).and_then(Option::as_ref).filter(|node| node.id == id.id).ok_or_else(unknown_node)
    }

    fn get_mut(&mut self, id: NodeId) -> Result<&mut Node> {
        self.get(id)?;
        Ok(&mut self[id])
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    pub(super) fn clips(&self) -> impl Iterator<Item = &Arc<BoundClip>> {
        self.slots.iter().flatten().filter_map(|node| node.clip.as_ref())
    }

    /// Overwrites `order` with every node, each before its inputs.
    pub(super) fn list_parents_first(&self, order: &mut Vec<NodeId>) {
        order.clear();
        order.extend(self.slots.iter().enumerate().filter_map(|(slot, node)| {
            node.as_ref().filter(|node| node.parent.is_none()).map(|node| NodeId { id: node.id, slot })
        }));
        for next in 0..self.len() {
            order.extend(&self[order[next]].inputs);
        }
    }

    pub(super) fn connect(&mut self, parent: NodeId, input: NodeId, weight: f64) -> Result<()> {
        check_weight(weight)?;
        self.get(input)?;
        if self.get(parent)?.clip.is_some() {
            return Err(Error::input("a clip node takes no inputs").with_help("connect both to a mixer"));
        }
        if self.is_descendant(parent, input) {
            return Err(Error::input("the connection would make a cycle")
                .with_help("a node cannot be an input of itself, or of any node under it"));
        }
        if self[input].parent.is_some() {
            return Err(Error::input("the node is already an input")
                .with_help("disconnect it first, or add a second node for the same preset"));
        }
        self[parent].inputs.push(input);
        self[input].parent = Some(parent);
        self[input].weight = weight;
        self.are_durations_stale = true;
        Ok(())
    }

    /// Whether `node` is `top`, or one of its descendants.
    fn is_descendant(&self, node: NodeId, top: NodeId) -> bool {
        // Not climbing for a `top` without inputs keeps the building of a deep graph linear.
        let mut above = std::iter::successors(self[node].parent, |&id| self[id].parent);
        node == top || (!self[top].inputs.is_empty() && above.any(|id| id == top))
    }

    pub(super) fn disconnect(&mut self, input: NodeId) -> Result<()> {
        if let Some(parent) = self.get_mut(input)?.parent.take() {
            let inputs = &mut self[parent].inputs;
            // Hosts mostly take out the oldest input or the newest.
            let index =
                inputs.iter().zip(inputs.iter().rev()).position(|(first, last)| *first == input || *last == input);
            if let Some(index) = index {
                inputs.remove(if inputs[index] == input { index } else { inputs.len() - 1 - index });
            }
            self.are_durations_stale = true;
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, id: NodeId) -> Result<Node> {
        self.disconnect(id)?;
        let node = self.slots[id.slot].take().ok_or_else(unknown_node)?;
        self.free_slots.push(id.slot);
        node.inputs.iter().for_each(|&input| self[input].parent = None);
        Ok(node)
    }

    pub(super) fn set_weight(&mut self, id: NodeId, weight: f64) -> Result<()> {
        check_weight(weight)?;
        self.get_mut(id)?.weight = weight;
        Ok(())
    }

    pub(super) fn set_speed(&mut self, id: NodeId, speed: f64) -> Result<()> {
        check_speed(speed)?;
        self.get_mut(id)?.speed = speed;
        self.are_durations_stale = true;
        Ok(())
    }

    pub(super) fn set_play_state(&mut self, id: NodeId, state: PlayState, notifies: bool) -> Result<()> {
        self.get_mut(id)?.play_state = state;
        if notifies && self[id].is_custom {
            self.notifications.push_back((id, Notification::PlayState(state)));
        }
        Ok(())
    }

    /// Sets a node's time, and moves all that plays under it by as much. The node itself is notified only if `notifies`.
    pub(super) fn set_time(&mut self, id: NodeId, time: f64, notifies: bool) -> Result<()> {
        check_time(time)?;
        let shift = time - std::mem::replace(&mut self.get_mut(id)?.time, time);
        if notifies {
            self.notify_time(id);
        }
        self.shift_inputs(id, shift);
        self.propagate_shifts(true);
        Ok(())
    }

    /// Moves on all that plays from `top` down.
    pub(super) fn advance(&mut self, top: NodeId, step: f64) {
        self.shifts.push((top, step));
        self.propagate_shifts(false);
    }

    fn propagate_shifts(&mut self, notifies: bool) {
        while let Some((id, shift)) = self.shifts.pop() {
            let Some(shift) = self[id].local_step(shift) else { continue };
            self[id].time = clamp_time(self[id].time + shift);
            if notifies {
                self.notify_time(id);
            }
            self.shift_inputs(id, shift);
        }
    }

    fn shift_inputs(&mut self, id: NodeId, shift: f64) {
        let inputs = self.slots[id.slot].as_ref().map_or(&[][..], |node| &node.inputs);
        self.shifts.extend(inputs.iter().rev().map(|&input| (input, shift)));
    }

    pub(super) fn has_notifications(&self) -> bool {
        !self.notifications.is_empty()
    }

    fn notify_time(&mut self, id: NodeId) {
        if self[id].is_custom && !std::mem::replace(&mut self[id].has_time_notification, true) {
            self.notifications.push_back((id, Notification::Time));
        }
    }

    pub(super) fn next_notification(&mut self) -> Option<(NodeId, Notification)> {
        let (id, notification) = self.notifications.pop_front()?;
        if matches!(notification, Notification::Time) {
            self[id].has_time_notification = false;
        }
        Some((id, notification))
    }
}

impl Node {
    /// How far a `step` of its parent moves it, unless it is paused.
    pub(super) fn local_step(&self, step: f64) -> Option<f64> {
        (self.play_state == PlayState::Playing).then(|| clamp_time(step * self.speed))
    }

    /// Its duration in its parent's seconds. It is infinite at a speed of 0.
    pub(super) fn duration_in_parent(&self) -> f64 {
        if self.duration > 0.0 { self.duration / self.speed.abs() } else { 0.0 }
    }
}

/// Speeds multiply down the graph, so a time could otherwise overflow.
fn clamp_time(seconds: f64) -> f64 {
    seconds.clamp(-limits::PLAYED_SECONDS, limits::PLAYED_SECONDS)
}

fn unknown_node() -> Error {
    Error::input("unknown node").with_help("it was destroyed, or belongs to another graph")
}

const ALIVE: &str = "links and notifications name only living nodes";

/// For the ids that the graph itself holds, which are always alive.
impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.slots[id.slot].as_ref().expect(ALIVE)
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.slots[id.slot].as_mut().expect(ALIVE)
    }
}
