//! LRC lyrics: lines with a start and no end, and perhaps a time for each word.

use super::source::Source;
use super::timestamp::{self, is_number};
use super::usual_length;
use crate::jobs::captions::cue::{Cue, RunStyle};
use crate::jobs::captions::language;
use crate::{Error, Result, limits};

/// Seconds for which a line stays after its last word, unless the next is due.
const LINGER: f64 = 2.0;
/// Untimed words are sung at most so many times as slowly as they are spoken. A longer gap is an interlude.
const SLOWEST: f64 = 4.0;
/// The marks with which duets name their singers.
const SINGERS: [&str; 6] = ["M", "F", "D", "v1", "v2", "v3"];

pub(super) fn is_timed(line: &str) -> bool {
    line.starts_with('[') && tag(line).and_then(|(inside, _)| time(inside)).is_some()
}

/// What stands in the brackets that `text` starts with, and the rest.
fn tag(text: &str) -> Option<(&str, &str)> {
    let closer = if text.starts_with('<') { '>' } else { ']' };
    let end = text[..text.floor_char_boundary(200)].find(closer)?;
    Some((text[..end].strip_prefix(['[', '<'])?.trim(), &text[end + 1..]))
}

/// Some editors write hundredths after a colon.
fn time(text: &str) -> Option<f64> {
    match text.rsplit_once(':') {
        Some((clock, hundredths)) if clock.contains(':') && is_number(hundredths) => {
            timestamp::parse(&format!("{clock}.{hundredths}"))
        }
        _ => timestamp::parse(text),
    }
}

pub(super) fn read(source: &mut Source) -> Result<&'static str> {
    let (mut lines, mut offset, mut singer) = (Vec::new(), 0.0, None);
    for line in source.lines() {
        let (mut starts, mut rest) = (Vec::new(), line);
        while let Some((inside, after)) = tag(rest).filter(|_| rest.starts_with('[')) {
            match inside.split_once(':').map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim())) {
                Some((key, _)) if key.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                    match timestamp::checked(inside, time(inside), "[01:02.50]") {
                        Ok(start) => starts.push(start),
                        Err(error) => source.skip(error, source.span(line)),
                    }
                }
                Some((key, value)) if starts.is_empty() => match &*key {
                    "offset" => offset = value.parse::<i32>().map_or(0.0, |ms| f64::from(ms) / 1000.0),
                    "la" | "lang" | "language" => source.language = language::tag(value),
                    _ => {}
                },
                _ => break,
            }
            rest = after.trim_start();
        }
        let Some(&first) = starts.first() else {
            if rest.len() == line.len() && !line.is_empty() && !lines.is_empty() && !line.starts_with(['[', '#']) {
                let error = Error::input("this line has no time").with_help("start it like [01:02.50], or remove it");
                source.skip(error, source.span(line));
            }
            continue;
        };
        if let Some((name, words)) = rest.split_once(':').filter(|(name, _)| SINGERS.contains(name)) {
            (singer, rest) = (Some(name.into()), words);
        }
        let cue = words(rest, first, RunStyle { speaker: singer.clone(), ..RunStyle::default() });
        if let Err(error) = cue.check_length() {
            source.skip(error, source.span(line));
            continue;
        }
        // A chorus is written once, with a start for each time that it is sung.
        for start in starts {
            let mut repeat = cue.clone();
            repeat.retime(|time| time + (start - first));
            lines.push(Cue { start, ..repeat });
            super::check_count(source.name, lines.len())?;
        }
    }

    lines.sort_by(|a, b| a.start.total_cmp(&b.start));
    let starts: Vec<f64> = lines.iter().map(|line| line.start).collect();
    for mut line in lines {
        let next = starts.get(starts.partition_point(|start| *start <= line.start)).copied();
        line.end = end(&line, next).min(limits::SECONDS);
        line.stamps.iter_mut().for_each(|stamp| stamp.1 = stamp.1.min(line.end));
        // A positive offset brings the lyrics forward.
        line.retime(|time| (time - offset).clamp(0.0, limits::SECONDS));
        source.push(line.finished());
    }
    Ok("LRC")
}

/// The line with this `text`, as yet without an end.
fn words(mut text: &str, start: f64, style: RunStyle) -> Cue {
    let mut cue = Cue { start, end: f64::INFINITY, ..Cue::default() };
    cue.push_style(&style);
    while let Some(at) = text.find(['<', '[']) {
        let stamp = tag(&text[at..]).and_then(|(inside, rest)| Some((time(inside)?, rest)));
        cue.push_text(&text[..at + usize::from(stamp.is_none())]);
        stamp.iter().for_each(|(time, _)| cue.push_stamp(*time));
        text = stamp.map_or(&text[at + 1..], |(_, rest)| rest);
    }
    cue.push_text(text);
    cue.finished()
}

/// When `line` goes, given the start of the `next` one, which may be empty.
fn end(line: &Cue, next: Option<f64>) -> f64 {
    let (offset, last) = line.stamps.last().copied().unwrap_or((0, line.start));
    let spoken = usual_length(&line.text[offset..]);
    match next {
        _ if line.speech_end().is_finite() => {
            next.map_or(line.speech_end(), |next| next.min(line.speech_end() + LINGER))
        }
        Some(next) => next.min(last + (SLOWEST * spoken + LINGER).max(4.0 * LINGER)),
        None => last + spoken + LINGER,
    }
}

#[cfg(test)]
mod tests {
    use crate::jobs::captions::read::file;

    #[test]
    fn a_line_lasts_until_the_next_and_a_chorus_repeats() {
        let text = "[ti:A: B]\n[offset:+500]\n[00:01.50][00:08:50]la <3 [x]\n[00:03]F: two\n[00:05.000]\n[00:61.00]bad\n[01:00.50]end";
        let read = file("a.lrc", text).unwrap();
        let cues: Vec<_> =
            read.cues.iter().map(|cue| (cue.text(), cue.start, cue.end, cue.speakers().next())).collect();
        assert_eq!(
            cues[..3],
            [("la <3 [x]", 1.0, 2.5, None), ("two", 2.5, 4.5, Some("F")), ("la <3 [x]", 8.0, 16.0, None)]
        );
        assert!(cues[3].1 == 60.0 && read.warnings[0].to_string().starts_with("a.lrc:6:1: `00:61.00` is not a time"));
    }

    #[test]
    fn words_have_times_in_either_kind_of_bracket() {
        for line in [
            "[00:01.00] <00:01.00> a <00:02.00> b<00:02.50>c <00:03.00>",
            "[00:01.00]<00:01.00>a [00:02.00]b[00:02.50]c[00:03.00]",
        ] {
            let cue = &file("a.lrc", &format!("{line}\n[00:09.00]d")).unwrap().cues[0];
            assert_eq!((cue.text(), cue.speech_end(), cue.end), ("a bc", 3.0, 5.0));
            assert_eq!(cue.stamps, [(0, 1.0), (2, 2.0), (3, 2.5)]);
        }
    }
}
