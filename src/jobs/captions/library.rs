//! The built-in looks, which are the files of `looks/`.

use std::path::Path;

use super::Look;
use crate::Result;
use crate::input::json::Document;
use crate::input::names;

/// The first is the default.
const LOOKS: [(&str, &str); 10] = [
    ("glide", include_str!("../../../looks/glide.json")),
    ("pop", include_str!("../../../looks/pop.json")),
    ("karaoke", include_str!("../../../looks/karaoke.json")),
    ("soft", include_str!("../../../looks/soft.json")),
    ("punch", include_str!("../../../looks/punch.json")),
    ("label", include_str!("../../../looks/label.json")),
    ("neon", include_str!("../../../looks/neon.json")),
    ("podcast", include_str!("../../../looks/podcast.json")),
    ("lyrics", include_str!("../../../looks/lyrics.json")),
    ("plain", include_str!("../../../looks/plain.json")),
];

impl Look {
    /// A built-in look by its name, or else a file. The paths in a file count from its folder.
    ///
    /// # Errors
    /// If there is no such look, or it is not valid.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        let is_name = path.extension().is_none() && !name.contains(std::path::is_separator);
        match Self::builtin_source(&name) {
            Ok(json) => Self::parse(&name, json),
            Err(unknown) if is_name && !path.is_file() => Err(unknown),
            Err(_) => {
                let mut look = Self::from_document(&Document::read(path)?, path.parent().unwrap_or(path))?;
                look.origin.set_file(path);
                Ok(look)
            }
        }
    }

    /// The names of the built-in looks. The first is the command line's default.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        LOOKS.iter().map(|(name, _)| *name)
    }

    /// A built-in look's JSON, to start one's own from.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin_source(name: &str) -> Result<&'static str> {
        let found = LOOKS.iter().find(|(known, _)| names::same(known, name));
        found.map(|(_, json)| *json).ok_or_else(|| names::unknown("look", name, Self::builtin_names()))
    }
}
