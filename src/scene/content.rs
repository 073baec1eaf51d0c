//! What a layer shows, laid out in its own space.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::Layer;
use crate::display::Image;
use crate::text::Layout;
use crate::{Character, Rect};

/// A text, or a box that is animated as one character.
pub(crate) enum LayerContent {
    Text(Box<Layout>),
    Rect {
        character: Character,
        radius: f32,
    },
    Picture {
        character: Character,
        radius: f32,
        picture: Arc<Image>,
    },
    /// The box of its children.
    Group(Rect),
}

impl LayerContent {
    pub(crate) fn characters(&self) -> &[Character] {
        match self {
            Self::Text(layout) => &layout.characters,
            Self::Rect { character, .. } | Self::Picture { character, .. } => std::slice::from_ref(character),
            Self::Group(_) => &[],
        }
    }

    pub(crate) fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Text(layout) => Some(layout),
            _ => None,
        }
    }

    /// Its box at rest. That of an empty text is empty.
    pub(crate) fn block(&self) -> Rect {
        match self {
            Self::Text(layout) if layout.characters.is_empty() => Rect::EMPTY,
            Self::Text(layout) => layout.block,
            Self::Rect { character, .. } | Self::Picture { character, .. } => character.cell,
            Self::Group(block) => *block,
        }
    }

    /// From its own space to its group's, as `layer` has it.
    pub(crate) fn transform(&self, layer: &Layer) -> Affine2 {
        let block = self.block();
        if block.is_empty() {
            return Affine2::IDENTITY;
        }
        let mut anchor = block.point(layer.anchor.fraction());
        if let Some(line) =
            self.layout().and_then(|layout| layout.lines.first()).filter(|_| layer.anchor.is_on_baseline())
        {
            anchor.y = line.baseline;
        }
        // Any other layer was laid out at its position.
        let position = layer.point().filter(|_| matches!(self, Self::Group(_))).unwrap_or(anchor);
        Affine2::from_translation(position - anchor) * layer.transform_about(anchor)
    }

    pub(super) fn translate(&mut self, offset: Vec2) {
        match self {
            Self::Text(layout) => layout.translate(offset),
            Self::Rect { character, .. } | Self::Picture { character, .. } => character.translate(offset),
            Self::Group(block) => *block = block.translated(offset),
        }
    }
}
