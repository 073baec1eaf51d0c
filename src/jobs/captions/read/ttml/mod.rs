//! TTML, and its profiles and relatives: DFXP, IMSC, EBU-TT, SMPTE-TT, iTT and Apple's lyrics.
//!
//! Names are matched without their namespaces, of which there have been several.

mod style;
mod time;

use std::ops::Range;
use std::sync::Arc;

use roxmltree::Node;

use super::source::Source;
use super::{timestamp, xml};
use crate::jobs::captions::cue::{Cue, FileStyle, RunStyle};
use crate::jobs::captions::language;
use crate::{Error, Place, Result};
use style::{Head, Inherited};
use time::Clock;

/// Seconds. An element with no end of its own lasts as long as the one around it, and the document for ever.
const FOREVER: f64 = f64::INFINITY;

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value().trim())
}

pub(super) fn read(source: &mut Source) -> Result<&'static str> {
    let text = xml::mended(source.text);
    let document = crate::input::xml::parse(source.name, &text)?;
    let (root, name) = (document.root_element(), source.name);
    let place = |node: Node| Place::new(name, &*text, node.range());
    if !root.has_tag_name("tt") {
        let error = Error::input(format!("this XML starts with <{}>, and TTML with <tt>", root.tag_name().name()));
        return Err(error.with_help("save the captions as TTML, WebVTT or SRT").at(place(root)));
    }
    let is_absolute = root.namespaces().any(|namespace| namespace.uri().contains("music.apple.com"));
    let mut reader = Reader { head: Head::of(root), clock: Clock::of(root), is_absolute, paragraphs: Vec::new() };
    reader.is_absolute |= reader.seems_absolute(root);
    reader.collect(root, &(0.0..FOREVER));

    let mut shared: Option<Arc<FileStyle>> = None;
    for (node, time) in std::mem::take(&mut reader.paragraphs) {
        match time.and_then(|time| reader.paragraph(node, time)) {
            Ok(mut cue) => {
                if cue.style == shared {
                    cue.style.clone_from(&shared);
                }
                shared.clone_from(&cue.style);
                source.push(cue);
            }
            Err(error) => source.skip_with(|| error.at(place(node))),
        }
    }
    for node in root.descendants() {
        let name = node.tag_name().name();
        source.left_out.extend(["set", "animate", "image"].contains(&name).then(|| format!("<{name}>")));
    }
    Ok("TTML")
}

struct Reader<'a> {
    head: Head<'a>,
    clock: Clock,
    /// Times count from the document's start, as in lyrics, and not from that of the element around them.
    is_absolute: bool,
    paragraphs: Vec<(Node<'a, 'a>, Result<Range<f64>>)>,
}

impl<'a> Reader<'a> {
    /// Whether some element would start after the one around it has ended, and all lie within it if taken as they stand.
    fn seems_absolute(&self, root: Node) -> bool {
        let time = |node: Node, name| self.clock.attribute(node, name).ok().flatten();
        let nested: Vec<(f64, Range<f64>)> = (root.descendants())
            .filter_map(|node| {
                Some((time(node, "begin")?, time(node.parent()?, "begin")?..time(node.parent()?, "end")?))
            })
            .collect();
        nested.iter().all(|(begin, outer)| (outer.start..=outer.end).contains(begin))
            && nested.iter().any(|(begin, outer)| outer.start > 0.0 && outer.start + begin >= outer.end)
    }

    /// When `node` is active, within the `outer` time and with its own counted from `origin`.
    fn time(&self, node: Node, origin: f64, outer: &Range<f64>) -> Result<Range<f64>> {
        let [begin, end, duration] = ["begin", "end", "dur"].map(|name| self.clock.attribute(node, name));
        let base = if self.is_absolute { 0.0 } else { origin };
        let start = begin?.map_or(origin, |begin| base + begin);
        let end = end?.map_or(FOREVER, |end| base + end).min(duration?.map_or(FOREVER, |duration| start + duration));
        timestamp::check_order(start, end)?;
        Ok(start..end.min(outer.end).max(start))
    }

