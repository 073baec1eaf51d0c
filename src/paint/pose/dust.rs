//! Turns a cluster to dust: one shape of many squares for each of its shapes.
//!
//! A particle fades by shrinking. At the size of dust that looks the same, and they can all be one fill.

use glam::Vec2;

use super::deform::Recipe;
use super::fragments::{Subject, weigh};
use super::overrides::Piece;
use super::radial::radial_offset;
use crate::animation::PieceState;
use crate::display::{Clipper, Polygons};
use crate::paint::prepare::cluster::Glyph;
use crate::paint::prepare::cut::Dust;
use crate::paint::prepare::derived::make_room;
use crate::preset::TrackType;
use crate::{AnimationFrameData, Rect};

/// So many particles are evaluated together. Their frame data fits in the L1 cache.
const CHUNK: usize = 64;
/// A particle that has shrunk to less than this share of its side is unseen.
const SMALLEST: f32 = 0.05;

struct Particle {
    /// Among its cluster's.
    index: u32,
    middle: Vec2,
    scale: Vec2,
}

/// The working storage for posing dust.
#[derive(Default)]
pub(super) struct DustPoser {
    frame: Vec<AnimationFrameData>,
    particles: Vec<Particle>,
    resting: Vec<u32>,
    whole: Polygons,
    rest: [Polygons; 2],
    clipper: Clipper,
}

impl DustPoser {
    /// Adds the cluster's dust to `out`, unless it is all at rest. Says whether it did.
    pub(super) fn pose(
        &mut self,
        subject: Subject<'_>,
        dust: &Dust,
        recipe: Option<&Recipe>,
        store: &mut Vec<Glyph>,
        out: &mut Vec<Piece>,
    ) -> bool {
        let boxes = &subject.cut.boxes[dust.pieces.clone()];
        let moving = self.evaluate(subject, dust, recipe);
        if moving.is_empty() {
            return false;
        }
        // Outside the hole, the glyph keeps its outline. One that is deformed no longer lies on its particles' cells.
        let resting = self.resting.iter().map(|&index| boxes[index as usize]).fold(Rect::EMPTY, Rect::union);
        let resting = if recipe.is_some() { Rect::EMPTY } else { resting };
        let hole = Rect {
            min: Vec2::select(resting.min.cmplt(moving.min), moving.min, Vec2::NEG_INFINITY),
            max: Vec2::select(resting.max.cmpgt(moving.max), moving.max, Vec2::INFINITY),
        };
        for &index in &self.resting {
            let middle = boxes[index as usize].point(Vec2::splat(0.5));
            if hole.min.cmplt(middle).all() && middle.cmplt(hole.max).all() {
                let middle = recipe.map_or(middle, |recipe| recipe.map(middle));
                self.particles.push(Particle { index, middle, scale: Vec2::ONE });
            }
        }
        if self.particles.is_empty() && self.resting.is_empty() {
            return true;
        }

        make_room(store, subject.glyphs);
        for ((glyph, source), radii) in store.iter_mut().zip(subject.glyphs).zip(&dust.radii) {
            glyph.derive(source, |index, part, out| {
                self.rest[0].clear();
                self.rest[0].add(part.contours(), source.origin);
                self.keep_outside(hole);
                let radii = radii.get(index).map_or(&[][..], Vec::as_slice);
                let squares = self.particles.iter().filter_map(|particle| {
                    let half = particle.scale * *radii.get(particle.index as usize).filter(|radius| **radius > 0.0)?;
                    Some(Rect { min: particle.middle - half, max: particle.middle + half })
                });
                out.set_dust(part, &self.whole, squares, -source.origin);
            });
            out.push(subject.in_place(glyph));
        }
        true
    }

    /// Lists the particles that are seen to move, and those at rest. Returns the box of the cells of all but those.
    fn evaluate(
        &mut self,
        Subject { posed, cluster, cut, .. }: Subject<'_>,
        dust: &Dust,
        recipe: Option<&Recipe>,
    ) -> Rect {
        let (time, weight, mut moving) =
            (posed.data(cluster).settings.pieces, posed.data(cluster).piece_weight, Rect::EMPTY);
        let fields = cut.clip.fields().with(TrackType::Translation);
        self.frame.resize(CHUNK, AnimationFrameData::IDENTITY);
        self.particles.clear();
        self.resting.clear();
        for (run, state) in cut.clip.runs(time, dust.pieces.clone()) {
            let own = |piece: usize| (piece - dust.pieces.start) as u32;
            match state {
                PieceState::AtRest => self.resting.extend(run.map(own)),
                PieceState::Unseen if weight >= 1.0 => {
                    moving = cut.boxes[run].iter().copied().fold(moving, Rect::union)
                }
                PieceState::Unseen | PieceState::Unknown => {
                    for first in run.clone().step_by(CHUNK) {
                        let frame = &mut self.frame[..CHUNK.min(run.end - first)];
                        cut.clip.evaluate(time, first, frame);
                        for ((piece, data), &cell) in (first..).zip(frame).zip(&cut.boxes[first..]) {
                            if weight < 1.0 {
                                weigh(data, fields, weight);
                            }
                            let (middle, scale) =
                                (cell.point(Vec2::splat(0.5)), data.scale.abs() * data.opacity.sqrt());
                            let offset =
                                data.position_offset + radial_offset(posed.layer, cluster as usize, data, middle);
                            if (offset, scale) == (Vec2::ZERO, Vec2::ONE) {
                                self.resting.push(own(piece));
                                continue;
                            }
                            moving = moving.union(cell);
                            if scale.min_element() >= SMALLEST {
                                let middle = recipe.map_or(middle, |recipe| recipe.map(middle)) + offset;
                                self.particles.push(Particle { index: own(piece), middle, scale });
                            }
                        }
                    }
                }
            }
        }
        moving
    }

    /// Makes `whole` what lies outside `hole` of the first of `rest`.
    fn keep_outside(&mut self, hole: Rect) {
        self.whole.clear();
        let edges =
            [(Vec2::X, hole.min.x), (Vec2::NEG_X, -hole.max.x), (Vec2::Y, hole.min.y), (Vec2::NEG_Y, -hole.max.y)];
        for (normal, limit) in edges.into_iter().filter(|(_, limit)| limit.is_finite()) {
            let [rest, next] = &mut self.rest;
            self.clipper.keep_before(rest, normal, limit, &mut self.whole);
            next.clear();
            self.clipper.keep_before(rest, -normal, -limit, next);
            std::mem::swap(rest, next);
        }
    }
}
