//! Breaks between the words of scripts that have no spaces, from the host's dictionaries.

use icu_properties::props::Script;

use super::cluster::Cluster;
use super::words::is_unspaced;
use crate::host;

/// Sets the breaks within each stretch of `clusters` for which a native build looks in a dictionary.
pub(super) fn add_breaks(text: &str, clusters: &mut [Cluster]) {
    let dictionary = |cluster: &Cluster| match cluster.script {
        // Unicode's rules keep a run of katakana together.
        Script::Katakana => None,
        Script::Hiragana => Some(Script::Han),
        script => {
            (is_unspaced(script) && text[cluster.bytes.clone()].starts_with(char::is_alphabetic)).then_some(script)
        }
    };
    for stretch in clusters.chunk_by_mut(|a, b| dictionary(a).is_some() && dictionary(a) == dictionary(b)) {
        let [first, .., last] = &*stretch else { continue };
        // A line of Chinese or Japanese may break within a word.
        let (start, breaks_lines) = (first.bytes.start, dictionary(first) != Some(Script::Han));
        let word_starts = host::word_starts(&text[start..last.bytes.end]);
        for cluster in &mut stretch[1..] {
            cluster.is_word_boundary = word_starts.binary_search(&(cluster.bytes.start - start)).is_ok();
            if breaks_lines {
                cluster.can_break_before = cluster.is_word_boundary;
            }
        }
    }
}
