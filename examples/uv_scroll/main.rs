//! Scrolls a picture through the letters of a title, with a custom track that is loaded from JSON.
//!
//! `cargo run --release --example uv_scroll -- scroll.webp`

mod track;

use std::error::Error;
use std::f32::consts::TAU;

use kinetype::image::{Rgb, RgbImage};
use kinetype::{Export, Layer, SceneSpec, Style};

fn main() -> Result<(), Box<dyn Error>> {
    let output = std::env::args_os().nth(1).unwrap_or("scroll.webp".into());
    let folder = tempfile::tempdir()?;
    embers().save(folder.path().join("embers.png"))?;

    let style = Style::new().font_size(220.0).font_weight(900.0).with("fill", "url(embers.png)")?;
    let layer = Layer::text("MOLTEN").style(style).preset(track::preset()?);
    let scene = SceneSpec::new().folder(folder.path()).size(1280, 360).layer(layer).build()?;
    Export::new(&output).run(&scene)?;
    println!("wrote {} frames to {}", scene.frame_count(), output.display());
    Ok(())
}

/// Waves from red to gold, whose right edge meets the left.
fn embers() -> RgbImage {
    const SIZE: (u32, u32) = (1024, 256);
    RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
        let (u, v) = (TAU * x as f32 / SIZE.0 as f32, TAU * y as f32 / SIZE.1 as f32);
        let heat = 0.5 + 0.5 * (3.0 * u + v + 1.2 * (2.0 * u - v).sin()).sin();
        Rgb([215.0 + 40.0 * heat, 40.0 + 180.0 * heat, 20.0 + 90.0 * heat * heat].map(|level| level as u8))
    })
}
