//! One layer, as it is written.

use glam::{Affine2, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::{Blend, Clip, ImageSpec, MatteMode, PresetList, RectSpec, is_default};
use crate::input::check_range;
use crate::input::json::{from_value, via_value};
use crate::limits::{LENGTH, SCALE, SECONDS};
use crate::preset::Phase;
use crate::{Anchor, Error, Result, Style};

/// A text, a rectangle, a picture or a group of layers, with its place, its time and its presets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    /// A name by which a rect can lie around it, or a layer take it as its matte.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) id: Option<String>,
    /// The text. {name} is a variable, and {{ a brace.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) text: Option<String>,
    /// Read tags in the text.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) markup: bool,
    /// A bar or a plate, in place of a text.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "RectSpec::read")]
    #[schemars(schema_with = "short_form_too::<RectSpec, [f32; 2]>")]
    pub(crate) rect: Option<RectSpec>,
    /// A picture, in place of a text.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "ImageSpec::read")]
    #[schemars(schema_with = "short_form_too::<ImageSpec, String>")]
    pub(crate) image: Option<ImageSpec>,
    /// Layers that move, fade and blend as one, in place of a text. Their times count from its start.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) group: Option<Vec<Layer>>,
    #[serde(skip_serializing_if = "is_default", serialize_with = "Style::serialize_changes")]
    pub(crate) style: Style,
    /// Where the anchor is, in canvas px. Without it, at the anchor's point of the canvas, inside the margins.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) position: Option<[f32; 2]>,
    /// Which of its points is at the position.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) anchor: Anchor,
    /// [x, y]: px by which it is moved, after its scale and its rotation.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) offset: [f32; 2],
    /// A factor about its anchor: one number, or [x, y].
    #[serde(skip_serializing_if = "is_default", deserialize_with = "one_or_two")]
    #[schemars(schema_with = "short_form_too::<[f32; 2], f32>")]
    pub(crate) scale: Option<[f32; 2]>,
    /// Degrees clockwise about its anchor.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rotation: f32,
    /// From 0 to 1. The layer fades as one picture.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) opacity: Option<f32>,
    /// How its colours mix with those under it, as CSS's mix-blend-mode.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) blend: Blend,
    /// The id of a layer through which this one shows.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) matte: Option<String>,
    /// Where the matte lets it show.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) matte_mode: MatteMode,
    /// False for a layer that serves only as a matte or a guide.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) visible: Option<bool>,

    /// Seconds from the scene's start.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) start: f64,
    /// Seconds. Without it, the layer lasts to the scene's end.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) duration: Option<f64>,
    /// Seconds between the entrance and the exit, in a scene with no duration.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hold: Option<f64>,
    /// Presets that each take the slot of their own phase.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) presets: PresetList,
    /// The entrance.
    #[serde(rename = "in", skip_serializing_if = "is_default")]
    pub(crate) entrance: PresetList,
    /// What runs while the layer is shown.
    #[serde(rename = "loop", skip_serializing_if = "is_default")]
    pub(crate) looping: PresetList,
    /// The exit, which ends with the layer.
    #[serde(rename = "out", skip_serializing_if = "is_default")]
    pub(crate) exit: PresetList,
    /// Seconds to which the entrance is stretched or squeezed.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) in_duration: Option<f64>,
    /// Seconds to which the exit is stretched or squeezed.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) out_duration: Option<f64>,
    /// Reveal so many characters a second, with pauses at punctuation.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cps: Option<f64>,
    /// With cps: how long the pauses at punctuation are, where 1 is the usual and 0 is none.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) punctuation_pause: Option<f64>,
    /// When each word is revealed, in seconds from the layer's start.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) word_times: Option<Vec<f64>>,
    /// Presets that are averaged by weight.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) clips: Vec<Clip>,
}

fn short_form_too<Long: JsonSchema, Short: JsonSchema>(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [generator.subschema_for::<Long>(), generator.subschema_for::<Short>()] })
}

fn one_or_two<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 2]>, D::Error> {
    via_value(deserializer, |value| match &value {
        Value::Array(_) | Value::Null => from_value(&value),
        one => from_value(one).map(|both: f32| Some([both; 2])),
    })
}

