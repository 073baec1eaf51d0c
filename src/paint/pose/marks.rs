//! The marks on words in one frame. Each follows its letters as a plate does.

use glam::{Mat3, Vec2};
use kurbo::{BezPath, Point};

use super::fill_paint::faded;
use super::pen::write_outline;
use super::plate_fit::{Member, PlateFit};
use super::posed::PosedLayer;
use crate::curve::smoothstep;
use crate::display::{Shape, ShapeBuilder, blur_reach, project, transformed_bounds};
use crate::paint::prepare::marks::{MarkKind, MarkPiece};
use crate::{Color, Rect};

#[derive(Default)]
pub(crate) struct Marks {
    /// One for each of the layer's, and then spare ones.
    posed: Vec<PosedMark>,
    count: usize,
    members: Vec<Member>,
    outline: Vec<Vec2>,
}

#[derive(Default)]
pub(crate) struct PosedMark {
    pub(crate) shape: Shape,
    /// What `shape` was made from: a mark, and its progress.
    source: Option<(MarkPiece, f32)>,
    pub(crate) transform: Mat3,
    /// One that is not shown is transparent.
    pub(crate) color: Color,
    pub(crate) blur: Vec2,
    pub(crate) character: u32,
    pub(crate) is_over_letters: bool,
}

impl Marks {
    /// `time` is in seconds from the layer's start.
    pub(crate) fn update(&mut self, posed: PosedLayer<'_>, time: f32, builder: &mut ShapeBuilder) {
        self.count = posed.layer.marks.len();
        self.posed.resize_with(self.posed.len().max(self.count), PosedMark::default);
        for (mark, piece) in self.posed.iter_mut().zip(&posed.layer.marks) {
            mark.color = Color::TRANSPARENT;
            let linear = if time >= piece.time.end {
                1.0
            } else {
                (time - piece.time.start) / (piece.time.end - piece.time.start)
            };
            let fit = (linear > 0.0).then(|| PlateFit::new(posed, piece.clusters.clone(), &mut self.members)).flatten();
            let Some(fit) = fit else { continue };
            // A hand starts slowly, and slows down again.
            let (progress, first) = (smoothstep(linear), posed.cluster(piece.clusters.start));
            let cells_of = |shifted: f32| {
                let cell = |cluster| posed.cluster(cluster).cell.translated(posed.pose(cluster).shift * shifted);
                piece.clusters.clone().map(cell).fold(Rect::EMPTY, Rect::union)
            };
            let (rest, spread) = (cells_of(0.0), cells_of(1.0));
            let (mut stretch, axis) = (Vec2::ONE, first.axis);
            stretch[axis] = spread.size()[axis] / rest.size()[axis].max(1e-3);
            mark.transform =
                fit.transform * Mat3::from_translation(spread.min - rest.min * stretch) * Mat3::from_scale(stretch);
            // It goes as its letters do.
            let presence = (fit.cells.size()[axis] / spread.size()[axis].max(1e-3)).min(1.0).powi(2);
            (mark.color, mark.blur) = (faded(piece.color, fit.opacity * presence), fit.blur);
            (mark.character, mark.is_over_letters) =
                (first.character as u32, matches!(piece.kind, MarkKind::Circle | MarkKind::Strike));

            let bend = posed.layer.bend.as_ref();
            if bend.is_none() && mark.source.as_ref().is_some_and(|(known, drawn)| known == piece && *drawn == progress)
            {
                continue;
            }
            write_outline(piece, progress, &mut self.outline);
            if let Some(bend) = bend {
                for point in &mut self.outline {
                    let flat = project(mark.transform, *point);
                    *point = bend.place(first, flat.with_y(first.baseline), fit.path_offset).transform_point2(flat);
                }
                mark.transform = Mat3::IDENTITY;
            }
            let mut points = self.outline.iter().map(|point| Point::new(point.x.into(), point.y.into()));
            let path: BezPath =
                points.next().map(kurbo::PathEl::MoveTo).into_iter().chain(points.map(kurbo::PathEl::LineTo)).collect();
            builder.fill(&path, posed.tolerance(), &mut mark.shape);
            mark.source = bend.is_none().then(|| (piece.clone(), progress));
        }
    }

    /// Those that are shown, each with its index.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (usize, &PosedMark)> {
        self.posed[..self.count].iter().enumerate().filter(|(_, mark)| mark.color.a > 0.0)
    }

    pub(crate) fn bounds(&self) -> Rect {
        let bounds = |(_, mark): (_, &PosedMark)| {
            transformed_bounds(mark.shape.bounds(), mark.transform).inflated(blur_reach(mark.blur))
        };
        self.shown().map(bounds).fold(Rect::EMPTY, Rect::union)
    }
}
