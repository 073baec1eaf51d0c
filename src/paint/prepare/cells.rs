//! The cells that a unit is cut into: the plane, divided again and again by straight lines.
//!
//! The outer cells have no end, so ink that a track takes beyond the unit's box is still in one of them.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec2;

use crate::Rect;
use crate::animation::{direction, random};
use crate::display::contour::signed_area;
use crate::display::{Clipper, Polygons};
use crate::preset::{PieceShape, Pieces};

/// Where a cut runs along an edge, rounding leaves a part that is thinner than this, in px.
const SLIVER: f32 = 2e-3;

#[derive(Clone, Copy)]
enum Node {
    Cell(usize),
    /// The node that follows is what lies less than `limit` along `normal`, and the one at `rest` is all else.
    Split {
        normal: Vec2,
        limit: f32,
        rest: usize,
    },
}

pub(crate) struct Cells {
    nodes: Vec<Node>,
    count: usize,
}

/// Where cells are laid out, in px.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) area: Rect,
    /// A corner of the rows and the columns.
    pub(crate) anchor: Vec2,
    /// Where cracks start.
    pub(crate) origin: Vec2,
    /// That of a cell.
    pub(crate) size: Vec2,
    pub(crate) seed: u64,
}

/// Parallel lines, which are numbered from the one through the anchor.
#[derive(Clone, Copy)]
struct Ruling {
    normal: Vec2,
    start: f32,
    pitch: f32,
    irregularity: f32,
    seed: u64,
}

impl Ruling {
    fn limit(&self, line: i64) -> f32 {
        let shift = random::fractions(random::hash(self.seed, line as u64)).x - 0.5;
        self.start + (line as f32 + 0.9 * shift * self.irregularity) * self.pitch
    }

    /// The strips that meet `area`, each by the line before it.
    fn strips(&self, area: Rect) -> Range<i64> {
        if !self.pitch.is_finite() {
            return 0..1;
        }
        let places = area.corners().map(|corner| (corner.dot(self.normal) - self.start) / self.pitch);
        let [least, most] = [f32::min, f32::max].map(|pick| places.into_iter().fold(places[0], pick));
        least.floor() as i64..most.floor() as i64 + 1
    }
}

impl Cells {
    pub(crate) fn new(pieces: &Pieces, layout: Layout) -> Self {
        let mut cells = Self { nodes: Vec::new(), count: 0 };
        if pieces.shape.unwrap_or_default() == PieceShape::Shards {
            let mut whole = Polygons::default();
            whole.add_contour(layout.area.corners());
            cells.crack(&whole, &layout, layout.seed, &mut Clipper::default());
            return cells;
        }
        let (along, irregularity) = (direction(pieces.angle.unwrap_or(0.0)), pieces.irregularity.unwrap_or(0.0));
        let ruling =
            |normal: Vec2, pitch, seed| Ruling { normal, start: layout.anchor.dot(normal), pitch, irregularity, seed };
        let rows = ruling(along.perp(), layout.size.y, layout.seed);
        cells.rule(&rows, rows.strips(layout.area), &mut |cells, row| {
            let columns = ruling(along, layout.size.x, random::hash(!layout.seed, row as u64));
            cells.rule(&columns, columns.strips(layout.area), &mut |cells, _| cells.add_cell());
        });
        cells
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    fn add_cell(&mut self) {
        self.nodes.push(Node::Cell(self.count));
        self.count += 1;
    }

    /// Adds a split, whose two sides `add_side` adds in turn.
    fn split(&mut self, normal: Vec2, limit: f32, mut add_side: impl FnMut(&mut Self, usize)) {
        let index = self.nodes.len();
        self.nodes.push(Node::Cell(0));
        add_side(self, 0);
        self.nodes[index] = Node::Split { normal, limit, rest: self.nodes.len() };
        add_side(self, 1);
    }

    fn rule(&mut self, ruling: &Ruling, strips: Range<i64>, add_strip: &mut dyn FnMut(&mut Self, i64)) {
        if strips.end - strips.start <= 1 {
            return add_strip(self, strips.start);
        }
        let middle = strips.start + (strips.end - strips.start) / 2;
        let halves = [strips.start..middle, middle..strips.end];
        self.split(ruling.normal, ruling.limit(middle), |cells, side| {
            cells.rule(ruling, halves[side].clone(), add_strip)
        });
    }

    /// Splits a convex `cell` until its parts are small enough. As in glass, many cracks point at the origin.
    fn crack(&mut self, cell: &Polygons, layout: &Layout, seed: u64, clipper: &mut Clipper) {
        let ([size, turn, shift, aim], corners) =
            (random::fractions(seed).to_array(), cell.contours().next().unwrap_or_default());
        let area = cell.contours().map(signed_area).sum::<f32>();
        let pairs = corners.iter().flat_map(|&a| corners.iter().map(move |&b| (a, b)));
        let longest = pairs.max_by(|a, b| a.0.distance_squared(a.1).total_cmp(&b.0.distance_squared(b.1)));
        let Some((from, to)) = longest.filter(|_| area > layout.size.element_product() * (0.8 + 1.6 * size)) else {
            return self.add_cell();
        };
        let (point, length) = (from.lerp(to, 0.35 + 0.3 * shift), (to - from).normalize_or(Vec2::X));
        let normal = match (point - layout.origin).perp().normalize_or(length) {
            radial if aim < 0.7 && radial.dot(length).abs() > 0.35 => radial,
            // A crack that is square to the cell's length would leave blocks, and not splinters.
            _ => Vec2::from_angle((turn - 0.5 + 0.35f32.copysign(turn - 0.5)) * 0.4 * PI).rotate(length),
        };
        let limit = point.dot(normal);
        let halves = [1.0, -1.0].map(|sign| {
            let mut half = Polygons::default();
            clipper.keep_before(cell, normal * sign, limit * sign, &mut half);
            half
        });
        // Far from the origin of the canvas, a small cell may be too fine for the precision of its corners.
        if halves.iter().any(Polygons::is_empty) {
            return self.add_cell();
        }
        self.split(normal, limit, |cells, side| {
            cells.crack(&halves[side], layout, random::hash(seed, side as u64), clipper)
        });
    }

    /// Gives `visit` each cell that has a part of `polygons`, in order, with that part.
    pub(crate) fn cut(&self, polygons: &Polygons, clipper: &mut Clipper, visit: &mut impl FnMut(usize, &Polygons)) {
        self.cut_at(0, polygons, clipper, visit);
    }

    fn cut_at(
        &self,
        node: usize,
        polygons: &Polygons,
        clipper: &mut Clipper,
        visit: &mut impl FnMut(usize, &Polygons),
    ) {
        let (normal, limit, rest) = match self.nodes[node] {
            _ if polygons.is_empty() => return,
            Node::Cell(_) if polygons.bounds().size().min_element() < SLIVER => return,
            Node::Cell(cell) => return visit(cell, polygons),
            Node::Split { normal, limit, rest } => (normal, limit, rest),
        };
        let mut half = Polygons::default();
        for (child, sign) in [(node + 1, 1.0), (rest, -1.0)] {
            half.clear();
            clipper.keep_before(polygons, normal * sign, limit * sign, &mut half);
            self.cut_at(child, &half, clipper, visit);
        }
    }
}
