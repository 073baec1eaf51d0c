//! Whether a frame of scrolling credits costs more when they are longer.

use std::hint::black_box;

use kinetype::{Layer, Scene, SceneSpec, Scroll, ScrollDirection, Style};

use crate::Result;
use crate::timing::{best_of_rounds, report, time};

/// Rows for about ten seconds and ten minutes.
const ROWS: [usize; 2] = [20, 2_000];
const FRAMES: u64 = 60;

pub fn run() -> Result {
    for (way, build) in [("the template", template as fn(usize) -> _), ("one text", one_text)] {
        let scenes = [build(ROWS[0])?, build(ROWS[1])?];
        let [short, long] = best_of_rounds([&mut || middle(&scenes[0]), &mut || middle(&scenes[1])])?;
        report(&format!("{way}, {:.0} s, a frame", scenes[0].duration()), short, "");
        report(
            &format!("{way}, {:.0} s, a frame", scenes[1].duration()),
            long,
            &format!("{:5.2}× as long", long / short),
        );
    }
    Ok(())
}

fn lines(rows: usize) -> String {
    (0..rows).map(|row| format!("Camera operator {row:04}\tAda Lovelace\n")).collect()
}

fn template(rows: usize) -> Result<Scene> {
    Ok(SceneSpec::load("credits")?.variable("people", lines(rows)).variable("speed", "300").build()?)
}

fn one_text(rows: usize) -> Result<Scene> {
    let layer = Layer::text(&lines(rows)).style(Style::new().font_size(50.0).line_height(1.8));
    Ok(SceneSpec::new().layer(layer.scroll(Scroll::new(ScrollDirection::Up, 301.0))).build()?)
}

/// The milliseconds for a frame about the middle, where the screen is full in both.
fn middle(scene: &Scene) -> Result<f64> {
    let (mut renderer, first) = (scene.renderer(), (scene.frame_count() - FRAMES) / 2);
    let mut draw = |frame| Ok(renderer.render(scene.frame_rate().time_of(frame)).map(|it| _ = black_box(it))?);
    Ok(time(|| (first..first + FRAMES).try_for_each(&mut draw))? / FRAMES as f64)
}
