//! The first peer: vello_cpu, and the `png` crate at its fastest.

use std::path::Path;

use kurbo::{Affine, BezPath, Shape, Stroke};
use skrifa::outline::DrawSettings;
use skrifa::prelude::*;
use vello_cpu::color::{AlphaColor, LinearSrgb, Srgb};
use vello_cpu::peniko::{Blob, FontData, ImageAlphaType};
use vello_cpu::{PixelMetadata, Pixmap, RenderContext, Resources};

use crate::data::{Character, Data, Pose};
use crate::path_pen::PathPen;
use crate::{Result, workload};

/// The ways in which vello_cpu can draw a glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Outlines,
    /// Its cache of glyphs at quarter-pixel positions, which has no strokes.
    Atlas,
}

/// All that can be worked out before the clock starts: outlines, strokes, transforms and colours.
pub struct Script {
    size: (u16, u16),
    font: FontData,
    coords: Vec<i16>,
    figures: Vec<Figure>,
    frames: Vec<Vec<Draw>>,
}

struct Figure {
    font_size: f32,
    glyphs: Vec<vello_cpu::Glyph>,
    /// For each [`Pass`].
    paths: [BezPath; 3],
}

#[derive(Clone, Copy)]
enum Pass {
    Shadow,
    Stroke,
    Fill,
}

struct Draw {
    figure: usize,
    pass: Pass,
    transform: Affine,
    color: AlphaColor<Srgb>,
}

impl Script {
    pub fn new(data: &Data, stroke_width: f32) -> Result<Self> {
        let bytes = std::fs::read(workload::font_file())?;
        let font = FontRef::new(&bytes)?;
        let location = font.axes().location(data.fonts[0].variations.iter().map(|(tag, &value)| (tag.as_str(), value)));
        let figure = |character| Figure::new(character, &font, (&location).into(), stroke_width.into());
        let figures = data.characters.iter().map(figure).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            size: (data.width, data.height),
            coords: location.coords().iter().map(|coord| coord.to_bits()).collect(),
            frames: data.frames.iter().map(|frame| draws(&figures, &frame.characters)).collect(),
            font: FontData::new(Blob::from(bytes), 0),
            figures,
        })
    }
}

impl Figure {
    fn new(character: &Character, font: &FontRef<'_>, location: LocationRef<'_>, stroke_width: f64) -> Result<Self> {
        let (mut fill, mut glyphs) = (BezPath::new(), Vec::new());
        for &crate::data::Glyph { id, position: [x, y] } in &character.glyphs {
            let mut pen = PathPen::default();
            let outline = font.outline_glyphs().get(GlyphId::new(id)).ok_or("a glyph has no outline")?;
            outline.draw(DrawSettings::unhinted(Size::new(character.font_size), location), &mut pen)?;
            fill.extend(Affine::translate((f64::from(x), f64::from(y))) * Affine::FLIP_Y * pen.0);
            glyphs.push(vello_cpu::Glyph { id, x, y });
        }
        let (mut shadow, mut stroke) = (fill.clone(), BezPath::new());
        if stroke_width > 0.0 {
            stroke = kurbo::stroke(&fill, &Stroke::new(2.0 * stroke_width), &Default::default(), 0.25);
            // They must wind the same way for the non-zero rule to give their union.
            if stroke.area() * fill.area() < 0.0 {
                stroke = stroke.reverse_subpaths();
            }
            shadow.extend(&stroke);
        }
        Ok(Self { font_size: character.font_size, glyphs, paths: [shadow, stroke, fill] })
    }
}

fn draws(figures: &[Figure], poses: &[Pose]) -> Vec<Draw> {
    let mut draws = Vec::new();
    for pass in [Pass::Shadow, Pass::Stroke, Pass::Fill] {
        for (figure, pose) in poses.iter().enumerate() {
            let (color, offset) = match pass {
                Pass::Shadow => (pose.shadow_color, pose.shadow_offset),
                Pass::Stroke => ([0.0, 0.0, 0.0, 1.0], (0.0, 0.0)),
                Pass::Fill => (pose.color, (0.0, 0.0)),
            };
            if color[3] * pose.opacity > 0.0 && !figures[figure].paths[pass as usize].is_empty() {
                let color = AlphaColor::<LinearSrgb>::new(color).multiply_alpha(pose.opacity).convert();
                draws.push(Draw {
                    figure,
                    pass,
                    transform: Affine::translate(offset) * Affine::new(pose.transform),
                    color,
                });
            }
        }
    }
    draws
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
