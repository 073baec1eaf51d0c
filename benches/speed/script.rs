//! A scene's display lists as the paths, brushes and layers that the peers draw.

use std::collections::HashMap;

use kinetype::display::{self, Command, CompositeMode, DisplayList, Extend, Fill, Gradient, PaintSource, PathElement};
use kinetype::glam::{Mat3, Vec2};
use kinetype::image::RgbaImage;
use kinetype::{Color, Scene};
use kurbo::{Affine, BezPath, Point, Rect, Shape};
use serde::Serialize;

use crate::Result;
use crate::stops::stops_of;

/// All that can be worked out before the clock starts: outlines, strokes, transforms and colours.
#[derive(Default, Serialize)]
pub struct Script {
    pub size: (u16, u16),
    pub background: [u8; 4],
    #[serde(skip)]
    pub paths: Vec<BezPath>,
    /// For each path that is a glyph, what a peer's glyph cache needs.
    pub glyphs: Vec<Option<Glyph>>,
    pub fonts: Vec<Font>,
    #[serde(skip)]
    pub images: Vec<RgbaImage>,
    /// The pictures and gradients at the bottom of every frame, which a peer keeps as a ready picture.
    pub backdrop: Vec<Step>,
    pub frames: Vec<Vec<Step>>,
    /// By a shape's id, and by an image's address.
    #[serde(skip)]
    indices: HashMap<u64, usize>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Glyph {
    pub font: usize,
    pub id: u32,
}

#[derive(PartialEq, Serialize)]
pub struct Font {
    pub size: f32,
    pub coords: Vec<i16>,
    #[serde(skip)]
    pub data: Vec<u8>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Step {
    Fill { path: usize, transform: [f64; 6], brush: Brush, color: [u8; 4], blur: [f32; 2] },
    Push { bounds: [f32; 4], blur: [f32; 2], opacity: f32, mode: String, clip: Option<(usize, [f64; 6])> },
    Pop,
}

/// A brush's transform leads to the space of the path. Only a solid brush and a silhouette have a colour's RGB.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "brush", rename_all = "snake_case")]
pub enum Brush {
    Solid,
    Linear { points: [f32; 4], stops: Vec<(f32, [u8; 4])>, repeats: bool, transform: [f64; 6] },
    Radial { circles: [f32; 6], stops: Vec<(f32, [u8; 4])>, repeats: bool, transform: [f64; 6] },
    Image { image: usize, is_silhouette: bool, transform: [f64; 6] },
}

impl Script {
    pub fn new(scene: &Scene) -> Result<Self> {
        let (width, height) = scene.size();
        let (size, background) = ((width.try_into()?, height.try_into()?), scene.background().to_srgb8());
        let (mut script, mut renderer) = (Self { size, background, ..Self::default() }, scene.renderer());
        for frame in 0..scene.frame_count() {
            let steps = script.steps(&renderer.display_list(scene.frame_rate().time_of(frame))?)?;
            script.frames.push(steps);
        }
        let is_backdrop = |&(index, step): &(usize, &Step)| {
            matches!(step, Step::Fill { brush, .. } if *brush != Brush::Solid)
                && script.frames.iter().all(|frame| frame.get(index) == Some(step))
        };
        script.backdrop = script.frames[0].iter().enumerate().take_while(is_backdrop).map(|it| it.1.clone()).collect();
        script.frames.iter_mut().for_each(|frame| drop(frame.drain(..script.backdrop.len())));
        Ok(script)
    }

