//! Vertical text is set as lines, with its upright glyphs turned back, and all of it is then turned clockwise.

use glam::{Mat2, Vec2};

use super::Layout;
use crate::text::Placement;
use crate::text::style::Size;
use crate::{Rect, Style};

/// Takes the direction of a line to that of a column, and the side above it to the right.
pub(super) const CLOCKWISE: Mat2 = Mat2::from_cols(Vec2::Y, Vec2::NEG_X);

/// `style`, with the sides of its box as the lines have them before the turn.
pub(super) fn before_turning(style: &Style) -> Style {
    Style { fit: style.fit.as_deref().map(|fit| Size(Vec2::new(fit.0.y, fit.0.x)).into()), ..style.clone() }
}

/// Turns the lines of `layout` into columns, and puts their block in its place.
pub(super) fn into_columns(layout: &mut Layout, style: &Style, placement: Placement) {
    let turned = |rect: Rect| Rect::new(-rect.max.y, rect.min.x, -rect.min.y, rect.max.x);
    for character in &mut layout.characters {
        (character.cell, character.joint_cell) = (turned(character.cell), turned(character.joint_cell));
        (character.origin, character.is_vertical) = (character.origin.perp(), true);
    }
    for attributes in &mut layout.attributes {
        attributes.underline = attributes.underline.map(turned);
    }
    for glyph in &mut layout.glyphs {
        glyph.position = glyph.position.perp();
    }
    for face in &mut layout.faces {
        *face = face.transformed(CLOCKWISE);
    }
    for line in &mut layout.lines {
        (line.rect, line.baseline) = (turned(line.rect), -line.baseline);
    }
    layout.block = turned(layout.block);
    layout.translate(placement.point(style) - layout.block.point(placement.anchor.fraction()));
}
