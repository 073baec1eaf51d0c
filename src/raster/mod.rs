//! Shapes and paints become spans of pixels. Nothing here knows of text or time.
//!
//! A draw on a [`Canvas`] has three stages: `rasterizer` turns a [`Figure`] into a mask of coverage (the hot loop is
//! in `coverage`), `effects` trims the mask, and `blend` lays a [`Paint`] through it on a [`Surface`].
//!
//! Kernels use only exactly rounded arithmetic, and caches hold only pure functions of their keys, so the pixels are
//! the same at every SIMD level and in every state of the caches.

mod area;
mod blend;
mod blur;
mod canvas;
mod coverage;
mod effects;
mod figure;
mod gradient;
mod group;
mod image;
mod key_map;
mod lanes;
mod mask;
mod mask_cache;
mod modes;
mod offset;
mod paint;
mod phase_cache;
mod pixel;
mod projection;
mod rasterizer;
mod shape;
mod shape_builder;
mod surface;
#[cfg(test)]
mod tests;
mod transfer;
mod union_cache;

pub(crate) use skrifa::color::{CompositeMode, Extend};

pub(crate) use self::image::Image;
pub(crate) use blur::blur_reach;
pub(crate) use canvas::Canvas;
pub(crate) use effects::{ClipRect, Effects, Wipe};
pub(crate) use figure::{Figure, Placed};
pub(crate) use gradient::{ColorRamp, Gradient};
pub(crate) use group::Composite;
pub(crate) use paint::{Paint, Source};
pub(crate) use pixel::Pixel;
pub(crate) use projection::transformed_bounds;
pub(crate) use shape::{Shape, TOLERANCE};
pub(crate) use shape_builder::ShapeBuilder;
pub(crate) use surface::{BLOCK, Surface};
pub(crate) use transfer::Transfer;
