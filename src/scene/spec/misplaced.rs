//! Help for what is written correctly, but in the wrong place.

use schemars::{JsonSchema, schema_for};
use serde_json::Value;

use super::Layer;
use crate::error::Step;
use crate::input::names;
use crate::message::{Term, message};
use crate::{Error, Result, Style};

/// Refuses a preset's file where a scene's is wanted.
pub(super) fn refuse_preset(root: &Value) -> Result<()> {
    match field(root, "tracks").filter(|_| field(root, "layers").is_none()) {
        Some(tracks) => Err(Error::input("this is a preset, not a scene")
            .with_help_message(message!["give it ", Term::AsPreset, ", or name it in a layer's \"in\""])
            .within(tracks)),
        None => Ok(()),
    }
}

/// Says where a style's field on a layer belongs, and a layer's field in a style.
pub(super) fn point_home(error: Error) -> Error {
    let help = match error.steps() {
        [_, .., Step::Index(_), Step::Key(name)] if is_on_layer(error.steps()) && has_field::<Style>(name) => {
            "it belongs in the layer's \"style\""
        }
        [_, .., Step::Index(_), Step::Key(parent), Step::Key(name)]
            if names::same(parent, "style") && has_field::<Layer>(name) =>
        {
            "it belongs on the layer, beside \"style\""
        }
        _ => return error,
    };
    error.with_help(help)
}

fn has_field<T: JsonSchema>(name: &str) -> bool {
    // The schemas are too large for WebAssembly to carry for a hint.
    cfg!(not(target_family = "wasm"))
        && schema_for!(T).get("properties").is_some_and(|fields| field(fields, name).is_some())
}

/// `name` as `object` spells it.
fn field<'a>(object: &'a Value, name: &str) -> Option<&'a str> {
    object.as_object()?.keys().map(String::as_str).find(|key| names::same(key, name))
}

/// Whether the last of `steps` is a field of a layer, in a group or not.
fn is_on_layer(steps: &[Step]) -> bool {
    matches!(steps, [.., Step::Key(list), _, _] if names::same(list, "layers") || names::same(list, "group"))
}
