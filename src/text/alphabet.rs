//! The alphabet that a letter belongs to, from its Unicode properties.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};

/// Unicode keeps an alphabet within an aligned run of this many code points.
const BLOCK: u32 = 128;

/// The characters near `letter` that have its script, case and kind, in Unicode's order. It is one of them.
pub(crate) fn alphabet_of(letter: char) -> impl Iterator<Item = char> {
    let kind = |c| (CodePointMapData::<GeneralCategory>::new().get(c), CodePointMapData::<Script>::new().get(c));
    let (start, own) = (u32::from(letter) / BLOCK * BLOCK, kind(letter));
    (start..start + BLOCK).filter_map(char::from_u32).filter(move |&other| kind(other) == own)
}
