//! The flaps of one cell of a split-flap board.

use std::f32::consts::PI;

use glam::Vec2;

use crate::display::contour::clip;

/// How much wider a flap's edge is when it points at the viewer.
const WIDENING: f32 = 0.22;
/// The slit at the hinge while the cell turns, as a share of a flap's height.
const SLIT: f32 = 0.018;

/// Each is measured from the middle of the hinge.
pub(crate) struct Flaps {
    /// The contours of each face, in the order in which they are shown. There are at least two.
    pub(super) faces: Vec<Vec<Vec<Vec2>>>,
    /// From the hinge to a flap's edge, in px.
    pub(super) height: f32,
}

impl Flaps {
    /// Calls `add` with each polygon that is seen `share` of the way through all the flaps.
    pub(super) fn write(&self, share: f32, scratch: &mut [Vec<Vec2>; 2], mut add: impl FnMut(&[Vec2])) {
        let steps = share * (self.faces.len() - 1) as f32;
        let index = (steps as usize).min(self.faces.len() - 2);
        // A flap gathers speed as it falls.
        let angle = PI * (steps - index as f32).powf(1.35);
        let (old, new, height) = (&self.faces[index], &self.faces[index + 1], self.height);
        let (edge, slit, far) =
            (height * angle.cos().abs(), if steps > 0.0 && share < 1.0 { SLIT * height } else { 0.0 }, f32::INFINITY);
        // For each part: its face, from where to where down that, and whether it is on the falling flap.
        let parts = match angle < PI / 2.0 {
            true => [(new, -far, -edge.max(slit), false), (old, -far, -slit, true), (old, slit, far, false)],
            false => [(new, -far, -slit, false), (new, slit, far, true), (old, edge.max(slit), far, false)],
        };
        let [half, part] = scratch;
        for (face, top, bottom, is_falling) in parts {
            for contour in face {
                clip(contour, |point| point.y - top, half);
                clip(half, |point| bottom - point.y, part);
                for point in part.iter_mut().filter(|_| is_falling) {
                    let nearness = 1.0 + WIDENING * angle.sin() * (point.y.abs() / height).min(1.0);
                    *point = Vec2::new(point.x * nearness, point.y * angle.cos().abs());
                }
                if part.len() > 2 {
                    add(part);
                }
            }
        }
    }
}
