//! The pass that draws strokes.

use super::brush::{Brush, Manner};
use super::coat::{Coat, replaced};
use super::stage::Tableau;
use crate::Color;
use crate::raster::Effects;

/// A stroke at least this wide on the canvas, in px, covers every pixel that the edge inside it crosses.
const SOLID_WIDTH: f32 = 2.0;

impl Tableau<'_> {
    /// The colour of the stroke at `level`, counted from the inside.
    pub(super) fn stroke_color(&self, piece: u32, level: usize) -> Color {
        let color = self.artwork.strokes[level].color;
        if level == 0 { replaced(color, self.data(piece).stroke_color) } else { color }
    }

    fn stroke_width(&self, piece: u32, level: usize) -> f32 {
        self.artwork.strokes[level].width + if level == 0 { self.data(piece).stroke_width } else { 0.0 }
    }

    /// Whether what is drawn over the stroke at `level` hides all of it that lies underneath.
    fn hides_stroke(&self, piece: u32, level: usize, manner: &Manner) -> bool {
        let (least_scale, _) = self.pose(piece).stretch(self.piece(piece).cell.min);
        manner.fill_opacity() >= 1.0
            && manner.effects.wipe.is_none()
            && manner.effects.blur == Effects::NONE.blur
            && !self.artwork.has_pictures
            && self.stroke_width(piece, level) * least_scale >= SOLID_WIDTH
            && self.coat(piece).is_opaque()
            && (0..level).all(|inner| self.stroke_color(piece, inner).a >= 1.0)
    }

    /// The alpha of what lies just inside the stroke at `level`.
    fn alpha_inside(&self, piece: u32, level: usize, manner: &Manner) -> f32 {
        match (0..level).rfind(|&inner| self.stroke_width(piece, inner) > 0.0) {
            Some(inner) => self.stroke_color(piece, inner).a * manner.opacity,
            None => self.coat(piece).tint.a * manner.fill_opacity(),
        }
    }
}

impl Brush<'_, '_> {
    /// Draws every stroke of `clusters`, the outermost of them all first.
    pub(super) fn strokes<'c>(&mut self, clusters: impl Iterator<Item = &'c [u32]> + Clone) {
        for (level, stroke) in self.tableau.artwork.strokes.iter().enumerate().rev() {
            if stroke.width > 0.0 || self.tableau.widening() > 0.0 {
                self.tableau.tiers(clusters.clone()).for_each(|tier| self.stroke(tier, level));
            }
        }
    }

    fn stroke(&mut self, pieces: &[u32], level: usize) {
        let tableau = self.tableau;
        let manner = tableau.manner(pieces[0]);
        let is_hidden = pieces.iter().all(|&piece| tableau.hides_stroke(piece, level, &manner));
        for run in pieces.chunk_by(|&a, &b| tableau.stroke_color(a, level) == tableau.stroke_color(b, level)) {
            self.add_outer(run, &manner, |form| Some(&form.strokes[level]));
            if !is_hidden {
                self.add_inner(pieces, &manner, |form| form.outermost_of(level).or(Some(&form.fill)));
            }
            if manner.solidity.is_some() && level > 0 {
                // Strokes that are being written lie on both sides of the outline, and do not hold the fill.
                self.add_inner(pieces, &manner, |form| Some(&form.fill));
            }
            let coat = Coat::solid(tableau.stroke_color(run[0], level));
            self.flush(&coat, manner.opacity, tableau.alpha_inside(run[0], level, &manner), &manner);
        }
    }
}
