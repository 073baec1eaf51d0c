//! The box that glides from word to word.

use glam::{Mat3, Vec2};
use kurbo::{BezPath, RoundedRect, Shape as _};

use super::highlight::{Focus, Highlight, SpokenWord, overshoot};
use crate::curve::Easing;
use crate::raster::{Canvas, Effects, Figure, Paint, Placed, Shape, ShapeBuilder, TOLERANCE};
use crate::text::Layout;
use crate::{AnimationFrameData, Color, Rect};

/// The scale from which a box grows where it has nowhere to glide from.
const BIRTH_SCALE: f32 = 0.8;

/// A page as its presets and the highlight have posed it.
pub(super) struct Posed<'a> {
    pub(super) layout: &'a Layout,
    pub(super) words: &'a [SpokenWord],
    pub(super) frame: &'a [AnimationFrameData],
    /// Each character's, from rest to the canvas.
    pub(super) transforms: &'a [Mat3],
}

#[derive(Clone, Copy)]
struct Plate {
    rect: Rect,
    opacity: f32,
}

impl Plate {
    fn scaled(self, scale: f32, opacity: f32) -> Self {
        Self { rect: self.rect.inflated(self.rect.size() * (scale - 1.0) / 2.0), opacity: self.opacity * opacity }
    }

    /// Part of the way to `other`. The edge in front leads, so the box stretches as it goes.
    fn glided(self, other: Self, progress: f32) -> Self {
        let (lead, trail) = (Easing::CUBIC_OUT.apply(progress), Easing::CUBIC.apply(progress));
        let (left, right) = if other.rect.min.x > self.rect.min.x { (trail, lead) } else { (lead, trail) };
        let mix = |from: Vec2, to: Vec2, x: f32| from + (to - from) * Vec2::new(x, lead);
        let rect =
            Rect { min: mix(self.rect.min, other.rect.min, left), max: mix(self.rect.max, other.rect.max, right) };
        Self { rect, opacity: self.opacity + (other.opacity - self.opacity) * lead }
    }
}

impl Posed<'_> {
    /// The box of a word, which follows it wherever the presets take it.
    fn plate(&self, word: &SpokenWord, padding: Vec2) -> Plate {
        let (mut rect, mut opacity, mut count) = (Rect::EMPTY, 0.0, 0.0f32);
        for index in word.characters.clone() {
            let (character, leader) = (&self.layout.characters[index], self.layout.characters[index].leader as usize);
            if !character.is_white_space && character.line() == word.line {
                let beyond = Vec2::new(0.0, (character.font_size - character.cell.size().y) / 2.0);
                let corners = character.cell.inflated(padding * character.font_size + beyond).corners();
                rect = rect.union(Rect::around(corners.map(|corner| self.transforms[index].transform_point2(corner))));
                (opacity, count) = (opacity + self.frame[leader].opacity, count + 1.0);
            }
        }
        Plate { rect, opacity: opacity / count.max(1.0) }
    }

    /// One box that glides along a line; at a new line, one that fades and one that grows.
    fn plates(&self, focus: Focus, padding: Vec2) -> [Option<Plate>; 2] {
        let Focus { word, progress } = focus;
        let (to, before) = (self.plate(&self.words[word], padding), word.checked_sub(1).map(|word| &self.words[word]));
        let born = to.scaled(BIRTH_SCALE + (1.0 - BIRTH_SCALE) * overshoot(progress), (progress * 3.0).min(1.0));
        match before.map(|before| (self.plate(before, padding), before.line == self.words[word].line)) {
            _ if progress >= 1.0 => [None, Some(to)],
            Some((from, true)) => [None, Some(from.glided(to, progress))],
            Some((from, false)) => [Some(from.scaled(1.0, 1.0 - Easing::CUBIC_OUT.apply(progress))), Some(born)],
            None => [None, Some(to)],
        }
    }
}

/// One thread's storage for drawing the box.
#[derive(Default)]
pub(super) struct Marker {
    path: BezPath,
    builder: ShapeBuilder,
    shape: Shape,
}

impl Marker {
    pub(super) fn draw(&mut self, page: &Posed, highlight: &Highlight, focus: Focus, canvas: &mut Canvas) {
        let Some(color) = highlight.box_color else { return };
        let radius = f64::from(highlight.box_radius * page.layout.font_size);
        for Plate { rect, opacity } in page.plates(focus, highlight.box_padding.into()).into_iter().flatten() {
            if rect.is_empty() {
                continue;
            }
            let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::from);
            self.path.truncate(0);
            self.path.extend(RoundedRect::new(left, top, right, bottom, radius).path_elements(TOLERANCE.into()));
            self.builder.fill(&self.path, TOLERANCE, &mut self.shape);
            let figure =
                Figure { parts: &[Placed { shape: &self.shape, offset: Vec2::ZERO }], transform: Mat3::IDENTITY };
            canvas.fill(figure, &Paint::solid(Color { a: color.a * opacity, ..color }), &Effects::NONE);
        }
    }
}
