//! A figure becomes a mask. `rasterizer` chooses the route, and the hot loops are in `accumulator`.

mod accumulator;
mod key_map;
mod mask_cache;
mod particles;
mod phase_cache;
mod projection;
mod rasterizer;
mod slopes;
mod union_cache;

pub(super) use rasterizer::Rasterizer;
pub(super) use slopes::{FLAT, FULL_SLOPE};
