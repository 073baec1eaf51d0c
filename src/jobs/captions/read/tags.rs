//! The tags and entities in the text of an SRT or WebVTT cue. What is neither stays text.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::css::{self, Selector, StyleSheet};
use super::overrides::Overrides;
use super::timestamp;
use crate::jobs::captions::cue::{Cue, RunStyle};
use crate::jobs::captions::language;

/// Bytes. It bounds the search for a tag's end, so that a text full of `<` is read in linear time.
const LONGEST_TAG: usize = 1024;
/// Tags that are open at once. Further ones take effect, and are closed with the one around them.
const DEEPEST: usize = 64;

/// Reads `tagged` into `cue`, which has its times and may have an identifier.
pub(super) fn read(tagged: &str, cue: Cue, sheet: &StyleSheet, id: &str, left_out: &mut BTreeSet<String>) -> Cue {
    let mut style = RunStyle::default();
    sheet.apply(&Selector { annotation: id.to_owned(), ..Selector::default() }, &mut style);
    let mut reader =
        Reader { text: Overrides::new(cue, style, None, left_out), sheet, open: Vec::new(), is_in_ruby: false };
    let mut rest = tagged;
    while let Some(at) = rest.find(['<', '{', '&', '\\']) {
        reader.text(&rest[..at]);
        rest = &rest[at..];
        let taken = reader.special(&rest[..rest.floor_char_boundary(LONGEST_TAG)]).unwrap_or_else(|| {
            reader.text(&rest[..1]);
            1
        });
        rest = &rest[taken..];
    }
    reader.text(rest);
    reader.text.finish()
}

struct Reader<'a> {
    /// Many SRT files carry ASS's override tags too.
    text: Overrides<'a>,
    sheet: &'a StyleSheet,
    /// Each open tag, and the style outside it.
    open: Vec<(Selector, RunStyle)>,
    /// In a ruby annotation, which would double the word if it were set in the line.
    is_in_ruby: bool,
}

impl Reader<'_> {
    fn text(&mut self, text: &str) {
        if !self.is_in_ruby {
            self.text.push(text);
        }
    }

    /// Takes the tag, entity or escape that `text` starts with, and gives its length.
    fn special(&mut self, text: &str) -> Option<usize> {
        let (opener, rest) = text.split_at(1);
        let inside = |closer: char| rest.split_once(closer).map(|(inside, _)| inside);
        let inside = match opener {
            "<" => inside('>').filter(|tag| self.tag(tag))?,
            "{" => inside('}').filter(|tags| tags.starts_with('\\')).inspect(|tags| self.text.apply(tags))?,
            "&" => {
                let (characters, length) = entity(text)?;
                self.text(&characters);
                return Some(length);
            }
            _ => {
                // A path such as C:\New\home stays as it is.
                let mut word = self.text.cue.text.bytes().rev().take(LONGEST_TAG).take_while(|byte| *byte > b' ');
                let is_in_path = self.text.cue.text.ends_with(':') || word.any(|byte| byte == b'\\');
                let escaped = [('N', "\n"), ('h', "\u{a0}")].into_iter().find(|(letter, _)| rest.starts_with(*letter));
                self.text(escaped.filter(|_| !is_in_path)?.1);
                ""
            }
        };
        Some(inside.len() + 2)
    }

    /// Obeys an HTML-like tag, if it is one that captions have.
    fn tag(&mut self, tag: &str) -> bool {
        if let Some(time) = timestamp::parse(tag) {
            self.text.cue.push_stamp(time);
            return true;
        }
        let (opens, tag) = tag.strip_prefix('/').map_or((true, tag), |name| (false, name));
        let (compound, annotation) = tag.trim_end_matches('/').split_once(char::is_whitespace).unwrap_or((tag, ""));
        let mut parts = compound.trim_end_matches('/').split('.');
        let name = match parts.next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "strong" => "b".to_owned(),
            "em" => "i".to_owned(),
            name => name.to_owned(),
        };
        let annotation = replace_entities(annotation.trim(), |characters| characters).into_owned();
        match name.as_str() {
            "b" | "i" | "u" | "s" | "br" if !annotation.is_empty() => return false,
            "br" => self.text("\n"),
            "rt" | "rp" => self.is_in_ruby = opens,
            "ruby" => self.is_in_ruby = false,
            "b" | "i" | "u" | "s" | "font" | "c" | "v" | "lang" | "span" if opens => {
                self.open(Selector { name, classes: parts.map(str::to_owned).collect(), annotation });
            }
            "b" | "i" | "u" | "s" | "font" | "c" | "v" | "lang" | "span" => self.close(&name),
            _ => return false,
        }
        true
    }

    fn open(&mut self, tag: Selector) {
        if tag.name == "v" {
            self.close("v");
        }
        let outer = self.text.style.clone();
        let style = &mut self.text.style;
        match tag.name.as_str() {
            "b" => style.bold = true,
            "i" => style.italic = true,
            "u" => style.underline = true,
            "v" => style.speaker = (!tag.annotation.is_empty()).then(|| tag.annotation.as_str().into()),
            "font" => style.color = color_attribute(&tag.annotation).or(style.color),
            "lang" if self.text.cue.text.is_empty() => self.text.cue.language = language::tag(&tag.annotation),
            _ => {}
        }
        self.sheet.apply(&tag, style);
        if self.open.len() < DEEPEST {
            self.open.push((tag, outer));
        }
    }

    /// SRT's tags need not nest, so those that were opened after this one stay open.
    fn close(&mut self, name: &str) {
        let Some(at) = self.open.iter().rposition(|(tag, _)| tag.name == name) else { return };
        let mut closed = self.open.split_off(at).into_iter();
        self.text.style = closed.next().map(|(_, outer)| outer).unwrap_or_default();
        closed.for_each(|(tag, _)| self.open(tag));
    }
}

