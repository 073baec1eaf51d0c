//! The graph: building it, stepping it and evaluating it.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use super::nodes::{NodeId, Nodes, Notification, PlayState};
use super::playable::{NodeContext, Playable, longest};
use crate::curve::INSTANT;
use crate::playback::ClipOptions;
use crate::playback::bound_clip::{BoundClip, ClipTime};
use crate::playback::checks::check_step;
use crate::playback::custom::BlendIds;
use crate::playback::mixer::Mixer;
use crate::playback::passes::Passes;
use crate::playback::weights::{ClipWeight, ROOT};
use crate::preset::Preset;
use crate::{AnimationFrameData, Character, Result};

/// Clip, mixer and custom nodes on one text, evaluated from one output.
///
/// A node starts playing, at time 0 and speed 1, and is an input of at most one other. Times are in seconds. A method
/// that is given a destroyed node, or a number that is out of range, returns an error.
#[derive(Debug)]
pub struct Graph {
    characters: Vec<Character>,
    nodes: Nodes,
    playables: HashMap<NodeId, Box<dyn Playable>>,
    output: Option<NodeId>,
    blend_ids: BlendIds,
    mixer: Mixer,
    needs_reserve: bool,
    /// The nodes that a step has yet to prepare, with their parents' steps.
    prepare_stack: Vec<(NodeId, f64)>,
    /// The nodes that have yet to join the mix, with their parents' mixers.
    gather_stack: Vec<(NodeId, usize)>,
    /// One node's inputs' durations.
    durations: Vec<f64>,
    /// Every node, each before its inputs.
    order: Vec<NodeId>,
    frames: Vec<AnimationFrameData>,
}

impl Graph {
    /// An empty graph for `characters`.
    pub fn new(characters: &[Character]) -> Self {
        Self {
            characters: characters.to_vec(),
            nodes: Nodes::default(),
            playables: HashMap::new(),
            output: None,
            blend_ids: BlendIds::default(),
            mixer: Mixer::default(),
            needs_reserve: false,
            prepare_stack: Vec::new(),
            gather_stack: Vec::new(),
            durations: Vec::new(),
            order: Vec::new(),
            frames: vec![AnimationFrameData::IDENTITY; characters.len()],
        }
    }

    /// Adds a node that shows `preset` at the node's time, wrapped by the preset's wrap mode.
    pub fn add_clip(&mut self, preset: &Preset) -> Result<NodeId> {
        self.add_clip_with(preset, &ClipOptions::default())
    }

    /// As [`add_clip`](Self::add_clip), with a span, a seed or a pace.
    pub fn add_clip_with(&mut self, preset: &Preset, options: &ClipOptions) -> Result<NodeId> {
        let clip = options.bind(preset, &self.characters)?;
        self.blend_ids.register(&clip)?;
        Ok(self.add(Some(Arc::new(clip))))
    }

    /// Adds a node that takes the weighted average of its inputs.
    pub fn add_mixer(&mut self) -> NodeId {
        self.add(None)
    }

    /// Adds a mixer that `playable` steers.
    pub fn add_custom(&mut self, playable: impl Playable) -> NodeId {
        let node = self.add(None);
        self.nodes[node].is_custom = true;
        self.playables.insert(node, Box::new(playable));
        node
    }

    fn add(&mut self, clip: Option<Arc<BoundClip>>) -> NodeId {
        self.needs_reserve = true;
        self.nodes.add(clip)
    }

    /// The behaviour of a custom node, if `node` is one and it is a `T`.
    pub fn custom_mut<T: Playable>(&mut self, node: NodeId) -> Option<&mut T> {
        (&mut **self.playables.get_mut(&node)? as &mut dyn Any).downcast_mut()
    }

    /// Makes `input` the last input of `parent`.
    ///
    /// # Errors
    /// If that makes a cycle, if `input` is connected already, or if `parent` is a clip.
    pub fn connect(&mut self, parent: NodeId, input: NodeId, weight: f64) -> Result<()> {
        self.nodes.connect(parent, input, weight)
    }

    /// Takes `input` from its parent, if it has one.
    pub fn disconnect(&mut self, input: NodeId) -> Result<()> {
        self.nodes.disconnect(input)
    }

    /// Frees a node. Its inputs live on, disconnected.
    pub fn destroy(&mut self, node: NodeId) -> Result<()> {
        let destroyed = self.nodes.remove(node)?;
        self.playables.remove(&node);
        self.output = self.output.filter(|&output| output != node);
        if destroyed.clip.is_some_and(|clip| !clip.custom_tracks.is_empty()) {
            self.blend_ids = BlendIds::of(self.nodes.clips().map(|clip| &**clip))?;
        }
        Ok(())
    }

    /// Chooses the node that is stepped and evaluated. Without one, the text is at rest.
    pub fn set_output(&mut self, node: NodeId) -> Result<()> {
        self.nodes.get(node)?;
        self.output = Some(node);
        Ok(())
    }

    /// A node's inputs, in the order in which they were connected.
    pub fn inputs(&self, node: NodeId) -> Result<&[NodeId]> {
        Ok(&self.nodes.get(node)?.inputs)
    }

    /// A node's weight among its parent's inputs.
    pub fn weight(&self, node: NodeId) -> Result<f64> {
        Ok(self.nodes.get(node)?.weight)
    }

    /// Sets a node's weight, which is 0 or more.
    pub fn set_weight(&mut self, node: NodeId, weight: f64) -> Result<()> {
        self.nodes.set_weight(node, weight)
    }

