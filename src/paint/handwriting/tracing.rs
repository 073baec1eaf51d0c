//! A glyph taken apart into strokes, and the patches that they leave. Neither has an order yet.

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use super::junctions::{CenterLine, End, center_lines};
use super::medial_axis::{Branch, medial_axis};
use super::region::Region;
use super::stroke::{Rib, Stroke, write_outline};
use crate::{Rect, limits};

/// The distance between points on the outline, and between ribs, in radii.
const SPACING: f32 = 0.45;
/// Patches are cut with strokes of this share of their width, so that the two overlap.
const NARROWED: f32 = 0.97;

pub(super) struct Tracing {
    pub(super) region: Region,
    pub(super) strokes: Vec<Stroke>,
    pub(super) patches: Vec<Patch>,
}

/// Ink that no stroke covers, such as a serif or the web in a fork.
pub(super) struct Patch {
    pub(super) contours: Vec<Vec<Vec2>>,
    /// Each stroke that borders it, with the first and the last rib that do.
    pub(super) contacts: Vec<(usize, [usize; 2])>,
}

impl Tracing {
    pub(super) fn new<'a>(contours: impl Iterator<Item = &'a [Vec2]>) -> Self {
        let region = Region::new(contours);
        let step = (SPACING * region.radius).max(region.perimeter / limits::TRACED_CORNERS as f32);
        match strokes(&region, step) {
            Some(strokes) => Self { patches: patches(&region, &strokes, step), strokes, region },
            None => Self::plain(region),
        }
    }

    /// One stroke across all of `area`.
    pub(super) fn across(area: Rect) -> Self {
        let corners = area.corners();
        Self::plain(Region::new((!area.is_empty()).then_some(&corners[..]).into_iter()))
    }

    fn plain(region: Region) -> Self {
        let strokes = Vec::from_iter((region.radius > 0.0).then(|| Stroke::across(region.bounds)));
        Self { region, strokes, patches: Vec::new() }
    }
}

/// `None` if it has none, or is too intricate.
fn strokes(region: &Region, step: f32) -> Option<Vec<Stroke>> {
    if !(region.radius > 0.0 && step.is_normal()) || region.side_count() > limits::TRACED_CORNERS {
        return None;
    }
    let (branches, junction_count) = medial_axis(region, step);
    if branches.len() > limits::TRACED_BRANCHES {
        return None;
    }
    let mut lines = center_lines(region, &branches, junction_count, step);
    for part in branches.chunk_by(|a, b| a.part == b.part) {
        if lines.iter().all(|line| line.part != part[0].part) {
            lines.extend(dot(part, region, step));
        }
    }
    let mut strokes: Vec<Stroke> = lines.iter().map(|line| Stroke::new(line, region, step)).collect();
    strokes.sort_by(|a, b| b.length.total_cmp(&a.length));
    let mut kept = Vec::new();
    for stroke in strokes {
        if adds_ink(&stroke, &kept, region) {
            kept.push(stroke);
        }
    }
    let is_sound = |rib: &Rib| (rib.center + rib.sides[0] + rib.sides[1]).is_finite();
    (!kept.is_empty() && kept.iter().flat_map(|stroke| &stroke.ribs).all(is_sound)).then_some(kept)
}

/// Whether `stroke` goes anywhere that `others` do not. A spur into a sharp corner does not.
fn adds_ink(stroke: &Stroke, others: &[Stroke], region: &Region) -> bool {
    let ribs = || others.iter().flat_map(|other| &other.ribs);
    let is_covered = |point: Vec2| ribs().any(|rib| rib.center.distance(point) < 1.1 * rib.radius);
    stroke.ribs.iter().any(|rib| !is_covered(rib.center) && region.contains(rib.center))
}

/// A short line through the middle of a part that is too round to have one, the way that it is longest.
fn dot(part: &[Branch], region: &Region, step: f32) -> Option<CenterLine> {
    let disc = *part.iter().flat_map(|branch| &branch.discs).max_by_key(|disc| disc.radius.to_bits())?;
    let width = |way: &Vec2| region.ray(disc.center, *way).min(region.ray(disc.center, -*way)) * (1.0 + 0.1 * way.y);
    let ways = (0..8u8).map(|eighth| Vec2::from_angle(f32::from(eighth) * std::f32::consts::FRAC_PI_8));
    let way = ways.max_by(|a, b| width(a).total_cmp(&width(b)))?;
    let ends = [-way, way].map(|direction| End { junction: None, run: None, direction });
    // A sharp corner can leave a stray vertex of the axis, whose disc is tiny or does not fit.
    let is_real = disc.radius > 0.5 * step && region.sides_near(disc.center, 0.8 * disc.radius).next().is_none();
    is_real.then(|| CenterLine { discs: vec![(disc, false)], ends: Some(ends), part: part[0].part })
}

fn patches(region: &Region, strokes: &[Stroke], step: f32) -> Vec<Patch> {
    let arrays = |contour: &Vec<Vec2>| contour.iter().map(Vec2::to_array).collect::<Vec<_>>();
    let covered = |stroke: &Stroke| {
        let narrowed = stroke.ribs.iter().map(|rib| Rib { sides: rib.sides.map(|side| side * NARROWED), ..*rib });
        let mut polygon = Vec::new();
        write_outline(&narrowed.collect::<Vec<_>>(), &mut polygon);
        arrays(&polygon)
    };
    let whole: Vec<_> = region.contours().iter().map(arrays).collect();
    let left =
        whole.overlay(&strokes.iter().map(covered).collect::<Vec<_>>(), OverlayRule::Difference, FillRule::NonZero);
    let patch = |shape: Vec<Vec<[f32; 2]>>| {
        let contours: Vec<Vec<Vec2>> = shape.iter().map(|it| it.iter().copied().map(Vec2::from).collect()).collect();
        Patch { contacts: contacts(&contours[0], strokes, step), contours }
    };
    left.into_iter().filter(|shape| !shape.is_empty()).map(patch).collect()
}

/// The ribs that are about as near to `contour` as any.
fn contacts(contour: &[Vec2], strokes: &[Stroke], step: f32) -> Vec<(usize, [usize; 2])> {
    let corners = || contour.iter().step_by(contour.len().div_ceil(32).max(1));
    let gap = |rib: &Rib| {
        let nearest = corners().map(|corner| corner.distance_squared(rib.center)).fold(f32::INFINITY, f32::min);
        (nearest.sqrt() - rib.sides[0].length().max(rib.sides[1].length())).max(0.0)
    };
    let gaps: Vec<Vec<f32>> = strokes.iter().map(|stroke| stroke.ribs.iter().map(gap).collect()).collect();
    let limit = gaps.iter().flatten().copied().fold(f32::INFINITY, f32::min) + 0.3 * step;
    let mut contacts = Vec::new();
    for (stroke, gaps) in gaps.iter().enumerate() {
        // A stroke that comes back to it counts twice.
        let mut first = 0;
        for run in gaps.chunk_by(|a, b| (*a <= limit) == (*b <= limit)) {
            contacts.extend((run[0] <= limit).then_some((stroke, [first, first + run.len() - 1])));
            first += run.len();
        }
    }
    contacts
}
