//! Building a layer in code.

use std::path::Path;

use glam::Vec2;
use serde_json::Value;

use super::{
    ImageSpec, Keyed, Layer, LayerBlend, LayerClip, MatteMode, PresetList, PresetSource, RectSpec, Scroll, Sequence,
    ShapeSpec, Stack, template,
};
use crate::curve::Curve;
use crate::expression::Expression;
use crate::input::json::to_value;
use crate::preset::Preset;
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

impl From<ShapeSpec> for Layer {
    fn from(shape: ShapeSpec) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }
}

impl Layer {
    /// Drops what a file gave `field` with a variable or a percentage, which would hide its new value.
    fn unset(mut self, field: &str) -> Self {
        self.deferred.remove(field);
        self
    }

    fn stacked(mut self, field: &str, list: fn(&mut Self) -> &mut PresetList, preset: PresetSource) -> Self {
        match self.deferred.get_mut(field) {
            Some(Value::Array(presets)) => presets.push(to_value(&preset)),
            Some(one) => *one = vec![one.take(), to_value(&preset)].into(),
            None => list(&mut self).0.push(preset),
        }
        self
    }

    /// The text of a file, which has no variables.
    pub fn text_file(path: impl AsRef<Path>) -> Self {
        Self { text_file: Some(template::escape(&path.as_ref().to_string_lossy())), ..Self::default() }
    }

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

