//! Every built-in preset on a 30-character title at 1080p and the default font size, on one thread, and as a
//! ratio to `rise`.

use std::hint::black_box;

use kinetype::preset::Preset;
use kinetype::{Scene, Style};

use crate::Result;
use crate::timing::{ROUNDS, report, time};
use crate::workload::TITLE;

/// It cuts the title into 20,876 particles, as `kinetype data` counts them.
const FINE_DUST: &str = "dissolve:size=0.012";

pub fn run() -> Result {
    let references = Preset::builtin_names().chain([FINE_DUST]);
    let mut results = references.map(|name| Ok((name, frame_times(name)?))).collect::<Result<Vec<_>>>()?;
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    results.sort_by(|a, b| mean(&b.1).total_cmp(&mean(&a.1)));
    let rise = results.iter().find(|(name, _)| *name == "rise").map(|(_, times)| mean(times)).ok_or("no `rise`")?;
    for (name, times) in results {
        let slowest = times.iter().copied().fold(0.0, f64::max);
        let name = if name == FINE_DUST { "dissolve, with 20,000 particles" } else { name };
        report(name, mean(&times), &format!("{:>5.1} × rise, slowest frame {slowest:.3} ms", mean(&times) / rise));
    }
    Ok(())
}

/// The best time of each frame. Each round has a new renderer, so none gains from the caches of the last.
fn frame_times(name: &str) -> Result<Vec<f64>> {
    let mut best = Vec::new();
    for _ in 0..ROUNDS {
        let scene = Scene::title(TITLE.text, Style::new(), Preset::load(name)?)?;
        let mut renderer = scene.renderer();
        best.resize(scene.frame_count() as usize, f64::INFINITY);
        for (frame, best) in (0..).zip(&mut best) {
            *best = time(|| Ok(_ = black_box(renderer.render(scene.frame_rate().time_of(frame))?)))?.min(*best);
        }
    }
    Ok(best)
}
