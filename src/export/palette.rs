//! One palette for a whole animation, so that its colours do not flicker from frame to frame.

use std::collections::HashMap;

use glam::{DVec3, U64Vec3};

use super::worker::RenderedFrame;
use crate::raster::Pixel;

/// Colours that agree in their top bits are counted as one, so that there are at most so many while they are counted,
/// and so many when the palette is fitted.
const MOST_COUNTED: usize = 1 << 17;
const MOST_FITTED: usize = 1 << 14;
/// Rounds of moving each entry to the middle of the colours that are nearest to it.
const REFINEMENTS: usize = 3;
/// How much the noise of dithering is noticed, beside an error in the mean colour.
const NOISE_COST: f64 = 0.1;
/// Dithering makes a file larger, so it has to leave less than this share of the squared error.
const LEAST_GAIN: f64 = 0.2;
/// How much an error in red, green and blue is noticed.
const SENSITIVITY: DVec3 = DVec3::new(0.3, 0.5, 0.2);

/// The colours of an animation's first frame, and of the pixels that change after it.
#[derive(Default)]
pub(super) struct Histogram {
    /// For each bin, the sum of its pixels and their number. Whole numbers add up the same in any order.
    bins: HashMap<u32, (U64Vec3, u64)>,
    /// The low bits of each channel that a bin leaves out.
    dropped_bits: u32,
    /// Whether a pixel was partly transparent, which a palette cannot say.
    pub(super) has_soft_alpha: bool,
    /// Whether a pixel becomes transparent.
    pub(super) has_transparency: bool,
}

impl Histogram {
    pub(super) fn count(&mut self, frame: &RenderedFrame<'_>) {
        let mut changed =
            frame.pixels(frame.changed).filter(|&(now, before)| before != Some(now)).map(|it| it.0).peekable();
        while let Some(pixel @ [r, g, b, alpha]) = changed.next() {
            let count = 1 + std::iter::from_fn(|| changed.next_if_eq(&pixel)).count() as u64;
            self.has_soft_alpha |= !matches!(alpha, 0 | 255);
            self.has_transparency |= !Palette::shows(pixel);
            if Palette::shows(pixel) && pixel != frame.surface.background() {
                self.add(u32::from_be_bytes([0, r, g, b]), U64Vec3::new(r.into(), g.into(), b.into()) * count, count);
                self.coarsen(0, MOST_COUNTED);
            }
        }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.coarsen(other.dropped_bits, MOST_FITTED);
        other.bins.into_iter().for_each(|(bin, (sum, count))| self.add(bin, sum, count));
        self.coarsen(0, MOST_FITTED);
        self.has_soft_alpha |= other.has_soft_alpha;
        self.has_transparency |= other.has_transparency;
        self
    }

    /// Drops at least so many `bits`, and more until there are at `most` so many bins.
    fn coarsen(&mut self, bits: u32, most: usize) {
        while self.dropped_bits < bits || self.bins.len() > most {
            self.dropped_bits += 1;
            std::mem::take(&mut self.bins).into_iter().for_each(|(bin, (sum, count))| self.add(bin, sum, count));
        }
    }

    fn add(&mut self, color: u32, sum: U64Vec3, count: u64) {
        let total = self.bins.entry(color & !(0x01_0101 * ((1 << self.dropped_bits) - 1))).or_default();
        *total = (total.0 + sum, total.1 + count);
    }
}

/// The mean colour of a bin, and how many pixels it stands for.
#[derive(Clone, Copy)]
struct Sample {
    bin: u32,
    color: DVec3,
    weight: f64,
}

/// Up to 256 colours: the transparent one, the background exactly, and those that are fitted to what is drawn.
pub(super) struct Palette {
    background: Pixel,
    fitted: Vec<DVec3>,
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
        let sample = |(&bin, &(sum, count)): (&u32, &(U64Vec3, u64))| Sample {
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
        Self { background, fitted: fitted.into_iter().map(DVec3::round).collect() }
    }

