//! How letter spacing, line spacing and changing advances shift the pieces.

use glam::Vec2;

use super::artwork::{Artwork, Line, Piece};
use super::form::Source;
use super::pose::Pose;
use crate::AnimationFrameData;

/// Sets each pose's `shift`, `growth` and `gap`, which start at 0.
pub(super) fn spread(artwork: &Artwork, frame: &[AnimationFrameData], poses: &mut [Pose]) {
    let is_spread = |data: &AnimationFrameData| {
        data.letter_spacing != 0.0 || data.line_spacing != 0.0 || data.font_variation != Vec2::ZERO
    };
    if !frame.iter().any(is_spread) {
        return;
    }
    // A line's spacing is the mean of its pieces', so that a stagger opens it smoothly.
    let spacing = |line: &Line| {
        let pieces = &artwork.pieces[line.pieces.clone()];
        pieces.iter().map(|piece| frame[piece.character].line_spacing).sum::<f32>() / pieces.len() as f32
    };
    let mut down = -0.5 * artwork.lines.iter().rev().skip(1).map(spacing).sum::<f32>();
    for line in &artwork.lines {
        let added = widen(artwork, frame, &artwork.visual_order[line.pieces.clone()], poses);
        for pose in &mut poses[line.pieces.clone()] {
            pose.shift += Vec2::new(-added * line.alignment, down);
        }
        down += spacing(line);
    }
}

/// Shifts the pieces of `row` to the right, and returns the px that the line gains.
fn widen(artwork: &Artwork, frame: &[AnimationFrameData], row: &[u32], poses: &mut [Pose]) -> f32 {
    let mut added = 0.0;
    for (place, &index) in row.iter().enumerate() {
        let (piece, pose) = (&artwork.pieces[index as usize], &mut poses[index as usize]);
        pose.shift.x = added;
        if piece.hangs {
            continue;
        }
        pose.growth = growth(artwork, piece, frame[piece.character].font_variation);
        let right = row.get(place + 1).map(|&right| &artwork.pieces[right as usize]);
        if let Some(right) = right.filter(|right| !piece.joins_right && !right.hangs) {
            // A gap follows its character in reading order, whichever side that is.
            pose.gap = frame[piece.character.min(right.character)].letter_spacing;
        }
        added += pose.growth + pose.gap;
    }
    added
}

fn growth(artwork: &Artwork, piece: &Piece, variation: Vec2) -> f32 {
    if variation == Vec2::ZERO {
        return 0.0;
    }
    artwork.glyphs[piece.glyphs.clone()].iter().map(|glyph| added_advance(&glyph.form.recipe.source, variation)).sum()
}

/// The px by which `variation` widens a glyph's advance.
pub(super) fn added_advance(source: &Source, variation: Vec2) -> f32 {
    match source {
        Source::Glyph { typeface, id, .. } if variation != Vec2::ZERO && typeface.varies() => {
            typeface.varied(variation).advance(*id) - typeface.advance(*id)
        }
        _ => 0.0,
    }
}
