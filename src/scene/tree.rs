//! The tree of layers: each node in its own space, with a transform, an opacity, a blend mode and a matte.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::content::LayerContent;
use super::layer::BoundLayer;
use super::motion::Motion;
use super::spec::{FlatLayer, Ids};
use crate::display::{CompositeMode, transformed};
use crate::{Error, Rect, Result, limits};

/// Layers that follow one another, each built when it is needed and dropped afterwards.
pub(crate) trait Pages: Send + Sync {
    /// The number of the layer that is shown at `time` seconds.
    fn item_at(&self, time: f64) -> Option<usize>;
    /// It gives an equal layer each time.
    fn build(&self, item: usize) -> Result<BoundLayer>;
}

#[derive(Clone)]
pub(crate) enum NodeContent {
    /// The scene's layer with the node's index.
    Layer,
    Background(Arc<BoundLayer>),
    Pages(Arc<dyn Pages>),
}

#[derive(Clone)]
pub(crate) struct Node {
    /// It lies under the children.
    pub(super) content: NodeContent,
    pub(super) children: Vec<usize>,
    pub(super) parent: Option<usize>,
    pub(super) motion: Motion,
    /// Its place among the units of its group, if that has presets.
    pub(super) unit: Option<usize>,
    pub(super) blend: CompositeMode,
    /// A node, and how it is merged with this one.
    pub(super) matte: Option<(usize, CompositeMode)>,
    pub(super) is_visible: bool,
    /// Whether the camera leaves it alone.
    pub(super) is_fixed: bool,
    /// Whether anything in it blends with what lies under it.
    pub(super) holds_blend: bool,
    /// In a layer that scrolls: around all that each of its children draws, in its own space.
    pub(super) extents: Vec<Rect>,
}

/// The first nodes are the scene's layers, with the same indices.
#[derive(Clone)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Those with no parent, from the bottom up.
    pub(super) roots: Vec<usize>,
}

impl Node {
    fn new(content: NodeContent) -> Self {
        Self {
            content,
            children: Vec::new(),
            parent: None,
            motion: Motion::default(),
            unit: None,
            is_fixed: true,
            holds_blend: false,
            extents: Vec::new(),
            blend: CompositeMode::SrcOver,
            matte: None,
            is_visible: true,
        }
    }

    /// Whether it always has to be drawn as a picture of its own.
    pub(super) fn is_isolated(&self) -> bool {
        self.blend != CompositeMode::SrcOver || self.matte.is_some()
    }

    /// Whether it ever has to.
    pub(super) fn may_be_isolated(&self) -> bool {
        self.is_isolated() || self.motion.fades() || self.motion.blurs() || self.unit.is_some()
    }
}

impl Tree {
    /// There is one of `motions` for each of `layers`.
    pub(super) fn new(layers: &[FlatLayer], ids: &Ids<'_>, motions: impl Iterator<Item = Motion>) -> Result<Self> {
        let mut tree = Self { nodes: Vec::new(), roots: Vec::new() };
        for (index, (layer @ FlatLayer { spec, parent, .. }, motion)) in layers.iter().zip(motions).enumerate() {
            let matte = spec.matte.as_deref().map(|id| match ids.find(id, index)? {
                &[matte] => Ok((matte, spec.matte_mode.mode())),
                _ => Err(Error::input(format!("`{id}` is repeated, and a matte is one layer"))
                    .with_help("name the group that repeats it")),
            });
            tree.nodes.push(Node {
                parent: *parent,
                children: layer.children.clone(),
                motion,
                blend: spec.blend.mode(),
                matte: matte.transpose().map_err(|error| layer.path.locate(error.within("matte")))?,
                is_visible: spec.get_visible(),
                is_fixed: spec.fixed,
                ..Node::new(NodeContent::Layer)
            });
            tree.roots.extend(parent.is_none().then_some(index));
        }
        Ok(tree)
    }

