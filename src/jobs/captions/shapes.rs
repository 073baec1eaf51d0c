//! Files repeat text to imitate effects that players lack. This undoes that, so that each line is one cue, cues come
//! in reading order, and one word is spoken at a time.

use std::ops::Range;

use super::cue::{Cue, RunStyle};
use crate::limits;

/// Seconds. A cue that starts within so long of the last one's end continues it.
const CONTIGUOUS: f64 = 0.3;
/// Seconds. Roll-up from YouTube shows each finished line alone for less than this.
const ECHO: f64 = 0.05;
/// Seconds. Times that are this close are meant to be the same.
const SAME_TIME: f64 = 0.021;

/// Takes cues that are in the order of their starts, and says what was done to them.
pub(super) fn normalize(cues: &mut Vec<Cue>) -> Vec<&'static str> {
    type Pass = fn(&mut Vec<Cue>) -> bool;
    let passes: [(Pass, &str); 6] = [
        (drop_copies, "cues that are given twice are shown once"),
        (join_highlighted_words, "cues that each highlight one word are joined"),
        (join_growing_lines, "cues that each add a word are joined"),
        (unroll, "roll-up shows each line once"),
        (|cues| cut_overlaps(cues), "cues that run on under the next one end when it starts"),
        (|cues| share_times(cues), "cues that share their times are read from the top"),
    ];
    // A sign at the top must not come between the cues of a sentence at the bottom.
    let place = |cue: &Cue| {
        (cue.anchor.map(|anchor| anchor.fraction().y.to_bits()), cue.position.map(|it| it.to_array().map(f32::to_bits)))
    };
    let mut rest = std::mem::take(cues);
    rest.sort_by_key(place);
    let mut is_applied = passes.map(|_| false);
    while let Some(last) = rest.last().map(place) {
        let mut track = rest.split_off(rest.partition_point(|cue| place(cue) < last));
        for ((pass, _), is_applied) in passes.iter().zip(&mut is_applied) {
            *is_applied |= pass(&mut track);
        }
        cues.append(&mut track);
    }
    cues.sort_by(|a, b| a.start.total_cmp(&b.start));
    cues.shrink_to_fit();
    passes.iter().zip(is_applied).filter(|(_, is_applied)| *is_applied).map(|((_, change), _)| *change).collect()
}

fn have_same_times(a: &Cue, b: &Cue) -> bool {
    (a.start - b.start).abs() < SAME_TIME && (a.end - b.end).abs() < SAME_TIME
}

fn is_continued(cue: &Cue, next: &Cue) -> bool {
    next.start > cue.start && (next.start - cue.end).abs() <= CONTIGUOUS
}

/// For each cue, whether it and the one before it are a `pair`. One such pair may be chance, so it counts only next to
/// another, or if most pairs are such and there are at least `fewest`.
fn links(cues: &[Cue], fewest: usize, pair: impl Fn(&Cue, &Cue) -> bool) -> Vec<bool> {
    let found: Vec<bool> = std::iter::once(false).chain(cues.array_windows().map(|[a, b]| pair(a, b))).collect();
    let count = found.iter().filter(|is_link| **is_link).count();
    let is_usual = count >= fewest && 2 * count >= cues.len();
    let is_confirmed = |at: usize| found[at] && (is_usual || found[at - 1] || found.get(at + 1) == Some(&true));
    (0..cues.len()).map(is_confirmed).collect()
}

/// ASS files draw a glow or a shadow as the same text on a lower layer. The last copy is the one on top.
fn drop_copies(cues: &mut Vec<Cue>) -> bool {
    let count = cues.len();
    cues.dedup_by(|cue, before| {
        let is_copy = have_same_times(before, cue) && before.text == cue.text && before.speakers().eq(cue.speakers());
        if is_copy {
            std::mem::swap(cue, before);
        }
        is_copy
    });
    cues.len() < count
}

/// How a file marks the spoken word: the style of marked text, and that of the same text when it is not marked.
struct Marking {
    on: RunStyle,
    off: RunStyle,
}

