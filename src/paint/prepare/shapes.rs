//! The shapes of one glyph, and the cache through which every layer shares them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use glam::{Mat3, Vec2};
use kurbo::{Affine, BezPath};

use crate::curve::Easing;
use crate::display::{Geometry, GlyphOutline, Shape, ShapeBuilder, TOLERANCE, Typeface, rounded_rectangle};
use crate::lock::lock;
use crate::paint::handwriting::Ink;
use crate::paint::line;
use crate::paint::picture::{Picture, SvgShape, Writing};
use crate::text::FaceKey;
use crate::text::style::Stroke;
use crate::{Color, Rect};

/// The cache is emptied when it takes about this many bytes.
const CACHE_BYTES: usize = 24 << 20;
/// The pen of `draw` has gone all the way round by this much of it.
const WRITTEN_AT: f32 = 0.8;
/// The fill fades in over the rest of `draw`, from this much of it.
const FILLING_FROM: f32 = 0.5;
/// The pen's width, in ems.
const PEN_WIDTH: f32 = 0.022;

/// What is drawn.
#[derive(Clone, PartialEq)]
pub(crate) enum Outline {
    Nothing,
    Glyph {
        glyph: GlyphOutline,
        /// The text's colour, for a colour font's layers that take it.
        foreground: Color,
    },
    Underline {
        size: Vec2,
    },
    Rectangle {
        size: Vec2,
        radius: f32,
        picture: Option<Picture>,
    },
    Path(Arc<BezPath>),
    /// A line along a path, which `draw` trims.
    Line(Arc<(BezPath, kurbo::Stroke)>),
    /// So much of the way to another text's.
    Tween(Arc<super::tween::Tween>, f32),
    /// With its scale.
    Svg(Arc<SvgShape>, f32),
}

/// The strokes of a layer, from the inside out. The first is the one that tracks change, and may have no width.
#[derive(PartialEq)]
pub(crate) struct Strokes {
    pub(crate) list: Vec<Stroke>,
    /// The dashes and the caps of the first, if it has dashes.
    pub(crate) dashed: Option<kurbo::Stroke>,
}

impl std::ops::Deref for Strokes {
    type Target = [Stroke];

    fn deref(&self) -> &[Stroke] {
        &self.list
    }
}

/// All that decides its shapes.
#[derive(Clone, PartialEq)]
pub(crate) struct GlyphKey {
    pub(crate) outline: Outline,
    pub(crate) strokes: Arc<Strokes>,
    /// Px added to the first stroke.
    pub(crate) widening: f32,
    /// How many times finer than usual its curves are flattened.
    pub(crate) detail: f32,
    /// Frame data's `draw`, and the em size in px, while the outline is being written.
    pub(crate) writing: Option<(f32, f32)>,
    /// Frame data's `size`, and the point that stays, for an outline that is no glyph.
    pub(crate) resizing: Option<[Vec2; 2]>,
    /// What its fill is clipped to, while a hand writes it.
    pub(crate) ink: Option<Ink>,
}

/// A glyph's shapes, about its own origin.
pub(crate) struct GlyphShapes {
    pub(crate) key: GlyphKey,
    pub(crate) fill: Shape,
    /// Each holds those before it. A stroke of no width is empty.
    pub(crate) strokes: Vec<Shape>,
    /// The line that writes the outline on.
    pub(crate) pen: Shape,
    /// Drawn in place of the fill.
    pub(crate) picture: Option<Picture>,
}

/// How much of the fill shows at `draw`.
pub(crate) fn fill_share(draw: f32) -> f32 {
    Easing::CUBIC.apply((draw - FILLING_FROM) / (1.0 - FILLING_FROM))
}

impl Outline {
    pub(crate) fn glyph(typeface: &Typeface, id: u32, color: Color) -> Self {
        let foreground = if typeface.is_color() { color } else { Color::WHITE };
        Self::Glyph {
            glyph: GlyphOutline { typeface: typeface.clone(), id, squeeze: 1.0, variation: Vec2::ZERO },
            foreground,
        }
    }

