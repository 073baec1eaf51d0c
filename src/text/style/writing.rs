//! Which way lines run, and where they may break.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which way lines run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WritingMode {
    /// In lines, from the top.
    #[serde(alias = "horizontal_tb")]
    Horizontal,
    /// In columns, from the right. Latin letters lie on their side.
    #[serde(alias = "vertical_rl")]
    Vertical,
    /// In columns, with all letters upright, as on a sign.
    Upright,
}

/// Where a line may break in Chinese and Japanese, which have no spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WordBreak {
    /// Between words in a Japanese title, and else between characters.
    Auto,
    /// Between words, unless one is longer than a line.
    Word,
    /// Between characters.
    Character,
}
