//! The rounded boxes behind the block, its lines or its words, in one frame.

use glam::Vec2;
use kurbo::{BezPath, PathEl, Point};

use super::fill_paint::faded;
use super::plate_fit::{Member, PlateFit};
use super::posed::PosedLayer;
use crate::display::{Geometry, Shape, ShapeBuilder, blur_reach, project, rounded_rectangle};
use crate::paint::prepare::cluster::GlyphCluster;
use crate::paint::prepare::plates::PlateStyle;
use crate::{Color, Rect};

/// On a path, a plate's sides are cut into steps of about this many ems, and into at most this many.
const BEND_STEP: f32 = 0.05;
const MOST_STEPS: f32 = 2048.0;

/// One frame's plates.
#[derive(Default)]
pub(crate) struct Plates {
    /// Those after `count` are kept only for their storage.
    plates: Vec<Plate>,
    count: usize,
    /// Whether any is still growing, and so masks its text.
    pub(crate) are_masks: bool,
    members: Vec<Member>,
    path: BezPath,
}

#[derive(Default)]
pub(crate) struct Plate {
    /// In the layer's space, already posed.
    pub(crate) shape: Shape,
    /// What `shape` was flattened to, in px.
    tolerance: f32,
    /// A plate that is not shown is transparent.
    pub(crate) color: Color,
    pub(crate) blur: Vec2,
    /// The first that it lies behind.
    pub(crate) character: u32,
}

impl Plates {
    pub(crate) fn update(&mut self, posed: PosedLayer<'_>, builder: &mut ShapeBuilder) {
        (self.count, self.are_masks) = (0, false);
        let is_hidden = posed.frame.first().is_some_and(|data| data.settings.change.hides_plates);
        let Some(style) = posed.layer.plates.as_ref().filter(|_| !is_hidden) else { return };
        self.plates.resize_with(self.plates.len().max(style.groups.len()), Plate::default);
        self.count = style.groups.len();
        for (plate, group) in self.plates.iter_mut().zip(&style.groups) {
            plate.color = Color::TRANSPARENT;
            let Some(fit) = PlateFit::new(posed, group.clone(), &mut self.members) else { continue };
            self.are_masks |= fit.is_short();
            let (first, rect) = (posed.cluster(group.start), fit.rect(style.padding));
            (plate.color, plate.blur, plate.character) =
                (faded(style.color, fit.opacity), fit.blur, first.character as u32);
            let geometry = match posed.layer.bend {
                Some(_) => Geometry::Polygons,
                None => Geometry::Rectangle { rect, radius: style.radius, transform: fit.transform },
            };
            plate.reshape(geometry, posed.tolerance(), &mut self.path, builder, |path| {
                outline(posed, style, &fit, first, path)
            });
        }
    }

    pub(crate) fn all(&self) -> &[Plate] {
        &self.plates[..self.count]
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.all().iter().filter(|plate| plate.color.a > 0.0).map(Plate::bounds).fold(Rect::EMPTY, Rect::union)
    }
}

impl Plate {
    pub(crate) fn bounds(&self) -> Rect {
        self.shape.bounds().inflated(blur_reach(self.blur))
    }

    /// Gives it the shape that `outline` writes into `path`, unless it has that `geometry` already.
    pub(super) fn reshape(
        &mut self,
        geometry: Geometry,
        tolerance: f32,
        path: &mut BezPath,
        builder: &mut ShapeBuilder,
        outline: impl FnOnce(&mut BezPath),
    ) {
        if geometry == Geometry::Polygons || (&geometry, tolerance) != (&self.shape.geometry, self.tolerance) {
            path.truncate(0);
            outline(path);
            builder.fill(path, tolerance, &mut self.shape);
            (self.shape.geometry, self.tolerance) = (geometry, tolerance);
        }
    }
}

/// Writes the plate's posed outline into `path`. On a path it bends as the line of its `first` cluster does.
fn outline(posed: PosedLayer<'_>, style: &PlateStyle, fit: &PlateFit, first: &GlyphCluster, path: &mut BezPath) {
    let (rect, bend) = (fit.rect(style.padding), posed.layer.bend.as_ref());
    let step = bend.map_or(f32::INFINITY, |_| BEND_STEP * first.font_size);
    let mut add = |point: Vec2, is_first: bool| {
        let flat = project(fit.transform, rect.min + point);
        let bent = bend.map_or(flat, |bend| {
            bend.place(first, flat.with_y(first.baseline), fit.path_offset).transform_point2(flat)
        });
        let point = Point::new(bent.x.into(), bent.y.into());
        path.push(if is_first { PathEl::MoveTo(point) } else { PathEl::LineTo(point) });
    };
    let (mut start, mut last) = (Point::ZERO, None::<Vec2>);
    let tolerance = posed.tolerance() / 2.0;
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
