//! Joins the branches of a medial axis into the centre lines of strokes.
//!
//! Near a junction or a corner the axis bends and swells as no pen did. So that part is cut away, and the branches that
//! continue one another are bridged across the gap.

use std::ops::Range;

use glam::Vec2;

use super::medial_axis::{Branch, Disc};
use super::region::Region;
use crate::display::contour::distance_to;

/// A stroke goes on through a junction if it turns by less than this, in radians.
const MOST_TURN: f32 = 1.15;
/// A turn of more than this is a corner, if the axis swells there and touches a notch.
const CORNER_TURN: f32 = 0.85;
/// A stroke runs on into a stub that is within this angle of its way. That counts as a turn of so much more.
const STUB_ANGLE: f32 = 0.4;
const STUB_PENALTY: f32 = 0.25;
/// A stub is at most this long, and a serif this thick, in radii of their junction.
const STUB_LENGTH: f32 = 3.2;
const THICKEST_SERIF: f32 = 0.45;
/// Where a tip thins faster than this, it leads into a corner.
const TWIG_SLOPE: f32 = 0.22;
/// A disc touches what is within so many radii of its centre.
const TOUCH: f32 = 1.15;
/// A straight side guides a stroke if it is this many radii long, and within this angle.
const STRAIGHT_SIDE: f32 = 2.2;
const STRAIGHT_ANGLE: f32 = 0.7;
/// Where a branch thins faster than this, it is still two strokes that overlap.
const PARTING_SLOPE: f32 = 0.07;

/// How a centre line ends.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// Strokes that end in one junction share its number.
    pub(super) junction: Option<usize>,
    /// If it ends inside other ink, how much further it goes, in px. Otherwise it goes on to the outline.
    pub(super) run: Option<f32>,
    /// Of length 1, outwards.
    pub(super) direction: Vec2,
}

pub(super) struct CenterLine {
    /// With each, whether it is part of a bridge.
    pub(super) discs: Vec<(Disc, bool)>,
    /// A ring has none.
    pub(super) ends: Option<[End; 2]>,
    pub(super) part: usize,
}

/// Where a branch was cut.
#[derive(Clone, Copy)]
struct Port {
    disc: Disc,
    /// The middle of its junction.
    target: Vec2,
    end: End,
    /// The straight side of the outline that it follows.
    guide: Option<[Vec2; 2]>,
    partner: Option<usize>,
    /// Whether it runs on into a stub of its junction.
    has_stub: bool,
}

