//! How the time to lay out a text grows with its length.

use kinetype::SceneSpec;

use crate::Result;
use crate::timing::{best_of_rounds, report, time};
use crate::workload::{PARAGRAPH, prose};

pub fn run() -> Result {
    let [short, long] = [10_000, 100_000].map(|characters| SceneSpec::new().layer(PARAGRAPH.layer(&prose(characters))));
    let build = |spec: &SceneSpec| time(|| Ok(spec.build().map(drop)?));
    let [short, long] = best_of_rounds([&mut || build(&short), &mut || build(&long)])?;
    report("10,000 characters", short, "");
    report("100,000 characters", long, &format!("{:5.2}× as long", long / short));
    Ok(())
}
