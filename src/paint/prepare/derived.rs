//! A glyph whose shapes are each made from those of another: cut, deformed or turned to dust.

use std::sync::Arc;

use super::cluster::Glyph;
use super::shapes::GlyphShapes;
use crate::display::Shape;

impl Glyph {
    /// Its fill, its pen, its strokes, and the shapes of its picture.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.all().chain(self.shapes.picture.iter().flat_map(|picture| picture.parts()))
    }

    /// One in its place that draws nothing.
    pub(crate) fn blank(&self) -> Self {
        let (key, fill, pen) = (self.shapes.key.clone(), Shape::default(), Shape::default());
        Self { shapes: Arc::new(GlyphShapes { key, fill, strokes: Vec::new(), pen, picture: None }), ..*self }
    }

    /// Makes this `source`, with what `make` writes for each of its [`parts`](Self::parts), given that one's index.
    pub(crate) fn derive(&mut self, source: &Self, mut make: impl FnMut(usize, &Shape, &mut Shape)) {
        if Arc::get_mut(&mut self.shapes).is_none() {
            *self = source.blank();
        }
        let (Some(own), from) = (Arc::get_mut(&mut self.shapes), &*source.shapes) else { return };
        let mut index = 0;
        let mut next = |part: &Shape, out: &mut Shape| {
            match part.is_empty() {
                true => out.clone_from(part),
                false => make(index, part, out),
            }
            index += 1;
        };
        own.strokes.resize_with(from.strokes.len(), Shape::default);
        let parts = [&mut own.fill, &mut own.pen].into_iter().chain(&mut own.strokes);
        parts.zip(from.all()).for_each(|(out, part)| next(part, out));
        own.picture = from.picture.as_ref().map(|picture| {
            picture.with_parts(|part| {
                let mut out = Shape::default();
                next(part, &mut out);
                out
            })
        });
        own.key.clone_from(&from.key);
        self.origin = source.origin;
    }

    /// Whether they are the same shapes in the same place.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shapes, &other.shapes) && self.origin == other.origin
    }
}

/// Gives `derived` a glyph for each of `sources`, and keeps the storage of those that it has.
pub(crate) fn make_room(derived: &mut Vec<Glyph>, sources: &[Glyph]) {
    derived.truncate(sources.len());
    derived.extend(sources[derived.len()..].iter().map(Glyph::blank));
}
