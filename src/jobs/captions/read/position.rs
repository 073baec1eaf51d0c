//! Where a file wants a cue. A look's text is seldom the size that the author had, so a cue keeps to an edge of its
//! region, and one in the lowest third stays where the look has it.

use std::collections::BTreeSet;

use glam::Vec2;

use crate::jobs::captions::cue::Cue;
use crate::{Align, Anchor, Rect};

/// The height from which a cue counts as a usual subtitle.
const LOWEST_THIRD: f32 = 0.67;
/// How far from the middle rounding and uneven margins put a cue that is meant to be centred.
const NEARLY_CENTERED: f32 = 0.025;
/// The height of a line, for WebVTT's line numbers. A picture has about twenty.
const LINE: f32 = 0.05;

pub(super) const CANVAS: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// Sets `cue` against that `point` of `region`. The bottom centre is the default of all formats, so it is left to the look.
pub(super) fn place(cue: &mut Cue, mut point: Vec2, mut region: Rect) {
    let off_center = region.point(point).x - 0.5;
    if point.x == 0.5 && off_center.abs() < NEARLY_CENTERED {
        region = region.translated(Vec2::new(-off_center, 0.0));
    }
    if region.point(point).y >= LOWEST_THIRD && cue.position.is_none() {
        point.y = 1.0;
    }
    cue.anchor = Some(Anchor::at(point)).filter(|anchor| *anchor != Anchor::Bottom || cue.position.is_some());
    cue.region = (region != CANVAS).then_some(region);
}

/// The alignment that CSS, WebVTT or TTML names, and its side of a box as a fraction.
pub(super) fn alignment(name: &str) -> Option<(Option<Align>, f32)> {
    Some(match name {
        "left" => (Some(Align::Left), 0.0),
        "start" => (Some(Align::Start), 0.0),
        "center" | "middle" => (None, 0.5),
        "right" => (Some(Align::Right), 1.0),
        "end" => (Some(Align::End), 1.0),
        _ => return None,
    })
}

/// A percentage, as a fraction from 0 to 1.
pub(super) fn fraction(text: &str) -> Option<f32> {
    let percent: f32 = text.strip_suffix('%')?.parse().ok()?;
    percent.is_finite().then(|| (percent / 100.0).clamp(0.0, 1.0))
}

/// Obeys the settings after a WebVTT cue's times.
pub(super) fn from_settings(settings: &str, cue: &mut Cue, left_out: &mut BTreeSet<String>) {
    let setting = |name: &str| {
        let value = settings.split_whitespace().find_map(|setting| setting.strip_prefix(name)?.strip_prefix(':'))?;
        Some(value.split_once(',').unwrap_or((value, "")))
    };
    if setting("vertical").is_some() {
        left_out.insert("vertical".to_owned());
        return;
    }
    let (align, x) = setting("align").and_then(|(name, _)| alignment(name)).unwrap_or((None, 0.5));
    cue.align = align;

    let (position, side) = setting("position").unwrap_or_default();
    let position = fraction(position).unwrap_or(x);
    let side = alignment(side.trim_start_matches("line-")).map_or(x, |(_, side)| side);
    let size = setting("size").and_then(|(size, _)| fraction(size)).unwrap_or(1.0);
    // Where one side has no room, the quotient is NaN or infinite, and `min` passes over it.
    let size = size.min(position / side).min((1.0 - position) / (1.0 - side));
    let (left, right) = (position - size * side, position + size * (1.0 - side));

    let (line, edge) = setting("line").unwrap_or_default();
    let numbered =
        || line.parse::<i8>().ok().map(|line| (f32::from(line) * LINE + f32::from(line < 0)).clamp(0.0, 1.0));
    let (y, top, bottom) = match (fraction(line).or_else(numbered), edge) {
        (None, _) => (1.0, 0.0, 1.0),
        (Some(at), "center" | "middle") if at < LOWEST_THIRD => (0.5, at, at),
        (Some(at), "end") => (1.0, at, at),
        (Some(at), _) => (0.0, at, 1.0),
    };
    place(cue, Vec2::new(x, y), Rect::new(left, top, right, bottom));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_give_an_anchor_and_its_point() {
        for (settings, anchor, point) in [
            ("", None, [0.5, 1.0]),
            ("align:center position:50%", None, [0.5, 1.0]),
            ("line:90%", None, [0.5, 1.0]),
            ("line:-1", None, [0.5, 1.0]),
            ("line:0", Some(Anchor::Top), [0.5, 0.0]),
            ("align:left line:50%,center", Some(Anchor::Left), [0.0, 0.5]),
            ("line:25% position:75% align:right size:50%", Some(Anchor::TopRight), [0.75, 0.25]),
            ("position:25%,line-left size:25%", None, [0.375, 1.0]),
        ] {
            let mut cue = Cue::default();
            from_settings(settings, &mut cue, &mut BTreeSet::new());
            let at = cue.region.unwrap_or(CANVAS).point(cue.anchor.unwrap_or(Anchor::Bottom).fraction());
            assert_eq!((cue.anchor, at.to_array()), (anchor, point), "{settings}");
        }
    }
}
