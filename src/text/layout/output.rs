//! A laid-out text, as plain data in canvas px.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::fit::Typeset;
use super::{place, turn, warnings};
use crate::text::rich::{CleanText, SpanFormat};
use crate::text::{Face, Number, Placement, Tag, find_numbers};
use crate::{Character, Color, Fonts, Rect, Result, RichText, Style, Warning};

/// A laid-out text, in canvas px.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// In logical order.
    pub(crate) characters: Vec<Character>,
    /// One for each character.
    pub(crate) attributes: Vec<Attributes>,
    /// In the order of their characters. A ligature's leader has all of its glyphs.
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) faces: Vec<Face>,
    /// The lines that hold a character, from the top.
    pub(crate) lines: Vec<Line>,
    /// As wide as the widest line, from the first line's ascent to the last one's descent.
    pub(crate) block: Rect,
    /// The style's em size in px, after any shrinking to fit.
    pub(crate) font_size: f32,
    /// In the order in which their tags open.
    pub(crate) spans: Vec<TaggedSpan>,
    /// Seconds by which the end of the reveal waits after the last character.
    pub(crate) last_pause: f64,
    /// The characters before which a dialogue waits for its reader. One may be the end.
    pub(crate) waits: Vec<usize>,
    /// The characters of each `<swap>`, and how many alternatives it has.
    pub(crate) swaps: Vec<(Range<usize>, usize)>,
    /// The characters' texts with the line ends between them.
    pub(crate) plain: String,
    /// The numbers that a counter covers.
    pub(crate) numbers: Vec<Number>,
    /// The glyphs of the digits from 0 to 9, for each font and script of those.
    pub(crate) figures: Vec<[u32; 10]>,
    pub(crate) warnings: Vec<Warning>,
    pub(super) source: Arc<Source>,
}

/// What a layout was made from, kept for setting substitutes in the same way.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) style: Style,
    pub(super) fonts: Fonts,
    pub(super) formats: Vec<SpanFormat>,
}

/// A glyph at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glyph {
    /// An index into the layout's faces.
    pub(crate) face: u32,
    pub(crate) id: u32,
    /// Its origin.
    pub(crate) position: Vec2,
}

/// What the style and the markup say of one character, beyond its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attributes {
    /// The byte at which it starts in the text as it was given, without its tags. It never falls.
    pub(crate) source: u32,
    /// Replaces the style's colour or fill.
    pub(crate) color: Option<Color>,
    /// Its piece of the underline, which meets its neighbours' pieces.
    pub(crate) underline: Option<Rect>,
    /// Seconds by which the reveal waits before it.
    pub(crate) pause: f64,
    /// A factor on the pace of the reveal: 2 is twice as fast.
    pub(crate) speed: f32,
    /// Characters with the same number here have the same substitutes.
    pub(crate) format: u32,
    /// For a digit that can be counted, an index of the layout's `figures`.
    pub(crate) figures: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    /// Around its cells, but for the white space at its end, which hangs outside.
    pub(crate) rect: Rect,
    /// The baseline's y, or the x of a column's middle.
    pub(crate) baseline: f32,
    /// Its characters from left to right, or from the top.
    pub(crate) characters: Vec<u32>,
    /// The point of the line that stays put as it widens: 0 is its left, ½ its middle and 1 its right.
    pub(crate) alignment: f32,
    /// Whether its paragraph runs from right to left.
    pub(crate) is_rtl: bool,
}

/// The characters inside a tag that is not a format.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TaggedSpan {
    /// May be empty.
    pub(crate) characters: Range<usize>,
    pub(crate) tag: Tag,
}

impl Layout {
    /// Shapes, wraps and places `text`. The style has been checked, and its paths are resolved.
    pub(crate) fn new(text: &RichText, style: &Style, fonts: &Fonts, placement: Placement) -> Result<Self> {
        text.check()?;
        let language = super::faces::language(style)?;
        let capitals = style.uppercase.then(|| language.as_ref().map_or("", |language| language.language()));
        let clean = CleanText::new(text.as_str(), capitals)?;
        let unturned = style.is_vertical().then(|| turn::before_turning(style));
        let of_lines = unturned.as_ref().unwrap_or(style);
        let typeset = Typeset::fitted(text, &clean, of_lines, fonts, placement.room(style))?;
        let mut layout = place::place(text, &clean, &typeset, of_lines, fonts, placement);
        if style.fit_lines {
            super::lock_up::fit_lines(&mut layout, of_lines, typeset.room as f32, placement)?;
        }
        if style.is_vertical() {
            turn::into_columns(&mut layout, style, placement);
        }
        if !layout.figures.is_empty() {
            layout.numbers = find_numbers(&layout.characters, |index| layout.attributes[index].figures.is_some());
        }
        layout.warnings = warnings::collect(&layout, &typeset, placement);
        Ok(layout)
    }

