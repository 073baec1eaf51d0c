//! What is done to coverage before it is painted: knocking out, wiping and clipping.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u8x32};
use glam::{Vec2, Vec3};

use super::area::Area;
use super::lanes;
use super::mask::{Arena, Mask};
use crate::Rect;
use crate::display::transformed_bounds;
use crate::display::{ClipRect, Wipe};

/// The part of `window` that `clip` leaves.
#[inline]
pub(super) fn clip_window(clip: Option<&ClipRect>, window: Area) -> Area {
    let Some(clip) = clip else { return window };
    window.intersection(Area::around(transformed_bounds(clip.rect, clip.transform.into())))
}

/// The share of a pixel that is inside the left, right, top and bottom edge.
fn edge_ramps(clip: &ClipRect) -> [Ramp; 4] {
    let inverse = clip.transform.inverse();
    let across = inverse.matrix2.row(0).extend(inverse.translation.x);
    let down = inverse.matrix2.row(1).extend(inverse.translation.y);
    let Rect { min, max } = clip.rect;
    let inwards = [across - min.x * Vec3::Z, max.x * Vec3::Z - across, down - min.y * Vec3::Z, max.y * Vec3::Z - down];
    inwards.map(|depth| Ramp::new(depth / depth.truncate().length() + 0.5 * Vec3::Z))
}

/// A linear function of (x, y, 1) on the canvas, held within 0 … 1.
#[derive(Clone, Copy)]
struct Ramp(Vec3);

impl Ramp {
    const ONE: Self = Self(Vec3::Z);

    /// Numbers that could overflow give a ramp that is 0 or 1 everywhere.
    fn new(function: Vec3) -> Self {
        const STEEPEST: f32 = 1e20;
        let usable = function.abs().cmplt(Vec3::splat(STEEPEST)).all();
        Self(if usable { function } else { Vec3::Z * f32::from(function.z > 0.0) })
    }

    fn of_wipe(wipe: &Wipe) -> Self {
        let rise = wipe.opaque - wipe.clear;
        let gradient = rise / rise.length_squared();
        Self::new(gradient.extend(-gradient.dot(wipe.clear)))
    }

    fn is_one_in(self, area: Area) -> bool {
        let centers = area.to_rect().inflated(Vec2::splat(-0.5));
        centers.corners().iter().all(|corner| self.0.dot(corner.extend(1.0)) >= 1.0)
    }

    #[inline(always)]
    fn at<S: Simd>(self, x: f32x8<S>, y: f32) -> f32x8<S> {
        (x * self.0.x + (y * self.0.y + self.0.z)).max(0.0).min(1.0)
    }
}

/// `mask` after `wipe` and `clip`.
#[inline]
pub(super) fn trim<'a>(
    level: Level,
    mask: Mask<'a>,
    wipe: Option<&Wipe>,
    clip: Option<&ClipRect>,
    arena: &'a mut Arena,
) -> Mask<'a> {
    if wipe.is_none() && clip.is_none() {
        return mask;
    }
    let (wipe, edges) = (wipe.map_or(Ramp::ONE, Ramp::of_wipe), clip.map_or([Ramp::ONE; 4], edge_ramps));
    if edges.iter().chain([&wipe]).all(|ramp| ramp.is_one_in(mask.area())) {
        return mask;
    }
    arena.clear();
    let (slot, out) = arena.allocate(mask.area());
    dispatch!(level, simd => attenuate(simd, mask, wipe, edges, out));
    arena.mask(slot)
}

#[inline(always)]
fn attenuate<S: Simd>(simd: S, mask: Mask<'_>, wipe: Ramp, [left, right, top, bottom]: [Ramp; 4], out: &mut [u8]) {
    let (area, width) = (mask.area(), mask.area().width());
    // A level mask leaves most rows as they are.
    let is_level = [left, right, wipe].iter().all(|ramp| ramp.is_one_in(area)) && top.0.x == 0.0 && bottom.0.x == 0.0;
    for (index, row) in area.rows().enumerate() {
        let (bytes, y) = (mask.bytes_from(area.min.x, row), row as f32 + 0.5);
        if is_level && [top, bottom].iter().all(|ramp| y * ramp.0.y + ramp.0.z >= 1.0) {
            copy(bytes, &mut out[index * width..], 0..width);
            continue;
        }
        for column in (0..width).step_by(8) {
            let x = lanes::offsets(simd) + ((area.min.x + column as i32) as f32 + 0.5);
            let across = (left.at(x, y) + right.at(x, y) - 1.0).max(0.0);
            let down = (top.at(x, y) + bottom.at(x, y) - 1.0).max(0.0);
            let coverage = lanes::to_floats(simd, lanes::read_eight(&bytes[column..]));
            let trimmed = lanes::to_bytes(coverage * across * down * wipe.at(x, y));
            out[index * width + column..][..8].copy_from_slice(&trimmed);
        }
    }
}

