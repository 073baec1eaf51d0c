//! What JavaScript keeps of a title between changes.

use kinetype::serde_json::{self, json, Value};
use kinetype::{Live, Result, SceneSpec};

use crate::engine::words;

pub fn of(live: &Live, builtin_fonts: &[&str]) -> Result<Value> {
    let (spec, scene) = (live.spec(), live.scene());
    let size = |(width, height): (u32, u32)| json!({ "width": width, "height": height });
    let warnings: Value = scene.warnings().iter().map(|warning| warning.reworded(words).to_string()).collect();
    Ok(json!({
        "duration": scene.duration(),
        "frameRate": scene.frame_rate().as_f64(),
        "size": size(scene.size()),
        "naturalSize": size(scene.with_view(spec.get_view())?.size()),
        "description": spec.get_description().unwrap_or_default(),
        "variables": variables(spec),
        "variants": spec.variants().collect::<Value>(),
        "warnings": warnings,
        "builtinFonts": builtin_fonts,
    }))
}

/// The declared ones in their order, and then those that are only used.
fn variables(spec: &SceneSpec) -> Value {
    let used: Vec<_> = spec.variables().map(|(name, value)| (spec.declaration(name), name, value)).collect();
    let declared = spec.declarations().iter().map(|variable| {
        let mut fields = serde_json::to_value(variable).unwrap_or_default();
        fields["name"] = variable.name.as_str().into();
        if let Some((.., Some(value))) = used.iter().find(|(declared, ..)| *declared == Some(variable)) {
            fields["value"] = (*value).into();
        }
        fields
    });
    let plain = used.iter().filter(|(declared, ..)| declared.is_none());
    declared.chain(plain.map(|(_, name, value)| json!({ "name": name, "type": "text", "value": value }))).collect()
}
