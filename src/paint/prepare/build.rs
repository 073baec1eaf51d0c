//! Prepares layouts, shapes, pictures and the layers of a group.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use kurbo::{BezPath, PathEl, Shape as _};

use super::bend::Bend;
use super::caret::Caret;
use super::cluster::{Glyph, GlyphCluster, GroupBox, Line};
use super::contacts::Contacts;
use super::counter::Counters;
use super::depth::Depth;
use super::layer::{LayerKind, PreparedLayer};
use super::pattern::Pattern;
use super::plates::PlateStyle;
use super::scramble::Scrambler;
use super::shadows::Shadows;
use super::shapes::{GlyphKey, GlyphShapes, Outline, Strokes};
use crate::animation::{Group, ScrambleSet};
use crate::assets::Loader;
use crate::display::{Geometry, Image, Shape, ShapeBuilder, TOLERANCE, Typeface, rounded_rectangle};
use crate::paint::line::stroke_of;
use crate::paint::picture::{Picture, PictureFit, Svg};
use crate::text::style::Stroke;
use crate::text::{Attributes, Layout};
use crate::{Character, Color, Rect, Result, Style};

impl PreparedLayer {
    /// A text whose animation may scramble through `scramble_sets`.
    pub(crate) fn text(layout: &Layout, style: &Style, scramble_sets: &[ScrambleSet], loader: &Loader) -> Result<Self> {
        let typefaces: Vec<Typeface> = layout.faces.iter().map(Typeface::new).collect();
        let mut builder = LayerBuilder::new(style, LayerKind::Text);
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
            if attributes[0].figures.is_some() {
                // For the digit that rolls in.
                let shapes = builder.shapes_of(Outline::Nothing);
                builder.glyphs.push(Glyph { shapes, origin: members[0].origin });
            }
            builder.add_underline(attributes);
            builder.add_cluster(members, attributes[0].color);
            first += members.len();
        }
        for line in &layout.lines {
            builder.add_line(&line.characters, line.alignment);
        }
        let scrambler = Scrambler::new(layout, scramble_sets)?;
        let layer = builder.finish(&layout.characters, layout.font_size, scrambler, loader)?;
        Ok(Self {
            counters: Counters::new(layout, layer.parts(), layer.strokes.iter().map(|stroke| stroke.width).sum()),
            caret: Caret::new(style, layout, &layer.clusters),
            ..layer
        })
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
        let mut frame = Shape::from_path(&rounded_rectangle(size, radius, TOLERANCE).collect(), TOLERANCE);
        frame.geometry =
            Geometry::Rectangle { rect: Rect { min: Vec2::ZERO, max: size }, radius, transform: glam::Mat3::IDENTITY };
        let picture = Some(Picture::framed(image, placement, frame));
        Self::of_box(character, Outline::Rectangle { size, radius, picture }, style, Some(Color::WHITE), loader)
    }

    /// `path`, which is measured from the corner of the cell of `character`.
    pub(crate) fn path(character: Character, path: &BezPath, style: &Style, loader: &Loader) -> Result<Self> {
        let Some(width) = line_width(path, style) else {
            return Self::of_box(character, Outline::Path(Arc::new(path.clone())), style, None, loader);
        };
        let outline = Outline::Line(Arc::new((path.clone(), stroke_of(style, width))));
        let color = if style.stroke_width > 0.0 { style.stroke_color } else { style.color };
        Self::of_box(
            character,
            outline,
            &Style { color, stroke_width: 0.0, stroke_dash: None, ..style.clone() },
            None,
            loader,
        )
    }

    /// An SVG that covers `frame`, with one of `characters` for each of its shapes.
    pub(crate) fn svg(
        svg: &Svg,
        frame: Rect,
        characters: &[Character],
        style: &Style,
        loader: &Loader,
    ) -> Result<Self> {
        let (mut builder, scale) = (LayerBuilder::new(style, LayerKind::Svg), frame.size().x / svg.size.x);
        for (shape, character) in svg.shapes.iter().zip(characters) {
            let shapes = builder.shapes_of(Outline::Svg(shape.clone(), scale));
            builder.glyphs.push(Glyph { shapes, origin: frame.min });
            builder.add_cluster(std::slice::from_ref(character), Some(Color::WHITE));
        }
        builder.add_lines_of(characters);
        let layer = builder.finish(characters, style.font_size, Scrambler::default(), loader)?;
        Ok(Self { svg_groups: svg.groups.clone(), ..layer })
    }

    /// A group's layers, each as one of `units`. It draws only their plates.
    pub(crate) fn group(units: &[Character], style: &Style, loader: &Loader) -> Result<Self> {
        let mut builder = LayerBuilder::new(style, LayerKind::Text);
        units.chunks(1).for_each(|unit| builder.add_cluster(unit, None));
        builder.add_lines_of(units);
        builder.finish(units, style.font_size, Scrambler::default(), loader)
    }

    fn of_box(
        character: Character,
        outline: Outline,
        style: &Style,
        color: Option<Color>,
        loader: &Loader,
    ) -> Result<Self> {
        let kind = if outline.writes_itself() { LayerKind::Line } else { LayerKind::Box };
        let mut builder = LayerBuilder::new(style, kind);
        let shapes = builder.shapes_of(outline);
        builder.glyphs.push(Glyph { shapes, origin: character.cell.min });
        let (font_size, characters) = (character.font_size, [character]);
        builder.add_cluster(&characters, color);
        builder.add_line(&[0], 0.5);
        builder.finish(&characters, font_size, Scrambler::default(), loader)
    }
}

