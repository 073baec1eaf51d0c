//! `kinetype pack`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::assignment;
use super::{console, words};
use crate::assets::Pack;
use crate::export::{resolve_output, write_atomically};
use crate::scene::PackOptions;
use crate::{Error, Fonts, Result, SceneSpec};

#[derive(Args, Clone, Debug)]
pub(super) struct PackArgs {
    /// A scene file or a built-in template
    #[arg(value_name = "FILE|NAME")]
    scene: PathBuf,
    /// The pack [default: the scene's name, with .kinetype]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Give one of the scene's {variables} a value to start with
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Use the scene's changes for another format, such as tall
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Add a picture, a font or a preset that a variable may name later. Its path counts from the scene's folder
    #[arg(long, value_name = "FILE")]
    include: Vec<PathBuf>,
    /// Add the installed fonts that this text would need, were a variable set to it
    #[arg(long, value_name = "TEXT")]
    cover: Vec<String>,
    /// Keep only the levels of the sound. Presets still follow it, and movies are silent
    #[arg(long)]
    no_sound: bool,
    /// Use no installed font
    #[arg(long)]
    no_system_fonts: bool,
    /// Print only warnings and errors
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: &PackArgs) -> Result<()> {
    let by_name = || Path::new(args.scene.file_name().unwrap_or_default()).with_extension("kinetype");
    let output = args.output.clone().unwrap_or_else(by_name);
    if !Pack::is_named(&output) {
        return Err(
            Error::input(format!("{} is not the name of a pack", output.display())).with_help("end it in .kinetype")
        );
    }
    let mut spec = args.variant.iter().try_fold(SceneSpec::load(&args.scene)?, |spec, name| spec.variant(name))?;
    for (name, value) in &args.set {
        spec.check_variable(name)?;
        spec = spec.variable(name, value);
    }
    let fonts = Fonts::new().system_fonts(!args.no_system_fonts);
    let scene = spec.build_with(&fonts).map_err(|error| error.reworded(words::as_fields))?;
    console::warnings(&scene.warnings().iter().map(|it| it.reworded(words::as_fields)).collect::<Vec<_>>());

    let options = PackOptions { files: args.include.clone(), texts: args.cover.clone(), is_silent: args.no_sound };
    let (bytes, inputs) = spec.pack_with(&fonts, &options)?;
    let real_output = resolve_output(&output);
    if inputs.iter().any(|input| resolve_output(input) == real_output) {
        return Err(Error::input(format!("{} is one of the files that are being packed", output.display()))
            .with_help("name another file with -o"));
    }
    write_atomically(&output, &bytes)?;
    if !args.quiet {
        console::note(format_args!("wrote {} ({} kB)", output.display(), bytes.len().div_ceil(1000)));
    }
    Ok(())
}
