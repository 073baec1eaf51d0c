//! The fields that every track has, whatever its type.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ApplicationMode, BlendMode, CountMode, FillMode, Grouping, LoopMode, Order, RangeSelector, TimingMode, Track,
    TrackTarget, Unit, schema,
};
use crate::Color;
use crate::curve::{ColorSpace, Easing};

macro_rules! track_options {
    ($(#[doc = $doc:literal] $key:literal $field:ident: $type:ty as $argument:ty,)*) => {
        /// A track's fields other than its type and its keys. One that is `None` comes from the preset's
        /// `defaults`, or else has the default that is named here.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[schemars(deny_unknown_fields, transform = schema::allow_parameters)]
        #[non_exhaustive]
        pub struct TrackOptions {
            $(
                #[doc = $doc]
                #[serde(rename = $key, skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )*
        }

        impl TrackOptions {
            /// The fields' names in a file.
            pub(super) const KEYS: &[&str] = &[$($key),*];

            fn or(&self, other: &Self) -> Self {
                Self { $($field: self.$field.as_ref().or(other.$field.as_ref()).cloned(),)* }
            }
        }

        /// Each of these sets the field of [`TrackOptions`] that has its name.
        impl<T> Track<T> {
            $(
                #[doc = $doc]
                #[must_use]
                pub fn $field(mut self, $field: $argument) -> Self {
                    self.options.$field = Some(<$type>::from($field));
                    self
                }
            )*
        }
    };
}

track_options! {
    /// Finds the track from code. It is unique in its preset.
    "id" id: String as &str,
    /// For people. It finds the track too.
    "name" name: String as &str,
    /// A disabled track has no effect at all. Default: true.
    "enabled" enabled: bool as bool,
    /// When the first unit starts, in seconds. Default: 0.
    "start_time" start_time: f64 as f64,
    /// How long one unit runs, in seconds. Default: the last key's time.
    "duration" duration: f64 as f64,
    /// How much of its value applies, from 0 to 1. Default: 1.
    "weight" weight: f32 as f32,
    /// How it combines with earlier tracks of its type. Default: `override`.
    "blend_mode" blend_mode: BlendMode as BlendMode,
    /// Makes an opacity track use 1 − value. Default: false.
    "invert_opacity" invert_opacity: bool as bool,
    /// The easing of the keys that name none. Default: `linear`.
    "interp" interp: Easing as Easing,
    /// Where a colour track's keys mix. Default: `linear`.
    "color_space" color_space: ColorSpace as ColorSpace,
    /// The pieces of text that it counts. Default: `character`.
    "unit" unit: Unit as Unit,
    /// The order in which units start. Default: `forward`.
    "order" order: Order as Order,
    /// Which units it selects. Default: all.
    "application_mode" application_mode: ApplicationMode as ApplicationMode,
    /// Under `interval`, one unit in so many is selected. Default: 2.
    "application_interval" application_interval: i64 as i64,
    /// Under `interval`, whether the count starts at the first unit or at the second. Default: true.
    "apply_to_first_char" apply_to_first_char: bool as bool,
    /// Under `random`, the share of the units that is selected, from 0 to 1. Default: 0.5.
    "random_probability" random_probability: f64 as f64,
    /// Scales the weight of each unit by its place in the text: one range, or a list of them.
    "range" range: RangeSelector as RangeSelector,
    /// What sets the time between units. Default: `per_character_duration`.
    "timing_mode" timing_mode: TimingMode as TimingMode,
    /// Under `total_duration`, the seconds within which all units finish.
    "total_text_duration" total_text_duration: f64 as f64,
    /// The seconds from one unit's start to the next's. With no delay at all, units run one after another.
    "character_delay" character_delay: f64 as f64,
    /// The delay in frames, at the preset's `frame_rate`.
    "character_delay_frames" character_delay_frames: f64 as f64,
    /// Spaces the units' starts by an easing, within the same total. Default: `linear`.
    "stagger_easing" stagger_easing: Easing as Easing,
    /// Whether it runs for ever. Default: `none`.
    "loop" loop_mode: LoopMode as LoopMode,
    /// Whether it applies before a unit starts and after it ends. Default: `auto`.
    "fill" fill: FillMode as FillMode,
    /// Seeds its randomness. Default: the preset's.
    "seed" seed: u64 as u64,
    /// The box that a wipe, a shine, a pen, a radial motion or a deformer works in. Default: `unit`, or `block` for a shine, a wave and turbulence.
    "group" group: Grouping as Grouping,
    /// The way that a wipe, a shine, a wave or a bulge travels, or an envelope runs, in degrees clockwise from rightwards. Default: 0, and 20 for a shine.
    "angle" angle: f32 as f32,
    /// The width of a wipe's edge, as a fraction of its box, or how slowly written ink spreads, from 0 to 1. Default: 0.
    "softness" softness: f32 as f32,
    /// The width in ems of a shine's band, or of one along a wipe's edge. Default: 1, and 0.1 for a wipe.
    "band_width" band_width: f32 as f32,
    /// The colour of that band. Default: white. A wipe has no band without it.
    "band_color" band_color: Color as Color,
    /// How a count shows a value between two steps. Default: `nearest`.
    "count_mode" count_mode: CountMode as CountMode,
    /// What a scramble cycles through. Default: characters that suit the text's script.
    "characters" characters: String as &str,
    /// Whether it moves pieces or whole characters. Default: pieces, if the preset has any that it can move.
    "target" target: TrackTarget as TrackTarget,
    /// The middle of a radial motion, a bulge, a twist or an envelope, in fractions of its box. Default: 0.5, 0.5.
    "origin" origin: [f32; 2] as [f32; 2],
    /// How far a bulge or a twist reaches, in ems. Default: to the corners of its box.
    "radius" radius: f32 as f32,
    /// The distance between a wave's crests, between drips, or between the bumps of noise, in ems.
    "wavelength" wavelength: f32 as f32,
    /// The depth of a wipe's ragged edge, in ems. Default: 0, which is straight.
    "roughness" roughness: f32 as f32,
}

impl TrackOptions {
    /// These options, with their gaps filled from `defaults`. Either kind of delay replaces both there.
    pub(crate) fn with_defaults(&self, defaults: &Self) -> Self {
        let Self { character_delay, character_delay_frames, .. } = *self;
        match character_delay.or(character_delay_frames) {
            Some(_) => Self { character_delay, character_delay_frames, ..self.or(defaults) },
            None => self.or(defaults),
        }
    }
}
