//! The cells of a split-flap board, and the alphabets that they step through.

use std::ops::Range;

use super::pairing::{Cluster, Texts};
use crate::text::alphabet_of;

/// These are seconds: for one flap to fall, from one cell's start to the next one's, and to the last one's at most.
const FLAP: f64 = 0.06;
const STAGGER: f64 = 0.025;
const LONGEST_STAGGER: f64 = 0.5;
/// As many as lie between the ends of the Latin alphabet with its digits.
const MOST_LETTERS: usize = 36;
/// A sign has no place in an alphabet, and comes after so many letters at most.
const BEFORE_SIGN: usize = 6;

/// One place on the board.
pub(super) struct Cell {
    /// Its cluster in the old text and in the new.
    pub(super) clusters: [Option<usize>; 2],
    /// What it shows between those.
    pub(super) letters: Vec<char>,
    /// When it turns, in seconds. It is empty if it does not.
    pub(super) time: Range<f64>,
}

impl Cell {
    /// What it shows at `time`, if that is neither of its clusters, or else the side of the one that it shows.
    pub(super) fn showing(&self, time: f64) -> Result<char, usize> {
        match ((time - self.time.start) / FLAP).round().max(0.0) as usize {
            0 => Err(0),
            fallen => self.letters.get(fallen - 1).copied().ok_or(1),
        }
    }
}

/// The cells of a `region`, line by line, in the new text's logical order.
pub(super) fn cells(texts: &Texts<'_>, region: &[Range<usize>; 2]) -> Vec<Cell> {
    let indices = [0, 1].map(|side| texts.in_visual_order(side, region[side].clone().collect()));
    let lines = [0, 1].map(|side| {
        let line = |&cluster: &usize| texts.clusters[side][cluster].line;
        indices[side].chunk_by(|a, b| line(a) == line(b)).collect::<Vec<_>>()
    });
    let mut cells = Vec::new();
    for line in 0..lines[0].len().max(lines[1].len()) {
        let rows = lines.each_ref().map(|lines| lines.get(line).copied().unwrap_or_default());
        let (columns, first_cell) = (rows[0].len().max(rows[1].len()), cells.len());
        for column in 0..columns {
            let clusters = rows.map(|row| row.get(column).copied());
            let [old, new] = [0, 1].map(|side| {
                let cluster = &texts.clusters[side][clusters[side]?];
                (!cluster.is_blank && cluster.picture_size.is_none()).then_some((side, cluster))
            });
            let turns = old.map(|(_, it)| &it.text) != new.map(|(_, it)| &it.text);
            let has_glyph = |letter: char| {
                let (side, cluster) = new.or(old)?;
                let layout = texts.layouts[side];
                layout.faces[layout.glyphs_of(&layout.characters[cluster.characters.start]).first()?.face as usize]
                    .glyph(letter)
            };
            let first = |it: Option<(usize, &Cluster)>| it.and_then(|(_, it)| it.text.chars().next()).unwrap_or(' ');
            let letters =
                if turns { between(first(old), first(new), |it| has_glyph(it).is_some()) } else { Vec::new() };
            let start = column as f64 * STAGGER.min(LONGEST_STAGGER / columns as f64);
            cells.push(Cell {
                clusters,
                time: start..start + FLAP * f64::from(turns) * (letters.len() + 1) as f64,
                letters,
            });
        }
        cells[first_cell..].sort_by_key(|cell| cell.clusters[1].unwrap_or(usize::MAX));
    }
    cells
}

/// What a cell shows after `from` and before `to`. It turns only forwards, through the letters that its font `has`.
fn between(from: char, to: char, has: impl Fn(char) -> bool) -> Vec<char> {
    let model = [to, from].into_iter().find(|c| c.is_alphabetic()).unwrap_or(if to == ' ' { from } else { to });
    let alike = alphabet_of(model);
    let mut drum: Vec<char> = match model {
        _ if model.is_numeric() && from.is_numeric() && to.is_numeric() => alike.collect(),
        _ if model.is_numeric() => [' '].into_iter().chain(alike).collect(),
        'a'..='z' | 'ß'..='ÿ' => [' '].into_iter().chain('a'..='z').chain('0'..='9').collect(),
        _ if model < '\u{250}' || !model.is_alphabetic() => {
            [' '].into_iter().chain('A'..='Z').chain('0'..='9').collect()
        }
        _ => [' '].into_iter().chain(alike).collect(),
    };
    drum.retain(|&c| c == ' ' || has(c));
    let place = |letter: char| drum.iter().position(|c| c.to_lowercase().eq(letter.to_lowercase()));
    // What is not on the drum comes after all that is.
    let (first, last) = (place(from).map_or(0, |at| at + 1), place(to).unwrap_or(drum.len()));
    let mut letters = if first <= last { drum[first..last].to_vec() } else { [&drum[first..], &drum[..last]].concat() };
    let most = if to == ' ' || to.is_alphanumeric() { MOST_LETTERS } else { BEFORE_SIGN };
    letters.split_off(letters.len().saturating_sub(most))
}
