//! When the pen passes each point of one character.
//!
//! Times are in ems: the distance that the pen would cover at full speed. A character has two passes, each with a clock
//! of its own: its body, and the marks that may wait for the end of a joined word.

use std::sync::Arc;

use glam::Vec2;

use super::order::{Joins, Script, Step, Tip, order};
use super::stroke::{Rib, Stroke};
use super::tracing::{Patch, Tracing};

/// The pen is at full speed on curves of this radius in ems, and never below this share of it.
const EASY_CURVE: f32 = 0.45;
const SLOWEST: f32 = 0.35;
/// It gathers speed over this many ems.
const RUN_UP: f32 = 0.12;
/// Lifting and landing take this long. In between, it is this many times as fast as on the paper.
const LIFT: f32 = 0.1;
const AIR_SPEED: f32 = 4.0;

/// The time from the end of one stroke to the start of another, `distance` ems away.
pub(super) fn travel(distance: f32) -> f32 {
    distance.min(LIFT) + distance.min(1.0) / AIR_SPEED
}

pub(super) struct Plan {
    pub(super) glyphs: Vec<Arc<GlyphPlan>>,
    pub(super) passes: [Option<Pass>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// Where the pen lands and lifts, in px from the start of the baseline.
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) duration: f32,
}

/// One glyph's part of a plan, in px from its own origin.
#[derive(Default)]
pub(super) struct GlyphPlan {
    pub(super) strokes: Vec<TimedStroke>,
    pub(super) patches: Vec<TimedPatch>,
    /// On each pass's clock, when its first ink comes and its last.
    pub(super) spans: [Option<[f32; 2]>; 2],
}

pub(super) struct TimedStroke {
    /// In the order of writing.
    pub(super) ribs: Vec<Rib>,
    /// For each rib, the px from the first, and when the front of the pen passes. Each has one more, for where the
    /// round front has left the stroke behind.
    pub(super) distances: Vec<f32>,
    pub(super) times: Vec<f32>,
    pub(super) pass: usize,
}

/// A patch fills as a disc grows over it.
pub(super) struct TimedPatch {
    pub(super) contours: Vec<Vec<Vec2>>,
    pub(super) center: Vec2,
    /// At the start and at the end.
    pub(super) radii: [f32; 2],
    pub(super) times: [f32; 2],
    pub(super) pass: usize,
}

/// The strokes of all of a character's `glyphs`, each with its glyph and that one's origin.
pub(super) fn strokes_of(glyphs: &[(Arc<Tracing>, Vec2)]) -> impl Iterator<Item = (&Stroke, usize, Vec2)> {
    let glyphs = glyphs.iter().enumerate();
    glyphs.flat_map(|(glyph, (tracing, origin))| tracing.strokes.iter().map(move |stroke| (stroke, glyph, *origin)))
}

/// The lowest tip of `glyphs` that touches the ink of `others`. All their origins are in one space.
pub(super) fn join(glyphs: &[(Arc<Tracing>, Vec2)], others: &[(Arc<Tracing>, Vec2)]) -> Option<Tip> {
    let mut touching = Vec::new();
    for (index, (stroke, _, origin)) in strokes_of(glyphs).enumerate().filter(|(_, (stroke, ..))| !stroke.is_ring) {
        for end in [0, 1] {
            let last = stroke.ribs.len() - 1;
            let mut near = (0..last.min(5)).map(|at| &stroke.ribs[if end == 0 { at } else { last - at }]);
            let touches = |rib: &Rib| {
                others.iter().any(|(other, at)| other.region.is_near(rib.center + origin - at, 0.3 * rib.radius))
            };
            if near.any(touches) {
                touching.push((stroke.tips()[end].center.y + origin.y, Tip { stroke: index, end }));
            }
        }
    }
    touching.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, tip)| tip)
}

