//! A style's shadows and glows, as blurred copies of the characters.

use glam::Vec2;

use super::cluster::Glyph;
use crate::{AnimationFrameData, Color, Style};

/// A copy of the characters that lies under them: a shadow, or one layer of a glow.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shadow {
    /// In px, whichever way the character is turned.
    pub(crate) offset: Vec2,
    /// In px.
    pub(crate) sigma: f32,
    /// Without one, each character's own.
    pub(crate) color: Option<Color>,
    /// Multiplies the alpha after the blur.
    pub(crate) gain: f32,
    /// Whether it comes from the stroke alone, as the glow of letters with no fill does.
    pub(crate) is_hollow: bool,
}

/// The style's shadows and glows, from the bottom up. The track's shadow lies between the two lists.
#[derive(Clone)]
pub(crate) struct Shadows {
    pub(crate) shadows: Vec<Shadow>,
    pub(crate) glows: Vec<Shadow>,
}

impl Shadow {
    fn new(offset: Vec2, blur_radius: f32, color: Option<Color>) -> Self {
        Self { offset, sigma: blur_radius / 2.0, color, gain: 1.0, is_hollow: false }
    }

    #[inline]
    pub(crate) fn of_track(data: &AnimationFrameData) -> Option<Self> {
        (data.shadow_color.a > 0.0).then(|| Self::new(data.shadow_offset, data.shadow_blur, Some(data.shadow_color)))
    }
}

impl Shadows {
    /// For `glyphs` whose em is `font_size` px.
    pub(crate) fn new(style: &Style, glyphs: &[Glyph], font_size: f32) -> Self {
        let is_hollow = style.color.a <= 0.0 && style.fill.is_none();
        let shadows = style.shadow.iter().rev().map(|shadow| Shadow::new(shadow.offset, shadow.blur, shadow.color));
        let glows = style.glow.iter().rev().filter(|glow| glow.radius > 0.0).flat_map(|glow| {
            let layers = super::glow::layers(glow, super::glow::stem_width(glyphs, is_hollow), font_size, is_hollow);
            layers.map(|(sigma, gain)| Shadow { offset: Vec2::ZERO, sigma, color: glow.color, gain, is_hollow })
        });
        Self { shadows: shadows.collect(), glows: glows.collect() }
    }

    pub(crate) fn level_count(&self) -> usize {
        self.shadows.len() + 1 + self.glows.len()
    }

    /// What a character with `data` casts at `level`, counted from the bottom.
    #[inline]
    pub(crate) fn at(&self, level: usize, data: &AnimationFrameData) -> Option<Shadow> {
        match level.checked_sub(self.shadows.len()) {
            None => Some(self.shadows[level]),
            Some(0) => Shadow::of_track(data),
            Some(glow) => Some(self.glows[glow - 1]),
        }
    }

    /// All that a character with `data` casts.
    pub(crate) fn of(&self, data: &AnimationFrameData) -> impl Iterator<Item = Shadow> {
        self.shadows.iter().chain(&self.glows).copied().chain(Shadow::of_track(data))
    }
}