    /// The px by which `variation` widens a glyph's advance.
    pub(crate) fn added_advance(&self, variation: Vec2) -> f32 {
        if let Self::Glyph { glyph, .. } = self { glyph.added_advance(variation) } else { 0.0 }
    }

    /// Whether `draw` changes the outline itself, and needs no pen to go round it.
    pub(crate) fn writes_itself(&self) -> bool {
        matches!(self, Self::Line(_) | Self::Svg(..))
    }
}

impl GlyphKey {
    pub(crate) fn new(outline: Outline, strokes: &Arc<Strokes>) -> Self {
        Self { outline, strokes: strokes.clone(), widening: 0.0, detail: 1.0, writing: None, resizing: None, ink: None }
    }

    fn resized(&self) -> Affine {
        let Some([[x, y], [left, top]]) = self.resizing.map(|both| both.map(|it| it.as_dvec2().to_array())) else {
            return Affine::IDENTITY;
        };
        Affine::new([x, 0.0, 0.0, y, left - left * x, top - top * y])
    }

    /// The rectangle of this `size` from the origin, resized.
    fn rect(&self, max: Vec2) -> Rect {
        self.resizing.map_or(Rect { min: Vec2::ZERO, max }, |[factor, pivot]| Rect {
            min: pivot - pivot * factor,
            max: pivot + (max - pivot) * factor,
        })
    }

    fn path(&self) -> BezPath {
        let rectangle = |rect: Rect, radius| {
            Affine::translate((f64::from(rect.min.x), f64::from(rect.min.y)))
                * BezPath::from_iter(rounded_rectangle(rect.size(), radius, self.tolerance()))
        };
        match &self.outline {
            Outline::Nothing | Outline::Svg(..) => BezPath::new(),
            Outline::Glyph { glyph, .. } => glyph.path(),
            Outline::Underline { size } => rectangle(self.rect(*size), 0.0),
            Outline::Rectangle { size, radius, .. } => rectangle(self.rect(*size), *radius),
            Outline::Tween(tween, amount) => tween.path(*amount),
            Outline::Path(path) => self.resized() * &**path,
            Outline::Line(line) => {
                let stroke = kurbo::Stroke { width: line.1.width + f64::from(self.widening), ..line.1.clone() };
                let fraction = self.writing.map_or(1.0, |(draw, _)| draw);
                line::outline(&(self.resized() * &line.0), &stroke, fraction, self.tolerance().into())
            }
        }
    }

    /// What its [`path`](Self::path) is.
    fn geometry(&self, path: BezPath) -> Geometry {
        let rectangle = |size, radius| Geometry::Rectangle { rect: self.rect(size), radius, transform: Mat3::IDENTITY };
        match &self.outline {
            Outline::Nothing | Outline::Svg(..) | Outline::Tween(..) => Geometry::Polygons,
            Outline::Glyph { glyph, .. } => Geometry::Glyph(glyph.clone()),
            Outline::Underline { size } => rectangle(*size, 0.0),
            Outline::Rectangle { size, radius, .. } => rectangle(*size, *radius),
            Outline::Path(_) | Outline::Line(_) => Geometry::Path(Arc::new(path)),
        }
    }

    /// The share of the way round that the pen has gone. It is 1 or more once it is done.
    fn written(&self) -> f32 {
        self.writing.map_or(1.0, |(draw, _)| draw / WRITTEN_AT)
    }

    /// A round pen starts as a dot, which has to grow from nothing.
    fn pressure(&self) -> f32 {
        (self.written() * 16.0).min(1.0)
    }

    fn pen_width(&self) -> f32 {
        self.writing.map_or(0.0, |(draw, em)| em * PEN_WIDTH * self.pressure() * (1.0 - fill_share(draw)))
    }

    fn tolerance(&self) -> f32 {
        TOLERANCE / self.detail
    }

