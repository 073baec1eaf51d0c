//! SRT and WebVTT, which differ so little in real files that one reader takes both.
//!
//! Cues are found by their timing lines, since blank lines and numbers are often missing or doubled.

use super::tags;
use super::timestamp::{self, is_number, is_timing};
use crate::jobs::captions::cue::Cue;
use crate::{Anchor, Error, Place, Result, limits};

pub(super) fn cues(name: &str, text: &str) -> Result<Vec<Cue>> {
    let lines: Vec<&str> = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()).collect();
    let fail = |error: Error, line: &str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        error.at(Place::new(name, text, start..start + line.len()))
    };
    let timings: Vec<usize> =
        (0..lines.len()).filter(|&index| is_timing(lines[index])).take(limits::CUES + 1).collect();
    super::check_count(name, timings.len())?;
    let Some(&first) = timings.first() else { return Ok(Vec::new()) };
    let dialect = Dialect::of(&lines[..first]);
    let untimed = || {
        Error::input("this cue has no times")
            .with_help("give it a line like 00:01:02,500 --> 00:01:04,000, or remove it")
    };
    if let Some(stray) = dialect.without_label(&lines[..first], true).iter().find(|line| is_number(line)) {
        return Err(fail(untimed(), stray));
    }

    let mut cues = Vec::with_capacity(timings.len());
    for (index, &at) in timings.iter().enumerate() {
        let (start, end, settings) = timestamp::parse_timing(lines[at]).map_err(|error| fail(error, lines[at]))?;
        let body = match timings.get(index + 1) {
            Some(&next) => dialect.without_label(&lines[at + 1..next], false),
            None => &lines[at + 1..],
        };
        let tagged = dialect.text_of(body).map_err(|stray| fail(untimed(), stray))?;
        let cue = tags::read(&tagged, Cue { start, end, anchor: anchor(settings), ..Cue::default() });
        cue.check_length().map_err(|error| fail(error, lines[at]))?;
        cues.push(cue);
    }
    unroll(&mut cues);
    Ok(cues)
}

/// How a file labels its cues, judged by the lines before the first one.
struct Dialect {
    is_webvtt: bool,
    is_numbered: bool,
    /// Blank lines stand between a cue's number and its times.
    is_double_spaced: bool,
}

impl Dialect {
    fn of(head: &[&str]) -> Self {
        let mut filled = head.iter().filter(|line| !line.is_empty());
        let is_numbered = filled.clone().next_back().is_some_and(|line| is_number(line));
        Self {
            is_webvtt: filled.next().is_some_and(|line| line.starts_with("WEBVTT")),
            is_numbered,
            is_double_spaced: is_numbered && head.last() == Some(&""),
        }
    }

    /// The lines before a timing line, less the number or the name that belongs to it.
    fn without_label<'a>(&self, lines: &'a [&'a str], is_head: bool) -> &'a [&'a str] {
        let filled = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        let candidates = if self.is_double_spaced { &lines[..filled] } else { lines };
        let Some((last, before)) = candidates.split_last() else { return lines };
        let starts_block = before.last().map_or(is_head, |line| line.is_empty());
        let is_label = if is_number(last) { self.is_numbered || starts_block } else { self.is_webvtt && starts_block };
        if is_label { before } else { lines }
    }

    /// A cue's text, from the lines after its times. The error is the first line of a cue that has no times.
    fn text_of<'a>(&self, body: &[&'a str]) -> Result<String, &'a str> {
        let is_aside = |line: &str| {
            let first_word = line.split_whitespace().next().unwrap_or_default();
            self.is_webvtt && ["NOTE", "STYLE", "REGION", "WEBVTT"].contains(&first_word)
        };
        let mut lines: Vec<&str> = Vec::new();
        for (index, block) in body.split(|line| line.is_empty()).enumerate() {
            match block.first() {
                Some(first) if index > 0 && is_aside(first) => {}
                Some(first) if !lines.is_empty() && (self.is_webvtt || is_number(first)) && !self.is_double_spaced => {
                    return Err(first);
                }
                _ => lines.extend(block),
            }
        }
        Ok(lines.join("\n"))
    }
}

