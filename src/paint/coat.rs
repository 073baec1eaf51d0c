//! What a piece is filled with in one frame: its colour or pattern, `fill_color`, the tint and the shine.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Mat3, Vec2, Vec4};

use super::artwork::{Artwork, Piece};
use super::pose::direction;
use super::stage::Tableau;
use super::trim::Crossing;
use crate::curve::mix_colors;
use crate::raster::{ColorRamp, Extend, Gradient, Paint, Source};
use crate::{AnimationFrameData, Color, Rect};

/// White that swells and fades away, with no edge.
static BAND: LazyLock<ColorRamp> =
    LazyLock::new(|| ColorRamp::from_fn(|place| Color { a: (place * PI).sin().powi(2), ..Color::WHITE }));

/// Pieces with equal coats can be filled as one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Coat {
    /// The colour, or what multiplies the pattern. Its alpha leaves out `opacity`.
    pub(super) tint: Color,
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
}

/// `color` with its alpha multiplied by `opacity`.
#[inline]
pub(super) fn faded(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity, ..color }
}

/// `color`, replaced by `replacement` as far as that one's alpha says.
#[inline]
pub(super) fn replaced(color: Color, replacement: Color) -> Color {
    if replacement.a <= 0.0 {
        return color;
    }
    mix_colors(color.into(), Vec4::from(replacement).with_w(1.0), replacement.a).into()
}

#[inline]
fn tinted(color: Color, tint: Color) -> Color {
    (Vec4::from(color) * Vec4::from(tint)).into()
}

/// A piece's colour where no pattern fills it, without its `opacity`.
#[inline]
pub(super) fn own_color(piece: &Piece, data: &AnimationFrameData) -> Color {
    tinted(replaced(piece.color, data.fill_color), data.color)
}

impl Tableau<'_> {
    #[inline]
    pub(super) fn coat(&self, index: u32) -> Coat {
        let (piece, data) = (self.piece(index), self.data(index));
        let shine = (data.shine > 0.0 && data.shine < 1.0).then(|| self.band(index));
        match self.artwork.pattern.as_ref().filter(|_| piece.is_patterned) {
            None => Coat { tint: own_color(piece, data), pattern: None, shine },
            Some(pattern) => {
                let area = pattern.area(self.artwork.group_box(pattern.scope, index as usize));
                let cover = tinted(data.fill_color, Color { a: 1.0, ..data.color });
                Coat { tint: data.color, pattern: Some(PatternPlace { area, offset: data.image_offset, cover }), shine }
            }
        }
    }

    /// The band is just outside its box at 0 and at 1.
    fn band(&self, piece: u32) -> Band {
        let data = self.data(piece);
        let settings = data.settings.shine;
        let crossing = Crossing::new(self.reach(piece, settings.group), direction(settings.angle));
        let width = (settings.width * self.piece(piece).font_size).max(1.0);
        let front = data.shine * (crossing.length + width);
        let geometry = Gradient::Linear { start: crossing.point(front - width), end: crossing.point(front) };
        Band { geometry, color: settings.color }
    }
}

impl Coat {
    #[inline]
    pub(super) const fn solid(color: Color) -> Self {
        Self { tint: color, pattern: None, shine: None }
    }

    /// Whether it is one colour all over.
    pub(super) fn is_flat(&self) -> bool {
        self.pattern.is_none() && self.shine.is_none()
    }

    /// Whether nothing under it can show.
    pub(super) fn is_opaque(&self) -> bool {
        self.tint.a >= 1.0 && self.pattern.is_none()
    }

    /// Calls `draw` with the paint for a piece that has `transform` and `opacity`.
    #[inline]
    pub(super) fn apply(&self, artwork: &Artwork, transform: Mat3, opacity: f32, draw: impl FnOnce(&Paint<'_>)) {
        let tint = faded(self.tint, opacity);
        let shine = self.shine.map(|Band { geometry, color }| {
            let source = Source::Gradient { ramp: &BAND, geometry, extend: Extend::Pad, transform };
            Paint { tint: color, ..Paint::new(source) }
        });
        let Some((place, pattern)) = self.pattern.as_ref().zip(artwork.pattern.as_ref()) else {
            return draw(&Paint { glaze: shine.as_ref(), ..Paint::solid(tint) });
        };
        let cover = Paint { glaze: shine.as_ref(), ..Paint::solid(place.cover) };
        let glaze = if place.cover.a > 0.0 { Some(&cover) } else { shine.as_ref() };
        draw(&Paint { source: pattern.source(place.area, place.offset, transform), tint, glaze });
    }
}
