//! How a group is merged with what is under it.

use super::effects::{ClipRect, Wipe};
use super::figure::Figure;
use crate::Color;

/// How a group is merged with its backdrop. The fields apply in their order, after the group's blur.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Composite<'a> {
    /// Multiplies the alpha of a blurred group, up to 1.
    pub gain: f32,
    /// Replaces every colour, and multiplies the alpha: the group's shadow.
    pub silhouette: Option<Color>,
    /// The group is transparent outside this.
    pub shape: Option<Figure<'a>>,
    /// Multiplies the alpha.
    pub wipe: Option<Wipe>,
    /// The group is transparent outside this too.
    pub clip: Option<ClipRect>,
    /// Multiplies the alpha.
    pub opacity: f32,
    /// The operator.
    pub mode: CompositeMode,
    /// Whether it is one colour channel. `Lighten` or `Darken` then compares colours as they would be on black or on
    /// white, and keeps the greater alpha, so that channels which coincide give the colour that they came from.
    pub is_channel: bool,
    /// What tells the group from one frame to the next, unless it is there only to blur or to fade.
    pub(crate) id: Option<GroupId>,
}

/// Which of a layer's groups one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum GroupId {
    /// All of the layer with this index.
    Layer(u32),
    /// What a layer's growing plate masks.
    Masked(u32),
    /// A part of a picture: its layer, its character, and its first step.
    Picture(u32, u32, u16),
    /// Some shapes of an SVG: their layer, their first character, and how many such groups are around them.
    Shapes(u32, u32, u16),
    /// A layer's long shadow.
    LongShadow(u32),
    /// The matte of the group that it is in.
    Matte,
}

impl Composite<'_> {
    /// As it is, over what is under it.
    pub(crate) const OVER: Self = Self {
        gain: 1.0,
        silhouette: None,
        shape: None,
        wipe: None,
        clip: None,
        opacity: 1.0,
        mode: CompositeMode::SrcOver,
        is_channel: false,
        id: None,
    };

    /// What the group's alpha is multiplied by: 0 … 1, or NaN.
    pub(crate) fn alpha(&self) -> f32 {
        self.opacity.clamp(0.0, 1.0) * self.silhouette.map_or(1.0, |color| color.a.clamp(0.0, 1.0))
    }
}

/// The Porter-Duff operators and the blend modes of W3C's "Compositing and Blending", on sRGB values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompositeMode {
    /// Nothing.
    Clear,
    /// The group alone.
    Src,
    /// The backdrop alone.
    Dest,
    /// The group over the backdrop.
    SrcOver,
    /// The backdrop over the group.
    DestOver,
    /// The group, where the backdrop is.
    SrcIn,
    /// The backdrop, where the group is: an alpha matte.
    DestIn,
    /// The group, where the backdrop is not.
    SrcOut,
    /// The backdrop, where the group is not: an inverted matte.
    DestOut,
    /// The group over the backdrop, within the backdrop.
    SrcAtop,
    /// The backdrop over the group, within the group.
    DestAtop,
    /// Each where the other is not.
    Xor,
    /// Their sum.
    Plus,
    /// CSS's `screen`.
    Screen,
    /// CSS's `overlay`.
    Overlay,
    /// CSS's `darken`.
    Darken,
    /// CSS's `lighten`.
    Lighten,
    /// CSS's `color-dodge`.
    ColorDodge,
    /// CSS's `color-burn`.
    ColorBurn,
    /// CSS's `hard-light`.
    HardLight,
    /// CSS's `soft-light`.
    SoftLight,
    /// CSS's `difference`.
    Difference,
    /// CSS's `exclusion`.
    Exclusion,
    /// CSS's `multiply`.
    Multiply,
    /// CSS's `hue`.
    Hue,
    /// CSS's `saturation`.
    Saturation,
    /// CSS's `color`.
    Color,
    /// CSS's `luminosity`.
    Luminosity,
    /// The backdrop, as far as the group is bright: a luma matte, as CSS's `mask-mode: luminance`.
    DestInLuminance,
}

impl CompositeMode {
    /// The mode that the COLR table gives this number. An unknown one is source-over.
    pub(crate) fn from_colr(number: u8) -> Self {
        use CompositeMode::*;
        let modes = [
            Clear, Src, Dest, SrcOver, DestOver, SrcIn, DestIn, SrcOut, DestOut, SrcAtop, DestAtop, Xor, Plus, Screen,
            Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference, Exclusion, Multiply,
            Hue, Saturation, Color, Luminosity,
        ];
        modes.get(usize::from(number)).copied().unwrap_or(SrcOver)
    }

    /// Whether the backdrop stays only where the group has ink.
    pub(crate) fn is_matte(self) -> bool {
        matches!(self, Self::DestIn | Self::DestInLuminance)
    }

    /// Whether it changes the backdrop where the group is transparent.
    pub(crate) fn is_unbounded(self) -> bool {
        use CompositeMode::*;
        matches!(self, Clear | Src | SrcIn | DestIn | SrcOut | DestAtop | DestInLuminance)
    }
}
