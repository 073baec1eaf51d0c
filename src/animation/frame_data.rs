//! One character's pose at one time.

use glam::{Vec2, Vec4};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{PaintSettings, Transform};
use crate::Color;
use crate::preset::{Lanes, Stacking, TrackType, TrackTypes, ValueKind, track_types};

/// [`AnimationFrameData`], under the name that Unreal code knows.
pub type FAnimationFrameData = AnimationFrameData;

macro_rules! define_frame_data {
    ($($(
        #[doc = $doc:literal] $variant:ident($name:ident) => $field:ident: $type:ty = $identity:expr, $rules:tt
    ),*);*) => {
        /// How one character looks at one time. Colours are in linear light, with straight alpha.
        ///
        /// With P the pivot's point in the character's cell, a point p of the character at rest goes to
        ///
        /// ```text
        /// P + shift + position_offset + Rotate · Shear · Scale · (p − P)
        /// ```
        ///
        /// where `shift` comes from the letter spacing of its line.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct AnimationFrameData {
            $($(#[doc = $doc] pub $field: $type,)*)*
            pub(crate) settings: PaintSettings,
        }

        impl AnimationFrameData {
            /// The character at rest.
            pub const IDENTITY: Self = Self { $($($field: $identity,)*)* settings: PaintSettings::DEFAULT };

            /// The field that `track_type` drives.
            #[inline]
            pub(crate) fn get(&self, track_type: TrackType) -> Vec4 {
                match track_type { $($(TrackType::$variant => self.$field.to_lanes(),)*)* }
            }

            #[inline]
            pub(crate) fn set(&mut self, track_type: TrackType, value: Vec4) {
                match track_type { $($(TrackType::$variant => self.$field = Lanes::from_lanes(value),)*)* }
            }

            /// Whether any of `fields` is not at its identity. For a constant set, only those are read.
            #[inline(always)]
            pub(crate) fn changes_any(&self, fields: TrackTypes) -> bool {
                false $($(| (fields.contains(TrackType::$variant) && self.$field != $identity))*)*
            }

            /// Sets one field of each of `frames`, clamped to its bounds.
            pub(super) fn set_all(frames: &mut [Self], track_type: TrackType, values: &[Vec4]) {
                let (min, max) = track_type.bounds();
                let pairs = frames.iter_mut().zip(values.iter().map(|value| value.clamp(min, max)));
                match track_type {
                    $($(TrackType::$variant => pairs.for_each(|(frame, value)| frame.$field = Lanes::from_lanes(value)),)*)*
                }
            }
        }

        /// The names of the core's fields, and then of the rest, in the order of [`TrackType::ALL`].
        const FIELD_NAMES: [&[&str]; 2] = [$(&[$(stringify!($field)),*]),*];
    };
}
track_types!(define_frame_data);

impl AnimationFrameData {
    /// An unrevealed character.
    pub(crate) const HIDDEN: Self = Self { opacity: 0.0, ..Self::IDENTITY };

    #[inline]
    pub(crate) fn transform(&self) -> Transform {
        let &Self { position_offset, scale, shear, pivot, rotation, rotation_x, rotation_y, .. } = self;
        Transform { position_offset, scale, shear, pivot, rotation, rotation_x, rotation_y }
    }

    /// A pose that has `transform` and nothing else.
    pub(crate) fn of_transform(transform: Transform) -> Self {
        let Transform { position_offset, scale, shear, pivot, rotation, rotation_x, rotation_y } = transform;
        Self { position_offset, scale, shear, pivot, rotation, rotation_x, rotation_y, ..Self::IDENTITY }
    }

    /// Whether the field that `track_type` drives is at its identity.
    pub(crate) fn is_identity(&self, track_type: TrackType) -> bool {
        self.get(track_type) == track_type.identity()
    }

    /// Stacks the `fields` of `top` on this pose. Each still has to be moved to a common pivot by the caller.
    pub(crate) fn stack(&mut self, top: &Self, fields: TrackTypes) {
        for field in fields.iter() {
            let (min, max) = field.bounds();
            let value = match field.stacking() {
                Stacking::Add => self.get(field) + top.get(field),
                Stacking::Multiply => self.get(field) * top.get(field),
                Stacking::Last => top.get(field),
            };
            self.set(field, value.clamp(min, max));
            if !top.is_identity(field) {
                self.settings.copy_from(&top.settings, field);
            }
        }
        self.settings.mask = top.settings.mask.or(self.settings.mask);
    }

    /// Moves one field `t` of the way to `other`'s. The settings are those of the side with more weight.
    pub(crate) fn mix(&mut self, other: &Self, field: TrackType, t: f32) {
        if !other.is_identity(field) && (t > 0.5 || self.is_identity(field)) {
            self.settings.copy_from(&other.settings, field);
        }
        if t > 0.0 {
            self.settings.mask = self.settings.mask.or(other.settings.mask);
        }
        self.set(field, field.mix(self.get(field), other.get(field), t));
    }
}

impl Default for AnimationFrameData {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Serialize for AnimationFrameData {
    /// The ten fields of the core, and any other that is not at its identity. Colours are four linear numbers.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [core, rest] = FIELD_NAMES;
        let mut map = serializer.serialize_map(None)?;
        for (index, (name, &field)) in core.iter().chain(rest).zip(TrackType::ALL).enumerate() {
            if index >= core.len() && self.is_identity(field) {
                continue;
            }
            // Adding 0 turns −0 into 0.
            let lanes = (self.get(field) + 0.0).to_array();
            match field.kind() {
                ValueKind::Number => map.serialize_entry(name, &lanes[0])?,
                ValueKind::Vector => map.serialize_entry(name, &lanes[..2])?,
                ValueKind::Color => map.serialize_entry(name, &lanes)?,
            }
        }
        map.end()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const REST: AnimationFrameData = AnimationFrameData::IDENTITY;

    #[test]
    fn only_the_core_is_written_at_rest() {
        let mut expected = json!({
            "position_offset": [0.0, 0.0], "scale": [1.0, 1.0], "rotation": 0.0, "shear": [0.0, 0.0],
            "pivot": [0.5, 0.5], "color": [1.0, 1.0, 1.0, 1.0], "opacity": 1.0, "shadow_offset": [0.0, 0.0],
            "shadow_color": [0.0, 0.0, 0.0, 0.0], "letter_spacing": 0.0
        });
        assert_eq!(json!(REST), expected);
        expected["blur"] = json!([2.0, 0.0]);
        assert_eq!(json!(AnimationFrameData { blur: Vec2::new(2.0, 0.0), ..REST }), expected);
    }

    #[test]
    fn stacking_adds_multiplies_or_replaces() {
        let mut pose = AnimationFrameData { rotation: 10.0, opacity: 0.5, shadow_blur: 4.0, wipe: 0.5, ..REST };
        pose.settings.wipe.angle = 90.0;
        let top = AnimationFrameData { rotation: 5.0, opacity: 0.5, shadow_blur: 1.0, ..REST };
        pose.stack(&top, TrackType::ALL.iter().copied().collect());
        assert_eq!((pose.rotation, pose.opacity, pose.shadow_blur), (15.0, 0.25, 1.0));
        assert_eq!((pose.wipe, pose.settings.wipe.angle), (0.5, 90.0));
    }

    #[test]
    fn a_setting_travels_with_its_field_through_a_mix() {
        let mut wiped = AnimationFrameData { wipe: 0.0, ..REST };
        wiped.settings.wipe.angle = 90.0;
        let mut pose = REST;
        pose.mix(&wiped, TrackType::Wipe, 0.25);
        assert_eq!((pose.wipe, pose.settings.wipe.angle), (0.75, 90.0));
    }
}
