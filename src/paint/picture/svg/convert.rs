//! A parsed SVG becomes a list of shapes.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec2;
use kurbo::{Affine, BezPath, Cap, Join, Shape as _, Stroke};
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{BlendMode, Group, Node};

use super::guard;
use super::paint::{Geometry, Spread, Stop, SvgPaint};
use super::shape::{Drawing, Method, Part, Svg, SvgGroup, SvgShape};
use super::tally::Tally;
use crate::display::CompositeMode;
use crate::{Color, Rect, Result};

/// The file's shapes, in which `currentColor` is `color`, and the things of it that are left out.
pub(super) fn convert(name: &str, bytes: &[u8], color: Color) -> Result<(Svg, Vec<String>)> {
    let (tree, losses) = guard::parse(name, bytes, color)?;
    let size = Vec2::new(tree.size().width(), tree.size().height());
    let svg = Svg { size, shapes: Vec::new(), groups: Vec::new(), warning: None };
    let mut converter = Converter { svg, losses, tally: Tally::new(name, size) };
    let viewport = converter.rect_cut(kurbo::Rect::new(0.0, 0.0, size.x.into(), size.y.into()), Affine::IDENTITY);
    converter.shapes(tree.root(), Affine::IDENTITY, &mut vec![viewport])?;
    let Converter { mut svg, losses, .. } = converter;
    // As in a page, it blends with itself, and not with what is under it.
    if svg.groups.iter().any(|group| group.mode != CompositeMode::SrcOver) {
        svg.groups
            .insert(0, SvgGroup { shapes: 0..svg.shapes.len() as u32, opacity: 1.0, mode: CompositeMode::SrcOver });
    }
    Ok((svg, losses.into_iter().map(String::from).collect()))
}

/// A clip or a mask.
struct Cut {
    parts: Vec<Part>,
    mode: CompositeMode,
    /// An upright rectangle that is all of it, if it is one.
    rect: Option<Rect>,
}

struct Converter<'a> {
    svg: Svg,
    losses: BTreeSet<&'static str>,
    tally: Tally<'a>,
}