/// `junction_count` is above the number of every junction, and `step` is the px between the discs of the result.
pub(super) fn center_lines(
    region: &Region,
    branches: &[Branch],
    mut junction_count: usize,
    step: f32,
) -> Vec<CenterLine> {
    let mut split = Vec::new();
    for branch in branches {
        let discs = resampled(&branch.discs, step);
        split_at_corners(
            region,
            without_twigs(Branch { discs, ..*branch }, step),
            step,
            &mut junction_count,
            &mut split,
        );
    }
    // Junctions with nothing left between them are one.
    let mut merged: Vec<usize> = (0..junction_count).collect();
    let (mut long, mut short) = (Vec::new(), Vec::new());
    for mut branch in split {
        if branch.ends[0].is_none() {
            branch.discs.reverse();
            branch.ends.reverse();
        }
        let ([head, tail], length) = (cuts(region, &branch, step), branch.discs.len());
        match branch.ends {
            [Some(_), None] if length as f32 * step < STUB_LENGTH * branch.discs[0].radius || head + 2 >= length => {
                short.push((branch, head));
            }
            _ if head + tail + 2 < length => long.push((branch, head..length - tail)),
            [Some(a), Some(b)] => {
                let [a, b] = [a, b].map(|junction| merged[junction]);
                merged.iter_mut().filter(|junction| **junction == b).for_each(|junction| *junction = a);
            }
            _ => {}
        }
    }
    let (mut kept, mut ports, mut stubs) = (Vec::new(), Vec::new(), Vec::new());
    let mut keep = |branch: &Branch, range: Range<usize>, ports: &mut Vec<Port>| {
        let (mut own, ends) = (branch.discs[range].to_vec(), branch.ends.map(|end| end.map(|end| merged[end])));
        smooth(&mut own);
        ports.push(Port::new(region, own.iter(), ends[0], branch.discs[0].center, step));
        ports.push(Port::new(region, own.iter().rev(), ends[1], branch.discs[branch.discs.len() - 1].center, step));
        kept.push((own, branch.part));
    };
    long.into_iter().for_each(|(branch, range)| keep(&branch, range, &mut ports));
    // A short branch to a tip is a stub if a long one points at it. If it is thin as well as short, it is a serif.
    let long_ports = ports.len();
    for (branch, head) in short {
        let (length, junction) = (branch.discs.len(), branch.ends[0].map(|end| merged[end]));
        let (root, tip) = (branch.discs[0], branch.discs[length - 1]);
        let points_at_tip = |port: &Port| {
            let aside = port.end.direction.perp_dot(tip.center - port.disc.center).abs();
            port.end.junction == junction && port.angle_to(tip.center) < STUB_ANGLE && aside < 0.7 * port.disc.radius
        };
        let is_of_stem = ports[..long_ports].iter().any(|port| port.end.junction == junction && port.leads_to(tip));
        if ports[..long_ports].iter().any(points_at_tip) && !(is_of_stem && length >= 4) {
            stubs.push((junction, tip.center));
        } else if length >= 3 && tip.radius > THICKEST_SERIF * root.radius {
            keep(&branch, head.min(length - 2)..length, &mut ports);
        }
    }
    pair(&mut ports, &stubs);
    settle_ends(&mut ports);
    chain(&kept, &ports, step)
}

/// Takes from each tip what only leads into a corner of the stroke's end.
fn without_twigs(mut branch: Branch, step: f32) -> Branch {
    for end in branch.ends.into_iter().rev() {
        while let [.., inner, _, tip] = branch.discs[..]
            && end.is_none()
            && (inner.radius - tip.radius > TWIG_SLOPE * 2.0 * step || tip.radius < 0.3 * step)
        {
            branch.discs.pop();
        }
        branch.discs.reverse();
    }
    branch
}

fn resampled(discs: &[Disc], step: f32) -> Vec<Disc> {
    let length: f32 = discs.windows(2).map(|pair| pair[0].center.distance(pair[1].center)).sum();
    let (step, mut result) = (length / (length / step).round().max(1.0), vec![discs[0]]);
    let mut ahead = step;
    for pair in discs.windows(2).filter(|_| length > 0.0) {
        let side = pair[0].center.distance(pair[1].center);
        while ahead < side + 0.01 * step {
            result.push(pair[0].lerp(pair[1], (ahead / side).min(1.0)));
            ahead += step;
        }
        ahead -= side;
    }
    result
}

fn smooth(discs: &mut [Disc]) {
    for _ in 0..2 {
        let mut before = discs[0];
        for at in 1..discs.len() - 1 {
            let mean = std::mem::replace(&mut before, discs[at]).lerp(discs[at + 1], 0.5);
            discs[at] = discs[at].lerp(mean, 0.5);
        }
    }
}

fn split_at_corners(region: &Region, branch: Branch, step: f32, junction_count: &mut usize, out: &mut Vec<Branch>) {
    let (discs, mut start, mut first) = (&branch.discs, 0, branch.ends[0]);
    for at in 0..discs.len() {
        let (radius, span) = (discs[at].radius, (1.4 * discs[at].radius / step).ceil().max(2.0) as usize);
        if at < start + span || at + span >= discs.len() {
            continue;
        }
        let near = &discs[at - span..=at + span];
        let (before, after) = (near[0], near[2 * span]);
        let turn = (near[1].center - before.center).angle_to(after.center - near[2 * span - 1].center);
        if turn.abs() > CORNER_TURN
            && near.iter().all(|other| other.radius <= radius)
            && region.has_notch(discs[at].center, 1.2 * radius)
        {
            out.push(Branch { discs: discs[start..=at].to_vec(), ends: [first, Some(*junction_count)], ..branch });
            (start, first) = (at, Some(*junction_count));
            *junction_count += 1;
        }
    }
    out.push(Branch { discs: discs[start..].to_vec(), ends: [first, branch.ends[1]], ..branch });
}

