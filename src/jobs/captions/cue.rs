//! The cue: timed text, whatever format it came from.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointMapData;
use icu_properties::props::LineBreak;

use super::language;
use crate::input::check_range;
use crate::text::style::Direction;
use crate::{Align, Anchor, Color, Error, Rect, Result, RichText, Span, limits};

/// Text, and when it is spoken. Times are seconds from the start of the output.
///
/// ```
/// use kinetype::jobs::{Cue, Transcript};
///
/// let greeting = Cue::new(0.0..1.5, "Good morning").speaker("Ada");
/// let sung = Cue::new(2.0..4.0, "").word(2.0..2.4, "Still").word(2.5..3.4, "burn").syllable(3.4..3.9, "ing");
/// let transcript = Transcript::new([greeting, sung])?;
/// assert_eq!(transcript.cues()[1].text(), "Still burning");
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cue {
    pub(super) start: f64,
    pub(super) end: f64,
    /// Plain text, with single spaces and line breaks, and neither at its ends. Offsets are bytes of it.
    pub(super) text: String,
    /// The offsets at which the style or the speaker changes, in order.
    pub(super) runs: Vec<(usize, RunStyle)>,
    /// The offsets whose time is known, in order. No time is before the one before it. A page has one for each word.
    pub(super) stamps: Vec<(usize, f64)>,
    /// On a page, the stamps that fall inside its words.
    pub(super) syllables: Vec<(usize, f64)>,
    /// The offsets at which speech stops, and when. It goes on at the next stamp.
    pub(super) pauses: Vec<(usize, f64)>,
    /// In place of the look's.
    pub(super) anchor: Option<Anchor>,
    /// Where the anchor goes, in fractions of the canvas.
    pub(super) position: Option<Vec2>,
    /// The part of the canvas that it keeps to besides the safe area, in fractions.
    pub(super) region: Option<Rect>,
    /// How its lines align, in place of the look's.
    pub(super) align: Option<Align>,
    /// A BCP 47 tag.
    pub(super) language: Option<Arc<str>>,
    pub(super) direction: Option<Direction>,
    /// The named style that its file gives it.
    pub(super) style: Option<Arc<FileStyle>>,
    /// Whether its times come from karaoke tags.
    pub(super) is_karaoke: bool,
    /// When the highlight passes to another cue that is shown with it.
    pub(super) handover: Option<f64>,
}

/// What a style of an ASS or TTML file says of a whole cue. Lengths are fractions of the canvas's height.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct FileStyle {
    /// A family's name.
    pub(super) font: Option<Arc<str>>,
    /// The em size.
    pub(super) size: Option<f32>,
    /// Its width and its colour.
    pub(super) outline: Option<(f32, [u8; 4])>,
    /// Its offset to the right and down, and its colour.
    pub(super) shadow: Option<(f32, [u8; 4])>,
    pub(super) box_color: Option<[u8; 4]>,
    /// The colours of text that has not been sung, and of text that has.
    pub(super) karaoke: Option<[[u8; 4]; 2]>,
}

impl FileStyle {
    /// Whether it is what ffmpeg gives a file that had no style: Arial, with lines or ems of 16 in a height of 288.
    pub(super) fn is_placeholder(&self) -> bool {
        self.font.as_deref() == Some("Arial") && self.size.is_some_and(|size| (13.8..16.1).contains(&(size * 288.0)))
    }
}

/// How a run of a cue's text departs from the look, and who speaks it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct RunStyle {
    pub(super) bold: bool,
    pub(super) italic: bool,
    pub(super) underline: bool,
    /// 8-bit sRGB with alpha.
    pub(super) color: Option<[u8; 4]>,
    /// A factor on the cue's font size.
    pub(super) size: Option<f32>,
    /// A family's name.
    pub(super) font: Option<Arc<str>>,
    pub(super) speaker: Option<Arc<str>>,
    /// Indices into the look's `speakers` and `keywords`.
    pub(super) speaker_rule: Option<usize>,
    pub(super) keyword_rule: Option<usize>,
}

