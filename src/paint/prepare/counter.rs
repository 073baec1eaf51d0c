//! The numbers of a text that are counted. Each digit keeps its cell, so the line stays still.

use std::collections::HashMap;

use glam::Vec2;

use super::cluster::{Clusters, Glyph, GlyphCluster};
use super::shapes::Outline;
use crate::animation::Figure;
use crate::preset::CountMode;
use crate::text::{Face, Layout, Number};
use crate::{AnimationFrameData, Rect};

/// The room above and below the digits in an odometer's window, in ems.
const WINDOW_MARGIN: f32 = 0.13;
/// The most characters before a number that stay beside its first digit, as in `US$`.
const LONGEST_PREFIX: usize = 4;

#[derive(Default)]
pub(crate) struct Counters {
    counters: Vec<Counter>,
    digits: Vec<Digits>,
    /// For each cluster, its counter and its part in that. It is empty if there are none.
    parts: Vec<Option<(u32, Part)>>,
}

struct Counter {
    number: Number,
    /// The top and the bottom of its window, in px from the baseline.
    window: [f32; 2],
}

/// The digits from 0 to 9 in one face.
struct Digits {
    /// Each one's id, and its advance in px.
    glyphs: [(u32, f32); 10],
    /// Around them all, as they stand on a line.
    ink: Rect,
}

impl Digits {
    fn new(face: &Face, ids: [u32; 10]) -> Self {
        let ink = ids.iter().map(|&id| Rect::of_path(&face.outline(id))).fold(Rect::around([Vec2::ZERO]), Rect::union);
        Self {
            glyphs: ids.map(|id| (id, face.advance(id))),
            ink: Rect::around(ink.corners().map(|corner| face.matrix.inverse() * corner)),
        }
    }
}

#[derive(Clone, Copy)]
enum Part {
    /// Its column, the index of its ten digits, and the written one's advance.
    Digit(u8, usize, f32),
    Separator(u8),
    Prefix,
}

impl Counters {
    /// The strokes `reach` so many px.
    pub(super) fn new(layout: &Layout, layer: Clusters<'_>, reach: f32) -> Self {
        let (mut all, mut known) = (Self::default(), HashMap::new());
        for (index, number) in (0..).zip(&layout.numbers) {
            all.parts.resize(layer.clusters.len(), None);
            let mut window = [0.0f32; 2];
            for (column, character) in (0..).zip(number.characters.clone()) {
                let glyph = layout.glyphs_of(&layout.characters[character]).first();
                let part = layout.attributes[character].figures.zip(glyph).map_or(
                    Part::Separator(column),
                    |(figures, glyph)| {
                        let face = &layout.faces[glyph.face as usize];
                        let own = *known.entry((glyph.face, figures)).or_insert_with(|| {
                            all.digits.push(Digits::new(face, layout.figures[figures as usize]));
                            all.digits.len() - 1
                        });
                        let (ink, margin) = (all.digits[own].ink, WINDOW_MARGIN * face.size + reach);
                        window = [window[0].min(ink.min.y - margin), window[1].max(ink.max.y + margin)];
                        Part::Digit(column, own, face.advance(glyph.id))
                    },
                );
                all.parts[layer.cluster_of[character] as usize] = Some((index, part));
            }
            for cluster in prefix(layer, layer.cluster_of[number.characters.start] as usize) {
                all.parts[cluster].get_or_insert((index, Part::Prefix));
            }
            all.counters.push(Counter { number: number.clone(), window });
        }
        all
    }

