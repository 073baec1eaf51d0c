//! Puts wrapped lines on the canvas, in visual order.

use glam::{DVec2, Vec2};

use super::cluster::{Cluster, Kind};
use super::fit::{Level, Typeset};
use super::order::visual_order;
use super::output::{Attributes, Glyph, Layout, Line, Source, TaggedSpan};
use super::words;
use super::wrap::{Row, widest};
use crate::text::Placement;
use crate::text::rich::CleanText;
use crate::{Align, Character, Fonts, Rect, RichText, Style};

pub(super) fn place(
    text: &RichText,
    clean: &CleanText,
    typeset: &Typeset,
    style: &Style,
    fonts: &Fonts,
    placement: Placement,
) -> Layout {
    let is_justified = style.align == Align::Justify && typeset.rows.iter().any(|row| row.is_wrapped);
    // Balanced lines are justified to the widest of them, or the balancing would be undone.
    let width = widest(&typeset.rows).max(if is_justified && !style.balance { typeset.room } else { 0.0 });
    let size = DVec2::new(width, typeset.height());
    let mut anchor = size * placement.anchor.fraction().as_dvec2();
    if placement.anchor.is_on_baseline() {
        anchor.y = typeset.levels[0].baseline;
    }
    let corner = placement.point(style).as_dvec2() - anchor;
    let formats = text.runs.iter().map(|(_, format)| format.clone()).collect();
    let layout = Layout {
        characters: Vec::with_capacity(typeset.shaped.clusters.len()),
        attributes: Vec::with_capacity(typeset.shaped.clusters.len()),
        glyphs: Vec::with_capacity(typeset.shaped.glyphs.len()),
        faces: typeset.table.faces.clone(),
        lines: Vec::new(),
        block: Rect { min: corner.as_vec2(), max: (corner + size).as_vec2() },
        font_size: style.font_size * typeset.table.scale,
        spans: Vec::new(),
        last_pause: 0.0,
        waits: Vec::new(),
        swaps: Vec::new(),
        plain: clean.text.clone(),
        numbers: Vec::new(),
        figures: typeset.shaped.figures.clone(),
        warnings: Vec::new(),
        source: Source { style: style.clone(), fonts: fonts.clone(), formats }.into(),
    };
    let words = words::number(&clean.text, &typeset.shaped);
    let mut placer = Placer { text, clean, typeset, style, words, corner, width, layout };
    for (row, level) in typeset.rows.iter().zip(&typeset.levels).filter(|(row, _)| !row.clusters.is_empty()) {
        placer.line(row, level);
    }
    placer.add_pauses_and_spans();
    placer.layout
}

struct Placer<'a> {
    text: &'a RichText,
    clean: &'a CleanText,
    typeset: &'a Typeset,
    style: &'a Style,
    words: Vec<u32>,
    /// The block's top left corner in canvas px. A line of thousands of letters needs the precision.
    corner: DVec2,
    /// The block's width in px.
    width: f64,
    layout: Layout,
}

/// A cluster's place along its line, in px.
#[derive(Clone, Copy, Default)]
struct Slot {
    left: f64,
    width: f64,
    /// The letter spacing on its right.
    gap: f64,
    joins_right: bool,
}

