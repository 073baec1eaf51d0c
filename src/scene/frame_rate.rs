//! Frames a second, as an exact fraction.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::curve::INSTANT;
use crate::{Error, Result};

/// Frames a second, as a fraction in lowest terms.
///
/// ```
/// let ntsc: kinetype::FrameRate = "29.97".parse()?;
/// assert_eq!((ntsc.numerator(), ntsc.denominator()), (30000, 1001));
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameRate {
    numerator: u32,
    denominator: u32,
}

impl FrameRate {
    /// `numerator` frames in `denominator` seconds: from 0.001 to 1000 a second.
    ///
    /// # Errors
    /// If the rate is outside that range.
    pub fn new(numerator: u32, denominator: u32) -> Result<Self> {
        if !(0.001..=1000.0).contains(&(f64::from(numerator) / f64::from(denominator))) {
            return Err(refusal(&Self { numerator, denominator }.to_string()));
        }
        let (mut divisor, mut rest) = (numerator, denominator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Ok(Self { numerator: numerator / divisor, denominator: denominator / divisor })
    }

    /// The frames in [`denominator`](Self::denominator) seconds.
    pub fn numerator(self) -> u32 {
        self.numerator
    }

    /// The seconds that [`numerator`](Self::numerator) frames take.
    pub fn denominator(self) -> u32 {
        self.denominator
    }

    /// Frames a second.
    pub fn as_f64(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    /// The time in seconds that `frame` shows.
    pub fn time_of(self, frame: u64) -> f64 {
        frame as f64 * f64::from(self.denominator) / f64::from(self.numerator)
    }

    /// How many frames start before `seconds`.
    pub(crate) fn frames_before(self, seconds: f64) -> u64 {
        ((seconds - INSTANT) * self.as_f64()).ceil() as u64
    }
}

fn refusal(text: &str) -> Error {
    Error::input(format!("`{text}` is not a frame rate"))
        .with_help("use a number above 0 and up to 1000, such as 30, 29.97 or 30000/1001")
}

impl Default for FrameRate {
    fn default() -> Self {
        Self { numerator: 30, denominator: 1 }
    }
}

impl FromStr for FrameRate {
    type Err = Error;

    /// Takes a fraction or a number. 23.976, 29.97, 59.94 and their like mean the NTSC fractions.
    fn from_str(text: &str) -> Result<Self> {
        if let Some((numerator, denominator)) = text.split_once('/') {
            let whole = |part: &str| part.trim().parse().map_err(|_| refusal(text));
            return Self::new(whole(numerator)?, whole(denominator)?);
        }
        let rate: f64 = text.trim().parse().map_err(|_| refusal(text))?;
        let ntsc = [24, 30, 48, 60, 120, 240].into_iter().find(|&base| (f64::from(base) / 1.001 - rate).abs() < 0.005);
        match ntsc {
            Some(base) => Self::new(base * 1000, 1001),
            None => Self::new((rate * 1000.0).round() as u32, 1000).map_err(|_| refusal(text)),
        }
    }
}

impl fmt::Display for FrameRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => write!(f, "{}", self.numerator),
            denominator => write!(f, "{}/{denominator}", self.numerator),
        }
    }
}

impl Serialize for FrameRate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.denominator {
            1 => serializer.serialize_u32(self.numerator),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for FrameRate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        }
        .map_err(de::Error::custom)
    }
}

impl schemars::JsonSchema for FrameRate {
    fn schema_name() -> Cow<'static, str> {
        "FrameRate".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["number", "string"], "examples": [30, 29.97, "30000/1001"] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_exact_fractions() {
        for (text, fraction) in
            [("30", "30"), ("23.976", "24000/1001"), ("59.94", "60000/1001"), ("12.5", "25/2"), ("50/2", "25")]
        {
            assert_eq!(text.parse::<FrameRate>().unwrap().to_string(), fraction);
        }
    }

    #[test]
    fn wrong_rates_are_refused() {
        for text in ["0", "-30", "30/0", "0/0", "1e999", "nan", "fast", "100000", ""] {
            assert!(text.parse::<FrameRate>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_duration_on_a_frame_boundary_gets_no_extra_frame() {
        assert_eq!(FrameRate::new(25, 1).unwrap().frames_before(2.2), 55);
        assert_eq!(FrameRate::new(25, 1).unwrap().frames_before(2.21), 56);
    }
}
