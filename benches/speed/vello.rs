//! The first peer: vello_cpu, and the `png` crate at its fastest.

use std::path::Path;
use std::sync::Arc;

use kinetype::image::RgbaImage;
use kurbo::Affine;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::filter_effects::{EdgeMode, Filter, FilterPrimitive};
use vello_cpu::peniko::{BlendMode, Compose, Extend, FontData, Gradient, ImageAlphaType, ImageSampler, Mix};
use vello_cpu::{Image, ImageSource, PixelMetadata, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use crate::Result;
use crate::script::{Brush, Script, Step};

/// The ways in which vello_cpu can draw a glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Outlines,
    /// Its cache of glyphs at quarter-pixel positions, for those in one colour.
    Atlas,
}

/// One thread's context and buffers, which are kept from frame to frame and from round to round.
pub struct Worker<'a> {
    script: &'a Script,
    context: RenderContext,
    resources: Resources,
    fonts: Vec<FontData>,
    /// Each image, and its black silhouette.
    images: Vec<[Arc<Pixmap>; 2]>,
    backdrop: Option<Pixmap>,
    pixmap: Pixmap,
    file: Vec<u8>,
    pub mode: Mode,
}

impl<'a> Worker<'a> {
    pub fn new(script: &'a Script) -> Result<Self> {
        let (width, height) = script.size;
        let mut worker = Self {
            script,
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            fonts: script.fonts.iter().map(|font| FontData::new(font.data.clone().into(), 0)).collect(),
            images: script.images.iter().map(|image| [255, 0].map(|level| Arc::new(pixmap_of(image, level)))).collect(),
            backdrop: None,
            pixmap: Pixmap::new(width, height),
            file: Vec::new(),
            mode: Mode::Outlines,
        };
        if !script.backdrop.is_empty() {
            worker.play(&script.backdrop, true)?;
            worker.backdrop = Some(worker.pixmap.clone());
        }
        Ok(worker)
    }

    /// Unless it `clears`, it draws over the last frame, which gives a wrong picture but the time of the rest.
    pub fn draw(&mut self, frame: usize, clears: bool) -> Result<&Pixmap> {
        if let Some(backdrop) = self.backdrop.as_ref().filter(|_| clears) {
            self.pixmap.data_mut().copy_from_slice(backdrop.data());
        }
        self.play(&self.script.frames[frame], clears && self.backdrop.is_none())?;
        Ok(&self.pixmap)
    }

    fn play(&mut self, steps: &[Step], clears: bool) -> Result {
        self.context.reset();
        for step in steps {
            match step {
                Step::Fill { path, transform, brush, color, blur } => {
                    let filter = self.blur(*blur);
                    let is_blurred = filter.map(|filter| self.context.push_filter_layer(filter)).is_some();
                    self.context.set_transform(Affine::new(*transform));
                    self.fill(*path, brush, *color)?;
                    if is_blurred {
                        self.context.pop_layer();
                    }
                }
                Step::Push { blur, opacity, mode, clip, .. } => {
                    let clip = clip.map(|(path, transform)| Affine::new(transform) * &self.script.paths[path]);
                    let filter = self.blur(*blur);
                    self.context.push_layer(clip.as_ref(), Some(blend_mode(mode)?), Some(*opacity), None, filter);
                }
                Step::Pop => self.context.pop_layer(),
            }
        }
        self.context.flush();
        let target_init = if clears { TargetInit::Clear(srgb(self.script.background)) } else { TargetInit::SrcOver };
        self.context.render_with(
            &mut self.pixmap,
            &mut self.resources,
            RasterizerSettings { target_init, ..Default::default() },
        );
        Ok(())
    }

    /// A filter takes the transform that is set, so this resets that.
    fn blur(&mut self, [x, y]: [f32; 2]) -> Option<Filter> {
        self.context.reset_transform();
        (x + y > 0.0).then(|| Filter::from_primitive(FilterPrimitive::gaussian_blur(x.midpoint(y), EdgeMode::None)))
    }

