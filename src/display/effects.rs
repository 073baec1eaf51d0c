//! What is done to a fill's coverage: a blur, a wipe and a clip.

use glam::{Affine2, Mat3, Vec2};

use super::transform::{linearized, project};
use crate::{Rect, limits};

/// A Gaussian is cut off this many sigmas out, where an edge's blur rounds to nothing in 8 bits.
pub(crate) const SIGMAS: f32 = 3.0;
/// A smaller sigma, in px, changes no 8-bit value.
const SMALLEST_SIGMA: f32 = 0.03;

/// They apply in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Effects {
    /// The Gaussian's sigma along x and y, in px.
    pub(crate) blur: Vec2,
    pub(crate) wipe: Option<Wipe>,
    pub(crate) clip: Option<ClipRect>,
}

/// Alpha that falls evenly from 1 at one point of the picture to 0 at another, and is the same across that direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wipe {
    /// Alpha is 1 here, and behind here.
    pub opaque: Vec2,
    /// Alpha is 0 here, and beyond.
    pub clear: Vec2,
}

/// A rectangle, with antialiased edges, outside which nothing is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipRect {
    /// Before `transform`.
    pub rect: Rect,
    /// To the picture's px.
    pub transform: Affine2,
}

impl Effects {
    pub(crate) const NONE: Self = Self { blur: Vec2::ZERO, wipe: None, clip: None };

    #[inline]
    pub(crate) fn is_none(&self) -> bool {
        self.blur == Vec2::ZERO && self.wipe.is_none() && self.clip.is_none()
    }

    /// The effects of a copy that is `offset` px away.
    pub(crate) fn translated(mut self, offset: Vec2) -> Self {
        if let Some(wipe) = &mut self.wipe {
            *wipe = Wipe { opaque: wipe.opaque + offset, clear: wipe.clear + offset };
        }
        if let Some(clip) = &mut self.clip {
            clip.transform.translation += offset;
        }
        self
    }

    /// Under `transform`. A blur and a clip have no perspective, so that is linearized at the point `near`.
    pub(crate) fn transformed(self, transform: Mat3, near: Vec2) -> Self {
        // A long arm keeps the edge's direction precise.
        let arm = |wipe: Wipe| (wipe.clear - wipe.opaque).normalize_or(Vec2::X).perp() * 256.0;
        let affine = linearized(transform, near);
        Self {
            blur: transformed_sigma(self.blur, affine),
            wipe: self.wipe.map(|wipe| wipe.transformed(affine.into(), arm(wipe), 1.0)),
            clip: self.clip.map(|clip| ClipRect { transform: affine * clip.transform, ..clip }),
        }
    }
}

impl Wipe {
    /// Under `transform`, with an edge at least `narrowest` px wide. `along_edge` is a vector along its edge, which a
    /// shear or an uneven scale turns away from square to its travel.
    pub(crate) fn transformed(self, transform: Mat3, along_edge: Vec2, narrowest: f32) -> Self {
        let (opaque, clear) = (project(transform, self.opaque), project(transform, self.clear));
        let normal = (project(transform, self.opaque + along_edge) - opaque).perp().normalize_or(Vec2::X);
        let width = (clear - opaque).dot(normal);
        Self { opaque, clear: opaque + normal * width.abs().max(narrowest).copysign(width) }
    }
}

/// The sigmas along x and y of a Gaussian under `transform`. One that ends up slanted is made upright.
fn transformed_sigma(sigma: Vec2, transform: Affine2) -> Vec2 {
    let (sigma, linear) = (clamp_sigma(sigma), transform.matrix2);
    Vec2::new((linear.row(0) * sigma).length(), (linear.row(1) * sigma).length())
}

/// `sigma` within what can be seen and afforded.
#[inline]
pub(crate) fn clamp_sigma(sigma: Vec2) -> Vec2 {
    sigma.map(|sigma| if sigma >= SMALLEST_SIGMA { sigma.min(limits::BLUR) } else { 0.0 })
}

/// How far a blur of `sigma` px spreads ink, in px.
pub(crate) fn blur_reach(sigma: Vec2) -> Vec2 {
    clamp_sigma(sigma) * SIGMAS
}
