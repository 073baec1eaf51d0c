//! ASS's override tags, such as `{\an8\i1\k25}`, and the cue that is built under them.

use std::collections::BTreeSet;

use glam::Vec2;

use super::ass::{Script, Style};
use super::position::{self, CANVAS};
use super::unless_white;
use crate::jobs::captions::cue::{Cue, RunStyle};
use crate::{Align, Rect};

/// Names that an argument of letters may follow, and so are not told by where their letters end.
const NAMES_BEFORE_LETTERS: [&str; 2] = ["fn", "r"];

pub(super) struct Overrides<'a> {
    pub(super) cue: Cue,
    /// Of the text from here on.
    pub(super) style: RunStyle,
    /// What a tag with no argument goes back to.
    base: RunStyle,
    /// The file and the line's style. SRT has neither.
    script: Option<(&'a Script, &'a Style)>,
    /// The point of the region that the first alignment tag names.
    alignment: Option<Vec2>,
    /// When the next syllable is sung, once a karaoke tag has been met.
    clock: Option<f64>,
    /// The text is the commands of a vector drawing.
    is_drawing: bool,
    left_out: &'a mut BTreeSet<String>,
}

impl<'a> Overrides<'a> {
    pub(super) fn new(
        cue: Cue,
        style: RunStyle,
        script: Option<(&'a Script, &'a Style)>,
        left_out: &'a mut BTreeSet<String>,
    ) -> Self {
        Self { cue, base: style.clone(), style, script, alignment: None, clock: None, is_drawing: false, left_out }
    }

    pub(super) fn push(&mut self, text: &str) {
        if !text.is_empty() && !self.is_drawing {
            self.cue.push_style(&self.style);
            self.cue.push_text(text);
        }
    }

    /// Obeys what stands between a pair of braces. What is not a tag there is a comment.
    pub(super) fn apply(&mut self, block: &str) {
        let mut depth = 0usize;
        // The tags inside `\t(…)` are that tag's arguments.
        let starts_tag = |c: char| {
            depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
            c == '\\' && depth == 0
        };
        let tags = &block[block.find('\\').unwrap_or(block.len())..];
        for tag in tags.split(starts_tag).map(str::trim).filter(|tag| !tag.is_empty()) {
            let digit = usize::from(tag.starts_with(['1', '2', '3', '4']));
            let letters =
                digit + tag[digit..].bytes().take_while(|&byte| byte.is_ascii_lowercase() || byte == b'K').count();
            let length =
                NAMES_BEFORE_LETTERS.iter().find(|name| tag.starts_with(**name)).map_or(letters, |name| name.len());
            let (name, argument) = tag.split_at(length);
            if !self.obey(name, argument.trim()) && (1..8).contains(&name.len()) {
                self.left_out.insert(format!("\\{name}"));
            }
        }
    }

