//! What places and times layers, so that no one has to by hand: stacks, sequences, scrolling and the camera.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::deferred::allow_variables;
use super::is_default;
use super::shape::one_or_more;
use crate::Result;
use crate::curve::Easing;
use crate::input::check_range;
use crate::limits::{LENGTH, SECONDS};
use crate::text::style::{Css, Padding};

/// Sets a group's layers in a column or a row, by their boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = allow_variables)]
#[non_exhaustive]
pub struct Stack {
    /// A column runs downwards, and a row in the direction of its text.
    pub direction: StackDirection,
    /// Px between one layer and the next.
    pub gap: f32,
    /// How the layers line up across the stack.
    pub align: StackAlign,
}

/// The way that a [`Stack`] runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StackDirection {
    /// From the top down.
    #[default]
    Column,
    /// Side by side.
    Row,
}

/// How layers line up across a [`Stack`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StackAlign {
    /// On the side where a column's text starts, or at the top of a row.
    #[default]
    Start,
    /// In the middle.
    #[serde(alias = "centre")]
    Center,
    /// On the side where a column's text ends, or at the bottom of a row.
    End,
    /// On the left of a column, or at the top of a row, in any script.
    #[serde(alias = "top")]
    Left,
    /// On the right of a column, or at the bottom of a row, in any script.
    #[serde(alias = "bottom")]
    Right,
    /// On the first baseline of each, in a row.
    Baseline,
    /// In the middle, with the box of each group as large as the stack's.
    Stretch,
    /// Each stays where it is across the stack.
    Keep,
}

impl Stack {
    /// One with `gap` px between its layers.
    pub fn new(direction: StackDirection, gap: f32, align: StackAlign) -> Self {
        Self { direction, gap, align }
    }

    /// The axis that it runs along: 0 for x, 1 for y.
    pub(crate) fn axis(self) -> usize {
        usize::from(self.direction == StackDirection::Column)
    }

    pub(super) fn check(self) -> Result<()> {
        check_range("gap", self.gap, -LENGTH..=LENGTH)
    }
}

/// Starts each of a group's layers as the one before ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = allow_variables)]
#[non_exhaustive]
pub struct Sequence {
    /// Seconds by which each starts before the last one has ended. Below 0 it is a pause.
    pub overlap: f64,
    /// Each layer stays until the group ends, and has its exit then.
    #[serde(skip_serializing_if = "is_default")]
    pub keep: bool,
}

impl Sequence {
    /// One whose layers overlap by so many seconds.
    pub fn new(overlap: f64) -> Self {
        Self { overlap, keep: false }
    }

    pub(super) fn check(self) -> Result<()> {
        check_range("overlap", self.overlap, -SECONDS..=SECONDS)
    }
}

/// Has a layer cross the canvas, which sets its length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = allow_variables)]
#[non_exhaustive]
pub struct Scroll {
    /// The way that it moves.
    pub direction: ScrollDirection,
    /// Px a second.
    pub speed: f32,
}

/// The way that a layer scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScrollDirection {
    /// As credits do.
    Up,
    /// From the top.
    Down,
    /// From the right.
    Left,
    /// From the left.
    Right,
    /// As a ticker does: to the left, or to the right if its text is read from the right.
    Start,
}

impl Default for Scroll {
    fn default() -> Self {
        Self::new(ScrollDirection::Up, 120.0)
    }
}

impl Scroll {
    /// One at `speed` px a second.
    pub fn new(direction: ScrollDirection, speed: f32) -> Self {
        Self { direction, speed }
    }

    /// The axis that it runs along: 0 for x, 1 for y.
    pub(crate) fn axis(self) -> usize {
        usize::from(matches!(self.direction, ScrollDirection::Up | ScrollDirection::Down))
    }

    /// Whether it goes up or to the left, for a text that `is_rtl` or not.
    pub(crate) fn is_backwards(self, is_rtl: bool) -> bool {
        match self.direction {
            ScrollDirection::Up | ScrollDirection::Left => true,
            ScrollDirection::Down | ScrollDirection::Right => false,
            ScrollDirection::Start => !is_rtl,
        }
    }

    pub(super) fn check(self) -> Result<()> {
        check_range("speed", self.speed, 0.01..=LENGTH)
    }
}

/// What the camera shows at one time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = allow_variables)]
pub struct CameraKey {
    /// Seconds. Without it, the camera sets out when the layer starts.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) time: Option<f64>,
    /// The id or ids of the layers that fill the canvas. Without it, the canvas as it is.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "one_or_more")]
    #[schemars(extend("type" = ["string", "array"]))]
    pub(crate) frame: Vec<String>,
    /// Px of the picture that stay free around them: one number, or [x, y].
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) padding: Option<Css<Padding>>,
    /// Degrees clockwise. A layer with the same rotation is seen upright.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rotation: f32,
    /// The easing of the move that leaves this key. Without it, linear, or smooth where that move has a travel.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) interp: Option<Easing>,
    /// Seconds that the move to this key takes. Without it, all since the last key, or 0.7 if it has no time.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) travel: Option<f64>,
}

impl CameraKey {
    /// One in which the layers with these `ids` fill the canvas. With none, it shows the canvas as it is.
    pub fn new(ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { frame: ids.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Sets when the camera arrives, in seconds. Otherwise it sets out when the layers start.
    #[must_use]
    pub fn time(self, time: f64) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Sets the px of the picture that stay free around the layers.
    #[must_use]
    pub fn padding(self, x: f32, y: f32) -> Self {
        Self { padding: Some(Padding(Vec2::new(x, y)).into()), ..self }
    }

    /// Turns the camera clockwise.
    #[must_use]
    pub fn rotation(self, degrees: f32) -> Self {
        Self { rotation: degrees, ..self }
    }

    /// Sets the easing of the move that leaves this key.
    #[must_use]
    pub fn interp(self, interp: Easing) -> Self {
        Self { interp: Some(interp), ..self }
    }

    /// Sets the seconds that the move to this key takes.
    #[must_use]
    pub fn travel(self, seconds: f64) -> Self {
        Self { travel: Some(seconds), ..self }
    }

    pub(crate) fn margin(&self) -> Vec2 {
        self.padding.as_ref().map_or(Vec2::ZERO, |padding| padding.0)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("time", self.time.unwrap_or(0.0), 0.0..=SECONDS)?;
        check_range("travel", self.travel.unwrap_or(0.0), 0.0..=SECONDS)?;
        self.margin().to_array().into_iter().try_for_each(|px| check_range("padding", px, 0.0..=LENGTH))?;
        check_range("rotation", self.rotation, -LENGTH..=LENGTH)
    }
}
