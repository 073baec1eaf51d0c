//! Cross-fades a light of the host's own together with a title, and prints both.
//!
//! `cargo run --example light`

mod track;

use kinetype::{Layer, Result, SceneSpec};

const STEP: f64 = 0.1;

fn main() -> Result<()> {
    let scene = SceneSpec::new().layer(Layer::text("Red alert")).build()?;
    let mut player = track::player(scene.characters())?;
    let mut light = track::Light::default();

    player.state_mut("calm")?.play();
    println!("time  first letter's y  light");
    for frame in 0..30 {
        if frame == 15 {
            player.cross_fade("calm", "alarm", 0.5)?;
        }
        player.update(STEP)?;
        player.apply(&mut light);
        let y = player.evaluate()[0].position_offset.y;
        let bar = "#".repeat((4.0 * light.intensity) as usize);
        println!("{:4.1}  {y:16.1}  {:5.2} {bar}", player.time(), light.intensity);
    }
    Ok(())
}