/// What WebVTT's `line` setting asks for, to the nearest third of the picture.
fn anchor(settings: &str) -> Option<Anchor> {
    let line = settings.split_whitespace().find_map(|setting| setting.strip_prefix("line:"))?.split(',').next()?;
    let percent = match line.strip_suffix('%') {
        Some(percent) => percent.parse().ok()?,
        // Lines count from the top, and a picture has about twenty.
        None => f32::from(line.parse::<u8>().ok()?) * 5.0,
    };
    [(33.0, Anchor::Top), (67.0, Anchor::Center)].into_iter().find(|third| percent < third.0).map(|third| third.1)
}

/// Roll-up captions, such as YouTube's automatic ones, show each line three times: word by word, then alone for a
/// hundredth of a second, then above the next line. This keeps the first.
fn unroll(cues: &mut Vec<Cue>) {
    let last_line = |cue: &Cue| cue.text.rsplit('\n').next().unwrap_or_default().to_owned();
    let is_echo = |cue: &Cue, before: &Cue| cue.end - cue.start < 0.05 && cue.text == last_line(before);
    let count = cues.len();
    cues.dedup_by(|cue, before| is_echo(cue, before));
    if cues.len() == count {
        return;
    }
    for index in 1..cues.len() {
        let repeated = last_line(&cues[index - 1]) + "\n";
        if cues[index].text.starts_with(&repeated) {
            cues[index].drop_front(repeated.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: &str = "00:00:01,000 --> 00:00:02,000";
    const B: &str = "00:00:03,000 --> 00:00:04,000";

    fn texts(file: &str) -> Vec<String> {
        cues("a.srt", file).unwrap().into_iter().map(|cue| cue.text).collect()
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
        ] {
            assert_eq!(texts(&file), ["2026", "7"], "{file}");
        }
    }

    #[test]
    fn a_blank_line_inside_an_srt_cue_loses_nothing() {
        assert_eq!(texts(&format!("1\n{A}\none\n\ntwo\n\n2\n{B}\nNOTE this")), ["one\ntwo", "NOTE this"]);
    }

    #[test]
    fn a_broken_cue_is_refused_with_its_line() {
        for (second, line, message) in [
            ("2\n00:00:03,000 -> 00:00:04,000\nb", 6, "no `-->`"),
            ("2\n00:00:03,000 -->\nb", 6, "missing"),
            ("2\n00:00:73,000 --> 00:01:14,000\nb", 6, "not a time"),
            ("2\n999:00:00,000 --> 999:00:01,000\nb", 6, "too late"),
            ("2\nb", 5, "no times"),
        ] {
            let error = cues("a.srt", &format!("1\n{A}\na\n\n{second}\n")).unwrap_err();
            assert_eq!(error.place().unwrap().line(), line, "{second}");
            assert!(error.message().contains(message), "{error}");
        }
        assert_eq!(cues("a.srt", &format!("1\na\n\n2\n{B}\nb")).unwrap_err().place().unwrap().line(), 1);
    }

    #[test]
    fn a_line_setting_moves_a_cue() {
        let anchors = ["line:0", "align:left line:50%,center", "line:90%", "line:-1", ""].map(anchor);
        assert_eq!(anchors, [Some(Anchor::Top), Some(Anchor::Center), None, None, None]);
    }

    #[test]
    fn roll_up_captions_show_each_line_once() {
        let file = "WEBVTT\n\n00:00.000 --> 00:01.990\n \nso<00:00.500><c> today</c>\n\n\
            00:01.990 --> 00:02.000\nso today\n \n\n00:02.000 --> 00:04.000\nso today\nwe<00:03.000><c> go</c>\n";
        let cues = cues("a.vtt", file).unwrap();
        let read: Vec<_> = cues.iter().map(|cue| (cue.text.as_str(), &cue.stamps[..])).collect();
        assert_eq!(read, [("so today", &[(2, 0.5)][..]), ("we go", &[(2, 3.0)])]);
    }
}
