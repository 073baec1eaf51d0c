//! Drips that hang from the underside of an outline.

use std::f32::consts::PI;

use glam::Vec2;

use crate::animation::{Field, random};
use crate::curve::smoothstep;
use crate::display::Polygons;

/// The underside is measured so many times in the distance between two drips.
const SAMPLES: f32 = 24.0;
/// The most times that it is measured along one outline.
const MOST_SAMPLES: f32 = 65_536.0;
/// A drip's radius, as a share of that distance: the usual range, and the least on a thin stem.
const RADII: [f32; 2] = [0.15, 0.24];
const THINNEST: f32 = 0.06;
/// Its width where it leaves the letter and at its neck, for 1 at its bulb.
const SHOULDER: f32 = 1.7;
const NECK: f32 = 0.68;
/// The steepest underside that it hangs from.
const STEEPEST: f32 = 1.1;
/// The corners of each of its curves.
const CORNERS: u8 = 8;

/// The working storage for adding drips.
#[derive(Default)]
pub(super) struct Drips {
    /// The y of the outline's lowest point at each sample, or −∞ where it has none.
    underside: Vec<f32>,
    /// The right side of a drip, from the top down, from the middle of its top.
    profile: Vec<Vec2>,
}

impl Drips {
    /// Adds to `out` the drips of `body`, each grown by `margin` px as a stroke round it would be.
    pub(super) fn add(&mut self, field: &Field, body: &Polygons, margin: f32, tolerance: f32, out: &mut Polygons) {
        let (bounds, longest) = (body.bounds(), field.value.x * field.em);
        if body.is_empty() || longest <= 0.0 {
            return;
        }
        let pitch = (field.size / SAMPLES).max(bounds.size().x / MOST_SAMPLES);
        self.measure(body, bounds.min.x, pitch, (bounds.size().x / pitch) as usize);
        let Self { underside, profile } = self;
        // The same letter drips in another way in each place. A quarter em is far above any rounding.
        let place = ((Vec2::new(bounds.min.x, field.anchor.y) - field.anchor.with_y(field.area.min.y)) / field.em
            * 4.0)
            .round();
        let seed = random::hash(random::hash(field.seed, place.x as u64), place.y as u64);

        let (mut sample, mut count) = (0, 0);
        while sample < underside.len() {
            let [girth, share, gap, _] = random::fractions(random::hash(seed, count)).to_array();
            let is_even = |pair: &[f32]| (pair[1] - pair[0]).abs() <= STEEPEST * pitch;
            let wanted = 2.0 * SHOULDER * field.size * (RADII[0] + (RADII[1] - RADII[0]) * girth) / pitch;
            let width = underside[sample..].windows(2).take(wanted as usize).take_while(|pair| is_even(pair)).count();
            let half = width as f32 * pitch / 2.0;
            if half < SHOULDER * THINNEST * field.size {
                sample += width + 1;
                continue;
            }
            let (edge, middle) =
                (&underside[sample..=sample + width], bounds.min.x + (sample as f32 + 0.5) * pitch + half);
            let edge_at = |x: f32| edge[(((x + half) / pitch + 0.5) as usize).min(width)];
            // The short ones start later.
            let length =
                longest * (0.12 + 0.88 * share * share) * (longest / field.em * 4.0).min(1.0).powf(1.0 - share);
            let radius = (half / SHOULDER).min(length / 2.5);
            write_profile(profile, radius, half, length, margin, tolerance);

            // It starts a little inside the letter, and follows the underside less the further it is from it.
            let inside = 0.6 * pitch;
            let hang = |point: Vec2| {
                let free = (point.y / (2.0 * radius + margin)).clamp(0.0, 1.0);
                Vec2::new(middle + point.x, edge_at(point.x) * (1.0 - free) + edge_at(0.0) * free + point.y)
            };
            let top = (0..=4u8).map(|step| half * (f32::from(step) / 2.0 - 1.0));
            let top = top.map(|x| Vec2::new(middle + x, edge_at(x) - inside));
            let left = profile.iter().rev().map(|point| point.with_x(-point.x));
            out.add_contour(top.chain(profile.iter().copied().chain(left).map(hang)));
            sample += width + 1 + (gap * gap * field.size / pitch) as usize;
            count += 1;
        }
    }

    fn measure(&mut self, body: &Polygons, left: f32, pitch: f32, count: usize) {
        self.underside.clear();
        self.underside.resize(count, f32::NEG_INFINITY);
        for [from, to] in body.sides() {
            let [first, end] =
                [from.x.min(to.x), from.x.max(to.x)].map(|x| (((x - left) / pitch + 0.5) as usize).min(count));
            for sample in first..end {
                let x = left + (sample as f32 + 0.5) * pitch;
                let y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
                self.underside[sample] = self.underside[sample].max(y);
            }
        }
    }
}

/// A fillet from the letter to the neck, a swelling, and a round tip of `radius` that ends `length` px down.
fn write_profile(profile: &mut Vec<Vec2>, radius: f32, half: f32, length: f32, margin: f32, tolerance: f32) {
    let corners = ((radius + margin) / tolerance).sqrt().clamp(2.0, 8.0 * f32::from(CORNERS)) as u8;
    let curve = |corners: u8| (0..corners).map(move |corner| f32::from(corner) / f32::from(corners));
    let (center, fillet) = (length - radius, (2.0 * radius).min(0.6 * (length - radius)));
    let swelling = (4.0 * radius).min(center - fillet);
    // A short drip has no neck yet.
    let neck = radius * (1.0 - (1.0 - NECK) * swelling / (4.0 * radius).max(1e-6));
    profile.clear();
    profile.extend(curve(corners).map(|share| {
        let turn = Vec2::from_angle(share * PI / 2.0);
        Vec2::new(half + (neck - half) * turn.y + margin * turn.y, fillet * (1.0 - turn.x) + margin * turn.x)
    }));
    profile.push(Vec2::new(neck + margin, fillet));
    profile.extend(curve(corners.min(CORNERS * 2)).map(|share| {
        let width = neck + (radius - neck) * smoothstep(share);
        Vec2::new(width + margin, center - swelling * (1.0 - share))
    }));
    profile
        .extend(curve(corners).map(|share| Vec2::from_angle(share * PI / 2.0) * (radius + margin) + Vec2::Y * center));
    profile.push(Vec2::Y * (length + margin));
}
