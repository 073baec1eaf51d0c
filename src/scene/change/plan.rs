//! Builds the parts of a layer that changes: one for each text, and one for the plates of each change.

use std::sync::Arc;

use glam::Vec2;

use super::actions::{CuedClip, plan};
use super::pairing::Texts;
use super::sequence::{PartKind, Schedule, SequencePart, TextSequence};
use super::style::ChangeStyle;
use super::transition::{Action, NEW, OLD, Transition};
use crate::assets::Loader;
use crate::audio::Levels;
use crate::display::ShapeBuilder;
use crate::paint::{Link, Neighbor, Painter};
use crate::playback::{Recurrence, Timeline};
use crate::scene::binding::LayerPresets;
use crate::scene::budget::Budget;
use crate::scene::content::{GroupContent, LayerContent};
use crate::scene::layer::unshared;
use crate::scene::layout::Placed;
use crate::scene::{BoundLayer, Layer, SceneSpec};
use crate::{AnimationFrameData, Character, Error, Rect, Result};

/// The seconds that a layer stays on each text, unless it says otherwise.
const STAY: f64 = 1.5;

/// A layer's later texts and its changes, before their times are known.
pub(in crate::scene) struct Plan {
    later: Vec<(LayerPresets, Timeline)>,
    changes: Vec<(Transition, Vec<CuedClip>)>,
    stay: f64,
    cycles: bool,
    /// When the first text has entered.
    entrance_end: f64,
}

impl Plan {
    /// There is none for a layer with one text.
    pub(in crate::scene) fn new(
        spec: &SceneSpec,
        layer: &Layer,
        placed: &Placed,
        loader: &Loader,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        if placed.later.is_empty() && layer.change.0.is_empty() {
            return Ok(None);
        }
        let style = ChangeStyle::load(layer, &spec.origin.folder, loader).map_err(|error| error.within("change"))?;
        let Some(first) = placed.content.layout().filter(|_| !placed.later.is_empty()) else { return Ok(None) };
        let mut texts = vec![(first, 0)];
        let mut later = Vec::new();
        for text in &placed.later {
            let mut presets = LayerPresets::load(spec, layer, &text.content, loader, budget)?;
            presets.keep_for_later_text(text.source == texts[texts.len() - 1].1);
            let timeline = presets.bind(layer, &text.content, spec.seed)?;
            later.push((presets, timeline));
            texts.extend(text.content.layout().map(|layout| (layout, text.source)));
        }
        let count = texts.len() - usize::from(!layer.cycle);
        let change = |(old, new): (&(_, usize), &(_, usize))| {
            let (transition, cues) = plan(Texts::new([old.0, new.0], old.1 == new.1), &style, layer, spec.seed)?;
            cues.iter().try_for_each(|(.., cue)| budget.add_tracks(cue.size()))?;
            Ok((transition, cues))
        };
        let changes = texts.iter().zip(texts.iter().cycle().skip(1)).take(count).map(change).collect::<Result<_>>();
        let stay = layer.stay.unwrap_or(STAY);
        let plan = Self {
            later,
            changes: changes.map_err(|error| error.within("change"))?,
            stay,
            cycles: layer.cycle,
            entrance_end: 0.0,
        };
        if plan.schedule().period.is_some_and(|period| period < 1e-3) {
            return Err(Error::input("the cycle takes no time")
                .with_help("give the texts a longer `stay`")
                .within("cycle"));
        }
        Ok(Some(plan))
    }

    fn schedule(&self) -> Schedule {
        let mut end = self.entrance_end;
        // A later text's stay starts once its tags have entered.
        let entrances = [0.0].into_iter().chain(self.later.iter().map(|(_, timeline)| timeline.entrance_end()));
        let time = |((transition, _), entrance): (&(Transition, _), f64)| {
            end += entrance + self.stay + transition.length;
            end - transition.length..end
        };
        let changes = self.changes.iter().zip(entrances).map(time).collect();
        Schedule {
            texts: self.later.len() + 1,
            changes,
            period: self.cycles.then_some(end - self.entrance_end),
            until: f64::INFINITY,
        }
    }

