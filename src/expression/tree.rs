//! A parsed expression.

use std::ops::BitOr;

use super::functions::{Function, Kernel};

/// A name that stands for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variable {
    Time,
    Progress,
    Index,
    Count,
    X,
    Y,
    Width,
    Height,
    Level,
    Bass,
    Mid,
    Treble,
    Beat,
}

pub(super) const VARIABLES: [(&str, Variable, Reads); 13] = [
    ("time", Variable::Time, Reads::TIME),
    ("t", Variable::Progress, Reads::PROGRESS),
    ("index", Variable::Index, Reads::INDEX),
    ("count", Variable::Count, Reads::SETTINGS),
    ("x", Variable::X, Reads::PLACE),
    ("y", Variable::Y, Reads::PLACE),
    ("width", Variable::Width, Reads::SIZE),
    ("height", Variable::Height, Reads::SIZE),
    ("level", Variable::Level, Reads::SOUND),
    ("bass", Variable::Bass, Reads::SOUND),
    ("mid", Variable::Mid, Reads::SOUND),
    ("treble", Variable::Treble, Reads::SOUND),
    ("beat", Variable::Beat, Reads::SOUND),
];

/// The kinds of input that an expression depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reads(u8);

impl Reads {
    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const TIME: Self = Self(1);
    pub(crate) const PROGRESS: Self = Self(2);
    pub(crate) const SOUND: Self = Self(4);
    const INDEX: Self = Self(8);
    const PLACE: Self = Self(16);
    const SIZE: Self = Self(32);
    /// The count of units, or a seed.
    const SETTINGS: Self = Self(64);

    /// What takes [`Places`](super::Places).
    pub(crate) const GEOMETRY: Self = Self(Self::PLACE.0 | Self::SIZE.0);
    /// What differs even between units that run together.
    pub(crate) const IDENTITY: Self = Self(Self::INDEX.0 | Self::PLACE.0);
    /// What may differ from unit to unit.
    pub(super) const UNIT: Self = Self(Self::PROGRESS.0 | Self::IDENTITY.0);
    /// What differs from frame to frame.
    pub(crate) const CHANGE: Self = Self(Self::TIME.0 | Self::PROGRESS.0 | Self::SOUND.0);

    pub(crate) fn any(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Reads> for Reads {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::NOTHING, Self::bitor)
    }
}

#[derive(Debug)]
pub(super) enum Operation {
    Number(f64),
    Variable(Variable),
    /// The unit's own random number. Each in an expression has another ordinal.
    Draw(u64),
    Band,
    Call(Kernel),
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) operation: Operation,
    pub(super) arguments: Vec<Node>,
    /// With what its arguments read.
    pub(super) reads: Reads,
    /// The nodes on the longest way down from it, which is how deep evaluation recurses.
    pub(super) height: usize,
}

impl Node {
    pub(super) fn new(operation: Operation, own: Reads, arguments: Vec<Self>) -> Self {
        let reads = own | arguments.iter().map(|argument| argument.reads).collect();
        let height = 1 + arguments.iter().map(|argument| argument.height).max().unwrap_or(0);
        Self { operation, arguments, reads, height }
    }

    pub(super) fn number(value: f64) -> Self {
        Self::new(Operation::Number(value), Reads::NOTHING, Vec::new())
    }

    pub(super) fn draw(ordinal: u64) -> Self {
        Self::new(Operation::Draw(ordinal), Reads::INDEX, Vec::new())
    }

    /// A call of constants is worked out now.
    pub(super) fn call(function: &Function, arguments: Vec<Self>) -> Self {
        let own = if function.is_seeded { Reads::SETTINGS } else { Reads::NOTHING };
        let call = Self::new(Operation::Call(function.kernel), own, arguments);
        if call.reads != Reads::NOTHING {
            return call;
        }
        let [mut first, second, third] =
            [0, 1, 2].map(|index| [call.arguments.get(index).and_then(Self::constant).unwrap_or(0.0)]);
        match function.kernel {
            Kernel::Unary(apply) => apply(0, &mut first),
            Kernel::Binary(apply) => apply(0, &mut first, &second),
            Kernel::Ternary(apply) => apply(0, &mut first, &second, &third),
        }
        Self::number(first[0])
    }

    pub(super) fn constant(&self) -> Option<f64> {
        if let Operation::Number(value) = self.operation { Some(value) } else { None }
    }

    /// How many nodes it has.
    pub(super) fn size(&self) -> usize {
        1 + self.arguments.iter().map(Self::size).sum::<usize>()
    }
}
