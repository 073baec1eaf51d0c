//! Marks on words: what their tags say, and the piece of each on each line.

use std::ops::Range;

use glam::Vec2;

use crate::input::{check_range, names};
use crate::preset::split_arguments;
use crate::text::{Layout, Tag};
use crate::{Character, Color, Error, Rect, Result, Style, limits};

/// The tags of the kinds, in their order.
pub(crate) const MARK_TAGS: [&str; 4] = ["mark", "scribble", "circle", "strike"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    Highlighter,
    Underline,
    Circle,
    Strike,
}

/// A span with one of the tags.
pub(crate) struct Mark {
    kind: MarkKind,
    pub(crate) characters: Range<usize>,
    color: Color,
    /// A factor on the pen's width.
    width: f32,
    /// These are seconds. It starts so long after it could.
    pub(crate) delay: f64,
    pub(crate) duration: f64,
    /// From the layer's start.
    pub(crate) start: f64,
    seed: u64,
}

/// The part of a mark that is on one line.
#[derive(Clone, PartialEq)]
pub(crate) struct MarkPiece {
    pub(crate) kind: MarkKind,
    pub(crate) clusters: Range<u32>,
    /// Around their cells.
    pub(crate) cells: Rect,
    pub(crate) baseline: f32,
    pub(crate) font_size: f32,
    pub(crate) is_rtl: bool,
    /// In a column, the x of its middle.
    pub(crate) middle: Option<f32>,
    pub(crate) color: Color,
    pub(crate) width: f32,
    /// When it is drawn, in seconds from the layer's start.
    pub(crate) time: Range<f32>,
    pub(crate) seed: u64,
}

impl Mark {
    /// The mark that `tag` asks for, if it is a mark's. Its value is a colour, or `color`, `width`, `delay` and `duration`.
    pub(crate) fn of(
        tag: &Tag,
        characters: Range<usize>,
        layout: &Layout,
        style: &Style,
        seed: u64,
    ) -> Result<Option<Self>> {
        use MarkKind::{Circle, Highlighter, Strike, Underline};
        let Some(kind) =
            MARK_TAGS.iter().position(|name| *name == tag.name).map(|it| [Highlighter, Underline, Circle, Strike][it])
        else {
            return Ok(None);
        };
        let color = match kind {
            // Light letters could not be read on the full colour.
            Highlighter => Color::from_srgb8([0xff, 0xe1, 0x4d, if style.color.is_light() { 0x66 } else { 0xff }]),
            _ => Color::from_srgb8([0xff, 0x45, 0x3a, 0xff]),
        };
        let ems = layout.characters[characters.clone()].iter().map(|it| it.advance() / it.font_size).sum::<f32>();
        let duration = f64::from((0.25 + 0.035 * ems).min(1.2) * if kind == Circle { 1.6 } else { 1.0 });
        let seed = crate::checksum::checksum((seed, characters.start as u64));
        let mut mark = Self { kind, characters, color, width: 1.0, delay: 0.0, duration, start: 0.0, seed };

        let is_named = tag.arguments.split([',', '(']).next().is_some_and(|first| first.contains('='));
        let arguments = if is_named || tag.arguments.is_empty() {
            tag.arguments.clone()
        } else {
            format!("color={}", tag.arguments)
        };
        for (name, value) in split_arguments(&arguments)? {
            let number = |most: f64| {
                let number = value
                    .parse()
                    .map_err(|_| Error::input(format!("`{name}` cannot be `{value}`")).with_help("use a number"))?;
                check_range(name, number, 0.0..=most).map(|()| number).map_err(Error::without_steps)
            };
            match names::folded(name).as_str() {
                "color" | "colour" => mark.color = value.parse()?,
                "width" => mark.width = number(10.0)? as f32,
                "delay" => mark.delay = number(limits::SECONDS)?,
                "duration" => mark.duration = number(limits::SECONDS)?,
                _ => return Err(names::unknown("parameter", name, ["color", "width", "delay", "duration"])),
            }
        }
        Ok(Some(mark))
    }

    /// Each takes its share of the time. `cluster_of` gives each character's cluster.
    pub(super) fn pieces(&self, layout: &Layout, cluster_of: &[u32]) -> Vec<MarkPiece> {
        let inked: Vec<(usize, &Character)> = self
            .characters
            .clone()
            .map(|index| (index, &layout.characters[index]))
            .filter(|(_, it)| !it.is_white_space)
            .collect();
        let mut done = 0;
        let piece = |line: &[(usize, &Character)]| {
            let time_at = |count: usize| (self.start + self.duration * count as f64 / inked.len() as f64) as f32;
            let ((first, character), (last, _)) = (line[0], line[line.len() - 1]);
            done += line.len();
            MarkPiece {
                kind: self.kind,
                clusters: cluster_of[first]..cluster_of[last] + 1,
                cells: line.iter().fold(Rect::EMPTY, |cells, (_, it)| cells.union(it.joint_cell)),
                baseline: character.origin.y,
                font_size: line.iter().map(|(_, it)| it.font_size).fold(0.0, f32::max),
                is_rtl: character.is_in_rtl_paragraph,
                middle: character.is_vertical.then_some(character.origin.x),
                color: self.color,
                width: self.width,
                time: time_at(done - line.len())..time_at(done),
                seed: self.seed.wrapping_add(done as u64),
            }
        };
        inked.chunk_by(|a, b| a.1.line == b.1.line).map(piece).collect()
    }
}

impl MarkPiece {
    pub(super) fn translate(&mut self, offset: Vec2) {
        self.cells = self.cells.translated(offset);
        self.baseline += offset.y;
        self.middle = self.middle.map(|x| x + offset.x);
    }
}
