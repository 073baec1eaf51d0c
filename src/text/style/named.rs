//! A style's options by name, as files, the command line and other languages give them.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::Style;
use crate::Result;
use crate::input::json::{from_value, to_value};
use crate::input::names;

impl Style {
    /// Sets any option, by the name and with the value that a scene file would give it.
    ///
    /// ```
    /// let style = kinetype::Style::new().with("shadow", "4px 6px 12px #0008")?.with("uppercase", true)?;
    /// assert!(style.with("shadwo", "none").is_err());
    /// # Ok::<(), kinetype::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, it cannot take the value, or another option is out of range.
    pub fn with(self, name: &str, value: impl Into<Value>) -> Result<Self> {
        self.overridden(&Map::from_iter([(name.to_owned(), value.into())]))
    }

    /// This style with `options` in place of its own.
    pub(crate) fn overridden(&self, options: &Map<String, Value>) -> Result<Self> {
        let mut merged = self.changes();
        merged.retain(|own, _| !options.keys().any(|name| names::same(own, name)));
        merged.extend(options.clone());
        let style: Self = from_value(&merged.into())?;
        style.check().map(|()| style)
    }

    /// The options that are not at their defaults.
    pub(crate) fn changes(&self) -> Map<String, Value> {
        let (Value::Object(mut own), defaults) = (to_value(self), to_value(&Self::default())) else {
            return Map::new();
        };
        own.retain(|name, value| defaults[name] != *value);
        own
    }

    pub(crate) fn serialize_changes<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.changes().serialize(serializer)
    }
}
