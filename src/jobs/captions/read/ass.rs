//! Advanced SubStation Alpha, and the SubStation Alpha before it.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use super::overrides::{self, Overrides, alignment, color};
use super::source::Source;
use super::{timestamp, unless_white};
use crate::jobs::captions::cue::{Cue, FileStyle, RunStyle};
use crate::jobs::captions::language;
use crate::{Error, Rect, Result};

/// The fields of a section that has no `Format` line.
const ASS_STYLE: &str = "Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, \
    Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, MarginL, \
    MarginR, MarginV, Encoding";
const SSA_STYLE: &str = "Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, TertiaryColour, BackColour, Bold, \
    Italic, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, AlphaLevel, Encoding";
const EVENT: &str = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";
/// A font size in ASS is the height of a line, which is about so many ems.
const LINE_HEIGHT: f32 = 1.15;
const MARGINS: [&str; 3] = ["MarginL", "MarginR", "MarginV"];

pub(super) fn is_header(text: &str) -> bool {
    text.get(..13).is_some_and(|start| start.eq_ignore_ascii_case("[Script Info]"))
}

pub(super) fn is_event(line: &str) -> bool {
    line.starts_with("Dialogue:")
}

/// What the events of a file refer to.
pub(super) struct Script {
    /// The canvas that its lengths are for.
    pub(super) size: Vec2,
    /// By their names in lower case.
    styles: HashMap<String, Style>,
    /// `\n` breaks a line, and is not a space.
    has_soft_breaks: bool,
}

impl Script {
    pub(super) fn style(&self, name: &str) -> Option<&Style> {
        self.styles.get(&name.trim_start_matches('*').to_lowercase())
    }
}

#[derive(Default)]
pub(super) struct Style {
    /// In the script's px.
    pub(super) size: f32,
    run: RunStyle,
    whole: Arc<FileStyle>,
    alignment: Option<Vec2>,
    /// Left, right and vertical, in the script's px.
    margins: [f32; 3],
    /// The fields that it sets and that are not drawn.
    left_out: Vec<&'static str>,
}

impl Style {
    fn new(record: &Record, height: f32, is_ssa: bool) -> Self {
        let number = |field| overrides::number(record.get(field)).map(|number| number as f32);
        let is_on = |field| number(field).is_some_and(|number| number != 0.0);
        // SSA has no alpha in its colours, and draws outlines in the colour of the shadow.
        let color = |field| color(record.get(field), 10).map(|[r, g, b, a]| [r, g, b, if is_ssa { 255 } else { a }]);
        let outline_color = color(if is_ssa { "BackColour" } else { "OutlineColour" });
        let length = |field| number(field).map(|px| (px / height).clamp(0.0, 1.0));
        let (is_boxed, size) = (number("BorderStyle") == Some(3.0), number("Fontsize").filter(|size| *size > 0.0));
        let whole = FileStyle {
            font: Some(record.get("Fontname").trim_start_matches('@')).filter(|name| !name.is_empty()).map(Into::into),
            size: size.map(|size| size / LINE_HEIGHT / height),
            outline: length("Outline")
                .zip(outline_color)
                .map(|(width, color)| (if is_boxed { 0.0 } else { width }, color)),
            shadow: length("Shadow").zip(color("BackColour")),
            box_color: outline_color.filter(|_| is_boxed),
            karaoke: color("SecondaryColour").zip(color("PrimaryColour")).map(Into::into),
        };
        let defaults = [("ScaleX", 100.0), ("ScaleY", 100.0), ("Spacing", 0.0), ("Angle", 0.0), ("StrikeOut", 0.0)];
        let is_set = |(field, default): &(&'static str, f32)| number(field).is_some_and(|number| number != *default);
        Self {
            size: size.unwrap_or(18.0),
            run: RunStyle {
                bold: is_on("Bold"),
                italic: is_on("Italic"),
                underline: is_on("Underline"),
                color: color("PrimaryColour").and_then(unless_white),
                ..RunStyle::default()
            },
            whole: Arc::new(whole),
            alignment: alignment(record.get("Alignment"), is_ssa),
            margins: MARGINS.map(|field| number(field).unwrap_or_default()),
            left_out: defaults.iter().filter(|field| is_set(field)).map(|field| field.0).collect(),
        }
    }

    /// This style as a run in a line of another.
    pub(super) fn run_in(&self, line: &Self) -> RunStyle {
        let font = self.whole.font.as_deref().and_then(|font| line.other_font(font));
        RunStyle { font, size: line.other_size(self.size), ..self.run.clone() }
    }

    /// The font called `name`, unless it is this style's.
    pub(super) fn other_font(&self, name: &str) -> Option<Arc<str>> {
        let name = name.trim_start_matches('@');
        (!name.is_empty() && Some(name) != self.whole.font.as_deref()).then(|| name.into())
    }

    /// `size` as a factor on this style's, unless it is the same.
    pub(super) fn other_size(&self, size: f32) -> Option<f32> {
        Some(size / self.size).filter(|factor| factor.is_normal() && *factor > 0.0 && *factor != 1.0)
    }
}

/// A line's values, by the names in its section's `Format` line.
struct Record<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Record<'a> {
    /// The last field takes the rest of the line, commas and all.
    fn new(format: &[&'a str], values: &'a str) -> Self {
        Self(format.iter().copied().zip(values.splitn(format.len(), ',')).collect())
    }

    fn find(&self, field: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(field)).map(|(_, value)| value.trim())
    }

