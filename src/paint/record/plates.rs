//! The passes that record the boxes behind a text, its marks and its caret.

use glam::{Mat3, Vec2};

use crate::Color;
use crate::display::{Cutouts, DisplayList, Effects, Paint, PlacedShape, Role, Tag};
use crate::paint::geometry::gap;
use crate::paint::pose::caret::PosedCaret;
use crate::paint::pose::marks::Marks;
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
        fill(plate, index as u16, Cutouts { alpha, are_beside: true }, list);
    }
}

/// The plates as one opaque shape.
pub(crate) fn record_plate_mask<'a>(plates: &'a [Plate], list: &mut DisplayList<'a>) {
    plates.iter().filter(|plate| plate.color.a > 0.0).for_each(|plate| list.add_shape(placed(plate)));
    list.fill(Role::Plate.into(), Mat3::IDENTITY, &Paint::solid(Color::WHITE), &Effects::NONE, Cutouts::NONE);
}

/// The marks that lie over the letters, or those under them.
pub(crate) fn record_marks<'a>(marks: &'a Marks, are_over: bool, list: &mut DisplayList<'a>) {
    for (index, mark) in marks.shown().filter(|(_, mark)| mark.is_over_letters == are_over) {
        list.add_shape(PlacedShape { character: mark.character, ..PlacedShape::new(&mark.shape, Vec2::ZERO) });
        let tag = Tag { role: if are_over { Role::Pen } else { Role::Highlighter }, level: 1 + index as u16 };
        list.fill(
            tag,
            mark.transform,
            &Paint::solid(mark.color),
            &Effects { blur: mark.blur, ..Effects::NONE },
            Cutouts::NONE,
        );
    }
}

pub(crate) fn record_caret<'a>(caret: PosedCaret<'a>, list: &mut DisplayList<'a>) {
    list.add_shape(PlacedShape { character: 0, ..PlacedShape::new(caret.shape, Vec2::ZERO) });
    let tag = Tag { role: Role::Pen, level: u16::MAX };
    list.fill(tag, caret.transform, &Paint::solid(caret.color), &Effects::NONE, Cutouts::NONE);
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
