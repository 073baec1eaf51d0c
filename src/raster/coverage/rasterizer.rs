//! Turns a figure into a mask by the cheapest route. The route depends on the figure alone, never on a cache.

use std::f32::consts::TAU;

use fearless_simd::Level;
use glam::{IVec2, Mat3, Vec2, Vec3};

use super::accumulator::Accumulator;
use super::mask_cache::{MaskCache, MaskKey};
use super::phase_cache::{PhaseCache, SUBPIXELS};
use super::projection::PRECISE_REACH;
use super::slopes::{Profile, Slopes};
use super::union_cache::UnionCache;
use crate::display::{Figure, PlacedShape, Relief, Shape, jacobian, transformed_bounds};
use crate::display::{blur_reach, is_affine, is_upright};
use crate::raster::area::Area;
use crate::raster::blur::Blur;
use crate::raster::mask::{Arena, Mask, Slot};
use crate::raster::union::add_coverage;
use crate::{Rect, limits};

/// A shape that is only moved is mixed from cached masks if it has no more pixels than this.
const LARGEST_MIXED: usize = 40 * 40;
/// A mask with more pixels is not cached, and only the part that is seen is made.
const LARGEST_CACHED: usize = 1 << 20;
/// A character of more shapes is a pile of marks. Their crossings would take far longer to resolve than to draw.
const MOST_SHAPES_UNITED: usize = 12;
/// A blur whose greatest coverage is below this rounds to nothing.
const FAINTEST: f32 = 0.4 / 255.0;

/// A mask that stays valid until the next [`Rasterizer::begin_draw`].
#[derive(Clone, Copy)]
pub(crate) enum Coverage {
    Cached(Slot),
    Passing(Slot),
    Full(Slot),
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
        if (figure.parts.len() > 1 || sigma != Vec2::ZERO) && !may_be_seen(figure, sigma, window) {
            return None;
        }
        if has_pile_of_marks(figure.parts) {
            return self.routes.cover_parts(level, figure, sigma, window);
        }
        let placed = self.unions.merge(figure.parts).filter(|placed| !placed.shape.is_empty())?;
        let transform = Mat3 { z_axis: figure.transform * placed.offset.extend(1.0), ..figure.transform };
        self.routes.cover(Request { level, shape: placed.shape, transform, sigma }, window)
    }

    /// What `relief` needs of `figure` within `window`: the weighted area of its facets, or its [slopes](Slopes::write)
    /// in a mask of twice the height.
    pub(crate) fn relief(
        &mut self,
        level: Level,
        figure: Figure<'_>,
        relief: Relief<'_>,
        sigma: Vec2,
        window: Area,
    ) -> Option<Coverage> {
        let placed = self.unions.merge(figure.parts)?;
        let transform = Mat3 { z_axis: figure.transform * placed.offset.extend(1.0), ..figure.transform };
        self.routes.relief(Request { level, shape: placed.shape, transform, sigma }, relief, window)
    }

    #[inline]
    pub(crate) fn mask(&self, coverage: Coverage) -> Mask<'_> {
        match coverage {
            Coverage::Cached(slot) => self.routes.cache.mask(slot),
            Coverage::Passing(slot) => self.routes.passing.mask(slot),
            Coverage::Full(slot) => self.routes.passing.full_mask(slot),
        }
    }
}

/// Around its parts, before its transform.
fn bounds_of(figure: Figure<'_>) -> Rect {
    figure.parts.iter().map(|part| part.shape.bounds().translated(part.offset)).fold(Rect::EMPTY, Rect::union)
}

fn may_be_seen(figure: Figure<'_>, sigma: Vec2, window: Area) -> bool {
    let sharp = transformed_bounds(bounds_of(figure), figure.transform);
    // Along each axis, a Gaussian leaves at most its peak times the ink's length.
    let greatest = ((sharp.size() + 1.0) / (sigma * TAU.sqrt())).min(Vec2::ONE).element_product();
    // One more px allows for the rounding of a position.
    greatest >= FAINTEST && !Area::around(sharp.inflated(blur_reach(sigma) + 1.0)).intersection(window).is_empty()
}

#[inline]
fn has_pile_of_marks(parts: &[PlacedShape<'_>]) -> bool {
    let later = parts.iter().skip(MOST_SHAPES_UNITED);
    later.zip(parts).any(|(last, first)| first.character().is_some() && first.character == last.character)
}

#[derive(Clone, Copy)]
struct Request<'a> {
    level: Level,
    shape: &'a Shape,
    transform: Mat3,
    sigma: Vec2,
}

/// What a blur needs to know of the ink under it.
struct Blurring {
    level: Level,
    /// Before `transform`.
    bounds: Rect,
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

    fn blurring(&self) -> Blurring {
        Blurring { level: self.level, bounds: self.shape.bounds(), transform: self.transform, sigma: self.sigma }
    }

