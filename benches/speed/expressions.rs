//! A player's step on 10,000 characters with three tracks: of keys, and of expressions that move them alike.

use std::hint::black_box;

use kinetype::SceneSpec;
use kinetype::playback::Player;

use crate::Result;
use crate::timing::{best_of_rounds, report, time};
use crate::workload::{PARAGRAPH, preset, prose};

const STEPS: u32 = 120;

pub fn run() -> Result {
    let scene = SceneSpec::new().layer(PARAGRAPH.layer(&prose(10_000))).build()?;
    let contestant = |name: &str| -> Result<_> {
        let mut player = Player::new(scene.characters());
        let clip = player.add(name, &preset(name)?)?;
        player.state_mut(clip)?.play();
        let mut step = move |_| {
            player.update(1.0 / 60.0)?;
            black_box(player.evaluate());
            Ok(())
        };
        Ok(move || time(|| (0..STEPS).try_for_each(&mut step)))
    };
    let [keys, expressions] = best_of_rounds([&mut contestant("three-keyed")?, &mut contestant("three-expressions")?])?;
    report("10,000 characters × 3 keyed tracks, a step", keys / f64::from(STEPS), "");
    report(
        "the same with expressions",
        expressions / f64::from(STEPS),
        &format!("{:.2}× the time", expressions / keys),
    );
    Ok(())
}
