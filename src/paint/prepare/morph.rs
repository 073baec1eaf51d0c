//! One outline that flows into another: contours are paired, and then the places along them.

use std::ops::{Add, Mul, Range};

use glam::{FloatExt, Vec2};

use crate::display::contour::{encloses, perimeter, sides, signed_area};

/// The points at even steps round a contour at which it is compared with another.
const SAMPLES: usize = 64;
/// How much a difference in direction counts against one in place, which keeps stems straight.
const TURN_COST: f32 = 0.06;
/// What it costs to go on along only one contour, so that the two keep about the same pace.
const PACE_COST: f32 = 0.08;
/// Rounds of smoothing: of that pace, or a side would grow from a point as a notch; and of the outline half way.
const PACE_SMOOTHING: usize = 12;
const ROUNDING: usize = 1;
/// The shares of a morph in which a hole may close or open. It takes the first in which it stays within the ink.
const HOLE_TIMES: [f32; 6] = [1.0, 0.8, 0.6, 0.45, 0.3, 0.15];
/// A corner that is never further than this from the line between its neighbours is left out, in px. Half way, where all
/// moves fastest, it may be three times as far.
const STRAIGHT: f32 = 0.07;

/// Where a corner is at the start, half way and at the end.
type Way = [Vec2; 3];

/// Closed polygons whose corners each have a way to go.
pub(crate) struct Morph {
    contours: Vec<Contour>,
    /// Whether a hole ever leaves the ink, where it would be drawn as ink.
    pub(super) is_tangled: bool,
}

struct Contour {
    ways: Vec<Way>,
    /// The part of the morph in which it moves.
    time: Range<f32>,
}

impl Contour {
    fn corners(&self, amount: f32) -> impl Iterator<Item = Vec2> {
        let own = ((amount - self.time.start) / (self.time.end - self.time.start)).clamp(0.0, 1.0);
        // The weights of the parabola through the three places.
        let weights = [(1.0 - own) * (1.0 - 2.0 * own), 4.0 * own * (1.0 - own), own * (2.0 * own - 1.0)];
        self.ways.iter().map(move |[from, middle, to]| *from * weights[0] + *middle * weights[1] + *to * weights[2])
    }

    /// Whether it stays within `bodies` while it moves.
    fn stays_in(&self, bodies: &[Contour]) -> bool {
        const MOMENTS: u8 = 6;
        const POINTS: usize = 16;
        (1..MOMENTS).map(|step| self.time.start.lerp(self.time.end, f32::from(step) / f32::from(MOMENTS))).all(
            |amount| {
                let bodies: Vec<Vec<Vec2>> = bodies.iter().map(|body| body.corners(amount).collect()).collect();
                let mut points = self.corners(amount).step_by(self.ways.len().div_ceil(POINTS));
                points.all(|point| bodies.iter().any(|body| encloses(sides(body), point)))
            },
        )
    }
}

impl Morph {
    /// Holes run the other way round than the contours that hold them.
    pub(super) fn new(from: &[Vec<Vec2>], to: &[Vec<Vec2>]) -> Self {
        let largest = from.iter().chain(to).map(|it| signed_area(it)).max_by(|a, b| a.abs().total_cmp(&b.abs()));
        let [bodies, holes] = [false, true].map(|is_hole| {
            let of_kind = [from, to].map(|side| {
                let is_kind =
                    |it: &&Vec<Vec2>| it.len() > 2 && (signed_area(it) * largest.unwrap_or(1.0) < 0.0) == is_hole;
                let mut kind: Vec<&[Vec2]> = side.iter().filter(is_kind).map(Vec::as_slice).collect();
                kind.sort_by(|a, b| signed_area(b).abs().total_cmp(&signed_area(a).abs()));
                kind
            });
            matched(of_kind, !is_hole)
        });
        let whole = |ends| Contour { ways: ways(ends), time: 0.0..1.0 };
        let mut morph = Self { contours: bodies.into_iter().map(whole).collect(), is_tangled: false };
        let (count, mut pending) = (morph.contours.len(), holes);
        while let Some(ends) = pending.pop() {
            let mut hole = whole(ends);
            let stays = |hole: &Contour| hole.stays_in(&morph.contours[..count]);
            if ends.iter().all(Option::is_some) {
                // Two holes that cannot get to each other through the ink close and open apart.
                match stays(&hole) {
                    true => morph.contours.push(hole),
                    false => pending.extend([[ends[0], None], [None, ends[1]]]),
                }
                continue;
            }
            let fits = HOLE_TIMES.into_iter().any(|share| {
                hole.time = if ends[0].is_some() { 0.0..share } else { 1.0 - share..1.0 };
                stays(&hole)
            });
            morph.is_tangled |= !fits;
            morph.contours.push(hole);
        }
        morph
    }

