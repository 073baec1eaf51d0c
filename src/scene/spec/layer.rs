//! One layer, as it is written.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::deferred::{Deferred, allow_variables, impl_deferring};
use super::shape::one_or_more;
use super::{
    ImageSpec, Keyed, LayerBlend, LayerClip, MatteMode, PresetList, RectSpec, Scope, Scroll, Sequence, ShapeSpec,
    Stack, is_default,
};
use crate::input::json::{from_value, to_value};
use crate::input::{check_range, names};
use crate::limits::{BLUR, LENGTH, SCALE, SECONDS};
use crate::preset::Phase;
use crate::{Anchor, Error, Result, Style};

/// A text, a rectangle, a shape, a picture or a group of layers, with its place, its time and its presets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, remote = "Self")]
#[schemars(rename = "Layer", transform = allow_variables)]
pub struct Layer {
    /// A name by which a rect can lie around it, a layer take it as its matte, or the camera frame it.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) id: Option<String>,
    /// The text. {name} is a variable, and {{ a brace.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) text: Option<String>,
    /// A file that holds the text, which has no variables.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) text_file: Option<String>,
    /// Read tags in the text.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) markup: bool,
    /// Texts that it changes to, in turn.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "one_or_more")]
    #[schemars(schema_with = "short_form_too::<Vec<String>, String>")]
    pub(crate) then: Vec<String>,
    /// How one text becomes the next: scroll, rearrange, morph, retype, split-flap, or an exit and an entrance.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) change: PresetList,
    /// Seconds to which each change is stretched or squeezed.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) change_duration: Option<f64>,
    /// Seconds for which each text stays. Without it, 1.5.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stay: Option<f64>,
    /// After the last text, go back to the first.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cycle: bool,
    /// A bar or a plate, in place of a text.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "RectSpec::read")]
    #[schemars(schema_with = "short_form_too::<RectSpec, [Option<f32>; 2]>")]
    pub(crate) rect: Option<RectSpec>,
    /// SVG path data or an ellipse, in place of a text.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "ShapeSpec::read")]
    #[schemars(schema_with = "short_form_too::<ShapeSpec, String>")]
    pub(crate) shape: Option<ShapeSpec>,
    /// A picture, in place of a text.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "ImageSpec::read")]
    #[schemars(schema_with = "short_form_too::<ImageSpec, String>")]
    pub(crate) image: Option<ImageSpec>,
    /// Layers that move, fade and blend as one, in place of a text. Their times count from its start.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) group: Option<Vec<Layer>>,
    /// Sets the group's layers in a column or a row.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stack: Option<Stack>,
    /// Starts each of the group's layers as the one before ends.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sequence: Option<Sequence>,
    /// A list variable, such as {people}: the group has its layers once for each item.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) repeat: Option<String>,
    /// Has it cross the canvas, which sets its length.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) scroll: Option<Scroll>,
    #[serde(skip_serializing_if = "is_default", serialize_with = "Style::serialize_changes")]
    pub(crate) style: Style,
    /// Where the anchor is, in canvas px. Without it, at the anchor's point of the canvas, inside the margins.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) position: Option<[f32; 2]>,
    /// Which of its points is at the position.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) anchor: Anchor,
    /// [x, y], keys or an expression: px by which it is moved, after its scale and its rotation.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) offset: Keyed<Vec2>,
    /// A factor about its anchor: one number, [x, y], keys or an expression.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) scale: Keyed<Vec2>,
    /// Degrees clockwise about its anchor, keys or an expression.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rotation: Keyed<f32>,
    /// Degrees by which it tips in perspective, keys or an expression.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rotation_x: Keyed<f32>,
    /// Degrees by which it swings in perspective, keys or an expression.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rotation_y: Keyed<f32>,
    /// From 0 to 1, keys or an expression. The layer fades as one picture.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) opacity: Keyed<f32>,
    /// The sigma in px of a blur of the whole layer: one number, [x, y], keys or an expression.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) blur: Keyed<Vec2>,
    /// How its colours mix with those under it, as CSS's mix-blend-mode.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) blend: LayerBlend,
    /// The id of a layer through which this one shows.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) matte: Option<String>,
    /// Where the matte lets it show.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) matte_mode: MatteMode,
    /// False for a layer that serves only as a matte or a guide, or that a variable turns off.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) visible: Option<bool>,
    /// True for a layer outside any group that the camera does not move.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fixed: bool,

