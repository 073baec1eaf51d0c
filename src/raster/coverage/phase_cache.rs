//! Masks of small shapes on a grid of sub-pixel positions, mixed to give the mask at any position.
//!
//! Mixing keeps a shape's area and centre exact, where snapping to the grid would make slow motion judder.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};
use glam::{IVec2, Mat3};

use super::accumulator::Accumulator;
use super::key_map::KeyMap;
use crate::display::Shape;
use crate::raster::area::Area;
use crate::raster::mask::{Arena, Slot};

/// Positions are rounded to one of this many steps in a pixel.
pub(super) const SUBPIXELS: i32 = 128;
/// The grid's steps in a pixel. Mixing across one is off by at most a quarter of it: 3% of a pixel's coverage.
const PHASES: i32 = 8;
/// The positions in one step of the grid. Its square, the sum of the four weights, must be 256.
const STEP: i32 = SUBPIXELS / PHASES;
/// The cache is emptied when it holds this many bytes, or this many shapes.
const CAPACITY: usize = 8 << 20;
const MOST_SHAPES: usize = 1 << 13;

/// Where each of a shape's masks starts in the arena, by row and column of the grid; 0 until it is needed.
type Starts = [[u32; PHASES as usize + 1]; PHASES as usize + 1];

#[derive(Default)]
pub(super) struct PhaseCache {
    shapes: KeyMap<u64, Starts>,
    arena: Arena,
}

impl PhaseCache {
    /// The pixels that `shape` may touch when moved by less than one.
    #[inline]
    pub(super) fn area(shape: &Shape) -> Area {
        let at_rest = Area::around(shape.bounds());
        Area { max: at_rest.max + 1, ..at_rest }
    }

    /// Writes the coverage of `area`, the shape's [own](Self::area), by `shape` moved by `position` [`SUBPIXELS`].
    pub(super) fn mix(
        &mut self,
        level: Level,
        accumulator: &mut Accumulator,
        shape: &Shape,
        area: Area,
        position: IVec2,
        out: &mut [u8],
    ) {
        if self.arena.used() > CAPACITY || self.shapes.len() > MOST_SHAPES {
            self.shapes.clear();
            self.arena.clear();
        }
        let starts = self.shapes.entry(shape.id()).or_default();
        let (cell, within) = (position / STEP, position % STEP);
        let mut slots = [Slot { start: 0, area }; 4];
        for (slot, corner) in slots.iter_mut().zip([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]) {
            // A corner of no weight is not worth rasterizing.
            let phase = cell + corner.min(within);
            let start = &mut starts[phase.y as usize][phase.x as usize];
            if *start == 0 {
                let (slot, bytes) = self.arena.allocate(area);
                accumulator.rasterize(
                    level,
                    shape,
                    Mat3::from_translation(phase.as_vec2() / PHASES as f32),
                    area,
                    bytes,
                );
                *start = slot.start as u32;
            }
            slot.start = *start as usize;
        }
        let bytes = |index: usize| self.arena.mask(slots[index]).bytes_from(area.min.x, area.min.y);
        let masks = [bytes(0), bytes(1), bytes(2), bytes(3)];
        let (near, far) = ((STEP - within).as_u16vec2(), within.as_u16vec2());
        let weights = [near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y];
        let out = &mut out[..area.pixel_count().next_multiple_of(32)];
        dispatch!(level, simd => weigh(simd, masks, weights, out));
    }
}

/// Writes the mean of `masks`, by `weights` that add up to 256.
#[inline(always)]
fn weigh<S: Simd>(simd: S, masks: [&[u8]; 4], weights: [u16; 4], out: &mut [u8]) {
    let (out, _) = out.as_chunks_mut::<32>();
    let masks = masks.map(|mask| &mask.as_chunks::<32>().0[..out.len()]);
    for (index, out) in out.iter_mut().enumerate() {
        let (mut even, mut odd) = (u16x16::splat(simd, 128), u16x16::splat(simd, 128));
        for (mask, weight) in masks.iter().zip(weights) {
            let pairs = u16x16::load_array(simd, bytemuck::cast(mask[index]));
            even += (pairs & 0xff) * weight;
            odd += (pairs >> 8) * weight;
        }
        ((even >> 8) | (odd & 0xff00)).to_bytes().store_array(out);
    }
}
