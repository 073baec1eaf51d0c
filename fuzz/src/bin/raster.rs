//! Any drawing: its pixels depend on neither the SIMD level nor the caches.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kinetype::fuzzing::check_raster(bytes));
