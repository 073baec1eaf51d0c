//! The parser of markup: `It is <wave>so</wave> <color=cyan>cold</color>`.

use std::ops::Range;
use std::sync::Arc;

use super::text::{RUBY_TAG, check_pause};
use super::{RichText, SpanFont, SpanFormat, SpanSize, Tag};
use crate::input::names;
use crate::{Error, Place, Result, limits};

const FORMAT_TAGS: [&str; 9] = ["b", "i", "u", "color", "size", "font", "speed", "pause", "br"];
/// A scene's own tags of these names come first.
const OVERRIDABLE_TAGS: [&str; 3] = [RUBY_TAG, "swap", "wait"];
const LITERAL_HELP: &str = "for a plain `<`, write &lt;";

pub(super) fn parse(markup: &str, source_name: &str, tag_names: &[&str], choices: &[usize]) -> Result<RichText> {
    let mut parser = Parser {
        source_name: source_name.into(),
        markup: markup.into(),
        tag_names,
        text: RichText::new(),
        format: SpanFormat::PLAIN,
        open: Vec::new(),
        choices,
        alternative: None,
    };
    let mut cursor = 0;
    while let Some(start) = next_tag(markup, cursor) {
        parser.push(&markup[cursor..start]);
        let Some(length) = markup[start + 1..].find(['<', '>']).filter(|at| markup[start + 1 + at..].starts_with('>'))
        else {
            return Err(Error::input("this tag has no `>`").with_help(LITERAL_HELP).at(parser.place(start..start + 1)));
        };
        cursor = start + length + 2;
        let place = parser.place(start..cursor);
        parser.tag(&markup[start + 1..cursor - 1], &place).map_err(|error| error.at(place))?;
    }
    parser.push(&markup[cursor..]);
    match parser.open.pop() {
        Some(open) => Err(Error::input(format!("<{}> is never closed", open.name))
            .with_help(format!("add </{}> where it ends", open.name))
            .at(open.place)),
        None => Ok(parser.text),
    }
}

/// Finds a `<` that starts a tag. As in HTML, the one in `1 < 2` or `<3` does not.
pub(super) fn next_tag(markup: &str, from: usize) -> Option<usize> {
    let starts_name = |at: &usize| markup[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == '/');
    markup[from..].match_indices('<').map(|(at, _)| from + at).find(starts_name)
}

struct Parser<'a> {
    source_name: Arc<str>,
    markup: Arc<str>,
    tag_names: &'a [&'a str],
    text: RichText,
    format: SpanFormat,
    open: Vec<OpenTag<'a>>,
    /// The alternative that each `<swap>` shows.
    choices: &'a [usize],
    /// Within a `<swap>`, the alternative that is being read.
    alternative: Option<usize>,
}

struct OpenTag<'a> {
    name: &'a str,
    place: Place,
    outer_format: SpanFormat,
    /// Its index among the text's tags, if it is not a format.
    named: Option<usize>,
}

