//! A layer's presets, loaded and bound to its characters.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use super::spec::PresetSource;
use super::{Layer, LayerContent, SceneSpec};
use crate::assets::Loader;
use crate::paint::Mark;
use crate::playback::{Event, Pace, StackedPreset, Timeline, TimelineSpec};
use crate::preset::{Phase, Preset};
use crate::text::{Layout, Tag};
use crate::{Error, Result, Warning, limits};

/// Every preset that a layer names, loaded.
pub(super) struct LayerPresets {
    /// Each once, however many tags name it.
    pub(super) presets: Vec<Arc<Preset>>,
    pub(super) marks: Vec<Mark>,
    /// An index into `presets`, its slot, and the characters that it covers if not all.
    stack: Vec<(usize, Phase, Option<Range<usize>>)>,
    /// For each of the layer's clips, an index into `presets`.
    clips: Vec<usize>,
}

impl LayerPresets {
    pub(super) fn load(
        spec: &SceneSpec,
        layer: &Layer,
        content: &LayerContent,
        loader: &Loader,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut loaded = Self { presets: Vec::new(), marks: Vec::new(), stack: Vec::new(), clips: Vec::new() };
        let load = |source: &PresetSource, budget: &mut Budget| {
            let name = if let PresetSource::Reference(name) = source { Some(name) } else { None };
            if let Some(known) = name.and_then(|name| budget.presets.get(name)) {
                return Ok(known.clone());
            }
            let preset = Arc::new(source.load(&spec.origin.folder, loader)?);
            budget.presets.extend(name.map(|name| (name.clone(), preset.clone())));
            budget.add_preset(&preset).map(|()| preset)
        };
        for (field, list, slot) in layer.preset_lists() {
            for (index, source) in list.0.iter().enumerate() {
                let preset = load(source, budget).map_err(|error| list.locate(error, index).within(field))?;
                let slot = slot.unwrap_or(preset.phase());
                let preset = loaded.keep(preset);
                loaded.stack.push((preset, slot, None));
            }
        }
        loaded.stack.sort_by_key(|&(_, slot, _)| slot as u8);
        let mut by_tag = HashMap::new();
        for (layout, span) in content.layout().into_iter().flat_map(|it| it.spans.iter().map(move |span| (it, span))) {
            let is_own = spec.tags.contains_key(&span.tag.name);
            let mark = (!is_own).then(|| Mark::of(&span.tag, span.characters.clone(), layout, &layer.style, spec.seed));
            if let Some(mark) = mark.transpose().map_err(|error| locate_tag(error, &span.tag))?.flatten() {
                loaded.marks.extend((!mark.characters.is_empty()).then_some(mark));
                if loaded.marks.len() > limits::MARKS {
                    let error = Error::input(format!("the text has more than {} marks", limits::MARKS));
                    return Err(locate_tag(error.with_help("mark fewer words"), &span.tag));
                }
                continue;
            }
            let key = (&span.tag.name, &span.tag.arguments);
            let preset = match by_tag.get(&key) {
                Some(&known) => known,
                None => {
                    let preset = tag_preset(spec, &span.tag, loader).map_err(|error| locate_tag(error, &span.tag))?;
                    budget.add_preset(&preset)?;
                    loaded.keep(Arc::new(preset))
                }
            };
            by_tag.insert(key, preset);
            loaded.stack.push((preset, loaded.presets[preset].phase(), Some(span.characters.clone())));
        }
        for (index, clip) in layer.clips.iter().enumerate() {
            let preset =
                load(clip.preset(), budget).map_err(|error| error.within("preset").within(index).within("clips"))?;
            let preset = loaded.keep(preset);
            loaded.clips.push(preset);
        }
        let stacked = loaded.stack.iter().map(|(preset, _, span)| (*preset, span.as_ref().map(Range::len)));
        for (preset, characters) in stacked.chain(loaded.clips.iter().map(|&preset| (preset, None))) {
            budget.add_binding(&loaded.presets[preset], characters.unwrap_or(content.units().len()))?;
        }
        Ok(loaded)
    }

    pub(super) fn tag_count(&self) -> usize {
        self.stack.iter().filter(|(.., span)| span.is_some()).count()
    }

