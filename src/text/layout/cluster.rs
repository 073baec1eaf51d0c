//! A shaped text before it is broken into lines.

use std::ops::Range;

use glam::Vec2;
use icu_properties::props::Script;

/// One grapheme cluster, shaped but not yet placed.
#[derive(Clone, Debug)]
pub(super) struct Cluster {
    /// Its bytes in the clean text.
    pub(super) bytes: Range<usize>,
    /// The index of its run of the rich text.
    pub(super) run: usize,
    pub(super) face: u16,
    pub(super) kind: Kind,
    pub(super) orientation: Orientation,
    /// Its own script, which for digits and punctuation is `Common`.
    pub(super) script: Script,
    /// Its bidi embedding level: odd is right to left.
    pub(super) level: u8,
    /// In px. The members of a ligature share its advance equally.
    pub(super) advance: f32,
    /// Its glyphs among the text's. Only the first member of a ligature has any.
    pub(super) glyphs: Range<usize>,
    /// Whether it is one shape with the cluster before it, and moves with that.
    pub(super) follows: bool,
    /// Whether no gap may open between it and the cluster before it.
    pub(super) joins_previous: bool,
    pub(super) can_break_before: bool,
    /// Whether Unicode's rules or a dictionary put a word boundary before it.
    pub(super) is_word_boundary: bool,
    /// Whether a counter covers it.
    pub(super) is_tabular: bool,
    /// For a digit that can be counted, an index of the text's `figures`.
    pub(super) figures: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Visible,
    Space,
    Tab,
    /// Seen only at the end of a line.
    SoftHyphen,
    /// A direction mark, a zero-width space or the like.
    Invisible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Orientation {
    /// On the line's baseline, which in a column is on its side.
    Along,
    /// Upright in a column.
    Upright,
    /// Upright in a column, beside its neighbours in one cell.
    Combined,
}

impl Cluster {
    pub(super) fn is_rtl(&self) -> bool {
        self.level % 2 == 1
    }

    pub(super) fn is_white_space(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Tab)
    }
}

/// A glyph of a cluster.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapedGlyph {
    pub(super) id: u32,
    /// Px from the baseline at the left of its cluster, or of the whole ligature.
    pub(super) offset: Vec2,
}

/// A glyph of a reading, which moves with the `cluster` that it stands over.
#[derive(Clone, Copy, Debug)]
pub(super) struct RubyGlyph {
    pub(super) cluster: usize,
    pub(super) face: u16,
    pub(super) glyph: ShapedGlyph,
    /// Px from the base's baseline to the reading's top.
    pub(super) reach: f32,
}

/// The text between two line ends.
#[derive(Clone, Debug)]
pub(super) struct Paragraph {
    pub(super) clusters: Range<usize>,
    pub(super) is_rtl: bool,
    /// The run at its start, which gives an empty paragraph its height.
    pub(super) run: usize,
}

/// All clusters of a text, in logical order.
#[derive(Debug, Default)]
pub(super) struct Shaped {
    pub(super) clusters: Vec<Cluster>,
    pub(super) glyphs: Vec<ShapedGlyph>,
    pub(super) paragraphs: Vec<Paragraph>,
    /// In the order of their clusters.
    pub(super) ruby: Vec<RubyGlyph>,
    /// The glyphs of the digits from 0 to 9, for each font and script that a counter has.
    pub(super) figures: Vec<[u32; 10]>,
}

impl Shaped {
    pub(super) fn ruby_of(&self, clusters: Range<usize>) -> &[RubyGlyph] {
        let at = |cluster: usize| self.ruby.partition_point(|glyph| glyph.cluster < cluster);
        &self.ruby[at(clusters.start)..at(clusters.end)]
    }

    /// The px that the readings of some clusters take above their baseline, if they have any.
    pub(super) fn ruby_reach(&self, clusters: Range<usize>) -> Option<f32> {
        self.ruby_of(clusters).iter().map(|glyph| glyph.reach).reduce(f32::max)
    }
}

/// Whether the script tells anything of the language, as that of digits, punctuation and marks does not.
pub(super) fn is_specific(script: Script) -> bool {
    !matches!(script, Script::Common | Script::Inherited | Script::Unknown)
}
