//! Text with tags: it is written as it was read, and can be laid out, animated and drawn.

#![no_main]

use kinetype::{Layer, SceneSpec, Style};
use kinetype_fuzz::{check_frame_data, enter_scratch, fonts};

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |markup: &str| {
    kinetype::fuzzing::check_markup(markup);
    let layer = Layer::markup(markup).style(Style::new().font_size(12.0)).cps(20.0);
    if let Ok(scene) = SceneSpec::new().size(96, 48).layer(layer).build_with(&fonts()) {
        check_frame_data(&scene);
        scene.image(scene.duration() * 0.6).unwrap();
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
