//! Draws a picture of either kind so that it fades, blurs and casts a shadow as one.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::PictureFit;
use super::layers::Layers;
use crate::raster::{
    Canvas, Composite, Effects, Extend, Figure, Image, Paint, Placed, Shape, ShapeBuilder, Source, transformed_bounds,
};
use crate::text::ColorGlyph;
use crate::{Color, Rect};

/// Cheap to clone, and equal only to its clones.
#[derive(Clone)]
pub(in crate::paint) struct Picture(Arc<Content>);

enum Content {
    Bitmap(Bitmap),
    Layers(Layers),
}

struct Bitmap {
    image: Arc<Image>,
    /// From the image's px to the picture's.
    placement: Mat3,
    /// Nothing is drawn outside it.
    frame: Shape,
}

/// How a picture is coloured.
#[derive(Clone, Copy)]
pub(in crate::paint) enum Coloring<'a> {
    /// Times a tint, under a glaze. Layers take only the tint's alpha.
    Tinted(Color, Option<&'a Paint<'a>>),
    Silhouette(Color),
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Picture {
    pub(in crate::paint) fn of_glyph(glyph: ColorGlyph, tolerance: f32, builder: &mut ShapeBuilder) -> Self {
        let bounds = glyph.bounds();
        match glyph {
            ColorGlyph::Layers(nodes) => {
                Self(Arc::new(Content::Layers(Layers::new(&nodes, bounds, tolerance, builder))))
            }
            ColorGlyph::Picture { image, rect } => {
                let image = Arc::new(Image::new(image));
                Self::framed(image.clone(), PictureFit::Stretch.place(image.size(), rect), Shape::rect(rect))
            }
        }
    }

    /// `image`, where `placement` puts it, within `frame`.
    pub(in crate::paint) fn framed(image: Arc<Image>, placement: Mat3, frame: Shape) -> Self {
        Self(Arc::new(Content::Bitmap(Bitmap { image, placement, frame })))
    }

    pub(in crate::paint) fn bounds(&self) -> Rect {
        match &*self.0 {
            Content::Bitmap(bitmap) => bitmap.frame.bounds(),
            Content::Layers(layers) => layers.bounds,
        }
    }

    /// About how much memory it takes.
    pub(in crate::paint) fn bytes(&self) -> usize {
        const BYTES_PER_PIXEL: usize = 6;
        const BYTES_PER_STEP: usize = 2048;
        match &*self.0 {
            Content::Bitmap(bitmap) => bitmap.image.size().element_product() as usize * BYTES_PER_PIXEL,
            Content::Layers(layers) => layers.steps.len() * BYTES_PER_STEP,
        }
    }

    pub(in crate::paint) fn draw(
        &self,
        canvas: &mut Canvas,
        transform: Mat3,
        coloring: Coloring<'_>,
        effects: &Effects,
    ) {
        let mut composite = Composite { wipe: effects.wipe, clip: effects.clip, ..Composite::OVER };
        match &*self.0 {
            Content::Bitmap(bitmap) if effects.blur == Vec2::ZERO => {
                return draw_bitmap(canvas, bitmap, transform, coloring, effects);
            }
            Content::Bitmap(bitmap) => {
                canvas.push_group(transformed_bounds(self.bounds(), transform), effects.blur);
                draw_bitmap(canvas, bitmap, transform, coloring, &Effects::NONE);
            }
            Content::Layers(layers) => {
                canvas.push_group(transformed_bounds(self.bounds(), transform), effects.blur);
                layers.replay(canvas, transform);
                match coloring {
                    Coloring::Silhouette(color) => composite.silhouette = Some(color),
                    Coloring::Tinted(tint, _) => composite.opacity = tint.a,
                }
            }
        }
        canvas.pop_group(&composite);
    }
}

fn draw_bitmap(canvas: &mut Canvas, bitmap: &Bitmap, transform: Mat3, coloring: Coloring<'_>, effects: &Effects) {
    let figure = Figure { parts: &[Placed { shape: &bitmap.frame, offset: Vec2::ZERO }], transform };
    let (image, extend, transform) = (&*bitmap.image, Extend::Pad, transform * bitmap.placement);
    let source = Source::Image { image, extend, transform };
    let paint = match coloring {
        Coloring::Tinted(tint, glaze) => Paint { source, tint, glaze },
        Coloring::Silhouette(tint) => {
            Paint { source: Source::ImageAlpha { image, extend, transform }, tint, glaze: None }
        }
    };
    canvas.fill(figure, &paint, effects);
}
