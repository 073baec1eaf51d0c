//! Finds all that a scene needs, by building it, and writes that as a pack.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::built::Scene;
use super::spec::{SceneSpec, Variable, VariableType};
use crate::assets::{Loader, PackWriter, SCENE_ENTRY};
use crate::message::{Term, message};
use crate::paint::Svg;
use crate::{Error, FolderAssets, Fonts, Levels, Result, limits};

/// What a pack holds besides what its scene uses as it stands.
#[derive(Default)]
pub(crate) struct PackOptions {
    /// Files that a variable may name later, as the scene would name them.
    pub(crate) files: Vec<PathBuf>,
    /// Texts that a variable may hold later, for the fonts that they need.
    pub(crate) texts: Vec<String>,
    /// Whether a sound is there only as its levels.
    pub(crate) is_silent: bool,
}

impl SceneSpec {
    /// One file with the scene and the presets, pictures, sound and `fonts` that it uses in any of its variants and
    /// choices. [`from_pack`](Self::from_pack) then gives the same pixels on any machine.
    ///
    /// # Errors
    /// As [`build`](Self::build), or if the pack would be too large.
    pub fn to_pack(&self, fonts: &Fonts) -> Result<Vec<u8>> {
        self.pack_with(fonts, &PackOptions::default()).map(|(bytes, _)| bytes)
    }

    /// Also gives the files on disk that it was made from.
    pub(crate) fn pack_with(&self, fonts: &Fonts, options: &PackOptions) -> Result<(Vec<u8>, Vec<PathBuf>)> {
        let mut spec = self.clone();
        if spec.origin.assets.is_none() {
            // So the loader is asked for each path as it is written.
            spec.origin.assets = Some(Arc::new(FolderAssets::new(std::mem::take(&mut spec.origin.folder))));
        }
        let (fonts, loader) = (fonts.counting(), spec.origin.loader());
        let scene = spec.build_with(&fonts)?;
        // Each path, with its levels if it is a sound's.
        let mut used: BTreeMap<PathBuf, Option<Levels>> = options.files.iter().map(|it| (it.clone(), None)).collect();
        if let Some([files, resolved]) = loader.pack().map(|pack| pack.paths()) {
            // What was included in a pack stays in it.
            used.extend(files.chain(resolved.filter(|path| Svg::is_named(path))).map(|path| (path.to_owned(), None)));
        }
        // One that cannot be built gives the same error from the pack.
        let others = spec.alternatives(&options.texts)?.filter_map(|other| other.build_with(&fonts).ok());
        let mut inputs = Vec::new();
        for scene in std::iter::once(scene.clone()).chain(others) {
            scene.loader().paths().into_iter().for_each(|path| _ = used.entry(path).or_default());
            used.extend(scene.settings().audio_path().map(|path| (path, Some(scene.levels().clone()))));
            inputs.extend(super::FrameSource::input_files(&scene));
        }

        let mut pack = PackWriter::default();
        pack.add_entry(SCENE_ENTRY, spec.to_json().into_bytes())?;
        for (path, levels) in &used {
            add_asset(&mut pack, &loader, path, levels.as_ref(), options)?;
        }
        fonts.of_scene(&loader)?.write_used(&mut pack)?;
        let bytes = pack.finish()?;
        check_same(&scene, &Self::from_pack("the pack", &bytes)?.build()?)?;
        inputs.extend(loader.files());
        Ok((bytes, inputs))
    }

    /// Each variant, each value of each choice, and each of `texts` in each variable that is a text.
    fn alternatives<'a>(&'a self, texts: &'a [String]) -> Result<impl Iterator<Item = Self> + 'a> {
        let values = |name: &str| match self.variables.declaration(name) {
            Some(Variable { variable_type: VariableType::Choice, options, .. }) => options.clone(),
            Some(Variable { variable_type: VariableType::Boolean, .. }) => vec!["true".into(), "false".into()],
            Some(Variable { variable_type: VariableType::Text | VariableType::List, .. }) | None => texts.to_vec(),
            Some(_) => Vec::new(),
        };
        let settings = self.variables().flat_map(|(name, _)| values(name).into_iter().map(move |value| (name, value)));
        let settings: Vec<(&str, String)> = settings.take(limits::PACK_CHOICES + 1).collect();
        if settings.len() + self.variants().count() > limits::PACK_CHOICES {
            return Err(Error::input(format!("the scene has more than {} variants and choices", limits::PACK_CHOICES))
                .with_help_message(message![
                    "declare a long choice as a text, and add its files with ",
                    Term::PackOption("include")
                ]));
        }
        let variants = self.variants().filter_map(|name| self.clone().variant(name).ok());
        Ok(variants.chain(settings.into_iter().map(|(name, value)| self.clone().variable(name, value))))
    }
}

fn add_asset(
    pack: &mut PackWriter,
    loader: &Loader,
    path: &std::path::Path,
    levels: Option<&Levels>,
    options: &PackOptions,
) -> Result<()> {
    if let Some(levels) = levels {
        pack.add_resolved(path, "levels", levels.to_bytes())?;
        if options.is_silent || !loader.has_file(path) {
            return Ok(());
        }
        let bytes = loader.unlisted_bytes(path);
        return pack.add_file(
            path,
            bytes.map_err(|error| {
                error.with_help_message(message!["keep only its levels, with ", Term::PackOption("no-sound")])
            })?,
        );
    }
    match Svg::is_named(path) {
        true => pack.add_resolved(path, "json", Svg::resolve(loader, path)?),
        false => pack.add_file(path, loader.bytes(path, limits::BINARY_FILE_BYTES)?),
    }
}

/// A choice among only the packed fonts could, in rare cases, fall on another one.
fn check_same(scene: &Scene, packed: &Scene) -> Result<()> {
    let layouts = scene.bound_texts().zip(packed.bound_texts());
    let mut layouts = layouts.filter_map(|(own, other)| own.content.layout().zip(other.content.layout()));
    if layouts.all(|(own, other)| {
        own.glyphs == other.glyphs && own.faces.iter().zip(&other.faces).all(|(a, b)| a.data().len() == b.data().len())
    }) {
        return Ok(());
    }
    Err(Error::input("a text would be set in another font from the pack").with_help("name its fonts by their files"))
}
