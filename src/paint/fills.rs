//! The pass that draws fills and pictures.

use glam::{Mat3, Vec2};

use super::artwork::Glyph;
use super::brush::{Brush, Manner, plain_fill};
use super::coat::{Coat, faded, own_color};
use super::contacts::{TOUCH, gap};
use super::form::Source;
use super::picture::Coloring;
use crate::raster::{Effects, Figure, Paint, Placed};
use crate::{AnimationFrameData, Color, Rect};

/// Whether `data` does no more to a fill than move and colour it.
#[inline]
fn is_plain(data: &AnimationFrameData) -> bool {
    data.blur == Vec2::ZERO && data.draw >= 1.0 && data.wipe >= 1.0 && data.shine == 0.0 && data.settings.mask.is_none()
}

impl Brush<'_, '_> {
    pub(super) fn fills<'c>(&mut self, clusters: impl Iterator<Item = &'c [u32]>) {
        let tableau = self.tableau;
        let is_solid = tableau.artwork.pattern.is_none() && !tableau.artwork.has_pictures;
        for cluster in clusters {
            // Most of most texts: one glyph in one colour, which needs nothing gathered.
            if is_solid
                && let &[piece] = cluster
                && let ([glyph], data) = (tableau.glyphs(piece), tableau.data(piece))
                && is_plain(data)
            {
                let parts = &[Placed { shape: &glyph.form.fill, offset: glyph.origin }];
                let paint = Paint::solid(faded(own_color(tableau.piece(piece), data), data.opacity));
                self.canvas.fill(Figure { parts, transform: tableau.pose(piece).transform }, &paint, &Effects::NONE);
            } else {
                self.fill(cluster);
            }
        }
    }

    /// Draws each run of one coat and one opacity, the faintest first.
    fn fill(&mut self, cluster: &[u32]) {
        let tableau = self.tableau;
        let mut later = cluster;
        while let [first, rest @ ..] = later {
            let (coat, manner) = (tableau.coat(*first), tableau.manner(*first));
            let is_same = |&&next: &&u32| tableau.data(next).opacity == manner.opacity && tableau.coat(next) == coat;
            let run;
            (run, later) = later.split_at(1 + rest.iter().take_while(is_same).count());
            self.add_outer(run, &manner, plain_fill);
            let later_alpha = self.leave_room(run, later, &manner);
            self.flush(&coat, manner.fill_opacity(), later_alpha, &manner);
            if manner.solidity.is_some() {
                self.add_outer(run, &manner, |form| plain_fill(form).and(Some(&form.pen)));
                self.flush(&coat, manner.opacity, 0.0, &manner);
            }
            if tableau.artwork.has_pictures {
                run.iter().for_each(|&piece| self.pictures(piece, &coat, &manner, None));
            }
        }
    }

    /// Adds the pieces of `later` that touch `run` to both lists of parts, and returns the alpha of their fill.
    ///
    /// Drawing the whole under that part of it is what joins two colours or two opacities with no seam.
    fn leave_room(&mut self, run: &[u32], later: &[u32], manner: &Manner) -> f32 {
        let tableau = self.tableau;
        let fill_bounds = |&piece: &u32| {
            let of_glyph = |glyph: &Glyph| glyph.form.fill.bounds().translated(glyph.origin);
            let bounds = tableau.glyphs(piece).iter().map(of_glyph).fold(Rect::EMPTY, Rect::union);
            bounds.translated(tableau.shift_from(manner.lead, piece))
        };
        let bounds = run.iter().map(fill_bounds).fold(Rect::EMPTY, Rect::union);
        let mut alpha = 1.0f32;
        for &piece in later.iter().filter(|piece| gap(bounds, fill_bounds(piece)) <= TOUCH) {
            self.add_inner(&[piece], manner, plain_fill);
            alpha = alpha.min(tableau.coat(piece).tint.a * tableau.data(piece).opacity);
        }
        self.parts.outer.extend_from_slice(&self.parts.inner);
        alpha * manner.solidity.unwrap_or(1.0)
    }

    /// Draws the pictures of `piece`, or their silhouettes in the colour `shadow`.
    pub(super) fn pictures(&mut self, piece: u32, coat: &Coat, manner: &Manner, shadow: Option<Color>) {
        let data = self.tableau.data(piece);
        // A picture has no outline to write, so it fades in.
        let opacity = manner.opacity * data.draw;
        for glyph in self.tableau.glyphs(piece) {
            let Some(picture) = &glyph.form.picture else { continue };
            let (transform, effects) = (manner.transform * Mat3::from_translation(glyph.origin), &manner.effects);
            let mut draw = |coloring: Coloring<'_>| picture.draw(self.canvas, transform, coloring, effects);
            match (shadow, &glyph.form.recipe.source) {
                (Some(color), _) => draw(Coloring::Silhouette(faded(color, opacity))),
                // Emoji keep their colours under a tint that is meant for the letters.
                (None, Source::Glyph { .. }) => {
                    draw(Coloring::Tinted(faded(Color::WHITE, opacity * data.color.a), None))
                }
                (None, _) => coat.apply(self.tableau.artwork, manner.transform, opacity, |paint| {
                    draw(Coloring::Tinted(paint.tint, paint.glaze));
                }),
            }
        }
    }
}
