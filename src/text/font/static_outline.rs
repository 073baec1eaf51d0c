//! Outlines of fonts that have no axes. This is the only use of `ab_glyph`.

use std::panic::catch_unwind;

use ab_glyph::{Font as _, FontRef, GlyphId, OutlineCurve};
use kurbo::{BezPath, Point};

use super::Font;

/// The outline in font units, y up, or nothing if `ab_glyph` finds none.
pub(super) fn read(font: &Font, glyph: u32) -> Option<BezPath> {
    let (data, index, glyph) = (font.data.data(), font.index, GlyphId(glyph.try_into().ok()?));
    // Its parser has assertions that a damaged table can trip.
    let outline = catch_unwind(|| FontRef::try_from_slice_and_index(data, index).ok()?.outline(glyph)).ok()??;
    let point = |point: ab_glyph::Point| Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::new();
    let mut pen = None;
    // The curves come as one list, in which a jump starts the next contour.
    for curve in outline.curves {
        let (OutlineCurve::Line(start, end) | OutlineCurve::Quad(start, _, end) | OutlineCurve::Cubic(start, .., end)) =
            curve;
        if pen != Some(start) {
            if pen.is_some() {
                path.close_path();
            }
            path.move_to(point(start));
        }
        match curve {
            OutlineCurve::Line(..) if start == end => {}
            OutlineCurve::Line(..) => path.line_to(point(end)),
            OutlineCurve::Quad(_, control, _) => path.quad_to(point(control), point(end)),
            OutlineCurve::Cubic(_, first, second, _) => path.curve_to(point(first), point(second), point(end)),
        }
        pen = Some(end);
    }
    pen?;
    path.close_path();
    Some(path)
}
