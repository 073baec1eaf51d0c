//! The order and the direction in which a hand writes the strokes of one character.
//!
//! Strokes go downwards and with the reading. A joined letter starts where the one before left off, and ends where the
//! next begins. Dots, accents and crossbars come last.

use glam::Vec2;

use super::stroke::Stroke;
use crate::Rect;

/// A part that is larger than this, in ems, is no dot or accent.
const LARGEST_MARK: f32 = 0.42;
/// In print, a stroke that climbs more ems than this is written from its other end.
const MOST_RISE: f32 = 0.17;
/// Roughly, in ems.
const X_HEIGHT: f32 = 0.45;
/// The body of a letter has ink this many ems above the baseline.
const BODY_HEIGHT: f32 = 0.06;

/// The habits of a script.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Script {
    LeftToRight,
    RightToLeft,
    /// Chinese, Japanese and Korean, which are written from the top and have no late marks.
    Square,
}

/// One end of one of a character's strokes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tip {
    pub(super) stroke: usize,
    /// 0 or 1.
    pub(super) end: usize,
}

/// Where a character meets the one before it, and the one after.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Joins {
    pub(super) entry: Option<Tip>,
    pub(super) exit: Option<Tip>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) stroke: usize,
    pub(super) is_reversed: bool,
    /// Whether it may wait until the joined letters are all written.
    pub(super) is_mark: bool,
}

/// A stroke, in ems from the start of the baseline, with x in the reading direction.
struct Shape {
    tips: [Vec2; 2],
    bounds: Rect,
    mean_x: f32,
    /// Each with its glyph.
    junctions: [Option<(usize, usize)>; 2],
    part: (usize, usize),
    ink: f32,
    is_straight: bool,
    /// The end from which it is naturally written.
    start: usize,
}