    /// A node's own time.
    pub fn time(&self, node: NodeId) -> Result<f64> {
        Ok(self.nodes.get(node)?.time)
    }

    /// Sets a node's time, and moves all that plays under it by as much.
    pub fn set_time(&mut self, node: NodeId, time: f64) -> Result<()> {
        self.nodes.set_time(node, time, true)?;
        self.deliver_notifications()
    }

    /// A node's seconds for each of its parent's.
    pub fn speed(&self, node: NodeId) -> Result<f64> {
        Ok(self.nodes.get(node)?.speed)
    }

    /// Sets a node's speed. A negative one plays backwards.
    pub fn set_speed(&mut self, node: NodeId, speed: f64) -> Result<()> {
        self.nodes.set_speed(node, speed)
    }

    /// A node's own play state.
    pub fn play_state(&self, node: NodeId) -> Result<PlayState> {
        Ok(self.nodes.get(node)?.play_state)
    }

    /// Pauses a node and so everything under it, or lets it play.
    pub fn set_play_state(&mut self, node: NodeId, state: PlayState) -> Result<()> {
        self.nodes.set_play_state(node, state, true)?;
        self.deliver_notifications()
    }

    /// Moves on by `step` seconds, and then calls each playing custom node's `prepare_frame`.
    pub fn update(&mut self, step: f64) -> Result<()> {
        check_step(step)?;
        let Some(output) = self.output else { return Ok(()) };
        self.nodes.advance(output, step);
        if self.playables.is_empty() {
            return Ok(());
        }
        self.refresh_durations();
        self.prepare_stack.clear();
        self.prepare_stack.reserve(self.nodes.len());
        self.prepare_stack.push((output, step));
        while let Some((id, step)) = self.prepare_stack.pop() {
            let Some(delta) = self.nodes[id].local_step(step) else { continue };
            if self.nodes[id].is_custom
                && let Some(playable) = self.playables.get_mut(&id)
            {
                let mut context = NodeContext { nodes: &mut self.nodes, id, notifies_itself: true };
                playable.prepare_frame(&mut context, delta).and(self.notify_all())?;
            }
            self.prepare_stack.extend(self.nodes[id].inputs.iter().rev().map(|&input| (input, delta)));
        }
        Ok(())
    }

    /// Each character's frame data, now.
    pub fn evaluate(&mut self) -> &[AnimationFrameData] {
        self.gather();
        self.mixer.mix(&self.blend_ids, &mut self.frames);
        &self.frames
    }

    /// Applies the custom tracks whose target is a `T`, as they mix now.
    pub fn apply<T: Any>(&mut self, target: &mut T) {
        self.gather();
        self.mixer.apply_to_host(&self.blend_ids, target);
    }

    fn deliver_notifications(&mut self) -> Result<()> {
        // Only callbacks read durations. Refreshing them for every node that is set up would be quadratic.
        if self.nodes.has_notifications() {
            self.refresh_durations();
        }
        self.notify_all()
    }

    /// All are notified even after an error, so that no notification outlives its node. The first error is returned.
    fn notify_all(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        while let Some((id, notification)) = self.nodes.next_notification() {
            let Some(playable) = self.playables.get_mut(&id) else { continue };
            let time = self.nodes[id].time;
            let mut context = NodeContext { nodes: &mut self.nodes, id, notifies_itself: false };
            outcome = outcome.and(match notification {
                Notification::Time => playable.on_set_time(&mut context, time),
                Notification::PlayState(state) => playable.on_set_play_state(&mut context, state),
            });
        }
        outcome
    }

    fn refresh_durations(&mut self) {
        if !std::mem::take(&mut self.nodes.are_durations_stale) {
            return;
        }
        self.nodes.list_parents_first(&mut self.order);
        for &id in self.order.iter().rev() {
            if self.nodes[id].clip.is_none() {
                self.durations.clear();
                self.durations
                    .extend(self.nodes[id].inputs.iter().map(|&input| self.nodes[input].duration_in_parent()));
                let custom = self.playables.get(&id).map(|playable| playable.duration(&self.durations));
                self.nodes[id].duration = custom.unwrap_or_else(|| longest(&self.durations));
            }
        }
    }

    fn gather(&mut self) {
        if std::mem::take(&mut self.needs_reserve) {
            self.mixer.reserve(self.nodes.clips(), self.nodes.len(), self.frames.len());
            self.gather_stack.reserve(self.nodes.len());
        }
        self.mixer.clear();
        self.gather_stack.extend(self.output.map(|output| (output, ROOT)));
        while let Some((id, mixer)) = self.gather_stack.pop() {
            let node = &self.nodes[id];
            let weight = if mixer == ROOT { 1.0 } else { node.weight };
            match &node.clip {
                _ if weight == 0.0 => {}
                Some(clip) => self.mixer.add(clip, wrapped(clip, node.time), ClipWeight { mixer, weight, fade: 1.0 }),
                None => {
                    let own = self.mixer.add_mixer(mixer, weight);
                    self.gather_stack.extend(node.inputs.iter().rev().map(|&input| (input, own)));
                }
            }
        }
    }
}

/// Where a clip is at a node's `time`. At the very end of its first pass, even a loop shows its last pose.
fn wrapped(bound: &BoundClip, time: f64) -> ClipTime {
    let mut passes = Passes::new(bound.duration, bound.clip.wrap_mode());
    if (time - bound.duration).abs() <= INSTANT {
        passes.count = 1.0;
    }
    ClipTime { layer: time, ..ClipTime::at(passes.position(time)) }
}
