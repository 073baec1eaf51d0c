//! The pass that draws plates.

use glam::{Mat3, Vec2};
use kurbo::{BezPath, PathEl, Point};

use super::PlateStyle;
use super::fit::{Fit, Member};
use crate::paint::artwork::Piece;
use crate::paint::coat::faded;
use crate::paint::contacts::gap;
use crate::paint::form::rounded_rectangle;
use crate::paint::pose::project;
use crate::paint::stage::Tableau;
use crate::raster::{Canvas, Effects, Figure, Paint, Placed, Shape, ShapeBuilder, TOLERANCE, blur_reach};
use crate::{Color, Rect};

/// How many plates before and after it a plate looks through for those that overlap it.
const LOOK_AROUND: usize = 96;
/// On a path, a plate's sides are cut into steps of about this many ems, and into at most this many.
const BEND_STEP: f32 = 0.05;
const MOST_STEPS: f32 = 2048.0;

/// One frame's plates.
#[derive(Default)]
pub(in crate::paint) struct Plates {
    /// Those after `count` are kept only for their storage.
    plates: Vec<Plate>,
    count: usize,
    members: Vec<Member>,
    path: BezPath,
}

#[derive(Default)]
struct Plate {
    /// On the canvas.
    shape: Shape,
    /// The rectangle, the radius and the transform that `shape` was made from, unless it is bent.
    made_from: Option<(Rect, f32, Mat3)>,
    color: Color,
    blur: Vec2,
}

impl Plates {
    pub(in crate::paint) fn update(&mut self, tableau: Tableau<'_>, builder: &mut ShapeBuilder) {
        self.count = 0;
        let Some(style) = &tableau.artwork.plates else { return };
        self.plates.resize_with(self.plates.len().max(style.groups.len()), Plate::default);
        self.count = style.groups.len();
        for (plate, group) in self.plates.iter_mut().zip(&style.groups) {
            plate.color = Color::TRANSPARENT;
            let Some(fit) = Fit::new(tableau, group.clone(), &mut self.members) else { continue };
            (plate.color, plate.blur) = (faded(style.color, fit.opacity), fit.blur);
            let rect = fit.cells.inflated(style.padding);
            let made_from = tableau.artwork.bend.is_none().then_some((rect, style.radius, fit.transform));
            if made_from.is_none() || made_from != plate.made_from {
                outline(tableau, style, &fit, tableau.piece(group.start), &mut self.path);
                builder.fill(&self.path, TOLERANCE, &mut plate.shape);
                plate.made_from = made_from;
            }
        }
    }

    fn shown(&self) -> impl Iterator<Item = (usize, &Plate)> {
        self.plates[..self.count].iter().enumerate().filter(|(_, plate)| plate.color.a > 0.0)
    }

    pub(in crate::paint) fn bounds(&self) -> Rect {
        self.shown().map(|(_, plate)| plate.bounds()).fold(Rect::EMPTY, Rect::union)
    }

    /// Each shown plate's index and colour, and unless it is bent, its rectangle, its radius and its transform.
    pub(in crate::paint) fn rectangles(&self) -> impl Iterator<Item = (usize, Color, Option<(Rect, f32, Mat3)>)> {
        self.shown().map(|(index, plate)| (index, plate.color, plate.made_from))
    }

    /// Where plates overlap, only the stronger is drawn, so that no alpha is doubled. `parts` is working storage.
    pub(in crate::paint) fn draw<'a>(&'a self, canvas: &mut Canvas, parts: &mut Vec<Placed<'a>>) {
        for (index, plate) in self.shown() {
            if gap(plate.bounds(), canvas.bounds()) > 0.0 {
                continue;
            }
            parts.push(plate.placed());
            let mut alpha = 1.0f32;
            for place in index.saturating_sub(LOOK_AROUND)..(index + LOOK_AROUND).min(self.count) {
                let other = &self.plates[place];
                if (other.color.a, place) > (plate.color.a, index)
                    && gap(plate.shape.bounds(), other.shape.bounds()) < 1.0
                {
                    parts.push(other.placed());
                    alpha = alpha.min(other.color.a);
                }
            }
            // All plates have one colour, so it does not matter whether the stronger are drawn before or after.
            let (figure, effects) =
                (Figure { parts, transform: Mat3::IDENTITY }, Effects { blur: plate.blur, ..Effects::NONE });
            canvas.fill_under(figure, &parts[1..], alpha, &Paint::solid(plate.color), &effects);
            parts.clear();
        }
    }
}

impl Plate {
    fn placed(&self) -> Placed<'_> {
        Placed { shape: &self.shape, offset: Vec2::ZERO }
    }

    fn bounds(&self) -> Rect {
        self.shape.bounds().inflated(blur_reach(self.blur))
    }
}

/// Makes `path` the plate's outline on the canvas. On a path it bends as the line of its `first` piece does.
fn outline(tableau: Tableau<'_>, style: &PlateStyle, fit: &Fit, first: &Piece, path: &mut BezPath) {
    let (rect, bend) = (fit.cells.inflated(style.padding), tableau.artwork.bend.as_ref());
    let step = bend.map_or(f32::INFINITY, |_| BEND_STEP * first.font_size);
    let mut add = |point: Vec2, is_first: bool| {
        let flat = project(fit.transform, rect.min + point);
        let bent = bend.map_or(flat, |bend| {
            bend.place(first, flat.with_y(first.baseline), fit.path_offset).transform_point2(flat)
        });
        let point = Point::new(bent.x.into(), bent.y.into());
        if is_first {
            path.truncate(0);
        }
        path.push(if is_first { PathEl::MoveTo(point) } else { PathEl::LineTo(point) });
    };
    let (mut start, mut last) = (Point::ZERO, None::<Vec2>);
    let tolerance = TOLERANCE / 2.0;
    kurbo::flatten(rounded_rectangle(rect.size(), style.radius, tolerance), tolerance.into(), |element| {
        let point = element.end_point().unwrap_or(start);
        let to = Vec2::new(point.x as f32, point.y as f32);
        match last.replace(to) {
            None => {
                start = point;
                add(to, true);
            }
            Some(from) => {
                let steps = (from.distance(to) / step).ceil().clamp(1.0, MOST_STEPS);
                (1..=steps as u32).for_each(|index| add(from.lerp(to, index as f32 / steps), false));
            }
        }
    });
}
