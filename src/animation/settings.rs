//! What the painter needs to know of a preset, besides the keyed values.

use super::field_settings::Fields;
use super::piece_motion::PieceTime;
use super::random::{self, Stream};
use super::{Group, Transform};
use crate::Color;
use crate::intern::Interner;
use crate::preset::{CountMode, Grouping, Timing, TrackOptions, TrackType};

/// A preset's unkeyed settings. Each is copied with the field that it belongs to, and means nothing while that field is
/// at its identity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PaintSettings {
    /// Clips the character to this group's box at rest.
    pub(crate) mask: Option<Group>,
    /// What the presets other than the mask's own do to the character, and so to the mask.
    pub(crate) mask_transform: Transform,
    pub(crate) wipe: WipeSettings,
    pub(crate) write: WriteSettings,
    pub(crate) shine: ShineSettings,
    pub(crate) scramble: ScrambleSettings,
    pub(crate) fields: Fields,
    pub(crate) pieces: PieceTime,
    pub(crate) count: CountSettings,
    /// No preset sets this.
    pub(crate) change: ChangeState,
}

/// A wheel that would show more digits a second than this is slowed, or it would only flicker.
pub(super) const FASTEST_WHEEL: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CountSettings {
    pub(crate) mode: CountMode,
    /// The most steps that a wheel takes in the whole count.
    pub(super) most_steps: u16,
}

impl CountSettings {
    const DEFAULT: Self = Self { mode: CountMode::Nearest, most_steps: 0 };

    /// For a count that takes so many `seconds`.
    fn new(mode: CountMode, seconds: f64) -> Self {
        Self { mode, most_steps: (seconds * FASTEST_WHEEL).max(10.0) as u16 }
    }
}

/// Where a character is while its layer goes from one text to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChangeState {
    /// How far it is on the way to its counterpart: up to −1 for that in the text before, and 1 for that in the next.
    pub(crate) amount: f32,
    /// Whether the plates are drawn apart, for both texts.
    pub(crate) hides_plates: bool,
    /// Whether it has been deleted, or is yet to be typed.
    pub(crate) is_untyped: bool,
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
pub(crate) struct WriteSettings {
    /// How long the ink takes to spread from a hairline, as a fraction of the pen's time.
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
        write: WriteSettings { softness: 0.0, group: Group::Character },
        shine: ShineSettings { color: Color::WHITE, width: 1.0, angle: 20.0, group: Group::Block, is_sweep: false },
        scramble: ScrambleSettings { set: None, seed: 0 },
        fields: Fields::NONE,
        pieces: PieceTime::NONE,
        count: CountSettings::DEFAULT,
        change: ChangeState { amount: 0.0, hides_plates: false, is_untyped: false },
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
            write: WriteSettings { softness: options.softness.unwrap_or(0.0), group: group(Grouping::Unit) },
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
            count: CountSettings::new(options.count_mode.unwrap_or_default(), timing.duration),
            ..Self::DEFAULT
        }
    }

    /// Whether fields of `track_type` have settings.
    pub(super) fn has_settings(track_type: TrackType) -> bool {
        matches!(
            track_type,
            TrackType::Wipe | TrackType::Write | TrackType::Shine | TrackType::Scramble | TrackType::Count
        ) || Fields::has_slot(track_type)
    }

    /// Copies the settings of `track_type` from `other`.
    pub(super) fn copy_from(&mut self, other: &Self, track_type: TrackType) {
        match track_type {
            TrackType::Wipe => self.wipe = other.wipe,
            TrackType::Write => self.write = other.write,
            TrackType::Shine => self.shine = other.shine,
            TrackType::Scramble => self.scramble = other.scramble,
            TrackType::PieceWeight => self.pieces = other.pieces,
            TrackType::Count => self.count = other.count,
            _ => {}
        }
        self.fields.copy_from(&other.fields, track_type);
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
