//! What the painter needs to know of a preset, besides the keyed values.

use super::random::{self, Stream};
use super::{Group, Transform};
use crate::Color;
use crate::intern::Interner;
use crate::preset::{Grouping, Timing, TrackOptions, TrackType};

/// A preset's unkeyed settings. Each is copied with the field that it belongs to, and means nothing while that field is
/// at its identity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PaintSettings {
    /// Clips the character to this group's box at rest.
    pub(crate) mask: Option<Group>,
    /// What the presets other than the mask's own do to the character, and so to the mask.
    pub(crate) mask_transform: Transform,
    pub(crate) wipe: WipeSettings,
    pub(crate) shine: ShineSettings,
    pub(crate) scramble: ScrambleSettings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WipeSettings {
    /// The direction in which the edge moves as `wipe` grows, in degrees clockwise: 0 is rightwards, 90 downwards.
    pub(crate) angle: f32,
    /// The width of the edge, as a fraction of the box's extent in that direction.
    pub(crate) softness: f32,
    pub(crate) group: Group,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShineSettings {
    pub(crate) color: Color,
    /// The band's whole width, in ems.
    pub(crate) width: f32,
    /// The direction in which the band moves, as a wipe's angle.
    pub(crate) angle: f32,
    pub(crate) group: Group,
    /// Whether the colour stays behind the band, which then crosses the group's cells and not its ink.
    pub(crate) is_sweep: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScrambleSettings {
    /// Without one, characters that suit the script.
    pub(crate) set: Option<ScrambleSet>,
    pub(crate) seed: u32,
}

impl PaintSettings {
    pub(crate) const DEFAULT: Self = Self {
        mask: None,
        mask_transform: Transform::IDENTITY,
        wipe: WipeSettings { angle: 0.0, softness: 0.0, group: Group::Character },
        shine: ShineSettings { color: Color::WHITE, width: 1.0, angle: 20.0, group: Group::Block, is_sweep: false },
        scramble: ScrambleSettings { set: None, seed: 0 },
    };

    /// The settings that a track gives, of which only those of its own type count.
    pub(super) fn of_track(options: &TrackOptions, timing: &Timing) -> Self {
        let Self { wipe, shine, .. } = Self::DEFAULT;
        let group = |default| Group::new(options.group.unwrap_or(default), timing.unit);
        Self {
            mask: None,
            mask_transform: Transform::IDENTITY,
            wipe: WipeSettings {
                angle: options.angle.unwrap_or(wipe.angle),
                softness: options.softness.unwrap_or(wipe.softness),
                group: group(Grouping::Unit),
            },
            shine: ShineSettings {
                color: options.band_color.unwrap_or(shine.color),
                width: options.band_width.unwrap_or(shine.width),
                angle: options.angle.unwrap_or(shine.angle),
                group: group(Grouping::Block),
                is_sweep: false,
            },
            scramble: ScrambleSettings {
                set: ScrambleSet::of_track(options),
                seed: Stream::Scramble.of(timing.seed) as u32,
            },
        }
    }

    /// Whether fields of `track_type` have settings.
    pub(super) fn has_settings(track_type: TrackType) -> bool {
        matches!(track_type, TrackType::Wipe | TrackType::Shine | TrackType::Scramble)
    }

    /// Copies the settings of `track_type` from `other`.
    pub(super) fn copy_from(&mut self, other: &Self, track_type: TrackType) {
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

/// The characters that a scramble cycles through: each grapheme cluster is one substitute. They are interned, so that
/// frame data carries them to any scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ScrambleSet(&'static String);

impl ScrambleSet {
    fn of_track(options: &TrackOptions) -> Option<Self> {
        static ALL: Interner<String> = Interner::new();
        options.characters.clone().filter(|characters| !characters.is_empty()).map(|it| Self(ALL.intern(it)))
    }

    pub(crate) fn characters(self) -> &'static str {
        self.0
    }
}
