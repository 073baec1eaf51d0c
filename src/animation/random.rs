//! Seeded randomness. Saved presets depend on every bit of it, so none of this may ever change.

/// SplitMix64's step.
fn stir(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The `index`th number of the stream `seed`. It also serves as the seed of a further stream.
pub(super) fn hash(seed: u64, index: u64) -> u64 {
    stir(stir(seed) ^ index)
}