    /// Seconds from the start of the scene, or of its group.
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
    /// Words enter on the beats of the scene's sound, so many beats apart.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) word_beats: Option<f64>,
    /// Presets that are averaged by weight.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) clips: Vec<LayerClip>,
    #[serde(skip)]
    pub(crate) deferred: Deferred,
}

impl_deferring!(Layer, normalize);

fn normalize(layer: &mut Value) {
    move_width_to_style(layer);
    // A change may name its exit and its entrance as a layer does.
    let names_slots =
        |change: &&mut Value| change.as_object().is_some_and(|it| it.keys().all(|key| key == "in" || key == "out"));
    if let Some(change) = layer.get_mut("change").filter(names_slots) {
        let slots = change.as_object().into_iter().flat_map(|slots| slots.values());
        *change =
            slots.flat_map(|slot| slot.as_array().map_or(std::slice::from_ref(slot), Vec::as_slice)).cloned().collect();
    }
}

/// A group's `max_width` may stand beside its `stack`.
fn move_width_to_style(layer: &mut Value) {
    let fields =
        layer.as_object_mut().filter(|it| it.contains_key("group") && it.get("style").is_none_or(Value::is_object));
    if let Some(width) = fields.and_then(|fields| fields.shift_remove("max_width")) {
        layer["style"]["max_width"] = width;
    }
}

fn short_form_too<Long: JsonSchema, Short: JsonSchema>(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [generator.subschema_for::<Long>(), generator.subschema_for::<Short>()] })
}