    /// The counter that `cluster` is part of and its frame data, unless it shows its written value.
    #[inline]
    fn running<'a>(
        &self,
        cluster: usize,
        frame: &'a [AnimationFrameData],
    ) -> Option<(&Counter, Part, &'a AnimationFrameData)> {
        let (index, part) = (*self.parts.get(cluster)?)?;
        let counter = &self.counters[index as usize];
        Some((counter, part, &frame[counter.number.characters.start])).filter(|(.., data)| data.count < 1.0)
    }

    #[inline]
    pub(crate) fn is_running(&self, cluster: usize, frame: &[AnimationFrameData]) -> bool {
        self.running(cluster, frame).is_some()
    }

    /// Whether `cluster` gives up its room. A countdown ends on its shortest form, so its line closes up.
    pub(crate) fn is_closed(&self, cluster: usize, frame: &[AnimationFrameData]) -> bool {
        matches!(self.running(cluster, frame), Some((counter, Part::Digit(column, ..) | Part::Separator(column), data))
            if data.settings.count.mode == CountMode::Up && counter.figure(column, data).digit.is_none())
    }

    /// What clips a digit of an odometer.
    #[inline]
    pub(crate) fn window(&self, layer: Clusters<'_>, cluster: usize, frame: &[AnimationFrameData]) -> Option<Rect> {
        let (counter, Part::Digit(..), data) = self.running(cluster, frame)? else { return None };
        let (Counter { number, window: [top, bottom] }, own) = (counter, &layer.clusters[cluster]);
        if data.settings.count.mode != CountMode::Roll {
            return None;
        }
        if let Some(Glyph { shapes, origin }) = layer.glyphs.get(own.glyphs.start).filter(|_| own.axis == 1)
            && let Outline::Glyph { glyph, .. } = &shapes.key.outline
        {
            let corners = Rect::new(-own.font_size, *top, 2.0 * own.font_size, *bottom).corners();
            return Some(Rect::around(corners.map(|corner| *origin + glyph.typeface.matrix * corner)));
        }
        // Digits with one window can be filled as one.
        let cell = |character: usize| layer.clusters[layer.cluster_of[character] as usize].cell;
        let cells =
            cell(number.characters.start).union(cell(number.characters.end - 1)).inflated(Vec2::splat(bottom - top));
        Some(Rect::new(cells.min.x, own.baseline + top, cells.max.x, own.baseline + bottom))
    }

    /// What `cluster` shows in place of its glyphs, each with its origin.
    pub(crate) fn substitutes(
        &self,
        layer: Clusters<'_>,
        cluster: usize,
        frame: &[AnimationFrameData],
    ) -> Option<[Option<(Outline, Vec2)>; 2]> {
        let (counter, part, data) = self.running(cluster, frame)?;
        let Glyph { shapes, origin } = layer.glyphs[layer.clusters[cluster].glyphs.clone()].first()?;
        match part {
            Part::Separator(column) => (counter.figure(column, data).presence() < 1.0).then_some([None, None]),
            Part::Prefix if data.settings.count.mode == CountMode::Up => None,
            Part::Prefix => {
                let blank = (0..).zip(counter.number.characters.clone()).map(|(column, character)| {
                    let cluster = &layer.clusters[layer.cluster_of[character] as usize];
                    let pitch = layer
                        .clusters
                        .get(cluster.right_neighbor)
                        .map_or(0.0, |it| (it.cell.min - cluster.cell.min)[cluster.axis]);
                    (1.0 - counter.figure(column, data).presence()) * pitch
                });
                Some([
                    Some((
                        shapes.key.outline.clone(),
                        *origin + Vec2::AXES[layer.clusters[cluster].axis] * blank.sum::<f32>(),
                    )),
                    None,
                ])
            }
            Part::Digit(column, digits, written) => {
                let (Figure { digit, next, roll }, pitch) =
                    (counter.figure(column, data), counter.window[1] - counter.window[0]);
                let placed = |digit: u8, down: f32| {
                    let mut outline = shapes.key.outline.clone();
                    let Outline::Glyph { glyph, .. } = &mut outline else { return None };
                    let (id, advance) = self.digits[digits].glyphs[usize::from(digit)];
                    if down.abs() * pitch >= pitch - WINDOW_MARGIN * glyph.typeface.size {
                        return None;
                    }
                    glyph.id = id;
                    let shift = glyph.typeface.matrix * Vec2::new((written - advance) / 2.0, down * pitch);
                    Some((outline, *origin + shift))
                };
                Some([
                    digit.and_then(|digit| placed(digit, -roll)),
                    (roll > 0.0).then(|| placed(next, 1.0 - roll)).flatten(),
                ])
            }
        }
    }
}

impl Counter {
    fn figure(&self, column: u8, data: &AnimationFrameData) -> Figure {
        data.figure(&self.number, self.number.columns[usize::from(column)])
    }
}

/// The clusters of a sign or a currency on the left of the cluster `first`.
fn prefix(layer: Clusters<'_>, first: usize) -> Vec<usize> {
    let left_of = |&right: &usize| {
        let near = right.saturating_sub(2 * crate::limits::NUMBER_DIGITS)..layer.clusters.len();
        near.take(4 * crate::limits::NUMBER_DIGITS).find(|&left| layer.clusters[left].right_neighbor == right)
    };
    let word = std::iter::successors(left_of(&first), left_of).take_while(|&it| layer.clusters[it].letter.is_some());
    let mut word: Vec<usize> = word.take(LONGEST_PREFIX + 1).collect();
    let is_short = word.len() <= LONGEST_PREFIX;
    let is_part = |cluster: &GlyphCluster| {
        let glyphs = layer.glyphs[cluster.glyphs.clone()].iter();
        glyphs.filter(|glyph| matches!(glyph.shapes.key.outline, Outline::Glyph { .. })).count() == 1
            && cluster.letter.is_some_and(|c| !c.is_alphanumeric() || is_short && c.is_ascii_alphabetic())
    };
    word.truncate(word.iter().take_while(|&&cluster| is_part(&layer.clusters[cluster])).count());
    // What stands between two numbers, as in `3-2`, stays there.
    let is_between =
        word.last().and_then(left_of).is_some_and(|left| layer.clusters[left].letter.is_some_and(char::is_numeric));
    if is_between { Vec::new() } else { word }
}
