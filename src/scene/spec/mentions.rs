//! Which variables a scene's fields mention.

use std::collections::HashSet;

use super::flat::list_name;
use super::template::{self, Segment};
use super::variable::list_items;
use super::{Layer, SceneSpec};
use crate::input::names;

impl SceneSpec {
    /// The variables that it names, each once, in the order in which they appear. The fields of a list's items are not
    /// among them.
    pub(crate) fn used_variables(&self) -> Vec<&str> {
        let (mut used, mut seen) = (Vec::new(), HashSet::new());
        let mut add = |name, must_be_declared: bool, is_repeated: bool| {
            let is_declared = self.variables.declaration(name).is_some();
            // In a repeated group, a name that the scene does not know is taken for an item's.
            let counts = is_declared || !must_be_declared && (!is_repeated || self.variables.value(name).is_some());
            used.extend((counts && seen.insert(names::folded(name))).then_some(name));
        };
        self.deferred.for_each_mention(&mut |name, must_be_declared| add(name, must_be_declared, false));
        let mut pending: Vec<(&Layer, Option<Vec<String>>)> = self.layers.iter().rev().map(|it| (it, None)).collect();
        while let Some((layer, mut fields)) = pending.pop() {
            let mut add = |name, must_be_declared| {
                if !fields.iter().flatten().any(|field| names::same(field, name)) {
                    add(name, must_be_declared, fields.is_some());
                }
            };
            for segment in templates_of(layer).flat_map(|text| template::segments(text).unwrap_or_default()) {
                if let Segment::Variable(name) = segment {
                    add(name, false);
                }
            }
            layer.deferred.for_each_mention(&mut add);
            if let Some(Ok(list)) = layer.repeat.as_deref().map(list_name) {
                let items = self.variables.value(list).and_then(|text| list_items(text).ok()).unwrap_or_default();
                let own = items.first().and_then(|item| item.as_object()).into_iter().flat_map(|item| item.keys());
                fields.get_or_insert_default().extend(own.cloned());
            }
            pending.extend(layer.group.iter().flatten().rev().map(|child| (child, fields.clone())));
        }
        used
    }
}

/// The fields in which `{{` is a brace, and any other name is a variable.
fn templates_of(layer: &Layer) -> impl Iterator<Item = &str> {
    let image = layer.deferred.0.iter().find(|(key, _)| names::same(key, "image"));
    let path = layer.image.as_ref().map(|image| &*image.path).or(image.and_then(|(_, image)| image["path"].as_str()));
    [&layer.text, &layer.text_file, &layer.repeat]
        .into_iter()
        .filter_map(Option::as_deref)
        .chain(layer.then.iter().map(String::as_str))
        .chain(path)
}