/// The coverage to give `outer` so that, once `inner` is drawn over it at `alpha`, it shows only outside `inner`.
pub(super) fn knock_out<'a>(
    level: Level,
    outer: Mask<'a>,
    inner: Mask<'_>,
    alpha: f32,
    arena: &'a mut Arena,
) -> Mask<'a> {
    let Some(inner) = inner.cropped(outer.area()) else { return outer };
    arena.clear();
    let (slot, out) = arena.allocate(outer.area());
    let alpha = if alpha > 0.0 { alpha.min(1.0) } else { 0.0 };
    dispatch!(level, simd => subtract(simd, outer, inner, alpha, out));
    arena.mask(slot)
}

/// Writes (outer − inner) / (1 − alpha · inner). `inner` lies within `outer`.
#[inline(always)]
fn subtract<S: Simd>(simd: S, outer: Mask<'_>, inner: Mask<'_>, alpha: f32, out: &mut [u8]) {
    let (area, hole) = (outer.area(), inner.area());
    let (before, chunks) = ((hole.min.x - area.min.x) as usize, hole.width().div_ceil(32));
    let last = u8x32::from_fn(simd, |lane| if (chunks - 1) * 32 + lane < hole.width() { u8::MAX } else { 0 });
    for (index, y) in area.rows().enumerate() {
        let (outers, out) = (outer.bytes_from(area.min.x, y), &mut out[index * area.width()..]);
        if !hole.rows().contains(&y) {
            copy(outers, out, 0..area.width());
            continue;
        }
        copy(outers, out, 0..before);
        let inners = &inner.bytes_from(hole.min.x, y).as_chunks::<32>().0[..chunks];
        let pairs = inners.iter().zip(outers[before..].as_chunks::<32>().0);
        for (chunk, ((inner, outer), out)) in pairs.zip(out[before..].as_chunks_mut::<32>().0).enumerate() {
            let inner = u8x32::load_array_ref(simd, inner);
            *out =
                ring(u8x32::load_array_ref(simd, outer), if chunk + 1 == chunks { inner & last } else { inner }, alpha);
        }
        copy(outers, out, before + chunks * 32..area.width());
    }
}

/// Copies `columns`, and may spill into a mask's slack after them.
#[inline(always)]
fn copy(from: &[u8], to: &mut [u8], columns: Range<usize>) {
    for column in columns.step_by(32) {
        to[column..][..32].copy_from_slice(&from[column..][..32]);
    }
}

#[inline(always)]
fn ring<S: Simd>(outer: u8x32<S>, inner: u8x32<S>, alpha: f32) -> [u8; 32] {
    let (simd, hidden) = (outer.token(), inner.simd_eq(u8::MAX));
    let mut unchanged = inner.simd_eq(0);
    if alpha == 1.0 {
        unchanged |= outer.simd_eq(u8::MAX);
    }
    if (hidden | unchanged).all_true() {
        return hidden.select(u8x32::splat(simd, 0), outer).to_array();
    }
    let [outer, inner]: [[u64; 4]; 2] = bytemuck::cast([outer.to_array(), inner.to_array()]);
    let mut ring = [[0; 8]; 4];
    for (index, ring) in ring.iter_mut().enumerate() {
        let (outer, inner) = (lanes::to_floats(simd, outer[index]), lanes::to_floats(simd, inner[index]));
        *ring = lanes::to_bytes((outer - inner) / (inner * (-alpha / 255.0) + 1.0).max(1e-3));
    }
    bytemuck::cast(ring)
}