    fn get(&self, field: &str) -> &'a str {
        self.find(field).unwrap_or_default()
    }
}

fn field_names(format: &str) -> Vec<&str> {
    format.split(',').map(str::trim).collect()
}

pub(super) fn read(source: &mut Source) -> Result<&'static str> {
    let entries =
        || source.lines().filter_map(|line| line.split_once(':').map(|(key, value)| (key.trim(), value.trim(), line)));
    let info = |name: &str| entries().find(|(key, ..)| key.eq_ignore_ascii_case(name)).map(|(_, value, _)| value);
    let is_ssa = source.lines().any(|line| line.eq_ignore_ascii_case("[V4 Styles]"));
    let side = |name| info(name).and_then(overrides::number).filter(|px| *px >= 1.0).map(|px| px as f32);
    let size = match (side("PlayResX"), side("PlayResY")) {
        (Some(width), Some(height)) => Vec2::new(width, height),
        (Some(width), None) => Vec2::new(width, width * 0.75),
        (None, Some(height)) => Vec2::new(height / 0.75, height),
        (None, None) => Vec2::new(384.0, 288.0),
    };
    let mut script = Script { size, styles: HashMap::new(), has_soft_breaks: info("WrapStyle") == Some("2") };
    let language = info("Language").and_then(language::tag);

    let (mut style_format, mut event_format) =
        (field_names(if is_ssa { SSA_STYLE } else { ASS_STYLE }), field_names(EVENT));
    let mut events = Vec::new();
    for (key, values, line) in entries() {
        match key.to_ascii_lowercase().as_str() {
            "format" if values.to_ascii_lowercase().contains("start") => event_format = field_names(values),
            "format" => style_format = field_names(values),
            "style" => {
                let record = Record::new(&style_format, values);
                let name = record.get("Name").trim_start_matches('*').to_lowercase();
                script.styles.insert(name, Style::new(&record, size.y, is_ssa));
            }
            "dialogue" => events.push((values, line)),
            _ => {}
        }
    }
    source.language = language;
    for (values, line) in events {
        let cue = event(&Record::new(&event_format, values), &script, source);
        source.add(cue, source.span(line));
    }
    Ok(if is_ssa { "SSA" } else { "ASS" })
}

fn event(record: &Record, script: &Script, source: &mut Source) -> Result<Cue> {
    let time = |field| timestamp::checked(record.get(field), timestamp::parse(record.get(field)), "0:01:02.50");
    let (start, end) = (time("Start")?, time("End")?);
    timestamp::check_order(start, end)?;
    let mut rest = record.find("Text").ok_or_else(|| {
        Error::input("this cue has too few fields").with_help("give it one for each name in the Format line")
    })?;
    let unstyled = Style { size: 18.0, ..Style::default() };
    let style = script.style(record.get("Style")).or(script.style("Default")).unwrap_or(&unstyled);
    source.left_out.extend(style.left_out.iter().map(|field| (*field).to_owned()));
    let effect = record.get("Effect").split(';').next().unwrap_or_default();
    source.left_out.extend(["Banner", "Scroll up", "Scroll down"].contains(&effect).then(|| effect.to_owned()));

    let name = record.find("Name").or(record.find("Actor")).filter(|name| !name.is_empty());
    let run = RunStyle { speaker: name.map(Into::into), ..style.run.clone() };
    let cue = Cue { start, end, style: Some(style.whole.clone()), ..Cue::default() };
    let mut text = Overrides::new(cue, run, Some((script, style)), &mut source.left_out);
    let last_brace = rest.rfind('}').map_or(usize::MAX, |at| rest.len() - at);
    while let Some(at) = rest.find(['{', '\\']) {
        text.push(&rest[..at]);
        rest = &rest[at..];
        let (literal, length) = match rest.as_bytes() {
            [b'{', ..] if rest.len() > last_brace => {
                let block = rest[1..].split('}').next().unwrap_or_default();
                text.apply(block);
                ("", block.len() + 2)
            }
            [b'\\', b'N', ..] => ("\n", 2),
            [b'\\', b'n', ..] => (if script.has_soft_breaks { "\n" } else { " " }, 2),
            [b'\\', b'h', ..] => ("\u{a0}", 2),
            [b'\\', b'{' | b'}', ..] => (&rest[1..2], 2),
            _ => (&rest[..1], 1),
        };
        text.push(literal);
        rest = &rest[length..];
    }
    text.push(rest);

    // An event's margin of 0 leaves its style's.
    let own = MARGINS.map(|field| overrides::number(record.get(field)).filter(|px| *px != 0.0));
    let [left, right, vertical] = std::array::from_fn(|side| own[side].map_or(style.margins[side], |px| px as f32));
    let [left, right] = [left, right].map(|px| (px / script.size.x).clamp(0.0, 1.0));
    let vertical = (vertical / script.size.y).clamp(0.0, 1.0);

    let region = Rect::new(left, vertical, 1.0 - right, 1.0 - vertical);
    Ok(text.finish_in(style.alignment.or(Some(Vec2::new(0.5, 1.0))), region))
}

