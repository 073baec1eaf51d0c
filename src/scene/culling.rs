//! Tells what of a scrolling layer can be seen, so that the rest need not be worked out.

use std::ops::Range;

use glam::{Mat3, Vec2};

use crate::Rect;
use crate::display::{is_affine, transformed_bounds};

/// What perspective has made smaller than this, in px, is too far away to be seen.
const SMALLEST: f32 = 0.25;

/// The picture, as a layer sees it.
pub(super) enum Window {
    /// In the layer's space.
    Flat(Rect),
    InPerspective(Mat3, Rect),
}

impl Window {
    /// `transform` leads from the layer to the `picture`.
    pub(super) fn new(transform: Mat3, picture: Rect) -> Self {
        let picture = picture.inflated(Vec2::ONE);
        match is_affine(&transform) {
            true => Self::Flat(transformed_bounds(picture, transform.inverse())),
            false => Self::InPerspective(transform, picture),
        }
    }

    #[inline]
    pub(super) fn shows(&self, bounds: Rect) -> bool {
        match *self {
            Self::Flat(window) => !window.intersection(bounds).is_empty(),
            Self::InPerspective(transform, picture) => {
                let seen = crate::display::transformed(bounds, transform);
                !seen.intersection(picture).is_empty() && seen.size().min_element() >= SMALLEST
            }
        }
    }

    /// From the first to the last of `all` that it shows, each grown by `margin`.
    pub(super) fn span(&self, all: &[Rect], margin: Vec2) -> Option<Range<usize>> {
        let shows = |bounds: &Rect| self.shows(bounds.inflated(margin));
        Some(all.iter().position(shows)?..all.iter().rposition(shows)? + 1)
    }
}