static PLAIN: RunStyle = RunStyle {
    bold: false,
    italic: false,
    underline: false,
    color: None,
    size: None,
    font: None,
    speaker: None,
    speaker_rule: None,
    keyword_rule: None,
};

impl Cue {
    /// Shows the literal `text` for that `time`. Its words share the time by their lengths.
    pub fn new(time: Range<f64>, text: &str) -> Self {
        let mut cue = Self { start: time.start, end: time.end, ..Self::default() };
        cue.push_text(text);
        cue
    }

    /// Appends a word that is spoken at that `time`, after a space if its script has spaces.
    #[must_use]
    pub fn word(mut self, time: Range<f64>, text: &str) -> Self {
        if !text.starts_with(is_unspaced) {
            self.push_text(" ");
        }
        self.syllable(time, text)
    }

    /// Appends a further part of the last word, which is sung at that `time`.
    #[must_use]
    pub fn syllable(mut self, time: Range<f64>, text: &str) -> Self {
        self.stamps.push((self.text.len(), time.start));
        self.push_text(text);
        self.pauses.push((self.text.trim_end().len(), time.end));
        self
    }

    /// Says who speaks it, for a look that gives each speaker a style.
    #[must_use]
    pub fn speaker(self, name: &str) -> Self {
        let mut runs: Vec<_> = self.runs().map(|(bytes, style)| (bytes.start, style.clone())).collect();
        runs.resize(runs.len().max(1), (0, RunStyle::default()));
        runs.iter_mut().for_each(|(_, style)| style.speaker = Some(name.into()));
        Self { runs, ..self }
    }

    /// Sets its language, such as `tr` or `zh-TW`, which decides capitals and the forms of letters.
    #[must_use]
    pub fn language(self, tag: &str) -> Self {
        Self { language: Some(tag.into()), ..self }
    }

    /// Sets the point of the safe area at which it stands, in place of the look's.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Puts its anchor at this point, in fractions of the canvas from the top left.
    #[must_use]
    pub fn position(self, x: f32, y: f32) -> Self {
        Self { position: Some(Vec2::new(x, y)), ..self }
    }

    /// Sets how its lines align with each other, in place of the look's.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align: Some(align), ..self }
    }

    /// When it is shown.
    pub fn time(&self) -> Range<f64> {
        self.start..self.end
    }

    /// Its text, without tags.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name of each speaker in turn. It is empty if none is known.
    pub fn speakers(&self) -> impl Iterator<Item = &str> {
        let turns = self.runs.chunk_by(|a, b| a.1.speaker == b.1.speaker);
        turns.filter_map(|turn| turn[0].1.speaker.as_deref())
    }

    /// Checks what a caller gave, and holds its times in order as a reader's are.
    pub(super) fn checked(mut self) -> Result<Self> {
        let check_time = |field, time| check_range(field, time, -limits::SECONDS..=limits::SECONDS);
        check_time("start", self.start)?;
        check_range("end", self.end, self.start..=limits::SECONDS)?;
        self.stamps.iter().chain(&self.pauses).try_for_each(|&(_, time)| check_time("words", time))?;
        self.position.iter().flat_map(Vec2::to_array).try_for_each(|it| check_range("position", it, -10.0..=10.0))?;
        self.check_length()?;
        if let Some(tag) = self.language.take() {
            self.language = Some(language::tag(&tag).ok_or_else(|| {
                Error::input(format!("`{tag}` is not a language tag"))
                    .with_help("write a short code, such as ja, fa or zh-TW")
                    .within("language")
            })?);
        }
        let mut earliest = self.start;
        for (_, time) in &mut self.stamps {
            earliest = time.min(self.end).max(earliest);
            *time = earliest;
        }
        Ok(self.finished())
    }

    pub(super) fn check_length(&self) -> Result<()> {
        if self.text.len() <= limits::CUE_BYTES {
            return Ok(());
        }
        Err(Error::input(format!("this cue has more than {} bytes of text", limits::CUE_BYTES))
            .with_help("split it into several"))
    }
}

