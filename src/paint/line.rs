//! Lines along paths: trimmed, dashed and given a width.

use kurbo::{BezPath, Cap, ParamCurve, ParamCurveArclen, PathEl, Shape as _, Stroke, StrokeOpts};

use crate::{StrokeCap, Style, limits};

/// Lengths need not be known better than this, in px.
const ACCURACY: f64 = 0.05;

/// A line of `width` px with the style's dashes and caps.
pub(crate) fn stroke_of(style: &Style, width: f32) -> Stroke {
    let cap = match style.stroke_cap {
        StrokeCap::Round => Cap::Round,
        StrokeCap::Butt => Cap::Butt,
        StrokeCap::Square => Cap::Square,
    };
    Stroke::new(width.into()).with_caps(cap).with_dashes(0.0, style.stroke_dash.iter().flat_map(|dash| &dash.0))
}

/// The outline, for the non-zero rule, of the first `fraction` of a line along `path`.
pub(crate) fn outline(path: &BezPath, stroke: &Stroke, fraction: f32, tolerance: f64) -> BezPath {
    let length = path.perimeter(ACCURACY);
    if !(stroke.width > 0.0 && fraction > 0.0 && length.is_finite()) {
        return BezPath::new();
    }
    let mut stroke = stroke.clone();
    let stretch =
        (length / stroke.dash_pattern.iter().sum::<f64>() * stroke.dash_pattern.len() as f64 / 2.0 / limits::DASHES)
            .max(1.0);
    // A dash of no length is a dot, which needs a direction.
    stroke.dash_pattern.iter_mut().for_each(|dash| *dash = (*dash * stretch).max(stroke.width * 1e-3));
    if !stroke.dash_pattern.is_empty() {
        stroke.dash_offset = stroke.dash_offset.rem_euclid(stroke.dash_pattern.iter().sum());
    }
    let drawn = f64::from(fraction) * length;
    let path = if fraction < 1.0 { &trimmed(path, drawn) } else { path };
    if fraction < 1.0 && stroke.start_cap != Cap::Butt {
        // A cap would appear at its full size.
        stroke.width = stroke.width.min(drawn.max(stroke.width * f64::from(fraction)) * 2.0);
    }
    kurbo::stroke(path, &stroke, &StrokeOpts::default(), tolerance.max((length + stroke.width) * 1e-7))
}

/// The first `length` px of `path`, through its subpaths in turn.
fn trimmed(path: &BezPath, mut length: f64) -> BezPath {
    let mut part = BezPath::new();
    for elements in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        part.extend(elements.first().copied());
        for segment in kurbo::segments(elements.iter().copied()) {
            let own = segment.arclen(ACCURACY);
            if own > length {
                part.push(segment.subsegment(0.0..segment.inv_arclen(length, ACCURACY)).as_path_el());
                return part;
            }
            part.push(segment.as_path_el());
            length -= own;
        }
        part.extend(elements.last().copied().filter(|last| *last == PathEl::ClosePath));
    }
    part
}
