//! A look's style for a speaker or for some keywords.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cue::RunStyle;
use crate::input::check_range;
use crate::preset::Phase;
use crate::scene::spec::PresetList;
use crate::text::style::{CssList, CssValue, FontName};
use crate::{Anchor, Color, Error, Result};

/// The longest emoji sequences have about 35.
const EMOJI_BYTES: usize = 128;

/// How the text that it matches departs from the look's style.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StyleRule {
    /// A speaker's name, or a word or a phrase, or a list of them, in any case. A * at the end stands for any ending.
    #[serde(rename = "match")]
    pub(super) patterns: CssList<Pattern>,
    /// The text's colour.
    pub(super) color: Option<Color>,
    /// Its colour while it is spoken. Without one, a keyword keeps its own, and a speaker has the highlight's.
    pub(super) highlight_color: Option<Color>,
    /// A factor on the font size.
    size: Option<f32>,
    /// A font file or an installed family.
    pub(super) font: Option<String>,
    bold: bool,
    italic: bool,
    underline: bool,
    /// An entrance, which plays when the text is spoken, or a loop.
    pub(super) preset: PresetList,
    /// What follows a keyword.
    pub(super) emoji: Option<String>,
    /// Where in the safe area a speaker's cues stand.
    pub(super) anchor: Option<Anchor>,
}

/// What a rule matches.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pattern {
    /// With their case folded.
    letters: Vec<char>,
    is_prefix: bool,
}

impl CssValue for Pattern {
    const EXAMPLE: &'static str = "money";
    const SPLITS_AT_COMMAS: bool = false;

    fn parse(text: &str) -> Result<Self> {
        let stem = text.strip_suffix('*');
        let words: Vec<&str> = stem.unwrap_or(text).split_whitespace().collect();
        Ok(Self { letters: words.join(" ").chars().map(folded).collect(), is_prefix: stem.is_some() })
    }
}

impl Pattern {
    /// The length in bytes of the start of `text` that it matches, and whether a word may go on from there.
    pub(super) fn find_at_start(&self, text: &str) -> Option<(usize, bool)> {
        let mut rest = text.chars();
        let is_found = self.letters.iter().all(|&letter| rest.next().map(folded) == Some(letter));
        is_found.then(|| (text.len() - rest.as_str().len(), self.is_prefix))
    }

    pub(super) fn matches(&self, name: &str) -> bool {
        self.find_at_start(name).is_some_and(|(length, is_prefix)| is_prefix || length == name.len())
    }
}

fn folded(c: char) -> char {
    match c {
        '’' => '\'',
        'ı' => 'i',
        'ς' => 'σ',
        _ if c.is_whitespace() => ' ',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

impl StyleRule {
    /// This rule for another `pattern`, with a `color` and an `emoji` in place of its own where they are given.
    #[cfg(feature = "cli")]
    pub(super) fn matching(&self, pattern: &str, color: Option<Color>, emoji: Option<&str>) -> Result<Self> {
        Ok(Self {
            patterns: CssList::parse(vec![pattern.to_owned()])?,
            color: color.or(self.color),
            emoji: emoji.map(str::to_owned).or_else(|| self.emoji.clone()),
            ..self.clone()
        })
    }

    pub(super) fn check(&self, is_for_speaker: bool) -> Result<()> {
        check_range("size", self.size.unwrap_or(1.0), 0.1..=10.0)?;
        let refuse = |field, message: &str, help: &str| Err(Error::input(message).with_help(help).within(field));
        match &self.emoji {
            Some(_) if is_for_speaker => refuse("emoji", "only a keyword takes an emoji", "move it to `keywords`"),
            Some(emoji) if !(1..=EMOJI_BYTES).contains(&emoji.len()) || emoji.contains(char::is_whitespace) => {
                refuse("emoji", "this is not an emoji", "write one or a few, with no spaces, such as \"🔥\"")
            }
            _ if self.anchor.is_some() && !is_for_speaker => {
                refuse("anchor", "only a speaker takes an anchor", "move it to `speakers`")
            }
            _ if self.preset.loaded().any(|preset| preset.phase() == Phase::Out) => {
                refuse("preset", "an exit would hide these words", "name an entrance, such as pop, or a loop")
            }
            _ => Ok(()),
        }
    }

    /// Counts the path of its font from `folder`.
    pub(super) fn resolve_font(&mut self, folder: &Path) {
        self.font = self.font.take().map(|font| FontName(font).in_folder(folder).0);
    }

    /// Lays it over `run`.
    pub(super) fn apply(&self, run: &mut RunStyle) {
        run.bold |= self.bold;
        run.italic |= self.italic;
        run.underline |= self.underline;
        run.color = self.color.map(Color::to_srgb8).or(run.color);
        run.size = self.size.map(|size| size * run.size.unwrap_or(1.0)).or(run.size);
        run.font = self.font.as_deref().map(Into::into).or(run.font.take());
    }
}