    /// How far each stroke reaches from the outline, in px.
    pub(crate) fn radii(&self) -> impl Iterator<Item = f32> {
        self.strokes.iter().scan(
            if matches!(self.outline, Outline::Line(_)) { 0.0 } else { self.widening },
            |radius, stroke| {
                *radius = (*radius + stroke.width).max(0.0);
                Some(*radius)
            },
        )
    }

    fn picture(&self, builder: &mut ShapeBuilder) -> Option<Picture> {
        match &self.outline {
            Outline::Glyph { glyph: GlyphOutline { typeface, id, .. }, foreground } => {
                typeface.color_glyph(*id, *foreground).map(|glyph| Picture::of_glyph(glyph, self.tolerance(), builder))
            }
            Outline::Rectangle { picture, .. } if self.detail == 1.0 && self.resizing.is_none() => picture.clone(),
            Outline::Rectangle { picture, .. } => {
                let (picture, path) = (picture.as_ref()?, self.path());
                let mut frame = Shape::from_path(&path, self.tolerance());
                frame.geometry = self.geometry(path);
                picture.reframed(frame)
            }
            Outline::Svg(shape, scale) => {
                let writing = self.writing.map(|(draw, _)| Writing {
                    fraction: self.written(),
                    fill: fill_share(draw),
                    pen: self.pen_width(),
                });
                let transform = self.resized() * Affine::scale((*scale).into());
                Some(Picture::of_layers(shape.layers(transform, writing, self.tolerance(), builder)))
            }
            Outline::Nothing | Outline::Underline { .. } | Outline::Path(_) | Outline::Line(_) | Outline::Tween(..) => {
                None
            }
        }
    }

    /// `None` for what is cheap to make, or unlikely to be asked for again.
    fn cache_key(&self) -> Option<CacheKey> {
        let Outline::Glyph { glyph: GlyphOutline { typeface, id, squeeze, variation }, foreground } = &self.outline
        else {
            return None;
        };
        let is_whole = self.writing.is_none() && self.ink.is_none();
        (*variation == Vec2::ZERO && self.widening == 0.0 && is_whole && self.strokes.dashed.is_none()).then(|| {
            let numbers = [*squeeze, self.detail].into_iter().chain(foreground.to_array()).chain(self.radii());
            (typeface.key().clone(), *id, numbers.map(f32::to_bits).collect())
        })
    }
}

impl GlyphShapes {
    /// The shapes of `key`: those that other layers use, if there are any.
    pub(crate) fn shared(key: GlyphKey, builder: &mut ShapeBuilder) -> Arc<Self> {
        let cache_key = key.cache_key();
        if let Some(shapes) = cache_key.as_ref().and_then(|key| Cache::with(|cache| cache.shapes.get(key).cloned())) {
            return shapes;
        }
        let mut shapes =
            Self { key, fill: Shape::default(), strokes: Vec::new(), pen: Shape::default(), picture: None };
        shapes.build_fill(builder);
        shapes.build_lines(builder);
        let shapes = Arc::new(shapes);
        if let Some(key) = cache_key {
            Cache::with(|cache| cache.insert(key, shapes.clone()));
        }
        shapes
    }

    /// Makes `shapes` those of `key`, in their own storage where it can.
    pub(crate) fn update(shapes: &mut Arc<Self>, key: GlyphKey, builder: &mut ShapeBuilder) {
        if shapes.key == key {
            return;
        }
        match Arc::get_mut(shapes).filter(|_| key.cache_key().is_none()) {
            Some(own) => {
                let old = std::mem::replace(&mut own.key, key);
                if (&old.outline, old.detail, old.resizing) != (&own.key.outline, own.key.detail, own.key.resizing)
                    || old.outline.writes_itself()
                    || old.ink != own.key.ink
                {
                    own.build_fill(builder);
                }
                own.build_lines(builder);
            }
            None => *shapes = Self::shared(key, builder),
        }
    }

