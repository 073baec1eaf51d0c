//! Times, and the line that gives a cue its two.

use std::fmt;

use crate::{Error, Result, limits};

const ARROW: &str = "-->";

/// Seconds, shown as a caption file writes them.
pub(in crate::jobs::captions) struct Timestamp(pub(in crate::jobs::captions) f64);

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ms = (self.0.abs() * 1000.0).round() as u64;
        f.write_str(if self.0 < 0.0 { "-" } else { "" })?;
        write!(f, "{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads `[hours:]minutes:seconds[.fraction]` as seconds. A comma does for the point.
pub(super) fn parse(text: &str) -> Option<f64> {
    let (clock, fraction) = match (text.split_once([',', '.']), text.rsplit_once(':')) {
        (Some(parts), _) => parts,
        // Three digits after a colon are milliseconds. Two would be frames, at a rate that we do not know.
        (None, Some((clock, ms))) if ms.len() == 3 && clock.matches(':').count() == 2 => (clock, ms),
        _ => (text, "0"),
    };
    let number = |part: &str| is_number(part).then(|| part.parse::<u32>().ok()).flatten().map(u64::from);
    let whole = match clock.split(':').map(number).collect::<Option<Vec<u64>>>()?[..] {
        [minutes, seconds] if seconds < 60 => minutes * 60 + seconds,
        [hours, minutes, seconds] if minutes < 60 && seconds < 60 => hours * 3600 + minutes * 60 + seconds,
        _ => return None,
    };
    is_number(fraction).then(|| format!("{whole}.{fraction}").parse().ok()).flatten()
}

/// Whether `line` is meant to give a cue's times, though it may be broken. Text can hold arrows and times too.
pub(super) fn is_timing(line: &str) -> bool {
    let is_clock = |word: &str| word.contains(':') && word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    match line.split_once(ARROW) {
        Some((before, after)) => {
            let (before, after) = (before.trim(), after.split_whitespace().next().unwrap_or_default());
            is_clock(before) && !before.contains(' ') || parse(after).is_some() && after.contains([',', '.'])
        }
        None => {
            let first = line.trim().split([' ', '-', '–', '—', '→']).next().unwrap_or_default();
            first.contains([',', '.']) && first.matches(':').count() == 2 && parse(first).is_some()
        }
    }
}

/// How a file writes the line with a cue's times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `00:00:02,040 --> 00:00:03,000`
    Padded,
    /// `0:0:2.40 --> 0:0:3.0`, as Teams writes the same times: the last field counts milliseconds.
    Unpadded,
    /// `0:00:02.040,0:00:03.000`
    Sbv,
}

impl Notation {
    /// The notation of a file with these `lines`. Teams writes only WebVTT.
    pub(super) fn of(lines: &[&str], is_webvtt: bool) -> Self {
        let timings = lines.iter().filter(|line| is_timing(line)).filter_map(|line| Self::Padded.split(line));
        let times: Vec<&str> = timings.flat_map(|(start, end, _)| [start, end]).collect();
        let is_padded = |field: &str| field.len() > 1 && field.starts_with('0');
        let is_unpadded = |time: &&str| time.matches(':').count() == 2 && !time.split([':', '.', ',']).any(is_padded);
        let fractions = || times.iter().filter_map(|time| Some(time.split_once(['.', ','])?.1));
        // Teams counts in steps of 10 ms, so a lone digit is a tenth that somebody typed.
        let has_tenths = fractions().any(|fraction| fraction.len() == 1 && fraction != "0");
        let has_ms = fractions().any(|fraction| fraction.len() == 3);
        if times.is_empty() && lines.iter().any(|line| Self::Sbv.is_timing(line)) {
            Self::Sbv
        } else if times.iter().all(is_unpadded) && (has_ms || is_webvtt && !has_tenths) {
            Self::Unpadded
        } else {
            Self::Padded
        }
    }

    /// As [`is_timing`], in this notation.
    pub(super) fn is_timing(self, line: &str) -> bool {
        let is_clock = |time: &str| time.matches(':').count() == 2 && time.starts_with(|c: char| c.is_ascii_digit());
        match self {
            Self::Sbv => line
                .split_once(',')
                .is_some_and(|(start, _)| is_clock(start) && start.contains('.') && !start.trim().contains(' ')),
            _ => is_timing(line),
        }
    }

