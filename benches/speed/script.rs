//! A workload as the paths and paints that vello_cpu and Blend2D draw.

use kurbo::{Affine, BezPath, Shape, Stroke};
use skrifa::outline::DrawSettings;
use skrifa::prelude::*;
use vello_cpu::color::{AlphaColor, LinearSrgb, Srgb};
use vello_cpu::peniko::{Blob, FontData};

use crate::data::{Character, Data, Pose};
use crate::path_pen::PathPen;
use crate::{Result, workload};

/// All that can be worked out before the clock starts: outlines, strokes, transforms and colours.
pub struct Script {
    pub size: (u16, u16),
    pub font: FontData,
    pub coords: Vec<i16>,
    pub figures: Vec<Figure>,
    pub frames: Vec<Vec<Draw>>,
}

pub struct Figure {
    pub font_size: f32,
    pub glyphs: Vec<vello_cpu::Glyph>,
    /// For each [`Pass`].
    pub paths: [BezPath; 3],
}

#[derive(Clone, Copy)]
pub enum Pass {
    Shadow,
    Stroke,
    Fill,
}

pub struct Draw {
    pub figure: usize,
    pub pass: Pass,
    pub transform: Affine,
    pub color: AlphaColor<Srgb>,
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
