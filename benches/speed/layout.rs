//! How the time to lay out a text grows with its length.

use std::process::Command;

use kinetype::SceneSpec;

use crate::Result;
use crate::timing::{best_of_rounds, report, time};
use crate::workload::{PARAGRAPH, prose};

const LENGTHS: [usize; 2] = [10_000, 100_000];
/// Tells a new run of this program to time one build, of so many characters, and print that alone.
const ALONE: &str = "KINETYPE_BENCH_CHARACTERS";

/// Times both ways, since an allocator keeps a short text's memory for the next round and gives a long one's back.
pub fn run() -> Result {
    if let Ok(characters) = std::env::var(ALONE) {
        // What is done once in a process is paid here, since it would flatter the ratio.
        build(100)?;
        println!("{}", build(characters.parse()?)?);
        return Ok(());
    }
    for (way, measure) in [("in a new process", build_alone as fn(usize) -> _), ("over and over", build)] {
        let [short, long] = best_of_rounds([&mut || measure(LENGTHS[0]), &mut || measure(LENGTHS[1])])?;
        report(&format!("10,000 characters, {way}"), short, "");
        report(&format!("100,000 characters, {way}"), long, &format!("{:5.2}× as long", long / short));
    }
    Ok(())
}

fn build(characters: usize) -> Result<f64> {
    let spec = SceneSpec::new().layer(PARAGRAPH.layer(&prose(characters)));
    time(|| Ok(spec.build().map(drop)?))
}

fn build_alone(characters: usize) -> Result<f64> {
    let mut command = Command::new(std::env::current_exe()?);
    let output = command.args(["--bench", "layout"]).env(ALONE, characters.to_string()).output()?;
    Ok(String::from_utf8(output.stdout)?.lines().next_back().unwrap_or_default().parse()?)
}
