//! Makes the deformed glyphs of a cluster. Strokes are deformed with their fill, as the parts of one picture.

use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};

use super::deformation::Deformation;
use super::drips::Drips;
use super::ragged::{EdgeCutter, RaggedEdge};
use crate::Rect;
use crate::animation::{Field, Rebuild};
use crate::display::{Lattice, Polygons, Shape, Stroking};
use crate::paint::picture::Picture;
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::derived::make_room;

/// A mosaic keeps the cells that have this share of ink. It is under a half, so that thin stems stay.
const MOSAIC_INK: f32 = 0.42;
/// A finer one than has so many cells in a glyph could not be told from the glyph.
const MOST_MOSAIC_CELLS: usize = 1 << 20;

/// All that is done to a cluster's outlines.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Recipe {
    pub(super) deformation: Option<Deformation>,
    pub(super) edge: Option<RaggedEdge>,
    /// The layer's px for one of the picture's.
    pub(super) pixel: f32,
}

/// One cluster's glyphs, which are kept until what they were made from changes.
#[derive(Default)]
pub(super) struct Deformed {
    recipe: Option<Recipe>,
    sources: Vec<Glyph>,
    pub(super) glyphs: Vec<Glyph>,
    /// What lies in the band along a wipe's edge.
    pub(super) bands: Vec<Glyph>,
}

/// The working storage for deforming.
#[derive(Default)]
pub(super) struct DeformScratch {
    outline: Polygons,
    spare: Polygons,
    shares: Vec<f32>,
    drips: Drips,
    cutter: EdgeCutter,
}

impl DeformScratch {
    pub(super) fn update(&mut self, recipe: &Recipe, sources: &[Glyph], out: &mut Deformed) {
        let is_same = out.sources.len() == sources.len() && out.sources.iter().zip(sources).all(|(a, b)| a.is(b));
        if is_same && out.recipe.as_ref() == Some(recipe) {
            return;
        }
        out.recipe = Some(*recipe);
        sources.clone_into(&mut out.sources);
        let band = recipe.edge.map_or(0.0, |edge| edge.band);
        // The band lies a px over the rest, which leaves no seam.
        let body = (band - recipe.pixel).max(0.0);
        let banded = if band > 0.0 { sources } else { &[] };
        for (glyphs, sources, nearest, furthest) in
            [(&mut out.glyphs, sources, body, None), (&mut out.bands, banded, 0.0, Some(band))]
        {
            make_room(glyphs, sources);
            for (glyph, source) in glyphs.iter_mut().zip(sources) {
                glyph.derive(source, |index, part, out| {
                    self.deform(recipe, source, index, part);
                    if let Some(edge) = &recipe.edge {
                        self.cutter.keep(edge, &self.outline, nearest, furthest, &mut self.spare);
                        std::mem::swap(&mut self.outline, &mut self.spare);
                    }
                    out.set_deformed(part, &self.outline, -source.origin);
                });
                move_bitmap(recipe, source, glyph);
            }
        }
    }

    /// Makes `outline` the `part` of `glyph` at `index`, deformed, in the layer's space.
    fn deform(&mut self, recipe: &Recipe, glyph: &Glyph, index: usize, part: &Shape) {
        self.outline.clear();
        self.outline.add(part.contours(), glyph.origin);
        let Some(deformation) = &recipe.deformation else { return };
        for (rebuild, field) in deformation.rebuilds() {
            match rebuild {
                Rebuild::Mosaic => self.mosaic(field, recipe.pixel),
                Rebuild::Drips => {
                    // A stroke goes round the drips of its fill. A pen's line and dashes have none.
                    let is_line = (1..glyph.shapes.all().count()).contains(&index);
                    let (body, margin) = match part.stroking {
                        Stroking::Dilated(radius) => (&glyph.shapes.fill, radius),
                        _ if is_line => continue,
                        _ => (part, 0.0),
                    };
                    self.spare.clear();
                    self.spare.add(body.contours(), glyph.origin);
                    self.drips.add(field, &self.spare, margin, 0.2 * recipe.pixel, &mut self.outline);
                }
            }
        }
        if deformation.step.is_finite() {
            self.spare.set_warped(&self.outline, deformation.step, |point| deformation.map(point));
            std::mem::swap(&mut self.outline, &mut self.spare);
        }
    }

    /// Rebuilds the outline from a rectangle for each run of inked cells.
    fn mosaic(&mut self, field: &Field, pixel: f32) {
        let side = field.value.x * field.em;
        let lattice = Lattice::over(self.outline.bounds(), field.anchor, side);
        if side < 0.5 * pixel || lattice.cell_count() > MOST_MOSAIC_CELLS {
            return;
        }
        self.outline.measure(lattice, &mut self.shares);
        self.outline.clear();
        // A full stop is smaller than a coarse cell, and still gets one.
        let least = self.shares.iter().copied().fold(1e-3, f32::max).min(MOSAIC_INK);
        let (mut cell, rows) = (0, self.shares.chunks(lattice.count.x.max(1) as usize));
        for run in rows.flat_map(|row| row.chunk_by(|a, b| (*a >= least) == (*b >= least))) {
            if run[0] >= least {
                self.outline.add_contour(lattice.cell(cell).union(lattice.cell(cell + run.len() - 1)).corners());
            }
            cell += run.len();
        }
    }
}

impl Recipe {
    /// Where its warps take a point.
    pub(super) fn map(&self, point: Vec2) -> Vec2 {
        self.deformation.as_ref().map_or(point, |deformation| deformation.map(point))
    }
}

/// Pixels cannot be bent, so a bitmap takes the transform that is nearest to the warps at the middles of its sides.
fn move_bitmap(recipe: &Recipe, source: &Glyph, glyph: &mut Glyph) {
    let frame = source.shapes.picture.as_ref().map_or(Rect::EMPTY, Picture::bounds);
    let Some(shapes) = Arc::get_mut(&mut glyph.shapes).filter(|_| frame.size().min_element() > 0.0) else { return };
    let [left, right, top, bottom] = [[0.0, 0.5], [1.0, 0.5], [0.5, 0.0], [0.5, 1.0]]
        .map(|side| recipe.map(frame.point(side.into()) + source.origin) - source.origin);
    let linear = Mat2::from_cols((right - left) / frame.size().x, (bottom - top) / frame.size().y);
    let shift = (left + right + top + bottom) / 4.0 - linear * frame.point(Vec2::splat(0.5));
    let transform = Affine2::from_mat2_translation(linear, shift).into();
    shapes.picture = shapes.picture.take().map(|picture| picture.with_image_moved(transform).unwrap_or(picture));
}
