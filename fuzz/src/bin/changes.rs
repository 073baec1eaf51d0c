//! Texts that are counted and changed: a line that picks the change, and then one text to a line.

#![no_main]

use kinetype::{Layer, SceneSpec, Style};
use kinetype_fuzz::{check_frame_data, check_pictures, enter_scratch, fonts};

const CHANGES: [&str; 6] = ["scroll", "rearrange", "morph", "retype", "split-flap", "rise"];
const COUNTERS: [&str; 3] = ["count", "odometer", "countdown:duration=1"];

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |input: &str| {
    let mut lines = input.lines();
    let choice = lines.next().map_or(0, str::len);
    let style = Style::new().font_size(12.0).font("Inter").font("arabic.ttf").font("devanagari.ttf").caret("bar").unwrap();
    let first = Layer::markup(lines.next().unwrap_or_default()).style(style).cycle(choice.is_multiple_of(5));
    let layer = lines.fold(first, Layer::then).change(CHANGES[choice % 6]).entrance(COUNTERS[choice / 6 % 3]);
    let Ok(scene) = SceneSpec::new().size(96, 48).layer(layer.stay(0.1)).build_with(&fonts()) else { return };
    check_frame_data(&scene);
    check_pictures(&scene);
    for step in 0..16 {
        assert_eq!(scene.texts(scene.duration() * f64::from(step) / 15.0).unwrap().len(), 1);
    }
});
