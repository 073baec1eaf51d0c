//! Extruded letters and long shadows, in one frame.

use std::ops::Range;

use glam::Mat3;

use crate::display::{Facets, Shape, transformed_bounds};
use crate::{AnimationFrameData, Rect};

/// Clusters that touch and move alike, and so are extruded as one. Its shapes are kept until their keys change.
#[derive(Default)]
pub(crate) struct Solid {
    /// From its shapes to the layer. It only moves and scales, so what only moves and scales keeps its shapes.
    pub(crate) transform: Mat3,
    pub(crate) has_sides: bool,
    pub(crate) face: Shape,
    /// The face and the sides.
    pub(crate) silhouette: Shape,
    pub(crate) facets: Facets,
    pub(super) sides_key: u64,
    pub(crate) has_long_shadow: bool,
    pub(crate) long_shadow: Shape,
    pub(super) shadow_key: u64,
}

/// A solid's place in the order of drawing.
pub(crate) struct Placed {
    /// Its first cluster.
    pub(crate) lead: u32,
    pub(super) members: Range<usize>,
    /// Solids with one number have their faces in one plane.
    pub(crate) plane: u32,
    pub(super) order: [f32; 4],
}

/// It is empty for a layer that has no depth in this frame.
#[derive(Default)]
pub(crate) struct Solids {
    /// By their first clusters.
    pub(super) slots: Vec<Solid>,
    /// For each cluster, the first of its solid.
    pub(super) leads: Vec<u32>,
    pub(super) members: Vec<u32>,
    /// From the back to the front.
    pub(crate) placed: Vec<Placed>,
    /// The frame data of the faces: opaque, and darker as they turn from the light. Pieces keep their own.
    pub(super) faces: Vec<AnimationFrameData>,
    pub(crate) has_sides: bool,
}

impl Solids {
    pub(super) const NONE: &'static Self = &Self {
        slots: Vec::new(),
        leads: Vec::new(),
        members: Vec::new(),
        placed: Vec::new(),
        faces: Vec::new(),
        has_sides: false,
    };

    pub(super) fn clear(&mut self) {
        self.leads.clear();
        self.members.clear();
        self.placed.clear();
        self.has_sides = false;
    }

    /// The solid that `cluster` is a part of, and its first cluster.
    #[inline]
    pub(crate) fn of(&self, cluster: u32) -> Option<(&Solid, u32)> {
        let lead = *self.leads.get(cluster as usize)?;
        Some((self.slots.get(lead as usize)?, lead))
    }

    pub(crate) fn solid(&self, placed: &Placed) -> &Solid {
        &self.slots[placed.lead as usize]
    }

    pub(crate) fn clusters(&self, placed: &Placed) -> &[u32] {
        &self.members[placed.members.clone()]
    }

    /// Around the sides of the solid that `cluster` is a part of.
    #[inline]
    pub(crate) fn side_bounds(&self, cluster: u32) -> Rect {
        let solid = self.of(cluster).filter(|(solid, _)| solid.has_sides);
        solid.map_or(Rect::EMPTY, |(solid, _)| transformed_bounds(solid.silhouette.bounds(), solid.transform))
    }

    /// Around its long shadow.
    pub(crate) fn shadow_bounds(&self, cluster: u32) -> Rect {
        let solid = self.of(cluster).filter(|(solid, _)| solid.has_long_shadow);
        solid.map_or(Rect::EMPTY, |(solid, _)| transformed_bounds(solid.long_shadow.bounds(), solid.transform))
    }
}
