//! A whole scene, as it is written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::deferred::{Deferred, allow_variables, impl_deferring};
use super::variable::{Variables, text_of};
use super::{
    Background, CameraKey, CanvasSize, FlatLayer, Layer, MotionBlur, PresetSource, Scope, Variable, View, check_count,
    flat, is_default, misplaced,
};
use crate::assets::{Origin, Pack, SCENE_ENTRY};
use crate::input::json::{Document, from_value, is_annotation, pretty, to_value};
use crate::input::{absolute, check_range, names, read_bytes};
use crate::preset::Preset;
use crate::{Assets, Color, Error, FrameRate, Result, limits};

/// The format that this release writes, and the newest that it reads.
const VERSION: u32 = 1;

/// Layers on a canvas, as a scene file holds them. [`build`](Self::build) lays them out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
#[schemars(rename = "SceneSpec", title = "Kinetype scene", transform = allow_variables)]
pub struct SceneSpec {
    /// The format's version.
    #[serde(default = "first_version")]
    version: u32,
    /// For people.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) description: Option<String>,
    /// [width, height] in px, or "auto" for the smallest canvas that holds the whole animation.
    #[serde(default)]
    pub(crate) size: CanvasSize,
    /// Which part of the canvas the pictures show, and at what scale.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) view: View,
    /// Frames a second.
    #[serde(default)]
    pub(crate) fps: FrameRate,
    /// Seconds. Without it, the scene lasts until its last layer ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) duration: Option<f64>,
    /// A CSS colour, or a picture that covers the canvas.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Color")]
    pub(crate) background: Background,
    /// A sound file, or a video with sound, for presets to follow and movies to carry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) audio: Option<PathBuf>,
    /// The second of that sound at which the scene starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) audio_start: f64,
    /// Mixed into the seeds of all presets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) seed: u64,
    /// Blurs what moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) motion_blur: Option<MotionBlur>,
    /// For each {name} in the scene, a sample value, or a declaration with a type and a default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) variables: Variables,
    /// Changes for other formats, by their names.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(schema_with = "variants_schema")]
    pub(super) variants: Map<String, Value>,
    /// Moves the view so that each of some layers fills the canvas in turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) camera: Vec<CameraKey>,
    /// Presets of one's own, by the names that markup uses as tags.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) tags: BTreeMap<String, PresetSource>,
    /// Drawn in order, the last on top.
    pub(crate) layers: Vec<Layer>,
    #[serde(skip)]
    pub(crate) origin: Origin,
    #[serde(skip)]
    pub(crate) deferred: Deferred,
}

fn first_version() -> u32 {
    1
}

fn variants_schema(_: &mut SchemaGenerator) -> Schema {
    let layers = json_schema!({
        "description": "Fields to change, by the id of their layer.",
        "type": "object",
        "additionalProperties": { "type": "object" }
    });
    json_schema!({ "type": "object", "additionalProperties": { "type": "object", "properties": { "layers": layers } } })
}

impl_deferring!(SceneSpec);

impl Default for SceneSpec {
    fn default() -> Self {
        Self {
            version: VERSION,
            description: None,
            size: CanvasSize::default(),
            view: View::default(),
            fps: FrameRate::default(),
            duration: None,
            background: Background::default(),
            audio: None,
            audio_start: 0.0,
            seed: 0,
            motion_blur: None,
            variables: Variables::default(),
            variants: Map::new(),
            camera: Vec::new(),
            deferred: Deferred::default(),
            tags: BTreeMap::new(),
            layers: Vec::new(),
            origin: Origin::default(),
        }
    }
}