impl Plan {
    /// Each of `glyphs` has its origin in px from the start of the baseline.
    pub(super) fn new(glyphs: &[(Arc<Tracing>, Vec2)], joins: Joins, script: Script, em: f32) -> Self {
        let strokes: Vec<_> = strokes_of(glyphs).collect();
        let steps = order(&strokes, joins, script, em);
        let mut pen = Pen {
            strokes: &strokes,
            joins,
            em,
            timed: strokes.iter().map(|_| None).collect(),
            passes: [None; 2],
            junction: None,
        };
        let (body, marks) = steps.split_at(steps.partition_point(|step| !step.is_mark));
        match body.iter().position(|step| joins.exit.is_some_and(|exit| exit.stroke == step.stroke)) {
            Some(exit) => {
                body[..exit].iter().for_each(|step| pen.write(*step));
                pen.write_with_detours(body[exit], &body[exit + 1..]);
            }
            None => body.iter().for_each(|step| pen.write(*step)),
        }
        marks.iter().for_each(|step| pen.write(*step));
        let Pen { timed, passes, .. } = pen;
        let mut timed = timed.into_iter().flatten();
        let plan = |(tracing, _): &(Arc<Tracing>, Vec2)| {
            let (strokes, steps): (Vec<_>, Vec<_>) = timed.by_ref().take(tracing.strokes.len()).unzip();
            let patches = tracing.patches.iter().filter_map(|patch| TimedPatch::new(patch, &strokes, &steps, em));
            Arc::new(GlyphPlan::new(patches.collect(), strokes))
        };
        Self { glyphs: glyphs.iter().map(plan).collect(), passes }
    }
}

/// Times a character's strokes one after another.
struct Pen<'a> {
    strokes: &'a [(&'a Stroke, usize, Vec2)],
    joins: Joins,
    em: f32,
    /// For each of `strokes`.
    timed: Vec<Option<(TimedStroke, Step)>>,
    passes: [Option<Pass>; 2],
    /// The glyph and the junction in which it stands.
    junction: Option<(usize, usize)>,
}

impl Pen<'_> {
    fn write(&mut self, step: Step) {
        let (stroke, glyph, origin) = self.strokes[step.stroke];
        let ends = if step.is_reversed { [1, 0] } else { [0, 1] };
        let [from, to] = ends.map(|end| stroke.tips()[end].center + origin);
        let [first, last] = ends.map(|end| stroke.junctions[end].map(|junction| (glyph, junction)));
        let pass = self.passes[usize::from(step.is_mark)].get_or_insert(Pass { from, to: from, duration: 0.0 });
        let is_lifted = std::mem::replace(&mut self.junction, last).is_none_or(|junction| first != Some(junction));
        let start = pass.duration + if is_lifted { travel(pass.to.distance(from) / self.em) } else { 0.0 };
        let is_join = |end| [self.joins.entry, self.joins.exit].contains(&Some(Tip { stroke: step.stroke, end }));
        let timed = TimedStroke::new(stroke, step, start, ends.map(is_join), self.em);
        (pass.to, pass.duration) = (to, timed.times[timed.ribs.len() - 1]);
        self.timed[step.stroke] = Some((timed, step));
    }

    /// Writes the stroke that leads on to the next letter. It halts for each of `detours` as it passes them.
    fn write_with_detours(&mut self, step: Step, detours: &[Step]) {
        self.write(step);
        let (Some((mut main, _)), Some(whole)) = (self.timed[step.stroke].take(), self.passes[0]) else { return };
        let place = |at: usize| main.ribs[at].center + self.strokes[step.stroke].2;
        let halt = |detour: &Step| {
            let (stroke, _, origin) = self.strokes[detour.stroke];
            let gap =
                |at| stroke.tips().map(|tip| (tip.center + origin).distance(place(at)).to_bits()).into_iter().min();
            let at = (0..main.ribs.len() - 1).min_by_key(|&at| gap(at)).unwrap_or(0);
            // The round front has to get past the place first.
            let past = main.distances.partition_point(|distance| *distance < main.distances[at] + main.ribs[at].radius);
            (past.min(main.ribs.len() - 2), *detour)
        };
        let mut halts: Vec<(usize, Step)> = detours.iter().map(halt).collect();
        halts.sort_by_key(|(at, _)| *at);
        let mut resumed = 0.0f32;
        for (at, detour) in halts {
            let start = main.times[at].max(resumed);
            (self.passes[0], self.junction) = (Some(Pass { to: place(at), duration: start, ..whole }), None);
            self.write(detour);
            resumed =
                self.passes[0].map_or(start, |pass| pass.duration + travel(pass.to.distance(place(at)) / self.em));
            main.times[at + 1..].iter_mut().for_each(|time| *time += resumed - start);
        }
        self.passes[0] = Some(Pass { duration: main.times[main.ribs.len() - 1], ..whole });
        self.timed[step.stroke] = Some((main, step));
    }
}

