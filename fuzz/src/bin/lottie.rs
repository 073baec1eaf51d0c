//! A Lottie file's JSON: what is imported from it is a valid scene, whose frame data is finite.

#![no_main]

use kinetype::Import;
use kinetype_fuzz::{accepted, check_frame_data, enter_scratch, fonts};

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |json: &str| {
    let Some(import) = accepted("lottie.json", Import::parse("lottie.json", json, &fonts())) else { return };
    assert!(import.presets().all(|(file, _)| !file.contains(['/', '\\', ':']) && file != "scene.json"));
    if let Ok(scene) = import.scene().unwrap().build_with(&fonts()) {
        check_frame_data(&scene);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
