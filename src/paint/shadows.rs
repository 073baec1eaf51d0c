//! The pass that draws shadows and glows.

use glam::Vec2;

use super::coat::Coat;
use super::contacts::gap;
use super::form::Form;
use super::letters::{Brush, Manner, plain_fill};
use super::pose::moved;
use super::stage::Tableau;
use super::trim::moved_effects;
use crate::raster::{Composite, blur_reach};
use crate::{AnimationFrameData, Color, Rect, Style};

/// A glow is a wide halo and a tight core. For each: its sigma as a share of the radius, and its gain.
const GLOW_LAYERS: [(f32, f32); 2] = [(0.5, 1.7), (0.14, 0.9)];

/// A copy of the characters that lies under them: a shadow, or one layer of a glow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cast {
    /// In canvas px.
    pub(super) offset: Vec2,
    /// In px.
    pub(super) sigma: f32,
    /// Without one, each character's own.
    pub(super) color: Option<Color>,
    /// Multiplies the alpha after the blur. A thin letter's blur is too faint to pass for light.
    gain: f32,
    /// Whether it comes from the stroke alone, as the glow of letters with no fill does.
    is_hollow: bool,
}

/// The style's casts, from the bottom up. The track's shadow lies between the two lists.
pub(super) struct Shadows {
    shadows: Vec<Cast>,
    glows: Vec<Cast>,
}

impl Cast {
    fn shadow(offset: Vec2, blur_radius: f32, color: Option<Color>) -> Self {
        Self { offset, sigma: blur_radius / 2.0, color, gain: 1.0, is_hollow: false }
    }

    #[inline]
    fn of_track(data: &AnimationFrameData) -> Option<Self> {
        (data.shadow_color.a > 0.0).then(|| Self::shadow(data.shadow_offset, data.shadow_blur, Some(data.shadow_color)))
    }
}

impl Shadows {
    pub(super) fn new(style: &Style) -> Self {
        let is_hollow = style.color.a <= 0.0 && style.fill.is_none();
        let shadows = style.shadow.iter().rev().map(|shadow| Cast::shadow(shadow.offset, shadow.blur, shadow.color));
        let glows = style.glow.iter().rev().filter(|glow| glow.radius > 0.0).flat_map(|glow| {
            let layer = |(share, gain)| Cast {
                offset: Vec2::ZERO,
                sigma: glow.radius * share,
                color: glow.color,
                gain,
                is_hollow,
            };
            GLOW_LAYERS.map(layer)
        });
        Self { shadows: shadows.collect(), glows: glows.collect() }
    }

    /// All that a character with `data` casts.
    pub(super) fn casts(&self, data: &AnimationFrameData) -> impl Iterator<Item = Cast> {
        self.shadows.iter().chain(&self.glows).copied().chain(Cast::of_track(data))
    }
}

impl Tableau<'_> {
    /// Around the cast of `pieces` on the canvas, before its own blur.
    fn cast_ink(&self, pieces: &[u32], cast: &Cast) -> Rect {
        self.placed_ink(pieces).inflated(blur_reach(self.data(pieces[0]).blur)).translated(cast.offset)
    }
}

