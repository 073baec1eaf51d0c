//! PNG's row filters, as far as we use them.

/// What is subtracted from each byte of a row, numbered as in the file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Filter {
    #[default]
    None = 0,
    /// The pixel to the left.
    Sub = 1,
    /// The pixel above.
    Up = 2,
}
