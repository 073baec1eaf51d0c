//! The paint of a path in an SVG, as plain data.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use kurbo::Affine;
use serde::{Deserialize, Serialize};

use crate::Color;
use crate::display::{ColorRamp, Extend, Gradient};
use crate::paint::picture::layers::{LayerPaint, matrix};

/// 8-bit sRGB, or nothing for `currentColor`.
pub(super) type Rgb = Option<[u8; 3]>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SvgPaint {
    Solid {
        color: Rgb,
        opacity: f32,
    },
    /// It has at least one stop.
    Gradient {
        stops: Vec<Stop>,
        geometry: Geometry,
        spread: Spread,
        transform: [f64; 6],
        opacity: f32,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stop {
    pub(super) offset: f32,
    pub(super) color: Rgb,
    pub(super) opacity: f32,
}

/// From one point to another, or from one centre and radius to another.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Geometry {
    Linear([f32; 4]),
    Radial([f32; 6]),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Spread {
    Pad,
    Reflect,
    Repeat,
}

impl SvgPaint {
    pub(super) const WHITE: Self = Self::Solid { color: Some([255; 3]), opacity: 1.0 };

    /// Each of its colours, with its opacity.
    pub(super) fn colors_mut(&mut self) -> Vec<(&mut Rgb, &mut f32)> {
        match self {
            Self::Solid { color, opacity } => vec![(color, opacity)],
            Self::Gradient { stops, .. } => stops.iter_mut().map(|stop| (&mut stop.color, &mut stop.opacity)).collect(),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        let is_share = |value: &f32| (0.0..=1.0).contains(value);
        match self {
            Self::Solid { opacity, .. } => is_share(opacity),
            Self::Gradient { stops, opacity, .. } => {
                let are_shares = stops.iter().flat_map(|stop| [&stop.offset, &stop.opacity]).all(is_share);
                is_share(opacity) && are_shares && !stops.is_empty() && stops.is_sorted_by_key(|stop| stop.offset)
            }
        }
    }

    pub(super) fn prepared(&self) -> LayerPaint {
        let color = |rgb: Rgb, a: f32| {
            let [red, green, blue] = rgb.unwrap_or_default();
            Color { a, ..Color::from_srgb8([red, green, blue, 255]) }
        };
        let (stops, geometry, spread, transform, opacity) = match *self {
            Self::Solid { color: rgb, opacity } => return LayerPaint::Solid(color(rgb, opacity)),
            Self::Gradient { ref stops, geometry, spread, transform, opacity } => {
                (stops, geometry, spread, transform, opacity)
            }
        };
        let stop = |stop: &Stop| (stop.offset, color(stop.color, stop.opacity * opacity).to_srgb().into());
        let stops: Vec<(f32, Vec4)> = stops.iter().map(stop).collect();
        // Unlike CSS, SVG mixes colours apart from their alpha.
        let color_at = |place: f32| {
            let next = stops.partition_point(|stop| stop.0 <= place);
            let [(start, from), (end, to)] =
                [next.saturating_sub(1), next.min(stops.len() - 1)].map(|index| stops[index]);
            if end > start { from.lerp(to, (place - start) / (end - start)) } else { to }.to_array()
        };
        let geometry = match geometry {
            Geometry::Linear([x1, y1, x2, y2]) => Gradient::Linear { start: Vec2::new(x1, y1), end: Vec2::new(x2, y2) },
            Geometry::Radial([x1, y1, start_radius, x2, y2, end_radius]) => {
                Gradient::Radial { start: Vec2::new(x1, y1), start_radius, end: Vec2::new(x2, y2), end_radius }
            }
        };
        let extend = match spread {
            Spread::Pad => Extend::Pad,
            Spread::Reflect => Extend::Reflect,
            Spread::Repeat => Extend::Repeat,
        };
        let (ramp, transform) = (Arc::new(ColorRamp::from_srgb(color_at)), matrix(Affine::new(transform)));
        LayerPaint::Gradient { ramp, geometry, extend, transform, opacity: 1.0 }
    }
}