impl Converter<'_> {
    /// Adds the shapes of `group`, each within all `cuts`, so that those move with it.
    fn shapes(&mut self, group: &Group, outer: Affine, cuts: &mut Vec<Cut>) -> Result<()> {
        let (transform, known, first) = (outer * affine(group.transform()), cuts.len(), self.svg.shapes.len() as u32);
        cuts.extend(self.cuts_of(group, transform)?);
        let (opacity, mode, place) = (group.opacity().get(), mode_of(group.blend_mode()), self.svg.groups.len());
        for node in group.children() {
            match node {
                Node::Group(inner) => self.shapes(inner, transform, cuts)?,
                Node::Path(path) => self.shape(path, transform, cuts)?,
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        cuts.truncate(known);
        let shapes = first..self.svg.shapes.len() as u32;
        if !shapes.is_empty() && (opacity < 1.0 || mode != CompositeMode::SrcOver || group.isolate()) {
            self.svg.groups.insert(place, SvgGroup { shapes, opacity, mode });
        }
        Ok(())
    }

    fn shape(&mut self, path: &usvg::Path, transform: Affine, cuts: &[Cut]) -> Result<()> {
        let mut parts = self.drawings(path, transform, true)?;
        let Some(own) = path.stroke_bounding_box().filter(|_| !parts.is_empty()) else { return Ok(()) };
        let own = kurbo::Rect::new(own.left().into(), own.top().into(), own.right().into(), own.bottom().into());
        let ink = rect_of(transform.transform_rect_bbox(own));
        let bounds = cuts.iter().filter_map(|cut| cut.rect).fold(ink, Rect::intersection);
        if bounds.is_empty() {
            return Ok(());
        }
        // Drawing programs put a whole picture in a clip that cuts nothing off.
        let spares =
            |cut: &&Cut| cut.rect.is_some_and(|rect| rect.inflated(self.svg.size * 1e-4).intersection(ink) == ink);
        let cutting: Vec<&Cut> = cuts.iter().rev().filter(|cut| !spares(cut)).collect();
        for cut in cutting {
            parts = self.cut(parts, cut)?;
        }
        self.svg.shapes.push(Arc::new(SvgShape { bounds, parts }));
        Ok(())
    }

    fn cut(&mut self, parts: Vec<Part>, cut: &Cut) -> Result<Vec<Part>> {
        let weight =
            |part: &Part| if let Part::Draw { drawing, .. } = part { drawing.path.elements().len() } else { 1 };
        self.tally.add(cut.parts.iter().map(weight).sum())?;
        let ends = [Part::Pop(cut.mode, 1.0), Part::Pop(CompositeMode::SrcOver, 1.0)];
        Ok([Part::Push]
            .into_iter()
            .chain(parts)
            .chain([Part::Push])
            .chain(cut.parts.iter().cloned())
            .chain(ends)
            .collect())
    }

    fn cuts_of(&mut self, group: &Group, transform: Affine) -> Result<Vec<Cut>> {
        self.losses.extend((!group.filters().is_empty()).then_some("filters"));
        let mut cuts = Vec::new();
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let parts = self.parts(clip.root(), transform * affine(clip.transform()))?;
            let rect = match &parts[..] {
                [Part::Draw { drawing, .. }] => upright_rect(&(drawing.transform * &drawing.path)),
                _ => None,
            };
            cuts.push(Cut { parts, mode: CompositeMode::DestIn, rect });
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let [left, top, right, bottom] =
                [mask.rect().left(), mask.rect().top(), mask.rect().right(), mask.rect().bottom()].map(f64::from);
            cuts.push(self.rect_cut(kurbo::Rect::new(left, top, right, bottom), transform));
            let mode = if mask.kind() == usvg::MaskType::Alpha {
                CompositeMode::DestIn
            } else {
                CompositeMode::DestInLuminance
            };
            cuts.push(Cut { parts: self.parts(mask.root(), transform)?, mode, rect: None });
        }
        Ok(cuts)
    }

    fn rect_cut(&self, rect: kurbo::Rect, transform: Affine) -> Cut {
        let drawing = Drawing::new(rect.to_path(1.0), transform, Method::NonZero, SvgPaint::WHITE);
        let rect = upright_rect(&(transform * &drawing.path));
        Cut { parts: vec![Part::Draw { drawing: Arc::new(drawing), is_own: false }], mode: CompositeMode::DestIn, rect }
    }

    /// All of the content of a clip or a mask.
    fn parts(&mut self, group: &Group, outer: Affine) -> Result<Vec<Part>> {
        let (transform, mut parts) = (outer * affine(group.transform()), Vec::new());
        for node in group.children() {
            match node {
                Node::Group(inner) => parts.extend(self.parts(inner, transform)?),
                Node::Path(path) => parts.extend(self.drawings(path, transform, false)?),
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        for cut in self.cuts_of(group, transform)? {
            parts = self.cut(parts, &cut)?;
        }
        if group.opacity().get() < 1.0 || group.blend_mode() != BlendMode::Normal {
            parts.insert(0, Part::Push);
            parts.push(Part::Pop(mode_of(group.blend_mode()), group.opacity().get()));
        }
        Ok(parts)
    }

    /// Its fill and its stroke, in their order.
    fn drawings(&mut self, path: &usvg::Path, transform: Affine, is_own: bool) -> Result<Vec<Part>> {
        let outline = outline_of(path);
        let own_stroke = path.stroke().map(stroke_of);
        let has_all_dashes = self.tally.add_path(&outline, transform, own_stroke.as_ref())?;
        self.losses.extend((!has_all_dashes).then_some("finest dashes"));
        let fill = path.fill().map(|fill| {
            let method = if fill.rule() == usvg::FillRule::EvenOdd { Method::EvenOdd } else { Method::NonZero };
            (method, fill.paint(), fill.opacity().get())
        });
        let stroke = path
            .stroke()
            .zip(own_stroke)
            .map(|(stroke, own)| (Method::Stroke(own), stroke.paint(), stroke.opacity().get()));
        let both = if path.paint_order() == usvg::PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
        let part = |(method, paint, opacity): (Method, &usvg::Paint, f32)| {
            let drawing = Drawing::new(outline.clone(), transform, method, self.paint(paint, opacity)?);
            Some(Part::Draw { drawing: Arc::new(drawing), is_own })
        };
        Ok(both.into_iter().flatten().filter(|_| path.is_visible()).filter_map(part).collect())
    }

    fn paint(&mut self, paint: &usvg::Paint, opacity: f32) -> Option<SvgPaint> {
        let rgb = |it: usvg::Color| Some([it.red, it.green, it.blue]);
        let (base, geometry): (&usvg::BaseGradient, _) = match paint {
            usvg::Paint::Color(it) => return Some(SvgPaint::Solid { color: rgb(*it), opacity }),
            usvg::Paint::LinearGradient(it) => (it, Geometry::Linear([it.x1(), it.y1(), it.x2(), it.y2()])),
            usvg::Paint::RadialGradient(it) => {
                (it, Geometry::Radial([it.fx(), it.fy(), it.fr().get(), it.cx(), it.cy(), it.r().get()]))
            }
            usvg::Paint::Pattern(_) => {
                self.losses.insert("patterns");
                return None;
            }
        };
        let stop =
            |it: &usvg::Stop| Stop { offset: it.offset().get(), color: rgb(it.color()), opacity: it.opacity().get() };
        let stops: Vec<Stop> = base.stops().iter().map(stop).collect();
        let spread = match base.spread_method() {
            usvg::SpreadMethod::Pad => Spread::Pad,
            usvg::SpreadMethod::Reflect => Spread::Reflect,
            usvg::SpreadMethod::Repeat => Spread::Repeat,
        };
        let transform = affine(base.transform()).as_coeffs();
        (!stops.is_empty()).then_some(SvgPaint::Gradient { stops, geometry, spread, transform, opacity })
    }
}

fn affine(it: usvg::Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

fn rect_of(rect: kurbo::Rect) -> Rect {
    Rect::new(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32)
}

/// Its bounds, if it fills them.
fn upright_rect(path: &BezPath) -> Option<Rect> {
    let (frame, mut closed) = (path.control_box(), path.clone());
    closed.close_path();
    (path.elements().len() <= 6 && (closed.area().abs() / frame.area() - 1.0).abs() < 1e-6).then(|| rect_of(frame))
}

fn outline_of(path: &usvg::Path) -> BezPath {
    let (mut outline, point) = (BezPath::new(), |it: Point| kurbo::Point::new(it.x.into(), it.y.into()));
    for segment in path.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => outline.move_to(point(to)),
            PathSegment::LineTo(to) => outline.line_to(point(to)),
            PathSegment::QuadTo(control, to) => outline.quad_to(point(control), point(to)),
            PathSegment::CubicTo(first, second, to) => outline.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => outline.close_path(),
        }
    }
    outline
}

fn stroke_of(stroke: &usvg::Stroke) -> Stroke {
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let join = match stroke.linejoin() {
        usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Join::Miter,
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
    };
    let dashes = stroke.dasharray().into_iter().flatten().map(|&dash| f64::from(dash));
    Stroke::new(stroke.width().get().into())
        .with_caps(cap)
        .with_join(join)
        .with_miter_limit(stroke.miterlimit().get().into())
        .with_dashes(stroke.dashoffset().into(), dashes)
}

fn mode_of(mode: BlendMode) -> CompositeMode {
    match mode {
        BlendMode::Normal => CompositeMode::SrcOver,
        BlendMode::PlusLighter => CompositeMode::Plus,
        BlendMode::Multiply => CompositeMode::Multiply,
        BlendMode::Screen => CompositeMode::Screen,
        BlendMode::Overlay => CompositeMode::Overlay,
        BlendMode::Darken => CompositeMode::Darken,
        BlendMode::Lighten => CompositeMode::Lighten,
        BlendMode::ColorDodge => CompositeMode::ColorDodge,
        BlendMode::ColorBurn => CompositeMode::ColorBurn,
        BlendMode::HardLight => CompositeMode::HardLight,
        BlendMode::SoftLight => CompositeMode::SoftLight,
        BlendMode::Difference => CompositeMode::Difference,
        BlendMode::Exclusion => CompositeMode::Exclusion,
        BlendMode::Hue => CompositeMode::Hue,
        BlendMode::Saturation => CompositeMode::Saturation,
        BlendMode::Color => CompositeMode::Color,
        BlendMode::Luminosity => CompositeMode::Luminosity,
    }
}
