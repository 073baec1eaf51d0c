//! Settles each cue's style from its file's styles and the look's rules for speakers and keywords.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use super::Look;
use super::cue::{Cue, FileStyle, is_unspaced};
use super::rule::StyleRule;
use crate::{Fonts, Warning, WarningKind};

/// It is narrow, and no line breaks at it.
pub(super) const BEFORE_EMOJI: char = '\u{202f}';

/// Takes the cues of one transcript, in order.
pub(super) struct Styler<'a> {
    look: &'a Look,
    fonts: &'a Fonts,
    /// Each speaker's rule.
    speakers: HashMap<Arc<str>, Option<usize>>,
    /// How many speakers have taken one of the rules that name nobody.
    unnamed: usize,
    /// Whether each font that the file names is there.
    families: BTreeMap<Arc<str>, bool>,
}

impl<'a> Styler<'a> {
    pub(super) fn new(look: &'a Look, fonts: &'a Fonts) -> Self {
        Self { look, fonts, speakers: HashMap::new(), unnamed: 0, families: BTreeMap::new() }
    }

    pub(super) fn styled(&mut self, cue: &Cue) -> Cue {
        let (mut cue, look) = (cue.clone(), self.look);
        cue.style =
            cue.style.filter(|style| look.file_styles && !style.is_placeholder()).map(|style| self.usable(style));
        cue.restyle(0..cue.text.len(), |run| {
            run.font.take_if(|font| look.is_fixed("font") || !self.has_family(font));
            run.speaker_rule = run.speaker.as_ref().and_then(|name| self.rule_of(name));
            if let Some(rule) = run.speaker_rule {
                // A colour that the file gives is more specific.
                let color = run.color;
                look.speakers[rule].apply(run);
                run.color = color.or(run.color);
            }
        });
        cue.anchor = cue.anchor.or_else(|| look.speakers[cue.style_at(0).speaker_rule?].anchor);
        for (bytes, index) in find_keywords(&cue.text, &look.keywords).into_iter().rev() {
            let rule = &look.keywords[index];
            let emoji = rule.emoji.as_ref().map(|emoji| format!("{BEFORE_EMOJI}{emoji}")).unwrap_or_default();
            cue.append_at(bytes.end, &emoji);
            cue.restyle(bytes.start..bytes.end + emoji.len(), |run| {
                rule.apply(run);
                run.keyword_rule = Some(index);
            });
        }
        cue
    }

    /// Names the file's fonts that are not there.
    pub(super) fn warning(&self) -> Option<Warning> {
        let missing = self.families.iter().filter(|(_, is_there)| !**is_there);
        let names: Vec<&str> = missing.map(|(name, _)| &**name).take(8).collect();
        let message =
            format!("the captions name fonts that are not installed, so the look's is used: {}", names.join(", "));
        (!names.is_empty()).then(|| Warning::new(WarningKind::LikelyMistake, message))
    }

    fn has_family(&mut self, name: &Arc<str>) -> bool {
        *self.families.entry(name.clone()).or_insert_with(|| self.fonts.has_family(name))
    }

    /// `style`, less a font that is not there and what options have settled.
    fn usable(&mut self, style: Arc<FileStyle>) -> Arc<FileStyle> {
        let look = self.look;
        let is_open = |fields: &[&str]| !fields.iter().any(|field| look.is_fixed(field));
        let usable = FileStyle {
            size: style.size.filter(|_| is_open(&["font_size"])),
            outline: style.outline.filter(|_| is_open(&["stroke_width", "stroke_color"])),
            shadow: style.shadow.filter(|_| is_open(&["shadow"])),
            box_color: style.box_color.filter(|_| is_open(&["box_color"])),
            karaoke: style.karaoke.filter(|_| is_open(&["color", "highlight"])),
            font: style.font.clone().filter(|_| is_open(&["font"])).filter(|font| self.has_family(font)),
        };
        if usable == *style { style } else { Arc::new(usable) }
    }