    fn steps(&mut self, list: &DisplayList<'_>) -> Result<Vec<Step>> {
        list.glyphs().filter(|glyph| !glyph.is_color()).for_each(|glyph| self.add_glyph(glyph));
        let (mut steps, mut open) = (Vec::new(), Vec::new());
        for command in list.commands() {
            match command {
                Command::Fill(fill) => self.add_fill(fill, &mut steps)?,
                Command::PushGroup { bounds, blur, .. } => {
                    open.push(steps.len());
                    let corners = if bounds.is_empty() { [Vec2::ZERO; 2] } else { [bounds.min, bounds.max] };
                    steps.push(layer(corners, blur, None));
                }
                Command::PopGroup(composite) if composite.silhouette.is_none() && composite.wipe.is_none() => {
                    let shape = composite
                        .shape
                        .map(|it| (self.path_of(&it.parts[0]), placed(it.transform, it.parts[0].offset())));
                    let [Step::Push { opacity, mode, clip, .. }, inside @ ..] =
                        &mut steps[open.pop().ok_or("no group")?..]
                    else {
                        return Err("no group".into());
                    };
                    (*opacity, *mode, *clip) = (composite.opacity, format!("{:?}", composite.mode), shape);
                    // Neither peer has a gain, so it goes into the fills as far as their alpha has room.
                    for step in inside {
                        if let Step::Fill { color, .. } = step {
                            color[3] = (f32::from(color[3]) * composite.gain).round() as u8;
                        }
                    }
                    steps.push(Step::Pop);
                }
                _ => return Err("the peers draw no motion blur, and no shadow or wipe of a layered emoji".into()),
            }
        }
        Ok(steps)
    }

    /// A glyph keeps its curves, which the peers flatten more coarsely than we do.
    fn add_glyph(&mut self, glyph: display::Glyph<'_>) {
        let is_own = |shape: &&display::PlacedShape<'_>| shape.character() == glyph.character();
        let mut shapes = glyph.fill().shapes().iter().filter(is_own);
        let (Some(shape), None) = (shapes.next(), shapes.next()) else { return };
        if self.indices.contains_key(&shape.id()) {
            return;
        }
        let point = |point: Vec2| Point::new(point.x.into(), point.y.into());
        let mut path = BezPath::new();
        for element in glyph.outline() {
            match element {
                PathElement::MoveTo(to) => path.move_to(point(to)),
                PathElement::LineTo(to) => path.line_to(point(to)),
                PathElement::QuadTo(a, to) => path.quad_to(point(a), point(to)),
                PathElement::CubicTo(a, b, to) => path.curve_to(point(a), point(b), point(to)),
                PathElement::Close => path.close_path(),
            }
        }
        let (own, coords) = (glyph.font(), glyph.font().normalized_coords());
        let known = self
            .fonts
            .iter()
            .position(|it| (it.size, &it.coords, it.data.len()) == (own.size(), &coords, own.data().len()));
        let font = known.unwrap_or(self.fonts.len());
        self.fonts.extend(known.is_none().then(|| Font { size: own.size(), coords, data: own.data().to_vec() }));
        let is_true = own.synthetic_bold() == 0.0 && own.synthetic_slant() == 0.0 && own.index() == 0;
        self.indices.insert(shape.id(), self.paths.len());
        self.add_path(path, is_true.then_some(Glyph { font, id: glyph.id() }));
    }

    fn add_path(&mut self, path: BezPath, glyph: Option<Glyph>) -> usize {
        self.paths.push(path);
        self.glyphs.push(glyph);
        self.paths.len() - 1
    }

    fn path_of(&mut self, shape: &display::PlacedShape<'_>) -> usize {
        if let Some(&known) = self.indices.get(&shape.id()) {
            return known;
        }
        let mut path = BezPath::new();
        for contour in shape.contours() {
            let mut points = contour.iter().map(|point| Point::new(point.x.into(), point.y.into()));
            points.next().into_iter().for_each(|first| path.move_to(first));
            points.for_each(|point| path.line_to(point));
            path.close_path();
        }
        self.indices.insert(shape.id(), self.paths.len());
        self.add_path(path, None)
    }

