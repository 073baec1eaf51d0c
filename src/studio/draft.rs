//! The page's present text, which may differ from the file's.

use serde::Deserialize;

use super::file::OpenedFile;
use super::problem::Problem;
use crate::preset::Preset;
use crate::{Fonts, Result, Scene, SceneSpec};

/// A scene, or a preset and the scene that it is tried on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Draft {
    text: String,
    /// For a preset: the JSON of a scene, whose layer gets the preset.
    stage: Option<String>,
    /// One of the scene's variants, to be shown in its place.
    pub(super) variant: Option<String>,
}

impl Draft {
    /// The scene that a preset is tried on, without the preset.
    pub(super) fn stage(&self) -> Result<Option<SceneSpec>> {
        self.stage.as_ref().map(|stage| SceneSpec::parse("the preview's settings", stage)).transpose()
    }

    /// Builds it as if it were saved as `file`.
    pub(super) fn build(&self, file: &OpenedFile, fonts: &Fonts) -> Result<Scene, Problem> {
        let built = self.spec(&file.name()).and_then(|mut spec| {
            spec.origin.set_file(file.path());
            self.variant.iter().try_fold(spec, |spec, name| spec.variant(name))?.build_with(fonts)
        });
        built.map_err(|error| Problem::in_text(&error, &self.text))
    }

    fn spec(&self, name: &str) -> Result<SceneSpec> {
        let Some(mut stage) = self.stage()? else { return SceneSpec::parse(name, &self.text) };
        let preset = Preset::parse(name, &self.text)?;
        stage.layers = stage.layers.into_iter().map(|layer| layer.preset(preset.clone())).collect();
        Ok(stage)
    }
}
