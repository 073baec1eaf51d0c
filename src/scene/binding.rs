//! A layer's presets, loaded and bound to its characters.

use std::collections::HashMap;
use std::ops::Range;

use super::budget::Budget;
use super::spec::PresetSource;
use super::{Layer, LayerContent, SceneSpec};
use crate::assets::Loader;
use crate::playback::{Pace, StackedPreset, Timeline, TimelineSpec};
use crate::preset::{Phase, Preset};
use crate::text::{Layout, Tag};
use crate::{Error, Result, Warning};

/// Every preset that a layer names, loaded.
pub(super) struct LayerPresets {
    /// Each once, however many tags name it.
    pub(super) presets: Vec<Preset>,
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
        let mut loaded = Self { presets: Vec::new(), stack: Vec::new(), clips: Vec::new() };
        let load = |source: &PresetSource| source.load(&spec.origin.folder, loader);
        for (field, list, slot) in layer.preset_lists() {
            for (index, source) in list.0.iter().enumerate() {
                let preset = load(source).map_err(|error| list.locate(error, index).within(field))?;
                let slot = slot.unwrap_or(preset.phase());
                let preset = loaded.keep(preset, budget)?;
                loaded.stack.push((preset, slot, None));
            }
        }
        loaded.stack.sort_by_key(|&(_, slot, _)| slot as u8);
        let mut by_tag = HashMap::new();
        for span in content.layout().into_iter().flat_map(|layout| &layout.spans) {
            let key = (&span.tag.name, &span.tag.arguments);
            let preset = match by_tag.get(&key) {
                Some(&known) => known,
                None => loaded
                    .keep(tag_preset(spec, &span.tag, loader).map_err(|error| locate_tag(error, &span.tag))?, budget)?,
            };
            by_tag.insert(key, preset);
            loaded.stack.push((preset, loaded.presets[preset].phase(), Some(span.characters.clone())));
        }
        for (index, clip) in layer.clips.iter().enumerate() {
            let preset = load(clip.preset()).map_err(|error| error.within("preset").within(index).within("clips"))?;
            let preset = loaded.keep(preset, budget)?;
            loaded.clips.push(preset);
        }
        let stacked = loaded.stack.iter().map(|(preset, _, span)| (*preset, span.as_ref().map(Range::len)));
        for (preset, characters) in stacked.chain(loaded.clips.iter().map(|&preset| (preset, None))) {
            budget.add_binding(&loaded.presets[preset], characters.unwrap_or(content.characters().len()))?;
        }
        Ok(loaded)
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

    fn keep(&mut self, preset: Preset, budget: &mut Budget) -> Result<usize> {
        budget.add_preset(&preset)?;
        self.presets.push(preset);
        Ok(self.presets.len() - 1)
    }

    pub(super) fn bind(&self, layer: &Layer, content: &LayerContent, seed: u64) -> Result<Timeline> {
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
                .map(|(&preset, clip)| clip.0.with_preset(&self.presets[preset]))
                .collect(),
        };
        Timeline::new(content.characters(), &spec)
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
