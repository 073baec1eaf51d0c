//! What a layer shows, laid out in its own space.

use std::sync::Arc;

use glam::Vec2;
use kurbo::BezPath;

use crate::display::Image;
use crate::paint::Svg;
use crate::text::Layout;
use crate::{Anchor, Character, Rect};

/// A text, a box that is animated as one character, or several such.
#[derive(Clone)]
pub(crate) enum LayerContent {
    Text(Box<Layout>),
    Rect {
        character: Character,
        radius: f32,
    },
    /// The path is measured from the corner of the cell.
    Shape {
        character: Character,
        path: BezPath,
    },
    Picture {
        character: Character,
        radius: f32,
        picture: Arc<Image>,
    },
    /// There is a character for each of its shapes.
    Svg {
        characters: Vec<Character>,
        frame: Rect,
        svg: Arc<Svg>,
    },
    Group(Box<GroupContent>),
}

#[derive(Clone)]
pub(crate) struct GroupContent {
    /// Around its units.
    pub(super) cells: Rect,
    /// Px from there to the edge of its plate.
    pub(super) padding: Vec2,
    /// That of its first layer, if that starts with a text.
    pub(super) baseline: Option<f32>,
    /// What its presets take as characters: each layer in it that is visible and not empty.
    pub(super) units: Vec<Character>,
    /// Those layers' indices.
    pub(super) members: Vec<usize>,
    pub(super) is_rtl: bool,
    /// Along each axis, whether its stack has made it larger than its layers are.
    pub(super) stretched: [bool; 2],
}

impl LayerContent {
    /// Those that are among the scene's. A group has none.
    pub(crate) fn characters(&self) -> &[Character] {
        if let Self::Group(_) = self { &[] } else { self.units() }
    }

    /// What its presets animate.
    pub(crate) fn units(&self) -> &[Character] {
        match self {
            Self::Text(layout) => &layout.characters,
            Self::Rect { character, .. } | Self::Shape { character, .. } | Self::Picture { character, .. } => {
                std::slice::from_ref(character)
            }
            Self::Svg { characters, .. } => characters,
            Self::Group(group) => &group.units,
        }
    }

    pub(crate) fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Text(layout) => Some(layout),
            _ => None,
        }
    }

    /// Its box at rest. That of an empty text is empty, and so is that of a rect around nothing. That of a text
    /// that changes holds the later ones too.
    pub(crate) fn block(&self) -> Rect {
        match self {
            Self::Text(layout) if layout.characters.is_empty() && layout.block.size().x <= 0.0 => Rect::EMPTY,
            Self::Text(layout) => layout.block,
            Self::Rect { character, .. } if character.cell.size() == Vec2::ZERO => Rect::EMPTY,
            Self::Rect { character, .. } | Self::Shape { character, .. } | Self::Picture { character, .. } => {
                character.cell
            }
            Self::Svg { frame, .. } => *frame,
            Self::Group(group) => group.cells.inflated(group.padding),
        }
    }

    /// The y of its first baseline.
    pub(super) fn baseline(&self) -> Option<f32> {
        match self {
            Self::Group(group) => group.baseline,
            _ => Some(self.layout().filter(|layout| !layout.is_vertical())?.lines.first()?.baseline),
        }
    }

    /// That point of its box, which is not empty.
    pub(super) fn anchor_point(&self, anchor: Anchor) -> Vec2 {
        let point = self.block().point(anchor.fraction());
        point.with_y(self.baseline().filter(|_| anchor.is_on_baseline()).unwrap_or(point.y))
    }

    pub(super) fn is_rtl(&self) -> bool {
        match self {
            Self::Group(group) => group.is_rtl,
            _ => self.layout().and_then(Layout::is_rtl).unwrap_or(false),
        }
    }

    pub(super) fn translate(&mut self, offset: Vec2) {
        let characters = match self {
            Self::Text(layout) => return layout.translate(offset),
            Self::Rect { character, .. } | Self::Shape { character, .. } | Self::Picture { character, .. } => {
                std::slice::from_mut(character)
            }
            Self::Svg { characters, frame, .. } => {
                *frame = frame.translated(offset);
                characters
            }
            Self::Group(group) => {
                (group.cells, group.baseline) = (group.cells.translated(offset), group.baseline.map(|y| y + offset.y));
                &mut group.units
            }
        };
        characters.iter_mut().for_each(|character| character.translate(offset));
    }
}
