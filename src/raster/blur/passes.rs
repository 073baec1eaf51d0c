//! The passes of a blur: shrink, blur across, blur down, and enlarge.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{IVec2, Mat3, Vec2};

use super::axis::Axis;
use super::kernels::{SLACK, add_rows, enlarge_across, weighted_sum};
use crate::raster::area::Area;
use crate::raster::mask::Mask;
use crate::raster::{Pixel, Surface, lanes};

/// The cells that a blur reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grid {
    /// The canvas pixel at which cell (0, 0) starts.
    origin: IVec2,
    /// In px.
    cell_size: IVec2,
    pub(crate) cells: Area,
}

impl Grid {
    pub(crate) fn canvas_to_cells(&self) -> Mat3 {
        Mat3::from_scale(self.cell_size.as_vec2().recip()) * Mat3::from_translation(-self.origin.as_vec2())
    }
}

/// The working storage for blurring: [`begin`](Self::begin), fill the cells, and [`finish`](Self::finish).
#[derive(Default)]
pub(crate) struct Blur {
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
    pub(crate) fn begin(&mut self, sigma: Vec2, area: Area, channels: usize) -> Grid {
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
    fn cells_mut(&mut self, y: usize) -> &mut [f32] {
        let inked = &self.inked_rows;
        self.inked_rows = if inked.is_empty() { y..y + 1 } else { inked.start.min(y)..inked.end.max(y + 1) };
        let length = self.grid.cells.width() * self.channels;
        &mut self.cells[y * length..][..length]
    }

    /// Fills cells of one channel from a mask on their grid.
    pub(crate) fn set_coverage(&mut self, mask: Mask<'_>) {
        for y in mask.area().rows() {
            let cells = &mut self.cells_mut(y as usize)[mask.area().min.x as usize..];
            cells.iter_mut().zip(mask.row(y)).for_each(|(cell, &coverage)| *cell = f32::from(coverage));
        }
    }

    /// Fills the cells with the mean, times `gain`, of the `values` of the pixels of `surface`, which is the area.
    pub(crate) fn set_pixels<const CHANNELS: usize>(
        &mut self,
        level: Level,
        surface: &Surface,
        gain: f32,
        values: impl Fn(Pixel) -> [f32; CHANNELS],
    ) {
        let (across, down) = (self.x.cell_size, self.y.cell_size);
        let (skipped, share) = (self.x.margin(), gain / (across * down) as f32);
        let mut row = std::mem::take(&mut self.row);
        zeroed(&mut row, surface.width() * CHANNELS);
        let sums = &mut row.as_chunks_mut::<CHANNELS>().0[..surface.width()];
        for (index, top) in (0..surface.height()).step_by(down).enumerate() {
            let rows = top..surface.height().min(top + down);
            if !dispatch!(level, _ => add_rows(surface, rows, &values, sums)) {
                continue;
            }
            let (cells, _) = self.cells_mut(index + self.y.margin()).as_chunks_mut::<CHANNELS>();
            for (cell, sums) in cells[skipped..].iter_mut().zip(sums.chunks(across)) {
                *cell = std::array::from_fn(|channel| sums.iter().map(|sum| sum[channel]).sum::<f32>() * share);
            }
            sums.fill([0.0; CHANNELS]);
        }
        self.row = row;
    }

    /// Writes the blurred area to `out`, which has a mask's slack.
    pub(crate) fn finish_as_coverage(&mut self, level: Level, out: &mut [u8]) {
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
    pub(crate) fn finish(&mut self, level: Level, mut visit: impl FnMut(usize, &[f32])) {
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
