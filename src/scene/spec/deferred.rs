//! Fields that mention a variable or hold a percentage. They stay as JSON until the scene is built.

use std::ops::Range;

use glam::Vec2;
use schemars::Schema;
use serde_json::{Map, Value, json};

use super::percent;
use super::scope::{Binding, Scope};
use super::variable::VariableType;
use crate::input::json::is_annotation;
use crate::input::names::{self, is_any};
use crate::{Error, Result};

/// Their readers fill these in, or nothing does.
const NEVER_DEFERRED: &[&str] =
    &["text", "then", "text_file", "group", "repeat", "layers", "variables", "variants", "description", "version"];
/// Braces may be meant literally in these, so only a declared variable is filled in.
const FREE_TEXT: &[&str] = &["id", "matte", "around", "frame", "font", "lang", "name", "description", "characters"];
const PRESET_FIELDS: &[&str] = &["presets", "in", "loop", "out", "change", "preset"];

/// Whole fields of a layer or of a scene, by their names as they were written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Deferred(pub(crate) Map<String, Value>);

impl Deferred {
    /// Takes such fields out of an object.
    pub(super) fn take_from(object: &mut Value) -> Self {
        let Value::Object(fields) = object else { return Self::default() };
        let (deferred, plain) = std::mem::take(fields).into_iter().partition(|(key, value)| {
            let mut is_deferred = false;
            if !is_any(key, NEVER_DEFERRED) {
                for_each_text(key, value, &mut |key, text| {
                    is_deferred |= mentions(text).next().is_some() || percent::is_in(key, text)
                });
            }
            is_deferred
        });
        *fields = plain;
        Self(deferred)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get_mut(&mut self, field: &str) -> Option<&mut Value> {
        self.0.iter_mut().find(|(key, _)| names::same(key, field)).map(|(_, value)| value)
    }

    pub(crate) fn has(&self, field: &str) -> bool {
        self.0.keys().any(|key| names::same(key, field))
    }

    pub(crate) fn remove(&mut self, field: &str) {
        self.0.retain(|key, _| !names::same(key, field));
    }

    /// `plain`, which is the JSON of the other fields, with these as they are.
    pub(super) fn joined(&self, mut plain: Value) -> Value {
        if let Value::Object(fields) = &mut plain {
            fields.retain(|key, _| !self.has(key));
            fields.extend(self.0.clone());
            // What is long comes last, as it does where nothing is deferred.
            for key in ["group", "layers"] {
                if let Some(value) = fields.shift_remove(key) {
                    fields.insert(key.to_owned(), value);
                }
            }
        }
        plain
    }

    /// With the variables of `scope` filled in, and percentages of a `canvas` turned into px.
    pub(super) fn resolved(&self, scope: &Scope, canvas: Option<Vec2>) -> Result<Self> {
        let mut fields = self.0.clone();
        fill_fields(&mut fields, "", scope)?;
        percent::resolve_fields(&mut fields, canvas)?;
        Ok(Self(fields))
    }

    /// Calls `visit` with each name that they mention, and whether it counts only if it is declared.
    pub(super) fn for_each_mention<'a>(&'a self, visit: &mut impl FnMut(&'a str, bool)) {
        for (key, value) in &self.0 {
            for_each_text(key, value, &mut |key, text| {
                mentions(text).for_each(|(_, name)| visit(name, is_free_text(key, text)))
            });
        }
    }
}

/// Implements serde's traits for a struct that derives them with `remote = "Self"` and has a field `deferred`. `Plain`
/// reads and writes it without that field.
macro_rules! impl_deferring {
    ($type:ty $(, $normalize:path)?) => {
        struct Plain<T>(T);

        impl<'de> serde::Deserialize<'de> for Plain<$type> {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$type>::deserialize(deserializer).map(Self)
            }
        }

        impl serde::Serialize for Plain<&$type> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$type>::serialize(self.0, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                crate::input::json::via_value(deserializer, |mut value| {
                    $($normalize(&mut value);)?
                    let deferred = Deferred::take_from(&mut value);
                    Ok(Self { deferred, ..crate::input::json::from_value::<Plain<Self>>(&value)?.0 })
                })
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.deferred.is_empty() {
                    true => Plain(self).serialize(serializer),
                    false => self.deferred.joined(crate::input::json::to_value(&Plain(self))).serialize(serializer),
                }
            }
        }
    };
}
pub(super) use impl_deferring;

