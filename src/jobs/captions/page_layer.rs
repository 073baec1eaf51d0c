//! A page becomes a layer, and a lane of pages a sequence of the scene.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::cue::{Cue, RunStyle};
use super::layout::CaptionLayout;
use super::look::{Look, NextLine, Reveal};
use super::stacking::Lane;
use crate::animation::{SpokenWord, Syllable, WordHighlight};
use crate::playback::{CuedPreset, Pace, StackedPreset, Timeline, TimelineSpec};
use crate::preset::Phase;
use crate::scene::spec::PresetList;
use crate::scene::{BoundLayer, LayerContent, Pages};
use crate::text::Layout;
use crate::{Anchor, Color, Levels, Rect, Result, Style};

/// The most of a page's time that its entrance and its exit may take. The rest is for reading.
const ENTRANCE_SHARE: f64 = 0.4;
const EXIT_SHARE: f64 = 0.2;
/// The same for the entrance of a keyword or a speaker, of the time that is left when it starts.
const RULE_SHARE: f64 = 0.6;
/// The most seconds of silence across which the next line is shown.
const LONGEST_WAIT: f64 = 5.0;

/// The pages of one lane.
pub(super) struct PageSequence {
    pub(super) lane: Lane,
    pub(super) caption_layout: Arc<CaptionLayout>,
    /// The scene's, as is the sound.
    pub(super) seed: u64,
    pub(super) sound: Levels,
}

impl Pages for PageSequence {
    fn item_at(&self, time: f64) -> Option<usize> {
        self.lane.page_at(time)
    }

    fn build(&self, item: usize) -> Result<BoundLayer> {
        let (page, caption_layout) = (&self.lane.pages[item], &*self.caption_layout);
        let (cue, look, layout) = (&page.cue, &caption_layout.look, caption_layout.lay_out(page)?);
        let style = caption_layout.highlight(cue);
        let (words, duration) = (spoken_words(cue, &layout, look, style.color), cue.end - cue.start);
        let mut spec = self.timeline_spec(&layout, duration)?;
        spec.out_duration = Some(fitted(&look.exit, Phase::Out, look.out_duration, &layout, EXIT_SHARE * duration)?);
        if look.reveal == Reveal::Word {
            spec.in_duration = None;
            spec.pace = Pace { word_times: Some(reveal_times(&layout, &words)), ..Pace::default() };
        }
        spec.cued = rule_presets(cue, &layout, look, &words);
        let mut timeline = Timeline::new(&layout.characters, &spec)?.ending(duration, duration)?;
        timeline.set_sound(&self.sound.starting_at(cue.start));
        let highlight = WordHighlight { style, words, end: cue.handover.map_or(f64::INFINITY, |it| it - cue.start) };
        self.layer(layout, caption_layout.style(cue), timeline, cue.start..cue.end, highlight)
    }
}

impl PageSequence {
    /// The look's presets, with the entrance fitted to a page that is shown for `duration` seconds.
    fn timeline_spec(&self, layout: &Layout, duration: f64) -> Result<TimelineSpec<'_>> {
        let look = &self.caption_layout.look;
        let slots = [(&look.entrance, Phase::In), (&look.looping, Phase::Loop), (&look.exit, Phase::Out)];
        Ok(TimelineSpec {
            seed: self.seed,
            stack: slots.into_iter().flat_map(|(list, slot)| stacked(list, slot)).collect(),
            in_duration: Some(fitted(&look.entrance, Phase::In, look.in_duration, layout, ENTRANCE_SHARE * duration)?),
            ..TimelineSpec::default()
        })
    }

    fn layer(
        &self,
        layout: Layout,
        style: Style,
        timeline: Timeline,
        time: Range<f64>,
        highlight: WordHighlight,
    ) -> Result<BoundLayer> {
        let (content, loader) = (LayerContent::Text(Box::new(layout)), self.caption_layout.fonts.loader());
        Ok(BoundLayer::new(content, style, timeline, time, loader)?.with_highlight(highlight))
    }
}

/// Under each page of a lane, the one that comes next.
pub(super) struct NextLines {
    pages: Arc<PageSequence>,
    style: NextLine,
}

impl NextLines {
    pub(super) fn of(pages: &Arc<PageSequence>) -> Option<Self> {
        Some(Self { pages: pages.clone(), style: pages.caption_layout.look.next_line? })
    }
}

impl Pages for NextLines {
    fn item_at(&self, time: f64) -> Option<usize> {
        let lane = &self.pages.lane;
        let is_soon = |&item: &usize| match &lane.pages[item..] {
            [page, next, ..] => next.cue.start - page.cue.end <= LONGEST_WAIT,
            _ => false,
        };
        lane.last_started(time).filter(is_soon)
    }

    fn build(&self, item: usize) -> Result<BoundLayer> {
        let PageSequence { lane, caption_layout, .. } = &*self.pages;
        let (page, next, size) = (&lane.pages[item], &lane.pages[item + 1].cue, self.style.size);
        let side = Vec2::new(caption_layout.anchor(&page.cue).fraction().x, 0.0);
        let position = caption_layout.lay_out(page)?.block.point(side + Vec2::Y) + Vec2::Y * caption_layout.gap();
        let style = caption_layout.style(next).with_letters_scaled(size).with_room_scaled(size);
        let layout = caption_layout.lay_out_at(next, style.clone(), Anchor::at(side), position)?;
        // Its exit is never placed, since it gives way to the page that it stands for.
        let timeline =
            Timeline::new(&layout.characters, &self.pages.timeline_spec(&layout, page.cue.end - page.cue.start)?)?;
        let highlight = WordHighlight::upcoming(self.style.opacity);
        self.pages.layer(layout, style, timeline, page.cue.start..next.start, highlight)
    }
}