    /// Settles what depends on the `bound` layers, and refuses mattes that would take too long.
    pub(super) fn finish(&mut self, layers: &[FlatLayer], bound: &[BoundLayer], canvas: Vec2) -> Result<()> {
        let mut cost = Cost::default();
        for &root in &self.roots {
            cost.add(self, bound, root).map_err(|(index, error)| layers[index].path.locate(error))?;
        }
        let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
        let mut extents = vec![everywhere; bound.len()];
        for (index, layer) in bound.iter().enumerate().rev() {
            if let LayerContent::Group(group) = &layer.content {
                let members = group.members.iter().enumerate().filter(|_| layer.is_animated());
                members.for_each(|(unit, &member)| self.nodes[member].unit = Some(unit));
            }
            let node = &self.nodes[index];
            let blends =
                |child: &Node| child.blend != CompositeMode::SrcOver || child.holds_blend && !child.is_isolated();
            let holds_blend = node.children.iter().any(|&child| blends(&self.nodes[child]));
            let margin = layer.margin(canvas);
            let own: Vec<Rect> = node.children.iter().map(|&child| extents[child].inflated(margin)).collect();
            if let Some(ink) = layer
                .prepared
                .rest_bounds()
                .filter(|_| layer.later.is_empty() && !node.motion.moves() && !node.motion.blurs())
            {
                extents[index] =
                    transformed(own.iter().copied().fold(ink.inflated(margin), Rect::union), node.motion.rest());
            }
            (self.nodes[index].holds_blend, self.nodes[index].extents) =
                (holds_blend, if layer.scrolls { own } else { Vec::new() });
        }
        Ok(())
    }

    /// Adds a node under all others.
    pub(super) fn add_bottom(&mut self, content: NodeContent) {
        self.roots.insert(0, self.nodes.len());
        self.nodes.push(Node::new(content));
    }

    /// Adds a node over all others.
    pub(super) fn add_top(&mut self, content: NodeContent) {
        self.roots.push(self.nodes.len());
        self.nodes.push(Node::new(content));
    }

    /// The node, and then each group that it is in, from the inside out.
    fn lineage(&self, node: usize) -> impl Iterator<Item = &Node> {
        self.outwards(node).map(|node| &self.nodes[node])
    }

    /// The indices of those.
    pub(super) fn outwards(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// From the node's own space to the canvas, at rest.
    pub(super) fn to_canvas(&self, node: usize) -> Mat3 {
        self.lineage(node).fold(Mat3::IDENTITY, |inner, node| node.motion.rest() * inner)
    }

    /// Whether neither it nor a group that it is in is hidden or always transparent.
    pub(super) fn is_seen(&self, node: usize) -> bool {
        self.lineage(node).all(|node| node.is_visible && node.motion.at(None).opacity > 0.0)
    }

    /// Whether it or a group that it is in has keys, scrolls, or is moved by a group's preset.
    pub(super) fn moves(&self, node: usize) -> bool {
        self.lineage(node).any(|node| node.motion.moves() || node.motion.blurs() || node.unit.is_some())
    }

    /// Whether the presets of a group that it is in reach it.
    pub(super) fn inherits(&self, node: usize) -> bool {
        self.lineage(node).any(|node| node.unit.is_some())
    }

    /// About the most groups that are open at once.
    pub(super) fn group_depth(&self) -> usize {
        let groups = |node: &Node| usize::from(node.may_be_isolated()) + usize::from(node.matte.is_some());
        (0..self.nodes.len()).map(|node| self.lineage(node).map(groups).sum()).max().unwrap_or(0)
    }
}

/// What a frame would take with every layer shown. Mattes can make that endless, or grow as a power.
#[derive(Default)]
struct Cost {
    /// The nodes that are being drawn, from the outside in.
    open: Vec<usize>,
    draws: usize,
    characters: usize,
}

impl Cost {
    /// An error comes with the layer that it is about.
    fn add(&mut self, tree: &Tree, layers: &[BoundLayer], index: usize) -> Result<(), (usize, Error)> {
        let refuse = |message: String, help: &str| Err((index, Error::input(message).with_help(help)));
        if let Some(first) = self.open.iter().position(|&open| open == index) {
            let user =
                self.open[first..].iter().copied().rfind(|&open| tree.nodes[open].matte.is_some()).unwrap_or(index);
            let error = Error::input("this layer is part of its own matte").with_help("take a matte out of the circle");
            return Err((user, error.within("matte")));
        }
        if self.open.len() > limits::LAYER_DEPTH {
            return refuse(
                format!("this layer is inside more than {} groups and mattes", limits::LAYER_DEPTH),
                "use fewer",
            );
        }
        self.draws += 1;
        self.characters += layers[index].all_characters().len();
        if self.draws > limits::DRAWS_A_LAYER * layers.len().max(limits::LAYERS)
            || self.characters > 2 * limits::CHARACTERS
        {
            return refuse(
                "the mattes would draw this layer too often".into(),
                "put layers that share a matte in one group",
            );
        }
        self.open.push(index);
        let node = &tree.nodes[index];
        for next in node.children.iter().copied().chain(node.matte.map(|(matte, _)| matte)) {
            self.add(tree, layers, next)?;
        }
        self.open.pop();
        Ok(())
    }
}
