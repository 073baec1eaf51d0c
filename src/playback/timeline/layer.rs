//! One layer's animation, as a pure function of its time.

use glam::Vec2;

use super::mixed::MixedClip;
use super::slots::{StackedClip, delay_span_entrances, fit_slot, slot_length};
use super::spec::{Binder, TimelineSpec};
use super::stack::stack;
use crate::animation::{Clip, ScrambleSet};
use crate::audio::Levels;
use crate::curve::{INSTANT, is_whole_periods, round_time};
use crate::expression::Reads;
use crate::message::{Term, message};
use crate::playback::custom::BlendIds;
use crate::playback::mixer::{Mixer, scratch_frames};
use crate::playback::weights::ClipWeight;
use crate::playback::{Event, TimedEvent, Waited};
use crate::preset::{Phase, TrackType, TrackTypes};
use crate::{AnimationFrameData, Character, Error, Result};

/// The hold between an entrance and an exit, in seconds, where none is given.
const DEFAULT_HOLD: f64 = 1.0;

/// A [`TimelineSpec`] bound to a text. All times are in seconds from the layer's start.
#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub(super) mixed: Vec<MixedClip>,
    pub(super) stack: Vec<StackedClip>,
    blend_ids: BlendIds,
    hold: Option<f64>,
    /// When what enters without a clip has arrived: marks, keys, a group's layers.
    arrival: Option<f64>,
    /// When the last of the texts that follow its own has arrived.
    changes_end: Option<f64>,
    /// The period of those, if they go round with nothing before or after.
    cycle: Option<f64>,
    /// When a dialogue waits.
    waits: Vec<f64>,
    /// The size of the cell that each character turns about, in px.
    pub(super) cell_sizes: Vec<Vec2>,
}

/// How long a layer lasts if nothing else decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    /// In seconds. It is 0 for still text.
    pub(crate) length: f64,
    /// Whether it has loops and nothing else.
    pub(crate) is_loop: bool,
    /// Whether it is a loop whose end leads into its start.
    pub(crate) is_seamless: bool,
}

/// One thread's scratch space. It serves any timeline.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    mixer: Mixer,
    pub(super) sample: Vec<AnimationFrameData>,
    whole: Vec<AnimationFrameData>,
    /// For the other text in a change.
    pub(crate) other: Vec<AnimationFrameData>,
    /// Loops run on while a dialogue waits.
    pub(crate) waited: Waited,
}

impl Timeline {
    /// The exits take no part until [`ending`](Self::ending) has placed them.
    pub(crate) fn new(characters: &[Character], spec: &TimelineSpec) -> Result<Self> {
        spec.check(characters)?;
        let binder = Binder::new(spec, characters);
        let mixed = binder.mixed()?;
        let mut stack: Vec<_> = binder.stack()?.into_iter().map(|(clip, slot)| StackedClip::new(clip, slot)).collect();
        if !binder.paces_spans() {
            delay_span_entrances(&mut stack, characters.len());
        }
        for (slot, seconds) in [(Phase::In, spec.in_duration), (Phase::Out, spec.out_duration)] {
            seconds.into_iter().for_each(|seconds| fit_slot(&mut stack, slot, seconds));
        }
        for cued in &spec.cued {
            stack.push(binder.cued(cued)?);
        }
        let blend_ids = BlendIds::of(mixed.iter().map(|item| &*item.clip))?;
        let cell_sizes = characters.iter().map(|character| character.joint_cell.size()).collect();
        Ok(Self {
            mixed,
            stack,
            blend_ids,
            hold: spec.hold,
            arrival: None,
            changes_end: None,
            cycle: None,
            waits: Vec::new(),
            cell_sizes,
        })
    }

    /// Has its entrance last until `time` at least.
    pub(crate) fn arrive_at(&mut self, time: f64) {
        self.arrival = Some(self.arrival.map_or(time, |known| known.max(time)));
    }

    /// Undoes every [`arrive_at`](Self::arrive_at).
    pub(crate) fn forget_arrival(&mut self) {
        self.arrival = None;
    }

