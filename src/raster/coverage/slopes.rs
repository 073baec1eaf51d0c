//! The slope of a bevel at each pixel, from the nearest edge of the outline.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{IVec2, Mat3, Vec2};

use super::projection::Projector;
use crate::Rect;
use crate::display::{Shape, jacobian};
use crate::raster::area::Area;
use crate::raster::lanes;

/// The cosine of the greatest turn between two edges that are parts of one curve.
const SMOOTH: f32 = 0.85;
/// How far the outline that a bevel follows may be from the true one, in px.
const STRAY: f32 = 0.14;
/// The sine of a chiselled bevel's tilt.
const CHISEL_SLOPE: f32 = 0.62;
/// The byte of a slope of 0, and how many more make a slope of 1.
pub(in crate::raster) const FLAT: u8 = 128;
pub(in crate::raster) const FULL_SLOPE: f32 = 127.0;

/// The working storage. For each pixel: the distance to the outline in px, and the outward normal there.
#[derive(Default)]
pub(super) struct Slopes {
    projector: Projector,
    planes: [Vec<f32>; 3],
    corners: Vec<Vec2>,
}

/// An edge, or with no length a corner that points into the shape.
struct Feature {
    start: Vec2,
    along: Vec2,
    length: f32,
    /// At its two ends.
    normals: [Vec2; 2],
    /// How much more a px beyond each end counts. Past a sharp corner, something else is to be the nearest.
    beyond: [f32; 2],
}

struct Field<'a> {
    planes: &'a mut [Vec<f32>; 3],
    size: IVec2,
    stride: usize,
    /// How far from the outline anything is worked out, in px.
    reach: f32,
}

/// A bevel in the picture.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    /// In px.
    pub(super) width: f32,
    pub(super) is_chiseled: bool,
}

impl Slopes {
    /// Writes the slopes in `area` of `shape` under `transform`: all those along x, and then all those along y.
    pub(super) fn write(
        &mut self,
        level: Level,
        shape: &Shape,
        transform: Mat3,
        profile: Profile,
        area: Area,
        out: &mut [u8],
    ) {
        let (stride, reach) = (area.width().next_multiple_of(8), profile.width + 1.0);
        for (plane, value) in self.planes.iter_mut().zip([reach + 1.0, 0.0, 0.0]) {
            plane.clear();
            plane.resize(stride * area.height(), value);
        }
        let mut field = Field { planes: &mut self.planes, size: area.max - area.min, stride, reach };
        let winding = jacobian(transform, shape.bounds().point(Vec2::splat(0.5))).determinant().signum();
        // Where the projector cuts the shape, it makes edges that must stay out of reach.
        self.projector.project(shape, transform, area.inflated(IVec2::splat(reach as i32 + 2)), |contour| {
            self.corners.clear();
            self.corners.extend(contour.iter().map(|&point| point - area.min.as_vec2()));
            self.corners.dedup_by(|a, b| a.distance_squared(*b) < 1e-4);
            if self.corners.len() > 1 && self.corners[0].distance_squared(self.corners[self.corners.len() - 1]) < 1e-4 {
                self.corners.pop();
            }
            thin_out(&mut self.corners);
            if winding < 0.0 {
                self.corners.reverse();
            }
            dispatch!(level, simd => field.add_contour(simd, &self.corners));
        });
        dispatch!(level, simd => field.write(simd, profile, out));
    }
}

/// Drops every other corner along curves. Normals are interpolated, so a bevel needs fewer than an outline does.
fn thin_out(corners: &mut Vec<Vec2>) {
    let (mut kept, mut was_dropped) = (1, false);
    for index in 1..corners.len() {
        let (arriving, leaving) =
            (corners[index] - corners[kept - 1], corners[(index + 1) % corners.len()] - corners[index]);
        let [shorter, longer] =
            [f32::min, f32::max].map(|pick| pick(arriving.length_squared(), leaving.length_squared()));
        let is_on_curve = longer < 4.0 * shorter && arriving.dot(leaving) > 0.98 * (shorter * longer).sqrt();
        was_dropped =
            !was_dropped && is_on_curve && arriving.perp_dot(leaving).abs() < STRAY * (arriving + leaving).length();
        if !was_dropped {
            corners[kept] = corners[index];
            kept += 1;
        }
    }
    corners.truncate(kept);
}

