//! Times, and the line that gives a cue its two.

use std::fmt;

use crate::{Error, Result, limits};

const ARROW: &str = "-->";

/// Seconds, shown as a caption file writes them.
pub(in crate::jobs::captions) struct Timestamp(pub(in crate::jobs::captions) f64);

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ms = (self.0 * 1000.0).round() as u64;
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

/// The start, the end and the settings after them.
pub(super) fn parse_timing(line: &str) -> Result<(f64, f64, &str)> {
    let example = "write it like 00:01:02,500 --> 00:01:04,000";
    let (start, rest) =
        line.split_once(ARROW).ok_or_else(|| Error::input("this cue's times have no `-->`").with_help(example))?;
    let (end, settings) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
    let time = |text: &str| match parse(text) {
        Some(seconds) if seconds <= limits::SECONDS => Ok(seconds),
        Some(_) => Err(Error::input(format!("{text} is too late")).with_help("check its hours")),
        None if text.is_empty() => Err(Error::input("one of this cue's times is missing").with_help(example)),
        None => Err(Error::input(format!("`{text}` is not a time")).with_help(example)),
    };
    let (start, end) = (time(start.trim())?, time(end)?);
    check_order(start, end).map(|()| (start, end, settings))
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
    fn text_with_an_arrow_or_a_time_stays_text() {
        for line in ["A --> B", "10:30 - 11:00", "at 10:30 --> lunch", "1:02:03 is the record"] {
            assert!(!is_timing(line), "{line}");
        }
        for line in ["00:01.0-->00:02.0", "00:00:01,000 -> 00:00:02,000", "x --> 00:00:02,000", "00:00:01,000"] {
            assert!(is_timing(line), "{line}");
        }
    }
}
