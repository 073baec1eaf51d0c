//! Prepares layouts, rectangles and pictures.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use super::bend::Bend;
use super::cluster::{Glyph, GlyphCluster, GroupBox, Line};
use super::contacts::Contacts;
use super::layer::PreparedLayer;
use super::pattern::Pattern;
use super::plates::PlateStyle;
use super::scramble::Scrambler;
use super::shadows::Shadows;
use super::shapes::{GlyphKey, GlyphShapes, Outline};
use crate::animation::{Group, ScrambleSet};
use crate::assets::Loader;
use crate::display::{Image, Shape, ShapeBuilder, TOLERANCE, Typeface, rounded_rectangle};
use crate::paint::picture::{Picture, PictureFit};
use crate::text::style::Stroke;
use crate::text::{Attributes, Layout};
use crate::{Character, Color, Rect, Result, Style};

impl PreparedLayer {
    /// A text whose animation may scramble through `scramble_sets`.
    pub(crate) fn text(layout: &Layout, style: &Style, scramble_sets: &[ScrambleSet], loader: &Loader) -> Result<Self> {
        let typefaces: Vec<Typeface> = layout.faces.iter().map(Typeface::new).collect();
        let mut builder = LayerBuilder::new(style);
        let mut known = HashMap::new();
        let mut first = 0;
        for members in layout.characters.chunk_by(|a, b| a.leader == b.leader) {
            let attributes = &layout.attributes[first..first + members.len()];
            let color = attributes[0].color.unwrap_or(style.color);
            for glyph in members.iter().flat_map(|member| layout.glyphs_of(member)) {
                let typeface = &typefaces[glyph.face as usize];
                let foreground = if typeface.is_color() { color.to_srgb8() } else { [0; 4] };
                let shapes = known
                    .entry((glyph.face, glyph.id, foreground))
                    .or_insert_with(|| builder.shapes_of(Outline::glyph(typeface, glyph.id, color)));
                builder.glyphs.push(Glyph { shapes: shapes.clone(), origin: glyph.position });
            }
            builder.add_underline(attributes);
            builder.add_cluster(members, attributes[0].color);
            first += members.len();
        }
        for line in &layout.lines {
            builder.add_line(&line.characters, line.alignment);
        }
        let scrambler = Scrambler::new(layout, scramble_sets)?;
        builder.finish(&layout.characters, layout.font_size, scrambler, loader)
    }

    /// A rectangle over the cell of `character`, with corners of `radius` px.
    pub(crate) fn rect(character: Character, radius: f32, style: &Style, loader: &Loader) -> Result<Self> {
        let outline = Outline::Rectangle { size: character.cell.size(), radius, picture: None };
        Self::of_box(character, outline, style, None, loader)
    }

    /// A picture that covers the cell of `character`, with corners of `radius` px.
    pub(crate) fn picture(
        character: Character,
        image: Arc<Image>,
        radius: f32,
        style: &Style,
        loader: &Loader,
    ) -> Result<Self> {
        let size = character.cell.size();
        let placement = PictureFit::Cover.place(image.size(), Rect { min: Vec2::ZERO, max: size });
        let frame = Shape::from_path(&rounded_rectangle(size, radius, TOLERANCE).collect(), TOLERANCE);
        let picture = Some(Picture::framed(image, placement, frame));
        Self::of_box(character, Outline::Rectangle { size, radius, picture }, style, Some(Color::WHITE), loader)
    }

    /// One that draws nothing.
    pub(crate) fn empty(loader: &Loader) -> Result<Self> {
        let style = Style::default();
        LayerBuilder::new(&style).finish(&[], style.font_size, Scrambler::default(), loader)
    }

    fn of_box(
        character: Character,
        outline: Outline,
        style: &Style,
        color: Option<Color>,
        loader: &Loader,
    ) -> Result<Self> {
        let mut builder = LayerBuilder::new(style);
        let shapes = builder.shapes_of(outline);
        builder.glyphs.push(Glyph { shapes, origin: character.cell.min });
        let (font_size, characters) = (character.font_size, [character]);
        builder.add_cluster(&characters, color);
        builder.add_line(&[0], 0.5);
        builder.finish(&characters, font_size, Scrambler::default(), loader)
    }
}

/// Add each cluster's glyphs and then the cluster, and at last the lines.
struct LayerBuilder<'a> {
    style: &'a Style,
    strokes: Arc<[Stroke]>,
    builder: ShapeBuilder,
    /// By the bits of their size.
    underlines: HashMap<[u32; 2], Arc<GlyphShapes>>,
    clusters: Vec<GlyphCluster>,
    cluster_of: Vec<u32>,
    glyphs: Vec<Glyph>,
    lines: Vec<Line>,
    visual_order: Vec<u32>,
}

