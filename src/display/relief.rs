//! Light on a fill. It gives each point a tone, from −1 (nearly black) through 0 (the paint as it is) to 1 (white).

use std::sync::LazyLock;

use glam::Vec2;

use super::digest::Digest;

/// The slopes that a finish is sampled at.
pub(crate) const SLOPES: usize = 513;

/// The tone at each slope towards the light, from −1 to 1. Gloss has one highlight.
const GLOSS: &[(f32, f32)] =
    &[(-1.0, -0.55), (-0.75, -0.6), (-0.3, -0.25), (0.0, 0.0), (0.3, 0.22), (0.6, 0.85), (0.8, 0.5), (1.0, 0.15)];
/// Metal mirrors its surroundings: a lamp, a dark floor, and a rim light behind.
const METAL: &[(f32, f32)] = &[
    (-1.0, -0.1),
    (-0.84, 0.45),
    (-0.62, -0.42),
    (-0.36, -0.7),
    (-0.14, -0.28),
    (0.0, 0.0),
    (0.2, 0.3),
    (0.46, 0.95),
    (0.64, 0.6),
    (0.8, -0.2),
    (1.0, 0.3),
];

/// What gives a fill its tones.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Relief<'a> {
    /// The sides of a solid, whose face is the fill's cutout.
    Sides(&'a Facets),
    Bevel(LitBevel),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LitBevel {
    /// In the space of the fill's shapes.
    pub(crate) width: f32,
    pub(crate) is_chiseled: bool,
    /// A unit vector towards the light, in the picture.
    pub(crate) light: Vec2,
    /// From 0 for gloss to 1 for metal.
    pub(crate) metallic: f32,
}

/// Polygons that do not overlap, each with one tone. An edge weighs the step in (tone + 1) / 2 across it, so their
/// weighted area in a pixel is its mean tone, with no seam where two meet.
#[derive(Debug, Default)]
pub(crate) struct Facets {
    /// Facets with one id have the same edges.
    pub(crate) id: u64,
    pub(crate) edges: Vec<(Vec2, Vec2, f32)>,
}

impl Relief<'_> {
    pub(super) fn digest(self, before: Digest) -> Digest {
        match self {
            Self::Sides(facets) => before.words([facets.id, 3]),
            Self::Bevel(LitBevel { width, is_chiseled, light, metallic }) => {
                before.slice(&[width, f32::from(is_chiseled), light.x, light.y, metallic])
            }
        }
    }
}

/// The tones of gloss and of metal, at even steps of the slope towards the light.
pub(crate) fn finishes() -> &'static [[f32; SLOPES]; 2] {
    static TABLES: LazyLock<[[f32; SLOPES]; 2]> = LazyLock::new(|| {
        [GLOSS, METAL].map(|keys| std::array::from_fn(|index| spline(keys, index as f32 / (SLOPES / 2) as f32 - 1.0)))
    });
    &TABLES
}

/// A Catmull-Rom spline through `keys`.
fn spline(keys: &[(f32, f32)], place: f32) -> f32 {
    let next = keys.partition_point(|key| key.0 <= place).clamp(1, keys.len() - 1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    let tangent = |index: usize| {
        let (before, after) = (keys[index.saturating_sub(1)], keys[(index + 1).min(keys.len() - 1)]);
        (after.1 - before.1) / (after.0 - before.0) * (end - start)
    };
    let (u, leaving, arriving) = ((place - start) / (end - start), tangent(next - 1), tangent(next));
    let value = from + (to - from) * u * u * (3.0 - 2.0 * u) + u * (1.0 - u) * (leaving * (1.0 - u) - arriving * u);
    value.clamp(-1.0, 1.0)
}
