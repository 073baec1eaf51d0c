//! A preset's moving picture for the gallery: small frames on the user's own text, one under another.

use std::ops::Range;

use glam::UVec2;

use crate::export::Region;
use crate::export::png::PngEncoder;
use crate::preset::{Phase, Preset};
use crate::raster::Surface;
use crate::scene::{BoundLayer, FrameRenderer};
use crate::{Compression, Fonts, Layer, Result, Scene, SceneSpec, Style};

/// A frame's size in px: twice what the page shows.
const WIDTH: u32 = 240;
pub(super) const HEIGHT: u32 = 120;
pub(super) const FPS: u32 = 24;
/// A longer preset is shown faster.
const MOST_FRAMES: u32 = 96;
/// More would be too small to read.
const MOST_CHARACTERS: usize = 16;
/// Seconds for which the text is seen at rest, and for which it is gone.
const SEEN: f64 = 1.2;
const GONE: f64 = 0.15;

/// The start of a layer's text, or else of the scene's first, in its font.
/// It is white, to be seen on the page's dark cards.
pub(super) fn sample(scene: &Scene, layer: Option<&BoundLayer>) -> (String, Style) {
    let mut layers = layer.into_iter().chain(scene.layers().map(|layer| layer.bound()));
    let layer = layers.find(|layer| layer.content.layout().is_some());
    let characters = layer.map_or(&[][..], |layer| layer.content.characters());
    let first_line = &characters[..characters.iter().take(MOST_CHARACTERS + 1).take_while(|c| c.line() == 0).count()];
    let whole_words = |next: &crate::Character| first_line.iter().take_while(|c| c.word() < next.word()).count();
    let count = first_line.get(MOST_CHARACTERS).map(whole_words).filter(|&count| count > 0).unwrap_or(MOST_CHARACTERS);
    let text: String = first_line.iter().take(count).map(|character| character.text()).collect();
    let Some(Style { font, font_weight, italic, font_variation, lang, .. }) =
        layer.map(|layer| layer.style.clone()).filter(|_| !text.trim().is_empty())
    else {
        return ("Title".to_owned(), Style::new());
    };
    (text.trim().to_owned(), Style { font, font_weight, italic, font_variation, lang, ..Style::new() })
}

/// The strip of a preset on the [`sample`] of one of the scene's layers, as a PNG file.
pub(super) fn draw(scene: &Scene, layer: Option<&BoundLayer>, preset: Preset, fonts: &Fonts) -> Result<Vec<u8>> {
    let phase = preset.phase();
    let (text, style) = sample(scene, layer);
    let style = style.font_size(46.0).with("fit", "200x76")?.with("line_height", 1.1)?;
    let small =
        SceneSpec::new().size(WIDTH, HEIGHT).layer(Layer::text(&text).style(style).preset(preset)).build_with(fonts)?;

    let Range { start, end } = match phase {
        Phase::In => -GONE..small.duration() + SEEN,
        Phase::Out => -SEEN..small.duration() + GONE,
        _ => 0.0..small.duration(),
    };
    let frames = (((end - start) * f64::from(FPS)).round() as u32).clamp(1, MOST_FRAMES);
    let mut strip = Surface::new(WIDTH, HEIGHT * frames, [0; 4]);
    let mut renderer = small.renderer();
    for frame in 0..frames {
        let time = start + (end - start) * f64::from(frame) / f64::from(frames);
        let picture = renderer.render_surface(if phase == Phase::Out { time.max(0.0) } else { time })?;
        Region::of_size((WIDTH, HEIGHT)).copy(picture, &mut strip, UVec2::new(0, frame * HEIGHT));
    }
    let mut png = Vec::new();
    PngEncoder::default().encode(&strip, Compression::Fast, &mut png);
    Ok(png)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_the_first_few_whole_words() {
        for (text, expected) in [
            ("Hi there\nyou", "Hi there"),
            ("One two three fourteen", "One two three"),
            ("Donaudampfschifffahrt", "Donaudampfschiff"),
            (" ", "Title"),
        ] {
            let scene = SceneSpec::new().layer(Layer::text(text)).build().unwrap();
            assert_eq!(sample(&scene, None).0, expected);
        }
    }
}
