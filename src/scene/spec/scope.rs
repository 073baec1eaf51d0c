//! The values that `{names}` have in one layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::variable::{VariableType, Variables, list_items, text_of};
use crate::input::names;
use crate::message::{Term, message};
use crate::{Error, Result};

/// The scene's variables, or one item of a list over those of the groups around it.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    bindings: BTreeMap<String, Binding>,
    outer: Option<Arc<Scope>>,
}

#[derive(Debug)]
pub(crate) struct Binding {
    pub(crate) text: String,
    /// An item's fields have none, nor has a plain sample.
    pub(crate) variable_type: Option<VariableType>,
    /// Whether it is more than a plain sample.
    pub(crate) is_declared: bool,
}

impl Scope {
    /// Checks each value against its declaration.
    pub(crate) fn new(variables: &Variables) -> Result<Self> {
        let plain = variables.values.iter().filter(|(name, _)| variables.declaration(name).is_none());
        let mut bindings: BTreeMap<String, Binding> = plain
            .map(|(name, text)| (name.clone(), Binding { text: text.clone(), variable_type: None, is_declared: false }))
            .collect();
        for variable in &variables.declared {
            let name = &*variable.name;
            let given = variables.value(name).filter(|text| variable.may_be_empty() || !text.trim().is_empty());
            let Some(text) = given.or(variables.default_of(name)) else { continue };
            let text = variable.parse(text).map_err(|error| {
                let error = error.prefixed(&format!("in the value of {{{name}}}, "));
                error.without_steps().within(name).within("variables")
            })?;
            let binding = Binding { text, variable_type: Some(variable.variable_type), is_declared: true };
            bindings.insert(name.to_owned(), binding);
        }
        Ok(Self { bindings, outer: None })
    }

    /// One for each item of the list `name`. A field that only other items have is empty.
    pub(crate) fn of_items(self: &Arc<Self>, name: &str, variables: &Variables) -> Result<Vec<Arc<Self>>> {
        let items = list_items(&self.binding(name)?.text)?;
        let samples = variables.default_of(name).and_then(|text| list_items(text).ok()).unwrap_or_default();
        let objects = samples.iter().chain(&items).filter_map(Value::as_object);
        let mut fields: Vec<&str> = Vec::new();
        for field in objects.flat_map(|object| object.keys()) {
            if !fields.iter().any(|known| names::same(known, field)) {
                fields.push(field);
                super::check_count("fields", fields.len(), crate::limits::ITEM_FIELDS)?;
            }
        }
        super::check_count("items", items.len(), crate::limits::REPEATED_LAYERS)?;
        let scope = |(number, item): (usize, &Value)| {
            // A line of text has its fields in their order, between tabs or bars.
            let mut cells = item.as_str().into_iter().flat_map(|line| line.splitn(fields.len(), ['\t', '|']));
            let mut value_of = |field: &str| match item {
                Value::Object(own) => own.iter().find(|(key, _)| names::same(key, field)).map(|(_, it)| it.clone()),
                _ => cells.next().map(|cell| cell.trim().into()),
            };
            let named = fields.iter().map(|&field| (field, value_of(field).unwrap_or_default()));
            let own =
                [("item", if item.is_object() { Value::Null } else { item.clone() }), ("item_number", number.into())];
            let bind = |(field, value): (&str, Value)| {
                let text = if value.is_null() { Ok(String::new()) } else { text_of(&value) };
                let text =
                    text.map_err(|error| error.prefixed(&format!("in `{field}` of item {number} of {{{name}}}, ")))?;
                Ok((field.to_owned(), Binding { text, variable_type: None, is_declared: true }))
            };
            let bindings = own.into_iter().chain(named).map(bind).collect::<Result<_>>()?;
            Ok(Arc::new(Self { bindings, outer: Some(self.clone()) }))
        };
        (1..).zip(&items).map(scope).collect()
    }

    /// The items of `name` as texts, if it is a list.
    pub(crate) fn texts_of_list(&self, name: &str) -> Result<Option<Vec<String>>> {
        let Some(list) = self.find(name).filter(|it| it.variable_type == Some(VariableType::List)) else {
            return Ok(None);
        };
        let text = |item: &Value| match item.is_object() || item.is_array() {
            true => {
                Err(Error::input(format!("an item of {{{name}}} is not a text")).with_help("list only texts in it"))
            }
            false => text_of(item),
        };
        list_items(&list.text)?.iter().map(text).collect::<Result<_>>().map(Some)
    }

    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.outer.as_deref())
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Binding> {
        self.chain().find_map(|Self { bindings, .. }| {
            bindings.get(name).or_else(|| bindings.iter().find(|(known, _)| names::same(known, name)).map(|it| it.1))
        })
    }

    /// As [`find`](Self::find), with an error for a name that has no value.
    pub(crate) fn binding(&self, name: &str) -> Result<&Binding> {
        self.find(name).ok_or_else(|| {
            let known = self.chain().flat_map(|scope| scope.bindings.keys()).map(String::as_str);
            let help = match names::near(name, known).first() {
                Some(nearest) => format!("did you mean {{{nearest}}}?").into(),
                None => message!["give it one with ", Term::Variable(name.to_owned()), ", or write {{ for a brace"],
            };
            Error::input(format!("the variable {{{name}}} has no value")).with_help_message(help)
        })
    }

    /// The value of a variable that is no list.
    pub(crate) fn text(&self, name: &str) -> Result<&str> {
        match self.binding(name)? {
            Binding { variable_type: Some(VariableType::List), .. } => {
                Err(Error::input(format!("{{{name}}} is a list"))
                    .with_help(format!("give a group \"repeat\": \"{{{name}}}\", and write {{item}} in its layers")))
            }
            binding => Ok(&binding.text),
        }
    }
}