/// Lets each field of an object hold a text that mentions a variable or is a percentage.
pub(crate) fn allow_variables(schema: &mut Schema) {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, property) in properties.filter(|(name, _)| !is_any(name, NEVER_DEFERRED)) {
        allow_in(property);
    }
}

fn allow_in(property: &mut Value) {
    let Value::Object(fields) = property else { return };
    let types = fields.get("type").map(Value::to_string).unwrap_or_default();
    if types.contains("string") && !types.contains("array") {
        return;
    }
    fields.get_mut("items").into_iter().for_each(allow_in);
    fields
        .get_mut("anyOf")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .for_each(|it| it.get_mut("items").into_iter().for_each(allow_in));
    if types.contains("string") {
        return;
    }
    let kept = ["description", "default"].map(|key| Some((key, fields.shift_remove(key)?)));
    *property = json!({ "anyOf": [property.take(), { "type": "string", "pattern": r"\{.+\}|%" }] });
    kept.into_iter().flatten().for_each(|(key, value)| property[key] = value);
}

/// Whether the value under `key`, in the object under `parent`, is filled in elsewhere or not at all.
fn is_skipped(parent: &str, key: &str, value: &Value) -> bool {
    is_annotation(key)
        || names::same(key, "image") && value.is_string()
        || names::same(parent, "image") && names::same(key, "path")
}

/// Calls `visit` with each text in `value`, and the key that it stands under.
fn for_each_text<'a>(key: &'a str, value: &'a Value, visit: &mut impl FnMut(&'a str, &'a str)) {
    match value {
        _ if is_skipped("", key, value) => {}
        Value::String(text) => visit(key, text),
        Value::Array(items) => items.iter().for_each(|item| for_each_text(key, item, visit)),
        Value::Object(fields) => {
            for (inner, value) in fields.iter().filter(|(inner, value)| !is_skipped(key, inner, value)) {
                for_each_text(effective_key(key, inner), value, visit);
            }
        }
        _ => {}
    }
}

/// A tag's name says nothing of its value, and a key's value is of its field's kind.
fn effective_key<'a>(parent: &'a str, key: &'a str) -> &'a str {
    match () {
        () if names::same(parent, "tags") => "preset",
        () if names::same(key, "value") => parent,
        () => key,
    }
}

/// The bytes and the name of each `{name}` in `text`.
fn mentions(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let length = text[start + 1..].find(['{', '}']).filter(|at| text[start + 1 + at..].starts_with('}'))?;
        let name = text[start + 1..][..length].trim();
        (!name.is_empty()).then_some((start..start + length + 2, name))
    })
}

fn is_path(key: &str, text: &str) -> bool {
    text.trim_start().starts_with("url(") || is_any(key, &["background", "audio"]) && !text.ends_with(['}', ')'])
}

fn is_free_text(key: &str, text: &str) -> bool {
    let is_preset_text = is_any(key, PRESET_FIELDS) && (text.contains("characters") || text.contains(".json"));
    let is_whole_font = is_any(key, &["font", "lang"]) && mentions(text).any(|(bytes, _)| bytes == (0..text.len()));
    is_any(key, FREE_TEXT) && !is_whole_font || is_path(key, text) || is_preset_text
}