impl Brush<'_, '_> {
    pub(super) fn shadows<'c>(&mut self, clusters: impl Iterator<Item = &'c [u32]> + Clone) {
        let tableau = self.tableau;
        let Shadows { shadows, glows } = &tableau.artwork.shadows;
        let of_track = move |piece: u32| Cast::of_track(tableau.data(piece));
        for &cast in shadows {
            self.cast_all(clusters.clone().map(|cluster| (cluster, cast)));
        }
        if tableau.visible().any(|piece| of_track(piece).is_some()) {
            let runs = clusters.clone().flat_map(|cluster| cluster.chunk_by(move |&a, &b| of_track(a) == of_track(b)));
            self.cast_all(runs.filter_map(|run| Some((run, of_track(run[0])?))));
        }
        for &cast in glows {
            self.cast_all(clusters.clone().map(|cluster| (cluster, cast)));
        }
    }

    /// Neighbours with one blur are drawn sharp and blurred together. That costs less, and their light adds up.
    fn cast_all<'c>(&mut self, mut runs: impl Iterator<Item = (&'c [u32], Cast)> + Clone) {
        while let Some((pieces, cast)) = runs.next() {
            if cast.sigma <= 0.0 {
                self.cast(pieces, &cast);
                continue;
            }
            let sigma = Vec2::splat(cast.sigma);
            let mut bounds = self.tableau.cast_ink(pieces, &cast);
            let joins = |(pieces, next): &(&[u32], Cast)| {
                let ink = self.tableau.cast_ink(pieces, next);
                let is_near = next.sigma == cast.sigma && gap(bounds, ink) <= 2.0 * blur_reach(sigma).x;
                bounds = if is_near { bounds.union(ink) } else { bounds };
                is_near
            };
            let neighbors = runs.clone().take_while(joins).count();
            self.canvas.push_group(bounds, sigma);
            self.cast(pieces, &cast);
            runs.by_ref().take(neighbors).for_each(|(pieces, cast)| self.cast(pieces, &cast));
            self.canvas.pop_group(&Composite { gain: cast.gain, ..Composite::OVER });
        }
    }

    /// Draws the cast of `pieces` without its blur. What a wipe or a mask hides casts nothing.
    fn cast(&mut self, pieces: &[u32], cast: &Cast) {
        let tableau = self.tableau;
        let mut manner = tableau.manner(pieces[0]);
        manner.transform = moved(manner.transform, cast.offset);
        manner.effects = moved_effects(manner.effects, cast.offset);
        let outermost = tableau.artwork.strokes.len() - 1;
        let coat = |piece: u32| match cast.color {
            Some(color) => Coat::solid(color),
            None if cast.is_hollow => Coat::solid(tableau.stroke_color(piece, outermost)),
            None => tableau.coat(piece),
        };
        for run in pieces.chunk_by(|&a, &b| cast.color.is_some() || coat(a) == coat(b)) {
            let coat = coat(run[0]);
            if cast.is_hollow || manner.solidity.is_some() {
                self.cast_in_parts(run, &coat, &manner, cast.is_hollow);
            } else {
                tableau
                    .add_shapes(&mut self.parts.outer, run, |form| form.outermost(outermost + 1).or(plain_fill(form)));
                self.flush(&coat, manner.opacity, 0.0, &manner);
            }
            if tableau.artwork.has_pictures {
                let is_bare = |&&piece: &&u32| {
                    let is_framed = |form: &Form| form.picture.is_some() && form.outermost(outermost + 1).is_some();
                    !tableau.glyphs(piece).iter().any(|glyph| is_framed(&glyph.form))
                };
                run.iter().filter(is_bare).for_each(|&piece| self.pictures(&[piece], &coat, &manner, cast.color));
            }
        }
    }

    /// Draws the strokes' part of a cast apart from the fill's, which is fainter or missing.
    fn cast_in_parts(&mut self, pieces: &[u32], coat: &Coat, manner: &Manner, is_hollow: bool) {
        let tableau = self.tableau;
        let fill_opacity = if is_hollow { 0.0 } else { manner.fill_opacity() };
        tableau
            .add_shapes(&mut self.parts.outer, pieces, |form| form.outermost(form.strokes.len()).or(Some(&form.pen)));
        let is_stroked = |form: &Form| form.outermost(form.strokes.len()).is_some();
        tableau.add_shapes(&mut self.parts.inner, pieces, |form| is_stroked(form).then_some(&form.fill));
        self.flush(coat, manner.opacity, coat.tint.a * fill_opacity, manner);
        tableau.add_shapes(&mut self.parts.outer, pieces, plain_fill);
        self.flush(coat, fill_opacity, 0.0, manner);
    }
}