impl<'a> LayerBuilder<'a> {
    fn new(style: &'a Style) -> Self {
        let first = Stroke { width: style.stroke_width, color: style.stroke_color };
        let strokes = [first].into_iter().chain(style.stroke.iter().copied().filter(|stroke| stroke.width > 0.0));
        Self {
            style,
            strokes: strokes.collect(),
            builder: ShapeBuilder::default(),
            underlines: HashMap::new(),
            clusters: Vec::new(),
            cluster_of: Vec::new(),
            glyphs: Vec::new(),
            lines: Vec::new(),
            visual_order: Vec::new(),
        }
    }

    fn shapes_of(&mut self, outline: Outline) -> Arc<GlyphShapes> {
        GlyphShapes::shared(GlyphKey::new(outline, &self.strokes), &mut self.builder)
    }

    fn add_underline(&mut self, attributes: &[Attributes]) {
        let Some(rect) = attributes.iter().filter_map(|attributes| attributes.underline).reduce(Rect::union) else {
            return;
        };
        let key = GlyphKey::new(Outline::Underline { size: rect.size() }, &self.strokes);
        let known = self.underlines.entry(rect.size().to_array().map(f32::to_bits));
        let shapes = known.or_insert_with(|| GlyphShapes::shared(key, &mut self.builder)).clone();
        self.glyphs.push(Glyph { shapes, origin: rect.min });
    }

    /// Makes a cluster of `members` and the glyphs added since the last. A `color` replaces the style's fill.
    fn add_cluster(&mut self, members: &[Character], color: Option<Color>) {
        let leader = &members[0];
        let glyphs = self.clusters.last().map_or(0, |last| last.glyphs.end)..self.glyphs.len();
        self.clusters.push(GlyphCluster {
            character: self.cluster_of.len(),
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
        self.cluster_of.extend(members.iter().map(|_| self.clusters.len() as u32 - 1));
    }

    /// Adds the line that holds `characters`, which are from left to right.
    fn add_line(&mut self, characters: &[u32], alignment: f32) {
        let start = self.visual_order.len();
        let leaders = characters.iter().filter_map(|&character| {
            let cluster = self.cluster_of[character as usize];
            (self.clusters[cluster as usize].character == character as usize).then_some(cluster)
        });
        self.visual_order.extend(leaders);
        let clusters = start..self.visual_order.len();
        for pair in self.visual_order[start..].windows(2) {
            self.clusters[pair[0] as usize].right_neighbor = pair[1] as usize;
        }
        for cluster in self.clusters[clusters.clone()].iter_mut().rev().take_while(|cluster| cluster.letter.is_none()) {
            cluster.hangs = true;
        }
        self.lines.push(Line { clusters, alignment });
    }

    /// Marks the clusters whose rightmost character is joined to another cluster.
    fn mark_joins(&mut self, characters: &[Character]) {
        for (members, cluster) in characters.chunk_by(|a, b| a.leader == b.leader).zip(&mut self.clusters) {
            let rightmost = members.iter().rev().max_by(|a, b| a.cell.max.x.total_cmp(&b.cell.max.x));
            cluster.joins_right = rightmost.is_some_and(|member| member.joins_right);
        }
    }

    fn group_boxes(&self, group: Group, characters: &[Character]) -> Vec<GroupBox> {
        let cells = group.boxes(characters);
        let mut boxes = Vec::with_capacity(self.clusters.len());
        for members in
            self.clusters.chunk_by(|a, b| group.holds_both(&characters[a.character], &characters[b.character]))
        {
            let cells = cells[members[0].character];
            let ink = members.iter().map(|cluster| cluster.ink).fold(cells, Rect::union);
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
    ) -> Result<PreparedLayer> {
        self.mark_joins(characters);
        let style = self.style;
        let group_boxes =
            [Group::Character, Group::Word, Group::Line, Group::Block].map(|group| self.group_boxes(group, characters));
        let block = group_boxes[Group::Block as usize].first().map_or(Rect::EMPTY, |block| block.cells);
        let pattern = style
            .fill
            .as_deref()
            .map(|fill| Pattern::new(fill, style.fill_scope, &group_boxes, font_size, loader))
            .transpose();
        Ok(PreparedLayer {
            pattern: pattern.map_err(|error| error.within("fill"))?,
            bend: Bend::new(style, &self.clusters, block, self.lines.first().map_or(0.5, |line| line.alignment))?,
            plates: PlateStyle::new(
                style,
                &self.clusters,
                characters,
                self.strokes.iter().map(|stroke| stroke.width).sum(),
            ),
            contacts: Contacts::find(&self.clusters, &self.lines, &self.visual_order),
            shadows: Shadows::new(style, &self.glyphs, font_size),
            camera_distance: (style.perspective * font_size).max(1.0),
            has_pictures: self.glyphs.iter().any(|glyph| glyph.shapes.picture.is_some()),
            has_links: !self.underlines.is_empty() || self.clusters.iter().any(|cluster| cluster.joins_right),
            group_boxes,
            highlight: None,
            scrambler,
            strokes: self.strokes,
            clusters: self.clusters,
            cluster_of: self.cluster_of,
            glyphs: self.glyphs,
            lines: self.lines,
            visual_order: self.visual_order,
        })
    }
}