impl Placer<'_> {
    fn line(&mut self, row: &Row, level: &Level) {
        let clusters = &self.typeset.shaped.clusters[row.clusters.clone()];
        let is_rtl = self.typeset.shaped.paragraphs[row.paragraph].is_rtl;
        let visible = row.visible_end - row.clusters.start;
        let order = visual_order(clusters, visible, is_rtl, !self.style.tab_stops.is_empty());
        let mut slots = self.slots(row, &order);

        let shown = || order.iter().filter(|&&index| index < visible).map(|&index| slots[index]);
        let left = shown().next().map_or(0.0, |slot| slot.left);
        let width = shown().next_back().map_or(0.0, |slot| slot.left + slot.width) - left;
        let alignment = self.alignment(row, is_rtl);
        let start = self.corner.x + (self.width - width) * f64::from(alignment);
        if let Some(&last) = order.iter().rfind(|&&index| index < visible) {
            slots[last].gap = 0.0;
        }
        slots.iter_mut().for_each(|slot| slot.left += start - left);

        let baseline = (self.corner.y + level.baseline) as f32;
        let mut first = 0;
        for members in clusters.chunk_by(|_, next| next.follows) {
            self.shape(row, row.clusters.start + first, &slots[first..first + members.len()], baseline);
            first += members.len();
        }
        self.layout.lines.push(Line {
            rect: Rect::new(start as f32, baseline - level.ascent, (start + width) as f32, baseline + level.descent),
            baseline,
            characters: order.iter().map(|index| (row.clusters.start + index) as u32).collect(),
            alignment,
            is_rtl,
        });
    }

    fn alignment(&self, row: &Row, is_rtl: bool) -> f32 {
        match (self.style.align, is_rtl) {
            // Columns line up only if their lines start together.
            _ if !self.style.tab_stops.is_empty() => f32::from(is_rtl),
            (Align::Center, _) => 0.5,
            (Align::Justify, _) if row.is_wrapped && self.stretch_points(row).next().is_some() => 0.5,
            (Align::Left, _) | (Align::Start | Align::Justify, false) | (Align::End, true) => 0.0,
            (Align::Right, _) | (Align::Start | Align::Justify, true) | (Align::End, false) => 1.0,
        }
    }

    /// The clusters of the row, counted from its first, that justification widens: spaces, and the
    /// characters of scripts that have none.
    fn stretch_points(&self, row: &Row) -> impl Iterator<Item = usize> {
        let clusters = &self.typeset.shaped.clusters[row.clusters.start..row.visible_end];
        let indent = clusters.iter().take_while(|cluster| cluster.is_white_space()).count();
        // Stretching before a tab would push the text off its stop.
        let first = clusters.iter().rposition(|cluster| cluster.kind == Kind::Tab).map_or(indent, |tab| tab + 1);
        (first..clusters.len().saturating_sub(1)).filter(move |&index| {
            let (cluster, next) = (&clusters[index], &clusters[index + 1]);
            let is_unspaced = words::is_unspaced(cluster.script) || words::is_unspaced(next.script);
            !next.follows && (cluster.kind == Kind::Space || (is_unspaced && next.can_break_before))
        })
    }

    /// The place of each of the row's clusters, in logical order, from the left of the leftmost.
    fn slots(&self, row: &Row, order: &[usize]) -> Vec<Slot> {
        let (ruler, clusters) =
            (self.typeset.ruler(self.style, &self.clean.text), &self.typeset.shaped.clusters[row.clusters.clone()]);
        let mut slots = vec![Slot::default(); clusters.len()];
        let mut x = 0.0;
        for (index, cluster) in clusters.iter().enumerate() {
            x += if index > 0 { ruler.gap_before(cluster) } else { 0.0 };
            let hyphen = self.hyphen(row, row.clusters.start + index);
            slots[index].width =
                hyphen.map_or_else(|| ruler.advance(row.clusters.start + index, x), |(_, advance)| f64::from(advance));
            x += slots[index].width;
        }
        let spacing = f64::from(self.style.letter_spacing * self.typeset.table.scale);
        for pair in order.windows(2) {
            let (left, right) = (pair[0], pair[1]);
            slots[left].joins_right = left.abs_diff(right) == 1 && clusters[left.max(right)].joins_previous;
            slots[left].gap = if slots[left].joins_right { 0.0 } else { spacing };
        }
        if self.style.align == Align::Justify && row.is_wrapped {
            let share = (self.width - row.width) / self.stretch_points(row).count() as f64;
            for index in self.stretch_points(row) {
                let slot = &mut slots[index];
                *(if clusters[index].kind == Kind::Space { &mut slot.width } else { &mut slot.gap }) += share;
            }
        }
        let mut x = 0.0;
        for &index in order {
            slots[index].left = x;
            x += slots[index].width + slots[index].gap;
        }
        slots
    }

    /// The hyphen that the cluster at `index` shows, if the row is wrapped there.
    fn hyphen(&self, row: &Row, index: usize) -> Option<(u32, f32)> {
        let is_at_break = row.is_wrapped && index + 1 == row.clusters.end;
        is_at_break
            .then(|| self.typeset.ruler(self.style, &self.clean.text).hyphen(&self.typeset.shaped.clusters[index]))?
    }

    /// Adds the characters of one shape: the cluster at `leader` and those that follow it.
    fn shape(&mut self, row: &Row, leader: usize, slots: &[Slot], baseline: f32) {
        let Typeset { shaped, table, .. } = self.typeset;
        let cell = |index: usize, slot: &Slot| {
            let heights = table.runs[shaped.clusters[index].run].heights;
            Rect::new(
                slot.left as f32,
                baseline - heights.ascent,
                (slot.left + slot.width) as f32,
                baseline + heights.descent,
            )
        };
        let mut joint_cell =
            (leader..).zip(slots).map(|(index, slot)| cell(index, slot)).fold(Rect::EMPTY, Rect::union);
        // So that a box behind the text holds its ruby too.
        if let Some(reach) = shaped.ruby_reach(leader..leader + 1) {
            joint_cell.min.y = joint_cell.min.y.min(baseline - reach);
        }
        for (index, slot) in (leader..).zip(slots) {
            let cluster = &shaped.clusters[index];
            let first_glyph = self.layout.glyphs.len() as u32;
            self.add_glyphs(row, index, Vec2::new(joint_cell.min.x, baseline));
            let is_white_space = cluster.kind != Kind::Visible && self.hyphen(row, index).is_none();
            self.layout.characters.push(Character {
                text: self.clean.text[cluster.bytes.clone()].into(),
                is_white_space,
                layer: 0,
                line: self.layout.lines.len() as u32,
                word: self.words[index],
                font_size: table.runs[cluster.run].size,
                origin: Vec2::new(slot.left as f32, baseline),
                cell: cell(index, slot),
                leader: leader as u32,
                joint_cell,
                joins_right: slot.joins_right,
                is_in_rtl_paragraph: shaped.paragraphs[row.paragraph].is_rtl,
                is_vertical: false,
                glyphs: first_glyph..self.layout.glyphs.len() as u32,
            });
            self.add_attributes(cluster, index < row.visible_end, slot, baseline);
        }
    }

    fn add_glyphs(&mut self, row: &Row, index: usize, origin: Vec2) {
        let cluster = &self.typeset.shaped.clusters[index];
        let own_origin = origin + Vec2::Y * self.typeset.table.baseline_of(cluster);
        let glyph = |id, offset| Glyph { face: cluster.face.into(), id, position: own_origin + offset };
        if let Some((hyphen, _)) = self.hyphen(row, index) {
            self.layout.glyphs.push(glyph(hyphen, Vec2::ZERO));
        } else {
            let shaped = &self.typeset.shaped.glyphs[cluster.glyphs.clone()];
            self.layout.glyphs.extend(shaped.iter().map(|shaped| glyph(shaped.id, shaped.offset)));
        }
        let ruby = self.typeset.shaped.ruby_of(index..index + 1).iter();
        self.layout.glyphs.extend(ruby.map(|it| Glyph {
            face: it.face.into(),
            id: it.glyph.id,
            position: origin + it.glyph.offset,
        }));
    }

    fn add_attributes(&mut self, cluster: &Cluster, is_shown: bool, slot: &Slot, baseline: f32) {
        let (format, heights) = (&self.text.runs[cluster.run].1, self.typeset.table.runs[cluster.run].heights);
        let (top, right) = (baseline + heights.underline_offset, slot.left + slot.width + slot.gap);
        let has_underline = (self.style.underline || format.underline) && is_shown && right > slot.left;
        self.layout.attributes.push(Attributes {
            source: self.clean.sources[cluster.bytes.start],
            color: format.color,
            underline: has_underline
                .then(|| Rect::new(slot.left as f32, top, right as f32, top + heights.underline_thickness)),
            pause: 0.0,
            speed: format.speed,
            format: cluster.run as u32,
            figures: cluster.figures,
        });
    }

    fn add_pauses_and_spans(&mut self) {
        let sources: Vec<u32> = self.layout.attributes.iter().map(|attributes| attributes.source).collect();
        let character_at = |byte: usize| sources.partition_point(|&source| (source as usize) < byte);
        for &(byte, seconds) in &self.text.pauses {
            match self.layout.attributes.get_mut(character_at(byte)) {
                Some(attributes) => attributes.pause += seconds,
                None => self.layout.last_pause += seconds,
            }
        }
        let spans = self.text.tags.iter().filter(|(_, tag)| !tag.is_ruby).map(|(bytes, tag)| TaggedSpan {
            characters: character_at(bytes.start)..character_at(bytes.end),
            tag: tag.clone(),
        });
        self.layout.spans = spans.collect();
        self.layout.waits = self.text.waits.iter().map(|&byte| character_at(byte)).collect();
        let swaps =
            self.text.swaps.iter().map(|(bytes, count)| (character_at(bytes.start)..character_at(bytes.end), *count));
        self.layout.swaps = swaps.collect();
    }
}
