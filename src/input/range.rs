//! The one wording for a number that is out of range.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

use crate::{Error, Result};

/// A number that takes more characters than this is written with an exponent.
const LONGEST_PLAIN_NUMBER: usize = 20;

/// Refuses a `value` of `field` that is outside `range`, or is NaN.
pub(crate) fn check_range<T: PartialOrd + Display + Debug>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let plain = value.to_string();
    let value = if plain.len() > LONGEST_PLAIN_NUMBER { format!("{value:?}") } else { plain };
    Err(Error::input(format!("`{field}` cannot be {value}"))
        .with_help(format!("use a number from {} to {}", range.start(), range.end()))
        .within(field))
}