/// A look's presets are all loaded.
fn stacked(list: &PresetList, slot: Phase) -> impl Iterator<Item = StackedPreset<'_>> {
    list.loaded().map(move |preset| StackedPreset { preset, slot, span: None })
}

/// The seconds that the presets of a slot are `asked` to take, or else take on this text, up to `most`.
fn fitted(list: &PresetList, slot: Phase, asked: Option<f64>, layout: &Layout, most: f64) -> Result<f64> {
    let spec = TimelineSpec { stack: stacked(list, slot).collect(), ..TimelineSpec::default() };
    let natural = || Timeline::new(&layout.characters, &spec).map(|timeline| timeline.extent().length);
    Ok(asked.map_or_else(natural, Ok)?.min(most))
}

/// The index of the first character at or after the byte `offset`.
fn character_at(layout: &Layout, offset: usize) -> usize {
    layout.attributes.partition_point(|it| (it.source as usize) < offset)
}

/// The presets of the speakers and keywords on a page. An entrance starts with its first word.
fn rule_presets<'a>(cue: &Cue, layout: &Layout, look: &'a Look, words: &[SpokenWord]) -> Vec<CuedPreset<'a>> {
    let runs: Vec<_> = cue.runs().collect();
    let speaker: fn(&RunStyle) -> Option<usize> = |run| run.speaker_rule;
    let mut cued = Vec::new();
    for (rules, rule_of) in [(&look.speakers, speaker), (&look.keywords, |run| run.keyword_rule)] {
        for runs in runs.chunk_by(|a, b| rule_of(a.1) == rule_of(b.1)) {
            let Some(rule) = rule_of(runs[0].1) else { continue };
            let span = character_at(layout, runs[0].0.start)..character_at(layout, runs[runs.len() - 1].0.end);
            let start = words.iter().rfind(|word| word.characters.start <= span.start).map_or(0.0, |it| it.time.start);
            let longest = RULE_SHARE * (cue.end - cue.start - start);
            let presets = rules[rule].preset.loaded().filter(|_| !span.is_empty());
            cued.extend(presets.map(|preset| CuedPreset { preset, span: span.clone(), start, longest }));
        }
    }
    cued
}

/// The words of a page, for a highlight of this `color`.
fn spoken_words(cue: &Cue, layout: &Layout, look: &Look, color: Option<Color>) -> Vec<SpokenWord> {
    let ends = cue.stamps.iter().skip(1).copied().chain([(cue.text.len(), cue.end)]);
    let word = |(&(offset, start), (next, end)): (&(usize, f64), (usize, f64))| {
        let characters = character_at(layout, offset)..character_at(layout, next);
        let letters = layout.characters[characters.clone()].iter().filter(|it| !it.is_white_space);
        let line = letters.clone().next_back()?.line();
        let rect = letters.filter(|it| it.line() == line).map(|it| it.cell).fold(Rect::EMPTY, Rect::union);
        let inner = cue.syllables.iter().copied().filter(|syllable| (offset..next).contains(&syllable.0));
        let bounds: Vec<(usize, f64)> = [(offset, start)].into_iter().chain(inner).chain([(next, end)]).collect();
        let syllable = |&[(offset, start), (next, end)]: &[(usize, f64); 2]| {
            let pause = cue.pauses.iter().find(|pause| (offset + 1..=next).contains(&pause.0));
            Syllable {
                characters: character_at(layout, offset)..character_at(layout, next),
                time: start - cue.start..end.max(start) - cue.start,
                length: pause.map_or(end, |pause| pause.1.min(end)) - start,
            }
        };
        // Quotes and brackets around a keyword are not part of it.
        let run = cue.style_at(offset + cue.text[offset..next].find(char::is_alphanumeric).unwrap_or(0));
        let of_speaker = run.speaker_rule.and_then(|rule| look.speakers[rule].highlight_color).or(color);
        let color = match run.keyword_rule.map(|rule| &look.keywords[rule]) {
            Some(rule) => rule.highlight_color.or(of_speaker.filter(|_| rule.color.is_none())),
            None => of_speaker,
        };
        let (syllables, time) =
            (bounds.array_windows().map(syllable).collect(), start - cue.start..end.max(start) - cue.start);
        Some(SpokenWord { characters, rect, line, time, syllables, color })
    };
    cue.stamps.iter().zip(ends).filter_map(word).collect()
}

/// A time for each of the layout's words, which counts lone punctuation too.
fn reveal_times(layout: &Layout, words: &[SpokenWord]) -> Vec<f64> {
    let mut first = 0;
    let time = |characters: &[crate::Character]| {
        let word = words.iter().rfind(|word| word.characters.start <= first);
        first += characters.len();
        word.map_or(0.0, |word| word.time.start)
    };
    layout.characters.chunk_by(|a, b| a.word == b.word).map(time).collect()
}
