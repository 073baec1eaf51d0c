//! Takes the animation without the pixels: `cargo run --example frame_data`

use kinetype::preset::Preset;
use kinetype::{Scene, Style};

fn main() -> kinetype::Result<()> {
    let scene = Scene::title("Hello", Style::new().arc(60.0), Preset::load("rise")?)?;
    let poses = scene.frame_data(0.2)?.into_iter().zip(scene.transforms(0.2)?);
    for (character, (data, transform)) in scene.characters().iter().zip(poses) {
        // The transform has all that moves it: its own tracks, the spacing of the others, the arc and its layer's.
        let point = transform * character.origin().extend(1.0);
        let (x, y) = (point.x / point.z, point.y / point.z);
        println!("{} at ({x:.1}, {y:.1}), opacity {:.2}", character.text(), data.opacity);
    }
    Ok(())
}