    /// Gives its expressions the `sound`, which is on its own clock. No mixer may hold its clips yet.
    pub(crate) fn set_sound(&mut self, sound: &Levels) {
        let bound = self.mixed.iter_mut().map(|it| &mut it.clip).chain(self.stack.iter_mut().map(|it| &mut it.clip));
        bound.filter_map(std::sync::Arc::get_mut).for_each(|bound| bound.clip.set_sound(sound));
    }

    /// Has its entrance last until the `end` of its layer's changes, if they have one, and then `hold` for so many seconds.
    pub(crate) fn set_changes(&mut self, end: Option<f64>, hold: f64) {
        (self.changes_end, self.hold) = (end, Some(hold));
    }

    /// Has it last as a loop of this `period` does, or as many of those as its own loops need. Gives that length.
    pub(crate) fn set_cycle(&mut self, period: f64) -> f64 {
        let length = period * (slot_length(&self.stack, Phase::Loop).unwrap_or(0.0) / period).round().max(1.0);
        self.fit_loops(length);
        *self.cycle.insert(length)
    }

    /// Changes the speed of each loop, so that it repeats a whole number of times in `length`.
    pub(crate) fn fit_loops(&mut self, length: f64) {
        for item in self.stack.iter_mut().filter(|item| item.slot == Phase::Loop && item.clip.duration > INSTANT) {
            item.stretch = length / (length / item.clip.duration).round().max(1.0) / item.clip.duration;
        }
    }

    /// Starts its entrances so many seconds later.
    pub(crate) fn delay_entrances(&mut self, seconds: f64) {
        self.stack.iter_mut().filter(|item| item.slot == Phase::In).for_each(|item| item.start += seconds);
    }

    /// Has a dialogue wait `before` seconds ahead of the reveal of each of `characters`, or else at the entrance's end.
    pub(crate) fn set_waits(&mut self, characters: &[usize], before: f64) {
        let revealed = self.reveal_times();
        let time =
            |&character: &usize| revealed.get(character).map_or(self.entrance_end(), |time| (time - before).max(0.0));
        self.waits = characters.iter().map(time).collect();
    }

    /// When the first of its exits starts, once they are placed.
    pub(crate) fn exit_start(&self) -> Option<f64> {
        self.stack.iter().filter(|item| item.slot == Phase::Out).map(|item| item.start).reduce(f64::min)
    }

    /// How long its exits take, if it has any.
    pub(crate) fn exit_length(&self) -> Option<f64> {
        slot_length(&self.stack, Phase::Out)
    }

    /// The fields that any of its clips animates.
    pub(crate) fn fields(&self) -> TrackTypes {
        self.clips().map(Clip::fields).fold(TrackTypes::NONE, TrackTypes::union)
    }

    /// Whether it only moves, colours and blurs characters.
    pub(crate) fn is_rigid(&self) -> bool {
        use TrackType::*;
        let is_rigid = |field| {
            matches!(
                field,
                Opacity | Rotation | Translation | Scale | Shear | Pivot | RotationX | RotationY | PathOffset
            ) || matches!(field, Color | FillColor | StrokeColor | Shine | ImageOffset | Blur)
                || matches!(field, ShadowOffset | ShadowColor | ShadowBlur)
        };
        let mut bound = self.mixed.iter().map(|item| &item.clip).chain(self.stack.iter().map(|item| &item.clip));
        self.fields().iter().all(is_rigid) && bound.all(|clip| clip.custom_tracks.is_empty())
    }