/// `strokes` come with their glyph, and its origin in px from the start of the baseline.
pub(super) fn order(strokes: &[(&Stroke, usize, Vec2)], joins: Joins, script: Script, em: f32) -> Vec<Step> {
    let is_joined = joins != Joins::default();
    let scale = Vec2::new(if script == Script::RightToLeft { -1.0 } else { 1.0 }, 1.0) / em;
    let shape = |&(stroke, glyph, origin): &(&Stroke, usize, Vec2)| Shape::new(stroke, glyph, origin, scale, is_joined);
    let mut shapes: Vec<Shape> = strokes.iter().map(shape).collect();
    joins.entry.inspect(|tip| shapes[tip.stroke].start = tip.end);
    joins.exit.inspect(|tip| shapes[tip.stroke].start = 1 - tip.end);
    let [entry, exit] = [joins.entry, joins.exit].map(|tip| tip.map(|tip| tip.stroke));

    let parts: Vec<Part> = shapes.iter().map(|shape| Part::of(shape, &shapes)).collect();
    let is_mark = |at: usize| {
        script != Script::Square && ![entry, exit].contains(&Some(at)) && is_mark(&shapes[at], &parts[at], &parts)
    };
    let rank = |at: usize| {
        let (part, stroke) = (parts[at].rank(script), shapes[at].rank(script));
        [f32::from(entry != Some(at)), f32::from(exit == Some(at)), part, stroke]
    };
    let mut steps = Vec::new();
    for marks in [false, true] {
        let mut left: Vec<usize> = (0..shapes.len()).filter(|&at| is_mark(at) == marks).collect();
        left.sort_by(|&a, &b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        let mut last: Option<Tip> = None;
        while !left.is_empty() {
            let free = left.iter().copied().filter(|&at| exit != Some(at) || left.len() == 1);
            let going_on = last.and_then(|last| going_on(last, free.clone(), &shapes, is_joined, exit));
            let next = going_on.unwrap_or_else(|| {
                let stroke = if entry == Some(left[0]) { left[0] } else { first_of_chain(left[0], free, &shapes) };
                Tip { stroke, end: shapes[stroke].start }
            });
            left.retain(|&at| at != next.stroke);
            steps.push(Step { stroke: next.stroke, is_reversed: next.end == 1, is_mark: marks });
            last = Some(Tip { end: 1 - next.end, ..next });
        }
    }
    steps
}

/// The tip of a stroke that the pen can go on with from `last`, without lifting.
fn going_on(
    last: Tip,
    left: impl Iterator<Item = usize>,
    shapes: &[Shape],
    is_joined: bool,
    exit: Option<usize>,
) -> Option<Tip> {
    let junction = shapes[last.stroke].junctions[last.end]?;
    let tips = left.flat_map(|stroke| [0, 1].map(|end| Tip { stroke, end }));
    let is_natural = |tip: &Tip| shapes[tip.stroke].start == tip.end;
    // Print goes against the grain only in a zigzag.
    let may_turn =
        |at: usize| exit != Some(at) && (is_joined || shapes[at].is_straight && shapes[last.stroke].is_straight);
    let here = tips.filter(|tip| shapes[tip.stroke].junctions[tip.end] == Some(junction));
    here.filter(|tip| is_natural(tip) || may_turn(tip.stroke)).min_by_key(|tip| !is_natural(tip))
}

/// Goes back from `stroke` through the bars that lead into it, as that of an "e" does.
fn first_of_chain(stroke: usize, mut left: impl Iterator<Item = usize>, shapes: &[Shape]) -> usize {
    let start = shapes[stroke].junctions[shapes[stroke].start];
    let leads =
        |&at: &usize| at != stroke && shapes[at].is_bar() && shapes[at].junctions[1 - shapes[at].start] == start;
    start.and_then(|_| left.find(leads)).unwrap_or(stroke)
}

impl Shape {
    fn new(stroke: &Stroke, glyph: usize, origin: Vec2, scale: Vec2, is_joined: bool) -> Self {
        let place = |point: Vec2| (point + origin) * scale;
        let way = if stroke.is_ring {
            // Anticlockwise, where the reading is rightwards.
            let centers = stroke.ribs.windows(2).map(|pair| [0, 1].map(|at| place(pair[at].center)));
            -centers.map(|[from, to]| from.perp_dot(to)).sum::<f32>()
        } else {
            let Vec2 { x, y } = stroke.chord() * scale;
            y + if is_joined { 1.2 * x } else { (0.6 * x).clamp(-MOST_RISE, MOST_RISE) }
        };
        // A descender says little of a stroke's place in its letter, nor does the slanted ascender of a script.
        let weight = |y: f32| if y < 0.0 && (y > -X_HEIGHT || !is_joined) { 1.0 } else { 0.05 };
        let centers = stroke.ribs.iter().map(|rib| place(rib.center));
        let weighted: Vec2 = centers.map(|center| Vec2::new(center.x, 1.0) * weight(center.y)).sum();
        Self {
            tips: stroke.tips().map(|rib| place(rib.center)),
            bounds: Rect::around([stroke.bounds.min, stroke.bounds.max].map(place)),
            mean_x: weighted.x / weighted.y,
            junctions: stroke.junctions.map(|junction| junction.map(|junction| (glyph, junction))),
            part: (glyph, stroke.part),
            ink: stroke.length * stroke.ribs[stroke.ribs.len() / 2].radius,
            is_straight: stroke.chord().length() > 0.96 * stroke.length,
            start: usize::from(way < 0.0),
        }
    }

    fn is_bar(&self) -> bool {
        let chord = (self.tips[1] - self.tips[0]).abs();
        self.is_straight && chord.y < 0.35 * chord.x
    }

    /// The lower comes first, within one part.
    fn rank(&self, script: Script) -> f32 {
        match script {
            Script::Square => self.tips[self.start].dot(Vec2::new(0.7, 1.0)) - 0.15 * f32::from(self.is_bar()),
            _ => {
                let x = 0.87 * self.mean_x + 0.13 * self.tips[self.start].x;
                x + 0.35 * self.bounds.min.y + 0.25 * f32::from(self.is_bar())
            }
        }
    }
}

/// Strokes that are connected.
struct Part {
    bounds: Rect,
    ink: f32,
    stroke_count: usize,
}

impl Part {
    fn of(shape: &Shape, shapes: &[Shape]) -> Self {
        let members = || shapes.iter().filter(|other| other.part == shape.part);
        Self {
            bounds: members().map(|member| member.bounds).fold(Rect::EMPTY, Rect::union),
            ink: members().map(|member| member.ink).sum(),
            stroke_count: members().count(),
        }
    }

    fn is_body(&self) -> bool {
        self.bounds.size().max_element() > LARGEST_MARK
            || (self.bounds.min.y..self.bounds.max.y).contains(&-BODY_HEIGHT)
    }

    fn rank(&self, script: Script) -> f32 {
        self.bounds.min.dot(if script == Script::Square { Vec2::new(1.5, 1.0) } else { Vec2::ONE })
    }
}

fn is_mark(shape: &Shape, part: &Part, parts: &[Part]) -> bool {
    let is_crossbar =
        shape.is_bar() && shape.junctions == [None; 2] && part.stroke_count > 1 && part.ink > 2.2 * shape.ink;
    let has_body = || parts.iter().any(|other| other.ink > 1.2 * part.ink || other.is_body() && other.stroke_count > 1);
    is_crossbar || !part.is_body() && has_body()
}
