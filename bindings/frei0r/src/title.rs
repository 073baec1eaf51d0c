//! Builds what the parameters describe, once for all the instances that show it.

use std::ops::Range;
use std::sync::{Arc, Mutex, Weak};
use std::time::SystemTime;

use kinetype::serde_json::{self, Value, json};
use kinetype::{Error, Fonts, FrameRate, Layer, Result, Scene, SceneSpec, Style, Variable, VariableType};

use crate::clock::TimeUnit;
use crate::parameters::{Parameter, Values};
use crate::{lock, log, syntax};

/// The shorter side of the canvas of a lone text, so that a small preview shows what the full picture will.
const SHORTER_SIDE: f64 = 1080.0;
/// The library's limit on a side.
pub(crate) const LONGEST_SIDE: u32 = 16_384;
/// Later times, which no video has, count as this one.
const LATEST_SECONDS: f64 = 1e9;
const MESSAGE_CHARACTERS: usize = 600;

/// All that a title depends on.
#[derive(Clone, PartialEq)]
pub(crate) struct Request {
    pub(crate) values: Values,
    pub(crate) canvas: (u32, u32),
    pub(crate) file: Option<FileVersion>,
}

pub(crate) type FileVersion = (SystemTime, u64);

/// Changes when the scene's file is saved, so that an editor shows that.
pub(crate) fn file_version(values: &Values) -> Option<FileVersion> {
    let file = std::fs::metadata(values.read(Parameter::Scene, Ok).ok()??).ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// A canvas with the shape of the host's pictures.
pub(crate) fn canvas_for(width: u32, height: u32) -> (u32, u32) {
    let scale = SHORTER_SIDE / f64::from(width.min(height));
    [width, height].map(|side| ((f64::from(side) * scale).round() as u32).min(LONGEST_SIDE)).into()
}

/// A scene, and its place on the host's timeline.
pub(crate) struct Title {
    pub(crate) scene: Scene,
    pub(crate) time_unit: Option<TimeUnit>,
    pub(crate) frame_rate: Option<FrameRate>,
    shown: Range<f64>,
    request: Request,
    fonts: Fonts,
}

impl Title {
    /// MLT makes an instance for each thread and size, and they share one title. All titles share their fonts.
    pub(crate) fn shared(request: Request) -> Result<Arc<Self>> {
        /// Weak, so that nothing is left when the host unloads the library.
        static TITLES: Mutex<Vec<Weak<Title>>> = Mutex::new(Vec::new());
        let mut titles = lock(&TITLES);
        titles.retain(|title| title.strong_count() > 0);
        let alive = || titles.iter().filter_map(Weak::upgrade);
        if let Some(title) = alive().find(|title| title.request == request) {
            return Ok(title);
        }
        let title = Arc::new(Self::new(request, alive().next().map_or_else(Fonts::new, |title| title.fonts.clone()))?);
        title.scene.warnings().iter().for_each(|warning| log("warning", warning));
        titles.push(Arc::downgrade(&title));
        Ok(title)
    }

    fn new(request: Request, fonts: Fonts) -> Result<Self> {
        let values = &request.values;
        let mut spec = match values.read(Parameter::Scene, SceneSpec::load)? {
            Some(spec) => refuse_text_options(values).map(|()| spec)?,
            None => lone_text(values, request.canvas)?,
        };
        spec = values.read(Parameter::Variant, |name| spec.clone().variant(name))?.unwrap_or(spec);
        spec = with_text(spec, values.text(Parameter::Text)?).map_err(|error| Parameter::Text.blame(error))?;
        spec = values.read(Parameter::Variables, |text| with_variables(spec.clone(), text))?.unwrap_or(spec);
        if let Some(seconds) = values.read(Parameter::Duration, syntax::seconds)?.filter(|&seconds| seconds != 0.0) {
            spec = match spec.check_variable("duration") {
                Ok(()) => spec.variable("duration", seconds.to_string()),
                Err(_) => spec.duration(seconds),
            };
        }
        let frame_rate = values.read(Parameter::Fps, str::parse::<FrameRate>)?;
        let spec = frame_rate.into_iter().fold(spec, SceneSpec::frame_rate);
        let start = values.read(Parameter::Start, syntax::seconds)?.unwrap_or(0.0);
        let time_unit = values.read(Parameter::TimeUnit, time_unit)?;

        let scene = spec.build_with(&fonts)?;
        // The getter does not see a duration that names a variable.
        let has_end = serde_json::to_value(&spec).is_ok_and(|written| !written["duration"].is_null());
        let shown = start..if has_end { start + scene.duration() } else { f64::INFINITY };
        Ok(Self { scene, time_unit, frame_rate, shown, request, fonts })
    }

    /// The scene's time at so many of the host's `seconds`, if it is shown then.
    pub(crate) fn time_at(&self, seconds: f64) -> Option<f64> {
        /// So that an error of rounding does not move the start or the end by a frame.
        const INSTANT: f64 = 1e-9;
        self.shown.contains(&(seconds + INSTANT)).then(|| (seconds - self.shown.start).clamp(0.0, LATEST_SECONDS))
    }
}

/// A scene of one layer, whose text is the variable `text`.
fn lone_text(values: &Values, (width, height): (u32, u32)) -> Result<SceneSpec> {
    if values.text(Parameter::Text)?.is_empty() && values.read(Parameter::Variables, Ok)?.is_none() {
        return Err(Error::input("there is nothing to draw").with_help("give a text, or a template, scene or pack"));
    }
    let position = |text: &str| Ok(syntax::words(&text.replace(',', " "))?.iter().map(|x| syntax::typed(x)).collect());
    let mut layer = json!({ "text": "{text}" });
    let fields = [
        ("presets", values.read(Parameter::Presets, syntax::words)?.map(Value::from)),
        ("style", values.read(Parameter::Style, style)?),
        ("anchor", values.read(Parameter::Anchor, |name| Ok(name.into()))?),
        ("position", values.read(Parameter::Position, position)?),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).for_each(|(name, value)| layer[name] = value);
    SceneSpec::from_value(json!({ "size": [width, height], "layers": [layer] }))
}

fn style(text: &str) -> Result<Value> {
    let mut options = syntax::pairs(text)?;
    if !text.starts_with('{') {
        options.values_mut().for_each(|value| *value = syntax::typed(value.as_str().unwrap_or_default()));
    }
    Ok(options.into())
}

fn refuse_text_options(values: &Values) -> Result<()> {
    let refuse = |_| Err::<(), _>(Error::input("a scene has its own").with_help("leave this empty, or the scene"));
    [Parameter::Presets, Parameter::Style, Parameter::Anchor, Parameter::Position]
        .into_iter()
        .try_for_each(|parameter| values.read(parameter, refuse).map(drop))
}

/// Puts `text` in the first declared text variable, or else in the first that has no type.
fn with_text(spec: SceneSpec, text: &str) -> Result<SceneSpec> {
    if text.is_empty() {
        return Ok(spec);
    }
    let is_text = |it: &&Variable| it.variable_type == VariableType::Text && spec.check_variable(&it.name).is_ok();
    let is_plain = |name: &&str| spec.declaration(name).is_none();
    let declared = spec.declarations().iter().find(is_text).map(|variable| variable.name.as_str());
    match declared.or_else(|| spec.variables().map(|(name, _)| name).find(is_plain)).map(str::to_owned) {
        Some(name) => Ok(spec.variable(&name, text)),
        None => {
            Err(Error::input("the scene has no text variable").with_help("leave this empty, or write {name} there"))
        }
    }
}

fn with_variables(spec: SceneSpec, text: &str) -> Result<SceneSpec> {
    let values = syntax::pairs(text)?;
    values.keys().try_for_each(|name| spec.check_name(name))?;
    spec.with_variables(&values.into())
}

fn time_unit(name: &str) -> Result<TimeUnit> {
    match name {
        "seconds" => Ok(TimeUnit::Seconds),
        "milliseconds" => Ok(TimeUnit::Milliseconds),
        _ => Err(Error::input(format!("there is no unit `{name}`")).with_help("write seconds or milliseconds")),
    }
}

/// A scene that shows `error`, since frei0r has no way to return one. It goes to the host's log too.
pub(crate) fn message(error: &Error, (width, height): (u32, u32)) -> Result<Scene> {
    log("error", error);
    let mut text: Vec<char> = format!("Kinetype: {error}").chars().take(MESSAGE_CHARACTERS + 1).collect();
    text.iter_mut().filter(|c| c.is_control()).for_each(|c| *c = ' ');
    text.iter_mut().skip(MESSAGE_CHARACTERS).for_each(|c| *c = '…');
    let style = Style::new().font_size(48.0).max_width(width as f32 * 0.85).with("box_color", "#b3261e")?;
    let layer = Layer::text(&String::from_iter(text)).style(style.box_padding(28.0, 20.0));
    SceneSpec::new().size(width, height).layer(layer).build()
}
