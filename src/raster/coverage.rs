//! The exact area that polygons cover in each pixel.
//!
//! Each edge adds the change that it makes to coverage from one row to the next, eight columns at a time. Summing
//! down the columns then needs no shuffle, only one addition for sixteen pixels.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i16x8, i16x16, i32x8, u16x16};
use glam::{Mat3, Vec2};

use super::area::Area;
use super::projection::Projector;
use super::{Shape, lanes};

/// Full coverage. Corners are rounded to this fraction of a pixel across, so that a column's changes cancel exactly.
const FULL: u16 = 2048;
/// The columns that an edge is worked out for at once.
const LANES: usize = 8;
/// The columns that are summed at once.
const STRIP: usize = 16;

/// The working storage for rasterizing.
#[derive(Default)]
pub(super) struct Accumulator {
    projector: Projector,
    /// Strip after strip, each with one spare row. All zeros between shapes.
    changes: Vec<[i16; LANES]>,
}

impl Accumulator {
    /// Writes the coverage of `area` by `shape` under `transform` to `out`, which has a mask's slack.
    pub(super) fn rasterize(&mut self, level: Level, shape: &Shape, transform: Mat3, area: Area, out: &mut [u8]) {
        let (width, height) = (area.width(), area.height());
        let length = width.div_ceil(STRIP) * (height + 1) * (STRIP / LANES);
        if self.changes.len() < length {
            self.changes.resize(length, [0; LANES]);
        }
        let mut grid = Grid { changes: &mut self.changes[..length], width, height };
        self.projector.project(shape, transform, area, |contour| {
            dispatch!(level, simd => grid.add_contour(simd, contour, area.min.as_vec2()));
        });
        dispatch!(level, simd => grid.drain(simd, out));
    }
}

struct Grid<'a> {
    changes: &'a mut [[i16; LANES]],
    width: usize,
    height: usize,
}

impl Grid<'_> {
    #[inline(always)]
    fn add_contour<S: Simd>(&mut self, simd: S, contour: &mut [Vec2], origin: Vec2) {
        for point in contour.iter_mut() {
            *point -= origin;
            point.x = (point.x * f32::from(FULL)).round_ties_even() / f32::from(FULL);
        }
        let Some(mut from) = contour.last().copied() else { return };
        for &to in contour.iter() {
            if from.x != to.x {
                let (left, right, sign) = if from.x < to.x { (from, to, 1.0) } else { (to, from, -1.0) };
                self.add_edge(simd, left, right, sign * f32::from(FULL));
            }
            from = to;
        }
    }

    /// Adds `weight` for each px² below the edge.
    #[inline(always)]
    fn add_edge<S: Simd>(&mut self, simd: S, left: Vec2, right: Vec2, weight: f32) {
        let slope = (right.y - left.y) / (right.x - left.x);
        let mut column = (left.x as i32).max(0) as usize / LANES * LANES;
        let end = right.x.min(self.width as f32);
        while (column as i32 as f32) < end {
            let sides = lanes::offsets(simd) + column as i32 as f32;
            let (enter_x, leave_x) = (sides.max(left.x).min(right.x), (sides + 1.0).max(left.x).min(right.x));
            let (enter_y, leave_y) = ((enter_x - left.x) * slope + left.y, (leave_x - left.x) * slope + left.y);
            let pieces = Pieces::new(enter_y, leave_y, (leave_x - enter_x) * weight);
            let (start_y, end_y) = (enter_y[0], leave_y[LANES - 1]);
            let (top, bottom) = if start_y < end_y { (start_y, end_y) } else { (end_y, start_y) };
            self.add_pieces(simd, &pieces, column, top, bottom);
            column += LANES;
        }
    }

    #[inline(always)]
    fn add_pieces<S: Simd>(&mut self, simd: S, pieces: &Pieces<S>, column: usize, top: f32, bottom: f32) {
        let row_at = |y: f32| (y as i32).max(0).min(self.height as i32) as usize;
        let (first, last) = (row_at(top), row_at(bottom + 1.0));
        let strip = column / STRIP * (self.height + 1);
        let (rows, _) = self.changes.as_chunks_mut::<{ STRIP / LANES }>();
        let Some((below, crossed)) = rows[strip + first..=strip + last].split_last_mut() else { return };
        let half = column / LANES % (STRIP / LANES);

        let mut y = f32x8::splat(simd, first as i32 as f32);
        let (mut depth, mut covered) = (pieces.depth_at(y), i32x8::splat(simd, 0));
        for row in crossed {
            y += 1.0;
            let next_depth = pieces.depth_at(y);
            let next_covered: i32x8<S> = ((next_depth - depth) * pieces.weight).to_int();
            add(simd, &mut row[half], next_covered - covered);
            (depth, covered) = (next_depth, next_covered);
        }
        add(simd, &mut below[half], pieces.weight.to_int::<i32x8<S>>() - covered);
    }

    /// Sums the changes into bytes of coverage, and zeroes them.
    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, out: &mut [u8]) {
        let rows: &mut [[i16; STRIP]] = bytemuck::cast_slice_mut(self.changes);
        // The last strip spills into the start of the next row, so it goes first.
        for (index, strip) in rows.chunks_exact_mut(self.height + 1).enumerate().rev() {
            let (mut sum, mut at) = (i16x16::splat(simd, 0), index * STRIP);
            for row in &mut strip[..self.height] {
                sum += i16x16::load_array(simd, std::mem::take(row));
                let coverage: u16x16<S> = sum.unsigned_abs().min(FULL);
                let (low, high) = ((coverage - (coverage >> 8) + 4) >> 3).split();
                low.relaxed_narrow(high).store_slice(&mut out[at..at + STRIP]);
                at += self.width;
            }
            strip[self.height] = [0; STRIP];
        }
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, cells: &mut [i16; LANES], change: i32x8<S>) {
    let (low, high) = change.split();
    (i16x8::load_array_ref(simd, cells) + low.saturating_narrow(high)).store_array(cells);
}

/// The pieces of one edge in eight neighbouring columns.
struct Pieces<S: Simd> {
    top: f32x8<S>,
    bottom: f32x8<S>,
    /// Half the reciprocal of the height.
    curvature: f32x8<S>,
    /// The coverage of a pixel that is wholly below the piece.
    weight: f32x8<S>,
}

impl<S: Simd> Pieces<S> {
    #[inline(always)]
    fn new(enter_y: f32x8<S>, leave_y: f32x8<S>, weight: f32x8<S>) -> Self {
        let (top, bottom) = (enter_y.min(leave_y), enter_y.max(leave_y));
        Self { top, bottom, curvature: f32x8::splat(top.token(), 0.5) / (bottom - top).max(1e-6), weight }
    }

    /// The mean depth of the region below each piece and above `y`.
    #[inline(always)]
    fn depth_at(&self, y: f32x8<S>) -> f32x8<S> {
        let beside = y.max(self.top).min(self.bottom) - self.top;
        beside * beside * self.curvature + (y - self.bottom).max(0.0)
    }
}
