//! What is drawn. Each workload here is white Inter Bold, centred on a transparent canvas, at 30 frames a second.

use std::path::{Path, PathBuf};

use kinetype::preset::Preset;
use kinetype::{Color, Layer, Scene, SceneSpec, Style};

use crate::Result;

pub struct Workload {
    pub name: &'static str,
    pub text: &'static str,
    pub size: (u32, u32),
    /// In px.
    pub font_size: f32,
    /// In px. The stroke is black.
    pub stroke_width: f32,
    pub seconds: f64,
}

pub const TITLE: Workload = Workload {
    name: "title",
    text: "The quick brown fox jumps over",
    size: (1920, 1080),
    font_size: 96.0,
    stroke_width: 0.0,
    seconds: 4.0,
};
pub const PARAGRAPH: Workload = Workload {
    name: "paragraph",
    text: include_str!("../workloads/paragraph.txt").trim_ascii_end(),
    font_size: 26.0,
    seconds: 2.0,
    ..TITLE
};
pub const POSTER: Workload = Workload {
    name: "poster",
    text: "Grand Opening\nFriday at 8 pm",
    size: (3840, 2160),
    font_size: 360.0,
    stroke_width: 10.0,
    seconds: 2.0,
};
pub const GLOW: Workload = Workload { name: "glow", seconds: 2.0, ..TITLE };

/// A file of the repository.
pub fn file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn font_file() -> PathBuf {
    file("fonts/InterVariable.ttf")
}

/// One of the presets in `benches/workloads`.
pub fn preset(name: &str) -> Result<Preset> {
    Ok(Preset::parse(name, &std::fs::read_to_string(file(&format!("benches/workloads/{name}.json")))?)?)
}

/// The paragraph, over and over, in one line of `characters`.
pub fn prose(characters: usize) -> String {
    PARAGRAPH.text.chars().chain([' ']).cycle().take(characters).collect()
}

impl Workload {
    pub fn layer(&self, text: &str) -> Layer {
        // Read from its file each time, since the built-in font's outlines would be remembered from round to round.
        let style = Style::new().font(font_file().to_string_lossy()).font_size(self.font_size).font_weight(700.0);
        Layer::text(text).style(style.stroke(self.stroke_width, Color::BLACK))
    }

    pub fn spec(&self) -> Result<SceneSpec> {
        let layer = self.layer(self.text).preset(preset(self.name)?);
        Ok(SceneSpec::new().size(self.size.0, self.size.1).duration(self.seconds).layer(layer))
    }

    pub fn scene(&self) -> Result<Scene> {
        Ok(self.spec()?.build()?)
    }
}
