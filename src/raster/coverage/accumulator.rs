//! The exact area that polygons cover in each pixel.
//!
//! Each edge adds the change that it makes to coverage from one row to the next, eight columns at a time. Summing
//! down the columns then needs no shuffle, only additions of whole rows.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, i16x8, i16x32, i32x4, i32x8, u16x32};
use glam::{Mat3, Vec2};

use super::particles;
use super::projection::Projector;
use crate::display::{Facets, Shape, project, translated};
use crate::raster::area::Area;
use crate::raster::lanes;
use crate::raster::quick::{Bounds, truncate};

/// Full coverage. Corners are rounded to this fraction of a pixel across, so that a column's changes cancel exactly.
const FULL: u16 = 2048;
/// The columns that an edge is worked out for at once.
const LANES: usize = 8;
/// The columns that are summed at once.
const STRIP: usize = 32;

/// Spans are worked out this many at a time, ahead of the loops over their rows. The processor mispredicts the end of
/// each of those, and recovers far sooner when the number of rows is already in memory.
const BATCH: usize = 64;

/// The working storage for rasterizing.
#[derive(Default)]
pub(super) struct Accumulator {
    projector: Projector,
    /// Strip after strip, each with one spare row. All zeros between shapes.
    changes: Vec<[i16; LANES]>,
    spans: Vec<Span>,
}

impl Accumulator {
    /// Writes the coverage of `area` by `shape` under `transform` to `out`, which has a mask's slack.
    pub(super) fn rasterize(&mut self, level: Level, shape: &Shape, transform: Mat3, area: Area, out: &mut [u8]) {
        let (width, height) = (area.width(), area.height());
        let length = self.reserve(area);
        let (changes, spans) = (&mut self.changes[..length], &mut self.spans[..]);
        self.projector.project(shape, transform, area, |contour| {
            dispatch!(level, simd => Grid { changes, width, height }.add_contour(simd, contour, area.min.as_vec2(), spans));
        });
        dispatch!(level, simd => Grid { changes, width, height }.drain(simd, out));
        if particles::count(shape, &transform) > 0 {
            particles::add(shape, transform, area, out);
        }
    }

    /// As [`rasterize`](Self::rasterize), for the weighted area of `facets`, which lie in front of the camera.
    pub(super) fn rasterize_facets(
        &mut self,
        level: Level,
        facets: &Facets,
        transform: Mat3,
        area: Area,
        out: &mut [u8],
    ) {
        let (width, height) = (area.width(), area.height());
        let length = self.reserve(area);
        let (changes, spans) = (&mut self.changes[..length], &mut self.spans[..]);
        let transform = translated(transform, -area.min.as_vec2());
        dispatch!(level, simd => {
            let (mut grid, mut count) = (Grid { changes, width, height }, 0);
            for &(from, to, weight) in &facets.edges {
                let (from, to) = (rounded(project(transform, from)), rounded(project(transform, to)));
                grid.add_edge(simd, from, to, weight * f32::from(FULL), spans, &mut count);
            }
            grid.add_spans(simd, &spans[..count]);
            grid.drain(simd, out);
        });
    }

    /// Makes room for `area`, and returns how many of the changes that takes.
    #[inline]
    fn reserve(&mut self, area: Area) -> usize {
        let length = area.width().div_ceil(STRIP) * (area.height() + 1) * (STRIP / LANES);
        if self.changes.len() < length {
            self.changes.resize(length, [0; LANES]);
        }
        self.spans.resize(BATCH, Span::default());
        length
    }
}

#[inline(always)]
fn rounded(point: Vec2) -> Vec2 {
    point.with_x((point.x * f32::from(FULL)).round_ties_even() / f32::from(FULL))
}

/// An edge from left to right.
struct Edge {
    left: Vec2,
    right_x: f32,
    slope: f32,
    /// What it adds for each px² below it.
    weight: f32,
}

/// The pieces of one edge in eight neighbouring columns.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Span {
    /// Measured from the top of the first row.
    top: [f32; LANES],
    height: [f32; LANES],
    /// Half the reciprocal of the height.
    curvature: [f32; LANES],
    /// The coverage of a pixel that is wholly below the piece.
    weight: [f32; LANES],
    /// The first row's place in the changes.
    first: usize,
    rows: usize,
}

impl Span {
    /// The mean depth of what is below each piece and above a line that is `drop` under its top.
    #[inline(always)]
    fn depth<S: Simd>(&self, simd: S, drop: f32x8<S>) -> f32x8<S> {
        let drop = drop.at_least(0.0);
        let beside = drop.at_most(f32x8::load_array(simd, self.height));
        beside * beside * f32x8::load_array(simd, self.curvature) + (drop - beside)
    }
}

