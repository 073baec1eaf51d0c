//! A sound file: it is refused by its name, or else its levels are in range and its beats in order.

#![no_main]

use std::panic;

use kinetype::{MemoryAssets, SceneSpec};
use kinetype_fuzz::{accepted, fonts};

// The fuzzer's own hook would stop even at a panic that the library catches. Any other still ends the run.
libfuzzer_sys::fuzz_target!(init: drop(panic::take_hook()), |bytes: &[u8]| {
    let spec = SceneSpec::new().audio("damaged.sound").assets(MemoryAssets::new().with_file("damaged.sound", bytes));
    let Some(scene) = accepted("damaged.sound", spec.build_with(&fonts())) else { return };
    let levels = scene.levels();
    assert!(levels.beats().is_sorted() && levels.beats().all(|beat| beat < levels.duration()));
    for time in (0..50).map(|step| levels.duration() * f64::from(step) / 49.0) {
        let values = [levels.level(time), levels.bass(time), levels.mid(time), levels.treble(time), levels.beat(time)];
        assert!(values.into_iter().chain([levels.band(time, 0.5)]).all(|value| (0.0..=1.0).contains(&value)));
    }
});
