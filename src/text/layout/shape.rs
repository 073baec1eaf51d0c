//! Shapes each stretch of one face, direction and script as a whole, and deals its glyphs out to its clusters.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Mat2, Vec2};
use harfrust::{Buffer, Direction, Feature, Language, ShapeOptions, ShapePlan, ShaperFont, Tag};
use icu_properties::PropertyNamesShort;
use icu_properties::props::Script;

use super::cluster::{Cluster, Orientation, Shaped, ShapedGlyph, is_specific};
use super::faces::FaceTable;
use super::turn::CLOCKWISE;
use super::{faces, joins, orientation, words};
use crate::text::Face;
use crate::{Result, Style};

/// Gives the clusters of `shaped` their glyphs and advances, and binds those that are one shape.
pub(super) fn shape(text: &str, shaped: &mut Shaped, table: &mut FaceTable, style: &Style) -> Result<()> {
    let given = style.font_feature.iter().map(|feature| Feature::new(Tag::new(&feature.tag), feature.value as u32, ..));
    let with_ligatures = |on| [Feature::new(Tag::new(b"liga"), on, ..)].into_iter().chain(given.clone()).collect();
    let mut shaper = Shaper {
        text,
        faces: &table.faces,
        features: with_ligatures(0),
        emoji_features: with_ligatures(1),
        language: faces::language(style)?.and_then(|language| language.as_str().parse().ok()),
        plans: HashMap::new(),
        buffer: Buffer::new(),
    };
    let (mut forms, mut narrowed) = (HashMap::new(), HashMap::new());
    for paragraph in &shaped.paragraphs {
        let clusters = &mut shaped.clusters[paragraph.clusters.clone()];
        if style.is_vertical() {
            orientation::orient(text, clusters, style.writing_mode, |cluster| {
                let key = (cluster.face, &text[cluster.bytes.clone()]);
                *forms.entry(key).or_insert_with(|| shaper.has_vertical_form(cluster))
            });
        }
        let mut last_script = Script::Common;
        for mut rest in clusters.chunk_by_mut(|a, b| {
            (a.face, a.level, a.orientation, a.is_tabular) == (b.face, b.level, b.orientation, b.is_tabular)
        }) {
            while !rest.is_empty() {
                let (script, length) = first_script(text, rest);
                // A column parts a space from the upright words whose script decides its width.
                let script = if style.is_vertical() && !is_specific(script) { last_script } else { script };
                last_script = script;
                let stretch;
                (stretch, rest) = rest.split_at_mut(length);
                shaper.run(stretch, script);
                shaper.deal_out(stretch, &mut shaped.glyphs);
                if stretch[0].orientation == Orientation::Combined {
                    let face = &table.faces[usize::from(stretch[0].face)];
                    narrowed.insert(stretch[0].bytes.start, combine(stretch, &mut shaped.glyphs, face));
                }
            }
        }
        joins::mark_joins(text, clusters);
    }
    for cluster in shaped.clusters.iter_mut().filter(|cluster| cluster.orientation != Orientation::Along) {
        let width = narrowed.get(&cluster.bytes.start).copied().unwrap_or(1.0);
        let matrix = CLOCKWISE.transpose() * Mat2::from_diagonal(Vec2::new(width, 1.0));
        cluster.face = table.transformed(cluster.face, matrix)?;
    }
    Ok(())
}

