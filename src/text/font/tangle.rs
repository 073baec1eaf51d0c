//! Tells an outline from the scribble that damage makes of one, whose crossings would take minutes to resolve.

use kurbo::{BezPath, Line, ParamCurve, Point};

use crate::limits::GLYPH_CROSSINGS;

/// The segments whose crossings are counted, to stand for all.
const SAMPLES: usize = 64;

/// Whether `outline` crosses itself more often than any glyph does, by an estimate.
pub(crate) fn is_tangled(outline: &BezPath) -> bool {
    let count = outline.elements().len();
    if count.saturating_mul(count) / 2 <= GLYPH_CROSSINGS {
        return false;
    }
    let chords: Vec<Line> = outline.segments().map(|segment| Line::new(segment.start(), segment.end())).collect();
    let step = count.div_ceil(SAMPLES);
    let crossings_of = |a: &Line| chords.iter().filter(|b| separates(a, b) && separates(b, a)).count();
    chords.iter().step_by(step).map(crossings_of).sum::<usize>() * step / 2 > GLYPH_CROSSINGS
}

/// Whether the ends of `other` lie on opposite sides of `line`.
fn separates(line: &Line, other: &Line) -> bool {
    let side = |point: Point| (line.p1 - line.p0).cross(point - line.p0);
    side(other.p0) * side(other.p1) < 0.0
}

#[cfg(test)]
mod tests {
    use kurbo::{Rect, Shape};

    use super::*;

    /// So many bars each way, of which each pair crosses four times.
    fn lattice(bars: u32) -> BezPath {
        let bar = |index| (f64::from(index) * 2.0 + 1.0, f64::from(index) * 2.0 + 2.0);
        let rects = (0..bars).map(bar).flat_map(|(a, b)| [Rect::new(a, 0.0, b, 999.0), Rect::new(0.0, a, 999.0, b)]);
        rects.flat_map(|rect| rect.path_elements(1.0)).collect()
    }

    #[test]
    fn only_crossings_count() {
        assert!(!is_tangled(&lattice(40)), "6,400 crossings");
        assert!(is_tangled(&lattice(140)), "78,400 crossings");
        let dots = (0..3_000).map(|index| Rect::from_origin_size((f64::from(index) * 2.0, 0.0), (1.0, 1.0)));
        assert!(!is_tangled(&dots.flat_map(|dot| dot.path_elements(1.0)).collect()));
    }
}
