//! The choices that a preset and its tracks make by name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! modes {
    ($($mode:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        $mode
    )*};
}

modes! {
    /// The part of a title's life that a preset is for.
    pub enum Phase {
        /// An entrance.
        #[default]
        In,
        /// Runs while the text is shown.
        Loop,
        /// An exit.
        Out,
    }

    /// What a player does at the end of a clip.
    pub enum WrapMode {
        /// Plays forwards.
        #[default]
        Normal,
        /// Plays backwards.
        Reverse,
        /// Plays forwards, again and again.
        Loop,
        /// Plays backwards, again and again.
        LoopReverse,
        /// Plays forwards and backwards in turn.
        PingPong,
        /// Plays backwards and forwards in turn.
        PingPongReverse,
    }

    /// How a track's value v, at weight w, combines with the base that earlier tracks left.
    pub enum BlendMode {
        /// mix(identity, v, w): the base is dropped.
        #[default]
        Override,
        /// mix(base, v, w).
        CrossFade,
        /// base + w·v.
        Additive,
        /// base × (1 + w·(v − 1)).
        Multiply,
    }

    /// The pieces of text that a track counts, selects and staggers.
    pub enum Unit {
        /// Every grapheme cluster, spaces too.
        #[default]
        Character,
        /// Every character but white space, which goes with the letter before it.
        Letter,
        /// Words, with their punctuation.
        Word,
        /// Lines, as they are laid out.
        Line,
        /// The whole text as one.
        All,
    }

    /// The order in which units start.
    pub enum Order {
        /// In reading order.
        #[default]
        Forward,
        /// From the last to the first.
        Reverse,
        /// From the middle to both ends.
        CenterOut,
        /// From both ends to the middle.
        EdgesIn,
        /// In a seeded shuffle.
        Random,
    }

    /// Which units a track selects.
    pub enum ApplicationMode {
        /// All of them.
        #[default]
        PerCharacter,
        /// One in every `application_interval`.
        Interval,
        /// A seeded choice of `random_probability` of them.
        Random,
    }

    /// What sets the time between units.
    pub enum TimingMode {
        /// The delay alone, so a longer text takes longer.
        #[default]
        PerCharacterDuration,
        /// Units start closer together if they must, to finish within `total_text_duration`.
        TotalDuration,
        /// The duration and the delay are for each em of a unit's width. All speeds up to fit any `total_text_duration`.
        PerEmDuration,
    }

    /// Whether a track runs for ever.
    pub enum LoopMode {
        /// It runs once.
        #[default]
        None,
        /// It starts again at its end.
        Repeat,
        /// It runs there and back.
        PingPong,
    }

    /// Whether a track applies its first value before a unit starts, and its last after the unit ends.
    pub enum FillMode {
        /// `forwards` where it would otherwise hide an earlier track of its type, and else `both`.
        #[default]
        Auto,
        /// Before and after.
        Both,
        /// Only after.
        Forwards,
        /// Only before.
        Backwards,
        /// Neither.
        None,
    }

    /// How a number shows a value between two of its steps.
    pub enum CountMode {
        /// The nearest step. A clock shows the last that has passed.
        #[default]
        Nearest,
        /// The step above, as a countdown does.
        Up,
        /// Its digits roll, as an odometer's do.
        Roll,
    }

    /// The box, at rest, that a pivot, a mask, a wipe or a shine is measured in.
    pub enum Grouping {
        /// Each character's own cell.
        #[default]
        Character,
        /// Its word.
        Word,
        /// Its line.
        Line,
        /// The whole text.
        Block,
        /// Whatever `unit` is.
        Unit,
    }

    /// How a range's weight runs from its start to its end.
    pub enum RangeShape {
        /// Full inside, none outside.
        #[default]
        Square,
        /// None before the start, rising to full from the end on.
        RampUp,
        /// Full before the start, falling to none from the end on.
        RampDown,
        /// Up to full in the middle and down again, in straight lines.
        Triangle,
        /// The same, as half an ellipse.
        Round,
        /// The same, as a bell.
        Smooth,
        /// Full at `center` and none from `radius` on, by each unit's place in the block and not by its order.
        Circle,
    }

    /// How a range's weight w combines with the weight a of the ranges before it.
    pub enum RangeMode {
        /// a + w: what either selects.
        #[default]
        Add,
        /// a × (1 − w): what this one leaves out.
        Subtract,
        /// a × w: what both select.
        Intersect,
        /// The smaller of the two.
        Min,
        /// The larger of the two.
        Max,
        /// |a − w|: what only one selects.
        Difference,
    }

    /// What a range is measured in.
    pub enum RangeUnits {
        /// Fractions of the text. A circle's radius is a fraction of the block's longer side.
        #[default]
        Fraction,
        /// The track's units: 0 to 2 is the first two.
        Index,
        /// Font sizes, for a circle's radius.
        Em,
    }
}

impl Phase {
    /// What it becomes when it is played backwards.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::In => Self::Out,
            Self::Loop => Self::Loop,
            Self::Out => Self::In,
        }
    }
}
