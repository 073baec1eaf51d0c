//! What a scene's sound decides: its length, and when words enter.

use std::path::PathBuf;

use super::layout::Placed;
use super::schedule::{Span, schedule};
use super::spec::{FlatLayer, Layer, SceneSpec, lineage};
use crate::assets::Loader;
use crate::audio::{self, Levels};
use crate::input::check_range;
use crate::playback::Timeline;
use crate::{Character, Error, Result, Warning, WarningKind, limits};

/// Seconds between beats where a sound has too few to tell.
const USUAL_BEAT: f64 = 0.5;

impl SceneSpec {
    /// Its sound, as a path for its loader.
    pub(crate) fn audio_path(&self) -> Option<PathBuf> {
        self.get_audio().map(|path| self.origin.folder.join(path))
    }
}

pub(super) fn load(spec: &SceneSpec, loader: &Loader) -> Result<Levels> {
    let Some(path) = spec.audio_path() else { return Ok(Levels::default()) };
    let whole = audio::load(loader, &path).map_err(|error| error.within("audio"))?;
    if spec.audio_start >= whole.duration() {
        let message = format!("{} ends at {:.2} s, before the scene would start", path.display(), whole.duration());
        return Err(Error::input(message).with_help("start earlier in it").within("audio_start"));
    }
    Ok(whole.starting_at(spec.audio_start))
}

/// The sound's length, if that is to be the scene's: where it is the longer, and no layer has an end of its own.
pub(super) fn length(levels: &Levels, spans: &[Span], timelines: &[Timeline], camera_end: f64) -> Option<f64> {
    let is_open = |(span, timeline): (&Span, &Timeline)| {
        span.duration.is_none()
            && timeline.exit_length().is_none()
            && (span.extent.is_loop || span.start + span.extent.length < levels.duration())
    };
    (levels.duration() > camera_end && spans.iter().zip(timelines).all(is_open)).then(|| levels.duration())
}

/// The layers of a scene, as [`schedule`] needs them.
pub(super) struct Scheduling<'a> {
    pub(super) layers: &'a [FlatLayer],
    pub(super) placed: &'a [Placed],
    pub(super) crossings: &'a [Option<f64>],
    pub(super) levels: &'a Levels,
}

impl Scheduling<'_> {
    /// Schedules the layers, with their `word_beats` turned into `word_times`. `bind` gives a layer a new timeline.
    ///
    /// In a sequence a layer's beats depend on its start, and the next one's start on those, so they are settled in turn.
    pub(super) fn run(
        &self,
        timelines: &mut [Timeline],
        warnings: &mut Vec<Warning>,
        mut bind: impl FnMut(usize, &Layer) -> Result<Timeline>,
    ) -> Result<Vec<Span>> {
        let layers = self.layers;
        let mut spans = schedule(layers, self.placed, timelines, self.crossings);
        let mut is_in_order = true;
        for (index, step) in self.steps()? {
            let is_in_sequence = lineage(layers, index).any(|it| layers[it].spec.sequence.is_some());
            if is_in_sequence && !std::mem::replace(&mut is_in_order, true) {
                spans = schedule(layers, self.placed, timelines, self.crossings);
            }
            let words = self.placed[index].content.units().chunk_by(Character::is_in_word_of).count();
            let (times, has_beats) = word_times(&self.levels.starting_at(spans[index].start), step, words);
            if !has_beats {
                let context = layers[index].context(layers.len());
                let message = format!("{context}the sound has too few beats for all the words; the rest enter evenly");
                warnings.push(Warning::new(WarningKind::LikelyMistake, message));
            }
            let timed = Layer { word_times: Some(times), ..Layer::clone(&layers[index].spec) };
            timelines[index] = bind(index, &timed).map_err(|error| layers[index].path.locate(error))?;
            // A group has been told when its layers arrive.
            for group in lineage(layers, index).skip(1) {
                timelines[group].forget_arrival();
            }
            is_in_order = false;
        }
        Ok(if is_in_order { spans } else { schedule(layers, self.placed, timelines, self.crossings) })
    }

    /// The index and the `word_beats` of each layer that has them and a sound to follow.
    fn steps(&self) -> Result<Vec<(usize, f64)>> {
        let mut steps = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let Some(step) = layer.spec.word_beats else { continue };
            let refuse = |message: String, help| Err(Error::input(message).with_help(help).within("word_beats"));
            let checked = if layer.spec.word_times.is_some() {
                refuse("`word_beats` and `word_times` both say when words enter".into(), "keep one")
            } else if steps.len() == limits::LAYERS {
                refuse(format!("more than {} layers have `word_beats`", limits::LAYERS), "use fewer")
            } else {
                check_range("word_beats", step, 0.125..=64.0)
            };
            checked.map_err(|error| layer.path.locate(error))?;
            steps.extend(self.levels.has_sound().then_some((index, step)));
        }
        Ok(steps)
    }
}

/// The times of so many `words`, `step` beats apart from the first beat on, and whether there were beats for all.
fn word_times(levels: &Levels, step: f64, words: usize) -> (Vec<f64>, bool) {
    let needed = (words.saturating_sub(1) as f64 * step).ceil() as usize + 1;
    let beats: Vec<f64> = levels.beats().take(needed).collect();
    let last_gap = beats.last_chunk().map_or(USUAL_BEAT, |[before, last]| last - before);
    let beat = |index: usize| match beats.last() {
        Some(last) => beats.get(index).copied().unwrap_or_else(|| last + (index + 1 - beats.len()) as f64 * last_gap),
        None => index as f64 * last_gap,
    };
    let time = |word: usize| {
        let place = word as f64 * step;
        beat(place as usize) + place.fract() * (beat(place as usize + 1) - beat(place as usize))
    };
    ((0..words).map(time).collect(), beats.len() == needed || words == 0)
}