    /// Red, green and blue of each entry.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let [r, g, b, _] = self.background;
        let fitted = self.fitted.iter().map(|color| color.as_u8vec3().to_array());
        [[r, g, b]; 2].into_iter().chain(fitted).flatten().collect()
    }

    /// The two entries that stand for an opaque pixel, and in how many of 64 pixels the second does.
    fn mix_of(&self, pixel: Pixel) -> [u8; 3] {
        if pixel == self.background || self.fitted.is_empty() {
            return [Self::BACKGROUND, Self::BACKGROUND, 0];
        }
        let color = DVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
        let first = nearest(&self.fitted, color);
        let error = color - self.fitted[first];
        let length = |step: DVec3| (step * step).dot(SENSITIVITY);
        // The best mix has the least error, where its noise counts a little too.
        let mixes = self.fitted.iter().enumerate().map(|(second, &other)| {
            let step = other - self.fitted[first];
            let share = ((error * step).dot(SENSITIVITY) / length(step).max(1e-9)).clamp(0.0, 0.5);
            let left = length(error - step * share);
            (left + NOISE_COST * share * (1.0 - share) * length(step), second, share, left)
        });
        let best = mixes
            .filter(|mix| mix.0 < length(error) && mix.3 < LEAST_GAIN * length(error))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, second, share, _) = best.unwrap_or((0.0, first, 0.0, 0.0));
        [Self::FIRST_FITTED + first as u8, Self::FIRST_FITTED + second as u8, (share * 64.0).round() as u8]
    }
}

/// Ordered dithering, which depends only on a pixel's colour and place, so that what stands still does not crawl.
pub(super) struct Ditherer {
    /// The mixes of recent pixels, by a hash of their colours.
    known: Vec<(Pixel, [u8; 3])>,
}

impl Default for Ditherer {
    fn default() -> Self {
        Self { known: vec![([0; 4], [0; 3]); 1 << Self::HASH_BITS] }
    }
}

impl Ditherer {
    const HASH_BITS: u32 = 18;

    /// The entry of `palette`, which is the same each time, for a `pixel` at a point of the canvas.
    pub(super) fn index_of(&mut self, palette: &Palette, pixel: Pixel, [x, y]: [u32; 2]) -> u8 {
        if !Palette::shows(pixel) {
            return Palette::TRANSPARENT;
        }
        let known =
            &mut self.known[(u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b1) >> (32 - Self::HASH_BITS)) as usize];
        if known.0 != pixel {
            *known = (pixel, palette.mix_of(pixel));
        }
        // Bayer's matrix of 8 × 8.
        let threshold = (0..3).fold(0, |sum, bit| sum << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1);
        known.1[usize::from(threshold < known.1[2].into())]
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
    use std::cell::RefCell;

    use super::*;
    use crate::export::region::Region;
    use crate::raster::Surface;

    /// What 8 × 8 px of one colour become, in a palette that is fitted to `pixels`.
    fn dithered(pixels: &[Pixel], background: Pixel) -> impl Fn(Pixel) -> Vec<[u8; 3]> {
        let mut surface = Surface::new(pixels.len() as u32 + 1, 1, background);
        surface.ink(0, 0..pixels.len()).copy_from_slice(pixels);
        let (mut histogram, changed) = (Histogram::default(), Region::of_size((surface.width() as u32, 1)));
        histogram.count(&RenderedFrame { frames: 0..1, surface: &surface, before: None, changed });
        let (palette, ditherer) = (Palette::fit(&histogram, background), RefCell::new(Ditherer::default()));
        let entries = palette.to_bytes().as_chunks::<3>().0.to_vec();
        assert!(entries.len() <= 256);
        move |pixel| {
            (0..64)
                .map(|i| entries[usize::from(ditherer.borrow_mut().index_of(&palette, pixel, [i % 8, i / 8]))])
                .collect()
        }
    }

    /// The largest error in any channel of the mean of 8 × 8 px of one colour.
    fn worst_error(pixels: &[Pixel], background: Pixel) -> u8 {
        let square_of = dithered(pixels, background);
        let error = |&pixel: &Pixel| {
            let square = square_of(pixel);
            let mean = |channel: usize| (square.iter().map(|it| u32::from(it[channel])).sum::<u32>() + 32) / 64;
            (0..3).map(|channel| pixel[channel].abs_diff(mean(channel) as u8)).max().unwrap()
        };
        pixels.iter().chain([&background]).map(error).max().unwrap()
    }

    #[test]
    fn dithering_keeps_the_mean_of_a_ramp_with_too_many_levels() {
        // Six ramps of 256 levels share 254 entries, so those are about 6 levels apart.
        let ramps = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [0, 1, 1], [1, 0, 1]];
        let pixels: Vec<Pixel> =
            ramps.iter().flat_map(|[r, g, b]| (0..=255).map(move |it| [r * it, g * it, b * it, 255])).collect();
        let square_of = dithered(&pixels, [0, 0, 0, 255]);
        let error = |level: u8| {
            f64::from(level) - square_of([level, 0, 0, 255]).iter().map(|it| f64::from(it[0])).sum::<f64>() / 64.0
        };
        let worst = (20..240).map(|level| error(level).abs()).fold(0.0, f64::max);
        assert!(worst < 0.2, "{worst}");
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
