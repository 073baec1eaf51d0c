//! How a layer is merged with those under it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::display::CompositeMode;

/// How a layer's colours mix with those under it, as CSS's `mix-blend-mode`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LayerBlend {
    /// It covers what is under it.
    #[default]
    Normal,
    /// Darkens, as ink on ink.
    Multiply,
    /// Lightens, as light on light.
    Screen,
    /// Multiplies what is dark under it, and screens what is light.
    Overlay,
    /// The darker of the two, in each channel.
    Darken,
    /// The lighter of the two, in each channel.
    Lighten,
    /// Brightens what is under it.
    ColorDodge,
    /// Darkens what is under it.
    ColorBurn,
    /// Multiplies where it is dark, and screens where it is light.
    HardLight,
    /// A gentler hard light.
    SoftLight,
    /// The difference of the two.
    Difference,
    /// A difference with less contrast.
    Exclusion,
    /// Its hue alone.
    Hue,
    /// Its saturation alone.
    Saturation,
    /// Its hue and its saturation.
    Color,
    /// Its luminosity alone.
    Luminosity,
    /// The sum of the two.
    PlusLighter,
}

impl LayerBlend {
    pub(crate) fn mode(self) -> CompositeMode {
        match self {
            Self::Normal => CompositeMode::SrcOver,
            Self::Multiply => CompositeMode::Multiply,
            Self::Screen => CompositeMode::Screen,
            Self::Overlay => CompositeMode::Overlay,
            Self::Darken => CompositeMode::Darken,
            Self::Lighten => CompositeMode::Lighten,
            Self::ColorDodge => CompositeMode::ColorDodge,
            Self::ColorBurn => CompositeMode::ColorBurn,
            Self::HardLight => CompositeMode::HardLight,
            Self::SoftLight => CompositeMode::SoftLight,
            Self::Difference => CompositeMode::Difference,
            Self::Exclusion => CompositeMode::Exclusion,
            Self::Hue => CompositeMode::Hue,
            Self::Saturation => CompositeMode::Saturation,
            Self::Color => CompositeMode::Color,
            Self::Luminosity => CompositeMode::Luminosity,
            Self::PlusLighter => CompositeMode::Plus,
        }
    }
}

/// Where a matte lets its layer show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatteMode {
    /// Where the matte is opaque.
    #[default]
    Alpha,
    /// Where it is transparent.
    Inverted,
    /// Where it is bright.
    Luma,
}

impl MatteMode {
    pub(crate) fn mode(self) -> CompositeMode {
        match self {
            Self::Alpha => CompositeMode::DestIn,
            Self::Inverted => CompositeMode::DestOut,
            Self::Luma => CompositeMode::DestInLuminance,
        }
    }
}
