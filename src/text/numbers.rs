//! Finds the numbers in a text, and the form in which each is written.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use crate::{Character, limits};

const DECIMAL_MARKS: &str = ".,\u{66b}．";
const GROUP_MARKS: &str = ",.'’\u{66c}，\u{a0}\u{202f}\u{2009} ";
const CLOCK_MARKS: &str = ":：";

/// A number as it is written, such as `1,284.5` or `10:00`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Number {
    pub(crate) characters: Range<usize>,
    /// One for each of its characters.
    pub(crate) columns: Vec<Column>,
    /// In units of its last digit.
    pub(crate) value: u64,
    /// How many of those make 1, or a clock's second.
    pub(crate) unit: u64,
    pub(crate) is_clock: bool,
    /// The zero of its script.
    pub(crate) zero: char,
}

/// A digit, or a separator, which has the place of the digit before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) place: u64,
    /// 6 for a clock's tens of minutes and of seconds.
    pub(crate) radix: u64,
    pub(crate) is_digit: bool,
    /// Whether it is blank while it would be a leading zero.
    pub(crate) is_optional: bool,
}

/// The zero of a decimal digit's script, and the digit's value.
pub(super) fn digit(text: &str) -> Option<(char, u32)> {
    let is_digit = |c: char| CodePointMapData::<GeneralCategory>::new().get(c) == GeneralCategory::DecimalNumber;
    let mut letters = text.chars();
    let code = u32::from(letters.next().filter(|&c| is_digit(c) && letters.next().is_none())?);
    // Unicode keeps each script's ten digits in a row, though one row may follow another.
    let value = (1..=code).take_while(|back| char::from_u32(code - back).is_some_and(is_digit)).count() as u32 % 10;
    Some((char::from_u32(code - value)?, value))
}

/// A run of digits, and the separator before it.
struct Field {
    digits: Range<usize>,
    mark: Option<char>,
}

/// The numbers among `characters` whose digits are all `included`.
pub(crate) fn find_numbers(characters: &[Character], included: impl Fn(usize) -> bool) -> Vec<Number> {
    let (mut numbers, mut at) = (Vec::new(), 0);
    while at < characters.len() {
        let Some((zero, _)) = digit(&characters[at].text).filter(|_| included(at)) else {
            at += 1;
            continue;
        };
        let line = characters[at].line;
        let is_digit = |&index: &usize| {
            let own = characters.get(index).filter(|it| it.line == line).and_then(|it| digit(&it.text));
            own.is_some_and(|(own, _)| own == zero) && included(index)
        };
        let run = |start: usize| start..start + (start..).take_while(is_digit).count();
        let mut fields = vec![Field { digits: run(at), mark: None }];
        at = fields[0].digits.end;
        while let Some(mark) = characters.get(at).and_then(|it| it.text.parse::<char>().ok()) {
            let (digits, before) = (run(at + 1), &fields[fields.len() - 1]);
            let is_mark = [DECIMAL_MARKS, GROUP_MARKS, CLOCK_MARKS].iter().any(|marks| marks.contains(mark));
            let is_group = digits.len() == 3 && before.digits.len() <= 3 && before.mark.is_none_or(|it| it == mark);
            if !is_mark || digits.is_empty() || mark.is_whitespace() && !is_group {
                break;
            }
            at = digits.end;
            fields.push(Field { digits, mark: Some(mark) });
        }
        let before = |back: usize| {
            fields[0].digits.start.checked_sub(back).map(|it| &characters[it]).filter(|it| it.line == line)
        };
        let is = |back: usize, test: fn(char) -> bool| before(back).is_some_and(|it| it.text.starts_with(test));
        // Such as in `Q3` or `CO2`, but not in `x2`.
        if fields.len() == 1 && fields[0].digits.len() <= 2 && is(1, |c| c.is_ascii_alphabetic() && c != 'x') {
            continue;
        }
        let is_fraction = fields.len() == 1 && is(1, |c| c == '.') && !is(2, |c| c.is_alphanumeric() || c == '.');
        match Number::of(characters, &fields, zero) {
            Some(number) if is_fraction => numbers.push(number.into_fraction()),
            Some(number) => numbers.push(number),
            // A date, a version or a list is several numbers.
            None => numbers.extend(fields.chunks(1).filter_map(|field| Number::of(characters, field, zero))),
        }
    }
    numbers
}

impl Number {
    /// For digits that follow a decimal point with nothing before it.
    fn into_fraction(mut self) -> Self {
        self.columns.iter_mut().for_each(|column| column.is_optional = false);
        Self { unit: 10u64.pow(self.columns.len() as u32), ..self }
    }

    fn of(characters: &[Character], fields: &[Field], zero: char) -> Option<Self> {
        let value_at = |index: usize| digit(&characters[index].text).map_or(0, |(_, value)| u64::from(value));
        let (first, last) = (&fields[0], &fields[fields.len() - 1]);
        if fields.iter().map(|field| field.digits.len()).sum::<usize>() > limits::NUMBER_DIGITS {
            return None;
        }
        let is_padded = value_at(first.digits.start) == 0;
        let are_groups = |fields: &[Field]| {
            let is_group = |field: &Field| field.mark == fields[1].mark && (2..=3).contains(&field.digits.len());
            let is_marked = fields[1].mark.is_some_and(|mark| GROUP_MARKS.contains(mark));
            is_marked
                && first.digits.len() <= 3
                && fields[1..].iter().all(is_group)
                && fields[fields.len() - 1].digits.len() == 3
        };
        let is_clock = |fields: &[Field]| {
            let is_sixtieth = |field: &Field| {
                field.mark.is_some_and(|mark| CLOCK_MARKS.contains(mark))
                    && field.digits.len() == 2
                    && value_at(field.digits.start) < 6
            };
            (2..=3).contains(&fields.len()) && fields[1..].iter().all(is_sixtieth)
        };
        let is_whole = |fields: &[Field]| fields.len() == 1 || is_clock(fields) || are_groups(fields);
        // `0,125` and `3.142` have decimals, but `1,284` and `1.284 €` have thousands.
        let is_in_euros = characters[last.digits.end..].iter().take(2).any(|it| &*it.text == "€");
        let prefers_decimals = fields.len() == 2 && (is_padded || last.mark == Some('.') && !is_in_euros);
        let may_have_decimals = matches!(fields, [.., before, last]
            if last.mark.is_some_and(|mark| DECIMAL_MARKS.contains(mark)) && before.mark != last.mark);
        let has_decimals = may_have_decimals && (prefers_decimals || !is_whole(fields));
        let whole = Some(&fields[..fields.len() - usize::from(has_decimals)]).filter(|whole| is_whole(whole))?;

        let (is_clock, unit) = (is_clock(whole), if has_decimals { 10u64.pow(last.digits.len() as u32) } else { 1 });
        let (mut columns, mut value, mut place) = (Vec::new(), 0, 1);
        for (index, field) in fields.iter().enumerate().rev() {
            for at in field.digits.clone().rev() {
                let is_tens_of_sixty = is_clock && (1..whole.len()).contains(&index) && at == field.digits.start;
                let column = Column {
                    place,
                    radix: if is_tens_of_sixty { 6 } else { 10 },
                    is_digit: true,
                    is_optional: place > unit && !is_clock && !is_padded,
                };
                if at + 1 == field.digits.end && index + 1 < fields.len() {
                    columns.push(Column { is_digit: false, ..column });
                }
                columns.push(column);
                value += value_at(at) * place;
                place *= column.radix;
            }
        }
        columns.reverse();
        Some(Self { characters: first.digits.start..last.digits.end, columns, value, unit, is_clock, zero })
    }
}
