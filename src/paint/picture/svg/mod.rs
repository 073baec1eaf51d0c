//! SVG files: `guard` reads one within its limits, and `convert` turns it into shapes that can each be animated. A pack
//! holds those shapes, so that WebAssembly needs no parser.

#[cfg(not(target_family = "wasm"))]
mod convert;
#[cfg(not(target_family = "wasm"))]
mod guard;
mod load;
mod paint;
mod shape;
mod stored;
mod tally;

pub(crate) use shape::{Svg, SvgGroup, SvgShape, Writing};