    /// Notes each paragraph under `node` with its time, and gives the end of the last.
    fn collect(&mut self, node: Node<'a, 'a>, time: &Range<f64>) -> f64 {
        let (is_sequence, mut last_end) = (attribute(node, "timeContainer") == Some("seq"), time.start);
        for child in node.children().filter(|child| ["body", "div", "p"].contains(&child.tag_name().name())) {
            match self.time(child, if is_sequence { last_end } else { time.start }, time) {
                Ok(own) if !child.has_tag_name("p") => {
                    let content_end = self.collect(child, &own);
                    last_end = last_end.max(if own.end < FOREVER { own.end } else { content_end });
                }
                own => {
                    last_end = own.iter().filter(|own| own.end < FOREVER).fold(last_end, |last, own| last.max(own.end));
                    self.paragraphs.push((child, own));
                }
            }
        }
        last_end
    }

    fn paragraph(&self, node: Node<'a, 'a>, time: Range<f64>) -> Result<Cue> {
        let mut outer: Vec<Node> = node.ancestors().take_while(|node| !node.has_tag_name("tt")).collect();
        outer.extend(self.head.region(node));
        let style = outer.iter().rfold(Inherited::default(), |style, node| self.head.cascade(*node, &style));
        let language = node.ancestors().find_map(|node| attribute(node, "lang")).and_then(language::tag);
        let mut text = Text {
            cue: Cue { start: time.start, end: time.end, language, ..Cue::default() },
            first: None,
            last_end: None,
        };
        self.content(node, &style, &time, &mut text)?;

        let Text { mut cue, first, last_end } = text;
        if attribute(node, "begin").is_none() && time.end == FOREVER {
            cue.start = cue.stamps.first().map_or(cue.start, |stamp| stamp.1);
        }
        if time.end == FOREVER && !cue.text.is_empty() {
            cue.end = last_end.ok_or_else(|| {
                Error::input("this cue has no end").with_help("give it begin=\"00:01:02.500\" and end=\"00:01:04.000\"")
            })?;
        }
        if !cue.text.is_empty() {
            timestamp::checked("this cue's end", Some(cue.end), "")?;
        }
        self.head.place(&mut cue, node, &style);
        let Inherited { font, size, outline, background, direction, .. } = first.unwrap_or(style);
        let whole =
            FileStyle { font: font.map(Into::into), size, outline, box_color: background, ..FileStyle::default() };
        let cue = Cue { direction, style: Some(Arc::new(whole)), ..cue }.finished();
        cue.check_length().map(|()| cue)
    }

    /// Appends what is in `node`, which has this `style` and `time`.
    fn content(&self, node: Node<'a, 'a>, style: &Inherited<'a>, time: &Range<f64>, text: &mut Text<'a>) -> Result<()> {
        let keeps_breaks = node.ancestors().find_map(|node| attribute(node, "space")) == Some("preserve");
        for child in node.children() {
            // A ruby annotation or a translation would double the words if it were set in the line.
            let is_aside = || {
                matches!(self.head.property(child, "ruby"), Some("text" | "textContainer" | "delimiter"))
                    || matches!(attribute(child, "role"), Some("x-translation" | "x-roman"))
            };
            match child.text().filter(|_| child.is_text()) {
                Some(words) if keeps_breaks => text.push(words, style),
                Some(words) => text.push(&words.replace('\n', " "), style),
                None if child.has_tag_name("br") => text.cue.push_text("\n"),
                None if child.has_tag_name("span") && !is_aside() => {
                    let own = self.time(child, time.start, time)?;
                    if attribute(child, "begin").is_some() {
                        text.cue.push_stamp(own.start);
                    }
                    self.content(child, &self.head.cascade(child, style), &own, text)?;
                    if own.end < time.end {
                        text.cue.push_pause(own.end);
                        text.last_end = Some(text.last_end.map_or(own.end, |end| end.max(own.end)));
                    }
                }
                None => {}
            }
        }
        Ok(())
    }
}

/// A paragraph as far as it has been read.
struct Text<'a> {
    cue: Cue,
    /// The style of its first letter, which stands for the cue's: many files style only their spans.
    first: Option<Inherited<'a>>,
    /// The latest end of its spans.
    last_end: Option<f64>,
}

impl<'a> Text<'a> {
    fn push(&mut self, words: &str, style: &Inherited<'a>) {
        if !words.trim().is_empty() {
            let first = self.first.get_or_insert_with(|| style.clone());
            let font = style.font.filter(|_| style.font != first.font).map(Into::into);
            let size = style.size.map(|size| size / first.size.unwrap_or(style.cell)).filter(|factor| *factor != 1.0);
            self.cue.push_style(&RunStyle { font, size, ..style.run.clone() });
        }
        self.cue.push_text(words);
    }
}

