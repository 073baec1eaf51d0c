//! The arithmetic of expressions that `std` lacks, or does too slowly. It is written without branches or calls, so
//! that loops over it vectorize and give the same bits on every machine.

use std::f64::consts::{FRAC_1_PI, PI};

/// Adding this leaves no bits for a fraction, and the integer in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

#[inline]
pub(super) fn floor(x: f64) -> f64 {
    let nearest = if x.abs() < (1u64 << 51) as f64 { x + ROUNDER - ROUNDER } else { x };
    nearest - if nearest > x { 1.0 } else { 0.0 }
}

/// With the sign of `y`, so that a value which runs backwards wraps as one which runs forwards does.
#[inline]
pub(super) fn modulo(x: f64, y: f64) -> f64 {
    x - y * floor(x / y)
}

/// Unlike `f64::clamp`, it takes any bounds. NaN stays NaN.
#[inline]
pub(super) fn clamp(x: f64, low: f64, high: f64) -> f64 {
    let x = if x < low { low } else { x };
    if x > high { high } else { x }
}

/// Within 10⁻⁹, and exact where it is 0 or ±1 in the first turns.
#[inline]
pub(super) fn sin(x: f64) -> f64 {
    const TAYLOR: [f64; 6] = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    let half_turns = x * FRAC_1_PI + ROUNDER;
    let rest = x - (half_turns - ROUNDER) * PI;
    let square = rest * rest;
    // The series ends on a term that overshoots, which the clamp takes back.
    let sum = TAYLOR.into_iter().fold(1.0 / 6_227_020_800.0, |sum, term| sum * square + term);
    f64::from_bits(clamp(sum * rest, -1.0, 1.0).to_bits() ^ half_turns.to_bits() << 63)
}

#[inline]
pub(super) fn smoothstep(from: f64, to: f64, x: f64) -> f64 {
    let u = if from == to { f64::from(x >= to) } else { clamp((x - from) / (to - from), 0.0, 1.0) };
    u * u * (3.0 - 2.0 * u)
}

/// A number within 0 … 1, and never 1, for each `key`. Saved presets depend on every bit of it.
#[inline]
pub(super) fn random(seed: u64, key: f64) -> f64 {
    // Adding 0 turns −0 into 0, and `key * 0` passes on a key that is not finite.
    fraction(stir(seed ^ stir((key + 0.0).to_bits()))) + key * 0.0
}

/// Value noise within −1 … 1: a random value at each whole point, and a smooth blend between them.
#[inline]
pub(super) fn noise<const N: usize>(seed: u64, point: [f64; N]) -> f64 {
    const STEPS: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9];
    let cell = point.map(floor);
    let shares: [f64; N] = std::array::from_fn(|axis| smoothstep(0.0, 1.0, point[axis] - cell[axis]));
    let mut sum = 0.0;
    for corner in 0..1u64 << N {
        let (mut key, mut weight) = (seed, 1.0);
        for axis in 0..N {
            let far = corner >> axis & 1;
            key = key.wrapping_add((cell[axis] as i64 as u64).wrapping_add(far).wrapping_mul(STEPS[axis]));
            weight *= if far == 1 { shares[axis] } else { 1.0 - shares[axis] };
        }
        sum += weight * fraction(stir(key));
    }
    2.0 * sum - 1.0
}

/// The finalizer of MurmurHash3.
#[inline]
pub(super) fn stir(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
    let bits = (bits ^ bits >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
    bits ^ bits >> 33
}

#[inline]
fn fraction(hash: u64) -> f64 {
    f64::from_bits(hash >> 12 | 1f64.to_bits()) - 1.0
}
