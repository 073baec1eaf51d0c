//! Shapes and paints become spans of pixels. Nothing here knows of text or time.
//!
//! A draw on a [`Canvas`] has three stages: `coverage` turns a [`Figure`] into a mask, `effects` trims the mask, and
//! `color` lays a [`Paint`] through it on a [`Surface`].
//!
//! Kernels use only exactly rounded arithmetic, and caches hold only pure functions of their keys, so the pixels are
//! the same at every SIMD level and in every state of the caches.

mod area;
mod blur;
mod canvas;
mod color;
mod coverage;
mod effects;
mod group;
mod lanes;
mod mask;
mod memory;
mod pixel;
mod shape;
mod surface;
#[cfg(test)]
mod tests;
mod transfer;

pub(crate) use skrifa::color::{CompositeMode, Extend};

pub(crate) use blur::blur_reach;
pub(crate) use canvas::Canvas;
pub(crate) use color::{ColorRamp, Gradient, Image, Paint, Source};
pub(crate) use coverage::transformed_bounds;
pub(crate) use effects::{ClipRect, Effects, Wipe};
pub(crate) use group::Composite;
pub(crate) use memory::prefetch;
pub(crate) use pixel::Pixel;
pub(crate) use shape::{Figure, Placed, Shape, ShapeBuilder, TOLERANCE};
pub(crate) use surface::{BLOCK, Surface};
pub(crate) use transfer::{Transfer, premultiply};