    /// Their likely mistakes, each in the slot that it plays in, on so many `characters`.
    pub(super) fn warnings(&self, characters: usize) -> Vec<Warning> {
        let slots: HashMap<usize, Phase> = self.stack.iter().map(|&(preset, slot, _)| (preset, slot)).collect();
        self.presets
            .iter()
            .enumerate()
            .flat_map(|(index, preset)| preset.warnings_in(slots.get(&index).copied(), characters > 1))
            .collect()
    }

    fn keep(&mut self, preset: Arc<Preset>) -> usize {
        self.presets.push(preset);
        self.presets.len() - 1
    }

    /// Its marks get their times too.
    pub(super) fn bind(&mut self, layer: &Layer, content: &LayerContent, seed: u64) -> Result<Timeline> {
        let stacked = |(preset, slot, span): &(usize, Phase, Option<Range<usize>>)| StackedPreset {
            preset: &self.presets[*preset],
            slot: *slot,
            span: span.clone(),
        };
        let spec = TimelineSpec {
            seed,
            stack: self.stack.iter().map(stacked).collect(),
            cued: Vec::new(),
            in_duration: layer.in_duration,
            out_duration: layer.out_duration,
            hold: layer.hold,
            pace: pace(layer, content.layout()),
            clips: self
                .clips
                .iter()
                .zip(&layer.clips)
                .map(|(&preset, clip)| clip.0.with_preset(&*self.presets[preset]))
                .collect(),
        };
        let mut timeline = Timeline::new(content.units(), &spec)?;
        self.time_marks(&mut timeline, content.units().len());
        Ok(timeline)
    }

    /// One hand draws them in turn, each once its words have landed.
    fn time_marks(&mut self, timeline: &mut Timeline, characters: usize) {
        /// Seconds from a letter's reveal until it has all but arrived.
        const LANDING: f64 = 0.45;
        if self.marks.is_empty() {
            return;
        }
        let (mut revealed, entrance_end, mut free) = (vec![0.0; characters], timeline.entrance_end(), 0.0f64);
        for timed in timeline.events() {
            if let Event::CharacterRevealed { character } = timed.event {
                revealed[character] = timed.time;
            }
        }
        for mark in &mut self.marks {
            let last = revealed[mark.characters.clone()].iter().copied().fold(0.0, f64::max);
            mark.start = (last + LANDING).min(entrance_end).max(free) + mark.delay;
            free = mark.start + mark.duration;
        }
        timeline.arrive_at(free);
    }
}

/// The scene's own tags hide built-in presets of the same name.
fn tag_preset(spec: &SceneSpec, tag: &Tag, loader: &Loader) -> Result<Preset> {
    match spec.tags.get(&tag.name) {
        Some(source) => source
            .load(&spec.origin.folder, loader)
            .map_err(|error| spec.locate(error.within(&*tag.name).within("tags")))?,
        None => Preset::load_in(tag.name.as_ref(), "".as_ref(), loader)?,
    }
    .with_arguments(&tag.arguments)
}

fn locate_tag(error: Error, tag: &Tag) -> Error {
    match &tag.place {
        Some(place) => error.at(place.clone()).within("text"),
        None => error.within("text"),
    }
}

fn pace(layer: &Layer, layout: Option<&Layout>) -> Pace {
    let mut pace = Pace {
        cps: layer.cps,
        punctuation_pause: layer.punctuation_pause,
        word_times: layer.word_times.clone(),
        ..Pace::default()
    };
    for (index, attributes) in layout.iter().flat_map(|layout| layout.attributes.iter().enumerate()) {
        if attributes.pause > 0.0 {
            pace.pauses.push((index, attributes.pause));
        }
        let speed = f64::from(attributes.speed);
        match pace.speeds.last_mut() {
            _ if speed == 1.0 => {}
            Some((span, last)) if span.end == index && *last == speed => span.end += 1,
            _ => pace.speeds.push((index..index + 1, speed)),
        }
    }
    let paused_at_end = layout.filter(|layout| layout.last_pause > 0.0);
    pace.pauses.extend(paused_at_end.map(|layout| (layout.characters.len(), layout.last_pause)));
    pace
}
