//! Renders a title to PNG frames: `cargo run --release --example title -- out/`

use kinetype::preset::Preset;
use kinetype::{Export, Scene, Style};

fn main() -> kinetype::Result<()> {
    let folder = std::env::args().nth(1).unwrap_or_else(|| "out/".to_owned());
    let style = Style::new().font_size(160.0).font_weight(700.0).with("shadow", "0 8px 24px #0006")?;
    let scene = Scene::title("Hello, world", style, Preset::load("rise")?)?;
    let report =
        Export::new(folder).on_progress(|progress| eprint!("\r{}/{}", progress.done, progress.total)).run(&scene)?;
    eprintln!("\r{report}");
    Ok(())
}
