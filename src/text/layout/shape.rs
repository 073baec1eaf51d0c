//! Shapes each paragraph as a whole, and then deals its glyphs out to grapheme clusters.

use std::cell::RefCell;
use std::ops::Range;

use glam::Vec2;
use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use icu_segmenter::GraphemeClusterSegmenter;
use parlance::{BaseDirection, FontFeature, FontVariation, Language, Tag};
use parley_engine::itemize::{Item, Segment};
use parley_engine::shape::CharCluster;
use parley_engine::{
    Analysis, AnalysisDataSources, AnalysisOptions, Analyzer, FontInstanceRef, FontSelector, LineBreakConfig,
    ShapeOptions, ShapedText, Shaper,
};

use super::cluster::{Cluster, Kind, Paragraph, Shaped, ShapedGlyph, is_specific};
use super::faces::{FaceTable, Selection};
use super::{joins, words};
use crate::text::Face;
use crate::text::font::is_ignorable;
use crate::text::rich::CleanText;
use crate::text::style::Direction;
use crate::{Result, RichText, Style};

/// The most code points of a script without spaces that are analysed at once. The dictionary segmenter's
/// time grows with the square of an unbroken stretch.
const LONGEST_STRETCH: usize = 2_000;

thread_local! {
    /// Kept between layouts for its caches of font tables, which cost more to build than a title does to shape.
    static SHAPER: RefCell<Shaper> = RefCell::default();
}

/// Shapes a text with the faces of `table`, to which it adds.
pub(super) fn shape<'a>(
    text: &RichText,
    clean: &'a CleanText,
    style: &Style,
    selection: &mut Selection<'a>,
    table: &mut FaceTable,
) -> Result<Shaped> {
    let language = super::faces::language(style)?;
    let mut shaping = Shaping { text, clean, style, language, selection, table, shaped: Shaped::default(), run: 0 };
    let (mut analyzer, mut analysis) = (Analyzer::new(), Analysis::new());
    let mut start = 0;
    for paragraph in clean.text.split('\n') {
        let (first, run) = (shaping.shaped.clusters.len(), shaping.run_at(start));
        let mut direction = match style.direction {
            Direction::Auto => BaseDirection::Auto,
            Direction::Ltr => BaseDirection::Ltr,
            Direction::Rtl => BaseDirection::Rtl,
        };
        for piece in pieces(paragraph) {
            let line_break = [(0..piece.len(), LineBreakConfig { language, ..LineBreakConfig::default() })];
            let options = AnalysisOptions { base_direction: direction, line_break: &line_break, ..Default::default() };
            analyzer.analyze(piece, &options, &mut analysis, &AnalysisDataSources::default());
            direction = if analysis.paragraph_level().is_rtl() { BaseDirection::Rtl } else { BaseDirection::Ltr };
            shaping.piece(start..start + piece.len(), &analysis)?;
            start += piece.len();
        }
        start += 1;
        let clusters = first..shaping.shaped.clusters.len();
        joins::mark_joins(&clean.text, &mut shaping.shaped.clusters[first..]);
        shaping.shaped.paragraphs.push(Paragraph { clusters, is_rtl: direction == BaseDirection::Rtl, run });
    }
    Ok(shaping.shaped)
}

