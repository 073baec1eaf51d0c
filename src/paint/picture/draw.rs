//! Records a picture of either kind so that it fades, blurs and casts a shadow as one.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::fit::PictureFit;
use super::layers::{Layers, Step};
use crate::display::{
    Composite, Cutouts, DisplayList, Effects, Extend, Image, Paint, PaintSource, PlacedShape, Role, Shape,
    ShapeBuilder, transformed_bounds,
};
use crate::text::ColorGlyph;
use crate::{Color, Rect};

/// Cheap to clone, and equal only to its clones.
#[derive(Clone)]
pub(crate) struct Picture(Arc<Content>);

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
#[expect(clippy::large_enum_variant, reason = "it lives on the stack, for one call")]
pub(crate) enum Coloring<'a> {
    /// Times a tint, and under the paint's overlays. Layers take only the tint's alpha.
    Tinted(Paint<'a>),
    Silhouette(Color),
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Picture {
    pub(crate) fn of_glyph(glyph: ColorGlyph, tolerance: f32, builder: &mut ShapeBuilder) -> Self {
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

    pub(in crate::paint) fn of_layers(layers: Layers) -> Self {
        Self(Arc::new(Content::Layers(layers)))
    }

    /// The shapes that it fills, if it is made of any.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let steps = if let Content::Layers(layers) = &*self.0 { &layers.steps[..] } else { &[] };
        // What follows a second group is a clip or a mask.
        let own = steps.iter().skip_while(|step| matches!(step, Step::Push));
        own.map_while(|step| if let Step::Fill(shape, _) = step { Some(shape) } else { None })
    }

    /// `image`, where `placement` puts it, within `frame`.
    pub(crate) fn framed(image: Arc<Image>, placement: Mat3, frame: Shape) -> Self {
        Self(Arc::new(Content::Bitmap(Bitmap { image, placement, frame })))
    }

    pub(crate) fn bounds(&self) -> Rect {
        match &*self.0 {
            Content::Bitmap(bitmap) => bitmap.frame.bounds(),
            Content::Layers(layers) => layers.bounds,
        }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        const BYTES_PER_PIXEL: usize = 6;
        const BYTES_PER_STEP: usize = 2048;
        match &*self.0 {
            Content::Bitmap(bitmap) => bitmap.image.size().element_product() as usize * BYTES_PER_PIXEL,
            Content::Layers(layers) => layers.steps.len() * BYTES_PER_STEP,
        }
    }

    /// Every shape in it: a bitmap's frame, or the fills and the clips of layers.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Shape> {
        let (frame, steps) = match &*self.0 {
            Content::Bitmap(bitmap) => (Some(&bitmap.frame), &[][..]),
            Content::Layers(layers) => (None, &layers.steps[..]),
        };
        frame.into_iter().chain(steps.iter().filter_map(|step| match step {
            Step::Fill(shape, _) | Step::Pop(Some(shape), ..) => Some(shape),
            _ => None,
        }))
    }

    /// The same picture, with what `change` makes of each of its [`parts`](Self::parts) in turn.
    pub(crate) fn with_parts(&self, mut change: impl FnMut(&Shape) -> Shape) -> Self {
        let layers = match &*self.0 {
            Content::Bitmap(bitmap) => {
                return Self::framed(bitmap.image.clone(), bitmap.placement, change(&bitmap.frame));
            }
            Content::Layers(layers) => layers,
        };
        let mut bounds = Rect::EMPTY;
        let steps = layers.steps.iter().map(|step| match step {
            Step::Fill(shape, paint) => {
                let shape = change(shape);
                bounds = bounds.union(shape.bounds());
                Step::Fill(shape, paint.adapted(Mat3::IDENTITY, 1.0))
            }
            Step::Push => Step::Push,
            Step::Pop(shape, mode, opacity) => Step::Pop(shape.as_ref().map(&mut change), *mode, *opacity),
        });
        let steps = steps.collect();
        Self::of_layers(Layers { steps, bounds })
    }

    /// A bitmap whose image has moved by `transform` within its frame.
    pub(crate) fn with_image_moved(&self, transform: Mat3) -> Option<Self> {
        let Content::Bitmap(bitmap) = &*self.0 else { return None };
        Some(Self::framed(bitmap.image.clone(), transform * bitmap.placement, bitmap.frame.clone()))
    }

    /// A bitmap, within another frame.
    pub(crate) fn reframed(&self, frame: Shape) -> Option<Self> {
        let Content::Bitmap(bitmap) = &*self.0 else { return None };
        Some(Self::framed(bitmap.image.clone(), bitmap.placement, frame))
    }

    /// Records it in the `place` of a glyph's shape.
    pub(crate) fn record<'a>(
        &'a self,
        list: &mut DisplayList<'a>,
        place: PlacedShape<'a>,
        transform: Mat3,
        coloring: Coloring<'a>,
        effects: &Effects,
    ) {
        let mut composite = Composite { wipe: effects.wipe, clip: effects.clip, ..Composite::OVER };
        let from_origin = transform * Mat3::from_translation(place.offset);
        let is_plain = effects.is_none() && matches!(coloring, Coloring::Tinted(paint) if paint.tint.a >= 1.0);
        match &*self.0 {
            Content::Bitmap(bitmap) if effects.blur == Vec2::ZERO => {
                return bitmap.record(list, place, transform, coloring, effects);
            }
            Content::Bitmap(bitmap) => {
                list.push_group(transformed_bounds(self.bounds(), from_origin), effects.blur);
                bitmap.record(list, place, transform, coloring, &Effects::NONE);
            }
            Content::Layers(layers) if is_plain && layers.is_flat() && !list.keeps_groups() => {
                return layers.record(list, place.character, from_origin);
            }
            Content::Layers(layers) => {
                list.push_group(transformed_bounds(self.bounds(), from_origin), effects.blur);
                layers.record(list, place.character, from_origin);
                match coloring {
                    Coloring::Silhouette(color) => composite.silhouette = Some(color),
                    Coloring::Tinted(paint) => {
                        (composite.opacity, composite.id) = (paint.tint.a, list.picture_id(place.character, 0))
                    }
                }
            }
        }
        list.pop_group(composite, None);
    }
}

impl Bitmap {
    fn record<'a>(
        &'a self,
        list: &mut DisplayList<'a>,
        place: PlacedShape<'a>,
        to_layer: Mat3,
        coloring: Coloring<'a>,
        effects: &Effects,
    ) {
        let (image, extend, transform) =
            (&*self.image, Extend::Pad, Mat3::from_translation(place.offset) * self.placement);
        let paint = match coloring {
            Coloring::Tinted(paint) => Paint { source: PaintSource::Image { image, extend, transform }, ..paint },
            Coloring::Silhouette(tint) => {
                Paint { tint, ..Paint::new(PaintSource::ImageAlpha { image, extend, transform }) }
            }
        };
        list.add_shape(PlacedShape { shape: &self.frame, ..place });
        list.fill(Role::Picture.into(), to_layer, &paint, effects, Cutouts::NONE);
    }
}