fn fill_fields(fields: &mut Map<String, Value>, parent: &str, scope: &Scope) -> Result<()> {
    let mut emptied = Vec::new();
    for (key, value) in fields.iter_mut().filter(|(key, value)| !is_skipped(parent, key, value)) {
        let is_kept = fill(value, effective_key(parent, key), scope).map_err(|error| error.within(&**key))?;
        emptied.extend((!is_kept).then(|| key.clone()));
    }
    fields.retain(|key, _| !emptied.contains(key));
    Ok(())
}

/// Gives false if `value` is one variable that is empty, and so is to be left out.
fn fill(value: &mut Value, key: &str, scope: &Scope) -> Result<bool> {
    match value {
        Value::Object(fields) => fill_fields(fields, key, scope)?,
        Value::Array(items) => {
            let kept = items
                .iter_mut()
                .enumerate()
                .map(|(index, it)| fill(it, key, scope).map_err(|error| error.within(index)));
            let mut kept = kept.collect::<Result<Vec<bool>>>()?.into_iter();
            items.retain(|_| kept.next().unwrap_or(true));
        }
        Value::String(text) => match filled(text, key, scope)? {
            Some(new) => *value = new,
            None => return Ok(false),
        },
        _ => {}
    }
    Ok(true)
}

fn filled(text: &str, key: &str, scope: &Scope) -> Result<Option<Value>> {
    let is_free = is_free_text(key, text);
    let counts = |(_, name): &(_, &str)| !is_free || scope.find(name).is_some_and(|binding| binding.is_declared);
    let (mut result, mut end) = (String::new(), 0);
    for (bytes, name) in mentions(text).filter(counts) {
        if names::same(key, "visible") && bytes == (0..text.len()) {
            return Ok(Some(is_on(scope.binding(name)?).into()));
        }
        let value = scope.text(name)?;
        let is_number = value.trim().parse().is_ok_and(f64::is_finite) || matches!(value, "true" | "false");
        if names::same(key, "expression") && !is_number {
            return Err(Error::input(format!("{{{name}}} stands for a number here, but is `{value:.60}`"))
                .with_help("give it a number"));
        }
        if bytes == (0..text.len()) {
            return Ok((!value.is_empty()).then(|| typed(value, scope.find(name).and_then(|it| it.variable_type), key)));
        }
        if !is_any(key, FREE_TEXT) && !is_path(key, text) && !is_one_token(value, is_any(key, PRESET_FIELDS)) {
            return Err(Error::input(format!("{{{name}}} stands for one value here, but is `{value:.60}`"))
                .with_help("give it one, with no commas or spaces outside brackets"));
        }
        result.extend([&text[end..bytes.start], value]);
        super::template::check_text_bytes(result.len())?;
        end = bytes.end;
    }
    Ok(Some((result + &text[end..]).into()))
}

/// A text, a picture or a list turns a layer on by not being empty.
fn is_on(binding: &Binding) -> bool {
    let text = binding.text.trim();
    match binding.variable_type {
        Some(VariableType::Text | VariableType::Image | VariableType::Font | VariableType::Color) => !text.is_empty(),
        _ => !is_any(text, &["", "false", "no", "off", "0", "[]"]),
    }
}

/// The JSON for a value that fills a whole field. One with no type is a number or a boolean if it reads as one.
fn typed(text: &str, variable_type: Option<VariableType>, key: &str) -> Value {
    let is_text = is_any(key, FREE_TEXT) || names::folded(key).ends_with("color") || names::same(key, "background");
    let scalar = text.trim().parse().ok().filter(|value: &Value| value.is_number() || value.is_boolean());
    scalar.filter(|_| !is_text && variable_type != Some(VariableType::Color)).unwrap_or_else(|| text.into())
}

/// Whether `value` can neither end the token that it stands for, nor add another.
fn is_one_token(value: &str, allows_spaces: bool) -> bool {
    let mut depth = 0;
    let stays = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth > 0 || depth == 0 && c != ',' && (allows_spaces || !c.is_whitespace())
    };
    !value.is_empty() && value.trim().chars().all(stays) && depth == 0
}
