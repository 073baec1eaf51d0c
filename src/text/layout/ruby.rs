//! Ruby: a reading in half size, over its base or to the right of it. It is spread as CSS's `ruby-align: space-around`.

use std::ops::Range;

use glam::Vec2;
use icu_properties::props::Script;

use super::analyze::analyze;
use super::cluster::{Cluster, Kind, RubyGlyph, Shaped, ShapedGlyph};
use super::faces::{FaceTable, Selection};
use super::order::visual_order;
use super::shape::shape;
use crate::text::rich::{CleanText, SpanFormat, SpanSize};
use crate::{Error, Result, RichText, Style};

/// Of the base's size.
const SIZE: f32 = 0.5;

/// All the readings of a text, each as one paragraph.
pub(super) struct Readings {
    pub(super) text: RichText,
    clean: CleanText,
    /// For each, the bytes of its base in the text as it was given.
    bases: Vec<Range<usize>>,
}

impl Readings {
    pub(super) fn of(text: &RichText) -> Result<Option<Self>> {
        let (mut all, mut bases) = (RichText::new(), Vec::new());
        for (base, tag) in text.rubies().filter(|(base, tag)| !base.is_empty() && !tag.arguments.trim().is_empty()) {
            if CleanText::new(&text.as_str()[base.clone()], None)?.text.contains('\n') {
                let error = Error::input("the base of this ruby has a line end").with_help("give each line its own");
                return Err(tag.place.iter().cloned().fold(error, Error::at));
            }
            let own = &text.runs[text.runs.partition_point(|(end, _)| *end <= base.start)].1;
            let size = match own.size {
                SpanSize::Px(px) => SpanSize::Px(px * SIZE),
                SpanSize::Factor(factor) => SpanSize::Factor(factor * SIZE),
            };
            let line = CleanText::new(tag.arguments.trim(), None)?.text.replace(['\n', '\t'], " ");
            all.push(&(line + "\n"), &SpanFormat { size, ..own.clone() });
            bases.push(base.clone());
        }
        if bases.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self { clean: CleanText::new(all.as_str(), None)?, text: all, bases }))
    }

    /// Shapes them with their own `selection`, and sets each on its base among `shaped`, which it may widen.
    pub(super) fn attach<'a>(
        &'a self,
        selection: &mut Selection<'a>,
        style: &Style,
        clean: &CleanText,
        shaped: &mut Shaped,
        table: &mut FaceTable,
    ) -> Result<()> {
        let mut own_table = selection.table(table.scale);
        let mut own = analyze(&self.text, &self.clean, style, selection, &mut own_table)?;
        shape(&self.clean.text, &mut own, &mut own_table, style)?;
        let cluster_at =
            |byte: usize| shaped.clusters.partition_point(|it| (clean.sources[it.bytes.start] as usize) < byte);
        let bases: Vec<_> = self.bases.iter().map(|it| cluster_at(it.start)..cluster_at(it.end)).collect();
        let setter = Setter { first_face: table.append(&own_table)?, own: &own, own_table: &own_table, table, style };
        for (index, (base, reading)) in bases.iter().zip(&own.paragraphs).enumerate().filter(|it| !it.1.0.is_empty()) {
            let line =
                &shaped.paragraphs[shaped.paragraphs.partition_point(|it| it.clusters.end <= base.start)].clusters;
            let is_free = [
                base.start > line.start && index.checked_sub(1).is_none_or(|before| bases[before].end < base.start),
                base.end < line.end && bases.get(index + 1).is_none_or(|next| next.start > base.end),
            ];
            setter.set(shaped, base.clone(), reading.clusters.clone(), is_free);
        }
        shaped.ruby.sort_by_key(|glyph| glyph.cluster);
        Ok(())
    }
}

struct Setter<'a> {
    own: &'a Shaped,
    own_table: &'a FaceTable,
    /// The index in `table` of the first of the readings' faces.
    first_face: u16,
    table: &'a FaceTable,
    style: &'a Style,
}

/// Clusters that move as one, on their line. Lengths are px.
struct Shape {
    /// The index of the first.
    leader: usize,
    length: usize,
    /// From the left of the first shape.
    left: f32,
    width: f32,
    /// Whether room may be added on its left.
    may_part: bool,
}

