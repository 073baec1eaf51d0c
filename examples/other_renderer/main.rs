//! Draws three presets with vello_cpu, from the display list alone: `cargo run --example other_renderer [FOLDER]`

mod vello;

use std::path::PathBuf;

use kinetype::{Color, Layer, SceneSpec, Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).map_or_else(|| PathBuf::from("vello"), PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    for preset in ["mask-rise", "decode", "wipe"] {
        let title = Layer::text("Any renderer").style(Style::new().font_weight(700.0)).named_preset(preset);
        let scene = SceneSpec::new().size(960, 270).background(Color::BLACK).layer(title).build()?;
        let (mut renderer, mut painter) = (scene.renderer(), vello::GlyphPainter::new(&scene)?);
        for frame in 0..scene.frame_count() {
            let list = renderer.display_list(scene.frame_rate().time_of(frame))?;
            painter.draw(&list).save(folder.join(format!("{preset}-{frame:03}.png")))?;
        }
        println!("{} frames of {preset} are in {}", scene.frame_count(), folder.display());
    }
    Ok(())
}
