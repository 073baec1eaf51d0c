//! What the passes share: gathering a cluster's shapes, and handing them to the canvas.

use glam::Mat3;

use super::coat::Coat;
use super::form::{Form, solidity};
use super::stage::Tableau;
use crate::raster::{Canvas, Effects, Figure, Placed, Shape};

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

/// What the pieces of a cluster that have one opacity share.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// The piece that it is taken from.
    pub(super) lead: u32,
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
        Manner {
            lead: piece,
            transform: self.pose(piece).transform,
            effects: self.effects(piece),
            opacity: data.opacity,
            solidity,
        }
    }

    #[inline]
    fn add_shapes(
        &self,
        parts: &mut Vec<Placed<'a>>,
        pieces: &[u32],
        lead: u32,
        pick: impl Fn(&'a Form) -> Option<&'a Shape>,
    ) {
        for &piece in pieces {
            let shift = self.shift_from(lead, piece);
            for glyph in self.glyphs(piece) {
                if let Some(shape) = pick(&glyph.form).filter(|shape| !shape.is_empty()) {
                    parts.push(Placed { shape, offset: glyph.origin + shift });
                }
            }
        }
    }
}

/// A form's fill, unless a picture takes its place.
#[inline]
pub(super) fn plain_fill(form: &Form) -> Option<&Shape> {
    form.picture.is_none().then_some(&form.fill)
}

impl<'a> Brush<'a, '_> {
    /// Adds to the outer parts the shape that `pick` takes from each glyph of `pieces`.
    #[inline]
    pub(super) fn add_outer(&mut self, pieces: &[u32], manner: &Manner, pick: impl Fn(&'a Form) -> Option<&'a Shape>) {
        self.tableau.add_shapes(&mut self.parts.outer, pieces, manner.lead, pick);
    }

    pub(super) fn add_inner(&mut self, pieces: &[u32], manner: &Manner, pick: impl Fn(&'a Form) -> Option<&'a Shape>) {
        self.tableau.add_shapes(&mut self.parts.inner, pieces, manner.lead, pick);
    }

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
}
