//! Takes the animation without the pixels, to drive another renderer: `cargo run --example frame_data`

use kinetype::preset::Preset;
use kinetype::{Scene, Style};

fn main() -> kinetype::Result<()> {
    let scene = Scene::title("Hello", Style::new(), Preset::load("rise")?)?;
    for (character, data) in scene.characters().iter().zip(scene.frame_data(0.2)?) {
        let position = character.origin() + data.position_offset;
        println!("{} at ({:.1}, {:.1}), opacity {:.2}", character.text(), position.x, position.y, data.opacity);
    }
    Ok(())
}