/// What a layer shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Content<'a> {
    /// A text as it is written, with its `{variables}` and any markup.
    Text(&'a str),
    /// A bar or a plate.
    Rect(&'a RectSpec),
    /// A logo or a photo.
    Image(&'a ImageSpec),
    /// Other layers, the last on top.
    Group(&'a [Layer]),
}

impl Layer {
    /// Each field that holds stacked presets: its name in a file, its presets, and their slot unless it is their own.
    pub(crate) fn preset_lists(&self) -> [(&'static str, &PresetList, Option<Phase>); 4] {
        [
            ("presets", &self.presets, None),
            ("in", &self.entrance, Some(Phase::In)),
            ("loop", &self.looping, Some(Phase::Loop)),
            ("out", &self.exit, Some(Phase::Out)),
        ]
    }

    pub(crate) fn point(&self) -> Option<Vec2> {
        self.position.map(Vec2::from)
    }

    /// What it shows.
    ///
    /// # Errors
    /// If it was written with nothing to show, or with two things.
    pub fn content(&self) -> Result<Content<'_>> {
        match (&self.text, &self.rect, &self.image, &self.group) {
            (Some(text), None, None, None) => Ok(Content::Text(text)),
            (None, Some(rect), None, None) => Ok(Content::Rect(rect)),
            (None, None, Some(image), None) => Ok(Content::Image(image)),
            (None, None, None, Some(layers)) => Ok(Content::Group(layers)),
            _ => Err(Error::input("a layer shows exactly one thing")
                .with_help("give it one of \"text\", \"rect\", \"image\" and \"group\"")),
        }
    }

    /// Its scale, its rotation and its offset, about `pivot`.
    pub(crate) fn transform_about(&self, pivot: Vec2) -> Affine2 {
        let (scale, angle) = (self.scale.map_or(Vec2::ONE, Vec2::from), (self.rotation % 360.0).to_radians());
        let linear = glam::Mat2::from_scale_angle(scale, angle);
        Affine2::from_mat2_translation(linear, Vec2::from(self.offset) + (pivot - linear * pivot))
    }

    /// Calls `visit` with it, and with each layer that it holds.
    #[cfg(feature = "cli")]
    pub(crate) fn try_for_each_mut(&mut self, visit: &mut impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        visit(self)?;
        self.group.iter_mut().flatten().try_for_each(|child| child.try_for_each_mut(visit))
    }

    /// A group has no characters, so what is meant for them would do nothing.
    fn check_group(&self) -> Result<()> {
        let presets = self.preset_lists().map(|(field, list, _)| (field, !list.0.is_empty()));
        let others = [
            ("style", self.style != Style::default()),
            ("clips", !self.clips.is_empty()),
            ("cps", self.cps.is_some()),
            ("word_times", self.word_times.is_some()),
        ];
        match presets.into_iter().chain(others).find(|(_, is_set)| *is_set) {
            Some((field, _)) => Err(Error::input(format!("a group takes no \"{field}\""))
                .with_help("give it to the layers in the group")
                .within(field)),
            None => Ok(()),
        }
    }

    /// Refuses what is out of range. The timeline checks the fields that it takes.
    pub(crate) fn check(&self) -> Result<()> {
        match self.content()? {
            Content::Text(_) => {}
            Content::Group(_) => self.check_group()?,
            Content::Rect(rect) => rect.check().map_err(|error| error.within("rect"))?,
            Content::Image(image) => image.check().map_err(|error| error.within("image"))?,
        }
        self.style.check().map_err(|error| error.within("style"))?;
        for coordinate in self.position.into_iter().flatten() {
            check_range("position", coordinate, -LENGTH..=LENGTH)?;
        }
        self.offset.into_iter().try_for_each(|px| check_range("offset", px, -LENGTH..=LENGTH))?;
        self.scale.into_iter().flatten().try_for_each(|factor| check_range("scale", factor, -SCALE..=SCALE))?;
        check_range("rotation", self.rotation, -LENGTH..=LENGTH)?;
        check_range("opacity", self.opacity.unwrap_or(1.0), 0.0..=1.0)?;
        check_range("start", self.start, 0.0..=SECONDS)?;
        self.duration.map_or(Ok(()), |duration| check_range("duration", duration, 0.0..=SECONDS))
    }
}
