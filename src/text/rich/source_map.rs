//! Finds a character in the markup that it was read from.

use std::ops::Range;

use icu_segmenter::GraphemeClusterSegmenter;

use super::markup::{entity, next_tag};
use crate::input::names;

/// The bytes of `written` that give the character at `offset` of the plain text. Markup must be valid.
pub(crate) fn written_range(written: &str, is_markup: bool, offset: usize) -> Option<Range<usize>> {
    // For each byte of the plain text, where it is written.
    let (mut plain, mut sources, mut at) = (String::new(), Vec::new(), 0);
    let mut tag = next_tag(written, 0).filter(|_| is_markup);
    while let Some(first) = written[at..].chars().next() {
        let rest = &written[at..tag.filter(|&tag| tag > at).unwrap_or(written.len())];
        let (c, length) = if tag == Some(at) {
            let (inside, _) = rest[1..].split_once('>')?;
            tag = next_tag(written, at + inside.len() + 2);
            let name = inside.split(['=', ':']).next()?.trim_end_matches('/').trim();
            (names::same(name, "br").then_some('\n'), inside.len() + 2)
        } else {
            let name =
                rest.strip_prefix('&').filter(|_| is_markup).and_then(|rest| rest.split('&').next()?.split_once(';'));
            name.and_then(|(name, _)| Some((Some(entity(name)?), name.len() + 2)))
                .unwrap_or((Some(first), first.len_utf8()))
        };
        plain.extend(c);
        sources.resize(plain.len(), at..at + length);
        at += length;
    }
    let length = GraphemeClusterSegmenter::new().segment_str(plain.get(offset..)?).nth(1)?;
    Some(sources[offset].start..sources[offset + length - 1].end)
}
