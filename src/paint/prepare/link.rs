//! Gives the clusters and the plates of one text their counterparts in another.

use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::cluster::Glyph;
use super::counterpart::{Counterpart, Neighbor};
use super::flap::Flaps;
use super::layer::PreparedLayer;
use super::morph::Morph;
use super::shapes::{GlyphKey, GlyphShapes, Outline};
use super::tween::Tween;
use crate::Rect;
use crate::display::{GlyphOutline, ShapeBuilder, TOLERANCE};

/// The letters on the way fit the cells at both ends, but get so many ems at least.
const NARROWEST_FLAP: f32 = 0.3;
/// Outlines this close, in px, are in one place.
const SAME_PLACE: f32 = 0.01;

/// A character of one text that turns into something of a neighbouring text. It moves by `offset` px on the way.
#[derive(Clone, Copy)]
pub(crate) struct Link<'a> {
    pub(crate) neighbor: Neighbor,
    pub(crate) character: usize,
    /// Without one, it turns into a blank.
    pub(crate) other: Option<usize>,
    pub(crate) offset: Vec2,
    /// The letters that it flips through, in the order of time. Without them, it morphs.
    pub(crate) flaps: Option<&'a [char]>,
}

impl PreparedLayer {
    fn counterpart(&mut self, neighbor: Neighbor, cluster: usize) -> &mut Counterpart {
        let all = &mut self.counterparts.0[neighbor as usize];
        all.resize(self.clusters.len(), Counterpart::default());
        &mut all[cluster]
    }

    /// The glyphs of `cluster` without any underline, measured from `origin`.
    fn letters(&self, cluster: usize, origin: Vec2) -> Vec<Glyph> {
        let glyphs = self.glyphs[self.clusters[cluster].glyphs.clone()].iter();
        let letters = glyphs.filter(|glyph| matches!(glyph.shapes.key.outline, Outline::Glyph { .. }));
        letters.map(|glyph| Glyph { origin: glyph.origin - origin, ..glyph.clone() }).collect()
    }

    /// Has one of its characters turn into one of `other`'s.
    pub(crate) fn link(&mut self, other: &Self, link: Link<'_>, builder: &mut ShapeBuilder) {
        let (own, theirs) =
            (self.cluster_of[link.character] as usize, link.other.map(|it| other.cluster_of[it] as usize));
        let middle = self.clusters[own].cell.point(Vec2::splat(0.5));
        let ends =
            [self.letters(own, middle), theirs.map_or_else(Vec::new, |it| other.letters(it, middle + link.offset))];
        let is_same = |a: &Glyph, b: &Glyph| {
            a.shapes.key.outline == b.shapes.key.outline && a.origin.abs_diff_eq(b.origin, SAME_PLACE)
        };
        let tween = match link.flaps {
            Some(letters) => {
                let width = theirs.map_or(f32::INFINITY, |it| other.clusters[it].cell.size().x);
                let (mut flaps, arrives) =
                    (self.flaps(own, &ends, letters, width, builder), link.neighbor == Neighbor::Before);
                flaps.faces.swap(0, if arrives { letters.len() + 1 } else { 0 });
                Some(Tween::Flaps(flaps, arrives))
            }
            None if ends[0].len() == ends[1].len() && ends[0].iter().zip(&ends[1]).all(|(a, b)| is_same(a, b)) => None,
            None if ends.iter().flatten().any(|glyph| glyph.shapes.picture.is_some()) => None,
            None => Some(Tween::Morph(LazyLock::new(Box::new(move || {
                Morph::new(&contours(&ends[0], 1.0), &contours(&ends[1], 1.0))
            })))),
        };
        let area_in =
            |layer: &Self, cluster| layer.pattern.as_ref().map(|it| it.area(layer.group_box(it.scope, cluster)));
        let areas = area_in(self, own).zip(theirs.and_then(|it| area_in(other, it)));
        let area = areas
            .map_or([Vec2::ZERO; 2], |(from, to)| [to.min - link.offset - from.min, to.max - link.offset - from.max]);
        *self.counterpart(link.neighbor, own) =
            Counterpart { tween: tween.map(Arc::new), area, ..Counterpart::default() };
    }