/// The colour in `size=2 color="#ff0"`.
fn color_attribute(attributes: &str) -> Option<[u8; 4]> {
    let attributes = attributes.to_ascii_lowercase();
    let value = attributes.split_once("color")?.1.trim_start().strip_prefix('=')?;
    css::color(value.split(['"', '\'', ' ']).find(|part| !part.is_empty())?)
}

/// What the character reference at the start of `text` stands for in HTML, and its length.
fn entity(text: &str) -> Option<(Cow<'static, str>, usize)> {
    static NAMED: LazyLock<HashMap<&str, &str>> =
        LazyLock::new(|| entities::ENTITIES.iter().map(|entity| (entity.entity, entity.characters)).collect());
    let name_end = 1 + text[1..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    let length = name_end + usize::from(text[name_end..].starts_with(';'));
    let Some(number) = text[..name_end].strip_prefix("&#") else {
        // A few names need no semicolon, but in `?a=1&copy=2` that is not meant.
        let characters = NAMED.get(&text[..length]).filter(|_| !text[name_end..].starts_with('='))?;
        return Some(((*characters).into(), length));
    };
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    let characters = match u32::from_str_radix(digits, radix).ok()? {
        // HTML reads the numbers of these control codes as Windows-1252.
        code @ 0x80..=0x9f => encoding_rs::WINDOWS_1252.decode(&[code as u8]).0.into_owned(),
        code => char::from_u32(code)?.to_string(),
    };
    Some((characters.into(), length))
}

/// `text` with each character reference replaced by what `spell` makes of its characters.
pub(super) fn replace_entities<'a>(
    text: &'a str,
    spell: impl Fn(Cow<'static, str>) -> Cow<'static, str>,
) -> Cow<'a, str> {
    let (mut replaced, mut end) = (String::new(), 0);
    for (at, _) in text.match_indices('&') {
        let (characters, length) = entity(&text[at..]).unwrap_or(("&".into(), 1));
        replaced.extend([&text[end..at], &spell(characters)]);
        end = at + length;
    }
    if end == 0 { text.into() } else { (replaced + &text[end..]).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn styled(css: &str, tagged: &str) -> Cue {
        let (cue, sheet) = (Cue { start: 1.0, end: 5.0, ..Cue::default() }, StyleSheet::in_header(&["STYLE", css]));
        read(tagged, cue, &sheet, "10", &mut BTreeSet::new())
    }

    fn cue(tagged: &str) -> Cue {
        styled("", tagged)
    }

    #[test]
    fn tags_go_and_entities_are_decoded() {
        for (tagged, plain) in [
            ("<v.loud Dr. Who>Tom &amp; Jerry&#39;s &#x1F600;</v>", "Tom & Jerry's 😀"),
            ("{\\an8}{\\pos(1,2)}<I>up</I> <br/>here\\Nnow<br />Gate\\h4", "up\nhere\nnow\nGate\u{a0}4"),
            ("<ruby>漢<rt>かん</rt></ruby>字", "漢字"),
            ("&lt;i&gt; &amp;amp;", "<i> &amp;"),
            ("Caf&eacute; 20&deg; &NotEqualTilde; it&#146;s &copy 2020", "Café 20° \u{2242}\u{338} it’s © 2020"),
        ] {
            assert_eq!(cue(tagged).text, plain);
        }
    }

    #[test]
    fn what_only_looks_like_a_tag_stays() {
        for text in [
            "a < b > c",
            "<laughs> I <3 R&D; {x}",
            "a<b and c>d",
            "C:\\New\\home <wave>",
            "&#xD800; <",
            "a&copy=2 &notes",
        ] {
            assert_eq!(cue(text).text, text);
        }
    }

    #[test]
    fn styles_nest_and_may_cross() {
        let red = RunStyle { color: Some([255, 0, 0, 255]), ..RunStyle::default() };
        let yellow = RunStyle { color: Some([255, 255, 0, 255]), italic: true, ..RunStyle::default() };
        let nested = cue("a<font color=\"#FF0000\">b<c.yellow><i>c</i></c>d</font>e");
        assert_eq!(nested.runs, [(1, red.clone()), (2, yellow), (3, red), (4, RunStyle::default())]);
        assert_eq!(
            cue("<b><i></b>a</i>b").runs,
            [(0, RunStyle { italic: true, ..RunStyle::default() }), (1, RunStyle::default())]
        );
    }

    #[test]
    fn voices_name_the_speakers() {
        let cue = cue("<v\tTom &amp; Jo>Hi\n<v.loud Ada>Yes</v> (bang)");
        assert_eq!(
            (cue.speakers().collect::<Vec<_>>(), cue.style_at(8)),
            (vec!["Tom & Jo", "Ada"], &RunStyle::default())
        );
    }

    #[test]
    fn a_style_sheet_styles_classes_voices_and_cues() {
        let css = r#"::cue(.big), ::cue(u) { font-size: 150% } ::cue(v[voice="Ada"]) { /* a; } */ color: #00f; }
            ::cue { color: white; font-family: Arial } ::cue(#\31 0) { font-weight: 700 } ::cue(#other) { color: red }"#;
        let bold = RunStyle { bold: true, ..RunStyle::default() };
        let ada = RunStyle { color: Some([0, 0, 255, 255]), speaker: Some("Ada".into()), ..bold.clone() };
        let big = RunStyle { size: Some(1.5), ..ada.clone() };
        assert_eq!(styled(css, "a<v Ada>b<c.big>c").runs, [(0, bold), (1, ada), (2, big)]);
    }

    #[test]
    fn inline_times_are_held_in_order_and_within_the_cue() {
        let cue = cue("a<00:00:03.000><c> b</c> <00:02.000>c <00:09.000>d");
        assert_eq!((cue.text.as_str(), cue.stamps), ("a b c d", vec![(1, 3.0), (4, 3.0), (6, 5.0)]));
    }
}
