//! Makes artworks of layouts, rectangles and pictures.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use super::artwork::{Artwork, Glyph, GroupBox, Line, Piece};
use super::bend::Bend;
use super::contacts::Contacts;
use super::form::{Form, Recipe, Source, rounded_rectangle};
use super::pattern::Pattern;
use super::picture::{Picture, PictureFit};
use super::plates::PlateStyle;
use super::scramble::Scrambler;
use super::shadows::Shadows;
use super::typeface::Typeface;
use crate::animation::{Group, ScrambleSet};
use crate::assets::Loader;
use crate::raster::{Image, Shape, ShapeBuilder, TOLERANCE};
use crate::text::style::Stroke;
use crate::text::{Attributes, Layout};
use crate::{Character, Color, Rect, Result, Style};

impl Artwork {
    /// A text whose animation may scramble through `scramble_sets`.
    pub(crate) fn text(layout: &Layout, style: &Style, scramble_sets: &[ScrambleSet], loader: &Loader) -> Result<Self> {
        let typefaces: Vec<Typeface> = layout.faces.iter().map(Typeface::new).collect();
        let mut draft = Draft::new(style);
        let mut known = HashMap::new();
        let mut first = 0;
        for members in layout.characters.chunk_by(|a, b| a.leader == b.leader) {
            let attributes = &layout.attributes[first..first + members.len()];
            let color = attributes[0].color.unwrap_or(style.color);
            for glyph in members.iter().flat_map(|member| layout.glyphs_of(member)) {
                let typeface = &typefaces[glyph.face as usize];
                let foreground = if typeface.is_color() { color.to_srgb8() } else { [0; 4] };
                let form = known
                    .entry((glyph.face, glyph.id, foreground))
                    .or_insert_with(|| draft.form(Source::glyph(typeface, glyph.id, color)));
                draft.glyphs.push(Glyph { form: form.clone(), origin: glyph.position });
            }
            draft.add_underline(attributes);
            draft.add_piece(members, attributes[0].color);
            first += members.len();
        }
        for line in &layout.lines {
            draft.add_line(&line.characters, line.alignment);
        }
        let scrambler = Scrambler::new(layout, scramble_sets)?;
        draft.finish(&layout.characters, layout.font_size, scrambler, loader)
    }

    /// A rectangle over the cell of `character`, with corners of `radius` px.
    pub(crate) fn rect(character: Character, radius: f32, style: &Style, loader: &Loader) -> Result<Self> {
        let source = Source::Rectangle { size: character.cell.size(), radius, picture: None };
        Self::of_box(character, source, style, None, loader)
    }

    /// A picture in the cell of `character`, with corners of `radius` px.
    pub(crate) fn picture(
        character: Character,
        image: Arc<Image>,
        fit: PictureFit,
        radius: f32,
        style: &Style,
        loader: &Loader,
    ) -> Result<Self> {
        let size = character.cell.size();
        let placement = fit.place(image.size(), Rect { min: Vec2::ZERO, max: size });
        let frame = Shape::from_path(&rounded_rectangle(size, radius, TOLERANCE).collect(), TOLERANCE);
        let picture = Some(Picture::framed(image, placement, frame));
        Self::of_box(character, Source::Rectangle { size, radius, picture }, style, Some(Color::WHITE), loader)
    }

    fn of_box(
        character: Character,
        source: Source,
        style: &Style,
        color: Option<Color>,
        loader: &Loader,
    ) -> Result<Self> {
        let mut draft = Draft::new(style);
        let form = draft.form(source);
        draft.glyphs.push(Glyph { form, origin: character.cell.min });
        let (font_size, characters) = (character.font_size, [character]);
        draft.add_piece(&characters, color);
        draft.add_line(&[0], 0.5);
        draft.finish(&characters, font_size, Scrambler::default(), loader)
    }
}

/// An artwork in the making: add each piece's glyphs and then the piece, and at last the lines.
struct Draft<'a> {
    style: &'a Style,
    strokes: Arc<[Stroke]>,
    builder: ShapeBuilder,
    /// By the bits of their size.
    underlines: HashMap<[u32; 2], Arc<Form>>,
    pieces: Vec<Piece>,
    piece_of: Vec<u32>,
    glyphs: Vec<Glyph>,
    lines: Vec<Line>,
    visual_order: Vec<u32>,
}

impl<'a> Draft<'a> {
    fn new(style: &'a Style) -> Self {
        let first = Stroke { width: style.stroke_width, color: style.stroke_color };
        let strokes = [first].into_iter().chain(style.stroke.iter().copied().filter(|stroke| stroke.width > 0.0));
        Self {
            style,
            strokes: strokes.collect(),
            builder: ShapeBuilder::default(),
            underlines: HashMap::new(),
            pieces: Vec::new(),
            piece_of: Vec::new(),
            glyphs: Vec::new(),
            lines: Vec::new(),
            visual_order: Vec::new(),
        }
    }

    fn form(&mut self, source: Source) -> Arc<Form> {
        Form::shared(Recipe::new(source, &self.strokes), &mut self.builder)
    }