/// Makes a shaped `stretch` one upright shape in a cell of one em, and gives the factor on its width that this takes.
fn combine(stretch: &mut [Cluster], glyphs: &mut [ShapedGlyph], face: &Face) -> f32 {
    let width: f32 = stretch.iter().map(|cluster| cluster.advance).sum();
    // In steps, so that numbers share their faces.
    let factor = ((face.size / width * 32.0).floor() / 32.0).clamp(0.25, 1.0);
    let heights = face.metrics();
    let (mut left, baseline) = (-width / 2.0, (face.size + heights.ascent - heights.descent) / 2.0);
    let (count, mut all) = (stretch.len(), stretch[0].glyphs.clone());
    for (index, cluster) in stretch.iter_mut().enumerate() {
        for glyph in &mut glyphs[cluster.glyphs.clone()] {
            glyph.offset = Vec2::new(baseline + glyph.offset.y, -(left + glyph.offset.x) * factor);
        }
        (left, all.end) = (left + cluster.advance, all.end.max(cluster.glyphs.end));
        (cluster.advance, cluster.glyphs, cluster.follows) = (face.size / count as f32, 0..0, index > 0);
        cluster.can_break_before &= index == 0;
    }
    stretch[0].glyphs = all;
    factor
}

/// The script of the first of `clusters`, and how many are shaped with it. Digits and punctuation go with
/// the letters before them, but an opening bracket goes with those after it.
fn first_script(text: &str, clusters: &[Cluster]) -> (Script, usize) {
    // Japanese mixes these three, and fonts kern across them.
    let writing = |script| if matches!(script, Script::Hiragana | Script::Katakana) { Script::Han } else { script };
    let mut letters =
        clusters.iter().map(|cluster| cluster.script).enumerate().filter(|&(_, script)| is_specific(script));
    let Some((_, script)) = letters.next() else { return (Script::Common, clusters.len()) };
    let Some((end, _)) = letters.find(|&(_, other)| writing(other) != writing(script)) else {
        return (script, clusters.len());
    };
    let opens =
        |cluster: &&Cluster| !is_specific(cluster.script) && text[cluster.bytes.clone()].starts_with(words::opens);
    (script, end - clusters[..end].iter().rev().take_while(opens).count())
}

/// What the shaper made of one cluster.
#[derive(Clone, Debug, Default)]
pub(super) struct Yield {
    /// Its glyphs among the text's. It has none if a glyph of the cluster before it stands for both.
    pub(super) glyphs: Range<usize>,
    /// In px.
    pub(super) advance: f32,
    /// Whether it would have been shaped otherwise without the cluster before it.
    pub(super) depends_on_previous: bool,
}

struct Shaper<'a> {
    text: &'a str,
    faces: &'a [Face],
    /// The first turns optional ligatures off.
    features: Vec<Feature>,
    /// The same with those on, in a column too.
    emoji_features: Vec<Feature>,
    language: Option<Language>,
    /// The last of each key is whether it is tabular.
    plans: HashMap<(u16, Script, Direction, bool), (harfrust::Font, ShapePlan)>,
    buffer: Buffer,
}