#[cfg(test)]
mod tests {
    use crate::jobs::captions::read::{File, file};
    use crate::{Align, Anchor};

    use super::*;

    fn read(events: &[&str]) -> File {
        let events: String =
            events.iter().map(|event| format!("Dialogue: 0,0:00:01.00,0:00:05.50,{event}\n")).collect();
        let head = "[Script Info]\nPlayResX: 800\nPlayResY: 400\n[V4+ Styles]\n\
            Format: Name, Fontname, Fontsize, PrimaryColour, Italic, Alignment, MarginV\n\
            Style: Default,Arial,40,&H00FFFFFF,0,2,10\nStyle: Sign,Serif,20,&H400080FF,-1,7,100\n[Events]\n\
            Comment: 0,0:00:00.00,0:00:09.00,Default,,0,0,0,,unseen\n";
        file("a.ass", &format!("{head}{events}")).unwrap()
    }

    #[test]
    fn a_style_and_its_overrides_reach_the_cue() {
        let cues =
            read(&[r"Sign,Ada,0,0,0,,a, {\rDefault}b{\r\fs30\c&HFF0000&\b1}c", r"Nope,,0,0,0,,{\an6\pos(200,300)}d"])
                .cues;
        let sign = RunStyle {
            italic: true,
            color: Some([255, 128, 0, 191]),
            speaker: Some("Ada".into()),
            ..RunStyle::default()
        };
        let default =
            RunStyle { italic: false, color: None, size: Some(2.0), font: Some("Arial".into()), ..sign.clone() };
        let blue = RunStyle { bold: true, color: Some([0, 0, 255, 255]), size: Some(1.5), ..sign.clone() };
        assert_eq!((cues[0].text(), cues[0].time()), ("a, bc", 1.0..5.5));
        assert_eq!(cues[0].runs, [(0, sign), (3, default), (4, blue)]);
        assert_eq!(
            (cues[0].anchor, cues[0].align, cues[0].region.unwrap().min.y),
            (Some(Anchor::TopLeft), Some(Align::Left), 0.25)
        );
        assert_eq!((cues[1].anchor, cues[1].position), (Some(Anchor::Right), Some(Vec2::new(0.25, 0.75))));
    }

    #[test]
    fn karaoke_tags_time_syllables_and_pauses() {
        let cue = &read(&[r"Default,,0,0,0,,{\k50}{\kf25}burn{\K25}ing{\k100} {\ko50}on"]).cues[0];
        assert_eq!((cue.text(), &cue.stamps[..]), ("burning on", &[(0, 1.5), (4, 1.75), (8, 3.0)][..]));
        assert_eq!(cue.pauses, [(7, 2.0), (10, 3.5)]);
    }

    #[test]
    fn escapes_comments_and_drawings_are_no_text_and_one_warning_lists_what_is_left_out() {
        let read = read(&[
            r"Default,,0,0,0,,{a note}a\hb\Nc\nd {\p1}m 0 0 l 9 9{\p0\t(0,9,\frz9\b1)\3c&H0&}\{e\} <i> {",
            r"Default,,0,0,0,,{\fad(1,2)\t(\b1)}f",
        ]);
        assert_eq!((read.cues[0].text(), read.cues[0].runs.len()), ("a\u{a0}b\nc d {e} <i> {", 0));
        let warnings: Vec<String> = read.warnings.iter().map(ToString::to_string).collect();
        assert_eq!(warnings, [r"a.ass has effects that are left out: \3c, \fad, \p, \t"]);
    }

    #[test]
    fn ssa_has_its_own_fields_colours_and_alignments() {
        let text = "[Script Info]\n[V4 Styles]\nStyle: *Default,Arial,20,65535,0,0,0,-1,0,1,2,0,6,0,0,0,0,0\n[Events]\n\
            Dialogue: Marked=0,0:00:01.00,0:00:02.00,*Default,,0000,0000,0000,,Hi\nDialogue: 0,soon,0:00:02.00,,,,,,,Ho";
        let read = file("a.ssa", text).unwrap();
        let yellow = RunStyle { bold: true, color: Some([255, 255, 0, 255]), ..RunStyle::default() };
        assert_eq!((read.cues[0].anchor, read.cues[0].style_at(0)), (Some(Anchor::Top), &yellow));
        assert!(read.warnings[0].to_string().starts_with("a.ssa:6:1: `soon` is not a time"));
    }
}
