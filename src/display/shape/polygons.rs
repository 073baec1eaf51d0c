//! Polygons that are being cut or bent. Nothing here resolves overlaps, so it is quick enough for every frame.

use glam::{UVec2, Vec2};

use super::contour::sides;
use crate::Rect;

/// The most parts that one side is divided into.
const MOST_PARTS: f32 = 1024.0;
/// The lines across each row of cells along which coverage is measured.
const SCANLINES: usize = 4;

/// Closed contours. Those round ink have a positive area, and holes a negative one.
#[derive(Clone, Default)]
pub(crate) struct Polygons {
    points: Vec<Vec2>,
    /// Where each contour ends.
    ends: Vec<usize>,
}

/// Square cells in rows.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    pub(crate) corner: Vec2,
    pub(crate) side: f32,
    pub(crate) count: UVec2,
}

impl Lattice {
    /// The cells that meet `area`, of those that have a corner at `anchor`.
    pub(crate) fn over(area: Rect, anchor: Vec2, side: f32) -> Self {
        let (first, last) = (((area.min - anchor) / side).floor(), ((area.max - anchor) / side).ceil());
        Self { corner: anchor + first * side, side, count: (last - first).as_uvec2() }
    }

    pub(crate) fn cell_count(self) -> usize {
        (self.count.x as usize).saturating_mul(self.count.y as usize)
    }

    /// Cells are counted along the rows.
    pub(crate) fn cell(self, index: usize) -> Rect {
        let columns = self.count.x as usize;
        let place = Vec2::new((index % columns) as f32, (index / columns) as f32);
        Rect { min: self.corner + place * self.side, max: self.corner + (place + 1.0) * self.side }
    }
}

impl Polygons {
    pub(crate) fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub(crate) fn contours(&self) -> impl Iterator<Item = &[Vec2]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.points[std::mem::replace(start, end)..end]))
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.contours().flat_map(sides)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }

    /// Adds a corner to the open contour.
    #[inline]
    pub(crate) fn push(&mut self, point: Vec2) {
        self.points.push(point);
    }

    /// Ends the open contour, or drops it if it encloses nothing.
    pub(crate) fn close(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.points.len() < start + 3 { self.points.truncate(start) } else { self.ends.push(self.points.len()) }
    }

    pub(crate) fn add_contour(&mut self, corners: impl IntoIterator<Item = Vec2>) {
        self.points.extend(corners);
        self.close();
    }

    /// Adds `contours`, moved by `offset`.
    pub(crate) fn add<'a>(&mut self, contours: impl Iterator<Item = &'a [Vec2]>, offset: Vec2) {
        contours.for_each(|contour| self.add_contour(contour.iter().map(|&point| point + offset)));
    }

    /// Makes these the image of `source` under `warp`, with its sides divided into parts of at most `step` px.
    pub(crate) fn set_warped(&mut self, source: &Self, step: f32, warp: impl Fn(Vec2) -> Vec2) {
        self.clear();
        for contour in source.contours() {
            for [from, to] in sides(contour) {
                self.points.push(warp(from));
                if from.distance_squared(to) > step * step {
                    let parts = (from.distance(to) / step + 1.0).min(MOST_PARTS) as u32;
                    self.points.extend((1..parts).map(|part| warp(from.lerp(to, part as f32 / parts as f32))));
                }
            }
            self.close();
        }
    }

    /// Makes `shares` how much they cover of each cell of a `lattice` that holds them.
    pub(crate) fn measure(&self, lattice: Lattice, shares: &mut Vec<f32>) {
        let (columns, lines) = (lattice.count.x as usize, lattice.count.y as usize * SCANLINES);
        shares.clear();
        shares.resize(lattice.cell_count(), 0.0);
        let to_lines = |point: Vec2| (point - lattice.corner) / lattice.side * Vec2::new(1.0, SCANLINES as f32);
        // Each crossing adds the change that it makes from one cell to the next.
        for [from, to] in self.sides().map(|side| side.map(to_lines)) {
            let [first, end] = [from.y.min(to.y), from.y.max(to.y)].map(|y| ((y + 0.5) as usize).min(lines));
            let weight = (SCANLINES as f32).recip().copysign(from.y - to.y);
            for line in first..end {
                let x = (from.x + (to.x - from.x) * (line as f32 + 0.5 - from.y) / (to.y - from.y)).max(0.0);
                let row = &mut shares[line / SCANLINES * columns..][..columns];
                let cells = row.iter_mut().skip(x as usize);
                cells.zip([1.0 - x.fract(), x.fract()]).for_each(|(cell, part)| *cell += weight * part);
            }
        }
        for row in shares.chunks_mut(columns.max(1)) {
            let mut sum = 0.0f32;
            for share in row {
                sum += *share;
                *share = sum.abs().min(1.0);
            }
        }
    }
}
