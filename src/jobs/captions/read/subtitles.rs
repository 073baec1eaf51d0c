//! SRT, WebVTT and SBV, which differ so little in real files that one reader takes all three.
//!
//! Cues are found by their timing lines, since blank lines and numbers are often missing or doubled.

use super::css::StyleSheet;
use super::source::Source;
use super::timestamp::{Notation, is_number};
use super::{position, tags};
use crate::jobs::captions::cue::Cue;
use crate::jobs::captions::language;
use crate::{Error, Result};

pub(super) fn read(source: &mut Source) -> Result<&'static str> {
    let lines: Vec<&str> = source.lines().collect();
    let is_webvtt = lines.iter().find(|line| !line.is_empty()).is_some_and(|line| line.starts_with("WEBVTT"));
    let notation = Notation::of(&lines, is_webvtt);
    // A WebVTT note or cue may well start with a time.
    let is_timing = |line: &str| notation.is_timing(line) && (!is_webvtt || line.contains("-->"));
    let timings: Vec<usize> = (0..lines.len()).filter(|&index| is_timing(lines[index])).collect();
    super::check_count(source.name, timings.len())?;
    let head = &lines[..timings.first().copied().unwrap_or(lines.len())];
    let dialect = Dialect::of(head, is_webvtt, source.text);
    let untimed = || {
        Error::input("this cue has no times")
            .with_help("give it a line like 00:01:02,500 --> 00:01:04,000, or remove it")
    };
    let (header, mut label) = dialect.split_label(head, true);
    let is_stray = |line: &&&str| {
        if is_webvtt { timings.is_empty() && notation.is_timing(line) } else { !timings.is_empty() && is_number(line) }
    };
    for stray in header.iter().filter(is_stray) {
        source.skip(untimed(), source.span(stray));
    }
    source.language = header.iter().find_map(|line| language::tag(line.strip_prefix("Language:")?));
    let sheet = StyleSheet::in_header(header);
    // YouTube gives every cue the settings that make its own player scroll.
    let is_from_youtube = header.contains(&"Kind: captions") || source.text.contains("><c>");

    for (index, &at) in timings.iter().enumerate() {
        let (body, next_label) = match timings.get(index + 1) {
            Some(&next) => dialect.split_label(&lines[at + 1..next], false),
            None => (&lines[at + 1..], ""),
        };
        let (mut tagged, strays) = dialect.text_of(body, source);
        if notation == Notation::Sbv {
            tagged = tagged.replace("[br]", "\n");
        }
        let cue = notation.parse_timing(lines[at]).map(|(start, end, settings)| {
            let mut cue = Cue { start, end, ..Cue::default() };
            if !(is_from_youtube && settings.starts_with("align:start position:")) {
                position::from_settings(settings, &mut cue, &mut source.left_out);
            }
            tags::read(&tagged, cue, &sheet, label, &mut source.left_out)
        });
        source.add(cue, source.span(lines[at]));
        strays.into_iter().for_each(|stray| source.skip(untimed(), source.span(stray)));
        label = next_label;
    }
    Ok(match notation {
        Notation::Sbv => "SBV",
        Notation::Unpadded if is_webvtt => "WebVTT, with the unpadded times of Teams",
        _ if is_webvtt => "WebVTT",
        _ => "SRT",
    })
}

/// How a file labels its cues and sets them apart.
struct Dialect {
    is_webvtt: bool,
    is_numbered: bool,
    /// Blank lines stand between a cue's number and its times.
    is_double_spaced: bool,
    /// Empty lines set the cues apart, so a line of white space is part of its cue.
    has_empty_lines: bool,
}

impl Dialect {
    /// `head` is the lines before the first cue's times.
    fn of(head: &[&str], is_webvtt: bool, text: &str) -> Self {
        let last_block = head.rsplit(|line| line.is_empty()).find(|block| !block.is_empty()).unwrap_or_default();
        let is_note = is_webvtt && last_block.first().is_some_and(|line| line.starts_with("NOTE"));
        let is_numbered = !is_note && last_block.last().is_some_and(|line| is_number(line));
        let is_double_spaced = is_numbered && head.last() == Some(&"");
        Self { is_webvtt, is_numbered, is_double_spaced, has_empty_lines: text.trim().lines().any(str::is_empty) }
    }

    /// Splits the lines before a timing line from the number or the name that belongs to it.
    fn split_label<'a, 'b>(&self, lines: &'b [&'a str], is_head: bool) -> (&'b [&'a str], &'a str) {
        let filled = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        let candidates = if self.is_double_spaced { &lines[..filled] } else { lines };
        let Some((last, before)) = candidates.split_last() else { return (lines, "") };
        let starts_block = before.last().map_or(is_head, |line| line.is_empty());
        let is_label = if is_number(last) { self.is_numbered || starts_block } else { self.is_webvtt && starts_block };
        if is_label { (before, last) } else { (lines, "") }
    }

    /// A cue's text from the lines after its times, and the first line of each cue among them that has no times.
    fn text_of<'a>(&self, body: &[&'a str], source: &Source) -> (String, Vec<&'a str>) {
        let is_aside = |line: &str| {
            let first_word = line.split_whitespace().next().unwrap_or_default();
            self.is_webvtt && ["NOTE", "STYLE", "REGION", "WEBVTT"].contains(&first_word)
        };
        // A trimmed line of white space no longer starts where its line does.
        let has_spaces = |line: &str| {
            source.text[source.span(line).start..].starts_with([' ', '\t'])
                || !source.text[..source.span(line).start].ends_with('\n')
        };
        let ends_block = |line: &&str| line.is_empty() && !(self.is_webvtt && self.has_empty_lines && has_spaces(line));
        let (mut lines, mut strays) = (Vec::<&str>::new(), Vec::new());
        for (index, block) in body.split(ends_block).enumerate() {
            match block.iter().find(|line| !line.is_empty()) {
                None => {}
                Some(first) if index > 0 && is_aside(first) => {}
                Some(first) if !lines.is_empty() && (self.is_webvtt || is_number(first)) && !self.is_double_spaced => {
                    strays.push(*first);
                }
                _ if strays.is_empty() => lines.extend(block),
                _ => {}
            }
        }
        (lines.join("\n"), strays)
    }
}

