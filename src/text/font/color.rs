//! Colour glyphs as plain data, and the reading of the COLR table into it.

use std::collections::HashMap;
use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Affine, BezPath, Point, Shape};
use skrifa::color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend, Transform};
use skrifa::metrics::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};

use super::Face;

use crate::{Color, Rect};

/// A colour at a fraction of the way along a gradient. Offsets never fall, and may lie outside 0 … 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GradientStop {
    pub(crate) offset: f32,
    pub(crate) color: Color,
}

/// A glyph with colours of its own, in px from its origin, y down.
#[derive(Clone, Debug)]
pub(crate) enum ColorGlyph {
    /// COLR: nodes that are painted in order onto a transparent picture.
    Layers(Vec<ColorNode>),
    /// CBDT or sbix: a picture in straight-alpha sRGB that fills `rect`.
    Picture { image: RgbaImage, rect: Rect },
}

/// One step in painting a COLR glyph. The font's transforms are already applied to the shapes.
#[derive(Clone, Debug)]
pub(crate) enum ColorNode {
    /// Paints source-over inside `shape` and all of `clips`, each by the non-zero rule. Clips are rare.
    Fill { shape: Arc<BezPath>, clips: Vec<Arc<BezPath>>, brush: ColorBrush },
    /// Paints `children` onto a transparent picture, and merges that with what is below by `mode`.
    Group { mode: CompositeMode, children: Vec<ColorNode> },
}

#[derive(Clone, Debug)]
pub(crate) enum ColorBrush {
    Solid(Color),
    /// `stops` rise from 0 to 1, and `transform` takes the gradient's own space to px.
    Gradient {
        gradient: Gradient,
        stops: Vec<GradientStop>,
        extend: Extend,
        transform: Affine,
    },
}

/// Where a gradient's offsets 0 and 1 lie, in its own space.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gradient {
    Linear {
        start: Point,
        end: Point,
    },
    /// Between two circles, as on an HTML canvas.
    Radial {
        start: Point,
        start_radius: f32,
        end: Point,
        end_radius: f32,
    },
    /// A point's angle is `atan2(center.y − y, x − center.x)`, in degrees within 0 … 360.
    Sweep {
        center: Point,
        start_degrees: f32,
        end_degrees: f32,
    },
}

impl ColorGlyph {
    /// A box that holds all that is painted.
    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Self::Layers(nodes) => bounds_of(nodes),
            Self::Picture { rect, .. } => *rect,
        }
    }
}

fn bounds_of(nodes: &[ColorNode]) -> Rect {
    let bounds = |node: &ColorNode| match node {
        ColorNode::Fill { shape, .. } => Rect::of_path(shape),
        ColorNode::Group { children, .. } => bounds_of(children),
    };
    nodes.iter().map(bounds).fold(Rect::EMPTY, Rect::union)
}

pub(super) fn layers(face: &Face, glyph: u32, foreground: Color) -> Option<ColorGlyph> {
    let tables = face.font.tables();
    let source = tables.color_glyphs().get(GlyphId::new(glyph))?;
    let palettes = tables.color_palettes();
    let srgb = |entry: &skrifa::color::Color| {
        Color::from_srgb([entry.red, entry.green, entry.blue, entry.alpha].map(|value| f32::from(value) / 255.0))
    };
    let mut recorder = Recorder {
        face,
        palette: palettes.get(0).map_or(Vec::new(), |palette| palette.colors().iter().map(srgb).collect()),
        foreground,
        outlines: HashMap::new(),
        transforms: Vec::new(),
        clips: Vec::new(),
        nodes: Vec::new(),
        outer_groups: Vec::new(),
    };
    source.paint(face.location(), &mut recorder).ok()?;
    Some(ColorGlyph::Layers(recorder.nodes))
}

struct Recorder<'a> {
    face: &'a Face,
    palette: Vec<Color>,
    foreground: Color,
    /// In font units. A glyph often paints one shape several times.
    outlines: HashMap<GlyphId, BezPath>,
    transforms: Vec<Affine>,
    clips: Vec<Clip>,
    /// Those of the innermost open group.
    nodes: Vec<ColorNode>,
    /// For each open group, its mode and the nodes before it.
    outer_groups: Vec<(CompositeMode, Vec<ColorNode>)>,
}

enum Clip {
    Glyph(Arc<BezPath>),
    /// The font's promise that a glyph's ink lies within a box.
    Bounds(Arc<BezPath>),
}

impl Recorder<'_> {
    fn transform(&self) -> Affine {
        self.transforms.last().copied().unwrap_or_else(|| self.face.affine() * self.face.units_to_px())
    }

    /// An index beyond the palette, 0xFFFF by custom, is the text's colour.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let color = self.palette.get(usize::from(index)).copied().unwrap_or(self.foreground);
        Color { a: color.a * alpha.clamp(0.0, 1.0), ..color }
    }

    fn brush(&self, brush: Brush<'_>) -> ColorBrush {
        let point = |point: skrifa::raw::types::Point<f32>| Point::new(point.x.into(), point.y.into());
        let (gradient, stops, extend) = match brush {
            Brush::Solid { palette_index, alpha } => return ColorBrush::Solid(self.color(palette_index, alpha)),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                (Gradient::Linear { start: point(p0), end: point(p1) }, color_stops, extend)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let circles = Gradient::Radial { start: point(c0), start_radius: r0, end: point(c1), end_radius: r1 };
                (circles, color_stops, extend)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let sweep = Gradient::Sweep { center: point(c0), start_degrees: start_angle, end_degrees: end_angle };
                (sweep, color_stops, extend)
            }
        };
        let stop =
            |stop: &ColorStop| GradientStop { offset: stop.offset, color: self.color(stop.palette_index, stop.alpha) };
        ColorBrush::Gradient { gradient, stops: stops.iter().map(stop).collect(), extend, transform: self.transform() }
    }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, matrix: Transform) {
        let inner = Affine::new([matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.dx, matrix.dy].map(f64::from));
        self.transforms.push(self.transform() * inner);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let transform = self.transform();
        let outline = self.outlines.entry(glyph).or_insert_with(|| self.face.outline_in_units(glyph.to_u32()));
        self.clips.push(Clip::Glyph(Arc::new(transform * &*outline)));
    }

    fn push_clip_box(&mut self, clip: BoundingBox) {
        let rect = kurbo::Rect::new(clip.x_min.into(), clip.y_min.into(), clip.x_max.into(), clip.y_max.into());
        self.clips.push(Clip::Bounds(Arc::new(self.transform() * rect.to_path(1.0))));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let (mut clips, mut bounds) = (Vec::new(), None);
        for clip in &self.clips {
            match clip {
                Clip::Glyph(shape) => clips.push(shape.clone()),
                Clip::Bounds(shape) => bounds = Some(shape),
            }
        }
        let shape = clips.pop().or_else(|| bounds.cloned()).unwrap_or_else(|| {
            // A fill without any bound is meant to be cut by a composite, so it need only cover the glyph.
            let reach = f64::from(self.face.size) * 2.0;
            Arc::new(kurbo::Rect::new(-reach, -reach, reach, reach).to_path(1.0))
        });
        if !shape.is_empty() && shape.is_finite() {
            self.nodes.push(ColorNode::Fill { shape, clips, brush: self.brush(brush) });
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.outer_groups.push((mode, std::mem::take(&mut self.nodes)));
    }

    fn pop_layer(&mut self) {
        if let Some((mode, outer)) = self.outer_groups.pop() {
            let children = std::mem::replace(&mut self.nodes, outer);
            self.nodes.push(ColorNode::Group { mode, children });
        }
    }
}