    /// Calls `add` with each polygon, `amount` of the way.
    pub(super) fn write(&self, amount: f32, polygon: &mut Vec<Vec2>, mut add: impl FnMut(&[Vec2])) {
        for contour in self.contours.iter().filter(|contour| (contour.time.start..=contour.time.end).contains(&amount))
        {
            polygon.clear();
            polygon.extend(contour.corners(amount));
            add(polygon);
        }
    }
}

/// Each contour of both sides, from the largest, with a like one of the other if there is any left.
fn matched([from, mut to]: [Vec<&[Vec2]>; 2], pairs_largest: bool) -> Vec<[Option<&[Vec2]>; 2]> {
    const CANDIDATES: usize = 16;
    let mut pairs = Vec::new();
    for own in from {
        let misfit = |other: &[Vec2]| center(own).distance(center(other)) + 2.0 * (size(own) - size(other)).abs();
        let candidates = 0..to.len().min(if pairs_largest && pairs.is_empty() { 1 } else { CANDIDATES });
        let nearest = candidates.min_by(|&a, &b| misfit(to[a]).total_cmp(&misfit(to[b])));
        pairs.push([Some(own), nearest.map(|nearest| to.remove(nearest))]);
    }
    pairs.extend(to.into_iter().map(|own| [None, Some(own)]));
    pairs
}

/// A contour with no other shrinks to its middle, or grows from there.
fn ways(ends: [Option<&[Vec2]>; 2]) -> Vec<Way> {
    let own = match ends {
        [Some(from), Some(to)] => return paired(from, to),
        [from, to] => from.or(to).unwrap_or_default(),
    };
    let middle = center(own);
    own.iter().map(|&point| if ends[0].is_some() { straight(point, middle) } else { straight(middle, point) }).collect()
}

fn straight(from: Vec2, to: Vec2) -> Way {
    [from, from.midpoint(to), to]
}

fn size(contour: &[Vec2]) -> f32 {
    signed_area(contour).abs().sqrt()
}

fn center(contour: &[Vec2]) -> Vec2 {
    crate::Rect::around(contour.iter().copied()).point(Vec2::splat(0.5))
}

/// A contour whose length is [`SAMPLES`].
struct Measured<'a> {
    corners: &'a [Vec2],
    /// The distance to each corner, and back to the first.
    distances: Vec<f32>,
}

impl<'a> Measured<'a> {
    fn new(corners: &'a [Vec2]) -> Self {
        let scale = SAMPLES as f32 / perimeter(corners).max(1e-6);
        let ends = sides(corners).scan(0.0, |passed, [a, b]| {
            *passed += a.distance(b) * scale;
            Some(*passed)
        });
        Self { corners, distances: [0.0].into_iter().chain(ends).collect() }
    }

    fn point(&self, distance: f32) -> Vec2 {
        let at = index_of(&self.distances, distance.rem_euclid(SAMPLES as f32));
        between(self.corners, at, Vec2::lerp)
    }

    /// Each sample's place in the contour's box, from 0 to 1, and its direction.
    fn samples(&self) -> [(Vec2, Vec2); SAMPLES] {
        let bounds = crate::Rect::around(self.corners.iter().copied());
        std::array::from_fn(|index| {
            let [before, own, after] = [-0.5, 0.0, 0.5].map(|step| self.point(index as f32 + step));
            ((own - bounds.min) / bounds.size().max(Vec2::splat(1e-3)), (after - before).normalize_or_zero())
        })
    }
}

/// The index, with its fraction, at which rising `values` reach `value`.
fn index_of(values: &[f32], value: f32) -> f32 {
    let end = values.partition_point(|&it| it <= value).clamp(1, values.len() - 1);
    end as f32 - ((values[end] - value) / (values[end] - values[end - 1]).max(1e-9)).clamp(0.0, 1.0)
}

/// The value at an `index` with a fraction, where the first of `values` follows the last.
fn between<T: Copy>(values: &[T], index: f32, lerp: impl Fn(T, T, f32) -> T) -> T {
    lerp(values[index as usize % values.len()], values[(index as usize + 1) % values.len()], index.fract())
}

fn smoothed<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(values: Vec<T>, rounds: usize) -> Vec<T> {
    let count = values.len();
    let round = |old: Vec<T>, _| {
        (0..count).map(|at| (old[(at + count - 1) % count] + old[(at + 1) % count]) * 0.25 + old[at] * 0.5).collect()
    };
    (0..rounds).fold(values, round)
}