    /// Its natural length.
    pub(crate) fn extent(&self) -> Extent {
        let [entrance, looped, exit] = [Phase::In, Phase::Loop, Phase::Out].map(|slot| slot_length(&self.stack, slot));
        let entrance = entrance.into_iter().chain(self.arrival).chain(self.changes_end).reduce(f64::max);
        let looped = looped.into_iter().chain(self.cycle).reduce(f64::max);
        let hold = self.hold.unwrap_or(if entrance.is_some() && exit.is_some() { DEFAULT_HOLD } else { 0.0 });
        let staged = entrance.unwrap_or(0.0) + hold + exit.unwrap_or(0.0);
        let last_mixed = self.mixed.iter().filter_map(MixedClip::end).reduce(f64::max);
        let cycle = self.mixed.iter().map(MixedClip::first_cycle_end).reduce(f64::max).filter(|_| last_mixed.is_none());
        let length = [looped, last_mixed, cycle].into_iter().flatten().fold(staged, f64::max);

        let is_loop = entrance.or(exit).or(last_mixed).is_none() && looped.or(cycle).is_some();
        let divides = |period: f64| is_whole_periods(length, period);
        let is_seamless = is_loop
            && self.clips().all(Clip::is_seamless)
            && self.cycle.is_none_or(divides)
            && self.stack.iter().all(|item| item.recurrence.is_some() || divides(item.duration()))
            && self.mixed.iter().all(|item| item.is_steady() && divides(item.first_cycle_end()));
        Extent { length, is_loop, is_seamless }
    }

    /// Makes the exits end at `exit_end`, in a layer that lasts `duration`.
    pub(crate) fn ending(mut self, duration: f64, exit_end: f64) -> Result<Self> {
        let exit = slot_length(&self.stack, Phase::Out).unwrap_or(0.0);
        if exit > duration + INSTANT {
            let [exit, duration] = [exit, duration].map(round_time);
            return Err(Error::input(format!("the exit takes {exit} s, but its layer lasts only {duration} s"))
                .with_help_message(message![
                    "make the duration longer, or shorten the exit with ",
                    Term::Field("out_duration")
                ]));
        }
        // Keys may go on to the very end, as in a slow zoom.
        self.arrival = self.arrival.map(|time| time.min(exit_end - exit).max(0.0));
        self.place_exits(exit_end);
        Ok(self)
    }

    fn place_exits(&mut self, end: f64) {
        for item in self.stack.iter_mut().filter(|item| item.slot == Phase::Out) {
            item.start = end - item.duration();
        }
    }

    /// With exits that end at `exit_end`, and no change of text that starts from `until` on. Either may be infinite.
    pub(crate) fn retimed(&self, exit_end: f64, until: f64) -> Self {
        let mut timeline = self.clone();
        timeline.place_exits(exit_end);
        timeline.stack.iter_mut().filter_map(|item| item.recurrence.as_mut()).for_each(|it| it.until = until);
        timeline
    }

    /// When all but its exits have come to rest: never, if it has a loop or follows the time or a sound.
    pub(crate) fn rest_time(&self) -> f64 {
        let loops = self
            .stack
            .iter()
            .any(|item| item.slot == Phase::Loop && item.recurrence.is_none() && item.duration() > 0.0);
        if loops || self.clips().any(|clip| clip.reads().any(Reads::TIME | Reads::SOUND)) {
            return f64::INFINITY;
        }
        self.mixed.iter().map(|item| item.end().unwrap_or(f64::INFINITY)).fold(self.entrance_end(), f64::max)
    }

    /// Overwrites `out`, which has a place for each character, with the frame data at `time`.
    pub(crate) fn evaluate(&self, time: f64, scratch: &mut Scratch, out: &mut [AnimationFrameData]) {
        let (lead, Scratch { mixer, sample, .. }) = (scratch.waited.in_all, scratch);
        let mut active = self.stack.iter().filter_map(|item| Some((&item.clip, item.time_at(time, lead)?))).peekable();
        mixer.clear();
        if !self.mixed.is_empty() {
            self.mixed
                .iter()
                .for_each(|item| item.add_to(mixer, if item.end().is_none() { time + lead } else { time }));
        } else if let Some((clip, time)) = active.next_if(|(clip, _)| clip.custom_tracks.is_empty()) {
            // On the rest pose a clip is just itself, and alone in a mix it is evaluated in place.
            mixer.add(clip, time, ClipWeight::FULL);
        }
        mixer.mix(&self.blend_ids, out);

        for (clip, time) in active {
            let sample = scratch_frames(sample, clip.span.len());
            clip.evaluate(time, sample);
            let fields = clip.fields.with(TrackType::Opacity);
            for (index, top) in clip.span.clone().zip(&*sample) {
                stack(&mut out[index], top, fields, self.cell_sizes[index]);
            }
            if !clip.custom_tracks.is_empty() {
                mixer.clear();
                mixer.add(clip, time, ClipWeight::FULL);
                mixer.apply_to_characters(&clip.custom_tracks, out);
            }
        }
    }