impl GlyphPlan {
    fn new(patches: Vec<TimedPatch>, strokes: Vec<TimedStroke>) -> Self {
        let of_strokes = strokes.iter().map(|stroke| (stroke.pass, [stroke.times[0], stroke.times[stroke.ribs.len()]]));
        let mut spans = [None::<[f32; 2]>; 2];
        for (pass, [start, end]) in of_strokes.chain(patches.iter().map(|patch| (patch.pass, patch.times))) {
            spans[pass] = Some(spans[pass].map_or([start, end], |[first, last]| [first.min(start), last.max(end)]));
        }
        Self { strokes, patches, spans }
    }
}

impl TimedStroke {
    /// The pen does not slow down at an end that `is_join`.
    fn new(stroke: &Stroke, step: Step, start: f32, is_join: [bool; 2], em: f32) -> Self {
        let mut ribs = stroke.ribs.clone();
        if step.is_reversed {
            ribs.reverse();
            ribs.iter_mut().for_each(|rib| rib.sides.reverse());
        }
        let (mut distances, mut times) = (vec![0.0], vec![start]);
        let mut speed = 1.0;
        for at in 1..ribs.len() {
            let (length, behind) = (ribs[at - 1].center.distance(ribs[at].center), distances[at - 1]);
            let to_ends = [behind + length / 2.0, stroke.length - behind - length / 2.0];
            let run_up = |end: usize| if is_join[end] { 1.0 } else { (to_ends[end].max(0.0) / (RUN_UP * em)).sqrt() };
            // A hand's speed goes with the cube root of the radius of its curve.
            speed =
                (curve_radius(&ribs, at) / (EASY_CURVE * em)).cbrt().min(run_up(0)).min(run_up(1)).clamp(SLOWEST, 1.0);
            distances.push(behind + length);
            times.push(times[at - 1] + length / em / speed);
        }
        let (last, radius) = (ribs.len() - 1, ribs[ribs.len() - 1].radius);
        distances.push(distances[last] + radius);
        times.push(times[last] + radius / em / speed.max(0.7));
        Self { ribs, distances, times, pass: step.is_mark.into() }
    }
}

/// In px, over a few ribs on each side of the one `at`.
fn curve_radius(ribs: &[Rib], at: usize) -> f32 {
    let [before, after] = [at.saturating_sub(4), (at + 4).min(ribs.len() - 1)].map(|at| ribs[at].center);
    let (arriving, leaving) = (ribs[at].center - before, after - ribs[at].center);
    match arriving.perp_dot(leaving).abs() {
        0.0 => f32::INFINITY,
        area => arriving.length() * leaving.length() * before.distance(after) / (2.0 * area),
    }
}

impl TimedPatch {
    /// It waits for the last stroke that borders it, so that nothing shows of one that is still to come.
    fn new(patch: &Patch, strokes: &[TimedStroke], steps: &[Step], em: f32) -> Option<Self> {
        let first_rib = |&(index, [first, last]): &(usize, [usize; 2])| {
            let stroke = &strokes[index];
            (stroke, if steps[index].is_reversed { stroke.ribs.len() - 1 - last } else { first })
        };
        let contacts = patch.contacts.iter().map(first_rib);
        let (stroke, at) = contacts.max_by_key(|(stroke, at)| (stroke.pass, stroke.times[*at].to_bits()))?;
        let Rib { center, radius, .. } = stroke.ribs[at];
        let furthest = patch.contours[0].iter().map(|corner| corner.distance(center)).fold(radius, f32::max);
        let start = stroke.times[at] + radius / em;
        let times = [start, start + (furthest - 0.9 * radius) / em / 0.7];
        Some(Self {
            contours: patch.contours.clone(),
            center,
            radii: [0.9 * radius, furthest],
            times,
            pass: stroke.pass,
        })
    }
}