/// The width in px of `path` as a line, if it is one: it is open, and has a stroke or encloses nothing.
pub(crate) fn line_width(path: &BezPath, style: &Style) -> Option<f32> {
    const PLAIN_WIDTH: f32 = 4.0;
    let is_flat =
        |part: &[PathEl]| BezPath::from_iter(part.iter().copied().chain([PathEl::ClosePath])).area().abs() < 1e-3;
    let mut parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    match style.stroke_width > 0.0 {
        true => {
            parts.any(|part| part.len() > 1 && part.last() != Some(&PathEl::ClosePath)).then_some(style.stroke_width)
        }
        false => parts.all(|part| is_flat(part) && !part.contains(&PathEl::ClosePath)).then_some(PLAIN_WIDTH),
    }
}

/// Add each cluster's glyphs and then the cluster, and at last the lines.
struct LayerBuilder<'a> {
    style: &'a Style,
    strokes: Arc<Strokes>,
    kind: LayerKind,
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
    fn new(style: &'a Style, kind: LayerKind) -> Self {
        let first = Stroke { width: style.stroke_width, color: style.stroke_color };
        let strokes = [first].into_iter().chain(style.stroke.iter().copied().filter(|stroke| stroke.width > 0.0));
        Self {
            style,
            strokes: Arc::new(Strokes {
                list: strokes.collect(),
                dashed: style.stroke_dash.as_ref().map(|_| stroke_of(style, 0.0)),
            }),
            kind,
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
            baseline: leader.baseline(),
            axis: leader.is_vertical.into(),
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

    /// Adds the lines of `characters` that are each a cluster.
    fn add_lines_of(&mut self, characters: &[Character]) {
        for line in characters.chunk_by(|a, b| a.line == b.line) {
            let mut order: Vec<u32> = line.iter().map(|character| character.leader).collect();
            order.sort_by(|&a, &b| characters[a as usize].cell.min.x.total_cmp(&characters[b as usize].cell.min.x));
            self.add_line(&order, 0.5);
        }
    }

    /// Marks the clusters whose rightmost character is joined to another cluster.
    fn mark_joins(&mut self, characters: &[Character]) {
        for (members, cluster) in characters.chunk_by(|a, b| a.leader == b.leader).zip(&mut self.clusters) {
            let rightmost = members.iter().rev().max_by(|a, b| a.cell.max.x.total_cmp(&b.cell.max.x));
            cluster.joins_right = rightmost.is_some_and(|member| member.joins_right);
        }
    }

    fn group_boxes(&self, group: Group, characters: &[Character]) -> Vec<GroupBox> {
        let (cells, back) = (group.boxes(characters), Depth::new(self.style).rest_offset());
        let mut boxes = Vec::with_capacity(self.clusters.len());
        for members in
            self.clusters.chunk_by(|a, b| group.holds_both(&characters[a.character], &characters[b.character]))
        {
            let cells = cells[members[0].character];
            let ink = members.iter().map(|cluster| cluster.ink).fold(cells, Rect::union);
            let ink = ink.union(ink.translated(back));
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
            .map(|fill| Pattern::new(fill, style.fill_scope, &group_boxes, font_size, loader).map(Arc::new))
            .transpose();
        Ok(PreparedLayer {
            pattern: pattern.map_err(|error| error.within("fill"))?,
            bend: Bend::new(style, &self.clusters, block, self.lines.first().map_or(0.5, |line| line.alignment))?,
            plates: PlateStyle::new(style, &self.clusters, characters),
            contacts: match self.kind {
                LayerKind::Text => Contacts::find(&self.clusters, &self.lines, &self.visual_order),
                _ => Contacts::default(),
            },
            kind: self.kind,
            marks: Vec::new(),
            plans: Default::default(),
            svg_groups: Vec::new(),
            shadows: Shadows::new(style, &self.glyphs, font_size),
            depth: Depth::new(style),
            camera_distance: (style.perspective * font_size).max(1.0),
            has_pictures: self.glyphs.iter().any(|glyph| glyph.shapes.picture.is_some()),
            has_links: !self.underlines.is_empty() || self.clusters.iter().any(|cluster| cluster.joins_right),
            group_boxes,
            highlight: None,
            scrambler,
            cuts: Default::default(),
            counters: Counters::default(),
            counterparts: Default::default(),
            caret: None,
            strokes: self.strokes,
            clusters: self.clusters,
            cluster_of: self.cluster_of,
            glyphs: self.glyphs,
            lines: self.lines,
            visual_order: self.visual_order,
        })
    }
}
