//! Building a layer in code.

use std::path::Path;

use super::{Blend, Clip, ImageSpec, Layer, MatteMode, PresetSource, RectSpec};
use crate::preset::Preset;
use crate::scene::template;
use crate::{Anchor, RichText, Style};

impl From<RectSpec> for Layer {
    fn from(rect: RectSpec) -> Self {
        Self { rect: Some(rect), ..Self::default() }
    }
}

impl From<ImageSpec> for Layer {
    fn from(image: ImageSpec) -> Self {
        Self { image: Some(image), ..Self::default() }
    }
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

    /// A bar or a plate of so many px, painted by the layer's style. For more, convert a [`RectSpec`].
    pub fn rect(width: f32, height: f32) -> Self {
        RectSpec::new(width, height).into()
    }

    /// A PNG, JPEG or WebP file, at its own size. For another size, convert an [`ImageSpec`].
    pub fn image(path: impl AsRef<Path>) -> Self {
        ImageSpec::new(path).into()
    }

    /// Layers that move, fade and blend as one, the last on top. Their times count from its start.
    pub fn group(layers: impl IntoIterator<Item = Self>) -> Self {
        Self { group: Some(layers.into_iter().collect()), ..Self::default() }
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

    /// Sets the name by which a rect can lie around it, or a layer take it as its matte.
    #[must_use]
    pub fn id(self, id: &str) -> Self {
        Self { id: Some(id.to_owned()), ..self }
    }

    /// Sets whether its text is read as markup. The values of variables never are.
    #[must_use]
    pub fn read_markup(self, markup: bool) -> Self {
        Self { markup, ..self }
    }

    /// Moves it by so many px, after its scale and its rotation.
    #[must_use]
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: [x, y], ..self }
    }

    /// Scales it about its anchor.
    #[must_use]
    pub fn scale(self, x: f32, y: f32) -> Self {
        Self { scale: Some([x, y]), ..self }
    }

    /// Turns it clockwise about its anchor.
    #[must_use]
    pub fn rotation(self, degrees: f32) -> Self {
        Self { rotation: degrees, ..self }
    }

    /// Fades it as one picture: 0 is clear and 1 opaque.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: Some(opacity), ..self }
    }

    /// Sets how its colours mix with those under it.
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Shows it only through the layer with that `id`.
    #[must_use]
    pub fn matte(self, id: &str, mode: MatteMode) -> Self {
        Self { matte: Some(id.to_owned()), matte_mode: mode, ..self }
    }

    /// Sets whether it is drawn. One that is not can still be a matte, or have a rect around it.
    #[must_use]
    pub fn visible(self, visible: bool) -> Self {
        Self { visible: Some(visible), ..self }
    }

    /// As [`preset`](Self::preset), for one that is named: `"rise:distance=80"`, or a path.
    #[must_use]
    pub fn named_preset(mut self, reference: &str) -> Self {
        self.presets.0.push(reference.into());
        self
    }

    /// Stacks a preset as the entrance, whatever its phase.
    #[must_use]
    pub fn entrance(mut self, preset: impl Into<PresetSource>) -> Self {
        self.entrance.0.push(preset.into());
        self
    }

    /// Stacks a preset that runs while the layer is shown, whatever its phase.
    #[must_use]
    pub fn looping(mut self, preset: impl Into<PresetSource>) -> Self {
        self.looping.0.push(preset.into());
        self
    }

    /// Stacks a preset as the exit, whatever its phase.
    #[must_use]
    pub fn exit(mut self, preset: impl Into<PresetSource>) -> Self {
        self.exit.0.push(preset.into());
        self
    }

    /// Stretches or squeezes the entrance to so many seconds.
    #[must_use]
    pub fn in_duration(self, seconds: f64) -> Self {
        Self { in_duration: Some(seconds), ..self }
    }

    /// Stretches or squeezes the exit to so many seconds.
    #[must_use]
    pub fn out_duration(self, seconds: f64) -> Self {
        Self { out_duration: Some(seconds), ..self }
    }

    /// With [`cps`](Self::cps): sets how long the pauses at punctuation are, where 1 is the usual and 0 is none.
    #[must_use]
    pub fn punctuation_pause(self, factor: f64) -> Self {
        Self { punctuation_pause: Some(factor), ..self }
    }

    /// Sets when each word is revealed, in seconds from the layer's start.
    #[must_use]
    pub fn word_times(self, times: impl IntoIterator<Item = f64>) -> Self {
        Self { word_times: Some(times.into_iter().collect()), ..self }
    }

    /// Adds a preset that is averaged with its other clips.
    #[must_use]
    pub fn clip(mut self, clip: Clip) -> Self {
        self.clips.push(clip);
        self
    }
}
