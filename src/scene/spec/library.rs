//! The built-in templates.

use std::path::Path;

use super::SceneSpec;
use crate::Result;
use crate::assets::Loader;
use crate::input::names;

macro_rules! built_in {
    ($($name:literal,)*) => {
        /// Each one's name and JSON.
        const BUILT_IN: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../../templates/", $name, ".json")))),*];
    };
}

// One line for each file in `templates/`, in the order of the gallery.
built_in! {
    "lower-third",
    "lower-third-line",
    "lower-third-pill",
    "lower-third-news",
    "lower-third-rule",
    "lower-third-social",
    "lower-third-frame",
    "opener-poster",
    "opener-cinema",
    "opener-logo",
    "opener-window",
    "promo",
    "quote",
    "list",
    "chapter",
    "end-card",
    "subscribe",
    "location",
    "score",
    "ticker",
    "credits",
    "crawl",
    "figure",
    "offer",
    "price-list",
    "callout",
}

impl SceneSpec {
    /// The names of the built-in templates, which [`load`](Self::load) takes.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The JSON of a built-in template, to start one's own from.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin_source(name: &str) -> Result<&'static str> {
        let known = BUILT_IN.iter().find(|(known, _)| names::same(known, name));
        known.map(|(_, source)| *source).ok_or_else(|| names::unknown("template", name, Self::builtin_names()))
    }
}

/// The template that `path` names or comes near to, unless a file has that name.
pub(super) fn named_by(path: &Path) -> Option<Result<&'static str>> {
    let name = path.to_str().filter(|name| !name.contains(['/', '\\', '.']))?;
    let is_meant = !names::near(name, SceneSpec::builtin_names()).is_empty()
        && (path.is_dir() || !Loader::default().has_file(path));
    is_meant.then(|| SceneSpec::builtin_source(name))
}
