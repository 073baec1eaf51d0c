//! One layer, as it is written.

use std::path::Path;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ClipSpec, ImageSpec, PresetList, RectSpec, is_default};
use crate::input::check_range;
use crate::limits::{LENGTH, SECONDS};
use crate::preset::{Phase, Preset};
use crate::scene::template;
use crate::{Anchor, Error, Result, RichText, Style};

/// A text, a rectangle or a picture, with its place, its time and its presets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    /// A name by which a rect can lie around it.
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
    #[serde(skip_serializing_if = "is_default", serialize_with = "Style::serialize_changes")]
    pub(crate) style: Style,
    /// Where the anchor is, in canvas px. Without it, at the anchor's point of the canvas, inside the margins.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) position: Option<[f32; 2]>,
    /// Which of its points is at the position.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) anchor: Anchor,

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
    pub(crate) clips: Vec<ClipSpec>,
}

fn short_form_too<Long: JsonSchema, Short: JsonSchema>(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [generator.subschema_for::<Long>(), generator.subschema_for::<Short>()] })
}

/// What a layer shows.
#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Text(&'a str),
    Rect(&'a RectSpec),
    Image(&'a ImageSpec),
}

impl Layer {
    /// A text that is drawn exactly as given.
    pub fn text(text: &str) -> Self {
        Self::template(&template::escape(text))
    }

    /// A text with tags, such as `It is <b>so</b> <wave>cold</wave>`.
    pub fn markup(markup: &str) -> Self {
        Self { markup: true, ..Self::text(markup) }
    }

    /// A text whose spans have formats and presets of their own.
    pub fn rich(text: &RichText) -> Self {
        Self::markup(&text.to_markup())
    }

    /// A text in which `{name}` is one of the scene's variables, and `{{` a brace.
    pub fn template(template: &str) -> Self {
        Self { text: Some(template.to_owned()), ..Self::default() }
    }

    /// A bar or a plate of so many px, painted by the layer's style.
    pub fn rect(width: f32, height: f32) -> Self {
        Self { rect: Some(RectSpec { size: [Some(width), Some(height)], ..RectSpec::default() }), ..Self::default() }
    }

    /// A PNG, JPEG or WebP file, at its own size.
    pub fn image(path: impl AsRef<Path>) -> Self {
        let path = template::escape(&path.as_ref().to_string_lossy());
        Self { image: Some(ImageSpec { path, ..ImageSpec::default() }), ..Self::default() }
    }

    /// Sets how it looks.
    #[must_use]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets where its anchor is, in canvas px.
    #[must_use]
    pub fn position(self, x: f32, y: f32) -> Self {
        Self { position: Some([x, y]), ..self }
    }

    /// Sets which of its points is at the position. With no position, it goes to that side of the canvas.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Sets when it starts, in seconds.
    #[must_use]
    pub fn start(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// Sets how many seconds it lasts. Otherwise it lasts to the scene's end.
    #[must_use]
    pub fn duration(self, seconds: f64) -> Self {
        Self { duration: Some(seconds), ..self }
    }

    /// Sets the seconds between its entrance and its exit, in a scene with no duration.
    #[must_use]
    pub fn hold(self, seconds: f64) -> Self {
        Self { hold: Some(seconds), ..self }
    }

    /// Stacks a preset, as the entrance, the loop or the exit according to its phase.
    #[must_use]
    pub fn preset(mut self, preset: Preset) -> Self {
        self.presets.0.push(preset.into());
        self
    }

    /// Reveals so many characters a second, with pauses at punctuation.
    #[must_use]
    pub fn cps(self, characters_per_second: f64) -> Self {
        Self { cps: Some(characters_per_second), ..self }
    }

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

    pub(crate) fn content(&self) -> Result<Content<'_>> {
        match (&self.text, &self.rect, &self.image) {
            (Some(text), None, None) => Ok(Content::Text(text)),
            (None, Some(rect), None) => Ok(Content::Rect(rect)),
            (None, None, Some(image)) => Ok(Content::Image(image)),
            _ => Err(Error::input("a layer shows exactly one thing")
                .with_help("give it one of \"text\", \"rect\" and \"image\"")),
        }
    }

    /// Refuses what is out of range. The timeline checks the fields that it takes.
    pub(crate) fn check(&self) -> Result<()> {
        match self.content()? {
            Content::Text(_) => {}
            Content::Rect(rect) => rect.check().map_err(|error| error.within("rect"))?,
            Content::Image(image) => image.check().map_err(|error| error.within("image"))?,
        }
        self.style.check().map_err(|error| error.within("style"))?;
        for coordinate in self.position.into_iter().flatten() {
            check_range("position", coordinate, -LENGTH..=LENGTH)?;
        }
        check_range("start", self.start, 0.0..=SECONDS)?;
        self.duration.map_or(Ok(()), |duration| check_range("duration", duration, 0.0..=SECONDS))
    }
}
