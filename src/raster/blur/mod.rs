//! Gaussian blur. A wide one is done on a coarse grid and enlarged, so its cost follows the pixels and not sigma.

mod axis;
mod kernels;
mod passes;

pub(super) use passes::Blur;
