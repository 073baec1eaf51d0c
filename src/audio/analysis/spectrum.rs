//! The amplitudes in one window of samples.

use std::f64::consts::{PI, TAU};

use symphonia::core::dsp::complex::Complex;
use symphonia::core::dsp::fft::Fft;

use crate::audio::levels::{BANDS, Row};

/// Seconds. A longer window would tell low notes apart better, and blur drums.
const WINDOW: f64 = 0.044;
/// The middles of the first and the last band, in Hz.
const BAND_RANGE: [f64; 2] = [40.0, 16_000.0];
/// Where bass, mid and treble begin and end, in Hz.
const RANGE_EDGES: [f64; 4] = [0.0, 250.0, 4_000.0, f64::INFINITY];

pub(super) struct Spectrum {
    /// Hann's.
    window: Vec<f32>,
    /// Of half the window's length: even samples are its real parts, and odd ones its imaginary parts.
    fft: Fft,
    packed: Vec<Complex<f32>>,
    bins: Vec<Complex<f32>>,
    twiddles: Vec<Complex<f32>>,
    power: Vec<f32>,
    /// In bins, of which each spans from its index to the next.
    band_edges: [f32; BANDS + 1],
    range_edges: [f32; 4],
}

impl Spectrum {
    /// For so many samples a second.
    pub(super) fn new(rate: f64) -> Self {
        let length = 1usize << (rate * WINDOW).log2().round() as u32;
        let half = length / 2;
        let in_bins = |hertz: f64| (hertz * length as f64 / rate + 0.5).min(half as f64) as f32;
        let [low, high] = BAND_RANGE;
        let turn = |index: usize| (-TAU * index as f64 / length as f64).sin_cos();
        Self {
            window: (0..length).map(|index| (PI * index as f64 / length as f64).sin().powi(2) as f32).collect(),
            fft: Fft::new(half),
            packed: vec![Complex::default(); half],
            bins: vec![Complex::default(); half],
            twiddles: (0..half).map(turn).map(|(sin, cos)| Complex::new(cos as f32, sin as f32)).collect(),
            power: vec![0.0; half],
            band_edges: std::array::from_fn(|edge| {
                in_bins(low * (high / low).powf((edge as f64 - 0.5) / (BANDS - 1) as f64))
            }),
            range_edges: RANGE_EDGES.map(in_bins),
        }
    }

    /// The samples in a window.
    pub(super) fn length(&self) -> usize {
        self.window.len()
    }

    /// Full scale gives about 1.
    pub(super) fn measure(&mut self, samples: &[f32]) -> Row {
        // An offset cannot be heard, but would count as bass.
        let offset = samples.iter().zip(&self.window).step_by(7).map(|(sample, weight)| sample * weight).sum::<f32>()
            / self.window.iter().step_by(7).sum::<f32>();
        let pairs = samples.as_chunks::<2>().0.iter().zip(self.window.as_chunks::<2>().0);
        for (packed, (samples, weights)) in self.packed.iter_mut().zip(pairs) {
            *packed = Complex::new((samples[0] - offset) * weights[0], (samples[1] - offset) * weights[1]);
        }
        self.fft.fft(&self.packed, &mut self.bins);
        let mirrored = self.bins[1..].iter().zip(self.bins[1..].iter().rev());
        for ((power, twiddle), (bin, mirror)) in self.power[1..].iter_mut().zip(&self.twiddles[1..]).zip(mirrored) {
            let (even, odd) = (bin + mirror.conj(), bin - mirror.conj());
            *power = (even + twiddle * Complex::new(odd.im, -odd.re)).norm_sqr();
        }
        let scale = 2.0 / self.length() as f32;
        let ranges = std::array::from_fn(|index| self.power_between(&self.range_edges[index..]));
        Row {
            level: ranges.iter().sum::<f32>().sqrt() * scale,
            ranges: ranges.map(|power: f32| power.sqrt() * scale),
            bands: std::array::from_fn(|index| self.power_between(&self.band_edges[index..]).sqrt() * scale),
        }
    }

    /// Between the first two `edges`. A bin that one of them cuts counts in part.
    fn power_between(&self, edges: &[f32]) -> f32 {
        let (from, to) = (edges[0], edges[1]);
        let (first, last) = (from as usize, to as usize);
        let at = |index: usize| self.power.get(index).copied().unwrap_or(0.0);
        if first == last {
            return at(first) * (to - from);
        }
        at(first) * (1.0 - from.fract()) + self.power[first + 1..last].iter().sum::<f32>() + at(last) * to.fract()
    }
}