    /// Whether it is an upright rectangle with no edge in `area`, as a plate or a photo over the whole canvas is.
    fn covers(&self, area: Area) -> bool {
        let (sharp, area) = (transformed_bounds(self.shape.bounds(), self.transform), area.to_rect());
        let is_plain = self.sigma == Vec2::ZERO && is_upright(&self.transform) && sharp.size().is_finite();
        is_plain && self.shape.is_rect() && sharp.intersection(area) == area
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
    part: Arena,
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

    fn relief(&mut self, request: Request<'_>, relief: Relief<'_>, window: Area) -> Option<Coverage> {
        let (planes, words) = match relief {
            Relief::Sides(facets) => (1, [facets.id, 0]),
            Relief::Bevel(bevel) => (2, [bevel.width.to_bits().into(), 1 + u64::from(bevel.is_chiseled)]),
        };
        let stored = |area: Area| Area { max: area.max.with_y(area.min.y + planes * area.height() as i32), ..area };
        if let Some((whole, fraction)) = request.position() {
            let z_axis = (fraction.as_vec2() / SUBPIXELS as f32).extend(1.0);
            let local = Request { transform: Mat3 { z_axis, ..request.transform }, ..request };
            let area = local.area();
            if (1..=LARGEST_CACHED).contains(&area.pixel_count()) {
                let key = MaskKey::new(local.shape, &local.transform, local.sigma).of(words);
                let slot =
                    self.cache.slot(key, stored(area), |out| self.direct.render_relief(local, relief, area, out));
                return Some(Coverage::Cached(slot.translated(whole)));
            }
        }
        let (area, whole) = (request.area().intersection(window), request.area().to_rect());
        // Facets are not cut to the window, so they have to be near it.
        let is_near = whole.min.abs().max(whole.max.abs()).max_element() < 8.0 * PRECISE_REACH;
        (!area.is_empty() && (is_near || planes == 2)).then(|| {
            let (slot, out) = self.passing.allocate(stored(area));
            self.direct.render_relief(request, relief, area, out);
            Coverage::Passing(slot)
        })
    }

    fn cover_window(&mut self, request: Request<'_>, window: Area) -> Option<Coverage> {
        let area = request.area().intersection(window);
        (!area.is_empty()).then(|| {
            if request.covers(area) {
                return Coverage::Full(self.passing.allocate_full(area));
            }
            let (slot, out) = self.passing.allocate(area);
            self.direct.render(request, area, out);
            Coverage::Passing(slot)
        })
    }

    /// Each pixel gets the greatest coverage of any part, which differs from the union's only where their edges meet.
    #[cold]
    fn cover_parts(&mut self, level: Level, figure: Figure<'_>, sigma: Vec2, window: Area) -> Option<Coverage> {
        let bounds = bounds_of(figure);
        let area = Area::around(transformed_bounds(bounds, figure.transform).inflated(blur_reach(sigma)));
        let area = Some(area.intersection(window)).filter(|area| !area.is_empty())?;
        let ((slot, out), scratch) = (self.passing.allocate(area), &mut self.part);
        let blurring = Blurring { level, bounds, transform: figure.transform, sigma };
        self.direct.render_with(blurring, area, out, |accumulator, transform, area, out| {
            out[..area.pixel_count()].fill(0);
            for part in figure.parts {
                let transform = transform * Mat3::from_translation(part.offset);
                let inked = Area::around(transformed_bounds(part.shape.bounds(), transform)).intersection(area);
                if !inked.is_empty() {
                    scratch.clear();
                    let (slot, bytes) = scratch.allocate(inked);
                    accumulator.rasterize(level, part.shape, transform, inked, bytes);
                    add_coverage(level, out, area, scratch.mask(slot), 1.0);
                }
            }
        });
        Some(Coverage::Passing(slot))
    }
}

/// The route with no cache.
#[derive(Default)]
struct Direct {
    accumulator: Accumulator,
    blur: Blur,
    coarse: Arena,
    slopes: Slopes,
}

impl Direct {
    fn render(&mut self, request: Request<'_>, area: Area, out: &mut [u8]) {
        self.render_with(request.blurring(), area, out, |accumulator, transform, area, out| {
            accumulator.rasterize(request.level, request.shape, transform, area, out)
        });
    }

    fn render_relief(&mut self, request: Request<'_>, relief: Relief<'_>, area: Area, out: &mut [u8]) {
        let Request { level, shape, transform, .. } = request;
        match relief {
            Relief::Sides(facets) => {
                self.render_with(request.blurring(), area, out, |accumulator, transform, area, out| {
                    accumulator.rasterize_facets(level, facets, transform, area, out)
                })
            }
            Relief::Bevel(bevel) => {
                let scale = jacobian(transform, shape.bounds().point(Vec2::splat(0.5))).determinant().abs().sqrt();
                let width = (bevel.width * scale).min(4.0 * limits::BEVEL);
                self.slopes.write(
                    level,
                    shape,
                    transform,
                    Profile { width, is_chiseled: bevel.is_chiseled },
                    area,
                    out,
                );
            }
        }
    }

    /// Blurs what `rasterize` makes under a transform.
    fn render_with(
        &mut self,
        Blurring { level, bounds, transform, sigma }: Blurring,
        area: Area,
        out: &mut [u8],
        rasterize: impl FnOnce(&mut Accumulator, Mat3, Area, &mut [u8]),
    ) {
        if sigma == Vec2::ZERO {
            return rasterize(&mut self.accumulator, transform, area, out);
        }
        // The shape is rasterized straight onto the blur's coarse grid.
        let grid = self.blur.begin(sigma, area, 1);
        let transform = grid.canvas_to_cells() * transform;
        let inked = Area::around(transformed_bounds(bounds, transform)).intersection(grid.cells);
        if !inked.is_empty() {
            self.coarse.clear();
            let (slot, bytes) = self.coarse.allocate(inked);
            rasterize(&mut self.accumulator, transform, inked, bytes);
            self.blur.set_coverage(self.coarse.mask(slot));
        }
        self.blur.finish_as_coverage(level, out);
    }
}
