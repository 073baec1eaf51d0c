//! The tree of layers: each node in its own space, with a transform, an opacity, a blend mode and a matte.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::layer::BoundLayer;
use super::layouter::Ids;
use super::spec::FlatLayer;
use crate::display::CompositeMode;
use crate::{Error, Result, limits};

/// Layers that follow one another, each built when it is needed and dropped afterwards.
pub(crate) trait Sequence: Send + Sync {
    /// The number of the layer that is shown at `time` seconds.
    fn item_at(&self, time: f64) -> Option<usize>;
    /// It gives an equal layer each time.
    fn build(&self, item: usize) -> Result<BoundLayer>;
}

#[derive(Clone)]
pub(crate) enum NodeContent {
    /// One of the scene's layers, by its index.
    Layer(usize),
    Background(Arc<BoundLayer>),
    Sequence(Arc<dyn Sequence>),
}

#[derive(Clone)]
pub(crate) struct Node {
    /// It lies under the children.
    pub(super) content: NodeContent,
    pub(super) children: Vec<usize>,
    pub(super) parent: Option<usize>,
    /// To its parent's space, or to the canvas.
    pub(super) transform: Affine2,
    pub(super) opacity: f32,
    pub(super) blend: CompositeMode,
    /// A node, and how it is merged with this one.
    pub(super) matte: Option<(usize, CompositeMode)>,
    pub(super) is_visible: bool,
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
            transform: Affine2::IDENTITY,
            opacity: 1.0,
            blend: CompositeMode::SrcOver,
            matte: None,
            is_visible: true,
        }
    }

    /// Whether it has to be drawn as a picture of its own.
    pub(super) fn is_isolated(&self) -> bool {
        self.opacity < 1.0 || self.blend != CompositeMode::SrcOver || self.matte.is_some()
    }
}

impl Tree {
    /// `bound` has a layer for each of `layers`.
    pub(super) fn new(layers: &[FlatLayer<'_>], bound: &[BoundLayer]) -> Result<Self> {
        let (ids, mut tree) = (Ids::of(layers)?, Self { nodes: Vec::new(), roots: Vec::new() });
        for (index, (layer @ FlatLayer { spec, parent, .. }, bound)) in layers.iter().zip(bound).enumerate() {
            let matte = spec.matte.as_deref().map(|id| ids.find(id)).transpose();
            tree.nodes.push(Node {
                parent: *parent,
                transform: bound.content.transform(spec),
                opacity: spec.get_opacity(),
                blend: spec.blend.mode(),
                matte: matte
                    .map_err(|error| layer.path.locate(error.within("matte")))?
                    .map(|it| (it, spec.matte_mode.mode())),
                is_visible: spec.get_visible(),
                ..Node::new(NodeContent::Layer(index))
            });
            parent.map_or(&mut tree.roots, |parent| &mut tree.nodes[parent].children).push(index);
        }
        let mut cost = Cost::default();
        for &root in &tree.roots {
            cost.add(&tree, bound, root).map_err(|(index, error)| layers[index].path.locate(error))?;
        }
        Ok(tree)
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
        std::iter::successors(Some(&self.nodes[node]), |node| node.parent.map(|parent| &self.nodes[parent]))
    }

    /// From the node's own space to the canvas.
    pub(super) fn to_canvas(&self, node: usize) -> Affine2 {
        self.lineage(node).fold(Affine2::IDENTITY, |inner, node| node.transform * inner)
    }

    /// Whether neither it nor a group that it is in is hidden or wholly transparent.
    pub(super) fn is_seen(&self, node: usize) -> bool {
        self.lineage(node).all(|node| node.is_visible && node.opacity > 0.0)
    }

    /// About the most groups that are open at once.
    pub(super) fn group_depth(&self) -> usize {
        let groups = |node: &Node| usize::from(node.is_isolated()) + usize::from(node.matte.is_some());
        (0..self.nodes.len()).map(|node| self.lineage(node).map(groups).sum()).max().unwrap_or(0)
    }

    /// Keeps each transform about the same point of its content, which has been moved by `offset` px.
    pub(super) fn follow_translation(&mut self, offset: Vec2) {
        for node in &mut self.nodes {
            node.transform.translation += offset - node.transform.matrix2 * offset;
        }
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
        self.characters += layers[index].characters.len();
        if self.draws > limits::LAYER_DRAWS || self.characters > 2 * limits::CHARACTERS {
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
