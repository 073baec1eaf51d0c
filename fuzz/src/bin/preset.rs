//! A preset's JSON: saving loses nothing, and its frame data is finite.

#![no_main]

use kinetype::preset::Preset;
use kinetype::{Layer, SceneSpec};
use kinetype_fuzz::{accepted, check_frame_data, enter_scratch, fonts};

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |json: &str| {
    let Some(preset) = accepted("preset.json", Preset::parse("preset.json", json)) else { return };
    let saved = Preset::parse("saved.json", &preset.to_json()).unwrap();
    assert_eq!((&saved, saved.settings(), saved.tracks()), (&preset, preset.settings(), preset.tracks()));
    if let Ok(scene) = SceneSpec::new().layer(Layer::text("Hi, a\nb").preset(preset)).build_with(&fonts()) {
        check_frame_data(&scene);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
