//! The JSON Schema of a preset, which gives editors their completions.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::{CopySet, Parameter, Preset, PresetSettings, TrackKeys, TrackOptions, TrackType, read};

/// Lets each field of an object hold a text that mentions a parameter, and the object hold a comment.
pub(super) fn allow_parameters(schema: &mut Schema) {
    let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) else { return };
    for property in properties.values_mut() {
        let description = property.as_object_mut().and_then(|fields| fields.shift_remove("description"));
        *property = json!({ "anyOf": [property.take(), { "type": "string", "pattern": r"\$" }] });
        if let Some(description) = description {
            property["description"] = description;
        }
    }
    properties.insert("$comment".to_owned(), json!({ "type": "string" }));
}

fn extend(schema: &mut Schema, more: &Value) {
    if let (Some(Value::Object(properties)), Value::Object(more)) = (schema.get_mut("properties"), more) {
        properties.extend(more.clone());
    }
}

impl JsonSchema for Preset {
    fn schema_name() -> Cow<'static, str> {
        "Preset".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut track = TrackOptions::json_schema(generator);
        extend(&mut track, &json!({ "type": generator.subschema_for::<TrackType>() }));
        extend(&mut track, &TrackKeys::<f32>::json_schema(generator).as_value()["properties"]);
        track.insert("description".to_owned(), "Animates one property of the characters that it selects.".into());
        track.insert("required".to_owned(), json!(["type"]));

        let mut copies = CopySet::json_schema(generator);
        let tracks = json!({ "description": "What they do to each copy.", "type": "array", "items": track });
        extend(&mut copies, &json!({ "tracks": tracks }));

        let mut preset = PresetSettings::json_schema(generator);
        let rest = json!({
            "$schema": { "type": "string" },
            "version": { "description": "The version of the format.", "const": read::VERSION },
            "parameters": {
                "description": "The preset's knobs, by name. A field takes one's value as \"$name\".",
                "type": "object",
                "additionalProperties": generator.subschema_for::<Parameter>()
            },
            "copies": { "description": "Sets of copies, from the bottom up.", "type": "array", "items": copies },
            "tracks": { "description": "Applied in order.", "type": "array", "items": track }
        });
        extend(&mut preset, &rest);
        preset.insert("description".to_owned(), "A text animation that suits any text.".into());
        preset
    }
}

/// The schema of a number in a pair, which may mention a parameter.
pub(super) struct Number;

impl JsonSchema for Number {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": ["number", "string"] })
    }
}