#[cfg(test)]
mod tests {
    use crate::jobs::captions::read::file;

    const A: &str = "00:00:01,000 --> 00:00:02,000";
    const B: &str = "00:00:03,000 --> 00:00:04,000";

    fn texts(text: &str) -> Vec<String> {
        let file = file("a.srt", text).unwrap();
        assert_eq!(file.warnings, [], "{text}");
        file.cues.into_iter().map(|cue| cue.text).collect()
    }

    #[test]
    fn a_number_is_text_or_a_label_by_where_it_stands() {
        for file in [
            format!("1\n{A}\n2026\n\n2\n{B}\n7\n"),
            format!("1\n{A}\n2026\n2\n{B}\n7"),
            format!("{A}\n2026\n{B}\n7"),
            format!("1\n{A}\n2026\n\n{B}\n7"),
            format!("1\n\n{A}\n\n2026\n\n\n\n2\n\n{B}\n\n7\n\n"),
            format!("  1 \n {A} X1:40 X2:600\n 2026\t\n \n\u{feff}1\n{B}\n7"),
            format!("WEBVTT\nKind: captions\n\nSTYLE\n::cue {{}}\n\n{A}\n2026\n\nNOTE a\nb\n\nsecond\n{B}\n7\n\nNOTE"),
            format!("WEBVTT\n\nNOTE\n1999\n\n{A}\n2026\n\n{B}\n7"),
            format!("WEBVTT\n \n{A}\n2026\n \nNOTE a\n \nsecond\n{B}\n7"),
            "0:00:01.000,0:00:02.000\n2026\n\n0:00:03.000,0:00:04.000\n7\n".to_owned(),
        ] {
            assert_eq!(texts(&file), ["2026", "7"], "{file}");
        }
    }

    #[test]
    fn a_blank_line_inside_an_srt_cue_loses_nothing() {
        assert_eq!(texts(&format!("1\n{A}\none\n\ntwo\n\n2\n{B}\nNOTE this")), ["one\ntwo", "NOTE this"]);
    }

    #[test]
    fn valid_webvtt_may_have_times_in_notes_and_text_and_lines_of_spaces() {
        let file = format!(
            "WEBVTT\n\nNOTE cuts\n00:00:05.000 retake\n\n{A}\none\n \nNOTE two\n\nNOTE\n{B}\n00:00:05.000 is it"
        );
        assert_eq!(texts(&file), ["one\nNOTE two", "00:00:05.000 is it"]);
    }

    #[test]
    fn a_broken_cue_is_a_warning_with_its_line_and_alone_an_error() {
        for (second, line, message) in [
            ("2\n00:00:03,000 -> 00:00:04,000\nb", 6, "no `-->`"),
            ("2\n00:00:03,000 -->\nb", 6, "missing"),
            ("2\n00:00:73,000 --> 00:01:14,000\nb", 6, "not a time"),
            ("2\n999:00:00,000 --> 999:00:01,000\nb", 6, "too late"),
            ("2\n00:00:03,000 --> 00:00:02,000\nb", 6, "before it starts"),
            ("2\nb", 5, "no times"),
        ] {
            let read = file("a.srt", &format!("1\n{A}\na\n\n{second}\n\n3\n{B}\nc")).unwrap();
            assert_eq!(read.cues.iter().map(|cue| cue.text()).collect::<Vec<_>>(), ["a", "c"]);
            let [warning] = &read.warnings[..] else { panic!("{second}") };
            let warning = warning.to_string();
            assert!(warning.starts_with(&format!("a.srt:{line}:1: ")) && warning.contains(message), "{warning}");
        }
        assert!(file("a.srt", &format!("1\na\n\n2\n{B}\nb")).unwrap().warnings[0].to_string().starts_with("a.srt:1:"));
        assert_eq!(file("a.srt", "1\n00:00:03,000 -> 00:00:04,000\nb").err().unwrap().place().unwrap().line(), 2);
    }

    #[test]
    fn many_faults_are_counted() {
        let warnings =
            file("a.srt", &format!("{A}\na\n\n{}", "00:09,0 --> 00:08,0\nb\n\n".repeat(25))).unwrap().warnings;
        assert_eq!((warnings.len(), warnings[10].to_string()), (11, "a.srt has 15 more such faults".to_owned()));
    }
}