    /// Makes the `first` text's timeline last as long as all the texts need.
    pub(in crate::scene) fn lengthen(&mut self, first: &mut Timeline, layer: &Layer) {
        self.entrance_end = first.entrance_end();
        let (schedule, exit) = (self.schedule(), first.exit_length());
        // The exit that plays is the last text's.
        let longer_exit = self.later.last().and_then(|(_, last)| Some(last.exit_length()? - exit?)).unwrap_or(0.0);
        let last_entrance = self.later.last().map_or(0.0, |(_, last)| last.entrance_end());
        match (schedule.period, schedule.changes.last()) {
            (Some(period), _) if exit.or(layer.hold).is_none() && self.entrance_end == 0.0 => {
                let length = first.set_cycle(period);
                self.later.iter_mut().for_each(|(_, timeline)| timeline.fit_loops(length));
            }
            (Some(period), Some(last)) => {
                let whole = if exit.is_some() { last.start - self.entrance_end } else { period };
                first.set_changes(None, layer.hold.unwrap_or(whole) + longer_exit);
            }
            (_, last) => first
                .set_changes(last.map(|last| last.end + last_entrance), layer.hold.unwrap_or(self.stay) + longer_exit),
        }
    }

    /// Builds the layer with all its parts. `end` places a timeline's exit, and `bind` makes a part of its content.
    pub(in crate::scene) fn build(
        self,
        texts: Vec<LayerContent>,
        first: (&LayerPresets, Timeline),
        sound: &Levels,
        end: impl Fn(Timeline) -> Result<Timeline>,
        bind: impl Fn(LayerContent, Timeline, Option<&LayerPresets>) -> Result<BoundLayer>,
    ) -> Result<BoundLayer> {
        let mut schedule = self.schedule();
        let (mut presets, mut timelines) = (Vec::new(), vec![end(first.1)?]);
        for ((mut own, mut timeline), change) in self.later.into_iter().zip(&schedule.changes) {
            own.delay(&mut timeline, change.end);
            timeline.set_sound(sound);
            timelines.push(end(timeline)?);
            presets.push(own);
        }
        if let Some(exit) = timelines.iter().filter_map(Timeline::exit_start).reduce(f64::min).filter(|_| self.cycles) {
            schedule.until =
                Some(schedule.segment(exit)).filter(|it| it.is_change()).map_or(exit, |change| change.time.start);
        }
        let uncued = timelines.clone();
        let mut transitions = Vec::new();
        for (index, (transition, cues)) in self.changes.into_iter().enumerate() {
            let (time, stretch) = (&schedule.changes[index], transition.length / transition.own_length);
            for (side, start, cue) in cues {
                let recurrence = Recurrence { time: time.clone(), period: schedule.period, until: schedule.until };
                timelines[(index + side) % schedule.texts].add_cue(
                    cue,
                    time.start + start * stretch,
                    stretch,
                    recurrence,
                    sound,
                );
            }
            transitions.push(transition);
        }

        let bound = texts.into_iter().zip(timelines).zip([first.0].into_iter().chain(&presets));
        let mut texts = bound
            .map(|((content, timeline), presets)| bind(content, timeline, Some(presets)))
            .collect::<Result<Vec<_>>>()?;
        let (mut plates, mut builder) = (Vec::new(), ShapeBuilder::default());
        for (change, transition) in transitions.iter_mut().enumerate() {
            let indices = [change, (change + 1) % texts.len()];
            let Ok(mut pair) = texts.get_disjoint_mut(indices) else { continue };
            if transition.typed_until.is_some() {
                close_gaps(transition, &pair);
            }
            link(transition, &mut pair, &mut builder);
            let cells = pair.each_ref().map(|text| text.prepared.plate_cells());
            let counts = cells.each_ref().map(|cells| cells.iter().filter(|it| !it.is_empty()).count());
            let side = usize::from(counts[NEW] >= counts[OLD]);
            if counts[side] > 0 && transition.typed_until.is_none() {
                let mut part = bind(plates_of(&pair[side].content), uncued[indices[side]].clone(), None)?;
                let targets: Vec<Rect> = cells[1 - side].iter().copied().filter(|it| !it.is_empty()).collect();
                unshared(&mut part.prepared).link_plates(neighbor(side), &targets);
                plates.push((change, PartKind::Plates { change, side, fades: targets.is_empty() }, part));
            }
        }

        let timelines = texts.iter().map(|text| text.timeline.clone()).collect();
        let sequence = Arc::new(TextSequence { schedule, transitions: transitions.into(), timelines });
        let in_sequence = |kind, mut part: BoundLayer| {
            part.sequence_part = Some(SequencePart { sequence: sequence.clone(), kind });
            part
        };
        let mut texts = texts.into_iter().enumerate().map(|(index, text)| in_sequence(PartKind::Text(index), text));
        let mut layer = texts.next().ok_or_else(|| Error::input("a layer needs a text"))?;
        for mut text in texts {
            let start = layer.all_characters().end;
            text.characters = start..start + text.characters.len();
            layer.later.push(Arc::new(text));
        }
        layer.plates =
            plates.into_iter().map(|(change, kind, part)| (change, Arc::new(in_sequence(kind, part)))).collect();
        Ok(layer)
    }
}

