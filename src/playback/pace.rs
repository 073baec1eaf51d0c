//! Timed reveal: when each character starts.

use std::ops::Range;

use super::bound_clip::BoundClip;
use super::checks::{check_seconds, check_span};
use super::punctuation;
use crate::input::check_range;
use crate::{Character, Error, Result, limits};

/// The rhythm of an entrance: typed at a rate, spoken word by word, or its own stagger with pauses.
///
/// Characters are counted from the start of what the entrance is bound to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pace {
    pub(crate) cps: Option<f64>,
    pub(crate) punctuation_pause: Option<f64>,
    pub(crate) word_times: Option<Vec<f64>>,
    pub(crate) pauses: Vec<(usize, f64)>,
    pub(crate) speeds: Vec<(Range<usize>, f64)>,
}

impl Pace {
    /// The entrance's own stagger, unchanged.
    pub fn new() -> Self {
        Self::default()
    }

    /// Types so many characters a second, and pauses at punctuation.
    #[must_use]
    pub fn cps(mut self, characters_per_second: f64) -> Self {
        self.cps = Some(characters_per_second);
        self
    }

    /// Multiplies the pauses at punctuation: 0 is none.
    #[must_use]
    pub fn punctuation_pause(mut self, factor: f64) -> Self {
        self.punctuation_pause = Some(factor);
        self
    }

    /// Starts each word at its time in seconds. With [`cps`](Self::cps), the word is then typed.
    #[must_use]
    pub fn word_times(mut self, seconds: impl IntoIterator<Item = f64>) -> Self {
        self.word_times = Some(seconds.into_iter().collect());
        self
    }

    /// Waits before the character at an index.
    #[must_use]
    pub fn pause(mut self, before: usize, seconds: f64) -> Self {
        self.pauses.push((before, seconds));
        self
    }

    /// Goes `factor` times as fast through some characters. Where spans overlap, their factors multiply.
    #[must_use]
    pub fn speed(mut self, characters: Range<usize>, factor: f64) -> Self {
        self.speeds.push((characters, factor));
        self
    }

    /// Whether it changes any timing.
    pub(super) fn is_set(&self) -> bool {
        self.replaces_stagger() || !self.pauses.is_empty() || !self.speeds.is_empty()
    }

    /// Whether its times are the same for any entrance.
    pub(super) fn replaces_stagger(&self) -> bool {
        self.cps.is_some() || self.word_times.is_some()
    }

    pub(super) fn check(&self, characters: &[Character]) -> Result<()> {
        let rates = 1.0 / limits::SPEED..=limits::SPEED;
        self.cps.map_or(Ok(()), |cps| check_range("cps", cps, rates.clone()))?;
        check_range("punctuation_pause", self.punctuation_pause.unwrap_or(1.0), 0.0..=limits::SPEED)?;
        for &(before, seconds) in &self.pauses {
            check_span(&(before..before), characters.len())?;
            check_seconds("pause", seconds)?;
        }
        for (span, factor) in &self.speeds {
            check_span(span, characters.len())?;
            check_range("speed", *factor, rates.clone())?;
        }
        let Some(times) = &self.word_times else { return Ok(()) };
        let words = characters.chunk_by(Character::is_in_word_of).count();
        if times.len() != words {
            return Err(Error::input(format!(
                "the text's word count is {words}, but `word_times` has {}",
                times.len()
            ))
            .with_help("give one time for each word of the text")
            .within("word_times"));
        }
        times.iter().try_for_each(|&time| check_seconds("word_times", time))
    }

    /// Binds an entrance to all of `characters` at this pace. `bind` is given the start times that replace its stagger.
    pub(super) fn bind(
        &self,
        characters: &[Character],
        bind: impl Fn(Option<&[f64]>) -> Result<BoundClip>,
    ) -> Result<BoundClip> {
        if !self.is_set() {
            return bind(None);
        }
        let stagger = if self.replaces_stagger() { Vec::new() } else { bind(None)?.stagger() };
        let mut clip = bind(Some(&self.start_times(characters, &stagger)))?;
        clip.duration += self.last_pause(characters.len());
        Ok(clip)
    }

    /// Each character's start in seconds. `stagger` is the entrance's own, and may be empty for none.
    pub(super) fn start_times(&self, characters: &[Character], stagger: &[f64]) -> Vec<f64> {
        let mut times = self.unpaused_times(characters, stagger);
        let mut waits = vec![0.0; characters.len() + 1];
        for &(before, seconds) in &self.pauses {
            waits[before] += seconds;
        }
        let mut waited = 0.0;
        for (time, wait) in times.iter_mut().zip(waits) {
            waited += wait;
            *time += waited;
        }
        times
    }

