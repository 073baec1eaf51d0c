//! Works out what each cluster does in each kind of change.

use std::ops::Range;

use glam::Vec2;

use super::board;
use super::pairing::{Pair, Texts};
use super::style::{ChangeKind, ChangeStyle};
use super::transition::{Action, Move, NEW, OLD, Transition};
use crate::Result;
use crate::playback::Cue;
use crate::preset::{Phase, Preset};
use crate::scene::Layer;

/// The seconds that a rearrangement and a morph take.
const REARRANGING: f64 = 1.0;
const MORPHING: f64 = 0.8;
/// A letter that passes others swerves by this share of its way, and by at most so many ems.
const SWERVE: f32 = 0.3;
const WIDEST_SWERVE: f32 = 0.7;
/// Characters a second, and the most seconds for all of them.
const DELETING: (f64, f64) = (24.0, 1.2);
const TYPING: (f64, f64) = (14.0, 3.0);
/// Seconds between deleting and typing.
const TURNING: f64 = 0.25;
/// An entrance starts so many seconds before the exit ends.
const OVERLAP: f64 = 0.12;

/// A preset of a change: its text's side, and when it starts in seconds of the change at its own pace.
pub(super) type CuedClip = (usize, f64, Cue);

struct Planner<'a> {
    texts: Texts<'a>,
    transition: Transition,
    /// For each cluster of each text, the way of a pair that keeps its place in the line.
    flow: [Vec<Option<Vec2>>; 2],
    cues: Vec<CuedClip>,
}

pub(super) fn plan(
    texts: Texts<'_>,
    style: &ChangeStyle,
    layer: &Layer,
    seed: u64,
) -> Result<(Transition, Vec<CuedClip>)> {
    let fading = |characters| Move {
        characters,
        action: Action::Fades,
        other: None,
        offset: Vec2::ZERO,
        swerve: Vec2::ZERO,
        color: None,
    };
    let moves = texts.clusters.each_ref().map(|all| all.iter().map(|it| fading(it.characters.clone())).collect());
    let transition = Transition {
        length: 0.0,
        own_length: 0.0,
        moves,
        travel: 0.0..1.0,
        handover: 0.5,
        typed_until: None,
        is_masked: false,
        cells: Vec::new(),
    };
    let flow = texts.clusters.each_ref().map(|all| vec![None; all.len()]);
    let mut planner = Planner { texts, transition, flow, cues: Vec::new() };
    // Two arcs of different radii have no place in common.
    let widths =
        planner.texts.layouts.map(|layout| layout.lines.iter().map(|line| line.rect.size().x).fold(0.0, f32::max));
    let can_travel = layer.style.arc.is_none() || widths[OLD] == widths[NEW];
    match &style.kind {
        ChangeKind::Retype => planner.retype(layer),
        ChangeKind::Rearrange | ChangeKind::Morph | ChangeKind::SplitFlap if !can_travel => {
            planner.transition.own_length = MORPHING
        }
        ChangeKind::Rearrange => planner.rearrange(layer),
        ChangeKind::Morph => planner.morph(layer),
        ChangeKind::SplitFlap => planner.split_flap(layer),
        ChangeKind::Presets(presets, are_at_once) => planner.cue(presets, *are_at_once, layer, seed)?,
    }
    let Planner { mut transition, cues, .. } = planner;
    // Whole tenths of a second are whole frames at most rates, so a cycle has no seam.
    transition.length = style.duration.unwrap_or((transition.own_length * 10.0 - 1e-6).ceil().max(0.0) / 10.0);
    Ok((transition, cues))
}

