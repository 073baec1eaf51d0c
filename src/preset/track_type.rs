//! The table of track types. A new type is one more row here, and whatever draws it.

use std::fmt;

use glam::{Vec2, Vec4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

/// Calls `$then!` with a row for each track type: its doc, `Variant(name) => field: Type = identity`, then
/// `[how it stacks, how it is mirrored, whether it is in px, its minimum, its maximum]`.
///
/// The ten of the core come before the semicolon. Random values are seeded by a row's place, so add rows at the end.
macro_rules! track_types {
    ($then:ident) => {
        $then! {
            /// Fades the fill, the stroke and the shadow: 0 is unseen, 1 is solid.
            Opacity(opacity) => opacity: f32 = 1.0, [Multiply, Same, false, 0.0, 1.0],
            /// Widens the gap to the next character on the line, in px.
            LetterSpacing(letter_spacing) => letter_spacing: f32 = 0.0, [Add, Same, true, -MAX, MAX],
            /// Turns about the pivot, in degrees clockwise. It is never wrapped.
            Rotation(rotation) => rotation: f32 = 0.0, [Add, NegateX, false, -MAX, MAX],
            /// Moves, in px, y down.
            Translation(translation) => position_offset: Vec2 = Vec2::ZERO, [Add, NegateX, true, -MAX, MAX],
            /// Scales about the pivot, along x and y.
            Scale(scale) => scale: Vec2 = Vec2::ONE, [Multiply, Same, false, -MAX, MAX],
            /// Slants about the pivot, in degrees, as CSS `skew()`.
            Shear(shear) => shear: Vec2 = Vec2::ZERO, [Add, Negate, false, -MAX, MAX],
            /// The point that stays still, in fractions of the cell from its top left.
            Pivot(pivot) => pivot: Vec2 = Vec2::splat(0.5), [Last, Reflect, false, -MAX, MAX],
            /// Moves the shadow on the canvas, in px.
            ShadowOffset(shadow_offset) => shadow_offset: Vec2 = Vec2::ZERO, [Last, NegateX, true, -MAX, MAX],
            /// A tint, which multiplies the fill in linear light.
            Color(color) => color: Color = Color::WHITE, [Multiply, Same, false, 0.0, MAX],
            /// The shadow's colour. Transparent means no shadow.
            ShadowColor(shadow_color) => shadow_color: Color = Color::TRANSPARENT, [Last, Same, false, 0.0, MAX];
            /// The sigma of a Gaussian blur along the canvas's x and y, in px, as CSS `blur()`.
            Blur(blur) => blur: Vec2 = Vec2::ZERO, [Add, Same, true, 0.0, MAX],
            /// Replaces the style's fill, by as much as its alpha.
            FillColor(fill_color) => fill_color: Color = Color::TRANSPARENT, [Last, Same, false, 0.0, MAX],
            /// Widens the style's stroke, in px.
            StrokeWidth(stroke_width) => stroke_width: f32 = 0.0, [Add, Same, true, -MAX, MAX],
            /// Replaces the style's stroke colour, by as much as its alpha.
            StrokeColor(stroke_color) => stroke_color: Color = Color::TRANSPARENT, [Last, Same, false, 0.0, MAX],
            /// The shadow's blur radius (twice its sigma), in px, as in CSS.
            ShadowBlur(shadow_blur) => shadow_blur: f32 = 0.0, [Last, Same, true, 0.0, MAX],
            /// Widens the gap below the character's line, in px.
            LineSpacing(line_spacing) => line_spacing: f32 = 0.0, [Add, Same, true, -MAX, MAX],
            /// Tips about the pivot in perspective, in degrees, as CSS `rotateX()`.
            RotationX(rotation_x) => rotation_x: f32 = 0.0, [Add, Same, false, -MAX, MAX],
            /// Swings about the pivot in perspective, in degrees, as CSS `rotateY()`.
            RotationY(rotation_y) => rotation_y: f32 = 0.0, [Add, NegateX, false, -MAX, MAX],
            /// Added to a variable font's weight (x) and width (y) axes.
            FontVariation(font_variation) => font_variation: Vec2 = Vec2::ZERO, [Add, Same, false, -MAX, MAX],
            /// How much of the outline is written, from 0 to 1.
            Draw(draw) => draw: f32 = 1.0, [Multiply, Same, false, 0.0, 1.0],
            /// How much of the group's box is shown, from 0 to 1.
            Wipe(wipe) => wipe: f32 = 1.0, [Multiply, Same, false, 0.0, 1.0],
            /// The substitutions still to come. Above 0, the character shows a substitute.
            Scramble(scramble) => scramble: f32 = 0.0, [Add, Same, false, 0.0, MAX],
            /// Where a band of light is across the group's box. It is unseen at 0 and at 1.
            Shine(shine) => shine: f32 = 0.0, [Last, Same, false, 0.0, 1.0],
            /// Moves along the style's path, in px.
            PathOffset(path_offset) => path_offset: f32 = 0.0, [Add, NegateX, true, -MAX, MAX],
            /// Moves an image or gradient fill, in fractions of its size. It wraps around.
            ImageOffset(image_offset) => image_offset: Vec2 = Vec2::ZERO, [Add, NegateX, false, -MAX, MAX],
            /// A factor on the sides of a rect, a shape or a box about the pivot, which keeps corners and strokes as they are.
            Size(size) => size: Vec2 = Vec2::ONE, [Multiply, Same, false, 0.0, 1e3],
            /// How much of their motion a preset's pieces have, from 0 to 1. It is 1 while they move, unless a track sets it.
            PieceWeight(piece_weight) => piece_weight: f32 = 0.0, [Add, Same, false, 0.0, 1.0],
            /// Moves away from the `origin` by x ems, and round it by y degrees clockwise.
            Radial(radial) => radial: Vec2 = Vec2::ZERO, [Add, Same, false, -1e6, 1e6],
            /// Bends outlines into a sine wave: its amplitude in ems (x), and its phase in turns (y).
            Wave(wave) => wave: Vec2 = Vec2::ZERO, [Add, Same, false, -1e4, 1e4],
            /// Enlarges outlines round the `origin` by x, or pinches them below 0. y moves it, in widths of its box.
            Bulge(bulge) => bulge: Vec2 = Vec2::ZERO, [Add, Same, false, -100.0, 100.0],
            /// Twists outlines round the `origin`, in degrees clockwise there.
            Twist(twist) => twist: f32 = 0.0, [Add, NegateX, false, -1e4, 1e4],
            /// Displaces outlines by noise: the most in ems (x), and its evolution in turns (y).
            Turbulence(turbulence) => turbulence: Vec2 = Vec2::ZERO, [Add, Same, false, -1e4, 1e4],
            /// Hangs drips from outlines: the longest in ems (x), and how far the letters sag, in ems (y).
            Drip(drip) => drip: Vec2 = Vec2::ZERO, [Add, Same, false, 0.0, 1e3],
            /// Arches the top (x) and the bottom (y) of a box upwards, in ems.
            Envelope(envelope) => envelope: Vec2 = Vec2::ZERO, [Add, Same, false, -1e3, 1e3],
            /// Rebuilds outlines from squares of this side, in ems.
            Mosaic(mosaic) => mosaic: f32 = 0.0, [Add, Same, false, 0.0, 100.0],
            /// How much of the group's text is written by hand, from 0 to 1.
            Write(write) => write: f32 = 1.0, [Multiply, Same, false, 0.0, 1.0],
            /// Adds to the depth of the style's `extrude`, in px.
            Extrude(extrude) => extrude: f32 = 0.0, [Add, Same, true, -MAX, MAX],
            /// Adds to the width of the style's `bevel`, in px.
            Bevel(bevel) => bevel: f32 = 0.0, [Add, Same, true, -MAX, MAX],
            /// Adds to the length of the style's `long_shadow`, in px.
            LongShadow(long_shadow) => long_shadow: f32 = 0.0, [Add, Same, true, -MAX, MAX],
            /// Turns the direction of an extrusion and of a long shadow, in degrees clockwise.
            DepthAngle(depth_angle) => depth_angle: f32 = 0.0, [Add, Same, false, -MAX, MAX],
            /// Replaces the colour of an extrusion's sides and of a long shadow, by as much as its alpha.
            DepthColor(depth_color) => depth_color: Color = Color::TRANSPARENT, [Last, Same, false, 0.0, MAX],
            /// Turns the light on a bevel and on an extrusion's sides, in degrees clockwise.
            LightAngle(light_angle) => light_angle: f32 = 0.0, [Add, Same, false, -MAX, MAX],
            /// Turns the finish of a bevel and of an extrusion's sides from gloss into metal at 1, or back at −1.
            Metallic(metallic) => metallic: f32 = 0.0, [Add, Same, false, -1.0, 1.0],
            /// The share of its written value that each number shows.
            Count(count) => count: f32 = 1.0, [Multiply, Same, false, 0.0, 1.0],
            /// A factor on the room that the character takes on its line. At 0 the others close up.
            Advance(advance) => advance: f32 = 1.0, [Multiply, Same, false, 0.0, 1e3]
        }
    };
}
pub(crate) use track_types;

/// Beyond any real value, and small enough that its products stay finite.
const MAX: f32 = 1e9;

/// How the values of stacked presets combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stacking {
    Add,
    Multiply,
    /// The last preset that animates the field gives its value.
    Last,
}