/// How many discs at each end of a branch belong to a junction.
fn cuts(region: &Region, Branch { discs, ends, .. }: &Branch, step: f32) -> [usize; 2] {
    let (length, both) = (discs.len(), [discs.clone(), discs.iter().rev().copied().collect()]);
    let cuts = [0, 1].map(|end| {
        let (discs, radius) = (&both[end], ((both[end][0].radius / step).round() as usize).max(1));
        let thins = |&at: &usize| {
            discs.get(at + 2).is_some_and(|ahead| discs[at].radius - ahead.radius > PARTING_SLOPE * 2.0 * step)
        };
        match ends[end] {
            None => 0,
            // Where a ring was cut.
            Some(_) if ends[0] == ends[1] && !region.has_notch(discs[0].center, 1.5 * discs[0].radius) => 1,
            Some(_) => radius + (radius..3 * radius).take_while(thins).count(),
        }
    });
    // A bowl that thins all the way is still a stroke.
    let is_bowl = both[0][0].center.distance(both[1][0].center) < 0.85 * step * (length - 1) as f32;
    if is_bowl { cuts.map(|cut| cut.min(length / 3)) } else { cuts }
}

/// The straight side that `disc` touches and that goes furthest ahead. A stem follows that, even where a
/// bowl pulls its axis aside.
fn straight_side(region: &Region, disc: Disc, direction: Vec2) -> Option<[Vec2; 2]> {
    let sides = region.sides_near(disc.center, TOUCH * disc.radius);
    let forwards = sides.map(|[a, b]| if (b - a).dot(direction) < 0.0 { [b, a] } else { [a, b] });
    let guides = forwards.filter(|[a, b]| {
        a.distance(*b) > STRAIGHT_SIDE * disc.radius && direction.angle_to(b - a).abs() < STRAIGHT_ANGLE
    });
    let ahead = guides.map(|[a, b]| ((b - disc.center).dot(direction), [a, b])).filter(|(far, _)| *far > 0.0);
    ahead.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
}

impl Port {
    /// `discs` go inwards from the cut.
    fn new<'a>(
        region: &Region,
        mut discs: impl Iterator<Item = &'a Disc>,
        junction: Option<usize>,
        target: Vec2,
        step: f32,
    ) -> Self {
        let disc = *discs.next().expect("a kept branch has discs");
        let inner = discs.take(((0.8 * disc.radius / step) as usize).max(2)).last().unwrap_or(&disc);
        let direction = (disc.center - inner.center).normalize_or(Vec2::X);
        let guide = straight_side(region, disc, direction);
        let direction = guide.map_or(direction, |[from, to]| (to - from).normalize());
        Self { disc, target, end: End { junction, run: None, direction }, guide, partner: None, has_stub: false }
    }

    fn angle_to(&self, point: Vec2) -> f32 {
        self.end.direction.angle_to(point - self.disc.center).abs()
    }

    /// Whether `disc` lies ahead, on the same straight side. It is then part of the same stem.
    fn leads_to(&self, disc: Disc) -> bool {
        self.guide.is_some_and(|side| distance_to(side, disc.center) < TOUCH * disc.radius)
            && self.angle_to(disc.center) < STRAIGHT_ANGLE
    }

    /// How far a pen would turn to go from here to `other`, in radians, with a penalty for a change of width.
    fn turn_to(&self, other: &Self) -> f32 {
        let chord = (other.disc.center - self.disc.center).normalize_or(self.end.direction);
        let turn = self.end.direction.angle_to(chord).abs() + chord.angle_to(-other.end.direction).abs();
        let share = if self.leads_to(other.disc) || other.leads_to(self.disc) { 0.25 } else { 1.0 };
        share * (turn + 0.5 * (self.disc.radius / other.disc.radius).ln().abs())
    }
}

