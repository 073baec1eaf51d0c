//! The passes that draw strokes and fills.

use glam::Mat3;

use super::coat::{Coat, faded, replaced};
use super::contacts::{TOUCH, gap};
use super::form::{Form, Source, solidity};
use super::picture::Coloring;
use super::stage::Tableau;
use crate::raster::{Canvas, Effects, Figure, Placed, Shape};
use crate::{Color, Rect};

/// A stroke at least this wide on the canvas, in px, covers every pixel that the edge inside it crosses.
const SOLID_WIDTH: f32 = 2.0;

/// Lists of shapes, kept from one draw to the next.
#[derive(Default)]
pub(super) struct Parts<'a> {
    pub(super) outer: Vec<Placed<'a>>,
    /// What will be drawn over `outer`.
    pub(super) inner: Vec<Placed<'a>>,
}

impl Parts<'_> {
    /// The same storage, emptied, for shapes that live for another time.
    pub(super) fn recycle<'b>(self) -> Parts<'b> {
        // Collecting from a vector of the same layout keeps its allocation.
        let emptied = |parts: Vec<Placed<'_>>| parts.into_iter().map_while(|_| None).collect();
        Parts { outer: emptied(self.outer), inner: emptied(self.inner) }
    }
}

/// Draws clusters of one tableau.
pub(super) struct Brush<'a, 'b> {
    pub(super) tableau: Tableau<'a>,
    pub(super) canvas: &'b mut Canvas,
    pub(super) parts: &'b mut Parts<'a>,
}

/// What the pieces of a cluster share.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub(super) transform: Mat3,
    pub(super) effects: Effects,
    pub(super) opacity: f32,
    /// How much of the fill shows, while the outline is being written.
    pub(super) solidity: Option<f32>,
}

impl Manner {
    #[inline]
    pub(super) fn fill_opacity(&self) -> f32 {
        self.opacity * self.solidity.unwrap_or(1.0)
    }
}

impl<'a> Tableau<'a> {
    #[inline]
    pub(super) fn manner(&self, piece: u32) -> Manner {
        let data = self.data(piece);
        let solidity = (data.draw < 1.0).then(|| solidity(data.draw));
        Manner { transform: self.pose(piece).transform, effects: self.effects(piece), opacity: data.opacity, solidity }
    }

    /// Adds to `parts` the shape that `pick` takes from each glyph of `pieces`.
    #[inline]
    pub(super) fn add_shapes(
        &self,
        parts: &mut Vec<Placed<'a>>,
        pieces: &[u32],
        pick: impl Fn(&'a Form) -> Option<&'a Shape>,
    ) {
        for &piece in pieces {
            for glyph in self.glyphs(piece) {
                if let Some(shape) = pick(&glyph.form).filter(|shape| !shape.is_empty()) {
                    parts.push(glyph.place(shape));
                }
            }
        }
    }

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

/// A form's fill, unless a picture takes its place.
#[inline]
pub(super) fn plain_fill(form: &Form) -> Option<&Shape> {
    form.picture.is_none().then_some(&form.fill)
}

impl<'a> Brush<'a, '_> {
    /// Draws the outer parts, so that they will not show through the inner ones at `inner_alpha`, and empties both.
    #[inline]
    pub(super) fn flush(&mut self, coat: &Coat, opacity: f32, inner_alpha: f32, manner: &Manner) {
        let Parts { outer, inner } = &mut *self.parts;
        if !outer.is_empty() {
            let figure = Figure { parts: outer, transform: manner.transform };
            coat.apply(self.tableau.artwork, manner.transform, opacity, |paint| {
                self.canvas.fill_under(figure, inner, inner_alpha, paint, &manner.effects);
            });
        }
        outer.clear();
        inner.clear();
    }

    /// Draws every stroke of `clusters`, the outermost of them all first.
    pub(super) fn strokes<'c>(&mut self, clusters: impl Iterator<Item = &'c [u32]> + Clone) {
        for (level, stroke) in self.tableau.artwork.strokes.iter().enumerate().rev() {
            if stroke.width > 0.0 || self.tableau.widening() > 0.0 {
                clusters.clone().for_each(|cluster| self.stroke(cluster, level));
            }
        }
    }