    /// Whether its lines are columns, the first on the right.
    pub(crate) fn is_vertical(&self) -> bool {
        self.source.style.is_vertical()
    }

    /// Whether its first letter is in a right-to-left paragraph, if it has a letter.
    pub(crate) fn is_rtl(&self) -> Option<bool> {
        self.characters.iter().find(|it| it.text.starts_with(char::is_alphabetic)).map(|it| it.is_in_rtl_paragraph)
    }

    /// Its text, with what `write` adds in place of each character.
    pub(crate) fn rewritten(&self, mut write: impl FnMut(usize, &mut String)) -> String {
        let (mut text, mut rest) = (String::with_capacity(self.plain.len()), &*self.plain);
        for (index, character) in self.characters.iter().enumerate() {
            let line = rest.trim_start_matches('\n');
            let Some(after) = line.strip_prefix(&*character.text) else { continue };
            text.push_str(&rest[..rest.len() - line.len()]);
            write(index, &mut text);
            rest = after;
        }
        text + rest
    }

    /// The glyphs that a character draws.
    pub(crate) fn glyphs_of(&self, character: &Character) -> &[Glyph] {
        &self.glyphs[character.glyphs.start as usize..character.glyphs.end as usize]
    }

    /// The box of all glyphs at rest, without strokes or shadows. It is empty if nothing is drawn.
    pub(crate) fn ink(&self) -> Rect {
        self.glyph_boxes().fold(Rect::EMPTY, Rect::union)
    }

    /// The bounding box of each glyph.
    pub(super) fn glyph_boxes(&self) -> impl Iterator<Item = Rect> {
        let mut known = HashMap::new();
        self.glyphs.iter().map(move |glyph| {
            let face = &self.faces[glyph.face as usize];
            let measure = || match face.color_glyph(glyph.id, Color::WHITE) {
                Some(picture) => picture.bounds(),
                None => Rect::of_path(&face.outline(glyph.id)),
            };
            known.entry((glyph.face, glyph.id)).or_insert_with(measure).translated(glyph.position)
        })
    }

    /// The least distance in px from a glyph down to one on the next line, that is under it or within `reach` px of
    /// that. It is negative where they overlap.
    pub(crate) fn least_line_gap(&self, reach: f32) -> Option<f32> {
        if self.lines.len() < 2 {
            return None;
        }
        let boxes: Vec<Rect> = self.glyph_boxes().collect();
        let of_line = |line: &Line| {
            let glyphs = line.characters.iter().flat_map(|&index| self.characters[index as usize].glyphs.clone());
            glyphs.map(|glyph| boxes[glyph as usize]).filter(|it| !it.is_empty()).collect::<Vec<_>>()
        };
        let lines: Vec<Vec<Rect>> = self.lines.iter().map(of_line).collect();
        let pairs = lines
            .array_windows()
            .flat_map(|[above, below]| above.iter().flat_map(move |a| below.iter().map(move |b| (a, b))));
        pairs
            .filter(|(a, b)| a.min.x < b.max.x + reach && b.min.x < a.max.x + reach)
            .map(|(a, b)| b.min.y - a.max.y)
            .reduce(f32::min)
    }

    /// Moves everything by `offset` px.
    pub(crate) fn translate(&mut self, offset: Vec2) {
        for character in &mut self.characters {
            character.translate(offset);
        }
        for underline in self.attributes.iter_mut().filter_map(|attributes| attributes.underline.as_mut()) {
            *underline = underline.translated(offset);
        }
        for glyph in &mut self.glyphs {
            glyph.position += offset;
        }
        let across = if self.is_vertical() { offset.x } else { offset.y };
        for line in &mut self.lines {
            line.rect = line.rect.translated(offset);
            line.baseline += across;
        }
        self.block = self.block.translated(offset);
    }
}