impl<'a> Parser<'a> {
    fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.source_name.clone(), self.markup.clone(), span)
    }

    /// Takes the text between two tags.
    fn push(&mut self, written: &str) {
        let is_in_swap = self.alternative.is_some();
        for (index, part) in written.split(|c| is_in_swap && c == '|').enumerate() {
            self.alternative = self.alternative.map(|alternative| alternative + usize::from(index > 0));
            if self.is_chosen() {
                self.text.push(&unescape(part), &self.format);
            }
        }
    }

    /// Whether what is being read is part of the text, and not another alternative.
    fn is_chosen(&self) -> bool {
        self.alternative.is_none_or(|own| own == self.choices.get(self.text.swaps.len() - 1).copied().unwrap_or(0))
    }

    /// Takes what stands between `<` and `>`.
    fn tag(&mut self, inside: &str, place: &Place) -> Result<()> {
        if let Some(name) = inside.strip_prefix('/') {
            return self.close(name.trim());
        }
        let (name, value) = inside.split_once(['=', ':']).unwrap_or((inside, ""));
        let name = self.known(name.trim_end_matches('/').trim())?;
        let value = unescape(value.trim().trim_matches(['"', '\'']));
        match name {
            "br" | "pause" if !self.is_chosen() => {}
            "wait" if !self.tag_names.contains(&name) => {
                if !value.is_empty() {
                    return Err(Error::input("<wait> takes no value")
                        .with_help("to wait for so many seconds, write <pause=0.5>"));
                }
                self.text.waits.extend(self.is_chosen().then_some(self.text.as_str().len()));
            }
            "br" => self.text.push("\n", &self.format),
            "pause" => {
                let seconds = seconds(value.trim_end_matches('/').trim())?;
                self.text.pauses.push((self.text.as_str().len(), seconds));
            }
            _ => self.open(name, &value, place)?,
        }
        Ok(())
    }

    fn known(&self, name: &str) -> Result<&'a str> {
        let known = || FORMAT_TAGS.into_iter().chain(self.tag_names.iter().copied()).chain(OVERRIDABLE_TAGS);
        let spelt = if names::same(name, "colour") { "color" } else { name };
        known().find(|known| names::same(known, spelt)).ok_or_else(|| {
            let help = match names::near(name, known()).first() {
                _ if names::same(name, "rt") => "write ruby like <ruby=とうきょう>東京</ruby>".to_owned(),
                Some(nearest) => format!("did you mean <{nearest}>?"),
                None => format!(
                    "use a preset's name or one of {}; {LITERAL_HELP}",
                    [&FORMAT_TAGS[..], &OVERRIDABLE_TAGS].concat().join(", ")
                ),
            };
            Error::input(format!("unknown tag <{name}>")).with_help(help)
        })
    }

    fn open(&mut self, name: &'a str, value: &str, place: &Place) -> Result<()> {
        if self.open.len() == limits::MARKUP_DEPTH {
            return Err(Error::input(format!("more than {} tags are open here", limits::MARKUP_DEPTH))
                .with_help("close each tag where its text ends"));
        }
        let mut tag = OpenTag { name, place: place.clone(), outer_format: self.format.clone(), named: None };
        let is_chosen = self.is_chosen();
        let format = &mut self.format;
        match (name, value) {
            ("b", "") => format.bold = true,
            ("i", "") => format.italic = true,
            ("u", "") => format.underline = true,
            ("b" | "i" | "u", _) => {
                return Err(Error::input(format!("<{name}> takes no value")).with_help(format!("write <{name}>")));
            }
            ("color", "") => return Err(bad_value(name, value, "<color=#ff8000>")),
            ("color", _) => format.color = Some(value.parse()?),
            ("size", _) => format.size = size(value, format.size)?,
            ("font", "") => return Err(bad_value(name, value, "<font=Noto Serif>")),
            ("font", _) => format.font = Some(SpanFont { name: value.into(), place: Some(place.clone()) }),
            ("speed", _) => {
                format.speed *=
                    value.trim_end_matches('x').parse::<f32>().map_err(|_| bad_value(name, value, "<speed=2>"))?;
            }
            ("swap", _) if !self.tag_names.contains(&name) => self.open_swap(value)?,
            _ if !is_chosen => {}
            _ => {
                let start = self.text.as_str().len();
                let is_ruby = name == RUBY_TAG && !self.tag_names.contains(&name);
                if is_ruby && self.open.iter().any(|outer| outer.name == name) {
                    return Err(Error::input("this <ruby> is inside another").with_help("write </ruby> first"));
                }
                let named =
                    Tag { name: name.to_owned(), arguments: value.to_owned(), place: Some(place.clone()), is_ruby };
                tag.named = Some(self.text.tags.len());
                self.text.tags.push((start..start, named));
            }
        }
        self.open.push(tag);
        self.format.check()
    }

    fn open_swap(&mut self, value: &str) -> Result<()> {
        if self.alternative.is_some() {
            return Err(Error::input("a <swap> cannot be inside another").with_help("close the first with </swap>"));
        }
        if !value.is_empty() {
            return Err(Error::input("<swap> takes no value")
                .with_help("write <swap>one|two</swap>, and give the layer a `change`"));
        }
        let start = self.text.as_str().len();
        self.text.swaps.push((start..start, 1));
        self.alternative = Some(0);
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<()> {
        let name = self.known(name)?;
        let Some(tag) = self.open.pop_if(|tag| tag.name == name) else {
            return Err(match self.open.last() {
                Some(inner) if self.open.iter().any(|tag| tag.name == name) => {
                    Error::input(format!("</{name}> comes while <{}> is still open", inner.name))
                        .with_help(format!("write </{}> first", inner.name))
                }
                Some(inner) => Error::input(format!("</{name}> closes nothing"))
                    .with_help(format!("did you mean </{}>?", inner.name)),
                None => Error::input(format!("</{name}> closes nothing")).with_help("remove it"),
            });
        };
        if let Some(index) = tag.named {
            self.text.tags[index].0.end = self.text.as_str().len();
        }
        let end = self.text.as_str().len();
        if let Some(((bytes, count), last)) =
            self.text.swaps.last_mut().zip(self.alternative.take_if(|_| name == "swap"))
        {
            (bytes.end, *count) = (end, last + 1);
        }
        self.format = tag.outer_format;
        Ok(())
    }
}

fn bad_value(name: &str, value: &str, example: &str) -> Error {
    let message =
        if value.is_empty() { format!("<{name}> needs a value") } else { format!("`{value}` is not a {name}") };
    Error::input(message).with_help(format!("write it like {example}"))
}

/// The number in `value` times the factor of the first of `units` that it ends in.
fn scaled(value: &str, units: &[(&str, f64)]) -> Option<f64> {
    units.iter().find_map(|(unit, factor)| Some(value.strip_suffix(unit)?.trim().parse::<f64>().ok()? * factor))
}

fn seconds(value: &str) -> Result<f64> {
    let seconds = scaled(value, &[("ms", 0.001), ("s", 1.0), ("", 1.0)]);
    let seconds = seconds.ok_or_else(|| bad_value("pause", value, "<pause=0.5>, in seconds"))?;
    check_pause(seconds).map(|()| seconds)
}

fn size(value: &str, outer: SpanSize) -> Result<SpanSize> {
    if let Some(px) = scaled(value, &[("px", 1.0), ("", 1.0)]) {
        return Ok(SpanSize::Px(px as f32));
    }
    let factor = scaled(value, &[("%", 0.01), ("em", 1.0), ("x", 1.0)]);
    let factor = factor.ok_or_else(|| bad_value("size", value, "<size=48> in px, or <size=150%>"))? as f32;
    Ok(match outer {
        SpanSize::Px(px) => SpanSize::Px(px * factor),
        SpanSize::Factor(outer) => SpanSize::Factor(outer * factor),
    })
}

/// Replaces entities. An `&` that starts none stays, as in `R&D`.
fn unescape(text: &str) -> String {
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (c, rest) =
            part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))).unwrap_or(('&', part));
        plain.push(c);
        plain.push_str(rest);
    }
    plain
}

pub(super) fn entity(name: &str) -> Option<char> {
    Some(match name {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => '\u{a0}',
        "shy" => '\u{ad}',
        _ => {
            let number = name.strip_prefix('#')?;
            let code = number.strip_prefix(['x', 'X']).map_or(number.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)?
        }
    })
}
