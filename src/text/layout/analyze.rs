//! Splits a text into paragraphs and grapheme clusters, each with its direction, its breaks and its face.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use icu_segmenter::GraphemeClusterSegmenter;
use parley_engine::{Analysis, AnalysisDataSources, AnalysisOptions, Analyzer, BaseDirection, LineBreakConfig};

use super::cluster::{Cluster, Kind, Orientation, Paragraph, Shaped, is_specific};
use super::faces::{FaceTable, Selection, language};
use super::words;
use crate::text::font::is_ignorable;
use crate::text::rich::CleanText;
use crate::text::style::Direction;
use crate::{Result, RichText, Style};

/// The most code points of a script without spaces that are analysed at once. The dictionary segmenter's
/// time grows with the square of an unbroken stretch.
const LONGEST_STRETCH: usize = 1_000;

/// The text's clusters, as yet without glyphs. Their faces are added to `table`.
pub(super) fn analyze<'a>(
    text: &RichText,
    clean: &'a CleanText,
    style: &Style,
    selection: &mut Selection<'a>,
    table: &mut FaceTable,
) -> Result<Shaped> {
    let breaks = LineBreakConfig { language: language(style)?, ..LineBreakConfig::default() };
    let mut splitter = Splitter { text, clean, selection, table, clusters: Vec::new(), run: 0 };
    let (mut analyzer, mut analysis, mut paragraphs) = (Analyzer::new(), Analysis::new(), Vec::new());
    let mut start = 0;
    for paragraph in clean.text.split('\n') {
        let (first, run) = (splitter.clusters.len(), splitter.run_at(start));
        let mut direction = match style.direction {
            Direction::Auto => BaseDirection::Auto,
            Direction::Ltr => BaseDirection::Ltr,
            Direction::Rtl => BaseDirection::Rtl,
        };
        for piece in pieces(paragraph) {
            let line_break = [(0..piece.len(), breaks)];
            let options = AnalysisOptions { base_direction: direction, line_break: &line_break, ..Default::default() };
            analyzer.analyze(piece, &options, &mut analysis, &AnalysisDataSources::default());
            direction = if analysis.paragraph_level().is_rtl() { BaseDirection::Rtl } else { BaseDirection::Ltr };
            splitter.split(start..start + piece.len(), &analysis)?;
            start += piece.len();
        }
        start += 1;
        #[cfg(target_family = "wasm")]
        super::dictionary::add_breaks(&clean.text, &mut splitter.clusters[first..]);
        paragraphs.push(Paragraph {
            clusters: first..splitter.clusters.len(),
            is_rtl: direction == BaseDirection::Rtl,
            run,
        });
    }
    Ok(Shaped { clusters: splitter.clusters, paragraphs, ..Shaped::default() })
}

/// The paragraph whole, unless it has a stretch longer than any real sentence. No piece is empty.
fn pieces(mut paragraph: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut stretch = 0;
        let is_too_long = |&(_, c): &(usize, char)| {
            let counts = !c.is_ascii() && words::is_unspaced(CodePointMapData::<Script>::new().get(c));
            stretch = if counts { stretch + 1 } else { 0 };
            stretch > LONGEST_STRETCH
        };
        let cluster_end = |(cut, _)| GraphemeClusterSegmenter::new().segment_str(paragraph).find(|&end| end >= cut);
        let end = paragraph.char_indices().find(is_too_long).and_then(cluster_end).unwrap_or(paragraph.len());
        let piece;
        (piece, paragraph) = paragraph.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

struct Splitter<'a, 'b> {
    text: &'b RichText,
    clean: &'a CleanText,
    selection: &'b mut Selection<'a>,
    table: &'b mut FaceTable,
    clusters: Vec<Cluster>,
    /// The run that the last cluster was in.
    run: usize,
}

impl Splitter<'_, '_> {
    /// The run of the rich text at a `byte` of the clean text, which is not before the last one asked for.
    fn run_at(&mut self, byte: usize) -> usize {
        if let Some(&source) = self.clean.sources.get(byte) {
            self.run += self.text.runs[self.run..].iter().take_while(|(end, _)| *end <= source as usize).count();
        }
        self.run
    }

    fn split(&mut self, bytes: Range<usize>, analysis: &Analysis) -> Result<()> {
        let (text, infos) = (self.clean.text.as_str(), analysis.char_info());
        let mut script =
            infos.iter().map(|info| info.script).find(|&script| is_specific(script)).unwrap_or(Script::Latin);
        let (mut start, mut code_point) = (bytes.start, 0);
        for infos in infos.chunk_by(|_, next| !next.is_grapheme_start()) {
            let end = start + text[start..].chars().take(infos.len()).map(char::len_utf8).sum::<usize>();
            let (info, kind, run) = (infos[0], kind_of(&text[start..end]), self.run_at(start));
            if is_specific(info.script) {
                script = info.script;
            }
            let face = match (kind, self.clusters.last()) {
                // A change of face would cut the shaping of the word that it stands in.
                (Kind::SoftHyphen | Kind::Invisible, Some(before)) if code_point > 0 => before.face,
                _ => self.selection.face(self.table, run, &text[start..end], script)?,
            };
            let is_in_korean_word = self.clusters.last().is_some_and(|before| {
                is_korean_word([(&text[before.bytes.clone()], before.script), (&text[start..end], info.script)])
            });
            self.clusters.push(Cluster {
                bytes: start..end,
                run,
                face,
                kind,
                orientation: Orientation::Along,
                script: info.script,
                level: analysis.bidi_levels().get(code_point).unwrap_or(&analysis.paragraph_level()).to_u8(),
                advance: 0.0,
                glyphs: 0..0,
                follows: false,
                joins_previous: false,
                can_break_before: code_point == 0 || (info.is_soft_wrap_opportunity() && !is_in_korean_word),
                is_word_boundary: info.is_word_boundary(),
                is_tabular: self.text.is_tabular(self.clean.sources[start] as usize),
                figures: None,
            });
            (start, code_point) = (end, code_point + infos.len());
        }
        Ok(())
    }
}

/// Unicode lets a line break inside a Korean word, but titles and captions break only at its spaces.
fn is_korean_word(pair: [(&str, Script); 2]) -> bool {
    pair.iter().any(|&(_, script)| script == Script::Hangul)
        && pair.iter().all(|&(text, script)| text.starts_with(char::is_alphanumeric) && !words::is_unspaced(script))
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
