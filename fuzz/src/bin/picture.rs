//! An SVG, PNG, JPEG or WebP file: it is refused by its name, or a frame depends on its time alone.

#![no_main]

use kinetype::{ImageSpec, Layer, MemoryAssets, SceneSpec};
use kinetype_fuzz::{accepted, check_frame_data, check_pictures, enter_scratch, fonts};

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |bytes: &[u8]| {
    let name = if bytes.starts_with(b"<") { "logo.svg" } else { "logo.png" };
    let layer = Layer::from(ImageSpec::new(name).width(40.0).height(30.0)).entrance("write-on");
    let spec = SceneSpec::new().size(48, 32).assets(MemoryAssets::new().with_file(name, bytes.to_vec())).layer(layer);
    if let Some(scene) = accepted(name, spec.build_with(&fonts())) {
        check_frame_data(&scene);
        check_pictures(&scene);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