    fn stroke(&mut self, cluster: &[u32], level: usize) {
        let tableau = self.tableau;
        let manner = tableau.manner(cluster[0]);
        let is_hidden = cluster.iter().all(|&piece| tableau.hides_stroke(piece, level, &manner));
        for run in cluster.chunk_by(|&a, &b| tableau.stroke_color(a, level) == tableau.stroke_color(b, level)) {
            let Parts { outer, inner } = &mut *self.parts;
            tableau.add_shapes(outer, run, |form| Some(&form.strokes[level]));
            if !is_hidden {
                tableau.add_shapes(inner, cluster, |form| form.outermost(level).or(Some(&form.fill)));
            }
            if manner.solidity.is_some() && level > 0 {
                // Strokes that are being written lie on both sides of the outline, and do not hold the fill.
                tableau.add_shapes(inner, cluster, |form| Some(&form.fill));
            }
            let coat = Coat::solid(tableau.stroke_color(run[0], level));
            self.flush(&coat, manner.opacity, tableau.alpha_inside(run[0], level, &manner), &manner);
        }
    }

    pub(super) fn fills<'c>(&mut self, clusters: impl Iterator<Item = &'c [u32]>) {
        for cluster in clusters {
            self.fill(cluster);
        }
    }

    #[inline]
    fn fill(&mut self, cluster: &[u32]) {
        let tableau = self.tableau;
        let manner = tableau.manner(cluster[0]);
        let mut later = cluster;
        while let Some(&first) = later.first() {
            let coat = tableau.coat(first);
            let run;
            (run, later) =
                later.split_at(1 + later[1..].iter().take_while(|&&next| tableau.coat(next) == coat).count());
            tableau.add_shapes(&mut self.parts.outer, run, plain_fill);
            let later_alpha = if later.is_empty() { 0.0 } else { self.leave_room(run, later) };
            self.flush(&coat, manner.fill_opacity(), later_alpha * manner.fill_opacity(), &manner);
            if manner.solidity.is_some() {
                self.pen(run, &coat, &manner);
            }
            if tableau.artwork.has_pictures {
                self.pictures(run, &coat, &manner, None);
            }
        }
    }

    /// Adds the pieces of `later` that touch `run` to both lists of parts, and returns the alpha of their colour.
    ///
    /// Drawing the whole under that part of it is what joins two colours with no seam.
    fn leave_room(&mut self, run: &[u32], later: &[u32]) -> f32 {
        let tableau = self.tableau;
        let ink = run.iter().map(|&piece| tableau.ink(piece)).fold(Rect::EMPTY, Rect::union);
        let mut alpha = 1.0f32;
        for &piece in later.iter().filter(|&&piece| gap(ink, tableau.ink(piece)) <= TOUCH) {
            tableau.add_shapes(&mut self.parts.inner, &[piece], plain_fill);
            alpha = alpha.min(tableau.coat(piece).tint.a);
        }
        self.parts.outer.extend_from_slice(&self.parts.inner);
        alpha
    }

    /// Draws the line that writes the outline on, in the fill's colour.
    pub(super) fn pen(&mut self, pieces: &[u32], coat: &Coat, manner: &Manner) {
        self.tableau.add_shapes(&mut self.parts.outer, pieces, |form| plain_fill(form).and(Some(&form.pen)));
        self.flush(coat, manner.opacity, 0.0, manner);
    }

    /// Draws the pictures among `pieces`, or their silhouettes in the colour `shadow`.
    pub(super) fn pictures(&mut self, pieces: &[u32], coat: &Coat, manner: &Manner, shadow: Option<Color>) {
        for &piece in pieces {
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
}