    /// The rule that names the speaker, or else the next of those that name nobody.
    fn rule_of(&mut self, name: &Arc<str>) -> Option<usize> {
        let rules = &self.look.speakers;
        *self.speakers.entry(name.clone()).or_insert_with(|| {
            rules.iter().position(|rule| rule.patterns.iter().any(|pattern| pattern.matches(name))).or_else(|| {
                let open: Vec<usize> = (0..rules.len()).filter(|&rule| rules[rule].patterns.is_empty()).collect();
                self.unnamed += 1;
                (self.unnamed - 1).checked_rem(open.len()).map(|turn| open[turn])
            })
        })
    }
}

/// The bytes of each keyword, and its rule. The longest match wins, and then the first rule.
fn find_keywords(text: &str, rules: &[StyleRule]) -> Vec<(Range<usize>, usize)> {
    let mut found: Vec<(Range<usize>, usize)> = Vec::new();
    for (start, _) in text.char_indices().filter(|(_, c)| !rules.is_empty() && !c.is_whitespace()) {
        if found.last().is_some_and(|last| start < last.0.end) || is_inside_word(text, start) {
            continue;
        }
        let patterns = rules.iter().enumerate().flat_map(|(index, it)| it.patterns.iter().map(move |it| (index, it)));
        let ends = patterns.filter_map(|(index, pattern)| {
            let (length, is_prefix) = pattern.find_at_start(&text[start..])?;
            let end = word_end(text, start + length);
            (end > start && (is_prefix || end == start + length)).then_some((end, index))
        });
        found.extend(ends.rev().max_by_key(|(end, _)| *end).map(|(end, index)| (start..end, index)));
    }
    found
}

fn is_spaced_letter(c: char) -> bool {
    use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
    let category = icu_properties::CodePointMapData::<GeneralCategory>::new().get(c);
    (c.is_alphanumeric() || GeneralCategoryGroup::Mark.contains(category)) && !is_unspaced(c)
}

fn is_inside_word(text: &str, offset: usize) -> bool {
    text[..offset].ends_with(is_spaced_letter) && text[offset..].starts_with(is_spaced_letter)
}

/// Where the word ends that `offset` is in or at the end of. It goes on through an apostrophe, as in "don't".
fn word_end(text: &str, offset: usize) -> usize {
    let mut rest = &text[offset..];
    if text[..offset].ends_with(is_spaced_letter) {
        rest = rest.trim_start_matches(is_spaced_letter);
        while let Some(after) = rest.strip_prefix(['\'', '’']).filter(|after| after.starts_with(is_spaced_letter)) {
            rest = after.trim_start_matches(is_spaced_letter);
        }
    }
    text.len() - rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keywords<'a>(text: &'a str, rules: &str) -> Vec<(&'a str, usize)> {
        let rules: Vec<StyleRule> = serde_json::from_str(rules).unwrap();
        find_keywords(text, &rules).into_iter().map(|(bytes, rule)| (&text[bytes], rule)).collect()
    }

    #[test]
    fn keywords_are_whole_words_in_any_case() {
        let found = keywords("Don: don't be a DON, London", r#"[{ "match": "don" }]"#);
        assert_eq!(found, [("Don", 0), ("DON", 0)]);
        assert_eq!(keywords("İYİ ve ışık", r#"[{ "match": ["iyi", "IŞIK"] }]"#), [("İYİ", 0), ("ışık", 0)]);
        assert_eq!(keywords("今日は東京へ", r#"[{ "match": "東京" }]"#), [("東京", 0)]);
    }

    #[test]
    fn the_longest_match_wins_and_a_star_takes_any_ending() {
        let rules = r#"[{ "match": ["new", "win*"] }, { "match": ["New  York", "new"] }]"#;
        let found = keywords("new\nyork's new winner's twin, New York", rules);
        assert_eq!(found, [("new", 0), ("new", 0), ("winner's", 0), ("New York", 1)]);
    }
}