    fn build_fill(&mut self, builder: &mut ShapeBuilder) {
        self.picture = self.key.picture(builder);
        if let Outline::Tween(tween, amount) = &self.key.outline {
            let is_stroked = self.key.writing.is_some() || self.key.radii().any(|radius| radius > 0.0);
            return tween.build(*amount, is_stroked, builder, &mut self.fill);
        }
        // A colour glyph's plain outline is only a fallback, so it gets no stroke.
        let is_color_glyph = self.picture.is_some() && matches!(self.key.outline, Outline::Glyph { .. });
        let outline = if is_color_glyph { BezPath::new() } else { self.key.path() };
        builder.fill(&outline, self.key.tolerance(), &mut self.fill);
        self.fill.geometry = self.key.geometry(outline);
        if let Some(ink) = self.key.ink.as_ref().filter(|_| !is_color_glyph) {
            builder.clip(&mut self.fill, |add| ink.cover(add));
        }
        if let (Outline::Svg(..), Some(picture)) = (&self.key.outline, &self.picture)
            && self.key.radii().any(|radius| radius > 0.0)
        {
            builder.union(picture.shapes().map(|shape| (shape, Vec2::ZERO)), &mut self.fill);
        }
    }

    fn build_lines(&mut self, builder: &mut ShapeBuilder) {
        let (key, tolerance) = (&self.key, self.key.tolerance());
        let (written, width) = if key.outline.writes_itself() { (1.0, 0.0) } else { (key.written(), key.pen_width()) };
        self.strokes.resize_with(key.strokes.len(), Shape::default);
        for (level, (shape, radius)) in self.strokes.iter_mut().zip(key.radii()).enumerate() {
            match key.strokes.dashed.as_ref().filter(|_| level == 0) {
                _ if radius == 0.0 => *shape = Shape::default(),
                Some(dashed) => {
                    builder.dilate(&self.fill, radius / 2.0, tolerance, shape);
                    let stroke = kurbo::Stroke { width: radius.into(), ..dashed.clone() };
                    let dashes = line::outline(&shape.to_path(), &stroke, written, tolerance.into());
                    builder.fill(&dashes, tolerance, shape);
                }
                None if written < 1.0 => {
                    builder.trace(&self.fill, written, 2.0 * radius * key.pressure(), tolerance, shape)
                }
                None => builder.dilate(&self.fill, radius, tolerance, shape),
            }
        }
        builder.trace(&self.fill, written, width, tolerance, &mut self.pen);
    }

    /// The outermost of the first `count` strokes that has any width.
    pub(crate) fn outermost_of(&self, count: usize) -> Option<&Shape> {
        self.strokes[..count].iter().rfind(|stroke| !stroke.is_empty())
    }

    pub(crate) fn outermost(&self) -> Option<&Shape> {
        self.outermost_of(self.strokes.len())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Shape> {
        [&self.fill, &self.pen].into_iter().chain(&self.strokes)
    }

    pub(crate) fn ink(&self) -> Rect {
        self.all().map(Shape::bounds).chain(self.picture.as_ref().map(Picture::bounds)).fold(Rect::EMPTY, Rect::union)
    }

    fn bytes(&self) -> usize {
        let corners = self.all().flat_map(Shape::contours).map(size_of_val).sum::<usize>();
        size_of::<Self>() + corners + self.picture.as_ref().map_or(0, Picture::bytes)
    }
}

/// A typeface, a glyph, and the bits of the key's numbers.
type CacheKey = (FaceKey, u32, Vec<u32>);

/// Outlives a layout, so that captions and batches flatten and stroke each glyph once.
#[derive(Default)]
struct Cache {
    /// Not a hash table, which valgrind would report as possibly lost in every C program.
    shapes: BTreeMap<CacheKey, Arc<GlyphShapes>>,
    bytes: usize,
}

impl Cache {
    fn with<T>(action: impl FnOnce(&mut Self) -> T) -> T {
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        action(&mut lock(&CACHE))
    }

    fn insert(&mut self, key: CacheKey, shapes: Arc<GlyphShapes>) {
        if self.bytes > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += shapes.bytes();
        self.shapes.insert(key, shapes);
    }
}
