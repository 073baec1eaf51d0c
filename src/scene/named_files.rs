//! The files that a scene's variables can choose.

use std::path::PathBuf;

use super::spec::{FlatLayer, PresetSource, SceneSpec, template};
use crate::paint::MARK_TAGS;
use crate::preset::{Preset, split_reference};
use crate::text::style::Fill;
use crate::{Fonts, Result, RichText};

impl SceneSpec {
    /// The pictures, texts, sound, presets and font files that it names with its variables' present values. None is opened.
    pub(crate) fn named_files(&self) -> Vec<PathBuf> {
        let Ok((settings, layers)) = self.resolved() else { return Vec::new() };
        let mut names: Vec<PathBuf> = settings.get_background_image().map(PathBuf::from).into_iter().collect();
        names.extend(settings.get_audio().map(PathBuf::from));
        for layer @ FlatLayer { spec, scope, .. } in &layers {
            let paths = spec.image.iter().map(|image| &image.path).chain(&spec.text_file);
            names.extend(paths.filter_map(|path| template::expand(path, scope, false).ok()).map(PathBuf::from));
            let fonts = spec.style.font.iter().map(|font| font.0.clone()).filter(|font| Fonts::is_file(font));
            names.extend(fonts.chain(settings.markup_fonts(layer).unwrap_or_default()).map(PathBuf::from));
            if let Some(Fill::Image(path)) = spec.style.fill.as_deref() {
                names.push(path.clone());
            }
            for source in spec.preset_lists().into_iter().flat_map(|(_, list, _)| &list.0).chain(&spec.change.0) {
                if let PresetSource::Reference(reference) = source {
                    names.extend(
                        Some(split_reference(reference).0).filter(|name| name.contains('.')).map(PathBuf::from),
                    );
                }
            }
        }
        let (loader, names) = (self.origin.loader(), names.into_iter().filter(|name| !name.as_os_str().is_empty()));
        names.filter_map(|name| loader.file(&self.origin.folder.join(name))).collect()
    }

    fn markup_fonts(&self, layer: &FlatLayer) -> Result<Vec<String>> {
        let mut tags: Vec<&str> = Preset::builtin_names().chain(MARK_TAGS).collect();
        tags.extend(self.tags.keys().map(String::as_str));
        let mut files = Vec::new();
        for text in layer.spec.text.iter().chain(&layer.spec.then).filter(|_| layer.spec.markup) {
            // Without their bars, all alternatives of a swap are read.
            let markup = template::expand(&text.replace('|', " "), &layer.scope, true)?;
            RichText::from_markup(&markup, "text", &tags)?.resolve_fonts(|font| {
                files.extend(Fonts::is_file(font).then(|| font.to_owned()));
                Ok(font.to_owned())
            })?;
        }
        Ok(files)
    }
}
