//! Draws a frame's glyphs with vello_cpu: each from its font's bytes and its id, in one colour, wiped and clipped.

use std::collections::HashMap;
use std::num::TryFromIntError;

use kinetype::display::{DisplayList, Glyph, Wipe};
use kinetype::glam::{Mat3, Vec2};
use kinetype::image::RgbaImage;
use kinetype::{Color, Scene};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{Affine, Point, Rect, Shape};
use vello_cpu::peniko::{FontData, Gradient, ImageAlphaType};
use vello_cpu::{Pixmap, RenderContext, Resources};

pub struct GlyphPainter {
    context: RenderContext,
    resources: Resources,
    background: Color,
    /// By the address of their bytes, and their place in a collection.
    fonts: HashMap<(*const u8, u32), FontData>,
}

impl GlyphPainter {
    pub fn new(scene: &Scene) -> Result<Self, TryFromIntError> {
        let (width, height) = scene.size();
        let context = RenderContext::new(width.try_into()?, height.try_into()?);
        Ok(Self { context, resources: Resources::new(), background: scene.background(), fonts: HashMap::new() })
    }

    pub fn draw(&mut self, list: &DisplayList<'_>) -> RgbaImage {
        let (width, height) = (self.context.width(), self.context.height());
        self.context.reset();
        self.context.set_paint(srgb(self.background));
        self.context.fill_rect(&Rect::new(0.0, 0.0, width.into(), height.into()));
        list.glyphs().for_each(|glyph| self.draw_glyph(glyph));
        self.context.flush();
        let mut pixmap = Pixmap::new(width, height);
        self.context.render(&mut pixmap, &mut self.resources);
        RgbaImage::from_vec(width.into(), height.into(), pixmap.take_rgba8(ImageAlphaType::Alpha)).unwrap_or_default()
    }

    fn draw_glyph(&mut self, glyph: Glyph<'_>) {
        let (context, transform, color) = (&mut self.context, affine(glyph.transform()), srgb(glyph.paint().tint));
        if let Some(clip) = glyph.clip() {
            context.set_transform(affine(clip.transform.into()));
            context.push_clip_path(&Rect::from_points(point(clip.rect.min), point(clip.rect.max)).to_path(0.1));
        }
        context.set_transform(transform);
        match glyph.wipe() {
            None => context.set_paint(color),
            Some(Wipe { opaque, clear, .. }) => {
                // A wipe is in the picture's px, and a paint in the glyph's.
                context.set_paint_transform(transform.inverse());
                context.set_paint(
                    Gradient::new_linear(point(opaque), point(clear)).with_stops([color, color.with_alpha(0.0)]),
                );
            }
        }
        let (font, key) = (glyph.font(), (glyph.font().data().as_ptr(), glyph.font().index()));
        let data = self.fonts.entry(key).or_insert_with(|| FontData::new(font.data().to_vec().into(), font.index()));
        let coords = font.normalized_coords();
        let run = context.glyph_run(&mut self.resources, data).font_size(font.size()).normalized_coords(&coords);
        if let Err(error) =
            run.hint(false).fill_glyphs([vello_cpu::Glyph { id: glyph.id(), x: 0.0, y: 0.0 }].into_iter())
        {
            eprintln!("glyph {} is left out: {error}", glyph.id());
        }
        if glyph.clip().is_some() {
            context.pop_clip();
        }
    }
}

fn srgb(color: Color) -> AlphaColor<Srgb> {
    let [r, g, b, a] = color.to_srgb8();
    AlphaColor::from_rgba8(r, g, b, a)
}

fn point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

/// vello_cpu has no perspective, so the bottom row is left out.
fn affine(matrix: Mat3) -> Affine {
    let [a, b, _, c, d, _, e, f, _] = matrix.to_cols_array().map(f64::from);
    Affine::new([a, b, c, d, e, f])
}