#[cfg(test)]
mod tests {
    use crate::jobs::captions::read::{File, file};
    use crate::{Align, Anchor};

    use super::*;

    fn read(head: &str, body: &str) -> Result<File> {
        let namespaces = r#"xmlns="http://www.w3.org/ns/ttml" xmlns:tts="s" xmlns:ttm="m" xml:lang="tr""#;
        file(
            "a.ttml",
            &format!("\n<?xml version=\"1.0\"?><tt {namespaces}><head>{head}</head>\n<body>{body}</body></tt>"),
        )
    }

    fn timed(body: &str) -> Vec<(String, Range<f64>, Vec<f64>)> {
        let summary = |cue: Cue| (cue.text.clone(), cue.time(), cue.stamps.iter().map(|stamp| stamp.1).collect());
        read("", body).unwrap().cues.into_iter().map(summary).collect()
    }

    #[test]
    fn times_count_from_the_element_around_them_unless_they_cannot() {
        let expected = [("a b".to_owned(), 11.0..14.0, vec![11.0, 12.0])];
        for body in [
            r#"<div begin="10s"><p begin="1s" dur="3s"><span begin="0s">a</span> <span begin="1s">b</span></p></div>"#,
            r#"<div><p begin="11s" end="14s"><span begin="11s">a</span> <span begin="12s">b</span></p></div>"#,
            r#"<div><p><span begin="11s" end="12s">a</span> <span begin="12s" end="14s">b</span></p></div>"#,
            r#"<div timeContainer="seq"><p dur="11s"/><p dur="3s"><span begin="0s">a</span> <span begin="1s">b</span></p></div>"#,
        ] {
            assert_eq!(timed(body), expected, "{body}");
        }
    }

    #[test]
    fn an_inner_direction_undoes_an_outer() {
        let body = r#"<div tts:direction="rtl"><p begin="0s" end="1s">a</p><p begin="1s" end="2s" tts:direction="ltr">b</p></div>"#;
        let directions: Vec<_> = read("", body).unwrap().cues.iter().map(|cue| cue.direction).collect();
        assert_eq!(directions, [Some(crate::Direction::Rtl), Some(crate::Direction::Ltr)]);
    }

    #[test]
    fn styles_regions_and_agents_reach_the_cue() {
        let head = r#"<metadata><ttm:agent xml:id="a"><ttm:name>Ada</ttm:name></ttm:agent></metadata>
            <styling><style xml:id="s" style="s t" tts:fontStyle="italic"/><style xml:id="t" tts:color="rgba(255,0,0,128)"/></styling>
            <layout><region xml:id="r" tts:origin="25% 12.5%" tts:extent="50% 25%"><style tts:textAlign="right"/></region></layout>"#;

        let body = r#"<div region="r"><p begin="1s" end="2s" ttm:agent="a">R&D
            &eacute;<br/><span style="s" tts:fontSize="200%">b<span tts:ruby="text">c</span></span></p></div>"#;
        let cue = &read(head, body).unwrap().cues[0];
        assert_eq!((cue.text(), cue.language.as_deref(), cue.speakers().next()), ("R&D é\nb", Some("tr"), Some("Ada")));
        let RunStyle { italic, color, size, .. } = *cue.style_at(7);
        assert_eq!((italic, color, size), (true, Some([255, 0, 0, 128]), Some(2.0)));
        assert_eq!((cue.anchor, cue.align), (Some(Anchor::TopRight), Some(Align::Right)));
        assert_eq!(cue.region.map(|region| (region.max.x, region.min.y)), Some((0.75, 0.125)));
    }

    #[test]
    fn a_fault_has_its_line() {
        let read_body = |body: &str| read("", &format!("<div><p begin=\"0s\" end=\"1s\">a</p>\n{body}</div>"));
        for body in [r#"<p begin="soon" end="2s">b</p>"#, r#"<p begin="3s" end="2s">b</p>"#, "<p>b</p>"] {
            assert!(read_body(body).unwrap().warnings[0].to_string().starts_with("a.ttml:4:1: "), "{body}");
        }
        for body in ["<p>b</span>".to_owned(), "<span a='/>'><!-- </a> -->".repeat(100_000)] {
            assert_eq!(read_body(&body).err().unwrap().place().unwrap().line(), 4);
        }
    }
}
