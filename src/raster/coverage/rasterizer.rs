//! Turns a figure into a mask by the cheapest route. The route depends on the figure alone, never on a cache.

use fearless_simd::Level;
use glam::{IVec2, Mat3, Vec2, Vec3};

use super::accumulator::Accumulator;
use super::mask_cache::{MaskCache, MaskKey};
use super::phase_cache::{PhaseCache, SUBPIXELS};
use super::union_cache::UnionCache;
use crate::Rect;
use crate::display::{Figure, Shape, transformed_bounds};
use crate::display::{blur_reach, is_affine};
use crate::raster::area::Area;
use crate::raster::blur::Blur;
use crate::raster::mask::{Arena, Mask, Slot};

/// A shape that is only moved is mixed from cached masks if it has no more pixels than this.
const LARGEST_MIXED: usize = 40 * 40;
/// A mask with more pixels is not cached, and only the part that is seen is made.
const LARGEST_CACHED: usize = 1 << 20;

/// A mask that stays valid until the next [`Rasterizer::begin_draw`].
#[derive(Clone, Copy)]
pub(crate) enum Coverage {
    Cached(Slot),
    Passing(Slot),
}

#[derive(Default)]
pub(crate) struct Rasterizer {
    unions: UnionCache,
    routes: Routes,
}

impl Rasterizer {
    pub(crate) fn begin_frame(&mut self) {
        self.routes.cache.begin_frame();
    }

    #[inline]
    pub(crate) fn begin_draw(&mut self) {
        self.routes.cache.make_room();
        self.routes.passing.clear();
    }

    /// The coverage of `figure`, blurred by a [clamped](crate::display::clamp_sigma) `sigma`, unless none is within `window`.
    #[inline]
    pub(crate) fn cover(&mut self, level: Level, figure: Figure<'_>, sigma: Vec2, window: Area) -> Option<Coverage> {
        // Uniting parts costs far more than finding that none is seen, as most are in a long roll of credits.
        if figure.parts.len() > 1 && !may_be_seen(figure, sigma, window) {
            return None;
        }
        let placed = self.unions.merge(figure.parts).filter(|placed| !placed.shape.is_empty())?;
        let transform = Mat3 { z_axis: figure.transform * placed.offset.extend(1.0), ..figure.transform };
        self.routes.cover(Request { level, shape: placed.shape, transform, sigma }, window)
    }

    #[inline]
    pub(crate) fn mask(&self, coverage: Coverage) -> Mask<'_> {
        match coverage {
            Coverage::Cached(slot) => self.routes.cache.mask(slot),
            Coverage::Passing(slot) => self.routes.passing.mask(slot),
        }
    }
}

fn may_be_seen(figure: Figure<'_>, sigma: Vec2, window: Area) -> bool {
    let parts = figure.parts.iter().map(|part| part.shape.bounds().translated(part.offset));
    let sharp = transformed_bounds(parts.fold(Rect::EMPTY, Rect::union), figure.transform);
    // One more px allows for the rounding of a position.
    !Area::around(sharp.inflated(blur_reach(sigma) + 1.0)).intersection(window).is_empty()
}

#[derive(Clone, Copy)]
struct Request<'a> {
    level: Level,
    shape: &'a Shape,
    transform: Mat3,
    sigma: Vec2,
}

impl Request<'_> {
    /// The pixels that may get ink.
    fn area(&self) -> Area {
        let sharp = transformed_bounds(self.shape.bounds(), self.transform);
        Area::around(sharp.inflated(blur_reach(self.sigma)))
    }

    /// The translation, as whole pixels and [`SUBPIXELS`], if a mask can be moved by it.
    fn position(&self) -> Option<(IVec2, IVec2)> {
        // Adding this leaves no bits for a fraction, so it rounds: evenly on both sides of 0, and with no call.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let translation = self.transform.z_axis.truncate();
        let movable = is_affine(&self.transform) && translation.abs().cmplt(Vec2::splat(Area::REACH / 4.0)).all();
        let steps = (translation.as_dvec2() * f64::from(SUBPIXELS) + ROUNDER - ROUNDER).as_ivec2();
        movable.then_some((steps >> SUBPIXELS.ilog2(), steps & (SUBPIXELS - 1)))
    }

    fn is_only_moved(&self) -> bool {
        self.transform.x_axis == Vec3::X && self.transform.y_axis == Vec3::Y && self.sigma == Vec2::ZERO
    }
}

#[derive(Default)]
struct Routes {
    direct: Direct,
    phases: PhaseCache,
    cache: MaskCache,
    passing: Arena,
}

impl Routes {
    #[inline]
    fn cover(&mut self, request: Request<'_>, window: Area) -> Option<Coverage> {
        let Some((whole, fraction)) = request.position() else { return self.cover_window(request, window) };
        let is_seen = |area: Area| !area.translated(whole).intersection(window).is_empty();
        if request.is_only_moved() {
            let area = PhaseCache::area(request.shape);
            if area.pixel_count() <= LARGEST_MIXED {
                return is_seen(area).then(|| {
                    let (slot, out) = self.passing.allocate(area);
                    self.phases.mix(request.level, &mut self.direct.accumulator, request.shape, area, fraction, out);
                    Coverage::Passing(slot.translated(whole))
                });
            }
        }
        let z_axis = (fraction.as_vec2() / SUBPIXELS as f32).extend(1.0);
        let local = Request { transform: Mat3 { z_axis, ..request.transform }, ..request };
        let area = local.area();
        if area.pixel_count() > LARGEST_CACHED {
            return self.cover_window(request, window);
        }
        is_seen(area).then(|| {
            let key = MaskKey::new(local.shape, &local.transform, local.sigma);
            Coverage::Cached(self.cache.slot(key, area, |out| self.direct.render(local, area, out)).translated(whole))
        })
    }

    fn cover_window(&mut self, request: Request<'_>, window: Area) -> Option<Coverage> {
        let area = request.area().intersection(window);
        (!area.is_empty()).then(|| {
            let (slot, out) = self.passing.allocate(area);
            self.direct.render(request, area, out);
            Coverage::Passing(slot)
        })
    }
}

/// The route with no cache.
#[derive(Default)]
struct Direct {
    accumulator: Accumulator,
    blur: Blur,
    coarse: Arena,
}

impl Direct {
    fn render(&mut self, request: Request<'_>, area: Area, out: &mut [u8]) {
        let Request { level, shape, transform, sigma } = request;
        if sigma == Vec2::ZERO {
            return self.accumulator.rasterize(level, shape, transform, area, out);
        }
        // The shape is rasterized straight onto the blur's coarse grid.
        let grid = self.blur.begin(sigma, area, 1);
        let transform = grid.canvas_to_cells() * transform;
        let inked = Area::around(transformed_bounds(shape.bounds(), transform)).intersection(grid.cells);
        if !inked.is_empty() {
            self.coarse.clear();
            let (slot, bytes) = self.coarse.allocate(inked);
            self.accumulator.rasterize(level, shape, transform, inked, bytes);
            self.blur.set_coverage(self.coarse.mask(slot));
        }
        self.blur.finish_as_coverage(level, out);
    }
}
