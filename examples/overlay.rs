//! Draws a title over a picture that the program owns, as a video pipeline would for each of its frames:
//! `cargo run --release --example overlay -- overlay.png`

use std::error::Error;

use kinetype::image::{Rgba, RgbaImage};
use kinetype::preset::Preset;
use kinetype::{AlphaMode, Anchor, Layer, SceneSpec, Style};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "overlay.png".to_owned());
    let (width, height) = (1280, 720);
    let mut picture = RgbaImage::from_fn(width, height, |x, y| Rgba([(x / 8) as u8, 40, 200 - (y / 6) as u8, 255]));

    let caption = Layer::markup("It is <b><wave>so</wave></b> cold").style(Style::new().font_size(90.0));
    let caption = caption.anchor(Anchor::Bottom).preset(Preset::load("pop")?);
    let scene = SceneSpec::new().size(width, height).layer(caption).build()?;

    // One renderer serves every frame, and touches only the pixels under the text.
    let mut renderer = scene.renderer();
    renderer.render(0.6)?.composite_over(&mut picture, width as usize * 4, AlphaMode::Straight)?;
    picture.save(&path)?;
    println!("wrote {path}");
    Ok(())
}
