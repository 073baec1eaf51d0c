//! A stretch of speech, whatever file it came from.

use std::ops::Range;

use crate::{Anchor, RichText};

/// Text, and when it is spoken. Times are seconds, and offsets are bytes of `text`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cue {
    pub(super) start: f64,
    pub(super) end: f64,
    /// Plain text, with single spaces and line breaks, and neither at its ends.
    pub(super) text: String,
    /// The offsets at which the emphasis changes, in order.
    pub(super) emphasis: Vec<(usize, Emphasis)>,
    /// The offsets whose time is known, in order. No time is before the one before it.
    pub(super) stamps: Vec<(usize, f64)>,
    /// Where the file wants it, if it says.
    pub(super) anchor: Option<Anchor>,
}

/// What a cue's tags do to a run of its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Emphasis {
    pub(super) bold: bool,
    pub(super) italic: bool,
    pub(super) underline: bool,
    /// 8-bit sRGB with alpha.
    pub(super) color: Option<[u8; 4]>,
}

impl Cue {
    /// Appends `text`, with each run of white space made one space or one line break.
    pub(super) fn push_text(&mut self, text: &str) {
        for c in text.chars() {
            let is_at_gap = self.text.is_empty() || self.text.ends_with([' ', '\n']);
            match c {
                '\n' if self.text.ends_with(' ') => self.text.replace_range(self.text.len() - 1.., "\n"),
                '\n' | ' ' | '\t' if is_at_gap => {}
                '\t' => self.text.push(' '),
                _ if c.is_control() && c != '\n' || c == '\u{feff}' => {}
                _ => self.text.push(c),
            }
        }
    }

    /// Says that the text from here on is spoken at `time`, held within the cue and after the last such time.
    pub(super) fn push_stamp(&mut self, time: f64) {
        let earliest = self.stamps.last().map_or(self.start, |stamp| stamp.1);
        self.stamps.push((self.text.len(), time.min(self.end).max(earliest)));
    }

    /// Gives the text from here on this emphasis.
    pub(super) fn push_emphasis(&mut self, emphasis: Emphasis) {
        if self.emphasis.last().map(|last| last.1).unwrap_or_default() != emphasis {
            self.emphasis.push((self.text.len(), emphasis));
        }
    }

    /// Ends the text.
    pub(super) fn finished(mut self) -> Self {
        self.text.truncate(self.text.trim_end().len());
        self.text.shrink_to_fit();
        self.stamps.retain(|stamp| stamp.0 < self.text.len());
        self.stamps.shrink_to_fit();
        self.emphasis.retain(|change| change.0 < self.text.len());
        self
    }

    /// Removes the first `bytes` of the text.
    pub(super) fn drop_front(&mut self, bytes: usize) {
        self.text.drain(..bytes);
        let stamps = self.stamps.iter_mut().map(|stamp| &mut stamp.0);
        for offset in stamps.chain(self.emphasis.iter_mut().map(|change| &mut change.0)) {
            *offset = offset.saturating_sub(bytes);
        }
    }

    /// Starts a line with the word at `offset`.
    pub(super) fn break_before(&mut self, offset: usize) {
        if self.text[..offset].ends_with([' ', '\n']) {
            return self.text.replace_range(offset - 1..offset, "\n");
        }
        self.text.insert(offset, '\n');
        let stamps = self.stamps.iter_mut().map(|stamp| &mut stamp.0);
        for later in stamps.chain(self.emphasis.iter_mut().map(|change| &mut change.0)) {
            *later += usize::from(*later >= offset);
        }
    }

    /// The text and the emphasis of these `bytes`, as a cue of their own. It has no stamps.
    pub(super) fn slice(&self, bytes: Range<usize>) -> Self {
        let after = |offset: usize| self.emphasis.partition_point(|change| change.0 <= offset);
        let changes = &self.emphasis[after(bytes.start).saturating_sub(1)..after(bytes.end)];
        let emphasis = changes.iter().map(|&(offset, emphasis)| (offset.saturating_sub(bytes.start), emphasis));
        Self { text: self.text[bytes.clone()].into(), emphasis: emphasis.collect(), stamps: Vec::new(), ..*self }
            .finished()
    }

