//! The shapes of one glyph, and the cache through which every artwork shares them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use glam::Vec2;
use kurbo::{Affine, BezPath, PathEl, RoundedRect, Shape as _};

use super::picture::Picture;
use super::typeface::Typeface;
use crate::curve::Easing;
use crate::lock::lock;
use crate::raster::{Shape, ShapeBuilder, TOLERANCE};
use crate::text::FaceKey;
use crate::text::style::Stroke;
use crate::{Color, Rect};

/// The cache is emptied when its forms take about this many bytes.
const CACHE_BYTES: usize = 24 << 20;
/// The pen of `draw` has gone all the way round by this much of it.
const WRITTEN_AT: f32 = 0.8;
/// The fill fades in over the rest of `draw`, from this much of it.
const FILLING_FROM: f32 = 0.5;
/// The pen's width, in ems.
const PEN_WIDTH: f32 = 0.022;

/// What a form is made from.
#[derive(Clone, PartialEq)]
pub(super) enum Source {
    Nothing,
    Glyph {
        typeface: Typeface,
        id: u32,
        /// Multiplies its width.
        squeeze: f32,
        /// Added to the weight and width axes.
        variation: Vec2,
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
}

/// All that decides a form.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub(super) source: Source,
    pub(super) strokes: Arc<[Stroke]>,
    /// Px added to the first stroke.
    pub(super) widening: f32,
    /// How many times finer than usual its curves are flattened.
    pub(super) detail: f32,
    /// Frame data's `draw`, and the em size in px, while the outline is being written.
    pub(super) writing: Option<(f32, f32)>,
}

/// A glyph's shapes, about its own origin.
pub(super) struct Form {
    pub(super) recipe: Recipe,
    pub(super) fill: Shape,
    /// Each holds those before it. A stroke of no width is empty.
    pub(super) strokes: Vec<Shape>,
    /// The line that writes the outline on.
    pub(super) pen: Shape,
    /// Drawn in place of the fill.
    pub(super) picture: Option<Picture>,
}

/// How much of the fill shows at `draw`.
pub(super) fn solidity(draw: f32) -> f32 {
    Easing::CUBIC.apply((draw - FILLING_FROM) / (1.0 - FILLING_FROM))
}

pub(super) fn rounded_rectangle(size: Vec2, radius: f32, tolerance: f32) -> impl Iterator<Item = PathEl> {
    RoundedRect::new(0.0, 0.0, size.x.into(), size.y.into(), f64::from(radius))
        .path_elements(f64::from(tolerance) / 4.0)
}

impl Source {
    pub(super) fn glyph(typeface: &Typeface, id: u32, color: Color) -> Self {
        let foreground = if typeface.is_color() { color } else { Color::WHITE };
        Self::Glyph { typeface: typeface.clone(), id, squeeze: 1.0, variation: Vec2::ZERO, foreground }
    }
}

impl Recipe {
    pub(super) fn new(source: Source, strokes: &Arc<[Stroke]>) -> Self {
        Self { source, strokes: strokes.clone(), widening: 0.0, detail: 1.0, writing: None }
    }

    pub(super) fn outline(&self) -> BezPath {
        match &self.source {
            Source::Nothing => BezPath::new(),
            Source::Glyph { typeface, id, squeeze, variation, .. } => {
                let outline = if *variation == Vec2::ZERO {
                    typeface.outline(*id)
                } else {
                    typeface.varied(*variation).outline(*id)
                };
                Affine::scale_non_uniform((*squeeze).into(), 1.0) * outline
            }
            Source::Underline { size } => rounded_rectangle(*size, 0.0, self.tolerance()).collect(),
            Source::Rectangle { size, radius, .. } => rounded_rectangle(*size, *radius, self.tolerance()).collect(),
        }
    }

    fn tolerance(&self) -> f32 {
        TOLERANCE / self.detail
    }

    /// How far each stroke reaches from the outline, in px.
    pub(super) fn radii(&self) -> impl Iterator<Item = f32> {
        self.strokes.iter().scan(self.widening, |radius, stroke| {
            *radius = (*radius + stroke.width).max(0.0);
            Some(*radius)
        })
    }

    fn picture(&self, builder: &mut ShapeBuilder) -> Option<Picture> {
        match &self.source {
            Source::Glyph { typeface, id, foreground, .. } => {
                typeface.color_glyph(*id, *foreground).map(|glyph| Picture::of_glyph(glyph, self.tolerance(), builder))
            }
            Source::Rectangle { picture, .. } => picture.clone(),
            Source::Nothing | Source::Underline { .. } => None,
        }
    }

