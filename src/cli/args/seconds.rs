//! Options that take a time.

/// Its range is checked where it is used.
pub(in crate::cli) fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "write a number of seconds with no unit, such as 2.5")
}
