//! A cue becomes pages, each with a time for every word.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use super::cue::Cue;
use super::layout::Page;
use super::split::{Capacity, Gap, Measure};
use super::styler::BEFORE_EMOJI;
use crate::text::{Layout, opens};

/// The width of a space, as a multiple of the font size, where a line break has to stand for one.
const USUAL_SPACE: f32 = 0.3;

/// Splits `cue`, of which `layout` is the measure. `letter_spacing` is the style's, in px.
pub(super) fn pages(cue: &Cue, layout: &Layout, capacity: Capacity, letter_spacing: f32) -> Vec<Page> {
    let words = words(cue, layout);
    let offset_of =
        |word: &Range<usize>| if word.start == 0 { 0 } else { layout.attributes[word.start].source as usize };
    let offsets: Vec<usize> = words.iter().map(offset_of).collect();
    let times = cue.word_times(&offsets);
    let end_of = |word: usize| offsets.get(word + 1).copied().unwrap_or(cue.text.len());
    let measure = |(index, word): (usize, &Range<usize>)| {
        let mut advances = layout.characters[word.clone()].iter().map(|it| it.cell.size().x + letter_spacing);
        let whole: f32 = advances.clone().sum();
        let text = &cue.text[offsets[index]..end_of(index)];
        let space = if text.ends_with(' ') { advances.next_back().unwrap_or_default() } else { 0.0 };
        let at_break = if text.ends_with('\n') { USUAL_SPACE * layout.font_size } else { 0.0 };
        Measure { width: whole - space, space: space + at_break, gap: Gap::after(text, &cue.text[end_of(index)..]) }
    };
    let measures: Vec<Measure> = words.iter().enumerate().map(measure).collect();
    let fits_as_written = words.len() <= capacity.words
        && layout.lines.len() <= capacity.lines
        && layout.block.size().x <= capacity.width;

    let page = |range: Range<usize>| {
        let first = offsets[range.start];
        let mut part = cue.slice(first..end_of(range.end - 1));
        part.start = if range.start == 0 { cue.start } else { times[range.start] };
        part.end = times.get(range.end).copied().unwrap_or(cue.end);
        part.stamps = range.clone().map(|word| (offsets[word] - first, times[word])).collect();
        let syllables = |word: usize| {
            cue.syllables_of(offsets[word]..end_of(word), times[word]..times.get(word + 1).copied().unwrap_or(cue.end))
        };
        part.syllables = range.clone().flat_map(syllables).map(|(offset, time)| (offset - first, time)).collect();
        if !fits_as_written {
            let speakers: Vec<usize> = range
                .clone()
                .filter(|&word| measures[word].gap == Gap::Speaker)
                .map(|word| end_of(word) - first - 1)
                .collect();
            let unbroken = |(at, c)| if c == '\n' && !speakers.contains(&at) { ' ' } else { c };
            part.text = part.text.char_indices().map(unbroken).collect();
            // Left to the layout, a script without spaces would break inside a word, and so inside its highlight.
            if offsets[range.start + 1..range.end].iter().any(|&at| !cue.text[..at].ends_with(char::is_whitespace)) {
                for word in capacity.line_starts(&measures[range.clone()]).into_iter().rev() {
                    part.break_before(offsets[range.start + word] - first);
                }
            }
        }
        Page { cue: part, lift: 0.0 }
    };
    let pages = match words.len() {
        0 => return Vec::new(),
        count if fits_as_written => vec![page(0..count)],
        _ => capacity.split(&measures).into_iter().map(page).collect(),
    };
    debug_assert!(pages.iter().flat_map(|page| printed(&page.cue)).eq(printed(cue)), "pages keep every word");
    debug_assert!(pages.iter().flat_map(|page| [page.cue.start, page.cue.end]).is_sorted(), "pages are in order");
    pages
}

fn printed(cue: &Cue) -> impl Iterator<Item = char> {
    cue.text.chars().filter(|c| !c.is_whitespace())
}

/// The characters of each word. Punctuation that stands alone is not spoken, so it joins its neighbour: a dash or a
/// quote that opens goes with the word after it, and the rest with the word before.
fn words(cue: &Cue, layout: &Layout) -> Vec<Range<usize>> {
    let category = |c: char| CodePointMapData::<GeneralCategory>::new().get(c);
    let is_silent = |c: char| c.is_whitespace() || c == '>' || GeneralCategoryGroup::Punctuation.contains(category(c));
    let (mut words, mut start, mut is_waiting) = (Vec::<Range<usize>>::new(), 0, false);
    for characters in layout.characters.chunk_by(|a, b| a.word == b.word) {
        let (before, rest) = cue.text.split_at(layout.attributes[start].source as usize);
        let is_bare = characters.iter().all(|character| character.text.chars().all(is_silent));
        let is_emoji = before.ends_with(BEFORE_EMOJI) && cue.style_at(before.len()).keyword_rule.is_some();
        let leads = is_bare && (start == 0 || before.ends_with('\n') || rest.starts_with(opens));
        let end = start + characters.len();
        match words.last_mut() {
            Some(last) if is_waiting || is_emoji || is_bare && !leads => last.end = end,
            _ => words.push(start..end),
        }
        (start, is_waiting) = (end, leads || is_waiting && is_bare);
    }
    words
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::Fonts;
    use crate::jobs::captions::Look;
    use crate::jobs::captions::layout::CaptionLayout;

    /// The pages of `text` on lines that are as wide as `width` of its characters, which are all alike.
    fn split(text: &str, words: usize, width: f32) -> Vec<Cue> {
        let fonts = Fonts::new().system_fonts(false);
        let caption_layout =
            CaptionLayout::new(&Look::parse("look", "{}").unwrap(), Vec2::splat(1000.0), &fonts).unwrap();
        let cue = Cue { end: 1.0, text: text.into(), ..Cue::default() };
        let layout = caption_layout.measure(&cue, &caption_layout.style(&cue)).unwrap();
        let capacity = Capacity { words, lines: 2, width: width * layout.characters[0].cell.size().x };
        pages(&cue, &layout, capacity, 0.0).into_iter().map(|page| page.cue).collect()
    }

    #[test]
    fn japanese_lines_break_between_words() {
        let [page] = &split("新しいプロジェクト", 9, 7.5)[..] else { panic!() };
        assert_eq!(page.text, "新しい\nプロジェクト");
        assert_eq!(page.stamps.iter().map(|stamp| stamp.0).collect::<Vec<_>>(), [0, "新しい\n".len()]);
    }

    #[test]
    fn a_japanese_particle_stays_with_its_word() {
        let pages: Vec<String> = split("今日は東京で会議", 3, 99.0).into_iter().map(|page| page.text).collect();
        assert_eq!(pages, ["今日は", "東京で会議"]);
    }
}
