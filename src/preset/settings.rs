//! The fields of a preset other than its tracks and its parameters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Grouping, Phase, Pieces, TrackOptions, WrapMode, schema};
use crate::input::check_range;
use crate::{Error, Result};

macro_rules! preset_settings {
    ($(#[doc = $doc:literal] $field:ident: $type:ty,)*) => {
        /// A preset's fields other than its tracks and its parameters. One that is `None` has the default named here.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[schemars(deny_unknown_fields, transform = schema::allow_parameters)]
        #[non_exhaustive]
        pub struct PresetSettings {
            $(
                #[doc = $doc]
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )*
        }

        impl PresetSettings {
            /// The fields' names in a file.
            pub(super) const KEYS: &[&str] = &[$(stringify!($field)),*];
        }
    };
}

preset_settings! {
    /// For people.
    name: String,
    /// For people: one line.
    description: String,
    /// For people: words to find it by, such as `light` or `playful`.
    tags: Vec<String>,
    /// Whether it is an entrance, a loop or an exit. Default: that of the slot that it is put in, or `in`.
    phase: Phase,
    /// Whether a character is unseen until its first track starts. Default: true for an entrance.
    reveal: bool,
    /// For its player. Default: `loop` for a loop, else `normal`.
    wrap_mode: WrapMode,
    /// The rate at which `character_delay_frames` is counted. Default: 30.
    frame_rate: f64,
    /// The font size for which px values are written. At other sizes they are scaled. Default: they never are.
    reference_size: f32,
    /// Seeds all randomness. Default: 0.
    seed: u64,
    /// 2 plays it twice as fast. Default: 1.
    speed: f64,
    /// Stretches a counter to so many seconds. With 0, its numbers run in real time. Default: its tracks' length.
    count_duration: f64,
    /// Plays it backwards, which makes an entrance an exit. Default: false.
    reverse: bool,
    /// The box in which the pivot lies, so that a word or a line turns as one piece. Default: `character`.
    pivot_group: Grouping,
    /// Puts the pivot on the baseline, whatever its y. Default: false.
    pivot_on_baseline: bool,
    /// Clips each character to this box at rest, while the preset moves it. Default: no mask.
    mask: Grouping,
    /// Swaps left and right in its motion, in paragraphs that read from right to left. Default: false.
    mirror_rtl: bool,
    /// Turns its motion a quarter clockwise in vertical text. Default: true with mirror_rtl or a mask.
    turn_vertical: bool,
    /// Cuts the text into pieces, which its tracks then move. Default: it stays whole.
    pieces: Pieces,
    /// Values for the fields that a track leaves out.
    defaults: TrackOptions,
}

impl PresetSettings {
    /// The slowest and the fastest `speed`.
    pub(super) const SPEEDS: [f64; 2] = [0.01, 100.0];

    pub(super) fn check(&self) -> Result<()> {
        check_range("frame_rate", self.frame_rate.unwrap_or(30.0), 0.01..=100_000.0)?;
        check_range("reference_size", self.reference_size.unwrap_or(1.0), 0.01..=crate::limits::FONT_SIZE)?;
        check_range("speed", self.speed.unwrap_or(1.0), Self::SPEEDS[0]..=Self::SPEEDS[1])?;
        self.pieces.iter().try_for_each(Pieces::check).map_err(|error| error.within("pieces"))?;
        check_range("count_duration", self.count_duration.unwrap_or(0.0), 0.0..=crate::limits::SECONDS)?;
        let Some(defaults) = &self.defaults else { return Ok(()) };
        let checked = match [("id", &defaults.id), ("name", &defaults.name)].iter().find(|(_, text)| text.is_some()) {
            Some((field, _)) => Err(Error::input(format!("`{field}` cannot be a default"))
                .with_help("put it on a track")
                .within(*field)),
            None => super::resolve::check_options(defaults),
        };
        checked.map_err(|error| error.within("defaults"))
    }
}
