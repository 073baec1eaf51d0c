//! A wipe's ragged edge, and the band along it.

use glam::Vec2;

use super::effects::{local_wipe, narrowest_edge};
use super::posed::PosedLayer;
use crate::animation::{Group, direction, noise};
use crate::display::contour::sides;
use crate::display::{Clipper, Polygons};
use crate::{Color, Rect};

/// The edge has so many corners to a wavelength.
const CORNERS: f32 = 16.0;
/// The most corners across one shape.
const MOST_CORNERS: usize = 1 << 16;

/// Distances are px along `way`, and places are px across it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RaggedEdge {
    way: Vec2,
    /// No part of the edge is further than this.
    front: f32,
    depth: f32,
    pub(super) band: f32,
    pub(super) color: Color,
    wavelength: f32,
    /// The place of the corner that is number 0.
    start: f32,
    /// How far the wipe has come, in wavelengths. The edge changes as it goes.
    progress: f32,
    seed: u64,
}

/// The working storage for cutting along one.
#[derive(Default)]
pub(super) struct EdgeCutter {
    /// The distance of each corner from `first` on.
    corners: Vec<f32>,
    divided: Polygons,
    clipper: Clipper,
}

impl RaggedEdge {
    pub(super) fn of(posed: PosedLayer<'_>, cluster: u32) -> Option<Self> {
        let (data, em) = (posed.data(cluster), posed.cluster(cluster).font_size);
        let settings = data.settings.fields.wipe_edge().filter(|_| data.wipe < 1.0)?;
        let way = direction(data.settings.wipe.angle);
        let front = local_wipe(posed, cluster).clear.dot(way) - narrowest_edge(posed);
        let (corner, wavelength) = (posed.group_box(Group::Block, cluster).cells.min, settings.size? * em);
        Some(Self {
            way,
            front,
            depth: settings.roughness * em,
            band: settings.band_width * em,
            color: settings.band_color,
            wavelength: wavelength.max(1e-2),
            start: corner.dot(way.perp()),
            progress: (front - corner.dot(way)) / wavelength.max(1e-2),
            seed: settings.seed,
        })
    }

    /// Whether it or its band may touch what lies within `ink`.
    pub(super) fn reaches(&self, ink: Rect) -> bool {
        ink.corners().into_iter().any(|corner| corner.dot(self.way) > self.front - self.depth - self.band)
    }

    fn distance(&self, corner: i64) -> f32 {
        let place = Vec2::new(corner as f32 / CORNERS, 0.5 * self.progress);
        let (broad, fine) = (noise(self.seed, place).x, noise(self.seed, place * 3.7).y);
        self.front - self.depth * (0.75 * broad + 0.25 * fine)
    }
}

impl EdgeCutter {
    /// Makes `out` what lies of `source` from `nearest` px behind the edge to `furthest` px behind it.
    pub(super) fn keep(
        &mut self,
        edge: &RaggedEdge,
        source: &Polygons,
        nearest: f32,
        furthest: Option<f32>,
        out: &mut Polygons,
    ) {
        let (Self { corners, divided, clipper }, across) = (self, edge.way.perp());
        let place = |point: Vec2| (point.dot(across) - edge.start) / edge.wavelength * CORNERS;
        let places = source.bounds().corners().map(place);
        let [first, last] = [f32::min, f32::max].map(|pick| places.into_iter().fold(places[0], pick).floor() as i64);
        corners.clear();
        corners.extend((first..=last.saturating_add(1)).take(MOST_CORNERS).map(|corner| edge.distance(corner)));
        out.clear();
        let Some(top) = corners.len().checked_sub(2) else { return };

        let local = |point: Vec2| place(point) - first as f32;
        // The corners that a line passes, each with how far along the line that is.
        let passed = |from: Vec2, to: Vec2| {
            let (a, b) = (local(from), local(to));
            let (low, end) = (a.min(b) as usize + 1, (a.max(b) as usize + 1).min(top + 2));
            let ordered = (low..end).map(move |corner| if a < b { corner } else { low + end - 1 - corner });
            ordered.map(move |corner| (corner, (corner as f32 - a) / (b - a)))
        };
        let behind = |point: Vec2| {
            let corner = (local(point) as usize).min(top);
            corners[corner] + (corners[corner + 1] - corners[corner]) * (local(point) - corner as f32)
                - point.dot(edge.way)
        };
        let mut clip = |source: &Polygons, limit: f32, sign: f32, out: &mut Polygons| {
            let follow = |from: Vec2, to: Vec2, out: &mut Polygons| {
                for (corner, share) in passed(from, to) {
                    out.push(across * from.lerp(to, share).dot(across) + edge.way * (corners[corner] - limit));
                }
            };
            clipper.keep(source, |point| sign * (limit - behind(point)), across, follow, out);
        };

        // The edge is straight between its corners, so a side that has a point at each is cut exactly.
        let near = edge.front - edge.depth - furthest.unwrap_or(nearest)..edge.front;
        divided.clear();
        for contour in source.contours() {
            for [from, to] in sides(contour) {
                divided.push(from);
                let (a, b) = (from.dot(edge.way), to.dot(edge.way));
                if a.max(b) > near.start && a.min(b) < near.end {
                    passed(from, to).for_each(|(_, share)| divided.push(from.lerp(to, share)));
                }
            }
            divided.close();
        }
        clip(divided, nearest, 1.0, out);
        if let Some(furthest) = furthest {
            std::mem::swap(divided, out);
            out.clear();
            clip(divided, furthest, -1.0, out);
        }
    }
}