    /// The text as markup, in which it stays literal.
    pub(super) fn markup(&self) -> String {
        let ends = self.emphasis.iter().map(|change| change.0).chain([self.text.len()]);
        let runs = std::iter::once((0, Emphasis::default())).chain(self.emphasis.iter().copied()).zip(ends);
        let mut markup = String::new();
        for ((start, emphasis), end) in runs {
            let mut run = RichText::escape(&self.text[start..end]);
            for (is_on, tag) in [(emphasis.bold, 'b'), (emphasis.italic, 'i'), (emphasis.underline, 'u')] {
                if is_on {
                    run = format!("<{tag}>{run}</{tag}>");
                }
            }
            if let Some(color) = emphasis.color {
                run = format!("<color=#{:08x}>{run}</color>", u32::from_be_bytes(color));
            }
            markup.push_str(&run);
        }
        markup
    }

    /// When each word starts, given the offsets of the words, which begin with 0.
    ///
    /// A word takes the first stamp that falls on it or on the space before it. The others share the time between
    /// their timed neighbours by their lengths.
    pub(super) fn word_times(&self, offsets: &[usize]) -> Vec<f64> {
        let word =
            |index: usize| &self.text[offsets[index]..offsets.get(index + 1).copied().unwrap_or(self.text.len())];
        let mut stamps = self.stamps.iter().peekable();
        let mut known: Vec<(usize, f64)> = Vec::new();
        for (index, &offset) in offsets.iter().enumerate() {
            let end = offset + word(index).trim_end().len();
            let first = stamps.next_if(|stamp| stamp.0 < end);
            while stamps.next_if(|stamp| stamp.0 < end).is_some() {}
            // A stamp after the first letter times a syllable, and not the word.
            let opens = |stamp: &&(usize, f64)| !self.text[offset..stamp.0.max(offset)].contains(char::is_alphanumeric);
            // Words that all had one time would never be seen apart.
            let is_own = |&time: &f64| time < self.end && known.last().is_none_or(|last| time > last.1);
            let time = first.filter(opens).map(|stamp| stamp.1).filter(is_own).or((index == 0).then_some(self.start));
            known.extend(time.map(|time| (index, time)));
        }
        known.push((offsets.len(), self.end));

        let length = |index: usize| word(index).trim_end().chars().count().max(1) as f64;
        let mut times = Vec::with_capacity(offsets.len());
        for &[(first, start), (next, end)] in known.array_windows() {
            let (total, mut before) = ((first..next).map(length).sum::<f64>(), 0.0);
            for index in first..next {
                times.push(start + (end - start) * before / total);
                before += length(index);
            }
        }
        times
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cue(text: &str, stamps: &[(usize, f64)]) -> Cue {
        Cue { start: 10.0, end: 18.0, text: text.into(), stamps: stamps.into(), ..Cue::default() }
    }

    #[test]
    fn untimed_words_are_spread_by_length() {
        assert_eq!(cue("a four two", &[]).word_times(&[0, 2, 7]), [10.0, 11.0, 15.0]);
    }

    #[test]
    fn an_untimed_word_shares_the_time_of_the_word_before_it() {
        assert_eq!(cue("in 12 days", &[(0, 11.0), (5, 13.0)]).word_times(&[0, 3, 6]), [11.0, 12.0, 13.0]);
    }

    #[test]
    fn words_with_one_time_are_spread() {
        assert_eq!(
            cue("a b c d", &[(0, 10.0), (2, 10.0), (4, 14.0), (6, 18.0)]).word_times(&[0, 2, 4, 6]),
            [10.0, 12.0, 14.0, 16.0]
        );
    }

    #[test]
    fn a_word_of_several_timed_tokens_starts_with_its_first() {
        let stamps = [(0, 10.0), (3, 11.0), (6, 12.0), (9, 13.0)];
        assert_eq!(cue("今天天气", &stamps).word_times(&[0, 6]), [10.0, 12.0]);
    }

    #[test]
    fn a_slice_keeps_its_emphasis() {
        let italic = Emphasis { italic: true, ..Emphasis::default() };
        let cue = Cue { emphasis: vec![(2, italic), (5, Emphasis::default())], ..cue("a b < d e", &[]) };
        assert_eq!(cue.slice(4..8).markup(), "<i>&lt;</i> d");
    }

    #[test]
    fn white_space_is_tidied_as_it_is_pushed() {
        let mut cue = Cue::default();
        ["  a \t", " b \n\n ", "c\u{0} \n"].into_iter().for_each(|text| cue.push_text(text));
        assert_eq!(cue.finished().text, "a b\nc");
    }
}
