//! How each character stands in a column, by Unicode's vertical orientation (UAX 50).

use icu_properties::CodePointMapData;
use icu_properties::props::{JoiningType, VerticalOrientation};

use super::cluster::{Cluster, Kind, Orientation};
use crate::text::style::WritingMode;

/// The most digits that stand side by side in one cell.
const MOST_COMBINED: usize = 2;

/// Orients the `clusters` of a paragraph. `has_vertical_form` asks a cluster's font for one.
pub(super) fn orient(
    text: &str,
    clusters: &mut [Cluster],
    mode: WritingMode,
    mut has_vertical_form: impl FnMut(&Cluster) -> bool,
) {
    for cluster in clusters.iter_mut().filter(|cluster| matches!(cluster.kind, Kind::Visible | Kind::Space)) {
        let own = &text[cluster.bytes.clone()];
        let first = own.chars().next().unwrap_or(' ');
        let is_upright = match CodePointMapData::<VerticalOrientation>::new().get(first) {
            VerticalOrientation::Upright | VerticalOrientation::TransformedUpright => true,
            // Brackets and the long vowel mark: a font's own form, or else the usual one on its side.
            VerticalOrientation::TransformedRotated => has_vertical_form(cluster),
            // An emoji, or a key cap.
            _ if own.contains(['\u{fe0f}', '\u{20e3}']) => true,
            _ => mode == WritingMode::Upright && !cluster.is_rtl() && !is_joining(first),
        };
        if is_upright {
            cluster.orientation = Orientation::Upright;
        }
    }
    combine(text, clusters);
}

fn is_joining(c: char) -> bool {
    CodePointMapData::<JoiningType>::new().get(c) != JoiningType::NonJoining
}

/// Sets short numbers and `!?` upright (tate-chu-yoko), unless they belong to words that lie on their side.
fn combine(text: &str, clusters: &mut [Cluster]) {
    let first = |cluster: &Cluster| text[cluster.bytes.clone()].chars().next().unwrap_or(' ');
    let is_sideways = |cluster: &Cluster| cluster.orientation == Orientation::Along && cluster.kind == Kind::Visible;
    let is_ascii = |cluster: &&Cluster| is_sideways(cluster) && first(cluster).is_ascii();
    let is_seen = |cluster: &&Cluster| cluster.kind == Kind::Visible;
    let mut start = 0;
    while start < clusters.len() {
        let end = start + clusters[start..].iter().take_while(is_ascii).count();
        let all = |test: fn(&char) -> bool| clusters[start..end].iter().all(|cluster| test(&first(cluster)));
        if (1..=MOST_COMBINED).contains(&(end - start))
            && (all(char::is_ascii_digit) || all(|c| matches!(c, '!' | '?')))
        {
            let neighbours = [clusters[..start].iter().rfind(is_seen), clusters[end..].iter().find(is_seen)];
            if !neighbours.into_iter().flatten().any(|it| is_sideways(it) && first(it).is_alphabetic()) {
                // A counter needs a cell for each digit.
                let orientation = if clusters[start].is_tabular && all(char::is_ascii_digit) {
                    Orientation::Upright
                } else {
                    Orientation::Combined
                };
                clusters[start..end].iter_mut().for_each(|cluster| cluster.orientation = orientation);
            }
        }
        start = end + 1;
    }
}
