//! A scene's changes for another format.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::SceneSpec;
use crate::input::json::{from_value, is_annotation, to_value};
use crate::input::names;
use crate::{Error, Result};

type Object = Map<String, Value>;

impl SceneSpec {
    /// The names of its variants.
    pub fn variants(&self) -> impl Iterator<Item = &str> {
        self.variants.keys().map(String::as_str).filter(|name| !is_annotation(name))
    }

    /// The scene with the changes of one of its variants.
    ///
    /// # Errors
    /// If it has none of that name, or the changes name a layer or a field that there is not.
    pub fn variant(self, name: &str) -> Result<Self> {
        let Some(name) = self.variants().find(|known| names::same(known, name)) else {
            let error = names::unknown("variant", name, self.variants());
            return Err(if self.variants.is_empty() {
                error.with_help("this scene has no \"variants\"")
            } else {
                error
            });
        };
        let mut root = to_value(&self);
        let changed = self.change(&mut root, &self.variants[name]);
        changed.map_err(|error| self.locate(error.within(name).within("variants")))?;
        let mut spec: Self = from_value(&root).map_err(|error| self.locate(error))?;
        spec.origin = self.origin;
        spec.origin.canvas_size = spec.get_size();
        Ok(spec)
    }

    fn change(&self, root: &mut Value, changes: &Value) -> Result<()> {
        for (field, change) in from_value::<Object>(changes)? {
            let changed = match names::folded(&field).as_str() {
                "layers" => change_layers(&mut root["layers"], &change),
                "variables" => self.change_variables(&mut root["variables"], &change),
                "variants" => Err(Error::input("a variant has no variants of its own").with_help("put them beside it")),
                _ => {
                    let mut alone = serde_json::json!({ "layers": [] });
                    merge(root, &Object::from_iter([(field.clone(), change.clone())]).into());
                    merge(&mut alone, &Object::from_iter([(field, change)]).into());
                    from_value::<Self>(&alone)?;
                    continue;
                }
            };
            changed.map_err(|error| error.within(&*field))?;
        }
        Ok(())
    }

    /// A declared variable gets another default, so what it has been set to stays.
    fn change_variables(&self, variables: &mut Value, changes: &Value) -> Result<()> {
        for (name, value) in from_value::<Object>(changes)? {
            let is_default = self.variables.declaration(&name).is_some() && !value.is_object();
            let value = if is_default { serde_json::json!({ "default": value }) } else { value };
            merge(variables, &Object::from_iter([(name, value)]).into());
        }
        from_value::<super::variable::Variables>(&if variables.is_null() {
            Object::new().into()
        } else {
            variables.clone()
        })
        .map(drop)
    }
}

fn change_layers(layers: &mut Value, changes: &Value) -> Result<()> {
    let mut paths = BTreeMap::new();
    list_ids(layers, "", &mut paths);
    for (id, change) in from_value::<Object>(changes)?.iter().filter(|(id, _)| !is_annotation(id)) {
        let layer = paths.get(id).and_then(|path| layers.pointer_mut(path));
        let layer = layer.ok_or_else(|| names::unknown("layer", id, paths.keys().map(String::as_str)).within(&**id))?;
        from_value::<Object>(change).map_err(|error| error.within(&**id))?;
        merge(layer, change);
        from_value::<super::Layer>(layer).map_err(|error| error.within(&**id))?;
    }
    Ok(())
}

/// Adds the JSON pointer of each layer that has an id.
fn list_ids(layers: &Value, path: &str, paths: &mut BTreeMap<String, String>) {
    for (index, layer) in layers.as_array().into_iter().flatten().enumerate() {
        paths.extend(layer["id"].as_str().map(|id| (id.to_owned(), format!("{path}/{index}"))));
        list_ids(&layer["group"], &format!("{path}/{index}/group"), paths);
    }
}

/// Objects are merged field by field, as in JSON Merge Patch: null removes one, and all else replaces it.
fn merge(target: &mut Value, change: &Value) {
    let Value::Object(changes) = change else { return target.clone_from(change) };
    if !target.is_object() {
        *target = Object::new().into();
    }
    let Value::Object(fields) = target else { return };
    for (name, change) in changes {
        let name = fields.keys().find(|own| names::same(own, name)).unwrap_or(name).clone();
        match change {
            Value::Null => drop(fields.shift_remove(&name)),
            change => merge(fields.entry(name).or_insert(Value::Null), change),
        }
    }
}
