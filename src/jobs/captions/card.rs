//! One page, ready to be drawn: a small scene, and the words in it.

use super::highlight::{Focus, SpokenWord};
use super::look::Reveal;
use super::screen::{Page, Screen};
use crate::playback::{Scratch, StackedPreset, Timeline, TimelineSpec};
use crate::preset::Phase;
use crate::scene::BoundLayer;
use crate::scene::spec::{PresetList, PresetSource};
use crate::text::Layout;
use crate::{AnimationFrameData, Layer, Rect, Result, Scene, SceneSpec};

/// The most of a page's time that its entrance and its exit may take. The rest is for reading.
const ENTRANCE_SHARE: f64 = 0.4;
const EXIT_SHARE: f64 = 0.2;

pub(super) struct Card {
    /// Its one layer is the page, from the page's start.
    pub(super) scene: Scene,
    pub(super) layout: Layout,
    pub(super) words: Vec<SpokenWord>,
}

impl Card {
    /// `canvas` gives the size and the seed.
    pub(super) fn new(page: &Page, screen: &Screen, canvas: &SceneSpec) -> Result<Self> {
        let (look, layout, placement) = (&screen.look, screen.lay_out(page)?, screen.placement(page));
        let (words, duration) = (spoken_words(page, &layout), page.cue.end - page.cue.start);
        let fitted = |list: &PresetList, slot: Phase, asked: Option<f64>, share: f64| -> Result<f64> {
            Ok(asked.map_or_else(|| natural_length(list, slot, &layout), Ok)?.min(share * duration))
        };
        let mut layer = Layer {
            style: screen.style.clone(),
            position: placement.position.map(Into::into),
            anchor: placement.anchor,
            duration: Some(duration),
            entrance: look.entrance.clone(),
            looping: look.looping.clone(),
            exit: look.exit.clone(),
            out_duration: Some(fitted(&look.exit, Phase::Out, look.out_duration, EXIT_SHARE)?),
            ..Layer::markup(&page.cue.markup())
        };
        match look.reveal {
            Reveal::Page => {
                layer.in_duration = Some(fitted(&look.entrance, Phase::In, look.in_duration, ENTRANCE_SHARE)?)
            }
            Reveal::Word => layer.word_times = Some(reveal_times(&layout, &words)),
        }
        // The scene outlasts the layer, or the exit would be moved onto a grid of frames that is not the output's.
        let mut spec =
            SceneSpec::new().seed(canvas.seed).duration((duration + 1.0).min(crate::limits::SECONDS)).layer(layer);
        (spec.size, spec.fps) = (canvas.size, crate::FrameRate::new(1, 1)?);
        Ok(Self { scene: spec.build_with(&screen.fonts)?, layout, words })
    }

    pub(super) fn layer(&self) -> &BoundLayer {
        &self.scene.layers()[0]
    }

    /// Each character's frame data, `time` seconds after the page's start.
    pub(super) fn pose(&self, screen: &Screen, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        self.layer().timeline.evaluate(time.max(0.0), scratch, frame);
        screen.look.highlight.apply(&self.layout, &self.words, time.max(0.0), frame);
    }

    /// Where the highlight's box is, if the look has one.
    pub(super) fn box_focus(&self, screen: &Screen, time: f64) -> Option<Focus> {
        screen.look.highlight.box_color.and(screen.look.highlight.focus(&self.words, time))
    }
}

/// The seconds that the presets of a slot take on this text.
fn natural_length(list: &PresetList, slot: Phase, layout: &Layout) -> Result<f64> {
    let stack = list.0.iter().filter_map(|source| match source {
        PresetSource::Inline(preset) => Some(StackedPreset { preset, slot, span: None }),
        PresetSource::Reference(_) => None,
    });
    Ok(Timeline::new(&layout.characters, &TimelineSpec { stack: stack.collect(), ..TimelineSpec::default() })?
        .extent()
        .length)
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