impl Setter<'_> {
    /// `is_free` says for the start and the end of the `base` whether the reading may reach over the text there.
    fn set(&self, shaped: &mut Shaped, base: Range<usize>, reading: Range<usize>, mut is_free: [bool; 2]) {
        // A base may begin or end inside a ligature.
        let start = (0..=base.start).rfind(|&index| !shaped.clusters[index].follows).unwrap_or(0);
        let base = start..base.end + shaped.clusters[base.end..].iter().take_while(|it| it.follows).count();
        if shaped.clusters[base.start].is_rtl() {
            is_free.reverse();
        }
        let mut bases = shapes(&shaped.clusters, base.clone(), self.style.letter_spacing * self.table.scale);
        let mut letters = shapes(&self.own.clusters, reading.clone(), 0.0);
        let Some(first) = self.own.clusters.get(reading.clone()).and_then(<[_]>::first) else { return };
        let (size, excess) = (self.own_table.runs[first.run].size, extent(&letters) - extent(&bases));
        if excess > 0.0 {
            let inset = excess / (1 + bases.iter().filter(|shape| shape.may_part).count()) as f32 / 2.0;
            let overhang = is_free.map(|is_free| if is_free { inset.min(size / 2.0) } else { 0.0 });
            widen(shaped, &mut bases, inset, overhang);
            letters.iter_mut().for_each(|letter| letter.left -= overhang[0]);
        } else {
            spread(&mut letters, -excess, size);
        }
        shaped.clusters[base.start + 1..base.end].iter_mut().for_each(|cluster| cluster.can_break_before = false);

        let most = |table: &FaceTable, clusters: &[Cluster], side: usize| {
            clusters.iter().map(|it| table.em_box(it.face)[side]).fold(0.0, f32::max)
        };
        let own = &self.own.clusters[reading];
        let height = most(self.table, &shaped.clusters[base], 0) + most(self.own_table, own, 1);
        let reach = height + most(self.own_table, own, 0);
        for letter in &letters {
            let middle = letter.left + letter.width / 2.0;
            let under = &bases[bases.partition_point(|it| it.left <= middle).saturating_sub(1)];
            let cluster = &self.own.clusters[letter.leader];
            let origin = Vec2::new(letter.left - under.left, self.own_table.baseline_of(cluster) - height);
            shaped.ruby.extend(self.own.glyphs[cluster.glyphs.clone()].iter().map(|glyph| RubyGlyph {
                cluster: under.leader,
                face: self.first_face + cluster.face,
                glyph: ShapedGlyph { offset: origin + glyph.offset, ..*glyph },
                reach,
            }));
        }
    }
}

/// The shapes of some `clusters` from left to right, `spacing` px apart.
fn shapes(clusters: &[Cluster], range: Range<usize>, spacing: f32) -> Vec<Shape> {
    let own = &clusters[range.clone()];
    let (mut shapes, mut before) = (Vec::<Shape>::new(), None::<&Cluster>);
    for index in visual_order(own, own.len(), false, false).into_iter().filter(|&index| !own[index].follows) {
        let length = 1 + own[index + 1..].iter().take_while(|it| it.follows).count();
        let cluster = &own[index];
        let later = before.filter(|_| cluster.is_rtl()).unwrap_or(cluster);
        let gap = if later.joins_previous { 0.0 } else { spacing };
        let is_wide = |it: &Cluster| it.kind == Kind::Space || is_square(it);
        shapes.push(Shape {
            leader: range.start + index,
            length,
            left: shapes.last().map_or(0.0, |last| last.left + last.width + gap),
            width: cluster.advance * length as f32,
            may_part: before.is_some_and(|before| is_wide(before) || is_square(cluster)),
        });
        before = Some(cluster);
    }
    shapes
}

/// Whether it is of a script whose characters stand apart in cells.
fn is_square(cluster: &Cluster) -> bool {
    matches!(cluster.script, Script::Han | Script::Hiragana | Script::Katakana | Script::Bopomofo | Script::Hangul)
}

fn extent(shapes: &[Shape]) -> f32 {
    shapes.last().map_or(0.0, |last| last.left + last.width)
}

/// Moves `shapes` so that they take `room` px more: a share in each gap, and half a share, up to `most_inset`, at each end.
fn spread(shapes: &mut [Shape], room: f32, most_inset: f32) {
    let gaps = shapes.iter().filter(|shape| shape.may_part).count() as f32;
    let mut shift = if gaps > 0.0 { (room / (gaps + 1.0) / 2.0).min(most_inset) } else { room / 2.0 };
    let share = (room - 2.0 * shift) / gaps.max(1.0);
    for shape in shapes {
        shift += if shape.may_part { share } else { 0.0 };
        shape.left += shift;
    }
}

/// Adds `inset` px to either side of each part of `bases`, less the `overhang` at their two ends.
fn widen(shaped: &mut Shaped, bases: &mut [Shape], inset: f32, overhang: [f32; 2]) {
    let mut added = 0.0;
    for index in 0..bases.len() {
        let own_inset = |shape: &Shape| if shape.may_part { inset } else { 0.0 };
        let before = if index == 0 { inset - overhang[0] } else { own_inset(&bases[index]) };
        let after = bases.get(index + 1).map_or(inset - overhang[1], own_inset);
        let shape = &mut bases[index];
        (shape.left, shape.width) = (shape.left + added, shape.width + before + after);
        added += before + after;
        let members = &mut shaped.clusters[shape.leader..][..shape.length];
        members.iter_mut().for_each(|member| member.advance = shape.width / shape.length as f32);
        shaped.glyphs[members[0].glyphs.clone()].iter_mut().for_each(|glyph| glyph.offset.x += before);
    }
}
