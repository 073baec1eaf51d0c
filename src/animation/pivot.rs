//! A pivot on a word, a line, the block or the baseline, as a pivot in each character's own cell.

use glam::{Vec2, Vec4};

use super::Group;
use crate::Character;
use crate::preset::Lanes;

/// Takes a pivot in fractions of a group's box to the same point in fractions of one character's cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct PivotMap {
    origin: Vec2,
    scale: Vec2,
}

impl PivotMap {
    /// One for each character, or none if each turns in its own cell. If the motion `is_turned`, a baseline runs down
    /// the left of its column.
    pub(super) fn all(characters: &[Character], group: Group, is_on_baseline: bool, is_turned: bool) -> Vec<Self> {
        if group == Group::Character && !is_on_baseline {
            return Vec::new();
        }
        let baseline = |it: &Character| if is_turned { 0.38 * it.font_size - it.origin.x } else { it.baseline() };
        // A group of several lines uses the last baseline.
        let baselines = group.split(characters).flat_map(|members| {
            std::iter::repeat_n(members.iter().map(baseline).fold(f32::MIN, f32::max), members.len())
        });
        let map = |((character, mut bounds), baseline): ((&Character, crate::Rect), f32)| {
            if is_on_baseline && is_turned {
                (bounds.min.x, bounds.max.x) = (-baseline, -baseline);
            } else if is_on_baseline {
                (bounds.min.y, bounds.max.y) = (baseline, baseline);
            }
            let cell = character.joint_cell;
            // A cell of zero size cannot be normalized.
            let has_size = cell.size().cmpgt(Vec2::splat(1e-3));
            Self {
                origin: Vec2::select(has_size, (bounds.min - cell.min) / cell.size(), Vec2::ZERO),
                scale: Vec2::select(has_size, bounds.size() / cell.size(), Vec2::ONE),
            }
        };
        characters.iter().zip(group.boxes(characters)).zip(baselines).map(map).collect()
    }

    pub(super) fn apply(self, pivot: Vec4) -> Vec4 {
        (self.origin + Vec2::from_lanes(pivot) * self.scale).to_lanes()
    }
}
