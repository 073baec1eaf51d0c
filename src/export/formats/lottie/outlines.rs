//! The outlines that each character takes on in the course of an animation, each made once.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use kurbo::{Affine, BezPath, Point};

use crate::display::{Geometry, GlyphOutline, PlacedShape, Shape, rounded_rectangle};

/// How far a band's corners may be from the true curve, in px. Each costs room in a file.
const BAND_TOLERANCE: f32 = 0.05;
/// Lengths that would otherwise give a new outline in every frame go in steps of this many px.
const STEP: f32 = 0.5;

/// What is made of a character's glyphs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutlineKind {
    /// Their own curves.
    Curves,
    /// The ring between two distances from their edges, in px.
    Band([f32; 2]),
    /// Their edges where they do not overlap, for a pen to follow.
    Edges,
}

struct Known {
    glyphs: Vec<(Geometry, Vec2)>,
    kind: OutlineKind,
    outline: Arc<BezPath>,
}

/// Most are by their character.
#[derive(Default)]
pub(super) struct Outlines {
    known: HashMap<u32, Vec<Known>>,
    /// Those that are only polygons, by the ids of their shapes and their holes.
    polygons: HashMap<(u64, Option<u64>), Arc<BezPath>>,
}

impl Outlines {
    /// The outline of one character's `shapes` from the first one's offset, and its number among that character's.
    /// One that is only polygons has the `hole` cut out of it, which has the same offset.
    pub(super) fn get(
        &mut self,
        shapes: &[PlacedShape<'_>],
        hole: Option<&Shape>,
        kind: OutlineKind,
    ) -> (usize, Arc<BezPath>) {
        let placed = |part: &PlacedShape<'_>| {
            let geometry = match &part.shape.geometry {
                Geometry::Polygons => {
                    let inner = hole.into_iter().flat_map(|hole| hole.to_path().reverse_subpaths());
                    let known = self.polygons.entry((part.id(), hole.map(Shape::id)));
                    Geometry::Path(
                        known
                            .or_insert_with(|| Arc::new(part.shape.to_path().into_iter().chain(inner).collect()))
                            .clone(),
                    )
                }
                geometry => steadied(geometry, shapes.len() > 1),
            };
            (geometry, part.offset - shapes[0].offset)
        };
        let glyphs: Vec<(Geometry, Vec2)> = shapes.iter().map(placed).collect();
        let known = self.known.entry(shapes[0].character).or_default();
        let is_near = |a: Vec2, b: Vec2| a.abs_diff_eq(b, STEP / 2.0);
        let is_same = |known: &Known| {
            known.glyphs.len() == glyphs.len()
                && known.glyphs.iter().zip(&glyphs).all(|(a, b)| a.0 == b.0 && is_near(a.1, b.1))
                && match (known.kind, kind) {
                    (OutlineKind::Band(a), OutlineKind::Band(b)) => is_near(a.into(), b.into()),
                    (a, b) => a == b,
                }
        };
        let number = known.iter().position(is_same).unwrap_or_else(|| {
            let paths = glyphs.iter().map(path_of);
            let outline = Arc::new(match kind {
                OutlineKind::Curves => paths.flatten().collect(),
                OutlineKind::Band(band) => band_around(&paths.flatten().collect(), band),
                OutlineKind::Edges => {
                    paths.flat_map(|path| Shape::from_path(&path, BAND_TOLERANCE).to_path()).collect()
                }
            });
            known.push(Known { glyphs, kind, outline });
            known.len() - 1
        });
        (number, known[number].outline.clone())
    }
}

/// `geometry` without what changes a little in every frame. A rectangle that `is_beside_glyphs` is an underline.
fn steadied(geometry: &Geometry, is_beside_glyphs: bool) -> Geometry {
    let mut geometry = geometry.clone();
    match &mut geometry {
        Geometry::Glyph(GlyphOutline { variation, .. }) => *variation = Vec2::ZERO,
        // Upwards, so that the parts of an underline still meet.
        Geometry::Rectangle { rect, .. } if is_beside_glyphs => rect.max.x = (rect.max.x / STEP).ceil() * STEP,
        _ => {}
    }
    geometry
}

fn path_of((geometry, origin): &(Geometry, Vec2)) -> BezPath {
    let path = match geometry {
        Geometry::Glyph(glyph) => glyph.path(),
        Geometry::Rectangle { rect, radius, .. } => {
            Affine::translate(point(rect.min).to_vec2())
                * BezPath::from_iter(rounded_rectangle(rect.size(), *radius, BAND_TOLERANCE))
        }
        Geometry::Path(path) => (**path).clone(),
        Geometry::Polygons => BezPath::new(),
    };
    let path = Affine::translate(point(*origin).to_vec2()) * path;
    // Glyphs that wind in opposite ways would cancel where they overlap.
    if kurbo::Shape::area(&path) < 0.0 { path.reverse_subpaths() } else { path }
}

fn band_around(outline: &BezPath, [inside, outside]: [f32; 2]) -> BezPath {
    let shape = Shape::from_path(outline, BAND_TOLERANCE);
    let grown =
        |radius: f32| if radius > 0.0 { shape.dilated(radius, BAND_TOLERANCE).to_path() } else { shape.to_path() };
    grown(outside).into_iter().chain(grown(inside).reverse_subpaths()).collect()
}

fn point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}
