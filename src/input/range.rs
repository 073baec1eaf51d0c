//! The one wording for a number that is out of range.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Error, Result};

/// Refuses a `value` of `field` that is outside `range`, or is NaN.
pub(crate) fn check_range<T: PartialOrd + Display>(field: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::input(format!("`{field}` cannot be {value}"))
        .with_help(format!("use a number from {} to {}", range.start(), range.end()))
        .within(field))
}
