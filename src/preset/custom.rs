//! What a preset knows of the host's track types: their names, and something that can make them.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value;

use super::{CustomTrackSpec, Preset, TrackOptions};

/// Makes a preset's custom tracks. Only `playback` knows its type.
pub(super) type Registry = Arc<dyn Any + Send + Sync>;

impl Preset {
    /// `names` include all that its tracks use.
    pub(crate) fn set_custom_types(&mut self, names: Vec<String>, registry: Registry) {
        (self.custom_types, self.custom_registry) = (names, Some(registry));
    }

    pub(crate) fn custom_registry(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.custom_registry.as_deref()
    }
}

impl CustomTrackSpec {
    /// One with no fields of its own.
    pub(crate) fn bare(type_name: String, options: TrackOptions) -> Self {
        Self { type_name, data: Value::Object(serde_json::Map::new()), options }
    }
}
