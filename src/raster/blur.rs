//! Gaussian blur. A wide one is done on a coarse grid and enlarged, so its cost follows the pixels and not sigma.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{IVec2, Mat3, Vec2};

use super::area::Area;
use super::lanes;
use super::mask::Mask;
use crate::limits;

/// The Gaussian is cut off this many sigmas out, where an edge's blur rounds to nothing in 8 bits.
const SIGMAS: f32 = 3.0;
/// The grid is as coarse as leaves sigma this many cells. Any less, and a change of grid would show as sigma moves.
const CELLS_PER_SIGMA: f32 = 1.8;
/// From this sigma on, in cells, a Gaussian's samples have its variance.
const NARROW: f32 = 0.8;
/// A smaller sigma, in px, changes no 8-bit value.
const SMALLEST: f32 = 0.03;
/// The values that a kernel may read or write beyond the end of a row.
const SLACK: usize = 32;

/// `sigma` within what can be seen and afforded.
#[inline]
pub(super) fn held(sigma: Vec2) -> Vec2 {
    sigma.map(|sigma| if sigma >= SMALLEST { sigma.min(limits::BLUR) } else { 0.0 })
}

/// How far a blur of `sigma` px spreads ink, in px.
pub(crate) fn blur_reach(sigma: Vec2) -> Vec2 {
    held(sigma) * SIGMAS
}

/// The cells that a blur reads.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    /// The canvas pixel at which cell (0, 0) starts.
    pub(super) origin: IVec2,
    /// In px.
    pub(super) cell_size: IVec2,
    pub(super) cells: Area,
}

impl Grid {
    pub(super) fn canvas_to_cells(&self) -> Mat3 {
        Mat3::from_scale(self.cell_size.as_vec2().recip()) * Mat3::from_translation(-self.origin.as_vec2())
    }
}

/// The blur along one direction.
#[derive(Default)]
struct Axis {
    sigma: f32,
    /// In px.
    cell_size: usize,
    /// An odd number, which add up to 1.
    weights: Vec<f32>,
}

impl Axis {
    fn set(&mut self, sigma: f32) {
        if self.sigma == sigma && !self.weights.is_empty() {
            return;
        }
        self.sigma = sigma;
        self.cell_size = ((sigma / CELLS_PER_SIGMA) as usize).max(1);
        let cell_area = (self.cell_size * self.cell_size) as f32;
        // Shrinking by a box and enlarging by a tent blur too.
        let variance = (sigma * sigma - (cell_area - 1.0) / 4.0) / cell_area;
        let radius = (variance.sqrt() * SIGMAS).ceil() as i32;
        self.weights.clear();
        if radius == 0 {
            return self.weights.push(1.0);
        }
        let squares = || (-radius..=radius).map(|offset| (offset * offset) as f32);
        self.weights.extend(squares().map(|square| (-square / (2.0 * variance)).exp()));
        let total: f32 = self.weights.iter().sum();
        self.weights.iter_mut().for_each(|weight| *weight /= total);
        // Samples of a narrow Gaussian have too little variance. Making it up keeps the start of a blur even.
        if variance < NARROW * NARROW {
            let missing = variance - squares().zip(&self.weights).map(|(square, weight)| square * weight).sum::<f32>();
            for (weight, share) in self.weights[radius as usize - 1..].iter_mut().zip([0.5, -1.0, 0.5]) {
                *weight += share * missing;
            }
        }
    }

    /// The cells read before the first pixel: the radius, and one for enlarging.
    fn margin(&self) -> usize {
        self.weights.len() / 2 + 1
    }

    /// The blurred cells that `pixels` are enlarged from.
    fn blurred_cells(&self, pixels: usize) -> usize {
        pixels.div_ceil(self.cell_size) + 2
    }

    /// The blurred cell before the centre of `pixel`, and how far it is to the next.
    fn place_of(&self, pixel: usize) -> (usize, f32) {
        let (halves, whole) = (2 * pixel + 1 + self.cell_size, 2 * self.cell_size);
        (halves / whole, (halves % whole) as f32 / whole as f32)
    }
}

/// The working storage for blurring: [`begin`](Self::begin), fill the cells, and [`finish`](Self::finish).
#[derive(Default)]
pub(super) struct Blur {
    x: Axis,
    y: Axis,
    grid: Grid,
    area: Area,
    channels: usize,
    /// The rows of cells that are not all zeros.
    inked_rows: Range<usize>,
    cells: Vec<f32>,
    blurred_across: Vec<f32>,
    blurred_row: Vec<f32>,
    /// Blurred rows of cells, enlarged across.
    wide: Vec<f32>,
    columns: Vec<(usize, f32)>,
    row: Vec<f32>,
}

impl Blur {
    /// Starts a blur that is to give the pixels of `area`, with `channels` values in each. All cells are 0.
    pub(super) fn begin(&mut self, sigma: Vec2, area: Area, channels: usize) -> Grid {
        self.x.set(sigma.x);
        self.y.set(sigma.y);
        let cell_size = IVec2::new(self.x.cell_size as i32, self.y.cell_size as i32);
        let margin = IVec2::new(self.x.margin() as i32, self.y.margin() as i32);
        let width = self.x.blurred_cells(area.width()) + self.x.weights.len() - 1;
        let height = self.y.blurred_cells(area.height()) + self.y.weights.len() - 1;
        self.grid = Grid { origin: area.min - margin * cell_size, cell_size, cells: Area::of_size(width, height) };
        (self.area, self.channels, self.inked_rows) = (area, channels, 0..0);
        zeroed(&mut self.cells, width * height * channels);
        self.grid
    }

