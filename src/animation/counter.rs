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
    let (steps, value, place) = (steps_of(number, column, most_steps), number.value as f64, column.place as f64);
    if steps == 0 || number.value / column.place > most_steps {
        return share * steps as f64;
    }
    // A wheel is half way to its next digit when the one below is half way from 9 to 0, so no reading is too high.
    let lead = carry_lead(number, most_steps);
    let (position, end) = ((value * share + lead) / place, (value + lead) / place);
    let step = position.round().clamp(1.0, steps as f64);
    let width = (value / place * SHORTEST_ROLL * FASTEST_WHEEL / most_steps as f64).clamp(place.recip(), 1.0);
    let width = width.min(2.0 * (end - step)).max(f64::EPSILON);
    let roll = ((position - step) / width + 0.5).clamp(0.0, 1.0);
    step - 1.0 + if width < 1.0 { f64::from(Easing::CUBIC.apply(roll as f32)) } else { roll }
}

/// The steps that a wheel takes in the whole count.
fn steps_of(number: &Number, column: Column, most_steps: u64) -> u64 {
    let steps = number.value / column.place;
    if steps <= most_steps {
        return steps;
    }
    // It leaves out whole turns, and so still lands on its digit. Lower wheels stay the faster ones.
    let turns = most_steps / column.radix + u64::from((steps / most_steps).ilog10().min(2));
    (turns * column.radix + steps % column.radix).min(steps)
}

/// By how many units of the last digit a carry comes before its exact value, in the wheels that leave out no turn.
fn carry_lead(number: &Number, most_steps: u64) -> f64 {
    let fast = number.columns.iter().filter(|column| number.value / column.place > most_steps);
    let Some(&fast) = fast.max_by_key(|column| column.place) else { return 0.5 };
    let (place, steps) = (fast.place * fast.radix, steps_of(number, fast, most_steps));
    // The last carry waits until the highest of the other wheels has passed its last 9.
    let passed = ((steps - steps % fast.radix) as f64 - 0.5) / steps as f64;
    (0.5 * place as f64).min((number.value - number.value % place) as f64 - number.value as f64 * passed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(value: u64) -> Number {
        let column = |power| Column { place: 10u64.pow(power), radix: 10, is_digit: true, is_optional: false };
        let columns = (0..=value.ilog10()).rev().map(column).collect();
        Number { characters: 0..0, columns, value, unit: 1, is_clock: false, zero: '0' }
    }

    #[test]
    fn the_nearest_digits_of_an_odometer_never_read_above_its_value() {
        for value in (1..3_000).chain([425_075, 1_284_500, 1_000_000, 9_999_999]) {
            let number = number(value);
            // The wheels below the first that leaves out turns are only seen to spin.
            let is_read = |column: &&Column| value / column.place / 10 <= 48;
            let read = |share: f64| -> u64 {
                let digit = |column| wheel_position(&number, column, share, 48).round() as u64 % 10;
                number.columns.iter().filter(is_read).map(|&column| digit(column) * column.place).sum()
            };
            let last_place = number.columns.iter().rfind(is_read).unwrap().place;
            assert_eq!((read(0.0), read(1.0)), (0, value - value % last_place), "{value}");
            assert!((0..200).all(|step| read(f64::from(step) / 200.0 + 1e-9) <= value), "{value}");
        }
    }
}
