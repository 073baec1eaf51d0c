//! One palette for a whole animation, so that its colours do not flicker from frame to frame.

use std::collections::HashMap;

use glam::{DVec3, U64Vec3};

use crate::raster::{Pixel, Surface};

/// Colours that agree in this many of each channel's top bits are counted as one.
const PRECISION: u32 = 6;
const BINS: usize = 1 << (3 * PRECISION);
/// Rounds of moving each entry to the middle of the colours that are nearest to it.
const REFINEMENTS: usize = 3;
/// How much an error in red, green and blue is noticed.
const SENSITIVITY: DVec3 = DVec3::new(0.3, 0.5, 0.2);

fn bin_of(pixel: Pixel) -> usize {
    pixel[..3].iter().fold(0, |bin, &channel| bin << PRECISION | usize::from(channel >> (8 - PRECISION)))
}

/// The colours that are drawn on some surfaces.
#[derive(Default)]
pub(super) struct Histogram {
    /// For each bin, the sum of its pixels and their number. Whole numbers add up the same in any order.
    bins: HashMap<usize, (U64Vec3, u64)>,
    /// Whether a pixel was partly transparent, which a palette cannot say.
    pub(super) has_soft_alpha: bool,
}

impl Histogram {
    pub(super) fn count(&mut self, surface: &Surface) {
        let spans = (0..surface.height()).flat_map(|y| surface.spans(y).map(move |span| &surface.row(y)[span]));
        for run in spans.flat_map(|span| span.chunk_by(|a, b| a == b)) {
            let [r, g, b, alpha] = run[0];
            self.has_soft_alpha |= !matches!(alpha, 0 | 255);
            if Palette::shows(run[0]) && run[0] != surface.background() {
                let count = run.len() as u64;
                self.add(bin_of(run[0]), U64Vec3::new(r.into(), g.into(), b.into()) * count, count);
            }
        }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        other.bins.into_iter().for_each(|(bin, (sum, count))| self.add(bin, sum, count));
        self.has_soft_alpha |= other.has_soft_alpha;
        self
    }

    fn add(&mut self, bin: usize, sum: U64Vec3, count: u64) {
        let total = self.bins.entry(bin).or_default();
        *total = (total.0 + sum, total.1 + count);
    }
}

/// The mean colour of a bin, and how many pixels it stands for.
#[derive(Clone, Copy)]
struct Sample {
    bin: usize,
    color: DVec3,
    weight: f64,
}

/// Up to 256 colours: the transparent one, the background exactly, and those that are fitted to what is drawn.
pub(super) struct Palette {
    background: Pixel,
    fitted: Vec<DVec3>,
    index_of_bin: Vec<u8>,
}

impl Palette {
    pub(super) const TRANSPARENT: u8 = 0;
    const BACKGROUND: u8 = 1;
    const FIRST_FITTED: u8 = 2;

    /// Whether `pixel` becomes opaque, and not transparent.
    pub(super) fn shows(pixel: Pixel) -> bool {
        pixel[3] >= 128
    }

    pub(super) fn fit(histogram: &Histogram, background: Pixel) -> Self {
        let sample = |(&bin, &(sum, count)): (&usize, &(U64Vec3, u64))| Sample {
            bin,
            color: sum.as_dvec3() / count as f64,
            weight: count as f64,
        };
        let mut samples: Vec<Sample> = histogram.bins.iter().map(sample).collect();
        samples.sort_unstable_by_key(|sample| sample.bin);
        let mut fitted = divide(samples.clone(), 256 - usize::from(Self::FIRST_FITTED));
        for _ in 0..REFINEMENTS {
            let mut groups = vec![Vec::new(); fitted.len()];
            samples.iter().for_each(|sample| groups[nearest(&fitted, sample.color)].push(*sample));
            fitted = groups.iter().filter(|group| !group.is_empty()).map(|group| mean(group)).collect();
        }
        let mut index_of_bin = vec![0; BINS];
        for sample in &samples {
            index_of_bin[sample.bin] = Self::FIRST_FITTED + nearest(&fitted, sample.color) as u8;
        }
        Self { background, fitted, index_of_bin }
    }

