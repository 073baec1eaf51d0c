//! The pass that draws shadows and glows.

use glam::Vec2;

use super::artwork::Glyph;
use super::brush::{Brush, Manner, plain_fill};
use super::coat::Coat;
use super::contacts::gap;
use super::glow;
use super::pose::moved;
use super::stage::Tableau;
use super::trim::moved_effects;
use crate::raster::{Composite, blur_reach};
use crate::{AnimationFrameData, Color, Rect, Style};

/// A copy of the characters that lies under them: a shadow, or one layer of a glow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cast {
    /// In canvas px.
    pub(super) offset: Vec2,
    /// In px.
    pub(super) sigma: f32,
    /// Without one, each character's own.
    pub(super) color: Option<Color>,
    /// Multiplies the alpha after the blur.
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
    /// For `glyphs` whose em is `font_size` px.
    pub(super) fn new(style: &Style, glyphs: &[Glyph], font_size: f32) -> Self {
        let is_hollow = style.color.a <= 0.0 && style.fill.is_none();
        let shadows = style.shadow.iter().rev().map(|shadow| Cast::shadow(shadow.offset, shadow.blur, shadow.color));
        let glows = style.glow.iter().rev().filter(|glow| glow.radius > 0.0).flat_map(|glow| {
            let layers = glow::layers(glow, glow::stem_width(glyphs, is_hollow), font_size, is_hollow);
            layers.map(|(sigma, gain)| Cast { offset: Vec2::ZERO, sigma, color: glow.color, gain, is_hollow })
        });
        Self { shadows: shadows.collect(), glows: glows.collect() }
    }

    /// All that a character with `data` casts.
    pub(super) fn casts(&self, data: &AnimationFrameData) -> impl Iterator<Item = Cast> {
        self.shadows.iter().chain(&self.glows).copied().chain(Cast::of_track(data))
    }
}

impl Tableau<'_> {
    /// Whether the piece's cast is one shape's coverage, which can take both blurs at once and needs no group.
    fn is_one_mask(&self, piece: u32, cast: &Cast) -> bool {
        let data = self.data(piece);
        cast.gain == 1.0 && cast.color.is_some() && data.wipe >= 1.0 && data.settings.mask.is_none()
    }

    /// Around the cast of `pieces` on the canvas, before its own blur.
    fn cast_ink(&self, pieces: &[u32], cast: &Cast) -> Rect {
        self.placed_ink(pieces).inflated(blur_reach(self.data(pieces[0]).blur)).translated(cast.offset)
    }
}

impl Brush<'_, '_> {
    pub(super) fn shadows<'c>(&mut self, clusters: impl Iterator<Item = &'c [u32]> + Clone) {
        let tableau = self.tableau;
        let (Shadows { shadows, glows }, tiers) = (&tableau.artwork.shadows, tableau.tiers(clusters));
        let of_track = move |piece: u32| Cast::of_track(tableau.data(piece));
        for &cast in shadows {
            self.cast_all(tiers.clone().map(|tier| (tier, cast)));
        }
        if tableau.frame.iter().any(|data| Cast::of_track(data).is_some()) {
            let runs = tiers.clone().flat_map(|tier| tier.chunk_by(move |&a, &b| of_track(a) == of_track(b)));
            self.cast_all(runs.filter_map(|run| Some((run, of_track(run[0])?))));
        }
        for &cast in glows {
            self.cast_all(tiers.clone().map(|tier| (tier, cast)));
        }
    }

    /// Neighbours with one blur are drawn sharp and blurred together. That costs less, and their light adds up.
    fn cast_all<'c>(&mut self, mut runs: impl Iterator<Item = (&'c [u32], Cast)> + Clone) {
        while let Some((pieces, cast)) = runs.next() {
            if cast.sigma <= 0.0 {
                self.cast(pieces, &cast, 0.0);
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
            if neighbors == 0 && self.tableau.is_one_mask(pieces[0], &cast) {
                self.cast(pieces, &cast, cast.sigma);
                continue;
            }
            self.canvas.push_group(bounds, sigma);
            self.cast(pieces, &cast, 0.0);
            runs.by_ref().take(neighbors).for_each(|(pieces, cast)| self.cast(pieces, &cast, 0.0));
            self.canvas.pop_group(&Composite { gain: cast.gain, ..Composite::OVER });
        }
    }

    /// Draws the cast of `pieces` with a blur of `sigma` px in place of its own. What a wipe or a mask hides casts nothing.
    fn cast(&mut self, pieces: &[u32], cast: &Cast, sigma: f32) {
        let tableau = self.tableau;
        let mut manner = tableau.manner(pieces[0]);
        manner.transform = moved(manner.transform, cast.offset);
        manner.effects = moved_effects(manner.effects, cast.offset);
        if sigma > 0.0 {
            manner.effects.blur = manner.effects.blur.map(|own| own.hypot(sigma));
        }
        let coat = |piece: u32| match cast.color {
            Some(color) => Coat::solid(color),
            None if cast.is_hollow => Coat::solid(tableau.stroke_color(piece, tableau.artwork.strokes.len() - 1)),
            None => tableau.coat(piece),
        };
        for run in pieces.chunk_by(|&a, &b| cast.color.is_some() || coat(a) == coat(b)) {
            let coat = coat(run[0]);
            if cast.is_hollow || manner.solidity.is_some() {
                self.cast_in_parts(run, &coat, &manner, cast.is_hollow);
            } else {
                self.add_outer(run, &manner, |form| form.outermost().or(plain_fill(form)));
                self.flush(&coat, manner.opacity, 0.0, &manner);
            }
            if tableau.artwork.has_pictures {
                // A picture with a stroke round its frame has cast the whole frame already.
                let is_framed = |glyph: &Glyph| glyph.form.picture.is_some() && glyph.form.outermost().is_some();
                for &piece in run.iter().filter(|&&piece| !tableau.glyphs(piece).iter().any(is_framed)) {
                    self.pictures(piece, &coat, &manner, cast.color);
                }
            }
        }
    }

    /// Draws the strokes' part of a cast apart from the fill's, which is fainter or missing.
    fn cast_in_parts(&mut self, pieces: &[u32], coat: &Coat, manner: &Manner, is_hollow: bool) {
        let fill_opacity = if is_hollow { 0.0 } else { manner.fill_opacity() };
        self.add_outer(pieces, manner, |form| form.outermost().or(Some(&form.pen)));
        self.add_inner(pieces, manner, |form| form.outermost().map(|_| &form.fill));
        self.flush(coat, manner.opacity, coat.tint.a * fill_opacity, manner);
        self.add_outer(pieces, manner, plain_fill);
        self.flush(coat, fill_opacity, 0.0, manner);
    }
}