impl Marking {
    /// The marking of cues with one text, if it moves along that text.
    fn of(cues: &[Cue]) -> Option<Self> {
        // The furthest text that ever changes is not marked yet in the first cue.
        let first = &cues[0];
        let changes = cues[1..].iter().flat_map(|cue| {
            let ends = cue.runs().chain(first.runs()).map(|(bytes, _)| cue.text[..bytes.end].trim_end().len());
            let lasts = ends.filter_map(|end| end.checked_sub(1));
            lasts.map(|at| (at, cue.style_at(at))).filter(|(at, style)| *style != first.style_at(*at))
        });
        let (at, on) = changes.max_by_key(|(at, _)| *at)?;
        let marking = Self { on: on.clone(), off: first.style_at(at).clone() };
        let ends: Vec<usize> = cues.iter().filter_map(|cue| Some(marking.marked(cue)?.end)).collect();
        (ends.first() < ends.iter().max()).then_some(marking)
    }

    /// `style` without the mark.
    fn unmarked(&self, style: &RunStyle) -> RunStyle {
        let (from, to) = (&self.on, &self.off);
        fn pick<T: PartialEq + Clone>(own: &T, from: &T, to: &T) -> T {
            if own == from { to } else { own }.clone()
        }
        RunStyle {
            bold: pick(&style.bold, &from.bold, &to.bold),
            italic: pick(&style.italic, &from.italic, &to.italic),
            underline: pick(&style.underline, &from.underline, &to.underline),
            color: pick(&style.color, &from.color, &to.color),
            size: pick(&style.size, &from.size, &to.size),
            font: pick(&style.font, &from.font, &to.font),
            ..style.clone()
        }
    }

    /// From the first marked letter of `cue` to the last.
    fn marked(&self, cue: &Cue) -> Option<Range<usize>> {
        let marked = cue.runs().filter(|(_, style)| self.unmarked(style) != **style).filter_map(|(bytes, _)| {
            let text = &cue.text[bytes.clone()];
            let letters = bytes.end - text.trim_start().len()..bytes.start + text.trim_end().len();
            (!letters.is_empty()).then_some(letters)
        });
        marked.reduce(|first, last| first.start..last.end)
    }

    /// Appends one cue with the marks as stamps, or several if the sentence is said again.
    fn join(&self, cues: &[Cue], joined: &mut Vec<Cue>) {
        let mut spoken = None;
        for cue in cues {
            let marked = self.marked(cue);
            if spoken.is_none_or(|spoken| marked.as_ref().is_some_and(|marked| marked.end < spoken)) {
                let mut sentence = cue.slice(0..0);
                for (bytes, style) in cue.runs() {
                    sentence.push_style(&self.unmarked(style));
                    sentence.push_text(&cue.text[bytes]);
                }
                joined.push(sentence);
                spoken = Some(0);
            }
            let (Some(sentence), Some(spoken)) = (joined.last_mut(), &mut spoken) else { continue };
            sentence.end = sentence.end.max(cue.end);
            let Some(marked) = marked else { continue };
            if marked.end > *spoken {
                // Some tools leave the mark on the words that have been spoken.
                sentence.stamps.push((marked.start.max(*spoken), cue.start));
            }
            sentence.pauses.pop_if(|pause| pause.0 == marked.end);
            sentence.pauses.push((marked.end, cue.end));
            *spoken = marked.end;
        }
    }
}

/// Whisper's `--highlight_words` and its kin repeat a sentence once for each word, with that word marked.
fn join_highlighted_words(cues: &mut Vec<Cue>) -> bool {
    let sentences = || {
        cues.chunk_by(|a, b| {
            a.text == b.text && b.stamps.is_empty() && b.start >= a.end - CONTIGUOUS && b.start < a.end + 2.0
        })
    };
    let Some(usual) = sentences().find_map(Marking::of) else { return false };
    let mut joined = Vec::new();
    for sentence in sentences() {
        let is_one_marked_word =
            !sentence[0].text.contains(' ') && sentence.iter().any(|cue| usual.marked(cue).is_some());
        match Marking::of(sentence).as_ref().or(is_one_marked_word.then_some(&usual)) {
            Some(marking) => marking.join(sentence, &mut joined),
            None => joined.extend_from_slice(sentence),
        }
    }
    *cues = joined.into_iter().map(Cue::finished).collect();
    true
}

