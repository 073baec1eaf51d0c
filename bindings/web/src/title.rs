//! One title: first its fonts and files, and then its scene under live control.

use std::sync::Arc;

use kinetype::serde_json::{self, json, Value};
use kinetype::{host, Error, Fonts, Frame, Live, Result, SceneSpec};

use crate::engine::{number, text, whole};
use crate::facts;
use crate::files::Files;

#[derive(Default)]
pub struct Title {
    fonts: Fonts,
    files: Arc<Files>,
    live: Option<Live>,
    builtin_fonts: Vec<&'static str>,
    /// Names the last frame that was drawn.
    seen: u64,
}

impl Title {
    pub fn call(&mut self, name: &str, arguments: [&Value; 2], file: &[u8]) -> Result<Value> {
        host::take_fonts_read();
        let result = match name {
            "addFont" => {
                let named = |error: Error| Error::input(error.to_string().replacen("the data", text(arguments[0]), 1));
                self.fonts.add(file).map(Value::from).map_err(named)
            }
            "addFile" => {
                self.files.add(text(arguments[0]), file);
                Ok(Value::Null)
            }
            "open" => self.open(arguments[0], file),
            _ => self.control(name, arguments),
        };
        let read = host::take_fonts_read();
        if read.iter().any(|font| !self.builtin_fonts.contains(font)) {
            let is_needed = |font: &&str| read.contains(font) || self.builtin_fonts.contains(font);
            self.builtin_fonts = host::FONT_FILES.iter().copied().filter(is_needed).collect();
        }
        result
    }

    pub fn take_missing_files(&self) -> Vec<String> {
        self.files.take_missing()
    }

    /// Gives the scene's plain samples, which `variables` may replace.
    fn open(&mut self, options: &Value, file: &[u8]) -> Result<Value> {
        let (name, is_pack) = (text(&options["name"]), options["isPack"] == true);
        let mut spec = match (&options["template"], &options["scene"]) {
            (Value::String(template), _) => SceneSpec::parse(template, SceneSpec::builtin_source(template)?)?,
            (_, Value::Null) if is_pack => SceneSpec::from_pack(name, file)?,
            (_, Value::Null) => SceneSpec::parse(name, &String::from_utf8_lossy(file))?,
            (_, scene) => SceneSpec::from_value(scene.clone())?,
        };
        if !is_pack {
            spec = spec.assets(self.files.clone());
        }
        if let Value::String(variant) = &options["variant"] {
            spec = spec.variant(variant)?;
        }
        spec = match &options["canvas"] {
            Value::Null => spec,
            Value::Array(size) if size.len() == 2 => spec.size(whole(&size[0]), whole(&size[1])),
            auto if auto == "auto" => spec.auto_size(),
            _ => return Err(Error::input("`canvas` is no size").with_help("give [width, height] or 'auto'")),
        };
        let samples = spec.variables().map(|(name, value)| (name, Value::from(value))).collect();
        if !options["variables"].is_null() {
            spec = spec.with_variables(&options["variables"])?;
            let mut names = options["variables"].as_object().into_iter().flat_map(|values| values.keys());
            names.try_for_each(|name| spec.check_name(name))?;
        }
        self.live = Some(Live::new(spec, &self.fonts)?);
        Ok(samples)
    }

    fn control(&mut self, name: &str, [first, second]: [&Value; 2]) -> Result<Value> {
        let live = self.live.as_mut().ok_or_else(|| Error::input("the title is not open"))?;
        let time = number(first);
        match name {
            "render" => return Ok(describe(live.renderer().render(time)?, &mut self.seen)),
            "renderLive" => return Ok(describe(live.render(time)?, &mut self.seen)),
            "facts" => return facts::of(live, &self.builtin_fonts),
            "texts" => return Ok(live.scene().texts(time)?.into()),
            "phase" => return Ok(format!("{:?}", live.phase(time)).to_ascii_lowercase().into()),
            "settlesAt" => return Ok(live.settles_at().into()),
            "isStill" => return Ok(live.is_still(time).into()),
            "play" => live.play(time)?,
            "stop" => live.stop(time)?,
            "skip" => live.skip(time)?,
            "update" => live.update(time, second)?,
            "reset" => live.reset(),
            "setVariables" => live.set_variables(first)?,
            "setTransition" => live.set_transition(number(first))?,
            "setSize" => live.set_size(whole(first), whole(second))?,
            "setView" => live.set_view(view(first)?)?,
            _ => return Err(Error::input(format!("unknown call `{name}`"))),
        }
        Ok(Value::Null)
    }
}

fn view(value: &Value) -> Result<kinetype::View> {
    serde_json::from_value(value.clone()).map_err(|error| {
        Error::input(format!("this is no view: {error}"))
            .with_help("give { scale, region: [left, top, width, height] }")
    })
}

/// The frame's address, stride and size, and the edges of what differs from the one `seen` before.
fn describe(frame: Frame<'_>, seen: &mut u64) -> Value {
    let ((pixels, stride), (width, height)) = (frame.rows(), frame.size());
    json!([pixels.as_ptr().addr(), stride, width, height, frame.changed_since(seen)])
}
