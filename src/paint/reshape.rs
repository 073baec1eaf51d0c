//! Glyphs that a frame changes: by a substitute, a variation, a wider stroke, writing on, or a closer look.

use glam::Vec2;

use super::artwork::{Artwork, Glyph, Piece};
use super::form::{Form, Recipe, Source};
use super::pose::Pose;
use super::spacing::added_advance;
use super::stage::is_shown;
use crate::raster::ShapeBuilder;
use crate::{AnimationFrameData, limits};

/// Outlines flattened for rest serve up to this scale.
const SHARP_UP_TO: f32 = 2.0;
/// Each finer flattening serves this many times the scale.
const DETAIL_STEP: f32 = 4.0;
const FINEST_DETAIL: f32 = 1024.0;

/// Stand-ins for an artwork's glyphs. Each is kept until its recipe changes.
#[derive(Default)]
pub(super) struct Reshaped {
    glyphs: Vec<Glyph>,
    /// For each piece.
    is_reshaped: Vec<bool>,
    widening: f32,
}

impl Reshaped {
    /// What takes the place of the artwork's glyphs for `piece`, if anything does.
    #[inline]
    pub(super) fn glyphs(&self, piece: u32) -> Option<&[Glyph]> {
        self.is_reshaped[piece as usize].then_some(&self.glyphs)
    }

    pub(super) fn widening(&self) -> f32 {
        self.widening
    }

    pub(super) fn update(
        &mut self,
        artwork: &Artwork,
        frame: &[AnimationFrameData],
        poses: &[Pose],
        builder: &mut ShapeBuilder,
    ) {
        self.is_reshaped.clear();
        self.widening = 0.0;
        for (piece, pose) in artwork.pieces.iter().zip(poses) {
            let data = &frame[piece.character];
            let detail = detail(piece, pose);
            let is_changed = data.draw < 1.0
                || data.scramble > 0.0
                || data.stroke_width != 0.0
                || data.font_variation != Vec2::ZERO
                || detail > 1.0
                || pose.gap != 0.0 && artwork.glyphs[piece.glyphs.clone()].last().is_some_and(is_underline);
            if *self.is_reshaped.push_mut(is_changed && is_shown(data)) {
                self.reshape(artwork, piece, data, pose, builder);
            }
        }
    }

    fn reshape(
        &mut self,
        artwork: &Artwork,
        piece: &Piece,
        data: &AnimationFrameData,
        pose: &Pose,
        builder: &mut ShapeBuilder,
    ) {
        self.glyphs.extend_from_slice(artwork.glyphs.get(self.glyphs.len()..).unwrap_or_default());
        let originals = &artwork.glyphs[piece.glyphs.clone()];
        let widening = data.stroke_width.clamp(-limits::STROKE_WIDTH, limits::STROKE_WIDTH);
        self.widening = self.widening.max(widening);
        let writing = (data.draw < 1.0).then_some((data.draw, piece.font_size));
        let mut substitute = artwork.scrambler.substitute(piece, originals, data);
        let is_substituted = substitute.is_some();
        for (original, glyph) in originals.iter().zip(&mut self.glyphs[piece.glyphs.clone()]) {
            let (mut source, origin) = match &original.form.recipe.source {
                Source::Glyph { .. } if is_substituted => substitute.take().unwrap_or((Source::Nothing, Vec2::ZERO)),
                source => (source.clone(), original.origin + Vec2::X * push(originals, original, data.font_variation)),
            };
            match &mut source {
                Source::Glyph { typeface, variation, .. } if typeface.varies() => *variation = data.font_variation,
                Source::Underline { size } => {
                    let next = artwork.pieces.get(piece.right_neighbor);
                    let goes_on =
                        next.and_then(|next| artwork.glyphs[next.glyphs.clone()].last()).is_some_and(is_underline);
                    size.x = (size.x + pose.growth + if goes_on { pose.gap } else { 0.0 }).max(0.0);
                }
                _ => {}
            }
            let recipe =
                Recipe { widening, detail: detail(piece, pose), writing, ..Recipe::new(source, &artwork.strokes) };
            Form::update(&mut glyph.form, recipe, builder);
            glyph.origin = origin;
        }
    }
}

fn is_underline(glyph: &Glyph) -> bool {
    matches!(glyph.form.recipe.source, Source::Underline { .. })
}

/// The px by which the other `glyphs` of its piece push `glyph` to the right, when `variation` widens them.
fn push(glyphs: &[Glyph], glyph: &Glyph, variation: Vec2) -> f32 {
    let is_to_the_left =
        |other: &&Glyph| !is_underline(glyph) && other.ink().max.x <= glyph.ink().point(Vec2::splat(0.5)).x;
    glyphs.iter().filter(is_to_the_left).map(|other| added_advance(&other.form.recipe.source, variation)).sum()
}

/// How many times finer than at rest the piece's curves have to be flattened.
#[inline]
fn detail(piece: &Piece, pose: &Pose) -> f32 {
    let (_, scale) = pose.stretch(piece.cell.min);
    let mut detail = 1.0;
    while scale > detail * SHARP_UP_TO && detail < FINEST_DETAIL {
        detail *= DETAIL_STEP;
    }
    detail
}
