//! Any picture: the `png` crate decodes what our encoder writes of it.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kinetype::fuzzing::check_png(bytes));
