//! The pieces of each unit at rest. A unit is cut when it is first needed, once for all threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use glam::Vec2;

use super::cells::{Cells, Layout};
use super::cluster::{Glyph, GlyphCluster, GroupBox};
use crate::animation::{CutUnit, Group, PieceClip, PieceMotion, PieceTime};
use crate::display::{Clipper, Lattice, Polygons};
use crate::lock::lock;
use crate::{Rect, limits};

/// A cell of dust with less ink than this share has no particle.
const FAINTEST: f32 = 0.02;
/// The cuts of so many motions are kept. A host may play any number of them on one text.
const MOTIONS: usize = 8;

/// One unit's pieces, with their motion.
pub(crate) struct Cut {
    pub(crate) clip: PieceClip,
    /// Around each piece.
    pub(crate) boxes: Vec<Rect>,
    pub(crate) kind: CutKind,
    pub(crate) clusters: Range<usize>,
}

pub(crate) enum CutKind {
    /// With the piece of each cell. One with no ink at rest goes with a neighbour.
    Cells(Cells, Vec<usize>),
    /// One for each of the unit's clusters.
    Dust(Vec<Dust>),
}

/// The particles of one cluster.
pub(crate) struct Dust {
    /// They are in the order of their delays.
    pub(crate) pieces: Range<usize>,
    /// For each part of each glyph, half the side in px of each particle, whose area is the ink in its cell.
    pub(crate) radii: Vec<Vec<Vec<f32>>>,
}

/// What is cut: the fields of a prepared layer.
#[derive(Clone, Copy)]
pub(crate) struct Uncut<'a> {
    pub(crate) clusters: &'a [GlyphCluster],
    pub(crate) glyphs: &'a [Glyph],
    pub(crate) group_boxes: &'a [Vec<GroupBox>; 4],
}

/// A motion, and whether it is mirrored.
type Key = (u64, bool);

/// For each key, the cut of each cluster's unit.
#[derive(Default)]
pub(crate) struct Cuts(Mutex<BTreeMap<Key, Vec<Option<Arc<Cut>>>>>);

impl Cuts {
    /// That of the unit of `cluster`. There is none if the motion's clip is gone.
    pub(crate) fn of(&self, layer: Uncut<'_>, cluster: usize, time: PieceTime) -> Option<Arc<Cut>> {
        let (mut all, key) = (lock(&self.0), (time.motion, time.is_mirrored));
        if all.len() >= MOTIONS && !all.contains_key(&key) {
            all.pop_first();
        }
        let cuts = all.entry(key).or_insert_with(|| vec![None; layer.clusters.len()]);
        if cuts[cluster].is_none() {
            let cut = Arc::new(Cut::new(layer, cluster, PieceMotion::find(time.motion)?, time.is_mirrored));
            cuts[cut.clusters.clone()].fill(Some(cut.clone()));
        }
        cuts[cluster].clone()
    }
}

impl Cut {
    fn new(layer: Uncut<'_>, cluster: usize, motion: Arc<PieceMotion>, is_mirrored: bool) -> Self {
        let boxes = &layer.group_boxes[motion.group as usize];
        let is_same = |other: &&GroupBox| motion.group != Group::Character && other.cells == boxes[cluster].cells;
        let clusters = cluster - boxes[..cluster].iter().rev().take_while(is_same).count()
            ..cluster + 1 + boxes[cluster + 1..].iter().take_while(is_same).count();
        let members = &layer.clusters[clusters.clone()];
        let ink = members.iter().map(|member| member.ink).fold(Rect::EMPTY, Rect::union);
        let (font_size, seed) = (members[0].font_size, motion.seed_of(clusters.start));
        let unit = CutUnit { ink, font_size, is_mirrored, seed };

        // The limit was checked on the cells, which the ink may leave far behind.
        let size = (motion.pieces.extent() * font_size).max(Vec2::splat(1e-2));
        let most = if motion.pieces.is_dust() { limits::DUST } else { limits::PIECES };
        let span = if motion.pieces.angle.is_some() { Vec2::splat(ink.size().length()) } else { ink.size() };
        let excess = ((span / size).max(Vec2::ONE).element_product() / (4.0 * most)).max(1.0);
        let anchor = Vec2::new(layer.group_boxes[Group::Block as usize][cluster].cells.min.x, members[0].baseline);
        // Cells line up from unit to unit, but a cut between slices goes through the origin.
        let origin = motion.origin(&unit);
        let anchor = if size.is_finite() { anchor } else { origin };
        let layout = Layout { area: ink, anchor, origin, size: size * excess, seed };

        let (boxes, delays, kind) = match motion.pieces.is_dust() {
            true => into_dust(layer.glyphs, members, &motion, &unit, layout),
            false => into_cells(layer.glyphs, members, &motion, &unit, layout),
        };
        Self { clip: PieceClip::new(motion, &unit, &boxes, delays), boxes, kind, clusters }
    }
}