    /// Whether the tag is drawn as it is meant.
    fn obey(&mut self, name: &str, argument: &str) -> bool {
        let (style, base, number) = (&mut self.style, &self.base, number(argument));
        let is_on = |default: bool| number.map_or(default, |number| number != 0.0);
        match (name, self.script) {
            ("b", _) => style.bold = number.map_or(base.bold, |weight| weight == 1.0 || weight >= 600.0),
            ("i", _) => style.italic = is_on(base.italic),
            ("u", _) => style.underline = is_on(base.underline),
            // White takes the look's colour only where the line's own does.
            ("c" | "1c", _) => {
                let color = color(argument, 16).map(|[red, green, blue, _]| [red, green, blue, 255]);
                style.color = color.map_or(base.color, |color| unless_white(color).or(base.color.map(|_| color)));
            }
            ("an" | "a", _) => self.alignment = self.alignment.or(alignment(argument, name == "a")),
            ("k" | "K" | "kf" | "ko", _) => {
                let start = self.clock.unwrap_or(self.cue.start);
                self.cue.push_stamp(start);
                self.clock = Some(start + number.unwrap_or(100.0).max(0.0) / 100.0);
            }
            ("kt", _) => self.clock = Some(self.cue.start + number.unwrap_or_default() / 100.0),
            ("p", _) => {
                self.is_drawing = is_on(false);
                return !self.is_drawing;
            }
            ("r", _) => {
                let named = self.script.and_then(|(script, own)| Some(script.style(argument)?.run_in(own)));
                *style = RunStyle { speaker: base.speaker.clone(), ..named.unwrap_or_else(|| base.clone()) };
            }
            ("fn", Some((_, own))) => style.font = own.other_font(argument),
            ("fs", Some((_, own))) if argument.starts_with(['+', '-']) => {
                style.size =
                    own.other_size(own.size * style.size.unwrap_or(1.0) * (1.0 + number.unwrap_or(0.0) as f32 / 10.0));
            }
            ("fs", Some((_, own))) => style.size = number.and_then(|size| own.other_size(size as f32)),
            ("pos" | "move", Some((script, _))) => {
                let mut numbers = argument.trim_matches(['(', ')']).split(',').map(self::number);
                let point = numbers.next().flatten().zip(numbers.next().flatten());
                let point = point.map(|(x, y)| {
                    (Vec2::new(x as f32, y as f32) / script.size).clamp(Vec2::splat(-10.0), Vec2::splat(10.0))
                });
                self.cue.position = self.cue.position.or(point);
                return name == "pos";
            }
            // Lines are wrapped to the look.
            ("q", _) => {}
            _ => return false,
        }
        true
    }

    /// The cue, where a tag of an SRT file has put it.
    pub(super) fn finish(self) -> Cue {
        self.finish_in(None, CANVAS)
    }

    /// The cue in the `region` between its margins, with this `alignment` unless a tag gave another.
    pub(super) fn finish_in(mut self, alignment: Option<Vec2>, mut region: Rect) -> Cue {
        if let Some(point) = self.alignment.or(alignment) {
            // The vertical margin counts only at the edge that the text keeps to.
            region.min.y = if point.y == 0.0 { region.min.y } else { 0.0 };
            region.max.y = if point.y == 1.0 { region.max.y } else { 1.0 };

            position::place(&mut self.cue, point, region);
            self.cue.align =
                [(0.0, Align::Left), (1.0, Align::Right)].into_iter().find(|side| side.0 == point.x).map(|side| side.1);
        }
        if let Some(end) = self.clock {
            self.cue.push_stamp(end);
            self.cue.is_karaoke = true;
            // In karaoke the line's colour is that of sung text, which is the highlight's to give.
            for (_, style) in &mut self.cue.runs {
                style.color.take_if(|color| Some(*color) == self.base.color);
            }
        }
        self.cue.finished()
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e9)
}

/// Reads `&HAABBGGRR`, in which the alpha counts transparency. Without its `H`, it is in this `radix`.
pub(super) fn color(text: &str, radix: u32) -> Option<[u8; 4]> {
    let text = text.trim().trim_matches('&');
    let (digits, radix) = text.strip_prefix(['H', 'h']).map_or((text, radix), |hex| (hex, 16));
    let [red, green, blue, transparency, ..] = i64::from_str_radix(digits, radix).ok()?.to_le_bytes();
    Some([red, green, blue, !transparency])
}

/// The point of a box that an alignment names. ASS numbers them as a keypad; SSA adds 4 for the top and 8 for the middle.
pub(super) fn alignment(text: &str, is_ssa: bool) -> Option<Vec2> {
    let index = text.trim().parse::<u8>().ok()?.checked_sub(1)?;
    let (columns, rows) = if is_ssa { (4, [1.0, 0.0, 0.5]) } else { (3, [1.0, 0.5, 0.0]) };
    Some(Vec2::new(*[0.0, 0.5, 1.0].get(usize::from(index % columns))?, *rows.get(usize::from(index / columns))?))
}