    /// A PNG, JPEG, WebP or SVG file, at its own size. For another size, convert an [`ImageSpec`].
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
        Self { style, ..self.unset("style") }
    }

    /// Sets where its anchor is, in canvas px.
    #[must_use]
    pub fn position(self, x: f32, y: f32) -> Self {
        Self { position: Some([x, y]), ..self.unset("position") }
    }

    /// Sets which of its points is at the position. With no position, it goes to that side of the canvas.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self.unset("anchor") }
    }

    /// Sets when it starts, in seconds.
    #[must_use]
    pub fn start(self, start: f64) -> Self {
        Self { start, ..self.unset("start") }
    }

    /// Sets how many seconds it lasts. Otherwise it lasts to the scene's end.
    #[must_use]
    pub fn duration(self, seconds: f64) -> Self {
        Self { duration: Some(seconds), ..self.unset("duration") }
    }

    /// Sets the seconds between its entrance and its exit, in a scene with no duration.
    #[must_use]
    pub fn hold(self, seconds: f64) -> Self {
        Self { hold: Some(seconds), ..self.unset("hold") }
    }

    /// Stacks a preset, as the entrance, the loop or the exit according to its phase.
    #[must_use]
    pub fn preset(self, preset: Preset) -> Self {
        self.stacked("presets", |layer| &mut layer.presets, preset.into())
    }

    /// Reveals so many characters a second, with pauses at punctuation.
    #[must_use]
    pub fn cps(self, characters_per_second: f64) -> Self {
        Self { cps: Some(characters_per_second), ..self.unset("cps") }
    }

    /// Sets the name by which a rect can lie around it, or a layer take it as its matte.
    #[must_use]
    pub fn id(self, id: &str) -> Self {
        Self { id: Some(id.to_owned()), ..self.unset("id") }
    }

    /// Sets whether its text is read as markup. The values of variables never are.
    #[must_use]
    pub fn read_markup(self, markup: bool) -> Self {
        Self { markup, ..self.unset("markup") }
    }

    /// Moves it by so many px, after its scale and its rotation.
    #[must_use]
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: Keyed::Fixed(Vec2::new(x, y)), ..self.unset("offset") }
    }

    /// Scales it about its anchor.
    #[must_use]
    pub fn scale(self, x: f32, y: f32) -> Self {
        Self { scale: Keyed::Fixed(Vec2::new(x, y)), ..self.unset("scale") }
    }

    /// Turns it clockwise about its anchor.
    #[must_use]
    pub fn rotation(self, degrees: f32) -> Self {
        Self { rotation: Keyed::Fixed(degrees), ..self.unset("rotation") }
    }

    /// Fades it as one picture: 0 is clear and 1 opaque.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: Keyed::Fixed(opacity), ..self.unset("opacity") }
    }

    /// Tips it about its anchor in perspective.
    #[must_use]
    pub fn rotation_x(self, degrees: f32) -> Self {
        Self { rotation_x: Keyed::Fixed(degrees), ..self.unset("rotation_x") }
    }

    /// Swings it about its anchor in perspective.
    #[must_use]
    pub fn rotation_y(self, degrees: f32) -> Self {
        Self { rotation_y: Keyed::Fixed(degrees), ..self.unset("rotation_y") }
    }

    /// Blurs it as one picture, by a sigma of so many px.
    #[must_use]
    pub fn blur(self, x: f32, y: f32) -> Self {
        Self { blur: Keyed::Fixed(Vec2::new(x, y)), ..self.unset("blur") }
    }

    /// Animates its [`offset`](Self::offset), in seconds from its start.
    #[must_use]
    pub fn offset_keys(self, keys: Curve<Vec2>) -> Self {
        Self { offset: Keyed::Keys(keys), ..self.unset("offset") }
    }

    /// Animates its [`scale`](Self::scale), in seconds from its start.
    #[must_use]
    pub fn scale_keys(self, keys: Curve<Vec2>) -> Self {
        Self { scale: Keyed::Keys(keys), ..self.unset("scale") }
    }

    /// Animates its [`rotation`](Self::rotation), in seconds from its start.
    #[must_use]
    pub fn rotation_keys(self, keys: Curve<f32>) -> Self {
        Self { rotation: Keyed::Keys(keys), ..self.unset("rotation") }
    }

    /// Animates its [`rotation_x`](Self::rotation_x), in seconds from its start.
    #[must_use]
    pub fn rotation_x_keys(self, keys: Curve<f32>) -> Self {
        Self { rotation_x: Keyed::Keys(keys), ..self.unset("rotation_x") }
    }

    /// Animates its [`rotation_y`](Self::rotation_y), in seconds from its start.
    #[must_use]
    pub fn rotation_y_keys(self, keys: Curve<f32>) -> Self {
        Self { rotation_y: Keyed::Keys(keys), ..self.unset("rotation_y") }
    }

    /// Animates its [`opacity`](Self::opacity), in seconds from its start.
    #[must_use]
    pub fn opacity_keys(self, keys: Curve<f32>) -> Self {
        Self { opacity: Keyed::Keys(keys), ..self.unset("opacity") }
    }

    /// Animates its [`blur`](Self::blur), in seconds from its start.
    #[must_use]
    pub fn blur_keys(self, keys: Curve<Vec2>) -> Self {
        Self { blur: Keyed::Keys(keys), ..self.unset("blur") }
    }

    /// Works out its [`offset`](Self::offset) for each frame.
    #[must_use]
    pub fn offset_expression(self, expression: Expression) -> Self {
        Self { offset: Keyed::Expression(expression), ..self.unset("offset") }
    }

    /// Works out its [`scale`](Self::scale) for each frame.
    #[must_use]
    pub fn scale_expression(self, expression: Expression) -> Self {
        Self { scale: Keyed::Expression(expression), ..self.unset("scale") }
    }

    /// Works out its [`rotation`](Self::rotation) for each frame.
    #[must_use]
    pub fn rotation_expression(self, expression: Expression) -> Self {
        Self { rotation: Keyed::Expression(expression), ..self.unset("rotation") }
    }

    /// Works out its [`rotation_x`](Self::rotation_x) for each frame.
    #[must_use]
    pub fn rotation_x_expression(self, expression: Expression) -> Self {
        Self { rotation_x: Keyed::Expression(expression), ..self.unset("rotation_x") }
    }

    /// Works out its [`rotation_y`](Self::rotation_y) for each frame.
    #[must_use]
    pub fn rotation_y_expression(self, expression: Expression) -> Self {
        Self { rotation_y: Keyed::Expression(expression), ..self.unset("rotation_y") }
    }

    /// Works out its [`opacity`](Self::opacity) for each frame.
    #[must_use]
    pub fn opacity_expression(self, expression: Expression) -> Self {
        Self { opacity: Keyed::Expression(expression), ..self.unset("opacity") }
    }

    /// Works out its [`blur`](Self::blur) for each frame.
    #[must_use]
    pub fn blur_expression(self, expression: Expression) -> Self {
        Self { blur: Keyed::Expression(expression), ..self.unset("blur") }
    }

    /// Sets a group's layers in a column or a row.
    #[must_use]
    pub fn stack(self, stack: Stack) -> Self {
        Self { stack: Some(stack), ..self.unset("stack") }
    }

    /// Starts each of a group's layers as the one before ends.
    #[must_use]
    pub fn sequence(self, sequence: Sequence) -> Self {
        Self { sequence: Some(sequence), ..self.unset("sequence") }
    }

    /// Gives a group its layers once for each item of the list variable `name`.
    #[must_use]
    pub fn repeat(self, name: &str) -> Self {
        Self { repeat: Some(format!("{{{name}}}")), ..self.unset("repeat") }
    }

    /// Has it cross the canvas, which sets its length.
    #[must_use]
    pub fn scroll(self, scroll: Scroll) -> Self {
        Self { scroll: Some(scroll), ..self.unset("scroll") }
    }

    /// Sets whether the camera leaves it where it is.
    #[must_use]
    pub fn fixed(self, fixed: bool) -> Self {
        Self { fixed, ..self.unset("fixed") }
    }

    /// Sets how its colours mix with those under it.
    #[must_use]
    pub fn blend(self, blend: LayerBlend) -> Self {
        Self { blend, ..self.unset("blend") }
    }

    /// Shows it only through the layer with that `id`.
    #[must_use]
    pub fn matte(self, id: &str, mode: MatteMode) -> Self {
        Self { matte: Some(id.to_owned()), matte_mode: mode, ..self.unset("matte").unset("matte_mode") }
    }

    /// Sets whether it is drawn. One that is not can still be a matte, or have a rect around it.
    #[must_use]
    pub fn visible(self, visible: bool) -> Self {
        Self { visible: Some(visible), ..self.unset("visible") }
    }

    /// As [`preset`](Self::preset), for one that is named: `"rise:distance=80"`, or a path.
    #[must_use]
    pub fn named_preset(self, reference: &str) -> Self {
        self.stacked("presets", |layer| &mut layer.presets, reference.into())
    }

    /// Stacks a preset as the entrance, whatever its phase.
    #[must_use]
    pub fn entrance(self, preset: impl Into<PresetSource>) -> Self {
        self.stacked("in", |layer| &mut layer.entrance, preset.into())
    }

    /// Stacks a preset that runs while the layer is shown, whatever its phase.
    #[must_use]
    pub fn looping(self, preset: impl Into<PresetSource>) -> Self {
        self.stacked("loop", |layer| &mut layer.looping, preset.into())
    }

    /// Stacks a preset as the exit, whatever its phase.
    #[must_use]
    pub fn exit(self, preset: impl Into<PresetSource>) -> Self {
        self.stacked("out", |layer| &mut layer.exit, preset.into())
    }

    /// Adds a text that it changes to. It has no variables, and has tags if the first text has.
    #[must_use]
    pub fn then(mut self, text: &str) -> Self {
        self.then.push(template::escape(text));
        self
    }

    /// Sets how one text becomes the next: `"rearrange"`, `"morph"`, `"retype"`, `"scroll"` or `"split-flap"`. Call it
    /// twice for an exit and an entrance.
    #[must_use]
    pub fn change(self, change: impl Into<PresetSource>) -> Self {
        self.stacked("change", |layer| &mut layer.change, change.into())
    }

    /// Stretches or squeezes each change to so many seconds.
    #[must_use]
    pub fn change_duration(self, seconds: f64) -> Self {
        Self { change_duration: Some(seconds), ..self.unset("change_duration") }
    }

    /// Sets the seconds for which each of its texts stays.
    #[must_use]
    pub fn stay(self, seconds: f64) -> Self {
        Self { stay: Some(seconds), ..self.unset("stay") }
    }

    /// Sets whether it goes back to its first text after the last.
    #[must_use]
    pub fn cycle(self, cycle: bool) -> Self {
        Self { cycle, ..self.unset("cycle") }
    }

    /// Stretches or squeezes the entrance to so many seconds.
    #[must_use]
    pub fn in_duration(self, seconds: f64) -> Self {
        Self { in_duration: Some(seconds), ..self.unset("in_duration") }
    }

    /// Stretches or squeezes the exit to so many seconds.
    #[must_use]
    pub fn out_duration(self, seconds: f64) -> Self {
        Self { out_duration: Some(seconds), ..self.unset("out_duration") }
    }

    /// With [`cps`](Self::cps): sets how long the pauses at punctuation are, where 1 is the usual and 0 is none.
    #[must_use]
    pub fn punctuation_pause(self, factor: f64) -> Self {
        Self { punctuation_pause: Some(factor), ..self.unset("punctuation_pause") }
    }

    /// Sets when each word is revealed, in seconds from the layer's start.
    #[must_use]
    pub fn word_times(self, times: impl IntoIterator<Item = f64>) -> Self {
        Self { word_times: Some(times.into_iter().collect()), ..self.unset("word_times") }
    }

    /// Has its words enter on the beats of the scene's sound, so many `beats` apart. Without a sound it does nothing.
    #[must_use]
    pub fn word_beats(self, beats: f64) -> Self {
        Self { word_beats: Some(beats), ..self.unset("word_beats") }
    }

    /// Adds a preset that is averaged with its other clips.
    #[must_use]
    pub fn clip(mut self, clip: LayerClip) -> Self {
        match self.deferred.get_mut("clips") {
            Some(Value::Array(clips)) => clips.push(to_value(&clip)),
            _ => self.clips.push(clip),
        }
        self
    }
}