/// The text on the other side of a change.
fn neighbor(side: usize) -> Neighbor {
    if side == OLD { Neighbor::After } else { Neighbor::Before }
}

/// Tells each cluster that is drawn for both texts what it is in the other.
fn link(transition: &Transition, [old, new]: &mut [&mut BoundLayer; 2], builder: &mut ShapeBuilder) {
    for side in [OLD, NEW] {
        let (own, other) = if side == OLD {
            (unshared(&mut old.prepared), &new.prepared)
        } else {
            (unshared(&mut new.prepared), &old.prepared)
        };
        for step in &transition.moves[side] {
            let flaps = match step.action {
                Action::Flips(cell) => Some(&transition.cells[cell].letters[..]),
                Action::Travels if transition.typed_until.is_none() => None,
                _ => continue,
            };
            let (character, neighbor) = (step.characters.start, neighbor(side));
            own.link(other, Link { neighbor, character, other: step.other, offset: step.offset, flaps }, builder);
        }
    }
}

/// Has what stays in a typed change start where the old text has it once all else is deleted.
fn close_gaps(transition: &mut Transition, texts: &[&mut BoundLayer; 2]) {
    let shifts = [OLD, NEW].map(|side| {
        let prepared = &texts[side].prepared;
        let mut frame = vec![AnimationFrameData::IDENTITY; prepared.character_count()];
        for step in transition.moves[side].iter().filter(|step| matches!(step.action, Action::Typed(_))) {
            frame[step.characters.clone()].iter_mut().for_each(|data| data.advance = 0.0);
        }
        Painter::shifts(prepared, &frame)
    });
    for step in &mut transition.moves[NEW] {
        step.offset += step.other.map_or(Vec2::ZERO, |other| shifts[OLD][other] - shifts[NEW][step.characters.start]);
    }
}

/// The cells of a `text`, which draw only its plates.
fn plates_of(text: &LayerContent) -> LayerContent {
    let unit = |(index, it): (usize, &Character)| Character { leader: index as u32, joint_cell: it.cell, ..it.clone() };
    LayerContent::Group(Box::new(GroupContent {
        cells: text.block(),
        padding: Vec2::ZERO,
        baseline: None,
        units: text.units().iter().enumerate().map(unit).collect(),
        members: Vec::new(),
        is_rtl: text.is_rtl(),
        stretched: [false; 2],
    }))
}