/// The pieces' boxes, their delays, and how they are cut.
type Parts = (Vec<Rect>, Vec<f64>, CutKind);

fn middle(rect: &Rect) -> Vec2 {
    rect.point(Vec2::splat(0.5))
}

fn into_cells(
    glyphs: &[Glyph],
    members: &[GlyphCluster],
    motion: &PieceMotion,
    unit: &CutUnit,
    layout: Layout,
) -> Parts {
    let cells = Cells::new(&motion.pieces, layout);
    let (mut inks, mut polygons, mut clipper) =
        (vec![Rect::EMPTY; cells.count()], Polygons::default(), Clipper::default());
    for glyph in members.iter().flat_map(|member| &glyphs[member.glyphs.clone()]) {
        for part in glyph.parts() {
            polygons.clear();
            polygons.add(part.contours(), glyph.origin);
            cells.cut(&polygons, &mut clipper, &mut |cell, part| inks[cell] = inks[cell].union(part.bounds()));
        }
    }
    let mut boxes = Vec::new();
    let piece_of = |ink: Rect| {
        boxes.extend(Some(ink).filter(|ink| !ink.is_empty()));
        boxes.len().saturating_sub(1)
    };
    let pieces = inks.into_iter().map(piece_of).collect();
    if boxes.is_empty() {
        boxes.push(unit.ink);
    }
    let delays = motion.delays(unit, boxes.iter().map(middle));
    (boxes, delays, CutKind::Cells(cells, pieces))
}

fn into_dust(
    glyphs: &[Glyph],
    members: &[GlyphCluster],
    motion: &PieceMotion,
    unit: &CutUnit,
    layout: Layout,
) -> Parts {
    let (mut boxes, mut polygons, mut shares) = (Vec::new(), Polygons::default(), Vec::new());
    let mut of_cluster = |member: &GlyphCluster| {
        let area = if member.ink.is_empty() { Rect { min: layout.anchor, max: layout.anchor } } else { member.ink };
        let lattice = Lattice::over(area, layout.anchor.with_y(member.baseline), layout.size.y);
        let mut of_glyph = |glyph: &Glyph| -> Vec<Vec<f32>> {
            let of_part = |part: &crate::display::Shape| {
                if part.is_empty() {
                    return Vec::new();
                }
                polygons.clear();
                polygons.add(part.contours(), glyph.origin);
                polygons.measure(lattice, &mut shares);
                shares
                    .iter()
                    .map(|&share| if share > FAINTEST { share.sqrt() * lattice.side / 2.0 } else { 0.0 })
                    .collect()
            };
            glyph.parts().map(of_part).collect()
        };
        let mut radii: Vec<_> = glyphs[member.glyphs.clone()].iter().map(&mut of_glyph).collect();
        let has_ink =
            |&cell: &usize| radii.iter().flatten().any(|part| part.get(cell).is_some_and(|&radius| radius > 0.0));
        let inked: Vec<usize> = (0..lattice.cell_count()).filter(has_ink).collect();
        radii.iter_mut().flatten().for_each(|part| pick(part, &inked));
        boxes.extend(inked.iter().map(|&cell| lattice.cell(cell)));
        Dust { pieces: boxes.len() - inked.len()..boxes.len(), radii }
    };
    let mut clusters: Vec<Dust> = members.iter().map(&mut of_cluster).collect();

    let (mut delays, mut order) = (motion.delays(unit, boxes.iter().map(middle)), Vec::new());
    for dust in &mut clusters {
        let first = order.len();
        order.extend(dust.pieces.clone());
        order[first..].sort_unstable_by_key(|&piece: &usize| (delays[piece].to_bits(), piece));
        let own: Vec<usize> = order[first..].iter().map(|piece| piece - first).collect();
        dust.radii.iter_mut().flatten().for_each(|part| pick(part, &own));
    }
    pick(&mut boxes, &order);
    pick(&mut delays, &order);
    (boxes, delays, CutKind::Dust(clusters))
}

/// Makes `items`, unless there are none, those with these `indices`.
fn pick<T: Copy>(items: &mut Vec<T>, indices: &[usize]) {
    if !items.is_empty() {
        *items = indices.iter().map(|&index| items[index]).collect();
    }
}
