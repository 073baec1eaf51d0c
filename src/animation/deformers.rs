//! The deformers: what each of their track types does to an outline.
//!
//! A new one is an entry in [`DEFORMERS`], for a track type of its own.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use super::random;
use crate::Rect;
use crate::curve::smoothstep;
use crate::preset::{Grouping, TrackType, TrackTypes};

/// All that decides a deformer's effect on one character. Lengths are px of the layer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Field {
    /// The track's value.
    pub(crate) value: Vec2,
    pub(crate) em: f32,
    /// Its group's box.
    pub(crate) area: Rect,
    pub(crate) origin: Vec2,
    /// The point of the character's baseline at the block's left edge.
    pub(crate) anchor: Vec2,
    /// A unit vector at the track's `angle`.
    pub(crate) axis: Vec2,
    /// Its wavelength or its radius.
    pub(crate) size: f32,
    pub(crate) seed: u64,
}

/// What is done to an outline before it is warped, for a deformer that is no map of the plane.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rebuild {
    Drips,
    Mosaic,
}

/// A map of the plane.
#[derive(Clone, Copy)]
pub(crate) struct Warp {
    /// Where a point goes.
    pub(crate) map: fn(&Field, Vec2) -> Vec2,
    /// About the most that it bends a straight line, in radians for each px. It does nothing where this is 0.
    pub(crate) curvature: fn(&Field) -> f32,
}

pub(crate) struct Deformer {
    pub(crate) track_type: TrackType,
    /// The default `group`.
    pub(super) group: Grouping,
    /// The default `wavelength`, in ems. One that has none takes a `radius`.
    pub(super) wavelength: Option<f32>,
    pub(crate) rebuild: Option<Rebuild>,
    pub(crate) warp: Option<Warp>,
}

impl Deformer {
    const fn warp(track_type: TrackType, map: fn(&Field, Vec2) -> Vec2, curvature: fn(&Field) -> f32) -> Self {
        Self { track_type, group: Grouping::Unit, wavelength: None, rebuild: None, warp: Some(Warp { map, curvature }) }
    }
}

/// In the order in which they apply: from the finest to the broadest.
pub(crate) const DEFORMERS: &[Deformer] = &[
    Deformer {
        track_type: TrackType::Mosaic,
        group: Grouping::Block,
        wavelength: None,
        rebuild: Some(Rebuild::Mosaic),
        warp: None,
    },
    Deformer {
        wavelength: Some(0.2),
        rebuild: Some(Rebuild::Drips),
        ..Deformer::warp(TrackType::Drip, sag, |field| field.value.y * field.em * 3.0 / (SAG * field.size).powi(2))
    },
    Deformer {
        group: Grouping::Block,
        wavelength: Some(0.4),
        ..Deformer::warp(TrackType::Turbulence, turbulence, |field| 8.0 * field.value.x * field.em / field.size.powi(2))
    },
    Deformer::warp(TrackType::Twist, twist, |field| {
        let angle = field.value.x.to_radians().abs();
        angle * (3.0 + angle) / field.size
    }),
    Deformer::warp(TrackType::Bulge, bulge, |field| 6.0 * field.value.x / field.size),
    Deformer::warp(TrackType::Envelope, envelope, |field| {
        let size = field.area.size().max(Vec2::ONE);
        8.0 * field.value.abs().element_sum() * field.em / (size.dot(field.axis.abs()) * size.min_element())
    }),
    Deformer {
        group: Grouping::Block,
        wavelength: Some(3.0),
        ..Deformer::warp(TrackType::Wave, wave, |field| field.value.x * field.em * (TAU / field.size).powi(2))
    },
];

/// Their track types.
pub(crate) const DEFORMED: TrackTypes = {
    let (mut all, mut index) = (TrackTypes::NONE, 0);
    while index < DEFORMERS.len() {
        all = all.with(DEFORMERS[index].track_type);
        index += 1;
    }
    all
};

