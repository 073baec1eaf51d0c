//! Playables: a graph of clips, mixers and the host's own nodes.

mod nodes;
mod playable;
mod playable_graph;

pub use nodes::{NodeId, PlayState};
pub use playable::{NodeContext, Playable};
pub use playable_graph::Graph;