    /// The pauses after the last of `count` characters, which delay the end.
    fn last_pause(&self, count: usize) -> f64 {
        self.pauses.iter().filter(|(before, _)| *before == count).map(|(_, seconds)| seconds).sum()
    }

    fn unpaused_times(&self, characters: &[Character], stagger: &[f64]) -> Vec<f64> {
        let mut gaps = self.gaps(characters, stagger);
        for (span, factor) in &self.speeds {
            // The bound keeps deeply nested slow spans finite.
            let slow = |gap: &mut f64| *gap = (*gap / factor).clamp(-limits::SECONDS, limits::SECONDS);
            gaps[span.clone()].iter_mut().for_each(slow);
        }
        let mut times: Vec<f64> =
            gaps.iter().scan(0.0, |time, gap| Some(std::mem::replace(time, *time + gap))).collect();
        match &self.word_times {
            Some(word_times) => {
                let mut rest = times.as_mut_slice();
                for (word, &time) in characters.chunk_by(Character::is_in_word_of).zip(word_times) {
                    rest.split_off_mut(..word.len()).into_iter().for_each(|times| start_at(times, time));
                }
            }
            None => start_at(&mut times, 0.0),
        }
        times
    }

    /// From each character's start to the next one's, in seconds. A stagger that runs backwards has negative gaps.
    fn gaps(&self, characters: &[Character], stagger: &[f64]) -> Vec<f64> {
        let factor = self.punctuation_pause.unwrap_or(1.0);
        let mut gaps: Vec<f64> = match (self.cps, &self.word_times) {
            (Some(cps), _) => punctuation::pauses(characters).map(|pause| (1.0 + pause * factor) / cps).collect(),
            (None, Some(_)) => Vec::new(),
            (None, None) => stagger.array_windows().map(|[start, next]| next - start).collect(),
        };
        gaps.resize(characters.len(), 0.0);
        gaps
    }
}

/// Moves all `times` so that the earliest is `start`.
fn start_at(times: &mut [f64], start: f64) {
    let earliest = times.iter().copied().fold(f64::INFINITY, f64::min);
    times.iter_mut().for_each(|time| *time = start + (*time - earliest));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playback::fixtures::characters;

    fn starts(pace: Pace, text: &str, stagger: &[f64]) -> Vec<f64> {
        pace.check(&characters(text)).unwrap();
        pace.start_times(&characters(text), stagger)
    }

    #[test]
    fn typing_waits_at_punctuation_unless_told_not_to() {
        let typed = Pace::default().cps(4.0);
        assert_eq!(starts(typed.clone(), "a, b", &[]), [0.0, 0.25, 1.5, 1.75]);
        assert_eq!(starts(typed.punctuation_pause(0.0), "a, b", &[]), [0.0, 0.25, 0.5, 0.75]);
    }

    #[test]
    fn pauses_and_speeds_bend_typing_and_a_stagger_alike() {
        let pace = Pace::default().pause(1, 2.0).speed(1..3, 2.0);
        assert_eq!(starts(pace.clone().cps(1.0), "abcde", &[]), [0.0, 3.0, 3.5, 4.0, 5.0]);
        assert_eq!(starts(pace, "abcde", &[0.0, 1.0, 2.0, 3.0, 4.0]), [0.0, 3.0, 3.5, 4.0, 5.0]);
        assert_eq!(starts(Pace::default().speed(0..3, 2.0), "abc", &[2.0, 1.0, 0.0]), [1.0, 0.5, 0.0]);
    }

    #[test]
    fn a_word_starts_at_its_time_and_may_then_be_typed() {
        let spoken = Pace::default().word_times([1.0, 3.0]);
        assert_eq!(starts(spoken.clone(), "ab cd", &[]), [1.0, 1.0, 1.0, 3.0, 3.0]);
        assert_eq!(starts(spoken.cps(4.0), "ab cd", &[]), [1.0, 1.25, 1.5, 3.0, 3.25]);
    }

    #[test]
    fn wrong_numbers_are_refused() {
        let pace = Pace::default;
        for wrong in [
            pace().cps(0.0),
            pace().cps(f64::NAN),
            pace().punctuation_pause(-1.0),
            pace().word_times([0.0]),
            pace().word_times([0.0, f64::INFINITY]),
            pace().pause(4, 1.0),
            pace().pause(0, -1.0),
            pace().speed(0..4, 2.0),
            pace().speed(0..1, 0.0),
        ] {
            assert!(wrong.check(&characters("a b")).is_err(), "{wrong:?}");
        }
    }
}