/// A letter sags in folds of so many times the distance between its drips.
const SAG: f32 = 1.5;

fn wave(field: &Field, point: Vec2) -> Vec2 {
    let turns = (point - field.area.min).dot(field.axis) / field.size - field.value.y;
    point + field.axis.perp() * (field.value.x * field.em * (turns * TAU).sin())
}

/// From 1 at the middle to 0 at the radius, with no kink at either.
fn falloff(field: &Field, from_middle: Vec2) -> f32 {
    (1.0 - from_middle.length_squared() / (field.size * field.size)).max(0.0).powi(2)
}

fn bulge(field: &Field, point: Vec2) -> Vec2 {
    let from_middle = point - field.origin - field.axis * field.area.size() * field.value.y;
    point + from_middle * (field.value.x * falloff(field, from_middle))
}

fn twist(field: &Field, point: Vec2) -> Vec2 {
    let from_middle = point - field.origin;
    field.origin + Vec2::from_angle(field.value.x.to_radians() * falloff(field, from_middle)).rotate(from_middle)
}

/// Parabolas that peak over the origin, and leave the side that is further from it in place.
fn envelope(field: &Field, point: Vec2) -> Vec2 {
    let Field { area, origin, value, axis, .. } = *field;
    let (middle, down) = (area.point(Vec2::splat(0.5)), axis.perp());
    let reach = (area.size().dot(axis.abs()) / 2.0 + (origin - middle).dot(axis).abs()).max(1e-3);
    let depth = 0.5 + (point - middle).dot(down) / area.size().dot(down.abs()).max(1e-3);
    let lift = (value.x + (value.y - value.x) * depth) * (1.0 - ((point - origin).dot(axis) / reach).powi(2));
    point - down * lift * field.em
}

/// Two fields of noise take turns as it evolves, so that it is back where it began after each turn.
fn turbulence(field: &Field, point: Vec2) -> Vec2 {
    /// Turns the noise's lattice away from the stems of letters.
    const TILT: Vec2 = Vec2::new(0.8, 0.6);
    let both = noise(field.seed, TILT.rotate(point - field.area.min) / field.size) * 2.0 - 1.0;
    // A triangle wave is cheaper than a sine, and keeps the sum within its bounds.
    let weight = |turns: f32| (4.0 * (turns - turns.floor()) - 2.0).abs() - 1.0;
    let push =
        Vec2::new(both.x, both.y) * weight(field.value.y) + Vec2::new(both.z, both.w) * weight(field.value.y + 0.75);
    point + push * (field.value.x * field.em)
}

/// The lower a point is, the further it sinks, so no part passes another.
fn sag(field: &Field, point: Vec2) -> Vec2 {
    let depth = ((point.y - field.anchor.y) / field.em + 1.0).clamp(0.0, 1.0);
    let fold = noise(field.seed, Vec2::new((point.x - field.anchor.x) / (SAG * field.size), 0.0)).x;
    point + Vec2::Y * (field.value.y * field.em * depth * (1.0 - 0.7 * depth * fold))
}

/// Four smooth fields of value noise within 0 … 1, with a bump to each unit.
#[inline]
pub(crate) fn noise(seed: u64, point: Vec2) -> Vec4 {
    // Truncating a positive number floors it, with no call.
    const FAR: f64 = (1u32 << 30) as f64;
    let shifted = point.as_dvec2() + FAR;
    let cell = shifted.as_i64vec2();
    let within = (shifted - cell.as_dvec2()).as_vec2();
    let corner = |x: i64, y: i64| {
        random::fractions(random::hash(seed, (cell.x.wrapping_add(x) << 32 ^ cell.y.wrapping_add(y)) as u64))
    };
    let ease = within.map(smoothstep);
    corner(0, 0).lerp(corner(1, 0), ease.x).lerp(corner(0, 1).lerp(corner(1, 1), ease.x), ease.y)
}
