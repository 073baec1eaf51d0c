//! How a preset cuts its text, and which of its tracks move the pieces.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnyTrack, Grouping, LoopMode, Order, Preset, PresetSettings, ResolvedTrack, TrackType, Unit, schema};
use crate::input::check_range;
use crate::{Error, Result, limits};

/// What a text is cut into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PieceShape {
    /// Splinters between straight cracks.
    #[default]
    Shards,
    /// Parallel strips.
    Slices,
    /// Rectangles in rows.
    Grid,
    /// Small upright squares, which are drawn many at a time.
    Dust,
}

/// What a track moves, in a preset that has pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TrackTarget {
    /// Each piece on its own.
    Piece,
    /// Whole characters, with their pieces.
    Character,
}

/// How each unit of a text is cut, and when its pieces start. A field that is `None` has the default named here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = schema::allow_parameters)]
#[non_exhaustive]
pub struct Pieces {
    /// What it is cut into. Default: `shards`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<PieceShape>,
    /// A piece's height in ems. Default: 0.25 for shards, 0.12 for slices and a grid, 0.02 for dust.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f32>,
    /// A grid's cells are so many times as wide as high. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aspect: Option<f32>,
    /// Turns slices and a grid, in degrees clockwise. Default: 0, where slices are level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<f32>,
    /// How much the sizes of slices and of a grid's cells differ, from 0 to 1. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub irregularity: Option<f32>,
    /// Where cracks and `center_out` start, and what one cut between slices goes through, in fractions of the unit's box. Default: its middle.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[schema::Number; 2]>")]
    pub origin: Option<Vec2>,
    /// The seconds from the start of a unit's first piece to that of its last. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stagger: Option<f64>,
    /// The order in which a unit's pieces start, by their places. Default: `forward`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    /// The way that `forward` runs, in degrees clockwise from rightwards. Default: 0, or across the slices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<f32>,
    /// The share of the stagger that is random, from 0 to 1. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jitter: Option<f32>,
    /// Each piece's acceleration from its start on, in px a second squared. Default: none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[schema::Number; 2]>")]
    pub gravity: Option<Vec2>,
}

impl Pieces {
    /// A piece's width and height, in ems. A slice has no end.
    pub(crate) fn extent(&self) -> Vec2 {
        match self.shape.unwrap_or_default() {
            PieceShape::Shards => Vec2::splat(self.size.unwrap_or(0.25)),
            PieceShape::Slices => Vec2::new(f32::INFINITY, self.size.unwrap_or(0.12)),
            PieceShape::Grid => Vec2::new(self.aspect.unwrap_or(1.0), 1.0) * self.size.unwrap_or(0.12),
            PieceShape::Dust => Vec2::splat(self.size.unwrap_or(0.02)),
        }
    }

    pub(crate) fn is_dust(&self) -> bool {
        self.shape == Some(PieceShape::Dust)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("size", self.size.unwrap_or(1.0), 0.005..=100.0)?;
        check_range("aspect", self.aspect.unwrap_or(1.0), 0.01..=100.0)?;
        check_range("angle", self.angle.unwrap_or(0.0), -360.0..=360.0)?;
        check_range("direction", self.direction.unwrap_or(0.0), -360.0..=360.0)?;
        check_range("irregularity", self.irregularity.unwrap_or(0.0), 0.0..=1.0)?;
        check_range("jitter", self.jitter.unwrap_or(0.0), 0.0..=1.0)?;
        check_range("stagger", self.stagger.unwrap_or(0.0), 0.0..=limits::SECONDS)?;
        check_origin(self.origin)?;
        let mut gravity = self.gravity.unwrap_or_default().to_array().into_iter();
        gravity.try_for_each(|px| check_range("gravity", px, -limits::KEY_VALUE..=limits::KEY_VALUE))
    }

    /// Whether a track of this type can move its pieces.
    fn follow(&self, track_type: TrackType) -> bool {
        use TrackType::*;
        match track_type {
            Opacity | Translation | Scale | Radial => true,
            Rotation | RotationX | RotationY | Shear | Pivot | Blur => !self.is_dust(),
            Color | FillColor | StrokeColor | ShadowOffset | ShadowColor | ShadowBlur => !self.is_dust(),
            _ => false,
        }
    }
}

pub(super) fn check_origin(origin: Option<Vec2>) -> Result<()> {
    origin.iter().flat_map(Vec2::to_array).try_for_each(|share| check_range("origin", share, -100.0..=100.0))
}

/// Refuses a track that asks for pieces which it cannot move.
pub(super) fn check_target(track: &AnyTrack, pieces: Option<&Pieces>) -> Result<()> {
    let error = match pieces {
        _ if track.options().target != Some(TrackTarget::Piece) => return Ok(()),
        Some(pieces) if track.track_type().is_some_and(|it| pieces.follow(it)) => return Ok(()),
        Some(_) => Error::input("a track of this type cannot move these pieces")
            .with_help("leave `target` out, and it applies to whole characters"),
        None => Error::input("this preset has no pieces")
            .with_help("add \"pieces\": {\"shape\": \"shards\"} at the top of the preset"),
    };
    Err(error.within("target"))
}

impl Preset {
    pub(crate) fn moves_pieces(&self, track: &ResolvedTrack) -> bool {
        let follows = self.settings.pieces.as_ref().zip(track.keys.as_ref());
        follows.is_some_and(|(pieces, keys)| pieces.follow(keys.track_type))
            && track.options.target != Some(TrackTarget::Character)
    }

    /// The tracks that move pieces, as a preset for a text whose characters are the pieces of one `group`.
    pub(crate) fn for_pieces(&self, group: Grouping) -> Self {
        let (own, pieces) = (&self.settings, self.settings.pieces.clone().unwrap_or_default());
        let adapted = |track: &ResolvedTrack| {
            let mut track = track.clone();
            let timing = &mut track.timing;
            (timing.unit, timing.order, timing.delay) = (Unit::Character, pieces.order.unwrap_or_default(), None);
            // Start times do not reach a loop, whose pieces differ in phase by their ranks.
            let is_loop = timing.loop_mode != LoopMode::None;
            timing.total = is_loop.then(|| timing.duration + pieces.stagger.unwrap_or(0.0));
            track.options.group = track.options.group.filter(|it| *it != Grouping::Unit).or(Some(group));
            track
        };
        Self {
            settings: PresetSettings {
                reveal: Some(false),
                reference_size: own.reference_size,
                mirror_rtl: own.mirror_rtl,
                ..PresetSettings::default()
            },
            resolved: self.resolved.iter().filter(|track| self.moves_pieces(track)).map(adapted).collect(),
            ..Self::default()
        }
    }
}
