//! The outlines that each piece takes on in the course of an animation, each made once.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use kurbo::{Affine, BezPath, Point};

use crate::paint::artwork::Glyph;
use crate::paint::form::{Recipe, Source};
use crate::raster::Shape;

/// How far a band's corners may be from the true curve, in px. Each costs room in a file.
const BAND_TOLERANCE: f32 = 0.05;
/// Lengths that would otherwise give a new outline in every frame go in steps of this many px.
const STEP: f32 = 0.5;

/// The px from the glyphs' edges to the inside and the outside of a stroke.
pub(super) type Band = [f32; 2];

struct Known {
    glyphs: Vec<(Source, Vec2)>,
    band: Option<Band>,
    outline: Arc<BezPath>,
}

#[derive(Default)]
pub(super) struct Outlines(HashMap<u32, Vec<Known>>);

impl Outlines {
    /// The outline of a piece's `glyphs`, or of a `band` around them, and its number among that piece's outlines.
    pub(super) fn get(&mut self, piece: u32, glyphs: &[Glyph], band: Option<Band>) -> (usize, Arc<BezPath>) {
        let drawn = glyphs.iter().filter(|glyph| glyph.form.picture.is_none());
        let glyphs: Vec<(Source, Vec2)> =
            drawn.map(|glyph| (steadied(&glyph.form.recipe.source), glyph.origin)).collect();
        let known = self.0.entry(piece).or_default();
        let is_near = |a: f32, b: f32| (a - b).abs() <= STEP / 2.0;
        let is_same = |known: &Known| {
            known.glyphs == glyphs
                && known.band.is_some() == band.is_some()
                && known.band.iter().flatten().zip(band.iter().flatten()).all(|(&a, &b)| is_near(a, b))
        };
        let number = known.iter().position(is_same).unwrap_or_else(|| {
            let outline = outline_of(&glyphs);
            let outline = Arc::new(band.map_or(outline.clone(), |band| band_around(&outline, band)));
            known.push(Known { glyphs, band, outline });
            known.len() - 1
        });
        (number, known[number].outline.clone())
    }
}

/// `source` without what changes a little in every frame.
fn steadied(source: &Source) -> Source {
    let mut source = source.clone();
    match &mut source {
        Source::Glyph { variation, .. } => *variation = Vec2::ZERO,
        // Upwards, so that the pieces of an underline still meet.
        Source::Underline { size } => size.x = (size.x / STEP).ceil() * STEP,
        _ => {}
    }
    source
}

fn outline_of(glyphs: &[(Source, Vec2)]) -> BezPath {
    let placed = |(source, origin): &(Source, Vec2)| {
        let outline =
            Affine::translate(point(*origin).to_vec2()) * Recipe::new(source.clone(), &Arc::default()).outline();
        // Glyphs that wind in opposite ways would cancel where they overlap.
        if kurbo::Shape::area(&outline) < 0.0 { outline.reverse_subpaths() } else { outline }
    };
    glyphs.iter().flat_map(placed).collect()
}

fn band_around(outline: &BezPath, [inside, outside]: Band) -> BezPath {
    let shape = Shape::from_path(outline, BAND_TOLERANCE);
    let grown =
        |radius: f32| polygons(&if radius > 0.0 { shape.dilated(radius, BAND_TOLERANCE) } else { shape.clone() });
    grown(outside).into_iter().chain(grown(inside).reverse_subpaths()).collect()
}

fn polygons(shape: &Shape) -> BezPath {
    let mut path = BezPath::new();
    for (first, others) in shape.contours().filter_map(<[Vec2]>::split_first) {
        path.move_to(point(*first));
        others.iter().for_each(|&corner| path.line_to(point(corner)));
        path.close_path();
    }
    path
}

fn point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}