    /// The values of row `y` of the cells.
    pub(super) fn cells_mut(&mut self, y: usize) -> &mut [f32] {
        let inked = &self.inked_rows;
        self.inked_rows = if inked.is_empty() { y..y + 1 } else { inked.start.min(y)..inked.end.max(y + 1) };
        let length = self.grid.cells.width() * self.channels;
        &mut self.cells[y * length..][..length]
    }

    /// Fills cells of one channel from a mask on their grid.
    pub(super) fn set_coverage(&mut self, mask: Mask<'_>) {
        for y in mask.area().rows() {
            let cells = &mut self.cells_mut(y as usize)[mask.area().min.x as usize..];
            cells.iter_mut().zip(mask.row(y)).for_each(|(cell, &coverage)| *cell = f32::from(coverage));
        }
    }

    /// Writes the blurred area to `out`, which has a mask's slack.
    pub(super) fn finish_as_coverage(&mut self, level: Level, out: &mut [u8]) {
        let width = self.area.width();
        dispatch!(level, simd => self.convolve(simd));
        dispatch!(level, simd => for y in 0..self.area.height() {
            let (out, _) = out[y * width..][..width.next_multiple_of(8)].as_chunks_mut::<8>();
            for (out, values) in out.iter_mut().zip(self.enlarged_row(simd, y)) {
                *out = lanes::to_bytes(values);
            }
        });
    }

    /// Gives `visit` each row of the blurred area, from the top.
    pub(super) fn finish(&mut self, level: Level, mut visit: impl FnMut(usize, &[f32])) {
        let length = self.area.width() * self.channels;
        let mut row = std::mem::take(&mut self.row);
        zeroed(&mut row, length);
        dispatch!(level, simd => self.convolve(simd));
        for y in 0..self.area.height() {
            dispatch!(level, simd => for (out, values) in row.as_chunks_mut().0.iter_mut().zip(self.enlarged_row(simd, y)) {
                values.store_array(out);
            });
            visit(y, &row[..length]);
        }
        self.row = row;
    }

    /// Blurs across, blurs down, and enlarges across.
    #[inline(always)]
    fn convolve<S: Simd>(&mut self, simd: S) {
        let channels = self.channels;
        let (read, blurred) = (self.grid.cells.width() * channels, self.x.blurred_cells(self.area.width()) * channels);
        let stride = blurred.next_multiple_of(SLACK);
        zeroed(&mut self.blurred_across, stride * self.grid.cells.height());
        for y in self.inked_rows.clone() {
            let out = &mut self.blurred_across[y * stride..][..stride];
            weighted_sum(simd, &self.cells[y * read..], channels, &self.x.weights, out);
        }

        let (wide, rows) = (self.area.width() * channels, self.y.blurred_cells(self.area.height()));
        zeroed(&mut self.blurred_row, stride);
        zeroed(&mut self.wide, wide * rows);
        self.columns.clear();
        self.columns.extend((0..self.area.width()).map(|x| self.x.place_of(x)));
        for (y, out) in self.wide.chunks_exact_mut(wide).take(rows).enumerate() {
            let row = &mut self.blurred_row[..stride];
            weighted_sum(simd, &self.blurred_across[y * stride..], stride, &self.y.weights, row);
            match (self.x.cell_size, channels) {
                (1, _) => out.copy_from_slice(&row[channels..][..wide]),
                (_, 1) => enlarge_across::<1>(row, &self.columns, out),
                _ => enlarge_across::<4>(row, &self.columns, out),
            }
        }
    }

    /// The values of row `y` of the area, eight at a time.
    #[inline(always)]
    fn enlarged_row<S: Simd>(&self, simd: S, y: usize) -> impl Iterator<Item = f32x8<S>> {
        let (length, (above, fraction)) = (self.area.width() * self.channels, self.y.place_of(y));
        let row = |index: usize| self.wide[index * length..][..length.next_multiple_of(8)].as_chunks::<8>().0;
        row(above).iter().zip(row(above + 1)).map(
            #[inline(always)]
            move |(above, below)| {
                let above = f32x8::load_array_ref(simd, above);
                above + (f32x8::load_array_ref(simd, below) - above) * fraction
            },
        )
    }
}

/// Makes `values` `length` zeros, and slack.
fn zeroed(values: &mut Vec<f32>, length: usize) {
    values.clear();
    values.resize(length + SLACK, 0.0);
}

/// Makes each of `out` the weighted sum of the values at its own index and every `step` after.
#[inline(always)]
fn weighted_sum<S: Simd>(simd: S, values: &[f32], step: usize, weights: &[f32], out: &mut [f32]) {
    for (index, out) in out.as_chunks_mut::<SLACK>().0.iter_mut().enumerate() {
        let mut sums = [f32x8::splat(simd, 0.0); SLACK / 8];
        for (tap, &weight) in weights.iter().enumerate() {
            let (values, _) = values[index * SLACK + tap * step..][..SLACK].as_chunks::<8>();
            for (sum, values) in sums.iter_mut().zip(values) {
                *sum += f32x8::load_array_ref(simd, values) * weight;
            }
        }
        for (out, sum) in out.as_chunks_mut().0.iter_mut().zip(sums) {
            sum.store_array(out);
        }
    }
}

#[inline(always)]
fn enlarge_across<const CHANNELS: usize>(cells: &[f32], columns: &[(usize, f32)], out: &mut [f32]) {
    let (cells, _) = cells.as_chunks::<CHANNELS>();
    for (out, &(before, fraction)) in out.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(columns) {
        let (left, right) = (cells[before], cells[before + 1]);
        *out = std::array::from_fn(|channel| left[channel] + (right[channel] - left[channel]) * fraction);
    }
}
