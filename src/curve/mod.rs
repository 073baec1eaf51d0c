//! Interpolation, easings and keyframes.
//!
//! A [`Curve`] runs through [`Key`]s of any type that can [`Interpolate`], by steps, straight lines, a spline or any
//! [`Easing`]. The built-in tracks use it, and so can your own.
//!
//! ```
//! use kinetype::curve::{Curve, Easing, Key};
//!
//! let curve = Curve::new([
//!     Key::new(0.0, [0.0, 8.0, 1.0]).interp(Easing::CUBIC),
//!     Key::new(2.0, [4.0, 0.0, 1.0]),
//! ])?;
//! assert_eq!(curve.sample(1.0), [2.0, 4.0, 1.0]);
//! # Ok::<(), kinetype::Error>(())
//! ```

mod bezier;
mod color_space;
mod easing;
mod easing_names;
mod formulas;
mod interpolate;
mod keys;
mod penner;
mod piecewise;

pub(crate) use bezier::Bezier;
pub use color_space::ColorSpace;
pub(crate) use color_space::mix_colors;
pub use easing::Easing;
pub(crate) use easing::smoothstep;
#[cfg(feature = "studio")]
pub(crate) use easing_names::known_names as known_easings;
pub use interpolate::Interpolate;
pub(crate) use keys::Segment;
pub use keys::{Curve, Key};
pub(crate) use piecewise::spread_stops;

/// Times this close, in seconds, count as equal, so that an event on a frame boundary falls on that frame.
pub(crate) const INSTANT: f64 = 1e-6;

/// Whether `length` is a whole number of `period`s, to within an [`INSTANT`].
pub(crate) fn is_whole_periods(length: f64, period: f64) -> bool {
    period == 0.0 || (length - (length / period).round() * period).abs() <= INSTANT
}

/// `seconds` to the nearest [`INSTANT`], so that a sum such as 0.1 + 0.7 reads as 0.8.
pub(crate) fn round_time(seconds: f64) -> f64 {
    (seconds / INSTANT).round() / INSTANT.recip()
}
