//! The pass that records the boxes behind a text.

use glam::{Mat3, Vec2};

use crate::display::{Cutouts, DisplayList, Effects, Paint, PlacedShape, Role, Tag};
use crate::paint::geometry::gap;
use crate::paint::pose::plates::Plate;

/// How many plates before and after it a plate looks through for those that overlap it.
const LOOK_AROUND: usize = 96;

/// Where plates overlap, only the stronger is drawn, so that no alpha is doubled.
pub(crate) fn record_plates<'a>(plates: &'a [Plate], list: &mut DisplayList<'a>) {
    for (index, plate) in plates.iter().enumerate().filter(|(_, plate)| plate.color.a > 0.0) {
        if !list.shows(plate.bounds()) {
            continue;
        }
        list.add_shape(placed(plate));
        let mut alpha = 1.0f32;
        for (place, other) in
            plates.iter().enumerate().take(index + LOOK_AROUND).skip(index.saturating_sub(LOOK_AROUND))
        {
            if (other.color.a, place) > (plate.color.a, index) && gap(plate.shape.bounds(), other.shape.bounds()) < 1.0
            {
                list.add_cutout(placed(other));
                alpha = alpha.min(other.color.a);
            }
        }
        // All plates have one colour, so it does not matter whether the stronger are drawn before or after.
        fill(plate, 0, Cutouts { alpha, are_beside: true }, list);
    }
}

/// The boxes of the spoken word, which lie over the plates.
pub(crate) fn record_highlight<'a>(boxes: &'a [Plate], list: &mut DisplayList<'a>) {
    for (level, plate) in (1..).zip(boxes).filter(|(_, plate)| plate.color.a > 0.0) {
        list.add_shape(placed(plate));
        fill(plate, level, Cutouts::NONE, list);
    }
}

fn placed(plate: &Plate) -> PlacedShape<'_> {
    PlacedShape { character: plate.character, ..PlacedShape::new(&plate.shape, Vec2::ZERO) }
}

fn fill(plate: &Plate, level: u16, cutouts: Cutouts, list: &mut DisplayList<'_>) {
    let effects = Effects { blur: plate.blur, ..Effects::NONE };
    list.fill(Tag { role: Role::Plate, level }, Mat3::IDENTITY, &Paint::solid(plate.color), &effects, cutouts);
}
