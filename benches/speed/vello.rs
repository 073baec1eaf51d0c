//! The first peer: vello_cpu, and the `png` crate at its fastest.

use std::path::Path;

use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap, RenderContext, Resources};

use crate::Result;
use crate::script::Script;

/// The ways in which vello_cpu can draw a glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Outlines,
    /// Its cache of glyphs at quarter-pixel positions, which has no strokes.
    Atlas,
}

/// One thread's context and buffers, which are kept from frame to frame and from round to round.
pub struct Worker {
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
    file: Vec<u8>,
}

impl Worker {
    pub fn new(script: &Script) -> Self {
        let (width, height) = script.size;
        let (context, pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
        Self { context, resources: Resources::new(), pixmap, file: Vec::new() }
    }

    pub fn draw(&mut self, script: &Script, frame: usize, mode: Mode) -> Result<&Pixmap> {
        self.context.reset();
        for draw in &script.frames[frame] {
            let figure = &script.figures[draw.figure];
            self.context.set_transform(draw.transform);
            self.context.set_paint(draw.color);
            match mode {
                Mode::Outlines => self.context.fill_path(&figure.paths[draw.pass as usize]),
                Mode::Atlas => {
                    let run = self.context.glyph_run(&mut self.resources, &script.font).font_size(figure.font_size);
                    let run = run.normalized_coords(&script.coords).hint(false).atlas_cache(true);
                    run.fill_glyphs(figure.glyphs.iter().copied())?;
                }
            }
        }
        self.context.flush();
        self.context.render(&mut self.pixmap, &mut self.resources);
        Ok(&self.pixmap)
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
