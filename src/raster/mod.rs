//! A display list becomes spans of pixels. Nothing here knows of text or time.
//!
//! A draw on a [`Canvas`] has three stages: `coverage` turns a figure into a mask, `effects` trims the mask, and
//! `color` lays a paint through it on a [`Surface`].
//!
//! `damage` compares each display list with the one before, and only what differs is drawn again.
//!
//! Kernels use only exactly rounded arithmetic, and caches hold only pure functions of their keys, so the pixels are
//! the same at every SIMD level and in every state of the caches.

mod area;
mod blur;
mod canvas;
mod color;
mod coverage;
mod damage;
mod effects;
mod group;
mod lanes;
mod mask;
mod memory;
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "quick_wasm.rs")]
mod quick;
mod rgba;
mod samples;
mod surface;
#[cfg(test)]
mod tests;
mod transfer;
mod union;

pub(crate) use crate::display::pixel::Pixel;
pub(crate) use area::Area;
pub(crate) use canvas::Canvas;
pub(crate) use lanes::to_bytes;
pub(crate) use memory::prefetch;
pub(crate) use rgba::{channel, load};
pub(crate) use surface::{BLOCK, Block, Revision, Surface};
pub(crate) use transfer::{Transfer, premultiply};