impl Planner<'_> {
    /// Has the cluster on one `side` of a `pair` draw both.
    fn carry(&mut self, pair: Pair, side: usize, layer: &Layer) {
        let way = self.texts.displacement(pair);
        let first = [OLD, NEW].map(|side| self.texts.clusters[side][pair[side]].characters.start);
        let colors = [OLD, NEW].map(|side| self.texts.layouts[side].attributes[first[side]].color);
        self.transition.moves[1 - side][pair[1 - side]].action = Action::Hidden;
        let own = &mut self.transition.moves[side][pair[side]];
        (own.action, own.other, own.offset) =
            (Action::Travels, Some(first[1 - side]), if side == OLD { way } else { -way });
        own.color = (colors[OLD] != colors[NEW]).then(|| colors[1 - side].unwrap_or(layer.style.color));
    }

    /// Travels `pairs` that keep their order, so that what lies between them goes along.
    fn carry_in_line(&mut self, pairs: Vec<Pair>, layer: &Layer) {
        for pair in pairs {
            self.carry(pair, NEW, layer);
            self.note_flow(pair);
        }
    }

    /// The pairs around a swap that stay on their lines. Any other would run through the text on its way.
    fn staying(&self) -> Vec<Pair> {
        let line = |pair: &Pair, side: usize| self.texts.clusters[side][pair[side]].line;
        self.texts.context().into_iter().filter(|pair| line(pair, OLD) == line(pair, NEW)).collect()
    }

    fn note_flow(&mut self, pair: Pair) {
        let way = self.texts.displacement(pair);
        (self.flow[OLD][pair[OLD]], self.flow[NEW][pair[NEW]]) = (Some(way), Some(-way));
    }

    /// Moves each cluster that has no pair as those beside it on its line move. With none there, it moves by
    /// `alone`, in px from the old text to the new.
    fn drift(&mut self, alone: Vec2) {
        for (side, clusters) in self.texts.clusters.iter().enumerate() {
            let flow = &self.flow[side];
            let indices = Vec::from_iter(0..clusters.len());
            let is_one_run =
                |&a: &usize, &b: &usize| flow[a].or(flow[b]).is_none() && clusters[a].line == clusters[b].line;
            for run in indices.chunk_by(is_one_run).filter(|run| flow[run[0]].is_none()) {
                let beside = [run[0].wrapping_sub(1), run[run.len() - 1] + 1].into_iter();
                let beside = beside.filter(|&it| clusters.get(it).is_some_and(|it| it.line == clusters[run[0]].line));
                // One that goes to another line takes nothing along.
                let size = self.texts.layouts[side].characters[clusters[run[0]].characters.start].font_size;
                let ways: Vec<Vec2> =
                    beside.filter_map(|it| flow[it]).filter(|way| way.abs().min_element() < 0.8 * size).collect();
                let offset = match ways.len() {
                    0 if side == OLD => alone,
                    0 => -alone,
                    count => ways.iter().sum::<Vec2>() / count as f32,
                };
                for &cluster in run {
                    let own = &mut self.transition.moves[side][cluster];
                    own.offset = if own.other.is_none() { offset } else { own.offset };
                }
            }
        }
    }

    fn rearrange(&mut self, layer: &Layer) {
        self.carry_in_line(self.staying(), layer);
        let mut pairs: Vec<Pair> = self.texts.regions.iter().flat_map(|region| self.texts.by_letter(region)).collect();
        pairs.sort_unstable();
        let mut least_after = vec![usize::MAX; pairs.len() + 1];
        for (at, pair) in pairs.iter().enumerate().rev() {
            least_after[at] = least_after[at + 1].min(pair[NEW]);
        }
        let mut greatest_before = 0;
        for (at, &pair) in pairs.iter().enumerate() {
            self.carry(pair, NEW, layer);
            // Letters that pass each other go on opposite sides.
            if greatest_before > pair[NEW] || least_after[at + 1] < pair[NEW] {
                let own = &mut self.transition.moves[NEW][pair[NEW]];
                let widest = WIDEST_SWERVE * self.texts.layouts[NEW].characters[own.characters.start].font_size;
                own.swerve = (own.offset.perp() * SWERVE).clamp_length_max(widest);
            }
            greatest_before = greatest_before.max(pair[NEW]);
        }
        self.drift(Vec2::ZERO);
        self.transition.own_length = REARRANGING;
    }

    fn morph(&mut self, layer: &Layer) {
        self.transition.moves.iter_mut().flatten().for_each(|step| step.action = Action::Scales);
        let pairs = self.texts.regions.iter().flat_map(|region| self.texts.by_place(region));
        self.carry_in_line(pairs.chain(self.staying()).collect(), layer);
        self.drift(Vec2::ZERO);
        self.transition.own_length = MORPHING;
    }

    fn split_flap(&mut self, layer: &Layer) {
        self.carry_in_line(self.staying(), layer);
        let cells: Vec<board::Cell> =
            self.texts.regions.iter().flat_map(|region| board::cells(&self.texts, region)).collect();
        for (index, cell) in cells.iter().enumerate() {
            let has_flaps = |side: usize| {
                cell.clusters[side]
                    .map(|it| &self.texts.clusters[side][it])
                    .is_some_and(|it| !it.is_blank && it.picture_size.is_none())
            };
            let side = if has_flaps(NEW) || !has_flaps(OLD) { NEW } else { OLD };
            if let [Some(old), Some(new)] = cell.clusters
                && self.texts.can_flow([old, new])
            {
                self.carry([old, new], side, layer);
                self.note_flow([old, new]);
            }
            if let Some(cluster) = cell.clusters[side].filter(|_| !cell.time.is_empty()) {
                self.transition.moves[side][cluster].action = Action::Flips(index);
            }
        }
        self.drift(Vec2::ZERO);
        let length = cells.iter().map(|cell| cell.time.end).fold(0.3, f64::max);
        let transition = &mut self.transition;
        (transition.own_length, transition.travel, transition.cells) =
            (length, 0.0..(0.6 / length).min(1.0) as f32, cells);
    }

    fn retype(&mut self, layer: &Layer) {
        let regions = &self.texts.regions;
        let mut region = [OLD, NEW].map(|side| {
            let all = self.texts.clusters[side].len();
            regions.first().zip(regions.last()).map_or(all..all, |(first, last)| first[side].start..last[side].end)
        });
        let kept = self.texts.common_ends(&region).0;
        region.iter_mut().for_each(|it| it.start += kept);
        self.texts.regions = vec![region.clone()];
        self.carry_in_line(self.texts.context(), layer);

        let seconds = |count: usize, (rate, most): (f64, f64)| (count as f64 / rate).min(most);
        let deleting = seconds(region[OLD].len(), DELETING);
        let typing = seconds(region[NEW].len(), layer.cps.map_or(TYPING, |cps| (cps, f64::INFINITY)));
        let length = deleting + TURNING + typing;
        let transition = &mut self.transition;
        transition.moves[OLD].iter_mut().for_each(|step| step.action = Action::Cued(f32::INFINITY));
        transition.moves[NEW]
            .iter_mut()
            .filter(|step| step.action == Action::Fades)
            .for_each(|step| step.action = Action::Cued(0.0));
        for (done, cluster) in region[OLD].clone().rev().enumerate() {
            transition.moves[OLD][cluster].action =
                Action::Typed((deleting * done as f64 / region[OLD].len() as f64 / length) as f32);
        }
        for (done, cluster) in region[NEW].clone().enumerate() {
            let time = deleting + TURNING + typing * done as f64 / region[NEW].len() as f64;
            transition.moves[NEW][cluster].action = Action::Typed((time / length) as f32);
        }
        (transition.own_length, transition.handover) = (length, (deleting / length) as f32);
        transition.travel = transition.handover..((deleting + TURNING) / length) as f32;
        let end =
            |side: usize| region[side].end.checked_sub(1).map_or(0, |last| transition.moves[side][last].characters.end);
        transition.typed_until = Some([end(OLD), end(NEW)]);
    }

    fn cue(&mut self, presets: &[Vec<Preset>; 2], are_at_once: bool, layer: &Layer, seed: u64) -> Result<()> {
        self.carry_in_line(self.staying(), layer);
        // Lines that scroll at once would print over each other unless they share their windows.
        let line_shift = self.texts.first_line_shift().filter(|_| are_at_once);
        self.drift(line_shift.unwrap_or_default());
        self.transition.is_masked = line_shift.is_some();
        let mut ends = [0.0f64; 2];
        let mut start = 0.0;
        for (side, slot) in [(OLD, Phase::Out), (NEW, Phase::In)] {
            start = if are_at_once { 0.0 } else { (ends[OLD] - OVERLAP).max(ends[OLD] / 2.0) };
            for span in self.spans(side) {
                for preset in &presets[side] {
                    let cue = Cue::new(preset, &self.texts.layouts[side].characters, span.clone(), slot, seed)?;
                    ends[side] = ends[side].max(start + cue.length());
                    self.cues.push((side, start, cue));
                }
            }
        }
        let length = ends[OLD].max(ends[NEW]).max(0.1);
        let (exit_end, start) = ((ends[OLD] / length) as f32, (start / length) as f32);
        for (side, at) in [(OLD, exit_end), (NEW, start)] {
            for cluster in self.texts.regions.iter().flat_map(|region| region[side].clone()) {
                self.transition.moves[side][cluster].action = Action::Cued(at);
            }
        }
        let size = |side: usize| {
            self.spans(side)
                .into_iter()
                .flatten()
                .map(|it| self.texts.layouts[side].characters[it].advance())
                .sum::<f32>()
        };
        // Room is made before the new text needs it, and taken once the old one has left it.
        let travel = match are_at_once {
            true if size(NEW) > size(OLD) => 0.0..0.75,
            true => 0.25..1.0,
            false => 0.6 * start..start + 0.35 * (1.0 - start),
        };
        let transition = &mut self.transition;
        (transition.own_length, transition.travel, transition.handover) = (length, travel, start.midpoint(exit_end));
        Ok(())
    }

    /// The characters of each region on one `side` that has any.
    fn spans(&self, side: usize) -> Vec<Range<usize>> {
        let (regions, clusters) = (self.texts.regions.iter().map(|region| &region[side]), &self.texts.clusters[side]);
        regions
            .filter(|it| !it.is_empty())
            .map(|it| clusters[it.start].characters.start..clusters[it.end - 1].characters.end)
            .collect()
    }
}
