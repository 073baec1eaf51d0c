//! The checks of `fuzz/` that need private parts. Each takes any input, and panics if a property does not hold.

mod choices;
mod markup;
mod names;
mod png;
mod raster;

pub use markup::check_markup;
pub use names::{check_batch_names, check_sequence_names};
pub use png::check_png;
pub use raster::check_raster;

pub use crate::input::confine_reading;

/// The text that a file of these `bytes` is read as.
pub fn decode_text(bytes: &[u8]) -> String {
    crate::input::decode_text(bytes)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn any_drawing_is_the_same_at_the_baseline_simd_level(bytes in vec(any::<u8>(), 200..600)) {
            check_raster(&bytes);
        }

        #[test]
        fn any_repeating_picture_survives_the_encoder(bytes in vec(any::<u8>(), 0..100)) {
            check_png(&bytes);
        }
    }
}
