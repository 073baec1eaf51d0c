//! A poster's lock-up: each line is enlarged until its ink fills one width, and the lines are stacked by their ink.

use std::collections::HashMap;

use glam::Vec2;

use super::Layout;
use crate::text::Placement;
use crate::{Error, Rect, Result, Style, limits};

/// The gap between lines as a share of the font size, where the style has no `line_height`.
const GAP: f32 = 0.16;

/// `room` is the width in px to fill. Where it is endless, that is the widest line's.
pub(super) fn fit_lines(layout: &mut Layout, style: &Style, room: f32, placement: Placement) -> Result<()> {
    let boxes: Vec<Rect> = layout.glyph_boxes().collect();
    let ink_of = |characters: &[u32], line: Rect| {
        let glyphs = characters.iter().flat_map(|&index| layout.characters[index as usize].glyphs.clone());
        let ink = glyphs.map(|glyph| boxes[glyph as usize]).filter(|it| !it.is_empty()).reduce(Rect::union);
        ink.filter(|ink| ink.size().x > 0.0).ok_or(line)
    };
    let inks: Vec<_> = layout.lines.iter().map(|line| ink_of(&line.characters, line.rect)).collect();
    let width = if room.is_finite() { room } else { inks.iter().flatten().map(|ink| ink.size().x).fold(0.0, f32::max) };
    let largest = layout.faces.iter().map(|face| face.size).fold(0.1, f32::max);
    // A blank line keeps its size.
    let factor_of =
        |ink: &Result<Rect, Rect>| ink.map_or(1.0, |ink| (width / ink.size().x).min(limits::FONT_SIZE / largest));
    let gap = style.line_height.map_or(GAP, |factor| factor - 1.0) * layout.font_size;
    let heights = inks.iter().map(|ink| ink.unwrap_or_else(|line| line).size().y * factor_of(ink) + gap);
    let Some(height) = heights.reduce(|a, b| a + b).map(|sum| (sum - gap).max(1.0)) else { return Ok(()) };

    let shrink = style.fit.as_ref().map_or(1.0, |fit| (fit.0.y / height).min(1.0));
    let size = Vec2::new(width, height) * shrink;
    let corner = placement.point(style) - size * placement.anchor.fraction();
    let (faces, mut known, mut top) = (std::mem::take(&mut layout.faces), HashMap::new(), corner.y);
    for (line, ink) in layout.lines.iter_mut().zip(&inks) {
        let (factor, ink) = (factor_of(ink) * shrink, ink.unwrap_or_else(|line| line));
        let start = Vec2::new(corner.x + (size.x - ink.size().x * factor) / 2.0, top);
        let place = |point: Vec2| start + (point - ink.min) * factor;
        let place_rect = |rect: Rect| Rect { min: place(rect.min), max: place(rect.max) };
        for &index in &line.characters {
            let character = &mut layout.characters[index as usize];
            (character.origin, character.font_size) = (place(character.origin), character.font_size * factor);
            (character.cell, character.joint_cell) = (place_rect(character.cell), place_rect(character.joint_cell));
            let underline = &mut layout.attributes[index as usize].underline;
            *underline = underline.map(place_rect);
            for glyph in &mut layout.glyphs[character.glyphs.start as usize..character.glyphs.end as usize] {
                let add = || {
                    layout.faces.push(faces[glyph.face as usize].scaled(factor));
                    layout.faces.len() as u32 - 1
                };
                (glyph.face, glyph.position) =
                    (*known.entry((glyph.face, factor.to_bits())).or_insert_with(add), place(glyph.position));
            }
        }
        (line.rect, line.baseline, line.alignment) = (place_rect(line.rect), place(Vec2::splat(line.baseline)).y, 0.5);
        top += ink.size().y * factor + gap * shrink;
        if layout.faces.len() > limits::FACES {
            return Err(Error::input(format!(
                "the lines have more than {} combinations of font and size",
                limits::FACES
            ))
            .with_help("enlarge fewer lines"));
        }
    }
    layout.block = Rect { min: corner, max: corner + size };
    if placement.anchor.is_on_baseline() {
        layout.translate(Vec2::Y * (placement.point(style).y - layout.lines[0].baseline));
    }
    Ok(())
}
