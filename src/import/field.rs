//! Reading a Lottie file's JSON. Unlike in our own formats, unknown fields are usual there, and are passed over.

use glam::Vec4;
use serde_json::Value;

use crate::error::Step;
use crate::{Error, Result, limits};

/// A value, and the way to it. One that is missing is null.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) value: &'a Value,
    steps: Vec<Step>,
}

impl<'a> Field<'a> {
    pub(super) fn root(value: &'a Value) -> Self {
        Self { value, steps: Vec::new() }
    }

    fn child(&self, value: &'a Value, step: Step) -> Self {
        Self { value, steps: self.steps.iter().cloned().chain([step]).collect() }
    }

    pub(super) fn get(&self, name: &str) -> Self {
        self.child(&self.value[name], name.into())
    }

    pub(super) fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    /// Those of a list. A lone object counts as a list of one.
    pub(super) fn items(&self) -> Result<Vec<Self>> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(_) => Ok(vec![self.clone()]),
            Value::Array(items) => {
                Ok(items.iter().zip(0usize..).map(|(it, index)| self.child(it, index.into())).collect())
            }
            _ => Err(self.expected("a list")),
        }
    }

    /// Exporters write a number as a list of one too.
    pub(super) fn number(&self) -> Result<f64> {
        let number = self.value.as_f64().or_else(|| self.value[0].as_f64());
        number.filter(|number| number.abs() <= 1e9).ok_or_else(|| self.expected("a number of ordinary size"))
    }

    pub(super) fn number_or(&self, usual: f64) -> Result<f64> {
        if self.is_given() { self.number() } else { Ok(usual) }
    }

    /// A number or a list of them. Lanes that it leaves out are as in `usual`.
    pub(super) fn vector_or(&self, mut usual: Vec4) -> Result<Vec4> {
        let items = if let Value::Array(items) = self.value { &items[..] } else { std::slice::from_ref(self.value) };
        for (lane, item) in items.iter().take(4).enumerate().filter(|_| self.is_given()) {
            let number = item.as_f64().ok_or_else(|| self.expected("a number or a list of numbers"))?;
            usual[lane] = (number as f32).clamp(-limits::KEY_VALUE, limits::KEY_VALUE);
        }
        Ok(usual)
    }

    /// The number of a choice, or 0.
    pub(super) fn choice(&self) -> usize {
        self.value.as_f64().map_or(usize::from(self.value == true), |number| number as usize)
    }

    pub(super) fn is_on(&self) -> bool {
        self.choice() != 0
    }

    /// Empty, unless it is a text.
    pub(super) fn text(&self) -> &'a str {
        self.value.as_str().unwrap_or_default()
    }

    /// Puts the fault here.
    pub(super) fn locate(&self, error: Error) -> Error {
        self.steps.iter().rev().cloned().fold(error.without_steps(), Error::within)
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let message = match self.steps.last() {
            Some(Step::Key(name)) if !self.is_given() => format!("`{name}` is missing, and should be {what}"),
            _ => format!("this should be {what}"),
        };
        self.locate(Error::input(message).with_help("export the file again"))
    }
}
