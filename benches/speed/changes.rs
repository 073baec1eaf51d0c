//! Counters and changes at 1080p on one thread, as a ratio to `rise` on the same text.

use std::hint::black_box;

use kinetype::{Layer, SceneSpec};

use crate::Result;
use crate::timing::{best_of_rounds, report, time};
use crate::workload::TITLE;

const FIGURE: &str = "Raised $1,284,500 in 10:00";
const NEXT: &str = "Pack my box with five big jugs";

pub fn run() -> Result {
    let counters =
        ["count", "odometer", "countdown:duration=2"].map(|name| (name, FIGURE, Layer::text(FIGURE).entrance(name)));
    let changes = ["scroll", "rearrange", "morph", "retype", "split-flap"]
        .map(|name| (name, TITLE.text, Layer::text(TITLE.text).then(NEXT).change(name)));
    for (name, text, layer) in counters.into_iter().chain(changes) {
        let rise = Layer::text(text).entrance("rise");
        let moving = layer.clone().stay(0.0);
        let [own, moving, rise] =
            best_of_rounds([&mut || frame_time(&layer), &mut || frame_time(&moving), &mut || frame_time(&rise)])?;
        report(name, own, &format!("{:>5.1} × rise, and {:.1} × without its stays", own / rise, moving / rise));
    }
    Ok(())
}

/// The mean time of a frame, with a new scene and a new renderer.
fn frame_time(layer: &Layer) -> Result<f64> {
    let scene = SceneSpec::new().layer(layer.clone()).build()?;
    let (mut renderer, frames) = (scene.renderer(), scene.frame_count());
    let draw = |frame| Ok(_ = black_box(renderer.render(scene.frame_rate().time_of(frame))?));
    Ok(time(|| (0..frames).try_for_each(draw))? / frames as f64)
}
