//! A ProRes 4444 encoder, by SMPTE RDD 36.
//!
//! The quantizer is fixed and each slice is coded alone, so a slice's bytes depend only on its own pixels, and those of
//! an empty or unchanged one are copied.

mod alpha;
mod bits;
mod coefficients;
mod frame;
mod slice;
mod transform;

pub(super) use frame::ProResEncoder;