struct Grid<'a> {
    changes: &'a mut [[i16; LANES]],
    width: usize,
    height: usize,
}

impl Grid<'_> {
    #[inline(always)]
    fn add_contour<S: Simd>(&mut self, simd: S, contour: &mut [Vec2], origin: Vec2, spans: &mut [Span]) {
        for point in contour.iter_mut() {
            *point = rounded(*point - origin);
        }
        let Some(mut from) = contour.last().copied() else { return };
        let mut count = 0;
        for &to in contour.iter() {
            self.add_edge(simd, from, to, f32::from(FULL), spans, &mut count);
            from = to;
        }
        self.add_spans(simd, &spans[..count]);
    }

    /// Queues an edge's spans after the `count` that are waiting.
    #[inline(always)]
    fn add_edge<S: Simd>(&mut self, simd: S, from: Vec2, to: Vec2, weight: f32, spans: &mut [Span], count: &mut usize) {
        let (left, right) = select_unpredictable(from.x < to.x, (from, to), (to, from));
        let (slope, weight) = ((to.y - from.y) / (to.x - from.x), weight * 1f32.copysign(to.x - from.x));
        if left.x == right.x {
            return;
        }
        let edge = Edge { left, right_x: right.x, slope, weight };
        let ends = f32x4::load_array(simd, [left.x, right.x + (LANES as f32 - 1.0 / f32::from(FULL)), 0.0, 0.0]);
        let ends: i32x4<S> = ends.max(0.0).min((self.width + LANES - 1) as i32 as f32).to_int();
        for group in ends[0] as usize / LANES..ends[1] as usize / LANES {
            if *count == spans.len() {
                self.add_spans(simd, &spans[..std::mem::take(count)]);
            }
            spans[*count] = self.span(simd, &edge, group);
            *count += 1;
        }
    }

    /// The part of `edge` in one `group` of columns.
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, edge: &Edge, group: usize) -> Span {
        let Edge { left, right_x, slope, weight } = *edge;
        let sides = lanes::offsets(simd) + (group * LANES) as i32 as f32;
        let (enter_x, leave_x) =
            (sides.at_least(left.x).at_most(right_x), (sides + 1.0).at_least(left.x).at_most(right_x));
        let (enter_y, leave_y) = ((enter_x - left.x) * slope + left.y, (leave_x - left.x) * slope + left.y);
        let (top, bottom) = (enter_y.at_most(leave_y), enter_y.at_least(leave_y));

        // The highest and lowest points are in the first and the last column.
        let limits = f32x4::load_array(
            simd,
            [top.at_most(top.reverse())[0], bottom.at_least(bottom.reverse())[0] + 1.0, 0.0, 0.0],
        );
        let limits: i32x4<S> = limits.max(0.0).min(self.height as i32 as f32).to_int();
        let (first_row, halves) = (limits[0] as usize, STRIP / LANES);
        Span {
            top: (top - limits[0] as f32).to_array(),
            height: (bottom - top).to_array(),
            curvature: (f32x8::splat(simd, 0.5) / (bottom - top).at_least(1e-6)).to_array(),
            weight: ((leave_x - enter_x) * weight).to_array(),
            first: (group / halves * (self.height + 1) + first_row) * halves + group % halves,
            rows: limits[1] as usize - first_row,
        }
    }

    #[inline(always)]
    fn add_spans<S: Simd>(&mut self, simd: S, spans: &[Span]) {
        for span in spans {
            let (crossed, below) = self.changes[span.first..].split_at_mut(span.rows * (STRIP / LANES));
            let (mut drop, weight) = (-f32x8::load_array(simd, span.top), f32x8::load_array(simd, span.weight));
            let (mut depth, mut covered) = (span.depth(simd, drop), i32x8::splat(simd, 0));
            for [cells, ..] in crossed.as_chunks_mut::<{ STRIP / LANES }>().0 {
                drop += 1.0;
                let next_depth = span.depth(simd, drop);
                let next_covered = truncate((next_depth - depth) * weight);
                add(simd, cells, next_covered - covered);
                (depth, covered) = (next_depth, next_covered);
            }
            add(simd, &mut below[0], truncate(weight) - covered);
        }
    }

    /// Sums the changes into bytes of coverage, and zeroes them.
    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, out: &mut [u8]) {
        let rows: &mut [[i16; STRIP]] = bytemuck::cast_slice_mut(self.changes);
        // The last strip spills into the start of the next row, so it goes first.
        for (index, strip) in rows.chunks_exact_mut(self.height + 1).enumerate().rev() {
            let (mut sum, mut at) = (i16x32::splat(simd, 0), index * STRIP);
            for row in &mut strip[..self.height] {
                sum += i16x32::load_array(simd, std::mem::take(row));
                let coverage: u16x32<S> = sum.unsigned_abs().min(FULL);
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