    fn fill(&mut self, path: usize, brush: &Brush, color: [u8; 4]) -> Result {
        let (context, alpha) = (&mut self.context, f32::from(color[3]) / 255.0);
        let mut gradient = |gradient: Gradient, stops: &[(f32, [u8; 4])], repeats: bool, transform: [f64; 6]| {
            let stops: Vec<_> = stops.iter().map(|&(place, stop)| (place, srgb(stop).multiply_alpha(alpha))).collect();
            context.set_paint_transform(Affine::new(transform));
            context.set_paint(gradient.with_stops(&stops[..]).with_extend(if repeats {
                Extend::Repeat
            } else {
                Extend::Pad
            }));
        };
        match *brush {
            Brush::Linear { points: [a, b, c, d], ref stops, repeats, transform } => {
                gradient(Gradient::new_linear((a, b), (c, d)), stops, repeats, transform)
            }
            Brush::Radial { circles: [a, b, c, d, e, f], ref stops, repeats, transform } => {
                gradient(Gradient::new_two_point_radial((a, b), c, (d, e), f), stops, repeats, transform)
            }
            Brush::Image { image, is_silhouette, transform } => {
                let image = ImageSource::Pixmap(self.images[image][usize::from(is_silhouette)].clone());
                context.set_paint_transform(Affine::new(transform));
                context.set_paint(Image { image, sampler: ImageSampler::default().with_alpha(alpha) });
            }
            Brush::Solid => context.set_paint(srgb(color)),
        }
        match self.script.glyphs[path].filter(|_| self.mode == Mode::Atlas && *brush == Brush::Solid) {
            None => context.fill_path(&self.script.paths[path]),
            Some(glyph) => {
                let font = &self.script.fonts[glyph.font];
                let run = context.glyph_run(&mut self.resources, &self.fonts[glyph.font]).font_size(font.size);
                let run = run.normalized_coords(&font.coords).hint(false).atlas_cache(true);
                run.fill_glyphs([vello_cpu::Glyph { id: glyph.id, x: 0.0, y: 0.0 }].into_iter())?;
            }
        }
        Ok(())
    }

    /// Writes what was last drawn as a PNG file.
    pub fn write(&mut self, path: &Path) -> Result {
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        let pixels = std::mem::replace(&mut self.pixmap, Pixmap::new(0, 0)).take_rgba8(ImageAlphaType::Alpha);
        self.file.clear();
        let mut encoder = png::Encoder::new(&mut self.file, width.into(), height.into());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header()?.write_image_data(&pixels)?;
        // The next frame overwrites them, so they need not really be premultiplied again.
        self.pixmap =
            Pixmap::from_parts(pixels, width, height, PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, true));
        Ok(std::fs::write(path, &self.file)?)
    }
}

fn srgb([r, g, b, a]: [u8; 4]) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(r, g, b, a)
}

/// With its colours times `level` / 255.
fn pixmap_of(image: &RgbaImage, level: u8) -> Pixmap {
    let pixels = image.pixels().flat_map(|pixel| [pixel[0] & level, pixel[1] & level, pixel[2] & level, pixel[3]]);
    let metadata = PixelMetadata::new(ImageAlphaType::Alpha, image.pixels().any(|pixel| pixel[3] < 255));
    Pixmap::from_parts(pixels.collect(), image.width() as u16, image.height() as u16, metadata)
}

fn blend_mode(name: &str) -> Result<BlendMode> {
    use Mix::*;
    let mixes = [Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference];
    let mixes = mixes.into_iter().chain([Exclusion, Hue, Saturation, Color, Luminosity]);
    let operators = [Compose::SrcOver, Compose::SrcIn, Compose::DestIn, Compose::DestOut, Compose::Plus];
    let all = mixes.map(|it| (format!("{it:?}"), it.into())).chain(operators.map(|it| (format!("{it:?}"), it.into())));
    Ok({ all }.find(|(known, _)| known == name).ok_or("vello_cpu lacks this blend mode")?.1)
}
