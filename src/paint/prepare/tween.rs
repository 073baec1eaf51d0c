//! The outlines between a cluster's own, at 0, and another text's, at 1.

use std::cell::RefCell;
use std::sync::LazyLock;

use glam::Vec2;
use kurbo::BezPath;

use super::flap::Flaps;
use super::morph::Morph;
use crate::display::{Shape, ShapeBuilder};

/// It is measured from the middle of the cluster's cell.
pub(crate) enum Tween {
    /// Its corners are paired when it is first drawn.
    Morph(LazyLock<Morph, Box<dyn FnOnce() -> Morph + Send>>),
    /// With whether they lead to the cluster's own outline, and not away from it.
    Flaps(Flaps, bool),
}

impl PartialEq for Tween {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Tween {
    pub(super) fn path(&self, amount: f32) -> BezPath {
        let mut shape = Shape::default();
        self.build(amount, true, &mut ShapeBuilder::default(), &mut shape);
        shape.to_path()
    }

    /// Makes `out` the outline at `amount`. One that `is_stroked` must have no edges inside it.
    pub(super) fn build(&self, amount: f32, is_stroked: bool, builder: &mut ShapeBuilder, out: &mut Shape) {
        thread_local!(static SCRATCH: RefCell<[Vec<Vec2>; 2]> = const { RefCell::new([Vec::new(), Vec::new()]) });
        SCRATCH.with_borrow_mut(|scratch| match self {
            Self::Morph(morph) => {
                builder.polygons(|add| morph.write(amount, &mut scratch[0], add), is_stroked || morph.is_tangled, out)
            }
            Self::Flaps(flaps, arrives) => builder.polygons(
                |add| flaps.write(if *arrives { 1.0 - amount } else { amount }, scratch, add),
                is_stroked,
                out,
            ),
        });
    }
}
