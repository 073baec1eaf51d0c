//! Options that take a range of frames or of rows.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// `A-B` (inclusive), `A-` or `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) struct NumberRange {
    first: u64,
    /// Without one, the range runs to the end.
    last: Option<u64>,
}

impl NumberRange {
    /// An open range stops before `end`.
    pub(in crate::cli) fn within(self, end: u64) -> RangeInclusive<u64> {
        self.first..=self.last.unwrap_or((end - 1).max(self.first))
    }
}

impl FromStr for NumberRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.trim().parse().map_err(|_| "write whole numbers, such as 10-20, 10- or 10");
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let range = Self { first: number(first)?, last: (!last.is_empty()).then(|| number(last)).transpose()? };
        if range.last.is_some_and(|last| last < range.first) { Err("put the smaller number first") } else { Ok(range) }
    }
}
