//! The settings of the tracks whose effect depends on the place: deformers, radial motion and a wipe's ragged edge.

use std::cmp::Ordering;

use glam::Vec2;

use super::deformers::DEFORMERS;
use super::{Group, random};
use crate::Color;
use crate::intern::Interner;
use crate::preset::{Grouping, Timing, TrackOptions, TrackType, Unit};

/// Lengths are ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldSettings {
    pub(crate) group: Group,
    pub(crate) angle: f32,
    pub(crate) origin: Vec2,
    /// The wavelength or the radius. Without one, it reaches the corners of the box.
    pub(crate) size: Option<f32>,
    pub(crate) roughness: f32,
    pub(crate) band_width: f32,
    pub(crate) band_color: Color,
    pub(crate) seed: u64,
}

/// The settings of each such track type. They are interned, which keeps frame data small.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fields([Option<&'static FieldSettings>; DEFORMERS.len() + 2]);

fn slot_of(track_type: TrackType) -> Option<usize> {
    let others = [TrackType::Radial, TrackType::Wipe];
    DEFORMERS.iter().map(|deformer| deformer.track_type).chain(others).position(|it| it == track_type)
}

impl FieldSettings {
    fn new(track_type: TrackType, options: &TrackOptions, unit: Unit, seed: u64) -> Self {
        /// The distance between the largest teeth of a ragged edge.
        const RAGGED: f32 = 0.35;
        let deformer = DEFORMERS.iter().find(|deformer| deformer.track_type == track_type);
        let wavelength = deformer.map_or(Some(RAGGED), |deformer| deformer.wavelength);
        let band_color = options.band_color.filter(|_| track_type == TrackType::Wipe);
        Self {
            group: Group::new(options.group.unwrap_or(deformer.map_or(Grouping::Unit, |it| it.group)), unit),
            angle: options.angle.unwrap_or(0.0),
            origin: options.origin.map_or(Vec2::splat(0.5), Vec2::from),
            size: wavelength.map(|usual| options.wavelength.unwrap_or(usual)).or(options.radius),
            roughness: options.roughness.unwrap_or(0.0),
            band_width: band_color.map_or(0.0, |_| options.band_width.unwrap_or(0.1)),
            band_color: band_color.unwrap_or(Color::TRANSPARENT),
            seed: random::hash(seed, track_type as u64),
        }
    }

    fn key(&self) -> (u8, u64, [u32; 10]) {
        let ([x, y], [r, g, b, a]) = (self.origin.to_array(), self.band_color.to_array());
        let numbers = [self.angle, x, y, self.size.unwrap_or(0.0), self.roughness, self.band_width, r, g, b, a];
        (self.group as u8, self.seed, numbers.map(f32::to_bits))
    }
}

impl Ord for FieldSettings {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for FieldSettings {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for FieldSettings {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.key() == other.key()
    }
}

impl Eq for FieldSettings {}

impl Fields {
    pub(super) const NONE: Self = Self([None; DEFORMERS.len() + 2]);

    pub(super) fn has_slot(track_type: TrackType) -> bool {
        slot_of(track_type).is_some()
    }

    /// Takes the settings of a track, if its type has any. Its angle follows a column if its preset `is_turned`.
    pub(super) fn set(&mut self, track_type: TrackType, options: &TrackOptions, timing: &Timing, is_turned: bool) {
        static ALL: Interner<FieldSettings> = Interner::new();
        let Some(slot) = slot_of(track_type) else { return };
        let mut settings = FieldSettings::new(track_type, options, timing.unit, timing.seed);
        settings.angle += if is_turned { 90.0 } else { 0.0 };
        let is_plain_wipe = track_type == TrackType::Wipe && settings.roughness + settings.band_width == 0.0;
        self.0[slot] = (!is_plain_wipe).then(|| ALL.intern(settings));
    }

    pub(super) fn copy_from(&mut self, other: &Self, track_type: TrackType) {
        slot_of(track_type).into_iter().for_each(|slot| self.0[slot] = other.0[slot]);
    }

    /// Frame data that no preset made has the defaults.
    pub(crate) fn of(&self, track_type: TrackType) -> FieldSettings {
        let given = slot_of(track_type).and_then(|slot| self.0[slot]).copied();
        given.unwrap_or_else(|| FieldSettings::new(track_type, &TrackOptions::default(), Unit::Character, 0))
    }

    /// Those of a wipe that has a ragged edge or a band.
    #[inline]
    pub(crate) fn wipe_edge(&self) -> Option<&'static FieldSettings> {
        self.0[DEFORMERS.len() + 1]
    }
}