impl Shaper<'_> {
    /// Fills the buffer with the glyphs of `stretch` from left to right, each with its cluster's index.
    fn run(&mut self, stretch: &[Cluster], script: Script) {
        let (first, buffer) = (&stretch[0], &mut self.buffer);
        let face = &self.faces[usize::from(first.face)];
        // Some emoji fonts build their sequences with `liga`.
        let features = if face.is_emoji() { &self.emoji_features } else { &self.features };
        let tabular = first.is_tabular.then(|| [features, &[Feature::new(Tag::new(b"tnum"), 1, ..)][..]].concat());
        let features = tabular.as_ref().unwrap_or(features);
        let direction = match first.orientation {
            Orientation::Upright => Direction::TopToBottom,
            Orientation::Along if first.is_rtl() => Direction::RightToLeft,
            _ => Direction::LeftToRight,
        };
        let tag = PropertyNamesShort::new().get(script).and_then(|name| Tag::new_checked(name.as_bytes()).ok());
        let shaper_script = tag.and_then(harfrust::Script::from_iso15924_tag);
        let (font, plan) = self.plans.entry((first.face, script, direction, first.is_tabular)).or_insert_with(|| {
            let font = face.for_shaping();
            let plan = ShapePlan::new(&font, direction, shaper_script, self.language.as_ref(), features);
            (font, plan)
        });

        buffer.clear();
        for (index, cluster) in (0..).zip(stretch) {
            // Fonts have no glyph for a tab, whose width is set later.
            let code_points = self.text[cluster.bytes.clone()].chars().map(|c| if c == '\t' { ' ' } else { c });
            code_points.for_each(|c| buffer.push(c.into(), index));
        }
        // Letters keep their joined forms where the face changes inside a word.
        buffer.set_pre_context(&self.text[..first.bytes.start]);
        buffer.set_post_context(&self.text[stretch[stretch.len() - 1].bytes.end..]);
        buffer.set_direction(direction);
        buffer.set_script(shaper_script);
        buffer.set_language(self.language.clone());
        let options = ShapeOptions::new().plan(Some(plan)).features(features).point_size(Some(face.size));
        if harfrust::shape(&ShaperFont::new(font), buffer, options).is_err() {
            // Only a font whose rules run away fails here. Its text is left blank.
            buffer.clear();
        }
    }

    /// Whether its font gives `cluster` another glyph in a column.
    fn has_vertical_form(&mut self, cluster: &Cluster) -> bool {
        let [along, upright] = [Orientation::Along, Orientation::Upright].map(|orientation| {
            self.run(&[Cluster { orientation, level: 0, ..cluster.clone() }], Script::Common);
            self.buffer.glyph_infos().first().map(|info| info.glyph_id)
        });
        along != upright
    }

    /// Moves the buffer's glyphs to `glyphs`, and gives each shape's to its first cluster.
    fn deal_out(&self, stretch: &mut [Cluster], glyphs: &mut Vec<ShapedGlyph>) {
        let face = &self.faces[usize::from(stretch[0].face)];
        let scale = face.px_per_unit();
        let mut yields = vec![Yield::default(); stretch.len()];
        for (info, position) in self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()) {
            let own = &mut yields[info.cluster as usize];
            let start = if own.glyphs.is_empty() { glyphs.len() } else { own.glyphs.start };
            let offset = Vec2::new(position.x_offset as f32, -(position.y_offset as f32)) * scale;
            let (offset, advance) = match stretch[0].orientation {
                // A synthetic bold moves the outline to the right.
                Orientation::Upright => (-(offset - Vec2::X * face.synthetic_bold).perp(), -position.y_advance),
                _ => (offset, position.x_advance),
            };
            glyphs.push(ShapedGlyph { id: info.glyph_id, offset: offset.with_x(own.advance + offset.x) });
            own.glyphs = start..glyphs.len();
            own.advance += advance as f32 * scale;
            own.depends_on_previous |= info.unsafe_to_break();
        }
        joins::mark_followers(self.text, stretch, &yields, glyphs, face);
        let mut rest = &mut yields[..];
        for members in stretch.chunk_by_mut(|_, next| next.follows) {
            let parts;
            (parts, rest) = rest.split_at_mut(members.len());
            bind(members, parts, glyphs, face);
        }
    }
}

/// Gives the first of `members` all their glyphs, and each an equal share of their advance.
fn bind(members: &mut [Cluster], parts: &mut [Yield], glyphs: &mut [ShapedGlyph], face: &Face) {
    let is_upright = members[0].orientation == Orientation::Upright;
    if members[0].is_rtl() && !is_upright {
        parts.reverse();
    }
    let (mut advance, mut all) = (0.0, 0..0);
    for part in parts.iter().filter(|part| !part.glyphs.is_empty()) {
        glyphs[part.glyphs.clone()].iter_mut().for_each(|glyph| glyph.offset.x += advance);
        advance += part.advance;
        all = if all.is_empty() { part.glyphs.clone() } else { all.start..part.glyphs.end };
    }
    if advance > 0.0 && !is_upright {
        advance += 2.0 * face.synthetic_bold;
    }
    for member in members.iter_mut() {
        member.advance = advance / parts.len() as f32;
        member.can_break_before &= !member.follows;
    }
    members[0].glyphs = all;
}