    /// The flaps from the first of `ends` through `letters` to the last, whose cell is `width` px wide.
    fn flaps(
        &self,
        cluster: usize,
        ends: &[Vec<Glyph>; 2],
        letters: &[char],
        width: f32,
        builder: &mut ShapeBuilder,
    ) -> Flaps {
        let own = &self.clusters[cluster];
        let width = if own.axis == 0 {
            own.cell.size().x.min(width).max(NARROWEST_FLAP * own.font_size)
        } else {
            f32::INFINITY
        };
        let face = |&letter: &char| {
            let Outline::Glyph { glyph, foreground } = &ends[0].first()?.shapes.key.outline else { return None };
            let id = glyph.typeface.glyph(letter)?;
            let (advance, along) = (glyph.typeface.advance(id), glyph.typeface.matrix.x_axis);
            let origin = ends[0][0].origin + along * (glyph.typeface.advance(glyph.id) - advance) / 2.0;
            let glyph = GlyphOutline { id, ..glyph.clone() };
            let shapes = GlyphShapes::shared(
                GlyphKey::new(Outline::Glyph { glyph, foreground: *foreground }, &self.strokes),
                builder,
            );
            Some(contours(&[Glyph { shapes, origin }], (width / advance.max(TOLERANCE)).min(1.0)))
        };
        let mut faces = vec![contours(&ends[0], 1.0)];
        faces.extend(letters.iter().map(face).map(Option::unwrap_or_default));
        faces.push(contours(&ends[1], 1.0));
        Flaps { faces, height: own.cell.size().y / 2.0 }
    }

    /// Around the letters of each of its plates.
    pub(crate) fn plate_cells(&self) -> Vec<Rect> {
        let cells = |group: &std::ops::Range<u32>| {
            let members = self.clusters[group.start as usize..group.end as usize].iter();
            members.filter(|it| it.letter.is_some()).fold(Rect::EMPTY, |cells, it| cells.union(it.cell))
        };
        self.plates.iter().flat_map(|plates| &plates.groups).map(cells).collect()
    }

    /// Has its plates turn into plates around `targets`, which are no more than they are and not empty.
    pub(crate) fn link_plates(&mut self, neighbor: Neighbor, targets: &[Rect]) {
        let groups = self.plates.as_ref().map_or_else(Vec::new, |plates| plates.groups.clone());
        let count = groups.len();
        for (index, (group, from)) in
            groups.into_iter().zip(self.plate_cells()).enumerate().filter(|(_, (_, it))| !it.is_empty())
        {
            let middle = Rect::around([from.point(Vec2::splat(0.5))]);
            let to = targets.get(index * targets.len() / count).copied().unwrap_or(middle);
            let shift = |point: Vec2| to.point((point - from.min) / from.size().max(Vec2::splat(TOLERANCE))) - point;
            for cluster in group.start as usize..group.end as usize {
                let cell = self.clusters[cluster].cell;
                self.counterpart(neighbor, cluster).cell = [shift(cell.min), shift(cell.max)];
            }
        }
    }
}

/// The contours of `glyphs`, `squeeze` times as wide.
fn contours(glyphs: &[Glyph], squeeze: f32) -> Vec<Vec<Vec2>> {
    let of_glyph = |glyph: &Glyph| {
        let placed =
            |contour: &[Vec2]| contour.iter().map(|&point| (point + glyph.origin) * Vec2::new(squeeze, 1.0)).collect();
        glyph.shapes.fill.contours().map(placed).collect::<Vec<_>>()
    };
    glyphs.iter().flat_map(of_glyph).collect()
}
