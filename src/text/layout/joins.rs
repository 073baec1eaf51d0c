//! Finds the clusters that move as one shape, and those between which no gap may open.

use std::collections::HashMap;

use icu_properties::CodePointMapData;
use icu_properties::props::{CanonicalCombiningClass, JoiningType};

use super::cluster::{Cluster, Kind};
use super::shape::Yield;
use crate::text::Face;

/// Marks each cluster that is one shape with the cluster before it.
pub(super) fn mark_followers(text: &str, clusters: &mut [Cluster], yields: &[Yield], faces: &[Face]) {
    let mut blank_glyphs = HashMap::new();
    for index in 1..clusters.len() {
        let (before, cluster, own) = (&clusters[index - 1], &clusters[index], &yields[index]);
        let (before_text, own_text) = (&text[before.bytes.clone()], &text[cluster.bytes.clone()]);
        let are_neighbors = [before.kind, cluster.kind] == [Kind::Visible; 2]
            && (before.face, before.level) == (cluster.face, cluster.level);
        // Fonts for code draw `=>` as a blank and then a glyph that reaches back over it.
        let mut is_blank = |shaped: &Yield| {
            let outline_is_empty = |id| faces[usize::from(cluster.face)].outline(id).is_empty();
            shaped.glyphs.iter().all(|glyph| {
                *blank_glyphs.entry((cluster.face, glyph.id)).or_insert_with(|| outline_is_empty(glyph.id))
            }) && !shaped.is_swallowed
        };
        let is_symbol = |text: &str| text.bytes().all(|byte| byte.is_ascii_punctuation());
        let is_one_shape = || {
            is_lam_alef(before_text, own_text)
                || (own.depends_on_previous && (own.advance == 0.0 || ends_in_hidden_virama(before_text)))
        };
        let mut is_spacer_pair = || {
            own.depends_on_previous
                && is_symbol(before_text)
                && is_symbol(own_text)
                && (is_blank(&yields[index - 1]) || is_blank(own))
        };
        clusters[index].follows = own.is_swallowed || (are_neighbors && (is_one_shape() || is_spacer_pair()));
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
