//! A layer's presets, loaded and bound to its characters.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use super::spec::PresetSource;
use super::{Layer, LayerContent, SceneSpec};
use crate::assets::Loader;
use crate::paint::Mark;
use crate::playback::{Pace, StackedPreset, Timeline, TimelineSpec};
use crate::preset::{Phase, Preset};
use crate::text::{Layout, Tag};
use crate::{Error, Result, Warning, WarningKind, limits};

/// Seconds from a `<wait>` to the reveal of the next character.
const WAIT_GAP: f64 = 1e-3;

/// Every preset that a layer names, loaded.
pub(super) struct LayerPresets {
    /// Each once, however many tags name it.
    pub(super) presets: Vec<Arc<Preset>>,
    pub(super) marks: Vec<Mark>,
    /// An index into `presets`, its slot, and the characters that it covers if not all.
    stack: Vec<(usize, Phase, Option<Range<usize>>)>,
    /// For each of the layer's clips, an index into `presets`.
    clips: Vec<usize>,
    /// Whether it is for a text that its layer changes to, which has no pace.
    is_later: bool,
}

impl LayerPresets {
    pub(super) fn load(
        spec: &SceneSpec,
        layer: &Layer,
        content: &LayerContent,
        loader: &Loader,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut loaded =
            Self { presets: Vec::new(), marks: Vec::new(), stack: Vec::new(), clips: Vec::new(), is_later: false };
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
            budget.add_copies(&loaded.presets[preset], content.characters().len(), spec.shutter().offsets().count())?;
        }
        Ok(loaded)
    }

    /// Drops the entrances that only its layer's first text has. One that `repeats_tags` drops theirs too.
    pub(super) fn keep_for_later_text(&mut self, repeats_tags: bool) {
        self.stack.retain(|(_, slot, span)| *slot != Phase::In || span.is_some() && !repeats_tags);
        self.is_later = true;
        for mark in self.marks.iter_mut().filter(|_| repeats_tags) {
            (mark.delay, mark.duration) = (0.0, 0.0);
        }
    }

    /// Starts its tags' entrances and its marks so many seconds later.
    pub(super) fn delay(&mut self, timeline: &mut Timeline, seconds: f64) {
        timeline.delay_entrances(seconds);
        self.marks.iter_mut().filter(|mark| mark.duration > 0.0).for_each(|mark| mark.start += seconds);
    }

    pub(super) fn tag_count(&self) -> usize {
        self.stack.iter().filter(|(.., span)| span.is_some()).count()
    }

    /// Their likely mistakes, each in the slot that it plays in, on a layer with this `content`.
    pub(super) fn warnings(&self, content: &LayerContent) -> Vec<Warning> {
        let has_copies = self.presets.iter().any(|preset| preset.copies().len() > 0);
        let on_group = (has_copies && matches!(content, LayerContent::Group(_))).then(|| {
            Warning::new(
                WarningKind::LikelyMistake,
                "a preset's copies are not drawn for a group; put it on the group's layers",
            )
        });
        let characters = content.units().len();
        let slots: HashMap<usize, Phase> = self.stack.iter().map(|&(preset, slot, _)| (preset, slot)).collect();
        self.presets
            .iter()
            .enumerate()
            .flat_map(|(index, preset)| preset.warnings_in(slots.get(&index).copied(), characters > 1))
            .chain(on_group)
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
        let mut spec = TimelineSpec {
            seed,
            stack: self.stack.iter().map(stacked).collect(),
            cued: Vec::new(),
            in_duration: layer.in_duration,
            out_duration: layer.out_duration,
            hold: layer.hold,
            pace: if self.is_later { Pace::default() } else { pace(layer, content.layout()) },
            clips: self
                .clips
                .iter()
                .zip(&layer.clips)
                .map(|(&preset, clip)| clip.0.with_preset(&*self.presets[preset]))
                .collect(),
        };
        let mut timeline = Timeline::new(content.units(), &spec)?;
        if let Some(layout) = content.layout().filter(|layout| !layout.waits.is_empty() && !self.is_later) {
            // The letters before a wait land first, or they would stand still half way.
            let last_reveal = timeline.reveal_times().into_iter().fold(0.0, f64::max);
            let landing = (timeline.entrance_end() - last_reveal - layout.last_pause).max(0.0);
            let pause = |&at: &usize| (at, 2.0 * WAIT_GAP + if at > 0 { landing } else { 0.0 });
            spec.pace.pauses.extend(layout.waits.iter().filter(|&&at| at < layout.characters.len()).map(pause));
            timeline = Timeline::new(content.units(), &spec)?;
            timeline.set_waits(&layout.waits, WAIT_GAP);
        }
        self.time_marks(&mut timeline);
        Ok(timeline)
    }

    /// One hand draws them in turn, each once its words have landed.
    fn time_marks(&mut self, timeline: &mut Timeline) {
        /// Seconds from a letter's reveal until it has all but arrived.
        const LANDING: f64 = 0.45;
        if self.marks.is_empty() {
            return;
        }
        let (revealed, entrance_end, mut free) = (timeline.reveal_times(), timeline.entrance_end(), 0.0f64);
        for mark in &mut self.marks {
            let last = revealed[mark.characters.clone()].iter().copied().fold(0.0, f64::max);
            mark.start = (last + LANDING).min(entrance_end).max(free) + mark.delay;
            free = mark.start + mark.duration;
        }
        timeline.arrive_at(free);
    }
}

/// The scene's own tags hide built-in presets of the same name.
pub(super) fn tag_preset(spec: &SceneSpec, tag: &Tag, loader: &Loader) -> Result<Preset> {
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