impl SceneSpec {
    /// An empty, transparent canvas of 1920 × 1080 at 30 frames a second.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a scene file, whose paths count from its folder, or a [pack](Self::from_pack), or else the built-in template of that name.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if let Some(template) = super::library::named_by(path) {
            return Self::parse(&path.display().to_string(), template?);
        }
        let bytes = read_bytes(path, if Pack::is_named(path) { limits::PACK_BYTES } else { limits::TEXT_FILE_BYTES })?;
        if Pack::is_start_of(&bytes) {
            let mut spec = Self::from_pack(&path.display().to_string(), &bytes)?;
            spec.origin.file = Some(absolute(path));
            return Ok(spec);
        }
        let mut spec = Self::from_document(Document::decode(path, &bytes)?)?;
        spec.origin.set_file(path);
        Ok(spec)
    }

    /// Reads a pack, which errors call `name`. The scene opens nothing outside it, and uses no installed font.
    ///
    /// # Errors
    /// If it is no pack, is damaged or too large, or is of a newer version.
    pub fn from_pack(name: &str, bytes: &[u8]) -> Result<Self> {
        let pack = Arc::new(Pack::read(name, bytes)?);
        let mut spec = Self::from_document(pack.document(SCENE_ENTRY)?)?.assets(pack.clone());
        spec.origin.pack = Some(pack);
        Ok(spec)
    }

    /// The names of the built-in templates, which [`load`](Self::load) takes.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        super::library::names()
    }

    /// The JSON of a built-in template, to start one's own from.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin_source(name: &str) -> Result<&'static str> {
        super::library::source(name)
    }

    /// Reads a scene from JSON, which errors call `name`.
    ///
    /// # Errors
    /// If it is not JSON, is of a newer version, or has an unknown field or a value of the wrong type.
    pub fn parse(name: &str, json: &str) -> Result<Self> {
        Self::from_document(Document::parse(name, json)?)
    }

    /// Reads a scene from a JSON value, as leniently as from a file.
    ///
    /// # Errors
    /// As [`parse`](Self::parse), with the faulty [`field`](Error::field) and no place.
    pub fn from_value(value: Value) -> Result<Self> {
        Self::from_document(Document::from_value(value))
    }

    pub(crate) fn from_document(document: Document) -> Result<Self> {
        document.check_version("scene", VERSION)?;
        misplaced::refuse_preset(document.value()).map_err(|error| document.locate(error))?;
        let mut spec: Self = document.deserialize().map_err(misplaced::point_home)?;
        spec.origin.document = Some(Arc::new(document));
        spec.origin.canvas_size = spec.get_size();
        Ok(spec)
    }

    /// The scene as the text of a file.
    pub fn to_json(&self) -> String {
        pretty(&to_value(self))
    }

    /// Sets the folder from which relative paths count. Otherwise it is the current one.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.origin.folder = folder.into();
        self
    }

    /// Takes its fonts, pictures and presets from `assets`, by their paths as it writes them, and not from the disk.
    #[must_use]
    pub fn assets(mut self, assets: impl Assets) -> Self {
        self.origin.assets = Some(Arc::new(assets));
        self.origin.pack = None;
        self.origin.folder = PathBuf::new();
        self
    }

    /// Sets the canvas's size in px.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: CanvasSize::Fixed(width, height), ..self.unset("size") }
    }

    /// Makes the canvas the smallest that holds the whole animation.
    #[must_use]
    pub fn auto_size(self) -> Self {
        Self { size: CanvasSize::Auto, ..self.unset("size") }
    }

    /// Sets which part of the canvas the pictures show, and at what scale.
    #[must_use]
    pub fn view(self, view: View) -> Self {
        Self { view, ..self.unset("view") }
    }

    /// Sets a note for people.
    #[must_use]
    pub fn description(self, text: &str) -> Self {
        Self { description: Some(text.to_owned()), ..self }
    }

    /// Covers the canvas with a picture, behind all layers.
    #[must_use]
    pub fn background_image(self, path: impl Into<PathBuf>) -> Self {
        Self { background: Background::Picture(path.into()), ..self.unset("background") }
    }

    /// Sets the frames a second.
    #[must_use]
    pub fn frame_rate(self, frame_rate: FrameRate) -> Self {
        Self { fps: frame_rate, ..self.unset("fps") }
    }

    /// Sets how many seconds the scene lasts. Otherwise it lasts until its last layer ends.
    #[must_use]
    pub fn duration(self, seconds: f64) -> Self {
        Self { duration: Some(seconds), ..self.unset("duration") }
    }

    /// Sets the colour behind all layers.
    #[must_use]
    pub fn background(self, color: Color) -> Self {
        Self { background: Background::Color(color), ..self.unset("background") }
    }

    /// Sets the sound that presets follow and movies carry: a sound file, or a video that has one.
    #[must_use]
    pub fn audio(self, path: impl Into<PathBuf>) -> Self {
        Self { audio: Some(path.into()), ..self.unset("audio") }
    }

    /// Sets the second of its sound at which the scene starts.
    #[must_use]
    pub fn audio_start(self, seconds: f64) -> Self {
        Self { audio_start: seconds, ..self.unset("audio_start") }
    }

    /// Sets a number that is mixed into the seeds of all presets.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self.unset("seed") }
    }

    /// Blurs what moves, by averaging `samples` moments while a shutter of so many degrees is open.
    #[must_use]
    pub fn motion_blur(self, shutter: f32, samples: u32) -> Self {
        Self { motion_blur: Some(MotionBlur { shutter, samples }), ..self.unset("motion_blur") }
    }

    /// Sets the value of `{name}`. It is always literal, in markup too. A list is JSON, or has an item on each line.
    #[must_use]
    pub fn variable(mut self, name: &str, value: impl Into<String>) -> Self {
        self.variables.set(name, value.into());
        self
    }

    /// An error, with the nearest name, if no layer uses `{name}`: giving it a value would then do nothing.
    pub fn check_variable(&self, name: &str) -> Result<()> {
        let used = self.used_variables();
        if used.iter().any(|known| names::same(known, name)) {
            Ok(())
        } else {
            Err(names::unknown("variable", name, used))
        }
    }

    /// As [`check_variable`](Self::check_variable), but a declared variable passes too, since a variant may use it.
    pub fn check_name(&self, name: &str) -> Result<()> {
        if self.declaration(name).is_some() { Ok(()) } else { self.check_variable(name) }
    }

    /// Makes `<name>` a tag that animates its span of markup with `preset`.
    #[must_use]
    pub fn tag(mut self, name: &str, preset: Preset) -> Self {
        match self.deferred.get_mut("tags") {
            Some(Value::Object(tags)) => drop(tags.insert(name.to_owned(), to_value(&preset))),
            _ => drop(self.tags.insert(name.to_owned(), preset.into())),
        }
        self
    }

    /// Adds a layer on top.
    #[must_use]
    pub fn layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// Declares a variable, in place of any of its name.
    #[must_use]
    pub fn declare(mut self, variable: Variable) -> Self {
        self.variables.declare(variable);
        self
    }

    /// Sets a variable for each field of a JSON object. A value is a text, a number, a boolean or a list.
    ///
    /// # Errors
    /// If `values` is no such object.
    pub fn with_variables(mut self, values: &Value) -> Result<Self> {
        for (name, value) in from_value::<Map<String, Value>>(values)?.iter().filter(|(name, _)| !is_annotation(name)) {
            let text = if value.is_null() { Ok(String::new()) } else { text_of(value) };
            self.variables.set(name, text.map_err(|error| error.within(&**name))?);
        }
        Ok(self)
    }

    /// Adds a key to its camera.
    #[must_use]
    pub fn camera(mut self, key: CameraKey) -> Self {
        match self.deferred.get_mut("camera") {
            Some(Value::Array(keys)) => keys.push(to_value(&key)),
            _ => self.camera.push(key),
        }
        self
    }

    /// Drops what a file gave `field` with a variable, which would hide its new value.
    fn unset(mut self, field: &str) -> Self {
        self.deferred.remove(field);
        self
    }

    /// The scene without its layers, and those as one list. All variables are filled in, and all is checked.
    ///
    /// Percentages need a canvas. If an automatic size has replaced the file's own, the result has that one, to be cropped.
    pub(crate) fn resolved(&self) -> Result<(Self, Vec<FlatLayer>)> {
        self.resolved_at(self.size).or_else(|error| {
            let own = self.origin.canvas_size.filter(|_| self.size == CanvasSize::Auto);
            let Some((width, height)) = own else { return Err(error) };
            let (settings, layers) = self.resolved_at(CanvasSize::Fixed(width, height))?;
            let needs_canvas = !settings.camera.is_empty() || layers.iter().any(|layer| layer.spec.scroll.is_some());
            if needs_canvas { Err(error) } else { Ok((settings, layers)) }
        })
    }

    fn resolved_at(&self, size: CanvasSize) -> Result<(Self, Vec<FlatLayer>)> {
        self.variables.check().map_err(|error| error.within("variables"))?;
        let scope = Arc::new(Scope::new(&self.variables)?);
        let mut settings = Self {
            size,
            description: None,
            background: self.background.clone(),
            audio: self.audio.clone(),
            variables: Variables::default(),
            variants: Map::new(),
            camera: self.camera.clone(),
            tags: self.tags.clone(),
            layers: Vec::new(),
            origin: self.origin.clone(),
            deferred: Deferred::default(),
            ..*self
        };
        if !self.deferred.is_empty() {
            let fields = self.deferred.resolved(&scope, size.fixed())?.joined(to_value(&settings));
            settings = Self { origin: settings.origin, ..from_value::<Plain<Self>>(&fields)?.0 };
        }
        settings.check()?;
        check_count("variables", self.variables.len(), limits::VARIABLES).map_err(|error| error.within("variables"))?;
        check_count("layers", count_layers(&self.layers), limits::LAYERS).map_err(|error| error.within("layers"))?;
        let layers = flat::flatten(&self.layers, &self.variables, &scope, settings.size.fixed())?;
        Ok((settings, layers))
    }

    /// Gives it the canvas whose pictures have this size at its view's scale, unless they have that size already.
    #[cfg(feature = "cli")]
    pub(crate) fn fit_pictures_to(&mut self, size: (u32, u32)) {
        if self
            .get_size()
            .and_then(|canvas| self.view.viewport(canvas).ok())
            .is_some_and(|viewport| viewport.size == size)
        {
            return;
        }
        let [width, height] = [size.0, size.1].map(|side| side as f32 / self.view.scale);
        self.size = CanvasSize::Fixed((width.round() as u32).max(1), (height.round() as u32).max(1));
        if self.view.scale != 1.0 {
            self.view.region.get_or_insert([0.0, 0.0, width, height]);
        }
    }

    pub(crate) fn shutter(&self) -> MotionBlur {
        self.motion_blur.unwrap_or(MotionBlur::NONE)
    }

    /// Gives `error` its place in the scene's file, if there is one.
    pub(crate) fn locate(&self, error: Error) -> Error {
        match &self.origin.document {
            Some(document) if error.place().is_some_and(|place| place.name() == self.origin.text_name()) => {
                document.locate_inside_string(error)
            }
            Some(document) => document.locate(error),
            None => error,
        }
    }

    /// Refuses what is out of range, but for its layers.
    pub(crate) fn check(&self) -> Result<()> {
        check_range("version", self.version, 1..=VERSION)?;
        self.size.check().map_err(|error| error.within("size"))?;
        self.duration.map_or(Ok(()), |duration| check_range("duration", duration, 0.0..=limits::SECONDS))?;
        check_range("audio_start", self.audio_start, 0.0..=limits::SOUND_SECONDS)?;
        self.motion_blur.map_or(Ok(()), MotionBlur::check).map_err(|error| error.within("motion_blur"))?;
        self.view.check().map_err(|error| error.within("view"))?;
        check_count("keys", self.camera.len(), limits::LAYERS).map_err(|error| error.within("camera"))?;
        let mut keys = self.camera.iter().enumerate();
        keys.try_for_each(|(index, key)| key.check().map_err(|error| error.within(index).within("camera")))
    }
}

fn count_layers(layers: &[Layer]) -> usize {
    let (mut count, mut pending) = (0, vec![layers]);
    while let Some(layers) = pending.pop() {
        count += layers.len();
        pending.extend(layers.iter().filter_map(|layer| layer.group.as_deref()));
    }
    count
}
