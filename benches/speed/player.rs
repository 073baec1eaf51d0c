//! A player's update and evaluation, with ten tracks moving every one of 10,000 characters.

use std::hint::black_box;

use kinetype::SceneSpec;
use kinetype::playback::Player;

use crate::Result;
use crate::timing::{best_of_rounds, report, time};
use crate::workload::{PARAGRAPH, preset, prose};

const STEPS: u32 = 60;

pub fn run() -> Result {
    let scene = SceneSpec::new().layer(PARAGRAPH.layer(&prose(10_000))).build()?;
    let mut player = Player::new(scene.characters());
    let clip = player.add("ten tracks", &preset("ten-tracks")?)?;
    player.state_mut(clip)?.play();
    let mut step = |_| {
        player.update(1.0 / 60.0)?;
        black_box(player.evaluate());
        Ok(())
    };
    let [best] = best_of_rounds([&mut || time(|| (0..STEPS).try_for_each(&mut step))])?;
    report("10,000 characters × 10 tracks, a step", best / f64::from(STEPS), "");
    Ok(())
}
