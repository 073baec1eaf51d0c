//! What a frame costs from Python, beside the same call from Rust.

use std::hint::black_box;
use std::process::Command;

use crate::Result;
use crate::timing::{best_of_rounds, report, time};
use crate::workload::TITLE;

/// Prints the milliseconds that the frames of the scene in its argument take, the second time through.
const SCRIPT: &str = "
import json, sys, time, kinetype
scene = kinetype.Scene(json.loads(sys.argv[1]))
for _ in range(2):
    start = time.perf_counter()
    for index in range(len(scene)):
        scene.frame(index / 30)
print((time.perf_counter() - start) * 1e3)
";

pub fn run() -> Result {
    if !Command::new("python3").args(["-c", "import kinetype"]).output().is_ok_and(|probe| probe.status.success()) {
        println!("  Python is left out: it needs `pip install .`");
        return Ok(());
    }
    let spec = TITLE.spec()?;
    let mut from_rust = || {
        let scene = spec.build()?;
        let mut renderer = scene.renderer();
        let mut frame = |index: u64| Ok(_ = black_box(renderer.render(scene.frame_rate().time_of(index))?.to_image()));
        let mut pass = || time(|| (0..scene.frame_count()).try_for_each(&mut frame));
        pass().and_then(|_| pass())
    };
    let mut from_python = || {
        let output = Command::new("python3").args(["-c", SCRIPT, &spec.to_json()]).output()?;
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    };
    let frames = spec.build()?.frame_count() as f64;
    let [rust, python] = best_of_rounds([&mut from_rust, &mut from_python])?;
    report("the title as an image, from Rust", rust / frames, "");
    report("the title as an array, from Python", python / frames, &format!("{:5.2}× as long", python / rust));
    Ok(())
}
