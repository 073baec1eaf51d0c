//! Copies of the text that a preset draws behind it or over it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::schema;
use crate::input::check_range;
use crate::{Color, Error, Result, limits};

/// Copies of each character. Copy n lags n times the `delay`, and gets the motion of the set's tracks n times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, transform = schema::allow_parameters)]
#[non_exhaustive]
pub struct CopySet {
    /// What is drawn. Default: `fill`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<CopyLook>,
    /// How many there are. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// The seconds by which each lags behind the one before. Below 0, they run ahead. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delay: Option<f64>,
    /// Spread from the first copy to the last. Each replaces the fill by as much as its alpha. Default: none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colors: Option<Vec<Color>>,
    /// That of the first copy and that of the last. Default: [1, 1].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opacity: Option<[f32; 2]>,
    /// The width of an outline's line or of a glint, in ems. Default: 0.015, and 1 for a glint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<f32>,
    /// The share of the characters that get each copy, chosen at random. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f32>,
    /// Whether they lie over the text. Default: true for glints and channels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub above: Option<bool>,
}

/// What a copy draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CopyLook {
    /// The character, with its strokes.
    #[default]
    Fill,
    /// A line around the character.
    Outline,
    /// Its red, green and blue apart: red is one step forwards, and blue one step back.
    Channels,
    /// A star of light on its outline, which the set's tracks move about its own middle.
    Glint,
}

impl CopySet {
    /// The fields' names in a file, with the tracks.
    pub(super) const KEYS: &[&str] =
        &["look", "count", "delay", "colors", "opacity", "width", "share", "above", "tracks"];

    /// How many times it draws the text.
    pub(crate) fn draws(&self) -> u32 {
        if self.look == Some(CopyLook::Channels) { 3 } else { self.count.unwrap_or(1) }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("count", self.count.unwrap_or(1), 0..=limits::COPIES)?;
        check_range("delay", self.delay.unwrap_or(0.0), -limits::SECONDS..=limits::SECONDS)?;
        check_range("width", self.width.unwrap_or(1.0), 0.0..=10.0)?;
        check_range("share", self.share.unwrap_or(1.0), 0.0..=1.0)?;
        self.opacity.into_iter().flatten().try_for_each(|opacity| check_range("opacity", opacity, 0.0..=1.0))?;
        let look = self.look.unwrap_or_default();
        let unused = [
            ("count", self.count.is_some() && look == CopyLook::Channels, "there are always three channels"),
            ("colors", self.colors.is_some() && look == CopyLook::Channels, "channels have their own colours"),
            (
                "width",
                self.width.is_some() && matches!(look, CopyLook::Fill | CopyLook::Channels),
                "only outlines and glints have a width",
            ),
        ];
        match unused.into_iter().find(|(_, is_unused, _)| *is_unused) {
            Some((field, _, why)) => {
                Err(Error::input(why).with_help(format!("remove `{field}`, or change the `look`")).within(field))
            }
            None => Ok(()),
        }
    }
}