    fn add_underline(&mut self, attributes: &[Attributes]) {
        let Some(rect) = attributes.iter().filter_map(|attributes| attributes.underline).reduce(Rect::union) else {
            return;
        };
        let recipe = Recipe::new(Source::Underline { size: rect.size() }, &self.strokes);
        let known = self.underlines.entry(rect.size().to_array().map(f32::to_bits));
        let form = known.or_insert_with(|| Form::shared(recipe, &mut self.builder)).clone();
        self.glyphs.push(Glyph { form, origin: rect.min });
    }

    /// Makes a piece of `members` and the glyphs added since the last. A `color` replaces the style's fill.
    fn add_piece(&mut self, members: &[Character], color: Option<Color>) {
        let leader = &members[0];
        let glyphs = self.pieces.last().map_or(0, |last| last.glyphs.end)..self.glyphs.len();
        self.pieces.push(Piece {
            character: self.piece_of.len(),
            letter: (!leader.is_white_space).then(|| leader.text.chars().next().unwrap_or_default()),
            ink: self.glyphs[glyphs.clone()].iter().map(Glyph::ink).fold(Rect::EMPTY, Rect::union),
            glyphs,
            cell: leader.joint_cell,
            baseline: leader.origin.y,
            font_size: leader.font_size,
            right_neighbor: usize::MAX,
            joins_right: false,
            hangs: false,
            color: color.unwrap_or(self.style.color),
            is_patterned: color.is_none(),
        });
        self.piece_of.extend(members.iter().map(|_| self.pieces.len() as u32 - 1));
    }

    /// Adds the line that holds `characters`, which are from left to right.
    fn add_line(&mut self, characters: &[u32], alignment: f32) {
        let start = self.visual_order.len();
        let leaders = characters.iter().filter_map(|&character| {
            let piece = self.piece_of[character as usize];
            (self.pieces[piece as usize].character == character as usize).then_some(piece)
        });
        self.visual_order.extend(leaders);
        let pieces = start..self.visual_order.len();
        for pair in self.visual_order[start..].windows(2) {
            self.pieces[pair[0] as usize].right_neighbor = pair[1] as usize;
        }
        for piece in self.pieces[pieces.clone()].iter_mut().rev().take_while(|piece| piece.letter.is_none()) {
            piece.hangs = true;
        }
        self.lines.push(Line { pieces, alignment });
    }

    /// Marks the pieces whose rightmost character is joined to another piece.
    fn mark_joins(&mut self, characters: &[Character]) {
        for (members, piece) in characters.chunk_by(|a, b| a.leader == b.leader).zip(&mut self.pieces) {
            let rightmost = members.iter().rev().max_by(|a, b| a.cell.max.x.total_cmp(&b.cell.max.x));
            piece.joins_right = rightmost.is_some_and(|member| member.joins_right);
        }
    }

    fn group_boxes(&self, group: Group, characters: &[Character]) -> Vec<GroupBox> {
        let cells = group.boxes(characters);
        let mut boxes = Vec::with_capacity(self.pieces.len());
        for members in self.pieces.chunk_by(|a, b| group.holds_both(&characters[a.character], &characters[b.character]))
        {
            let cells = cells[members[0].character];
            let ink = members.iter().map(|piece| piece.ink).fold(cells, Rect::union);
            boxes.resize(boxes.len() + members.len(), GroupBox { cells, ink });
        }
        boxes
    }

    fn finish(
        mut self,
        characters: &[Character],
        font_size: f32,
        scrambler: Scrambler,
        loader: &Loader,
    ) -> Result<Artwork> {
        self.mark_joins(characters);
        let style = self.style;
        let group_boxes =
            [Group::Character, Group::Word, Group::Line, Group::Block].map(|group| self.group_boxes(group, characters));
        let block = group_boxes[Group::Block as usize].first().map_or(Rect::EMPTY, |block| block.cells);
        let pattern = style.fill.as_deref().map(|fill| Pattern::new(fill, style.fill_scope, loader)).transpose();
        Ok(Artwork {
            pattern: pattern.map_err(|error| error.within("fill"))?,
            bend: Bend::new(style, &self.pieces, block, self.lines.first().map_or(0.5, |line| line.alignment))?,
            plates: PlateStyle::new(
                style,
                &self.pieces,
                characters,
                self.strokes.iter().map(|stroke| stroke.width).sum(),
            ),
            contacts: Contacts::find(&self.pieces, &self.lines, &self.visual_order),
            shadows: Shadows::new(style, &self.glyphs, font_size),
            eye_distance: (style.perspective * font_size).max(1.0),
            has_pictures: self.glyphs.iter().any(|glyph| glyph.form.picture.is_some()),
            has_links: !self.underlines.is_empty() || self.pieces.iter().any(|piece| piece.joins_right),
            group_boxes,
            scrambler,
            strokes: self.strokes,
            pieces: self.pieces,
            piece_of: self.piece_of,
            glyphs: self.glyphs,
            lines: self.lines,
            visual_order: self.visual_order,
        })
    }
}
