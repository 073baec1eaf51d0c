//! Colour interpolation spaces.

use std::f32::consts::TAU;

use glam::Vec4;
use palette::convert::FromColorUnclamped;
use palette::{LinSrgb, Oklab, Srgb};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The space in which a colour track's keys mix. Alpha is premultiplied in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ColorSpace {
    /// Linear light, as lamps mix.
    #[default]
    Linear,
    /// As CSS gradients mix by default.
    Srgb,
    /// In steps that look even.
    Oklab,
    /// The shorter way round the hue circle, so that colours stay vivid.
    Oklch,
}

/// Mixes two straight-alpha colours with premultiplied alpha, by a factor clamped to 0 … 1.
#[inline]
pub(crate) fn mix_colors(a: Vec4, b: Vec4, t: f32) -> Vec4 {
    let t = t.clamp(0.0, 1.0);
    let alpha = a.w * (1.0 - t) + b.w * t;
    let share = if alpha > 0.0 { b.w * t / alpha } else { t };
    (a * (1.0 - share) + b * share).with_w(alpha)
}

impl ColorSpace {
    /// A function from a factor to the mix of `a` and `b`. Both ends and the result are in linear light.
    pub(crate) fn gradient(self, a: Vec4, b: Vec4) -> impl Fn(f32) -> Vec4 {
        let (mut from, mut to) = (self.encode(a), self.encode(b));
        if self == Self::Oklch {
            // A grey has no hue of its own.
            const GREY: f32 = 1e-3;
            if from.y < GREY {
                from.z = to.z;
            } else if to.y < GREY {
                to.z = from.z;
            }
            to.z -= ((to.z - from.z) / TAU).round() * TAU;
        }
        move |t| self.decode(mix_colors(from, to, t))
    }

    fn encode(self, color: Vec4) -> Vec4 {
        let linear = LinSrgb::new(color.x, color.y, color.z);
        let (x, y, z) = match self {
            Self::Linear => return color,
            Self::Srgb => Srgb::from_linear(linear).into_components(),
            Self::Oklab => Oklab::from_color_unclamped(linear).into_components(),
            Self::Oklch => {
                let lab = Oklab::from_color_unclamped(linear);
                (lab.l, lab.a.hypot(lab.b), lab.b.atan2(lab.a))
            }
        };
        Vec4::new(x, y, z, color.w)
    }

    #[inline]
    fn decode(self, color: Vec4) -> Vec4 {
        let [x, y, z, alpha] = color.to_array();
        let linear: LinSrgb = match self {
            Self::Linear => return color,
            Self::Srgb => Srgb::new(x, y, z).into_linear(),
            Self::Oklab => LinSrgb::from_color_unclamped(Oklab::new(x, y, z)),
            Self::Oklch => LinSrgb::from_color_unclamped(Oklab::new(x, y * z.cos(), y * z.sin())),
        };
        Vec4::new(linear.red, linear.green, linear.blue, alpha)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halfway_from_black_to_white_depends_on_the_space() {
        // sRGB ½ is ((0.5 + 0.055) / 1.055)^2.4, and Oklab's lightness is the cube root of a grey.
        for (space, grey) in [
            (ColorSpace::Linear, 0.5),
            (ColorSpace::Srgb, 0.21404),
            (ColorSpace::Oklab, 0.125),
            (ColorSpace::Oklch, 0.125),
        ] {
            let mixed = space.gradient(Vec4::W, Vec4::ONE)(0.5);
            assert!(mixed.abs_diff_eq(Vec4::splat(grey).with_w(1.0), 1e-4), "{space:?}: {mixed}");
        }
    }

    #[test]
    fn hue_goes_the_shorter_way() {
        // Red is at 29.2° and blue at 264.1°, so the middle is at 326.6°.
        let middle = ColorSpace::Oklch.gradient(Vec4::X + Vec4::W, Vec4::Z + Vec4::W)(0.5);
        let hue = ColorSpace::Oklch.encode(middle).z.to_degrees().rem_euclid(360.0);
        assert!((hue - 326.64).abs() < 0.1, "{hue}");
    }

    #[test]
    fn a_transparent_end_lends_no_colour() {
        assert_eq!(mix_colors(Vec4::X, Vec4::Z + Vec4::W, 0.25), Vec4::new(0.0, 0.0, 1.0, 0.25));
        assert_eq!(mix_colors(Vec4::X, Vec4::Z, 0.25), Vec4::new(0.75, 0.0, 0.25, 0.0));
    }
}
