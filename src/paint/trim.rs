//! A piece's blur, wipe and mask.

use glam::Vec2;

use super::pose::{direction, project, seat};
use super::stage::Tableau;
use crate::Rect;
use crate::animation::Group;
use crate::raster::{ClipRect, Effects, Wipe, blur_reach};

/// Px around the ink, so that an edge at rest leaves antialiased pixels whole.
const CLEARANCE: f32 = 1.0;

/// A way across a box, measured from where it first meets the box.
pub(super) struct Crossing {
    start: Vec2,
    pub(super) direction: Vec2,
    /// In px.
    pub(super) length: f32,
}

impl Crossing {
    /// Through the centre of `area`, along a unit `direction`.
    pub(super) fn new(area: Rect, direction: Vec2) -> Self {
        let length = area.size().dot(direction.abs());
        Self { start: area.point(Vec2::splat(0.5)) - direction * (length / 2.0), direction, length }
    }

    pub(super) fn point(&self, distance: f32) -> Vec2 {
        self.start + self.direction * distance
    }
}

impl Tableau<'_> {
    #[inline]
    pub(super) fn effects(&self, piece: u32) -> Effects {
        let data = self.data(piece);
        let wipe = if data.wipe < 1.0 { Some(self.placed_wipe(piece)) } else { None };
        Effects { blur: data.blur, wipe, clip: data.settings.mask.map(|group| self.mask(piece, group)) }
    }

    /// All that the piece's group inks while it is at rest.
    pub(super) fn reach(&self, piece: u32, group: Group) -> Rect {
        let mut ink = self.artwork.group_box(group, piece as usize).ink;
        ink.max.x += self.pose(piece).growth.max(0.0);
        ink.inflated(Vec2::splat(CLEARANCE + self.data(piece).stroke_width.max(0.0)))
    }

    fn mask(&self, piece: u32, group: Group) -> ClipRect {
        let transform = seat(self.artwork, self.piece(piece), self.data(piece), self.pose(piece));
        ClipRect { rect: self.reach(piece, group), transform }
    }

    /// The wipe before the piece is transformed. Its soft edge is wholly outside the box at 0 and at 1.
    pub(super) fn wipe(&self, piece: u32) -> Wipe {
        let data = self.data(piece);
        let settings = data.settings.wipe;
        let area = self.reach(piece, settings.group).inflated(blur_reach(data.blur));
        let crossing = Crossing::new(area, direction(settings.angle));
        let edge = (settings.softness * crossing.length).max(1.0);
        let front = data.wipe * (crossing.length + edge);
        Wipe { opaque: crossing.point(front - edge), clear: crossing.point(front) }
    }

    fn placed_wipe(&self, piece: u32) -> Wipe {
        let (Wipe { opaque, clear }, transform) = (self.wipe(piece), self.pose(piece).transform);
        // A shear or an uneven scale turns the edge away from square to its travel. The long arm keeps it precise.
        let arm = direction(self.data(piece).settings.wipe.angle).perp() * self.piece(piece).font_size;
        let along_edge = project(transform, opaque + arm) - project(transform, opaque);
        let (opaque, clear) = (project(transform, opaque), project(transform, clear));
        let normal = along_edge.perp().normalize_or(Vec2::X);
        let width = (clear - opaque).dot(normal);
        Wipe { opaque, clear: opaque + normal * width.abs().max(1.0).copysign(width) }
    }
}

/// `effects` for a copy that is `offset` px away.
pub(super) fn moved_effects(mut effects: Effects, offset: Vec2) -> Effects {
    if let Some(wipe) = &mut effects.wipe {
        *wipe = Wipe { opaque: wipe.opaque + offset, clear: wipe.clear + offset };
    }
    if let Some(clip) = &mut effects.clip {
        clip.transform.translation += offset;
    }
    effects
}
