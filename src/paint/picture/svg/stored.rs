//! An SVG's shapes as a pack holds them: JSON, which is checked as a file's would be.

use std::sync::Arc;

use glam::Vec2;
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Stroke};
use serde::{Deserialize, Serialize};

use super::paint::SvgPaint;
use super::shape::{Drawing, Method, Part, Svg, SvgGroup, SvgShape};
use super::tally::Tally;
use crate::display::CompositeMode;
use crate::{Color, Rect, Result, limits};

/// A pack holds a place in one of these, so they only ever grow at their ends.
const MODES: [CompositeMode; 19] = {
    use CompositeMode::*;
    [
        SrcOver,
        DestIn,
        DestInLuminance,
        Plus,
        Multiply,
        Screen,
        Overlay,
        Darken,
        Lighten,
        ColorDodge,
        ColorBurn,
        HardLight,
        SoftLight,
        Difference,
        Exclusion,
        Hue,
        Saturation,
        Color,
        Luminosity,
    ]
};
const CAPS: [Cap; 3] = [Cap::Butt, Cap::Round, Cap::Square];
const JOINS: [Join; 3] = [Join::Miter, Join::Round, Join::Bevel];

/// Each element of a file may have a clip, a mask and an opacity.
const DEEPEST: usize = 8 * limits::XML_DEPTH;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSvg {
    size: [f32; 2],
    /// Each one's bounds and parts.
    shapes: Vec<([f32; 4], Vec<StoredPart>)>,
    /// Each one's first shape and end, opacity and mode.
    groups: Vec<(u32, u32, f32, usize)>,
    losses: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredPart {
    Draw(Box<StoredDrawing>),
    Push,
    Pop(usize, f32),
}

#[derive(Serialize, Deserialize)]
struct StoredDrawing {
    /// One of `MLQCZ` for each segment.
    verbs: String,
    points: Vec<[f32; 2]>,
    transform: [f64; 6],
    method: StoredMethod,
    paint: SvgPaint,
    is_own: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredMethod {
    NonZero,
    EvenOdd,
    Stroke { width: f64, cap: usize, join: usize, miter_limit: f64, dash_offset: f64, dashes: Vec<f64> },
}

fn place<T: PartialEq>(all: &[T], one: T) -> usize {
    all.iter().position(|known| *known == one).unwrap_or(0)
}

impl StoredSvg {
    pub(super) fn of(svg: &Svg, losses: Vec<String>) -> Self {
        let part = |part: &Part| match *part {
            Part::Draw { ref drawing, is_own } => StoredPart::Draw(Box::new(StoredDrawing::of(drawing, is_own))),
            Part::Push => StoredPart::Push,
            Part::Pop(mode, opacity) => StoredPart::Pop(place(&MODES, mode), opacity),
        };
        let shape = |shape: &Arc<SvgShape>| {
            let Rect { min, max } = shape.bounds;
            ([min.x, min.y, max.x, max.y], shape.parts.iter().map(part).collect())
        };
        let group = |it: &SvgGroup| (it.shapes.start, it.shapes.end, it.opacity, place(&MODES, it.mode));
        let (shapes, groups) = (svg.shapes.iter().map(shape).collect(), svg.groups.iter().map(group).collect());
        Self { size: svg.size.into(), shapes, groups, losses }
    }

    fn paints(&mut self) -> impl Iterator<Item = &mut SvgPaint> {
        let parts = self.shapes.iter_mut().flat_map(|(_, parts)| parts);
        parts.filter_map(|part| if let StoredPart::Draw(drawing) = part { Some(&mut drawing.paint) } else { None })
    }

    /// With `currentColor` wherever the `other` has another colour.
    pub(super) fn with_current_color(mut self, mut other: Self) -> Self {
        let pairs = self.paints().flat_map(SvgPaint::colors_mut).zip(other.paints().flat_map(SvgPaint::colors_mut));
        pairs.filter(|(own, other)| own.0 != other.0).for_each(|(own, _)| *own.0 = None);
        self
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// The shapes, in which `currentColor` is `color`, and what they leave out. Nothing, if `bytes` are damaged.
    pub(super) fn read(name: &str, bytes: &[u8], color: Color) -> Result<Option<(Svg, Vec<String>)>> {
        let stored =
            (bytes.len() as u64 <= limits::TEXT_FILE_BYTES).then(|| serde_json::from_slice::<Self>(bytes).ok());
        let Some(mut stored) = stored.flatten().filter(Self::is_valid) else { return Ok(None) };
        let [red, green, blue, alpha] = color.to_srgb8();
        for (color, opacity) in stored.paints().flat_map(SvgPaint::colors_mut).filter(|(color, _)| color.is_none()) {
            (*color, *opacity) = (Some([red, green, blue]), *opacity * (f32::from(alpha) / 255.0));
        }
        let size = Vec2::from(stored.size);
        // A fill and its stroke are one path in a file.
        let mut tallies = [(); 2].map(|()| Tally::new(name, size));
        let mut shapes = Vec::new();
        for ([left, top, right, bottom], stored) in stored.shapes {
            let mut parts = Vec::new();
            for part in stored {
                parts.push(match part {
                    StoredPart::Push => Part::Push,
                    StoredPart::Pop(mode, opacity) => Part::Pop(MODES[mode], opacity),
                    StoredPart::Draw(drawing) => {
                        let is_own = drawing.is_own;
                        let Some(drawing) = drawing.into_drawing() else { return Ok(None) };
                        let stroke = if let Method::Stroke(stroke) = &drawing.method { Some(stroke) } else { None };
                        tallies[usize::from(stroke.is_some())].add_path(&drawing.path, drawing.transform, stroke)?;
                        Part::Draw { drawing: Arc::new(drawing), is_own }
                    }
                });
            }
            shapes.push(Arc::new(SvgShape { bounds: Rect::new(left, top, right, bottom), parts }));
        }
        let group = |(start, end, opacity, mode)| SvgGroup { shapes: start..end, opacity, mode: MODES[mode] };
        let groups = stored.groups.into_iter().map(group).collect();
        Ok(Some((Svg { size, shapes, groups, warning: None }, stored.losses)))
    }

    /// Whether its sizes are finite, and its groups nest.
    fn is_valid(&self) -> bool {
        let is_merge = |mode: usize, opacity: f32| mode < MODES.len() && (0.0..=1.0).contains(&opacity);
        let is_balanced = |parts: &[StoredPart]| {
            let depth = parts.iter().try_fold(0usize, |depth, part| match *part {
                StoredPart::Draw(ref drawing) => drawing.paint.is_valid().then_some(depth),
                StoredPart::Push => Some(depth + 1).filter(|&depth| depth <= DEEPEST),
                StoredPart::Pop(mode, opacity) => depth.checked_sub(1).filter(|_| is_merge(mode, opacity)),
            });
            depth == Some(0)
        };
        let is_inside = |&[left, top, right, bottom]: &[f32; 4]| {
            let within = |low: f32, high: f32, side: f32| -side <= low && low <= high && high <= 2.0 * side;
            within(left, right, self.size[0]) && within(top, bottom, self.size[1])
        };
        let (mut open, mut first) = (Vec::new(), 0);
        let mut nests = |&(start, end, opacity, mode): &(u32, u32, f32, usize)| {
            open.retain(|&outer| outer > start);
            let room = std::mem::replace(&mut first, start)..open.last().copied().unwrap_or(self.shapes.len() as u32);
            open.push(end);
            room.start <= start && start < end && end <= room.end && open.len() <= DEEPEST && is_merge(mode, opacity)
        };
        self.size.iter().all(|side| side.is_normal() && *side > 0.0)
            && self.shapes.len().max(self.groups.len()) <= 2 * limits::SVG_ELEMENTS
            && self.shapes.iter().map(|(_, parts)| parts.len()).sum::<usize>() <= 4 * limits::SVG_SEGMENTS
            && self.shapes.iter().all(|(bounds, parts)| is_inside(bounds) && is_balanced(parts))
            && self.groups.iter().all(&mut nests)
    }
}

impl StoredDrawing {
    fn of(drawing: &Drawing, is_own: bool) -> Self {
        let (mut verbs, mut points) = (String::new(), Vec::new());
        for &element in drawing.path.elements() {
            let (verb, own) = match element {
                PathEl::MoveTo(to) => ('M', vec![to]),
                PathEl::LineTo(to) => ('L', vec![to]),
                PathEl::QuadTo(control, to) => ('Q', vec![control, to]),
                PathEl::CurveTo(first, second, to) => ('C', vec![first, second, to]),
                PathEl::ClosePath => ('Z', Vec::new()),
            };
            verbs.push(verb);
            points.extend(own.iter().map(|point| [point.x as f32, point.y as f32]));
        }
        let method = match &drawing.method {
            Method::NonZero => StoredMethod::NonZero,
            Method::EvenOdd => StoredMethod::EvenOdd,
            Method::Stroke(stroke) => StoredMethod::Stroke {
                width: stroke.width,
                cap: place(&CAPS, stroke.start_cap),
                join: place(&JOINS, stroke.join),
                miter_limit: stroke.miter_limit,
                dash_offset: stroke.dash_offset,
                dashes: stroke.dash_pattern.to_vec(),
            },
        };
        Self { verbs, points, transform: drawing.transform.as_coeffs(), method, paint: drawing.source.clone(), is_own }
    }

    fn into_drawing(self) -> Option<Drawing> {
        let mut points = self.points.iter().map(|&[x, y]| Point::new(x.into(), y.into()));
        let mut next = || points.next().filter(|point| point.is_finite());
        let element = |verb| match verb {
            'M' => Some(PathEl::MoveTo(next()?)),
            'L' => Some(PathEl::LineTo(next()?)),
            'Q' => Some(PathEl::QuadTo(next()?, next()?)),
            'C' => Some(PathEl::CurveTo(next()?, next()?, next()?)),
            verb => (verb == 'Z').then_some(PathEl::ClosePath),
        };
        let elements =
            self.verbs.starts_with('M').then(|| self.verbs.chars().map(element).collect::<Option<_>>())??;
        let method = match self.method {
            StoredMethod::NonZero => Method::NonZero,
            StoredMethod::EvenOdd => Method::EvenOdd,
            StoredMethod::Stroke { width, cap, join, miter_limit, dash_offset, dashes } => {
                let is_dashed = dashes.iter().sum::<f64>() > 0.0 && dashes.iter().all(|&dash| dash >= 0.0);
                (width > 0.0 && miter_limit >= 1.0 && (is_dashed || dashes.is_empty())).then_some(())?;
                let stroke = Stroke::new(width).with_caps(*CAPS.get(cap)?).with_join(*JOINS.get(join)?);
                Method::Stroke(stroke.with_miter_limit(miter_limit).with_dashes(dash_offset, dashes))
            }
        };
        Some(Drawing::new(BezPath::from_vec(elements), Affine::new(self.transform), method, self.paint))
    }
}
