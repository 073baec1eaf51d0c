//! Seeded randomness. Saved presets depend on every bit of it, so none of this may ever change.

use glam::Vec4;

/// SplitMix64's step.
fn split_mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The `index`th number of the stream `seed`. It also serves as the seed of a further stream.
pub(crate) fn hash(seed: u64, index: u64) -> u64 {
    split_mix(split_mix(seed) ^ index)
}

/// Four uniform numbers within 0 … 1, from one hash.
pub(crate) fn fractions(hash: u64) -> Vec4 {
    Vec4::from_array([0, 16, 32, 48].map(|shift| f32::from((hash >> shift) as u16))) / f32::from(u16::MAX)
}

/// Each of `count` units' place in a shuffle: the order of their hashes.
pub(super) fn shuffle(seed: u64, count: usize) -> Vec<u32> {
    let mut order: Vec<(u64, usize)> = (0..count).map(|unit| (hash(seed, unit as u64), unit)).collect();
    order.sort_unstable();
    let mut places = vec![0; count];
    for (place, (_, unit)) in order.into_iter().enumerate() {
        places[unit] = place as u32;
    }
    places
}

/// The uses of a track's seed. Each has a stream of its own.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Selection = 0,
    Order = 1,
    Values = 2,
    SeededValues = 3,
    Scramble = 4,
    Expressions = 5,
}

impl Stream {
    pub(super) fn of(self, seed: u64) -> u64 {
        hash(seed, self as u64)
    }
}