    fn split(self, line: &str) -> Option<(&str, &str, &str)> {
        let (start, rest) = line.split_once(if self == Self::Sbv { "," } else { ARROW })?;
        let (end, settings) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
        Some((start.trim(), end, settings))
    }

    /// The start, the end and the settings after them.
    pub(super) fn parse_timing(self, line: &str) -> Result<(f64, f64, &str)> {
        let example = if self == Self::Sbv { "0:01:02.500,0:01:04.000" } else { "00:01:02,500 --> 00:01:04,000" };
        let (start, end, settings) = self.split(line).ok_or_else(|| {
            Error::input("this cue's times have no `-->`").with_help(format!("write it like {example}"))
        })?;
        let time = |text: &str| match text.split_once(['.', ',']).filter(|_| self == Self::Unpadded) {
            Some((clock, ms)) if is_number(ms) => checked(text, parse(&format!("{clock}.{ms:0>3}")), example),
            _ => checked(text, parse(text), example),
        };
        let (start, end) = (time(start)?, time(end)?);
        check_order(start, end).map(|()| (start, end, settings))
    }
}

/// The `seconds` that `text` was read as, or the error that shows an `example`.
pub(super) fn checked(text: &str, seconds: Option<f64>, example: &str) -> Result<f64> {
    let error = match seconds {
        Some(seconds) if (0.0..=limits::SECONDS).contains(&seconds) => return Ok(seconds),
        Some(seconds) if seconds > 0.0 => {
            return Err(Error::input(format!("{text} is too late")).with_help("check its hours"));
        }
        _ if text.is_empty() => Error::input("one of this cue's times is missing"),
        _ => Error::input(format!("`{}` is not a time", &text[..text.floor_char_boundary(40)])),
    };
    Err(error.with_help(format!("write it like {example}")))
}

pub(super) fn check_order(start: f64, end: f64) -> Result<()> {
    if end >= start {
        return Ok(());
    }
    Err(Error::input(format!("this cue ends at {}, before it starts at {}", Timestamp(end), Timestamp(start)))
        .with_help("correct one of the two times"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_however_it_is_written() {
        for text in ["01:02:03,500", "1:02:03.500", "62:03.5", "01:02:03:500", "1:2:3,50"] {
            assert_eq!(parse(text), Some(3723.5), "{text}");
        }
        assert_eq!(Timestamp(3723.5).to_string(), "01:02:03.500");
    }

    #[test]
    fn what_is_no_time_or_has_two_readings_is_refused() {
        for text in ["", "5", "00:61:00,000", "00:00:01:12", "-00:00:01,000", "00:00:01,", "00:0x:01,0", "1:2,3e9"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_last_field_counts_milliseconds_only_in_a_wholly_unpadded_file() {
        let start = |lines: &[&str]| Notation::of(lines, true).parse_timing(lines[0]).unwrap().0;
        assert_eq!(start(&["0:0:2.40 --> 0:0:2.320"]), 2.04);
        assert_eq!(start(&["0:0:2.40 --> 0:0:3.0"]), 2.04);
        assert_eq!(start(&["0:0:2.40 --> 0:0:3.5"]), 2.4);
        assert_eq!(start(&["0:0:2.40 --> 0:0:3.0", "0:0:4.050 --> 0:0:5.0"]), 2.4);
        assert_eq!(start(&["0:00:02.40 --> 0:00:03.320"]), 2.4);
    }

    #[test]
    fn text_with_an_arrow_or_a_time_stays_text() {
        for line in ["A --> B", "10:30 - 11:00", "at 10:30 --> lunch", "1:02:03 is the record"] {
            assert!(!is_timing(line), "{line}");
        }
        for line in ["00:01.0-->00:02.0", "00:00:01,000 -> 00:00:02,000", "x --> 00:00:02,000", "00:00:01,000"] {
            assert!(is_timing(line), "{line}");
        }
    }
}
