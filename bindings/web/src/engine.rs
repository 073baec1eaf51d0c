//! Turns a call into its reply: a `value`, an `error`, or what it `needs` before it is made again.

use kinetype::host::{self, Request};
use kinetype::image::RgbaImage;
use kinetype::preset::Preset;
use kinetype::serde_json::{self, json, Value};
use kinetype::{Error, Fonts, Result, SceneSpec, Term};

use crate::title::Title;

#[derive(Default)]
pub struct Engine {
    /// By their numbers, which are used again.
    titles: Vec<Option<Title>>,
    /// The requests of the last call, whose files JavaScript reads in place.
    requests: Vec<Request>,
}

impl Engine {
    pub fn call(&mut self, json: &[u8], file: &[u8]) -> Value {
        let call: Value = match serde_json::from_slice(json) {
            Ok(call) => call,
            Err(error) => return json!({ "error": format!("the options cannot be read: {error}") }),
        };
        let (name, number) = (text(&call[0]), call[1].as_u64().map(|number| number as usize));
        let (result, files) = match number.and_then(|number| self.titles.get_mut(number)?.as_mut()) {
            Some(title) => (title.call(name, [&call[2], &call[3]], file), title.take_missing_files()),
            None => (self.call_own(name, &call[2], file), Vec::new()),
        };
        self.requests = host::take_requests();
        match result {
            Ok(value) => json!({ "value": value }),
            Err(error) => {
                let files = files.into_iter().map(|path| json!({ "file": path }));
                let needs: Value = self.requests.iter().map(describe).chain(files).collect();
                json!({ "error": error.reworded(words).to_string(), "needs": needs })
            }
        }
    }

    fn call_own(&mut self, name: &str, argument: &Value, file: &[u8]) -> Result<Value> {
        match name {
            "create" => {
                let number = self.titles.iter().position(Option::is_none).unwrap_or(self.titles.len());
                self.titles.resize_with(self.titles.len().max(number + 1), || None);
                self.titles[number] = Some(Title::default());
                return Ok(number.into());
            }
            "builtins" => {
                let templates: Value = SceneSpec::builtin_names().collect();
                return Ok(json!({ "templates": templates, "presets": Preset::builtin_names().collect::<Value>() }));
            }
            "dispose" => self.titles[whole(argument) as usize] = None,
            "addBuiltinFont" => Fonts::add_builtin(text(argument), file)?,
            "addPicture" => {
                let (file, pixels) = file.split_at(whole(&argument[0]) as usize);
                let picture = RgbaImage::from_raw(whole(&argument[1]), whole(&argument[2]), pixels.to_vec());
                host::add_picture(file, picture.ok_or_else(|| Error::input("a picture has too few pixels"))?);
            }
            "addWebFont" => {
                let (file, font) = file.split_at(whole(argument) as usize);
                host::add_web_font(file, font);
            }
            "addWords" => host::add_words(&Vec::from_iter(argument.as_array().into_iter().flatten().map(text))),
            "forgetAnswers" => host::forget_answers(),
            _ => return Err(Error::input(format!("unknown call `{name}`"))),
        }
        Ok(Value::Null)
    }
}

fn describe(request: &Request) -> Value {
    match request {
        Request::Font(name) => json!({ "font": name }),
        Request::Picture { name, file, .. } => {
            json!({ "picture": name, "at": file.as_ptr().addr(), "length": file.len() })
        }
        Request::WebFont(file) => json!({ "webFont": true, "at": file.as_ptr().addr(), "length": file.len() }),
        Request::Words(text) => json!({ "words": text }),
        _ => Value::Null,
    }
}

/// JavaScript's names for what a message tells the user to use.
pub fn words(term: &Term) -> Option<String> {
    Some(match term {
        Term::AutoSize => "`canvas: 'auto'`".into(),
        Term::Variable(name) => format!("`variables: {{ {name}: … }}`"),
        Term::PresetList => "`Title.builtins()`".into(),
        Term::AsScene => "as `src`".into(),
        Term::AsPreset => "in `presets`".into(),
        Term::Packing => "`kinetype pack`".into(),
        Term::PackOption(name) => format!("`kinetype pack --{name}`"),
        _ => return None,
    })
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Any other value is 0, which no size may be.
pub fn whole(value: &Value) -> u32 {
    value.as_u64().map_or(0, |number| number.try_into().unwrap_or(u32::MAX))
}

/// JSON has `null` for a number that is not finite. As NaN, the library refuses it.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}
