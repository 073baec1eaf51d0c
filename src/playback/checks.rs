//! The ranges of the numbers that playback takes.

use std::ops::Range;

use crate::input::check_range;
use crate::{Error, Result, limits};

/// A duration, or a time in a layer.
pub(super) fn check_seconds(field: &str, seconds: f64) -> Result<()> {
    check_range(field, seconds, 0.0..=limits::SECONDS)
}

pub(super) fn check_step(seconds: f64) -> Result<()> {
    check_range("step", seconds, 0.0..=limits::PLAYED_SECONDS)
}

/// The time of a player or of a scene, which is negative in a loop that runs backwards.
pub(crate) fn check_time(seconds: f64) -> Result<()> {
    check_range("time", seconds, -limits::PLAYED_SECONDS..=limits::PLAYED_SECONDS)
}

pub(super) fn check_speed(speed: f64) -> Result<()> {
    check_range("speed", speed, -limits::SPEED..=limits::SPEED)
}

pub(super) fn check_weight(weight: f64) -> Result<()> {
    check_range("weight", weight, 0.0..=limits::MIX_WEIGHT)
}

pub(super) fn check_span(span: &Range<usize>, characters: usize) -> Result<()> {
    if span.start <= span.end && span.end <= characters {
        return Ok(());
    }
    Err(Error::input(format!("the text has no characters {span:?}"))
        .with_help(format!("use a span within 0..{characters}; a line break is not a character")))
}
