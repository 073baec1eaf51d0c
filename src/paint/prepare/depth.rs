//! A style's extrusion, bevel and long shadow, and what a character's tracks make of them.

use glam::Vec2;

use crate::animation::direction;
use crate::display::LitBevel;
use crate::text::style::{Bevel, Extension};
use crate::{AnimationFrameData, Style, limits};

#[derive(Clone, Copy)]
pub(crate) struct Depth {
    pub(crate) extrude: Extension,
    pub(crate) long_shadow: Extension,
    bevel: Bevel,
}

/// A length in px, and a unit direction.
fn extended(style: Extension, added: f32, data: &AnimationFrameData) -> (f32, Vec2) {
    let length = style.length + added;
    (if length > 0.0 { length.min(limits::LENGTH) } else { 0.0 }, direction(style.angle + data.depth_angle))
}

impl Depth {
    pub(crate) fn new(style: &Style) -> Self {
        Self {
            extrude: style.extrude.as_deref().copied().unwrap_or(Extension::NONE),
            long_shadow: style.long_shadow.as_deref().copied().unwrap_or(Extension::NONE),
            bevel: style.bevel.as_deref().copied().unwrap_or(Bevel::NONE),
        }
    }

    /// Whether a character is extruded, or casts a long shadow.
    #[inline]
    pub(crate) fn extends(&self, data: &AnimationFrameData) -> bool {
        self.extrude.length + data.extrude > 0.0 || self.long_shadow.length + data.long_shadow > 0.0
    }

    /// A character's depth in px, and the direction in which that is seen from the front.
    pub(crate) fn extrusion(&self, data: &AnimationFrameData) -> (f32, Vec2) {
        extended(self.extrude, data.extrude, data)
    }

    /// The length in px of a character's long shadow, and its direction.
    pub(crate) fn long_shadow(&self, data: &AnimationFrameData) -> (f32, Vec2) {
        extended(self.long_shadow, data.long_shadow, data)
    }

    /// From the face to the back of a character at rest.
    pub(crate) fn rest_offset(&self) -> Vec2 {
        direction(self.extrude.angle) * self.extrude.length
    }

    /// A unit vector towards the light.
    pub(crate) fn light(&self, data: &AnimationFrameData) -> Vec2 {
        -direction(self.bevel.light_angle + data.light_angle)
    }

    /// From 0 for gloss to 1 for metal.
    pub(crate) fn metallic(&self, data: &AnimationFrameData) -> f32 {
        (f32::from(self.bevel.is_metal) + data.metallic).clamp(0.0, 1.0)
    }

    #[inline]
    pub(crate) fn is_beveled(&self, data: &AnimationFrameData) -> bool {
        self.bevel.width + data.bevel > 0.0
    }

    pub(crate) fn bevel(&self, data: &AnimationFrameData) -> Option<LitBevel> {
        self.is_beveled(data).then(|| LitBevel {
            width: (self.bevel.width + data.bevel).min(limits::BEVEL),
            is_chiseled: self.bevel.is_chiseled,
            light: self.light(data),
            metallic: self.metallic(data),
        })
    }
}