/// What becomes of a value when left and right are swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mirroring {
    Same,
    /// Its first number changes sign.
    NegateX,
    Negate,
    /// Its first number is a fraction of a width, and is measured from the other side.
    Reflect,
}

/// The type of a track's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Number,
    Vector,
    Color,
}

impl ValueKind {
    pub(crate) fn components(self) -> usize {
        match self {
            Self::Number => 1,
            Self::Vector => 2,
            Self::Color => 4,
        }
    }
}

/// A value as four lanes, so that one evaluator serves every type. Spare lanes mean nothing.
pub(crate) trait Lanes: Copy {
    const KIND: ValueKind;

    fn to_lanes(self) -> Vec4;
    fn from_lanes(lanes: Vec4) -> Self;
}

impl Lanes for f32 {
    const KIND: ValueKind = ValueKind::Number;

    fn to_lanes(self) -> Vec4 {
        Vec4::new(self, 0.0, 0.0, 0.0)
    }

    fn from_lanes(lanes: Vec4) -> Self {
        lanes.x
    }
}

impl Lanes for Vec2 {
    const KIND: ValueKind = ValueKind::Vector;

    fn to_lanes(self) -> Vec4 {
        Vec4::new(self.x, self.y, 0.0, 0.0)
    }

    fn from_lanes(lanes: Vec4) -> Self {
        Self::new(lanes.x, lanes.y)
    }
}

