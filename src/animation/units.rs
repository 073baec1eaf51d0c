//! Counting a text's units, selecting some, and ranking them.

use super::random::{self, Stream};
use crate::Character;
use crate::preset::{Order, Selection, Unit};

/// Each character's unit. They count up from 0 with no gaps, and only `all` reaches across layers.
pub(super) fn number(characters: &[Character], unit: Unit) -> Vec<u32> {
    let mut numbers = Vec::with_capacity(characters.len());
    for layer in characters.chunk_by(|a, b| a.layer == b.layer || unit == Unit::All) {
        let (mut index, mut last) = (numbers.last().map_or(0, |last| last + 1), None);
        numbers.extend(layer.iter().enumerate().map(|(position, character)| {
            let key = match unit {
                Unit::Letter | Unit::Word if character.is_white_space => return index,
                Unit::Character | Unit::Letter => position as u32,
                Unit::Word => character.word,
                Unit::Line => character.line,
                Unit::All => 0,
            };
            index += u32::from(last.replace(key).is_some_and(|last| last != key));
            index
        }));
    }
    numbers
}

/// Each unit's width in ems, without its white space.
pub(super) fn widths(characters: &[Character], unit_of: &[u32]) -> Vec<f64> {
    /// That of a space.
    const NARROWEST: f64 = 0.25;
    let mut widths = vec![0.0; unit_of.last().map_or(0, |last| *last as usize + 1)];
    for (character, &unit) in characters.iter().zip(unit_of).filter(|(character, _)| !character.is_white_space) {
        widths[unit as usize] += f64::from(character.advance() / character.font_size);
    }
    widths.into_iter().map(|width| width.max(NARROWEST)).collect()
}

/// Whether each of `count` units is selected.
pub(super) fn select(selection: Selection, count: usize, seed: u64) -> Vec<bool> {
    match selection {
        Selection::All => vec![true; count],
        Selection::Interval { first, every } => {
            (0..count).map(|unit| unit >= first && (unit - first).is_multiple_of(every)).collect()
        }
        Selection::Random { share } => {
            let wanted = (share * count as f64 + 0.5 + 1e-9) as u32;
            random::shuffle(Stream::Selection.of(seed), count).into_iter().map(|place| place < wanted).collect()
        }
    }
}

/// The rank of each of `count` units in the order of starting.
pub(super) fn rank(order: Order, count: usize, seed: u64) -> Vec<u32> {
    let (units, last) = (0..count as u32, (count as u32).saturating_sub(1));
    let from_center = |unit: u32| (2 * unit).abs_diff(last) / 2;
    match order {
        Order::Forward => units.collect(),
        Order::Reverse => units.rev().collect(),
        Order::CenterOut => units.map(from_center).collect(),
        Order::EdgesIn => units.map(|unit| from_center(0) - from_center(unit)).collect(),
        Order::Random => random::shuffle(Stream::Order.of(seed), count),
    }
}
