//! The ways to store transparency.

use std::str::FromStr;

use crate::input::names;
use crate::{Error, Result};

/// How a file or a buffer stores transparency. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Colours are left as they are, beside their alpha. Nearly every program expects this.
    #[default]
    Straight,
    /// Colours are multiplied by their alpha, as if matted with black. Most GPUs and compositors want this.
    Premultiplied,
    /// An opaque picture of twice the width: the straight colours on the left, and the alpha as grey on the right.
    /// Only an [`Export`](crate::Export) writes it.
    Matte,
}

impl FromStr for AlphaMode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let modes = [("straight", Self::Straight), ("premultiplied", Self::Premultiplied), ("matte", Self::Matte)];
        names::choose("alpha mode", name, modes)
    }
}
