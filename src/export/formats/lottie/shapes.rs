//! Outlines and gradients in Lottie's terms.

use glam::{Vec2, Vec4};
use kurbo::{BezPath, PathSeg, Point};
use serde_json::{Value, json};

use super::keys::{fixed, number};
use crate::display::ColorRamp;

/// Of a px.
const DECIMALS: i32 = 2;

/// A corner, and the handles of the curves that arrive and leave, from the corner.
#[derive(Default)]
struct Vertex {
    point: Vec2,
    arriving: Vec2,
    leaving: Vec2,
}

fn closed_path(vertices: &[Vertex]) -> Value {
    let list = |part: fn(&Vertex) -> Vec2| -> Vec<[Value; 2]> {
        vertices.iter().map(|vertex| part(vertex).to_array().map(|value| number(value, DECIMALS))).collect()
    };
    json!({ "c": true, "v": list(|v| v.point), "i": list(|v| v.arriving), "o": list(|v| v.leaving) })
}

/// A closed path through `corners`, which are x and y by turns.
pub(super) fn polygon(corners: &[f32]) -> Value {
    let vertex = |&corner: &[f32; 2]| Vertex { point: corner.into(), ..Vertex::default() };
    closed_path(&corners.as_chunks().0.iter().map(vertex).collect::<Vec<_>>())
}

/// A path item for each contour of `outline`, measured from `origin`.
pub(super) fn contours(outline: &BezPath, origin: Vec2) -> Vec<Value> {
    let local = |point: Point| Vec2::new(point.x as f32, point.y as f32) - origin;
    let contour = |elements: &[kurbo::PathEl]| {
        let (mut vertices, mut arriving) = (Vec::<Vertex>::new(), Vec2::ZERO);
        let closed = elements.iter().copied().chain([kurbo::PathEl::ClosePath]);
        for segment in kurbo::segments(closed) {
            let [start, first, second, end] = match segment {
                PathSeg::Line(line) => [line.p0, line.p0, line.p1, line.p1],
                _ => {
                    let cubic = segment.to_cubic();
                    [cubic.p0, cubic.p1, cubic.p2, cubic.p3]
                }
            }
            .map(local);
            vertices.push(Vertex { point: start, arriving, leaving: first - start });
            arriving = second - end;
        }
        vertices.first_mut()?.arriving = arriving;
        Some(json!({ "ty": "sh", "ks": fixed(closed_path(&vertices)) }))
    };
    outline.elements().chunk_by(|_, next| !matches!(next, kurbo::PathEl::MoveTo(_))).filter_map(contour).collect()
}

/// The colours of `ramp`, and then its alphas if any is not 1.
pub(super) fn gradient_stops(ramp: &ColorRamp) -> Value {
    let colors: Vec<Vec4> = ramp.samples().iter().map(|pixel| Vec4::from_array(pixel.map(f32::from)) / 255.0).collect();
    let last = colors.len() - 1;
    let place = |step: usize| step as f32 / last as f32;
    let mut stops = vec![0];
    add_corners(&colors, 0, last, &mut stops);

    let rgb = stops.iter().flat_map(|&step| [place(step), colors[step].x, colors[step].y, colors[step].z]);
    let has_alpha = colors.iter().any(|color| color.w < 1.0);
    let alphas = stops.iter().filter(|_| has_alpha).flat_map(|&step| [place(step), colors[step].w]);
    json!({ "p": stops.len(), "k": fixed(rgb.chain(alphas).map(|value| number(value, 3)).collect::<Value>()) })
}

/// Adds the steps after `start`, up to `end`, between which `colors` run straight.
fn add_corners(colors: &[Vec4], start: usize, end: usize, corners: &mut Vec<usize>) {
    const TOLERANCE: f32 = 2.0 / 255.0;
    let error = |&step: &usize| {
        let straight = colors[start].lerp(colors[end], (step - start) as f32 / (end - start) as f32);
        (colors[step] - straight).abs().max_element()
    };
    match (start..end).max_by(|a, b| error(a).total_cmp(&error(b))).filter(|worst| error(worst) > TOLERANCE) {
        Some(worst) => {
            add_corners(colors, start, worst, corners);
            add_corners(colors, worst, end, corners);
        }
        None => corners.push(end),
    }
}
