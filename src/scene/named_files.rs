//! The files that a scene's variables can choose.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Layer, SceneSpec, template};
use crate::preset::Preset;
use crate::{Fonts, Result, RichText};

impl SceneSpec {
    /// The pictures, and the font files in markup, that it names with these `variables`. None is opened.
    pub(crate) fn named_files(&self, variables: &BTreeMap<String, String>) -> Vec<PathBuf> {
        let layers = self.flat_layers();
        let pictures = layers.iter().filter_map(|layer| layer.spec.image.as_ref());
        let pictures = pictures.filter_map(|image| template::expand(&image.path, variables, false).ok());
        let fonts = layers.iter().flat_map(|layer| self.markup_fonts(layer.spec, variables).unwrap_or_default());
        let loader = self.origin.loader();
        pictures.chain(fonts).filter_map(|name| loader.file(&self.origin.folder.join(name))).collect()
    }

    fn markup_fonts(&self, layer: &Layer, variables: &BTreeMap<String, String>) -> Result<Vec<String>> {
        let Some(text) = layer.text.as_deref().filter(|_| layer.markup) else { return Ok(Vec::new()) };
        let mut tags: Vec<&str> = Preset::builtin_names().collect();
        tags.extend(self.tags.keys().map(String::as_str));
        let mut files = Vec::new();
        RichText::from_markup(&template::expand(text, variables, true)?, "text", &tags)?.resolve_fonts(|font| {
            files.extend(Fonts::is_file(font).then(|| font.to_owned()));
            Ok(font.to_owned())
        })?;
        Ok(files)
    }
}
