//! The box that glides from one spoken word to the next, in one frame.

use glam::{Mat3, Vec2};
use kurbo::{BezPath, RoundedRect, Shape as _};

use super::fill_paint::faded;
use super::plates::Plate;
use super::posed::PosedLayer;
use crate::animation::{Focus, overshoot};
use crate::curve::Easing;
use crate::display::{Geometry, ShapeBuilder, project};
use crate::paint::prepare::highlight::BoxedWord;
use crate::{Color, Rect};

/// The scale from which a box grows where it has nowhere to glide from.
const FIRST_SCALE: f32 = 0.8;

/// One box that glides along a line; at a new line, one that fades and one that grows.
#[derive(Default)]
pub(crate) struct HighlightPlates {
    pub(crate) plates: [Plate; 2],
    path: BezPath,
}

impl HighlightPlates {
    pub(crate) fn update(&mut self, posed: PosedLayer<'_>, focus: Option<Focus>, builder: &mut ShapeBuilder) {
        self.plates.iter_mut().for_each(|plate| plate.color = Color::TRANSPARENT);
        let Some((style, focus)) = posed.layer.highlight.as_ref().zip(focus) else { return };
        for (plate, word_box) in self.plates.iter_mut().zip(boxes(posed, &style.words, focus)) {
            let Some(WordBox { rect, opacity }) = word_box.filter(|it| !it.rect.is_empty()) else { continue };
            plate.color = faded(style.color, opacity);
            let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::from);
            let outline = RoundedRect::new(left, top, right, bottom, f64::from(style.radius));
            let geometry = Geometry::Rectangle { rect, radius: style.radius, transform: Mat3::IDENTITY };
            let tolerance = posed.tolerance();
            plate.reshape(geometry, tolerance, &mut self.path, builder, |path| {
                path.extend(outline.path_elements(tolerance.into()))
            });
        }
    }
}

#[derive(Clone, Copy)]
struct WordBox {
    rect: Rect,
    opacity: f32,
}

impl WordBox {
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

/// The box of a word, which follows it wherever the presets take it.
fn box_of(posed: PosedLayer<'_>, word: &BoxedWord) -> WordBox {
    let corners = word
        .cells
        .iter()
        .flat_map(|&(cluster, cell)| cell.corners().map(|corner| project(posed.pose(cluster).transform, corner)));
    let opacity: f32 = word.cells.iter().map(|&(cluster, _)| posed.data(cluster).opacity).sum();
    WordBox { rect: Rect::around(corners), opacity: opacity / word.cells.len().max(1) as f32 }
}

fn boxes(posed: PosedLayer<'_>, words: &[BoxedWord], Focus { word, progress }: Focus) -> [Option<WordBox>; 2] {
    let (to, before) = (box_of(posed, &words[word]), word.checked_sub(1).map(|word| &words[word]));
    let growing = to.scaled(FIRST_SCALE + (1.0 - FIRST_SCALE) * overshoot(progress), (progress * 3.0).min(1.0));
    match before.map(|before| (box_of(posed, before), before.line == words[word].line)) {
        _ if progress >= 1.0 => [None, Some(to)],
        Some((from, true)) => [None, Some(from.glided(to, progress))],
        Some((from, false)) => [Some(from.scaled(1.0, 1.0 - Easing::CUBIC_OUT.apply(progress))), Some(growing)],
        None => [None, Some(to)],
    }
}