/// Pairs the ports of each junction with one another or with its stubs, the straightest first.
fn pair(ports: &mut [Port], stubs: &[(Option<usize>, Vec2)]) {
    let mut pairs = Vec::new();
    for (at, port) in ports.iter().enumerate().filter(|(_, port)| port.end.junction.is_some()) {
        let others = (0..at).filter(|&other| ports[other].end.junction == port.end.junction);
        pairs.extend(others.map(|other| (port.turn_to(&ports[other]), at, Some(other))).filter(|it| it.0 < MOST_TURN));
        let tips = stubs.iter().filter(|(junction, _)| port.end.junction == *junction);
        let angles = tips.map(|(_, tip)| port.angle_to(*tip));
        pairs.extend(angles.filter(|angle| *angle < STUB_ANGLE).map(|angle| (angle + STUB_PENALTY, at, None)));
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, a, b) in pairs {
        let is_free = |at: usize| ports[at].partner.is_none() && !ports[at].has_stub;
        match b {
            Some(b) if is_free(a) && is_free(b) => (ports[a].partner, ports[b].partner) = (Some(b), Some(a)),
            None if is_free(a) => ports[a].has_stub = true,
            _ => {}
        }
    }
}

/// Decides which ends stop in their junction: those that meet a stroke that passes through, or runs on into a stub.
fn settle_ends(ports: &mut [Port]) {
    let passing = ports.iter().filter(|port| port.partner.is_some() || port.has_stub);
    let passed: Vec<usize> = passing.filter_map(|port| port.end.junction).collect();
    for port in ports.iter_mut().filter(|port| !port.has_stub) {
        if port.end.junction.is_some_and(|junction| passed.contains(&junction)) {
            port.end.run = Some((port.target - port.disc.center).dot(port.end.direction).max(0.0));
        }
    }
}

/// Follows the pairs. Branch `n` has the ports `2n` and `2n + 1`.
fn chain(branches: &[(Vec<Disc>, usize)], ports: &[Port], step: f32) -> Vec<CenterLine> {
    let (mut lines, mut is_used) = (Vec::new(), vec![false; branches.len()]);
    // What the open lines leave are rings.
    let loose = (0..ports.len()).filter(|&port| ports[port].partner.is_none());
    for first in loose.chain(0..ports.len()) {
        let (mut discs, mut ends, mut entry) = (Vec::new(), None, first);
        while !std::mem::replace(&mut is_used[entry / 2], true) {
            let start = discs.len();
            discs.extend(branches[entry / 2].0.iter().map(|disc| (*disc, false)));
            if entry % 2 == 1 {
                discs[start..].reverse();
            }
            let exit = &ports[entry ^ 1];
            match exit.partner {
                Some(next) => {
                    discs.extend(bridge(exit, &ports[next], step).map(|disc| (disc, true)));
                    entry = next;
                }
                None => ends = Some([ports[first].end, exit.end]),
            }
        }
        if !discs.is_empty() {
            lines.push(CenterLine { discs, ends, part: branches[first / 2].1 });
        }
    }
    lines
}

/// The discs between two ports, on a cubic Bézier curve that keeps the direction of each.
fn bridge(from: &Port, to: &Port, step: f32) -> impl Iterator<Item = Disc> {
    let (start, end) = (from.disc.center, to.disc.center);
    let (arm, steps) = (start.distance(end) / 3.0, (start.distance(end) / step).ceil());
    let (first, second) = (start + from.end.direction * arm, end + to.end.direction * arm);
    (1..steps as u32).map(move |at| {
        let t = at as f32 / steps;
        let [a, b, c] = [start.lerp(first, t), first.lerp(second, t), second.lerp(end, t)];
        Disc { center: a.lerp(b, t).lerp(b.lerp(c, t), t), ..from.disc.lerp(to.disc, t) }
    })
}