    /// Shapes are filled one by one, with no cutouts and no unions, which is less work than ours.
    fn add_fill(&mut self, fill: Fill<'_>, steps: &mut Vec<Step>) -> Result {
        let (paint, bounds, depth) = (fill.paint(), fill.bounds(), steps.len());
        if bounds.is_empty() {
            return Ok(());
        }
        let rect_path =
            |min: Vec2, max: Vec2| Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into()).to_path(0.1);
        let clip = fill.clip().map(|it| {
            (self.add_path(rect_path(it.rect.min, it.rect.max), None), placed(it.transform.into(), Vec2::ZERO))
        });
        steps.extend(
            (clip.is_some() || fill.wipe().is_some()).then(|| layer([bounds.min, bounds.max], Vec2::ZERO, clip)),
        );
        let has_layer = steps.len() > depth;
        let faded = |tint: Color| Color::linear(tint.r, tint.g, tint.b, tint.a * paint.tint.a);
        let overlays = paint.overlays().map(|it| (it.source, faded(it.tint)));
        for (source, tint) in [(paint.source, paint.tint)].into_iter().chain(overlays) {
            for shape in fill.shapes().iter().filter(|shape| shape.contours().next().is_some()) {
                let (path, brush) = (self.path_of(shape), self.brush(source, shape.offset())?);
                let transform = placed(fill.transform(), shape.offset());
                steps.push(Step::Fill { path, transform, brush, color: tint.to_srgb8(), blur: fill.blur().into() });
            }
        }
        if let Some(wipe) = fill.wipe() {
            let (identity, stops) = (Affine::IDENTITY.as_coeffs(), vec![(0.0, [255; 4]), (1.0, [255, 255, 255, 0])]);
            let points = [wipe.opaque.x, wipe.opaque.y, wipe.clear.x, wipe.clear.y];
            let brush = Brush::Linear { points, stops, repeats: false, transform: identity };
            let path = self.add_path(rect_path(bounds.min - 1.0, bounds.max + 1.0), None);
            let mut mask = layer([bounds.min, bounds.max], Vec2::ZERO, None);
            if let Step::Push { mode, .. } = &mut mask {
                *mode = format!("{:?}", CompositeMode::DestIn);
            }
            steps.extend([
                mask,
                Step::Fill { path, transform: identity, brush, color: [255; 4], blur: [0.0; 2] },
                Step::Pop,
            ]);
        }
        steps.extend(has_layer.then_some(Step::Pop));
        Ok(())
    }

    /// For a path that is `offset` px away.
    fn brush(&mut self, source: PaintSource<'_>, offset: Vec2) -> Result<Brush> {
        let local = |transform: Mat3| placed(Mat3::from_translation(-offset) * transform, Vec2::ZERO);
        Ok(match source {
            PaintSource::Solid => Brush::Solid,
            PaintSource::Gradient { ramp, geometry, extend, transform, .. } => {
                let (stops, repeats, transform) = (stops_of(ramp.samples()), extend != Extend::Pad, local(transform));
                match geometry {
                    Gradient::Linear { start, end, .. } => {
                        Brush::Linear { points: [start.x, start.y, end.x, end.y], stops, repeats, transform }
                    }
                    Gradient::Radial { start, start_radius, end, end_radius, .. } => Brush::Radial {
                        circles: [start.x, start.y, start_radius, end.x, end.y, end_radius],
                        stops,
                        repeats,
                        transform,
                    },
                    _ => return Err("the peers draw no conic gradient".into()),
                }
            }
            PaintSource::Image { image, transform, .. } | PaintSource::ImageAlpha { image, transform, .. } => {
                let index = *self.indices.entry(std::ptr::from_ref(image).addr() as u64).or_insert(self.images.len());
                self.images.extend((index == self.images.len()).then(|| image.pixels().clone()));
                Brush::Image {
                    image: index,
                    is_silhouette: matches!(source, PaintSource::ImageAlpha { .. }),
                    transform: local(transform),
                }
            }
            _ => return Err("the peers do not know this paint".into()),
        })
    }
}

fn layer([min, max]: [Vec2; 2], blur: Vec2, clip: Option<(usize, [f64; 6])>) -> Step {
    let mode = format!("{:?}", CompositeMode::SrcOver);
    Step::Push { bounds: [min.x, min.y, max.x, max.y], blur: blur.into(), opacity: 1.0, mode, clip }
}

/// Without perspective, which vello_cpu lacks.
fn placed(transform: Mat3, offset: Vec2) -> [f64; 6] {
    let [a, b, _, c, d, _, e, f, _] = (transform * Mat3::from_translation(offset)).to_cols_array().map(f64::from);
    [a, b, c, d, e, f]
}
