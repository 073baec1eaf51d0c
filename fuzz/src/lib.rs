//! What the targets share.

mod mutate;

use kinetype::{AnimationFrameData, Error, Fonts, Scene};
use serde_json::Value;

pub use mutate::mutate_numbers;

/// The largest canvas that is drawn, in px².
const SMALL_CANVAS: u32 = 256 * 256;

/// Makes the folder that `seed.py` fills the only one whose files can be read, whatever path an input names.
pub fn enter_scratch() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scratch")).expect("run fuzz/seed.py first");
    kinetype::fuzzing::confine_reading();
}

/// Inter and what an input names, but no installed font.
pub fn fonts() -> Fonts {
    Fonts::new().system_fonts(false)
}

/// The value, or nothing after a check that the error names the `file`.
pub fn accepted<T>(file: &str, result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert!(error.to_string().contains(file), "{error}")).ok()
}

/// Frame data and events are finite, from before the start to after the end.
pub fn check_frame_data(scene: &Scene) {
    // JSON has null for a number that is not finite.
    fn is_finite(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().all(is_finite),
            Value::Object(fields) => fields.values().all(is_finite),
            other => !other.is_null(),
        }
    }
    for time in [-1.0, 0.0, 0.13, scene.duration() * 0.6, scene.duration(), 1e9] {
        for data in scene.frame_data(time).unwrap().iter().filter(|data| **data != AnimationFrameData::IDENTITY) {
            assert!(is_finite(&serde_json::to_value(data).unwrap()), "at {time} s: {data:?}");
        }
    }
    assert!(scene.events().iter().all(|event| event.time.is_finite()));
}

/// A frame is the same after another one as it is alone. A large canvas is not drawn.
pub fn check_pictures(scene: &Scene) {
    let (width, height) = scene.size();
    if width * height <= SMALL_CANVAS {
        let (mut renderer, time) = (scene.renderer(), scene.duration() * 0.2);
        renderer.render(scene.duration() * 0.9).unwrap();
        assert!(renderer.render(time).unwrap().to_image() == scene.image(time).unwrap());
    }
}
