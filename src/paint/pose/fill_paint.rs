//! What a cluster is filled with in one frame: its colour or pattern, `fill_color`, the tint and the shine.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Mat3, Vec2, Vec4};

use super::effects::group_ink;
use super::posed::PosedLayer;
use crate::animation::direction;
use crate::curve::mix_colors;
use crate::display::{ColorRamp, Extend, Gradient, Overlay, Paint, PaintSource};
use crate::paint::geometry::GradientLine;
use crate::paint::prepare::cluster::GlyphCluster;
use crate::paint::prepare::layer::{LayerKind, PreparedLayer};
use crate::{AnimationFrameData, Color, Rect};

/// White that swells and fades away, with no edge.
static BAND: LazyLock<ColorRamp> =
    LazyLock::new(|| ColorRamp::from_fn(|place| Color { a: (place * PI).sin().powi(2), ..Color::WHITE }));

/// White that ends in a soft edge.
static SWEEP: LazyLock<ColorRamp> =
    LazyLock::new(|| ColorRamp::from_fn(|place| Color { a: 1.0 - place, ..Color::WHITE }));

/// Clusters with equal paints can be filled as one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FillPaint {
    /// The colour, or what multiplies the pattern. Its alpha leaves out `opacity`.
    pub(crate) tint: Color,
    pattern: Option<PatternPlace>,
    shine: Option<Band>,
}

#[derive(Clone, Copy, PartialEq)]
struct PatternPlace {
    area: Rect,
    offset: Vec2,
    /// The tinted `fill_color`, laid over the pattern.
    cover: Color,
}

#[derive(Clone, Copy, PartialEq)]
struct Band {
    geometry: Gradient,
    color: Color,
    is_sweep: bool,
}

/// `color` with its alpha multiplied by `opacity`.
#[inline]
pub(crate) fn faded(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity, ..color }
}

/// `color`, replaced by `replacement` as far as that one's alpha says.
#[inline]
pub(crate) fn replaced(color: Color, replacement: Color) -> Color {
    if replacement.a <= 0.0 {
        return color;
    }
    mix_colors(color.into(), Vec4::from(replacement).with_w(1.0), replacement.a).into()
}

#[inline]
fn tinted(color: Color, tint: Color) -> Color {
    (Vec4::from(color) * Vec4::from(tint)).into()
}

/// A cluster's colour where no pattern fills it, without its `opacity`.
#[inline]
pub(crate) fn own_color(cluster: &GlyphCluster, data: &AnimationFrameData) -> Color {
    tinted(replaced(cluster.color, data.fill_color), data.color)
}

/// The band is just outside its box at 0 and at 1.
fn band(posed: PosedLayer<'_>, cluster: u32) -> Band {
    let data = posed.data(cluster);
    let settings = data.settings.shine;
    let area = match settings.is_sweep {
        true => posed.group_box(settings.group, cluster).cells,
        false => group_ink(posed, cluster, settings.group),
    };
    let line = GradientLine::new(area, direction(settings.angle));
    let width = (settings.width * posed.cluster(cluster).font_size).max(1.0);
    let front = data.shine * (line.length + width);
    let geometry = Gradient::Linear { start: line.point(front - width), end: line.point(front) };
    Band { geometry, color: settings.color, is_sweep: settings.is_sweep }
}

impl FillPaint {
    #[inline]
    pub(crate) fn of(posed: PosedLayer<'_>, index: u32) -> Self {
        let (cluster, data) = (posed.cluster(index), posed.data(index));
        let shine = (data.shine > 0.0 && data.shine < 1.0).then(|| band(posed, index));
        match posed.layer.pattern.as_ref().filter(|_| cluster.is_patterned) {
            None if posed.layer.kind == LayerKind::Line => {
                let color = replaced(replaced(cluster.color, data.stroke_color), data.fill_color);
                Self { tint: tinted(color, data.color), pattern: None, shine }
            }
            None => Self { tint: own_color(cluster, data), pattern: None, shine },
            Some(pattern) => {
                let area = pattern.area(posed.group_box(pattern.scope, index));
                let area = posed.layer.counterparts.area(index as usize, data, area);
                let cover = tinted(data.fill_color, Color { a: 1.0, ..data.color });
                Self { tint: data.color, pattern: Some(PatternPlace { area, offset: data.image_offset, cover }), shine }
            }
        }
    }

    #[inline]
    pub(crate) const fn solid(color: Color) -> Self {
        Self { tint: color, pattern: None, shine: None }
    }

    /// With its colours replaced by `color`, as far as that one's alpha says.
    pub(crate) fn covered(self, color: Color) -> Self {
        match self.pattern {
            Some(place) if color.a > 0.0 => Self { pattern: Some(PatternPlace { cover: color, ..place }), ..self },
            Some(_) => self,
            None => Self { tint: replaced(self.tint, color), ..self },
        }
    }

    /// Whether it is one colour all over.
    pub(crate) fn is_flat(&self) -> bool {
        self.pattern.is_none() && self.shine.is_none()
    }

    /// Whether nothing under it can show.
    pub(crate) fn is_opaque(&self) -> bool {
        self.tint.a >= 1.0 && self.pattern.is_none()
    }

    /// The paint at `opacity`, in the space of the clusters at rest.
    #[inline]
    pub(crate) fn resolve<'a>(&self, layer: &'a PreparedLayer, opacity: f32) -> Paint<'a> {
        let tint = faded(self.tint, opacity);
        let shine = self.shine.map(|Band { geometry, color, is_sweep }| {
            let ramp = if is_sweep { &SWEEP } else { &BAND };
            let source = PaintSource::Gradient { ramp, geometry, extend: Extend::Pad, transform: Mat3::IDENTITY };
            Overlay { source, tint: color }
        });
        let Some((place, pattern)) = self.pattern.as_ref().zip(layer.pattern.as_ref()) else {
            return Paint { overlays: [None, shine], ..Paint::solid(tint) };
        };
        let cover = (place.cover.a > 0.0).then_some(Overlay { source: PaintSource::Solid, tint: place.cover });
        Paint { source: pattern.source(place.area, place.offset), tint, overlays: [cover, shine] }
    }
}
