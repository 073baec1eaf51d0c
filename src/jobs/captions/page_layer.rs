//! A page becomes a layer, and a lane of pages a sequence of the scene.

use std::sync::Arc;

use super::layout::{CaptionLayout, Page};
use super::look::Reveal;
use super::stacking::Lane;
use crate::animation::{SpokenWord, WordHighlight};
use crate::playback::{Pace, StackedPreset, Timeline, TimelineSpec};
use crate::preset::Phase;
use crate::scene::spec::{PresetList, PresetSource};
use crate::scene::{BoundLayer, LayerContent, Sequence};
use crate::text::Layout;
use crate::{Rect, Result};

/// The most of a page's time that its entrance and its exit may take. The rest is for reading.
const ENTRANCE_SHARE: f64 = 0.4;
const EXIT_SHARE: f64 = 0.2;

/// The pages of one lane.
pub(super) struct PageSequence {
    pub(super) lane: Lane,
    pub(super) caption_layout: Arc<CaptionLayout>,
    /// The scene's.
    pub(super) seed: u64,
}

impl Sequence for PageSequence {
    fn item_at(&self, time: f64) -> Option<usize> {
        self.lane.page_at(time)
    }

    fn build(&self, item: usize) -> Result<BoundLayer> {
        let (page, CaptionLayout { look, style, fonts, .. }) = (&self.lane.pages[item], &*self.caption_layout);
        let layout = self.caption_layout.lay_out(page)?;
        let (words, duration) = (spoken_words(page, &layout), page.cue.end - page.cue.start);
        let fitted = |list: &PresetList, slot: Phase, asked: Option<f64>, share: f64| -> Result<f64> {
            Ok(asked.map_or_else(|| natural_length(list, slot, &layout), Ok)?.min(share * duration))
        };
        let slots = [(&look.entrance, Phase::In), (&look.looping, Phase::Loop), (&look.exit, Phase::Out)];
        let mut spec = TimelineSpec {
            seed: self.seed,
            stack: slots.into_iter().flat_map(|(list, slot)| stacked(list, slot)).collect(),
            out_duration: Some(fitted(&look.exit, Phase::Out, look.out_duration, EXIT_SHARE)?),
            ..TimelineSpec::default()
        };
        match look.reveal {
            Reveal::Page => {
                spec.in_duration = Some(fitted(&look.entrance, Phase::In, look.in_duration, ENTRANCE_SHARE)?)
            }
            Reveal::Word => spec.pace = Pace { word_times: Some(reveal_times(&layout, &words)), ..Pace::default() },
        }
        let timeline = Timeline::new(&layout.characters, &spec)?.ending(duration, duration)?;
        let content = LayerContent::Text(Box::new(layout));
        let layer = BoundLayer::new(content, style.clone(), timeline, page.cue.start..page.cue.end, fonts.loader())?;
        Ok(layer.with_highlight(WordHighlight { style: look.highlight, words }))
    }
}

/// A look's presets are all loaded.
fn stacked(list: &PresetList, slot: Phase) -> impl Iterator<Item = StackedPreset<'_>> {
    list.0.iter().filter_map(move |source| match source {
        PresetSource::Inline(preset) => Some(StackedPreset { preset, slot, span: None }),
        PresetSource::Reference(_) => None,
    })
}

/// The seconds that the presets of a slot take on this text.
fn natural_length(list: &PresetList, slot: Phase, layout: &Layout) -> Result<f64> {
    let spec = TimelineSpec { stack: stacked(list, slot).collect(), ..TimelineSpec::default() };
    Ok(Timeline::new(&layout.characters, &spec)?.extent().length)
}

fn spoken_words(page: &Page, layout: &Layout) -> Vec<SpokenWord> {
    let cue = &page.cue;
    let character_at = |offset: usize| layout.attributes.partition_point(|it| (it.source as usize) < offset);
    let ends = cue.stamps.iter().skip(1).copied().chain([(cue.text.len(), cue.end)]);
    let word = |(&(offset, start), (next, end)): (&(usize, f64), (usize, f64))| {
        let characters = character_at(offset)..character_at(next);
        let letters = layout.characters[characters.clone()].iter().filter(|it| !it.is_white_space);
        let line = letters.clone().next_back()?.line();
        let rect = letters.filter(|it| it.line() == line).map(|it| it.cell).fold(Rect::EMPTY, Rect::union);
        Some(SpokenWord { characters, rect, line, time: start - cue.start..end.max(start) - cue.start })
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
