//! What shapes are filled with.

use glam::Mat3;

use super::gradient::{ColorRamp, Extend, Gradient};
use super::image::Image;
use crate::Color;

/// What shapes are filled with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Paint<'a> {
    /// Where its colours come from.
    pub source: PaintSource<'a>,
    /// Multiplies the source in linear light. Its alpha is the opacity.
    pub tint: Color,
    pub(crate) overlays: [Option<Overlay<'a>>; 2],
}

/// A paint over a paint, such as a shine. It replaces the colour by as much as its own alpha, and keeps the alpha.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Overlay<'a> {
    /// Where its colours come from.
    pub source: PaintSource<'a>,
    /// Multiplies the source in linear light.
    pub tint: Color,
}

/// Where a paint's colours come from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum PaintSource<'a> {
    /// White, so the tint is the colour.
    Solid,
    /// A gradient.
    #[non_exhaustive]
    Gradient {
        /// Its colours.
        ramp: &'a ColorRamp,
        /// Where they lie.
        geometry: Gradient,
        /// What lies beyond its ends.
        extend: Extend,
        /// From its own space to that of the shapes.
        transform: Mat3,
    },
    /// An image.
    #[non_exhaustive]
    Image {
        /// One of its pixels is one unit.
        image: &'a Image,
        /// What lies beyond its ends.
        extend: Extend,
        /// From its own space to that of the shapes.
        transform: Mat3,
    },
    /// White, with an image's alpha.
    #[non_exhaustive]
    ImageAlpha {
        /// One of its pixels is one unit.
        image: &'a Image,
        /// What lies beyond its ends.
        extend: Extend,
        /// From its own space to that of the shapes.
        transform: Mat3,
    },
}

impl<'a> Paint<'a> {
    pub(crate) const fn new(source: PaintSource<'a>) -> Self {
        Self { source, tint: Color::WHITE, overlays: [None, None] }
    }

    #[inline]
    pub(crate) const fn solid(color: Color) -> Self {
        Self { source: PaintSource::Solid, tint: color, overlays: [None, None] }
    }

    /// Its colour, if that is the same at every point.
    #[inline]
    pub fn color(&self) -> Option<Color> {
        matches!((&self.source, &self.overlays), (PaintSource::Solid, [None, None])).then_some(self.tint)
    }

    /// What lies over it, from the bottom up.
    pub fn overlays(&self) -> impl Iterator<Item = &Overlay<'a>> {
        self.overlays.iter().flatten()
    }
}