    /// `None` for what is cheap to make, or unlikely to be asked for again.
    fn key(&self) -> Option<FormKey> {
        let Source::Glyph { typeface, id, squeeze, variation, foreground } = &self.source else { return None };
        (*variation == Vec2::ZERO && self.widening == 0.0 && self.writing.is_none()).then(|| {
            let numbers = [*squeeze, self.detail].into_iter().chain(foreground.to_array()).chain(self.radii());
            (typeface.key().clone(), *id, numbers.map(f32::to_bits).collect())
        })
    }
}

impl Form {
    /// The form of `recipe`: the one that other artworks use, if there is one.
    pub(super) fn shared(recipe: Recipe, builder: &mut ShapeBuilder) -> Arc<Self> {
        let key = recipe.key();
        if let Some(form) = key.as_ref().and_then(|key| Cache::with(|cache| cache.forms.get(key).cloned())) {
            return form;
        }
        let mut form =
            Self { recipe, fill: Shape::default(), strokes: Vec::new(), pen: Shape::default(), picture: None };
        form.build_fill(builder);
        form.build_lines(builder);
        let form = Arc::new(form);
        if let Some(key) = key {
            Cache::with(|cache| cache.insert(key, form.clone()));
        }
        form
    }

    /// Makes `form` that of `recipe`, in its own storage where it can.
    pub(super) fn update(form: &mut Arc<Self>, recipe: Recipe, builder: &mut ShapeBuilder) {
        if form.recipe == recipe {
            return;
        }
        match Arc::get_mut(form).filter(|_| recipe.key().is_none()) {
            Some(own) => {
                let old = std::mem::replace(&mut own.recipe, recipe);
                if (&old.source, old.detail) != (&own.recipe.source, own.recipe.detail) {
                    own.build_fill(builder);
                }
                own.build_lines(builder);
            }
            None => *form = Self::shared(recipe, builder),
        }
    }

    fn build_fill(&mut self, builder: &mut ShapeBuilder) {
        self.picture = self.recipe.picture(builder);
        // A colour glyph's plain outline is only a stand-in, so it gets no stroke.
        let is_color_glyph = self.picture.is_some() && matches!(self.recipe.source, Source::Glyph { .. });
        let outline = if is_color_glyph { BezPath::new() } else { self.recipe.outline() };
        builder.fill(&outline, self.recipe.tolerance(), &mut self.fill);
    }

    fn build_lines(&mut self, builder: &mut ShapeBuilder) {
        let tolerance = self.recipe.tolerance();
        let written = self.recipe.writing.map(|(draw, _)| draw / WRITTEN_AT);
        // A round pen starts as a dot, which has to grow from nothing.
        let pressure = written.map_or(1.0, |written| (written * 16.0).min(1.0));
        self.strokes.resize_with(self.recipe.strokes.len(), Shape::default);
        for (shape, radius) in self.strokes.iter_mut().zip(self.recipe.radii()) {
            match written.filter(|&written| written < 1.0) {
                _ if radius == 0.0 => *shape = Shape::default(),
                Some(written) => builder.trace(&self.fill, written, 2.0 * radius * pressure, tolerance, shape),
                None => builder.dilate(&self.fill, radius, tolerance, shape),
            }
        }
        let width = self.recipe.writing.map_or(0.0, |(draw, em)| em * PEN_WIDTH * pressure * (1.0 - solidity(draw)));
        builder.trace(&self.fill, written.unwrap_or(0.0), width, tolerance, &mut self.pen);
    }

    /// The outermost of the first `count` strokes that has any width.
    pub(super) fn outermost_of(&self, count: usize) -> Option<&Shape> {
        self.strokes[..count].iter().rfind(|stroke| !stroke.is_empty())
    }

    pub(super) fn outermost(&self) -> Option<&Shape> {
        self.outermost_of(self.strokes.len())
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        [&self.fill, &self.pen].into_iter().chain(&self.strokes)
    }

    pub(super) fn ink(&self) -> Rect {
        self.shapes()
            .map(Shape::bounds)
            .chain(self.picture.as_ref().map(Picture::bounds))
            .fold(Rect::EMPTY, Rect::union)
    }

    fn bytes(&self) -> usize {
        let corners = self.shapes().flat_map(Shape::contours).map(size_of_val).sum::<usize>();
        size_of::<Self>() + corners + self.picture.as_ref().map_or(0, Picture::bytes)
    }
}

/// A typeface, a glyph, and the bits of the recipe's numbers.
type FormKey = (FaceKey, u32, Vec<u32>);

/// Outlives a layout, so that captions and batches flatten and stroke each glyph once.
#[derive(Default)]
struct Cache {
    forms: HashMap<FormKey, Arc<Form>>,
    bytes: usize,
}

impl Cache {
    fn with<T>(action: impl FnOnce(&mut Self) -> T) -> T {
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        action(&mut lock(&CACHE))
    }

    fn insert(&mut self, key: FormKey, form: Arc<Form>) {
        if self.bytes > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += form.bytes();
        self.forms.insert(key, form);
    }
}
