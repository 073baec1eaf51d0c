//! One copy of a preset's text, and what it makes of a character's frame data.

use glam::Vec2;

use super::deformers::DEFORMED;
use super::{AnimationFrameData, random};
use crate::Color;
use crate::curve::mix_colors;
use crate::preset::{CopyLook, CopySet, Stacking, TrackType, TrackTypes};

/// A copy has its full opacity once it is this many ems from its character.
const APART: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextCopy {
    /// Its set's place in the preset.
    pub(crate) set: usize,
    pub(crate) look: CopyLook,
    /// How many times it takes its set's delay and motion. Red is 1, green 0 and blue −1.
    pub(crate) step: i32,
    /// Its set's, in seconds as they are played.
    pub(crate) delay: f64,
    /// It replaces the fill by as much as its alpha.
    pub(crate) color: Color,
    pub(crate) opacity: f32,
    /// In ems.
    pub(crate) width: f32,
    share: f32,
    pub(crate) is_above: bool,
    pub(crate) seed: u32,
}

impl TextCopy {
    /// Those of the `set` at `index`, from the bottom up: the nearer to the text, the lower the step.
    pub(super) fn all_of(index: usize, set: &CopySet, speed: f64, seed: u64) -> Vec<Self> {
        let (look, count) = (set.look.unwrap_or_default(), set.draws() as i32);
        let is_above = set.above.unwrap_or(matches!(look, CopyLook::Glint | CopyLook::Channels));
        let (colors, [first, last]) = (set.colors.as_deref().unwrap_or_default(), set.opacity.unwrap_or([1.0; 2]));
        let copy = |step: i32| {
            let number = if look == CopyLook::Channels { 1 } else { step };
            let place = (number - 1) as f32 / (count - 1).max(1) as f32;
            Self {
                set: index,
                look,
                step,
                delay: set.delay.unwrap_or(0.0) / speed,
                color: color_at(colors, place),
                opacity: first + (last - first) * place,
                width: set.width.unwrap_or(if look == CopyLook::Glint { 1.0 } else { 0.015 }),
                share: set.share.unwrap_or(1.0),
                is_above,
                seed: random::hash(random::hash(seed, index as u64), number as u64) as u32,
            }
        };
        match look {
            CopyLook::Channels => [0, 1, -1].map(copy).into(),
            _ if is_above => (1..=count).map(copy).collect(),
            _ => (1..=count).rev().map(copy).collect(),
        }
    }

    /// Whether the character at `index` has it.
    pub(crate) fn selects(&self, index: usize) -> bool {
        self.share >= 1.0 || random::fractions(random::hash(self.seed.into(), index as u64)).w < self.share
    }

    /// `data` with the motion of its `fields` taken once for each step.
    pub(crate) fn repeated(&self, mut data: AnimationFrameData, fields: TrackTypes) -> AnimationFrameData {
        for field in fields.iter().filter(|field| field.stacking() == Stacking::Add) {
            data.set(field, data.get(field) * self.step as f32);
        }
        data.blur = data.blur.abs();
        data.scale = data.scale.map(|factor| factor.powi(self.step).clamp(-1e6, 1e6));
        data
    }
}

fn color_at(colors: &[Color], place: f32) -> Color {
    let position = place * colors.len().saturating_sub(1) as f32;
    match colors.get(position as usize..).unwrap_or_default() {
        [] => Color::TRANSPARENT,
        [only] => *only,
        [from, to, ..] => mix_colors((*from).into(), (*to).into(), position.fract()).into(),
    }
}

/// How much of its opacity a `copy` keeps, from 0 where it would only thicken the edge of its `character` to 1. So a
/// copy that catches up is gone, and the text is as it would be alone. `em` is in px, and `margin` in ems.
pub(crate) fn separation(copy: &AnimationFrameData, character: &AnimationFrameData, em: f32, margin: f32) -> f32 {
    use TrackType::*;
    let gap = |field| {
        Vec2::new(copy.get(field).x - character.get(field).x, copy.get(field).y - character.get(field).y).length()
    };
    let px: f32 = [Translation, StrokeWidth, Blur, PathOffset, LineSpacing].map(gap).iter().sum::<f32>()
        + 4.0 * gap(LetterSpacing);
    let degrees: f32 = [Rotation, RotationX, RotationY, Shear, Twist].map(gap).iter().sum();
    let presence = |data: &AnimationFrameData| data.opacity * data.wipe * data.draw * data.write;
    let shares = gap(Scale) + gap(Size) + gap(FontVariation) / 5000.0 + (presence(copy) - presence(character)).max(0.0);
    // The phase of a deformer, in its y, matters as much as it has an amplitude.
    let phased = |field| {
        let (own, other) = (copy.get(field), character.get(field));
        (own.x - other.x).abs() + own.x.abs().min(other.x.abs()) * (own.y - other.y).abs()
    };
    let deformed = |field| match field {
        Wave | Turbulence | Bulge => phased(field),
        Twist => 0.0,
        _ => gap(field),
    };
    let bent: f32 = DEFORMED.with(Radial).iter().map(deformed).sum();
    let cut =
        copy.piece_weight.max(character.piece_weight) * f32::from(copy.settings.pieces != character.settings.pieces);
    ((px / em + bent + cut + degrees.to_radians() / 2.0 + shares) / (APART + 2.0 * margin)).min(1.0)
}
