//! The built-in templates, for the start page: their texts, and small frames of each, one under another.

use glam::{UVec2, Vec2};
use serde_json::{Value, json};

use crate::export::Region;
use crate::export::png::PngEncoder;
use crate::raster::Surface;
use crate::scene::{FrameRenderer, FrameSource};
use crate::{Compression, Fonts, Rect, Result, Scene, SceneSpec, View};

/// A frame's size in px.
const SIZE: UVec2 = UVec2::new(320, 180);
const FRAMES: u32 = 64;
/// Seconds that the frames span. A template of up to twice that is shown faster, and of a longer one a part.
const SECONDS: f64 = 4.0;

pub(super) fn describe() -> Result<Value> {
    let entry = |name: &str| {
        let source = SceneSpec::builtin_source(name)?;
        let spec = SceneSpec::parse(name, source)?;
        Ok(json!({ "name": name, "description": spec.get_description(), "source": source }))
    };
    let templates: Vec<Value> = SceneSpec::builtin_names().map(entry).collect::<Result<_>>()?;
    Ok(json!({ "templates": templates, "frames": FRAMES, "seconds": SECONDS }))
}

/// As a PNG file. A still has only the frame in which the entrances have finished.
pub(super) fn draw(name: &str, is_still: bool, fonts: &Fonts) -> Result<Vec<u8>> {
    let scene = SceneSpec::parse(name, SceneSpec::builtin_source(name)?)?.build_with(fonts)?.without_motion_blur();
    let (still, duration) = (scene.still_time(), scene.duration());
    let (start, length) = if duration > 2.0 * SECONDS { (still - SECONDS / 2.0, SECONDS) } else { (0.0, duration) };
    let step = |frame: u32| start.max(0.0) + length * f64::from(frame) / f64::from(FRAMES);
    let times: Vec<f64> = if is_still { vec![still] } else { (0..FRAMES).map(step).collect() };

    let mut renderer = scene.with_view(close_up(&scene)?)?.renderer();
    let mut strip = Surface::new(SIZE.x, SIZE.y * times.len() as u32, scene.background().to_srgb8());
    for (frame, time) in (0..).zip(times) {
        Region::of_size(SIZE.into()).copy(renderer.render_surface(time)?, &mut strip, UVec2::new(0, frame * SIZE.y));
    }
    let mut png = Vec::new();
    PngEncoder::default().encode(&strip, Compression::Fast, &mut png);
    Ok(png)
}

/// The whole canvas, or for what lies over a video, the part that it takes: a lower third would be too small to read.
fn close_up(scene: &Scene) -> Result<View> {
    let (canvas, frame) = (UVec2::from(scene.canvas_size()).as_vec2(), SIZE.as_vec2());
    let ink = scene.renderer().bounds(scene.still_time())?;
    let shown = if scene.background().a > 0.0 || ink.is_empty() { Rect { min: Vec2::ZERO, max: canvas } } else { ink };
    let scale = (frame / (shown.size() * 1.35)).min_element().min(0.5).max((frame / canvas).max_element());
    let size = frame / scale;
    let corner = (shown.point(Vec2::splat(0.5)) - size / 2.0).min(canvas - size).max(Vec2::ZERO);
    Ok(View::new().region(corner.x, corner.y, size.x, size.y).scale(scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lower_third_fills_most_of_its_still_and_no_file_is_taken_for_a_template() {
        let png = draw("lower-third", true, &Fonts::new()).unwrap();
        let still = image::load_from_memory(&png).unwrap().into_rgba8();
        assert_eq!(still.dimensions(), SIZE.into());
        let inked = (0..SIZE.x).filter(|&x| (0..SIZE.y).any(|y| still.get_pixel(x, y)[3] > 0)).count();
        assert!((200..300).contains(&inked), "{inked}");
        assert!(draw("templates/quote.json", true, &Fonts::new()).is_err());
    }
}
