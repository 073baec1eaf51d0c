//! How the page names a layer.

use serde::{Deserialize, Serialize};

use crate::Scene;
use crate::scene::BoundLayer;

/// A layer's index in `layers`, or that and then its index in each `group`.
#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
pub(super) enum Address {
    Top(usize),
    Nested(Vec<usize>),
}

impl Address {
    /// Reads `2` or `2,0,1`.
    pub(super) fn parse(text: &str) -> Self {
        Self::Nested(text.split(',').map_while(|index| index.parse().ok()).collect())
    }

    pub(super) fn indices(&self) -> &[usize] {
        match self {
            Self::Top(index) => std::slice::from_ref(index),
            Self::Nested(indices) => indices,
        }
    }

    /// Of a repeated layer, the first copy.
    pub(super) fn find<'a>(&self, scene: &'a Scene) -> Option<&'a BoundLayer> {
        scene.bound_layers().iter().map(|layer| &**layer).find(|layer| layer.path.indices() == self.indices())
    }
}
