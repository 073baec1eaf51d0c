//! Stacking: one preset's pose on top of another's.

use glam::Vec2;

use crate::AnimationFrameData;
use crate::preset::{TrackType, TrackTypes};

/// Stacks the `fields` of `top` on `base`, for a character whose cell is `cell_size` px. A mask follows all the
/// presets but those that slide the character behind it.
pub(super) fn stack(base: &mut AnimationFrameData, top: &AnimationFrameData, fields: TrackTypes, cell_size: Vec2) {
    match (base.settings.mask, top.settings.mask) {
        (None, Some(_)) => base.settings.mask_transform = base.transform(),
        (Some(_), None) => {
            let mut mask = AnimationFrameData::of_transform(base.settings.mask_transform);
            stack_pose(&mut mask, top, fields, cell_size);
            base.settings.mask_transform = mask.transform();
        }
        _ => {}
    }
    stack_pose(base, top, fields, cell_size);
}

/// Frame data has one pivot. The side that loses its own is moved by as much as turning about the other's would
/// have displaced it.
fn stack_pose(base: &mut AnimationFrameData, top: &AnimationFrameData, fields: TrackTypes, cell_size: Vec2) {
    let resized = (base.size != Vec2::ONE && base.pivot != top.pivot).then(|| resizing_pivot(base, top));
    if base.pivot != top.pivot {
        let (to_top, linear) = ((top.pivot - base.pivot) * cell_size, top.transform().linear_part());
        base.position_offset += if fields.contains(TrackType::Pivot) {
            linear * (base.transform().linear_part() * to_top - to_top)
        } else {
            to_top - linear * to_top
        };
    }
    base.stack(top, fields);
    if let Some(pivot) = resized {
        let step = (pivot - std::mem::replace(&mut base.pivot, pivot)) * cell_size;
        base.position_offset += base.transform().linear_part() * step - step;
    }
}

/// The point that stays where it is when each changes the `size` about its own pivot.
fn resizing_pivot(base: &AnimationFrameData, top: &AnimationFrameData) -> Vec2 {
    let (of_top, of_both) = (1.0 - top.size, 1.0 - base.size * top.size);
    Vec2::select(
        of_both.abs().cmpgt(Vec2::splat(1e-4)),
        base.pivot + (top.pivot - base.pivot) * of_top / of_both,
        top.pivot,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const REST: AnimationFrameData = AnimationFrameData::IDENTITY;
    const CELL: Vec2 = Vec2::new(40.0, 100.0);

    fn moved(pose: &AnimationFrameData, point: Vec2) -> Vec2 {
        let pivot = pose.pivot * CELL;
        pivot + pose.position_offset + Vec2::from_angle(pose.rotation.to_radians()).rotate(pose.scale * (point - pivot))
    }

    #[test]
    fn each_pose_turns_and_scales_about_its_own_pivot() {
        let scaled = AnimationFrameData { scale: Vec2::splat(0.25), pivot: Vec2::new(0.5, 1.0), ..REST };
        let turned = AnimationFrameData { rotation: 30.0, ..REST };
        let swung = AnimationFrameData { pivot: Vec2::ZERO, ..turned };
        let rotation = TrackTypes::NONE.with(TrackType::Rotation);
        for (top, fields, pivot) in
            [(turned, rotation, scaled.pivot), (swung, rotation.with(TrackType::Pivot), swung.pivot)]
        {
            let mut stacked = scaled;
            stack(&mut stacked, &top, fields, CELL);
            assert_eq!(stacked.pivot, pivot);
            for point in [Vec2::ZERO, CELL, Vec2::new(7.0, 80.0)] {
                assert!(moved(&stacked, point).abs_diff_eq(moved(&top, moved(&scaled, point)), 1e-4));
            }
        }
    }

    #[test]
    fn a_plate_that_opens_from_the_left_and_closes_to_the_right_does_both() {
        let opening = AnimationFrameData { size: Vec2::new(0.5, 1.0), pivot: Vec2::new(0.0, 0.5), ..REST };
        for (width, edges) in [(1.0, [0.0, 0.5]), (0.5, [0.5, 0.75])] {
            let (mut both, pivot) = (opening, Vec2::new(1.0, 0.5));
            let closing = AnimationFrameData { size: Vec2::new(width, 1.0), pivot, ..REST };
            stack(&mut both, &closing, TrackTypes::NONE.with(TrackType::Size).with(TrackType::Pivot), CELL);
            let found = [0.0, 1.0].map(|x| both.pivot.x + both.size.x * (x - both.pivot.x));
            assert!(
                Vec2::from(found).abs_diff_eq(edges.into(), 1e-6) && both.position_offset == Vec2::ZERO,
                "{found:?}"
            );
        }
    }
}