/// Live captions repeat a line each time that a word is added to it.
fn join_growing_lines(cues: &mut Vec<Cue>) -> bool {
    let grows = links(cues, 2, |cue, next| {
        let added = next.text.strip_prefix(&cue.text).unwrap_or_default();
        is_continued(cue, next) && next.stamps.is_empty() && !added.is_empty() && !added.contains('\n')
    });
    let mut links = grows.iter().skip(1);
    cues.dedup_by(|cue, line| {
        let grows = links.next() == Some(&true);
        if grows {
            line.stamps.push((line.text.len(), cue.start));
            (line.text, line.runs) = (std::mem::take(&mut cue.text), std::mem::take(&mut cue.runs));
            line.end = cue.end.max(line.end);
        }
        grows
    });
    grows.contains(&true)
}

/// The bytes of the most lines that `next` starts with and `text` ends with.
fn repeated_lines(text: &str, next: &str) -> usize {
    let ends = next.match_indices('\n').map(|(at, _)| at).chain([next.len()]).take(limits::PAGE_WORDS as usize);
    let is_repeated =
        |&end: &usize| text.strip_suffix(&next[..end]).is_some_and(|rest| rest.is_empty() || rest.ends_with('\n'));
    ends.filter(is_repeated).last().unwrap_or(0)
}

/// Roll-up shows each line again above the next one, and YouTube's also alone for a moment in between. This keeps the
/// first showing.
fn unroll(cues: &mut Vec<Cue>) -> bool {
    let is_echo = |cue: &Cue, next: &Cue| {
        next.end - next.start < ECHO && repeated_lines(&cue.text, &next.text) == next.text.len()
    };
    let has_echoes = cues.array_windows().any(|[cue, next]| is_echo(cue, next));
    let rolls = links(cues, 1, |cue, next| {
        is_continued(cue, next) && cue.text != next.text && repeated_lines(&cue.text, &next.text) > 0
    });
    let adds_lines =
        |(index, cue): (usize, &Cue)| rolls[index] && repeated_lines(&cues[index - 1].text, &cue.text) < cue.text.len();
    if !has_echoes && !cues.iter().enumerate().any(adds_lines) {
        return false;
    }
    let (mut before, mut lines) = (String::new(), Vec::<Cue>::with_capacity(cues.len()));
    for (mut cue, rolls) in cues.drain(..).zip(rolls) {
        let repeated = repeated_lines(&std::mem::replace(&mut before, cue.text.clone()), &cue.text);
        let is_brief = cue.end - cue.start < ECHO;
        match lines.last_mut() {
            Some(_) if repeated == cue.text.len() && is_brief => continue,
            Some(last) if repeated == cue.text.len() && rolls => {
                last.hold_until(cue.end);
                continue;
            }
            Some(_) if (1..cue.text.len()).contains(&repeated) && (rolls || has_echoes) => cue.drop_front(repeated + 1),
            _ => {}
        }
        lines.push(cue);
    }
    *cues = lines;
    true
}

/// Automatic captions keep each line up while the next is spoken, so that every cue overlaps the next. Such a chain is
/// cut. A lone overlap is shown, but its first cue is spoken before its second.
fn cut_overlaps(cues: &mut [Cue]) -> bool {
    let runs_on = |cue: &Cue, next: &Cue| {
        (cue.start + CONTIGUOUS..cue.end - CONTIGUOUS).contains(&next.start)
            && next.end >= cue.end - SAME_TIME
            && cue.stamps.last().is_none_or(|stamp| stamp.1 < next.start)
            && cue.speakers().eq(next.speakers())
    };
    let is_chained = links(cues, 2, runs_on);
    for index in 1..cues.len() {
        let (is_lone, start) = (runs_on(&cues[index - 1], &cues[index]), cues[index].start);
        let cue = &mut cues[index - 1];
        if is_chained[index] {
            *cue = Cue { end: start, ..std::mem::take(cue) }.finished();
        } else if is_lone {
            hand_over(cue, start);
        }
    }
    is_chained.contains(&true)
}