/// Whether a word that starts with `c` follows the one before it without a space.
pub(super) fn is_unspaced(c: char) -> bool {
    use LineBreak as Class;
    [Class::Ideographic, Class::ComplexContext, Class::ConditionalJapaneseStarter, Class::ClosePunctuation]
        .contains(&CodePointMapData::<LineBreak>::new().get(c))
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
        self.end_at_idle_stamp();
        self.stamps.push((self.text.len(), time.min(self.end).max(earliest)));
    }

    /// A stamp with no text after it tells when the word before it ends.
    fn end_at_idle_stamp(&mut self) {
        let length = self.text.trim_end().len();
        if let Some((_, time)) = self.stamps.pop_if(|last| last.0 >= length) {
            self.push_pause(time);
        }
    }

    /// Says that speech stops here at `time`, until the next stamp.
    pub(super) fn push_pause(&mut self, time: f64) {
        self.pauses.push((self.text.trim_end().len(), time));
    }

    /// Gives the text from here on this style.
    pub(super) fn push_style(&mut self, style: &RunStyle) {
        self.runs.pop_if(|last| last.0 == self.text.len());
        if self.runs.last().map_or(&PLAIN, |last| &last.1) != style {
            self.runs.push((self.text.len(), style.clone()));
        }
    }

    /// Ends the text.
    pub(super) fn finished(mut self) -> Self {
        self.end_at_idle_stamp();
        self.text.truncate(self.text.trim_end().len());
        let length = self.text.len();
        self.runs.retain(|run| run.0 < length);
        self.stamps.retain(|stamp| stamp.0 < length);
        self.pauses.sort_by_key(|pause| pause.0);
        self.pauses.dedup_by_key(|pause| pause.0);
        // A pause lies between the stamps on either side of it.
        self.pauses.retain(|&(offset, time)| {
            let next = self.stamps.partition_point(|stamp| stamp.0 < offset);
            let earliest = next.checked_sub(1).map_or(self.start, |before| self.stamps[before].1);
            let latest = self.stamps.get(next).map_or(self.end, |stamp| stamp.1);
            (1..=length).contains(&offset) && earliest < time && time < latest
        });
        self.text.shrink_to_fit();
        self.runs.shrink_to_fit();
        self.stamps.shrink_to_fit();
        self.pauses.shrink_to_fit();
        self
    }

    /// Every offset that has a time.
    fn timed_offsets(&mut self) -> impl Iterator<Item = &mut (usize, f64)> {
        self.stamps.iter_mut().chain(&mut self.syllables).chain(&mut self.pauses)
    }

    /// Changes each of its times by `change`, which keeps their order.
    pub(super) fn retime(&mut self, change: impl Fn(f64) -> f64) {
        self.timed_offsets().for_each(|(_, time)| *time = change(*time));
        (self.start, self.end, self.handover) = (change(self.start), change(self.end), self.handover.map(&change));
    }

    /// Keeps it until `end`, with no change to the times of its words.
    pub(super) fn hold_until(&mut self, end: f64) {
        if end > self.end && self.speech_end() == self.end {
            self.push_pause(self.end);
        }
        self.end = self.end.max(end);
    }

    /// The style of the text at `offset`.
    pub(super) fn style_at(&self, offset: usize) -> &RunStyle {
        self.runs.partition_point(|run| run.0 <= offset).checked_sub(1).map_or(&PLAIN, |run| &self.runs[run].1)
    }

    /// Removes the first `bytes` of the text.
    pub(super) fn drop_front(&mut self, bytes: usize) {
        self.text.drain(..bytes);
        self.pauses.retain(|pause| pause.0 > bytes);
        // The space or the line break before the rest may hold its stamp.
        self.stamps.retain(|stamp| stamp.0 + 1 >= bytes);
        self.timed_offsets().for_each(|(offset, _)| *offset = offset.saturating_sub(bytes));
        self.runs.iter_mut().for_each(|(offset, _)| *offset = offset.saturating_sub(bytes));
    }

    /// Starts a line with the word at `offset`.
    pub(super) fn break_before(&mut self, offset: usize) {
        if self.text[..offset].ends_with([' ', '\n']) {
            return self.text.replace_range(offset - 1..offset, "\n");
        }
        self.text.insert(offset, '\n');
        let timed = self.stamps.iter_mut().chain(&mut self.syllables).map(|stamp| &mut stamp.0);
        for later in timed.chain(self.runs.iter_mut().map(|run| &mut run.0)) {
            *later += usize::from(*later >= offset);
        }
        self.pauses.iter_mut().for_each(|(later, _)| *later += usize::from(*later > offset));
    }

    /// These `bytes` as a cue of their own, with the same times and place. It has no stamps.
    pub(super) fn slice(&self, bytes: Range<usize>) -> Self {
        let after = |offset: usize| self.runs.partition_point(|run| run.0 <= offset);
        let runs = &self.runs[after(bytes.start).saturating_sub(1)..after(bytes.end)];
        let pauses = self.pauses.iter().filter(|pause| bytes.start < pause.0 && pause.0 <= bytes.end);
        Self {
            text: self.text[bytes.clone()].into(),
            runs: runs.iter().map(|(offset, style)| (offset.saturating_sub(bytes.start), style.clone())).collect(),
            stamps: Vec::new(),
            syllables: Vec::new(),
            pauses: pauses.map(|&(offset, time)| (offset - bytes.start, time)).collect(),
            language: self.language.clone(),
            style: self.style.clone(),
            ..*self
        }
        .finished()
    }

    /// Each stretch of the text that has one style. None is empty.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Range<usize>, &RunStyle)> {
        let starts = std::iter::once((0, &PLAIN)).chain(self.runs.iter().map(|(offset, style)| (*offset, style)));
        let ends = self.runs.iter().map(|run| run.0).chain([self.text.len()]);
        starts.zip(ends).map(|((start, style), end)| (start..end, style)).filter(|(bytes, _)| !bytes.is_empty())
    }

    /// Makes `change` to the style of these `bytes`.
    pub(super) fn restyle(&mut self, bytes: Range<usize>, mut change: impl FnMut(&mut RunStyle)) {
        for offset in [bytes.start, bytes.end].into_iter().filter(|&offset| offset < self.text.len()) {
            let index = self.runs.partition_point(|run| run.0 < offset);
            if self.runs.get(index).is_none_or(|run| run.0 > offset) {
                self.runs.insert(index, (offset, self.style_at(offset).clone()));
            }
        }
        self.runs.iter_mut().filter(|run| bytes.contains(&run.0)).for_each(|run| change(&mut run.1));
        self.runs.dedup_by(|later, earlier| later.1 == earlier.1);
        if self.runs.first().is_some_and(|run| run.1 == PLAIN) {
            self.runs.remove(0);
        }
    }

    /// Adds `text` to the word that ends at `offset`, in its style and its time.
    pub(super) fn append_at(&mut self, offset: usize, text: &str) {
        self.text.insert_str(offset, text);
        let shift = |later: &mut usize| *later += if *later >= offset { text.len() } else { 0 };
        self.timed_offsets().for_each(|(later, _)| shift(later));
        self.runs.iter_mut().for_each(|(later, _)| shift(later));
    }

    /// The text with its runs' formats, for a style of this `font_size`.
    pub(super) fn rich_text(&self, font_size: f32) -> RichText {
        let span = |(bytes, style): (Range<usize>, &RunStyle)| {
            let formats = [
                (style.bold, Span::bold as fn(Span) -> Span),
                (style.italic, Span::italic),
                (style.underline, Span::underline),
            ];
            let span = formats
                .into_iter()
                .filter(|(is_on, _)| *is_on)
                .fold(Span::new(&self.text[bytes]), |span, (_, set)| set(span));
            let sizes = style.size.map(|factor| (factor * font_size).clamp(1.0, limits::FONT_SIZE));
            let span = sizes.into_iter().fold(span, Span::font_size);
            let span = style.font.iter().fold(span, |span, font| span.font(&**font));
            style.color.into_iter().fold(span, |span, color| span.color(Color::from_srgb8(color)))
        };
        self.runs().map(span).collect()
    }

    /// When the last word ends, which may be before the cue does.
    pub(super) fn speech_end(&self) -> f64 {
        self.pauses.last().filter(|pause| pause.0 == self.text.len()).map_or(self.end, |pause| pause.1)
    }

    /// The stamps inside the word of these `bytes`, which is spoken for that `time`.
    pub(super) fn syllables_of(&self, bytes: Range<usize>, time: Range<f64>) -> impl Iterator<Item = (usize, f64)> {
        let end = bytes.start + self.text[bytes.clone()].trim_end().len();
        let inside = &self.stamps[self.stamps.partition_point(|stamp| stamp.0 <= bytes.start)..];
        let inside = inside.iter().copied().take_while(move |stamp| stamp.0 < end);
        inside.filter(move |stamp| time.start < stamp.1 && stamp.1 < time.end)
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
        let last = known.last().map_or(self.start, |last| last.1);
        known.push((offsets.len(), self.speech_end().min(self.end).max(last)));

        // An accent counts alike whether it is stored with its letter or after it.
        let composed =
            |index: usize| ComposingNormalizerBorrowed::new_nfc().normalize_iter(word(index).trim_end().chars());
        let length = |index: usize| composed(index).count().max(1) as f64;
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
    fn words_keep_their_order_if_speech_is_said_to_end_before_them() {
        let cue = Cue { pauses: vec![(3, 11.0)], ..cue("a b", &[(0, 14.0)]) };
        assert_eq!(cue.word_times(&[0, 2]), [14.0, 14.0]);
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
    fn a_slice_keeps_its_styles() {
        let italic = RunStyle { italic: true, ..RunStyle::default() };
        let cue = Cue { runs: vec![(2, italic), (5, RunStyle::default())], ..cue("a b < d e", &[]) };
        assert_eq!(cue.slice(4..8).rich_text(10.0).to_markup(), "<i>&lt;</i> d");
    }

    #[test]
    fn a_cue_made_in_code_has_stamps_and_a_pause_for_each_gap() {
        let cue = Cue::new(1.0..5.0, "").speaker("Ada").word(1.0..2.0, "a").word(2.5..3.0, "b").syllable(3.0..4.0, "c");
        let cue = cue.checked().unwrap();
        assert_eq!((cue.text(), cue.speakers().collect::<Vec<_>>()), ("a bc", vec!["Ada"]));
        assert_eq!((&cue.stamps, &cue.pauses), (&vec![(0, 1.0), (2, 2.5), (3, 3.0)], &vec![(1, 2.0), (4, 4.0)]));
        assert_eq!(cue.syllables_of(2..4, 2.5..5.0).collect::<Vec<_>>(), [(3, 3.0)]);
        for bad in [Cue::new(2.0..1.0, "a"), Cue::new(f64::NAN..1.0, "a"), cue.word(f64::NAN..1.0, "d")] {
            assert!(bad.checked().is_err());
        }
    }

    #[test]
    fn white_space_is_tidied_as_it_is_pushed() {
        let mut cue = Cue::default();
        ["  a \t", " b \n\n ", "c\u{0} \n"].into_iter().for_each(|text| cue.push_text(text));
        assert_eq!(cue.finished().text, "a b\nc");
    }

    #[test]
    fn a_decomposed_accent_takes_no_time_of_its_own() {
        assert_eq!(Cue::new(0.0..2.0, "e\u{301} e").word_times(&[0, 4]), [0.0, 1.0]);
    }
}
