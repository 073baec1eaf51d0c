//! What makes a blur look like light.
//!
//! A thin letter's blur is faint and a heavy one's drowns it, so each layer of a glow gets the gain that brings it to
//! a set brightness.

use super::cluster::Glyph;
use crate::display::Shape;
use crate::display::contour::{perimeter, signed_area};
use crate::text::style::Glow;

/// A wide halo and a tight core. For each: its sigma as a share of the radius, and its alpha at its brightest.
const LAYERS: [(f32, f32); 2] = [(0.5, 0.7), (0.14, 0.75)];
/// A glow in the letters' own colour is this much dimmer, so that they stand out from it.
const OWN_COLOR: f32 = 0.62;
const GREATEST_GAIN: f32 = 3.5;
/// About how far apart the stems of a text are, in ems.
const STEM_PITCH: f32 = 0.22;
/// The glyphs that are measured for their weight.
const SAMPLE: usize = 64;

/// The sigma in px and the gain of each layer, for stems `stem` px wide at an em of `font_size` px.
pub(crate) fn layers(glow: &Glow, stem: f32, font_size: f32, is_hollow: bool) -> [(f32, f32); 2] {
    // An outlined stem is two lines.
    let pitch = STEM_PITCH * font_size / if is_hollow { 2.0 } else { 1.0 };
    LAYERS.map(|(share, brightness)| {
        let sigma = glow.radius * share;
        // One stem's blur peaks at width / (sigma · √(2π)). A wider blur takes in its neighbours too.
        let peak = (0.4 * stem / sigma).max(stem / pitch).min(1.0);
        let brightness = brightness * if glow.color.is_some() { 1.0 } else { OWN_COLOR };
        (sigma, (brightness / peak).min(GREATEST_GAIN))
    })
}

/// The mean width in px of what glows: twice its area over its perimeter. It is endless where there are only emoji.
pub(crate) fn stem_width(glyphs: &[Glyph], is_hollow: bool) -> f32 {
    let (mut area, mut perimeter) = (0.0, 0.0);
    for Glyph { shapes, .. } in glyphs.iter().take(SAMPLE) {
        let (whole, hole) = (measure(shapes.outermost().unwrap_or(&shapes.fill)), measure(&shapes.fill));
        area += if is_hollow { whole.0 - hole.0 } else { whole.0 };
        perimeter += if is_hollow { whole.1 + hole.1 } else { whole.1 };
    }
    if perimeter > 0.0 { (2.0 * area / perimeter).max(0.0) } else { f32::INFINITY }
}

/// The area and the perimeter.
fn measure(shape: &Shape) -> (f32, f32) {
    (shape.contours().map(signed_area).sum::<f32>().abs(), shape.contours().map(perimeter).sum())
}
