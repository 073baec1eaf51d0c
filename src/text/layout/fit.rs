//! Shapes and wraps a text, stacks its lines, and shrinks it until it fits.

use super::analyze::analyze;
use super::cluster::Shaped;
use super::faces::{FaceTable, Selection, line_metrics};
use super::fixed_width::{equalize_digits, set_widths};
use super::phrases;
use super::ruby::Readings;
use super::shape::shape;
use super::wrap::{Row, Ruler, TOLERANCE, widest};
use crate::text::Face;
use crate::text::rich::CleanText;
use crate::{Fonts, Result, RichText, Style};

/// Text is not shrunk below this em size, in px.
const SMALLEST_SIZE: f32 = 1.0;
/// The search for the largest size that fits ends when it is known to this fraction.
const PRECISION: f32 = 0.002;
/// The most, in ems, by which a fallback font holds lines apart above and below its baseline. Fonts for
/// tall scripts ask for more than their usual text needs.
const FALLBACK_REACH: (f32, f32) = (1.15, 0.45);

/// A text that is shaped and wrapped at one size.
pub(super) struct Typeset {
    pub(super) table: FaceTable,
    pub(super) shaped: Shaped,
    pub(super) rows: Vec<Row>,
    /// One for each row.
    pub(super) levels: Vec<Level>,
    /// The width in px at which it was wrapped, which may be infinite.
    pub(super) room: f64,
    /// The characters that no font had.
    pub(super) missing: Vec<char>,
}

/// A row's heights in px.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Level {
    /// From the top of the block.
    pub(super) baseline: f64,
    pub(super) ascent: f32,
    pub(super) descent: f32,
}

impl Typeset {
    /// Sets the text at the largest size, up to the style's, at which it keeps to `fit` and `max_lines`.
    /// `room` is the width in px between the margins.
    pub(super) fn fitted(
        text: &RichText,
        clean: &CleanText,
        style: &Style,
        fonts: &Fonts,
        room: Option<f32>,
    ) -> Result<Self> {
        let room = style.asked_width().or(room.filter(|_| style.path.is_none())).map_or(f64::INFINITY, f64::from);
        let mut selection = Selection::new(text, style, fonts)?;
        let readings = Readings::of(text)?;
        let mut ruby_selection = readings.as_ref().map(|it| Selection::new(&it.text, style, fonts)).transpose()?;
        // Each size is shaped anew, because a font's optical size changes its widths.
        let mut at = |scale: f32| -> Result<Self> {
            let mut table = selection.table(scale);
            let mut shaped = analyze(text, clean, style, &mut selection, &mut table)?;
            shape(&clean.text, &mut shaped, &mut table, style)?;
            equalize_digits(&clean.text, &mut shaped, &mut table, style)?;
            style.character_width.into_iter().for_each(|width| set_widths(&mut shaped, width * scale, &table.faces));
            if let (Some(readings), Some(selection)) = (&readings, &mut ruby_selection) {
                readings.attach(selection, style, clean, &mut shaped, &mut table)?;
            }
            if room.is_finite() {
                phrases::keep_whole(&clean.text, &mut shaped, style, style.letter_spacing * scale, room);
            }
            let mut typeset = Self { table, shaped, rows: Vec::new(), levels: Vec::new(), room, missing: Vec::new() };
            typeset.set_rows(typeset.ruler(style, &clean.text).wrap(room), style);
            Ok(typeset)
        };
        let mut best = at(1.0)?;
        if (style.fit.is_some() || style.max_lines.is_some()) && !best.fits(style) {
            let (mut small, mut large) = ((SMALLEST_SIZE / style.font_size).min(1.0), 1.0f32);
            best = at(small)?;
            while best.fits(style) && large / small > 1.0 + PRECISION {
                let middle = (small * large).sqrt();
                let tried = at(middle)?;
                if tried.fits(style) { (best, small) = (tried, middle) } else { large = middle }
            }
        }
        if style.balance {
            best.set_rows(best.ruler(style, &clean.text).balance(room), style);
        }
        best.missing = selection.missing();
        let in_ruby = ruby_selection.iter().flat_map(Selection::missing).filter(|c| !best.missing.contains(c));
        best.missing.extend(in_ruby.collect::<Vec<_>>());
        Ok(best)
    }