    /// Red, green and blue of each entry.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let [r, g, b, _] = self.background;
        let fitted = self.fitted.iter().map(|color| color.round().as_u8vec3().to_array());
        [[r, g, b]; 2].into_iter().chain(fitted).flatten().collect()
    }

    /// The entry for a pixel of the pictures that were counted.
    pub(super) fn index_of(&self, pixel: Pixel) -> u8 {
        match pixel {
            _ if !Self::shows(pixel) => Self::TRANSPARENT,
            _ if pixel == self.background => Self::BACKGROUND,
            _ => self.index_of_bin[bin_of(pixel)],
        }
    }
}

fn mean(samples: &[Sample]) -> DVec3 {
    samples.iter().map(|sample| sample.color * sample.weight).sum::<DVec3>()
        / samples.iter().map(|sample| sample.weight).sum::<f64>()
}

fn nearest(colors: &[DVec3], to: DVec3) -> usize {
    let distances = colors.iter().map(|&color| ((color - to) * (color - to)).dot(SENSITIVITY));
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// Samples that would share an entry, and the error of that in each channel.
struct Group {
    samples: Vec<Sample>,
    mean: DVec3,
    error: DVec3,
}

impl Group {
    fn new(samples: Vec<Sample>) -> Self {
        let mean = mean(&samples);
        // The root of the weight keeps large flat areas from starving the edges of entries.
        let errors = samples.iter().map(|sample| (sample.color - mean) * (sample.color - mean) * sample.weight.sqrt());
        Self { error: errors.sum::<DVec3>() * SENSITIVITY, mean, samples }
    }
}

/// Up to `count` colours, found by halving the worst group along its worst channel, again and again.
fn divide(samples: Vec<Sample>, count: usize) -> Vec<DVec3> {
    let mut groups = Vec::from_iter((!samples.is_empty()).then(|| Group::new(samples)));
    while groups.len() < count {
        let divisible = (0..groups.len()).filter(|&index| groups[index].samples.len() > 1);
        let error = |index: &usize| groups[*index].error.element_sum();
        let Some(worst) = divisible.max_by(|a, b| error(a).total_cmp(&error(b))) else { break };
        let Group { mut samples, mean, error } = groups.swap_remove(worst);
        let channel = error.max_position();
        samples.sort_by(|a, b| a.color[channel].total_cmp(&b.color[channel]));
        let middle = samples.partition_point(|sample| sample.color[channel] < mean[channel]);
        let upper = samples.split_off(middle.clamp(1, samples.len() - 1));
        groups.extend([Group::new(samples), Group::new(upper)]);
    }
    groups.iter().map(|group| group.mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest error in any channel when `pixels` go through a palette fitted to them.
    fn worst_error(pixels: &[Pixel], background: Pixel) -> u8 {
        let mut surface = Surface::new(pixels.len() as u32 + 1, 1, background);
        surface.ink(0, 0..pixels.len()).copy_from_slice(pixels);
        let mut histogram = Histogram::default();
        histogram.count(&surface);
        let palette = Palette::fit(&histogram, background);
        let bytes = palette.to_bytes();
        assert!(bytes.len() <= 3 * 256);
        let entry = |pixel: Pixel| &bytes[3 * usize::from(palette.index_of(pixel))..][..3];
        let errors =
            surface.row(0).iter().flat_map(|pixel| entry(*pixel).iter().zip(pixel).map(|(a, b)| a.abs_diff(*b)));
        errors.max().unwrap()
    }

    #[test]
    fn a_few_colours_and_the_background_are_exact() {
        assert_eq!(worst_error(&[[255; 4], [200, 17, 3, 255], [9, 9, 9, 255]], [10, 10, 10, 255]), 0);
        assert_eq!(worst_error(&[], [1, 2, 3, 255]), 0);
    }

    #[test]
    fn a_plane_of_colours_is_covered_evenly() {
        // 254 cells over 256 × 256 values are 16 wide on average, and here no more than twice that.
        let plane: Vec<Pixel> = (0..128 * 128).map(|i| [(i / 128 * 2) as u8, (i % 128 * 2) as u8, 0, 255]).collect();
        assert!(worst_error(&plane, [0, 0, 0, 255]) <= 16);
    }
}
