//! The built-in templates.

use std::path::Path;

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
    "opener-film",
    "opener-logo",
    "opener-window",
    "vertical-title",
    "promo",
    "quote",
    "lyric",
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
    "stat-card",
    "countdown-ring",
    "rotating-word",
    "terminal",
    "departures",
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|(name, _)| *name)
}

pub(super) fn source(name: &str) -> Result<&'static str> {
    let known = BUILT_IN.iter().find(|(known, _)| names::same(known, name));
    known.map(|(_, source)| *source).ok_or_else(|| names::unknown("template", name, names()))
}

/// The template that `path` names or comes near to, unless a file has that name.
pub(super) fn named_by(path: &Path) -> Option<Result<&'static str>> {
    let name = path.to_str().filter(|name| !name.contains(['/', '\\', '.']))?;
    let is_meant = !names::near(name, names()).is_empty() && (path.is_dir() || !Loader::default().has_file(path));
    is_meant.then(|| source(name))
}