    pub(super) fn ruler<'a>(&'a self, style: &'a Style, text: &'a str) -> Ruler<'a> {
        Ruler { shaped: &self.shaped, table: &self.table, style, text }
    }

    /// From the first row's ascent to the last one's descent, in px.
    pub(super) fn height(&self) -> f64 {
        self.levels.last().map_or(0.0, |last| last.baseline + f64::from(last.descent))
    }

    /// Whether it keeps to its room and the style's bounds. Line ends in the text are not held against it,
    /// since no shrinking removes them.
    pub(super) fn fits(&self, style: &Style) -> bool {
        widest(&self.rows) <= self.room + TOLERANCE
            && style.fit.as_ref().is_none_or(|fit| self.height() <= f64::from(fit.0.y) + TOLERANCE)
            && style.max_lines.is_none_or(|most| self.rows.len() <= self.shaped.paragraphs.len().max(most as usize))
    }

    fn set_rows(&mut self, rows: Vec<Row>, style: &Style) {
        let face_reaches: Vec<(f32, f32)> =
            self.table.faces.iter().map(|face| fallback_reach(face, style.is_vertical())).collect();
        self.levels.clear();
        // The bottom of the row before, and the px above that which its letters leave free.
        let (mut bottom, mut free) = (None, 0.0);
        for row in &rows {
            let clusters = &self.shaped.clusters[row.clusters.clone()];
            let empty_run = clusters.is_empty().then(|| self.shaped.paragraphs[row.paragraph].run);
            let mut level = Level::default();
            let (mut above, mut below) = (f32::MIN, f32::MIN);
            for run in clusters.iter().map(|cluster| cluster.run).chain(empty_run).map(|run| self.table.runs[run]) {
                let (ascent, descent) = (run.heights.ascent, run.heights.descent);
                let leading =
                    style.line_height.map_or(run.heights.leading, |factor| factor * run.size - ascent - descent);
                (level.ascent, level.descent) = (level.ascent.max(ascent), level.descent.max(descent));
                (above, below) = (above.max(ascent + leading / 2.0), below.max(descent + leading / 2.0));
            }
            if style.line_height.is_none() {
                for (ascent, descent) in clusters.iter().map(|cluster| face_reaches[usize::from(cluster.face)]) {
                    (above, below) = (above.max(ascent), below.max(descent));
                }
            }
            if let Some(reach) = self.shaped.ruby_reach(row.clusters.clone()) {
                (level.ascent, above) = (level.ascent.max(reach), above.max(reach - free));
            }
            if !self.shaped.ruby.is_empty() {
                free = (below - clusters.iter().map(|it| self.table.em_box(it.face)[1]).fold(0.0, f32::max)).max(0.0);
            }
            level.baseline = bottom.map_or(f64::from(level.ascent), |bottom: f64| bottom + f64::from(above));
            bottom = Some(level.baseline + f64::from(below));
            self.levels.push(level);
        }
        self.rows = rows;
    }
}

/// The px that a face needs above and below its baseline, so that lines of a tall script do not collide.
/// An emoji or a symbol in a line must not move it, so fonts whose heights are near the usual need none.
fn fallback_reach(face: &Face, is_vertical: bool) -> (f32, f32) {
    let heights = line_metrics(face, is_vertical);
    if face.is_color() || heights.ascent + heights.descent < 1.25 * face.size {
        return (0.0, 0.0);
    }
    let most = if is_vertical { [FALLBACK_REACH.0.midpoint(FALLBACK_REACH.1); 2].into() } else { FALLBACK_REACH };
    (heights.ascent.min(most.0 * face.size), heights.descent.min(most.1 * face.size))
}
