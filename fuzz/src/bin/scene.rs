//! A scene's JSON: saving loses nothing, its frame data is finite, and a frame depends on its time alone.

#![no_main]

use kinetype::SceneSpec;
use kinetype_fuzz::{accepted, check_frame_data, check_pictures, enter_scratch, fonts};

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |json: &str| {
    let Some(spec) = accepted("scene.json", SceneSpec::parse("scene.json", json)) else { return };
    let Some(scene) = accepted("scene.json", spec.build_with(&fonts())) else { return };
    assert_eq!(SceneSpec::parse("saved.json", &spec.to_json()).unwrap(), spec);
    check_frame_data(&scene);
    check_pictures(&scene);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
