//! What the painter needs to know of a preset, besides the keyed values.

use std::sync::Arc;

use super::{Group, random};
use crate::Color;
use crate::preset::TrackType;

/// A preset's unkeyed settings. Each travels with the field that it qualifies, and means nothing while that field is
/// at its identity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PaintSettings {
    /// Clips the character to this group's box at rest.
    pub(crate) mask: Option<Group>,
    pub(crate) wipe: WipeSettings,
    pub(crate) shine: ShineSettings,
    pub(crate) scramble: ScrambleSettings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WipeSettings {
    /// The way that the edge travels as `wipe` grows, in degrees clockwise: 0 is rightwards, 90 downwards.
    pub(crate) angle: f32,
    /// The width of the edge, as a fraction of the box's extent along that way.
    pub(crate) softness: f32,
    pub(crate) group: Group,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShineSettings {
    pub(crate) color: Color,
    /// The band's whole width, in ems.
    pub(crate) width: f32,
    /// The way that the band travels, as a wipe's angle.
    pub(crate) angle: f32,
    pub(crate) group: Group,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScrambleSettings {
    /// A [`ScrambleSet`]'s id.
    pub(crate) set: u32,
    pub(crate) seed: u32,
}

impl PaintSettings {
    pub(crate) const DEFAULT: Self = Self {
        mask: None,
        wipe: WipeSettings { angle: 0.0, softness: 0.0, group: Group::Character },
        shine: ShineSettings { color: Color::WHITE, width: 1.0, angle: 20.0, group: Group::Block },
        scramble: ScrambleSettings { set: 0, seed: 0 },
    };

    /// Takes from `other` the settings that qualify `track_type`.
    pub(super) fn adopt(&mut self, other: &Self, track_type: TrackType) {
        match track_type {
            TrackType::Wipe => self.wipe = other.wipe,
            TrackType::Shine => self.shine = other.shine,
            TrackType::Scramble => self.scramble = other.scramble,
            _ => {}
        }
    }
}

impl ScrambleSettings {
    /// Which of `count` substitutes the character at `index` shows, when its `scramble` is `remaining`.
    pub(crate) fn substitute(self, index: usize, remaining: f32, count: usize) -> Option<usize> {
        let stream = random::hash(self.seed.into(), index as u64);
        (remaining > 0.0 && count > 0).then(|| (random::hash(stream, remaining.ceil() as u64) % count as u64) as usize)
    }
}

/// The characters that a scramble cycles through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScrambleSet {
    /// A hash of the characters, so that all clips agree on it.
    pub(crate) id: u32,
    /// Each grapheme cluster is one substitute.
    pub(crate) characters: Arc<str>,
}

impl ScrambleSet {
    pub(super) fn new(characters: &str) -> Self {
        let id = characters.chars().fold(0, |id, c| random::hash(id, c.into())) as u32;
        Self { id, characters: characters.into() }
    }
}