/// The paragraph whole, unless it has a stretch longer than any real sentence. No piece is empty.
fn pieces(mut paragraph: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut stretch = 0;
        let is_too_long = |&(_, c): &(usize, char)| {
            let counts = !c.is_ascii() && (!c.is_whitespace() && !is_spaced_letter(c));
            stretch = if counts { stretch + 1 } else { 0 };
            stretch > LONGEST_STRETCH
        };
        let end = paragraph.char_indices().find(is_too_long).map_or(paragraph.len(), |(cut, _)| {
            GraphemeClusterSegmenter::new().segment_str(paragraph).find(|&end| end >= cut).unwrap_or(paragraph.len())
        });
        let piece;
        (piece, paragraph) = paragraph.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

fn is_spaced_letter(c: char) -> bool {
    let script = CodePointMapData::<Script>::new().get(c);
    is_specific(script) && !words::is_unspaced(script)
}

struct Shaping<'a, 'b> {
    text: &'b RichText,
    clean: &'a CleanText,
    style: &'b Style,
    language: Option<Language>,
    selection: &'b mut Selection<'a>,
    table: &'b mut FaceTable,
    shaped: Shaped,
    /// The run that the last cluster was in.
    run: usize,
}

/// What the shaper made of the code points of one grapheme cluster.
#[derive(Clone, Default)]
pub(super) struct Yield {
    pub(super) advance: f32,
    /// With offsets from the cluster's left.
    pub(super) glyphs: Vec<ShapedGlyph>,
    /// Whether a glyph of an earlier cluster stands for its first code point.
    pub(super) is_swallowed: bool,
    /// Whether it would have been shaped otherwise without the cluster before it.
    pub(super) depends_on_previous: bool,
}

impl Yield {
    /// Adds what comes next in logical order.
    fn append(&mut self, next: Self, is_rtl: bool) {
        let (own_shift, next_shift) = if is_rtl { (next.advance, 0.0) } else { (0.0, self.advance) };
        self.glyphs.iter_mut().for_each(|glyph| glyph.offset.x += own_shift);
        let moved =
            next.glyphs.iter().map(|glyph| ShapedGlyph { offset: glyph.offset + Vec2::X * next_shift, ..*glyph });
        let at = if is_rtl { 0 } else { self.glyphs.len() };
        self.glyphs.splice(at..at, moved);
        self.advance += next.advance;
    }
}

impl Shaping<'_, '_> {
    /// The run of the rich text at a `byte` of the clean text, which is not before the last one asked for.
    fn run_at(&mut self, byte: usize) -> usize {
        if let Some(&source) = self.clean.sources.get(byte) {
            self.run += self.text.runs[self.run..].iter().take_while(|(end, _)| *end <= source as usize).count();
        }
        self.run
    }

    fn piece(&mut self, bytes: Range<usize>, analysis: &Analysis) -> Result<()> {
        let first = self.shaped.clusters.len();
        let owners = self.split(bytes.clone(), analysis)?;
        let clusters = &self.shaped.clusters[first..];
        let faces: Vec<u16> = owners.iter().map(|&owner| clusters[owner].face).collect();
        // Fonts have no glyph for a tab, whose width is set later.
        let glyphs = self.run_shaper(&self.clean.text[bytes].replace('\t', " "), analysis, &faces);
        let yields = deal_out(&glyphs, &owners, clusters);
        self.gather(first, yields);
        Ok(())
    }

    /// Adds the piece's clusters, as yet without glyphs. Returns each code point's cluster, counted from the
    /// piece's first.
    fn split(&mut self, bytes: Range<usize>, analysis: &Analysis) -> Result<Vec<usize>> {
        let (text, infos) = (self.clean.text.as_str(), analysis.char_info());
        let mut script =
            infos.iter().map(|info| info.script).find(|&script| is_specific(script)).unwrap_or(Script::Latin);
        let (mut owners, mut start) = (Vec::with_capacity(infos.len()), bytes.start);
        for (index, infos) in infos.chunk_by(|_, next| !next.is_grapheme_start()).enumerate() {
            let end = start + text[start..].chars().take(infos.len()).map(char::len_utf8).sum::<usize>();
            let (info, kind, run) = (infos[0], kind_of(&text[start..end]), self.run_at(start));
            if is_specific(info.script) {
                script = info.script;
            }
            let face = match (kind, self.shaped.clusters.last()) {
                // A change of face would cut the shaping of the word that it stands in.
                (Kind::SoftHyphen | Kind::Invisible, Some(before)) if index > 0 => before.face,
                _ => self.selection.face(self.table, run, &text[start..end], script)?,
            };
            self.shaped.clusters.push(Cluster {
                bytes: start..end,
                run,
                face,
                kind,
                script: info.script,
                level: analysis.bidi_levels().get(owners.len()).unwrap_or(&analysis.paragraph_level()).to_u8(),
                advance: 0.0,
                glyphs: 0..0,
                follows: false,
                joins_previous: false,
                can_break_before: index == 0 || info.is_soft_wrap_opportunity(),
                is_word_boundary: info.is_word_boundary(),
            });
            owners.resize(owners.len() + infos.len(), index);
            start = end;
        }
        Ok(owners)
    }

    /// `faces` has the face of each code point of `text`.
    fn run_shaper(&self, text: &str, analysis: &Analysis, faces: &[u16]) -> ShapedText {
        let given = self
            .style
            .font_feature
            .iter()
            .map(|feature| FontFeature::new(Tag::new(&feature.tag), feature.value as u16));
        let features: Vec<FontFeature> = [FontFeature::new(Tag::new(b"liga"), 0)].into_iter().chain(given).collect();
        let stretches: Vec<(&Face, usize, Vec<FontVariation>)> = faces
            .chunk_by(|a, b| a == b)
            .map(|stretch| {
                let face = &self.table.faces[usize::from(stretch[0])];
                (
                    face,
                    stretch.len(),
                    face.axes.iter().map(|axis| FontVariation::new(Tag::new(&axis.tag), axis.value)).collect(),
                )
            })
            .collect();
        let mut char_end = 0;
        let items = stretches.iter().map(|(face, length, variations)| {
            char_end += *length as u32;
            // Some emoji fonts build their sequences with `liga`.
            let features = &features[usize::from(face.is_emoji())..];
            let (font_size, language) = (face.size, self.language);
            Item {
                char_end,
                options: ShapeOptions { font_size, point_size: font_size, language, features, variations },
            }
        });
        let selector = ByStyleIndex { faces: &self.table.faces, synthesis: fontique::Synthesis::default() };
        let mut glyphs = ShapedText::new();
        SHAPER.with_borrow_mut(|shaper| shaper.shape_text(text, analysis, faces, items, selector, false, &mut glyphs));
        glyphs
    }

    /// Gives the clusters from `first` on their glyphs and advances, binding those that are one shape.
    fn gather(&mut self, first: usize, yields: Vec<Yield>) {
        let Shaped { clusters, glyphs, .. } = &mut self.shaped;
        let clusters = &mut clusters[first..];
        joins::mark_followers(&self.clean.text, clusters, &yields, &self.table.faces);
        let mut yields = yields.into_iter();
        for members in clusters.chunk_by_mut(|_, next| next.follows) {
            let (leader, count) = (members[0].clone(), members.len());
            let mut whole = yields.next().unwrap_or_default();
            yields.by_ref().take(count - 1).for_each(|next| whole.append(next, leader.is_rtl()));
            if whole.advance > 0.0 {
                whole.advance += 2.0 * self.table.faces[usize::from(leader.face)].synthetic_bold;
            }
            let start = glyphs.len();
            glyphs.append(&mut whole.glyphs);
            for member in members.iter_mut() {
                member.advance = whole.advance / count as f32;
                member.glyphs = glyphs.len()..glyphs.len();
                member.level = leader.level;
                member.can_break_before &= !member.follows;
            }
            members[0].glyphs.start = start;
        }
    }
}

fn kind_of(cluster: &str) -> Kind {
    match cluster {
        "\t" => Kind::Tab,
        "\u{ad}" => Kind::SoftHyphen,
        _ if cluster.chars().all(is_ignorable) => Kind::Invisible,
        _ if cluster.chars().all(|c| c.is_whitespace() || is_ignorable(c)) => Kind::Space,
        _ => Kind::Visible,
    }
}

/// Gives each of the shaper's clusters to the grapheme cluster that owns its first code point.
fn deal_out(glyphs: &ShapedText, owners: &[usize], clusters: &[Cluster]) -> Vec<Yield> {
    let mut yields = vec![Yield::default(); clusters.len()];
    for (run_index, run) in glyphs.runs().iter().enumerate() {
        let slice = glyphs.run_slice(run_index as u32);
        for index in run.shaped_clusters_range.clone() {
            let shaped = glyphs.shaped_clusters()[index as usize];
            let chars = shaped.chars_range();
            let Some(covered @ &[owner, ..]) = owners.get(chars.start as usize..chars.end as usize) else { continue };
            let mut part = Yield::default();
            for glyph in slice.shaped_cluster_glyphs(index) {
                part.glyphs.push(ShapedGlyph { id: glyph.id, offset: Vec2::new(part.advance + glyph.x, glyph.y) });
                part.advance += glyph.advance;
            }
            if shaped.is_grapheme_start() {
                yields[owner].depends_on_previous = !shaped.is_safe_to_break_before();
            }
            yields[owner].append(part, clusters[owner].is_rtl());
            covered.iter().filter(|&&other| other != owner).for_each(|&other| yields[other].is_swallowed = true);
        }
    }
    yields
}

/// Fonts are chosen before shaping, and each code point's style index is its face.
struct ByStyleIndex<'a> {
    faces: &'a [Face],
    /// None: a face sets its own axes.
    synthesis: fontique::Synthesis,
}

impl FontSelector for ByStyleIndex<'_> {
    fn select_font(
        &mut self,
        _: &Segment,
        _: &ShapeOptions<'_>,
        cluster: &mut CharCluster,
    ) -> Option<FontInstanceRef<'_>> {
        let font = &self.faces.get(usize::from(cluster.style_index()))?.font;
        Some(FontInstanceRef { data: &font.data, index: font.index, synthesis: &self.synthesis })
    }
}