impl Lanes for Color {
    const KIND: ValueKind = ValueKind::Color;

    fn to_lanes(self) -> Vec4 {
        self.into()
    }

    fn from_lanes(lanes: Vec4) -> Self {
        lanes.into()
    }
}

macro_rules! define_track_type {
    ($($(
        #[doc = $doc:literal]
        $variant:ident($name:ident) => $field:ident: $type:ty = $identity:expr,
        [$stacking:ident, $mirroring:ident, $is_px:literal, $min:expr, $max:expr]
    ),*);*) => {
        /// What a track animates: one field of [`AnimationFrameData`](crate::AnimationFrameData).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum TrackType {
            $($(#[doc = $doc] $variant,)*)*
        }

        impl TrackType {
            /// Every type.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// Its name in a preset.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => stringify!($name),)*)* }
            }

            pub(crate) fn kind(self) -> ValueKind {
                match self { $($(Self::$variant => <$type>::KIND,)*)* }
            }

            pub(crate) fn identity(self) -> Vec4 {
                match self { $($(Self::$variant => <$type>::to_lanes($identity),)*)* }
            }

            pub(crate) fn stacking(self) -> Stacking {
                match self { $($(Self::$variant => Stacking::$stacking,)*)* }
            }

            pub(crate) fn mirroring(self) -> Mirroring {
                match self { $($(Self::$variant => Mirroring::$mirroring,)*)* }
            }

            /// Whether `reference_size` scales it.
            pub(crate) fn is_px(self) -> bool {
                match self { $($(Self::$variant => $is_px,)*)* }
            }

            /// The least and the greatest value that frame data holds.
            pub(crate) fn bounds(self) -> (Vec4, Vec4) {
                let (least, greatest) = match self { $($(Self::$variant => ($min, $max),)*)* };
                (Vec4::splat(least), Vec4::splat(greatest).with_w(1.0))
            }
        }
    };
}
track_types!(define_track_type);

impl TrackType {
    /// The value `t` of the way from `a` to `b`. Colours mix with premultiplied alpha.
    #[inline]
    pub(crate) fn mix(self, a: Vec4, b: Vec4, t: f32) -> Vec4 {
        match self.kind() {
            ValueKind::Color => crate::curve::mix_colors(a, b, t),
            ValueKind::Number | ValueKind::Vector => a * (1.0 - t) + b * t,
        }
    }
}

/// A set of [`TrackType`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TrackTypes(u64);

const _: () = assert!(TrackType::ALL.len() <= u64::BITS as usize);

impl TrackTypes {
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn contains(self, track_type: TrackType) -> bool {
        self.0 & (1 << track_type as u32) != 0
    }

    #[must_use]
    pub(crate) const fn with(self, track_type: TrackType) -> Self {
        Self(self.0 | 1 << track_type as u32)
    }

    #[must_use]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = TrackType> {
        let rest = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|bits| *bits != 0).map(|bits| TrackType::ALL[bits.trailing_zeros() as usize])
    }
}

impl FromIterator<TrackType> for TrackTypes {
    fn from_iter<I: IntoIterator<Item = TrackType>>(types: I) -> Self {
        types.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for TrackTypes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