/// Has `cue` spoken by `time`, from when another has the highlight.
fn hand_over(cue: &mut Cue, time: f64) {
    let end = cue.speech_end().min(time);
    cue.pauses.retain(|pause| pause.0 < cue.text.len());
    cue.push_pause(end);
    cue.handover = Some(time);
}

/// Broadcasters give each line of a caption a cue of its own. They are put in order from the top, and share the time.
fn share_times(cues: &mut [Cue]) -> bool {
    let mut is_applied = false;
    let lines_of_one = |a: &Cue, b: &Cue| have_same_times(a, b) && a.stamps.is_empty() && b.stamps.is_empty();
    for lines in cues.chunk_by_mut(lines_of_one).filter(|lines| lines.len() > 1) {
        let top = |cue: &Cue| cue.region.map_or(0.0, |region| region.min.y);
        lines.sort_by(|a, b| top(a).total_cmp(&top(b)));
        let length = |cue: &Cue| cue.text.chars().filter(|c| !c.is_whitespace()).count() as f64;
        // One of them may already hand over to a cue that overlaps them all.
        let end = lines.iter().map(Cue::speech_end).fold(f64::INFINITY, f64::min);
        let (start, total) = (lines[0].start, lines.iter().map(length).sum::<f64>());
        let (shown_until, count, mut before) = (lines[0].end, lines.len(), 0.0);
        for (index, line) in lines.iter_mut().enumerate() {
            (line.start, line.end) = (start, shown_until);
            line.stamps = vec![(0, start + (end - start) * before / total)];
            before += length(line);
            if index + 1 < count {
                hand_over(line, start + (end - start) * before / total);
            }
        }
        is_applied = true;
    }
    is_applied
}

#[cfg(test)]
mod tests {
    use crate::jobs::Transcript;

    use super::*;

    /// Each of the `cues` has its start and end in whole seconds, and its text.
    fn shaped(cues: &[(u8, u8, &str)]) -> Vec<Cue> {
        let cue =
            |(start, end, text): &(u8, u8, &str)| format!("00:00:{start:02},000 --> 00:00:{end:02},000\n{text}\n\n");
        Transcript::parse("a.srt", &cues.iter().map(cue).collect::<String>()).unwrap().cues
    }

    fn summary(cues: &[Cue]) -> Vec<(f64, f64, &str)> {
        cues.iter().map(|cue| (cue.start, cue.end, cue.text())).collect()
    }

    #[test]
    fn roll_up_of_any_depth_shows_each_line_once() {
        let cues = shaped(&[(0, 1, "a"), (1, 2, "a\nb"), (2, 3, "a\nb\nc"), (3, 4, "b\nc\nd"), (4, 5, "d")]);
        assert_eq!(summary(&cues), [(0.0, 1.0, "a"), (1.0, 2.0, "b"), (2.0, 3.0, "c"), (3.0, 5.0, "d")]);
        let file = "WEBVTT\n\n00:00.000 --> 00:01.990\n \nso<00:00.500><c> today</c>\n\n\
            00:01.990 --> 00:02.000\nso today\n \n\n00:02.000 --> 00:04.000\nso today\nwe<00:03.000><c> go</c>\n";
        let cues = Transcript::parse("a.vtt", file).unwrap().cues;
        let read: Vec<_> = cues.iter().map(|cue| (cue.text(), &cue.stamps[..])).collect();
        assert_eq!(read, [("so today", &[(2, 0.5)][..]), ("we go", &[(2, 3.0)])]);
    }

    #[test]
    fn lines_that_share_their_times_are_spoken_before_a_cue_that_overlaps_them() {
        let cues = shaped(&[(0, 12, "a b"), (0, 12, "c d"), (4, 12, "e")]);
        assert_eq!([cues[0].word_times(&[0, 2]), cues[1].word_times(&[0, 2])], [[0.0, 1.0], [2.0, 3.0]]);
    }

