//! Breaks paragraphs into lines.

use std::ops::Range;

use super::cluster::{Cluster, Kind, Shaped};
use super::faces::FaceTable;
use crate::Style;
use crate::text::style::TabAlign;

/// Px by which a line may exceed its room, so that rounding never wraps a text that fits exactly.
pub(super) const TOLERANCE: f64 = 0.01;

/// A line, before it is placed.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) clusters: Range<usize>,
    /// Where the white space at its end starts.
    pub(super) visible_end: usize,
    /// In px, up to `visible_end`, with the hyphen if it ends in one.
    pub(super) width: f64,
    /// The index of its paragraph.
    pub(super) paragraph: usize,
    /// Whether its paragraph goes on in the next row.
    pub(super) is_wrapped: bool,
}

/// Measures clusters with the style's spacing.
pub(super) struct Ruler<'a> {
    pub(super) shaped: &'a Shaped,
    pub(super) table: &'a FaceTable,
    pub(super) style: &'a Style,
    pub(super) text: &'a str,
}

impl Ruler<'_> {
    /// The px of letter spacing between `cluster` and the one before it on its line.
    pub(super) fn gap_before(&self, cluster: &Cluster) -> f64 {
        if cluster.joins_previous { 0.0 } else { f64::from(self.style.letter_spacing * self.table.scale) }
    }

    /// The width in px of the cluster at `index`, which starts `x` px into its line.
    pub(super) fn advance(&self, index: usize, x: f64) -> f64 {
        let cluster = &self.shaped.clusters[index];
        match cluster.kind {
            Kind::Space if !cluster.follows => {
                f64::from(cluster.advance + self.style.word_spacing * self.table.scale).max(0.0)
            }
            Kind::Tab if let Some(width) = self.to_stop(index, x) => width,
            Kind::Tab => {
                let space = f64::from(self.table.runs[cluster.run].space);
                let interval = space * f64::from(self.style.tab_size);
                // As in CSS, a stop that is too near to be seen is passed over.
                if interval > 0.0 { ((x + space / 2.0) / interval).floor() * interval + interval - x } else { 0.0 }
            }
            _ => f64::from(cluster.advance),
        }
    }

    /// The width in px of the tab at `index`, if one of the style's stops lies after `x`.
    fn to_stop(&self, index: usize, x: f64) -> Option<f64> {
        // Stops stay where they are in a text that shrinks, so that it lines up with others, unless they are what does not fit.
        let is_too_wide =
            self.style.asked_width().is_some_and(|width| self.style.tab_stops.iter().any(|stop| stop.position > width));
        let scale = if is_too_wide { self.table.scale } else { 1.0 };
        let later = self.style.tab_stops.iter().map(|stop| (f64::from(stop.position * scale), stop.align));
        let (position, align) =
            later.filter(|(position, _)| *position > x + TOLERANCE).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let Shaped { clusters, paragraphs, .. } = self.shaped;
        let paragraph = &paragraphs[paragraphs.partition_point(|it| it.clusters.end <= index)];
        let cell = &clusters[index + 1..paragraph.clusters.end];
        let cell = &cell[..cell.iter().position(|it| it.kind == Kind::Tab).unwrap_or(cell.len())];
        let cell = &cell[..cell.iter().rposition(|it| !it.is_white_space()).map_or(0, |last| last + 1)];
        let width_of = |count: usize| {
            (index + 1..)
                .zip(&cell[..count])
                .map(|(index, it)| self.gap_before(it) + self.advance(index, 0.0))
                .sum::<f64>()
        };
        let is = |cluster: &Cluster, test: &dyn Fn(char) -> bool| self.text[cluster.bytes.clone()].starts_with(test);
        let before = match align {
            TabAlign::Start => 0.0,
            TabAlign::Center => width_of(cell.len()) / 2.0,
            TabAlign::End => width_of(cell.len()),
            TabAlign::Decimal(separator) => {
                let is_point = |&at: &usize| {
                    is(&cell[at], &|c| c == separator || c == '٫')
                        && cell.get(at + 1).is_some_and(|it| is(it, &char::is_numeric))
                };
                let after_digits = || cell.iter().rposition(|it| is(it, &char::is_numeric)).map(|last| last + 1);
                let whole = width_of((0..cell.len()).find(is_point).or_else(after_digits).unwrap_or(cell.len()));
                // A number runs from the left in any script.
                if paragraph.is_rtl { width_of(cell.len()) - whole } else { whole }
            }
        };
        // What is too wide for its column is pushed on, but stays a space from the text before.
        let least = if x > 0.0 { f64::from(self.table.runs[clusters[index].run].space) } else { 0.0 };
        Some((position - before - x).max(least.min(position - x)))
    }

    /// The glyph and the advance in px of the hyphen that `cluster` shows at the end of a wrapped line.
    pub(super) fn hyphen(&self, cluster: &Cluster) -> Option<(u32, f32)> {
        if cluster.kind != Kind::SoftHyphen {
            return None;
        }
        let face = &self.table.faces[usize::from(cluster.face)];
        let glyph = face.glyph('-').or_else(|| face.glyph('\u{2010}'))?;
        Some((glyph, face.advance(glyph) + 2.0 * face.synthetic_bold))
    }

    /// The rows of the whole text, at most `room` px wide where the words allow.
    pub(super) fn wrap(&self, room: f64) -> Vec<Row> {
        (0..self.shaped.paragraphs.len()).flat_map(|paragraph| self.fill(paragraph, room)).collect()
    }

    /// As [`wrap`](Self::wrap), with each paragraph as narrow as it can be without gaining a row.
    pub(super) fn balance(&self, room: f64) -> Vec<Row> {
        let balanced = |paragraph: usize| {
            let mut best = self.fill(paragraph, room);
            let (mut narrow, mut wide) = (0.0, widest(&best).min(room));
            while best.len() > 1 && wide - narrow > 0.25 {
                let middle = f64::midpoint(narrow, wide);
                let rows = self.fill(paragraph, middle);
                if rows.len() <= best.len() { (best, wide) = (rows, middle) } else { narrow = middle }
            }
            best
        };
        (0..self.shaped.paragraphs.len()).flat_map(balanced).collect()
    }

    fn fill(&self, paragraph: usize, room: f64) -> Vec<Row> {
        let mut rows = vec![self.row(paragraph, self.shaped.paragraphs[paragraph].clusters.start, room)];
        while let Some(last) = rows.last().filter(|row| row.is_wrapped) {
            rows.push(self.row(paragraph, last.clusters.end, room));
        }
        rows
    }

    /// The longest row from `start` that fits, or else the shortest: a word is never cut.
    fn row(&self, paragraph: usize, start: usize, room: f64) -> Row {
        let clusters = &self.shaped.clusters;
        let end = self.shaped.paragraphs[paragraph].clusters.end;
        let mut row = Row { clusters: start..end, visible_end: start, width: 0.0, paragraph, is_wrapped: false };
        let mut last_break: Option<Row> = None;
        let mut x = 0.0;
        for index in start..end {
            let cluster = &clusters[index];
            if cluster.can_break_before && row.visible_end > start {
                let hyphen = self.hyphen(&clusters[index - 1]).map_or(0.0, |(_, advance)| f64::from(advance));
                let width = row.width + hyphen;
                if width <= room + TOLERANCE || last_break.is_none() {
                    let visible_end = if hyphen > 0.0 { index } else { row.visible_end };
                    last_break = Some(Row { clusters: start..index, visible_end, width, paragraph, is_wrapped: true });
                }
            }
            if index > start {
                x += self.gap_before(cluster);
            }
            x += self.advance(index, x);
            if cluster.kind == Kind::Visible || cluster.follows {
                (row.visible_end, row.width) = (index + 1, x);
                if let Some(wrapped) = last_break.take_if(|_| x > room + TOLERANCE) {
                    return wrapped;
                }
            }
        }
        row
    }
}

/// The width in px of the widest of `rows`.
pub(super) fn widest(rows: &[Row]) -> f64 {
    rows.iter().map(|row| row.width).fold(0.0, f64::max)
}