impl Field<'_> {
    #[inline(always)]
    fn add_contour<S: Simd>(&mut self, simd: S, corners: &[Vec2]) {
        let count = corners.len();
        if count < 3 {
            return;
        }
        let side = |index: usize| (corners[(index + 1) % count] - corners[index]).normalize_and_length();
        let (mut before, mut own) = (side(count - 1), side(0));
        for (index, &start) in corners.iter().enumerate() {
            let (after, (along, length)) = (side((index + 1) % count), own);
            let is_smooth = [before, after].map(|other| other.0.dot(along) > SMOOTH);
            // The longer edge has more say, so that a straight stem stays flat up to where its curve starts.
            let normal = |(other, its_length): (Vec2, f32), is_smooth: bool| {
                -if is_smooth { (along * length + other * its_length).normalize_or(along) } else { along }.perp()
            };
            let normals = [normal(before, is_smooth[0]), normal(after, is_smooth[1])];
            let beyond = is_smooth.map(|is_smooth| if is_smooth { 1.0 } else { 4.0 });
            self.add::<S, false>(simd, &Feature { start, along, length, normals, beyond });
            if !is_smooth[0] && before.0.perp_dot(along) < 0.0 {
                self.add::<S, true>(simd, &Feature { start, along, length: 0.0, normals, beyond: [1.0; 2] });
            }
            (before, own) = (own, after);
        }
    }

    #[inline(always)]
    fn add<S: Simd, const IS_CORNER: bool>(&mut self, simd: S, feature: &Feature) {
        let Feature { start, along, length, normals: [first, last], beyond } = *feature;
        let (end, reach) = (start + along * length, self.reach);
        // An edge can be the nearest only to what lies between its normals, and to the pixels that it crosses.
        let inwards = [along.perp(), -first, -last].map(|way| way * reach);
        let within =
            Rect::around([start, end, start + inwards[0], end + inwards[0], start + inwards[1], end + inwards[2]]);
        let Rect { min: low, max: high } =
            if IS_CORNER { Rect::around([start]).inflated(Vec2::splat(reach)) } else { within.inflated(Vec2::ONE) };
        let turn = (last - first) / length.max(1e-6);
        let rise = if along.x.abs() > 1e-3 { along.y / along.x } else { 0.0 };
        let half = if rise == 0.0 { f32::MAX } else { reach + (reach + 4.0) * rise.abs() };
        let [distances, across, down] = &mut *self.planes;
        for column in ((low.x as i32).max(0) & !7..((high.x + 1.0) as i32).min(self.size.x)).step_by(8) {
            let x = lanes::offsets(simd) + (column as f32 + 0.5 - start.x);
            // A long slanted edge is near only a part of each column.
            let middle = start.y + (column as f32 + 4.0 - start.x) * rise;
            let (top, bottom) = (low.y.max(middle - half) as i32, (high.y.min(middle + half) + 1.0) as i32);
            for row in top.max(0)..bottom.min(self.size.y) {
                let y = row as f32 + 0.5 - start.y;
                let (ahead, aside) = (x * along.x + y * along.y, x * along.y - y * along.x);
                let nearest = ahead.max(0.0).min(length);
                let over = ahead.min(0.0) * beyond[0] + (ahead - length).max(0.0) * beyond[1];
                let distance = (aside * aside + over * over).sqrt();
                let (new_x, new_y) = match IS_CORNER {
                    true => (-x / distance.max(1e-3), f32x8::splat(simd, -y) / distance.max(1e-3)),
                    false => (nearest * turn.x + first.x, nearest * turn.y + first.y),
                };
                let at = row as usize * self.stride + column as usize;
                let (distances, across, down) =
                    (&mut distances[at..at + 8], &mut across[at..at + 8], &mut down[at..at + 8]);
                let (old, old_x, old_y) = (
                    f32x8::from_slice(simd, distances),
                    f32x8::from_slice(simd, across),
                    f32x8::from_slice(simd, down),
                );
                // The share of the pixel that is nearer to this feature, which antialiases ridges and mitres.
                let (step_x, step_y) = (new_x - old_x, new_y - old_y);
                let share = ((old - distance) / ((step_x.abs() + step_y.abs()) * 0.85 + 1e-3) + 0.5).max(0.0).min(1.0);
                let is_near = distance.simd_le(reach);
                let share = is_near.select(share, f32x8::splat(simd, 0.0));
                is_near.select(old.min(distance), old).store_slice(distances);
                (old_x + step_x * share).store_slice(across);
                (old_y + step_y * share).store_slice(down);
            }
        }
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, Profile { width, is_chiseled }: Profile, out: &mut [u8]) {
        let (columns, rows) = (self.size.x as usize, self.size.y as usize);
        for (axis, normals) in self.planes[1..].iter().enumerate() {
            for row in 0..rows {
                for column in (0..columns).step_by(8) {
                    let at = row * self.stride + column;
                    let left = -f32x8::from_slice(simd, &self.planes[0][at..at + 8]) + width;
                    let slope = match is_chiseled {
                        true => (left + 0.5).max(0.0).min(width.min(1.0)) * CHISEL_SLOPE,
                        false => left.max(0.0) * width.max(1.0).recip(),
                    };
                    let slope = f32x8::from_slice(simd, &normals[at..at + 8]) * slope;
                    out[(axis * rows + row) * columns + column..][..8]
                        .copy_from_slice(&lanes::to_bytes(slope * FULL_SLOPE + f32::from(FLAT)));
                }
            }
        }
    }
}