/// What a layer shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Content<'a> {
    /// A text as it is written, with its `{variables}` and any markup.
    Text(&'a str),
    /// The path of a file that holds the text.
    TextFile(&'a str),
    /// A path or an ellipse.
    Shape(&'a ShapeSpec),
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
    /// If it was written with nothing to show, or with two things, or its rect, shape or image has a variable or a
    /// percentage.
    pub fn content(&self) -> Result<Content<'_>> {
        let all = [
            self.text.as_deref().map(Content::Text),
            self.text_file.as_deref().map(Content::TextFile),
            self.rect.as_ref().map(Content::Rect),
            self.shape.as_ref().map(Content::Shape),
            self.image.as_ref().map(Content::Image),
            self.group.as_deref().map(Content::Group),
        ];
        let mut all = all.into_iter().flatten();
        all.next().filter(|_| all.next().is_none()).ok_or_else(|| {
            Error::input("a layer shows exactly one thing")
                .with_help("give it one of \"text\", \"text_file\", \"rect\", \"shape\", \"image\" and \"group\"")
        })
    }

    /// Sets any field, by the name and with the value that a scene file would give it, variables and percentages too.
    ///
    /// ```
    /// use kinetype::serde_json::json;
    ///
    /// let layer = kinetype::Layer::text("Hello").with("position", json!(["8%", "88%"]))?.with("visible", "{greets}")?;
    /// assert!(layer.with("positon", json!([0, 0])).is_err());
    /// # Ok::<(), kinetype::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such field, or it cannot take the value.
    pub fn with(self, name: &str, value: impl Into<Value>) -> Result<Self> {
        let Value::Object(mut fields) = to_value(&self) else { return Ok(self) };
        fields.retain(|own, _| !names::same(own, name));
        fields.insert(name.to_owned(), value.into());
        let mut layer: Self = from_value(&fields.into())?;
        // JSON does not say which file a preset was loaded from, and no export may replace that.
        fn keep<T: Serialize>(new: &mut T, old: T) {
            if to_value(new) == to_value(&old) {
                *new = old;
            }
        }
        keep(&mut layer.presets, self.presets);
        keep(&mut layer.entrance, self.entrance);
        keep(&mut layer.looping, self.looping);
        keep(&mut layer.exit, self.exit);
        keep(&mut layer.change, self.change);
        keep(&mut layer.clips, self.clips);
        keep(&mut layer.group, self.group);
        Ok(layer)
    }

    /// With its deferred fields filled in.
    pub(super) fn resolved(&self, scope: &Scope, canvas: Option<Vec2>) -> Result<Self> {
        if self.deferred.is_empty() {
            return Ok(self.clone());
        }
        let fields = self.deferred.resolved(scope, canvas)?.joined(to_value(&Plain(self)));
        Ok(from_value::<Plain<Self>>(&fields)?.0)
    }

    /// When all its keys have first come to rest, and the time of the last, if it has any.
    pub(crate) fn key_times(&self) -> Option<(f64, f64)> {
        let pairs = [&self.offset, &self.scale, &self.blur].map(|it| it.arrival().zip(it.end()));
        let numbers =
            [&self.rotation, &self.rotation_x, &self.rotation_y, &self.opacity].map(|it| it.arrival().zip(it.end()));
        pairs.into_iter().chain(numbers).flatten().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
    }

    /// Calls `visit` with it, and with each layer that it holds.
    #[cfg(feature = "cli")]
    pub(crate) fn try_for_each_mut(&mut self, visit: &mut impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        visit(self)?;
        self.group.iter_mut().flatten().try_for_each(|child| child.try_for_each_mut(visit))
    }

    /// A group has no letters of its own, so what is meant for them would do nothing.
    fn check_group(&self) -> Result<()> {
        const OPTIONS: &[&str] = &[
            "box_color",
            "box_scope",
            "box_padding",
            "box_radius",
            "max_width",
            "fit",
            "margin",
            "direction",
            "font_size",
            "perspective",
        ];
        if let Some(option) = self.style.changes().keys().find(|option| !OPTIONS.contains(&option.as_str())) {
            let error = Error::input(format!("a group's style takes no \"{option}\""));
            return Err(error.with_help("give it to the layers in the group").within(&**option).within("style"));
        }
        self.stack.map_or(Ok(()), Stack::check).map_err(|error| error.within("stack"))?;
        self.sequence.map_or(Ok(()), Sequence::check).map_err(|error| error.within("sequence"))
    }

    /// Refuses what is out of range, in a layer that is resolved and lies in `parent`. The timeline checks the fields
    /// that it takes.
    pub(crate) fn check(&self, parent: Option<&Self>) -> Result<()> {
        let across = parent.and_then(|parent| parent.stack).map(|stack| 1 - stack.axis());
        match self.content()? {
            Content::Text(_) | Content::TextFile(_) => {}
            Content::Group(_) => self.check_group()?,
            Content::Rect(rect) => rect.check(across).map_err(|error| error.within("rect"))?,
            Content::Shape(shape) => shape.check().map_err(|error| error.within("shape"))?,
            Content::Image(image) => image.check().map_err(|error| error.within("image"))?,
        }
        let of_groups =
            [("stack", self.stack.is_some()), ("sequence", self.sequence.is_some()), ("repeat", self.repeat.is_some())];
        if let Some((field, _)) = of_groups.into_iter().find(|&(_, is_set)| is_set && self.group.is_none()) {
            let error = Error::input(format!("only a group takes \"{field}\""));
            return Err(error.with_help("put the layers in a \"group\"").within(field));
        }
        let of_texts = [
            ("then", !self.then.is_empty()),
            ("change", !self.change.0.is_empty()),
            ("stay", self.stay.is_some()),
            ("cycle", self.cycle),
        ];
        let is_text = self.text.is_some() || self.text_file.is_some();
        if let Some((field, _)) = of_texts.into_iter().find(|&(_, is_set)| is_set && !is_text) {
            let error = Error::input(format!("only a text takes \"{field}\""));
            return Err(error
                .with_help("to show other layers in turn, put them in a group with a \"sequence\"")
                .within(field));
        }
        for (field, seconds) in [("stay", self.stay), ("change_duration", self.change_duration)] {
            check_range(field, seconds.unwrap_or(0.0), 0.0..=SECONDS)?;
        }
        if self.fixed && parent.is_some() {
            let error = Error::input("a layer in a group moves with that group");
            return Err(error.with_help("put \"fixed\" on the outermost group").within("fixed"));
        }
        self.style.check().map_err(|error| error.within("style"))?;
        self.scroll.map_or(Ok(()), Scroll::check).map_err(|error| error.within("scroll"))?;
        for coordinate in self.position.into_iter().flatten() {
            check_range("position", coordinate, -LENGTH..=LENGTH)?;
        }
        self.offset.check("offset", -LENGTH..=LENGTH)?;
        self.scale.check("scale", -SCALE..=SCALE)?;
        for (field, angle) in
            [("rotation", &self.rotation), ("rotation_x", &self.rotation_x), ("rotation_y", &self.rotation_y)]
        {
            angle.check(field, -LENGTH..=LENGTH)?;
        }
        self.opacity.check("opacity", 0.0..=1.0)?;
        self.blur.check("blur", 0.0..=BLUR)?;
        check_range("start", self.start, 0.0..=SECONDS)?;
        self.duration.map_or(Ok(()), |duration| check_range("duration", duration, 0.0..=SECONDS))
    }
}