    #[test]
    fn what_is_repeated_on_purpose_stays() {
        let song = [(0, 1, "la\nla"), (1, 2, "la\nla"), (2, 3, "No"), (3, 4, "No way"), (4, 5, "a\nb"), (5, 6, "b\nc")];
        let cues = shaped(&[&song[..], &[(6, 7, "Go on"), (7, 8, "<i>Go on</i>")]].concat());
        assert_eq!(cues.iter().map(Cue::text).collect::<Vec<_>>()[..6], song.map(|cue| cue.2));
        assert!(cues.len() == 8 && cues[7].style_at(0).italic);
    }

    #[test]
    fn a_moving_mark_becomes_the_words_times() {
        for (on, off) in [("<u>", "</u>"), ("<font color=\"#00ff00\">", "</font>"), ("{\\c&H00FF00&\\b1}", "{\\r}")] {
            let texts = ["[We] go on", "We go on", "We [go] on", "We go [on]", "[We] go on", "We [go on]", "[Yes]"];
            let texts = texts.map(|text| text.replace('[', on).replace(']', off));
            let cues = shaped(&(0..7).map(|at| (at, at + 1, &*texts[usize::from(at)])).collect::<Vec<_>>());
            assert_eq!(summary(&cues), [(0.0, 4.0, "We go on"), (4.0, 6.0, "We go on"), (6.0, 7.0, "Yes")]);
            assert_eq!((&cues[0].stamps, &cues[0].pauses), (&vec![(0, 0.0), (3, 2.0), (6, 3.0)], &vec![(2, 1.0)]));
            assert!(cues.iter().all(|cue| cue.runs.is_empty()), "{on}");
        }
    }

    #[test]
    fn a_mark_that_grows_is_a_highlight_too_and_other_styles_stay() {
        let cues = shaped(&[(0, 1, "<u>a</u> <i>b</i>"), (1, 2, "<u>a <i>b</i></u>")]);
        assert_eq!((cues.len(), &cues[0].stamps), (1, &vec![(0, 0.0), (1, 1.0)]));
        assert_eq!(cues[0].runs, [(2, RunStyle { italic: true, ..RunStyle::default() })]);
    }

    #[test]
    fn a_growing_line_is_one_cue() {
        let cues = shaped(&[(0, 1, "We"), (1, 2, "We go"), (2, 3, "We go on"), (3, 4, "Yes")]);
        assert_eq!(summary(&cues), [(0.0, 3.0, "We go on"), (3.0, 4.0, "Yes")]);
        assert_eq!(cues[0].stamps, [(2, 1.0), (5, 2.0)]);
    }

    #[test]
    fn a_chain_of_overlaps_is_cut_and_a_lone_one_hands_the_highlight_over() {
        let cues = shaped(&[(0, 2, "a"), (1, 3, "b"), (2, 4, "c"), (0, 9, "{\\an8}sign")]);
        assert_eq!(summary(&cues), [(0.0, 9.0, "sign"), (0.0, 1.0, "a"), (1.0, 2.0, "b"), (2.0, 4.0, "c")]);
        let cues = shaped(&[(0, 2, "a"), (1, 3, "b")]);
        assert_eq!((cues[0].end, cues[0].speech_end(), cues[0].handover), (2.0, 1.0, Some(1.0)));
    }

    #[test]
    fn lines_with_one_time_are_spoken_from_the_top() {
        let cue = |line: &str, text: &str| format!("00:00.000 --> 00:04.000 line:{line}\n{text}\n\n");
        for lines in [["85%", "79%"], ["-1", "-2"], ["1", "0"]] {
            let file = format!("WEBVTT\n\n{}{}", cue(lines[0], "b"), cue(lines[1], "aaa"));
            let cues = Transcript::parse("a.vtt", &file).unwrap().cues;
            let read: Vec<_> = cues.iter().map(|cue| (cue.text(), cue.stamps[0].1, cue.handover)).collect();
            assert_eq!(read, [("aaa", 0.0, Some(3.0)), ("b", 3.0, None)]);
        }
    }
}
