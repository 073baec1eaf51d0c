//! The tags and entities in the text of an SRT or WebVTT cue. What is neither stays text.

use super::timestamp;
use crate::jobs::captions::cue::{Cue, RunStyle};
use crate::{Anchor, Color};

/// Bytes. It bounds the search for a tag's end, so that a text full of `<` is read in linear time.
const LONGEST_TAG: usize = 256;

/// Reads `tagged` into `cue`, which has its times.
pub(super) fn read(tagged: &str, cue: Cue) -> Cue {
    let mut reader = Reader { cue, style: RunStyle::default(), outer_colors: Vec::new(), is_in_ruby: false };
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
    reader.cue.finished()
}

struct Reader {
    cue: Cue,
    style: RunStyle,
    /// The colour to go back to at the end of each open `<font>` or `<c>`.
    outer_colors: Vec<Option<[u8; 4]>>,
    /// In a ruby annotation, which would double the word if it were set in the line.
    is_in_ruby: bool,
}

impl Reader {
    fn text(&mut self, text: &str) {
        if !self.is_in_ruby && !text.is_empty() {
            self.cue.push_style(&self.style);
            self.cue.push_text(text);
        }
    }

    /// Takes the tag, entity or escape that `text` starts with, and gives its length.
    fn special(&mut self, text: &str) -> Option<usize> {
        let (opener, rest) = text.split_at(1);
        let inside = |closer: char| rest.split_once(closer).map(|(inside, _)| inside);
        let inside = match opener {
            "<" => inside('>').filter(|tag| self.tag(tag))?,
            "{" => inside('}').filter(|codes| self.overrides(codes))?,
            "&" => {
                let name = inside(';')?;
                self.text(entity(name)?.encode_utf8(&mut [0; 4]));
                name
            }
            // A path such as C:\New stays as it is.
            _ if rest.starts_with('N') && !self.cue.text.ends_with(':') => {
                self.text("\n");
                ""
            }
            _ => return None,
        };
        Some(inside.len() + 2)
    }

    /// Obeys an HTML-like tag, if it is one that captions have.
    fn tag(&mut self, tag: &str) -> bool {
        if let Some(time) = timestamp::parse(tag) {
            self.cue.push_stamp(time);
            return true;
        }
        let (opens, tag) = tag.strip_prefix('/').map_or((true, tag), |name| (false, name));
        let (name, details) = tag.split_at(tag.find([' ', '.', '/']).unwrap_or(tag.len()));
        let is_bare = details.trim().is_empty() || details.starts_with(['.', '/']);
        match name.to_ascii_lowercase().as_str() {
            "b" | "strong" if is_bare => self.style.bold = opens,
            "i" | "em" if is_bare => self.style.italic = opens,
            "u" if is_bare => self.style.underline = opens,
            "br" if is_bare => self.text("\n"),
            "rt" | "rp" => self.is_in_ruby = opens,
            "ruby" => self.is_in_ruby = false,
            "font" | "c" if opens => {
                self.outer_colors.push(self.style.color);
                self.style.color = color_of(details).or(self.style.color);
            }
            "font" | "c" => self.style.color = self.outer_colors.pop().flatten(),
            "v" => {
                let name = details.split_once(' ').map(|(_, name)| name.trim());
                self.style.speaker = name.filter(|name| opens && !name.is_empty()).map(Into::into);
            }
            "lang" | "span" => {}
            "s" if is_bare => {}
            _ => return false,
        }
        true
    }

    /// Obeys SubStation's codes, such as `{\an8\i1}`, which many SRT files carry.
    fn overrides(&mut self, codes: &str) -> bool {
        let Some(codes) = codes.strip_prefix('\\') else { return false };
        for code in codes.split('\\').map(str::trim) {
            match code {
                "an7" | "an8" | "an9" | "a5" | "a6" | "a7" => self.cue.anchor = Some(Anchor::Top),
                "an4" | "an5" | "an6" | "a9" | "a10" | "a11" => self.cue.anchor = Some(Anchor::Center),
                "b0" | "b1" => self.style.bold = code == "b1",
                "i0" | "i1" => self.style.italic = code == "i1",
                "u0" | "u1" => self.style.underline = code == "u1",
                _ => {}
            }
        }
        true
    }
}

/// The colour in ` color="#ff0"` or in WebVTT's `.yellow.bg_blue`.
fn color_of(details: &str) -> Option<[u8; 4]> {
    const CLASSES: [&str; 8] = ["white", "lime", "cyan", "red", "yellow", "magenta", "blue", "black"];
    let details = details.to_ascii_lowercase();
    let name = match details.split_once("color").and_then(|(_, rest)| rest.trim_start().strip_prefix('=')) {
        Some(value) => value.split(['"', '\'', ' ']).find(|part| !part.is_empty())?,
        None => details.split('.').find(|class| CLASSES.contains(class))?,
    };
    name.parse().ok().map(Color::to_srgb8)
}

/// The character that `&name;` stands for.
fn entity(name: &str) -> Option<char> {
    #[rustfmt::skip]
    const NAMED: [(&str, char); 17] = [
        ("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("nbsp", '\u{a0}'),
        ("lrm", '\u{200e}'), ("rlm", '\u{200f}'), ("hellip", '…'), ("ndash", '–'), ("mdash", '—'),
        ("lsquo", '‘'), ("rsquo", '’'), ("ldquo", '“'), ("rdquo", '”'), ("laquo", '«'), ("raquo", '»'),
    ];
    let Some(number) = name.strip_prefix('#') else {
        return NAMED.iter().find(|(known, _)| *known == name).map(|&(_, c)| c);
    };
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    u32::from_str_radix(digits, radix).ok().and_then(char::from_u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cue(tagged: &str) -> Cue {
        read(tagged, Cue { start: 1.0, end: 5.0, ..Cue::default() })
    }

    #[test]
    fn tags_go_and_entities_are_decoded() {
        for (tagged, plain) in [
            ("<v.loud Dr. Who>Tom &amp; Jerry&#39;s &#x1F600;</v>", "Tom & Jerry's 😀"),
            ("{\\an8}{\\pos(1,2)}<I>up</I> <br/>here\\Nnow", "up\nhere\nnow"),
            ("<ruby>漢<rt>かん</rt></ruby>字", "漢字"),
            ("&lt;i&gt; &amp;amp;", "<i> &amp;"),
        ] {
            assert_eq!(cue(tagged).text, plain);
        }
    }

    #[test]
    fn what_only_looks_like_a_tag_stays() {
        for text in ["a < b > c", "<laughs> I <3 R&D; {x}", "a<b and c>d", "C:\\New <wave>", "&#xD800; <"] {
            assert_eq!(cue(text).text, text);
        }
    }

    #[test]
    fn emphasis_nests() {
        let plain = RunStyle::default();
        let red = RunStyle { color: Some([255, 0, 0, 255]), ..plain.clone() };
        let yellow = RunStyle { color: Some([255, 255, 0, 255]), italic: true, ..plain.clone() };
        let cue = cue("a<font color=\"#FF0000\">b<c.yellow><i>c</i></c>d</font>e");
        assert_eq!(cue.runs, [(1, red.clone()), (2, yellow), (3, red), (4, plain)]);
    }

    #[test]
    fn inline_times_are_held_in_order_and_within_the_cue() {
        let cue = cue("a<00:00:03.000><c> b</c> <00:02.000>c <00:09.000>d");
        assert_eq!((cue.text.as_str(), cue.stamps), ("a b c d", vec![(1, 3.0), (4, 3.0), (6, 5.0)]));
    }
}
