//! The Gaussian along one direction: its reach, its grid and its weights.

use crate::display::SIGMAS;

/// The grid is as coarse as leaves sigma this many cells. Any less, and a change of grid would show as sigma moves.
const CELLS_PER_SIGMA: f32 = 1.8;
/// From this sigma on, in cells, a Gaussian's samples have its variance.
const NARROW: f32 = 0.8;

/// The blur along one direction.
#[derive(Default)]
pub(super) struct Axis {
    sigma: f32,
    /// In px.
    pub(super) cell_size: usize,
    /// An odd number, which add up to 1.
    pub(super) weights: Vec<f32>,
}

impl Axis {
    pub(super) fn set(&mut self, sigma: f32) {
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
    pub(super) fn margin(&self) -> usize {
        self.weights.len() / 2 + 1
    }

    /// The blurred cells that `pixels` are enlarged from.
    pub(super) fn blurred_cells(&self, pixels: usize) -> usize {
        pixels.div_ceil(self.cell_size) + 2
    }

    /// The blurred cell before the centre of `pixel`, and how far it is to the next.
    pub(super) fn place_of(&self, pixel: usize) -> (usize, f32) {
        let (halves, whole) = (2 * pixel + 1 + self.cell_size, 2 * self.cell_size);
        (halves / whole, (halves % whole) as f32 / whole as f32)
    }
}