/// The ways of all corners of both contours, in order.
fn paired(from: &[Vec2], to: &[Vec2]) -> Vec<Way> {
    let contours = [from, to].map(Measured::new);
    let [own, other] = contours.each_ref().map(Measured::samples);
    let misfits = own.map(|(place, direction)| {
        other.map(|(other_place, other_direction)| {
            place.distance_squared(other_place) + TURN_COST * direction.distance_squared(other_direction)
        })
    });
    let misfit = |a: usize, b: usize| misfits[a % SAMPLES][b % SAMPLES];
    let least = |cost: &dyn Fn(usize) -> f32| {
        (0..SAMPLES).map(|it| (it, cost(it))).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(it, _)| it)
    };
    let turn = least(&|turn| (0..SAMPLES).map(|at| misfit(at, at + turn)).sum());
    let start = least(&|at| misfit(at, at + turn));
    let leads = smoothed(warped(|a, b| misfit(start + a, start + turn + b)), PACE_SMOOTHING);

    // For each contour, its distance at each step that the two take together.
    let distances = [(start, 1.0), (start + turn, -1.0)].map(|(start, sign)| {
        Vec::from_iter(
            (0..=leads.len()).map(|step| start as f32 + (step as f32 + sign * leads[step % leads.len()]) / 2.0),
        )
    });
    let point = |side: usize, step: f32| contours[side].point(between(&distances[side], step, FloatExt::lerp));
    let middles = (0..leads.len()).map(|step| point(0, step as f32).midpoint(point(1, step as f32)));
    let middles = smoothed(middles.collect(), ROUNDING);
    let corners = contours.iter().zip(&distances).flat_map(|(contour, own)| {
        contour.distances.iter().map(|distance| index_of(own, own[0] + (distance - own[0]).rem_euclid(SAMPLES as f32)))
    });
    let mut steps: Vec<f32> = corners.chain((0..middles.len()).map(|step| step as f32)).collect();
    steps.sort_by(f32::total_cmp);
    simplified(&Vec::from_iter(
        steps.into_iter().map(|step| [point(0, step), between(&middles, step, Vec2::lerp), point(1, step)]),
    ))
}

/// Dynamic time warping. Of the ways round both contours, it finds the one whose `misfit` is least, and gives the
/// samples by which the first is ahead at each step.
fn warped(misfit: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    const MOVES: [(usize, usize); 3] = [(1, 1), (1, 0), (0, 1)];
    let mut table = vec![[(0.0f32, 0); SAMPLES + 1]; SAMPLES + 1];
    for a in 0..=SAMPLES {
        for b in usize::from(a == 0)..=SAMPLES {
            let mut best = (f32::INFINITY, if a == 0 { 2 } else { 1 });
            for (index, (da, db)) in MOVES.into_iter().enumerate() {
                if da <= a && db <= b {
                    let cost = table[a - da][b - db].0
                        + misfit(a - da, b - db) * (da + db) as f32
                        + PACE_COST * da.abs_diff(db) as f32;
                    best = if cost < best.0 { (cost, index) } else { best };
                }
            }
            table[a][b] = best;
        }
    }
    let (mut leads, mut a, mut b) = (vec![0.0; 2 * SAMPLES], SAMPLES, SAMPLES);
    while a + b > 0 {
        let (da, db) = MOVES[table[a][b].1];
        (a, b) = (a - da, b - db);
        leads[a + b..a + b + da + db].fill(a as f32 - b as f32);
    }
    leads
}

/// Without the corners that stay on the line between those that are kept.
fn simplified(ways: &[Way]) -> Vec<Way> {
    const LONGEST_RUN: usize = 16;
    let (mut kept, mut last) = (ways[..1].to_vec(), 0);
    for next in 2..=ways.len() {
        let (start, end) = (ways[last], ways[next % ways.len()]);
        let strays = |way: &Way| {
            [1, 0, 2].into_iter().any(|at| {
                let (side, point) = (end[at] - start[at], way[at] - start[at]);
                let along = (point.dot(side) / side.length_squared().max(1e-9)).clamp(0.0, 1.0);
                point.distance_squared(side * along) > (STRAIGHT * if at == 1 { 3.0 } else { 1.0 }).powi(2)
            })
        };
        if next - last > LONGEST_RUN || ways[last + 1..next].iter().any(strays) {
            last = next - 1;
            kept.push(ways[last]);
        }
    }
    kept
}
