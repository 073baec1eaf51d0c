//! What each digit of a number shows while the number is counted.

use super::AnimationFrameData;
use super::settings::FASTEST_WHEEL;
use crate::curve::Easing;
use crate::preset::CountMode;
use crate::text::{Column, Number};

/// A wheel takes at least so many seconds to roll on, where its carry would be too quick to see.
const SHORTEST_ROLL: f64 = 0.3;
/// A countdown from a greater number does not run in real time, and takes [`QUICK_COUNTDOWN`] seconds.
const LONGEST_COUNTDOWN: f64 = 100.0;
const QUICK_COUNTDOWN: f64 = 3.0;

/// One column of a number at one time. `None` is a blank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) digit: Option<u8>,
    pub(crate) next: u8,
    /// How far `next` has rolled in, from 0 to 1.
    pub(crate) roll: f32,
}

impl Figure {
    /// How much room it needs, from 0 to 1.
    pub(crate) fn presence(self) -> f32 {
        if self.digit.is_some() { 1.0 } else { Easing::CUBIC.apply(2.5 * self.roll) }
    }
}

/// The seconds in which `numbers` run down in real time.
pub(super) fn countdown_seconds(numbers: &[Number]) -> f64 {
    let seconds = |number: &Number| {
        let own = number.value as f64 / number.unit as f64;
        if number.is_clock || own <= LONGEST_COUNTDOWN { own } else { QUICK_COUNTDOWN }
    };
    numbers
        .iter()
        .map(seconds)
        .reduce(f64::max)
        .filter(|&seconds| seconds > 0.0)
        .unwrap_or(1.0)
        .min(crate::limits::SECONDS)
}

impl AnimationFrameData {
    /// What `number` reads, in units of its last digit.
    pub(crate) fn reading(&self, number: &Number) -> u64 {
        if self.count >= 1.0 {
            return number.value;
        }
        // `count` is single precision, so a value that should be whole may be just beside it.
        let (value, slack) = (number.value as f64 * f64::from(self.count), (number.value as f64 * 2e-7).min(0.25));
        let whole = match self.settings.count.mode {
            CountMode::Up => (value - slack).ceil(),
            _ if number.is_clock => (value + slack).floor(),
            _ => value.round(),
        };
        (whole as u64).min(number.value)
    }

    /// The digit that a `column` of `number` reads, unless it is blank.
    pub(crate) fn digit(&self, number: &Number, column: Column) -> Option<u8> {
        digit_after(self.reading(number) / column.place, column)
    }

    /// What a `column` of `number` shows.
    pub(crate) fn figure(&self, number: &Number, column: Column) -> Figure {
        if self.settings.count.mode != CountMode::Roll || self.count >= 1.0 {
            return Figure { digit: self.digit(number, column), next: 0, roll: 0.0 };
        }
        let position = wheel_position(number, column, self.count.into(), self.settings.count.most_steps.into());
        let steps = position as u64;
        Figure {
            digit: digit_after(steps, column),
            next: ((steps + 1) % column.radix) as u8,
            roll: position.fract() as f32,
        }
    }
}

fn digit_after(steps: u64, column: Column) -> Option<u8> {
    (steps > 0 || !column.is_optional).then_some((steps % column.radix) as u8)
}

/// The steps that a wheel has taken when the count is at `share`.
fn wheel_position(number: &Number, column: Column, share: f64, most_steps: u64) -> f64 {
    let steps = number.value / column.place;
    if steps > most_steps {
        // It leaves out whole turns, and so still lands on its digit. Lower wheels stay the faster ones.
        let turns = most_steps / column.radix + u64::from((steps / most_steps).ilog10().min(2));
        return share * (turns * column.radix + steps % column.radix).min(steps) as f64;
    }
    let exact = number.value as f64 / column.place as f64;
    // A wheel rolls while the last one passes from 9 to 0.
    let carry = (exact * SHORTEST_ROLL * FASTEST_WHEEL / most_steps as f64).clamp((column.place as f64).recip(), 1.0);
    let roll = ((exact * share).fract() - 1.0) / carry + 1.0;
    let roll = if carry < 1.0 { f64::from(Easing::CUBIC.apply(roll as f32)) } else { roll };
    ((exact * share).floor() + roll).min(steps as f64)
}