    /// As [`evaluate`](Self::evaluate), for the characters from `first` on that `out` has room for.
    pub(crate) fn evaluate_part(&self, time: f64, first: usize, scratch: &mut Scratch, out: &mut [AnimationFrameData]) {
        let (count, end) = (self.cell_sizes.len(), first + out.len());
        if out.len() == count {
            return self.evaluate(time, scratch, out);
        }
        if !self.mixed.is_empty() || self.stack.iter().any(|item| !item.clip.custom_tracks.is_empty()) {
            let mut whole = std::mem::take(&mut scratch.whole);
            self.evaluate(time, scratch, scratch_frames(&mut whole, count));
            out.copy_from_slice(&whole[first..end]);
            scratch.whole = whole;
            return;
        }
        out.fill(AnimationFrameData::IDENTITY);
        let lead = scratch.waited.in_all;
        for (clip, time) in self.stack.iter().filter_map(|item| Some((&item.clip, item.time_at(time, lead)?))) {
            let part = clip.span.start.max(first)..clip.span.end.min(end);
            let sample = scratch_frames(&mut scratch.sample, part.len());
            clip.clip.evaluate_part(time, part.start - clip.span.start, sample);
            for (index, top) in part.zip(&*sample) {
                stack(&mut out[index - first], top, clip.fields.with(TrackType::Opacity), self.cell_sizes[index]);
            }
        }
    }

    /// When the entrances have finished.
    pub(crate) fn entrance_end(&self) -> f64 {
        let mixed = self.mixed_entrances().filter_map(|item| item.first_reaches(item.clip.duration));
        mixed.chain(slot_length(&self.stack, Phase::In)).chain(self.arrival).chain(self.changes_end).fold(0.0, f64::max)
    }

    /// When each character is revealed. One that is never hidden is revealed at 0.
    pub(crate) fn reveal_times(&self) -> Vec<f64> {
        let stacked = self
            .stack
            .iter()
            .filter(|item| item.slot == Phase::In)
            .flat_map(|item| item.clip.reveal_times().map(|(index, position)| (index, item.layer_time(position))));
        let mixed = self.mixed_entrances().flat_map(|item| {
            item.clip.reveal_times().filter_map(|(index, position)| Some((index, item.first_reaches(position)?)))
        });
        let mut revealed = vec![0.0_f64; self.cell_sizes.len()];
        stacked.chain(mixed).for_each(|(index, time)| revealed[index] = revealed[index].max(time));
        revealed
    }

    /// Each character's reveal, in order, then any waits, and then the entrances' end.
    pub(crate) fn events(&self) -> Vec<TimedEvent> {
        let mut events = TimedEvent::reveals(self.reveal_times().into_iter().enumerate());
        events.extend(self.waits.iter().map(|&time| TimedEvent::new(time, Event::Wait)));
        events.push(TimedEvent::new(self.entrance_end(), Event::Finished));
        events
    }

    fn mixed_entrances(&self) -> impl Iterator<Item = &MixedClip> {
        self.mixed.iter().filter(|item| item.clip.clip.phase() == Phase::In)
    }

    /// All its clips.
    pub(crate) fn clips(&self) -> impl Iterator<Item = &Clip> {
        let bound = self.mixed.iter().map(|item| &item.clip).chain(self.stack.iter().map(|item| &item.clip));
        bound.map(|bound| &bound.clip)
    }

    /// The sets that its scrambles draw from, each once.
    pub(crate) fn scramble_sets(&self) -> Vec<ScrambleSet> {
        let mut sets: Vec<ScrambleSet> = self.clips().filter_map(Clip::scramble_set).collect();
        sets.sort();
        sets.dedup();
        sets
    }
}
