//! Finds the clusters that move as one shape, and those between which no gap may open.

use std::collections::HashMap;

use icu_properties::CodePointMapData;
use icu_properties::props::{CanonicalCombiningClass, JoiningType};

use super::cluster::{Cluster, Kind, ShapedGlyph};
use super::shape::Yield;
use crate::Rect;
use crate::text::Face;

/// Marks each cluster of a shaped `stretch` that is one shape with the cluster before it.
pub(super) fn mark_followers(
    text: &str,
    stretch: &mut [Cluster],
    yields: &[Yield],
    glyphs: &[ShapedGlyph],
    face: &Face,
) {
    let mut symbols = Symbols { glyphs, face, inks: HashMap::new() };
    for index in 1..stretch.len() {
        let (before, cluster, own) = (&stretch[index - 1], &stretch[index], &yields[index]);
        let (before_text, own_text) = (&text[before.bytes.clone()], &text[cluster.bytes.clone()]);
        let mut is_bound = || {
            own.advance == 0.0
                || ends_in_hidden_virama(before_text)
                || symbols.are_halves([before_text, own_text], [&yields[index - 1], own])
        };
        let are_visible = [before.kind, cluster.kind] == [Kind::Visible; 2];
        stretch[index].follows = own.glyphs.is_empty()
            || (are_visible && (is_lam_alef(before_text, own_text) || (own.depends_on_previous && is_bound())));
    }
}

/// Tells the ligatures of fonts for code, which keep one glyph for each sign.
struct Symbols<'a> {
    glyphs: &'a [ShapedGlyph],
    face: &'a Face,
    inks: HashMap<u32, Rect>,
}

impl Symbols<'_> {
    /// Whether two signs, as in `=>`, have been replaced by parts that meet, or by a blank and a whole.
    fn are_halves(&mut self, texts: [&str; 2], yields: [&Yield; 2]) -> bool {
        let mut replaced_ink = |side: usize| {
            let (&[sign], [glyph]) = (texts[side].as_bytes(), &self.glyphs[yields[side].glyphs.clone()]) else {
                return None;
            };
            let is_replaced = sign.is_ascii_punctuation() && self.face.glyph(sign.into()) != Some(glyph.id);
            is_replaced
                .then(|| *self.inks.entry(glyph.id).or_insert_with(|| Rect::of_path(&self.face.outline(glyph.id))))
        };
        replaced_ink(0).zip(replaced_ink(1)).is_some_and(|(first, second)| {
            first.is_empty() || second.is_empty() || first.max.x >= yields[0].advance + second.min.x
        })
    }
}

/// Many fonts draw this required ligature as two glyphs, which are no letters apart.
fn is_lam_alef(before: &str, after: &str) -> bool {
    before.starts_with(|c| matches!(c, '\u{644}' | '\u{6b5}'..='\u{6b8}' | '\u{76a}'))
        && !before.contains('\u{200c}')
        && after.starts_with(|c| matches!(c, '\u{622}' | '\u{623}' | '\u{625}' | '\u{627}' | '\u{671}'..='\u{673}'))
}

/// A virama binds the next consonant into a conjunct, also in scripts where Unicode ends the cluster there.
/// Those of Tamil, Thai and Burmese stay in sight and bind nothing.
fn ends_in_hidden_virama(cluster: &str) -> bool {
    cluster.trim_end_matches('\u{200d}').ends_with(|c| {
        CodePointMapData::<CanonicalCombiningClass>::new().get(c) == CanonicalCombiningClass::Virama
            && !matches!(c, '\u{bcd}' | '\u{e3a}' | '\u{103a}')
    })
}

/// Marks each cluster of a paragraph that no gap may part from the one before it.
pub(super) fn mark_joins(text: &str, clusters: &mut [Cluster]) {
    let mut reaches_on = false;
    for cluster in clusters {
        let types = text[cluster.bytes.clone()].chars().map(|c| CodePointMapData::<JoiningType>::new().get(c));
        let mut types = types.filter(|&joining| joining != JoiningType::Transparent);
        let first = types.next();
        let reaches_back =
            matches!(first, Some(JoiningType::DualJoining | JoiningType::RightJoining | JoiningType::JoinCausing));
        // What has no width must not double the gap at its place.
        let is_unseen = matches!(cluster.kind, Kind::SoftHyphen | Kind::Invisible);
        cluster.joins_previous = cluster.follows || is_unseen || (reaches_on && reaches_back);
        if let Some(last) = types.next_back().or(first) {
            reaches_on = matches!(last, JoiningType::DualJoining | JoiningType::LeftJoining | JoiningType::JoinCausing);
        }
    }
}
